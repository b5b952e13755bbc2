// reader.h: the state of opening a story, and helpers for the readers of its files. Private to
// engine/story.
#ifndef HS_READER_H
#define HS_READER_H

#include "story/state.h"

// A door whose spawn is looked up once all the maps have been read.
typedef struct {
    HsStoryMap *map;
    uint32_t door;
    const HsProperty *spawn;
} HsPendingDoor;

// What was read, by key, so that nothing is read twice.
typedef struct {
    HsNames keys;
    HS_ARRAY(const void *) values; // NULL for one that failed.
} HsReadCache;

typedef struct {
    HsStory *story;
    HsProblems *problems;
    HsBuffer folder;           // The real path of the story's folder, with a slash at the end.
    HsReadCache configs, maps; // By real path or inline text.
    HsMapOptions map_options;
    HS_ARRAY(HsPendingDoor) doors;
    HsYarnFiles scripts;
    bool lacks_script; // One could not be read, so the others are not compiled.
    bool incomplete;   // A config or a map is missing, so names that lead nowhere prove nothing.
} HsReader;

// Both give a string that lasts as long as the story, or "" after reporting that memory ran out.
const char *hs_keep(HsReader *reader, const char *text);
const char *hs_keep_path(HsReader *reader, const char *file, const char *relative);
// Moves the world's problems to the reader's.
void hs_take_problems(HsReader *reader);
// Watches the file, and puts its real path in `real`. Reports at `place` if it is not there.
bool hs_want_file(HsReader *reader, const char *path, const char *what, HsPlace place,
                  HsBuffer *real);
// NULL after reporting that memory ran out. If `*is_new`, the caller fills it in.
const void **hs_cache_slot(HsReader *reader, HsReadCache *cache, const HsBuffer *key, bool *is_new);

// `map` is that of the entity or door, or NULL for an `always` rule.
HsRule hs_read_rule(HsReader *reader, const HsStoryMap *map, const char *entity, const char *text,
                    HsPlace place);

// The property unless it is absent or blank.
const HsProperty *hs_given_property(const HsMapObject *object, const char *name);
// The same, but not a default of its class.
const HsProperty *hs_own_property(const HsMapObject *object, const char *name);
// Its text, or for an enum that is saved as a number, the word that this stands for.
const char *hs_property_word(const HsProperty *property);
// If it is such a number and the word is not known, says so and returns true.
bool hs_report_bare_enum(HsReader *reader, const HsProperty *property, HsSeverity severity);
const char *hs_property_path(HsReader *reader, const HsProperty *property);
// An object's box, which for a point is one cell around it.
HsMapBox hs_footprint(const HsMap *map, const HsMapObject *object);

#endif
