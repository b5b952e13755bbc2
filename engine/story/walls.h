// walls.h: where the hero can stand and walk, and whom the hero can talk to from there.
//
// The game's movement, its path finding and the explorer share this one model, so what the
// explorer calls reachable the hero can walk, and the reverse. A position is the centre of the
// hero's body. It may be any number, but collisions see it rounded to a lattice (one pixel with
// 16 px tiles), along whose rows and columns the hero moves.
//
// An obstacle that the hero already overlaps does not block: someone who appears on top of the
// hero, or a door that the hero arrives in, can be walked out of.
#ifndef HS_WALLS_H
#define HS_WALLS_H

#include "story/story.h"

// ---- Bodies ----

// 10 by 8 pixels with 16 px tiles, and in proportion with others.
HsMapBox hs_hero_body(const HsStoryMap *map, HsMapPoint at);
HsMapPoint hs_box_centre(HsMapBox box);
// Sharing an edge is not overlapping.
bool hs_boxes_overlap(HsMapBox a, HsMapBox b);
// Whether the box reaches into a wall or past the map's edge.
bool hs_hits_wall(const HsStoryMap *map, HsMapBox box);

// Moves the hero by `by`, sliding along walls and `obstacles`, and returns the new position.
HsMapPoint hs_hero_move(const HsStoryMap *map, HsMapPoint at, HsMapPoint by,
                        const HsMapBox *obstacles, size_t count);

// `box` is where the entity is now. Standing right against it is touching.
bool hs_is_touching(const HsStoryMap *map, HsMapPoint hero, HsMapBox box);
// Touching, or within `range` between centres with no wall between.
bool hs_is_in_range(const HsStoryMap *map, HsMapPoint hero, HsMapBox box, double range);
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

// Corners to walk to in turn, each in the same row or column as the one before. The first is where
// the hero stands, on the lattice. Free it with hs_free(NULL, path.at).
typedef HS_ARRAY(HsMapPoint) HsPath;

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

// ---- Regions, for the explorer ----

// A spot is a number that stands for one position on one map, for as long as the story is open.
// Returns HS_NONE when out of memory.
uint32_t hs_spot_of_spawn(HsStory *story, const HsStoryMap *map, const HsSpawn *spawn);

typedef struct {
    const HsActor *actor;
    uint32_t spot; // Where the hero stands for the talk.
} HsReachedActor;

typedef struct {
    const HsDoor *door;
    uint32_t spot; // Where the hero arrives.
} HsReachedDoor;

typedef struct {
    const HsStoryMap *map;
    uint32_t region; // A spot: the same one from anywhere in the region.
    // Those with a config, in the map's order; one that moves counts from its home. The caller
    // tests `present_if`, since only the presence of what blocks the way is known here.
    HS_ARRAY(HsReachedActor) actors;
    HS_ARRAY(HsReachedDoor) doors; // All present.
} HsReach;

// What the hero can reach from a spot, as the world's flags stand. After a talk, ask again from
// the talk's spot, or from `region` after anything else. Answers are kept until the story closes,
// so asking again costs only a test of the map's blockers' rules. NULL when out of memory.
const HsReach *hs_reach(HsStory *story, uint32_t spot);

// Roughly the bytes that the kept answers take.
size_t hs_regions_size(const HsStory *story);

// Whether its coming or going can change what the hero can reach. In doubt it says yes.
bool hs_can_bar_the_way(const HsActor *actor);

// Whether it is in the way while it is present.
static inline bool hs_actor_blocks(const HsActor *actor)
{
    return actor->solid && actor->behaviour == HS_STILL;
}

#endif
