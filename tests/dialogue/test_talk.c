// The host's side of a talk: beats, dice, refused calls and explanations.
#include "stage.h"

#include <math.h>

static const char shop[] =
    "{'$flags': {'coins': 5},"
    " 'entry': {'words': 'Yes?', 'tags': {'mood': 'sly', 'id': 5000000000000001},"
    "           'nextItems': ['ask', 'buy', 'toll', 'win', 'bye']},"
    " 'ask': {'accept': 'HERO', 'words': 'Who?', 'once': true,"
    "         'NodeVisibilityCondition': 'NOT GETBOOL(known) AND true', 'nextItems': 'entry'},"
    " 'buy': {'accept': 'HERO', 'label': 'Buy ({GETINT(coins)})', 'words': 'This one.',"
    "         'enabledIf': 'GETINT(coins) >= 5'},"
    " 'toll': {'WSFlagName': 'ADDINT(coins, -2)', 'nextItems': 'lie'},"
    " 'lie': {'accept': 'HERO', 'words': 'Only {GETINT(coins)}.',"
    "         'check': {'skill': 'coins', 'difficulty': 'GETINT(coins) * 2 + 5'}},"
    " 'win': {'accept': 'HERO', 'words': 'Mine.', 'ending': 'rich'},"
    " 'bye': {'accept': 'Ann', 'words': 'Bye.'}}";
enum { ASK, BUY, LIE, WIN };

static void beats_say_all_that_a_host_needs(void **state)
{
    (void)state;
    open_world(shop);
    assert_ok(hearsay_start(world, "npc", NULL));
    assert_int_equal(hearsay_visits(world, "npc", "entry"), 0);
    const HearsayBeat *beat = hearsay_next(world);
    assert_string_equal(beat->entity, "npc");
    assert_string_equal(beat->line.tags, quoted("{'mood':'sly','id':5000000000000001}"));
    assert_false(beat->line.chosen);
    const HearsayOption *options = next_menu()->options;
    assert_null(options[ASK].check);
    assert_string_equal(options[BUY].label, "Buy (5)");
    assert_string_equal(options[LIE].label, "Only 3."); // From its own scratch world, as are these.
    assert_string_equal(options[LIE].check->skill, "coins");
    assert_int_equal(options[LIE].check->bonus, 3);
    assert_int_equal(options[LIE].check->difficulty, 11);
    assert_true(options[LIE].check->chance == 15.0 / 36);
    assert_ok(
        hearsay_choose_with(world, WIN, (HearsayDice){.mode = HEARSAY_DICE_FAIL})); // No check.
    assert_true(hearsay_next(world)->line.chosen);
    beat = hearsay_next(world);
    assert_string_equal(beat->end.ending, "rich");
    assert_string_equal(beat->end.node, "win");
    assert_null(hearsay_next(world));
    assert_fails(hearsay_start(world, "npc", NULL), HEARSAY_REFUSED, "'rich'");
    hearsay_reset(world, 0);
    assert_null(hearsay_ending(world));
    assert_ok(hearsay_start(world, "npc", "bye"));
    assert_string_equal(hearsay_next(world)->line.speaker, "Ann");
}

static void calls_out_of_turn_are_refused(void **state)
{
    (void)state;
    open_world(shop);
    assert_fails(hearsay_choose(world, 0), HEARSAY_REFUSED, "no menu");
    assert_fails(hearsay_start(world, "nbc", NULL), HEARSAY_NOT_FOUND, "did you mean 'npc'");
    assert_fails(hearsay_start(world, NULL, NULL), HEARSAY_NOT_FOUND, "no entity");
    assert_fails(hearsay_start(world, "npc", "by"), HEARSAY_NOT_FOUND, "no node 'by'");
    assert_ok(hearsay_stop(world));
    assert_null(hearsay_next(world));
    play("@");
    assert_fails(hearsay_start(world, "npc", NULL), HEARSAY_BUSY, "busy");
    assert_fails(hearsay_choose(world, SIZE_MAX), HEARSAY_REFUSED, "only 4 options");
    hearsay_repeat(world);
    assert_string_equal(pull(), "entry [ask buy lie win]");
    assert_int_equal(hearsay_visits(world, "npc", "entry"), 1);
    assert_ok(hearsay_choose(world, ASK));
    assert_fails(hearsay_choose(world, ASK), HEARSAY_REFUSED, "no menu");
    assert_ok(hearsay_stop(world));
    assert_null(hearsay_talking_to(world));
    assert_string_equal(pull(), ".left");
}

static void a_stale_choice_is_refused_and_the_others_keep_their_meaning(void **state)
{
    (void)state;
    open_world(shop);
    play("@");
    const HearsayMenu *menu = next_menu();
    assert_ok(hearsay_run(world, NULL, "known; SETINT(coins, 1)"));
    const char *before = saved();
    assert_fails(hearsay_choose(world, ASK), HEARSAY_REFUSED, "no longer on offer");
    assert_fails(hearsay_choose(world, BUY), HEARSAY_REFUSED, "disabled");
    assert_string_equal(saved(), before);
    assert_string_equal(menu->options[BUY].label, "Buy (5)");
    assert_string_equal(pull(), "[(buy) lie win]");
    assert_ok(hearsay_set_bool(world, "known", false));
    assert_ok(hearsay_choose(world, 2)); // Its place in the menu that the host last saw.
    assert_string_equal(pull(), "win .ending");
}

