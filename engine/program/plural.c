#include "program/plural.h"

#include <string.h>

typedef struct {
    uint32_t i;         // The whole part. Past 9 digits, some number that ends alike.
    uint32_t i10, i100; // Its last digit, and its last two.
    bool whole;
} Number;

typedef const char *Rule(Number n);

static bool within(uint32_t value, uint32_t low, uint32_t high)
{
    return value >= low && value <= high;
}

static bool is_few_in_slavic(Number n)
{
    return within(n.i10, 2, 4) && !within(n.i100, 12, 14);
}

static const char *only_other(Number n)
{
    (void)n;
    return "other";
}

static const char *only_one(Number n)
{
    return n.whole && n.i == 1 ? "one" : "other";
}

static const char *french(Number n)
{
    return n.i <= 1 ? "one" : "other";
}

static const char *hindi(Number n)
{
    return n.i == 0 ? "one" : only_one(n);
}

static const char *russian(Number n)
{
    return !n.whole                     ? "other"
           : n.i10 == 1 && n.i100 != 11 ? "one"
           : is_few_in_slavic(n)        ? "few"
                                        : "many";
}

static const char *serbian(Number n)
{
    return strcmp(russian(n), "many") == 0 ? "other" : russian(n);
}

static const char *polish(Number n)
{
    return !n.whole ? "other" : n.i == 1 ? "one" : is_few_in_slavic(n) ? "few" : "many";
}

static const char *czech(Number n)
{
    return !n.whole ? "many" : within(n.i, 2, 4) ? "few" : only_one(n);
}

static const char *slovene(Number n)
{
    return !n.whole || within(n.i100, 3, 4) ? "few"
           : n.i100 == 1                    ? "one"
           : n.i100 == 2                    ? "two"
                                            : "other";
}

static const char *lithuanian(Number n)
{
    return !n.whole                               ? "many"
           : n.i10 == 0 || within(n.i100, 11, 19) ? "other"
           : n.i10 == 1                           ? "one"
                                                  : "few";
}

static const char *latvian(Number n)
{
    return !n.whole                               ? "other"
           : n.i10 == 0 || within(n.i100, 11, 19) ? "zero"
           : n.i10 == 1                           ? "one"
                                                  : "other";
}

static const char *romanian(Number n)
{
    return !n.whole || n.i == 0 || (n.i != 1 && within(n.i100, 1, 19)) ? "few" : only_one(n);
}

static const char *hebrew(Number n)
{
    return n.whole && n.i == 2 ? "two" : !n.whole && n.i == 0 ? "one" : only_one(n);
}

static const char *arabic(Number n)
{
    static const char *const first[] = {"zero", "one", "two"};
    return !n.whole      ? "other"
           : n.i <= 2    ? first[n.i]
           : n.i100 > 10 ? "many"
           : n.i100 > 2  ? "few"
                         : "other";
}

static const char *irish(Number n)
{
    return !n.whole             ? "other"
           : n.i == 2           ? "two"
           : within(n.i, 3, 6)  ? "few"
           : within(n.i, 7, 10) ? "many"
                                : only_one(n);
}

static const char *welsh(Number n)
{
    static const char *const first[] = {"zero", "one", "two", "few", "other", "other", "many"};
    return n.whole && n.i <= 6 ? first[n.i] : "other";
}

static const char *english_ordinal(Number n)
{
    static const char *const endings[] = {"other", "one", "two", "few"};
    return n.whole && n.i10 <= 3 && !within(n.i100, 11, 13) ? endings[n.i10] : "other";
}

static const char *swedish_ordinal(Number n)
{
    return within(n.i10, 1, 2) && !within(n.i100, 11, 12) ? "one" : "other";
}

static const char *italian_ordinal(Number n)
{
    return n.i == 8 || n.i == 11 || n.i == 80 || n.i == 800 ? "many" : "other";
}

static const char *ukrainian_ordinal(Number n)
{
    return n.i10 == 3 && n.i100 != 13 ? "few" : "other";
}

static Number read_number(const char *text)
{
    enum { LARGE = 100000000 };
    Number n = {0};
    for (text += *text == '-'; *text >= '0' && *text <= '9'; text++) {
        n.i = (n.i >= LARGE ? n.i % LARGE + LARGE : n.i) * 10 + (uint32_t)(*text - '0');
    }
    n.i10 = n.i % 10;
    n.i100 = n.i % 100;
    n.whole = *text != '.';
    return n;
}

const char *hs_plural_category(const char *language, const char *number, bool ordinal)
{
    static const struct {
        const char *languages;
        Rule *cardinal, *ordinal;
    } rules[] = {{"en", only_one, english_ordinal}, {"zh ja ko th id", only_other, only_other},
                 {"vi ms", only_other, only_one},   {"fr", french, only_one},
                 {"pt", french, only_other},        {"hi bn fa", hindi, only_other},
                 {"ru be", russian, only_other},    {"uk", russian, ukrainian_ordinal},
                 {"sr hr bs", serbian, only_other}, {"pl", polish, only_other},
                 {"cs sk", czech, only_other},      {"sl", slovene, only_other},
                 {"lt", lithuanian, only_other},    {"lv", latvian, only_other},
                 {"ro", romanian, only_one},        {"he", hebrew, only_other},
                 {"ar", arabic, only_other},        {"ga", irish, only_one},
                 {"cy", welsh, only_other},         {"sv", only_one, swedish_ordinal},
                 {"it", only_one, italian_ordinal}};
    char code[3] = "??";
    if (strcspn(language, "-_@.") == 2) {
        code[0] = (char)(language[0] | 0x20);
        code[1] = (char)(language[1] | 0x20);
    }
    for (size_t i = 0; i < HS_COUNT(rules); i++) {
        if (strstr(rules[i].languages, code) != NULL) {
            return (ordinal ? rules[i].ordinal : rules[i].cardinal)(read_number(number));
        }
    }
    return (ordinal ? only_other : only_one)(read_number(number));
}
