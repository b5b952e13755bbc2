#include "articy/number_format.h"

#include <stdio.h>
#include <string.h>

#define MAX_DIGITS 9 // On either side of the point.

typedef struct {
    const char *whole;  // The pattern before the point.
    const char *suffix; // What follows the last digit.
    int digits, fewest; // Places before the point, and how many of them always show.
    int decimals, fewest_decimals;
    bool percent;
} Pattern;

// Spells D3, F2 or P as a pattern.
static const char *spell_out(ArticyProject *project, const char *format)
{
    static const char zeros[] = "000000000";
    size_t length = strlen(format);
    if (length == 0 || length > 2 || (length == 2 && (format[1] < '0' || format[1] > '9'))) {
        return format;
    }
    int count = length == 2 ? format[1] - '0' : (format[0] | 0x20) == 'f' ? 2 : 0;
    switch (format[0] | 0x20) {
    case 'd': return articy_format(project, "%.*s", count > 0 ? count : 1, zeros);
    case 'f': return articy_format(project, "0.%.*s", count, zeros);
    case 'p': return articy_format(project, "0.%.*s%%", count, zeros);
    default: return strchr("0#", format[0]) != NULL ? format : "";
    }
}

static bool read_pattern(ArticyProject *project, const char *format, Pattern *pattern)
{
    format = spell_out(project, format);
    size_t length = strcspn(format, ".");
    *pattern = (Pattern){.whole = articy_format(project, "%.*s", (int)length, format),
                         .percent = strchr(format, '%') != NULL};
    for (size_t i = 0; i < length; i++) {
        pattern->digits += format[i] == '0' || format[i] == '#';
        pattern->fewest += format[i] == '0' || (format[i] == '#' && pattern->fewest > 0);
    }
    const char *fraction = format + length + (format[length] == '.');
    pattern->decimals = (int)strspn(fraction, "0#");
    pattern->fewest_decimals = (int)strspn(fraction, "0");
    pattern->suffix = fraction + pattern->decimals;
    return pattern->digits > 0 && pattern->digits <= MAX_DIGITS &&
           pattern->decimals <= MAX_DIGITS && strpbrk(format, ",;\\'\"Ee") == NULL &&
           strpbrk(pattern->suffix, "0#") == NULL;
}

static long long power_of_ten(int exponent)
{
    return exponent > 0 ? 10 * power_of_ten(exponent - 1) : 1;
}

// Each digit is an expression of its own, and the first takes all that are left over.
bool articy_format_whole(ArticyMarkup *markup, const char *expression, const char *format)
{
    ArticyProject *project = markup->project;
    Pattern pattern;
    if (!read_pattern(project, format, &pattern)) {
        return false;
    }
    const char *size = articy_format(project, "MAX(%s, -%s)%s", expression, expression,
                                     pattern.percent ? " * 100" : "");
    const char *outer = markup_narrow(markup, articy_format(project, "%s < 0", expression));
    markup_words(markup, "-");
    markup->guard = outer;
    int place = pattern.digits;
    for (const char *at = pattern.whole; *at != '\0'; at++) {
        if (*at != '0' && *at != '#') {
            markup_character(markup, at);
            continue;
        }
        bool first = place-- == pattern.digits;
        long long unit = power_of_ten(place);
        if (place >= pattern.fewest) {
            markup_narrow(markup, articy_format(project, "%s >= %lld", size, unit));
        }
        const char *digits = place > 0 ? articy_format(project, "%s / %lld", size, unit) : size;
        markup_value(markup, first ? digits : articy_format(project, "%s %% 10", digits));
        markup->guard = outer;
    }
    for (int i = 0; i < pattern.fewest_decimals; i++) {
        markup_words(markup, i == 0 ? ".0" : "0");
    }
    markup_words(markup, pattern.suffix);
    return true;
}

static void put_fraction(ArticyMarkup *markup, const Pattern *pattern, long long fraction)
{
    char digits[24];
    snprintf(digits, sizeof digits, ".%0*lld", pattern->decimals, fraction);
    int kept = pattern->decimals;
    while (kept > pattern->fewest_decimals && digits[kept] == '0') {
        kept--;
    }
    digits[kept > 0 ? kept + 1 : 0] = '\0';
    markup_words(markup, digits);
}

bool articy_format_constant(ArticyMarkup *markup, double value, const char *format)
{
    Pattern pattern;
    double size = value < 0 ? -value : value;
    if (!read_pattern(markup->project, format, &pattern) ||
        (size *= pattern.percent ? 100 : 1) > 1e9) {
        return false;
    }
    long long scale = power_of_ten(pattern.decimals);
    long long rounded = (long long)(size * (double)scale + 0.5);
    markup_words(markup, value < 0 && rounded > 0 ? "-" : "");
    int place = pattern.digits;
    for (const char *at = pattern.whole; *at != '\0'; at++) {
        if (*at != '0' && *at != '#') {
            markup_character(markup, at);
            continue;
        }
        bool first = place-- == pattern.digits;
        long long digits = rounded / scale / power_of_ten(place);
        if (place < pattern.fewest || digits > 0) {
            markup_words(markup,
                         articy_format(markup->project, "%lld", first ? digits : digits % 10));
        }
    }
    put_fraction(markup, &pattern, rounded % scale);
    markup_words(markup, pattern.suffix);
    return true;
}
