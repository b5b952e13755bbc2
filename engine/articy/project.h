// project.h: an export as it was read, the same for every version and packaging.
//
// Objects point into the JSON trees, which stay open so that every message can give a place.
// Running out of memory counts as an error, so a stage carries on and the caller checks once.
#ifndef ARTICY_PROJECT_H
#define ARTICY_PROJECT_H

#include "articy/articy.h"
#include "base/json.h"
#include "base/names.h"
#include "hearsay.h"

#define ARTICY_MAX_PINS 256U // On one side of an object.

typedef struct {
    HsSource source;
    HsJson json;
    uint32_t number;
} ArticyFile;

typedef struct {
    const char *id;
    const char *name; // The technical name; may be "".
    ArticyKind kind;
    ArticyFile *file;
    const cJSON *model, *properties;
    const cJSON *features;   // Its template's values, or NULL.
    const cJSON *definition; // Of its type, or NULL.
    double x, y;
    uint32_t order; // In the export.
    bool is_hero;
    bool counted;       // A script reads its seen counter.
    bool copied;        // A condition reads the counter's copy: see articy_counter_flag().
    bool notes_speaker; // A later script needs to know who said this line: see speakers.h.
    uint32_t draws;     // How many random numbers its scripts keep in flags.
} ArticyObject;

typedef struct {
    HearsayValue value; // HEARSAY_NONE until a script shows the type of an undeclared one.
    bool declared;
} ArticyFlag;

// A text in the config's language, and where its other languages are.
typedef struct {
    const char *text;
    const cJSON *entry;        // NULL if it is not localised.
    const ArticyObject *owner; // NULL for a text of our own.
    const cJSON *item;
} ArticyText;

typedef struct {
    ArticyFile *file;
    size_t offset;
    const char *message;
} ArticyWarning;

// Names, each with an item. Zeroed is empty.
typedef struct {
    HsNames names;
    HS_ARRAY(const void *) items;
} ArticyTable;

typedef struct {
    const HsArticyOptions *options;
    HsProblems *problems;
    HsArticyCounts counts;
    HsArena arena;
    HS_ARRAY(ArticyFile *) files;
    HS_ARRAY(ArticyWarning) warnings;

    HS_ARRAY(ArticyObject) objects; // Sorted by id, so that nothing depends on the export's order.
    ArticyTable by_name;            // Where objects share a technical name, the oldest has it.
    ArticyTable definitions, functions;
    HsNames flag_names, namespaces;
    HS_ARRAY(ArticyFlag) flags;

    struct ArticySide *sides; // Private to speakers.c, as is the count.
    uint32_t speaker_searches;

    bool format_2; // The config needs it. Without need it stays in format 1, which any release
                   // reads.
    bool is_x;
    ArticyTable texts;
    HsNames languages;
    const char *language;
} ArticyProject;

// The string lasts as long as the project, and is never NULL.
const char *articy_format(ArticyProject *project, const char *format, ...) HS_PRINTF(2, 3);
// Moves a buffer's text into the project, and frees the buffer.
const char *articy_keep(ArticyProject *project, HsBuffer *buffer);
const char *articy_keep_in(ArticyProject *project, HsArena *arena, HsBuffer *buffer);
// Reports running out of memory unless `ok`, and returns `ok`.
bool articy_have(ArticyProject *project, bool ok);
// Keeps the first item that a name is given.
void articy_table_add(ArticyProject *project, ArticyTable *table, const char *name,
                      const void *item);
const void *articy_table_find(const ArticyTable *table, const char *name);
// The flag's number, new or old; HS_NONE when out of memory.
uint32_t articy_add_flag(ArticyProject *project, const char *name, ArticyFlag flag);

// The object as a message names it.
const char *articy_describe(ArticyProject *project, const ArticyObject *object);
// A warning about `item`, which is part of the object. NULL means the object itself.
void articy_warn(ArticyProject *project, const ArticyObject *object, const cJSON *item,
                 const char *format, ...) HS_PRINTF(4, 5);
// An error about the export as a whole. Returns false.
bool articy_fail(ArticyProject *project, const char *format, ...) HS_PRINTF(2, 3);
// Reports the warnings in file order, and frees everything.
void articy_close(ArticyProject *project);

// A member that is a string; "" otherwise.
const char *articy_string(const cJSON *object, const char *key);
// The first item of a member that is a list, or NULL.
const cJSON *articy_first(const cJSON *object, const char *key);
// The first member of an object, or NULL for anything else.
const cJSON *articy_members(const cJSON *object);

static inline bool articy_in_flow(const ArticyObject *object)
{
    return object->kind >= ARTICY_LINE;
}

#endif
