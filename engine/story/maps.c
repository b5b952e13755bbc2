#include "story/maps.h"

#include "base/path.h"
#include "base/text.h"
#include "story/actors.h"
#include "story/walls.h"

#include <math.h>

enum { TO, SPAWN, PRESENT_IF };

const char *const hs_door_properties[HS_DOOR_PROPERTY_COUNT] = {"to", "spawn", "presentIf"};

// ---- The list of maps ----

// Both are real paths, and `folder` ends in a slash.
static void put_relative_path(HsBuffer *out, const char *folder, const char *path)
{
    size_t shared = 0;
    for (size_t i = 0; folder[i] != '\0' && folder[i] == path[i]; i++) {
        shared = folder[i] == '/' ? i + 1 : shared;
    }
    for (const char *at = folder + shared; *at != '\0'; at++) {
        hs_buffer_put(out, *at == '/' ? "../" : "");
    }
    hs_buffer_put(out, path + shared);
}

// Takes over `tiled`, which may be NULL.
static HsStoryMap *add_map(HsReader *reader, HsMap *tiled, const char *name)
{
    HsStory *story = reader->story;
    if (tiled == NULL) {
        return NULL;
    }
    HsStoryMap *map = hs_alloc(NULL, 1, sizeof *map);
    struct HsWalls *walls = hs_walls_create(tiled);
    if (map == NULL || walls == NULL ||
        !HS_RESERVE(NULL, story->maps, (size_t)story->maps.count + 1) ||
        hs_names_add(&story->map_names, name) != story->maps.count) {
        hs_out_of_memory(reader->problems);
        hs_free(NULL, map);
        hs_walls_free(walls);
        hs_map_free(tiled);
        return NULL;
    }
    *map = (HsStoryMap){.number = story->maps.count,
                        .name = story->map_names.list.at[story->maps.count],
                        .tiled = tiled,
                        .walls = walls};
    story->maps.at[story->maps.count++] = map;
    return map;
}

static HsStoryMap *read_map(HsReader *reader, const char *path, const char *real)
{
    uint32_t known = reader->problems->list.count;
    HsBuffer name = {0};
    put_relative_path(&name, hs_buffer_text(&reader->folder), real);
    HsStoryMap *map =
        add_map(reader, hs_map_read_with(path, &reader->map_options, reader->problems),
                hs_buffer_text(&name));
    hs_buffer_free(&name);
    for (uint32_t i = 0; map != NULL && i < map->tiled->files.count; i++) {
        hs_watch_file(reader->story, map->tiled->files.at[i], reader->problems);
    }
    // A map that failed lists no files, but mending the tileset at fault should reload it.
    for (; map == NULL && known < reader->problems->list.count; known++) {
        hs_watch_file(reader->story, reader->problems->list.at[known].place.file, reader->problems);
    }
    return map;
}

static const HsStoryMap *find_or_read_map(HsReader *reader, const char *path, HsPlace place)
{
    HsBuffer real = {0};
    bool is_new = false;
    const void **slot = hs_want_file(reader, path, "map", place, &real)
                            ? hs_cache_slot(reader, &reader->maps, &real, &is_new)
                            : NULL;
    if (is_new) {
        *slot = read_map(reader, path, real.text);
    }
    hs_buffer_free(&real);
    reader->incomplete |= slot == NULL || *slot == NULL;
    return slot != NULL ? *slot : NULL;
}

// ---- Doors and spawns ----

// Gives the door a name of its own, and returns the door that had the name first, or HS_NONE.
static uint32_t name_door(HsReader *reader, HsStoryMap *map, HsDoor *door, const char *target)
{
    HsBuffer name = {0};
    if (door->object->name[0] != '\0') {
        hs_buffer_put(&name, door->object->name);
    } else {
        hs_path_stem(&name, target);
    }
    uint32_t first = hs_names_find(&map->door_names, hs_buffer_text(&name));
    while (!name.failed && hs_names_find(&map->door_names, hs_buffer_text(&name)) != HS_NONE) {
        hs_buffer_format(&name, "#%u", (unsigned)map->doors.count + 1);
    }
    uint32_t number = name.failed ? HS_NONE : hs_names_add(&map->door_names, hs_buffer_text(&name));
    door->name = number != HS_NONE ? map->door_names.list.at[number] : NULL;
    hs_buffer_free(&name);
    hs_check_memory(reader->problems, door->name != NULL);
    return first;
}

