// Touch triggers in the way, arrivals inside something, and gates that shut from afar. The plain
// search and the prover must both give each verdict.
#include "explore/answers.h"

#define TALKS(file) FILE_PROPERTY("chatConfig", file)
#define UNDERFOOT(file) TALKS(file) "," PROPERTY("solid", "false")
#define WHILE(rule) "," PROPERTY("presentIf", rule)

#ifdef HS_HAVE_BUDDY
static const char *without_lengths(const char *words)
{
    const char *names = "";
    for (; *words != '\0'; words += strcspn(words, " ")) {
        int length = (int)strcspn(words + 1, "( ") + 1;
        names = formatted("%s%.*s", names, length, words);
        words += length;
    }
    return names;
}
#endif

static Answer assert_verdict(const char *path, const char *faults, const char *unreached)
{
    Answer plain = explore_with(path, (HsExploreOptions){.method = HS_METHOD_PLAIN});
    assert_true(plain.complete);
    assert_string_equal(plain.faults, faults);
    assert_string_equal(plain.unreached, unreached);
#ifdef HS_HAVE_BUDDY
    Answer proven = explore_with(path, (HsExploreOptions){.method = HS_METHOD_UNGUIDED});
    assert_true(proven.complete);
    assert_int_equal(strstr(proven.faults, "soft-lock") != NULL, faults[0] != '\0');
    assert_string_equal(proven.refuted, unreached);
    assert_string_equal(without_lengths(proven.endings), without_lengths(plain.endings));
#endif
    return plain;
}

// A corridor with the king at its east end. `king` is the condition on which he ends the story.
static const char *write_corridor(int rows, int start, const char *king, const char *objects,
                                  const char *keys)
{
    write_json("king.json", formatted("{'entry':{'words':'Well?','nextItems':['win','no']},"
                                      "'win':{'words':'Yes','ending':'win',"
                                      "'NodeVisibilityCondition':'%s'},'no':{'words':'No'}}",
                                      king));
    write_sized_map("hall.tmj", 30, rows, object("spawn", "start", start, 0, ""),
                    object("npc", "king", 29, 0, TALKS("king.json")), objects, NULL);
    return write_json("story.json", formatted("{'start':'hall.tmj'%s}", keys));
}

static const char *route_to(const char *node)
{
    return run_command("hearsay explore story.json --to %s", node).out;
}

// ---- Touch triggers ----

static const char *write_plate(const char *fields, const char *king, const char *properties)
{
    write_json("plate.json", formatted("{'entry':{'words':'Click',%s}}", fields));
    return write_corridor(1, 2, king, object("prop", "plate", 14, 0, properties), "");
}

static const char *const all_the_king_says = "king/entry king/no king/win";

static void a_trigger_that_ends_the_story_is_the_end_of_the_way(void **state)
{
    (void)state;
    const char *path = write_plate("'ending':'dead'", "true", UNDERFOOT("plate.json"));
    assert_string_equal(assert_verdict(path, "", all_the_king_says).endings, "dead(1)");
    assert_lacks(run_command("hearsay explore story.json --random 100 --json").out, "talk king");
}

static void a_trigger_that_moves_the_hero_back_cannot_be_passed(void **state)
{
    (void)state;
    assert_verdict(
        write_plate("'WSFlagName':'EMIT(goto, `hall.tmj`)'", "true", UNDERFOOT("plate.json")),
        "soft-lock@start(0)", all_the_king_says);
}

static void a_trigger_sets_its_flag_on_the_way(void **state)
{
    (void)state;
    const char *alarm = "'WSFlagName':'alarm'";
    assert_verdict(write_plate(alarm, "NOT GETBOOL(alarm)", UNDERFOOT("plate.json")),
                   "soft-lock@start(0)", "king/win");
    assert_verdict(write_plate(alarm, "GETBOOL(alarm)", UNDERFOOT("plate.json")), "", "king/no");
    assert_string_equal(route_to("king/entry"), "talk plate\ntalk king\n");
}

static void a_trigger_that_vanishes_talks_once(void **state)
{
    (void)state;
    assert_verdict(write_plate("'WSFlagName':'ADDINT(n, 1)'", "GETINT(n) == 1",
                               UNDERFOOT("plate.json") WHILE("GETINT(n) == 0")),
                   "", "king/no");
}

static void a_trigger_that_is_taken_away_lets_the_hero_by(void **state)
{
    (void)state;
    write_json("pit.json", "{'entry':{'words':'Aah','ending':'dead'}}");
    write_json("lever.json", "{'entry':{'words':'Clunk','WSFlagName':'bridged'}}");
    const char *objects = formatted(
        "%s,%s", object("prop", "lever", 0, 0, TALKS("lever.json")),
        object("prop", "pit", 14, 0, UNDERFOOT("pit.json") WHILE("NOT GETBOOL(bridged)")));
    Answer answer = assert_verdict(write_corridor(1, 2, "true", objects, ""), "", "king/no");
    assert_string_equal(answer.endings, "dead(1) win(2)");
}

