// Finds the hero a way across the map, as corners to walk to.
#include "nav/floor.h"

#include <math.h>

// Then it matters on which side of it the hero stands, and the explorer has assumed the best stand.
static bool blocker_may_appear(const HsStory *story)
{
    const HsStoryMap *map = story->map;
    for (uint32_t i = 0; i < map->actors.count; i++) {
        if (hs_actor_blocks(&map->actors.at[i]) &&
            !hs_rule_holds(story, map->actors.at[i].present_if)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < map->doors.count; i++) {
        if (!hs_rule_holds(story, map->doors.at[i].present_if)) {
            return true;
        }
    }
    return false;
}

static bool go_to_actor(HsSearch *search, const HsStory *story, const HsActor *actor, HsMapBox box,
                        HsStand *stand)
{
    bool any_stand = !blocker_may_appear(story);
    while (hs_search_next(search) != NULL) {
        // Right beside the entity looks better than at the edge of its range.
        if (any_stand && hs_stand_by_actor(search, search->visits.count - 1, actor, box, stand) &&
            hs_is_touching(story->map, hs_unsnap(search->walls, stand->point), box)) {
            return true;
        }
    }
    return hs_best_stand_by_actor(search, actor, box, stand);
}

static bool go_to_door(HsSearch *search, const HsDoor *door, HsStand *stand)
{
    while (hs_search_next(search) != NULL) {
        if (hs_stand_by_door(search, search->visits.count - 1, door, stand)) {
            return true;
        }
    }
    return false;
}

static bool go_to_point(HsSearch *search, HsStand *stand)
{
    double best = INFINITY;
    for (const HsVisit *visit; best > 0 && (visit = hs_search_next(search)) != NULL;) {
        HsPoint point = hs_span_nearest(visit->piece->span, search->toward);
        double distance = hypot(point.x - search->toward.x, point.y - search->toward.y);
        if (distance < best) {
            best = distance;
            *stand = (HsStand){search->visits.count - 1, point, point};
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
static bool trace_back(const HsSearch *search, HsStand stand, HsPath *path)
{
    const HsWalls *walls = search->walls;
    HsPoint target = stand.beyond;
    bool ok = add_corner(path, walls, target);
    for (uint32_t at = stand.visit; at != HS_NONE && ok; at = search->visits.at[at].parent) {
        const HsVisit *visit = &search->visits.at[at];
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

bool hs_find_path(const HsStory *story, HsMapPoint from, const HsGoal *goal, HsPath *path)
{
    path->count = 0;
    if (story->map == NULL || (goal->actor != NULL && goal->actor->map != story->map)) {
        return false;
    }
    HsMapBox box = goal->actor_box != NULL ? *goal->actor_box
                   : goal->actor != NULL   ? goal->actor->box
                   : goal->door != NULL    ? goal->door->box
                                           : (HsMapBox){goal->point.x, goal->point.y, 0, 0};
    HsWalls *walls = story->map->walls;
    HsSearch search = {.walls = walls, .toward = hs_snap(walls, hs_box_centre(box))};
    hs_search_start(&search, story, story->map, hs_snap(walls, from), goal->obstacles,
                    goal->obstacle_count);
    HsStand stand = {0};
    bool found = goal->actor != NULL  ? go_to_actor(&search, story, goal->actor, box, &stand)
                 : goal->door != NULL ? go_to_door(&search, goal->door, &stand)
                                      : go_to_point(&search, &stand);
    found = found && !search.failed && trace_back(&search, stand, path);
    path->count = found ? path->count : 0;
    hs_search_free(&search);
    return found;
}
