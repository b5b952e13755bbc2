#include "explore/answers.h"

#include "qa/explore/routes.h"

typedef HS_ARRAY(const char *) Words;

typedef struct {
    const HsProgram *config;
    uint32_t node;
    bool entered;
    const char *last;
} Watch;

static void add_word(Words *words, const char *word)
{
    assert_true(HS_PUSH(NULL, *words, word));
}

static const char *join(Words *words)
{
    HsBuffer text = {0};
    if (words->count > 0) {
        qsort((void *)words->at, words->count, sizeof *words->at, compare_words);
    }
    for (uint32_t i = 0; i < words->count; i++) {
        hs_buffer_format(&text, "%s%s", i > 0 ? " " : "", words->at[i]);
    }
    const char *joined = formatted("%s", hs_buffer_text(&text));
    hs_buffer_free(&text);
    hs_free(NULL, (void *)words->at);
    return joined;
}

static void watch_entry(void *user, const HsBinding *binding, uint32_t node)
{
    Watch *watch = user;
    watch->entered |= binding->program == watch->config && node == watch->node;
    watch->last = hs_node_id(binding->program, node);
}

static Watch replay(HsStory *story, HsSteps route, const HsProgram *config, uint32_t node)
{
    Watch watch = {config, node, false, NULL};
    HsRun run = {.story = story};
    hs_run_new_game(&run, 0);
    hs_set_enter_hook(story->world, watch_entry, &watch);
    for (uint32_t i = 0; i < route.count; i++) {
        assert_string_equal(take_steps(&run, route.steps[i]), "");
    }
    hs_set_enter_hook(story->world, NULL, NULL);
    hs_run_free(&run);
    return watch;
}

static void check_fault(HsStory *story, const HsFault *fault, HsSteps route)
{
    Watch watch = replay(story, route, fault->config, fault->node);
    HsTalkInfo talk = hs_talk_info(story->world);
    assert_true(fault->kind == HS_FAULT_ERROR ||
                (hearsay_talking_to(story->world) != NULL) == (fault->kind == HS_FAULT_TRAP));
    if (fault->kind == HS_FAULT_TRAP) {
        assert_int_equal(talk.menu.node, fault->node);
    } else if (fault->kind == HS_FAULT_ERROR) {
        assert_true(talk.reason == HEARSAY_END_ERROR ||
                    strstr(fault->detail, "in the bark") != NULL);
    } else {
        assert_string_equal(watch.last != NULL ? watch.last : "",
                            fault->config != NULL ? hs_node_id(fault->config, fault->node) : "");
    }
    if (fault->kind == HS_FAULT_DEAD_END) {
        assert_int_equal(talk.reason, HEARSAY_END_DEAD_END);
    }
    if (fault->kind == HS_FAULT_BROKEN_RULE) {
        HearsayValue value;
        assert_int_equal(hearsay_eval(story->world, NULL, fault->rule, &value), HEARSAY_OK);
        assert_int_equal(value.number, 0);
    }
}

// Answers and draws are not moves, so they do not count toward being shortest.
static unsigned count_moves(HsSteps route)
{
    unsigned count = 0;
    for (uint32_t i = 0; i < route.count; i++) {
        count +=
            strncmp(route.steps[i], "answer ", 7) != 0 && strncmp(route.steps[i], "draw ", 5) != 0;
    }
    return count;
}

static const char *node_name(const HsProgram *config, uint32_t node)
{
    return config != NULL ? formatted("%s/%s", config->name, hs_node_id(config, node)) : "start";
}

static void list_nodes(HsStory *story, HsExploration *result, Answer *answer)
{
    Words reached = {0};
    Words unreached = {0};
    Words refuted = {0};
    for (uint32_t i = 0; i < hs_program_count(story->world); i++) {
        const HsProgram *config = hs_program_at(story->world, i);
        for (uint32_t node = 0; node < config->nodes.count; node++) {
            HsSteps route;
            if (!hs_route_to(result, config, node, &route)) {
                add_word(&unreached, node_name(config, node));
                if (hs_is_unreachable(result, config, node)) {
                    add_word(&refuted, node_name(config, node));
                }
                continue;
            }
            assert_true(replay(story, route, config, node).entered || config->has_barks ||
                        strcmp(config->name, "lore") == 0);
            add_word(&reached, formatted("%s(%u)", node_name(config, node), count_moves(route)));
        }
    }
    answer->reached = join(&reached);
    answer->unreached = join(&unreached);
    answer->refuted = join(&refuted);
}

Answer explore_with(const char *path, HsExploreOptions options)
{
    HsStory *story = open_story(path);
    HsExploration result;
    assert_true(hs_explore(story, &options, &result));
    Answer answer = {.complete = result.complete,
                     .states = result.states,
                     .parts = result.parts,
                     .growing = formatted("%s", result.growing != NULL ? result.growing : "")};
    Words endings = {0};
    for (uint32_t i = 0; i < result.endings.count; i++) {
        HsEndingRoute ending = result.endings.at[i];
        replay(story, ending.route, NULL, 0);
        assert_string_equal(hearsay_ending(story->world), ending.name);
        add_word(&endings, formatted("%s(%u)", ending.name, count_moves(ending.route)));
    }
    Words faults = {0};
    for (uint32_t i = 0; i < result.faults.count; i++) {
        const HsFault *fault = &result.faults.at[i];
        HsSteps route = hs_fault_route(&result, fault);
        check_fault(story, fault, route);
        add_word(&faults, formatted("%s@%s(%u)", hs_fault_name(fault->kind),
                                    node_name(fault->config, fault->node), count_moves(route)));
    }
    answer.endings = join(&endings);
    answer.faults = join(&faults);
    list_nodes(story, &result, &answer);
    Words undecided = {0};
    for (uint32_t i = 0; i < result.undecided.count; i++) {
        HsUndecided open = result.undecided.at[i];
        add_word(&undecided,
                 formatted("%s@%s:%s", open.kind, node_name(open.config, open.node), open.cause));
    }
    answer.undecided = join(&undecided);
    answer.lock_may_be_late = result.lock_may_be_late;
    for (int kind = 0; kind < HS_FAULT_KINDS; kind++) {
        answer.may_have_more |= result.may_have_more[kind];
    }
    hs_exploration_free(&result);
    hs_story_close(story);
    return answer;
}

Answer explore(const char *path)
{
    Answer answer = explore_with(path, (HsExploreOptions){0});
    assert_true(answer.complete);
    return answer;
}

const char *write_story(const char *keys, ...)
{
    const char *files = "";
    va_list args;
    va_start(args, keys);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized)
    for (const char *name; (name = va_arg(args, const char *)) != NULL;) {
        write_json(formatted("%s.json", name), va_arg(args, const char *));
        files = formatted("%s%s'%s.json'", files, files[0] != '\0' ? "," : "", name);
    }
    va_end(args);
    return write_json("story.json",
                      formatted("{'dialogues':[%s]%s%s}", files, keys[0] != '\0' ? "," : "", keys));
}
