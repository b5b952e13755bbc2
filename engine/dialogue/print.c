#include "dialogue/print.h"

#include "dialogue/compile.h"

#include <string.h>

typedef struct {
    const HearsayWorld *world;
    const HsConfig *config;
    const HsCode *code;
    HsBuffer *out;
} Printer;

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

static void print_own_flag(const Printer *printer, const char *name)
{
    HsBuffer whole = {.allocator = printer->out->allocator};
    hs_buffer_format(&whole, "SELF.%s", name);
    hs_print_name(hs_buffer_text(&whole), printer->out);
    printer->out->failed |= whole.failed;
    hs_buffer_free(&whole);
}

static void print_leaf_name(const Printer *printer, HsExpr leaf)
{
    if (leaf.op == HS_FLAG) {
        hs_print_name(hs_cell_flag_name(printer->world, (uint32_t)leaf.a), printer->out);
    } else if (leaf.op == HS_OTHER_VISITS || leaf.op == HS_OTHER_PASSED) {
        const char *name = printer->world->mark_names.list.at[leaf.a];
        const char *slash = strrchr(name, '/');
        print_name_part(name, (size_t)(slash - name), printer->out);
        hs_buffer_char(printer->out, '/');
        hs_print_name(slash + 1, printer->out);
    } else if (printer->config != NULL && leaf.op == HS_SELF_FLAG) {
        print_own_flag(printer, printer->config->self_names.list.at[leaf.a]);
    } else if (printer->config != NULL) {
        hs_print_name(hs_node_id(printer->config, (uint32_t)leaf.a), printer->out);
    }
}

static const char *type_word(HearsayType type)
{
    return type == HEARSAY_BOOL ? "BOOL" : type == HEARSAY_INT ? "INT" : "STR";
}

static void print_leaf(const Printer *printer, HsExpr leaf)
{
    HsBuffer *out = printer->out;
    switch (leaf.op) {
    case HS_CONSTANT: hs_print_value(hs_value(printer->world, leaf.type, leaf.a), out); return;
    case HS_FLAG:
    case HS_SELF_FLAG: hs_buffer_format(out, "GET%s(", type_word(leaf.type)); break;
    case HS_OWN_PASSED:
    case HS_OTHER_PASSED: hs_buffer_put(out, "PASSED("); break;
    default: hs_buffer_put(out, leaf.type == HEARSAY_BOOL ? "HAS_VISITED(" : "VISITS(");
    }
    print_leaf_name(printer, leaf);
    hs_buffer_char(out, ')');
}

// Brackets go around anything that binds more loosely than `level`.
static void print_at_level(const Printer *printer, uint32_t index, HsLevel level)
{
    static const char *const signs[] = {
        "NOT ", "-",    " OR ", " AND ", " == ", " != ", " < ", " <= ",
        " > ",  " >= ", " + ",  " - ",   " * ",  " / ",  " % "};
    HsExpr expr = printer->code->exprs.at[index];
    if (hs_is_leaf(expr)) {
        print_leaf(printer, expr);
        return;
    }
    HsLevel own = hs_op_level(expr.op);
    hs_buffer_put(printer->out, own < level ? "(" : "");
    if (hs_is_binary(expr)) {
        print_at_level(printer, (uint32_t)expr.a, own);
    }
    hs_buffer_put(printer->out, signs[expr.op - HS_NOT]);
    print_at_level(printer, index - 1, hs_is_binary(expr) ? (HsLevel)(own + 1) : HS_LEVEL_PREFIX);
    hs_buffer_put(printer->out, own < level ? ")" : "");
}

static Printer printer_for(const HearsayWorld *world, const HsConfig *config, HsBuffer *out)
{
    return (Printer){world, config, config != NULL ? &config->code : &world->rules, out};
}

void hs_print_expr(const HearsayWorld *world, const HsConfig *config, uint32_t expr, HsBuffer *out)
{
    Printer printer = printer_for(world, config, out);
    print_at_level(&printer, expr, HS_LEVEL_OR);
}

// Up to but not including the closing bracket, since an EMIT's values follow as commands.
static void print_command(const Printer *printer, const HsCommand *command)
{
    HsExpr target = hs_command_target(command);
    if (command->verb == HS_EMIT) {
        hs_buffer_put(printer->out, "EMIT(");
        hs_print_name(printer->world->strings.list.at[target.a], printer->out);
    } else if (command->verb != HS_EMIT_VALUE) {
        hs_buffer_format(printer->out, "%s%s(", command->verb == HS_SET ? "SET" : "ADD",
                         command->verb == HS_ADD_VISITED ? "_VISITED" : type_word(target.type));
        print_leaf_name(printer, target);
    }
    if (command->value == HS_NONE) {
        return;
    }
    HsExpr value = printer->code->exprs.at[command->value];
    if (target.type != HEARSAY_BOOL || value.op != HS_CONSTANT || value.a == 0) {
        hs_buffer_put(printer->out, ", ");
        print_at_level(printer, command->value, HS_LEVEL_OR);
    }
}

void hs_print_commands(const HearsayWorld *world, const HsConfig *config, uint32_t first,
                       const char *separator, HsBuffer *out)
{
    Printer printer = printer_for(world, config, out);
    const HsCommand *command = &printer.code->commands.at[first];
    for (print_command(&printer, command); !command->last; print_command(&printer, ++command)) {
        if (command[1].verb != HS_EMIT_VALUE) {
            hs_buffer_format(out, ")%s", separator);
        }
    }
    hs_buffer_char(out, ')');
}
