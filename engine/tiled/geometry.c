#include "tiled/geometry.h"

#include <math.h>

HsTransform hs_turn(double degrees, HsMapPoint origin)
{
    double radians = fmod(degrees, 360) * (acos(-1) / 180);
    double sine = sin(radians);
    double cosine = cos(radians);
    if (fmod(degrees, 90) == 0) {
        sine = round(sine);
        cosine = round(cosine);
    }
    return (HsTransform){{cosine, sine}, {-sine, cosine}, origin};
}

static HsMapPoint transform_step(const HsTransform *transform, HsMapPoint step)
{
    return (HsMapPoint){step.x * transform->across.x + step.y * transform->down.x,
                        step.x * transform->across.y + step.y * transform->down.y};
}

static HsMapPoint transform_point(const HsTransform *transform, HsMapPoint point)
{
    HsMapPoint step = transform_step(transform, point);
    return (HsMapPoint){transform->origin.x + step.x, transform->origin.y + step.y};
}

HsMapBox hs_points_bounds(const HsMapPoint *points, uint32_t count)
{
    HsMapPoint low = count > 0 ? points[0] : (HsMapPoint){0, 0};
    HsMapPoint high = low;
    for (uint32_t i = 1; i < count; i++) {
        low = (HsMapPoint){fmin(low.x, points[i].x), fmin(low.y, points[i].y)};
        high = (HsMapPoint){fmax(high.x, points[i].x), fmax(high.y, points[i].y)};
    }
    return (HsMapBox){low.x, low.y, high.x - low.x, high.y - low.y};
}

static void transform_corners(const HsTransform *transform, HsMapBox box, HsMapPoint *corners)
{
    for (int i = 0; i < 4; i++) {
        HsMapPoint corner = {box.x + (i == 1 || i == 2 ? box.width : 0),
                             box.y + (i >= 2 ? box.height : 0)};
        corners[i] = transform_point(transform, corner);
    }
}

HsMapBox hs_transform_box(const HsTransform *transform, HsMapBox box)
{
    HsMapPoint corners[4];
    transform_corners(transform, box, corners);
    return hs_points_bounds(corners, 4);
}

uint32_t hs_transformed_points(const HsTransform *transform, const HsShape *shape)
{
    bool square_on = (transform->across.y == 0 && transform->down.x == 0) ||
                     (transform->across.x == 0 && transform->down.y == 0);
    return shape->kind != HS_SHAPE_BOX ? shape->point_count : square_on ? 0 : 4;
}

HsShape hs_transform_shape(const HsTransform *transform, const HsShape *shape, HsMapPoint *points)
{
    uint32_t count = hs_transformed_points(transform, shape);
    if (count == 0) {
        return (HsShape){.kind = HS_SHAPE_BOX, .box = hs_transform_box(transform, shape->box)};
    }
    if (shape->kind == HS_SHAPE_BOX) {
        transform_corners(transform, shape->box, points);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            points[i] = transform_point(transform, shape->points[i]);
        }
    }
    return (HsShape){shape->kind == HS_SHAPE_LINE ? HS_SHAPE_LINE : HS_SHAPE_POLYGON,
                     hs_points_bounds(points, count), points, count};
}

HsMapBox hs_box_union(HsMapBox a, HsMapBox b)
{
    HsMapPoint corners[] = {
        {a.x, a.y}, {a.x + a.width, a.y + a.height}, {b.x, b.y}, {b.x + b.width, b.y + b.height}};
    return hs_points_bounds(corners, 4);
}

HsMapPoint hs_box_centre(HsMapBox box)
{
    return (HsMapPoint){box.x + box.width / 2, box.y + box.height / 2};
}

