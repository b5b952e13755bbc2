#include "tiled/objects.h"

#include "tiled/files.h"
#include "tiled/properties.h"

#include <math.h>

enum { ROUND_POINTS = 24 }; // Of the polygon that stands for an ellipse or a capsule.

static const TiledDraft blank_draft = {
    .object = {.class_name = "", .name = "", .visible = true, .opacity = 1}};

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
    TiledDraft *draft = hs_tiled_alloc(reader, 1, sizeof *draft);
    if (draft == NULL) {
        return &blank_draft;
    }
    if (!cJSON_IsObject(object)) {
        hs_json_report(&file->json, HS_ERROR, NULL,
                       "this is not a Tiled template: it has no 'object'");
        return &blank_draft;
    }
    *draft = hs_tiled_read_draft(reader, file, object);
    draft->template_file = file;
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

TiledDraft hs_tiled_read_draft(TiledReader *reader, TiledFile *file, const cJSON *item)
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
    draft.gid = 0;
    if (given != NULL) {
        hs_tiled_gid(file, given, &draft.gid);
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

HsShape hs_tiled_place_shape(TiledReader *reader, const HsTransform *transform, HsShape shape,
                             HsPlace place)
{
    uint32_t count = hs_transformed_points(transform, &shape);
    HsMapPoint *points = count > 0 ? new_points(reader, count, place) : NULL;
    return count > 0 && points == NULL ? (HsShape){0}
                                       : hs_transform_shape(transform, &shape, points);
}

HsShape hs_tiled_draft_shape(TiledReader *reader, const TiledDraft *draft)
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
    return hs_tiled_place_shape(reader, &turn, shape, object->place);
}
