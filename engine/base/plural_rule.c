#include "base/plural_rule.h"

#include <string.h>

enum { LONGEST_PLURAL_RULE = 2000, DEEPEST_PLURAL_RULE = 100 };

typedef struct {
    const char *at;
    uint64_t n;
    int depth;
    bool failed;
} PluralRule;

static bool take_rule_sign(PluralRule *rule, const char *sign)
{
    rule->at += strspn(rule->at, " \t");
    bool found = !rule->failed && strncmp(rule->at, sign, strlen(sign)) == 0;
    rule->at += found ? strlen(sign) : 0;
    return found;
}

static uint64_t run_rule_choice(PluralRule *rule);

static uint64_t run_rule_operand(PluralRule *rule)
{
    int negations = 0;
    while (take_rule_sign(rule, "!")) {
        negations++;
    }
    uint64_t value = 0;
    if (take_rule_sign(rule, "(")) {
        value = run_rule_choice(rule);
        rule->failed |= !take_rule_sign(rule, ")");
    } else if (take_rule_sign(rule, "n")) {
        value = rule->n;
    } else {
        rule->failed |= *rule->at < '0' || *rule->at > '9';
        for (; *rule->at >= '0' && *rule->at <= '9'; rule->at++) {
            value = value * 10 + (uint64_t)(*rule->at - '0');
        }
    }
    for (; negations > 0; negations--) {
        value = value == 0;
    }
    return value;
}

static uint64_t apply_rule_sign(const char *sign, uint64_t a, uint64_t b)
{
    switch (sign[0]) {
    case '|': return a || b;
    case '&': return a && b;
    case '=': return a == b;
    case '!': return a != b;
    case '<': return sign[1] == '=' ? a <= b : a < b;
    case '>': return sign[1] == '=' ? a >= b : a > b;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    default: return b == 0 ? 0 : sign[0] == '/' ? a / b : a % b;
    }
}

static uint64_t run_rule_level(PluralRule *rule, size_t level)
{
    // Loosest first.
    static const char *const signs[][5] = {
        {"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}};
    if (level == HS_COUNT(signs)) {
        return run_rule_operand(rule);
    }
    uint64_t value = run_rule_level(rule, level + 1);
    for (size_t i = 0; signs[level][i] != NULL;) {
        const char *sign = signs[level][i++];
        if (take_rule_sign(rule, sign)) {
            value = apply_rule_sign(sign, value, run_rule_level(rule, level + 1));
            i = 0;
        }
    }
    return value;
}

static uint64_t run_rule_choice(PluralRule *rule)
{
    rule->failed |= ++rule->depth > DEEPEST_PLURAL_RULE;
    uint64_t value = run_rule_level(rule, 0);
    if (take_rule_sign(rule, "?")) {
        uint64_t yes = run_rule_choice(rule);
        rule->failed |= !take_rule_sign(rule, ":");
        uint64_t no = run_rule_choice(rule);
        value = value != 0 ? yes : no;
    }
    rule->depth--;
    return value;
}

uint32_t hs_run_plural_rule(const char *header, uint32_t n)
{
    if (strlen(header) > LONGEST_PLURAL_RULE) {
        return HS_NONE;
    }
    for (const char *at = header; (at = strstr(at, "plural")) != NULL; at++) {
        PluralRule rule = {.at = at + strlen("plural"), .n = n};
        if (take_rule_sign(&rule, "=")) {
            uint64_t form = run_rule_choice(&rule);
            bool whole = !rule.failed && (take_rule_sign(&rule, ";") || *rule.at == '\0');
            return !whole ? HS_NONE : form < HS_NONE ? (uint32_t)form : HS_NONE - 1;
        }
    }
    return HS_NONE;
}
