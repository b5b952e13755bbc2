// Whole games: maps, doors and gates, many quests at once, and the bundled story.
#include "explore/answers.h"

enum { QUESTS = 40 };

#define TALKS(file) FILE_PROPERTY("chatConfig", file)

// A corridor one cell wide: start, gate, exit. The key is before the gate or behind it.
static const char *write_corridor(int key_column)
{
    write_json("key.json", "{'entry':{'words':'A key','WSFlagName':'has_key'}}");
    write_json("gate.json", "{'entry':{'nextItems':['open','shut']},'shut':{'words':'Locked'},"
                            "'open':{'words':'Click','NodeVisibilityCondition':'GETBOOL(has_key)',"
                            "'WSFlagName':'SELF.open'}}");
    write_json("boat.json", "{'entry':{'words':'Away','ending':'away'}}");
    write_sized_map("shore.tmj", 8, 3, object("spawn", "start", 0, 1, ""),
                    object("prop", "boat", 6, 1, TALKS("boat.json")), NULL);
    return write_sized_map(
        "corridor.tmj", 20, 1, object("spawn", "start", 3, 0, ""),
        object("prop", "key", key_column, 0, TALKS("key.json") "," PROPERTY("solid", "false")),
        object("prop", "gate", 8, 0,
               TALKS("gate.json") "," PROPERTY("presentIf", "NOT GETBOOL(SELF.open)")),
        object("door", "out", 19, 0, FILE_PROPERTY("to", "shore.tmj")), NULL);
}

static void a_key_behind_its_own_gate_is_found(void **state)
{
    (void)state;
    Answer good = explore(write_corridor(0));
    assert_string_equal(good.faults, "");
    assert_string_equal(good.endings, "away(4)");
    Answer bad = explore(write_corridor(14));
    assert_string_equal(bad.faults, "soft-lock@start(0)");
    assert_string_equal(bad.unreached, "boat/entry gate/open key/entry");
}

static void a_one_way_door_is_a_soft_lock(void **state)
{
    (void)state;
    write_json("boat.json", "{'entry':{'words':'Away','ending':'away'}}");
    write_sized_map("pit.tmj", 4, 4, object("spawn", "start", 1, 1, ""), NULL);
    Answer answer = explore(
        write_sized_map("field.tmj", 9, 5, object("spawn", "start", 4, 2, ""),
                        object("prop", "boat", 1, 2, TALKS("boat.json")),
                        object("door", "hole", 7, 2, FILE_PROPERTY("to", "pit.tmj")), NULL));
    assert_string_equal(answer.faults, "soft-lock@start(1)");
}

// The only way to the island is to lose a fight, and the guard's talk goes on there.
static Answer explore_island(const char *on_island)
{
    write_json("boat.json", "{'entry':{'words':'Away','ending':'away'}}");
    write_json("guard.json", "{'entry':{'words':'Halt','nextItems':['fight','go']},"
                             "'go':{'accept':'HERO','words':'Bye'},"
                             "'fight':{'accept':'HERO','words':'Ha','nextItems':['groan'],"
                             "'WSFlagName':'EMIT(goto, \\'island.tmj\\', \\'beach\\')'},"
                             "'groan':{'accept':'HERO','words':'Ow'}}");
    write_sized_map("island.tmj", 8, 3, object("spawn", "beach", 0, 1, ""), on_island, NULL);
    write_sized_map("gate.tmj", 9, 5, object("spawn", "start", 4, 2, ""),
                    object("npc", "guard", 7, 2, TALKS("guard.json")),
                    on_island == NULL ? object("prop", "boat", 1, 2, TALKS("boat.json")) : NULL,
                    NULL);
    return explore(write_json("sent.json", "{'start':'gate.tmj','maps':['island.tmj']}"));
}

static void a_goto_direction_moves_the_hero(void **state)
{
    (void)state;
    Answer rescued = explore_island(object("prop", "boat", 6, 1, TALKS("boat.json")));
    assert_string_equal(rescued.faults, "");
    assert_string_equal(rescued.endings, "away(4)");
    assert_string_equal(explore_island(NULL).faults, "soft-lock@guard/groan(3)");
}

static Answer explore_two_places(const char *second_rule)
{
    write_json("ann.json", "{'entry':{'words':'Follow me','WSFlagName':'moved'},"
                           "'there':{'words':'Here','ending':'met'}}");
    return explore(write_sized_map(
        "yard.tmj", 12, 5, object("spawn", "start", 5, 2, ""),
        object("npc", "ann", 1, 2,
               TALKS("ann.json") "," PROPERTY("presentIf", "NOT GETBOOL(moved)")),
        object("npc", "ann", 9, 2,
               formatted("%s," PROPERTY("presentIf", "%s"),
                         TALKS("ann.json") "," PROPERTY("entry", "there"), second_rule)),
        NULL));
}

