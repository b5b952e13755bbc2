// hud.h: what floats over the map: health, notices, speech bubbles, the talk cue and hints.
//
// Nobody tells it about items or tasks. It compares the world with what it saw a tick ago.
#ifndef GAME_HUD_H
#define GAME_HUD_H

#include "hearsay.h"

typedef struct Hud Hud;

void hud_free(Hud *hud);
// Takes the world as it is without any notices, as after a load.
void hud_sync(Hud *hud);
void hud_update(Hud *hud, bool talking);
// Finishes whatever is sliding in or out.
void hud_settle(Hud *hud);

// Shows a notice of the game's own. A change of language must be followed by hud_sync().
void hud_tell(Hud *hud, const char *text);
// Shows a speech bubble over the entity.
void hud_bark(Hud *hud, const char *entity, const HearsayBeat *bark);
void hud_clear_bubbles(Hud *hud);

// An error, shown over everything for some seconds. NULL takes it away.
void hud_alarm(Hud *hud, const char *text);

#endif
