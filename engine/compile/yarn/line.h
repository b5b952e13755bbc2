// line.h: parses the two kinds of free text: a line of dialogue, and a command for the host.
#ifndef HS_YARN_LINE_H
#define HS_YARN_LINE_H

#include "compile/yarn/lexer.h"

// Reads text, a condition and hashtags, up to the end of the line.
void hs_yarn_parse_line(HsYarnLexer *lexer, HsYarnStatement *line);
// Reads up to the closing >>.
void hs_yarn_parse_command_text(HsYarnLexer *lexer, HsYarnStatement *command);
// Reads what may follow `once`: nothing, or `if` and a condition.
void hs_yarn_parse_once(HsYarnLexer *lexer, HsYarnStatement *statement);

#endif
