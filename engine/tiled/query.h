// query.h: finds the objects and walls in part of a map, at a cost that follows the size of
// that part.
#ifndef HS_TILED_QUERY_H
#define HS_TILED_QUERY_H

#include "tiled/map.h"

// Called once by the reader. Returns false when out of memory.
bool hs_tiled_build_grid(HsMap *map);

// A visitor returns false to stop, and the search then returns false too.
typedef bool HsObjectVisitor(void *user, const HsMapObject *object);
typedef bool HsWallVisitor(void *user, const HsShape *wall);

// Visits, once each and in no set order, the objects whose box or walls are near `area`.
bool hs_map_each_object(const HsMap *map, HsMapBox area, HsObjectVisitor *visit, void *user);

// Visits the walls that are near `area`, in map pixels, on hidden layers too. They are:
//  - the collision shapes of tiles and of tile objects;
//  - the whole of a tile or an object that is solid (see solid.h), or is on a solid layer. Such
//    cells side by side come as one box.
// Entities, doors and spawns are never walls, and nor is the map's edge. `wall` lasts for the call.
bool hs_map_each_wall(const HsMap *map, HsMapBox area, HsWallVisitor *visit, void *user);

// Whether a wall reaches into the box, or crosses the line.
bool hs_map_blocks(const HsMap *map, HsMapBox box);
bool hs_map_blocks_line(const HsMap *map, HsMapPoint from, HsMapPoint to);

#endif
