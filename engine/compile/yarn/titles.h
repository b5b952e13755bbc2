// titles.h: lowers a whole project: its titles, node groups and barks, and where talks may start.
#ifndef HS_YARN_TITLES_H
#define HS_YARN_TITLES_H

#include "compile/yarn/output.h"

void hs_yarn_lower_project(HsYarnOutput *out);

#endif
