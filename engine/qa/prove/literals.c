#include "qa/prove/literals.h"

#include "program/value.h"
#include "qa/explore/actions.h"

static void add_literal(HsModel *model, HsLiterals *literals, HearsayValue value)
{
    for (uint32_t i = 0; i < literals->count; i++) {
        HearsayValue known = literals->at[i];
        if (value.type == HEARSAY_STRING ? strcmp(known.string, value.string) == 0
                                         : hearsay_number(known) == hearsay_number(value)) {
            return;
        }
    }
    PUSH(model->explorer, *literals, value);
}

static void add_from_program(HsModel *model, HsLiterals *literals, const HsProgram *program,
                             const char *name)
{
    uint32_t flag = hs_names_find(&program->flag_names, name);
    for (uint32_t i = 0; flag != HS_NONE && i < program->code.commands.count; i++) {
        const HsCommand *command = &program->code.commands.at[i];
        if (command->verb == HS_SET && (uint32_t)command->target == flag &&
            hs_is_constant(program->code.exprs.at[command->value])) {
            HsExpr value = program->code.exprs.at[command->value];
            add_literal(model, literals, hs_unpack(&program->strings, value.type, value.a));
        }
    }
}

HsLiterals hs_list_literals(HsModel *model, const HsBinding *binding, uint32_t expr)
{
    HsExplorer *explorer = model->explorer;
    HsExpr leaf = binding->program->code.exprs.at[expr];
    HsLiterals literals = {0};
    if (leaf.op != HS_FLAG || leaf.type == HEARSAY_BOOL) {
        return literals;
    }
    uint32_t cell = hs_cell_of_leaf(explorer->world, binding, leaf);
    add_literal(model, &literals,
                hs_flag_info(explorer->world, hs_cell_at(explorer->world, cell).flag - 1).value);
    for (uint32_t i = 0; i < hs_program_count(explorer->world); i++) {
        add_from_program(model, &literals, hs_program_at(explorer->world, i),
                         binding->program->flag_names.list.at[leaf.a]);
    }
    for (uint32_t i = 0; i < explorer->story->host_flags.count; i++) {
        const HsHostFlag *flag = &explorer->story->host_flags.at[i];
        for (uint32_t k = 0; hs_host_flag_cell(explorer, flag) == cell && k < flag->values.count;
             k++) {
            add_literal(model, &literals, flag->values.at[k]);
        }
    }
    return literals;
}
