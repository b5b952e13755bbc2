#include "qa/check/flags.h"

#include <string.h>

enum { IS_SET = 1 << 0, IS_READ = 1 << 1, IS_WHOLE = IS_SET | IS_READ };

typedef struct {
    uint8_t state;
    bool excused; // As a `SELF.` flag, it needs no warning of its own.
} FlagState;

static uint8_t find_state(const HsChecker *checker, uint32_t flag)
{
    return (hs_count_uses(checker->usage, flag, true) > 0 ? IS_SET : 0) |
           (hs_count_uses(checker->usage, flag, false) > 0 ? IS_READ : 0);
}

static bool is_excused(const HsChecker *checker, const char *name)
{
    return hs_names_find(&checker->excused, name) != HS_NONE;
}

// Entities that share a config share its `SELF.x`. If it serves a purpose for one of them, the
// writer cannot take it out; if it serves none, one warning is enough.
static void excuse_shared_flags(HsChecker *checker, FlagState *flags)
{
    const HearsayWorld *world = checker->world;
    FlagState **shared = hs_checker_alloc(checker, hs_program_count(world), sizeof *shared);
    for (uint32_t i = 0; shared != NULL && i < hs_program_count(world); i++) {
        shared[i] =
            hs_checker_alloc(checker, hs_program_at(world, i)->flags.count, sizeof **shared);
    }
    for (int pass = 0; pass < 2 && shared != NULL && !checker->problems->out_of_memory; pass++) {
        for (uint32_t r = 0; r < hs_binding_count(world); r++) {
            const HsBinding *binding = hs_binding_at(world, r);
            for (uint32_t i = 0; i < binding->program->flags.count; i++) {
                if (!binding->program->flags.at[i].is_own) {
                    continue;
                }
                FlagState *group = &shared[binding->program_number][i];
                FlagState *flag = &flags[hs_flag_of_symbol(world, binding, i)];
                if (pass == 0) {
                    group->state |= flag->state;
                    continue;
                }
                flag->excused |= group->state == IS_WHOLE || group->excused ||
                                 is_excused(checker, binding->program->flag_names.list.at[i]);
                group->excused = true;
            }
        }
    }
}

// An excused flag is still at fault where it is named outright, and not as `SELF.`.
static bool is_at_fault(const HsFlagUse *use, bool excused)
{
    return !excused || (use->entity == NULL && (use->config != NULL || !use->sets));
}

static void warn_variable(HsChecker *checker, const HsFlagUse *use, const char *flag,
                          bool may_be_hosts, const char *fault)
{
    const char *name = use->entity != NULL ? flag + strlen(use->entity) + 1 : flag;
    hs_warn_node(checker, use->config, use->node, use->field, "variable '$%s%s' is %s%s",
                 use->entity != NULL ? "self_" : "", name, fault,
                 may_be_hosts && use->entity == NULL
                     ? "; if the game sets it, list it in the story's 'hostFlags'"
                     : "");
}

// `others` are the flags that have what this one lacks.
static void warn_flag(HsChecker *checker, uint32_t flag, const FlagState *state,
                      const HsNames *others)
{
    const char *name = hs_flag_info(checker->world, flag).name;
    const HsFlagUse *use = hs_first_use(checker->usage, flag);
    while (use != NULL && !is_at_fault(use, state->excused)) {
        use = hs_next_use(checker->usage, use);
    }
    if (use == NULL || is_excused(checker, name)) {
        return;
    }
    const char *near =
        hs_worth_suggesting(checker->problems) ? hs_names_nearest(others, name) : NULL;
    if (checker->partial && near == NULL) {
        return;
    }
    const char *fault = state->state == IS_READ ? "read but never set" : "set but never read";
    for (; use != NULL; use = hs_next_use(checker->usage, use)) {
        if (!is_at_fault(use, state->excused)) {
            continue;
        }
        if (use->config != NULL && use->config->is_yarn) {
            warn_variable(checker, use, name, state->state == IS_READ, fault);
        } else if (use->config != NULL) {
            hs_warn_node(checker, use->config, use->node, use->field, "flag '%s' is %s", name,
                         fault);
        } else {
            hs_report(checker->problems, HS_WARNING, use->place, "%s: flag '%s' is %s", use->what,
                      name, fault);
        }
        HsBuffer spelt = {0};
        hs_buffer_format(&spelt, "%s%s", use->config != NULL && use->config->is_yarn ? "$" : "",
                         near != NULL ? near : "");
        hs_suggest(checker->problems, near != NULL ? spelt.text : NULL);
        hs_buffer_free(&spelt);
    }
}

void hs_check_flags(HsChecker *checker)
{
    const HearsayWorld *world = checker->world;
    FlagState *flags = hs_checker_alloc(checker, hs_flag_count(world), sizeof *flags);
    if (flags == NULL) {
        return;
    }
    HsNames set = {0};
    HsNames read = {0};
    for (uint32_t i = 0; i < hs_flag_count(world); i++) {
        const char *name = hs_flag_info(world, i).name;
        flags[i].state = find_state(checker, i);
        if (((flags[i].state & IS_SET) && hs_names_add(&set, name) == HS_NONE) ||
            ((flags[i].state & IS_READ) && hs_names_add(&read, name) == HS_NONE)) {
            hs_out_of_memory(checker->problems);
        }
    }
    excuse_shared_flags(checker, flags);
    for (uint32_t i = 0; i < hs_flag_count(world); i++) {
        if (flags[i].state == IS_READ || flags[i].state == IS_SET) {
            warn_flag(checker, i, &flags[i], flags[i].state == IS_READ ? &set : &read);
        }
    }
    hs_names_free(&set);
    hs_names_free(&read);
}