static void one_name_has_several_places_but_one_at_a_time(void **state)
{
    (void)state;
    Answer answer = explore_two_places("GETBOOL(moved)");
    assert_string_equal(answer.faults, "");
    assert_string_equal(answer.endings, "met(2)");
    Run run =
        run_command("sed -i 's/NOT GETBOOL(moved)/true/' yard.tmj && hearsay explore yard.tmj");
    assert_contains(run.out, "NOT ((true) AND (GETBOOL(moved)))");
    assert_int_equal(run.status, 1);
}

static const char *endings_with_door_at(int column, const char *obstacle)
{
    write_json("boat.json", "{'entry':{'words':'Away','ending':'away'}}");
    write_sized_map("shore.tmj", 5, 3, object("prop", "boat", 4, 1, TALKS("boat.json")), NULL);
    return explore(
               write_sized_map("hut.tmj", 6, 3, object("spawn", "start", 0, 1, ""),
                               object("door", "out", column, 1, FILE_PROPERTY("to", "shore.tmj")),
                               obstacle, NULL))
        .endings;
}

static void a_door_that_is_flush_with_a_wall_works(void **state)
{
    (void)state;
    const char *wall = object_at("solid", "", (HsMapBox){64, 0, 32, 48}, "");
    const char *gate = object("prop", "gate", 4, 1, "");
    assert_string_equal(endings_with_door_at(4, wall), "away(2)");
    assert_string_equal(endings_with_door_at(6, NULL), "away(2)"); // Just past the edge.
    assert_string_equal(endings_with_door_at(5, wall), "");
    assert_string_equal(endings_with_door_at(4, gate), "");
    assert_string_equal(endings_with_door_at(4, formatted("%s,%s", wall, gate)), "");
}

static void only_those_near_enough_overhear(void **state)
{
    (void)state;
    write_json("crier.json", "{'entry':{'words':'Oyez','WSFlagName':'fled; EMIT(cry)'}}");
    write_json("near.json", "{'entry':{'words':'Hi'},'on_cry':{'words':'Run!'}}");
    write_json("far.json", "{'entry':{'words':'Hi'},'on_cry':{'words':'Eh?'}}");
    Answer answer = explore(
        write_sized_map("square.tmj", 30, 5, object("spawn", "start", 0, 0, ""),
                        object("npc", "crier", 2, 2, TALKS("crier.json")),
                        object("npc", "near", 4, 2,
                               TALKS("near.json") "," PROPERTY("presentIf", "NOT GETBOOL(fled)")),
                        object("npc", "far", 25, 2, TALKS("far.json")), NULL));
    assert_string_equal(answer.unreached, "far/on_cry");
}

// Three stages, once the main quest has begun. `last` is what the second stage leads to.
static const char *write_quest(int number, const char *last)
{
    return write_json(
        formatted("quest%d.json", number),
        formatted(
            "{'entry':{'words':'Yes?','nextItems':['take','finish','bye']},"
            "'take':{'accept':'HERO','words':'I "
            "will','once':true,'NodeVisibilityCondition':'GETBOOL(begun)'},"
            "'finish':{'accept':'HERO','words':'Done','NodeVisibilityCondition':'HAS_VISITED(take)'"
            ","
            "'check':{'difficulty':7,'retry':true},'WSFlagName':'SELF.gone; ADDINT(score, 1)',"
            "'nextItems':['thanks']},'thanks':{'words':'Thanks','NodeVisibilityCondition':'%s'},"
            "'bye':{'accept':'HERO','words':'Bye'}}",
            last));
}

static const char *const king =
    "{'entry':{'words':'Go','WSFlagName':'begun','nextItems':['rest','on']},"
    "'rest':{'accept':'HERO','words':'Rest','ending':'rest'},'on':{'accept':'HERO','words':'On'}}";

static void forty_quests_are_decided_apart(void **state)
{
    (void)state;
    write_json("king.json", king);
    const char *files = "'king.json'";
    for (int i = 0; i < QUESTS; i++) {
        write_quest(i, i == 27 ? "GETBOOL(never)" : "true");
        files = formatted("%s,'quest%d.json'", files, i);
    }
    Answer answer = explore(write_json("story.json", formatted("{'dialogues':[%s]}", files)));
    assert_string_equal(answer.faults, "dead-end@quest27/finish(6)");
    assert_string_equal(answer.unreached, "quest27/thanks");
    assert_int_equal(answer.parts, QUESTS);
    assert_in_range(answer.states, QUESTS, 20 * QUESTS);
}

