#include "qa/prove/translate.h"

#include "program/value.h"
#include "qa/prove/questions.h"
#include "runtime/machine.h"

static HsQuantity translate_value(HsTranslator *translator, uint32_t expr, HsTerm when);

void hs_translator_free(HsTranslator *translator)
{
    hs_free(NULL, translator->draws.at);
    hs_free(NULL, translator->sites.at);
    hs_free(NULL, translator->scratch.at);
}

static void fail_if(HsTranslator *translator, HsTerm when, HsTerm condition)
{
    HsTerms *terms = &translator->model->terms;
    translator->error = hs_or(terms, translator->error, hs_and(terms, when, condition));
}

static HsQuantity whole(HsTerm term)
{
    return (HsQuantity){term, HS_WHOLE};
}

// ---- Values ----

// As runtime/eval.c gives a number to an expression of this type.
static HsQuantity number_as(HsTerms *terms, HsQuantity value, HearsayType type)
{
    return type == HEARSAY_BOOL  ? whole(hs_truth(terms, value.term))
           : type == HEARSAY_INT ? whole(hs_as_whole(terms, value))
                                 : value;
}

static HsQuantity read_variable(HsTranslator *translator, uint32_t variable)
{
    HsScale scale = translator->model->variables.at[variable].scale;
    for (uint32_t i = translator->scratch.count; i > 0; i--) {
        if (translator->scratch.at[i - 1].variable == variable) {
            return (HsQuantity){translator->scratch.at[i - 1].value, scale};
        }
    }
    return (HsQuantity){hs_variable_term(&translator->model->terms, variable), scale};
}

static uint32_t variable_of(HsTranslator *translator, HsExpr leaf)
{
    HsModel *model = translator->model;
    bool passed = leaf.op == HS_OWN_PASSED || leaf.op == HS_OTHER_PASSED;
    return hs_model_variable(model, passed ? HS_OF_PASSED : HS_OF_CELL,
                             hs_cell_of_leaf(model->explorer->world, translator->binding, leaf), 0);
}

static HsQuantity translate_leaf(HsTranslator *translator, HsExpr leaf)
{
    HsTerms *terms = &translator->model->terms;
    const HsNames *strings = &translator->binding->program->strings;
    return hs_is_constant(leaf)
               ? hs_quantity_of(terms, hs_unpack(strings, leaf.type, leaf.a))
               : number_as(terms, read_variable(translator, variable_of(translator, leaf)),
                           leaf.type);
}

// Yarn writes the negative of 0 as "-0", which a flag cannot be, nor a sum with a constant.
static HsTerm as_text(HsTerms *terms, HsQuantity value, HearsayType type)
{
    HsTermParts parts = hs_parts(terms, value.term);
    bool is_plain =
        value.scale == HS_WHOLE && (type == HEARSAY_INT || type == HEARSAY_DECIMAL) &&
        (parts.op == HS_TERM_VARIABLE || (parts.op == HS_TERM_CONSTANT && value.term != HS_NEVER) ||
         (parts.op == HS_TERM_ADD && hs_term_is(terms, parts.b, HS_TERM_CONSTANT)));
    return type == HEARSAY_STRING ? value.term
           : is_plain             ? hs_term(terms, HS_TERM_DIGITS, value.term, HS_NEVER)
                                  : hs_unknown(terms, HS_CONVERTED_TEXT);
}

// ---- Calls ----

