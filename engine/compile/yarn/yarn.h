// yarn.h: the Yarn front end. It turns the files of one project into one program, and touches
// nothing else.
//
// The files are parsed into a tree (scenes.c), the tree is checked (types.c, links.c, traps.c), and
// then it is lowered (titles.c).
#ifndef HS_YARN_H
#define HS_YARN_H

#include "base/source.h"
#include "program/program.h"

// It returns a program even if it reported errors, without the statements at fault. That is NULL if
// a limit was passed or memory ran out. `traps`, if not NULL, receives the warnings for `check`.
HsProgram *hs_compile_yarn(HsSource *sources, uint32_t count, bool for_tools, HsProblems *problems,
                           HsProblems *traps);

#endif
