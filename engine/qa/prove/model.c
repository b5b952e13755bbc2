#include "qa/prove/model.h"

#include "program/value.h"
#include "qa/explore/actions.h"
#include "qa/prove/decimals.h"
#include "qa/prove/linear.h"
#include "story/regions.h"

enum { MOST_STEPS = 1500000, MOST_EDGES = 3000000, MOST_TERMS = 3000000 };

static bool has_footnote_reply(const HearsayWorld *world)
{
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        const HsProgram *program = hs_program_at(world, i);
        for (uint32_t node = 0; node < program->nodes.count; node++) {
            if (hs_node_is(program, node, HS_IS_FOOTNOTE) &&
                !hs_node_is(program, node, HS_IS_OPTION)) {
                return true;
            }
        }
    }
    return false;
}

bool hs_model_open(HsModel *model, HsExplorer *explorer, HsLessons *lessons)
{
    *model = (HsModel){.explorer = explorer,
                       .lessons = lessons,
                       .keeps_menus = has_footnote_reply(explorer->world)};
    explorer->failed |= !hs_terms_open(&model->terms);
    // After a failure, step, edge and variable 0 stand in for those that could not be added.
    PUSH(explorer, model->steps, (HsFlowStep){.kind = HS_FLOW_STOP});
    PUSH(explorer, model->edges, (HsFlowEdge){0});
    hs_model_variable(model, HS_OF_LAPS, 0, 0);
    return !explorer->failed;
}

void hs_model_close(HsModel *model)
{
    for (uint32_t i = 0; i < model->variables.count; i++) {
        hs_free(NULL, model->variables.at[i].writers.at);
        hs_free(NULL, model->variables.at[i].writes.at);
    }
    hs_terms_close(&model->terms);
    hs_tuples_free(&model->variable_keys);
    hs_tuples_free(&model->zones);
    hs_tuples_free(&model->ranges);
    void *blocks[] = {model->variables.at, model->steps.at,    model->edges.at,
                      model->sources.at,   model->entries.at,  model->rules.at,
                      model->sums.at,      model->summands.at, model->asked.at};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
}

bool hs_model_is_sound(const HsModel *model)
{
    model->explorer->failed |= model->terms.failed;
    return !model->explorer->failed && model->too_large == NULL;
}

// ---- Variables ----

static HearsayValue cell_value(const HsModel *model, uint32_t number)
{
    const HearsayWorld *world = model->explorer->world;
    HsCell cell = hs_cell_at(world, number);
    return cell.flag != 0 ? hs_flag_info(world, cell.flag - 1).value
                          : (HearsayValue){HEARSAY_INT, cell.value, ""};
}

uint32_t hs_model_variable(HsModel *model, HsVariableKind kind, uint32_t source, uint32_t detail)
{
    HsExplorer *explorer = model->explorer;
    uint32_t number =
        hs_explorer_number(explorer, &model->variable_keys, (HsTuple){kind, source, detail, 0});
    if (number == model->variables.count) {
        HsModelVariable variable = {.kind = kind, .source = source, .detail = detail};
        if (kind == HS_OF_CELL) {
            HsScale start = hs_quantity_of(&model->terms, cell_value(model, source)).scale;
            HsScale learnt = model->lessons->cells[source].scale;
            variable.scale = start > learnt ? start : learnt;
            variable.is_string = cell_value(model, source).type == HEARSAY_STRING;
        }
        PUSH(explorer, model->variables, variable);
    }
    return explorer->failed ? 0 : number;
}

HsTerm hs_choice_variable(HsModel *model, HsVariableKind kind, uint32_t source, HsRange range,
                          HsNumbers *list)
{
    HsTuple ends = {(uint32_t)range.low, (uint32_t)range.high, 0, 0};
    uint32_t variable = hs_model_variable(
        model, kind, source, hs_explorer_number(model->explorer, &model->ranges, ends));
    uint32_t place = 0;
    while (place < list->count && list->at[place] != variable) {
        place++;
    }
    if (place == list->count) {
        PUSH(model->explorer, *list, variable);
    }
    return hs_variable_term(&model->terms, variable);
}

