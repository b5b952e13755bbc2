#include "compile/yarn/code.h"

#include "compile/yarn/builtins.h"
#include "compile/yarn/links.h"
#include "compile/yarn/types.h"
#include "program/value.h"

// Smart variables and has_any_content() can make far more code than was written.
enum { MOST_IN_ONE_EXPR = 100000, MOST_YARN_EXPRS = 20000000 };
enum { RANDOM_STEPS = 1000 }; // Of random(), so that the explorer can try each.

static uint32_t lower_expr(HsYarnOutput *out, uint32_t number);

// ---- Parts ----

static uint32_t refuse_long_expr(HsYarnOutput *out)
{
    if (!out->stopped && !out->tree->problems->out_of_memory) {
        hs_yarn_error(
            out->tree, out->at,
            "this is too long, or circular, once smart variables and has_any_content() are "
            "written out: the limits are %d deep, %d operations here and %d in all",
            HS_MAX_EXPR_HEIGHT, MOST_IN_ONE_EXPR, MOST_YARN_EXPRS);
    }
    out->stopped = true;
    return HS_NONE;
}

uint32_t hs_yarn_leaf(HsYarnOutput *out, HsOp op, HearsayType type, int32_t a)
{
    uint32_t count = out->program->code.exprs.count;
    bool fits =
        count < MOST_YARN_EXPRS && (out->depth == 0 || count - out->first_expr < MOST_IN_ONE_EXPR);
    uint32_t expr = fits && !out->stopped ? hs_add_expr(&out->builder, op, type, a) : HS_NONE;
    return expr != HS_NONE ? expr : refuse_long_expr(out);
}

uint32_t hs_yarn_operator(HsYarnOutput *out, HsOp op, HearsayType type, uint32_t a, uint32_t last)
{
    return a != HS_NONE && last != HS_NONE ? hs_yarn_leaf(out, op, type, (int32_t)a) : HS_NONE;
}

uint32_t hs_yarn_text_leaf(HsYarnOutput *out, const char *text)
{
    return hs_yarn_leaf(out, HS_STRING, HEARSAY_STRING,
                        (int32_t)hs_add_string(&out->builder, text));
}

uint32_t hs_yarn_negate(HsYarnOutput *out, uint32_t expr)
{
    HsExpr *root = expr != HS_NONE ? &out->program->code.exprs.at[expr] : NULL;
    if (root == NULL || root->op != HS_CONSTANT) {
        return hs_yarn_operator(out, HS_NEGATE, HEARSAY_DECIMAL, 0, expr);
    }
    root->a = hs_float_bits(-hs_float(root->a));
    return expr;
}

bool hs_yarn_make_whole(HsYarnOutput *out, uint32_t expr)
{
    enum { EXACT_BELOW = 1 << 24 };
    HsExpr *root = expr != HS_NONE ? &out->program->code.exprs.at[expr] : NULL;
    if (root == NULL || root->op != HS_CONSTANT || root->type != HEARSAY_DECIMAL) {
        return false;
    }
    int32_t whole = hs_whole_part(hs_float(root->a));
    if (whole <= -EXACT_BELOW || whole >= EXACT_BELOW || hs_float_bits((float)whole) != root->a) {
        return false;
    }
    *root = (HsExpr){.op = HS_CONSTANT, .type = HEARSAY_INT, .a = whole};
    return true;
}

static uint32_t yarn_decimal(HsYarnOutput *out, float number)
{
    return hs_yarn_leaf(out, HS_CONSTANT, HEARSAY_DECIMAL, hs_float_bits(number));
}

static uint32_t yarn_integer(HsYarnOutput *out, int32_t number)
{
    return hs_yarn_leaf(out, HS_CONSTANT, HEARSAY_INT, number);
}

static uint32_t yarn_visits(HsYarnOutput *out, uint32_t label, HearsayType type)
{
    uint32_t leaf = hs_yarn_leaf(out, HS_OWN_VISITS, type, (int32_t)label);
    return leaf != HS_NONE && hs_yarn_has_memory(
                                  out, HS_PUSH(out->builder.allocator, out->labelled_exprs, leaf))
               ? leaf
               : HS_NONE;
}

