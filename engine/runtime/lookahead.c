// The look-ahead walks silent nodes depth first. It writes to the real world and takes the writes
// back on the way out, which gives each path its own scratch world without a copy.
#include "runtime/lookahead.h"

#include "runtime/explain.h"
#include "runtime/pick.h"
#include "runtime/prefetch.h"
#include "runtime/text.h"
#include "runtime/translation.h"

typedef struct {
    HearsayWorld *world;
    HsTalk *talk;
    HsEval eval;
    bool allow_fallback, explain;
    HsList rest;       // What is left of the list being read.
    uint32_t pass;     // The silent node that the list belongs to, or HS_NONE.
    uint32_t picked;   // The one reply that the list may give, or HS_NONE if it does not pick.
    uint32_t disabled; // Among the candidates.
    bool marked;       // Some candidate has a mark to clear.
} Look;

// Whether the node is on the path, or a candidate already.
static bool was_met(const HsTalk *talk, uint32_t number, const HsNode *node)
{
    return HS_SELDOM((node->traits & HS_MAY_RECUR) != 0) &&
           (talk->met.at[number / 8] >> (number % 8) & 1) != 0;
}

static void flip_mark(HsTalk *talk, uint32_t node)
{
    talk->met.at[node / 8] ^= (uint8_t)(1U << (node % 8));
}

// ---- Options ----

// Works out what depends on the option's own scratch world.
static void work_out_option(Look *look, HsCandidate *option)
{
    HsTalk *talk = look->talk;
    HsEval *eval = &look->eval;
    const HsProgram *program = talk->binding->program;
    const HsExtra *extra = hs_node_extra(program, option->node);
    option->enabled = extra->enabled_if == HS_NONE || hs_eval(eval, extra->enabled_if);
    if (hs_node_is(program, option->node, HS_HAS_CHECK)) {
        option->bonus = extra->check.skill != HS_NONE ? hs_eval(eval, extra->check.skill) : 0;
        option->difficulty = hs_eval(eval, extra->check.difficulty);
    }
    HsText label = hs_menu_text(talk->binding->link, option->node);
    if (!hs_is_plain_text(label)) {
        option->label = (uint32_t)talk->labels.length;
        hs_fill_text(eval, label, &talk->labels);
        hs_buffer_char(&talk->labels, '\0');
    }
    look->disabled += !option->enabled;
    if (!option->enabled && look->explain) {
        hs_note(look->world, talk, option->node, HS_DISABLED);
    }
}

// Out of line, so that a plain option pays nothing for it.
HS_NOINLINE static void finish_option(Look *look, HsCandidate *option, HsHiding hiding)
{
    const HsNode *node = &look->talk->binding->program->nodes.at[option->node];
    if (hiding != HS_VISIBLE) {
        if (look->explain) {
            hs_note(look->world, look->talk, option->node, hiding);
        }
        return;
    }
    if ((node->traits & HS_MAY_RECUR) != 0) {
        flip_mark(look->talk, option->node);
        look->marked = true;
    }
    if (!hs_is_plain(look->world, node)) {
        work_out_option(look, option);
    }
}

// A hidden option is written too, and then overwritten, which spares a branch that is hard to
// predict.
static void meet_option(Look *look, HsTalk *talk, uint32_t number, const HsNode *node)
{
    HsHiding hiding = hs_hiding(&look->eval, number, look->allow_fallback);
    HsCandidate *option = &talk->candidates.at[talk->candidates.count];
    *option = (HsCandidate){.node = number, .pass = look->pass, .label = HS_NONE, .enabled = true};
    talk->candidates.count += hiding == HS_VISIBLE;
    if (HS_SELDOM(look->explain || !hs_is_plain(look->world, node) ||
                  (node->traits & HS_MAY_RECUR) != 0)) {
        finish_option(look, option, hiding);
    }
}

// ---- Silent nodes and replies ----

static void open_list(Look *look, HsListName name)
{
    const HsProgram *program = look->talk->binding->program;
    look->rest = hs_named_list(program, name);
    look->picked = hs_node_is(program, name.node, HS_PICKS) && !name.fail
                       ? hs_pick(&look->eval, name.node, look->allow_fallback)
                       : HS_NONE;
}

static void pass_through(Look *look, uint32_t number, const HsNode *node)
{
    HsTalk *talk = look->talk;
    if (!HS_TALK_GROW(talk, talk->passes, talk->passes.count + 1)) {
        look->eval.error = HS_NO_MEMORY_TEXT;
        return;
    }
    talk->passes.at[talk->passes.count] =
        (HsPass){number, look->pass, look->rest, look->world->undo.count, look->picked};
    look->pass = talk->passes.count++;
    flip_mark(talk, number);
    if (node->commands != HS_NONE) {
        hs_execute(look->world, &look->eval, node->commands, NULL);
    }
    hs_count_visit(look->world, hs_node_cell(talk->binding, number));
    open_list(look, (HsListName){number, false});
}

static void back_out(Look *look)
{
    const HsPass *pass = &look->talk->passes.at[look->pass];
    hs_undo_to(look->world, pass->undo);
    flip_mark(look->talk, pass->node);
    look->rest = pass->rest;
    look->picked = pass->picked;
    look->pass = pass->parent;
}

