// play_text.h: how `hearsay play` looks to a person: wrapped, and coloured on a terminal. Colour
// never carries a meaning alone.
#ifndef TOOL_PLAY_TEXT_H
#define TOOL_PLAY_TEXT_H

#include "tool/player.h"

typedef enum { PLAIN, STRONG, FAINT, SPEAKER, HERO, GOOD, BAD } Style;

// Prints a paragraph that hangs under the end of `lead`, with users' text made harmless.
void play_print(const Player *player, Style lead_style, const char *lead, Style style,
                const char *text);
void play_say(const Player *player, Style style, const char *format, ...) HS_PRINTF(3, 4);
// Numbers `count` labels, which follow one another with a NUL after each.
void play_show_list(const Player *player, const char *labels, size_t count);
void play_show_beat(const Player *player, const HearsayBeat *beat);
// What a player knows the speaker or entity as.
const char *play_name(const Player *player, const char *written);

#endif
