// config.h: the JSON front end. It turns text into a program, and touches nothing else.
//
// Each call returns a program even if it reported errors, without the fields at fault, so that the
// caller can look for more. It is NULL if nothing could be read or memory ran out.
#ifndef HS_CONFIG_H
#define HS_CONFIG_H

#include "base/source.h"
#include "program/program.h"

#define HS_CONFIG_FORMAT 2

// `name` is for a config with no `$name`, and may be NULL.
HsProgram *hs_compile_config(HsSource *source, const char *name, bool for_tools,
                             HsProblems *problems);

typedef enum { HS_CODE_VALUE, HS_CODE_CONDITION, HS_CODE_COMMANDS } HsCodeKind;

// Code that stands outside any config. It becomes the `condition` or the `commands` of a program's
// only node. `SELF.` and bare ids mean `entity`, which may be NULL. It is in format 2, but may call
// only the host functions in `functions`, or any if that is NULL. A condition cannot be random.
HsProgram *hs_compile_code(HsCodeKind kind, const char *text, const char *entity,
                           const HsNames *functions, HsPlace place, HsProblems *problems);

#endif