HsTerm hs_translate_draw(HsTranslator *translator, int32_t site, int32_t low, int32_t high)
{
    return hs_choice_variable(translator->model, HS_OF_DRAW, (uint32_t)site, (HsRange){low, high},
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

// The runtime keeps a site's first value if that fits its new bounds, which the model does not.
static bool changes_bounds(HsTranslator *translator, HsTuple site)
{
    for (uint32_t i = 0; i < translator->sites.count; i++) {
        if (translator->sites.at[i].a == site.a) {
            return !hs_same_tuple(translator->sites.at[i], site);
        }
    }
    PUSH(translator->model->explorer, translator->sites, site);
    return false;
}

static HsTerm translate_random(HsTranslator *translator, int32_t site, HsTerm low, HsTerm high,
                               HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    HsTerm empty = hs_term(terms, HS_TERM_LESS, high, low);
    fail_if(translator, when, empty);
    if (changes_bounds(translator, (HsTuple){(uint32_t)site, low, high, 0})) {
        return hs_unknown(terms, HS_REPEATED_DRAW);
    }
    if (hs_term_is(terms, low, HS_TERM_CONSTANT) && hs_term_is(terms, high, HS_TERM_CONSTANT) &&
        empty == HS_NEVER) {
        return hs_translate_draw(translator, site, hs_constant_value(terms, low),
                                 hs_constant_value(terms, high));
    }
    HsTerm offset = hs_translate_draw(translator, site, 0, INT32_MAX);
    return hs_term(terms, HS_TERM_MIN, hs_term(terms, HS_TERM_ADD, low, offset), high);
}

// Reading a string as a number, and formatting a number.
static HsQuantity translate_text_builtin(HsTranslator *translator, HsExpr call, HsTerm first,
                                         HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    bool is_safe = call.a == HS_FORMAT && hs_term_is(terms, first, HS_TERM_CONSTANT) &&
                   hs_machine_can_format(translator->model->explorer->world,
                                         terms->strings.list.at[hs_constant_value(terms, first)]);
    fail_if(translator, when,
            is_safe ? HS_NEVER : hs_truth(terms, hs_unknown(terms, HS_CONVERTED_TEXT)));
    return (HsQuantity){hs_unknown(terms, HS_CONVERTED_TEXT),
                        call.type == HEARSAY_DECIMAL ? HS_DECIMAL : HS_WHOLE};
}

static HsQuantity translate_builtin(HsTranslator *translator, HsExpr call, const HsQuantity *values,
                                    uint32_t count, HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    HsBuiltin builtin = (HsBuiltin)call.a;
    if (builtin == HS_PARSE || builtin == HS_FORMAT) {
        return translate_text_builtin(translator, call, values[0].term, when);
    }
    if (builtin == HS_ROUNDED_REMAINDER) {
        HsTerm divisor =
            hs_as_whole(terms, hs_apply_builtin(terms, HS_ROUND, values[1], values[1]));
        fail_if(translator, when, hs_not(terms, hs_truth(terms, divisor)));
    }
    HsQuantity result = values[0];
    for (uint32_t i = count > 1; i < count; i++) {
        result = hs_apply_builtin(terms, builtin, result, values[i]);
    }
    return result;
}

static HsQuantity translate_call(HsTranslator *translator, uint32_t index, HsTerm when)
{
    const HsCode *code = &translator->binding->program->code;
    HsExpr call = code->exprs.at[index];
    uint32_t arguments[HS_MAX_ARGUMENTS];
    HsQuantity values[HS_MAX_ARGUMENTS] = {0};
    uint32_t count = hs_list_arguments(code, index, arguments);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = translate_value(translator, arguments[i], when);
    }
    if (call.op == HS_RANDOM) {
        return whole(translate_random(translator, call.a, values[0].term, values[1].term, when));
    }
    HsTerm fails = HS_NEVER;
    HsQuantity value =
        call.op == HS_BUILTIN
            ? translate_builtin(translator, call, values, count, when)
            : hs_ask_host(translator->model, translator->binding, index, values, &fails);
    fail_if(translator, when, fails);
    return number_as(&translator->model->terms, value, call.type);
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

static HsQuantity translate_binary(HsTranslator *translator, uint32_t index, HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    const HsExpr *exprs = translator->binding->program->code.exprs.at;
    HsExpr expr = exprs[index];
    HsQuantity a = translate_value(translator, (uint32_t)expr.a, when);
    HsQuantity b = translate_value(translator, index - 1, when);
    if (expr.op == HS_DIVIDE || expr.op == HS_REMAINDER) {
        fail_if(translator, when, hs_not(terms, hs_truth(terms, b.term)));
    }
    if (expr.op < HS_ADD) {
        return whole(hs_compare_quantities(terms, expr.op, a, b));
    }
    if (expr.type == HEARSAY_STRING) {
        return whole(hs_term(terms, HS_TERM_JOIN, as_text(terms, a, exprs[expr.a].type),
                             as_text(terms, b, exprs[index - 1].type)));
    }
    return expr.type == HEARSAY_DECIMAL
               ? hs_combine_quantities(terms, expr.op, a, b)
               : whole(hs_term(terms, (HsTermOp)(HS_TERM_ADD + expr.op - HS_ADD), a.term, b.term));
}

static HsQuantity translate_value(HsTranslator *translator, uint32_t expr, HsTerm when)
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
        return root->op <= HS_AND ? whole(translate_logic(translator, expr, when))
                                  : translate_binary(translator, expr, when);
    }
    HsQuantity value = translate_value(translator, expr - 1, when);
    switch (root->op) {
    case HS_NOT: return whole(hs_not(terms, hs_truth(terms, value.term)));
    case HS_NEGATE: return hs_combine_quantities(terms, HS_SUBTRACT, whole(HS_NEVER), value);
    default:
        return root->type == HEARSAY_STRING ? whole(as_text(terms, value, root[-1].type))
                                            : number_as(terms, value, root->type);
    }
}

