#include "compile/yarn/declarations.h"

#include "compile/yarn/expression.h"
#include "program/value.h"

static bool is_yarn_literal(const HsYarnTree *tree, uint32_t number)
{
    const HsYarnExpr *expr = &tree->exprs.at[number];
    return expr->op <= HS_YARN_STRING ||
           (expr->op == HS_YARN_NEGATE && tree->exprs.at[expr->a].op == HS_YARN_NUMBER);
}

void hs_yarn_parse_declare(HsYarnLexer *lexer)
{
    HsYarnTree *tree = lexer->tree;
    uint32_t name = hs_yarn_parse_variable(lexer);
    if (!lexer->failed && !hs_yarn_take(lexer, "=") && !hs_yarn_take_word(lexer, "to")) {
        hs_yarn_expected(lexer, "'=' and a starting value");
    }
    uint32_t value = lexer->failed ? HS_NONE : hs_yarn_parse_expression(lexer);
    HsYarnSpan as = {0};
    if (!lexer->failed && hs_yarn_take_word(lexer, "as")) {
        as = hs_yarn_take_name(lexer);
        if (hs_yarn_length(as) == 0) {
            hs_yarn_expected(lexer, "number, string, bool or an enum's name");
        }
    }
    if (!hs_yarn_require(lexer, ">>")) {
        return;
    }
    HsYarnExpr written = tree->exprs.at[name];
    HsYarnVariable *variable = &tree->variables.at[written.a];
    if (variable->value != HS_NONE) {
        HsPlace first = hs_yarn_place(tree, variable->at);
        hs_yarn_error(tree, written.span.at, "'%s' is already declared, at %s:%d",
                      tree->variable_names.list.at[written.a], first.file, first.line);
        return;
    }
    variable->at = written.span.at;
    variable->value = value;
    variable->as = as;
    variable->is_smart = !is_yarn_literal(tree, value) && tree->exprs.at[value].op != HS_YARN_CASE;
}

// ---- Enums ----

typedef struct {
    HsYarnLexer *lexer;
    uint32_t number; // In `enums`.
    uint32_t count;  // Of its cases so far.
    bool has_values; // Its first case was given one.
    HsNames values;  // Those taken, as text.
    HsBuffer key;
} EnumReader;

// Returns the case's value, which is its position unless one is given.
static uint32_t parse_case_value(EnumReader *reader, const char *name)
{
    HsYarnLexer *lexer = reader->lexer;
    HsYarnTree *tree = lexer->tree;
    bool given = hs_yarn_take(lexer, "=") || hs_yarn_take_word(lexer, "to");
    uint32_t position = (uint32_t)hs_float_bits((float)reader->count);
    uint32_t value = given ? hs_yarn_parse_expression(lexer)
                           : hs_yarn_add_expr(lexer, HS_YARN_NUMBER, position, 0, name);
    if (lexer->failed) {
        return HS_NONE;
    }
    if (!is_yarn_literal(tree, value) || tree->exprs.at[value].op == HS_YARN_BOOL) {
        return hs_yarn_fail(lexer, name, "a case's value must be a plain number or string");
    }
    HsYarnExpr *expr = &tree->exprs.at[value];
    if (expr->op == HS_YARN_NEGATE) {
        expr->op = HS_YARN_NUMBER;
        expr->a = (uint32_t)hs_float_bits(-hs_float((int32_t)tree->exprs.at[expr->a].a));
    }
    if (reader->count == 0) {
        reader->has_values = given;
    } else if (given != reader->has_values) {
        return hs_yarn_fail(lexer, name, "either every case of an enum has a value, or none has");
    } else if (expr->op != tree->exprs.at[tree->cases.at[tree->cases.count - 1].value].op) {
        return hs_yarn_fail(lexer, name, "an enum's values must all be numbers or all be strings");
    }
    hs_buffer_clear(&reader->key);
    hs_buffer_format(&reader->key, "%lu", (unsigned long)expr->a);
    uint32_t known = reader->values.list.count;
    uint32_t number = hs_names_add(&reader->values, hs_buffer_text(&reader->key));
    hs_check_memory(tree->problems, number != HS_NONE && !reader->key.failed);
    return number < known ? hs_yarn_fail(lexer, name, "another case already has this value")
                          : value;
}

