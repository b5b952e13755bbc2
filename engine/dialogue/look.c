// The look-ahead walks silent nodes depth first. It writes to the real world and takes the writes
// back on the way out, which gives each path its own scratch world without a copy.
#include "dialogue/look.h"

#include "dialogue/prefetch.h"
#include "dialogue/translation.h"

typedef struct {
    HearsayWorld *world;
    HsTalk *talk;
    const HsConfig *config;
    HsEval eval;
    bool allow_fallback, explain;
    HsList rest;   // What is left of the list being read.
    uint32_t pass; // The silent node that the list belongs to, or HS_NONE.
    bool any_enabled;
    HsDecision reply; // The first candidate that is not an option.
} Look;

static bool was_met(const HsTalk *talk, uint32_t node)
{
    return (talk->met.at[node / 8] >> (node % 8) & 1) != 0;
}

static void flip_met(HsTalk *talk, uint32_t node)
{
    talk->met.at[node / 8] ^= (uint8_t)(1U << (node % 8));
}

static void pass_through(Look *look, uint32_t number)
{
    HsTalk *talk = look->talk;
    const HsNode *node = &look->config->nodes.at[number];
    talk->passes.at[talk->passes.count] =
        (HsPass){number, look->pass, look->rest, look->world->undo.count};
    look->pass = talk->passes.count++;
    look->rest = node->next;
    flip_met(talk, number);
    if (node->commands != HS_NONE) {
        hs_execute(look->world, &look->eval, node->commands, NULL);
    }
    hs_count_visit(look->world, hs_node_cell(talk->role, number));
}

static void back_out(Look *look)
{
    const HsPass *pass = &look->talk->passes.at[look->pass];
    hs_undo_to(look->world, pass->undo);
    flip_met(look->talk, pass->node);
    look->rest = pass->rest;
    look->pass = pass->parent;
}

// Works out what depends on the option's own scratch world.
static void work_out_option(HsEval *eval, HsTalk *talk, HsCandidate *option)
{
    const HsConfig *config = talk->role->config;
    const HsExtra *extra = hs_node_extra(config, option->node);
    option->enabled = extra->enabled_if == HS_NONE || hs_eval(eval, extra->enabled_if);
    if ((config->nodes.at[option->node].traits & HS_HAS_CHECK) != 0) {
        option->bonus = extra->check.skill != HS_NONE ? hs_eval(eval, extra->check.skill) : 0;
        option->difficulty = hs_eval(eval, extra->check.difficulty);
    }
    HsText label = hs_menu_text(eval->world, config, option->node);
    if (label.pieces != NULL) {
        option->label = (uint32_t)talk->labels.length;
        hs_fill_text(eval, label, &talk->labels);
        hs_buffer_char(&talk->labels, '\0');
    }
}

static void add_option(Look *look, uint32_t node)
{
    HsTalk *talk = look->talk;
    HsCandidate *option = &talk->candidates.at[talk->candidates.count++];
    *option = (HsCandidate){.node = node, .pass = look->pass, .label = HS_NONE, .enabled = true};
    flip_met(talk, node);
    if (!hs_is_plain(look->world, &look->config->nodes.at[node])) {
        work_out_option(&look->eval, talk, option);
    }
    if (!option->enabled && look->explain) {
        hs_note(look->world, talk, node, HS_DISABLED);
    }
    look->any_enabled |= option->enabled;
}

// Returns false when the look can stop.
static bool meet(Look *look, uint32_t node)
{
    HsHiding hiding = hs_hiding(&look->eval, node, look->allow_fallback);
    uint16_t traits = look->config->nodes.at[node].traits;
    if (hiding != HS_VISIBLE) {
        if (look->explain) {
            hs_note(look->world, look->talk, node, hiding);
        }
    } else if ((traits & HS_IS_OPTION) != 0) {
        add_option(look, node);
    } else if ((traits & HS_IS_SEE_THROUGH) != 0) {
        pass_through(look, node);
    } else if (look->reply.finding == HS_FOUND_NOTHING) {
        look->reply = (HsDecision){HS_FOUND_REPLY, node, look->pass};
        return look->talk->candidates.count > 0;
    } else if (look->explain && node != look->reply.node) {
        hs_note(look->world, look->talk, node, HS_BEATEN_BY_REPLY);
    }
    return true;
}

