#include "runtime/eval.h"

static int32_t read_leaf(const HsEval *eval, HsExpr leaf)
{
    if (leaf.op == HS_STRING) {
        return (int32_t)eval->binding->link->strings[leaf.a];
    }
    HsCell cell = eval->world->cells.at[hs_leaf_cell(eval->world, eval->binding, leaf)];
    if (leaf.op == HS_OWN_PASSED || leaf.op == HS_OTHER_PASSED) {
        return cell.is_set;
    }
    return leaf.type == HEARSAY_BOOL ? cell.value != 0 : cell.value;
}

static int32_t combine(HsEval *eval, HsOp op, int32_t a, int32_t b)
{
    switch (op) {
    case HS_ADD: return hs_saturate((int64_t)a + b);
    case HS_SUBTRACT: return hs_saturate((int64_t)a - b);
    case HS_MULTIPLY: return hs_saturate((int64_t)a * b);
    case HS_DIVIDE:
    case HS_REMAINDER:
        eval->divided_by_zero |= b == 0;
        return b == 0 ? 0 : hs_saturate(op == HS_DIVIDE ? (int64_t)a / b : (int64_t)a % b);
    default: return hs_compare(op, a, b);
    }
}

int32_t hs_eval_tree(HsEval *eval, const HsExpr *root)
{
    if (hs_is_leaf(*root)) {
        return read_leaf(eval, *root);
    }
    uint32_t last = (uint32_t)(root - eval->code->exprs.at) - 1;
    int32_t first = hs_eval(eval, hs_is_binary(*root) ? (uint32_t)root->a : last);
    switch (root->op) {
    case HS_NOT: return !first;
    case HS_NEGATE: return hs_saturate(-(int64_t)first);
    case HS_OR: return first || hs_eval(eval, last);
    case HS_AND: return first && hs_eval(eval, last);
    default: return combine(eval, root->op, first, hs_eval(eval, last));
    }
}

static void note_emit(const HsEval *eval, const HsCommand *command, int32_t value, HsTalk *talk)
{
    if (command->verb == HS_EMIT) {
        talk->emits.at[talk->emits.count++] = (HsEmit){
            .name = eval->binding->link->strings[command->target], .first = talk->values.count};
    } else {
        HearsayType type = eval->code->exprs.at[command->value].type;
        talk->values.at[talk->values.count++] = hs_value(eval->world, type, value);
        talk->emits.at[talk->emits.count - 1].count++;
    }
}

static void write_flag(HsCell *cell, const HsCommand *command, int32_t value)
{
    value = hs_saturate((int64_t)cell->value * (command->verb == HS_INCREASE) + value);
    cell->value = command->leaf.type == HEARSAY_BOOL ? value != 0 : value;
    cell->is_set = true;
}

void hs_execute(HearsayWorld *world, HsEval *eval, uint32_t first, HsTalk *talk)
{
    for (const HsCommand *command = &eval->code->commands.at[first];; command++) {
        int32_t value = command->value != HS_NONE ? hs_eval(eval, command->value) : 0;
        if (eval->divided_by_zero) {
            return;
        }
        if (command->verb < HS_EMIT) {
            uint32_t cell = hs_leaf_cell(world, eval->binding, hs_command_target(command));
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
