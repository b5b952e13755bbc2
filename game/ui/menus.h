// menus.h: the screens that there are, what their rows do, and what they are written from.
#ifndef GAME_MENUS_H
#define GAME_MENUS_H

#include "game/saves.h"
#include "game/ui/history.h"
#include "game/ui/page.h"
#include "game/ui/progress.h"
#include "game/ui/settings.h"

typedef enum {
    SCREEN_NONE,
    SCREEN_TITLE,
    SCREEN_PAUSE,
    SCREEN_SETTINGS,
    SCREEN_CONTROLS,
    SCREEN_BIND, // Waits for a key or a button.
    SCREEN_GALLERY,
    SCREEN_GALLERY_ENDING,
    SCREEN_SAVE,
    SCREEN_OVERWRITE,
    SCREEN_LOAD,
    SCREEN_JOURNAL,
    SCREEN_HISTORY,
    SCREEN_CALL, // Those who stand on no map.
    SCREEN_ENDING,
    SCREEN_RECALL, // What the player chose, after an ending.
    SCREEN_CREDITS,
} Screen;

// What a row does.
typedef enum {
    DO_NOTHING,
    DO_BACK,
    DO_OPEN, // The screen in its argument.
    DO_NEW_GAME,
    DO_LOAD, // The slot in its argument.
    DO_PICK_SLOT,
    DO_SAVE,
    DO_TURN_SETTING,
    DO_TURN_LANGUAGE,
    DO_PICK_CONTROL,
    DO_BIND, // The control in its argument, to this tick's press.
    DO_RESET_CONTROLS,
    DO_PICK_ENDING,
    DO_CALL,
    DO_LEAVE_TO_TITLE,
    DO_QUIT,
} MenuAction;

// What the pages are written from.
typedef struct {
    Ui *ui;
    const HsStory *story;
    const GameData *data;
    const Settings *settings;
    const History *history;
    const Saves *saves;
    const Progress *progress;
    bool has_gamepad, may_quit;
    bool may_call; // The hero is free to talk to those who stand on no map.
    int picked;    // The slot, control or ending that the top page is about.
} PageSources;

static inline void add_choice(Page *page, const char *label, MenuAction action, int argument)
{
    page_add_row(page, (Row){.action = (int)action, .argument = argument, .label = label});
}

#endif