HsTerm hs_fit_variable(HsModel *model, uint32_t variable, HsQuantity value)
{
    HsModelVariable *cell = &model->variables.at[variable];
    if (value.scale > cell->scale && cell->kind == HS_OF_CELL) {
        model->lessons->cells[cell->source].scale = cell->scale = value.scale;
        model->lessons->are_new = true;
    }
    return cell->scale == HS_WHOLE ? value.term : hs_as_decimal(&model->terms, value);
}

uint32_t hs_zone_number(HsModel *model, uint32_t spot)
{
    uint32_t zone = hs_zone_of(model->explorer->story, spot);
    model->explorer->failed |= zone == HS_NONE;
    return zone != HS_NONE
               ? hs_explorer_number(model->explorer, &model->zones, (HsTuple){.a = zone})
               : 0;
}

static int32_t read_cell(HsModel *model, const HsModelVariable *variable)
{
    HsCell cell = hs_cell_at(model->explorer->world, variable->source);
    if (variable->is_string) {
        return hs_string_number(&model->terms, cell_value(model, variable->source).string);
    }
    if (variable->scale != HS_WHOLE) {
        return hs_decimal_key(cell.is_decimal ? hs_float(cell.value) : (float)cell.value);
    }
    int32_t value = cell.is_decimal ? hs_whole_part((double)hs_float(cell.value)) : cell.value;
    return variable->capped && value > 1 ? 1 : value;
}

static int32_t read_difference(const HsModel *model, HsTerm term)
{
    HsLinear sum = {0};
    int64_t value = 0;
    hs_add_linear(&model->terms, &sum, term, 1);
    for (uint32_t i = 0; i < sum.count; i++) {
        uint32_t cell = model->variables.at[sum.multiples[i].variable].source;
        value += (int64_t)sum.multiples[i].factor * hs_cell_at(model->explorer->world, cell).value;
    }
    return hs_saturate(value);
}

int32_t hs_read_variable(HsModel *model, uint32_t variable, uint32_t spot)
{
    const HsModelVariable *read = &model->variables.at[variable];
    const HsExplorer *explorer = model->explorer;
    switch (read->kind) {
    case HS_OF_CELL: return read_cell(model, read);
    case HS_OF_PASSED: return hs_cell_at(explorer->world, read->source).is_set;
    case HS_OF_REMAINDER:
        return hs_cell_at(explorer->world, read->source).value % (int32_t)read->detail;
    case HS_OF_DIFFERENCE: return read_difference(model, read->source);
    case HS_OF_ZONE: return (int32_t)hs_zone_number(model, spot);
    case HS_OF_DRAW:
    case HS_OF_ANSWER: return (int32_t)model->ranges.list.at[read->detail].a;
    default: return 0;
    }
}

HsRange hs_values_between(const HsModelVariable *variable, int64_t low, int64_t high)
{
    int64_t stride = variable->stride;
    low = low > variable->low ? low : variable->low;
    high = high < variable->high ? high : variable->high;
    if (stride > 1) {
        low += low == INT32_MIN ? 0 : ((variable->start - low) % stride + stride) % stride;
        high -= high == INT32_MAX ? 0 : ((high - variable->start) % stride + stride) % stride;
    }
    return low <= high ? (HsRange){(int32_t)low, (int32_t)high} : (HsRange){1, 0};
}

void hs_name_variable(const HsModel *model, uint32_t variable, HsBuffer *out)
{
    const HsModelVariable *named = &model->variables.at[variable];
    if (named->kind <= HS_OF_REMAINDER) {
        hs_name_cell(model->explorer, named->source, out);
    } else if (named->kind == HS_OF_DIFFERENCE) {
        HsLinear sum = {0};
        hs_add_linear(&model->terms, &sum, named->source, 1);
        hs_name_variable(model, sum.multiples[0].variable, out);
    } else {
        hs_buffer_put(out,
                      named->kind == HS_OF_ZONE ? "the hero's place" : "a value within a talk");
    }
}

// ---- Steps ----

