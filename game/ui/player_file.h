// player_file.h: the small JSON files that the game keeps for the player. A damaged one never stops
// the game.
#ifndef GAME_PLAYER_FILE_H
#define GAME_PLAYER_FILE_H

#include "base/json.h"
#include "base/names.h"

// Returns a tree for cJSON_Delete(), or NULL. A damaged file is a warning that ends in `outcome`.
cJSON *player_file_read(const char *path, const char *outcome, HsProblems *problems);
// Returns false after reporting.
bool player_file_write(const char *path, const HsBuffer *text, HsProblems *problems);

// A set of names, as a JSON list. Getting adds to the set, and skips what is not a string.
void player_file_put_names(HsBuffer *out, const HsNames *names);
void player_file_get_names(const cJSON *list, HsNames *names);

#endif
