#include "runtime/inspect.h"

#include "runtime/calls.h"
#include "runtime/entities.h"
#include "runtime/eval.h"
#include "runtime/translation.h"

const HsProblems *hs_world_problems(const HearsayWorld *world)
{
    return &world->problems;
}

void hs_take_world_problems(HearsayWorld *world, HsProblems *problems)
{
    hs_problems_append(problems, &world->problems);
    hs_problems_free(&world->problems);
}

uint64_t hs_world_version(const HearsayWorld *world)
{
    return world->version;
}

bool hs_is_function_defined(const HearsayWorld *world, const char *name)
{
    return hs_names_find(&world->function_names, name) != HS_NONE;
}

bool hs_is_explaining(const HearsayWorld *world)
{
    return world->explain;
}

// ---- Programs and entities ----

const HsNames *hs_program_names(const HearsayWorld *world)
{
    return &world->program_names;
}

uint32_t hs_program_count(const HearsayWorld *world)
{
    return world->links.count;
}

const HsProgram *hs_program_at(const HearsayWorld *world, uint32_t number)
{
    return world->links.at[number]->program;
}

uint32_t hs_program_number(const HearsayWorld *world, const HsProgram *program)
{
    return hs_names_find(&world->program_names, program->name);
}

const HsNames *hs_lost_names(const HearsayWorld *world)
{
    return &world->lost_names;
}

const HsNames *hs_entity_names(const HearsayWorld *world)
{
    return &world->entity_names;
}

uint32_t hs_binding_count(const HearsayWorld *world)
{
    return world->bindings.count;
}

const HsBinding *hs_binding_at(const HearsayWorld *world, uint32_t number)
{
    return world->bindings.at[number];
}

const HsBinding *hs_find_binding(const HearsayWorld *world, const char *entity, const char *config)
{
    return hs_any_binding(world, entity, config);
}

const char *hs_visitor_name(const HearsayWorld *world, const HsBinding *binding)
{
    return world->entity_names.list.at[binding->owner];
}

bool hs_named_target(const HearsayWorld *world, const HsBinding *binding, const char *name,
                     const HsBinding **callee, uint32_t *target)
{
    HsCallTarget found = hs_find_call_target(world, binding->link, name);
    *callee = found.link != NULL ? hs_find_callee(world, binding, found.link) : NULL;
    *target = found.node;
    return *callee != NULL && *target != HS_NONE;
}

bool hs_call_target(const HearsayWorld *world, const HsBinding *binding, uint32_t node,
                    const HsBinding **callee, uint32_t *target)
{
    const char *name = hs_node_call(binding->program, node);
    return name != NULL && hs_named_target(world, binding, name, callee, target);
}

bool hs_has_several_configs(const HearsayWorld *world, const char *entity)
{
    const HsBinding *binding = hs_entity_binding(world, entity, NULL);
    return binding != NULL && world->entities.at[binding->entity].bindings->sibling != NULL;
}

const char *hs_untranslated_speaker(const HearsayWorld *world, const HsProgram *program,
                                    const char *speaker)
{
    const HsTextTable *table = &world->links.at[hs_program_number(world, program)]->translated;
    uint32_t number = hs_names_find(&table->speaker_names, speaker);
    return number != HS_NONE ? table->speakers.at[number] : speaker;
}

const char *hs_translated_text(const HearsayWorld *world, const HsProgram *program, uint32_t node,
                               bool label)
{
    return hs_node_text(world->links.at[hs_program_number(world, program)], node, label).text;
}

// ---- Flags and cells ----

const HsNames *hs_flag_names(const HearsayWorld *world)
{
    return &world->flag_names;
}

uint32_t hs_flag_count(const HearsayWorld *world)
{
    return world->flags.count;
}

uint32_t hs_find_flag(const HearsayWorld *world, const char *name)
{
    return hs_names_find(&world->flag_names, name);
}

HsFlagInfo hs_flag_info(const HearsayWorld *world, uint32_t flag)
{
    const HsFlag *known = &world->flags.at[flag];
    HsCell cell = known->cell != HS_NONE ? world->cells.at[known->cell] : (HsCell){0};
    return (HsFlagInfo){.name = world->flag_names.list.at[flag],
                        .cell = known->cell,
                        .type = known->type,
                        .is_set = cell.is_set,
                        .has_start = known->rank != HS_START_NONE,
                        .value = hs_cell_value(world, known->type, cell),
                        .start = hs_cell_value(world, known->type, hs_start_cell(known)),
                        .place = known->place};
}

uint32_t hs_cell_count(const HearsayWorld *world)
{
    return world->cells.count;
}

HsCell hs_cell_at(const HearsayWorld *world, uint32_t cell)
{
    return world->cells.at[cell];
}

uint32_t hs_cell_of_leaf(const HearsayWorld *world, const HsBinding *binding, HsExpr leaf)
{
    return hs_leaf_cell(world, binding, leaf);
}

uint32_t hs_flag_of_symbol(const HearsayWorld *world, const HsBinding *binding, uint32_t symbol)
{
    return world->cells.at[binding->flag_cells[symbol]].flag - 1U;
}

uint32_t hs_find_node_cell(const HearsayWorld *world, const char *entity, const char *node)
{
    uint32_t owner = hs_names_find(&world->entity_names, entity);
    return owner != HS_NONE ? hs_bound_cell(&world->entities.at[owner], node) : HS_NONE;
}

bool hs_evaluate(const HearsayWorld *world, const HsBinding *binding, uint32_t expr, int32_t *raw)
{
    HsEval eval = hs_peeker(world, binding, NULL);
    *raw = hs_eval(&eval, expr);
    return eval.error == NULL;
}

// ---- The talk ----

HsTalkInfo hs_talk_info(const HearsayWorld *world)
{
    const HsTalk *talk = &world->talk;
    bool at_menu = talk->phase == HS_WAITING;
    return (HsTalkInfo){.binding = talk->binding,
                        .line = talk->line,
                        .line_binding = talk->line_binding,
                        .at_menu = at_menu,
                        .menu = talk->menu,
                        .shown =
                            at_menu && talk->beat.kind == HEARSAY_MENU ? &talk->beat.menu : NULL,
                        .reason = talk->reason,
                        .error_node = talk->error_node};
}

bool hs_force_draws(HearsayWorld *world, const int32_t *values, uint32_t count)
{
    bool good = HS_RESERVE(&world->allocator, world->forced, (size_t)world->forced.count + count);
    for (uint32_t i = 0; good && i < count; i++) {
        world->forced.at[world->forced.count++] = values[i];
    }
    return good;
}

void hs_touch_world(HearsayWorld *world)
{
    world->version++;
}

void hs_set_start_hook(HearsayWorld *world, HsStartHook *hook, void *user)
{
    world->start_hook = hook;
    world->start_user = user;
}

void hs_set_enter_hook(HearsayWorld *world, HsEnterHook *hook, void *user)
{
    world->on_enter = hook;
    world->on_enter_user = user;
}

void hs_set_action_hook(HearsayWorld *world, HsActionHook hook)
{
    world->action_hook = hook;
}
