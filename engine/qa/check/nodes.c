#include "qa/check/nodes.h"

#include "qa/check/lists.h"
#include "qa/check/waiting.h"
#include "qa/describe.h"

#include <string.h>

enum { REACHED = HS_LINKED_IN_TALK | HS_LINKED_IN_BARK, LISTED = 1 << 2 };

static void add_name(HsChecker *checker, HsNames *names, const char *name)
{
    if (name != NULL && hs_names_add(names, name) == HS_NONE) {
        hs_out_of_memory(checker->problems);
    }
}

static void find_speakers(HsChecker *checker, HsNames *speakers)
{
    add_name(checker, speakers, HEARSAY_HERO);
    add_name(checker, speakers, HEARSAY_NARRATOR);
    add_name(checker, speakers, "SELF");
    HsActorCursor cursor = {0};
    for (const HsActor *actor; (actor = hs_next_actor(checker->story, &cursor)) != NULL;) {
        add_name(checker, speakers, actor->name);
    }
    const cJSON *listed = hs_json_get(checker->story->game, "speakers");
    for (const cJSON *item = listed != NULL ? listed->child : NULL; item != NULL;
         item = item->next) {
        add_name(checker, speakers, item->string);
    }
}

static bool is_plausible_speaker(const HsChecker *checker, const HsNames *speakers,
                                 const char *name)
{
    const char *near = hs_likely_name(checker->problems, speakers, name);
    return hs_names_find(speakers, hs_speaker_meant(checker->story, name)) != HS_NONE ||
           near == NULL || hs_find_character(checker->story, near) == NULL ||
           strcmp(near, HS_YARN_CONFIG) == 0;
}

// `reported` keeps it to one warning for each name in a config.
static void check_speaker(HsChecker *checker, const HsNames *speakers, HsNames *reported,
                          const HsProgram *config, uint32_t node)
{
    const char *name = hs_speaker_name(config, node);
    // A script may name anyone, so only what looks like a typing error is worth a warning.
    if (config->is_yarn &&
        (!hs_node_is(config, node, HS_IS_LINE) || hs_names_find(reported, name) != HS_NONE ||
         is_plausible_speaker(checker, speakers, name))) {
        add_name(checker, reported, hs_node_is(config, node, HS_IS_LINE) ? name : NULL);
        return;
    }
    if (hs_node_is(config, node, HS_IS_LINE) && config->nodes.at[node].speaker != 0 &&
        !checker->partial && hs_names_find(speakers, name) == HS_NONE &&
        hs_names_find(reported, name) == HS_NONE) {
        add_name(checker, reported, name);
        hs_warn_node(checker, config, node, HS_FIELD_ACCEPT,
                     "speaker '%s' is nobody: not HERO, SELF, NARRATOR, an entity or one of the "
                     "story's game.speakers",
                     name);
        hs_suggest_name(checker, speakers, name);
    }
}

static void mark_listed(const HsProgram *config, HsList list, uint8_t *linked)
{
    for (uint32_t i = 0; i < list.count; i++) {
        linked[config->links.at[list.first + i]] |= LISTED;
    }
}

// One warning for each stretch that cannot be reached.
static void check_script_links(HsChecker *checker, const HsProgram *config, const uint8_t *linked)
{
    bool warned = false;
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        bool is_title = hs_node_is(config, node, HS_IS_TITLE);
        warned = warned && !is_title && !(linked[node] & REACHED);
        if (warned || (linked[node] & REACHED) || hs_node_is(config, node, HS_IS_IMPLIED)) {
            continue;
        }
        warned = true;
        if (is_title) {
            hs_warn_node(checker, config, node, HS_FIELD_ID,
                         "node '%s' is unreachable: no entity starts at it, and nothing that is "
                         "played leads to it",
                         hs_node_id(config, node));
        } else {
            hs_warn_node(checker, config, node, HS_FIELD_ID,
                         "this is unreachable: every way here jumps, returns or stops first");
        }
    }
}

static void check_links(HsChecker *checker, const HsProgram *config, uint8_t *linked)
{
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        mark_listed(config, config->nodes.at[node].next, linked);
        mark_listed(config, hs_fail_list(config, node), linked);
        uint32_t target = 0;
        if (hs_called_node(checker->world, config, node, &target) == config) {
            linked[target] |= LISTED;
        }
    }
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        if (!(linked[node] & REACHED)) {
            hs_warn_node(checker, config, node, HS_FIELD_ID, "no link reaches it%s",
                         linked[node] & LISTED ? ": only unreachable nodes list it"
                                               : ", so it is unreachable");
        }
    }
}

static void check_config(HsChecker *checker, const HsNames *speakers, const HsProgram *config,
                         uint8_t *linked)
{
    HsNames reported = {0};
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        check_speaker(checker, speakers, &reported, config, node);
        if (config->nodes.at[node].traits & HS_COMMANDS_OFF) {
            hs_warn_node(checker, config, node, HS_FIELD_COMMANDS,
                         "WSFlagName never runs, because bRecordToWS is false");
        }
    }
    hs_names_free(&reported);
    if (config->is_yarn) { // It has no look-ahead.
        check_script_links(checker, config, linked);
        return;
    }
    check_links(checker, config, linked);
    hs_check_lists(checker, config);
    hs_check_early_decisions(checker, config);
}

static bool has_other_start(const HsProgram *config)
{
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        if (hs_is_bark(config, node)) {
            return true;
        }
    }
    return config->entries.count > 0;
}

static bool is_called(const HearsayWorld *world, const HsProgram *config)
{
    for (uint32_t i = 0; i < hs_binding_count(world); i++) {
        if (hs_binding_at(world, i)->is_callee && hs_binding_at(world, i)->program == config) {
            return true;
        }
    }
    return false;
}

// Without this, a config whose `entry` is misspelt would get a warning for every node.
static void check_entry(HsChecker *checker, const HsActor *actor)
{
    const HsProgram *config = actor->config;
    if (config == NULL || actor->entry_node != HS_NONE || strcmp(actor->entry, "entry") != 0) {
        return;
    }
    const char *near = hs_names_nearest(&config->ids, actor->entry);
    if ((near == NULL && has_other_start(config)) ||
        (actor->map == NULL && is_called(checker->world, config))) {
        return;
    }
    HsPlace place = config->nodes.count > 0 ? hs_node_place(config, 0, HS_FIELD_ID) : actor->place;
    hs_report(checker->problems, HS_WARNING, place,
              "no talk with '%s' can start: config '%s' has no node 'entry'", actor->name,
              config->name);
    hs_suggest(checker->problems, near);
    if (config->nodes.count > 0) {
        add_name(checker, &checker->excused, near != NULL ? near : hs_node_id(config, 0));
    }
}

void hs_check_nodes(HsChecker *checker)
{
    HsActorCursor cursor = {0};
    for (const HsActor *actor; (actor = hs_next_actor(checker->story, &cursor)) != NULL;) {
        check_entry(checker, actor);
    }
    uint8_t **linked = hs_find_linked(checker->story, &checker->excused, &checker->arena);
    if (linked == NULL) {
        hs_out_of_memory(checker->problems);
        return;
    }
    HsNames speakers = {0};
    find_speakers(checker, &speakers);
    for (uint32_t i = 0; i < hs_program_count(checker->world); i++) {
        check_config(checker, &speakers, hs_program_at(checker->world, i), linked[i]);
    }
    hs_names_free(&speakers);
}
