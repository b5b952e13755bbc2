// plural_rule.h: runs the Plural-Forms header of a .po file, which is an expression in C.
#ifndef HS_PLURAL_RULE_H
#define HS_PLURAL_RULE_H

#include "base/memory.h"

// Which msgstr goes with `n`, by a header such as "nplurals=2; plural=n != 1;". HS_NONE if the
// header is not such a rule. A division by zero gives 0.
uint32_t hs_run_plural_rule(const char *header, uint32_t n);

#endif