static void parse_case(EnumReader *reader)
{
    HsYarnLexer *lexer = reader->lexer;
    HsYarnTree *tree = lexer->tree;
    HsYarnSpan name = hs_yarn_take_name(lexer);
    const char *from = lexer->at - hs_yarn_length(name);
    uint32_t value = hs_yarn_length(name) > 0 ? parse_case_value(reader, from)
                                              : hs_yarn_expected(lexer, "the name of a case");
    if (!hs_yarn_require(lexer, ">>")) {
        return;
    }
    hs_buffer_clear(&reader->key);
    hs_buffer_format(&reader->key, "%s.%s", tree->enum_names.list.at[reader->number],
                     hs_yarn_copy(tree, name));
    const char *key = hs_buffer_text(&reader->key);
    if (hs_names_find(&tree->case_names, key) != HS_NONE) {
        hs_yarn_fail(lexer, from, "there is already a case '%s'", key);
        return;
    }
    HsYarnCase added = {reader->number, hs_yarn_string(tree, name), value};
    reader->count += hs_check_memory(
        tree->problems, !reader->key.failed && HS_PUSH(tree->allocator, tree->cases, added) &&
                            hs_names_add(&tree->case_names, key) != HS_NONE);
}

// Returns false, with the cursor at the stray statement, if there is no <<endenum>>.
static bool parse_cases(EnumReader *reader)
{
    HsYarnLexer *lexer = reader->lexer;
    while (!lexer->tree->problems->out_of_memory) {
        while ((lexer->failed || hs_yarn_at_line_end(lexer)) && *lexer->at != '\0') {
            hs_yarn_next_line(lexer);
        }
        const char *from = lexer->at;
        bool is_command = hs_yarn_take(lexer, "<<");
        if (is_command && hs_yarn_take_word(lexer, "endenum")) {
            hs_yarn_require(lexer, ">>");
            return true;
        }
        if (!is_command || !hs_yarn_take_word(lexer, "case")) {
            lexer->at = from;
            return false;
        }
        parse_case(reader);
    }
    return true;
}

void hs_yarn_parse_enum(HsYarnLexer *lexer)
{
    HsYarnTree *tree = lexer->tree;
    HsYarnSpan name = hs_yarn_take_name(lexer);
    uint32_t errors = tree->problems->errors;
    if (hs_yarn_length(name) == 0) {
        hs_yarn_expected(lexer, "the enum's name");
    }
    hs_yarn_require(lexer, ">>");
    EnumReader reader = {.lexer = lexer,
                         .number = hs_names_add(&tree->enum_names, hs_yarn_copy(tree, name)),
                         .values.arena.allocator = tree->allocator,
                         .key.allocator = tree->allocator};
    if (reader.number == HS_NONE ||
        (reader.number == tree->enums.count && !HS_PUSH(tree->allocator, tree->enums, HS_NONE))) {
        hs_out_of_memory(tree->problems);
        return;
    }
    const char *text = tree->enum_names.list.at[reader.number];
    uint32_t first = tree->cases.count;
    if (tree->enums.at[reader.number] != HS_NONE) {
        hs_yarn_error(tree, name.at, "there is already an enum '%s'", text);
    }
    if (!parse_cases(&reader)) {
        hs_yarn_error(tree, name.at, "enum '%s' needs an <<endenum>> after its cases", text);
    } else if (reader.count == 0 && tree->problems->errors == errors) {
        hs_yarn_error(tree, name.at, "enum '%s' needs at least one <<case>>", text);
    }
    tree->enums.at[reader.number] = reader.count > 0 ? first : tree->enums.at[reader.number];
    hs_names_free(&reader.values);
    hs_buffer_free(&reader.key);
}
