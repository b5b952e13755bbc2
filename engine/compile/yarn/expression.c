#include "compile/yarn/expression.h"

#include "base/text.h"
#include "program/builder.h"
#include "program/value.h"

// Loosest first. `and`, `or` and `xor` share one level.
enum { LOGIC_LEVEL, EQUALITY_LEVEL, ORDER_LEVEL, SUM_LEVEL, PRODUCT_LEVEL };

typedef struct {
    const char *spelling;
    HsYarnOp op;
    int level;
} YarnOperator;

// A sign comes before any that it begins with.
static const YarnOperator yarn_operators[] = {
    {"==", HS_YARN_EQUAL, EQUALITY_LEVEL},   {"!=", HS_YARN_NOT_EQUAL, EQUALITY_LEVEL},
    {"<=", HS_YARN_LESS_EQUAL, ORDER_LEVEL}, {">=", HS_YARN_GREATER_EQUAL, ORDER_LEVEL},
    {"<", HS_YARN_LESS, ORDER_LEVEL},        {">", HS_YARN_GREATER, ORDER_LEVEL},
    {"+", HS_YARN_ADD, SUM_LEVEL},           {"-", HS_YARN_SUBTRACT, SUM_LEVEL},
    {"*", HS_YARN_MULTIPLY, PRODUCT_LEVEL},  {"/", HS_YARN_DIVIDE, PRODUCT_LEVEL},
    {"%", HS_YARN_REMAINDER, PRODUCT_LEVEL}, {"&&", HS_YARN_AND, LOGIC_LEVEL},
    {"||", HS_YARN_OR, LOGIC_LEVEL},         {"^", HS_YARN_XOR, LOGIC_LEVEL},
    {"and", HS_YARN_AND, LOGIC_LEVEL},       {"or", HS_YARN_OR, LOGIC_LEVEL},
    {"xor", HS_YARN_XOR, LOGIC_LEVEL},       {"is", HS_YARN_EQUAL, EQUALITY_LEVEL},
    {"eq", HS_YARN_EQUAL, EQUALITY_LEVEL},   {"neq", HS_YARN_NOT_EQUAL, EQUALITY_LEVEL},
    {"lt", HS_YARN_LESS, ORDER_LEVEL},       {"lte", HS_YARN_LESS_EQUAL, ORDER_LEVEL},
    {"gt", HS_YARN_GREATER, ORDER_LEVEL},    {"gte", HS_YARN_GREATER_EQUAL, ORDER_LEVEL},
};

static uint16_t height_above(const HsYarnTree *tree, uint16_t height, uint32_t operand)
{
    uint16_t above = (uint16_t)(tree->exprs.at[operand].height + 1);
    return above > height ? above : height;
}

uint32_t hs_yarn_add_expr(HsYarnLexer *lexer, HsYarnOp op, uint32_t a, uint32_t b, const char *from)
{
    HsYarnTree *tree = lexer->tree;
    if (lexer->failed || tree->problems->out_of_memory) {
        lexer->failed = true;
        return HS_NONE;
    }
    const char *to = lexer->at;
    while (to > from && (to[-1] == ' ' || to[-1] == '\t')) {
        to--;
    }
    HsYarnExpr expr = {
        .op = (uint16_t)op, .a = a, .b = b, .next = HS_NONE, .span = hs_yarn_span(lexer, from, to)};
    expr.height = op >= HS_YARN_BRACKETS ? height_above(tree, 0, a) : 0;
    expr.height = op >= HS_YARN_MULTIPLY ? height_above(tree, expr.height, b) : expr.height;
    for (uint32_t i = b; op == HS_YARN_FUNCTION && i != HS_NONE; i = tree->exprs.at[i].next) {
        expr.height = height_above(tree, expr.height, i);
    }
    if (expr.height > HS_MAX_EXPR_HEIGHT) {
        return hs_yarn_fail(lexer, from, "the expression is too long: the limit is %d operators",
                            HS_MAX_EXPR_HEIGHT);
    }
    lexer->failed = !hs_check_memory(tree->problems, HS_PUSH(tree->allocator, tree->exprs, expr));
    return lexer->failed ? HS_NONE : tree->exprs.count - 1;
}

// ---- Values ----

static uint32_t parse_yarn_number(HsYarnLexer *lexer)
{
    const char *from = lexer->at;
    float value = hs_read_decimal(&lexer->at);
    return hs_yarn_add_expr(lexer, HS_YARN_NUMBER, (uint32_t)hs_float_bits(value), 0, from);
}

