#include "qa/prove/decimals.h"

#include "program/value.h"
#include "runtime/machine.h"

#include <math.h>

int32_t hs_decimal_key(float number)
{
    int32_t bits = hs_float_bits(number);
    return isnan(number) ? HS_NAN_KEY : bits < 0 ? -(bits & INT32_MAX) : bits;
}

float hs_key_decimal(int32_t key)
{
    if (key < -HS_INFINITY_KEY || key > HS_INFINITY_KEY) {
        return key < 0 ? NAN : INFINITY;
    }
    return key < 0 ? -hs_float(-key) : hs_float(key);
}

int32_t hs_combine_keys(HsOp op, int32_t a, int32_t b)
{
    float left = hs_key_decimal(a);
    float right = hs_key_decimal(b);
    switch (op) {
    case HS_ADD: return hs_decimal_key(left + right);
    case HS_SUBTRACT: return hs_decimal_key(left - right);
    case HS_MULTIPLY: return hs_decimal_key(left * right);
    default: return hs_decimal_key(b == 0 ? left * INFINITY : left / right);
    }
}

int32_t hs_builtin_key(HsBuiltin builtin, int32_t key, double b)
{
    return hs_decimal_key((float)hs_machine_builtin(builtin, (double)hs_key_decimal(key), b));
}
