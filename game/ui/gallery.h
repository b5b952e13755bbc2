// gallery.h: the endings that the player has reached, and hints at the others.
#ifndef GAME_GALLERY_H
#define GAME_GALLERY_H

#include "game/ui/menus.h"

void write_gallery_page(const PageSources *from, Page *page);
// The ending that was picked, or its hint.
void write_gallery_ending_page(const PageSources *from, Page *page);

#endif
