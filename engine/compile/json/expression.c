#include "compile/json/expression.h"

#include "base/text.h"
#include "compile/json/names.h"
#include "program/syntax.h"
#include "program/value.h"

// By hs_read_words.
static const HearsayType read_types[] = {HEARSAY_INT,  HEARSAY_BOOL, HEARSAY_STRING,
                                         HEARSAY_BOOL, HEARSAY_INT,  HEARSAY_BOOL};
enum { FIRST_NODE_READ = 3, READ_PASSED = 5 };

static uint32_t parse_level(HsCompiler *compiler, HsLevel level);
static uint32_t parse_nested(HsCompiler *compiler, HsLevel level);

static uint32_t add_expr(HsCompiler *compiler, HsExpr expr)
{
    uint32_t added =
        compiler->failed ? HS_NONE : hs_add_expr(&compiler->builder, expr.op, expr.type, expr.a);
    compiler->failed |= compiler->builder.problems->out_of_memory;
    if (added == HS_NONE) {
        hs_compile_error(compiler, compiler->at,
                         "the expression is too long: the limit is %d operators in a chain",
                         HS_MAX_EXPR_HEIGHT);
    }
    return added;
}

// The expression's type. A host function that has none yet gets `wanted`.
static HearsayType settle_type(HsCompiler *compiler, uint32_t index, HearsayType wanted)
{
    HsExpr *expr = &compiler->builder.program->code.exprs.at[index];
    expr->type = expr->type != HEARSAY_NONE ? expr->type : (uint8_t)wanted;
    return expr->type;
}

uint32_t hs_use_as(HsCompiler *compiler, uint32_t last, HearsayType type)
{
    if (compiler->failed) {
        return HS_NONE;
    }
    HearsayType given = settle_type(compiler, last, type);
    bool converts = (given == HEARSAY_DECIMAL) != (type == HEARSAY_DECIMAL) &&
                    given != HEARSAY_STRING && type != HEARSAY_STRING;
    return converts ? add_expr(compiler, (HsExpr){.op = HS_CONVERT, .type = (uint8_t)type}) : last;
}

uint32_t hs_add_constant(HsCompiler *compiler, HearsayType type, int32_t value)
{
    return add_expr(compiler, (HsExpr){.op = HS_CONSTANT, .type = (uint8_t)type, .a = value});
}

// ---- Values ----

static uint32_t parse_number(HsCompiler *compiler, bool negative)
{
    const char *start = compiler->at;
    int64_t value = 0;
    for (; *compiler->at >= '0' && *compiler->at <= '9'; compiler->at++) {
        value = value > UINT32_MAX ? value : value * 10 + (*compiler->at - '0');
    }
    // Outside a config, "5.0" means 5 as it does in format 1.
    bool has_dot = compiler->at[0] == '.' && compiler->at[1] >= '0' && compiler->at[1] <= '9';
    if (has_dot && compiler->format_2 &&
        (compiler->source != NULL ||
         strspn(compiler->at + 1, "0") < strspn(compiler->at + 1, "0123456789"))) {
        compiler->at = start;
        float decimal = hs_read_decimal(&compiler->at);
        return hs_add_constant(compiler, HEARSAY_DECIMAL,
                               hs_float_bits(negative ? -decimal : decimal));
    }
    if (compiler->at[0] == '.' && compiler->at[1] == '0') {
        compiler->at += 1 + strspn(compiler->at + 1, "0");
    }
    value = negative ? -value : value;
    if (hs_name_length(compiler->at) > 0 || value < INT32_MIN || value > INT32_MAX) {
        return hs_compile_error(compiler, start,
                                "'%.*s' is not a whole number from -2147483648 to 2147483647",
                                (int)hs_name_length(start), start);
    }
    return hs_add_constant(compiler, HEARSAY_INT, (int32_t)value);
}

static uint32_t parse_string(HsCompiler *compiler)
{
    if (!hs_read_name(compiler, NULL)) {
        return HS_NONE;
    }
    uint32_t string = hs_add_string(&compiler->builder, compiler->name.text);
    return add_expr(compiler,
                    (HsExpr){.op = HS_STRING, .type = HEARSAY_STRING, .a = (int32_t)string});
}

