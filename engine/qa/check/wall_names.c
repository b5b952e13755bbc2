#include "qa/check/wall_names.h"

#include "base/text.h"
#include "tiled/tiled.h"

#include <stdio.h>
#include <string.h>

// ---- Names ----

static bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

// Takes the next word of "Outer walls", "wall_2" or "isSolid", in lower case and between spaces.
static bool next_word(const char **name, char *word, size_t size)
{
    const char *at = *name;
    while (*at != '\0' && !is_letter(*at)) {
        at++;
    }
    size_t length = 0;
    word[length++] = ' ';
    for (bool ended = false; is_letter(*at) && !ended; at++) {
        word[length] = (char)(*at | 0x20);
        length += length < size - 2;
        ended = at[0] >= 'a' && at[1] < 'a';
    }
    snprintf(word + length, size - length, " ");
    *name = at;
    return length > 1;
}

// "Collisions" anywhere says so. "Wall" must be the noun: "stone wall", but not "wall torch".
static bool sounds_like_wall(const char *name)
{
    static const char certain[] =
        " collision collisions collide collides collider colliders "
        "collidable collidables obstacle obstacles impassable unwalkable ";
    static const char nouns[] = " wall walls solid solids block blocks blocked blocker blockers "
                                "blocking barrier barriers ";
    static const char fillers[] =
        " layer layers object objects tile tiles box boxes area areas map ";
    bool is_certain = false;
    bool ends_in_noun = false;
    for (char word[24]; next_word(&name, word, sizeof word);) {
        if (strstr(" no non not ", word) != NULL) {
            return false;
        }
        is_certain |= strstr(certain, word) != NULL;
        ends_in_noun =
            strstr(nouns, word) != NULL || (ends_in_noun && strstr(fillers, word) != NULL);
    }
    return is_certain || ends_in_noun;
}

static bool sounds_like_floor(const char *name)
{
    bool is_floor = false;
    for (char word[24]; next_word(&name, word, sizeof word);) {
        is_floor = strstr(" walkable passable ", word) != NULL;
    }
    return is_floor;
}

// ---- Advice ----

typedef struct {
    const HsMap *map;
    HsProblems *problems;
    HsNames said;
} Review;

typedef struct {
    const char *noun;
    HsPlace place;
    const char *name, *class_name;
    const HsProperties *properties; // In rank.
    size_t count;
} Suspect;

static void advise(Review *review, const Suspect *suspect, const char *by, const char *name,
                   bool negated)
{
    uint32_t count = review->said.list.count;
    if (hs_names_add(&review->said, name) != count) {
        return;
    }
    HsBuffer entry = {0};
    HsBuffer quoted = {0};
    hs_buffer_format(&entry, "%s%s", negated ? "!" : "", name);
    hs_buffer_json_string(&quoted, hs_buffer_text(&entry));
    hs_report(
        review->problems, HS_WARNING, suspect->place,
        "the %s with the %s '%s' is not a wall, and the hero walks through it; to make it one, "
        "add \"walls\": [%s] to the story file, or give it the bool property 'solid' in Tiled "
        "(false says that it is none)",
        suspect->noun, by, name, hs_buffer_text(&quoted));
    hs_buffer_free(&entry);
    hs_buffer_free(&quoted);
}

static const HsProperty *find_property(const Suspect *suspect, const char *name)
{
    return hs_property_among(suspect->properties, suspect->count, name);
}

static const HsProperty *telling_property(const Suspect *suspect)
{
    enum { MOST_READ = 64 }; // Many objects may share one long list.
    for (size_t i = 0; i < suspect->count; i++) {
        for (uint32_t k = 0; k < suspect->properties[i].count && k < MOST_READ; k++) {
            const HsProperty *property = &suspect->properties[i].at[k];
            bool value = false;
            if (hs_property_bool(property, &value) &&
                (value ? sounds_like_wall(property->name) : sounds_like_floor(property->name)) &&
                find_property(suspect, property->name) == property) {
                return property;
            }
        }
    }
    return NULL;
}

static bool has_said_solid(const Suspect *suspect)
{
    bool solid = false;
    return hs_property_bool(find_property(suspect, "solid"), &solid);
}

// Returns whether it looks like a wall.
static bool review_suspect(Review *review, Suspect suspect)
{
    if (has_said_solid(&suspect)) {
        return false;
    }
    const HsProperty *property = telling_property(&suspect);
    if (sounds_like_wall(suspect.class_name)) {
        advise(review, &suspect, "class", suspect.class_name, false);
    } else if (sounds_like_wall(suspect.name)) {
        advise(review, &suspect, "name", suspect.name, false);
    } else if (property != NULL) {
        advise(review, &suspect, "property", property->name, !sounds_like_wall(property->name));
    } else {
        return false;
    }
    return true;
}

// ---- What the hero can walk through ----

static bool is_open_object(const HsMap *map, const HsMapObject *object)
{
    bool has_size = object->box.width > 0 || object->box.height > 0;
    return has_size && object->role == HS_ROLE_NONE && !object->solid &&
           map->tiles.at[HS_CELL_TILE(object->cell)].shape_count == 0;
}

// A layer of painted walls is often covered by a layer that blocks. Its first cells tell.
static bool has_open_cells(const HsMap *map, const HsLayer *layer)
{
    enum { SAMPLE = 64 };
    int seen = 0;
    int open = 0;
    int count = layer->has_walls ? 0 : layer->area.width * layer->area.height;
    for (int i = 0; i < count && seen < SAMPLE; i++) {
        if (layer->cells[i] != 0) {
            int column = layer->area.x + i % layer->area.width;
            int row = layer->area.y + i / layer->area.width;
            seen++;
            open += !hs_map_blocks(map, (HsMapBox){layer->offset.x + column * map->cell_width,
                                                   layer->offset.y + row * map->cell_height,
                                                   map->cell_width, map->cell_height});
        }
    }
    return open * 2 > seen;
}

static void review_layer(Review *review, const HsLayer *layer)
{
    const HsMap *map = review->map;
    bool open = layer->kind == HS_LAYER_TILES && has_open_cells(map, layer);
    for (uint32_t i = 0; i < layer->object_count; i++) {
        const HsMapObject *object = &map->objects.at[layer->first_object + i];
        Suspect suspect = {"object",           object->place,      object->name,
                           object->class_name, object->properties, HS_COUNT(object->properties)};
        if (is_open_object(map, object) && !has_said_solid(&suspect)) {
            open |= !review_suspect(review, suspect);
        }
    }
    for (const HsLayer *at = layer; open && at != NULL; at = at->group) {
        const HsProperties properties[] = {at->properties, at->defaults};
        Suspect suspect = {at == layer ? "layer" : "group",
                           at->place,
                           at->name,
                           at->class_name,
                           properties,
                           HS_COUNT(properties)};
        open = !has_said_solid(&suspect) && !review_suspect(review, suspect);
    }
}

void hs_check_wall_names(const HsMap *map, HsProblems *problems)
{
    Review review = {.map = map, .problems = problems};
    for (uint32_t i = 0; i < map->layers.count; i++) {
        review_layer(&review, &map->layers.at[i]);
    }
    for (uint32_t i = 1; i < map->tiles.count; i++) {
        const HsTile *tile = &map->tiles.at[i];
        const HsProperties properties[] = {tile->properties, tile->defaults};
        if (tile->in_open_layer && !tile->solid && tile->shape_count == 0) {
            review_suspect(&review, (Suspect){"tile", tile->place, "", tile->class_name, properties,
                                              HS_COUNT(properties)});
        }
    }
    hs_names_free(&review.said);
}
