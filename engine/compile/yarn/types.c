#include "compile/yarn/types.h"

#include "base/text.h"
#include "compile/yarn/builtins.h"
#include "program/builder.h"

// ---- Types ----

static bool is_known_type(const HsYarnTree *tree, uint32_t type)
{
    return type < HS_YARN_FIRST_ENUM + tree->enums.count;
}

static uint32_t yarn_type_root(HsYarnTree *tree, uint32_t type)
{
    uint32_t *same = tree->types.at;
    while (same[type] != type) {
        type = same[type] = same[same[type]];
    }
    return type;
}

// There is room for one for each expression and name.
static uint32_t new_yarn_type(HsYarnTree *tree)
{
    tree->types.at[tree->types.count] = tree->types.count;
    return tree->types.count++;
}

// Returns false if they are known to differ.
static bool join_types(HsYarnTree *tree, uint32_t a, uint32_t b)
{
    a = yarn_type_root(tree, a);
    b = yarn_type_root(tree, b);
    if (a != b && is_known_type(tree, a) && is_known_type(tree, b)) {
        return false;
    }
    tree->types.at[a > b ? a : b] = a > b ? b : a;
    return true;
}

static const char *yarn_type_name(HsYarnTree *tree, uint32_t type)
{
    static const char *const names[] = {"bool", "number", "string"};
    type = yarn_type_root(tree, type);
    return type < HS_YARN_FIRST_ENUM ? names[type]
                                     : tree->enum_names.list.at[type - HS_YARN_FIRST_ENUM];
}

HearsayType hs_yarn_held_as(HsYarnTree *tree, uint32_t type)
{
    static const HearsayType plain[] = {HEARSAY_BOOL, HEARSAY_DECIMAL, HEARSAY_STRING};
    type = yarn_type_root(tree, type);
    if (type < HS_YARN_FIRST_ENUM || !is_known_type(tree, type)) {
        return type < HS_YARN_FIRST_ENUM ? plain[type] : HEARSAY_NONE;
    }
    uint32_t first = tree->enums.at[type - HS_YARN_FIRST_ENUM];
    return first != HS_NONE && tree->exprs.at[tree->cases.at[first].value].op == HS_YARN_STRING
               ? HEARSAY_STRING
               : HEARSAY_DECIMAL;
}

// ---- Expressions ----

static uint32_t infer(HsYarnTree *tree, uint32_t number);

static void report_wrong_type(HsYarnTree *tree, const HsYarnExpr *expr, uint32_t wanted)
{
    enum { LONGEST = 60 };
    HsBuffer hint = {.allocator = tree->allocator};
    const char *text = hs_yarn_copy(tree, expr->span);
    text = hs_yarn_length(expr->span) <= LONGEST ? text : "...";
    wanted = yarn_type_root(tree, wanted);
    uint32_t found = yarn_type_root(tree, expr->type);
    if (expr->op == HS_YARN_VARIABLE && tree->variables.at[expr->a].value != HS_NONE) {
        HsPlace place = hs_yarn_place(tree, tree->variables.at[expr->a].at);
        hs_buffer_format(&hint, " (declared at %s:%d)", place.file, place.line);
    }
    if (wanted == HS_YARN_IS_BOOL && found < HS_YARN_FIRST_ENUM) {
        hs_buffer_format(&hint, "; did you mean '%s != %s'?", text,
                         found == HS_YARN_IS_NUMBER ? "0" : "\"\"");
    } else if (wanted < HS_YARN_FIRST_ENUM) {
        hs_buffer_format(&hint, "; did you mean '%s(%s)'?", yarn_type_name(tree, wanted), text);
    }
    hs_yarn_error(tree, expr->span.at, "a %s is needed here, but '%s' is a %s%s",
                  yarn_type_name(tree, wanted), text, yarn_type_name(tree, found),
                  hs_buffer_text(&hint));
    hs_buffer_free(&hint);
}

static void require_type(HsYarnTree *tree, uint32_t expr, uint32_t wanted)
{
    if (expr != HS_NONE && !join_types(tree, infer(tree, expr), wanted)) {
        report_wrong_type(tree, &tree->exprs.at[expr], wanted);
    }
}

