// Holds the front end to Yarn Spinner's own tests, and to what its runtime made of public games.
//
// $HEARSAY_OUTSIDE/yarn/tests has scripts. One with a .testplan must play as that says, and the
// rest must be refused. Each folder in yarn/projects has a game and walks.jsonl, a playthrough a
// row.
#include "base/json.h"
#include "base/system.h"
#include "yarn/scripts.h"

#include <glob.h>

static const char *outside_path(const char *path)
{
    return formatted("%s/yarn/%s", getenv("HEARSAY_OUTSIDE"), path);
}

// NULL if it is refused.
static HearsayWorld *open_project(const char *path, HearsayFunction *answer, bool must_load)
{
    HearsayWorld *world = hearsay_create(NULL);
    if (hearsay_load_file(world, path, NULL) != HEARSAY_OK) {
        assert_string_equal(must_load ? hearsay_error(world) : "", "");
        hearsay_destroy(world);
        return NULL;
    }
    assert_int_equal(hearsay_attach(world, "yarn", "yarn"), HEARSAY_OK);
    hearsay_define(world, NULL, answer, NULL);
    hearsay_set_saliency(world, HEARSAY_SALIENCY_LEAST_SEEN);
    return world;
}

// ---- Test plans ----

static bool answer_as_harness(void *user, const HearsayEvent *call, HearsayValue *result)
{
    (void)user;
    double sum = 0;
    for (size_t i = 0; i < call->count; i++) {
        sum += hearsay_number(call->values[i]);
    }
    if (strcmp(call->name, "add_three_operands") == 0 || strcmp(call->name, "dummy_number") == 0) {
        *result = hearsay_decimal(call->count > 0 ? sum : 1);
    } else if (strcmp(call->name, "get_quest_status") == 0 ||
               strcmp(call->name, "dummy_string") == 0) {
        *result = (HearsayValue){HEARSAY_STRING, 0, call->count > 0 ? "InProgress" : "string"};
    } else {
        *result = (HearsayValue){HEARSAY_BOOL, 1, ""};
    }
    return strcmp(call->name, "assert") != 0 || sum != 0;
}

typedef struct {
    HearsayWorld *world;
    const char *path, *step;
    const char *labels[100]; // Of the available options so far.
    size_t listed, available;
    size_t positions[100]; // For each option listed, its place among those.
    bool stopped;
} Plan;

static void expect_text(const Plan *plan, const char *found, const char *wanted)
{
    if (wanted != NULL && strcmp(found, wanted) != 0) {
        fail_msg("%s: `%s` gave `%s`", plan->path, plan->step, found);
    }
}

static const HearsayBeat *expect_beat(const Plan *plan, HearsayBeatKind kind)
{
    const HearsayBeat *beat = hearsay_next(plan->world);
    assert_non_null(beat);
    if (beat->kind != kind || (kind == HEARSAY_END && beat->end.reason != HEARSAY_END_FINISHED)) {
        fail_msg("%s: `%s` gave a beat of kind %d. %s", plan->path, plan->step, beat->kind,
                 hearsay_error(plan->world));
    }
    return beat;
}

// NULL for `*`.
static const char *text_in_backticks(const char *step)
{
    const char *first = strchr(step, '`');
    return first != NULL ? formatted("%.*s", (int)(strrchr(step, '`') - first - 1), first + 1)
                         : NULL;
}

// A plan lists unavailable options and speakers too, and a menu with nothing available.
static void select_option(Plan *plan, long number)
{
    const HearsayMenu *menu = plan->available > 0 ? &expect_beat(plan, HEARSAY_MENU)->menu : NULL;
    assert_int_equal(menu != NULL ? menu->count : 0, plan->available);
    for (size_t i = 0; menu != NULL && i < menu->count; i++) {
        const char *label = plan->labels[i];
        const char *colon = label != NULL ? strstr(label, ": ") : NULL;
        bool has_speaker = colon != NULL && strcspn(label, ":") == (size_t)(colon - label);
        const char *shown = menu->options[i].label;
        if (!has_speaker && label != NULL && strchr(label, ':') != NULL) {
            label = strchr(label, ':') + 1;
        }
        expect_text(plan, shown, has_speaker ? colon + 2 : label);
    }
    if (number > 0) {
        assert_int_equal(hearsay_choose(plan->world, plan->positions[number - 1]), HEARSAY_OK);
    }
    plan->listed = plan->available = 0;
}

