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
    HsDecision reply;  // The first candidate that is not an option.
} Look;

static bool is_marked(const HsTalk *talk, uint32_t node)
{
    return (talk->met.at[node / 8] >> (node % 8) & 1) != 0;
}

static void flip_mark(HsTalk *talk, uint32_t node)
{
    talk->met.at[node / 8] ^= (uint8_t)(1U << (node % 8));
}

// ---- Options ----

// Works out what depends on the option's own scratch world.
HS_NOINLINE static void work_out_option(Look *look, HsCandidate *option)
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

// A hidden option is written too, and then overwritten, which spares a branch that is hard to
// predict.
static void meet_option(Look *look, uint32_t number, const HsNode *node, bool visible)
{
    HsTalk *talk = look->talk;
    HsCandidate *option = &talk->candidates.at[talk->candidates.count];
    *option = (HsCandidate){.node = number, .pass = look->pass, .label = HS_NONE, .enabled = true};
    talk->candidates.count += visible;
    hs_prefetch_next(talk->binding->program, node);
    if ((node->traits & HS_MAY_RECUR) != 0 && visible) {
        flip_mark(talk, number);
        look->marked = true;
    }
    if (!hs_is_plain(look->world, node) && visible) {
        work_out_option(look, option);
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
    if (look->reply.finding == HS_FOUND_NOTHING) {
        look->reply = (HsDecision){HS_FOUND_REPLY, number, look->pass};
        return look->talk->candidates.count > 0;
    }
    if (look->explain && number != look->reply.node) {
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

// Returns false when the look can stop.
static bool meet(Look *look, uint32_t number, const HsNode *node)
{
    if ((node->traits & HS_MAY_RECUR) != 0 && is_marked(look->talk, number)) {
        return true;
    }
    HsHiding hiding = hs_hiding(&look->eval, number, look->allow_fallback);
    bool is_option = (node->traits & HS_IS_OPTION) != 0;
    if (!is_option && hiding == HS_VISIBLE && look->picked != HS_NONE && look->picked != number) {
        hiding = HS_NOT_PICKED;
    }
    if (look->explain && hiding != HS_VISIBLE) {
        hs_note(look->world, look->talk, number, hiding);
    }
    if (is_option) {
        meet_option(look, number, node, hiding == HS_VISIBLE);
    } else if (hiding == HS_VISIBLE && is_looked_through(look, node)) {
        pass_through(look, number, node);
    } else if (hiding == HS_VISIBLE) {
        return meet_reply(look, number);
    }
    return true;
}

// Most lists hold only options that a condition alone can hide. This reads as many of those as the
// list starts with, to the same effect as meet() but with its state in registers. Returns how many.
static uint32_t meet_simple_options(Look *look)
{
    enum { TRAITS = HS_IS_OPTION | HS_MAY_RECUR | HS_IS_ONCE | HS_IS_FALLBACK };
    HsTalk *talk = look->talk;
    const HsProgram *program = talk->binding->program;
    const uint32_t *links = &program->links.at[look->rest.first];
    const HsNode *nodes = program->nodes.at;
    HsCandidate *option = talk->candidates.at;
    uint32_t met = 0;
    for (uint32_t count = look->rest.count; met < count; met++) {
        const HsNode *node = &nodes[links[met]];
        if ((node->traits & TRAITS) != HS_IS_OPTION || node->extra != 0) {
            break;
        }
        *option = (HsCandidate){links[met], HS_NONE, HS_NONE, .enabled = true};
        hs_prefetch_next(program, node);
        option += node->condition == HS_NONE || hs_eval(&look->eval, node->condition);
        if (look->eval.error != NULL) {
            talk->error_node = links[met];
            break;
        }
    }
    talk->candidates.count = (uint32_t)(option - talk->candidates.at);
    look->rest = (HsList){look->rest.first + met, look->rest.count - met};
    return met;
}

// Returns the error that stopped it, or NULL.
static const char *walk(Look *look)
{
    const HsProgram *program = look->talk->binding->program;
    uint32_t met = 1;
    if (!look->explain && !look->world->translated && look->eval.error == NULL &&
        look->rest.count > 0 && look->rest.count < HS_RUNAWAY) {
        met += meet_simple_options(look);
        if (look->eval.error != NULL) {
            return look->eval.error;
        }
    }
    for (;; met++) {
        while (look->rest.count == 0) {
            if (look->pass == HS_NONE) {
                return NULL;
            }
            back_out(look);
        }
        uint32_t node = program->links.at[look->rest.first++];
        look->rest.count--;
        bool goes_on = met < HS_RUNAWAY && meet(look, node, &program->nodes.at[node]);
        if (!goes_on || look->eval.error != NULL) {
            look->talk->error_node = node;
            return look->eval.error != NULL ? look->eval.error
                   : met == HS_RUNAWAY      ? "one look-ahead met 10,000 nodes"
                                            : NULL;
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
        if (node != look->reply.node) {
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

static HsDecision look_ahead(Look *look, HsListName list)
{
    HsTalk *talk = look->talk;
    open_list(look, list);
    look->disabled = talk->passes.count = talk->candidates.count = 0;
    if (talk->labels.length > 0 || talk->labels.failed) {
        hs_buffer_clear(&talk->labels);
    }
    talk->error = walk(look);
    finish_look(look);
    talk->error = talk->labels.failed ? HS_NO_MEMORY_TEXT : talk->error;
    if (talk->error != NULL) {
        return (HsDecision){.finding = HS_FOUND_ERROR};
    }
    bool is_menu = talk->candidates.count > look->disabled;
    if (look->explain && is_menu && look->reply.finding == HS_FOUND_REPLY) {
        hs_note(look->world, talk, look->reply.node, HS_BEATEN_BY_MENU);
    }
    return is_menu ? (HsDecision){.finding = HS_FOUND_MENU} : look->reply;
}

HsDecision hs_decide(HearsayWorld *world, HsTalk *talk, HsListName list, bool explain)
{
    talk->error_node = list.node;
    if (!hs_reserve_undo(world)) {
        talk->error = HS_NO_MEMORY_TEXT;
        return (HsDecision){.finding = HS_FOUND_ERROR};
    }
    Look look = {.world = world,
                 .talk = talk,
                 .eval = hs_evaluator(world, talk->binding, talk),
                 .explain = explain,
                 .pass = HS_NONE,
                 .reply.finding = HS_FOUND_NOTHING};
    uint32_t notes = explain ? hs_begin_notes(talk) : talk->notes.list.count;
    for (;; look.allow_fallback = true) {
        HsDecision decision = look_ahead(&look, list);
        if (decision.finding != HS_FOUND_NOTHING || look.allow_fallback) {
            return decision;
        }
        talk->notes.list.count = notes;
    }
}
