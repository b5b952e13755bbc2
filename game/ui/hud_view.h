// hud_view.h: what the HUD holds, where its parts are and how they look.
#ifndef GAME_HUD_VIEW_H
#define GAME_HUD_VIEW_H

#include "game/ui/fight.h"
#include "game/ui/hud.h"
#include "game/world/scene.h"
#include "platform/input.h"

enum { MAX_NOTICES = 16, MAX_BUBBLES = 6 };
enum { NOTICE_TICKS = 230, PLACE_TICKS = 170, HINT_TICKS = 600 };
enum { BUBBLE_WIDTH = 210, BUBBLE_LINES = 8 };

typedef struct {
    const Entry *entry;
    enum { NOTICE_ITEM, NOTICE_NEW_TASK, NOTICE_TASK_DONE, NOTICE_MESSAGE } kind;
    int64_t change;
    int ticks; // For which it has been on show.
} Notice;

typedef struct {
    const HsActor *actor;
    HsBuffer words;
    HsStyles styles;
    int ticks; // Left.
    int side;  // Where it lies from its tail: -1 to the left, 0 around it, 1 to the right.
} Bubble;

// Set the first group of fields, and zero the rest.
struct Hud {
    Ui *ui;
    Scene *scene;
    const HsStory *story;
    const GameData *data;
    SDL_Rect area;

    HS_ARRAY(int32_t) seen; // The amount of each item, then the state of each task.
    int32_t health;
    Notice notices[MAX_NOTICES];
    int notice_count;
    Entry message; // What a NOTICE_MESSAGE points to.
    Bubble bubbles[MAX_BUBBLES];
    Fight fight;
    int place_ticks, hint_ticks, alarm_ticks, hurt_ticks; // Left.
    HsBuffer alarm;
};

// How many of the notices are on show. The others wait their turn.
int hud_notices_shown(const Hud *hud);
// Picks the side on which the bubble hides least of the hero and of those who can be talked to.
void hud_place_bubble(const Hud *hud, Bubble *bubble);
// What a click at `point` means: the press that a button there stands for, else a plain click.
HsPressKind hud_click(const Hud *hud, SDL_Point point);
// The only part that is not about the map.
void hud_draw_buttons(const Hud *hud);
// `cue` is whom the player could talk to, or NULL. Nothing is drawn below `bottom`.
void hud_draw(const Hud *hud, const Body *cue, HsDevice device, int bottom);
void hud_draw_alarm(const Hud *hud);

#endif
