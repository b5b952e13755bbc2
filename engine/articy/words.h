// words.h: rewrites an exported text as `words` and `label` must have it: rich text becomes markup,
// tokens become expressions, and all else stays text.
#ifndef ARTICY_WORDS_H
#define ARTICY_WORDS_H

#include "articy/project.h"

// `text` is the source's own, or one of its translations. The escapes depend on
// `project->format_2`, which this may turn on: go through all texts once before writing any.
const char *articy_words(ArticyProject *project, ArticyText source, const char *text);

#endif
