#include "tiled/layers.h"

#include "base/text.h"
#include "tiled/cells.h"
#include "tiled/objects.h"
#include "tiled/project.h"
#include "tiled/properties.h"
#include "tiled/solid.h"
#include "tiled/tilesets.h"

#include <math.h>

// ---- Objects ----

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
    object->shape = hs_tiled_place_shape(reader, &transform, picture, object->place);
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

static void apply_class(TiledReader *reader, HsMapObject *object, const HsLayer *layer)
{
    const HsTile *tile = &reader->map->tiles.at[HS_CELL_TILE(object->cell)];
    unsigned uses =
        TILED_FOR_OBJECTS | (object->class_name == tile->class_name ? TILED_FOR_TILES : 0);
    object->properties[3] = hs_tiled_defaults(reader, object->class_name, uses);
    TiledSolidity thing = {object->name, object->class_name, object->properties,
                           HS_COUNT(object->properties), layer->solid};
    object->solid = object->role == HS_ROLE_SOLID ||
                    (object->role == HS_ROLE_NONE && hs_tiled_is_solid(reader, thing));
}

// Adds an object to the map's last layer.
static void read_object(TiledReader *reader, TiledFile *file, const cJSON *item)
{
    if (!hs_tiled_expect_object(file, item, "an object")) {
        return;
    }
    HsMap *map = reader->map;
    TiledDraft draft = hs_tiled_read_draft(reader, file, item);
    HsMapObject *object = &draft.object;
    object->cell = hs_tiled_template_cell(reader, draft.template_file);
    if (draft.gid != 0) {
        object->cell =
            hs_tiled_cell(reader, &reader->ranges, draft.gid, file, hs_json_get(item, "gid"));
    }
    object->layer = map->layers.count - 1;
    HsLayer *layer = &map->layers.at[object->layer];
    object->position.x += layer->offset.x;
    object->position.y += layer->offset.y;
    if (object->cell != 0) {
        apply_tile(reader, object);
    } else {
        object->shape = hs_tiled_draft_shape(reader, &draft);
    }
    object->box = object->shape.box;
    object->role = role_of_class(object->class_name);
    apply_class(reader, object, layer);
    layer->has_figures |= object->role != HS_ROLE_NONE && object->role != HS_ROLE_DOOR &&
                          object->role != HS_ROLE_SOLID;
    hs_check_memory(reader->problems, HS_PUSH(NULL, map->objects, *object));
}

// ---- Layers ----

static uint8_t multiply_channel(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + 127) / 255);
}

static double within_limit(double value)
{
    return fmax(-HS_MAP_MAX_PIXELS, fmin(HS_MAP_MAX_PIXELS, value));
}

static HsMapPoint read_offset(TiledFile *file, const cJSON *item)
{
    // Before Tiled 0.15, an image layer gave its position in `x` and `y`.
    bool old = hs_tiled_is(item, "type", "imagelayer") && hs_json_get(item, "offsetx") == NULL &&
               hs_json_get(item, "offsety") == NULL;
    return (HsMapPoint){hs_tiled_number(file, item, old ? "x" : "offsetx", 0),
                        hs_tiled_number(file, item, old ? "y" : "offsety", 0)};
}

// These are the modes that each of SDL's renderers can draw.
static HsBlend read_blend(TiledFile *file, const cJSON *item)
{
    static const char *const names[] = {"normal", "multiply", "add"};
    const cJSON *mode = hs_json_get(item, "mode");
    bool is_group = hs_tiled_is(item, "type", "group");
    for (size_t i = 0; i < (is_group ? 1 : HS_COUNT(names)); i++) {
        if (hs_tiled_is(item, "mode", names[i])) {
            return (HsBlend)i;
        }
    }
    if (hs_json_string(mode) != NULL && mode->valuestring[0] != '\0') {
        hs_json_report(&file->json, HS_WARNING, mode, "the blend mode '%s' is not drawn%s",
                       mode->valuestring,
                       is_group ? " for a group; set it on each of the layers"
                                : ", so this layer is drawn as normal; multiply and add are");
    }
    return HS_BLEND_NORMAL;
}