// Returns the trouble that stopped it, or NULL.
static const char *walk(Look *look)
{
    HsTalk *talk = look->talk;
    for (uint32_t met = 1;; met++) {
        while (look->rest.count == 0) {
            if (look->pass == HS_NONE) {
                return NULL;
            }
            back_out(look);
        }
        uint32_t node = look->config->links.at[look->rest.first++];
        look->rest.count--;
        bool goes_on = met < HS_RUNAWAY && (was_met(talk, node) || meet(look, node));
        if (!goes_on || look->eval.divided_by_zero) {
            talk->trouble_node = node;
            return look->eval.divided_by_zero ? "division by zero"
                   : met == HS_RUNAWAY        ? "one look-ahead met 10,000 nodes"
                                              : NULL;
        }
    }
}

static void note_unread(Look *look)
{
    for (uint32_t i = 0; i < look->rest.count; i++) {
        uint32_t node = look->config->links.at[look->rest.first + i];
        HsEval eval = look->eval; // The real look never reads these, so their faults do not count.
        HsHiding hiding = hs_hiding(&eval, node, look->allow_fallback);
        if (node != look->reply.node) {
            hs_note(look->world, look->talk, node,
                    hiding != HS_VISIBLE ? hiding : HS_BEATEN_BY_REPLY);
        }
    }
}

// Takes back whatever an early stop left behind.
static void finish_look(Look *look)
{
    for (;; back_out(look)) {
        if (look->explain && look->talk->trouble == NULL) {
            note_unread(look);
        }
        if (look->pass == HS_NONE) {
            break;
        }
    }
    for (uint32_t i = 0; i < look->talk->candidates.count; i++) {
        flip_met(look->talk, look->talk->candidates.at[i].node);
    }
}

static void forget_last_look(HsTalk *talk)
{
    talk->passes.count = talk->candidates.count = 0;
    if (talk->labels.length > 0 || talk->labels.failed) {
        hs_buffer_clear(&talk->labels);
    }
}

static HsDecision look_ahead(Look *look, HsList list)
{
    HsTalk *talk = look->talk;
    look->rest = list;
    forget_last_look(talk);
    talk->trouble = walk(look);
    finish_look(look);
    talk->trouble = talk->labels.failed ? HS_TROUBLE_MEMORY : talk->trouble;
    if (talk->trouble != NULL) {
        return (HsDecision){.finding = HS_FOUND_TROUBLE};
    }
    if (look->any_enabled && look->explain && look->reply.finding == HS_FOUND_REPLY) {
        hs_note(look->world, talk, look->reply.node, HS_BEATEN_BY_MENU);
    }
    return look->any_enabled ? (HsDecision){.finding = HS_FOUND_MENU} : look->reply;
}

HsDecision hs_decide(HearsayWorld *world, HsTalk *talk, HsList list, bool explain)
{
    talk->trouble_node = HS_NONE;
    if (!hs_reserve_undo(world)) {
        talk->trouble = HS_TROUBLE_MEMORY;
        return (HsDecision){.finding = HS_FOUND_TROUBLE};
    }
    Look look = {.world = world,
                 .talk = talk,
                 .config = talk->role->config,
                 .eval = hs_evaluator(world, talk->role),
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

HsFinding hs_list_options(const HearsayWorld *world, HsTalk *talk, HsList list)
{
    const HsConfig *config = talk->role->config;
    const uint32_t *links = config->links.at;
    HsEval eval = hs_evaluator(world, talk->role);
    HsCandidate *option = talk->candidates.at;
    uint32_t disabled = 0;
    forget_last_look(talk);
    for (uint32_t i = list.first; i < list.first + list.count; i++) {
        const HsNode *node = &config->nodes.at[links[i]];
        hs_prefetch_next(config, node);
        bool visible = hs_hiding(&eval, links[i], false) == HS_VISIBLE;
        // A hidden option is written too, and then overwritten, which spares a branch.
        *option =
            (HsCandidate){.node = links[i], .pass = HS_NONE, .label = HS_NONE, .enabled = true};
        if (!hs_is_plain(world, node) && visible) {
            work_out_option(&eval, talk, option);
            disabled += !option->enabled;
        }
        option += visible;
    }
    talk->candidates.count = (uint32_t)(option - talk->candidates.at);
    if (talk->labels.failed) {
        talk->trouble = HS_TROUBLE_MEMORY;
        return HS_FOUND_TROUBLE;
    }
    bool is_menu = talk->candidates.count > disabled && !eval.divided_by_zero;
    return is_menu ? HS_FOUND_MENU : HS_FOUND_NOTHING;
}