// `expr` must be the last one added.
static uint32_t yarn_convert(HsYarnOutput *out, uint32_t expr, HearsayType type)
{
    HsExpr *root = expr != HS_NONE ? &out->program->code.exprs.at[expr] : NULL;
    if (root == NULL || root->type == type || type == HEARSAY_NONE) {
        return expr;
    }
    if (type == HEARSAY_INT && root->type == HEARSAY_DECIMAL && hs_is_leaf(*root)) {
        root->a = root->op == HS_CONSTANT ? hs_whole_part(hs_float(root->a)) : root->a;
        root->type = HEARSAY_INT;
        return expr;
    }
    if (root->type == HEARSAY_NONE && type != HEARSAY_STRING) {
        root->type = (uint8_t)type; // A host function whose result nothing else has a type for.
        return expr;
    }
    return root->type == HEARSAY_STRING ? hs_yarn_operator(out, HS_BUILTIN, type, HS_PARSE, expr)
                                        : hs_yarn_operator(out, HS_CONVERT, type, 0, expr);
}

static uint32_t lower_as(HsYarnOutput *out, uint32_t number, HearsayType type)
{
    return yarn_convert(out, lower_expr(out, number), type);
}

// ---- Variables ----

static const HsYarnExpr *literal_of(const HsYarnTree *tree, const HsYarnExpr *expr)
{
    if (expr->op == HS_YARN_CASE) {
        return expr->a != HS_NONE ? &tree->exprs.at[tree->cases.at[expr->a].value] : NULL;
    }
    return expr->op == HS_YARN_NEGATE ? &tree->exprs.at[expr->a] : expr;
}

static void give_start(HsYarnOutput *out, const HsYarnVariable *variable, HsFlagSymbol *flag)
{
    HsYarnTree *tree = out->tree;
    const HsYarnExpr *declared =
        variable->value != HS_NONE ? &tree->exprs.at[variable->value] : NULL;
    const HsYarnExpr *value = declared != NULL ? literal_of(tree, declared) : NULL;
    if (value == NULL ||
        hs_yarn_held_as(tree, declared->type) != hs_yarn_held_as(tree, variable->type)) {
        return;
    }
    flag->start_type = hs_yarn_held_as(tree, variable->type);
    flag->start_origin = flag->first_use;
    flag->start = (int32_t)value->a;
    if (value->op == HS_YARN_STRING) {
        flag->start = (int32_t)hs_add_string(&out->builder, tree->strings.list.at[value->a]);
    } else if (value->op == HS_YARN_NUMBER) {
        float number = hs_float((int32_t)value->a);
        HearsayValue start = hearsay_decimal(declared->op == HS_YARN_NEGATE ? -number : number);
        flag->start_type = start.type;
        flag->start = start.number;
    }
}

uint32_t hs_yarn_flag(HsYarnOutput *out, uint32_t number)
{
    HsYarnVariable *variable = &out->tree->variables.at[number];
    if (variable->flag != HS_NONE) {
        return variable->flag;
    }
    const char *name = out->tree->variable_names.list.at[number] + 1;
    bool is_own = strncmp(name, "self_", 5) == 0 && name[5] != '\0';
    hs_buffer_clear(&out->id);
    hs_buffer_format(&out->id, "%s%s", is_own ? "SELF." : "", is_own ? name + 5 : name);
    variable->flag = hs_add_flag_symbol(&out->builder, hs_buffer_text(&out->id));
    if (hs_yarn_has_memory(out, variable->flag != HS_NONE && !out->id.failed)) {
        HsFlagSymbol *flag = &out->program->flags.at[variable->flag];
        flag->type = hs_flag_type(hs_yarn_held_as(out->tree, variable->type));
        flag->first_use = hs_yarn_origin(out, variable->at);
        give_start(out, variable, flag);
    }
    return variable->flag;
}

// ---- Titles ----

static uint32_t yarn_and(HsYarnOutput *out, uint32_t left, bool has_left, uint32_t right)
{
    return has_left ? hs_yarn_operator(out, HS_AND, HEARSAY_BOOL, left, right) : right;
}

