// graph.h: draws configs in Graphviz's DOT language.
//
// A node is coloured by its speaker. Options have round corners, silent nodes a dashed border and
// endings a double one. A check's edges are labelled `pass` and `fail`.
#ifndef HS_GRAPH_H
#define HS_GRAPH_H

#include "runtime/inspect.h"

// What the report knows about a node.
enum {
    HS_MARK_UNREACHED = 1 << 0, // Proven.
    HS_MARK_NOT_FOUND = 1 << 1, // The search stopped without reaching it.
    HS_MARK_FAULT = 1 << 2,
    HS_MARK_SEEN = 1 << 3, // By testers.
    HS_MARK_UNSEEN = 1 << 4,
    HS_MARKS_ALARMING = HS_MARK_UNREACHED | HS_MARK_FAULT,
    HS_MARKS_NO_ROUTE = HS_MARK_UNREACHED | HS_MARK_NOT_FOUND,
};

// Every config, or with `entity` not NULL, those that it speaks from.
void hs_write_graph(const HearsayWorld *world, const char *entity, HsBuffer *out);
// One config, with marks for each node. Node N of config C has the id "gC-N" and links to "#nC-N".
void hs_write_marked_graph(const HearsayWorld *world, const HsProgram *config, const uint8_t *marks,
                           HsBuffer *out);

// What to print on a node for one mark.
const char *hs_mark_name(unsigned mark);

#endif