// Returns false when the look can stop.
static bool meet_reply(Look *look, uint32_t number)
{
    if (look->talk->reply == HS_NONE) {
        look->talk->reply = number;
        look->talk->reply_pass = look->pass;
        return look->talk->candidates.count > 0;
    }
    if (look->explain && number != look->talk->reply) {
        hs_note(look->world, look->talk, number, HS_BEATEN_BY_REPLY);
    }
    return true;
}

// ---- The walk ----

static bool is_looked_through(const Look *look, const HsNode *node)
{
    return (node->traits & HS_IS_TRANSPARENT) != 0 &&
           ((node->traits & HS_WAITS) == 0 || look->talk->candidates.count > 0);
}

// For a node that is no option. Returns false when the look can stop.
HS_NOINLINE static bool meet_other(Look *look, uint32_t number, const HsNode *node)
{
    HsHiding hiding = hs_hiding(&look->eval, number, look->allow_fallback);
    if (hiding == HS_VISIBLE && look->picked != HS_NONE && look->picked != number) {
        hiding = HS_NOT_PICKED;
    }
    if (hiding == HS_VISIBLE && is_looked_through(look, node)) {
        pass_through(look, number, node);
    } else if (hiding == HS_VISIBLE) {
        return meet_reply(look, number);
    } else if (look->explain) {
        hs_note(look->world, look->talk, number, hiding);
    }
    return true;
}

// Returns the error that stopped it, or NULL.
static const char *walk(Look *look)
{
    HsTalk *talk = look->talk;
    const HsProgram *program = talk->binding->program;
    for (uint32_t met = 1;; met++) {
        while (look->rest.count == 0) {
            if (look->pass == HS_NONE) {
                return NULL;
            }
            back_out(look);
        }
        uint32_t number = talk->error_node = program->links.at[look->rest.first++];
        const HsNode *node = &program->nodes.at[number];
        look->rest.count--;
        if (met == HS_RUNAWAY) {
            return "one look-ahead met 10,000 nodes";
        }
        if (was_met(talk, number, node)) {
            continue;
        }
        if ((node->traits & HS_IS_OPTION) != 0) {
            hs_prefetch_next(program, node);
            meet_option(look, talk, number, node);
        } else if (!meet_other(look, number, node)) {
            return look->eval.error;
        }
        if (look->eval.error != NULL) {
            return look->eval.error;
        }
    }
}

HS_RARE static void note_unread(Look *look)
{
    if (look->talk->binding->program->is_yarn && look->picked == HS_NONE) {
        return; // The rest of the list is the other side of an `if`, or what follows it.
    }
    for (uint32_t i = 0; i < look->rest.count; i++) {
        uint32_t node = look->talk->binding->program->links.at[look->rest.first + i];
        // The real look never reads these, so their errors and draws do not count.
        HsEval eval = hs_peeker(look->world, look->talk->binding, look->talk);
        HsHiding hiding = hs_hiding(&eval, node, look->allow_fallback);
        if (node != look->talk->reply) {
            hs_note(look->world, look->talk, node,
                    hiding != HS_VISIBLE      ? hiding
                    : look->picked != HS_NONE ? HS_NOT_PICKED
                                              : HS_BEATEN_BY_REPLY);
        }
    }
}

// Takes back whatever an early stop left behind, and clears the marks.
static void finish_look(Look *look)
{
    HsTalk *talk = look->talk;
    for (;; back_out(look)) {
        if (look->explain && talk->error == NULL) {
            note_unread(look);
        }
        if (look->pass == HS_NONE) {
            break;
        }
    }
    for (uint32_t i = 0; look->marked && i < talk->candidates.count; i++) {
        talk->met.at[talk->candidates.at[i].node / 8] = 0;
    }
}

static HsFinding look_ahead(Look *look, HsListName list)
{
    HsTalk *talk = look->talk;
    open_list(look, list);
    talk->reply = HS_NONE;
    look->disabled = talk->passes.count = talk->candidates.count = 0;
    if (talk->labels.length > 0 || talk->labels.failed) {
        hs_buffer_clear(&talk->labels);
    }
    talk->error = walk(look);
    finish_look(look);
    talk->error = talk->labels.failed ? HS_NO_MEMORY_TEXT : talk->error;
    if (talk->error != NULL) {
        return HS_FOUND_ERROR;
    }
    bool is_menu = talk->candidates.count > look->disabled;
    if (look->explain && is_menu && talk->reply != HS_NONE) {
        hs_note(look->world, talk, look->talk->reply, HS_BEATEN_BY_MENU);
    }
    return is_menu ? HS_FOUND_MENU : talk->reply != HS_NONE ? HS_FOUND_REPLY : HS_FOUND_NOTHING;
}

HsFinding hs_decide(HearsayWorld *world, HsTalk *talk, HsListName list, bool explain)
{
    talk->error_node = list.node;
    if (!hs_reserve_undo(world)) {
        talk->error = HS_NO_MEMORY_TEXT;
        return HS_FOUND_ERROR;
    }
    Look look = {.world = world,
                 .talk = talk,
                 .eval = hs_evaluator(world, talk->binding, talk),
                 .explain = explain,
                 .pass = HS_NONE};
    uint32_t notes = explain ? hs_begin_notes(talk) : talk->notes.list.count;
    for (;; look.allow_fallback = true) {
        HsFinding finding = look_ahead(&look, list);
        if (finding != HS_FOUND_NOTHING || look.allow_fallback) {
            return finding;
        }
        talk->notes.list.count = notes;
    }
}
