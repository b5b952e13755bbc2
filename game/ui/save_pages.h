// save_pages.h: the screens for saving and loading.
#ifndef GAME_SAVE_PAGES_H
#define GAME_SAVE_PAGES_H

#include "game/ui/menus.h"

// The page's kind tells which of the two.
void write_slots_page(const PageSources *from, Page *page);
// Asks whether to replace the slot that was picked.
void write_overwrite_page(const PageSources *from, Page *page);

#endif
