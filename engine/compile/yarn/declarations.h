// declarations.h: parses <<declare>> and <<enum>>, which hold for the whole project and run
// nothing.
#ifndef HS_YARN_DECLARATIONS_H
#define HS_YARN_DECLARATIONS_H

#include "compile/yarn/lexer.h"

// Each begins after the keyword and reads up to and including its last >>.
void hs_yarn_parse_declare(HsYarnLexer *lexer);
void hs_yarn_parse_enum(HsYarnLexer *lexer);

#endif
