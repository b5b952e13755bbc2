// play_prompt.h: the prompt of `hearsay play`. A line is a number from the list, a tester's
// command, or any step of a route.
#ifndef TOOL_PLAY_PROMPT_H
#define TOOL_PLAY_PROMPT_H

#include "tool/player.h"

// Plays from standard input until it ends.
void play_at_prompt(Player *player);

#endif