// With `label`, a `once` counts too.
static uint32_t lower_when(HsYarnOutput *out, const HsYarnScene *scene, uint32_t label)
{
    uint32_t all = HS_NONE;
    bool any = false;
    for (uint32_t i = scene->first_when; i != HS_NONE; i = out->tree->statements.at[i].next) {
        const HsYarnStatement *when = &out->tree->statements.at[i];
        if (when->once && label != HS_NONE) {
            uint32_t seen = yarn_visits(out, label, HEARSAY_BOOL);
            all = yarn_and(out, all, any, hs_yarn_operator(out, HS_NOT, HEARSAY_BOOL, 0, seen));
            any = true;
        }
        if (when->condition != HS_NONE) {
            all = yarn_and(out, all, any, lower_as(out, when->condition, HEARSAY_BOOL));
            any = true;
        }
    }
    return any || label == HS_NONE ? all : hs_yarn_leaf(out, HS_CONSTANT, HEARSAY_BOOL, true);
}

static bool counts_visits(const HsYarnTitle *title)
{
    return title->first != HS_NONE && title->tracking != HS_YARN_TRACK_NEVER &&
           (title->is_read || title->tracking == HS_YARN_TRACK_ALWAYS);
}

// What `visited`, `visited_count` or `has_any_content` gives for a title that exists.
static uint32_t ask_about_title(HsYarnOutput *out, uint32_t builtin, uint32_t title)
{
    HsYarnTree *tree = out->tree;
    if (builtin != HS_YARN_HAS_ANY_CONTENT) {
        return yarn_visits(out, title, builtin == HS_YARN_VISITED ? HEARSAY_BOOL : HEARSAY_INT);
    }
    uint32_t first = tree->titles.at[title].first;
    uint32_t any = lower_when(out, &tree->scenes.at[first], hs_yarn_scene_label(tree, first));
    for (uint32_t i = tree->scenes.at[first].next; i != HS_NONE && any != HS_NONE;
         i = tree->scenes.at[i].next) {
        any = hs_yarn_operator(out, HS_OR, HEARSAY_BOOL, any,
                               lower_when(out, &tree->scenes.at[i], hs_yarn_scene_label(tree, i)));
    }
    return any;
}

// For a name that is worked out as it runs: the sum of (name == title) * answer, over the titles
// from `first` to before `end`. So the tools see all that it may read. HS_NONE if none can answer.
static uint32_t ask_about_titles(HsYarnOutput *out, uint32_t builtin, uint32_t name, uint32_t first,
                                 uint32_t end)
{
    bool counts = builtin == HS_YARN_VISITED_COUNT;
    HearsayType type = counts ? HEARSAY_INT : HEARSAY_BOOL;
    if (end - first > 1 && !out->stopped) {
        uint32_t middle = first + (end - first) / 2;
        uint32_t left = ask_about_titles(out, builtin, name, first, middle);
        uint32_t right = ask_about_titles(out, builtin, name, middle, end);
        return left == HS_NONE || right == HS_NONE
                   ? (left != HS_NONE ? left : right)
                   : hs_yarn_operator(out, counts ? HS_ADD : HS_OR, type, left, right);
    }
    const HsYarnTitle *title = &out->tree->titles.at[first];
    if (builtin == HS_YARN_HAS_ANY_CONTENT ? title->first == HS_NONE : !counts_visits(title)) {
        return HS_NONE;
    }
    uint32_t wanted = lower_as(out, name, HEARSAY_STRING);
    uint32_t same = hs_yarn_operator(out, HS_EQUAL, HEARSAY_BOOL, wanted,
                                     hs_yarn_text_leaf(out, hs_yarn_title_name(out->tree, first)));
    same = yarn_convert(out, same, type);
    return hs_yarn_operator(out, counts ? HS_MULTIPLY : HS_AND, type, same,
                            ask_about_title(out, builtin, first));
}