static void loading_in_a_talk_leaves_the_beat_whole(void **state)
{
    (void)state;
    open_world(shop);
    play("@");
    const HearsayMenu *menu = next_menu();
    add_entity("other", random_config(1));
    assert_string_equal(menu->options[LIE].label, "Only 3.");
    assert_ok(hearsay_choose(world, BUY));
    assert_string_equal(pull(), "buy .finished");
}

// ---- Dice ----

static void open_check(int dice, int sides)
{
    open_world(formatted("{'entry': {'nextItems': 'a'}, 'a': {'accept': 'HERO', 'label': 'a',"
                         " 'nextItems': 'a', 'check': {'dice': '%dd%d', 'skill': 'skill',"
                         " 'difficulty': 'GETINT(need)', 'retry': 'always'}}}",
                         dice, sides));
    play("@");
}

static double chance_of(int32_t need)
{
    assert_ok(hearsay_set_int(world, "need", need));
    return next_menu()->options[0].check->chance;
}

static int ways_to_reach(int need, int dice, int sides)
{
    int ways = dice == 0 && need <= 0;
    for (int face = 1; dice > 0 && face <= sides; face++) {
        ways += ways_to_reach(need - face, dice - 1, sides);
    }
    return ways;
}

static void odds_match_counting_every_roll(void **state)
{
    (void)state;
    static const int kinds[][2] = {{1, 1}, {3, 1}, {1, 2}, {9, 2}, {6, 3},  {1, 20},
                                   {2, 6}, {3, 6}, {5, 6}, {4, 7}, {2, 100}};
    for (size_t i = 0; i < HS_COUNT(kinds); i++) {
        int dice = kinds[i][0];
        int sides = kinds[i][1];
        open_check(dice, sides);
        for (int need = -1; need <= dice * sides + 2; need++) {
            assert_true(chance_of(need) ==
                        (double)ways_to_reach(need, dice, sides) / ways_to_reach(0, dice, sides));
        }
    }
}

static void long_odds_are_never_rounded_to_certainty(void **state)
{
    (void)state;
    open_check(100, 100);
    assert_true(chance_of(100) == 1 && chance_of(101) < 1);
    assert_true(chance_of(10001) == 0 && fabs(chance_of(10000) * 1e200 - 1) < 1e-9);
    assert_true(fabs(chance_of(5000) + chance_of(5101) - 1) < 1e-12); // By symmetry.
    assert_ok(hearsay_set_int(world, "skill", INT32_MIN));
    assert_true(chance_of(INT32_MAX) == 0 && chance_of(INT32_MIN) == 1);
}

static const HearsayRoll *roll_with(HearsayDiceMode mode, int total)
{
    pull();
    assert_ok(hearsay_choose_with(world, 0, (HearsayDice){mode, total}));
    return &hearsay_next(world)->roll;
}

static void the_host_may_supply_any_roll_that_the_dice_can_give(void **state)
{
    (void)state;
    open_check(2, 6);
    assert_ok(hearsay_run(world, NULL, "SETINT(skill, 2); SETINT(need, 9)"));
    for (int total = 2; total <= 12; total++) {
        const HearsayRoll *roll = roll_with(HEARSAY_DICE_TOTAL, total);
        assert_in_range(roll->faces[0], 1, 6);
        assert_in_range(roll->faces[1], 1, 6);
        assert_int_equal(roll->faces[0] + roll->faces[1], total);
        assert_int_equal(roll->passed, total >= 7);
    }
    static const struct {
        int32_t need;
        HearsayDice dice;
    } impossible[] = {{9, {HEARSAY_DICE_TOTAL, 1}},
                      {9, {HEARSAY_DICE_TOTAL, 13}},
                      {15, {HEARSAY_DICE_PASS, 0}},
                      {4, {HEARSAY_DICE_FAIL, 0}}};
    pull();
    for (size_t i = 0; i < HS_COUNT(impossible); i++) {
        chance_of(impossible[i].need);
        const char *before = saved();
        assert_fails(hearsay_choose_with(world, 0, impossible[i].dice), HEARSAY_REFUSED,
                     "impossible");
        assert_string_equal(saved(), before);
    }
}

