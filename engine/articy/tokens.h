// tokens.h: splits an articy:expresso script into tokens.
#ifndef ARTICY_TOKENS_H
#define ARTICY_TOKENS_H

#include "articy/terms.h"

void expresso_advance(Parser *parser);
bool expresso_at(const Parser *parser, const char *sign);
// Moves past the sign if it is next.
bool expresso_take(Parser *parser, const char *sign);
Term expresso_unexpected(Parser *parser);
// How many bytes at the start of `text` are letters, digits, `_` and `.`.
size_t articy_name_length(const char *text);

#endif
