// geometry.h: boxes, shapes and transforms, and Tiled's rules for where a tile's picture goes.
#ifndef HS_TILED_GEOMETRY_H
#define HS_TILED_GEOMETRY_H

#include "tiled/map.h"

// Takes (x, y) to `origin + x * across + y * down`.
typedef struct {
    HsMapPoint across, down, origin;
} HsTransform;

// The bounds of the transformed box.
HsMapBox hs_transform_box(const HsTransform *transform, HsMapBox box);
// Turns clockwise about (0, 0), which then moves to `origin`. Quarter turns are exact.
HsTransform hs_turn(double degrees, HsMapPoint origin);
// How many points hs_transform_shape() needs room for.
uint32_t hs_transformed_points(const HsTransform *transform, const HsShape *shape);
HsShape hs_transform_shape(const HsTransform *transform, const HsShape *shape, HsMapPoint *points);

HsMapBox hs_points_bounds(const HsMapPoint *points, uint32_t count);
HsMapBox hs_box_union(HsMapBox a, HsMapBox b);
HsMapPoint hs_box_centre(HsMapBox box);
// Sharing an edge is not overlapping.
bool hs_boxes_overlap(HsMapBox a, HsMapBox b);
// Whether they overlap or touch.
bool hs_boxes_meet(HsMapBox a, HsMapBox b);
// An empty rectangle adds nothing.
HsMapRect hs_rect_union(HsMapRect a, HsMapRect b);

// Whether the shape reaches into the box. Lying along its edge does not count.
bool hs_shape_overlaps(const HsShape *shape, HsMapBox box);
// Whether the straight line between two points passes through the shape.
bool hs_shape_crosses(const HsShape *shape, HsMapPoint from, HsMapPoint to);

// ---- Where a tile goes. Drawing and walls both use these, so they cannot disagree. ----

// Both start from the pixels of the tile's picture, which has the given size. The first ends in
// pixels from the top-left corner of a cell, and the second in map pixels.
HsTransform hs_cell_transform(const HsMap *map, HsMapCell cell, int width, int height);
HsTransform hs_object_transform(const HsMap *map, const HsMapObject *object, int width, int height);
// The layer's cells that lie in `area` or within `margin` pixels of it.
HsMapRect hs_layer_cells_near(const HsMap *map, const HsLayer *layer, HsMapBox area, double margin);
// How far a box, in pixels from a cell's corner, sticks out of that cell.
double hs_cell_overhang(const HsMap *map, HsMapBox box);

#endif