// As in Yarn Spinner, the backslashes stay in the value.
static uint32_t parse_yarn_string(HsYarnLexer *lexer)
{
    const char *from = lexer->at++;
    for (; *lexer->at != '"'; lexer->at++) {
        if (hs_yarn_ends_line(*lexer->at)) {
            return hs_yarn_fail(lexer, from, "this string has no closing quote");
        }
        if (*lexer->at == '\\' && lexer->at[1] != '"' && lexer->at[1] != '\\') {
            return hs_yarn_fail(lexer, lexer->at,
                                "in a string, a backslash can only come before \" or \\");
        }
        lexer->at += *lexer->at == '\\';
    }
    uint32_t string = hs_yarn_string(lexer->tree, hs_yarn_span(lexer, from + 1, lexer->at++));
    return hs_yarn_add_expr(lexer, HS_YARN_STRING, string, 0, from);
}

uint32_t hs_yarn_parse_variable(HsYarnLexer *lexer)
{
    if (hs_yarn_peek(lexer) != '$') {
        int length = (int)hs_yarn_name_length(lexer->at);
        return length == 0 || hs_yarn_is_digit(*lexer->at)
                   ? hs_yarn_expected(lexer, "a $variable")
                   : hs_yarn_fail(lexer, lexer->at,
                                  "a variable begins with $; did you mean '$%.*s'?", length,
                                  lexer->at);
    }
    const char *from = lexer->at++;
    if (hs_yarn_is_digit(*lexer->at) || hs_yarn_name_length(lexer->at) == 0) {
        return hs_yarn_fail(lexer, from, "expected a name after '$', beginning with a letter");
    }
    lexer->at += hs_yarn_name_length(lexer->at);
    if (lexer->at[0] == '.' && hs_yarn_name_length(lexer->at + 1) > 0) {
        return hs_yarn_fail(lexer, lexer->at, "a variable's name cannot have a dot; use '_'");
    }
    uint32_t variable = hs_yarn_variable(lexer->tree, hs_yarn_span(lexer, from, lexer->at));
    return hs_yarn_add_expr(lexer, HS_YARN_VARIABLE, variable, 0, from);
}

static uint32_t parse_yarn_call(HsYarnLexer *lexer, HsYarnSpan name, const char *from)
{
    HsYarnTree *tree = lexer->tree;
    uint32_t first = HS_NONE;
    uint32_t last = HS_NONE;
    for (int count = 0; hs_yarn_peek(lexer) != ')' && !lexer->failed; count++) {
        if (count == HS_MAX_ARGUMENTS) {
            return hs_yarn_fail(lexer, from, "too many arguments: the limit is %d",
                                HS_MAX_ARGUMENTS);
        }
        if (count > 0 && !hs_yarn_take(lexer, ",")) {
            return hs_yarn_expected(lexer, "',' or ')'");
        }
        uint32_t argument = hs_yarn_parse_expression(lexer);
        *(last == HS_NONE ? &first : &tree->exprs.at[last].next) = argument;
        last = argument;
    }
    hs_yarn_require(lexer, ")");
    return hs_yarn_add_expr(lexer, HS_YARN_FUNCTION, hs_yarn_function(tree, name), first, from);
}

static uint32_t refuse_bare_word(HsYarnLexer *lexer, HsYarnSpan name, const char *from)
{
    const char *word = hs_yarn_copy(lexer->tree, name);
    if (hs_same_word(word, "true") || hs_same_word(word, "false")) {
        return hs_yarn_fail(lexer, from, "unknown word '%s'; did you mean '%s'?", word,
                            hs_same_word(word, "true") ? "true" : "false");
    }
    if (strcmp(word, "null") == 0) {
        return hs_yarn_fail(lexer, from, "'null' is not a value; use false, 0 or \"\"");
    }
    return hs_yarn_fail(lexer, from, "unknown word '%s'; did you mean '$%s' or '\"%s\"'?", word,
                        word, word);
}

// A function call, or a case of an enum.
static uint32_t parse_yarn_name(HsYarnLexer *lexer)
{
    const char *from = lexer->at;
    HsYarnSpan name = hs_yarn_take_name(lexer);
    if (hs_yarn_take(lexer, ".")) {
        HsYarnSpan member = hs_yarn_take_name(lexer);
        if (hs_yarn_length(member) == 0) {
            return hs_yarn_is_digit(*lexer->at) && hs_yarn_length(name) == 0
                       ? hs_yarn_fail(lexer, from,
                                      "a number needs a digit before its point, as in 0.5")
                       : hs_yarn_expected(lexer, "the name of a case");
        }
        uint32_t owner = hs_yarn_string(lexer->tree, name);
        return hs_yarn_add_expr(lexer, HS_YARN_CASE, owner, hs_yarn_string(lexer->tree, member),
                                from);
    }
    if (hs_yarn_length(name) == 0 && hs_yarn_ends_line(*from) && from[-1] == '>') {
        return hs_yarn_fail(lexer, from - 1, "expected '>>', not '>'");
    }
    if (hs_yarn_length(name) == 0) {
        return hs_yarn_expected(lexer, "a value");
    }
    return hs_yarn_take(lexer, "(") ? parse_yarn_call(lexer, name, from)
                                    : refuse_bare_word(lexer, name, from);
}

