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

// A bool is 0 or 1, and a string its number in the world's `strings`.
int32_t hs_eval(HsEval *eval, uint32_t expr);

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