bool hs_boxes_overlap(HsMapBox a, HsMapBox b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

bool hs_boxes_meet(HsMapBox a, HsMapBox b)
{
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}

HsMapRect hs_rect_union(HsMapRect a, HsMapRect b)
{
    if (a.width == 0 || a.height == 0 || b.width == 0 || b.height == 0) {
        return a.width == 0 || a.height == 0 ? b : a;
    }
    HsMapBox box = hs_box_union((HsMapBox){a.x, a.y, a.width, a.height},
                                (HsMapBox){b.x, b.y, b.width, b.height});
    return (HsMapRect){(int)box.x, (int)box.y, (int)box.width, (int)box.height};
}

// ---- Tests against one shape ----

// Narrows [*enter, *leave], a part of a line, to where it is strictly between `low` and `high`.
static bool clip_to_band(double from, double step, double low, double high, double *enter,
                         double *leave)
{
    if (step == 0) {
        return from > low && from < high;
    }
    double a = (low - from) / step;
    double b = (high - from) / step;
    *enter = fmax(*enter, fmin(a, b));
    *leave = fmin(*leave, fmax(a, b));
    return *enter < *leave;
}

static bool line_enters_box(HsMapPoint from, HsMapPoint to, HsMapBox box)
{
    double enter = 0;
    double leave = 1;
    return clip_to_band(from.x, to.x - from.x, box.x, box.x + box.width, &enter, &leave) &&
           clip_to_band(from.y, to.y - from.y, box.y, box.y + box.height, &enter, &leave);
}

// Positive on one side of the line through a and b, and negative on the other.
static double side_of(HsMapPoint a, HsMapPoint b, HsMapPoint point)
{
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

// A corner that lies on the line counts as on one side, so the line cannot slip through it.
static bool line_cuts_edge(HsMapPoint from, HsMapPoint to, HsMapPoint a, HsMapPoint b)
{
    return (side_of(from, to, a) > 0) != (side_of(from, to, b) > 0) &&
           side_of(a, b, from) * side_of(a, b, to) < 0;
}

static uint32_t edge_count(const HsShape *shape)
{
    return shape->point_count - (shape->kind == HS_SHAPE_LINE && shape->point_count > 0);
}

static HsMapPoint edge_end(const HsShape *shape, uint32_t edge)
{
    return shape->points[edge + 1 < shape->point_count ? edge + 1 : 0];
}

static bool polygon_holds(const HsShape *shape, HsMapPoint point)
{
    bool inside = false;
    for (uint32_t i = 0; shape->kind == HS_SHAPE_POLYGON && i < shape->point_count; i++) {
        HsMapPoint a = shape->points[i];
        HsMapPoint b = edge_end(shape, i);
        inside ^= (a.y > point.y) != (b.y > point.y) && (side_of(a, b, point) > 0) == (b.y > a.y);
    }
    return inside;
}

bool hs_shape_overlaps(const HsShape *shape, HsMapBox box)
{
    HsMapBox bounds = shape->box;
    if (bounds.x >= box.x + box.width || box.x >= bounds.x + bounds.width ||
        bounds.y >= box.y + box.height || box.y >= bounds.y + bounds.height) {
        return false;
    }
    for (uint32_t i = 0; i < edge_count(shape); i++) {
        if (line_enters_box(shape->points[i], edge_end(shape, i), box)) {
            return true;
        }
    }
    return shape->kind == HS_SHAPE_BOX ||
           polygon_holds(shape, (HsMapPoint){box.x + box.width / 2, box.y + box.height / 2});
}

bool hs_shape_crosses(const HsShape *shape, HsMapPoint from, HsMapPoint to)
{
    if (shape->kind == HS_SHAPE_BOX) {
        // Moved by a hair, a line along the seam between two boxes is inside one of them.
        const double hair = 1.0 / 4096;
        HsMapBox box = {shape->box.x - hair, shape->box.y - hair, fmax(shape->box.width, hair),
                        fmax(shape->box.height, hair)};
        return line_enters_box(from, to, box);
    }
    for (uint32_t i = 0; i < edge_count(shape); i++) {
        if (line_cuts_edge(from, to, shape->points[i], edge_end(shape, i))) {
            return true;
        }
    }
    return polygon_holds(shape, (HsMapPoint){(from.x + to.x) / 2, (from.y + to.y) / 2});
}

// ---- Placing tiles ----

// Puts a picture into `box`. A diagonal flip swaps its sides, and its bottom-left corner stays put.
static HsTransform place_picture(const HsTileset *tileset, HsMapCell cell, HsMapPoint picture,
                                 HsMapBox box)
{
    HsMapPoint scale = {box.width / picture.x, box.height / picture.y};
    if (tileset->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
    }
    HsMapPoint centre = {box.x + box.width / 2 + tileset->offset.x * scale.x,
                         box.y + box.height / 2 + tileset->offset.y * scale.y};
    double mirror_x = (cell & HS_FLIP_X) != 0 ? -1 : 1;
    double mirror_y = (cell & HS_FLIP_Y) != 0 ? -1 : 1;
    HsTransform transform = {{scale.x * mirror_x, 0}, {0, scale.y * mirror_y}, centre};
    if ((cell & HS_FLIP_DIAGONAL) != 0) {
        double shift = (box.height - box.width) / 2;
        transform = (HsTransform){
            {0, scale.x * mirror_y}, {scale.y * mirror_x, 0}, {centre.x + shift, centre.y + shift}};
    }
    transform.origin = transform_point(&transform, (HsMapPoint){-picture.x / 2, -picture.y / 2});
    return transform;
}

HsTransform hs_cell_transform(const HsMap *map, HsMapCell cell, int width, int height)
{
    const HsTileset *tileset = map->tiles.at[HS_CELL_TILE(cell)].tileset;
    HsMapBox box = {0, map->cell_height - height, width, height};
    if (tileset->fits_grid) {
        box = (HsMapBox){0, 0, map->cell_width, map->cell_height};
    }
    return place_picture(tileset, cell, (HsMapPoint){width, height}, box);
}

HsTransform hs_object_transform(const HsMap *map, const HsMapObject *object, int width, int height)
{
    const HsTileset *tileset = map->tiles.at[HS_CELL_TILE(object->cell)].tileset;
    HsMapBox box = {-tileset->anchor.x * object->size.x, -tileset->anchor.y * object->size.y,
                    object->size.x, object->size.y};
    HsTransform flat = place_picture(tileset, object->cell, (HsMapPoint){width, height}, box);
    HsTransform turn = hs_turn(object->degrees, object->position);
    return (HsTransform){transform_step(&turn, flat.across), transform_step(&turn, flat.down),
                         transform_point(&turn, flat.origin)};
}

double hs_cell_overhang(const HsMap *map, HsMapBox box)
{
    double beyond =
        fmax(box.x + box.width - map->cell_width, box.y + box.height - map->cell_height);
    return fmax(0, fmax(beyond, -fmin(box.x, box.y)));
}

static int cell_within(double pixel, int cell_size, int least, int most)
{
    double cell = floor(pixel / cell_size);
    return cell >= most ? most : cell > least ? (int)cell : least;
}

HsMapRect hs_layer_cells_near(const HsMap *map, const HsLayer *layer, HsMapBox area, double margin)
{
    HsMapRect all = layer->area;
    double x = area.x - layer->offset.x;
    double y = area.y - layer->offset.y;
    int left = cell_within(x - margin, map->cell_width, all.x, all.x + all.width);
    int top = cell_within(y - margin, map->cell_height, all.y, all.y + all.height);
    int right = cell_within(x + area.width + margin + map->cell_width, map->cell_width, left,
                            all.x + all.width);
    int bottom = cell_within(y + area.height + margin + map->cell_height, map->cell_height, top,
                             all.y + all.height);
    return (HsMapRect){left, top, right - left, bottom - top};
}
