// eval.h: runs compiled code. Private to the engine.
#ifndef HS_EVAL_H
#define HS_EVAL_H

#include "dialogue/world.h"

typedef struct {
    const HearsayWorld *world;
    const HsRole *role; // NULL for the world's rules.
    const HsCode *code;
    bool divided_by_zero; // It sticks, and the values since then mean nothing.
} HsEval;

static inline HsEval hs_evaluator(const HearsayWorld *world, const HsRole *role)
{
    return (HsEval){world, role, role != NULL ? &role->config->code : &world->rules, false};
}

// Looks the answer up, since a branch on the operator or the outcome would often be mispredicted.
static inline bool hs_compare(HsOp op, int32_t a, int32_t b)
{
    static const bool answers[][3] = {
        // If `a` is less, equal and greater.
        [HS_EQUAL] = {0, 1, 0},      [HS_NOT_EQUAL] = {1, 0, 1}, [HS_LESS] = {1, 0, 0},
        [HS_LESS_EQUAL] = {1, 1, 0}, [HS_GREATER] = {0, 0, 1},   [HS_GREATER_EQUAL] = {0, 1, 1}};
    return answers[op][(a >= b) + (a > b)];
}

int32_t hs_eval_tree(HsEval *eval, const HsExpr *root);

// A bool is 0 or 1, and a string its number in the world's `strings`.
static inline int32_t hs_eval(HsEval *eval, uint32_t expr)
{
    // Most are a constant, a flag, or one compared with the other, and those need no call.
    const HsExpr *root = &eval->code->exprs.at[expr];
    const HsCell *cells = eval->world->cells.at;
    if (root->op >= HS_EQUAL && root->op <= HS_GREATER_EQUAL && root[-1].op == HS_CONSTANT &&
        root[-2].op == HS_FLAG) {
        return hs_compare(root->op, cells[root[-2].a].value, root[-1].a);
    }
    return root->op == HS_CONSTANT ? root->a
           : root->op == HS_FLAG   ? cells[root->a].value
                                   : hs_eval_tree(eval, root);
}

// Runs a list of commands through the undo log, which must have room. Emits are added to `talk`, or
// dropped if it is NULL. It stops at a division by zero.
void hs_execute(HearsayWorld *world, HsEval *eval, uint32_t first, HsTalk *talk);

// Adds the text, with its expressions filled in, to `out`.
void hs_fill_text(HsEval *eval, HsText text, HsBuffer *out);

static inline int32_t hs_saturate(int64_t value)
{
    return value > INT32_MAX ? INT32_MAX : value < INT32_MIN ? INT32_MIN : (int32_t)value;
}

static inline void hs_count_visit(HearsayWorld *world, uint32_t cell)
{
    HsCell *visits = hs_write(world, cell);
    visits->value += visits->value < INT32_MAX;
}

#endif
