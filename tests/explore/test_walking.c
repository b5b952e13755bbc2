// On seeded random stories with maps, the game itself walks every route that the explorer gives.
#include "explore/answers.h"
#include "explore/author.h"
#include "qa/explore/routes.h"

enum { STORIES = 16, COLUMNS = 16, MOST_ROWS = 3 };

// ---- A crowded field, in place of the author's corridor ----

static const char *any_of(uint64_t *random, const char *const *texts, size_t count)
{
    return texts[hs_random_below(random, (uint32_t)count)];
}

static const char *presence(uint64_t *random, uint32_t eighths)
{
    static const char *const rules[] = {"GETBOOL(b0)",     "NOT GETBOOL(b0)", "GETBOOL(b1)",
                                        "NOT GETBOOL(b2)", "NOT GETBOOL(c1)", "NOT GETBOOL(night)"};
    const char *rule = any_of(random, rules, HS_COUNT(rules));
    return property(hs_random_below(random, 8) < eighths ? "presentIf" : "note", rule);
}

// Anywhere, even on top of something else. Half of them reach from wall to wall.
static const char *anywhere(uint64_t *random, int rows, const char *class_name, const char *name,
                            const char *properties)
{
    HsMapBox box = {16.0 * hs_random_below(random, COLUMNS), 0, 16, 16.0 * rows};
    if (hs_random_below(random, 2) == 0) {
        box.y = 16.0 * hs_random_below(random, (uint32_t)rows);
        box.height = 16;
    }
    return object_at(class_name, name, box, properties);
}

static const char *add_character(uint64_t *random, int rows, const char *objects, int number)
{
    static const char *const solid[] = {"true", "false", "false"};
    static const char *const triggers[] = {"touch", "touch", "touch", "use"};
    const char *properties = property("solid", any_of(random, solid, HS_COUNT(solid)));
    properties = formatted("%s,%s", properties,
                           property("trigger", any_of(random, triggers, HS_COUNT(triggers))));
    properties = formatted("%s,%s,%s", properties, presence(random, 3),
                           property("chatConfig", formatted("p%d.json", number)));
    return formatted("%s,%s", objects,
                     anywhere(random, rows, "npc", formatted("p%d", number), properties));
}

static void write_crowded_field(uint64_t seed, bool first_is_placed)
{
    uint64_t random = seed;
    int rows = 1 + (int)hs_random_below(&random, MOST_ROWS);
    const char *objects = anywhere(&random, rows, "spawn", "start", "");
    for (int i = !first_is_placed; i < 3; i++) {
        objects = add_character(&random, rows, objects, i);
    }
    for (int i = 0; i < 2; i++) {
        const char *rule = presence(&random, 8);
        objects = formatted("%s,%s", objects,
                            anywhere(&random, rows, "prop", formatted("gate%d", i), rule));
    }
    const char *door = formatted("%s,%s", property("to", "cave.tmj"), presence(&random, 3));
    write_sized_map("field.tmj", COLUMNS, rows, objects,
                    anywhere(&random, rows, "door", "down", door), NULL);
    write_sized_map("cave.tmj", 4, 1, object("spawn", "start", 2, 0, ""),
                    object("door", "up", 0, 0, property("to", "field.tmj")), NULL);
}

static bool is_crowded(int number)
{
    return number / 2 % 2 == 1;
}

// The author gives maps to two seeds in every four.
static const char *write_story_with_maps(int number)
{
    uint64_t seed = 4 * (uint64_t)(number / 2) + 2 + (uint64_t)(number % 2);
    const char *path = write_random_story(seed);
    assert_contains(file_text(path), "field.tmj");
    if (is_crowded(number)) {
        write_crowded_field(seed, strstr(file_text(path), "p0.json") == NULL);
    }
    return path;
}

// ---- Routes ----

typedef struct {
    HsBuffer text;
    int routes, walks;
} Routes;

