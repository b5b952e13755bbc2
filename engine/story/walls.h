// walls.h: a story's entities and doors as obstacles and targets for engine/nav.
//
// The game's movement, its path finding and the explorer share this one model, so the hero can walk
// to exactly what the explorer calls reachable.
#ifndef HS_WALLS_H
#define HS_WALLS_H

#include "nav/body.h"
#include "nav/search.h"
#include "story/state.h"

// The box for a door that was drawn as `box`. One that is flush with a wall, or just past the
// map's edge, juts out by a step, so that walking up to it goes through. Read the actors first.
HsMapBox hs_doorway(const HsStoryMap *map, HsMapBox box);
// The first door on the hero's map that is present and that the hero overlaps, or NULL.
const HsDoor *hs_door_at(const HsStory *story, HsMapPoint hero);

// Where the hero appears: at the spawn, or as near as walls allow. With `spawn` NULL, on free
// ground near the middle of the map.
HsMapPoint hs_arrival(const HsStoryMap *map, const HsSpawn *spawn);
// The nearest position to `wanted` that is clear of walls, solid entities and doors.
HsMapPoint hs_free_position(const HsStoryMap *map, HsMapPoint wanted);

// ---- Paths, on the hero's map ----

// Set one of `actor` and `door`, or neither to go to `point` or as near as can be.
typedef struct {
    const HsActor *actor;
    const HsMapBox *actor_box; // Where it is now; NULL for its home.
    const HsDoor *door;
    HsMapPoint point;
    const HsMapBox *obstacles; // Further ones, such as those who wander.
    size_t obstacle_count;
} HsGoal;

// Goes round walls, the still solid entities and the other doors that are present, and ends in
// range of the actor or overlapping the door. Returns false if there is no way.
bool hs_find_path(const HsStory *story, HsMapPoint from, const HsGoal *goal, HsPath *path);

typedef struct {
    bool inside_obstacle; // The search began in one.
    bool all_present;     // No door or blocking entity is absent.
} HsSearchStart;

// Starts a search among the doors and blocking entities that are present, and `more` boxes.
HsSearchStart hs_search_map(HsNavSearch *search, const HsStory *story, const HsStoryMap *map,
                            HsPoint from, const HsMapBox *more, size_t more_count);

#endif
