// scene.h: the camera, and the picture of the stage that it gives.
#ifndef GAME_SCENE_H
#define GAME_SCENE_H

#include "game/world/air.h"
#include "game/world/stage.h"
#include "platform/map_view.h"
#include "platform/window.h"

// Someone or somewhere to look at.
typedef struct {
    bool is_set;
    const Figure *figure; // NULL for the point alone.
    HsMapPoint point;
    bool is_close; // The view is smaller, and so the picture larger.
} Focus;

// Set the first group of fields, and zero the rest.
typedef struct {
    HsWindow *window;
    Ui *ui;
    const Stage *stage;
    const GameData *data;

    HsMapView *view;
    bool is_bare; // The map has no art, so its walls and doors get stand-ins too.
    HsCamera camera;
    HsMapPoint shift; // From where the camera would be if no dialog box were in the way.
    int shake;        // Ticks left.
    HsCamera drawn;   // What the window's scene was last drawn with.
    int drawn_dimming;
    Focus focus;       // Unless it is set, the camera follows the hero.
    bool gliding;      // It is on its way there. Clear it to jump.
    bool has_cut;      // It has jumped there since it was last aimed.
    HsMapPoint corner; // Of the view, before `shift`.
    Air air;
    HS_ARRAY(const HsMapObject *) lights;
    HS_ARRAY(const Body *) sorted; // Those in the last picture, from the back to the front.
} Scene;

// Call it whenever the stage has a new map.
bool scene_enter(Scene *scene);
void scene_free(Scene *scene);
// Drawing makes them again.
void scene_forget_textures(Scene *scene);
// The story file's entry for the map, as it applies now.
Entry scene_place(const Scene *scene);
// How much of the map the window should show, in the map's pixels.
SDL_Point scene_wanted_view(const Scene *scene);

// One tick. The camera keeps the hero and `partner`, who may be NULL, inside `clear`, a part of
// the canvas. With `at_once` it jumps there.
void scene_aim(Scene *scene, const Body *partner, SDL_Rect clear, bool at_once, uint32_t ticks);
void scene_draw(Scene *scene, int dimming, bool stands_still);
// Darkens what has been drawn, by 0 to 255.
void scene_dim(const Scene *scene, int amount);

SDL_Point scene_to_canvas(const Scene *scene, HsMapPoint point);
HsMapPoint scene_from_canvas(const Scene *scene, SDL_Point point);
// What its picture covers, in the map's pixels.
HsMapBox scene_body_bounds(const Scene *scene, const Body *body);

#endif
