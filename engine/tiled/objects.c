// Objects and their templates. An object starts as a copy of its template's draft, takes the
// fields that it gives itself, and is then placed on the map.
#include "tiled/reader.h"

#include "base/text.h"

#include <math.h>

enum { ROUND_POINTS = 24 }; // Of the polygon that stands for an ellipse or a capsule.

typedef enum { FORM_BOX, FORM_POINT, FORM_ELLIPSE, FORM_CAPSULE, FORM_POLYGON, FORM_LINE } Form;

typedef struct TiledDraft {
    HsMapObject object;
    Form form;
    const HsMapPoint *points; // From its position, before it is turned.
    uint32_t point_count;
} TiledDraft;

static const TiledDraft blank_draft = {
    .object = {.class_name = "", .name = "", .visible = true, .opacity = 1}};

static TiledDraft read_draft(TiledReader *reader, TiledFile *file, const cJSON *item,
                             const TiledRanges *ranges);

static HsMapPoint *new_points(TiledReader *reader, uint32_t count, HsPlace place)
{
    reader->points += count;
    if (reader->points <= HS_MAP_MAX_POINTS) {
        return hs_tiled_alloc(reader, count, sizeof(HsMapPoint));
    }
    if (!hs_tiled_failed(reader)) {
        hs_report(reader->problems, HS_ERROR, place,
                  "the map's shapes have too many points: the limit is %u", HS_MAP_MAX_POINTS);
    }
    return NULL;
}

static void read_points(TiledReader *reader, TiledFile *file, const cJSON *item, const char *key,
                        TiledDraft *draft)
{
    uint32_t count = (uint32_t)cJSON_GetArraySize(hs_json_get(item, key));
    HsMapPoint *points = new_points(reader, count, draft->object.place);
    draft->points = points;
    draft->point_count = 0;
    const cJSON *point = points != NULL ? hs_tiled_list(file, item, key) : NULL;
    for (; point != NULL && hs_tiled_expect_object(file, point, "a point"); point = point->next) {
        points[draft->point_count++] = (HsMapPoint){hs_tiled_number(file, point, "x", 0),
                                                    hs_tiled_number(file, point, "y", 0)};
    }
}

static void read_form(TiledReader *reader, TiledFile *file, const cJSON *item, TiledDraft *draft)
{
    if (hs_json_get(item, "polygon") != NULL) {
        draft->form = FORM_POLYGON;
        read_points(reader, file, item, "polygon", draft);
    } else if (hs_json_get(item, "polyline") != NULL) {
        draft->form = FORM_LINE;
        read_points(reader, file, item, "polyline", draft);
    } else if (hs_tiled_bool(file, item, "ellipse", false)) {
        draft->form = FORM_ELLIPSE;
    } else if (hs_tiled_bool(file, item, "capsule", false)) {
        draft->form = FORM_CAPSULE;
    } else if (hs_tiled_bool(file, item, "point", false)) {
        draft->form = FORM_POINT;
    }
}

static const TiledDraft *read_template_file(TiledReader *reader, TiledFile *file)
{
    const cJSON *object = hs_json_get(file->json.root, "object");
    const cJSON *tileset = hs_json_get(file->json.root, "tileset");
    TiledDraft *draft = hs_tiled_alloc(reader, 1, sizeof *draft);
    if (draft == NULL) {
        return &blank_draft;
    }
    if (!cJSON_IsObject(object)) {
        hs_json_report(&file->json, HS_ERROR, NULL,
                       "this is not a Tiled template: it has no 'object'");
        return &blank_draft;
    }
    // A template's tile id counts from its own tileset, not from the map's.
    TiledRange range = tileset != NULL ? hs_tiled_range(reader, file, tileset) : (TiledRange){0};
    TiledRanges ranges = {.at = &range, .count = tileset != NULL};
    *draft = read_draft(reader, file, object, &ranges);
    draft->object.properties[1] = draft->object.properties[0];
    if (hs_json_get(object, "template") != NULL && !hs_tiled_failed(reader)) {
        hs_json_report(&file->json, HS_ERROR, hs_json_get(object, "template"),
                       "a template cannot be based on another template");
    }
    return draft;
}

static const TiledDraft *read_template(TiledReader *reader, TiledFile *from, const cJSON *name)
{
    bool named = name != NULL && !(cJSON_IsString(name) && name->valuestring[0] == '\0');
    TiledFile *file = named ? hs_tiled_enter(reader, from, name, "template") : NULL;
    if (file == NULL) {
        return &blank_draft;
    }
    if (file->draft == NULL) {
        file->draft = read_template_file(reader, file);
    }
    hs_tiled_leave(reader, file);
    return file->draft;
}

static TiledDraft read_draft(TiledReader *reader, TiledFile *file, const cJSON *item,
                             const TiledRanges *ranges)
{
    TiledDraft draft = *read_template(reader, file, hs_json_get(item, "template"));
    HsMapObject *object = &draft.object;
    int32_t id = 0;
    hs_json_int(hs_json_get(item, "id"), &id);
    object->id = id;
    object->place = hs_json_place(&file->json, item);
    object->name = hs_tiled_text(reader, item, "name", object->name);
    object->class_name = hs_tiled_class(reader, item, object->class_name);
    object->visible = hs_tiled_bool(file, item, "visible", object->visible);
    object->opacity = fmax(0, fmin(1, hs_tiled_number(file, item, "opacity", object->opacity)));
    object->degrees = hs_tiled_number(file, item, "rotation", object->degrees);
    object->position.x = hs_tiled_number(file, item, "x", 0);
    object->position.y = hs_tiled_number(file, item, "y", 0);
    double width = hs_tiled_number(file, item, "width", 0);
    double height = hs_tiled_number(file, item, "height", 0);
    object->size.x = width != 0 ? width : object->size.x;
    object->size.y = height != 0 ? height : object->size.y;
    object->properties[0] =
        hs_tiled_properties(reader, file, item, hs_json_get(item, "chatConfig"));
    const cJSON *given = hs_json_get(item, "gid");
    uint32_t gid = 0;
    if (given != NULL && hs_tiled_gid(file, given, &gid) && gid != 0) {
        object->cell = hs_tiled_cell(reader, ranges, gid, file, given);
    }
    read_form(reader, file, item, &draft);
    return draft;
}