// Likewise, but an enum with such values will do.
static void require_held_as(HsYarnTree *tree, uint32_t expr, uint32_t wanted)
{
    uint32_t type = expr != HS_NONE ? infer(tree, expr) : wanted;
    if (hs_yarn_held_as(tree, type) != hs_yarn_held_as(tree, wanted) &&
        !join_types(tree, type, wanted)) {
        report_wrong_type(tree, &tree->exprs.at[expr], wanted);
    }
}

// A `.Case` that only one enum has tells its type at once.
static uint32_t infer_case(HsYarnTree *tree, const HsYarnExpr *expr)
{
    uint32_t owner = hs_names_find(&tree->enum_names, tree->strings.list.at[expr->a]);
    uint32_t owners = expr->a != 0 && owner != HS_NONE;
    for (uint32_t i = 0; expr->a == 0 && i < tree->cases.count && owners < 2; i++) {
        if (tree->cases.at[i].name == expr->b) {
            owner = tree->cases.at[i].owner;
            owners++;
        }
    }
    return owners == 1 ? HS_YARN_FIRST_ENUM + owner : new_yarn_type(tree);
}

static uint32_t infer_builtin(HsYarnTree *tree, const HsYarnExpr *call)
{
    const HsYarnSignature *signature = hs_yarn_signature(hs_yarn_builtin_of(tree, call));
    uint32_t arguments[HS_MAX_ARGUMENTS];
    uint32_t count = hs_yarn_arguments(tree, call, arguments);
    size_t wanted = strlen(signature->parameters);
    if (count != wanted) {
        hs_yarn_error(tree, call->span.at, "'%s' takes %zu value%s, not %u", signature->name,
                      wanted, wanted == 1 ? "" : "s", count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (count != wanted || signature->parameters[i] == 'a') {
            infer(tree, arguments[i]);
        } else {
            require_held_as(tree, arguments[i],
                            signature->parameters[i] == 's' ? HS_YARN_IS_STRING
                                                            : HS_YARN_IS_NUMBER);
        }
    }
    return signature->result;
}

static uint32_t infer_host_call(HsYarnTree *tree, uint32_t number)
{
    const HsYarnExpr *call = &tree->exprs.at[number];
    HsYarnFunction *function = &tree->functions.at[call->a];
    function->first_call = function->first_call != HS_NONE ? function->first_call : number;
    const HsYarnExpr *first = &tree->exprs.at[function->first_call];
    uint32_t arguments[HS_MAX_ARGUMENTS];
    uint32_t before = hs_yarn_arguments(tree, first, arguments);
    uint32_t count = hs_yarn_arguments(tree, call, arguments);
    if (count != before) {
        HsPlace place = hs_yarn_place(tree, first->span.at);
        hs_yarn_error(tree, call->span.at, "'%s' is given %u value%s here, but %u at %s:%d",
                      tree->function_names.list.at[call->a], count, count == 1 ? "" : "s", before,
                      place.file, place.line);
    }
    for (uint32_t i = 0; i < count; i++) {
        infer(tree, arguments[i]);
    }
    return function->type;
}

static uint32_t infer_operator(HsYarnTree *tree, const HsYarnExpr *expr)
{
    HsYarnOp op = expr->op;
    if (op == HS_YARN_ADD || op == HS_YARN_EQUAL || op == HS_YARN_NOT_EQUAL) {
        uint32_t left = infer(tree, expr->a);
        require_type(tree, expr->b, left);
        return op == HS_YARN_ADD ? left : HS_YARN_IS_BOOL;
    }
    uint32_t operands =
        op == HS_YARN_NOT || op >= HS_YARN_AND ? HS_YARN_IS_BOOL : HS_YARN_IS_NUMBER;
    require_type(tree, expr->a, operands);
    require_type(tree, op >= HS_YARN_MULTIPLY ? expr->b : HS_NONE, operands);
    return op >= HS_YARN_LESS ? HS_YARN_IS_BOOL : operands;
}

static uint32_t infer(HsYarnTree *tree, uint32_t number)
{
    HsYarnExpr *expr = &tree->exprs.at[number];
    switch (expr->op) {
    case HS_YARN_NUMBER: return expr->type = HS_YARN_IS_NUMBER;
    case HS_YARN_BOOL: return expr->type = HS_YARN_IS_BOOL;
    case HS_YARN_STRING: return expr->type = HS_YARN_IS_STRING;
    case HS_YARN_VARIABLE: return expr->type = tree->variables.at[expr->a].type;
    case HS_YARN_CASE: return expr->type = infer_case(tree, expr);
    case HS_YARN_BRACKETS: return expr->type = infer(tree, expr->a);
    case HS_YARN_FUNCTION:
        return expr->type = hs_yarn_builtin_of(tree, expr) != HS_NONE
                                ? infer_builtin(tree, expr)
                                : infer_host_call(tree, number);
    default: return expr->type = infer_operator(tree, expr);
    }
}

// ---- Declarations and statements ----

static void infer_declared_type(HsYarnTree *tree, const HsYarnVariable *variable)
{
    const char *name = hs_yarn_copy(tree, variable->as);
    uint32_t type = hs_names_find(&tree->enum_names, name);
    type = type != HS_NONE ? HS_YARN_FIRST_ENUM + type : HS_NONE;
    const char *plain[HS_YARN_FIRST_ENUM];
    for (uint32_t i = 0; i < HS_YARN_FIRST_ENUM; i++) {
        plain[i] = yarn_type_name(tree, i);
        type = type == HS_NONE && hs_same_word(name, plain[i]) ? i : type;
    }
    if (type != HS_NONE) {
        join_types(tree, variable->type, type);
        return;
    }
    hs_yarn_error(tree, variable->as.at,
                  "unknown type '%s': it can be number, string, bool or an enum", name);
    const char *near = hs_nearest(name, plain, HS_COUNT(plain));
    hs_suggest(tree->problems,
               near != NULL ? near : hs_likely_name(tree->problems, &tree->enum_names, name));
}

// Stored variables go first, so that a mistake is blamed on the use and not the declaration.
static void infer_declarations(HsYarnTree *tree, bool smart)
{
    for (uint32_t i = 0; i < tree->variables.count; i++) {
        const HsYarnVariable *variable = &tree->variables.at[i];
        if (!smart && hs_yarn_length(variable->as) > 0) {
            infer_declared_type(tree, variable);
        }
        if (variable->is_smart == smart) {
            require_type(tree, variable->value, variable->type);
        }
    }
}

static void infer_statement(HsYarnTree *tree, const HsYarnStatement *statement)
{
    require_type(tree, statement->condition, HS_YARN_IS_BOOL);
    if (statement->kind == HS_YARN_SET) {
        const HsYarnExpr *target = &tree->exprs.at[statement->target];
        require_type(tree, statement->value, infer(tree, statement->target));
        if (tree->variables.at[target->a].is_smart) {
            hs_yarn_error(
                tree, target->span.at,
                "'%s' cannot be set: it is declared as an expression, which is worked out "
                "at each read",
                tree->variable_names.list.at[target->a]);
        }
    } else if (statement->kind == HS_YARN_JUMP || statement->kind == HS_YARN_DETOUR) {
        require_held_as(tree, statement->value, HS_YARN_IS_STRING);
    } else {
        for (uint32_t i = statement->value; i != HS_NONE; i = tree->exprs.at[i].next) {
            infer(tree, i);
        }
    }
}

// An option rolls if its body begins <<if check(skill, difficulty)>>, and both can be numbers.
static void find_roll(HsYarnTree *tree, HsYarnStatement *option)
{
    const HsYarnStatement *statements = tree->statements.at;
    if (option->body == HS_NONE || statements[option->body].kind != HS_YARN_IF) {
        return;
    }
    const HsYarnStatement *clause = &statements[statements[option->body].body];
    const HsYarnExpr *call =
        clause->condition != HS_NONE ? &tree->exprs.at[clause->condition] : NULL;
    uint32_t arguments[HS_MAX_ARGUMENTS];
    option->rolls = call != NULL && !clause->once && call->op == HS_YARN_FUNCTION &&
                    strcmp(tree->function_names.list.at[call->a], "check") == 0 &&
                    hs_yarn_arguments(tree, call, arguments) == 2 &&
                    join_types(tree, tree->exprs.at[arguments[0]].type, HS_YARN_IS_NUMBER) &&
                    join_types(tree, tree->exprs.at[arguments[1]].type, HS_YARN_IS_NUMBER);
}

// ---- What is left once every use has been seen ----

// What a host function is given in one call says what it is given in another, if nothing else does.
static void share_argument_types(HsYarnTree *tree, const HsYarnExpr *call)
{
    uint32_t other = tree->exprs.at[tree->functions.at[call->a].first_call].b;
    for (uint32_t i = call->b; i != HS_NONE && other != HS_NONE; i = tree->exprs.at[i].next) {
        join_types(tree, tree->exprs.at[i].type, tree->exprs.at[other].type);
        other = tree->exprs.at[other].next;
    }
}

static void resolve_case(HsYarnTree *tree, HsYarnExpr *expr)
{
    const char *written = tree->strings.list.at[expr->a];
    const char *name = tree->strings.list.at[expr->b];
    uint32_t type = yarn_type_root(tree, expr->type);
    bool is_enum = type >= HS_YARN_FIRST_ENUM && is_known_type(tree, type);
    expr->a = HS_NONE;
    if (written[0] != '\0' && hs_names_find(&tree->enum_names, written) == HS_NONE) {
        hs_yarn_error(tree, expr->span.at, "there is no enum '%s'", written);
        hs_suggest(tree->problems, hs_likely_name(tree->problems, &tree->enum_names, written));
    } else if (!is_enum) {
        hs_yarn_error(
            tree, expr->span.at,
            "cannot tell which enum '.%s' belongs to; write the enum's name before the dot", name);
    } else {
        hs_buffer_clear(&tree->scratch);
        hs_buffer_format(&tree->scratch, "%s.%s", yarn_type_name(tree, type), name);
        const char *key = hs_buffer_text(&tree->scratch);
        if ((expr->a = hs_names_find(&tree->case_names, key)) == HS_NONE) {
            hs_yarn_error(tree, expr->span.at, "there is no case '%s'", key);
            hs_suggest(tree->problems, hs_likely_name(tree->problems, &tree->case_names, key));
        }
    }
}

static void finish_expr(HsYarnTree *tree, HsYarnExpr *expr)
{
    if (expr->type == HS_NONE) {
        if (expr->op == HS_YARN_VARIABLE) { // What was left out might have told its type.
            join_types(tree, tree->variables.at[expr->a].type, HS_YARN_IS_NUMBER);
        }
        return;
    }
    uint32_t type = yarn_type_root(tree, expr->type);
    if (expr->op == HS_YARN_CASE) {
        resolve_case(tree, expr);
        join_types(tree, type, HS_YARN_IS_NUMBER); // After an error, no second one follows.
    } else if (expr->op == HS_YARN_ADD && is_known_type(tree, type) && type != HS_YARN_IS_NUMBER &&
               type != HS_YARN_IS_STRING) {
        hs_yarn_error(tree, expr->span.at, "'+' takes numbers or strings, not a %s",
                      yarn_type_name(tree, type));
    }
}

// A game declares its functions in its own code, which tells Yarn Spinner what a script does not.
static void guess_results(HsYarnTree *tree)
{
    bool *is_result = hs_alloc(tree->allocator, tree->types.count, sizeof *is_result);
    if (is_result == NULL) {
        hs_out_of_memory(tree->problems);
        return;
    }
    for (uint32_t i = 0; i < tree->functions.count; i++) {
        is_result[yarn_type_root(tree, tree->functions.at[i].type)] = true;
    }
    for (uint32_t i = 0; i < tree->statements.count; i++) {
        const HsYarnStatement *statement = &tree->statements.at[i];
        for (uint32_t k = statement->kind != HS_YARN_SET ? statement->value : HS_NONE; k != HS_NONE;
             k = tree->exprs.at[k].next) {
            const HsYarnExpr *shown = &tree->exprs.at[k];
            uint32_t type = yarn_type_root(tree, shown->type);
            if (shown->op == HS_YARN_VARIABLE && !is_known_type(tree, type) && is_result[type]) {
                hs_yarn_warning(tree, shown->span.at,
                                "only the game knows the type of '%s', so it is taken for a "
                                "string; declare it if it is not",
                                tree->variable_names.list.at[shown->a]);
                join_types(tree, type, HS_YARN_IS_STRING);
            }
        }
    }
    hs_free(tree->allocator, is_result);
}

static void report_unknown_types(HsYarnTree *tree)
{
    for (uint32_t i = 0; i < tree->variables.count; i++) {
        const char *name = tree->variable_names.list.at[i];
        if (hs_yarn_held_as(tree, tree->variables.at[i].type) != HEARSAY_NONE) {
            continue;
        }
        hs_yarn_error(
            tree, tree->variables.at[i].at,
            "nothing tells whether '%s' is a number, a string or a bool: declare it, as in "
            "<<declare %s = 0>>",
            name, name);
        hs_suggest(tree->problems, hs_likely_name(tree->problems, &tree->variable_names, name));
    }
}

// ---- Smart variables ----

enum { SMART_UNSEEN, SMART_OPEN, SMART_DONE };

static void find_circle(HsYarnTree *tree, uint32_t number, int depth)
{
    const HsYarnExpr *expr = &tree->exprs.at[number];
    if (depth > HS_MAX_EXPR_HEIGHT) {
        return; // Such a chain is refused for its length if it is ever read.
    }
    if (expr->op == HS_YARN_VARIABLE && tree->variables.at[expr->a].is_smart) {
        HsYarnVariable *variable = &tree->variables.at[expr->a];
        if (variable->progress == SMART_OPEN) {
            hs_yarn_error(tree, expr->span.at, "'%s' is declared in terms of itself",
                          tree->variable_names.list.at[expr->a]);
        } else if (variable->progress == SMART_UNSEEN) {
            variable->progress = SMART_OPEN;
            find_circle(tree, variable->value, depth + 1);
            variable->progress = SMART_DONE;
        }
    }
    if (expr->op >= HS_YARN_BRACKETS) {
        find_circle(tree, expr->a, depth + 1);
    }
    if (expr->op == HS_YARN_FUNCTION || expr->op >= HS_YARN_MULTIPLY) {
        for (uint32_t i = expr->b; i != HS_NONE; i = tree->exprs.at[i].next) {
            find_circle(tree, i, depth + 1);
        }
    }
}

// ---- The whole ----

static bool open_types(HsYarnTree *tree)
{
    size_t cases = 0;
    for (uint32_t i = 0; i < tree->exprs.count; i++) {
        tree->exprs.at[i].type = HS_NONE; // It stays so in a statement that was left out.
        cases += tree->exprs.at[i].op == HS_YARN_CASE;
    }
    if (!HS_RESERVE(tree->allocator, tree->types,
                    HS_YARN_FIRST_ENUM + cases + tree->enums.count + tree->variables.count +
                        tree->functions.count)) {
        return hs_out_of_memory(tree->problems);
    }
    while (is_known_type(tree, tree->types.count)) {
        new_yarn_type(tree);
    }
    for (uint32_t i = 0; i < tree->variables.count; i++) {
        tree->variables.at[i].type = new_yarn_type(tree);
    }
    for (uint32_t i = 0; i < tree->functions.count; i++) {
        tree->functions.at[i].type = new_yarn_type(tree);
        tree->functions.at[i].builtin = hs_yarn_find_builtin(tree->function_names.list.at[i]);
    }
    return true;
}

void hs_yarn_check_types(HsYarnTree *tree)
{
    if (!open_types(tree)) {
        return;
    }
    infer_declarations(tree, false);
    infer_declarations(tree, true);
    for (uint32_t i = 0; i < tree->statements.count; i++) {
        infer_statement(tree, &tree->statements.at[i]);
    }
    for (uint32_t i = 0; i < tree->statements.count; i++) {
        if (tree->statements.at[i].kind == HS_YARN_OPTION) {
            find_roll(tree, &tree->statements.at[i]);
        }
    }
    for (uint32_t i = 0; tree->functions.count > 0 && i < tree->exprs.count; i++) {
        const HsYarnExpr *expr = &tree->exprs.at[i];
        if (expr->type != HS_NONE && expr->op == HS_YARN_FUNCTION &&
            hs_yarn_builtin_of(tree, expr) == HS_NONE) {
            share_argument_types(tree, expr);
        }
    }
    for (uint32_t i = 0; i < tree->exprs.count; i++) {
        finish_expr(tree, &tree->exprs.at[i]);
    }
    for (uint32_t i = 0; i < tree->variables.count; i++) {
        HsYarnVariable *variable = &tree->variables.at[i];
        if (variable->is_smart && variable->progress == SMART_UNSEEN) {
            variable->progress = SMART_OPEN;
            find_circle(tree, variable->value, 0);
            variable->progress = SMART_DONE;
        }
    }
    if (tree->functions.count > 0) {
        guess_results(tree);
    }
    report_unknown_types(tree);
}