static uint32_t parse_read(HsCompiler *compiler, size_t word, HearsayType type)
{
    HsExpr leaf = {0};
    if (!hs_require(compiler, '(')) {
        return HS_NONE;
    }
    hs_peek(compiler);
    const char *at = compiler->at;
    if (word >= FIRST_NODE_READ && hs_read_node(compiler, &leaf)) {
        leaf.type = (uint8_t)type;
        if (word == READ_PASSED) {
            leaf.op = leaf.op == HS_OWN_VISITS ? HS_OWN_PASSED : HS_OTHER_PASSED;
        }
    } else if (word < FIRST_NODE_READ && hs_read_name(compiler, "a flag's name")) {
        hs_flag_leaf(compiler, at, type, &leaf);
    }
    hs_require(compiler, ')');
    return add_expr(compiler, leaf);
}

// ---- Calls ----

typedef struct {
    uint32_t at[HS_MAX_ARGUMENTS];
    uint32_t count;
} Arguments;

// The opening bracket has been taken.
static Arguments parse_call_arguments(HsCompiler *compiler)
{
    Arguments arguments = {0};
    if (hs_take(compiler, ')')) {
        hs_add_constant(compiler, HEARSAY_NONE, 0);
        return arguments;
    }
    uint32_t list = HS_NONE;
    do {
        if (arguments.count == HS_MAX_ARGUMENTS) {
            hs_compile_error(compiler, compiler->at, "a call is past the limit of %d values",
                             HS_MAX_ARGUMENTS);
            break;
        }
        uint32_t argument = arguments.at[arguments.count++] = parse_nested(compiler, HS_LEVEL_OR);
        list =
            arguments.count == 1
                ? argument
                : add_expr(compiler, (HsExpr){.op = HS_ARGUMENT, .a = (int32_t)(list & INT32_MAX)});
    } while (!compiler->failed && hs_take(compiler, ','));
    hs_require(compiler, ')');
    return arguments;
}

// MIN, MAX or RANDOM.
static uint32_t parse_builtin(HsCompiler *compiler, const char *at, HsExpr call)
{
    Arguments arguments = parse_call_arguments(compiler);
    bool fits = call.op == HS_RANDOM ? arguments.count == 2 : arguments.count >= 2;
    call.type = HEARSAY_INT;
    for (uint32_t i = 0; !compiler->failed && i < arguments.count; i++) {
        HearsayType type = settle_type(compiler, arguments.at[i], HEARSAY_INT);
        fits &= type != HEARSAY_STRING && (type != HEARSAY_DECIMAL || call.op != HS_RANDOM);
        call.type = type == HEARSAY_DECIMAL ? HEARSAY_DECIMAL : call.type;
    }
    if (!fits) {
        return hs_compile_error(compiler, at, "%s",
                                call.op == HS_RANDOM
                                    ? "RANDOM takes two whole numbers: the lowest and the highest"
                                    : "MIN and MAX take two or more numbers");
    }
    if (call.op == HS_RANDOM && compiler->is_rule) {
        return hs_compile_error(
            compiler, at,
            "this condition is tested all the time, so it cannot be RANDOM: set a flag in a talk");
    }
    return add_expr(compiler, call);
}

// Whether what follows the bracket is a bare name, as in a misspelt GETINT(coins).
static bool reads_a_name(const HsCompiler *compiler)
{
    const char *name = compiler->at + 1 + strspn(compiler->at + 1, " ");
    const char *end = name + hs_name_length(name);
    return end > name && (*name < '0' || *name > '9') && end[strspn(end, " ")] == ')' &&
           !hs_begins_with_word(name, "true") && !hs_begins_with_word(name, "false");
}

