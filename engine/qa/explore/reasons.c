#include "qa/explore/reasons.h"

#include "program/print.h"

#include <string.h>

enum { MOST_NAMED = 3 };

// Adds item `index` of a list such as " 'a', 'b' or 'c'".
static void put_name(HsBuffer *out, const char *name, uint32_t index, uint32_t count)
{
    hs_buffer_format(out, "%s '%s'", index == 0 ? "" : index + 1 < count ? "," : " or", name);
}

// ---- Flags that never change ----

typedef struct {
    HsReason *reason;
    const HsProgram *config;
    uint32_t named[MOST_NAMED], count;
    const char *unset[MOST_NAMED]; // Those of them that no node sets at all.
    uint32_t unset_count;
} Naming;

// Counts the nodes that set the flag, and gives the first. HS_NONE if one may be reached.
static uint32_t count_lost_setters(const HsReason *reason, uint32_t flag, const HsFlagUse **first)
{
    uint32_t count = 0;
    for (const HsFlagUse *use = hs_first_use(&reason->usage, flag); use != NULL;
         use = hs_next_use(&reason->usage, use)) {
        if (use->sets &&
            (use->config == NULL || !hs_is_unreachable(reason->result, use->config, use->node))) {
            return HS_NONE;
        }
        *first = use->sets && count++ == 0 ? use : *first;
    }
    return count;
}

static void name_if_never_set(void *user, HsExpr leaf, HsField field, bool writes)
{
    (void)field;
    Naming *naming = user;
    const HsProgram *config = naming->config;
    if (writes || leaf.op != HS_FLAG || config->flags.at[leaf.a].is_own ||
        naming->count == MOST_NAMED) {
        return;
    }
    const char *name = config->flag_names.list.at[leaf.a];
    uint32_t flag = hs_find_flag(naming->reason->usage.world, name);
    for (uint32_t i = 0; i < naming->count; i++) {
        flag = naming->named[i] != flag ? flag : HS_NONE;
    }
    const HsFlagUse *first = NULL;
    uint32_t setters = flag != HS_NONE ? count_lost_setters(naming->reason, flag, &first) : HS_NONE;
    if (setters == HS_NONE) {
        return;
    }
    HsBuffer *hint = &naming->reason->hint;
    naming->named[naming->count++] = flag;
    if (first == NULL) {
        naming->unset[naming->unset_count++] = name;
    } else {
        hs_buffer_format(hint, "%s'%s' is set only by %s/%s%s, which no player reaches",
                         hint->length > 0 ? "; " : "", name, first->config->name,
                         hs_node_id(first->config, first->node), setters > 1 ? " and others" : "");
    }
}

// Leaves out each bool that starts as the player would have it, since that is not to blame.
static void name_culprits(Naming *naming, uint32_t expr, bool wanted)
{
    const HsProgram *config = naming->config;
    const HearsayWorld *world = naming->reason->usage.world;
    HsExpr root = config->code.exprs.at[expr];
    uint32_t flag = root.op == HS_FLAG && root.type == HEARSAY_BOOL
                        ? hs_find_flag(world, config->flag_names.list.at[root.a])
                        : HS_NONE;
    if (root.op == HS_AND || root.op == HS_OR) {
        name_culprits(naming, (uint32_t)root.a, wanted);
        name_culprits(naming, expr - 1, wanted);
    } else if (root.op == HS_NOT) {
        name_culprits(naming, expr - 1, !wanted);
    } else if (flag == HS_NONE || (hs_flag_info(world, flag).start.number != 0) != wanted) {
        hs_visit_expr(config, expr, HS_FIELD_ID, name_if_never_set, naming);
    }
}

// `wanted` is what the condition would have to be.
static void hint_at_flags(HsReason *reason, const HsProgram *config, uint32_t expr, bool wanted)
{
    HsBuffer *hint = &reason->hint;
    Naming naming = {.reason = reason, .config = config};
    name_culprits(&naming, expr, wanted);
    if (naming.unset_count > 0) {
        hs_buffer_format(hint, "%sno node sets", hint->length > 0 ? "; " : "");
        for (uint32_t i = 0; i < naming.unset_count; i++) {
            put_name(hint, naming.unset[i], i, naming.unset_count);
        }
        hs_buffer_put(hint, ", and neither does hostFlags");
    }
}

static void put_condition(HsReason *reason, const char *before, const HsProgram *config,
                          uint32_t expr, bool wanted)
{
    if (expr != HS_NONE) {
        hs_buffer_put(&reason->why, before);
        hs_print_expr(config, expr, &reason->why);
        hint_at_flags(reason, config, expr, wanted);
    }
}

static void put_rule(HsReason *reason, const char *before, HsRule rule, bool wanted)
{
    if (rule.code != NULL) {
        hs_buffer_format(&reason->why, "%s%s", before, rule.text);
        hint_at_flags(reason, rule.code->program, hs_rule_expr(rule.code), wanted);
    }
}

// ---- Nodes ----