static void set_variable(const Plan *plan, const char *step)
{
    const char *name = formatted("%.*s", (int)strcspn(step, " ="), step);
    const char *value = strchr(step, '=') + 2;
    HearsayValue given = value[0] == 't' || value[0] == 'f'
                             ? (HearsayValue){HEARSAY_BOOL, value[0] == 't', ""}
                             : hearsay_decimal(strtod(value, NULL));
    assert_int_equal(hearsay_set(plan->world, name, given), HEARSAY_OK);
}

static void restart(Plan *plan, const char *title)
{
    hearsay_stop(plan->world);
    assert_int_equal(hearsay_start(plan->world, "yarn", title), HEARSAY_OK);
    plan->stopped = false;
}

static const char *after(const char *step, const char *word)
{
    return strncmp(step, word, strlen(word)) == 0
               ? step + strlen(word) + strspn(step + strlen(word), " $")
               : NULL;
}

static void expect_line(const Plan *plan)
{
    HearsayLine line = expect_beat(plan, HEARSAY_LINE)->line;
    const char *wanted = text_in_backticks(plan->step);
    if (strcmp(line.speaker, HEARSAY_NARRATOR) == 0 || wanted == NULL) {
        expect_text(plan, line.words, wanted);
        return;
    }
    const char *colon = strchr(wanted, ':');
    assert_non_null(colon);
    expect_text(plan, line.speaker, formatted("%.*s", (int)(colon - wanted), wanted));
    expect_text(plan, line.words, colon + 1 + strspn(colon + 1, " "));
}

static void run_step(Plan *plan)
{
    const char *step = plan->step;
    if (after(step, "---") != NULL) {
        restart(plan, "Start");
    } else if (plan->stopped || step[0] == '#' || step[0] == '\0') {
        return;
    } else if (after(step, "line:") != NULL) {
        expect_line(plan);
    } else if (after(step, "command:") != NULL) {
        expect_text(plan, event_text(plan->world, expect_beat(plan, HEARSAY_EVENT)),
                    text_in_backticks(step));
    } else if (after(step, "option:") != NULL) {
        plan->positions[plan->listed++] = plan->available;
        plan->labels[plan->available] = text_in_backticks(step);
        plan->available += strstr(step, "[disabled]") == NULL;
    } else if (after(step, "select:") != NULL) {
        select_option(plan, strtol(after(step, "select:"), NULL, 10));
    } else if (after(step, "set:") != NULL) {
        set_variable(plan, after(step, "set:"));
    } else if (after(step, "node:") != NULL) {
        restart(plan, after(step, "node:"));
    } else if (after(step, "saliency:") != NULL) {
        const char *name = after(step, "saliency:");
        hearsay_set_saliency(plan->world, name[0] == 'f' ? HEARSAY_SALIENCY_FIRST
                                          : strcmp(name, "best") == 0
                                              ? HEARSAY_SALIENCY_BEST
                                              : HEARSAY_SALIENCY_LEAST_SEEN);
    } else {
        assert_non_null(after(step, "stop"));
        expect_beat(plan, HEARSAY_END);
        plan->stopped = true;
    }
}

static void run_plan(const char *script, const char *path)
{
    Plan plan = {.world = open_project(script, answer_as_harness, true), .path = path};
    restart(&plan, NULL);
    const char *text = file_text(path);
    for (text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; *text != '\0';
         text += strspn(text, " \t\r\n")) {
        size_t length = strcspn(text, "\r\n");
        plan.step = formatted("%.*s", (int)length, text);
        run_step(&plan);
        text += length;
    }
    hearsay_destroy(plan.world);
}

static void scripts_follow_their_plans_or_are_refused(void **state)
{
    (void)state;
    glob_t found;
    assert_int_equal(glob(outside_path("tests/*.yarn"), 0, NULL, &found), 0);
    glob(outside_path("tests/*/*.yarn"), GLOB_APPEND, NULL, &found);
    int plans = 0;
    int refusals = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *script = found.gl_pathv[i];
        const char *plan =
            formatted("%.*s.testplan", (int)(strlen(script) - strlen(".yarn")), script);
        if (hs_is_file(plan)) {
            run_plan(script, plan);
            plans++;
            continue;
        }
        // One has spaces as an option's only body; the other needs its host function's signature.
        bool may_pass = strstr(script, "IncorrectIndentation") != NULL ||
                        strstr(script, "CannotAcceptNumberEnums") != NULL;
        HearsayWorld *world = open_project(script, NULL, false);
        if (world != NULL && !may_pass) {
            fail_msg("%s was not refused", script);
        }
        refusals += world == NULL;
        hearsay_destroy(world);
    }
    print_message("%d plans passed, and %d of %d scripts without one were refused\n", plans,
                  refusals, (int)found.gl_pathc - plans);
    globfree(&found);
    assert_true(plans > 0 && refusals > 0);
}