static void a_trigger_that_changes_nothing_is_in_no_route(void **state)
{
    (void)state;
    write_plate("'WSFlagName':'unread'", "true", UNDERFOOT("plate.json"));
    assert_string_equal(route_to("king/entry"), "talk king\n");
}

static const char *write_spikes(int count)
{
    write_json("pit.json", "{'entry':{'words':'Aah','ending':'dead'}}");
    const char *objects = object("prop", "pit", 14, 0, UNDERFOOT("pit.json"));
    for (int row = 1; row < count; row++) {
        objects =
            formatted("%s,%s", objects,
                      object("prop", formatted("pit%d", row), 14, row, UNDERFOOT("pit.json")));
    }
    return write_corridor(12, 2, "true", objects, "");
}

static void several_triggers_fill_a_passage_together(void **state)
{
    (void)state;
    assert_verdict(write_spikes(12), "", all_the_king_says);
    assert_verdict(write_spikes(11), "", "king/no");
}

// The second crossing shuts the king's ears, and the player may step off to the wrong side.
static void stepping_off_a_trigger_is_a_move(void **state)
{
    (void)state;
    write_json("plate.json", "{'entry':{'words':'Click','nextItems':['again','first']},"
                             "'first':{'words':'Once','WSFlagName':'crossed'},"
                             "'again':{'words':'Back','NodeVisibilityCondition':'GETBOOL(crossed)',"
                             "'WSFlagName':'EMIT(goto, `hall.tmj`)'}}");
    write_corridor(1, 2, "true", object("prop", "plate", 14, 0, UNDERFOOT("plate.json")), "");
    assert_contains(run_command("hearsay explore story.json").out, "talk plate\n    stand 218 8\n");
}

static void what_cannot_be_followed_is_assumed(void **state)
{
    (void)state;
    write_plate("'ending':'dead'", "true",
                UNDERFOOT("plate.json") "," PROPERTY("behaviour", "wander"));
    assert_contains(run_command("hearsay explore story.json").out,
                    "Assumes that the hero can avoid the touch trigger of 'plate'");
}

// ---- Arrivals ----

#define ON_USE "," PROPERTY("trigger", "use")

static void a_hero_inside_someone_may_walk_out_the_wrong_way(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{'words':'Ouch'}}");
    const char *ann = object("npc", "ann", 14, 0, TALKS("ann.json") ON_USE);
    assert_verdict(write_corridor(1, 14, "true", ann, ""), "soft-lock@start(1)", "king/no");
    assert_contains(run_command("hearsay explore story.json").out, "\n    stand 219 8\n");
    assert_verdict(write_corridor(3, 14, "true", ann, ""), "", "king/no");
}

static void a_hero_who_has_walked_out_cannot_come_back_through(void **state)
{
    (void)state;
    write_json("key.json", "{'entry':{'words':'A key','WSFlagName':'key'}}");
    const char *objects = formatted("%s,%s", object("prop", "key", 0, 0, TALKS("key.json")),
                                    object("prop", "rock", 14, 0, PROPERTY("solid", "true")));
    assert_verdict(write_corridor(1, 14, "GETBOOL(key)", objects, ""), "soft-lock@start(0)",
                   "king/win");
}

static void a_door_may_lead_into_a_gate(void **state)
{
    (void)state;
    write_corridor(1, 14, "true", object("prop", "gate", 14, 0, PROPERTY("presentIf", "true")), "");
    const char *path =
        write_sized_map("yard.tmj", 6, 1, object("spawn", "start", 0, 0, ""),
                        object("door", "in", 5, 0, FILE_PROPERTY("to", "hall.tmj")), NULL);
    assert_verdict(path, "soft-lock@start(2)", "king/no");
}

static void a_trigger_on_the_spawn_talks_at_once(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{'words':'Thief!','WSFlagName':'alarm'}}");
    const char *const kinds[] = {TALKS("ann.json"), UNDERFOOT("ann.json"),
                                 UNDERFOOT("ann.json") WHILE("NOT GETBOOL(alarm)")};
    for (size_t i = 0; i < HS_COUNT(kinds); i++) {
        assert_verdict(
            write_corridor(5, 14, "NOT GETBOOL(alarm)", object("npc", "ann", 14, 0, kinds[i]), ""),
            "soft-lock@start(0)", "king/win");
    }
}

// ---- Gates that shut from afar ----

// The hero starts on the king's side, and there is nothing to do on the other.
static const char *write_gate(const char *keys, const char *more)
{
    write_json("radio.json", "{'entry':{'words':'Shut it','WSFlagName':'shut'}}");
    const char *gate = object("prop", "gate", 14, 0, PROPERTY("presentIf", "GETBOOL(shut)"));
    return write_corridor(1, 20, "true", more != NULL ? formatted("%s,%s", gate, more) : gate,
                          keys);
}

