// body.h: moves and places the hero's body among walls, and tests what is in its range.
//
// A position is the centre of the body. It may be any number, but collisions see it rounded to a
// lattice (one pixel with 16 px tiles), along whose rows and columns the hero moves.
//
// An obstacle that the hero already overlaps does not block: someone who appears on top of the
// hero, or a door that the hero arrives in, can be walked out of.
#ifndef HS_BODY_H
#define HS_BODY_H

#include "nav/floor.h"

// 10 by 8 pixels with 16 px tiles, and in proportion with others.
HsMapBox hs_hero_body(const HsWalls *walls, HsMapPoint at);
// Whether the box reaches into a wall or past the map's edge.
bool hs_hits_wall(const HsWalls *walls, HsMapBox box);

// Moves the hero by `by`, sliding along walls and `obstacles`, and returns the new position.
HsMapPoint hs_hero_move(HsWalls *walls, HsMapPoint at, HsMapPoint by, const HsMapBox *obstacles,
                        size_t count);

// `box` is where the entity is now. Standing right against it is touching.
bool hs_is_touching(const HsWalls *walls, HsMapPoint hero, HsMapBox box);
// Touching, or within `range` between centres with no wall between.
bool hs_is_in_range(const HsWalls *walls, HsMapPoint hero, HsMapBox box, double range);
// Whether the body fits anywhere on the edge of the box.
bool hs_can_step_into(const HsWalls *walls, HsMapBox box);

// Both return the free position nearest to `wanted`. The second takes over `obstacles`.
HsMapPoint hs_clear_of_walls(HsWalls *walls, HsMapPoint wanted);
HsMapPoint hs_nearest_free(HsWalls *walls, HsMapPoint wanted, HsObstacles obstacles);

#endif
