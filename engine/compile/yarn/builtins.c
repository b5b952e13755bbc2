#include "compile/yarn/builtins.h"

#include "base/text.h"

static const HsYarnSignature yarn_signatures[] = {
    [HS_YARN_RANDOM] = {"random", "", HS_YARN_IS_NUMBER, 0},
    [HS_YARN_DICE] = {"dice", "n", HS_YARN_IS_NUMBER, 0},
    [HS_YARN_RANDOM_RANGE] = {"random_range", "nn", HS_YARN_IS_NUMBER, 0},
    [HS_YARN_RANDOM_RANGE_FLOAT] = {"random_range_float", "nn", HS_YARN_IS_NUMBER, 0},
    [HS_YARN_VISITED] = {"visited", "s", HS_YARN_IS_BOOL, 0},
    [HS_YARN_VISITED_COUNT] = {"visited_count", "s", HS_YARN_IS_NUMBER, 0},
    [HS_YARN_HAS_ANY_CONTENT] = {"has_any_content", "s", HS_YARN_IS_BOOL, 0},
    [HS_YARN_TO_STRING] = {"string", "a", HS_YARN_IS_STRING, 0},
    [HS_YARN_TO_NUMBER] = {"number", "a", HS_YARN_IS_NUMBER, 0},
    [HS_YARN_TO_BOOL] = {"bool", "a", HS_YARN_IS_BOOL, 0},
    [HS_YARN_FORMAT_INVARIANT] = {"format_invariant", "n", HS_YARN_IS_STRING, 0},
    {"min", "nn", HS_YARN_IS_NUMBER, HS_MIN},
    {"max", "nn", HS_YARN_IS_NUMBER, HS_MAX},
    {"round", "n", HS_YARN_IS_NUMBER, HS_ROUND},
    {"round_places", "nn", HS_YARN_IS_NUMBER, HS_ROUND_PLACES},
    {"floor", "n", HS_YARN_IS_NUMBER, HS_FLOOR},
    {"ceil", "n", HS_YARN_IS_NUMBER, HS_CEILING},
    {"int", "n", HS_YARN_IS_NUMBER, HS_TRUNCATE},
    {"decimal", "n", HS_YARN_IS_NUMBER, HS_FRACTION},
    {"inc", "n", HS_YARN_IS_NUMBER, HS_STEP_UP},
    {"dec", "n", HS_YARN_IS_NUMBER, HS_STEP_DOWN},
    {"format", "sa", HS_YARN_IS_STRING, HS_FORMAT},
};

uint32_t hs_yarn_find_builtin(const char *name)
{
    for (uint32_t i = 0; i < HS_COUNT(yarn_signatures); i++) {
        if (strcmp(yarn_signatures[i].name, name) == 0) {
            return i;
        }
    }
    return HS_NONE;
}

const char *hs_yarn_nearest_builtin(const char *name)
{
    const char *names[HS_COUNT(yarn_signatures)];
    for (size_t i = 0; i < HS_COUNT(names); i++) {
        names[i] = yarn_signatures[i].name;
    }
    return hs_nearest(name, names, HS_COUNT(names));
}

const HsYarnSignature *hs_yarn_signature(uint32_t builtin)
{
    return &yarn_signatures[builtin];
}
