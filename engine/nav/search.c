// Walks from piece to piece of free floor, nearest first, and finds where in them the hero can
// talk to someone or step into a door.
#include "nav/floor.h"

#include <math.h>
#include <stdlib.h>

static double walk_length(HsPoint a, HsPoint b)
{
    return (double)abs(a.x - b.x) + abs(a.y - b.y);
}

static bool was_visited(const HsSearch *search, const HsFloorPiece *piece)
{
    return piece->visit < search->visits.count && search->visits.at[piece->visit].piece == piece;
}

static void push_lead(HsSearch *search, HsVisit visit)
{
    // A slight lean toward the goal breaks the many ties of open ground.
    HsLead lead = {visit.cost + 1.05 * walk_length(visit.entry, search->toward), visit};
    if (!HS_PUSH(NULL, search->leads, lead)) {
        search->failed = true;
        return;
    }
    HsLead *heap = search->leads.at;
    uint32_t at = search->leads.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].estimate > lead.estimate; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = lead;
}

static HsVisit pop_lead(HsSearch *search)
{
    HsLead *heap = search->leads.at;
    HsVisit first = heap[0].visit;
    uint32_t count = --search->leads.count;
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
static void add_leads(HsSearch *search, HsSpan reach, uint32_t parent, HsPoint from, double cost)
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
                HsSpan border = hs_span_meet(piece->span, reach);
                if (!hs_span_is_empty(border) && !was_visited(search, piece)) {
                    HsPoint entry = hs_span_nearest(border, from);
                    push_lead(search,
                              (HsVisit){piece, entry, parent, cost + walk_length(from, entry)});
                }
            }
        }
    }
}

typedef struct {
    HsSearch *search;
    HsPoint from;
    HsObstacles list;
    bool inside_one;
} Gathering;

static void gather(Gathering *gathering, HsMapBox box, const HsDoor *door)
{
    HsSpan span = hs_span_of(gathering->search->walls, box);
    if (hs_span_has(span, gathering->from)) {
        gathering->inside_one = true;
    } else if (!HS_PUSH(NULL, gathering->list, (HsObstacle){span, door})) {
        gathering->search->failed = true;
    }
}

bool hs_search_start(HsSearch *search, const HsStory *story, const HsStoryMap *map, HsPoint from,
                     const HsMapBox *more, size_t more_count)
{
    Gathering gathering = {.search = search, .from = from};
    for (uint32_t i = 0; i < map->actors.count; i++) {
        const HsActor *actor = &map->actors.at[i];
        if (hs_actor_blocks(actor) && hs_rule_holds(story, actor->present_if)) {
            gather(&gathering, actor->box, NULL);
        }
    }
    for (uint32_t i = 0; i < map->doors.count; i++) {
        if (hs_rule_holds(story, map->doors.at[i].present_if)) {
            gather(&gathering, map->doors.at[i].box, &map->doors.at[i]);
        }
    }
    for (size_t i = 0; i < more_count; i++) {
        gather(&gathering, more[i], NULL);
    }
    search->failed |= !hs_set_obstacles(search->walls, gathering.list);
    add_leads(search, (HsSpan){from.x, from.y, from.x, from.y}, HS_NONE, from, 0);
    return gathering.inside_one;
}

const HsVisit *hs_search_next(HsSearch *search)
{
    while (search->leads.count > 0 && !search->failed) {
        HsVisit visit = pop_lead(search);
        if (was_visited(search, visit.piece)) {
            continue;
        }
        uint32_t number = visit.piece->visit = search->visits.count;
        if (!HS_PUSH(NULL, search->visits, visit)) {
            search->failed = true;
            break;
        }
        // Pieces that meet only at a corner are not neighbours.
        add_leads(search, hs_span_grow(visit.piece->span, 1, 0), number, visit.entry, visit.cost);
        add_leads(search, hs_span_grow(visit.piece->span, 0, 1), number, visit.entry, visit.cost);
        return &search->visits.at[number];
    }
    return NULL;
}

void hs_search_free(HsSearch *search)
{
    hs_free(NULL, search->visits.at);
    hs_free(NULL, search->leads.at);
}

// ---- Where to stand ----

typedef struct {
    const HsSearch *search;
    const HsActor *actor;
    const HsDoor *door;
    HsMapBox box;
    HsSpan around; // No stand lies outside it.
    bool thorough; // Also look for sight lines from further off than each piece's nearest point.
    bool found;
    double distance;
    HsStand best;
} Quest;

static double distance_to_centre(const Quest *quest, HsPoint point)
{
    HsMapPoint at = hs_unsnap(quest->search->walls, point);
    HsMapPoint centre = hs_box_centre(quest->box);
    return hypot(at.x - centre.x, at.y - centre.y);
}

// Nearer wins, then lower, which faces the entity's front, then further left.
static bool is_better(const Quest *quest, HsPoint point, double distance)
{
    HsPoint best = quest->best.beyond;
    if (!quest->found || distance != quest->distance) {
        return !quest->found || distance < quest->distance;
    }
    return point.y != best.y ? point.y > best.y : point.x < best.x;
}

