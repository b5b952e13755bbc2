// output.h: the program being written from a tree: its nodes, their ids, and the links that wait
// for a node that has not been written yet.
#ifndef HS_YARN_OUTPUT_H
#define HS_YARN_OUTPUT_H

#include "compile/yarn/tree.h"
#include "program/builder.h"

typedef HS_ARRAY(uint32_t) HsYarnNumbers;

typedef struct {
    HsYarnTree *tree;
    HsBuilder builder;
    HsProgram *program;
    bool stopped; // A limit was passed, or memory ran out.

    uint32_t scene;
    uint32_t at; // Of the statement in hand.
    bool in_footnote;
    // The newest node. It is added when the next one begins, since it may yet gain commands.
    HsNode node;
    HsExtra extra;
    bool takes_commands; // Nothing happens between its own commands and its one link.

    // The links that lead to whatever comes next are those in `exits` from `first_exit` on. The
    // ones before belong to branches that have been set aside.
    HsYarnNumbers exits;
    uint32_t first_exit;

    // A label is a title's number, or a scene's after those. These links and visits leaves hold
    // one until the end, when `labels` has the node for each.
    HsYarnNumbers labels, labelled_links, labelled_exprs;

    HsBuffer id, text;
    HsNames repeated;          // Ids that were wanted more than once, numbered like:
    HsYarnNumbers occurrences; // how many of each are known to be taken.
    uint32_t first_expr;       // Of the expression in hand,
    int depth;                 // and how deep into it the work is.
} HsYarnOutput;

// Finish the output even if this fails.
bool hs_yarn_open_output(HsYarnOutput *out, HsYarnTree *tree, bool for_tools);
// Adds the newest node, and gives every label its node.
void hs_yarn_resolve(HsYarnOutput *out);
// As hs_builder_finish().
HsProgram *hs_yarn_finish_output(HsYarnOutput *out);

// Notes that memory ran out unless `ok`, and returns `ok`.
bool hs_yarn_has_memory(HsYarnOutput *out, bool ok);
HsOrigin hs_yarn_origin(HsYarnOutput *out, uint32_t at);
// Notes where a field of the newest node was written.
void hs_yarn_add_place(HsYarnOutput *out, HsField field, uint32_t at);

// ---- Ids. Each of these puts one in `id`. ----

// The line's #line tag, or else its title, a hash of its text and its occurrence.
void hs_yarn_name_line(HsYarnOutput *out, const HsYarnStatement *line);
// Such as "Title:set-1a2b3c". There is no hash if `text` is empty.
void hs_yarn_name_statement(HsYarnOutput *out, const char *kind, HsYarnSpan text);
// Such as "line:abc.once", after the first line from statement `first` on, which must be the next
// to get an id. Returns false if there is none before statement `end`.
bool hs_yarn_name_after_line(HsYarnOutput *out, uint32_t first, uint32_t end, const char *kind);

// ---- Nodes and links ----

// Begins a node named `id`, with a number added if that is taken, and leads the open exits to it.
uint32_t hs_yarn_begin_node(HsYarnOutput *out, unsigned traits, uint32_t at);
// Adds links that lead nowhere yet.
HsList hs_yarn_add_links(HsYarnOutput *out, uint32_t count);
void hs_yarn_add_exit(HsYarnOutput *out, uint32_t link);
// Gives the newest node one link, as an exit.
void hs_yarn_go_on(HsYarnOutput *out);
void hs_yarn_lead_exits_to(HsYarnOutput *out, uint32_t node);
void hs_yarn_link_to_label(HsYarnOutput *out, uint32_t link, uint32_t label);
// Sets the open exits aside, and begins a branch from `link`.
void hs_yarn_branch(HsYarnOutput *out, uint32_t link);

static inline uint32_t hs_yarn_scene_label(const HsYarnTree *tree, uint32_t scene)
{
    return tree->titles.count + scene;
}

static inline uint32_t hs_yarn_newest_node(const HsYarnOutput *out)
{
    return out->program->ids.list.count - 1;
}

#endif
