#include "dialogue/eval.h"

// Nearly every operand is a constant or a flag, and those need no call.
static inline int32_t operand(HsEval *eval, uint32_t index)
{
    HsExpr expr = eval->code->exprs.at[index];
    if (expr.op == HS_CONSTANT) {
        return expr.a;
    }
    return expr.op == HS_FLAG ? eval->world->cells.at[expr.a].value : hs_eval(eval, index);
}

static int32_t read_leaf(const HsEval *eval, HsExpr leaf)
{
    if (leaf.op == HS_CONSTANT) {
        return leaf.a;
    }
    HsCell cell = eval->world->cells.at[hs_leaf_cell(eval->world, eval->role, leaf)];
    if (leaf.op == HS_OWN_PASSED || leaf.op == HS_OTHER_PASSED) {
        return cell.marked;
    }
    return leaf.type == HEARSAY_BOOL ? cell.value != 0 : cell.value;
}

static int32_t combine(HsEval *eval, HsOp op, int64_t a, int64_t b)
{
    switch (op) {
    case HS_EQUAL: return a == b;
    case HS_NOT_EQUAL: return a != b;
    case HS_LESS: return a < b;
    case HS_LESS_EQUAL: return a <= b;
    case HS_GREATER: return a > b;
    case HS_GREATER_EQUAL: return a >= b;
    case HS_ADD: return hs_saturate(a + b);
    case HS_SUBTRACT: return hs_saturate(a - b);
    case HS_MULTIPLY: return hs_saturate(a * b);
    default:
        eval->divided_by_zero |= b == 0;
        return b == 0 ? 0 : hs_saturate(op == HS_DIVIDE ? a / b : a % b);
    }
}

int32_t hs_eval(HsEval *eval, uint32_t expr)
{
    HsExpr root = eval->code->exprs.at[expr];
    if (root.op >= HS_EQUAL) {
        int32_t left = operand(eval, (uint32_t)root.a);
        return combine(eval, root.op, left, operand(eval, expr - 1));
    }
    switch (root.op) {
    case HS_NOT: return !operand(eval, expr - 1);
    case HS_NEGATE: return hs_saturate(-(int64_t)operand(eval, expr - 1));
    case HS_OR: return operand(eval, (uint32_t)root.a) || operand(eval, expr - 1);
    case HS_AND: return operand(eval, (uint32_t)root.a) && operand(eval, expr - 1);
    default: return read_leaf(eval, root);
    }
}

static void note_emit(const HsEval *eval, const HsCommand *command, int32_t value, HsTalk *talk)
{
    if (command->verb == HS_EMIT) {
        talk->emits.at[talk->emits.count++] =
            (HsEmit){.name = (uint32_t)command->target, .first = talk->values.count};
    } else {
        HearsayType type = eval->code->exprs.at[command->value].type;
        talk->values.at[talk->values.count++] = hs_value(eval->world, type, value);
        talk->emits.at[talk->emits.count - 1].count++;
    }
}

static void write_flag(HsCell *cell, const HsCommand *command, int32_t value)
{
    if (command->verb == HS_INCREASE) {
        value = hs_saturate((int64_t)cell->value + value);
    }
    cell->value = command->leaf.type == HEARSAY_BOOL ? value != 0 : value;
    cell->marked = true;
}

void hs_execute(HearsayWorld *world, HsEval *eval, uint32_t first, HsTalk *talk)
{
    for (const HsCommand *command = &eval->code->commands.at[first];; command++) {
        int32_t value = command->value != HS_NONE ? operand(eval, command->value) : 0;
        if (eval->divided_by_zero) {
            return;
        }
        if (command->verb < HS_EMIT) {
            uint32_t cell = hs_leaf_cell(world, eval->role, hs_command_target(command));
            if (command->verb == HS_ADD_VISITED) {
                hs_count_visit(world, cell);
            } else {
                write_flag(hs_write(world, cell), command, value);
            }
        } else if (talk != NULL) {
            note_emit(eval, command, value, talk);
        }
        if (command->last) {
            return;
        }
    }
}

void hs_fill_text(HsEval *eval, HsText text, HsBuffer *out)
{
    for (const HsPiece *piece = text.pieces;; piece++) {
        if (piece->value == HS_NONE) {
            hs_buffer_add(out, text.text + piece->start, piece->length);
        } else {
            HearsayType type = eval->code->exprs.at[piece->value].type;
            HearsayValue value = hs_value(eval->world, type, hs_eval(eval, piece->value));
            if (type == HEARSAY_STRING) {
                hs_buffer_put(out, value.string);
            } else {
                hs_value_to_json(out, value);
            }
        }
        if (piece->last) {
            return;
        }
    }
}
