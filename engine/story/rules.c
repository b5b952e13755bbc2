// rules.c: the conditions that a story tests between talks, `presentIf` and `always`.
//
// A rule that divides by zero is false. No talk is running to end with an error, so the programs
// ask for a warning instead. Testing a rule stays silent, as the explorer tests imagined states.
#include "story/reader.h"

static bool divides_since(const HsCode *code, uint32_t first)
{
    for (uint32_t i = first; i < code->exprs.count; i++) {
        if (code->exprs.at[i].op == HS_DIVIDE || code->exprs.at[i].op == HS_REMAINDER) {
            return true;
        }
    }
    return false;
}

HsRule hs_read_rule(HsReader *reader, const HsStoryMap *map, const char *entity, const char *text,
                    HsPlace place)
{
    HsStory *story = reader->story;
    uint32_t first = story->world->rules.exprs.count;
    HsRule rule = {HS_NONE, hs_keep(reader, text), place};
    if (hs_compile_rule(story->world, entity, text, place, &rule.number) != HEARSAY_OK) {
        rule.number = HS_NONE;
    } else if (divides_since(&story->world->rules, first) &&
               !HS_PUSH(NULL, story->private_part->dividing, (HsDividingRule){rule, map})) {
        hs_out_of_memory(reader->problems);
    }
    hs_take_problems(reader);
    return rule;
}

bool hs_rule_holds(const HsStory *story, HsRule rule)
{
    bool holds = true;
    return rule.number == HS_NONE || (hs_test_rule(story->world, rule.number, &holds) && holds);
}

void hs_warn_of_zero_divisions(HsStory *story, HsProblems *problems)
{
    HsStoryPrivate *own = story->private_part;
    if (hearsay_talking_to(story->world) != NULL || hearsay_ending(story->world) != NULL) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < own->dividing.count; i++) {
        HsDividingRule watched = own->dividing.at[i];
        bool applies = watched.map == NULL || watched.map == story->map;
        bool holds = false;
        if (applies && !hs_test_rule(story->world, watched.rule.number, &holds)) {
            hs_report(problems, HS_WARNING, watched.rule.place,
                      "the %s rule `%s` divides by zero, so it counts as false",
                      watched.map != NULL ? "presentIf" : "always", watched.rule.text);
        } else {
            own->dividing.at[kept++] = watched;
        }
    }
    own->dividing.count = kept;
}
