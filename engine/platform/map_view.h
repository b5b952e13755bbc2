// map_view.h: draws a Tiled map, pixel for pixel, into the renderer's current target.
//
// A frame is hs_map_view_draw_under(), then the figures and the standing objects in the order of
// their feet, then hs_map_view_draw_above(). Each costs by what is in view, not by the map's size.
#ifndef HS_MAP_VIEW_H
#define HS_MAP_VIEW_H

#include "platform/images.h"
#include "tiled/tiled.h"

typedef struct HsMapView HsMapView;

typedef struct {
    int x, y;          // The map pixel that is drawn at the target's top-left corner.
    int width, height; // Of the target.
    uint32_t time;     // Milliseconds, for animated tiles.
} HsCamera;

// Borrows both, and loads the pictures that the map uses. NULL when out of memory.
HsMapView *hs_map_view_create(const HsMap *map, HsImages *images);
void hs_map_view_destroy(HsMapView *view);
// Drawing makes them again.
void hs_map_view_forget_textures(HsMapView *view);

// Every layer that is not `above`, without the standing objects. Clearing the target first, to the
// map's `background` or another colour, is left to the caller.
void hs_map_view_draw_under(HsMapView *view, HsCamera camera);
void hs_map_view_draw_above(HsMapView *view, HsCamera camera);

// The tile objects in view on layers that hold an entity or a spawn, sorted by their feet, which
// are at `box.y + box.height`. The list lasts until the next call of this function.
const HsMapObject *const *hs_map_view_standing(HsMapView *view, HsCamera camera, uint32_t *count);
// Draws a tile object, hidden or not, moved by (dx, dy) from where the map has it.
void hs_map_view_draw_object(HsMapView *view, HsCamera camera, const HsMapObject *object, int dx,
                             int dy);
// Leaves a tile object out of its layer and of the standing list: an entity that is absent, or
// that the game draws itself because it moves.
void hs_map_view_hide(HsMapView *view, const HsMapObject *object, bool hidden);

// Saves the map's bounds as a PNG on a clear background, with every layer in Tiled's order and no
// parallax. It needs no display and no SDL_Init(). Returns false after reporting why.
bool hs_map_render_png(const HsMap *map, const char *path, HsProblems *problems);

#endif