static void assert_forty_are_apart(int columns, int first_row, int rows)
{
    write_json("king.json", king);
    const char *objects = object("npc", "king", 2, 1, TALKS("king.json"));
    for (int i = 0; i < QUESTS; i++) {
        write_quest(i, i == 5 ? "false" : "true");
        const char *properties =
            formatted(TALKS("quest%d.json") "," PROPERTY("presentIf", "NOT GETBOOL(SELF.gone)"), i);
        objects = formatted("%s,%s", objects,
                            object("npc", formatted("q%d", i), 4 + 2 * (i % columns),
                                   first_row + 2 * (i / columns), properties));
    }
    Answer answer = explore(write_sized_map("field.tmj", 2 * columns + 3, rows,
                                            object("spawn", "start", 0, 0, ""), objects, NULL));
    assert_string_equal(answer.faults, "dead-end@quest5/finish(6)");
    assert_in_range(answer.states, QUESTS, 40 * QUESTS);
}

static void forty_who_vanish_from_a_field_are_decided_apart(void **state)
{
    (void)state;
    assert_forty_are_apart(8, 3, 15);
}

static void forty_who_vanish_from_along_a_wall_are_decided_apart(void **state)
{
    (void)state;
    assert_forty_are_apart(QUESTS, 0, 3);
}

// The guard can be walked past, but only from where he stands is the niche within reach.
static void one_who_screens_another_is_in_the_way(void **state)
{
    (void)state;
    write_json("guard.json", "{'entry':{'words':'I am off','WSFlagName':'SELF.gone'}}");
    write_json("idol.json", "{'entry':{'words':'Gold','ending':'rich'}}");
    Answer answer = explore(write_sized_map(
        "shrine.tmj", 7, 4, object("spawn", "start", 0, 3, ""),
        object_at("solid", "", (HsMapBox){0, 0, 48, 32}, ""),
        object_at("solid", "", (HsMapBox){64, 0, 48, 32}, ""),
        object("prop", "idol", 3, 0, TALKS("idol.json") "," PROPERTY("range", "16")),
        object("npc", "guard", 3, 1,
               TALKS("guard.json") "," PROPERTY("presentIf", "NOT GETBOOL(SELF.gone)")),
        NULL));
    assert_string_equal(answer.endings, "rich(2)");
}

static void a_fault_shows_even_when_a_finale_ties_the_quests_together(void **state)
{
    (void)state;
    write_json("king.json", king);
    write_json("finale.json",
               "{'entry':{'words':'All done','NodeVisibilityCondition':'GETINT(score) >= 40'}}");
    const char *files = "'king.json'";
    for (int i = 0; i < QUESTS; i++) {
        write_quest(i, i == 27 ? "false" : "true");
        files = formatted("%s,'quest%d.json'", files, i);
    }
    const char *path =
        write_json("story.json", formatted("{'dialogues':[%s,'finale.json']}", files));
    Answer answer =
        explore_with(path, (HsExploreOptions){.method = HS_METHOD_PLAIN, .max_states = 20000});
    assert_false(answer.complete);
    assert_contains(answer.faults, "dead-end@quest27/finish(6)");
}

static void a_story_that_is_only_large_blames_no_flag(void **state)
{
    (void)state;
    Answer answer =
        explore_with(SOURCE_DIR "/maps/story.json",
                     (HsExploreOptions){.method = HS_METHOD_PLAIN, .max_states = 300000});
    assert_false(answer.complete);
    assert_string_equal(answer.growing, "");
}

static void the_bundled_story_is_proven(void **state)
{
    (void)state;
#ifndef HS_HAVE_BUDDY
    skip(); // It is too large for the plain search.
#endif
    Answer answer = explore(SOURCE_DIR "/maps/story.json");
    assert_string_equal(answer.faults, "");
    assert_string_equal(answer.unreached, "");
    print_message("endings: %s\n", answer.endings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_behind_its_own_gate_is_found),
        cmocka_unit_test(a_one_way_door_is_a_soft_lock),
        cmocka_unit_test(a_goto_direction_moves_the_hero),
        cmocka_unit_test(one_name_has_several_places_but_one_at_a_time),
        cmocka_unit_test(a_door_that_is_flush_with_a_wall_works),
        cmocka_unit_test(only_those_near_enough_overhear),
        cmocka_unit_test(forty_quests_are_decided_apart),
        cmocka_unit_test(forty_who_vanish_from_a_field_are_decided_apart),
        cmocka_unit_test(forty_who_vanish_from_along_a_wall_are_decided_apart),
        cmocka_unit_test(one_who_screens_another_is_in_the_way),
        cmocka_unit_test(a_fault_shows_even_when_a_finale_ties_the_quests_together),
        cmocka_unit_test(a_story_that_is_only_large_blames_no_flag),
        cmocka_unit_test(the_bundled_story_is_proven)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
