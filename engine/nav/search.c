#include "nav/search.h"

#include "nav/body.h"

#include <math.h>
#include <stdlib.h>

typedef struct HsNavVisit {
    HsFloorPiece *piece;
    HsPoint entry;
    uint32_t parent; // The visit that it was entered from, or HS_NONE.
    double cost;
} HsNavVisit;

typedef struct HsNavCandidate {
    double estimate;
    HsNavVisit visit;
} HsNavCandidate;

static double walk_length(HsPoint a, HsPoint b)
{
    return (double)abs(a.x - b.x) + abs(a.y - b.y);
}

static bool was_visited(const HsNavSearch *search, const HsFloorPiece *piece)
{
    return piece->visit < search->visits.count && search->visits.at[piece->visit].piece == piece;
}

static void push_candidate(HsNavSearch *search, HsNavVisit visit)
{
    // A slight lean toward the goal breaks the many ties of open ground.
    HsNavCandidate candidate = {visit.cost + 1.05 * walk_length(visit.entry, search->toward),
                                visit};
    if (!HS_PUSH(NULL, search->open, candidate)) {
        search->failed = true;
        return;
    }
    HsNavCandidate *heap = search->open.at;
    uint32_t at = search->open.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].estimate > candidate.estimate; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = candidate;
}

static HsNavVisit pop_candidate(HsNavSearch *search)
{
    HsNavCandidate *heap = search->open.at;
    HsNavVisit first = heap[0].visit;
    uint32_t count = --search->open.count;
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += child + 1 < count && heap[child + 1].estimate < heap[child].estimate;
        if (heap[child].estimate >= heap[count].estimate) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return first;
}

// Adds the pieces that meet `reach`, as entered from the visit `parent` at `from`.
static void add_candidates(HsNavSearch *search, HsSpan reach, uint32_t parent, HsPoint from,
                           double cost)
{
    HsSpan chunks = hs_chunks_of(search->walls, reach);
    for (int row = chunks.top; row <= chunks.bottom; row++) {
        for (int column = chunks.left; column <= chunks.right; column++) {
            HsChunk *chunk = hs_chunk(search->walls, column, row);
            search->failed |= chunk == NULL;
            for (uint32_t i = 0;
                 chunk != NULL && i < chunk->count && chunk->pieces[i].span.top <= reach.bottom;
                 i++) {
                HsFloorPiece *piece = &chunk->pieces[i];
                HsSpan border = hs_span_intersect(piece->span, reach);
                if (!hs_span_is_empty(border) && !was_visited(search, piece)) {
                    HsPoint entry = hs_span_nearest(border, from);
                    push_candidate(search, (HsNavVisit){piece, entry, parent,
                                                        cost + walk_length(from, entry)});
                }
            }
        }
    }
}

bool hs_nav_start(HsNavSearch *search, HsPoint from, HsObstacles obstacles)
{
    uint32_t given = obstacles.count;
    obstacles.count = 0;
    for (uint32_t i = 0; i < given; i++) {
        if (!hs_span_has(obstacles.at[i].span, from)) {
            obstacles.at[obstacles.count++] = obstacles.at[i];
        }
    }
    search->failed |= !hs_set_obstacles(search->walls, obstacles);
    add_candidates(search, (HsSpan){from.x, from.y, from.x, from.y}, HS_NONE, from, 0);
    return obstacles.count < given;
}

// Visits one more piece. NULL when all that can be reached has been.
static const HsNavVisit *visit_next(HsNavSearch *search)
{
    while (search->open.count > 0 && !search->failed) {
        HsNavVisit visit = pop_candidate(search);
        if (was_visited(search, visit.piece)) {
            continue;
        }
        uint32_t number = visit.piece->visit = search->visits.count;
        if (!HS_PUSH(NULL, search->visits, visit)) {
            search->failed = true;
            break;
        }
        // Pieces that meet only at a corner are not neighbours.
        add_candidates(search, hs_span_grow(visit.piece->span, 1, 0), number, visit.entry,
                       visit.cost);
        add_candidates(search, hs_span_grow(visit.piece->span, 0, 1), number, visit.entry,
                       visit.cost);
        return &search->visits.at[number];
    }
    return NULL;
}

HsPoint hs_nav_flood(HsNavSearch *search, HsPoint first)
{
    for (const HsNavVisit *visit; (visit = visit_next(search)) != NULL;) {
        HsSpan span = visit->piece->span;
        if (span.top < first.y || (span.top == first.y && span.left < first.x)) {
            first = (HsPoint){span.left, span.top};
        }
    }
    return first;
}

HsSpan hs_nav_bounds(const HsNavSearch *search)
{
    HsSpan bounds = {0, 0, -1, -1};
    for (uint32_t i = 0; i < search->visits.count; i++) {
        HsSpan span = search->visits.at[i].piece->span;
        bounds = i > 0 ? hs_span_union(bounds, span) : span;
    }
    return bounds;
}

