// hero.h: what the player's actions mean on the map: walk, click to walk, talk, take a door.
#ifndef GAME_HERO_H
#define GAME_HERO_H

#include "game/world/scene.h"
#include "platform/input.h"

// Set the first group of fields, and zero the rest.
typedef struct {
    Stage *stage;
    const Scene *scene;
    bool always_runs; // The run key then makes the hero walk.

    const HsActor *walking_to; // Who was clicked.
    int dragged;               // Ticks for which the mouse button has been held on the map.
    int after_talk;            // Ticks left in which the confirm key starts no talk.
    int spare_presses;         // How many more presses may each begin that wait again.
    bool hurrying;             // This walk began with a double click.
    // The map that the hero has just left and the way out of it, while that is still held.
    const HsStoryMap *held_from;
    HsMapPoint held_way;
} Hero;

// One tick of walking. Points in `actions` are in canvas pixels. Returns the door that the hero
// takes, or NULL.
const HsDoor *hero_move(Hero *hero, const HsActions *actions);
// Call it after moving. Returns whom the player wants to talk to, or NULL.
Entity *hero_wants_talk(Hero *hero, HsPressKind press);
// Forgets where the hero was going.
void hero_stop(Hero *hero);
// A talk has ended, and the next few presses must not start another.
void hero_end_talk(Hero *hero);

// Whom the confirm key would talk to, or NULL.
Body *hero_nearest(const Hero *hero);
// Whom the mouse points at, or else the nearest.
const Body *hero_cue(const Hero *hero, const HsActions *actions);

#endif
