#include "program/value.h"

#include "base/text.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

const char *hs_type_name(HearsayType type)
{
    static const char *const names[] = {"nothing", "a bool", "an integer", "a string", "a decimal"};
    return (size_t)type < HS_COUNT(names) ? names[type] : "an unknown type";
}

// ---- Decimals ----

double hearsay_number(HearsayValue value)
{
    return value.type == HEARSAY_DECIMAL ? (double)hs_float(value.number) : (double)value.number;
}

HearsayValue hearsay_decimal(double number)
{
    // Rounding to a float may leave a whole number.
    number = hs_whole_part(number) == number ? number : (double)(float)number;
    int32_t whole = hs_whole_part(number);
    return whole == number ? (HearsayValue){HEARSAY_INT, whole, ""}
                           : (HearsayValue){HEARSAY_DECIMAL, hs_float_bits((float)number), ""};
}

// Fills `digits` with the fewest that tell the number apart, and returns the power of ten of the
// first.
static int shortest_digits(float number, char digits[FLT_DECIMAL_DIG + 1])
{
    char text[32];
    int precision = 0;
    do {
        snprintf(text, sizeof text, "%.*e", precision, (double)number);
    } while (++precision < FLT_DECIMAL_DIG && strtof(text, NULL) != number);
    const char *at = text;
    for (; *at != 'e'; at++) {
        *digits = *at;
        digits += *at >= '0' && *at <= '9';
    }
    *digits = '\0';
    return (int)strtol(at + 1, NULL, 10);
}

void hs_put_decimal(HsBuffer *out, float number)
{
    bool negative = hs_float_bits(number) < 0 && number <= 0;
    hs_buffer_put(out, negative ? "-" : "");
    number = negative ? -number : number;
    if (!(number <= FLT_MAX)) {
        hs_buffer_put(out, number > 0 ? "Infinity" : "NaN");
        return;
    }
    char digits[FLT_DECIMAL_DIG + 1];
    int power = shortest_digits(number, digits);
    int count = (int)strlen(digits);
    if (power >= 9 || power < -4) {
        hs_buffer_format(out, "%c%s%sE%+03d", digits[0], count > 1 ? "." : "", digits + 1, power);
    } else if (power < 0) {
        hs_buffer_format(out, "0.%.*s%s", -power - 1, "000", digits);
    } else if (count > power + 1) {
        hs_buffer_format(out, "%.*s.%s", power + 1, digits, digits + power + 1);
    } else {
        hs_buffer_format(out, "%s%.*s", digits, power + 1 - count, "00000000");
    }
}

float hs_read_decimal(const char **text)
{
    // Written again with an exponent in place of the dot, which strtof() reads by the locale.
    enum { MOST_DIGITS = 40 };
    char plain[MOST_DIGITS + 24] = "0";
    size_t length = 1;
    long power = 0;
    bool in_fraction = false;
    for (const char *at = *text;; *text = ++at) {
        if (*at == '.' && !in_fraction && at[1] >= '0' && at[1] <= '9') {
            in_fraction = true;
        } else if (*at < '0' || *at > '9') {
            break;
        } else if (length < MOST_DIGITS) {
            plain[length] = *at;
            length += length > 1 || *at != '0';
            power -= in_fraction;
        } else {
            power += !in_fraction;
        }
    }
    snprintf(plain + length, sizeof plain - length, "e%ld", power);
    return strtof(plain, NULL);
}

// ---- Text and JSON ----

bool hs_convert_text(HearsayValue *value, HearsayType type)
{
    bool truth = false;
    int32_t number = 0;
    if (value->type == HEARSAY_STRING &&
        ((type == HEARSAY_BOOL && hs_parse_bool(value->string, &truth)) ||
         (type == HEARSAY_INT && hs_parse_int(value->string, &number)))) {
        *value = (HearsayValue){type, truth + number, ""};
    }
    return hs_flag_type(value->type) == type;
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

bool hs_any_value_from_json(const cJSON *item, HearsayValue *value)
{
    bool is_simple = hs_value_from_json(item, value);
    if (!is_simple && cJSON_IsNumber(item)) {
        *value = hearsay_decimal(item->valuedouble);
    }
    return is_simple || cJSON_IsNumber(item);
}

void hs_value_to_json(HsBuffer *out, HearsayValue value)
{
    if (value.type == HEARSAY_STRING) {
        hs_buffer_json_string(out, value.string);
    } else if (value.type == HEARSAY_BOOL) {
        hs_buffer_put(out, value.number != 0 ? "true" : "false");
    } else if (value.type == HEARSAY_DECIMAL) {
        // JSON has no infinity, but a float cannot hold 1e39.
        float number = hs_float(value.number);
        if (number >= -FLT_MAX && number <= FLT_MAX) {
            hs_put_decimal(out, number);
        } else {
            hs_buffer_put(out, number > 0 ? "1e39" : number < 0 ? "-1e39" : "null");
        }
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

void hs_show_value(HearsayValue value, bool is_yarn, HsBuffer *out)
{
    if (value.type == HEARSAY_STRING) {
        hs_buffer_put(out, value.string);
    } else if (value.type == HEARSAY_DECIMAL) {
        hs_put_decimal(out, hs_float(value.number));
    } else if (value.type == HEARSAY_BOOL && is_yarn) {
        hs_buffer_put(out, value.number != 0 ? "True" : "False");
    } else {
        hs_value_to_json(out, value);
    }
}
