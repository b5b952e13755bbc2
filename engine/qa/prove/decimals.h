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

// These mirror runtime/eval.c and runtime/builtins.c, on keys. Dividing by zero gives an infinity.
int32_t hs_combine_keys(HsOp op, int32_t a, int32_t b);
// `how` is HS_ROUND, HS_FLOOR, HS_CEILING or HS_TRUNCATE.
int32_t hs_round_key(int32_t key, HsBuiltin how);
int32_t hs_round_key_to_places(int32_t key, int32_t places);

#endif
