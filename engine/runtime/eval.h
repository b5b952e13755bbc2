// eval.h: runs compiled code.
#ifndef HS_EVAL_H
#define HS_EVAL_H

#include "runtime/world.h"

typedef struct {
    HearsayWorld *world;
    const HsBinding *binding;
    const HsCode *code;
    HsTalk *talk;      // It remembers the random values. May be NULL.
    const char *error; // The first one sticks, and the values since then mean nothing.
    bool peek;         // It takes nothing from the dice.
} HsEval;

static inline HsEval hs_evaluator(HearsayWorld *world, const HsBinding *binding, HsTalk *talk)
{
    return (HsEval){world, binding, &binding->program->code, talk, NULL, false};
}

// For reading only. All that it can add to the world is a string that nothing refers to.
static inline HsEval hs_peeker(const HearsayWorld *world, const HsBinding *binding, HsTalk *talk)
{
    return (HsEval){(HearsayWorld *)world, binding, &binding->program->code, talk, NULL, true};
}

int32_t hs_eval_tree(HsEval *eval, const HsExpr *root);

// A bool is 0 or 1, a decimal its bits, and a string its number in the world's `strings`.
static inline int32_t hs_eval(HsEval *eval, uint32_t expr)
{
    // Most are a constant, or an integer flag compared with one, and those need no call.
    const HsExpr *root = &eval->code->exprs.at[expr];
    if (HS_USUALLY(root->op >= HS_EQUAL && root->op <= HS_GREATER_EQUAL &&
                   root[-1].op == HS_CONSTANT && root[-1].type == HEARSAY_INT &&
                   root[-2].op == HS_FLAG)) {
        HsCell cell = eval->world->cells.at[eval->binding->flag_cells[root[-2].a]];
        if (HS_USUALLY(!cell.is_decimal)) {
            return hs_compare(root->op, cell.value, root[-1].a);
        }
    }
    return root->op == HS_CONSTANT ? root->a : hs_eval_tree(eval, root);
}

HearsayValue hs_eval_value(HsEval *eval, uint32_t expr);
// Adds an expression's value as a text shows it. `*is_string` may be NULL.
void hs_put_value(HsEval *eval, uint32_t expr, HsBuffer *out, bool *is_string);

// Runs a list of commands through the undo log, which must have room. Emits are added to `talk`, or
// dropped if it is NULL. It stops at an error.
void hs_execute(HearsayWorld *world, HsEval *eval, uint32_t first, HsTalk *talk);

static inline void hs_count_visit(HearsayWorld *world, uint32_t cell)
{
    HsCell *visits = hs_write(world, cell);
    visits->value += visits->value < INT32_MAX;
}

typedef enum {
    HS_VISIBLE,
    HS_HIDDEN_CONDITION, // As it is 1, a condition's value gives the answer without a branch.
    HS_HIDDEN_ONCE,
    HS_HIDDEN_TRIED,
    HS_HIDDEN_PASSED,
    HS_HIDDEN_FALLBACK,
    // Not hidden, but explained in the same way.
    HS_DISABLED,
    HS_BEATEN_BY_REPLY,
    HS_BEATEN_BY_MENU,
    HS_NOT_PICKED,
} HsHiding;

// Whether the node is hidden in the world as it stands, and why.
static inline HsHiding hs_hiding(HsEval *eval, uint32_t number, bool allow_fallback)
{
    const HsProgram *program = eval->binding->program;
    const HsNode *node = &program->nodes.at[number];
    if (HS_SELDOM((node->traits & (HS_IS_ONCE | HS_HAS_CHECK | HS_IS_FALLBACK)) != 0)) {
        HsCell cell = eval->world->cells.at[hs_node_cell(eval->binding, number)];
        HsRetry retry = (node->traits & HS_HAS_CHECK) != 0
                            ? hs_node_extra(program, number)->check.retry
                            : HS_RETRY_ALWAYS;
        if ((node->traits & HS_IS_ONCE) != 0 && cell.value > 0) {
            return HS_HIDDEN_ONCE;
        }
        if (retry == HS_RETRY_NEVER && cell.value > 0) {
            return HS_HIDDEN_TRIED;
        }
        if (retry == HS_RETRY_UNTIL_PASSED && cell.is_set) {
            return HS_HIDDEN_PASSED;
        }
        if ((node->traits & HS_IS_FALLBACK) != 0 && !allow_fallback) {
            return HS_HIDDEN_FALLBACK;
        }
    }
    bool holds = node->condition == HS_NONE || hs_eval(eval, node->condition);
    return holds ? HS_VISIBLE : HS_HIDDEN_CONDITION;
}

#endif