uint32_t hs_add_step(HsModel *model, HsFlowStep step, const HsFlowEdge *edges, uint32_t count)
{
    if (model->steps.count >= MOST_STEPS || model->edges.count >= MOST_EDGES ||
        model->terms.table.list.count >= MOST_TERMS) {
        model->too_large = "the story has too many branches for the prover";
    }
    if (!hs_model_is_sound(model)) {
        return 0;
    }
    step.unit = model->entries.count;
    step.edges = (HsList){model->edges.count, 0};
    for (uint32_t i = 0; i < count; i++) {
        if (edges[i].guard != HS_NEVER) {
            PUSH(model->explorer, model->edges, edges[i]);
            step.edges.count++;
        }
    }
    PUSH(model->explorer, model->steps, step);
    return model->explorer->failed ? 0 : model->steps.count - 1;
}

uint32_t hs_add_step_before(HsModel *model, HsFlowStep step, uint32_t next)
{
    return hs_add_step(model, step, &(HsFlowEdge){.guard = HS_ALWAYS, .to = next}, 1);
}

uint32_t hs_add_assignment(HsModel *model, uint32_t variable, HsTerm value, uint32_t next)
{
    return hs_add_step_before(
        model, (HsFlowStep){.kind = HS_FLOW_ASSIGN, .variable = variable, .value = value}, next);
}

uint32_t hs_add_branch(HsModel *model, HsTerm condition, uint32_t then, uint32_t otherwise)
{
    if (condition <= HS_ALWAYS || then == otherwise) {
        return condition == HS_NEVER ? otherwise : then;
    }
    HsFlowEdge edges[] = {{.guard = condition, .to = then},
                          {.guard = hs_not(&model->terms, condition), .to = otherwise}};
    return hs_add_step(model, (HsFlowStep){.kind = HS_FLOW_BRANCH}, edges, 2);
}

uint32_t hs_add_walk(HsModel *model, uint32_t spot, uint32_t next)
{
    return hs_add_assignment(model, hs_model_variable(model, HS_OF_ZONE, 0, 0),
                             hs_constant(&model->terms, (int32_t)hs_zone_number(model, spot)),
                             next);
}

int32_t hs_amount_added(const HsModel *model, const HsFlowStep *step)
{
    HsTermParts sum = hs_parts(&model->terms, step->value);
    if (sum.op != HS_TERM_ADD || !hs_term_is(&model->terms, sum.b, HS_TERM_CONSTANT)) {
        return 0;
    }
    HsTermParts left = hs_parts(&model->terms, sum.a);
    return left.op == HS_TERM_VARIABLE && left.a == step->variable
               ? hs_constant_value(&model->terms, sum.b)
               : 0;
}

void hs_list_variables(HsModel *model, HsTerm term, HsNumbers *variables)
{
    HsTuples met = {0};
    hs_explorer_number(model->explorer, &met, (HsTuple){.a = term});
    for (uint32_t i = 0; i < met.list.count; i++) {
        HsTermParts parts = hs_parts(&model->terms, met.list.at[i].a);
        if (parts.op == HS_TERM_VARIABLE) {
            PUSH(model->explorer, *variables, parts.a);
        } else if (parts.op > HS_TERM_UNKNOWN) {
            hs_explorer_number(model->explorer, &met, (HsTuple){.a = parts.a});
            hs_explorer_number(model->explorer, &met, (HsTuple){.a = parts.b});
        }
    }
    hs_tuples_free(&met);
}

HsNumbers hs_list_steps(HsModel *model, HsFlowKind kind, HsFlowKind other, uint32_t first,
                        uint32_t end)
{
    HsNumbers steps = {0};
    for (uint32_t i = first; i < end; i++) {
        if (model->steps.at[i].kind == kind || model->steps.at[i].kind == other) {
            PUSH(model->explorer, steps, i);
        }
    }
    return steps;
}

HsNodeRef hs_node_near(const HsModel *model, uint32_t step)
{
    uint32_t unit = model->steps.at[step].unit;
    for (uint32_t i = step; i <= model->entries.at[unit]; i++) {
        if (model->steps.at[i].kind == HS_FLOW_ENTER) {
            return model->steps.at[i].at;
        }
    }
    for (uint32_t i = step; i-- > hs_first_step(model, unit);) {
        if (model->steps.at[i].kind == HS_FLOW_ENTER) {
            return model->steps.at[i].at;
        }
    }
    return (HsNodeRef){0};
}
