// map_stamps.h: keeps each painting that has been drawn as a small texture, so that drawing it
// again is one copy. Clear borders are trimmed, and an opaque stamp is copied without blending.
#ifndef HS_MAP_STAMPS_H
#define HS_MAP_STAMPS_H

#include "platform/map_paint.h"

typedef struct {
    SDL_Texture *texture; // NULL if nothing shows.
    SDL_Rect area;
} HsStamp;

// Set the renderer, and zero the rest.
typedef struct {
    SDL_Renderer *renderer;
    struct HsStampSlot *slots;
    uint32_t slot_count, count;
    size_t bytes;
} HsStamps;

// Returns false if the painting is too large to keep; hs_stamps_draw() can still draw it.
// The stamp lasts until hs_stamps_trim().
bool hs_stamps_get(HsStamps *stamps, const HsPainting *painting, HsStamp *stamp);
// Both draw with the painting's (0, 0) at `at`, and skip what is outside `screen`.
void hs_stamp_draw(HsStamps *stamps, HsStamp stamp, SDL_Point at, SDL_Rect screen);
void hs_stamps_draw(HsStamps *stamps, const HsPainting *painting, SDL_Point at, SDL_Rect screen);
// Forgets every stamp if they have grown to take too much memory.
void hs_stamps_trim(HsStamps *stamps);
void hs_stamps_free(HsStamps *stamps);

#endif
