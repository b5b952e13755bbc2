// screen_pages.h: what each screen says and offers.
#ifndef GAME_SCREEN_PAGES_H
#define GAME_SCREEN_PAGES_H

#include "game/saves.h"
#include "game/ui/history.h"
#include "game/ui/page.h"
#include "game/ui/settings.h"

typedef enum {
    SCREEN_NONE,
    SCREEN_TITLE,
    SCREEN_PAUSE,
    SCREEN_SETTINGS,
    SCREEN_SAVE,
    SCREEN_OVERWRITE,
    SCREEN_LOAD,
    SCREEN_JOURNAL,
    SCREEN_HISTORY,
    SCREEN_CALL, // Those who stand on no map.
    SCREEN_ENDING,
    SCREEN_RECALL, // What the player chose, after an ending.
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
    bool may_call;       // The hero is free to talk to those who stand on no map.
    int slot_to_replace; // While the player is asked whether to overwrite it.
} PageSources;

// Fills a page with what its kind of screen shows.
void screen_page_write(const PageSources *from, Page *page);

#endif