// ---- Shapes ----

// Four quarters of an ellipse with these radii, pushed out into the corners of `size`.
static void round_outline(HsMapPoint size, HsMapPoint radius, HsMapPoint *points)
{
    enum { QUARTER = ROUND_POINTS / 4 };
    for (int i = 0; i < ROUND_POINTS; i++) {
        int corner = i / QUARTER;
        double degrees = 90.0 * corner + 90.0 * (i % QUARTER) / (QUARTER - 1);
        HsMapPoint way = hs_turn(degrees, (HsMapPoint){0, 0}).across;
        points[i].x =
            (corner == 0 || corner == 3 ? size.x - radius.x : radius.x) + way.x * radius.x;
        points[i].y = (corner < 2 ? size.y - radius.y : radius.y) + way.y * radius.y;
    }
}

static HsShape place_shape(TiledReader *reader, const HsTransform *transform, HsShape shape,
                           HsPlace place)
{
    uint32_t count = hs_transformed_points(transform, &shape);
    HsMapPoint *points = count > 0 ? new_points(reader, count, place) : NULL;
    return count > 0 && points == NULL ? (HsShape){0}
                                       : hs_transform_shape(transform, &shape, points);
}

static HsShape shape_of_draft(TiledReader *reader, const TiledDraft *draft)
{
    const HsMapObject *object = &draft->object;
    HsMapPoint size = draft->form == FORM_POINT ? (HsMapPoint){0, 0} : object->size;
    HsMapPoint outline[ROUND_POINTS];
    HsShape shape = {.kind = HS_SHAPE_BOX, .box = {0, 0, size.x, size.y}};
    if (draft->form == FORM_POLYGON || draft->form == FORM_LINE) {
        shape = (HsShape){.kind = draft->form == FORM_LINE ? HS_SHAPE_LINE : HS_SHAPE_POLYGON,
                          .points = draft->points,
                          .point_count = draft->point_count};
    } else if (draft->form == FORM_ELLIPSE || draft->form == FORM_CAPSULE) {
        double end = fmin(size.x, size.y) / 2;
        HsMapPoint radius = draft->form == FORM_CAPSULE ? (HsMapPoint){end, end}
                                                        : (HsMapPoint){size.x / 2, size.y / 2};
        round_outline(size, radius, outline);
        shape = (HsShape){.kind = HS_SHAPE_POLYGON, .points = outline, .point_count = ROUND_POINTS};
    }
    HsTransform turn = hs_turn(object->degrees, object->position);
    return place_shape(reader, &turn, shape, object->place);
}

bool hs_tiled_read_shape(TiledReader *reader, TiledFile *file, const cJSON *item, HsShape *shape)
{
    if (!hs_tiled_expect_object(file, item, "a collision shape")) {
        return false;
    }
    // The editor allows no tile objects among these, so there are no tilesets to look in.
    TiledDraft draft = read_draft(reader, file, item, &(TiledRanges){0});
    *shape = shape_of_draft(reader, &draft);
    return shape->box.width > 0 || shape->box.height > 0;
}

// ---- Objects on the map ----

static void apply_tile(TiledReader *reader, HsMapObject *object)
{
    HsTile *tile = &reader->map->tiles.at[HS_CELL_TILE(object->cell)];
    tile->in_object = true;
    object->properties[2] = tile->properties;
    object->class_name = object->class_name[0] != '\0' ? object->class_name : tile->class_name;
    object->size.x = object->size.x != 0 ? object->size.x : tile->width;
    object->size.y = object->size.y != 0 ? object->size.y : tile->height;
    HsTransform transform = hs_object_transform(reader->map, object, tile->width, tile->height);
    HsShape picture = {.kind = HS_SHAPE_BOX, .box = {0, 0, tile->width, tile->height}};
    object->shape = place_shape(reader, &transform, picture, object->place);
}

static HsMapRole role_of_class(const char *class_name)
{
    static const char *const names[] = {"", "npc", "monster", "prop", "door", "spawn", "solid"};
    for (size_t i = 0; i < HS_COUNT(names); i++) {
        if (hs_same_word(class_name, names[i])) {
            return (HsMapRole)i;
        }
    }
    return HS_ROLE_NONE;
}

void hs_tiled_read_object(TiledReader *reader, TiledFile *file, const cJSON *item)
{
    if (!hs_tiled_expect_object(file, item, "an object")) {
        return;
    }
    HsMap *map = reader->map;
    TiledDraft draft = read_draft(reader, file, item, &reader->ranges);
    HsMapObject *object = &draft.object;
    object->layer = map->layers.count - 1;
    HsLayer *layer = &map->layers.at[object->layer];
    object->position.x += layer->offset.x;
    object->position.y += layer->offset.y;
    if (object->cell != 0) {
        apply_tile(reader, object);
    } else {
        object->shape = shape_of_draft(reader, &draft);
    }
    object->box = object->shape.box;
    object->role = role_of_class(object->class_name);
    layer->has_figures |= object->role != HS_ROLE_NONE && object->role != HS_ROLE_DOOR &&
                          object->role != HS_ROLE_SOLID;
    if (!HS_PUSH(NULL, map->objects, *object)) {
        hs_out_of_memory(reader->problems);
    }
}