static uint32_t lower_title_question(HsYarnOutput *out, uint32_t builtin, const HsYarnExpr *call)
{
    HsYarnTree *tree = out->tree;
    const HsYarnExpr *name = &tree->exprs.at[call->b];
    HearsayType type = builtin == HS_YARN_VISITED_COUNT ? HEARSAY_INT : HEARSAY_BOOL;
    uint32_t title = hs_yarn_literal_title(tree, call);
    uint32_t answer = HS_NONE;
    if (title != HS_NONE) {
        answer = ask_about_title(out, builtin, title);
    } else if (name->op != HS_YARN_STRING) {
        answer = ask_about_titles(out, builtin, call->b, 0, tree->titles.count);
    } else if (builtin != HS_YARN_HAS_ANY_CONTENT) {
        uint32_t member = hs_names_find(&tree->member_names, tree->strings.list.at[name->a]);
        answer = member != HS_NONE
                     ? yarn_visits(out, hs_yarn_scene_label(tree, tree->members.at[member]), type)
                     : HS_NONE;
    }
    answer = answer != HS_NONE ? answer : hs_yarn_leaf(out, HS_CONSTANT, type, 0);
    return yarn_convert(out, answer, type == HEARSAY_INT ? HEARSAY_DECIMAL : type);
}

// ---- Calls ----

// `high` must be the last expression added.
static uint32_t yarn_draw(HsYarnOutput *out, uint32_t low, uint32_t high)
{
    uint32_t bounds = hs_yarn_operator(out, HS_ARGUMENT, HEARSAY_NONE, low, high);
    if (bounds == HS_NONE) {
        return HS_NONE;
    }
    int32_t site =
        hs_random_site(&out->builder, hs_node_id(out->program, hs_yarn_newest_node(out)));
    return yarn_convert(out, hs_yarn_leaf(out, HS_RANDOM, HEARSAY_INT, site), HEARSAY_DECIMAL);
}

// It moves in whole steps from its first argument, which keeps any fraction.
static uint32_t lower_random_range(HsYarnOutput *out, const uint32_t *arguments)
{
    const HsYarnExpr *first = literal_of(out->tree, &out->tree->exprs.at[arguments[0]]);
    bool is_whole = first != NULL && first->op == HS_YARN_NUMBER &&
                    hearsay_decimal(hs_float((int32_t)first->a)).type == HEARSAY_INT;
    uint32_t low = lower_as(out, arguments[0], HEARSAY_INT);
    uint32_t drawn = yarn_draw(out, low, lower_as(out, arguments[1], HEARSAY_INT));
    if (is_whole) {
        return drawn;
    }
    uint32_t fraction = hs_yarn_operator(out, HS_BUILTIN, HEARSAY_DECIMAL, HS_FRACTION,
                                         lower_as(out, arguments[0], HEARSAY_DECIMAL));
    return hs_yarn_operator(out, HS_ADD, HEARSAY_DECIMAL, drawn, fraction);
}

static uint32_t lower_arguments(HsYarnOutput *out, const uint32_t *arguments, uint32_t count,
                                const char *parameters)
{
    uint32_t list = count == 0 ? hs_yarn_leaf(out, HS_CONSTANT, HEARSAY_NONE, 0) : HS_NONE;
    for (uint32_t i = 0; i < count; i++) {
        HearsayType type = parameters == NULL || parameters[i] == 'a' ? HEARSAY_NONE
                           : parameters[i] == 's'                     ? HEARSAY_STRING
                                                                      : HEARSAY_DECIMAL;
        uint32_t argument = lower_as(out, arguments[i], type);
        list = i == 0 ? argument : hs_yarn_operator(out, HS_ARGUMENT, HEARSAY_NONE, list, argument);
    }
    return list;
}