static uint32_t parse_yarn_operand(HsYarnLexer *lexer);

static uint32_t parse_yarn_nested(HsYarnLexer *lexer, const char *from)
{
    if (hs_yarn_take(lexer, "(")) {
        uint32_t inner = hs_yarn_parse_expression(lexer);
        hs_yarn_require(lexer, ")");
        return hs_yarn_add_expr(lexer, HS_YARN_BRACKETS, inner, 0, from);
    }
    if (hs_yarn_take(lexer, "-")) {
        return hs_yarn_add_expr(lexer, HS_YARN_NEGATE, parse_yarn_operand(lexer), 0, from);
    }
    if (hs_yarn_take(lexer, "!") || hs_yarn_take_word(lexer, "not")) {
        return hs_yarn_add_expr(lexer, HS_YARN_NOT, parse_yarn_operand(lexer), 0, from);
    }
    if (hs_yarn_take_word(lexer, "true") || hs_yarn_take_word(lexer, "false")) {
        return hs_yarn_add_expr(lexer, HS_YARN_BOOL, *from == 't', 0, from);
    }
    return parse_yarn_name(lexer);
}

static uint32_t parse_yarn_operand(HsYarnLexer *lexer)
{
    char first = hs_yarn_peek(lexer);
    if (first == '$') {
        return hs_yarn_parse_variable(lexer);
    }
    if (first == '"' || hs_yarn_is_digit(first)) {
        return first == '"' ? parse_yarn_string(lexer) : parse_yarn_number(lexer);
    }
    if (lexer->nesting == HS_YARN_MAX_NESTING) {
        return hs_yarn_fail(lexer, lexer->at,
                            "the expression is nested too deeply: the limit is %d",
                            HS_YARN_MAX_NESTING);
    }
    lexer->nesting++;
    uint32_t expr = parse_yarn_nested(lexer, lexer->at);
    lexer->nesting--;
    return expr;
}

// ---- Operators ----

static const YarnOperator *find_yarn_operator(HsYarnLexer *lexer)
{
    if (hs_yarn_at_line_end(lexer) || hs_yarn_sees(lexer, ">>") || *lexer->at == '}') {
        return NULL;
    }
    size_t word = hs_yarn_name_length(lexer->at);
    for (size_t i = 0; i < HS_COUNT(yarn_operators); i++) {
        const char *spelling = yarn_operators[i].spelling;
        if (hs_yarn_sees(lexer, spelling) && (word == 0 || word == strlen(spelling))) {
            return &yarn_operators[i];
        }
    }
    if (*lexer->at == '=') {
        hs_yarn_fail(lexer, lexer->at, "'=' does not compare; did you mean '%s'?",
                     lexer->at[1] == '>'   ? ">="
                     : lexer->at[1] == '<' ? "<="
                                           : "==");
    } else if (*lexer->at == '&' || *lexer->at == '|') {
        hs_yarn_fail(lexer, lexer->at, "unknown operator '%c'; did you mean '%s'?", *lexer->at,
                     *lexer->at == '&' ? "and" : "or");
    } else if (hs_begins_with_word(lexer->at, word == 3 ? "and" : "or") && word <= 3) {
        hs_yarn_fail(lexer, lexer->at, "unknown operator '%.*s'; did you mean '%s'?", (int)word,
                     lexer->at, word == 3 ? "and" : "or");
    }
    return NULL;
}

static uint32_t parse_yarn_level(HsYarnLexer *lexer, int level)
{
    hs_yarn_peek(lexer);
    const char *from = lexer->at;
    uint32_t left = parse_yarn_operand(lexer);
    const YarnOperator *found = NULL;
    while (!lexer->failed && (found = find_yarn_operator(lexer)) != NULL && found->level >= level) {
        lexer->at += strlen(found->spelling);
        left = hs_yarn_add_expr(lexer, found->op, left, parse_yarn_level(lexer, found->level + 1),
                                from);
    }
    return lexer->failed ? HS_NONE : left;
}

uint32_t hs_yarn_parse_expression(HsYarnLexer *lexer)
{
    return parse_yarn_level(lexer, LOGIC_LEVEL);
}
