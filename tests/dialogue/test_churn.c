// Configs, entities and talks come and go at random, with every feature of format 2 in play.
#include "stage.h"

#include "program/dice.h"

enum { ENTITIES = 4, CONFIGS = 3 };

static const char *const entities[ENTITIES] = {"ann", "bo", "bo.2", "cy"};
static const char *const configs[CONFIGS] = {"a", "b", "scene"};
static const char *const texts[CONFIGS] = {
    "{'$format': 2, '$flags': {'SELF.hp': 3}, 'entry': {'pick': 'random', 'nextItems': ['x', 'y']},"
    " 'x': {'words': '[b]{GETINT(SELF.hp)}[/b] {VISITS(bo/entry)}', 'call': 'scene/entry', "
    "'nextItems': ['gate', 'try']},"
    " 'y': {'WSFlagName': 'EMIT(e, f(1)); ADDNUM(rate, 0.5); EMIT(e)', 'nextItems': ['gate', "
    "'try']},"
    " 'gate': {'WSFlagName': 'SETINT(n, RANDOM(1, 9))', 'nextItems': ['pay']}, 'pay': {'accept': "
    "'HERO', 'words': '{GETINT(n)}'},"
    " 'try': {'accept': 'HERO', 'words': 'T', 'WSFlagName': 'EMIT(e)', 'check': {'difficulty': 7, "
    "'retry': 'always'}},"
    " 'on_e': {'pick': 'cycle', 'nextItems': ['x', 'y']}}",
    "{'entry': {'words': '{GETINT(ann.hp)}', 'WSFlagName': 'SELF.met; ADD_VISITED(cy/x)', "
    "'nextItems': ['x']}, 'x': {'accept': 'HERO', 'words': 'X'}}",
    "{'$format': 2, 'entry': {'words': 'S', 'WSFlagName': 'ADDINT(SELF.hp, 1)', 'nextItems': "
    "['out', 'deeper']}, 'out': {'accept': 'HERO', 'words': 'O'},"
    " 'deeper': {'accept': 'HERO', 'words': 'D', 'call': 'a/y'}}"};

static uint64_t dice;
static long blocks;
static uint32_t failure_odds; // One allocation in this many fails; 0 for none.
static int depth;

static uint32_t below(uint32_t bound)
{
    return hs_random_below(&dice, bound);
}

static void *reallocate(void *user, void *memory, size_t size)
{
    (void)user;
    if (size == 0) {
        blocks--;
        free(memory);
        return NULL;
    }
    if (failure_odds > 0 && below(failure_odds) == 0) {
        return NULL;
    }
    blocks += memory == NULL;
    return realloc(memory, size);
}

static bool echo(void *user, const HearsayEvent *call, HearsayValue *result)
{
    (void)user;
    *result = call->values[0];
    return true;
}

// Reads all that the beat points to, for the sanitizers.
static const char *read_beat(const HearsayBeat *beat)
{
    HearsayDetails details = {.size = sizeof details};
    hearsay_details(world, beat, 0, &details);
    return beat == NULL
               ? ""
               : formatted("%s %s %s %s", beat->entity != NULL ? beat->entity : "", describe(beat),
                           beat->kind == HEARSAY_LINE ? beat->line.words : "",
                           beat->kind == HEARSAY_MENU ? beat->menu.options[0].label : "");
}

static void random_call(void);

static void meddle(void *user, const HearsayMessage *message)
{
    (void)user;
    if (depth < 4 && below(4) == 0) {
        depth++;
        random_call();
        depth--;
    }
    assert_true(strlen(message->receiver) > 0);
    assert_true(message->sender == NULL || strlen(message->sender) > 0);
}

static void change_content(const char *entity)
{
    uint32_t config = below(CONFIGS);
    HearsaySource source = {.text = quoted(texts[config]), .name = configs[config]};
    switch (below(9)) {
    case 0: hearsay_forget(world, entity); break;
    case 1: hearsay_unload(world, configs[config]); break;
    case 2: hearsay_replace(world, &source, NULL); break;
    case 3: hearsay_verify_loaded(world); break;
    case 4: hearsay_load(world, &source, NULL); break;
    case 5: hearsay_run(world, entity, "ADDINT(SELF.gold, 1); EMIT(e)"); break;
    default: hearsay_attach(world, entity, configs[config]);
    }
}