static uint32_t lower_call(HsYarnOutput *out, const HsYarnExpr *call, HearsayType type)
{
    uint32_t arguments[HS_MAX_ARGUMENTS];
    uint32_t count = hs_yarn_arguments(out->tree, call, arguments);
    uint32_t builtin = hs_yarn_builtin_of(out->tree, call);
    if (builtin == HS_NONE) {
        HsYarnFunction *function = &out->tree->functions.at[call->a];
        if (function->name == HS_NONE) {
            function->name = (uint32_t)hs_add_function_use(
                &out->builder, out->tree->function_names.list.at[call->a],
                hs_yarn_origin(out, call->span.at));
        }
        return hs_yarn_operator(out, HS_HOST_CALL, type, function->name,
                                lower_arguments(out, arguments, count, NULL));
    }
    const HsYarnSignature *signature = hs_yarn_signature(builtin);
    if (count != strlen(signature->parameters)) {
        return HS_NONE;
    }
    uint32_t first = builtin <= HS_YARN_DICE ? yarn_integer(out, builtin == HS_YARN_DICE) : HS_NONE;
    switch (builtin) {
    case HS_YARN_RANDOM:
        first = yarn_draw(out, first, yarn_integer(out, RANDOM_STEPS - 1));
        return hs_yarn_operator(out, HS_DIVIDE, type, first, yarn_decimal(out, RANDOM_STEPS));
    case HS_YARN_DICE: return yarn_draw(out, first, lower_as(out, call->b, HEARSAY_INT));
    case HS_YARN_RANDOM_RANGE:
    case HS_YARN_RANDOM_RANGE_FLOAT: return lower_random_range(out, arguments);
    case HS_YARN_VISITED:
    case HS_YARN_VISITED_COUNT:
    case HS_YARN_HAS_ANY_CONTENT: return lower_title_question(out, builtin, call);
    case HS_YARN_TO_STRING:
    case HS_YARN_TO_NUMBER:
    case HS_YARN_TO_BOOL:
    case HS_YARN_FORMAT_INVARIANT: return lower_as(out, call->b, type);
    default:
        return hs_yarn_operator(out, HS_BUILTIN, type, signature->plain,
                                lower_arguments(out, arguments, count, signature->parameters));
    }
}

// ---- Operators ----

static uint32_t lower_binary(HsYarnOutput *out, const HsYarnExpr *expr, HearsayType type)
{
    static const HsOp ops[] = {
        HS_MULTIPLY,  HS_DIVIDE,     HS_REMAINDER, HS_ADD,           HS_SUBTRACT,
        HS_LESS,      HS_LESS_EQUAL, HS_GREATER,   HS_GREATER_EQUAL, HS_EQUAL,
        HS_NOT_EQUAL, HS_AND,        HS_OR,        HS_NOT_EQUAL};
    HsYarnTree *tree = out->tree;
    HearsayType operands = hs_yarn_held_as(tree, tree->exprs.at[expr->a].type);
    operands = operands != HEARSAY_NONE ? operands : HEARSAY_STRING;
    type = type != HEARSAY_NONE ? type : operands;
    uint32_t left = lower_as(out, expr->a, operands);
    uint32_t right = lower_as(out, expr->b, operands);
    const HsYarnExpr *divisor = &tree->exprs.at[expr->b];
    if (expr->op == HS_YARN_REMAINDER ||
        (expr->op == HS_YARN_DIVIDE && (divisor->op != HS_YARN_NUMBER || divisor->a == 0))) {
        return hs_yarn_operator(out, HS_BUILTIN, type,
                                expr->op == HS_YARN_DIVIDE ? HS_QUOTIENT : HS_ROUNDED_REMAINDER,
                                hs_yarn_operator(out, HS_ARGUMENT, HEARSAY_NONE, left, right));
    }
    if (expr->op >= HS_YARN_LESS) {
        hs_yarn_make_whole(out, right);
    }
    return hs_yarn_operator(out, ops[expr->op - HS_YARN_MULTIPLY], type, left, right);
}

