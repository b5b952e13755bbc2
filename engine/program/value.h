// value.h: the types of flags, and their values as text and as JSON.
#ifndef HS_VALUE_H
#define HS_VALUE_H

#include "base/json.h"
#include "hearsay.h"

// "a bool", "an integer" or "a string".
const char *hs_type_name(HearsayType type);
// Makes a string such as "5" or "True" a value of `type`. Returns whether it now has that type.
bool hs_convert_text(HearsayValue *value, HearsayType type);
// Reads a JSON bool, whole number or string. The value borrows the string.
bool hs_value_from_json(const cJSON *item, HearsayValue *value);
// Adds the value as JSON, which is also how a condition writes simple values.
void hs_value_to_json(HsBuffer *out, HearsayValue value);
// Adds the message for a flag that is used as `here`, but as `before` at `place`.
void hs_describe_clash(HsBuffer *out, const char *flag, HearsayType here, HearsayType before,
                       HsPlace place);

// `raw` is the value as code and cells hold it: for a string, its number in `strings`.
static inline HearsayValue hs_unpack(const HsNames *strings, HearsayType type, int32_t raw)
{
    if (type == HEARSAY_STRING) {
        return (HearsayValue){.type = type, .string = strings->list.at[raw]};
    }
    return (HearsayValue){.type = type, .number = raw, .string = ""};
}

#endif