static void random_call(void)
{
    const char *entity = entities[below(ENTITIES)];
    HearsayTalk talk = HEARSAY_MAIN_TALK;
    for (uint32_t skips = below(3); skips > 0 && hearsay_each_talk(world, &talk) != NULL;) {
        skips--;
    }
    const char *save = NULL;
    switch (below(24)) {
    case 0: hearsay_start(world, entity, NULL); break;
    case 1: hearsay_talk_start(world, entity, NULL, NULL); break;
    case 2: hearsay_talk_stop(world, talk); break;
    case 3: hearsay_register(world, below(3) == 0 ? HEARSAY_HERO : entity, meddle, NULL); break;
    case 4: hearsay_hold(world); break;
    case 5: hearsay_resume(world); break;
    case 6: hearsay_menu_is_next(world); break;
    case 7: hearsay_why_hidden(world, entity, "x", NULL); break;
    case 8:
        if (hearsay_save(world, NULL, &save) == HEARSAY_OK) {
            hearsay_restore(world, &(HearsaySource){.text = save}, NULL);
        }
        break;
    case 9:
    case 10:
    case 11: hearsay_advance(world); break;
    case 12:
    case 13:
    case 14: hearsay_talk_choose(world, talk, below(2), (HearsayDice){0}); break;
    case 15:
    case 16:
    case 17:
    case 18: change_content(entity); break;
    default:
        read_beat(depth == 0 || talk != HEARSAY_MAIN_TALK ? hearsay_talk_next(world, talk) : NULL);
    }
}

static void open_counted_world(uint64_t seed)
{
    close_world(NULL);
    assert_int_equal(blocks, 0);
    dice = seed;
    failure_odds = 0;
    world = hearsay_create(&(HearsayOptions){.seed = seed, .reallocate = reallocate});
    assert_ok(hearsay_define(world, "f", echo, NULL));
    for (int i = 0; i < CONFIGS; i++) {
        assert_ok(load(configs[i], texts[i]));
    }
}

static void forgetting_everyone_leaves_no_trace_of_them(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 120; seed++) {
        open_counted_world(seed);
        failure_odds = seed % 3 == 0 ? 60 : 0;
        for (int step = 0; step < 500; step++) {
            random_call();
        }
        failure_odds = 0;
        depth = 99;
        for (int i = ENTITIES; i-- > 0;) {
            assert_ok(hearsay_forget(world, entities[i]));
        }
        depth = 0;
        const char *save = saved();
        assert_contains(save, "\"visits\": {},\n  \"passed\": []");
        assert_null(strstr(save, ".gold\""));
        assert_null(strstr(save, ".hp\""));
    }
    close_world(NULL);
    assert_int_equal(blocks, 0);
}

// Plays "ann" with the same choices, and does `meddling` before every beat.
static const char *transcript(uint64_t seed, void (*meddling)(void))
{
    open_counted_world(seed);
    assert_ok(hearsay_attach(world, "ann", "a"));
    const char *all = "";
    for (int beats = 0; beats < 60;) {
        if (hearsay_talking_to(world) == NULL) {
            assert_ok(hearsay_start(world, "ann", NULL));
        }
        meddling();
        HearsayDetails details = {.size = sizeof details};
        const HearsayBeat *beat = hearsay_next(world);
        hearsay_details(world, beat, 0, &details);
        beat = details.repeat ? hearsay_next(world) : beat;
        all = formatted("%s|%s", all, read_beat(beat));
        beats++;
        if (beat->kind == HEARSAY_MENU) {
            assert_ok(hearsay_choose(world, below((uint32_t)beat->menu.count)));
        }
    }
    return all;
}

static void do_nothing(void)
{
}

static void save_and_restore(void)
{
    assert_ok(restore(saved()));
}

static void replace_both(void)
{
    assert_ok(
        hearsay_replace(world, &(HearsaySource){.text = quoted(texts[2]), .name = "scene"}, NULL));
    assert_ok(
        hearsay_replace(world, &(HearsaySource){.text = quoted(texts[0]), .name = "a"}, NULL));
}

static void look_around(void)
{
    hearsay_explain(world, true);
    hearsay_menu_is_next(world);
    assert_ok(hearsay_why_hidden(world, "ann", "pay", NULL));
    assert_ok(hearsay_eval(world, "ann", "RANDOM(1, 6)", NULL));
}

static void saving_replacing_and_looking_change_nothing(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        const char *plain = transcript(seed, do_nothing);
        assert_string_equal(transcript(seed, save_and_restore), plain);
        assert_string_equal(transcript(seed, replace_both), plain);
        assert_string_equal(transcript(seed, look_around), plain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(forgetting_everyone_leaves_no_trace_of_them),
        STAGE_TEST(saving_replacing_and_looking_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
