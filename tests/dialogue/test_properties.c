// What must hold for any config, tried on seeded random ones.
#include "stage.h"

#include "base/json.h"
#include "program/print.h"
#include "program/syntax.h"
#include "runtime/api.h"

enum { CONFIGS = 200, BEATS = 60 };

typedef void Meddling(const HearsayBeat *beat);

static unsigned seen[HEARSAY_BARK + 1]; // How many beats of each kind the walks have met.

static const char *in_full(const HearsayBeat *beat)
{
    const char *text = beat != NULL ? describe(beat) : "-";
    if (beat != NULL && beat->kind == HEARSAY_LINE) {
        text = formatted("%s '%s' %d", text, beat->line.words, beat->line.chosen);
    } else if (beat != NULL && beat->kind == HEARSAY_ROLL) {
        text = formatted("%s %d%+d", text, beat->roll.total, beat->roll.check.bonus);
    }
    for (size_t i = 0; beat != NULL && beat->kind == HEARSAY_MENU && i < beat->menu.count; i++) {
        text = formatted("%s '%s'", text, beat->menu.options[i].label);
    }
    return text;
}

// Every beat of a random walk, and the save at its end. `meddle` runs after each beat and after
// each move, and is given the beat only if that is an unanswered menu.
static const char *walk(uint64_t seed, Meddling *meddle)
{
    open_world(random_config(seed));
    hearsay_reset(world, seed);
    HsBuffer log = {0};
    for (int i = 0; i < BEATS; i++) {
        const HearsayBeat *beat = hearsay_next(world);
        hs_buffer_format(&log, "%s\n", in_full(beat));
        seen[beat != NULL ? beat->kind : HEARSAY_END]++;
        if (beat != NULL && beat->kind == HEARSAY_MENU) {
            meddle(beat);
            beat = hearsay_next(world);
        }
        if (!random_move(world, beat, &seed)) {
            break;
        }
        meddle(NULL);
    }
    const char *all = formatted("%s%s", log.text, saved());
    hs_buffer_free(&log);
    return all;
}

static void leave_alone(const HearsayBeat *beat)
{
    (void)beat;
}

static void assert_makes_no_difference(Meddling *meddle)
{
    memset(seen, 0, sizeof seen);
    for (uint64_t seed = 0; seed < CONFIGS; seed++) {
        const char *plain = walk(seed, leave_alone);
        const char *meddled = walk(seed, meddle);
        if (strcmp(plain, meddled) != 0) {
            fail_msg("seed %d:\n%s\n%s\nbut\n%s", (int)seed, random_config(seed), plain, meddled);
        }
    }
    for (int kind = HEARSAY_LINE; kind <= HEARSAY_END; kind++) {
        assert_true(seen[kind] > CONFIGS);
    }
}

static void save_and_restore(const HearsayBeat *beat)
{
    (void)beat;
    const char *save = saved();
    const char *line = "";
    if (strstr(save, "\"line\": ") != NULL) {
        hearsay_repeat(world);
        line = in_full(hearsay_next(world));
    }
    hearsay_reset(world, 99);
    assert_ok(restore(save));
    assert_false(hearsay_problem(world, 0, &(HearsayProblem){0}));
    if (line[0] != '\0') {
        assert_string_equal(in_full(hearsay_next(world)), line);
    }
    assert_string_equal(saved(), save);
}

static void a_save_and_load_at_any_beat_changes_nothing(void **state)
{
    (void)state;
    assert_makes_no_difference(save_and_restore);
}

static void count_bark(void *user, const HearsayMessage *message)
{
    (void)user;
    seen[HEARSAY_BARK] += message->beat->kind == HEARSAY_BARK;
}

static void look_around(const HearsayBeat *beat)
{
    const char *before = saved();
    const char *reason = NULL;
    assert_ok(hearsay_attach(world, "twin", "npc"));
    assert_ok(hearsay_register(world, "twin", count_bark, NULL));
    assert_ok(hearsay_send(world, &(HearsayPost){.event.name = "near"}));
    assert_ok(hearsay_why_hidden(world, "npc", "n1", &reason));
    hearsay_explain(world, true);
    if (beat != NULL) {
        const char *menu = in_full(beat);
        assert_string_equal(in_full(hearsay_next(world)), menu);
    }
    assert_string_equal(saved(), before);
}

// A talk that explains itself never takes the short cut through a list of options.
static void keep_explaining(const HearsayBeat *beat)
{
    (void)beat;
    hearsay_explain(world, true);
}

static void the_short_cut_makes_the_same_menus_as_the_look_ahead(void **state)
{
    (void)state;
    assert_makes_no_difference(keep_explaining);
}

static void looking_ahead_barking_and_explaining_change_nothing(void **state)
{
    (void)state;
    assert_makes_no_difference(look_around);
    assert_true(seen[HEARSAY_BARK] > CONFIGS);
}

static const char *reprinted(const char *text)
{
    const HsBinding *rule = hs_compile_rule(world, "npc", text, (HsPlace){0});
    assert_non_null(rule);
    HsBuffer out = {0};
    hs_print_expr(rule->program, hs_rule_expr(rule), &out);
    text = formatted("%s", out.text);
    hs_buffer_free(&out);
    return text;
}

static void a_printed_expression_means_the_same(void **state)
{
    (void)state;
    walk(3, leave_alone);
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        // The generator writes the inside of a JSON string.
        cJSON *json = cJSON_Parse(quoted(formatted("'%s'", random_expression(&seed, 4))));
        const char *plain = formatted("%s", cJSON_GetStringValue(json));
        cJSON_Delete(json);
        const char *printed = reprinted(plain);
        assert_string_equal(evaluated(printed), evaluated(plain));
    }
}

static void commands_print_in_one_spelling(void **state)
{
    (void)state;
    open_world(
        "{'a b': {'WSFlagName': 'f; setbool(`g h`,false); addint(self.n,-(1+2));"
        " setstr(s,`x`); add_visited(`a b`); add_visited(`x y/z`); emit(e,1,`2`); emit(f)'}}");
    const HsProgram *config = hs_program_at(world, 0);
    HsBuffer out = {0};
    hs_print_commands(config, config->nodes.at[0].commands, "; ", &out);
    assert_string_equal(out.text,
                        quoted("SETBOOL(f); SETBOOL('g h', false); ADDINT(SELF.n, -(1 + 2)); "
                               "SETSTR(s, 'x'); ADD_VISITED('a b'); ADD_VISITED('x y'/z); "
                               "EMIT(e, 1, '2'); EMIT(f)"));
    hs_buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_save_and_load_at_any_beat_changes_nothing),
        STAGE_TEST(the_short_cut_makes_the_same_menus_as_the_look_ahead),
        STAGE_TEST(looking_ahead_barking_and_explaining_change_nothing),
        STAGE_TEST(a_printed_expression_means_the_same),
        STAGE_TEST(commands_print_in_one_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
