#include "qa/usage.h"

// One pass over some code. With a role it notes only `SELF.` flags, and without one only the rest,
// so that a config which many entities share lists its other flags once.
typedef struct {
    HsUsage *usage;
    const HsCode *code;
    const HsRole *role;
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

static void scan_leaf(Scan *scan, HsExpr leaf, bool sets)
{
    if (leaf.op == (scan->role != NULL ? HS_SELF_FLAG : HS_FLAG)) {
        const HearsayWorld *world = scan->usage->world;
        uint32_t cell = scan->role != NULL ? scan->role->self_cells[leaf.a] : (uint32_t)leaf.a;
        scan->use.sets = sets;
        add_use(scan->usage, hs_cell_flag(world, cell), scan->use);
    }
}

static void scan_expr(Scan *scan, uint32_t index)
{
    if (index == HS_NONE) {
        return;
    }
    HsExpr expr = scan->code->exprs.at[index];
    if (hs_is_leaf(expr)) {
        scan_leaf(scan, expr, false);
        return;
    }
    if (hs_is_binary(expr)) {
        scan_expr(scan, (uint32_t)expr.a);
    }
    scan_expr(scan, index - 1);
}

static void scan_text(Scan *scan, uint32_t first)
{
    for (uint32_t i = first; i != HS_NONE; i = scan->code->pieces.at[i].last ? HS_NONE : i + 1) {
        scan_expr(scan, scan->code->pieces.at[i].value);
    }
}

static void scan_commands(Scan *scan, uint32_t first)
{
    for (uint32_t i = first; i != HS_NONE; i = scan->code->commands.at[i].last ? HS_NONE : i + 1) {
        const HsCommand *command = &scan->code->commands.at[i];
        if (command->verb == HS_SET || command->verb == HS_INCREASE) {
            scan_leaf(scan, hs_command_target(command), true);
        }
        scan_expr(scan, command->value);
    }
}

static void scan_node(Scan *scan, const HsConfig *config, uint32_t number)
{
    const HsNode *node = &config->nodes.at[number];
    const HsExtra *extra = hs_node_extra(config, number);
    scan->use.node = number;
    scan->use.field = HS_FIELD_CONDITION;
    scan_expr(scan, node->condition);
    scan->use.field = HS_FIELD_ENABLED_IF;
    scan_expr(scan, extra->enabled_if);
    scan->use.field = HS_FIELD_COMMANDS;
    scan_commands(scan, node->commands);
    scan->use.field = HS_FIELD_WORDS;
    scan_text(scan, extra->words_pieces);
    scan->use.field = HS_FIELD_LABEL;
    scan_text(scan, extra->label_pieces);
    if (node->traits & HS_HAS_CHECK) {
        scan->use.field = HS_FIELD_CHECK;
        scan_expr(scan, extra->check.skill);
        scan_expr(scan, extra->check.difficulty);
    }
}

static void scan_config(HsUsage *usage, const HsConfig *config, const HsRole *role)
{
    Scan scan = {usage, &config->code, role, {.config = config}};
    scan.use.entity = role != NULL ? role->name : NULL;
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        scan_node(&scan, config, node);
    }
}

bool hs_usage_build(HsUsage *usage, const HearsayWorld *world)
{
    *usage = (HsUsage){.world = world};
    for (uint32_t i = 0; i < world->configs.count; i++) {
        scan_config(usage, world->configs.at[i], NULL);
    }
    for (uint32_t i = 0; i < world->roles.count; i++) {
        const HsRole *role = world->roles.at[i];
        if (role->config->self_flags.count > 0) {
            scan_config(usage, role->config, role);
        }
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

void hs_usage_add_rule(HsUsage *usage, uint32_t rule, const char *what, HsPlace place)
{
    Scan scan = {usage, &usage->world->rules, NULL, outside_use(usage, false, what, place)};
    scan_expr(&scan, rule);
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
