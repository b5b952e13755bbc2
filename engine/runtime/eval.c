#include "runtime/eval.h"

#include "program/syntax.h"
#include "runtime/builtins.h"
#include "runtime/functions.h"

static int32_t stop_with(HsEval *eval, const char *error)
{
    eval->error = eval->error != NULL ? eval->error : error;
    return 0;
}

// Takes over `text`.
static int32_t keep_string(HsEval *eval, HsBuffer *text)
{
    uint32_t string =
        text->failed ? HS_NONE : hs_names_add(&eval->world->strings, hs_buffer_text(text));
    hs_buffer_free(text);
    return string != HS_NONE ? (int32_t)string : stop_with(eval, HS_NO_MEMORY_TEXT);
}

// A value of any type but a string as one of `type`.
static int32_t number_as(HearsayValue value, HearsayType type)
{
    double number = hearsay_number(value);
    return type == HEARSAY_DECIMAL ? hs_float_bits((float)number)
           : type == HEARSAY_BOOL  ? number != 0
                                   : hs_whole_part(number);
}

static int32_t read_leaf(const HsEval *eval, HsExpr leaf)
{
    if (leaf.op == HS_STRING) {
        return (int32_t)eval->binding->link->strings[leaf.a];
    }
    HsCell cell = eval->world->cells.at[hs_leaf_cell(eval->world, eval->binding, leaf)];
    if (leaf.op == HS_OWN_PASSED || leaf.op == HS_OTHER_PASSED) {
        return cell.is_set;
    }
    if (cell.is_decimal || leaf.type == HEARSAY_DECIMAL) {
        return number_as(hs_cell_value(eval->world, HEARSAY_INT, cell), leaf.type);
    }
    return leaf.type == HEARSAY_BOOL ? cell.value != 0 : cell.value;
}

// ---- Calls and conversions ----

static HearsayValue run_call(HsEval *eval, uint32_t index)
{
    HsExpr call = eval->code->exprs.at[index];
    uint32_t arguments[HS_MAX_ARGUMENTS];
    HearsayValue values[HS_MAX_ARGUMENTS] = {0};
    uint32_t count = hs_list_arguments(eval->code, index, arguments);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = hs_eval_value(eval, arguments[i]);
    }
    HearsayValue result = {call.type, 0, ""};
    if (eval->error != NULL) {
        return result;
    }
    if (call.op == HS_RANDOM) {
        HsDrawRequest request = {call.a, values[0].number, values[1].number, eval->peek};
        eval->error = hs_draw(eval->world, eval->talk, request, &result.number);
    } else if (call.op == HS_BUILTIN) {
        eval->error = hs_call_builtin(eval->world, (HsBuiltin)call.a, values, count, &result);
    } else {
        const char *name = hs_program_string(eval->binding->program, (uint32_t)call.a);
        eval->error = hs_call_host(eval->world, &(HearsayEvent){name, values, count}, &result);
    }
    return eval->error == NULL ? result : (HearsayValue){call.type, 0, ""};
}

HearsayValue hs_eval_value(HsEval *eval, uint32_t expr)
{
    HearsayType type = eval->code->exprs.at[expr].type;
    return type == HEARSAY_NONE ? run_call(eval, expr)
                                : hs_value(eval->world, type, hs_eval(eval, expr));
}

void hs_put_value(HsEval *eval, uint32_t expr, HsBuffer *out, bool *is_string)
{
    bool is_yarn = eval->binding->program->is_yarn;
    if (is_yarn && eval->code->exprs.at[expr].type == HEARSAY_DECIMAL) {
        hs_put_decimal(out, hs_float(hs_eval(eval, expr)));
        return;
    }
    HearsayValue value = hs_eval_value(eval, expr);
    if (is_string != NULL) {
        *is_string = value.type == HEARSAY_STRING;
    }
    hs_show_value(value, is_yarn, out);
}