// The function's name is in `name`, and a bracket is next. HS_NONE with no error if it is unknown.
static uint32_t parse_call(HsCompiler *compiler, const char *at)
{
    const char *word = compiler->name.text;
    HsBuilder *builder = &compiler->builder;
    if (hs_same_word(word, "GETNUM")) {
        return parse_read(compiler, 0, HEARSAY_DECIMAL);
    }
    if (hs_same_word(word, "MIN") || hs_same_word(word, "MAX")) {
        compiler->at++;
        return parse_builtin(
            compiler, at,
            (HsExpr){.op = HS_BUILTIN, .a = hs_same_word(word, "MIN") ? HS_MIN : HS_MAX});
    }
    if (hs_same_word(word, "RANDOM")) {
        const char *id =
            compiler->node != HS_NONE ? hs_node_id(builder->program, compiler->node) : "";
        compiler->at++;
        return parse_builtin(compiler, at,
                             (HsExpr){.op = HS_RANDOM, .a = hs_random_site(builder, id)});
    }
    if (hs_find_command_word(word, true) != HS_COMMAND_WORD_COUNT ||
        (reads_a_name(compiler) && hs_nearest(word, hs_read_words, HS_READ_WORD_COUNT) != NULL) ||
        (compiler->functions != NULL && hs_names_find(compiler->functions, word) == HS_NONE)) {
        return HS_NONE;
    }
    HsExpr call = {.op = HS_HOST_CALL,
                   .a = hs_add_function_use(builder, word, hs_compiler_origin(compiler, at))};
    compiler->at++;
    parse_call_arguments(compiler);
    return add_expr(compiler, call);
}

static uint32_t parse_other_word(HsCompiler *compiler)
{
    const char *at = compiler->at;
    if (!hs_read_name(compiler, "a value")) {
        return HS_NONE;
    }
    const char *word = compiler->name.text;
    if (hs_same_word(word, "NOT") || hs_same_word(word, "AND") || hs_same_word(word, "OR")) {
        compiler->at = at;
        return hs_compile_expected(compiler, "a value");
    }
    if (hs_peek(compiler) != '(') {
        return hs_compile_error(compiler, at,
                                "'%s' is not a value: read a flag with GETBOOL(%s), GETINT or "
                                "GETSTR, and put text in double quotes",
                                word, word);
    }
    uint32_t call = compiler->format_2 ? parse_call(compiler, at) : HS_NONE;
    if (call != HS_NONE || compiler->failed) {
        return call;
    }
    if (hs_begins_with_word(word, "SET") || hs_begins_with_word(word, "ADD") ||
        hs_same_word(word, "EMIT")) {
        return hs_compile_error(compiler, at, "'%s' is not a read: commands belong in WSFlagName",
                                word);
    }
    hs_compile_error(compiler, at, "unknown function '%s'", word);
    hs_suggest(compiler->builder.problems, hs_nearest(word, hs_read_words, HS_READ_WORD_COUNT));
    return HS_NONE;
}

static uint32_t parse_word(HsCompiler *compiler)
{
    for (size_t i = 0; i < HS_READ_WORD_COUNT; i++) {
        if (hs_take_word(compiler, hs_read_words[i])) {
            return parse_read(compiler, i, read_types[i]);
        }
    }
    bool truth = hs_take_word(compiler, "true");
    return truth || hs_take_word(compiler, "false") ? hs_add_constant(compiler, HEARSAY_BOOL, truth)
                                                    : parse_other_word(compiler);
}

// ---- Operators ----

static uint32_t parse_nested(HsCompiler *compiler, HsLevel level)
{
    if (++compiler->nesting > HS_MAX_NESTING) {
        return hs_compile_error(compiler, compiler->at,
                                "the expression is nested too deeply: the limit is %d levels",
                                HS_MAX_NESTING);
    }
    uint32_t inner = parse_level(compiler, level);
    compiler->nesting--;
    return inner;
}

static uint32_t parse_prefixed(HsCompiler *compiler, const char *at, HsOp op, HsLevel level)
{
    uint32_t operand = parse_nested(compiler, level);
    if (compiler->failed) {
        return HS_NONE;
    }
    operand = op == HS_NOT ? hs_use_as(compiler, operand, HEARSAY_BOOL) : operand;
    HearsayType type =
        compiler->failed ? HEARSAY_NONE : settle_type(compiler, operand, HEARSAY_INT);
    if (type == HEARSAY_STRING) {
        return hs_compile_error(compiler, at, "strings know only == and !=");
    }
    type = op == HS_NOT ? HEARSAY_BOOL : type == HEARSAY_DECIMAL ? type : HEARSAY_INT;
    return add_expr(compiler, (HsExpr){.op = (uint8_t)op, .type = (uint8_t)type});
}

