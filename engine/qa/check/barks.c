#include "qa/check/barks.h"

#include "base/text.h"

typedef struct {
    HsChecker *checker;
    HsNames events;
} Review;

static void add_event(Review *review, const char *name)
{
    hs_check_memory(review->checker->problems, hs_names_add(&review->events, name) != HS_NONE);
}

static void add_host_event(void *user, const char *section, const cJSON *item)
{
    (void)section;
    if (hs_same_word(item->string, "event")) {
        add_event(user, item->valuestring);
    }
}

static void add_emitted_events(Review *review, const HsProgram *config)
{
    for (uint32_t i = 0; i < config->code.commands.count; i++) {
        const HsCommand *command = &config->code.commands.at[i];
        if (command->verb == HS_EMIT) {
            add_event(review, hs_program_string(config, (uint32_t)command->target));
        }
    }
}

static void mark_starts(const HsStory *story, const HsProgram *config, bool *linked)
{
    HsActorCursor cursor = {0};
    for (const HsActor *actor; (actor = hs_next_actor(story, &cursor)) != NULL;) {
        if (actor->config == config && actor->entry_node != HS_NONE) {
            linked[actor->entry_node] = true;
        }
    }
}

// A node that a list names, or a talk starts at, may have such an id by chance: "on_the_road".
static void check_config(Review *review, const HsProgram *config)
{
    HsChecker *checker = review->checker;
    bool *linked = hs_checker_alloc(checker, config->nodes.count, sizeof *linked);
    if (linked == NULL) {
        return;
    }
    for (uint32_t i = 0; i < config->links.count; i++) {
        linked[config->links.at[i]] = true;
    }
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        const char *call = hs_node_call(config, node);
        uint32_t callee = call != NULL ? hs_find_id(config, call) : HS_NONE;
        linked[callee != HS_NONE ? callee : config->nodes.count] = true;
    }
    mark_starts(checker->story, config, linked);
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        const char *id = hs_node_id(config, node);
        const char *event = hs_bark_event(config, node, NULL);
        if (event != NULL && (config->is_yarn || !linked[node]) &&
            hs_names_find(&review->events, event) == HS_NONE &&
            hs_names_find(&checker->excused, event) == HS_NONE &&
            hs_names_find(&checker->excused, id) == HS_NONE) {
            hs_warn_node(checker, config, node, HS_FIELD_ID,
                         "%sit waits for the event '%s', which nothing emits",
                         config->is_yarn ? "" : "no link reaches it, and as a bark ", event);
            hs_suggest_name(checker, &review->events, event);
        }
    }
}

void hs_check_barks(HsChecker *checker)
{
    const HearsayWorld *world = checker->world;
    Review review = {.checker = checker};
    add_event(&review, "near");
    hs_each_game_string(checker->story, add_host_event, &review);
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        add_emitted_events(&review, hs_program_at(world, i));
    }
    // A Yarn command whose name is filled in as it runs has the name "", and may be any event.
    bool knows_all = !checker->partial && hs_names_find(&review.events, "") == HS_NONE;
    for (uint32_t i = 0; knows_all && i < hs_program_count(world); i++) {
        if (hs_program_at(world, i)->has_barks) {
            check_config(&review, hs_program_at(world, i));
        }
    }
    hs_names_free(&review.events);
}
