#include "program/print.h"

#include "program/syntax.h"
#include "program/value.h"

#include <string.h>

static void print_quoted_part(const char *text, size_t length, HsBuffer *out)
{
    hs_buffer_char(out, '"');
    for (size_t i = 0; i < length; i++) {
        hs_buffer_put(out, text[i] == '"' || text[i] == '\\' ? "\\" : "");
        hs_buffer_char(out, text[i]);
    }
    hs_buffer_char(out, '"');
}

static void print_name_part(const char *name, size_t length, HsBuffer *out)
{
    if (length > 0 && hs_name_length(name) == length) {
        hs_buffer_add(out, name, length);
    } else {
        print_quoted_part(name, length, out);
    }
}

void hs_print_quoted(const char *text, HsBuffer *out)
{
    print_quoted_part(text, strlen(text), out);
}

void hs_print_name(const char *name, HsBuffer *out)
{
    print_name_part(name, strlen(name), out);
}

void hs_print_value(HearsayValue value, HsBuffer *out)
{
    if (value.type == HEARSAY_STRING) {
        hs_print_quoted(value.string, out);
    } else {
        hs_value_to_json(out, value);
    }
}

static void print_leaf_name(const HsProgram *program, HsExpr leaf, HsBuffer *out)
{
    if (leaf.op == HS_OTHER_VISITS || leaf.op == HS_OTHER_PASSED) {
        const char *name = program->references.list.at[leaf.a];
        const char *slash = strrchr(name, '/');
        print_name_part(name, (size_t)(slash - name), out);
        hs_buffer_char(out, '/');
        hs_print_name(slash + 1, out);
    } else {
        const HsNames *names = leaf.op == HS_FLAG ? &program->flag_names : &program->ids;
        hs_print_name(names->list.at[leaf.a], out);
    }
}

static const char *type_word(HearsayType type)
{
    return type == HEARSAY_BOOL     ? "BOOL"
           : type == HEARSAY_INT    ? "INT"
           : type == HEARSAY_STRING ? "STR"
                                    : "NUM";
}

void hs_print_setting(const char *flag, HearsayValue value, HsBuffer *out)
{
    hs_buffer_format(out, "SET%s(", type_word(value.type));
    hs_print_name(flag, out);
    hs_buffer_put(out, ", ");
    hs_print_value(value, out);
    hs_buffer_char(out, ')');
}

void hs_print_equality(const char *flag, HearsayValue value, HsBuffer *out)
{
    hs_buffer_format(out, "GET%s(", type_word(value.type));
    hs_print_name(flag, out);
    hs_buffer_put(out, ") == ");
    hs_print_value(value, out);
}

// NULL unless the program kept it.
static const char *find_spelling(const HsProgram *program, const HsSpellings *spellings,
                                 uint32_t number)
{
    uint32_t low = HS_LOWER_BOUND(*spellings, number, number);
    return low < spellings->count && spellings->at[low].number == number
               ? program->text.at + spellings->at[low].text
               : NULL;
}

const char *hs_expr_spelling(const HsProgram *program, uint32_t expr)
{
    return find_spelling(program, &program->expr_spellings, expr);
}

static void print_yarn_leaf(const HsProgram *program, HsExpr leaf, HsBuffer *out)
{
    if (leaf.op == HS_FLAG) {
        const char *name = program->flag_names.list.at[leaf.a];
        const char *own = hs_after_self(name);
        hs_buffer_format(out, "$%s%s", own != NULL ? "self_" : "", own != NULL ? own : name);
    } else {
        hs_buffer_format(out, "visited%s(\"%s\")", leaf.type == HEARSAY_BOOL ? "" : "_count",
                         hs_node_id(program, (uint32_t)leaf.a));
    }
}

static void print_leaf(const HsProgram *program, HsExpr leaf, HsBuffer *out)
{
    if (program->is_yarn && !hs_is_constant(leaf)) {
        print_yarn_leaf(program, leaf, out);
        return;
    }
    switch (leaf.op) {
    case HS_CONSTANT:
    case HS_STRING: {
        HearsayValue value = hs_unpack(&program->strings, leaf.type, leaf.a);
        hs_print_value(value, out);
        hs_buffer_put(
            out, value.type != leaf.type && !program->is_yarn ? ".0" : ""); // 7 / 2.0 is not 7 / 2.
        return;
    }
    case HS_FLAG: hs_buffer_format(out, "GET%s(", type_word(leaf.type)); break;
    case HS_OWN_PASSED:
    case HS_OTHER_PASSED: hs_buffer_put(out, "PASSED("); break;
    default: hs_buffer_put(out, leaf.type == HEARSAY_BOOL ? "HAS_VISITED(" : "VISITS(");
    }
    print_leaf_name(program, leaf, out);
    hs_buffer_char(out, ')');
}

static void print_at_level(const HsProgram *program, uint32_t index, HsLevel level, HsBuffer *out);

