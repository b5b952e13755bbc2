// value.h: the types of flags, and their values as text and as JSON.
#ifndef HS_VALUE_H
#define HS_VALUE_H

#include "base/json.h"
#include "hearsay.h"

#include <string.h>

// Such as "a bool".
const char *hs_type_name(HearsayType type);
// Makes a string such as "5" or "True" a value of `type`. Returns whether it now has that type.
bool hs_convert_text(HearsayValue *value, HearsayType type);
// Reads a JSON bool, whole number or string. The value borrows the string.
bool hs_value_from_json(const cJSON *item, HearsayValue *value);
// Likewise, with decimals.
bool hs_any_value_from_json(const cJSON *item, HearsayValue *value);
// Adds the value as JSON, which is also how a condition writes simple values.
void hs_value_to_json(HsBuffer *out, HearsayValue value);
// Adds the value as a line shows it. Yarn writes True and False.
void hs_show_value(HearsayValue value, bool is_yarn, HsBuffer *out);
// Adds the message for a flag that is used as `here`, but as `before` at `place`.
void hs_describe_clash(HsBuffer *out, const char *flag, HearsayType here, HearsayType before,
                       HsPlace place);

// Adds the shortest text that reads back as the same number, with a dot in any locale.
void hs_put_decimal(HsBuffer *out, float number);
// Reads digits with an optional fraction, and moves past them.
float hs_read_decimal(const char **text);

static inline float hs_float(int32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static inline int32_t hs_float_bits(float number)
{
    int32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

// Drops the fraction, and stops at the ends of the range. What is not a number gives 0.
static inline int32_t hs_whole_part(double number)
{
    return number >= INT32_MAX  ? INT32_MAX
           : number > INT32_MIN ? (int32_t)number
           : number < 0         ? INT32_MIN
                                : 0;
}

// The type that a flag has when it holds this type of value: integers and decimals are one.
static inline HearsayType hs_flag_type(HearsayType type)
{
    return type == HEARSAY_DECIMAL ? HEARSAY_INT : type;
}

// `raw` is the value as code and cells hold it: for a string, its number in `strings`.
static inline HearsayValue hs_unpack(const HsNames *strings, HearsayType type, int32_t raw)
{
    if (type == HEARSAY_STRING) {
        return (HearsayValue){.type = type, .string = strings->list.at[raw]};
    }
    return type == HEARSAY_DECIMAL ? hearsay_decimal(hs_float(raw)) : (HearsayValue){type, raw, ""};
}

#endif