static void the_hero_may_be_anywhere_when_a_gate_shuts_from_afar(void **state)
{
    (void)state;
    assert_verdict(write_gate(",'dialogues':['radio.json']", NULL), "soft-lock@radio/entry(2)",
                   "king/no");
    assert_contains(run_command("hearsay explore story.json").out, "stand 219 8\n    talk radio\n");
    assert_verdict(write_gate(",'hostFlags':{'shut':[true]}", NULL), "soft-lock@start(2)",
                   "king/no");
    assert_verdict(write_gate(",'hostFlags':{'shut':[true,false]}", NULL), "", "king/no");
}

static void a_gate_may_shut_from_another_map(void **state)
{
    (void)state;
    write_sized_map(
        "cellar.tmj", 9, 1, object("spawn", "start", 4, 0, ""),
        object("door", "up", 0, 0, FILE_PROPERTY("to", "hall.tmj") "," PROPERTY("spawn", "west")),
        object("npc", "radio", 8, 0, TALKS("radio.json")), NULL);
    const char *stairs =
        formatted("%s,%s", object("door", "down", 0, 0, FILE_PROPERTY("to", "cellar.tmj")),
                  object("spawn", "west", 2, 0, ""));
    assert_verdict(write_gate("", stairs), "soft-lock@radio/entry(2)", "king/no");
}

// ---- Heaps ----

// A square of solid coins, each of which vanishes when it is taken.
static const char *write_heap(int rows, int side, const char *coin, const char *middle)
{
    write_json("coin.json", coin);
    const char *objects = middle;
    for (int i = 0; i < side * side; i++) {
        const char *one =
            object("prop", formatted("c%d", i), 10 + i % side, rows / 2 - 1 + i / side,
                   TALKS("coin.json") WHILE("NOT GETBOOL(SELF.taken)"));
        if (middle == NULL || i != side * side / 2) {
            objects = objects != NULL ? formatted("%s,%s", objects, one) : one;
        }
    }
    return write_corridor(rows, 2, "true", objects, "");
}

static bool has_gates(const char *path)
{
    return strstr(run_command("hearsay explore %s", path).out, "if a way shuts") != NULL;
}

static void a_heap_is_a_gate_only_if_it_parts_hides_or_comes_back(void **state)
{
    (void)state;
    const char *taken = "{'entry':{'words':'Mine','WSFlagName':'SELF.taken'}}";
    assert_false(has_gates(write_heap(7, 3, taken, NULL)));
    assert_string_equal(explore(write_heap(2, 2, taken, NULL)).endings, "win(3)");
    write_json("gem.json", "{'entry':{'words':'Shiny','ending':'rich'}}");
    const char *gem = object("prop", "gem", 11, 3, TALKS("gem.json") "," PROPERTY("range", "0"));
    assert_string_equal(explore(write_heap(7, 3, taken, gem)).endings, "rich(2) win(1)");
    assert_true(has_gates(write_heap(
        7, 2, "{'entry':{'words':'Hm','WSFlagName':'SETBOOL(SELF.taken, GETBOOL(x))'}}", NULL)));
}

static void a_walk_is_a_step_of_a_route(void **state)
{
    (void)state;
    write_gate("", NULL);
    static const char *const steps[][2] = {{"stand 219 8.5", ""},
                                           {"stand 219", "write `stand X Y`"},
                                           {"stand west 8", "two numbers of pixels"}};
    for (size_t i = 0; i < HS_COUNT(steps); i++) {
        Run run = run_command("echo '%s' | hearsay play story.json --route -", steps[i][0]);
        assert_int_equal(run.status != 0, i > 0);
        assert_contains(run.err, steps[i][1]);
    }
    assert_contains(run_command("echo 'stand 1 1' | hearsay play radio.json --route -").err,
                    "no map to walk on");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trigger_that_ends_the_story_is_the_end_of_the_way),
        cmocka_unit_test(a_trigger_that_moves_the_hero_back_cannot_be_passed),
        cmocka_unit_test(a_trigger_sets_its_flag_on_the_way),
        cmocka_unit_test(a_trigger_that_vanishes_talks_once),
        cmocka_unit_test(a_trigger_that_is_taken_away_lets_the_hero_by),
        cmocka_unit_test(a_trigger_that_changes_nothing_is_in_no_route),
        cmocka_unit_test(several_triggers_fill_a_passage_together),
        cmocka_unit_test(stepping_off_a_trigger_is_a_move),
        cmocka_unit_test(what_cannot_be_followed_is_assumed),
        cmocka_unit_test(a_hero_inside_someone_may_walk_out_the_wrong_way),
        cmocka_unit_test(a_hero_who_has_walked_out_cannot_come_back_through),
        cmocka_unit_test(a_door_may_lead_into_a_gate),
        cmocka_unit_test(a_trigger_on_the_spawn_talks_at_once),
        cmocka_unit_test(the_hero_may_be_anywhere_when_a_gate_shuts_from_afar),
        cmocka_unit_test(a_gate_may_shut_from_another_map),
        cmocka_unit_test(a_heap_is_a_gate_only_if_it_parts_hides_or_comes_back),
        cmocka_unit_test(a_walk_is_a_step_of_a_route)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