// ---- Walks ----

static bool answer_with_nothing(void *user, const HearsayEvent *call, HearsayValue *result)
{
    (void)user, (void)call, (void)result;
    return true;
}

// As a walk writes it. NULL for the end.
static cJSON *next_walk_beat(HearsayWorld *world)
{
    const HearsayBeat *beat = hearsay_next(world);
    while (beat->kind == HEARSAY_LINE && beat->line.words[strspn(beat->line.words, " ")] == '\0') {
        beat = hearsay_next(world);
    }
    if (beat->kind == HEARSAY_LINE) {
        return cJSON_CreateStringArray(
            (const char *[]){"line", beat->line.speaker, beat->line.words}, 3);
    }
    if (beat->kind != HEARSAY_MENU) {
        return beat->kind == HEARSAY_EVENT
                   ? cJSON_CreateStringArray((const char *[]){"command", event_text(world, beat)},
                                             2)
                   : NULL;
    }
    cJSON *menu = cJSON_CreateStringArray((const char *[]){"menu"}, 1);
    cJSON *labels = cJSON_CreateArray();
    for (size_t i = 0; i < beat->menu.count; i++) {
        cJSON_AddItemToArray(labels, cJSON_CreateString(beat->menu.options[i].label));
    }
    cJSON_AddItemToArray(menu, labels);
    return menu;
}

static void follow_walk(HearsayWorld *world, const char *path, const cJSON *walk)
{
    const char *start = hs_json_string(hs_json_get(walk, "start"));
    const cJSON *pick = hs_json_get(walk, "picks")->child;
    hearsay_reset(world, 0);
    assert_int_equal(hearsay_start(world, "yarn", start), HEARSAY_OK);
    for (const cJSON *wanted = hs_json_get(walk, "beats")->child; wanted != NULL;
         wanted = wanted->next) {
        cJSON *beat = next_walk_beat(world);
        if (!cJSON_Compare(beat, wanted, true)) {
            fail_msg("%s, from %s: expected %s, not %s. %s", path, start,
                     cJSON_PrintUnformatted(wanted),
                     beat != NULL ? cJSON_PrintUnformatted(beat) : "the end", hearsay_error(world));
        }
        if (strcmp(wanted->child->valuestring, "menu") == 0 && pick != NULL) {
            assert_int_equal(hearsay_choose(world, (size_t)pick->valuedouble), HEARSAY_OK);
            pick = pick->next;
        }
        cJSON_Delete(beat);
    }
    if (cJSON_IsTrue(hs_json_get(walk, "whole"))) {
        assert_null(next_walk_beat(world));
        assert_string_equal(hearsay_error(world), "");
    }
}

static void games_match_their_walks(void **state)
{
    (void)state;
    glob_t found;
    assert_int_equal(glob(outside_path("projects/*/walks.jsonl"), 0, NULL, &found), 0);
    int walks = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        HearsayWorld *world = open_project(
            formatted("%.*s", (int)(strrchr(path, '/') - path), path), answer_with_nothing, true);
        const char *row = file_text(path);
        for (cJSON *walk; (walk = cJSON_ParseWithOpts(row, &row, false)) != NULL; walks++) {
            follow_walk(world, path, walk);
            cJSON_Delete(walk);
        }
        hearsay_destroy(world);
    }
    print_message("%d walks of %d games matched\n", walks, (int)found.gl_pathc);
    globfree(&found);
    assert_true(walks > 0);
}

int main(void)
{
    const char *outside = getenv("HEARSAY_OUTSIDE");
    if (outside == NULL || *outside == '\0') {
        print_message("skipped: HEARSAY_OUTSIDE does not name a folder of public Yarn scripts\n");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(scripts_follow_their_plans_or_are_refused),
                                       cmocka_unit_test(games_match_their_walks)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