static uint32_t parse_operand(HsCompiler *compiler, HsLevel level)
{
    char c = hs_peek(compiler);
    const char *at = compiler->at;
    if (level <= HS_LEVEL_NOT && hs_take_word(compiler, "NOT")) {
        return parse_prefixed(compiler, at, HS_NOT, HS_LEVEL_NOT);
    }
    if (c == '-' && at[1] >= '0' && at[1] <= '9') {
        compiler->at++;
        return parse_number(compiler, true);
    }
    if (c == '!' || c == '-') {
        compiler->at++;
        return parse_prefixed(compiler, at, c == '!' ? HS_NOT : HS_NEGATE, HS_LEVEL_PREFIX);
    }
    if (c == '(') {
        compiler->at++;
        uint32_t inner = parse_nested(compiler, HS_LEVEL_OR);
        return hs_require(compiler, ')') ? inner : HS_NONE;
    }
    if (c >= '0' && c <= '9') {
        return parse_number(compiler, false);
    }
    return c == '"' ? parse_string(compiler) : parse_word(compiler);
}

// Takes a binary operator if there is one; else returns HS_CONSTANT.
static HsOp take_operator(HsCompiler *compiler)
{
    static const struct {
        char text[3];
        HsOp op;
    } signs[] = {{"||", HS_OR},        {"&&", HS_AND},        {"==", HS_EQUAL},
                 {"!=", HS_NOT_EQUAL}, {"<=", HS_LESS_EQUAL}, {">=", HS_GREATER_EQUAL},
                 {"<", HS_LESS},       {">", HS_GREATER},     {"+", HS_ADD},
                 {"-", HS_SUBTRACT},   {"*", HS_MULTIPLY},    {"/", HS_DIVIDE},
                 {"%", HS_REMAINDER}};
    char c = hs_peek(compiler);
    if (c == '\0' || c == ')') {
        return HS_CONSTANT;
    }
    for (size_t i = 0; i < HS_COUNT(signs); i++) {
        char second = signs[i].text[1];
        if (c == signs[i].text[0] && (second == '\0' || second == compiler->at[1])) {
            compiler->at += second != '\0' ? 2 : 1;
            return signs[i].op;
        }
    }
    return hs_take_word(compiler, "OR")    ? HS_OR
           : hs_take_word(compiler, "AND") ? HS_AND
                                           : HS_CONSTANT;
}

static uint32_t add_binary(HsCompiler *compiler, const char *at, HsOp op, uint32_t left,
                           uint32_t right)
{
    // A host function gives what the other side has.
    bool logical = op == HS_AND || op == HS_OR;
    HearsayType known = settle_type(compiler, left, HEARSAY_NONE);
    known = known != HEARSAY_NONE ? known : settle_type(compiler, right, HEARSAY_INT * !logical);
    HearsayType a = settle_type(compiler, left, logical ? HEARSAY_BOOL : known);
    HearsayType b = settle_type(compiler, right, logical ? HEARSAY_BOOL : known);
    int strings = (a == HEARSAY_STRING) + (b == HEARSAY_STRING);
    bool decimal = a == HEARSAY_DECIMAL || b == HEARSAY_DECIMAL;
    if (strings == 2 && op == HS_ADD && compiler->format_2) {
        return add_expr(compiler,
                        (HsExpr){.op = HS_ADD, .type = HEARSAY_STRING, .a = (int32_t)left});
    }
    if (strings > 0 && op != HS_EQUAL && op != HS_NOT_EQUAL) {
        return hs_compile_error(
            compiler, at, "strings know only == and !=%s",
            compiler->format_2 && compiler->source != NULL ? ", and + between two of them" : "");
    }
    if (strings == 1) {
        return hs_compile_error(compiler, at, "%s cannot be compared with %s", hs_type_name(a),
                                hs_type_name(b));
    }
    if (decimal && (logical || op == HS_REMAINDER)) {
        return hs_compile_error(compiler, at, "%s",
                                logical ? "a decimal is not a condition: compare it with a number"
                                        : "% takes whole numbers, not decimals");
    }
    HearsayType type = op < HS_ADD ? HEARSAY_BOOL : decimal ? HEARSAY_DECIMAL : HEARSAY_INT;
    return add_expr(compiler,
                    (HsExpr){.op = (uint8_t)op, .type = (uint8_t)type, .a = (int32_t)left});
}

