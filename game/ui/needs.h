// needs.h: says in the player's words why an option is locked.
//
// The writer's `needs` tag is used if there is one. Otherwise the words come from the parts of the
// option's `enabledIf` that fail, and from the names of the story's items and skills.
#ifndef GAME_NEEDS_H
#define GAME_NEEDS_H

#include "game/ui/ui.h"

// Sets `out` for an option of the menu that is open, and returns it. NULL if nothing is to be said.
const char *needs_describe(const Ui *ui, const HsStory *story, const GameData *data,
                           const HearsayOption *option, HsBuffer *out);

#endif
