// scenes.h: parses a file: each scene's headers, and the rules about titles.
#ifndef HS_YARN_SCENES_H
#define HS_YARN_SCENES_H

#include "compile/yarn/tree.h"

void hs_yarn_parse_file(HsYarnTree *tree, uint32_t file);

#endif
