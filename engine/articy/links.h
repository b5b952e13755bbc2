// links.h: makes the nodes that play passes without choosing, and the ways in: `entry` and
// `$entries`.
#ifndef ARTICY_LINKS_H
#define ARTICY_LINKS_H

#include "articy/nodes.h"

bool articy_make_nodes(ArticyNodes *nodes);

#endif
