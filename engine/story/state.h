// state.h: an open story: its maps, entities and doors, and where the hero is.
//
// Only `map`, `spawn`, `language`, `answers` and `extra` change after opening, and every pointer
// lasts until the story is closed.
#ifndef HS_STORY_STATE_H
#define HS_STORY_STATE_H

#include "base/json.h"
#include "runtime/api.h"
#include "tiled/tiled.h"

#define HS_STORY_FORMAT 1

typedef enum { HS_NPC, HS_MONSTER, HS_PROP } HsActorKind;
typedef enum { HS_TRIGGER_TOUCH, HS_TRIGGER_RANGE, HS_TRIGGER_USE } HsTrigger;
typedef enum { HS_STILL, HS_WANDER, HS_CHASE } HsBehaviour;

// A condition. See hs_compile_rule().
typedef struct {
    const HsBinding *code; // NULL if there is no condition.
    const char *text;      // NULL likewise.
    HsPlace place;
} HsRule;

struct HsStoryMap;

// An entity where it stands. The same name in two places is one character but two actors.
typedef struct {
    const char *name;
    HsActorKind kind;
    const struct HsStoryMap *map; // NULL if it stands on no map.
    const HsMapObject *object;    // NULL unless it comes from a map's file.
    HsMapBox box;                 // Never empty on a map: a point is given one cell.
    const HsProgram *config;      // NULL if it cannot talk.
    const char *entry;            // The id of the node that a talk starts at.
    uint32_t entry_node;          // HS_NONE if the config has no such node.
    const char *script;           // The first Yarn file that it was given, or NULL.
    HsPlace entry_place;          // Only with a script.
    HsRule present_if;
    uint32_t next_place; // In the map's `actors`: the same entity elsewhere on it. 0 for none.
    double range;
    HsTrigger trigger;
    HsBehaviour behaviour;
    bool solid;
    const char *display_name;      // NULL if it has none.
    const char *sprite, *portrait; // Paths, or NULL.
    HsPlace place;
} HsActor;

typedef struct {
    const char *name;
    HsMapBox box;
} HsSpawn;

typedef struct HsDoor {
    // Unique on its map. A nameless door is named after its target, and "#2" tells twins apart.
    const char *name;
    const struct HsDoor *twin; // The next door that was given the same name, or NULL.
    struct HsDoor *last_twin;  // On the first of them, while the map is read.
    const HsMapObject *object;
    HsMapBox box;
    const struct HsStoryMap *to; // NULL only in a story opened with `despite_errors`.
    const HsSpawn *spawn;        // On that map. NULL if it has none.
    HsRule present_if;
    HsPlace place;
} HsDoor;

typedef struct HsStoryMap {
    uint32_t number;  // In the story's `maps`.
    const char *name; // Its path from the story's folder, as saves and routes write it.
    HsMap *tiled;
    HS_ARRAY(HsActor) actors;
    HS_ARRAY(HsDoor) doors;
    HS_ARRAY(HsSpawn) spawns;
    HsNames actor_names, door_names, spawn_names; // Numbered like their arrays.
    const HsSpawn *start;                // The one named "start", else the first, else NULL.
    HS_ARRAY(const HsActor *) switching; // Those who have another config somewhere else.
    struct HsWalls *walls;               // See nav/floor.h.
} HsStoryMap;

typedef struct {
    const char *name;
    HS_ARRAY(HearsayValue) values; // At least one, and all of the flag's type.
    HsPlace place;
} HsHostFlag;

// Likewise the answers that a host function may give, the usual one first.
typedef HsHostFlag HsHostFunction;

// An answer that a route has given in place of the usual one.
typedef struct {
    char *call; // Such as has_item("rope"), or a bare name for all its calls.
    HearsayValue value;
} HsAnswer;

typedef struct {
    const char *code, *path;
    HsPlace place;
    const char *strings; // A CSV file that the Yarn project adds to that one, or NULL.
} HsLanguage;

typedef struct {
    const char *path;
    uint64_t stamp; // hs_file_stamp() when it was read, or last looked at.
} HsStoryFile;

typedef struct {
    uint64_t seed;
    const char *language; // A key of `translations`, or NULL for the source text.
    HearsaySaliency saliency;
    bool keep_places; // Configs remember where each field was written.
    // Return whatever could be read. It must not be played.
    bool despite_errors;
    // A story with no map gets an empty room, named "", in which its entities stand.
    bool room;
} HsStoryOptions;

typedef struct {
    HsRule rule;
    const HsStoryMap *map; // Where a `presentIf` applies. NULL for an `always` rule.
} HsDividingRule;

