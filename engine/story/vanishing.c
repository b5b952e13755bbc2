#include "story/vanishing.h"

#include "runtime/inspect.h"

static void note_commands(const HearsayWorld *world, const HsBinding *binding, bool *cleared)
{
    const HsCode *code = &binding->program->code;
    for (uint32_t i = 0; i < code->commands.count; i++) {
        const HsCommand *command = &code->commands.at[i];
        if (command->verb == HS_SET || command->verb == HS_INCREASE) {
            HsExpr value = code->exprs.at[command->value];
            cleared[hs_cell_of_leaf(world, binding, hs_command_target(command))] |=
                command->leaf.type != HEARSAY_BOOL || value.op != HS_CONSTANT || value.a == 0;
        }
    }
}

bool *hs_find_cleared_cells(const HsStory *story)
{
    const HearsayWorld *world = story->world;
    bool *cleared = hs_alloc(NULL, hs_cell_count(world) + 1, sizeof *cleared);
    for (uint32_t i = 0; cleared != NULL && i < hs_binding_count(world); i++) {
        note_commands(world, hs_binding_at(world, i), cleared);
    }
    for (uint32_t i = 0; cleared != NULL && i < story->host_flags.count; i++) {
        cleared[hs_flag_info(world, hs_find_flag(world, story->host_flags.at[i].name)).cell] = true;
    }
    return cleared;
}

// Whether the condition can change only to `last`.
static bool settles(const HearsayWorld *world, const bool *cleared, const HsBinding *rule,
                    uint32_t index, bool last)
{
    HsExpr expr = rule->program->code.exprs.at[index];
    if (expr.op == HS_NOT) {
        return settles(world, cleared, rule, index - 1, !last);
    }
    if (expr.op == HS_AND || expr.op == HS_OR) {
        return settles(world, cleared, rule, (uint32_t)expr.a, last) &&
               settles(world, cleared, rule, index - 1, last);
    }
    return hs_is_constant(expr) || (hs_is_leaf(expr) && expr.type == HEARSAY_BOOL && last &&
                                    !cleared[hs_cell_of_leaf(world, rule, expr)]);
}

bool hs_stays_false(const HsStory *story, const bool *cleared, HsRule rule)
{
    return rule.code == NULL ||
           settles(story->world, cleared, rule.code, hs_rule_expr(rule.code), false);
}
