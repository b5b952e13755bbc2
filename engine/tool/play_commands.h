// play_commands.h: the tester's commands at the prompt of `hearsay play`.
#ifndef TOOL_PLAY_COMMANDS_H
#define TOOL_PLAY_COMMANDS_H

#include "tool/player.h"

// Returns false if the line is no command.
bool play_command(Player *player, const char *line);

#endif
