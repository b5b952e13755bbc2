#include "qa/prove/translate.h"

#include "program/value.h"
#include "qa/explore/oracle.h"

#include <math.h>

void hs_translator_free(HsTranslator *translator)
{
    hs_free(NULL, translator->draws.at);
    hs_free(NULL, translator->scratch.at);
}

static void fail_if(HsTranslator *translator, HsTerm when, HsTerm condition)
{
    HsTerms *terms = &translator->model->terms;
    translator->error = hs_or(terms, translator->error, hs_and(terms, when, condition));
}

// ---- Values ----

HsTerm hs_translate_value(HsModel *model, HearsayValue value)
{
    if (value.type == HEARSAY_STRING) {
        uint32_t number = hs_names_add(&model->strings, value.string);
        model->explorer->failed |= number == HS_NONE;
        return hs_constant(&model->terms, (int32_t)number);
    }
    double number = hearsay_number(value);
    bool inexact = number != floor(number) || fabs(number) > HS_EXACT_UP_TO;
    return value.type == HEARSAY_DECIMAL && inexact ? hs_unknown(&model->terms)
                                                    : hs_constant(&model->terms, (int32_t)number);
}

static HearsayValue constant_value(const HsProgram *program, HsExpr constant)
{
    return hs_unpack(&program->strings, constant.type, constant.a);
}

static HsTerm read_variable(HsTranslator *translator, uint32_t variable)
{
    for (uint32_t i = translator->scratch.count; i > 0; i--) {
        if (translator->scratch.at[i - 1].variable == variable) {
            return translator->scratch.at[i - 1].value;
        }
    }
    return hs_variable_term(&translator->model->terms, variable);
}

static uint32_t variable_of(HsTranslator *translator, HsExpr leaf)
{
    HsModel *model = translator->model;
    bool passed = leaf.op == HS_OWN_PASSED || leaf.op == HS_OTHER_PASSED;
    return hs_model_variable(model, passed ? HS_OF_PASSED : HS_OF_CELL,
                             hs_cell_of_leaf(model->explorer->world, translator->binding, leaf), 0);
}

static HsTerm translate_leaf(HsTranslator *translator, HsExpr leaf)
{
    if (hs_is_constant(leaf)) {
        return hs_translate_value(translator->model,
                                  constant_value(translator->binding->program, leaf));
    }
    HsTerm value = read_variable(translator, variable_of(translator, leaf));
    return leaf.type == HEARSAY_BOOL ? hs_truth(&translator->model->terms, value) : value;
}

// ---- Calls ----

static HsTerm choice_variable(HsModel *model, HsVariableKind kind, HsTuple key, HsNumbers *list)
{
    uint32_t variable = hs_model_variable(
        model, kind, key.a,
        hs_explorer_number(model->explorer, &model->ranges, (HsTuple){key.b, key.c, 0, 0}));
    uint32_t place = 0;
    while (place < list->count && list->at[place] != variable) {
        place++;
    }
    if (place == list->count) {
        PUSH(model->explorer, *list, variable);
    }
    return hs_variable_term(&model->terms, variable);
}

HsTerm hs_translate_draw(HsTranslator *translator, int32_t site, int32_t low, int32_t high)
{
    return choice_variable(translator->model, HS_OF_DRAW,
                           (HsTuple){(uint32_t)site, (uint32_t)low, (uint32_t)high, 0},
                           &translator->draws);
}

uint32_t hs_add_draws(HsModel *model, const uint32_t *variables, uint32_t count, uint32_t next)
{
    for (uint32_t i = count; i > 0 && hs_model_is_sound(model); i--) {
        HsTuple range = model->ranges.list.at[model->variables.at[variables[i - 1]].detail];
        HsFlowStep step = {.kind = HS_FLOW_DRAW,
                           .variable = variables[i - 1],
                           .value = hs_constant(&model->terms, (int32_t)range.a),
                           .most = hs_constant(&model->terms, (int32_t)range.b)};
        next = hs_add_step_before(model, step, next);
    }
    return next;
}