HsTerm hs_translate(HsTranslator *translator, uint32_t expr, HsTerm when)
{
    return hs_as_whole(&translator->model->terms, translate_value(translator, expr, when));
}

HsTerm hs_translate_condition(HsTranslator *translator, uint32_t expr, HsTerm when)
{
    return expr == HS_NONE
               ? HS_ALWAYS
               : hs_truth(&translator->model->terms, translate_value(translator, expr, when).term);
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
                          (HsExpr){.op = HS_OWN_VISITS, .type = HEARSAY_INT, .a = (int32_t)node})
        .term;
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
        fresh = hs_and(terms, fresh, hs_not(terms, translate_leaf(translator, passed).term));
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
            translate_value(translator, code->pieces.at[i].value, when);
        }
    }
}

static HsWrite add_to(HsTranslator *translator, uint32_t variable, HsQuantity amount)
{
    HsModel *model = translator->model;
    HsQuantity sum =
        hs_combine_quantities(&model->terms, HS_ADD, read_variable(translator, variable), amount);
    return (HsWrite){variable, hs_fit_variable(model, variable, sum)};
}

HsWrite hs_translate_visit(HsTranslator *translator, uint32_t node)
{
    return add_to(translator,
                  variable_of(translator, (HsExpr){.op = HS_OWN_VISITS, .a = (int32_t)node}),
                  whole(HS_ALWAYS));
}

// Whether storing it again and again could soon overflow a decimal.
static bool may_grow_fast(const HsTerms *terms, HsTerm value)
{
    HsTermParts parts = hs_parts(terms, value);
    bool steps = parts.op == HS_TERM_ADD || parts.op == HS_TERM_DECIMAL_ADD;
    return parts.op >= HS_TERM_ADD && parts.op != HS_TERM_REMAINDER && parts.op != HS_TERM_MIN &&
           !(steps && hs_term_is(terms, parts.b, HS_TERM_CONSTANT));
}

HsWrite hs_translate_command(HsTranslator *translator, const HsCommand *command, HsTerm when)
{
    HsTerms *terms = &translator->model->terms;
    HsQuantity value = command->value != HS_NONE ? translate_value(translator, command->value, when)
                                                 : whole(HS_ALWAYS);
    if (command->verb >= HS_EMIT) {
        return (HsWrite){HS_NONE, value.term};
    }
    uint32_t variable = variable_of(translator, hs_command_target(command));
    value = command->leaf.type == HEARSAY_BOOL && command->verb == HS_SET
                ? whole(hs_truth(terms, value.term))
                : value;
    HsWrite write = command->verb != HS_SET
                        ? add_to(translator, variable, value)
                        : (HsWrite){variable, hs_fit_variable(translator->model, variable, value)};
    terms->has_large_number |=
        command->leaf.type == HEARSAY_DECIMAL && may_grow_fast(terms, write.value);
    return write;
}
