#include "game/world/placement.h"

// Starts a search among the walls and those who never leave. A gate that the story can open is no
// obstacle: whether it will is the explorer's question.
static void start_search(HsNavSearch *search, const HsStoryMap *map, HsMapPoint from, HsMapPoint to)
{
    *search = (HsNavSearch){.walls = map->walls, .toward = hs_snap(map->walls, to)};
    HsObstacles obstacles = {0};
    for (uint32_t i = 0; i < map->actors.count; i++) {
        const HsActor *actor = &map->actors.at[i];
        if (hs_actor_blocks(actor) && actor->present_if.text == NULL) {
            hs_add_obstacle(map->walls, &obstacles, actor->box, 0);
        }
    }
    hs_nav_start(search, hs_snap(map->walls, from), obstacles);
}

// Whether a walk from the point can touch the box.
static bool can_reach(const HsStoryMap *map, HsMapPoint from, HsMapBox box)
{
    HsNavSearch search;
    HsPath path = {0};
    start_search(&search, map, from, hs_box_centre(box));
    bool found = hs_nav_path(&search, &(HsTarget){.box = box, .any_side = true}, &path);
    hs_nav_free(&search);
    hs_free(NULL, path.at);
    return found;
}

static bool has_way_out(const Stage *stage, HsMapPoint at)
{
    const HsStoryMap *map = stage->map;
    bool found = can_reach(map, at, (HsMapBox){stage->hero.x, stage->hero.y, 1, 1});
    for (uint32_t i = 0; i < map->doors.count && !found; i++) {
        found = can_reach(map, at, map->doors.at[i].box);
    }
    return found;
}

void place_hero(Stage *stage, HsMapPoint at, HsProblems *problems)
{
    const HsStoryMap *map = stage->map;
    bool in_wall = hs_hits_wall(map->walls, hs_hero_body(map->walls, at));
    HsMapPoint nearest = in_wall ? hs_free_position(map, at) : at;
    bool is_sound = stage->jumped || has_way_out(stage, nearest);
    if (is_sound) {
        stage->hero = nearest;
    }
    // The hero may overlap a wall by less than a step of the lattice, which is no news.
    if (!is_sound || distance_between(at, nearest) > stage->tile / 8) {
        hs_report(problems, HS_WARNING, (HsPlace){.file = map->name},
                  "the save has the hero at (%.0f, %.0f), which is now %s; the hero stands at "
                  "(%.0f, %.0f) instead",
                  at.x, at.y, in_wall ? "in a wall" : "shut in", stage->hero.x, stage->hero.y);
    }
}

// Why the body cannot be at `box`, or NULL.
static const char *find_fault(const Stage *stage, const Body *body, HsMapBox box)
{
    const HsStoryMap *map = stage->map;
    HsMapPoint at = hs_box_centre(box);
    if (hs_hits_wall(map->walls, body_feet(box))) {
        return "in a wall";
    }
    if (distance_between(at, hs_box_centre(body->box)) > body_roaming(stage, body)) {
        return "too far from its home";
    }
    return can_reach(map, hs_clear_of_walls(map->walls, at), body->box) ? NULL
                                                                        : "cut off from its home";
}

void place_body(const Stage *stage, Body *body, HsMapPoint corner, HsProblems *problems)
{
    HsMapBox box = {corner.x, corner.y, body->box.width, body->box.height};
    const char *fault = find_fault(stage, body, box);
    if (fault == NULL) {
        body->box = box;
    } else {
        hs_report(problems, HS_WARNING, body->actor->place,
                  "the save has '%s' at (%.0f, %.0f), which is now %s; it is at home instead",
                  body->actor->name, corner.x, corner.y, fault);
    }
}
