// game_data.h: the `game` key of the story file, which holds all that only this game cares about:
// faces, voices, items, the journal and endings. It is why no C code names a character.
//
// Every part is optional, and a mistake in one is only a warning. Texts are untranslated, and
// paths are resolved. It borrows from its story.
#ifndef GAME_GAME_DATA_H
#define GAME_GAME_DATA_H

#include "story/story.h"

// One shape serves every list. What an entry leaves out is NULL or 0.
typedef struct Entry {
    const char *key; // Its name in an object, or its `flag`.
    const char *name, *text, *hint;
    const char *picture; // Its portrait, icon or image.
    const char *sprite, *music, *ambience;
    const char *sound;        // A name. It is heard `every` so many seconds.
    const char *light, *glow; // Colours.
    int32_t voice, fog, max, every;
    bool has_fog;
    HsRule when, done;
    const struct Entry *variants; // Each one that holds replaces the fields that it has.
    uint32_t variant_count;
} Entry;

typedef HS_ARRAY(Entry) Entries;

typedef struct {
    HsArena arena;
    const char *subtitle, *title_image, *music;
    Entry hero, health;
    Entries places, speakers, skills, items, journal, testimony, evidence, fights;
    Entries endings, recall, credits;
} GameData;

// How someone looks and sounds. Its strings last as long as the story's translation.
typedef struct {
    const char *name; // Translated. "" for the narrator, and NULL for a hero who has none.
    const char *portrait, *sprite;
    enum { LOOK_PERSON, LOOK_MONSTER, LOOK_THING, LOOK_HERO, LOOK_NARRATOR } kind;
    uint32_t tint; // Tells stand-ins apart.
    int voice;
} Look;

void game_data_read(GameData *data, HsStory *story, HsProblems *problems);
void game_data_free(GameData *data);

// Never NULL: a key that is not there gives an empty entry.
const Entry *game_data_find(const Entries *entries, const char *key);
Look game_data_look(const GameData *data, const HsStory *story, const char *written);
Look actor_look(const HsActor *actor);

// Translates a text of the story file or a map. NULL gives `otherwise`.
const char *story_text(const HsStory *story, const char *text, const char *otherwise);
// The entry with its variants applied, as the flags stand.
Entry story_entry_now(const HsStory *story, const Entry *entry);
// How many of an item are held: its flag as a number.
int32_t story_amount(const HsStory *story, const Entry *item);

typedef enum { TASK_UNKNOWN, TASK_OPEN, TASK_DONE } TaskState;
TaskState story_task(const HsStory *story, const Entry *task);

#endif