static void read_door(HsReader *reader, HsStoryMap *map, const HsMapObject *object)
{
    const HsProperty *to = hs_given_property(object, hs_door_properties[TO]);
    const HsProperty *spawn = hs_given_property(object, hs_door_properties[SPAWN]);
    const HsProperty *rule = hs_given_property(object, hs_door_properties[PRESENT_IF]);
    if (to == NULL) {
        // With no property of ours, it was made for another game.
        if ((spawn != NULL && !spawn->is_default) || (rule != NULL && !rule->is_default)) {
            hs_report(reader->problems, HS_ERROR, object->place,
                      "door '%s' needs the property 'to': the map that it leads to", object->name);
        }
        return;
    }
    const char *target = hs_property_path(reader, to);
    HsDoor door = {.object = object,
                   .box = hs_doorway(map, hs_footprint(map->tiled, object)),
                   .to = find_or_read_map(reader, target, to->place),
                   .place = object->place};
    if (rule != NULL) {
        door.present_if = hs_read_rule(reader, map, object->name[0] != '\0' ? object->name : NULL,
                                       rule->text, rule->place);
    }
    uint32_t first = name_door(reader, map, &door, target);
    if (door.name == NULL) {
        return;
    }
    uint32_t number = map->doors.count++;
    map->doors.at[number] = door;
    map->doors.at[number].last_twin = &map->doors.at[number];
    if (first != HS_NONE) {
        map->doors.at[first].last_twin->twin = &map->doors.at[number];
        map->doors.at[first].last_twin = &map->doors.at[number];
    }
    hs_check_memory(reader->problems,
                    HS_PUSH(NULL, reader->doors, (HsPendingDoor){map, number, spawn}));
}

static void read_doors(HsReader *reader, HsStoryMap *map)
{
    const HsMap *tiled = map->tiled;
    uint32_t count = 0;
    for (uint32_t i = 0; i < tiled->objects.count; i++) {
        count += tiled->objects.at[i].role == HS_ROLE_DOOR;
    }
    // Doors point at their twins, so the array must not move.
    bool ok = HS_RESERVE(NULL, map->doors, (size_t)count + 1) || hs_out_of_memory(reader->problems);
    for (uint32_t i = 0; i < tiled->objects.count && ok; i++) {
        if (tiled->objects.at[i].role == HS_ROLE_DOOR) {
            read_door(reader, map, &tiled->objects.at[i]);
        }
    }
}

static void read_spawns(HsReader *reader, HsStoryMap *map)
{
    const HsMap *tiled = map->tiled;
    for (uint32_t i = 0; i < tiled->objects.count; i++) {
        const HsMapObject *object = &tiled->objects.at[i];
        if (object->role != HS_ROLE_SPAWN) {
            continue;
        }
        // Of two with one name only the first can ever be used.
        uint32_t count = map->spawns.count;
        uint32_t number = HS_RESERVE(NULL, map->spawns, (size_t)count + 1)
                              ? hs_names_add(&map->spawn_names, object->name)
                              : HS_NONE;
        if (number == HS_NONE) {
            hs_out_of_memory(reader->problems);
        } else if (number == count) {
            map->spawns.at[map->spawns.count++] =
                (HsSpawn){object->name, hs_footprint(tiled, object)};
        }
    }
    map->start = hs_find_spawn(map, "start");
    for (uint32_t i = 0; i < map->spawns.count && map->start == NULL; i++) {
        map->start = hs_same_word(map->spawns.at[i].name, "start") ? &map->spawns.at[i] : NULL;
    }
    map->start = map->start == NULL && map->spawns.count > 0 ? map->spawns.at : map->start;
}