// Calls, conversions and joined strings.
HS_RARE static int32_t eval_rare(HsEval *eval, const HsExpr *root, uint32_t last)
{
    HsBuffer text = {.allocator = &eval->world->allocator};
    if (root->type != HEARSAY_STRING) {
        return number_as(hs_is_call(*root) ? run_call(eval, last + 1) : hs_eval_value(eval, last),
                         root->type);
    }
    if (hs_is_call(*root)) {
        hs_buffer_put(&text, run_call(eval, last + 1).string);
        return keep_string(eval, &text);
    }
    if (root->op == HS_ADD) {
        hs_put_value(eval, (uint32_t)root->a, &text, NULL);
    }
    hs_put_value(eval, last, &text, NULL);
    if (text.length > HS_LONGEST_STRING) {
        hs_buffer_free(&text);
        return stop_with(eval, "a joined string is past the limit of 65,536 bytes");
    }
    return keep_string(eval, &text);
}

// ---- Operators ----

static int32_t combine(HsEval *eval, HsOp op, int32_t a, int32_t b)
{
    switch (op) {
    case HS_ADD: return hs_saturate((int64_t)a + b);
    case HS_SUBTRACT: return hs_saturate((int64_t)a - b);
    case HS_MULTIPLY: return hs_saturate((int64_t)a * b);
    case HS_DIVIDE:
    case HS_REMAINDER:
        return b == 0 ? stop_with(eval, "division by zero")
                      : hs_saturate(op == HS_DIVIDE ? (int64_t)a / b : (int64_t)a % b);
    default: return hs_compare(op, a, b);
    }
}

static int32_t combine_decimals(HsEval *eval, HsOp op, float a, float b)
{
    switch (op) {
    case HS_ADD: return hs_float_bits(a + b);
    case HS_SUBTRACT: return hs_float_bits(a - b);
    case HS_MULTIPLY: return hs_float_bits(a * b);
    case HS_DIVIDE: return b == 0 ? stop_with(eval, "division by zero") : hs_float_bits(a / b);
    default: // What is not a number is neither less, equal nor greater.
        return a <= b || a > b ? hs_compare(op, a > b, a < b) : op == HS_NOT_EQUAL;
    }
}

static float as_float(HsExpr expr, int32_t raw)
{
    return expr.type == HEARSAY_DECIMAL ? hs_float(raw) : (float)raw;
}

int32_t hs_eval_tree(HsEval *eval, const HsExpr *root)
{
    if (hs_is_leaf(*root)) {
        return read_leaf(eval, *root);
    }
    uint32_t last = (uint32_t)(root - eval->code->exprs.at) - 1;
    if (root->op == HS_CONVERT || hs_is_call(*root) || root->type == HEARSAY_STRING) {
        return eval_rare(eval, root, last);
    }
    int32_t first = hs_eval(eval, hs_is_binary(*root) ? (uint32_t)root->a : last);
    switch (root->op) {
    case HS_NOT: return !first;
    case HS_NEGATE:
        return root->type == HEARSAY_DECIMAL ? hs_float_bits(-hs_float(first))
                                             : hs_saturate(-(int64_t)first);
    case HS_OR: return first || hs_eval(eval, last);
    case HS_AND: return first && hs_eval(eval, last);
    default: break;
    }
    HsExpr left = eval->code->exprs.at[root->a];
    int32_t second = hs_eval(eval, last);
    return left.type == HEARSAY_DECIMAL || root[-1].type == HEARSAY_DECIMAL
               ? combine_decimals(eval, root->op, as_float(left, first), as_float(root[-1], second))
               : combine(eval, root->op, first, second);
}

// ---- Commands ----

static void add_emit_value(HsEval *eval, HsTalk *talk, HearsayValue value)
{
    if (HS_TALK_GROW(talk, talk->values, talk->values.count + 1)) {
        talk->values.at[talk->values.count++] = value;
        talk->emits.at[talk->emits.count - 1].count++;
    } else {
        stop_with(eval, HS_NO_MEMORY_TEXT);
    }
}

