// reader.h: what the files that open a story share. Private to engine/story.
#ifndef HS_READER_H
#define HS_READER_H

#include "story/story.h"

typedef struct {
    HsRule rule;
    const HsStoryMap *map; // Where a `presentIf` applies. NULL for an `always` rule.
} HsDividingRule;

typedef struct HsStoryPrivate {
    HsArena arena;
    HS_ARRAY(const char *) paths;        // As given, for reloading.
    HsSource source;                     // The story file.
    HsNames file_names;                  // Numbered like the story's `files`.
    HS_ARRAY(const HsActor *) switching; // As in HsStoryMap, for those on no map.
    HS_ARRAY(HsDividingRule) dividing;   // Those that have not yet been warned of.
    char *extra;
    struct HsRegions *regions; // Made when a spot is first asked for.
} HsStoryPrivate;

// A door whose spawn is looked up once all the maps have been read.
typedef struct {
    HsStoryMap *map;
    uint32_t door;
    const HsProperty *spawn;
} HsPendingDoor;

typedef struct {
    HsStory *story;
    HsProblems *problems;
    HsBuffer folder;     // The real path of the story's folder, with a slash at the end.
    HsNames config_keys; // Real paths and inline texts, numbered like `configs`.
    HS_ARRAY(const HsConfig *) configs;
    HsNames map_keys; // Real paths, numbered like `maps`.
    HS_ARRAY(HsStoryMap *) maps;
    HS_ARRAY(HsPendingDoor) doors;
    bool incomplete; // A config or a map is missing, so names that lead nowhere prove nothing.
} HsReader;

// ---- open.c ----

// Returns the story even if it has errors; NULL only when out of memory.
HsStory *hs_read_story(const char *const *paths, size_t count, const HsStoryOptions *options,
                       HsProblems *problems);
// Both give a string that lasts as long as the story, or "" after reporting that memory ran out.
const char *hs_keep(HsReader *reader, const char *text);
const char *hs_keep_path(HsReader *reader, const char *file, const char *relative);
// Moves the world's problems to the reader's.
void hs_take_problems(HsReader *reader);
void hs_watch_file(HsStory *story, const char *path, HsProblems *problems);
// Watches the file, and puts its real path in `real`. Reports at `place` if it is not there.
bool hs_want_file(HsReader *reader, const char *path, const char *what, HsPlace place,
                  HsBuffer *real);

// ---- rules.c ----

// `map` is that of the entity or door, or NULL for an `always` rule.
HsRule hs_read_rule(HsReader *reader, const HsStoryMap *map, const char *entity, const char *text,
                    HsPlace place);

// ---- file_kind.c ----

typedef enum { HS_FILE_UNUSABLE, HS_FILE_CONFIG, HS_FILE_MAP, HS_FILE_STORY } HsFileKind;

// Reports why a file is unusable.
HsFileKind hs_file_kind(HsSource *source, HsProblems *problems);

// ---- story_file.c ----

void hs_read_story_file(HsReader *reader);

// ---- configs.c: each config is compiled once, however many entities name it ----

// `source` is the file if the caller has it open already, else NULL.
const HsConfig *hs_config_from_file(HsReader *reader, const char *path, HsPlace place,
                                    HsSource *source);
const HsConfig *hs_config_from_property(HsReader *reader, const char *entity,
                                        const HsProperty *property);
// Makes an entity that is named after the config and stands on no map. Accepts NULL.
void hs_add_unplaced(HsReader *reader, const HsConfig *config, HsPlace place);

// ---- maps.c and actors.c ----

// Reads the map and all that its doors lead to.
void hs_read_maps(HsReader *reader, const char *path, HsPlace place);
void hs_make_room(HsReader *reader);
void hs_story_map_free(HsStoryMap *map);
// The property unless it is absent or blank.
const HsProperty *hs_given_property(const HsMapObject *object, const char *name);
const char *hs_property_path(HsReader *reader, const HsProperty *property);
// An object's box, which for a point is one cell around it.
HsMapBox hs_footprint(const HsMap *map, const HsMapObject *object);

void hs_read_actors(HsReader *reader, HsStoryMap *map);
void hs_attach_actor(HsReader *reader, const HsActor *actor);

// ---- floor.c and regions.c ----

struct HsWalls *hs_walls_create(const HsMap *map);
void hs_walls_free(struct HsWalls *walls);
void hs_regions_free(struct HsRegions *regions);

#endif
