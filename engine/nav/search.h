// search.h: A* over the pieces of free floor. Finds paths, and what the hero can reach.
#ifndef HS_NAV_SEARCH_H
#define HS_NAV_SEARCH_H

#include "nav/floor.h"

// Corners to walk to in turn, each in the same row or column as the one before. The first is where
// the hero stands, on the lattice. Free it with hs_free(NULL, path.at).
typedef HS_ARRAY(HsMapPoint) HsPath;

// An entity to come into range of, or a door to step into.
typedef struct {
    HsMapBox box;
    double range;
    uint32_t door; // As in HsObstacle: 0 for an entity.
    bool any_side; // A path may end wherever it first touches the entity.
} HsTarget;

// Set the first two fields, and zero the rest.
typedef struct {
    HsWalls *walls;
    HsPoint toward; // Pieces on the way here are visited first.
    HS_ARRAY(struct HsNavVisit) visits;
    HS_ARRAY(struct HsNavCandidate) open; // A heap.
    bool failed;                          // Memory ran out.
} HsNavSearch;

// Takes over `obstacles`. Drops any that `from` is in, and returns whether there was one.
bool hs_nav_start(HsNavSearch *search, HsPoint from, HsObstacles obstacles);
void hs_nav_free(HsNavSearch *search);

// With `target` NULL, goes as near to `toward` as it can. Returns false if there is no way.
bool hs_nav_path(HsNavSearch *search, const HsTarget *target, HsPath *path);

// Visits all that can be reached, and returns its top-left point. `first` is where it started.
HsPoint hs_nav_flood(HsNavSearch *search, HsPoint first);
// After a flood: the best place to stand, which does not depend on where the search began.
bool hs_nav_reaches(const HsNavSearch *search, const HsTarget *target, HsPoint *from);
// After a flood, for a target with a `door` number: a point inside it that the hero can step to, as
// near its centre as can be.
bool hs_nav_enters(const HsNavSearch *search, const HsTarget *target, HsPoint *at);
// After a flood: the least span that holds all it reached.
HsSpan hs_nav_bounds(const HsNavSearch *search);
// After a flood: how many of the span's points it reached.
uint64_t hs_nav_area(const HsNavSearch *search, HsSpan span);

static inline bool hs_nav_has(const HsNavSearch *search, HsPoint point)
{
    return hs_nav_area(search, (HsSpan){point.x, point.y, point.x, point.y}) > 0;
}

#endif
