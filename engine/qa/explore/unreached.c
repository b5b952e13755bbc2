#include "qa/explore/unreached.h"

#include "qa/explore/actions.h"
#include "qa/explore/reasons.h"

#include <string.h>

typedef struct {
    bool has_source; // Some node or talk leads to it.
    bool is_listed;
    HsListName offered_by; // A list that a player comes to. Its node is HS_NONE for none.
    bool is_called;        // By a node that is reached.
    const HsActor *actor;  // Who starts a talk or a bark with it, or NULL.
} NodeFacts;

typedef struct {
    const HsExploration *result;
    HsExplorer *explorer;
    NodeFacts *facts;
    HS_ARRAY(HsNodeRef) stack;
    HsReason reason;
} Survey;

static NodeFacts *facts_of(const Survey *survey, HsNodeRef at)
{
    return &survey->facts[hs_node_index(survey->explorer, at)];
}

// An implied node counts as reached for a writer, but nothing is offered by one that is not
// entered.
static bool was_entered(const Survey *survey, HsNodeRef at)
{
    return survey->explorer->reached[hs_node_index(survey->explorer, at)] != 0;
}

// NULL if it calls nothing that is known.
static HsNodeRef callee_of(const Survey *survey, HsNodeRef at)
{
    const HearsayWorld *world = survey->explorer->world;
    const char *name =
        hs_node_is(at.config, at.node, HS_CALLS) ? hs_node_call(at.config, at.node) : NULL;
    const char *slash = name != NULL ? strrchr(name, '/') : NULL;
    const HsProgram *config = name != NULL && slash == NULL ? at.config : NULL;
    for (uint32_t i = 0; slash != NULL && i < hs_program_count(world); i++) {
        const char *other = hs_program_at(world, i)->name;
        bool same =
            strlen(other) == (size_t)(slash - name) && strncmp(other, name, strlen(other)) == 0;
        config = same ? hs_program_at(world, i) : config;
    }
    uint32_t node = config != NULL ? hs_find_id(config, slash != NULL ? slash + 1 : name) : HS_NONE;
    return (HsNodeRef){node != HS_NONE ? config : NULL, node};
}

static void note_successors(Survey *survey, HsNodeRef at)
{
    bool reached = was_entered(survey, at);
    for (int fail = 0; fail < 2; fail++) {
        HsListName name = {at.node, fail};
        HsList list = hs_named_list(at.config, name);
        for (uint32_t i = list.first; i < list.first + list.count; i++) {
            NodeFacts *facts = facts_of(survey, (HsNodeRef){at.config, at.config->links.at[i]});
            facts->has_source = true;
            facts->offered_by = reached ? name : facts->offered_by;
        }
    }
    HsNodeRef callee = callee_of(survey, at);
    if (callee.config != NULL) {
        facts_of(survey, callee)->has_source = true;
        facts_of(survey, callee)->is_called |= reached;
    }
}

static void gather_facts(Survey *survey)
{
    const HsExplorer *explorer = survey->explorer;
    for (uint32_t i = 0; i < survey->result->node_count; i++) {
        survey->facts[i].offered_by.node = HS_NONE;
    }
    for (uint32_t i = 0; i < hs_program_count(explorer->world); i++) {
        HsNodeRef at = {hs_program_at(explorer->world, i), 0};
        for (; at.node < at.config->nodes.count; at.node++) {
            note_successors(survey, at);
        }
    }
    for (uint32_t i = 0; i < explorer->actions.count; i++) {
        const HsStoryAction *action = &explorer->actions.at[i];
        if (action->kind == HS_ACTION_TALK || action->kind == HS_ACTION_NEAR) {
            const HsActor *actor = explorer->speakers.at[action->speaker].actor;
            facts_of(survey, (HsNodeRef){actor->config, action->node})->actor = actor;
        }
    }
}

static void explain(Survey *survey, HsNodeRef at)
{
    const NodeFacts *facts = facts_of(survey, at);
    HsBuffer *why = &survey->reason.why;
    if (facts->offered_by.node != HS_NONE || facts->is_called) {
        hs_explain_offered(&survey->reason, at, facts->offered_by);
    } else if (facts->actor != NULL) {
        hs_explain_start(&survey->reason, at, facts->actor);
    } else if (strncmp(hs_node_id(at.config, at.node), "on_", 3) == 0) {
        hs_buffer_put(why, "its event never happens within earshot while it can show");
    } else {
        hs_buffer_put(why, facts->has_source ? "only nodes that are not reached lead to it"
                                             : "nothing leads to it");
    }
}

// Takes the reason that has just been worded.
static void add_cut_off(Survey *survey, HsCutOff cut_off, HsCutOffs *list)
{
    HsExplorer *explorer = survey->explorer;
    uint32_t number = 0;
    cut_off.why = hs_explorer_keep_text(explorer, &explorer->steps, &survey->reason.why, &number);
    cut_off.hint = hs_explorer_keep_text(explorer, &explorer->steps, &survey->reason.hint, &number);
    PUSH(explorer, *list, cut_off);
}

// ---- Stretches ----

static bool is_gate(const NodeFacts *facts)
{
    return facts->offered_by.node != HS_NONE || facts->is_called || facts->actor != NULL ||
           !facts->has_source;
}

static bool is_implied(HsNodeRef at)
{
    return hs_node_is(at.config, at.node, HS_IS_IMPLIED);
}