// Saves and recorded routes rest on these numbers, so they can never change.
static void a_seed_gives_the_same_rolls_for_ever(void **state)
{
    (void)state;
    uint64_t generator = 0;
    assert_true(hs_random(&generator) == 0xE220A8397B1DCDAFU); // SplitMix64's first output.
    open_check(2, 6);
    for (int forced = 0; forced < 2; forced++) {
        hearsay_reset(world, 2024);
        play("@");
        roll_with(forced ? HEARSAY_DICE_TOTAL : HEARSAY_DICE_ROLL, 12);
        const char *faces = "";
        for (int i = 0; i < 8; i++) {
            const HearsayRoll *roll = roll_with(HEARSAY_DICE_ROLL, 0);
            faces = formatted("%s%d%d ", faces, roll->faces[0], roll->faces[1]);
        }
        assert_string_equal(faces, "21 54 14 23 36 64 15 63 ");
    }
}

// ---- Explanations ----

static const char *hidden_in(const HearsayBeat *beat)
{
    const char *all = "";
    for (size_t i = 0; i < beat->hidden_count; i++) {
        const HearsayHidden *hidden = &beat->hidden[i];
        all = formatted("%s%s%s <%s> %s\n", all, hidden->node, hidden->disabled ? " disabled" : "",
                        hidden->flag_count > 0 ? hidden->flags[0] : "", hidden->reason);
    }
    return all;
}

static void beats_explain_what_was_passed_over(void **state)
{
    (void)state;
    open_world(shop);
    assert_ok(hearsay_run(world, NULL, "known; SETINT(coins, 3)"));
    play("@ lie-");
    assert_string_equal(hidden_in(hearsay_next(world)), "");
    hearsay_explain(world, true);
    assert_string_equal(hidden_in(hearsay_next(world)),
                        "ask <known> NOT GETBOOL(known): known is true\n"
                        "buy disabled <coins> GETINT(coins) >= 5: coins is 1\n"
                        "lie <> check: its one try is used\n"
                        "bye <> order: it comes after options, so it waits until they run out\n");
    assert_ok(hearsay_choose(world, 1));
    assert_string_equal(hidden_in(hearsay_next(world)), "");
    hearsay_reset(world, 0);
    assert_ok(hearsay_run(world, "npc", "ADD_VISITED(ask)"));
    assert_ok(hearsay_start(world, "npc", "ask"));
    assert_string_equal(hidden_in(hearsay_next(world)), "ask <> once: already visited\n");
}

static void any_node_can_be_asked_why_it_is_hidden(void **state)
{
    (void)state;
    const char *reason = "";
    open_world("{'a': {'NodeVisibilityCondition':"
               "       'GETSTR(SELF.mood) == `calm` AND true AND (VISITS(b) > 1 OR PASSED(b))'},"
               " 'b': {}}");
    assert_ok(hearsay_why_hidden(world, "npc", "a", &reason));
    assert_string_equal(reason, "GETSTR(SELF.mood) == \"calm\": npc.mood is \"\"; VISITS(b) > 1 OR "
                                "PASSED(b): VISITS(b) is 0, PASSED(b) is false");
    assert_ok(hearsay_why_hidden(world, "npc", "b", &reason));
    assert_null(reason);
    assert_fails(hearsay_why_hidden(world, "npc", "c", &reason), HEARSAY_NOT_FOUND, "no node");
}

static void asking_whether_a_menu_is_next_changes_nothing(void **state)
{
    (void)state;
    open_world("{'entry': {'words': 'Well.', 'nextItems': 'ask'},"
               " 'ask': {'words': 'Tea?', 'nextItems': 'pour'},"
               " 'pour': {'WSFlagName': 'ADDINT(cups, 1); EMIT(pour)', 'nextItems': 'yes'},"
               " 'yes': {'accept': 'HERO', 'words': 'Yes.', 'nextItems': 'done'},"
               " 'done': {'ending': 'tea'}}");
    assert_false(hearsay_menu_is_next(world));
    assert_ok(hearsay_start(world, "npc", NULL));
    assert_string_equal(next_words(), "Well.");
    assert_false(hearsay_menu_is_next(world));
    assert_string_equal(next_words(), "Tea?");
    const char *before = saved();
    assert_true(hearsay_menu_is_next(world));
    assert_string_equal(saved(), before);
    assert_string_equal(pull(), "!pour [yes]");
    assert_ok(hearsay_choose(world, 0));
    assert_string_equal(next_words(), "Yes.");
    assert_false(hearsay_menu_is_next(world));
    assert_null(hearsay_ending(world));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(beats_say_all_that_a_host_needs),
        STAGE_TEST(asking_whether_a_menu_is_next_changes_nothing),
        STAGE_TEST(calls_out_of_turn_are_refused),
        STAGE_TEST(a_stale_choice_is_refused_and_the_others_keep_their_meaning),
        STAGE_TEST(loading_in_a_talk_leaves_the_beat_whole),
        STAGE_TEST(odds_match_counting_every_roll),
        STAGE_TEST(long_odds_are_never_rounded_to_certainty),
        STAGE_TEST(the_host_may_supply_any_roll_that_the_dice_can_give),
        STAGE_TEST(a_seed_gives_the_same_rolls_for_ever),
        STAGE_TEST(beats_explain_what_was_passed_over),
        STAGE_TEST(any_node_can_be_asked_why_it_is_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
