// nodes.h: the nodes of the config.
//
// In articy a line is an option because of how it was reached; with us, because of what it is. So
// a step can become several nodes: the plain one, whose id is the step's, and one for menus, which
// takes that id only if no plain one is needed.
#ifndef ARTICY_NODES_H
#define ARTICY_NODES_H

#include "articy/flow.h"

typedef enum {
    ARTICY_STEP,   // The step itself, or a copy of it on the way to options.
    ARTICY_OPTION, // Only a label and the step's test; it leads to the plain step.
    ARTICY_ALIAS,  // Likewise, but silent: a technical name.
    ARTICY_PAUSE,  // Says nothing, but stops the look-ahead, so that a silent loop can go round.
    ARTICY_MERGED, // A line's menu node that turned out to be the line itself. Not written.
    ARTICY_ENTRY,
} ArticyRole;

typedef struct {
    const char *id;
    ArticyRole role;
    uint32_t step; // HS_NONE for `entry`.
    bool is_option;
    ArticyText label; // Of an option or a pause.
    uint32_t first_link, link_count;
} ArticyNode;

// The nodes that a step has become, or HS_NONE.
typedef struct {
    uint32_t plain, offered, pause;
    bool spoken; // The plain node is reached without a choice.
    bool has_copy;
} ArticyForms;

typedef struct {
    ArticyProject *project;
    ArticyFlow *flow;
    HS_ARRAY(ArticyNode) list;
    HS_ARRAY(uint32_t) links;
    HS_ARRAY(uint32_t) entries;
    HS_ARRAY(uint32_t) waiting; // Steps whose plain node has no links yet.
    ArticyForms *forms;         // By step.
} ArticyNodes;

void articy_free_nodes(ArticyNodes *nodes);

// These return HS_NONE when out of memory, which ends the import before a link is followed.
uint32_t articy_add_node(ArticyNodes *nodes, ArticyNode node);
// The step's plain node, which play reaches without a choice.
uint32_t articy_spoken_node(ArticyNodes *nodes, uint32_t step);
// An option, alias or pause that leads to its step.
uint32_t articy_add_lead_in(ArticyNodes *nodes, ArticyNode node);
// A node's links must be added together.
void articy_add_link(ArticyNodes *nodes, uint32_t from, uint32_t to);
// The node by which menus that do not need a copy of their own reach the step.
uint32_t articy_add_offered(ArticyNodes *nodes, uint32_t step);
// A line's text in a menu.
ArticyText articy_menu_text(ArticyProject *project, const ArticyObject *line);

static inline const ArticyStep *articy_step(const ArticyNodes *nodes, uint32_t step)
{
    return &nodes->flow->steps.at[step];
}

#endif