// Private to engine/story.
typedef struct {
    HsArena arena;
    HS_ARRAY(const char *) paths;        // As given, for reloading.
    HsSource source;                     // The story file.
    HsNames file_names;                  // Numbered like the story's `files`.
    HS_ARRAY(const HsActor *) switching; // As in HsStoryMap, for those on no map.
    HS_ARRAY(HsDividingRule) dividing;   // Those that have not yet been warned of.
    HS_ARRAY(uint32_t) yarn_starts;      // See hs_further_starts().
    char *extra;
    struct HsRegions *regions; // Made when a spot is first asked for.
} HsStoryPrivate;

typedef struct HsStory {
    HearsayWorld *world;
    const char *file;  // The story file, or NULL if maps or dialogue files were given.
    const char *id;    // Names its folder of saves. NULL if it has none.
    const char *title; // NULL if it has none. Untranslated.
    HsPlace title_place;

    HS_ARRAY(HsStoryMap *) maps; // The first is where a new game starts.
    HsNames map_names;           // Numbered like `maps`.
    HS_ARRAY(HsActor) unplaced;  // Those on no map.
    HsNames unplaced_names;      // Numbered like `unplaced`.
    HS_ARRAY(HsHostFlag) host_flags;
    HS_ARRAY(HsHostFunction) host_functions;
    HS_ARRAY(HsAnswer) answers; // See functions.h.
    HS_ARRAY(HsRule) always;
    HS_ARRAY(HsLanguage) translations;
    HS_ARRAY(HsStoryFile) files; // Every file read, and those that were wanted but missing.

    const HsProgram *yarn; // The one config that all its Yarn files make, or NULL.
    HsProblems traps;      // What `check` says of those files. Only with `keep_places`.

    const cJSON *game; // The story file's `game`, or NULL.
    HsJson json;       // The story file, for the places of `game`. Set `problems` before reporting.

    const HsStoryMap *map; // Where the hero is. NULL if there are no maps.
    const HsSpawn *spawn;  // Where the hero arrived on it. NULL if it has none.
    const char *language;  // NULL for the source text.
    const char *extra;     // The caller's own JSON from the last restore, or NULL.

    HsStoryOptions options;
    HsStoryPrivate own;
} HsStory;

// Adds a file to `files`, unless it is there.
void hs_watch_file(HsStory *story, const char *path, HsProblems *problems);
// Whether a file has changed since the story was opened, or since this last returned true.
bool hs_story_changed(HsStory *story);

// NULL goes back to the source text. After a failure the old language stays.
bool hs_story_set_language(HsStory *story, const char *code, HsProblems *problems);

// ---- Where and who ----

void hs_story_new_game(HsStory *story, uint64_t seed);
// Puts the hero on a map, between talks. `spawn` NULL means the map's `start`. Characters that
// have another config on this map switch to it.
void hs_story_enter(HsStory *story, const HsStoryMap *map, const HsSpawn *spawn);

// True if there is no condition; false if it divides by zero. It allocates and reports nothing, as
// the explorer tests rules in states that are never played.
bool hs_rule_holds(const HsStory *story, HsRule rule);
// Warns of each `always` rule, and each `presentIf` on the hero's map, that now divides by zero,
// once while the story is open. It does nothing in a talk or after an ending.
void hs_warn_of_zero_divisions(HsStory *story, HsProblems *problems);

// These return NULL if there is none. They do not ask whether it is present.
const HsStoryMap *hs_find_map(const HsStory *story, const char *name);
const HsActor *hs_find_actor(const HsStoryMap *map, const char *name);
const HsSpawn *hs_find_spawn(const HsStoryMap *map, const char *name);
// Of the places that the name has on the map, the one that is present, or else the first.
const HsActor *hs_find_place(const HsStory *story, const HsStoryMap *map, const char *name);
// On the hero's map, else on no map, else on the first map that has it.
const HsActor *hs_find_character(const HsStory *story, const char *name);

// Whom a line's speaker means. In a story with Yarn, that may be by a display name, and in any
// letter case. HEARSAY_HERO, HEARSAY_NARRATOR, an entity's name, or else `speaker` itself.
const char *hs_speaker_meant(const HsStory *story, const char *speaker);

// The nodes at which the host may start a talk with the actor: its config's `$entries`, or for the
// entity "yarn" the titles that nothing leads to. They may include its `entry_node`.
const uint32_t *hs_further_starts(const HsStory *story, const HsActor *actor, uint32_t *count);

// Whether it is in the way while it is present.
static inline bool hs_actor_blocks(const HsActor *actor)
{
    return actor->solid && actor->behaviour == HS_STILL;
}

#endif