static bool serves(const Quest *quest, HsPoint point)
{
    const HsWalls *walls = quest->search->walls;
    if (quest->door != NULL) {
        return hs_fits(walls, point) && !hs_is_obstructed(walls, point, quest->door);
    }
    return hs_is_in_range(quest->actor->map, hs_unsnap(walls, point), quest->box,
                          quest->actor->range);
}

static void consider(Quest *quest, uint32_t visit, HsPoint point)
{
    double distance = distance_to_centre(quest, point);
    if (is_better(quest, point, distance) && serves(quest, point)) {
        HsSpan piece = quest->search->visits.at[visit].piece->span;
        quest->best = (HsStand){visit, hs_span_nearest(piece, point), point};
        quest->distance = distance;
        quest->found = true;
    }
}

// Tries the span's points whose numbers are multiples of `stride`.
static void consider_all(Quest *quest, uint32_t visit, HsSpan span, int stride)
{
    span = hs_span_meet(hs_span_meet(span, quest->around), quest->search->walls->inside);
    for (int y = (span.top + stride - 1) / stride * stride; y <= span.bottom; y += stride) {
        for (int x = (span.left + stride - 1) / stride * stride; x <= span.right; x += stride) {
            consider(quest, visit, (HsPoint){x, y});
        }
    }
}

static void look_in_piece(Quest *quest, uint32_t visit)
{
    enum { MOST_ACROSS = 130 };
    HsSpan piece = quest->search->visits.at[visit].piece->span;
    if (hs_span_is_empty(hs_span_meet(hs_span_grow(piece, 1, 1), quest->around))) {
        return;
    }
    if (quest->door != NULL) {
        consider_all(quest, visit, hs_span_grow(piece, 1, 0), 1);
        consider_all(quest, visit, hs_span_grow(piece, 0, 1), 1);
    } else if (quest->thorough) {
        HsSpan all = hs_span_meet(quest->around, quest->search->walls->inside);
        int across = (int)fmax(all.right - all.left, all.bottom - all.top);
        consider_all(quest, visit, piece, (across > 0 ? across : 0) / MOST_ACROSS + 1);
    } else {
        HsPoint centre = hs_snap(quest->search->walls, hs_box_centre(quest->box));
        consider(quest, visit, hs_span_nearest(piece, centre));
    }
}

static void look_in_all_pieces(Quest *quest)
{
    const HsWalls *walls = quest->search->walls;
    HsSpan chunks = hs_chunks_of(walls, hs_span_grow(quest->around, 1, 1));
    for (int row = chunks.top; row <= chunks.bottom && walls->chunks != NULL; row++) {
        for (int column = chunks.left; column <= chunks.right; column++) {
            const HsChunk *chunk =
                walls->chunks[(size_t)row * (size_t)walls->columns + (size_t)column];
            for (uint32_t i = 0; chunk != NULL && i < chunk->count; i++) {
                if (was_visited(quest->search, &chunk->pieces[i])) {
                    look_in_piece(quest, chunk->pieces[i].visit);
                }
            }
        }
    }
}

static Quest actor_quest(const HsSearch *search, const HsActor *actor, HsMapBox box)
{
    HsMapPoint centre = hs_box_centre(box);
    double x = fmax(actor->range, box.width / 2);
    double y = fmax(actor->range, box.height / 2);
    HsMapBox reach = {centre.x - x, centre.y - y, 2 * x, 2 * y};
    return (Quest){.search = search,
                   .actor = actor,
                   .box = box,
                   .around = hs_span_grow(hs_span_of(search->walls, reach), 1, 1)};
}

static Quest door_quest(const HsSearch *search, const HsDoor *door)
{
    return (Quest){.search = search,
                   .door = door,
                   .box = door->box,
                   .around = hs_span_of(search->walls, door->box)};
}

bool hs_stand_by_actor(const HsSearch *search, uint32_t visit, const HsActor *actor, HsMapBox box,
                       HsStand *stand)
{
    Quest quest = actor_quest(search, actor, box);
    look_in_piece(&quest, visit);
    *stand = quest.best;
    return quest.found;
}

bool hs_best_stand_by_actor(const HsSearch *search, const HsActor *actor, HsMapBox box,
                            HsStand *stand)
{
    Quest quest = actor_quest(search, actor, box);
    look_in_all_pieces(&quest);
    if (!quest.found) {
        quest.thorough = true;
        look_in_all_pieces(&quest);
    }
    *stand = quest.best;
    return quest.found;
}

bool hs_stand_by_door(const HsSearch *search, uint32_t visit, const HsDoor *door, HsStand *stand)
{
    Quest quest = door_quest(search, door);
    look_in_piece(&quest, visit);
    *stand = quest.best;
    return quest.found;
}

bool hs_can_enter_door(const HsSearch *search, const HsDoor *door)
{
    Quest quest = door_quest(search, door);
    look_in_all_pieces(&quest);
    return quest.found;
}
