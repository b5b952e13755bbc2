// player.h: a game in `hearsay play`: what follows each step, and the choices after it.
#ifndef TOOL_PLAYER_H
#define TOOL_PLAYER_H

#include "replay/run.h"
#include "tool/tool.h"

typedef struct {
    HsRun run;
    HsProblems problems;
    FILE *screen; // Where text for a person goes, or NULL.
    bool colour;
    int width;       // To wrap at; 0 leaves lines whole.
    HsBuffer hidden; // What was passed over since the last step and why, one a line.
    bool done;
} Player;

// Between talks, the numbers stand for these steps. Free `at` with hs_free().
typedef HS_ARRAY(HsStep) Choices;

// Passes a beat to the screen and to the JSON output.
void play_output_beat(Player *player, const HearsayBeat *beat);
// Shows the beats that follow a step, up to the next menu, and any problems.
void play_follow_up(Player *player, HsStepResult result);
bool play_will_talk(const HsStory *story, const HsActor *actor);
// Whether it is the entity "yarn", with several titles to choose from.
bool play_offers_titles(const HsStory *story, const HsActor *actor);
Choices play_list_choices(const HsStory *story);
// Lists the options of the open menu, or else whom the hero can talk to and the doors.
void play_show_choices(Player *player);

#endif