static HsTerm translate_random(HsTranslator *translator, HsExpr call, const HsTerm *values,
                               HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    HsTerm empty = hs_term(terms, HS_TERM_LESS, values[1], values[0]);
    fail_if(translator, when, empty);
    bool fixed = hs_term_is(terms, values[0], HS_TERM_CONSTANT) &&
                 hs_term_is(terms, values[1], HS_TERM_CONSTANT) && empty == HS_NEVER;
    return fixed ? hs_translate_draw(translator, call.a, hs_constant_value(terms, values[0]),
                                     hs_constant_value(terms, values[1]))
                 : hs_unknown(terms);
}

static HsTerm translate_builtin(HsTranslator *translator, HsExpr call, const HsTerm *values,
                                uint32_t count, HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    // The model's values are whole, or unknown, so rounding leaves them alone.
    switch ((HsBuiltin)call.a) {
    case HS_MIN:
    case HS_MAX: break;
    case HS_ROUND:
    case HS_FLOOR:
    case HS_CEILING:
    case HS_TRUNCATE: return hs_term(terms, HS_TERM_ADD, values[0], HS_NEVER);
    case HS_STEP_UP: return hs_term(terms, HS_TERM_ADD, values[0], HS_ALWAYS);
    case HS_STEP_DOWN: return hs_term(terms, HS_TERM_SUBTRACT, values[0], HS_ALWAYS);
    case HS_ROUNDED_REMAINDER:
        fail_if(translator, when, hs_not(terms, hs_truth(terms, values[1])));
        return hs_term(terms, HS_TERM_REMAINDER, values[0], values[1]);
    case HS_PARSE:
    case HS_FORMAT:
        fail_if(translator, when, hs_truth(terms, hs_unknown(terms)));
        return hs_unknown(terms);
    default: return hs_unknown(terms);
    }
    HsTerm best = values[0];
    for (uint32_t i = 1; i < count; i++) {
        best = hs_term(terms, call.a == HS_MIN ? HS_TERM_MIN : HS_TERM_MAX, best, values[i]);
    }
    return best;
}

// The question that a call asks the host, or HS_NONE if that depends on the state.
static uint32_t fixed_question(HsTranslator *translator, uint32_t index)
{
    const HsProgram *program = translator->binding->program;
    uint32_t arguments[HS_MAX_ARGUMENTS];
    HearsayValue values[HS_MAX_ARGUMENTS];
    uint32_t count = hs_list_arguments(&program->code, index, arguments);
    for (uint32_t i = 0; i < count; i++) {
        HsExpr argument = program->code.exprs.at[arguments[i]];
        if (!hs_is_constant(argument)) {
            return HS_NONE;
        }
        values[i] = constant_value(program, argument);
    }
    const char *name = hs_program_string(program, (uint32_t)program->code.exprs.at[index].a);
    return hs_question_number(translator->model->explorer, &(HearsayEvent){name, values, count});
}

static HsTerm translate_host_call(HsTranslator *translator, uint32_t index, HsTerm when)
{
    HsModel *model = translator->model;
    HsTerms *terms = &model->terms;
    const HsProgram *program = translator->binding->program;
    HsExpr call = program->code.exprs.at[index];
    HsAnswers answers =
        hs_listed_answers(model->explorer, hs_program_string(program, (uint32_t)call.a));
    for (uint32_t i = 0; i < answers.count; i++) {
        HearsayType given = answers.at[i].type;
        bool serves =
            call.type == HEARSAY_NONE || given == call.type ||
            (given != HEARSAY_STRING && given != HEARSAY_DECIMAL && call.type != HEARSAY_STRING);
        fail_if(translator, when, serves ? HS_NEVER : hs_truth(terms, hs_unknown(terms)));
    }
    if (answers.count <= 1) {
        return answers.count == 1 ? hs_translate_value(model, answers.at[0]) : HS_NEVER;
    }
    uint32_t question = fixed_question(translator, index);
    if (question == HS_NONE) {
        return hs_unknown(terms);
    }
    HsTerm which = choice_variable(model, HS_OF_ANSWER,
                                   (HsTuple){question, 0, answers.count - 1, 0}, &model->asked);
    HsTerm value = HS_NEVER;
    for (uint32_t i = 0; i < answers.count; i++) {
        HsTerm chosen = hs_term(terms, HS_TERM_EQUAL, which, hs_constant(terms, (int32_t)i));
        HsTerm answer = hs_translate_value(model, answers.at[i]);
        if (answer != HS_NEVER) {
            value = hs_term(terms, HS_TERM_ADD, value,
                            answer == HS_ALWAYS ? chosen
                                                : hs_term(terms, HS_TERM_MULTIPLY, chosen, answer));
        }
    }
    return value;
}

