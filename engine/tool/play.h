// play.h: the parts of `hearsay play`.
#ifndef PLAY_H
#define PLAY_H

#include "replay/run.h"
#include "tool/tool.h"

typedef struct {
    HsRun run;
    HsProblems problems;
    FILE *events; // Where JSON goes, or NULL.
    FILE *screen; // Where text for a person goes, or NULL.
    bool colour;
    int width;       // To wrap at; 0 leaves lines whole.
    HsBuffer hidden; // What was passed over since the last step and why, one a line.
    bool done;
} Player;

// ---- play.c ----

// Shows what a step set going, up to the next menu, and any problems.
void play_follow_up(Player *player, HsStepResult result);

// ---- play_text.c ----

typedef enum { PLAIN, STRONG, FAINT, SPEAKER, HERO, GOOD, BAD } Style;

// Prints a paragraph that hangs under the end of `lead`, with users' text made harmless.
void play_print(const Player *player, Style lead_style, const char *lead, Style style,
                const char *text);
void play_say(const Player *player, Style style, const char *format, ...) HS_PRINTF(3, 4);
// Numbers `count` labels, which follow one another with a NUL after each.
void play_show_list(const Player *player, const char *labels, size_t count);
void play_show_beat(const Player *player, const HearsayBeat *beat);
// What a player knows the speaker or entity as.
const char *play_name(const Player *player, const char *name);

// ---- play_prompt.c and play_commands.c ----

// Plays from standard input until it ends.
void play_at_prompt(Player *player);
// Lists the options of the open menu, or else whom the hero can talk to and the doors.
void play_show_choices(Player *player);
// Returns false if the line is no command.
bool play_command(Player *player, const char *line);

#endif
