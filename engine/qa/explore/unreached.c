#include "qa/explore/unreached.h"

#include "program/print.h"
#include "qa/explore/explorer.h"

#include <string.h>

typedef struct {
    bool has_source; // Some node or talk leads to it.
    bool is_listed;
    HsListName offered_by; // A list that a player comes to. Its node is HS_NONE for none.
    bool is_called;        // By a node that is reached.
    const HsActor *actor;  // Who starts a talk or a bark with it, or NULL.
} NodeFacts;

typedef struct {
    const HsExploration *result;
    HsExplorer *explorer;
    NodeFacts *facts;
    HS_ARRAY(HsNodeRef) stack;
} Survey;

static NodeFacts *facts_of(const Survey *survey, HsNodeRef at)
{
    return &survey->facts[hs_node_index(survey->explorer, at)];
}

// NULL if it calls nothing that is known.
static HsNodeRef callee_of(const Survey *survey, HsNodeRef at)
{
    const HearsayWorld *world = survey->explorer->world;
    const char *name =
        hs_node_is(at.config, at.node, HS_CALLS) ? hs_node_call(at.config, at.node) : NULL;
    const char *slash = name != NULL ? strrchr(name, '/') : NULL;
    const HsProgram *config = name != NULL && slash == NULL ? at.config : NULL;
    for (uint32_t i = 0; slash != NULL && i < hs_program_count(world); i++) {
        const char *other = hs_program_at(world, i)->name;
        bool same =
            strlen(other) == (size_t)(slash - name) && strncmp(other, name, strlen(other)) == 0;
        config = same ? hs_program_at(world, i) : config;
    }
    uint32_t node = config != NULL ? hs_find_id(config, slash != NULL ? slash + 1 : name) : HS_NONE;
    return (HsNodeRef){node != HS_NONE ? config : NULL, node};
}

static void note_successors(Survey *survey, HsNodeRef at)
{
    bool reached = hs_was_reached(survey->result, at.config, at.node);
    for (int fail = 0; fail < 2; fail++) {
        HsListName name = {at.node, fail};
        HsList list = hs_named_list(at.config, name);
        for (uint32_t i = list.first; i < list.first + list.count; i++) {
            NodeFacts *facts = facts_of(survey, (HsNodeRef){at.config, at.config->links.at[i]});
            facts->has_source = true;
            facts->offered_by = reached ? name : facts->offered_by;
        }
    }
    HsNodeRef callee = callee_of(survey, at);
    if (callee.config != NULL) {
        facts_of(survey, callee)->has_source = true;
        facts_of(survey, callee)->is_called |= reached;
    }
}

static void gather_facts(Survey *survey)
{
    const HsExplorer *explorer = survey->explorer;
    for (uint32_t i = 0; i < survey->result->node_count; i++) {
        survey->facts[i].offered_by.node = HS_NONE;
    }
    for (uint32_t i = 0; i < hs_program_count(explorer->world); i++) {
        HsNodeRef at = {hs_program_at(explorer->world, i), 0};
        for (; at.node < at.config->nodes.count; at.node++) {
            note_successors(survey, at);
        }
    }
    for (uint32_t i = 0; i < explorer->actions.count; i++) {
        const HsStoryAction *action = &explorer->actions.at[i];
        if (action->kind == HS_ACTION_TALK || action->kind == HS_ACTION_NEAR) {
            const HsActor *actor = explorer->speakers.at[action->speaker].actor;
            facts_of(survey, (HsNodeRef){actor->config, action->node})->actor = actor;
        }
    }
}

// ---- Reasons ----

static void put_condition(HsBuffer *out, const char *before, const HsProgram *config, uint32_t expr)
{
    hs_buffer_put(out, before);
    hs_print_expr(config, expr, out);
}

// A reply that was reached and comes before it in the list, or HS_NONE. `certain` says whether that
// one has no condition.
static uint32_t find_rival(const Survey *survey, HsNodeRef at, HsListName name, bool *certain)
{
    HsList list = hs_named_list(at.config, name);
    uint32_t rival = HS_NONE;
    bool is_later = false;
    for (uint32_t i = list.first; i < list.first + list.count && !*certain; i++) {
        uint32_t other = at.config->links.at[i];
        bool is_option = hs_node_is(at.config, other, HS_IS_OPTION);
        is_later |= other == at.node;
        // A reply loses to an earlier one, and to any option; an option only to an earlier reply.
        bool beats = hs_node_is(at.config, at.node, HS_IS_OPTION) ? !is_option && !is_later
                                                                  : is_option || !is_later;
        if (beats && hs_was_reached(survey->result, at.config, other)) {
            rival = other;
            *certain =
                at.config->nodes.at[other].condition == HS_NONE &&
                !hs_node_is(at.config, other,
                            HS_IS_ONCE | HS_IS_FALLBACK | HS_IS_TRANSPARENT | HS_HAS_CHECK) &&
                hs_node_extra(at.config, other)->enabled_if == HS_NONE &&
                !hs_node_is(at.config, name.node, HS_PICKS);
        }
    }
    return rival;
}

