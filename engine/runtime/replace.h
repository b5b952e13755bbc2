// replace.h: puts an edited program in the place of the one with its name.
#ifndef HS_REPLACE_H
#define HS_REPLACE_H

#include "runtime/world.h"

// Takes the program over, as hs_link_program() does.
bool hs_replace_program(HearsayWorld *world, HsProgram *program);

#endif
