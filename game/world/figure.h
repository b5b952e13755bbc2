// figure.h: how a body is shown: where it is drawn, its pose, and whether it is seen at all.
//
// A scene moves figures and not bodies, so it cannot change who blocks the way or who is in range.
// Only the hero really walks, and never through a wall.
#ifndef GAME_FIGURE_H
#define GAME_FIGURE_H

#include "game/world/stage.h"

// Shows everyone at once as the map and the flags have them. Call it after stage_enter().
void figures_enter(Stage *stage);
// Sends everyone to the place that the map and the flags now give them.
void figures_go_home(Stage *stage);
// One tick.
void figures_update(Stage *stage);
// Ends every walk and fade.
void figures_settle(Stage *stage);
bool figures_are_walking(const Stage *stage);

// "hero", or an entity on this map in any letter case. NULL if there is none.
Figure *figure_named(Stage *stage, const char *name);
// The bottom centre of the figure.
HsMapPoint figure_feet(const Stage *stage, const Figure *figure);
// A property of its place on the map, or NULL.
const char *figure_property(const Figure *figure, const char *name);

// A prop glides in a straight line, and anyone else goes round walls.
void figure_walk(Stage *stage, Figure *figure, HsMapPoint feet);
// Stops an arm's length short of `other`.
void figure_walk_up_to(Stage *stage, Figure *figure, const Figure *other);
// Walks to the entity's present place, or off if it has none. Returns the figure that shows it now.
Figure *figure_go_home(Stage *stage, Figure *figure);
// Ends its walk at once.
void figure_arrive(Stage *stage, Figure *figure);
// With `other` it keeps facing them, and else it turns to `side`.
void figure_face(Stage *stage, Figure *figure, const Figure *other, Facing side);
// Takes NAME_FACING.png or NAME.png from the folder that is named after its sprite. "stand" ends a
// pose. Returns false if there is no such picture.
bool figure_pose(const Stage *stage, Figure *figure, const char *name, bool loops);

// For a save made in a scene: a JSON object of the figures that are not simply at home.
void figures_write(const Stage *stage, HsBuffer *out);
void figures_read(Stage *stage, const cJSON *object);

#endif
