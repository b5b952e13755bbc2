// settings_pages.h: the screens of settings and controls.
#ifndef GAME_SETTINGS_PAGES_H
#define GAME_SETTINGS_PAGES_H

#include "game/ui/menus.h"

void write_settings_page(const PageSources *from, Page *page);
void write_controls_page(const PageSources *from, Page *page);
// Asks for a key or a button for the control that was picked.
void write_bind_page(const PageSources *from, Page *page);

#endif