static void connect_door(HsReader *reader, HsPendingDoor pending)
{
    HsDoor *door = &pending.map->doors.at[pending.door];
    if (door->to == NULL) {
        return;
    }
    door->spawn = pending.spawn != NULL ? hs_find_spawn(door->to, hs_property_word(pending.spawn))
                                        : door->to->start;
    if (door->spawn == NULL && pending.spawn != NULL &&
        !hs_report_bare_enum(reader, pending.spawn, HS_ERROR)) {
        hs_report(reader->problems, HS_ERROR, pending.spawn->place,
                  "door '%s' leads to spawn '%s', but %s has no such spawn", door->name,
                  hs_property_word(pending.spawn), door->to->name);
        hs_suggest(reader->problems,
                   hs_likely_name(reader->problems, &door->to->spawn_names, pending.spawn->text));
    }
}

void hs_add_map(HsReader *reader, const char *path, HsPlace place)
{
    find_or_read_map(reader, path, place);
}

// The list of maps is its own queue: a door adds its target to the end, so a long chain of maps
// needs no recursion and cycles are harmless.
void hs_read_maps(HsReader *reader)
{
    HsStory *story = reader->story;
    for (uint32_t i = 0; i < story->maps.count; i++) {
        read_spawns(reader, story->maps.at[i]);
        hs_read_actors(reader, story->maps.at[i]);
        read_doors(reader, story->maps.at[i]);
    }
    for (uint32_t i = 0; i < reader->doors.count; i++) {
        connect_door(reader, reader->doors.at[i]);
    }
}

// ---- The empty room ----

enum { ROOM_CELL = 16, ROOM_GAP = 4, ROOM_MARGIN = 4 };

static HsMapBox room_cell(int column, int row)
{
    return (HsMapBox){column * ROOM_CELL, row * ROOM_CELL, ROOM_CELL, ROOM_CELL};
}

// The entities stand in rows, and the hero starts below the first of the last row.
void hs_make_room(HsReader *reader)
{
    HsStory *story = reader->story;
    int count = story->unplaced.count > 0 ? (int)story->unplaced.count : 1;
    int columns = count <= 5 ? count : (int)fmax(5, ceil(sqrt(count)));
    int last_row = ROOM_MARGIN + (count - 1) / columns * ROOM_GAP;
    HsBuffer text = {0};
    hs_buffer_format(&text,
                     "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"tilewidth\":%d,"
                     "\"tileheight\":%d,\"width\":%d,\"height\":%d,\"layers\":[],\"tilesets\":[]}",
                     ROOM_CELL, ROOM_CELL, 2 * ROOM_MARGIN + (columns - 1) * ROOM_GAP + 1,
                     last_row + ROOM_GAP + ROOM_MARGIN);
    HsStoryMap *room =
        add_map(reader, hs_map_parse("", hs_buffer_text(&text), text.length, reader->problems), "");
    hs_buffer_free(&text);
    if (room == NULL) {
        return;
    }
    HsSpawn start = {"start", room_cell(ROOM_MARGIN, last_row + ROOM_GAP)};
    bool ok = HS_PUSH(NULL, room->spawns, start) &&
              hs_names_add(&room->spawn_names, start.name) != HS_NONE;
    room->start = room->spawns.at;
    for (int i = 0; i < (int)story->unplaced.count && ok; i++) {
        HsActor actor = story->unplaced.at[i];
        actor.map = room;
        actor.box =
            room_cell(ROOM_MARGIN + i % columns * ROOM_GAP, ROOM_MARGIN + i / columns * ROOM_GAP);
        actor.range = 2 * ROOM_CELL;
        actor.solid = true;
        ok = HS_PUSH(NULL, room->actors, actor) &&
             hs_names_add(&room->actor_names, actor.name) != HS_NONE;
    }
    hs_check_memory(reader->problems, ok);
}
