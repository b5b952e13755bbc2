// decimals.h: a float as an integer key, so that the prover needs only one type of value.
//
// Keys are in the same order as their floats, and 0 is zero's. What is not a number comes first.
#ifndef HS_PROVE_DECIMALS_H
#define HS_PROVE_DECIMALS_H

#include "program/code.h"

#define HS_INFINITY_KEY 0x7f800000
#define HS_NAN_KEY INT32_MIN

int32_t hs_decimal_key(float number);
float hs_key_decimal(int32_t key);

// As runtime/eval.c does, on keys, except that dividing by zero gives an infinity.
int32_t hs_combine_keys(HsOp op, int32_t a, int32_t b);
// What the runtime's built-in function makes of the key and `b`.
int32_t hs_builtin_key(HsBuiltin builtin, int32_t key, double b);

#endif
