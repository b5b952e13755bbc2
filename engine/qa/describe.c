#include "qa/describe.h"

#include "program/print.h"

#include <string.h>

static void describe_traits(uint32_t traits, HsBuffer *out)
{
    static const struct {
        uint16_t trait;
        const char *name;
    } names[] = {{HS_IS_ONCE, "once"}, {HS_IS_FALLBACK, "fallback"}, {HS_IS_FOOTNOTE, "footnote"}};
    for (size_t i = 0; i < HS_COUNT(names); i++) {
        if (traits & names[i].trait) {
            hs_buffer_format(out, "%s%s", out->length > 0 ? ", " : "", names[i].name);
        }
    }
}

static void describe_condition(const HsProgram *config, const char *lead, uint32_t expr,
                               HsBuffer *out)
{
    if (expr != HS_NONE) {
        hs_buffer_put(out, lead);
        hs_print_expr(config, expr, out);
    }
}

static void describe_check(const HsProgram *config, const HsCheck *check, HsBuffer *out)
{
    static const char *const tries[] = {[HS_RETRY_NEVER] = "one try",
                                        [HS_RETRY_UNTIL_PASSED] = "until passed",
                                        [HS_RETRY_ALWAYS] = "any number of tries"};
    const HsDiceTable *dice = &config->dice.at[check->dice];
    hs_buffer_format(out, "roll %dd%d", dice->count, dice->sides);
    describe_condition(config, " + ", check->skill, out);
    describe_condition(config, " >= ", check->difficulty, out);
    if (!config->is_yarn) { // There, `once` on the option says it.
        hs_buffer_format(out, ", %s", tries[check->retry]);
    }
}

static void describe_jump(const HsProgram *config, uint32_t node, HsBuffer *out)
{
    const char *title = hs_node_call(config, node);
    hs_buffer_format(out, "<<%s %s", hs_node_is(config, node, HS_UNWINDS) ? "jump" : "detour",
                     title != NULL ? title : "{");
    if (title == NULL) {
        hs_print_expr(config, hs_node_extra(config, node)->call, out);
    }
    hs_buffer_put(out, title != NULL ? ">>" : "}>>");
}

bool hs_describe_node(const HsProgram *config, uint32_t node, HsNote note, HsBuffer *out)
{
    const HsNode *at = &config->nodes.at[node];
    const HsExtra *extra = hs_node_extra(config, node);
    hs_buffer_cut(out, 0);
    if (note == HS_NOTE_TRAITS) {
        // In Yarn, the trait also marks the lines of an aside, and what is taken when nothing else
        // is.
        bool is_quiet = config->is_yarn && !(at->traits & HS_IS_OPTION);
        describe_traits(at->traits & (is_quiet ? HS_IS_ONCE : ~0U), out);
    } else if (note == HS_NOTE_CONDITION) {
        describe_condition(config, "if ", at->condition, out);
    } else if (note == HS_NOTE_ENABLED_IF) {
        describe_condition(config, "enabled if ", extra->enabled_if, out);
    } else if (note == HS_NOTE_CHECK && (at->traits & HS_HAS_CHECK)) {
        describe_check(config, &extra->check, out);
    } else if (note == HS_NOTE_COMMANDS && at->commands != HS_NONE) {
        hs_print_commands(config, at->commands, ";\n", out);
    } else if (note == HS_NOTE_CALL && config->is_yarn && (at->traits & HS_CALLS)) {
        describe_jump(config, node, out);
    } else if (note == HS_NOTE_CALL && hs_node_call(config, node) != NULL) {
        hs_buffer_format(out, "call %s", hs_node_call(config, node));
    } else if (note == HS_NOTE_PICK && (at->traits & HS_PICKS)) {
        hs_buffer_put(out, extra->pick == HS_PICK_CYCLE    ? "pick: cycle"
                           : extra->pick == HS_PICK_RANDOM ? "pick: random"
                                                           : "pick: most salient");
    } else if (note == HS_NOTE_ENDING && (at->traits & HS_HAS_ENDING)) {
        hs_buffer_format(out, "ending: %s", hs_program_string(config, extra->ending));
    }
    return out->length > 0;
}

const char *hs_speaker_name(const HsProgram *config, uint32_t node)
{
    const HsNode *at = &config->nodes.at[node];
    return at->speaker == 0 ? config->name : hs_program_string(config, at->speaker);
}

int hs_speaker_hue(const HearsayWorld *world, const char *speaker)
{
    // The hero has the blues to itself. The rest step round what is left by the golden ratio,
    // which keeps neighbours far apart.
    enum { HERO_HUE = 212, FIRST_HUE = 255, HUES = 281, STEP = 107, START = 135 };
    if (strcmp(speaker, HEARSAY_NARRATOR) == 0) {
        return -1;
    }
    if (strcmp(speaker, HEARSAY_HERO) == 0) {
        return HERO_HUE;
    }
    uint64_t number = hs_names_find(hs_program_names(world), speaker);
    if (number == HS_NONE) {
        number = (uint64_t)hs_program_count(world) + hs_hash_string(speaker);
    }
    return (int)((FIRST_HUE + (START + number * STEP) % HUES) % 360);
}

const HsProgram *hs_called_node(const HearsayWorld *world, const HsProgram *config, uint32_t node,
                                uint32_t *target)
{
    const char *name = hs_node_call(config, node);
    const char *slash = name != NULL ? strrchr(name, '/') : NULL;
    if (slash != NULL) {
        HsBuffer owner = {0};
        hs_buffer_add(&owner, name, (size_t)(slash - name));
        uint32_t number = hs_names_find(hs_program_names(world), hs_buffer_text(&owner));
        config = number != HS_NONE ? hs_program_at(world, number) : NULL;
        hs_buffer_free(&owner);
    }
    *target = name != NULL && config != NULL ? hs_find_id(config, slash != NULL ? slash + 1 : name)
                                             : HS_NONE;
    return *target != HS_NONE ? config : NULL;
}

bool hs_is_bark(const HsProgram *config, uint32_t node)
{
    return hs_bark_event(config, node, NULL) != NULL;
}