static void print_call(const HsProgram *program, uint32_t index, HsBuffer *out)
{
    static const char *const builtins[HS_BUILTIN_COUNT] = {
        "MIN",     "MAX", "round", "round_places", "floor",     "ceil",  "int",
        "decimal", "inc", "dec",   "quotient",     "remainder", "parse", "format"};
    HsExpr call = program->code.exprs.at[index];
    uint32_t arguments[HS_MAX_ARGUMENTS];
    uint32_t count = hs_list_arguments(&program->code, index, arguments);
    hs_buffer_format(out, "%s(",
                     call.op == HS_RANDOM    ? "RANDOM"
                     : call.op == HS_BUILTIN ? builtins[call.a]
                                             : hs_program_string(program, (uint32_t)call.a));
    for (uint32_t i = 0; i < count; i++) {
        hs_buffer_put(out, i > 0 ? ", " : "");
        print_at_level(program, arguments[i], HS_LEVEL_OR, out);
    }
    hs_buffer_char(out, ')');
}

// Brackets go around anything that binds more loosely than `level`.
static void print_at_level(const HsProgram *program, uint32_t index, HsLevel level, HsBuffer *out)
{
    static const char *const signs[HS_ARGUMENT] = {[HS_NOT] = "NOT ",
                                                   "-",
                                                   [HS_OR] = " OR ",
                                                   " AND ",
                                                   " == ",
                                                   " != ",
                                                   " < ",
                                                   " <= ",
                                                   " > ",
                                                   " >= ",
                                                   " + ",
                                                   " - ",
                                                   " * ",
                                                   " / ",
                                                   " % "};
    HsExpr expr = program->code.exprs.at[index];
    if (hs_expr_spelling(program, index) != NULL) {
        hs_buffer_put(out, hs_expr_spelling(program, index));
        return;
    }
    if (hs_is_leaf(expr)) {
        print_leaf(program, expr, out);
        return;
    }
    if (hs_is_call(expr)) {
        print_call(program, index, out);
        return;
    }
    if (expr.op == HS_CONVERT) {
        print_at_level(program, index - 1, level, out);
        return;
    }
    HsLevel own = hs_op_level(expr.op);
    hs_buffer_put(out, own < level ? "(" : "");
    if (hs_is_binary(expr)) {
        print_at_level(program, (uint32_t)expr.a, own, out);
    }
    hs_buffer_put(out, signs[expr.op]);
    print_at_level(program, index - 1, hs_is_binary(expr) ? (HsLevel)(own + 1) : HS_LEVEL_PREFIX,
                   out);
    hs_buffer_put(out, own < level ? ")" : "");
}

void hs_print_read(const HsProgram *program, uint32_t expr, HsBuffer *out)
{
    if (hs_is_leaf(program->code.exprs.at[expr])) {
        print_leaf(program, program->code.exprs.at[expr], out);
    } else {
        print_call(program, expr, out);
    }
}

void hs_print_expr(const HsProgram *program, uint32_t expr, HsBuffer *out)
{
    print_at_level(program, expr, HS_LEVEL_OR, out);
}

// Up to but not including the closing bracket, since an EMIT's values follow as commands.
static void print_command(const HsProgram *program, const HsCommand *command, HsBuffer *out)
{
    HsExpr target = hs_command_target(command);
    if (command->verb == HS_EMIT) {
        hs_buffer_put(out, "EMIT(");
        hs_print_name(hs_program_string(program, (uint32_t)target.a), out);
    } else if (command->verb == HS_DISCARD) {
        hs_buffer_put(out, "CALL(");
    } else if (command->verb != HS_EMIT_VALUE) {
        hs_buffer_format(out, "%s%s(", command->verb == HS_SET ? "SET" : "ADD",
                         command->verb == HS_ADD_VISITED ? "_VISITED" : type_word(target.type));
        print_leaf_name(program, target, out);
    }
    if (command->value == HS_NONE) {
        return;
    }
    HsExpr value = program->code.exprs.at[command->value];
    if (target.type != HEARSAY_BOOL || value.op != HS_CONSTANT || value.a == 0) {
        hs_buffer_put(out, command->verb != HS_DISCARD ? ", " : "");
        print_at_level(program, command->value, HS_LEVEL_OR, out);
    }
}

// Those that count a visit on leaving were not typed, and are left out.
static void print_yarn_commands(const HsProgram *program, uint32_t first, const char *separator,
                                HsBuffer *out)
{
    size_t start = out->length;
    for (uint32_t i = first; i != HS_NONE;
         i = program->code.commands.at[i].last ? HS_NONE : i + 1) {
        const char *text = find_spelling(program, &program->command_spellings, i);
        if (text != NULL) {
            hs_buffer_format(out, "%s<<%s>>", out->length > start ? separator : "", text);
        }
    }
}

void hs_print_commands(const HsProgram *program, uint32_t first, const char *separator,
                       HsBuffer *out)
{
    if (program->is_yarn) {
        print_yarn_commands(program, first, separator, out);
        return;
    }
    const HsCommand *command = &program->code.commands.at[first];
    for (print_command(program, command, out); !command->last;
         print_command(program, ++command, out)) {
        if (command[1].verb != HS_EMIT_VALUE) {
            hs_buffer_format(out, ")%s", separator);
        }
    }
    hs_buffer_char(out, ')');
}