static HsLayer read_common(TiledReader *reader, TiledFile *file, const cJSON *item,
                           const HsLayer *group)
{
    HsMapPoint offset = read_offset(file, item);
    HsMapColor tint = hs_tiled_color(file, item, "tintcolor", (HsMapColor){255, 255, 255, 255});
    HsLayer layer = {
        .name = hs_tiled_text(reader, item, "name", ""),
        .class_name = hs_tiled_text(reader, item, "class", ""),
        .group = group->name != NULL ? group : NULL,
        .place = hs_json_place(&file->json, item),
        .blend = read_blend(file, item),
        .properties = hs_tiled_properties(reader, file, item, NULL),
        .visible = hs_tiled_bool(file, item, "visible", true) && group->visible,
        .above = group->above,
        .opacity = group->opacity * fmax(0, fmin(1, hs_tiled_number(file, item, "opacity", 1))),
        .tint = {multiply_channel(tint.r, group->tint.r), multiply_channel(tint.g, group->tint.g),
                 multiply_channel(tint.b, group->tint.b), multiply_channel(tint.a, group->tint.a)},
        .offset = {within_limit(group->offset.x + offset.x),
                   within_limit(group->offset.y + offset.y)},
        .parallax = {within_limit(group->parallax.x * hs_tiled_number(file, item, "parallaxx", 1)),
                     within_limit(group->parallax.y * hs_tiled_number(file, item, "parallaxy", 1))},
    };
    layer.defaults = hs_tiled_defaults(reader, layer.class_name, TILED_FOR_LAYERS);
    const HsProperties properties[] = {layer.properties, layer.defaults};
    layer.solid =
        hs_tiled_is_solid(reader, (TiledSolidity){layer.name, layer.class_name, properties,
                                                  HS_COUNT(properties), group->solid});
    layer.above |= hs_same_word(layer.class_name, "above");
    hs_property_bool(hs_property_among(properties, HS_COUNT(properties), "above"), &layer.above);
    return layer;
}

static void read_content(TiledReader *reader, TiledFile *file, const cJSON *item, HsLayer *layer)
{
    if (layer->kind == HS_LAYER_TILES) {
        hs_tiled_read_cells(reader, file, item, layer);
    } else if (layer->kind == HS_LAYER_IMAGE) {
        layer->image = hs_tiled_image(reader, file, item);
        layer->repeat_x = hs_tiled_bool(file, item, "repeatx", false);
        layer->repeat_y = hs_tiled_bool(file, item, "repeaty", false);
    } else {
        layer->by_index = hs_tiled_is(item, "draworder", "index");
        layer->first_object = reader->map->objects.count;
        const cJSON *object = hs_tiled_list(file, item, "objects");
        for (; object != NULL && !reader->problems->out_of_memory; object = object->next) {
            read_object(reader, file, object);
        }
        layer->object_count = reader->map->objects.count - layer->first_object;
    }
}

// A layer without a `type` is known by what it holds.
static bool has_type(const cJSON *item, const char *type, const char *content)
{
    return hs_json_get(item, "type") != NULL ? hs_tiled_is(item, "type", type)
                                             : hs_json_get(item, content) != NULL;
}

static void read_group(TiledReader *reader, TiledFile *file, const cJSON *owner,
                       const HsLayer *group)
{
    HsMap *map = reader->map;
    const cJSON *item = hs_tiled_list(file, owner, "layers");
    for (; item != NULL && hs_tiled_expect_object(file, item, "a layer"); item = item->next) {
        HsLayer layer = read_common(reader, file, item, group);
        if (has_type(item, "group", "layers")) {
            HsLayer *kept = hs_tiled_alloc(reader, 1, sizeof *kept);
            if (kept != NULL) {
                *kept = layer;
                read_group(reader, file, item, kept);
            }
            continue;
        }
        if (has_type(item, "objectgroup", "objects")) {
            layer.kind = HS_LAYER_OBJECTS;
        } else if (has_type(item, "imagelayer", "image")) {
            layer.kind = HS_LAYER_IMAGE;
        } else if (!has_type(item, "tilelayer", "data")) {
            hs_report(reader->problems, HS_WARNING, layer.place,
                      "layer '%s' is ignored: its 'type' is not tilelayer, objectgroup, imagelayer "
                      "or group",
                      layer.name);
            continue;
        }
        if (!HS_PUSH(NULL, map->layers, layer)) {
            hs_out_of_memory(reader->problems);
            return;
        }
        read_content(reader, file, item, &map->layers.at[map->layers.count - 1]);
    }
}

void hs_tiled_read_layers(TiledReader *reader, TiledFile *file)
{
    HsLayer top = {.visible = true, .opacity = 1, .tint = {255, 255, 255, 255}, .parallax = {1, 1}};
    read_group(reader, file, file->json.root, &top);
}
