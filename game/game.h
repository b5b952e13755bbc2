// game.h: the whole game as one value, which ticks 60 times a second.
//
// A tick depends only on the player's actions and the seed, and drawing only reads. Everything
// that the story remembers is in its world; the rest of this struct is bodies and pictures.
// To see how dialogue fits in, read encounter.c.
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "game/devtools/reload.h"
#include "game/devtools/route_player.h"
#include "game/ui/box.h"
#include "game/ui/hud.h"
#include "game/ui/page.h"
#include "game/ui/settings.h"
#include "game/world/scene.h"
#include "replay/run.h"

enum { TICKS_PER_SECOND = 60, FADE_TICKS = 14, AFTER_TALK_TICKS = 15, MAX_SCREENS = 4 };

typedef struct {
    const char *const *paths; // Borrowed. With none, the bundled story.
    size_t path_count;
    const char *language; // NULL for the usual one.
    uint64_t seed;
    bool has_seed;  // Otherwise each new game gets another.
    FILE *trace;    // Where events are printed, or NULL.
    bool scripted;  // A route plays: there is no title screen and no autosave.
    bool headless;  // No window, no sound, no waiting, and none of the player's files.
    SDL_Point size; // Of the window. Zero is 1280 by 720.
} GameOptions;

// A game points into itself, so it must not be moved once it is open.
typedef struct Game {
    GameOptions options;
    HsProblems problems; // Waiting to be printed.
    uint32_t ticks;
    bool quit;

    HsWindow window;
    HsInput input;
    HsDevice device;
    SDL_Point pointer; // On the canvas.
    Ui ui;
    Settings settings;
    HsBuffer settings_file, saves_folder; // Empty if there is nowhere to keep them.
    HsBuffer extra;                       // Scratch for saves.

    HsStory *story;
    GameData data;
    HsRun run;
    bool playing;          // A game is under way, if perhaps paused.
    uint32_t played;       // For how many ticks.
    size_t route_when_new; // Until the record grows past this, there is nothing worth saving.

    Stage stage;
    Scene scene;
    const HsDoor *leaving_by; // While the picture fades out.
    int fade;                 // From 0, clear, to FADE_TICKS, black.
    const HsActor *partner;   // Who is being talked to.
    const HsActor *walking_to;
    int dragged;       // Ticks for which the mouse button has been held on the map.
    int after_talk;    // Ticks left in which the confirm key starts no talk.
    int spare_presses; // How many more presses may each begin that wait again.
    RoutePlayer player;

    Box box;
    int box_reach; // The most of the canvas that the box has covered in this talk.
    Hud hud;
    Page screens[MAX_SCREENS]; // A stack: the last one is on show.
    int screen_count;
    uint32_t screen_opened; // The tick.
    int slot_to_replace;    // While the player is asked whether to overwrite it.
    int side_panel;         // Canvas pixels at the right that the box and the camera keep clear.

    Reload reload;
    struct Inspector *inspector; // NULL if the game is headless.
} Game;

// The story that the options name, or NULL after reporting.
HsStory *game_open_story(const GameOptions *options, HsProblems *problems);
// Returns false after adding the reasons to `game->problems`. Close the game either way.
bool game_open(Game *game, const GameOptions *options);
// Starts gamepads and sound, which are slow to start, so that the first frame need not wait.
void game_wake_devices(Game *game);
void game_close(Game *game);

// One tick, with whatever has come in at the input door.
void game_tick(Game *game);
// Draws and composes a frame, but does not present it.
void game_draw(Game *game);
// Brings every fade, glide and half-shown line to its end, for a screenshot.
void game_settle(Game *game);

// Everything that changes the story passes through here, whether the player or a route wants it:
// talks, choices, doors, commands, loads. Returns false after reporting why it cannot be done.
bool game_step(Game *game, const HsStep *step);
// Brings the stage and the box in line with a step that was taken on `game->run` directly.
bool game_carry_out(Game *game, HsStepResult result);
// Fades out, and then takes the door.
void game_leave_by(Game *game, const HsDoor *door);

void game_start_new(Game *game);
// Points every part of the game at a story that has just been opened.
void game_adopt_story(Game *game, HsStory *story);
// Opens the story's files again, keeping the world, the hero's position and the open menu.
// Returns false after reporting, and the old story goes on.
bool game_reload(Game *game);
// NULL is the source text. It may be called in the middle of a talk.
bool game_set_language(Game *game, const char *code);
void game_apply_settings(Game *game);
// Prints the waiting problems, and shows the first error on the screen.
void game_flush_problems(Game *game);

#endif
