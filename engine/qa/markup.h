// markup.h: puts a writer's text into HTML or DOT so that it stays text.
//
// Characters that XML cannot hold, such as most control codes, become U+FFFD.
#ifndef HS_MARKUP_H
#define HS_MARKUP_H

#include "base/buffer.h"

// Fit for an element's content or a quoted attribute.
void hs_put_html(HsBuffer *out, const char *text);

// A DOT name, quotes included. Different texts give different names.
void hs_put_dot_name(HsBuffer *out, const char *text);
// A quoted label or tooltip. A very long text is cut short, as Graphviz limits a string's length.
void hs_put_dot_label(HsBuffer *out, const char *text);
void hs_put_dot_tooltip(HsBuffer *out, const char *text);
// The inside of an HTML-like label: wrapped to `columns` and cut short likewise. It is never
// empty, which Graphviz would refuse.
void hs_put_dot_lines(HsBuffer *out, const char *text, int columns);

#endif