static bool is_unlisted(const Survey *survey, HsNodeRef at)
{
    return !facts_of(survey, at)->is_listed &&
           hs_is_unreachable(survey->result, at.config, at.node);
}

static void claim(Survey *survey, HsNodeRef at)
{
    if (at.config != NULL && !facts_of(survey, at)->is_listed && !is_gate(facts_of(survey, at)) &&
        (is_implied(at) ? !was_entered(survey, at) : is_unlisted(survey, at))) {
        facts_of(survey, at)->is_listed = true;
        PUSH(survey->explorer, survey->stack, at);
    }
}

// Marks the gate and all behind it as listed, and returns how many nodes that is.
static uint32_t take_stretch(Survey *survey, HsNodeRef gate)
{
    uint32_t count = 0;
    facts_of(survey, gate)->is_listed = true;
    survey->stack.count = 0;
    PUSH(survey->explorer, survey->stack, gate);
    for (uint32_t i = 0; i < survey->stack.count; i++) {
        HsNodeRef at = survey->stack.at[i];
        count += !is_implied(at);
        for (int fail = 0; fail < 2; fail++) {
            HsList list = hs_named_list(at.config, (HsListName){at.node, fail});
            for (uint32_t k = list.first; k < list.first + list.count; k++) {
                claim(survey, (HsNodeRef){at.config, at.config->links.at[k]});
            }
        }
        claim(survey, callee_of(survey, at));
    }
    return count;
}

static void take_start(Survey *survey, HsNodeRef at, HsCutOff *cut_off)
{
    if (is_unlisted(survey, at)) {
        bool is_first = cut_off->config == NULL;
        cut_off->behind += take_stretch(survey, at) - is_first;
        cut_off->node = is_first ? at.node : cut_off->node;
        cut_off->config = is_first ? at.config : cut_off->config;
    }
}

static void take_actor(Survey *survey, const HsActor *actor, HsCutOff *cut_off)
{
    const HsExplorer *explorer = survey->explorer;
    const HsSpeaker *speaker = &explorer->speakers.at[hs_speaker_of(explorer, actor)];
    const HsProgram *config = actor->config;
    for (uint32_t i = 0; i < speaker->action_count; i++) {
        take_start(survey,
                   (HsNodeRef){config, explorer->actions.at[speaker->first_action + i].node},
                   cut_off);
    }
    for (uint32_t node = 0;
         config->has_barks && cut_off->config != NULL && node < config->nodes.count; node++) {
        if (hs_bark_event(config, node, actor->entry) != NULL) {
            take_start(survey, (HsNodeRef){config, node}, cut_off);
        }
    }
}

// All who stand behind one gate of a map make one stretch.
static void list_sealed_regions(Survey *survey, HsCutOffs *list)
{
    HsSealedRegions regions = {0};
    hs_find_sealed_regions(survey->explorer, &regions);
    for (uint32_t i = 0; i < regions.count; i++) {
        const HsSealedRegion *region = &regions.at[i];
        HsCutOff cut_off = {.place = region->door != NULL    ? region->door->place
                                     : region->actor != NULL ? region->actor->place
                                                             : region->behind.at[0]->place};
        for (uint32_t k = 0; k < region->behind.count; k++) {
            take_actor(survey, region->behind.at[k], &cut_off);
        }
        if (cut_off.config != NULL) {
            hs_explain_sealed(&survey->reason, region);
            add_cut_off(survey, cut_off, list);
        }
    }
    hs_sealed_regions_free(&regions);
}

// The first round takes the gates, and the second the loops that nothing else leads to.
static void list_round(Survey *survey, bool only_gates, HsCutOffs *list)
{
    const HearsayWorld *world = survey->explorer->world;
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        HsNodeRef at = {hs_program_at(world, i), 0};
        for (; at.node < at.config->nodes.count; at.node++) {
            if (is_unlisted(survey, at) && (!only_gates || is_gate(facts_of(survey, at)))) {
                HsCutOff cut_off = {at.config, at.node, take_stretch(survey, at) - 1,
                                    .place = hs_node_place(at.config, at.node, HS_FIELD_ID)};
                explain(survey, at);
                add_cut_off(survey, cut_off, list);
            }
        }
    }
}

static bool index_flags(const HsStory *story, HsUsage *usage)
{
    bool built = hs_usage_build(usage, story->world);
    for (uint32_t i = 0; built && i < story->host_flags.count; i++) {
        const HsHostFlag *flag = &story->host_flags.at[i];
        hs_usage_add(usage, hs_find_flag(story->world, flag->name), true, "hostFlags", flag->place);
    }
    return built && !usage->failed;
}

bool hs_list_cut_offs(const HsExploration *result, HsCutOffs *list)
{
    HsExplorer *explorer = result->explorer;
    if (result->reached_count == result->node_count) {
        return !explorer->failed;
    }
    Survey survey = {result, explorer,
                     hs_explorer_scratch(explorer, result->node_count, sizeof(NodeFacts)),
                     .reason.result = result};
    explorer->failed |= !index_flags(explorer->story, &survey.reason.usage);
    if (survey.facts != NULL && !explorer->failed) {
        gather_facts(&survey);
        list_sealed_regions(&survey, list);
        list_round(&survey, true, list);
        list_round(&survey, false, list);
    }
    hs_usage_free(&survey.reason.usage);
    hs_free(NULL, survey.facts);
    hs_free(NULL, survey.stack.at);
    return !explorer->failed;
}
