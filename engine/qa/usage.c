#include "qa/usage.h"

// One pass over a program. With a binding it notes only `SELF.` flags, and without one only the
// rest, so that a config which many entities share lists its other flags once.
typedef struct {
    HsUsage *usage;
    const HsProgram *program;
    const HsBinding *binding;
    HsFlagUse use;
} Scan;

static bool is_same_user(const HsFlagUse *a, const HsFlagUse *b)
{
    return a->config == b->config && a->node == b->node && a->what == b->what;
}

static void add_use(HsUsage *usage, uint32_t flag, HsFlagUse use)
{
    while (usage->flags.count <= flag && !usage->failed) {
        usage->failed = !HS_PUSH(NULL, usage->flags, (HsFlagUses){0});
    }
    if (usage->failed) {
        return;
    }
    HsFlagUses *uses = &usage->flags.at[flag];
    uint32_t latest = uses->latest[use.sets];
    if (latest != 0 && is_same_user(&usage->uses.at[latest - 1], &use)) {
        return;
    }
    if (!HS_PUSH(NULL, usage->uses, use)) {
        usage->failed = true;
        return;
    }
    *(uses->last == 0 ? &uses->first : &usage->uses.at[uses->last - 1].next) = usage->uses.count;
    uses->last = uses->latest[use.sets] = usage->uses.count;
    ++*(use.sets ? &uses->sets : &uses->reads);
}

static void scan_leaf(void *user, HsExpr leaf, HsField field, bool sets)
{
    Scan *scan = user;
    const HearsayWorld *world = scan->usage->world;
    if (leaf.op == HS_FLAG && scan->program->flags.at[leaf.a].is_own == (scan->binding != NULL)) {
        scan->use.field = field;
        scan->use.sets = sets;
        add_use(scan->usage,
                scan->binding != NULL
                    ? hs_flag_of_symbol(world, scan->binding, (uint32_t)leaf.a)
                    : hs_find_flag(world, scan->program->flag_names.list.at[leaf.a]),
                scan->use);
    }
}

static void scan_config(HsUsage *usage, const HsProgram *config, const HsBinding *binding)
{
    Scan scan = {usage, config, binding, {.config = config}};
    scan.use.entity = binding != NULL ? binding->name : NULL;
    for (; scan.use.node < config->nodes.count; scan.use.node++) {
        hs_visit_node(config, scan.use.node, scan_leaf, &scan);
    }
}

bool hs_usage_build(HsUsage *usage, const HearsayWorld *world)
{
    *usage = (HsUsage){.world = world};
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        scan_config(usage, hs_program_at(world, i), NULL);
    }
    for (uint32_t i = 0; i < hs_binding_count(world); i++) {
        const HsBinding *binding = hs_binding_at(world, i);
        scan_config(usage, binding->program, binding);
    }
    return !usage->failed;
}

void hs_usage_free(HsUsage *usage)
{
    hs_free(NULL, usage->uses.at);
    hs_free(NULL, usage->flags.at);
    hs_arena_free(&usage->arena);
    *usage = (HsUsage){0};
}

static HsFlagUse outside_use(HsUsage *usage, bool sets, const char *what, HsPlace place)
{
    HsFlagUse use = {.sets = sets, .what = hs_arena_string(&usage->arena, what), .place = place};
    use.place.file = hs_arena_string(&usage->arena, place.file != NULL ? place.file : "");
    usage->failed |= use.what == NULL || use.place.file == NULL;
    return use;
}

void hs_usage_add(HsUsage *usage, uint32_t flag, bool sets, const char *what, HsPlace place)
{
    if (flag != HS_NONE) {
        add_use(usage, flag, outside_use(usage, sets, what, place));
    }
}

void hs_usage_add_rule(HsUsage *usage, const HsBinding *rule, const char *what, HsPlace place)
{
    Scan scan = {usage, rule->program, NULL, outside_use(usage, false, what, place)};
    hs_visit_node(rule->program, 0, scan_leaf, &scan);
}

static const HsFlagUse *use_at(const HsUsage *usage, uint32_t index)
{
    return index == 0 ? NULL : &usage->uses.at[index - 1];
}

const HsFlagUse *hs_first_use(const HsUsage *usage, uint32_t flag)
{
    return flag < usage->flags.count ? use_at(usage, usage->flags.at[flag].first) : NULL;
}

const HsFlagUse *hs_next_use(const HsUsage *usage, const HsFlagUse *use)
{
    return use_at(usage, use->next);
}

uint32_t hs_count_uses(const HsUsage *usage, uint32_t flag, bool sets)
{
    if (flag >= usage->flags.count) {
        return 0;
    }
    return sets ? usage->flags.at[flag].sets : usage->flags.at[flag].reads;
}