// Parses an expression whose operators bind at least as tightly as `level`.
static uint32_t parse_level(HsCompiler *compiler, HsLevel level)
{
    bool after_bang = hs_peek(compiler) == '!';
    uint32_t left = parse_operand(compiler, level);
    for (; !compiler->failed; after_bang = false) {
        hs_peek(compiler);
        const char *at = compiler->at;
        HsOp op = take_operator(compiler);
        if (op == HS_CONSTANT || hs_op_level(op) < level) {
            compiler->at = at;
            return left;
        }
        if (after_bang && hs_op_level(op) == HS_LEVEL_COMPARE) {
            return hs_compile_error(compiler, at,
                                    "'!a == b' can be read two ways: add brackets, as in "
                                    "!(a == b) or (!a) == b");
        }
        uint32_t right = parse_level(compiler, (HsLevel)(hs_op_level(op) + 1));
        left = compiler->failed ? HS_NONE : add_binary(compiler, at, op, left, right);
    }
    return HS_NONE;
}

uint32_t hs_parse_expression(HsCompiler *compiler)
{
    return parse_level(compiler, HS_LEVEL_OR);
}

uint32_t hs_compile_value(HsCompiler *compiler, const char *text)
{
    hs_compiler_begin(compiler, text);
    uint32_t expr = hs_parse_expression(compiler);
    return hs_peek(compiler) == '\0' ? expr
                                     : hs_compile_expected(compiler, "an operator or the end");
}

static uint32_t compile_as(HsCompiler *compiler, const char *text, HearsayType type)
{
    uint32_t expr = hs_use_as(compiler, hs_compile_value(compiler, text), type);
    if (expr != HS_NONE && compiler->builder.program->code.exprs.at[expr].type == HEARSAY_STRING) {
        return hs_compile_error(
            compiler, text, "this is a string, not a condition or a number: compare it with ==");
    }
    return expr;
}

uint32_t hs_compile_condition(HsCompiler *compiler, const char *text)
{
    return compile_as(compiler, text, HEARSAY_BOOL);
}

uint32_t hs_compile_number(HsCompiler *compiler, const char *text)
{
    return compile_as(compiler, text, HEARSAY_INT);
}

uint32_t hs_compile_skill(HsCompiler *compiler, const char *text)
{
    // The whole field is the name, so it needs no quotes even if it has spaces.
    hs_compiler_begin(compiler, text);
    if (strchr(text, '(') != NULL && hs_peek(compiler) != '"') {
        return hs_compile_error(compiler, text, "'skill' is a flag's name, not an expression");
    }
    if (hs_peek(compiler) == '"') {
        hs_read_name(compiler, "a flag's name");
    } else {
        size_t length = strlen(compiler->at);
        while (length > 0 && compiler->at[length - 1] == ' ') {
            length--;
        }
        hs_buffer_clear(&compiler->name);
        hs_buffer_add(&compiler->name, compiler->at, length);
        compiler->at += length;
    }
    if (compiler->name.failed) {
        return hs_compile_no_memory(compiler);
    }
    if (compiler->name.length == 0 || hs_peek(compiler) != '\0') {
        return hs_compile_expected(compiler, "a flag's name alone");
    }
    HsExpr leaf = {0};
    return !compiler->failed && hs_flag_leaf(compiler, text, HEARSAY_INT, &leaf)
               ? add_expr(compiler, leaf)
               : HS_NONE;
}