static void add_route(Routes *all, HsSteps route)
{
    hs_buffer_put(&all->text, "seed 0\n");
    for (uint32_t i = 0; i < route.count; i++) {
        hs_buffer_format(&all->text, "%s\n", route.steps[i]);
        all->walks += strncmp(route.steps[i], "stand ", 6) == 0;
    }
    all->routes++;
}

static void add_routes(Routes *all, const char *path, HsMethod method)
{
    HsStory *story = open_story(path);
    HsExploration result;
    assert_true(
        hs_explore(story, &(HsExploreOptions){.method = method, .max_states = 3000}, &result));
    for (uint32_t i = 0; i < result.faults.count; i++) {
        add_route(all, hs_fault_route(&result, &result.faults.at[i]));
    }
    for (uint32_t i = 0; i < result.endings.count; i++) {
        add_route(all, result.endings.at[i].route);
    }
    for (uint32_t i = 0; i < hs_program_count(story->world); i++) {
        const HsProgram *config = hs_program_at(story->world, i);
        for (uint32_t node = 0; node < config->nodes.count; node++) {
            HsSteps route;
            if (hs_route_to(&result, config, node, &route)) {
                add_route(all, route);
            }
        }
    }
    hs_exploration_free(&result);
    hs_story_close(story);
}

static void the_game_walks_every_route(void **state)
{
    (void)state;
    int count = story_count(STORIES);
    Routes all = {0};
    for (int number = 0; number < count; number++) {
        const char *path = write_story_with_maps(number);
        hs_buffer_clear(&all.text);
        add_routes(&all, path, HS_METHOD_PLAIN);
        add_routes(&all, path, HS_METHOD_PROVER);
        hs_buffer_put(&all.text, "save walked.json\n");
        scratch_file("all.route", hs_buffer_text(&all.text));
        // A route may lead to an error in a talk, so only the save shows that all were walked.
        Run run = run_command("rm -f walked.json; SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy "
                              "hearsay-demo story.json --exit --route all.route >/dev/null; "
                              "test -f walked.json");
        if (run.status != 0) {
            fail_msg("story %d: %s", number, run.err);
        }
    }
    print_message("%d stories, %d routes, %d `stand` steps\n", count, all.routes, all.walks);
    assert_true(all.routes > 5 * count);
    hs_buffer_free(&all.text);
}

// ---- Verdicts ----

static void assert_same_verdict(int number, Answer one, Answer other)
{
    bool is_stuck = strstr(one.faults, "soft-lock") != NULL;
    if (one.complete && other.complete &&
        (strcmp(one.refuted, other.refuted) != 0 ||
         is_stuck != (strstr(other.faults, "soft-lock") != NULL))) {
        fail_msg("story %d: %s; %s\n and %s; %s", number, one.faults, one.refuted, other.faults,
                 other.refuted);
    }
}

static void every_method_agrees_on_a_crowded_field(void **state)
{
    (void)state;
    int count = story_count(STORIES);
    int compared = 0;
    for (int number = 0; number < 2 * count; number++) {
        if (!is_crowded(number)) {
            continue;
        }
        const char *path = write_story_with_maps(number);
        HsExploreOptions options = {.method = HS_METHOD_PLAIN, .max_states = 3000};
        Answer plain = explore_with(path, options);
        options.unreduced = true;
        assert_same_verdict(number, plain, explore_with(path, options));
        options = (HsExploreOptions){.method = HS_METHOD_UNGUIDED, .max_states = 20000};
        assert_same_verdict(number, plain, explore_with(path, options));
        compared += plain.complete;
    }
    assert_true(compared > count / 2);
}

int main(void)
{
#ifndef HAVE_DEMO
    puts("skipped: this build has no game with a route player");
    return EXIT_SKIPPED;
#endif
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_game_walks_every_route),
                                       cmocka_unit_test(every_method_agrees_on_a_crowded_field)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