static void explain_offered(const Survey *survey, HsNodeRef at, HsListName name, HsBuffer *out)
{
    uint32_t condition = at.config->nodes.at[at.node].condition;
    uint32_t enabled_if = hs_node_extra(at.config, at.node)->enabled_if;
    bool certain = false;
    uint32_t rival = name.node != HS_NONE ? find_rival(survey, at, name, &certain) : HS_NONE;
    if (rival != HS_NONE && (certain || (condition == HS_NONE && enabled_if == HS_NONE))) {
        hs_buffer_format(out, "'%s'%s always comes first", hs_node_id(at.config, rival),
                         certain ? "" : ", or another,");
    } else if (condition != HS_NONE || enabled_if != HS_NONE) {
        hs_buffer_put(out, rival != HS_NONE ? "whenever its turn comes, this is false: "
                                            : "this never holds there: ");
        if (condition != HS_NONE) {
            put_condition(out, "", at.config, condition);
        }
        if (enabled_if != HS_NONE) {
            put_condition(out, condition != HS_NONE ? ", with enabledIf " : "", at.config,
                          enabled_if);
        }
    } else if (name.node != HS_NONE && hs_node_is(at.config, name.node, HS_HAS_CHECK)) {
        hs_buffer_format(out, "the check of '%s' never %s", hs_node_id(at.config, name.node),
                         name.fail ? "fails" : "passes");
    } else {
        hs_buffer_put(out, hs_node_is(at.config, at.node, HS_IS_FALLBACK)
                               ? "it is a fallback, and something else is always there"
                               : "the talk never gets past what leads to it");
    }
}

static void explain_start(const Survey *survey, HsNodeRef at, const HsActor *actor, HsBuffer *out)
{
    const char *joint = "";
    if (actor->map != NULL) {
        hs_buffer_format(out, "the hero never comes to '%s' on %s", actor->name, actor->map->name);
        joint = ", or ";
    }
    if (actor->present_if.code != NULL) {
        hs_buffer_format(out, "%s while this holds: %s", actor->map != NULL ? "" : "no talk begins",
                         actor->present_if.text);
        joint = ", or ";
    }
    if (joint[0] == '\0' || at.config->nodes.at[at.node].condition != HS_NONE) {
        hs_buffer_put(out, joint);
        explain_offered(survey, at, (HsListName){.node = HS_NONE}, out);
    }
}

static const char *explain(const Survey *survey, HsNodeRef at)
{
    const NodeFacts *facts = facts_of(survey, at);
    HsBuffer text = {0};
    uint32_t number = 0;
    if (facts->offered_by.node != HS_NONE || facts->is_called) {
        explain_offered(survey, at, facts->offered_by, &text);
    } else if (facts->actor != NULL) {
        explain_start(survey, at, facts->actor, &text);
    } else if (strncmp(hs_node_id(at.config, at.node), "on_", 3) == 0) {
        hs_buffer_put(&text, "its event never happens within earshot while it can show");
    } else {
        hs_buffer_put(&text, facts->has_source ? "only nodes that are not reached lead to it"
                                               : "nothing leads to it");
    }
    return hs_explorer_keep_text(survey->explorer, &survey->explorer->steps, &text, &number);
}

// ---- Stretches ----

static bool is_gate(const NodeFacts *facts)
{
    return facts->offered_by.node != HS_NONE || facts->is_called || facts->actor != NULL ||
           !facts->has_source;
}

static void claim(Survey *survey, HsNodeRef at)
{
    if (at.config != NULL && !facts_of(survey, at)->is_listed && !is_gate(facts_of(survey, at)) &&
        hs_is_unreachable(survey->result, at.config, at.node)) {
        facts_of(survey, at)->is_listed = true;
        PUSH(survey->explorer, survey->stack, at);
    }
}

static uint32_t count_behind(Survey *survey, HsNodeRef gate)
{
    facts_of(survey, gate)->is_listed = true;
    survey->stack.count = 0;
    PUSH(survey->explorer, survey->stack, gate);
    for (uint32_t i = 0; i < survey->stack.count; i++) {
        HsNodeRef at = survey->stack.at[i];
        for (int fail = 0; fail < 2; fail++) {
            HsList list = hs_named_list(at.config, (HsListName){at.node, fail});
            for (uint32_t k = list.first; k < list.first + list.count; k++) {
                claim(survey, (HsNodeRef){at.config, at.config->links.at[k]});
            }
        }
        claim(survey, callee_of(survey, at));
    }
    return survey->stack.count - 1;
}

// The first round takes the gates, and the second the loops that nothing else leads to.
static void list_round(Survey *survey, bool only_gates, HsCutOffs *list)
{
    const HearsayWorld *world = survey->explorer->world;
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        HsNodeRef at = {hs_program_at(world, i), 0};
        for (; at.node < at.config->nodes.count; at.node++) {
            const NodeFacts *facts = facts_of(survey, at);
            if (!facts->is_listed && (!only_gates || is_gate(facts)) &&
                hs_is_unreachable(survey->result, at.config, at.node)) {
                HsCutOff cut_off = {at.config, at.node, count_behind(survey, at),
                                    explain(survey, at)};
                PUSH(survey->explorer, *list, cut_off);
            }
        }
    }
}

bool hs_list_cut_offs(const HsExploration *result, HsCutOffs *list)
{
    HsExplorer *explorer = result->explorer;
    Survey survey = {result, explorer,
                     hs_explorer_scratch(explorer, result->node_count, sizeof(NodeFacts)),
                     .stack = {0}};
    if (survey.facts != NULL) {
        gather_facts(&survey);
        list_round(&survey, true, list);
        list_round(&survey, false, list);
    }
    hs_free(NULL, survey.facts);
    hs_free(NULL, survey.stack.at);
    return !explorer->failed;
}
