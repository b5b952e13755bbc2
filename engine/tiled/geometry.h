// geometry.h: the arithmetic of boxes and shapes that the reader and the walls share.
#ifndef HS_TILED_GEOMETRY_H
#define HS_TILED_GEOMETRY_H

#include "tiled/tiled.h"

// Turns clockwise about (0, 0), which then moves to `origin`. Quarter turns are exact.
HsTransform hs_turn(double degrees, HsMapPoint origin);
// How many points hs_transform_shape() needs room for.
uint32_t hs_transformed_points(const HsTransform *transform, const HsShape *shape);
HsShape hs_transform_shape(const HsTransform *transform, const HsShape *shape, HsMapPoint *points);

HsMapBox hs_points_bounds(const HsMapPoint *points, uint32_t count);
HsMapBox hs_box_union(HsMapBox a, HsMapBox b);
// Whether they overlap or touch.
bool hs_boxes_meet(HsMapBox a, HsMapBox b);
// An empty rectangle adds nothing.
HsMapRect hs_rect_union(HsMapRect a, HsMapRect b);

#endif
