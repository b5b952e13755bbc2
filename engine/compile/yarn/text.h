// text.h: gives the newest node its speaker, words and tags.
#ifndef HS_YARN_TEXT_H
#define HS_YARN_TEXT_H

#include "compile/yarn/output.h"

// An option gets a label instead, unless the hero says it too.
void hs_yarn_add_words(HsYarnOutput *out, const HsYarnStatement *line);
// A string expression for a command's text, with its {expressions} filled in.
uint32_t hs_yarn_command_text(HsYarnOutput *out, const HsYarnStatement *command);

// The length of the speaker's name that begins a line. HS_NONE if it has none or the name has a
// quote, or if values or markup come first, so that only playing can tell.
uint32_t hs_yarn_speaker_length(HsYarnTree *tree, const HsYarnStatement *line);
// What is wrong with the line's markup, or NULL.
const char *hs_yarn_markup_error(HsYarnTree *tree, const HsYarnStatement *line);
// The position just past the closing brace of an {expression}.
uint32_t hs_yarn_after_braces(HsYarnTree *tree, uint32_t expr);

#endif
