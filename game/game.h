// game.h: the whole game as one value, which ticks 60 times a second.
//
// A tick depends only on the player's actions and the seed, and drawing only reads. Everything
// that the story remembers is in its world; the rest of this struct is bodies and pictures.
// To see how dialogue fits in, read encounter.c.
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "game/encounter.h"
#include "game/ui/box_view.h"
#include "game/ui/hud_view.h"
#include "game/ui/screens.h"
#include "game/ui/skip.h"
#include "game/world/hero.h"

enum { FADE_TICKS = 14 };

typedef struct {
    const char *const *paths; // Borrowed. With none, the bundled story.
    size_t path_count;
    const char *language; // NULL for the usual one.
    uint64_t seed;
    bool has_seed; // Otherwise each new game gets another.
    bool scripted; // A route plays: there is no title screen and no autosave.
    bool headless; // No window, no sound, no waiting, and none of the player's files.
    bool in_page;  // In a browser: the paths are played as the bundled story is, and nobody quits.
    bool no_inspector;
    SDL_Point size; // Of the window. Zero is 1280 by 720.
} GameOptions;

// The moments at which the game calls its hook. That is all that it knows of game/devtools.
typedef enum {
    HOOK_NEW_STORY,
    HOOK_NEW_GAME,
    HOOK_BEFORE_DOOR,
    HOOK_BEFORE_LOAD,
    HOOK_AFTER_LOAD,  // Only if it succeeded.
    HOOK_BEFORE_TICK, // The hook may take input out of `actions`.
    HOOK_AUTOPILOT,   // Its turn to move the hero or to choose.
    HOOK_AFTER_TICK,
    HOOK_AFTER_DRAW,
    HOOK_BEFORE_CLOSE,
} GameHook;

// A game points into itself, so it must not be moved once it is open.
typedef struct {
    GameOptions options;
    HsProblems problems; // Waiting to be printed.
    uint32_t ticks;
    bool quit;
    int exit_code;

    HsWindow window;
    HsInput input;
    HsActions actions; // Of this tick. Points are in canvas pixels.
    bool devices_awake;
    Ui ui;
    Settings settings;
    HsBuffer settings_file; // Empty if there is nowhere to keep it.
    Saves saves;
    Progress progress;

    HsStory *story;
    GameData data;
    Encounter encounter;
    bool playing;      // A game is under way, if perhaps paused.
    bool has_progress; // Something has happened in it that is worth saving.

    Stage stage;
    Scene scene;
    Hero hero;
    Staging staging;
    const HsDoor *leaving_by; // While the picture fades out.
    int fade;                 // From 0, clear, to FADE_TICKS, black.

    Box box;
    int box_reach; // The most of the canvas that the box has covered in this talk.
    Skip skip;
    Hud hud;
    Screens screens;

    void (*hook)(void *user, GameHook moment); // May be NULL.
    void *hook_user;
    bool autopilot; // The hook plays in the player's place, until either of them clears this.
    bool frozen;    // The map stands still.
    int side_panel; // Canvas pixels at the right that the box and the camera keep clear.
} Game;

// The story that the options name, or NULL after reporting.
HsStory *game_open_story(const GameOptions *options, HsProblems *problems);
// Returns false after adding the reasons to `game->problems`. Close the game either way.
bool game_open(Game *game, const GameOptions *options);
// Shows the title screen, or starts a new game if the options name a story or a route.
void game_begin(Game *game);
// Starts gamepads and sound, which are slow to start, so that the first frame need not wait.
void game_wake_devices(Game *game);
void game_close(Game *game);

void game_call_hook(Game *game, GameHook moment);
// Fits the window's scale and the interface to what is on show.
void game_fit(Game *game);
void game_apply_settings(Game *game);
void game_aim_camera(Game *game, bool at_once);
// The part of a tick that the screens can pause: the talk, or else the map.
void game_update_play(Game *game, const HsActions *actions);
// Prints the waiting problems, and shows the first error on the screen.
void game_flush_problems(Game *game);

void game_start_new(Game *game);
// Points every part of the game at a story that has just been opened.
void game_adopt_story(Game *game, HsStory *story);
// The story has moved to a map. The hero stands at its spawn, or next to `beside`.
void game_arrive(Game *game, const HsActor *beside);
// The story has been restored from a save, perhaps in the middle of a talk. Advance it next.
void game_resume(Game *game);
void game_talk_to(Game *game, Entity *entity);
// Runs the talk, if there is one, to its next beat.
void game_advance(Game *game);
// Fades out, and then takes the door.
void game_leave_by(Game *game, const HsDoor *door);
void game_autosave(Game *game);
// Saves, with a picture. Returns false after reporting.
bool game_write_slot(Game *game, int slot);
// From 1 for the story's translations. The source text, and any other code, is 0.
int game_language_number(const HsStory *story, const char *code);
// NULL is the source text. It may be called in the middle of a talk.
bool game_set_language(Game *game, const char *code);

#endif