static uint32_t lower_parts(HsYarnOutput *out, const HsYarnExpr *expr)
{
    HsYarnTree *tree = out->tree;
    HearsayType type = expr->type != HS_NONE ? hs_yarn_held_as(tree, expr->type) : HEARSAY_DECIMAL;
    switch (expr->op) {
    case HS_YARN_NUMBER:
    case HS_YARN_BOOL: return hs_yarn_leaf(out, HS_CONSTANT, type, (int32_t)expr->a);
    case HS_YARN_STRING: return hs_yarn_text_leaf(out, tree->strings.list.at[expr->a]);
    case HS_YARN_VARIABLE:
        if (tree->variables.at[expr->a].is_smart) {
            return lower_expr(out, tree->variables.at[expr->a].value);
        }
        return hs_yarn_leaf(out, HS_FLAG, type, (int32_t)hs_yarn_flag(out, expr->a));
    case HS_YARN_CASE:
        return expr->a != HS_NONE ? lower_expr(out, tree->cases.at[expr->a].value) : HS_NONE;
    case HS_YARN_FUNCTION: return lower_call(out, expr, type);
    case HS_YARN_BRACKETS: return lower_expr(out, expr->a);
    case HS_YARN_NOT: return hs_yarn_operator(out, HS_NOT, type, 0, lower_as(out, expr->a, type));
    case HS_YARN_NEGATE: return hs_yarn_negate(out, lower_as(out, expr->a, type));
    default: return lower_binary(out, expr, type);
    }
}

static uint32_t lower_expr(HsYarnOutput *out, uint32_t number)
{
    if (out->stopped || out->depth > HS_MAX_EXPR_HEIGHT) {
        return refuse_long_expr(out);
    }
    out->first_expr = out->depth == 0 ? out->program->code.exprs.count : out->first_expr;
    out->depth++;
    uint32_t expr = lower_parts(out, &out->tree->exprs.at[number]);
    out->depth--;
    return expr;
}

// ---- Whole expressions ----

uint32_t hs_yarn_value(HsYarnOutput *out, uint32_t expr, HearsayType type)
{
    return expr != HS_NONE ? lower_as(out, expr, type) : HS_NONE;
}

uint32_t hs_yarn_spell(HsYarnOutput *out, uint32_t expr, const char *text)
{
    if (expr != HS_NONE) {
        HsSpelling spelling = {expr, hs_add_text(&out->builder, text)};
        hs_yarn_has_memory(out,
                           HS_PUSH(out->builder.allocator, out->program->expr_spellings, spelling));
    }
    return expr;
}

uint32_t hs_yarn_condition(HsYarnOutput *out, uint32_t expr)
{
    if (expr == HS_NONE) {
        return HS_NONE;
    }
    HsYarnSpan span = out->tree->exprs.at[expr].span;
    hs_yarn_add_place(out, HS_FIELD_CONDITION, span.at);
    uint32_t lowered = lower_as(out, expr, HEARSAY_BOOL);
    return hs_yarn_spell(out, lowered, hs_yarn_copy(out->tree, span));
}

uint32_t hs_yarn_when(HsYarnOutput *out, const HsYarnScene *scene)
{
    HsYarnTree *tree = out->tree;
    uint32_t all = lower_when(out, scene, HS_NONE);
    hs_buffer_clear(&out->text);
    for (uint32_t i = scene->first_when; i != HS_NONE; i = tree->statements.at[i].next) {
        if (tree->statements.at[i].condition != HS_NONE) {
            HsYarnSpan span = tree->exprs.at[tree->statements.at[i].condition].span;
            hs_yarn_add_place(out, HS_FIELD_CONDITION, span.at);
            hs_buffer_format(&out->text, "%s%s", out->text.length > 0 ? "; " : "",
                             hs_yarn_copy(tree, span));
        }
    }
    hs_yarn_has_memory(out, !out->text.failed);
    return hs_yarn_spell(out, all, hs_buffer_text(&out->text));
}

static uint32_t count_logic(const HsYarnTree *tree, uint32_t number)
{
    const HsYarnExpr *expr = &tree->exprs.at[number];
    uint32_t count = expr->op >= HS_YARN_AND;
    count += expr->op >= HS_YARN_BRACKETS ? count_logic(tree, expr->a) : 0;
    if (expr->op == HS_YARN_FUNCTION || expr->op >= HS_YARN_MULTIPLY) {
        for (uint32_t i = expr->b; i != HS_NONE; i = tree->exprs.at[i].next) {
            count += count_logic(tree, i);
        }
    }
    return count;
}

uint32_t hs_yarn_complexity(const HsYarnTree *tree, const HsYarnStatement *statement)
{
    return statement->once +
           (statement->condition != HS_NONE ? 1 + count_logic(tree, statement->condition) : 0);
}
