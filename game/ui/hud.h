// hud.h: what floats over the map: health, notices, speech bubbles, the talk cue and hints.
//
// Nobody tells it about items or tasks. It compares the world with what it saw a tick ago.
#ifndef GAME_HUD_H
#define GAME_HUD_H

#include "game/world/scene.h"
#include "platform/input.h"

enum { MAX_NOTICES = 16, MAX_BUBBLES = 6, MAX_SOUNDS = 4 };
enum { NOTICE_TICKS = 230, PLACE_TICKS = 170 };
enum { BUBBLE_WIDTH = 210, BUBBLE_LINES = 8 };

typedef struct {
    const Entry *entry;
    enum { NOTICE_ITEM, NOTICE_NEW_TASK, NOTICE_TASK_DONE } kind;
    int64_t change;
    int ticks; // For which it has been on show.
} Notice;

typedef struct {
    const HsActor *actor;
    HsBuffer words;
    int ticks; // Left.
    int side;  // Where it lies from its tail: -1 to the left, 0 around it, 1 to the right.
} Bubble;

// Set the first group of fields, and zero the rest.
typedef struct {
    Ui *ui;
    Scene *scene;
    const HsStory *story;
    const GameData *data;
    SDL_Rect area;

    HS_ARRAY(int32_t) seen; // The amount of each item, then the state of each task.
    int32_t health;
    Notice notices[MAX_NOTICES];
    int notice_count;
    Bubble bubbles[MAX_BUBBLES];
    char sounds[MAX_SOUNDS][64]; // Effects that wait for the next update.
    int sound_count;
    bool shake;
    int place_ticks, hint_ticks, alarm_ticks, hurt_ticks; // Left.
    HsBuffer alarm;
} Hud;

void hud_free(Hud *hud);
// The stage is new. `announce` shows the name of the place.
void hud_enter(Hud *hud, bool announce);
// Takes the world as it is without any notices, as after a load.
void hud_sync(Hud *hud);
void hud_show_hint(Hud *hud);
void hud_update(Hud *hud, bool talking);
// Finishes whatever is sliding in or out.
void hud_settle(Hud *hud);
// How many of the notices are on show. The others wait their turn.
int hud_notices_shown(const Hud *hud);

// Acts on EMIT(sound, "NAME") and EMIT(shake).
void hud_event(Hud *hud, const HearsayEvent *event);
void hud_bark(Hud *hud, const HsActor *actor, const char *words);
// Picks the side on which the bubble hides least of the hero and of those who can be talked to.
void hud_place_bubble(const Hud *hud, Bubble *bubble);
// Ends its bubble; or with NULL, every bubble.
void hud_clear_bubbles(Hud *hud, const HsActor *actor);

// An error, shown over everything for some seconds. NULL takes it away.
void hud_alarm(Hud *hud, const char *text);
void hud_age_alarm(Hud *hud);
void hud_draw_alarm(const Hud *hud);

// What a click at `point` means: the press that a button there stands for, else a plain click.
HsPressKind hud_click(const Hud *hud, SDL_Point point);
// The only part that is not about the map.
void hud_draw_buttons(const Hud *hud);
// `cue` is whom the player could talk to, or NULL. Nothing is drawn below `bottom`.
void hud_draw(const Hud *hud, const Body *cue, HsDevice device, int bottom);

#endif
