// click.h: where a click on the map sends the hero.
#ifndef GAME_CLICK_H
#define GAME_CLICK_H

#include "game/world/scene.h"

// Whose body or picture is at the point, among those who talk; or NULL.
const Body *click_body_at(const Scene *scene, HsMapPoint point);
// Plans a walk to where neither the hero nor the other is hidden, or else just into range.
// Returns false if there is no way.
bool click_walk_to_body(Stage *stage, const Body *body);
// Plans a walk to the point, or through the door that is drawn there. Returns that door, or NULL.
const HsDoor *click_walk_to_point(Stage *stage, HsMapPoint point);

#endif
