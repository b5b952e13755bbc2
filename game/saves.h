// saves.h: saving and loading. The library saves the story; this adds the game's own part: where
// the bodies are, and what the player has been shown.
#ifndef GAME_SAVES_H
#define GAME_SAVES_H

#include "game/ui/history.h"
#include "game/ui/slots.h"
#include "game/world/staging_state.h"

// Set the first group of fields, and zero the rest.
typedef struct {
    Stage *stage;
    Staging *staging;
    HsNames *offered; // The options that the player has been shown.
    History *history;

    double began; // As in Slot.
    uint32_t ticks_played;
    HsBuffer folder; // Empty if there is nowhere to keep saves.
    HsBuffer scratch;
} Saves;

void saves_begin_game(Saves *saves);
void saves_free(Saves *saves);

// These return false after reporting. After loading, enter the story's map and read its `extra`.
// An autosave never replaces that of another game: see slots_keep_autosave().
bool saves_write(Saves *saves, HsStory *story, int slot, HsProblems *problems);
bool saves_load_file(HsStory *story, const char *path, HsProblems *problems);

// The game's own part of a save, as JSON. `saves` is a Saves; the text lasts until the next call.
const char *saves_write_extra(void *saves);
// Puts the bodies where a save had them, and warns of any for which an edit to the map has left no
// sound place there. Returns false if the save does not say where the hero was.
bool saves_read_extra(Saves *saves, const char *extra, HsProblems *problems);
// For a save made in a talk, puts everyone where the scene had them.
void saves_read_scene(Saves *saves, const char *extra);

#endif
