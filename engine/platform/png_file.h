// png_file.h: saves a picture as a PNG file.
#ifndef HS_PLATFORM_PNG_FILE_H
#define HS_PLATFORM_PNG_FILE_H

#include "base/output.h"
#include "tiled/map.h"

#include <SDL.h>

extern const HsOutputKind hs_png_kind;

// For a NULL surface it reports SDL's last error.
bool hs_save_png(SDL_Surface *surface, const char *path, HsProblems *problems);
// Whether `path` is one of the map's own pictures. It reports that.
bool hs_would_overwrite_art(const char *path, const HsMap *map, HsProblems *problems);

#endif
