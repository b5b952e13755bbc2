// thumbnail.h: the small pictures beside saves and endings.
#ifndef GAME_THUMBNAIL_H
#define GAME_THUMBNAIL_H

#include "platform/window.h"

enum { THUMBNAIL_WIDTH = 96, THUMBNAIL_HEIGHT = 40 };

// Writes a PNG of the window's scene around a point of it. On failure there is simply no picture.
void thumbnail_write(HsWindow *window, SDL_Point around, const char *path);
// Any picture, cropped and shrunk to a thumbnail; or NULL. The caller destroys it.
SDL_Texture *thumbnail_load(SDL_Renderer *renderer, const char *path);

#endif
