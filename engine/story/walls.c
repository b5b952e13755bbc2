#include "story/walls.h"

#include <math.h>

const HsDoor *hs_door_at(const HsStory *story, HsMapPoint hero)
{
    const HsStoryMap *map = story->map;
    for (uint32_t i = 0; map != NULL && i < map->doors.count; i++) {
        const HsDoor *door = &map->doors.at[i];
        if (hs_span_has(hs_span_of(map->walls, door->box), hs_snap(map->walls, hero)) &&
            hs_rule_holds(story, door->present_if)) {
            return door;
        }
    }
    return NULL;
}

HsMapBox hs_doorway(const HsStoryMap *map, HsMapBox box)
{
    bool stays = hs_can_step_into(map->walls, box);
    // Jutting out would take it past a gate that is drawn on top of it.
    for (uint32_t i = 0; !stays && i < map->actors.count; i++) {
        stays = hs_actor_blocks(&map->actors.at[i]) && hs_boxes_overlap(map->actors.at[i].box, box);
    }
    HsMapPoint by = stays ? (HsMapPoint){0} : map->walls->step;
    return (HsMapBox){box.x - by.x, box.y - by.y, box.width + 2 * by.x, box.height + 2 * by.y};
}

HsMapPoint hs_free_position(const HsStoryMap *map, HsMapPoint wanted)
{
    // Short of memory it avoids fewer of them, and the hero can walk out of the others.
    HsObstacles all = {0};
    for (uint32_t i = 0; i < map->actors.count; i++) {
        if (map->actors.at[i].solid) {
            hs_add_obstacle(map->walls, &all, map->actors.at[i].box, 0);
        }
    }
    for (uint32_t i = 0; i < map->doors.count; i++) {
        hs_add_obstacle(map->walls, &all, map->doors.at[i].box, i + 1);
    }
    return hs_nearest_free(map->walls, wanted, all);
}

HsMapPoint hs_arrival(const HsStoryMap *map, const HsSpawn *spawn)
{
    if (spawn != NULL) {
        return hs_clear_of_walls(map->walls, hs_box_centre(spawn->box));
    }
    HsMapBox bounds = map->walls->bounds;
    double width = map->tiled->cell_width;
    double height = map->tiled->cell_height;
    HsMapPoint middle_cell = {bounds.x + (floor(bounds.width / width / 2) + 0.5) * width,
                              bounds.y + (floor(bounds.height / height / 2) + 0.5) * height};
    return hs_free_position(map, middle_cell);
}

HsSearchStart hs_search_map(HsNavSearch *search, const HsStory *story, const HsStoryMap *map,
                            HsPoint from, const HsMapBox *more, size_t more_count)
{
    HsObstacles present = {0};
    bool all_present = true;
    for (uint32_t i = 0; i < map->actors.count; i++) {
        const HsActor *actor = &map->actors.at[i];
        if (hs_actor_blocks(actor)) {
            bool here = hs_rule_holds(story, actor->present_if);
            search->failed |= here && !hs_add_obstacle(map->walls, &present, actor->box, 0);
            all_present &= here;
        }
    }
    for (uint32_t i = 0; i < map->doors.count; i++) {
        const HsDoor *door = &map->doors.at[i];
        bool here = hs_rule_holds(story, door->present_if);
        search->failed |= here && !hs_add_obstacle(map->walls, &present, door->box, i + 1);
        all_present &= here;
    }
    for (size_t i = 0; i < more_count; i++) {
        search->failed |= !hs_add_obstacle(map->walls, &present, more[i], 0);
    }
    return (HsSearchStart){hs_nav_start(search, from, present), all_present};
}

bool hs_find_path(const HsStory *story, HsMapPoint from, const HsGoal *goal, HsPath *path)
{
    const HsStoryMap *map = story->map;
    path->count = 0;
    if (map == NULL || (goal->actor != NULL && goal->actor->map != map)) {
        return false;
    }
    HsTarget target = {.box = {goal->point.x, goal->point.y, 0, 0}};
    if (goal->actor != NULL) {
        target.box = goal->actor_box != NULL ? *goal->actor_box : goal->actor->box;
        target.range = goal->actor->range;
    } else if (goal->door != NULL) {
        target.box = goal->door->box;
        target.door = (uint32_t)(goal->door - map->doors.at) + 1;
    }
    HsNavSearch search = {.walls = map->walls,
                          .toward = hs_snap(map->walls, hs_box_centre(target.box))};
    // If a blocker may yet appear, the hero must stand on the side that the explorer assumed.
    target.any_side = hs_search_map(&search, story, map, hs_snap(map->walls, from), goal->obstacles,
                                    goal->obstacle_count)
                          .all_present;
    bool found =
        hs_nav_path(&search, goal->actor != NULL || goal->door != NULL ? &target : NULL, path);
    hs_nav_free(&search);
    return found;
}
