// menus.h: works out the menu that a fork makes, by following every branch as articy's look-ahead
// would.
//
// Most branches lead to different lines, and all menus can share one copy of the steps on the way.
// But where two branches reach the same line, articy offers it twice and our look-ahead only once,
// which would lose the second branch's instructions. Such branches get copies of their own, named
// after the choices that lead there. So do branches that end, or loop back, without a line.
//
// Forks that follow one another multiply the branches. Past a limit the menu is split instead: it
// stops at the next forks, which then make menus of their own.
#ifndef ARTICY_MENUS_H
#define ARTICY_MENUS_H

#include "articy/nodes.h"

typedef struct ArticyMenus ArticyMenus;

ArticyMenus *articy_open_menus(ArticyNodes *nodes);
// Links a fork's plain node to all that its menu can offer.
void articy_make_menu(ArticyMenus *menus, uint32_t fork);
void articy_close_menus(ArticyMenus *menus);

#endif
