// commands.h: does what the player picks on a screen, such as saving or changing a setting.
#ifndef GAME_COMMANDS_H
#define GAME_COMMANDS_H

#include "game/game.h"

void commands_run(Game *game, MenuResult picked);
// Puts the settings into effect, and writes their file.
void commands_keep_settings(Game *game);
// Loads a save that is in no slot.
void commands_load_file(Game *game, const char *path);

#endif