static void add_emit(HsEval *eval, HsTalk *talk, uint32_t name, uint32_t text)
{
    if (!HS_TALK_GROW(talk, talk->emits, talk->emits.count + 1)) {
        stop_with(eval, HS_NO_MEMORY_TEXT);
        return;
    }
    HsEmit *emit = &talk->emits.at[talk->emits.count++];
    *emit = (HsEmit){.name = name, .text = text, .first = talk->values.count};
}

static void split_emit(HsEval *eval, HsTalk *talk)
{
    HsEmit *emit = &talk->emits.at[talk->emits.count - 1];
    const char *rest = eval->world->strings.list.at[emit->text];
    HsBuffer word = {.allocator = &eval->world->allocator};
    for (bool is_name = true; hs_take_command_word(&rest, &word); is_name = false) {
        int32_t string = keep_string(eval, &word);
        if (is_name) {
            emit->name = (uint32_t)string;
        } else {
            add_emit_value(eval, talk, hs_value(eval->world, HEARSAY_STRING, string));
        }
    }
}

// Returns the last command that it has dealt with.
static const HsCommand *run_emit(HsEval *eval, const HsCommand *command, HsTalk *talk)
{
    if (command->verb == HS_EMIT) {
        bool splits =
            command->value != HS_NONE && eval->code->exprs.at[command->value].op != HS_STRING;
        int32_t text = command->value != HS_NONE ? hs_eval(eval, command->value) : 0;
        if (talk != NULL) {
            add_emit(eval, talk, eval->binding->link->strings[command->target], (uint32_t)text);
        }
        if (talk != NULL && splits && eval->error == NULL) {
            split_emit(eval, talk);
        }
        while (splits && !command->last && command[1].verb == HS_EMIT_VALUE) {
            command++;
        }
        return command;
    }
    HearsayValue value = hs_eval_value(eval, command->value);
    if (talk != NULL && command->verb == HS_EMIT_VALUE) {
        add_emit_value(eval, talk, value);
    }
    return command;
}

HS_RARE static void write_decimal(HsCell *cell, const HsCommand *command, int32_t raw)
{
    double number = command->leaf.type == HEARSAY_DECIMAL ? (double)hs_float(raw) : (double)raw;
    if (command->verb == HS_INCREASE) {
        number += cell->is_decimal ? (double)hs_float(cell->value) : (double)cell->value;
    }
    HearsayValue value = hearsay_decimal(number);
    cell->value = value.number;
    cell->is_decimal = value.type == HEARSAY_DECIMAL;
}

static void write_flag(HsCell *cell, const HsCommand *command, int32_t value)
{
    cell->is_set = true;
    if (cell->is_decimal || command->leaf.type == HEARSAY_DECIMAL) {
        write_decimal(cell, command, value);
        return;
    }
    value = hs_saturate((int64_t)cell->value * (command->verb == HS_INCREASE) + value);
    cell->value = command->leaf.type == HEARSAY_BOOL ? value != 0 : value;
}

void hs_execute(HearsayWorld *world, HsEval *eval, uint32_t first, HsTalk *talk)
{
    for (const HsCommand *command = &eval->code->commands.at[first]; eval->error == NULL;
         command++) {
        if (command->verb >= HS_EMIT) {
            command = run_emit(eval, command, talk);
        } else if (command->verb == HS_ADD_VISITED) {
            hs_count_visit(world, hs_leaf_cell(world, eval->binding, hs_command_target(command)));
        } else {
            int32_t value = hs_eval(eval, command->value);
            if (eval->error == NULL) {
                write_flag(hs_write(world, eval->binding->flag_cells[command->target]), command,
                           value);
            }
        }
        if (command->last) {
            return;
        }
    }
}