// A reply that was reached and comes before it in the list, or HS_NONE. `certain` says whether that
// one has no condition.
static uint32_t find_rival(const HsReason *reason, HsNodeRef at, HsListName name, bool *certain)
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
        if (beats && hs_was_reached(reason->result, at.config, other)) {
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

// A look-ahead enters a silent node only on the way to something that shows.
static bool may_lead_nowhere(const HsProgram *config, uint32_t node)
{
    HsList next = config->nodes.at[node].next;
    bool may = hs_node_is(config, node, HS_IS_TRANSPARENT) && !config->is_yarn;
    for (uint32_t i = next.first; may && i < next.first + next.count; i++) {
        uint32_t other = config->links.at[i];
        may = config->nodes.at[other].condition != HS_NONE ||
              hs_node_extra(config, other)->enabled_if != HS_NONE ||
              hs_node_is(config, other, HS_IS_TRANSPARENT);
    }
    return may;
}

static void explain_unconditional(HsReason *reason, HsNodeRef at, HsListName list)
{
    const HsProgram *config = at.config;
    if (may_lead_nowhere(config, at.node)) {
        uint32_t first = config->links.at[config->nodes.at[at.node].next.first];
        hs_buffer_put(&reason->why, "it is silent, and all that follows it is hidden or disabled");
        put_condition(reason, ", the first by ", config, config->nodes.at[first].condition, true);
    } else if (list.node != HS_NONE && hs_node_is(config, list.node, HS_HAS_CHECK)) {
        hs_buffer_format(&reason->why, "the check of '%s' never %s", hs_node_id(config, list.node),
                         list.fail ? "fails" : "passes");
    } else {
        hs_buffer_put(&reason->why, hs_node_is(config, at.node, HS_IS_FALLBACK)
                                        ? "it is a fallback, and something else is always there"
                                        : "the talk never gets past what leads to it");
    }
}

void hs_explain_offered(HsReason *reason, HsNodeRef at, HsListName list)
{
    const HsProgram *config = at.config;
    uint32_t condition = config->nodes.at[at.node].condition;
    uint32_t enabled_if = hs_node_extra(config, at.node)->enabled_if;
    bool is_conditional = condition != HS_NONE || enabled_if != HS_NONE;
    bool certain = false;
    uint32_t rival = list.node != HS_NONE ? find_rival(reason, at, list, &certain) : HS_NONE;
    bool leads_nowhere = may_lead_nowhere(config, at.node);
    if (rival != HS_NONE && (certain || !(is_conditional || leads_nowhere))) {
        hs_buffer_format(&reason->why, "'%s'%s always comes first", hs_node_id(config, rival),
                         certain ? "" : ", or another,");
        put_condition(reason, "; its condition is ", config, config->nodes.at[rival].condition,
                      false);
    } else if (is_conditional) {
        hs_buffer_put(&reason->why, leads_nowhere ? "all that follows it is hidden, or " : "");
        hs_buffer_put(&reason->why, rival != HS_NONE ? "whenever its turn comes, this is false: "
                                                     : "this never holds there: ");
        put_condition(reason, "", config, condition, true);
        put_condition(reason, condition != HS_NONE ? ", with enabledIf " : "", config, enabled_if,
                      true);
    } else {
        explain_unconditional(reason, at, list);
        if (rival != HS_NONE) {
            hs_buffer_format(&reason->why, ", unless '%s' comes first", hs_node_id(config, rival));
        }
    }
}

void hs_explain_start(HsReason *reason, HsNodeRef at, const HsActor *actor)
{
    put_rule(reason,
             actor->map != NULL ? "the hero never finds it there, as this presentIf is false: "
                                : "no talk begins, as this presentIf is false: ",
             actor->present_if, true);
    if (actor->present_if.code == NULL || at.config->nodes.at[at.node].condition != HS_NONE) {
        hs_buffer_put(&reason->why, actor->present_if.code != NULL ? ", or " : "");
        hs_explain_offered(reason, at, (HsListName){.node = HS_NONE});
    }
}

// ---- Maps ----

void hs_explain_sealed(HsReason *reason, const HsSealedRegion *region)
{
    HsBuffer *why = &reason->why;
    const HsActors *behind = &region->behind;
    hs_buffer_put(why, "the hero never comes to");
    for (uint32_t i = 0; i < behind->count && i < MOST_NAMED; i++) {
        put_name(why, behind->at[i]->name, i, behind->count);
    }
    if (behind->count > MOST_NAMED) {
        hs_buffer_format(why, " or %u more", (unsigned)(behind->count - MOST_NAMED));
    }
    if (region->door != NULL) {
        hs_buffer_format(why, ", beyond the door '%s' on %s", region->door->name,
                         region->map->name);
        put_rule(reason, ", as this presentIf is false: ", region->door->present_if, true);
    } else if (region->actor != NULL) {
        hs_buffer_format(why, ", beyond %s'%s' on %s",
                         region->actor->solid ? "" : "the touch trigger of ", region->actor->name,
                         region->map->name);
        put_rule(reason, ", which stays while this holds: ", region->actor->present_if, false);
    } else {
        hs_buffer_format(why, " on %s", region->map->name);
    }
}
