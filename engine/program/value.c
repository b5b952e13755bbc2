#include "program/value.h"

#include "base/text.h"

const char *hs_type_name(HearsayType type)
{
    return type == HEARSAY_BOOL ? "a bool" : type == HEARSAY_INT ? "an integer" : "a string";
}

bool hs_convert_text(HearsayValue *value, HearsayType type)
{
    bool truth = false;
    int32_t number = 0;
    if (value->type == HEARSAY_STRING &&
        ((type == HEARSAY_BOOL && hs_parse_bool(value->string, &truth)) ||
         (type == HEARSAY_INT && hs_parse_int(value->string, &number)))) {
        *value = (HearsayValue){type, truth + number, ""};
    }
    return value->type == type;
}

bool hs_value_from_json(const cJSON *item, HearsayValue *value)
{
    *value = (HearsayValue){.type = HEARSAY_INT, .string = ""};
    if (hs_json_string(item) != NULL) {
        *value = (HearsayValue){.type = HEARSAY_STRING, .string = item->valuestring};
    } else if (cJSON_IsBool(item)) {
        value->type = HEARSAY_BOOL;
        value->number = cJSON_IsTrue(item) != 0;
    }
    return value->type != HEARSAY_INT || hs_json_int(item, &value->number);
}

void hs_value_to_json(HsBuffer *out, HearsayValue value)
{
    if (value.type == HEARSAY_STRING) {
        hs_buffer_json_string(out, value.string);
    } else if (value.type == HEARSAY_BOOL) {
        hs_buffer_put(out, value.number != 0 ? "true" : "false");
    } else {
        hs_buffer_format(out, "%ld", (long)value.number);
    }
}

void hs_describe_clash(HsBuffer *out, const char *flag, HearsayType here, HearsayType before,
                       HsPlace place)
{
    hs_buffer_format(out, "flag '%s' is used as two types: %s here, but %s", flag,
                     hs_type_name(here), hs_type_name(before));
    if (place.line == 0) {
        hs_buffer_put(out, " before");
    } else if (place.file[0] == '\0') {
        hs_buffer_format(out, " at line %d", place.line);
    } else {
        hs_buffer_format(out, " at %s:%d", place.file, place.line);
    }
}