static uint64_t area_in_chunk(const HsNavSearch *search, const HsChunk *chunk, HsSpan span)
{
    uint64_t area = 0;
    for (uint32_t i = 0;
         chunk != NULL && i < chunk->count && chunk->pieces[i].span.top <= span.bottom; i++) {
        HsSpan part = hs_span_intersect(chunk->pieces[i].span, span);
        if (!hs_span_is_empty(part) && was_visited(search, &chunk->pieces[i])) {
            area += (uint64_t)(part.right - part.left + 1) * (uint64_t)(part.bottom - part.top + 1);
        }
    }
    return area;
}

uint64_t hs_nav_area(const HsNavSearch *search, HsSpan span)
{
    uint64_t area = 0;
    HsSpan chunks = hs_chunks_of(search->walls, span);
    for (int row = chunks.top; row <= chunks.bottom; row++) {
        for (int column = chunks.left; column <= chunks.right; column++) {
            area += area_in_chunk(search, hs_built_chunk(search->walls, column, row), span);
        }
    }
    return area;
}

void hs_nav_free(HsNavSearch *search)
{
    hs_free(NULL, search->visits.at);
    hs_free(NULL, search->open.at);
}

// ---- Where to stand ----

typedef struct {
    uint32_t visit;
    HsPoint point;  // In that visit's piece.
    HsPoint beyond; // For a door, the step into it; else the same point.
} Place;

// Looks for the best place from which to reach a target.
typedef struct {
    const HsNavSearch *search;
    const HsTarget *target;
    HsSpan around; // No such place lies outside it.
    bool thorough; // Also look for sight lines from further off than each piece's nearest point.
    bool found;
    double distance;
    Place best;
} PlaceQuery;

static double distance_to_centre(const PlaceQuery *query, HsPoint point)
{
    HsMapPoint at = hs_unsnap(query->search->walls, point);
    HsMapPoint centre = hs_box_centre(query->target->box);
    return hypot(at.x - centre.x, at.y - centre.y);
}

// Nearer wins, then lower, which faces the entity's front, then further left.
static bool is_better(const PlaceQuery *query, HsPoint point, double distance)
{
    HsPoint best = query->best.beyond;
    if (!query->found || distance != query->distance) {
        return !query->found || distance < query->distance;
    }
    return point.y != best.y ? point.y > best.y : point.x < best.x;
}

static bool reaches_target(const PlaceQuery *query, HsPoint point)
{
    const HsWalls *walls = query->search->walls;
    const HsTarget *target = query->target;
    return target->door != 0
               ? hs_fits(walls, point) && !hs_is_obstructed(walls, point, target->door)
               : hs_is_in_range(walls, hs_unsnap(walls, point), target->box, target->range);
}

static void consider(PlaceQuery *query, uint32_t visit, HsPoint point)
{
    double distance = distance_to_centre(query, point);
    if (is_better(query, point, distance) && reaches_target(query, point)) {
        HsSpan piece = query->search->visits.at[visit].piece->span;
        query->best = (Place){visit, hs_span_nearest(piece, point), point};
        query->distance = distance;
        query->found = true;
    }
}

// Tries the span's points whose numbers are multiples of `stride`.
static void consider_all(PlaceQuery *query, uint32_t visit, HsSpan span, int stride)
{
    span = hs_span_intersect(hs_span_intersect(span, query->around), query->search->walls->inside);
    for (int y = (span.top + stride - 1) / stride * stride; y <= span.bottom; y += stride) {
        for (int x = (span.left + stride - 1) / stride * stride; x <= span.right; x += stride) {
            consider(query, visit, (HsPoint){x, y});
        }
    }
}

static void look_in_piece(PlaceQuery *query, uint32_t visit)
{
    enum { MOST_ACROSS = 130 };
    HsSpan piece = query->search->visits.at[visit].piece->span;
    if (!hs_spans_overlap(hs_span_grow(piece, 1, 1), query->around)) {
        return;
    }
    if (query->target->door != 0) {
        consider_all(query, visit, hs_span_grow(piece, 1, 0), 1);
        consider_all(query, visit, hs_span_grow(piece, 0, 1), 1);
    } else if (query->thorough) {
        HsSpan all = hs_span_intersect(query->around, query->search->walls->inside);
        int across = (int)fmax(all.right - all.left, all.bottom - all.top);
        consider_all(query, visit, piece, (across > 0 ? across : 0) / MOST_ACROSS + 1);
    } else {
        HsPoint centre = hs_snap(query->search->walls, hs_box_centre(query->target->box));
        consider(query, visit, hs_span_nearest(piece, centre));
    }
}

static void look_in_all_pieces(PlaceQuery *query)
{
    const HsWalls *walls = query->search->walls;
    HsSpan chunks = hs_chunks_of(walls, hs_span_grow(query->around, 1, 1));
    for (int row = chunks.top; row <= chunks.bottom; row++) {
        for (int column = chunks.left; column <= chunks.right; column++) {
            const HsChunk *chunk = hs_built_chunk(walls, column, row);
            for (uint32_t i = 0; chunk != NULL && i < chunk->count; i++) {
                if (was_visited(query->search, &chunk->pieces[i])) {
                    look_in_piece(query, chunk->pieces[i].visit);
                }
            }
        }
    }
}

