#include "runtime/builtins.h"

#include "base/text.h"
#include "runtime/functions.h"

#include <math.h>
#include <stdio.h>

// ---- Numbers ----

// Written out, as the library does not link the maths library.
static double without_fraction(double number)
{
    return number > -0x1p52 && number < 0x1p52 ? (double)(int64_t)number : number;
}

static double rounded_down(double number)
{
    return without_fraction(number) - (without_fraction(number) > number);
}

static double rounded_up(double number)
{
    return without_fraction(number) + (without_fraction(number) < number);
}

// A half goes to the even side.
static double rounded(double number)
{
    double low = rounded_down(number);
    bool is_odd = without_fraction(low / 2) != low / 2;
    return low + (number - low > 0.5 || (number - low == 0.5 && is_odd));
}

static double power_of_ten(int places)
{
    enum { MOST_PLACES = 15 };
    double power = 1;
    for (int i = 0; i < places && i < MOST_PLACES; i++) {
        power *= 10;
    }
    return power;
}

static double quotient(double a, double b)
{
    if (b != 0) {
        return (double)((float)a / (float)b);
    }
    return a > 0 ? (double)INFINITY : a < 0 ? -(double)INFINITY : (double)NAN;
}

static double rounded_remainder(double a, double b)
{
    int64_t divisor = hs_whole_part(rounded(b));
    return divisor != 0 ? (double)(hs_whole_part(rounded(a)) % divisor) : (double)NAN;
}

double hs_work_out_builtin(HsBuiltin builtin, double a, double b)
{
    switch (builtin) {
    case HS_MIN: return b < a ? b : a;
    case HS_MAX: return b > a ? b : a;
    case HS_ROUND: return rounded(a);
    case HS_ROUND_PLACES:
        return rounded(a * power_of_ten(hs_whole_part(b))) / power_of_ten(hs_whole_part(b));
    case HS_FLOOR: return rounded_down(a);
    case HS_CEILING: return rounded_up(a);
    case HS_TRUNCATE: return without_fraction(a);
    case HS_FRACTION: return a - without_fraction(a);
    case HS_STEP_UP: return rounded_down(a) + 1;
    case HS_STEP_DOWN: return rounded_up(a) - 1;
    case HS_QUOTIENT: return quotient(a, b);
    default: return rounded_remainder(a, b);
    }
}

// ---- Text ----

static bool read_whole_number_text(const char *text, double *number)
{
    enum { LARGEST_EXPONENT = 99 };
    text += strspn(text, " \t");
    const char *digits = text + (*text == '-' || *text == '+');
    const char *end = digits;
    *number = (*text == '-' ? -1 : 1) * (double)hs_read_decimal(&end);
    int32_t exponent = 0;
    if (end > digits && (*end == 'e' || *end == 'E') &&
        hs_parse_int(end + 1 + (end[1] == '+'), &exponent)) {
        for (int i = 0; i < LARGEST_EXPONENT && exponent != 0;
             i++, exponent += exponent < 0 ? 1 : -1) {
            *number *= exponent < 0 ? 0.1 : 10;
        }
        return true;
    }
    return end > digits && end[strspn(end, " \t")] == '\0';
}

static const char *parse_string_value(HearsayWorld *world, const char *text, HearsayValue *result)
{
    bool truth = false;
    double number = 0;
    if (result->type == HEARSAY_BOOL ? !hs_parse_bool(text, &truth)
                                     : !read_whole_number_text(text, &number)) {
        return hs_format_error(world, "\"%s\" cannot be read as %s", text,
                               result->type == HEARSAY_BOOL ? "a bool" : "a number");
    }
    *result = hearsay_decimal(result->type == HEARSAY_BOOL ? truth : number);
    return NULL;
}

typedef struct {
    int digits;                     // The fewest before the point,
    int fewest_places, most_places; // and after it.
    bool grouped, percent;
} NumberStyle;