static HsTerm translate_call(HsTranslator *translator, uint32_t index, HsTerm when)
{
    const HsCode *code = &translator->binding->program->code;
    HsExpr call = code->exprs.at[index];
    uint32_t arguments[HS_MAX_ARGUMENTS];
    HsTerm values[HS_MAX_ARGUMENTS] = {0};
    uint32_t count = hs_list_arguments(code, index, arguments);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = hs_translate(translator, arguments[i], when);
    }
    HsTerm value = call.op == HS_RANDOM ? translate_random(translator, call, values, when)
                   : call.op == HS_BUILTIN
                       ? translate_builtin(translator, call, values, count, when)
                       : translate_host_call(translator, index, when);
    return call.type == HEARSAY_BOOL ? hs_truth(&translator->model->terms, value) : value;
}

// ---- Operators ----

static HsTerm translate_logic(HsTranslator *translator, uint32_t index, HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    HsExpr expr = translator->binding->program->code.exprs.at[index];
    HsTerm left = hs_translate_condition(translator, (uint32_t)expr.a, when);
    HsTerm goes_on = expr.op == HS_AND ? left : hs_not(terms, left);
    HsTerm right = hs_translate_condition(translator, index - 1, hs_and(terms, when, goes_on));
    return expr.op == HS_AND ? hs_and(terms, left, right) : hs_or(terms, left, right);
}

static HsTerm translate_binary(HsTranslator *translator, uint32_t index, HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    HsExpr expr = translator->binding->program->code.exprs.at[index];
    HsTerm a = hs_translate(translator, (uint32_t)expr.a, when);
    HsTerm b = hs_translate(translator, index - 1, when);
    if (expr.op == HS_DIVIDE || expr.op == HS_REMAINDER) {
        fail_if(translator, when, hs_not(terms, hs_truth(terms, b)));
    }
    if (expr.type == HEARSAY_STRING || (expr.type == HEARSAY_DECIMAL && expr.op >= HS_DIVIDE)) {
        return hs_unknown(terms);
    }
    switch (expr.op) {
    case HS_EQUAL: return hs_term(terms, HS_TERM_EQUAL, a, b);
    case HS_NOT_EQUAL: return hs_not(terms, hs_term(terms, HS_TERM_EQUAL, a, b));
    case HS_LESS: return hs_term(terms, HS_TERM_LESS, a, b);
    case HS_GREATER: return hs_term(terms, HS_TERM_LESS, b, a);
    case HS_LESS_EQUAL: return hs_not(terms, hs_term(terms, HS_TERM_LESS, b, a));
    case HS_GREATER_EQUAL: return hs_not(terms, hs_term(terms, HS_TERM_LESS, a, b));
    default: return hs_term(terms, (HsTermOp)(HS_TERM_ADD + expr.op - HS_ADD), a, b);
    }
}

HsTerm hs_translate(HsTranslator *translator, uint32_t expr, HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    const HsExpr *root = &translator->binding->program->code.exprs.at[expr];
    if (hs_is_leaf(*root)) {
        return translate_leaf(translator, *root);
    }
    if (hs_is_call(*root)) {
        return translate_call(translator, expr, when);
    }
    if (hs_is_binary(*root)) {
        return root->op <= HS_AND ? translate_logic(translator, expr, when)
                                  : translate_binary(translator, expr, when);
    }
    HsTerm value = hs_translate(translator, expr - 1, when);
    if (root->op != HS_CONVERT) {
        return root->op == HS_NOT ? hs_not(terms, hs_truth(terms, value))
                                  : hs_term(terms, HS_TERM_SUBTRACT, HS_NEVER, value);
    }
    if ((root->type == HEARSAY_STRING) != (root[-1].type == HEARSAY_STRING) ||
        hs_term_is(terms, value, HS_TERM_UNKNOWN)) {
        value = hs_unknown(terms);
    }
    return root->type == HEARSAY_BOOL ? hs_truth(terms, value) : value;
}

HsTerm hs_translate_condition(HsTranslator *translator, uint32_t expr, HsTerm when)
{
    return expr == HS_NONE
               ? HS_ALWAYS
               : hs_truth(&translator->model->terms, hs_translate(translator, expr, when));
}

