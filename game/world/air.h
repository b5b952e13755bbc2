// air.h: fog, and the light of the hour with its pools round lamps.
#ifndef GAME_AIR_H
#define GAME_AIR_H

#include "game/ui/ui.h"
#include "platform/map_view.h"

// A picture of fog at one density.
typedef struct {
    SDL_Texture *texture;
    int alpha;
} FogBank;

// Zeroed is empty.
typedef struct {
    double fog;      // From 0 to 100.
    double light[3]; // Red, green and blue. 255 leaves the picture as it is.
    FogBank banks[3];
    SDL_Texture *shade;
    int shade_width, shade_height;
    SDL_Texture *target; // What was being drawn on when the light began.
} Air;

void air_free(Air *air);
// They are made again when they are next drawn.
void air_forget_textures(Air *air);
// One tick of drifting toward the place's fog and light. With `at_once` it jumps there.
void air_update(Air *air, const Entry *place, bool at_once);

// Mist lies on the ground, and fog drifts in front of everything.
void air_draw_mist(Air *air, Ui *ui, HsCamera camera, double percent);
void air_draw_fog(Air *air, Ui *ui, HsCamera camera, double percent);

// Returns false in full daylight. Otherwise add the glows, and then end it.
bool air_begin_light(Air *air, Ui *ui, HsCamera camera);
// `area` is in the map's pixels.
void air_add_glow(Ui *ui, HsCamera camera, HsMapBox area, SDL_Color colour);
void air_end_light(const Air *air, Ui *ui);

#endif
