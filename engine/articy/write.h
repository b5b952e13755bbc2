// write.h: writes the config, sorted by id and a field to a line so that it diffs well, and its
// translations.
#ifndef ARTICY_WRITE_H
#define ARTICY_WRITE_H

#include "articy/nodes.h"

// Fills in the config and its translations, and has the library load them.
bool articy_write(const ArticyNodes *nodes, HsArticyResult *result);

#endif