HsTerm hs_translate_rule(HsModel *model, HsRule rule)
{
    if (rule.code == NULL) {
        return HS_ALWAYS;
    }
    HsTranslator translator = {.model = model, .binding = rule.code};
    HsTerm holds = hs_translate_condition(&translator, hs_rule_expr(rule.code), HS_ALWAYS);
    hs_translator_free(&translator);
    return hs_and(&model->terms, holds, hs_not(&model->terms, translator.error));
}

// ---- Nodes ----

HsTerm hs_translate_visits(HsTranslator *translator, uint32_t node)
{
    return translate_leaf(translator,
                          (HsExpr){.op = HS_OWN_VISITS, .type = HEARSAY_INT, .a = (int32_t)node});
}

HsTerm hs_translate_visibility(HsTranslator *translator, uint32_t node, bool allow_fallback,
                               HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    const HsProgram *program = translator->binding->program;
    HsRetry retry = hs_node_is(program, node, HS_HAS_CHECK)
                        ? hs_node_extra(program, node)->check.retry
                        : HS_RETRY_ALWAYS;
    if (hs_node_is(program, node, HS_IS_FALLBACK) && !allow_fallback) {
        return HS_NEVER;
    }
    HsTerm fresh = HS_ALWAYS;
    if (hs_node_is(program, node, HS_IS_ONCE) || retry == HS_RETRY_NEVER) {
        fresh = hs_not(terms, hs_truth(terms, hs_translate_visits(translator, node)));
    }
    if (retry == HS_RETRY_UNTIL_PASSED) {
        HsExpr passed = {.op = HS_OWN_PASSED, .type = HEARSAY_BOOL, .a = (int32_t)node};
        fresh = hs_and(terms, fresh, hs_not(terms, translate_leaf(translator, passed)));
    }
    return hs_and(terms, fresh,
                  hs_translate_condition(translator, program->nodes.at[node].condition,
                                         hs_and(terms, when, fresh)));
}

void hs_translate_text(HsTranslator *translator, uint32_t first_piece, HsTerm when)
{
    const HsCode *code = &translator->binding->program->code;
    for (uint32_t i = first_piece; i != HS_NONE; i = code->pieces.at[i].last ? HS_NONE : i + 1) {
        if (code->pieces.at[i].value != HS_NONE) {
            hs_translate(translator, code->pieces.at[i].value, when);
        }
    }
}

static HsWrite add_to(HsTranslator *translator, uint32_t variable, HsTerm amount)
{
    return (HsWrite){variable, hs_term(&translator->model->terms, HS_TERM_ADD,
                                       read_variable(translator, variable), amount)};
}

HsWrite hs_translate_visit(HsTranslator *translator, uint32_t node)
{
    return add_to(translator,
                  variable_of(translator, (HsExpr){.op = HS_OWN_VISITS, .a = (int32_t)node}),
                  HS_ALWAYS);
}

typedef struct {
    HsExpr target;
    bool found;
} LeafQuery;

static void look_for_target(void *user, HsExpr leaf, HsField field, bool writes)
{
    (void)field, (void)writes;
    LeafQuery *query = user;
    query->found |= leaf.op == query->target.op && leaf.a == query->target.a;
}

HsWrite hs_translate_command(HsTranslator *translator, const HsCommand *command, HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    HsTerm value =
        command->value != HS_NONE ? hs_translate(translator, command->value, when) : HS_ALWAYS;
    if (command->verb >= HS_EMIT) {
        return (HsWrite){HS_NONE, value};
    }
    LeafQuery query = {hs_command_target(command), false};
    if (command->leaf.type == HEARSAY_STRING && hs_term_is(terms, value, HS_TERM_UNKNOWN)) {
        // A string that is joined to itself may grow past the limit.
        hs_visit_expr(translator->binding->program, command->value, HS_FIELD_COMMANDS,
                      look_for_target, &query);
        fail_if(translator, when, query.found ? hs_truth(terms, value) : HS_NEVER);
    }
    uint32_t variable = variable_of(translator, query.target);
    if (command->verb != HS_SET) {
        return add_to(translator, variable, value);
    }
    return (HsWrite){variable, command->leaf.type == HEARSAY_BOOL ? hs_truth(terms, value) : value};
}