// Reads .NET's F2, N0, P1 and D3, or a picture such as 0.00 or #,##0.#, up to its closing brace.
static bool read_number_style(const char *at, NumberStyle *style)
{
    size_t length = strcspn(at, "}");
    *style = (NumberStyle){0};
    if (length > 0 && length <= 2 && strchr("FfNnPpDd", *at) != NULL &&
        strspn(at + 1, "0123456789") == length - 1) {
        char letter = (char)(*at | 0x20);
        int count = length == 2 ? at[1] - '0' : letter == 'd' ? 1 : 2;
        int places = letter == 'd' ? 0 : count;
        *style = (NumberStyle){letter == 'd' ? count : 1, places, places,
                               letter == 'n' || letter == 'p', letter == 'p'};
        return true;
    }
    enum { LONGEST_PICTURE = 15 };
    bool in_fraction = false;
    for (size_t i = 0; i < length && i < LONGEST_PICTURE; i++) {
        in_fraction |= at[i] == '.';
        style->grouped |= at[i] == ',';
        style->percent |= at[i] == '%';
        *(in_fraction ? &style->fewest_places : &style->digits) += at[i] == '0';
        style->most_places += in_fraction && (at[i] == '0' || at[i] == '#');
    }
    return length > 0 && length <= LONGEST_PICTURE && strspn(at, "0#.,%") == length;
}

static void put_styled_number(HsBuffer *out, double number, NumberStyle style)
{
    double scaled = (number < 0 ? -number : number) * (style.percent ? 100 : 1);
    char digits[80];
    int length = snprintf(digits, sizeof digits, "%0*.0f", style.digits + style.most_places,
                          rounded_down(scaled * power_of_ten(style.most_places) + 0.5));
    int point = length - style.most_places;
    while (length > point + style.fewest_places && digits[length - 1] == '0') {
        length--;
    }
    hs_buffer_put(out, number < 0 ? "-" : "");
    for (int i = 0; i < length; i++) {
        hs_buffer_put(out, i == point                                                    ? "."
                           : style.grouped && i > 0 && i < point && (point - i) % 3 == 0 ? ","
                                                                                         : "");
        hs_buffer_char(out, digits[i]);
    }
    hs_buffer_put(out, style.percent ? "%" : "");
}

// `at` is just past "{0". Returns false if what follows is no style.
static bool put_formatted_value(HsBuffer *out, const char *at, HearsayValue value)
{
    NumberStyle style;
    if (*at != '}' && (*at != ':' || !read_number_style(at + 1, &style))) {
        return false;
    }
    if (value.type == HEARSAY_STRING || value.type == HEARSAY_BOOL) {
        hs_buffer_put(out, value.type == HEARSAY_STRING ? value.string
                           : value.number != 0          ? "True"
                                                        : "False");
    } else if (*at == '}' || !isfinite(hearsay_number(value))) {
        hs_put_decimal(out, (float)hearsay_number(value));
    } else {
        put_styled_number(out, hearsay_number(value), style);
    }
    return strchr(at, '}') != NULL;
}

static const char *format_value(HearsayWorld *world, const char *pattern, HearsayValue value,
                                HearsayValue *result)
{
    HsBuffer text = {.allocator = &world->allocator};
    bool is_sound = true;
    for (const char *at = pattern; *at != '\0' && is_sound && text.length <= HS_LONGEST_STRING;
         at++) {
        if ((*at == '{' || *at == '}') && at[1] == *at) {
            hs_buffer_char(&text, *at++);
        } else if (*at != '{') {
            hs_buffer_char(&text, *at);
        } else if ((is_sound = at[1] == '0' && put_formatted_value(&text, at + 2, value))) {
            at = strchr(at, '}');
        }
    }
    bool fits = text.length <= HS_LONGEST_STRING;
    uint32_t string =
        text.failed ? HS_NONE
                    : hs_names_add(&world->strings, is_sound && fits ? hs_buffer_text(&text) : "");
    hs_buffer_free(&text);
    if (string == HS_NONE || !fits) {
        return fits ? HS_NO_MEMORY_TEXT : "a formatted string is past the limit of 65,536 bytes";
    }
    result->string = world->strings.list.at[string];
    return is_sound ? NULL
                    : hs_format_error(world,
                                      "format() cannot read \"%s\": it takes {0}, {0:F2}, {0:N0}, "
                                      "{0:0.##} and the like",
                                      pattern);
}

const char *hs_call_builtin(HearsayWorld *world, HsBuiltin builtin, const HearsayValue *values,
                            uint32_t count, HearsayValue *result)
{
    if (builtin == HS_PARSE || builtin == HS_FORMAT) {
        return builtin == HS_PARSE ? parse_string_value(world, values[0].string, result)
                                   : format_value(world, values[0].string, values[1], result);
    }
    if (builtin == HS_ROUNDED_REMAINDER && hs_whole_part(rounded(hearsay_number(values[1]))) == 0) {
        return "division by zero";
    }
    double number = hearsay_number(values[0]);
    for (uint32_t i = count > 1; i < count; i++) {
        number = hs_work_out_builtin(builtin, number, hearsay_number(values[i]));
    }
    *result = hearsay_decimal(number);
    return NULL;
}
