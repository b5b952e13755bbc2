// screen_pages.h: what each screen says and offers.
#ifndef GAME_SCREEN_PAGES_H
#define GAME_SCREEN_PAGES_H

#include "game/ui/menus.h"

// Fills a page with what its kind of screen shows.
void screen_page_write(const PageSources *from, Page *page);

#endif