static PlaceQuery query_for(const HsNavSearch *search, const HsTarget *target)
{
    HsMapPoint centre = hs_box_centre(target->box);
    double x = fmax(target->range, target->box.width / 2);
    double y = fmax(target->range, target->box.height / 2);
    HsMapBox reach = {centre.x - x, centre.y - y, 2 * x, 2 * y};
    return (PlaceQuery){.search = search,
                        .target = target,
                        .around = target->door != 0
                                      ? hs_span_of(search->walls, target->box)
                                      : hs_span_grow(hs_span_of(search->walls, reach), 1, 1)};
}

static PlaceQuery best_place(const HsNavSearch *search, const HsTarget *target)
{
    PlaceQuery query = query_for(search, target);
    look_in_all_pieces(&query);
    if (!query.found && target->door == 0) {
        query.thorough = true;
        look_in_all_pieces(&query);
    }
    return query;
}

bool hs_nav_reaches(const HsNavSearch *search, const HsTarget *target, HsPoint *from)
{
    PlaceQuery query = best_place(search, target);
    *from = query.best.point;
    return query.found;
}

bool hs_nav_enters(const HsNavSearch *search, const HsTarget *target, HsPoint *at)
{
    PlaceQuery query = best_place(search, target);
    HsPoint centre = hs_snap(search->walls, hs_box_centre(target->box));
    *at = query.best.beyond;
    for (bool moved = query.found; moved;) {
        HsPoint across = {at->x + (centre.x > at->x) - (centre.x < at->x), at->y};
        HsPoint down = {at->x, at->y + (centre.y > at->y) - (centre.y < at->y)};
        bool goes_across = across.x != at->x && reaches_target(&query, across);
        moved = goes_across || (down.y != at->y && reaches_target(&query, down));
        *at = goes_across ? across : moved ? down : *at;
    }
    return query.found;
}

// ---- Paths ----

static bool go_to_target(HsNavSearch *search, const HsTarget *target, Place *place)
{
    PlaceQuery query = {0};
    while (!query.found && visit_next(search) != NULL) {
        query = query_for(search, target);
        if (target->door != 0 || target->any_side) {
            look_in_piece(&query, search->visits.count - 1);
        }
        // Right beside an entity looks better than at the edge of its range.
        query.found &=
            target->door != 0 ||
            hs_is_touching(search->walls, hs_unsnap(search->walls, query.best.point), target->box);
    }
    query = query.found ? query : best_place(search, target);
    *place = query.best;
    return query.found;
}

static bool go_to_point(HsNavSearch *search, Place *place)
{
    double best = INFINITY;
    for (const HsNavVisit *visit; best > 0 && (visit = visit_next(search)) != NULL;) {
        HsPoint point = hs_span_nearest(visit->piece->span, search->toward);
        double distance = hypot(point.x - search->toward.x, point.y - search->toward.y);
        if (distance < best) {
            best = distance;
            *place = (Place){search->visits.count - 1, point, point};
        }
    }
    return search->visits.count > 0;
}

// Adds a corner, or moves the last one if the three lie in a line.
static bool add_corner(HsPath *path, const HsWalls *walls, HsPoint point)
{
    HsMapPoint next = hs_unsnap(walls, point);
    while (path->count >= 2) {
        const HsMapPoint *last = &path->at[path->count - 2];
        if ((last[0].x != next.x || last[1].x != next.x) &&
            (last[0].y != next.y || last[1].y != next.y)) {
            break;
        }
        path->count--;
    }
    bool repeats = path->count == 1 && path->at[0].x == next.x && path->at[0].y == next.y;
    return repeats || HS_PUSH(NULL, *path, next);
}

// Follows the visits back from the goal. Within a piece any L-shaped way is free.
static bool trace_back(const HsNavSearch *search, Place place, HsPath *path)
{
    const HsWalls *walls = search->walls;
    HsPoint target = place.beyond;
    bool ok = add_corner(path, walls, target);
    for (uint32_t at = place.visit; at != HS_NONE && ok; at = search->visits.at[at].parent) {
        const HsNavVisit *visit = &search->visits.at[at];
        HsPoint exit = hs_span_nearest(visit->piece->span, target);
        HsPoint bend = exit.x != target.x ? (HsPoint){visit->entry.x, exit.y}
                                          : (HsPoint){exit.x, visit->entry.y};
        ok = add_corner(path, walls, exit) && add_corner(path, walls, bend) &&
             add_corner(path, walls, visit->entry);
        target = visit->entry;
    }
    for (uint32_t i = 0; i < path->count / 2; i++) {
        HsMapPoint swapped = path->at[i];
        path->at[i] = path->at[path->count - 1 - i];
        path->at[path->count - 1 - i] = swapped;
    }
    return ok;
}

bool hs_nav_path(HsNavSearch *search, const HsTarget *target, HsPath *path)
{
    Place place = {0};
    path->count = 0;
    bool found =
        target != NULL ? go_to_target(search, target, &place) : go_to_point(search, &place);
    found = found && !search->failed && trace_back(search, place, path);
    path->count = found ? path->count : 0;
    return found;
}
