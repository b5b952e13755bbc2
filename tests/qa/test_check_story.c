// `hearsay check` on story files and maps, and the index of flags behind it.
#include "qa/stories.h"

#include "qa/usage.h"

static Run check_story(const char *story)
{
    write_json("story.json", story);
    return run_command("hearsay check --strict story.json");
}

static Run check_map(const char *objects)
{
    write_map("room.tmj", objects);
    return run_command("hearsay check --strict room.tmj");
}

static void the_story_file_sets_and_reads_flags(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{'words':'{GETINT(coins)} {GETBOOL(night)}','accept':'bell',"
                           "'WSFlagName':'a; b; c; d','ending':'good'}}");
    scratch_file("icon.png", "");
    Run run = check_story("{'dialogues':['ann.json'],'flags':{'coins':1},"
                          "'hostFlags':{'night':[false,true]},'always':['GETBOOL(a) OR true'],"
                          "'game':{'items':[{'flag':'b','icon':'icon.png'}],'speakers':{'bell':{}},"
                          "'endings':{'good':{}},"
                          "'journal':[{'if':'GETBOOL(c)','doneIf':'GETBOOL(d) OR "
                          "HAS_VISITED(ann/entry)'}]}}");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
}

static void directions_must_name_someone_and_somewhere(void **state)
{
    (void)state;
    scratch_file("ann.json",
                 "{\"entry\": {\"words\": \"Hi\", \"WSFlagName\": \""
                 "EMIT(walk, \\\"Ann\\\", \\\"well\\\"); EMIT(face, \\\"HERO\\\", \\\"left\\\");"
                 "EMIT(walk, \\\"anne\\\", \\\"hero\\\"); EMIT(camera, \\\"wel\\\");"
                 "EMIT(goto, \\\"moon.tmj\\\"); EMIT(goto, \\\"room.tmj\\\", \\\"attic\\\")\"}}");
    Run run = check_map(
        formatted("%s,\n%s", object("npc", "ann", 3, 2, FILE_PROPERTY("chatConfig", "ann.json")),
                  object("mark", "well", 6, 2, "")));
    assert_contains(run.err, "no entity on a map called 'anne'; did you mean 'ann'?");
    assert_contains(run.err, "'camera' is skipped: there is no place 'wel'; did you mean 'well'?");
    assert_contains(run.err, "no entry in 'maps' for, 'moon.tmj'");
    assert_contains(run.err, "no spawn on that map called 'attic'");
    assert_contains(run.out, "4 warnings");
    assert_string_equal(run_command("hearsay check --strict ann.json").err, "");
}

static void the_game_key_is_checked(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{'WSFlagName':'lantern','ending':'good'}}");
    Run run = check_story("{'dialogues':['ann.json'],'game':{\n"
                          "'items':[{'flag':'lantren'}],\n"
                          "'music':'tune.ogg',\n"
                          "'journal':[{'if':'1 +'},\n"
                          "{'doneIf':'HAS_VISITED(ann/entri)'}],\n"
                          "'endings':{'god':{}},'places':{'inn.tmj':{}}}}");
    assert_contains(run.err, "flag 'lantren' is read but never set; did you mean 'lantern'?");
    assert_contains(run.err, "story.json:3:9: error: music: the file 'tune.ogg' is missing");
    assert_contains(run.err, "story.json:4:");
    assert_contains(run.err, "story.json:5:");
    assert_contains(run.err, "no node has the ending 'god'; did you mean 'good'?");
    assert_contains(run.err, "no door leads to the map 'inn.tmj'");
    assert_contains(run.out, "3 errors");
    assert_int_equal(run.status, 1);
}

static void unused_story_flags_are_placed_in_the_story_file(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{}}");
    Run run = check_story("{'dialogues':['ann.json'],\n'flags':{'a':1},\n'hostFlags':{'b':[1]}}");
    assert_contains(run.err, "story.json:2:14: warning: starting value: flag 'a' is set but never");
    assert_contains(run.err, "story.json:3:18: warning: hostFlags: flag 'b' is set but never read");
}

static void self_flags_belong_to_each_entity(void **state)
{
    (void)state;
    write_json("slime.json", "{'entry':{'WSFlagName':'SELF.dead'}}");
#define SLIME FILE_PROPERTY("chatConfig", "slime.json")
    const char *plain = object("monster", "slime2", 6, 2, SLIME);
    const char *mortal =
        object("monster", "slime1", 3, 2, SLIME "," PROPERTY("presentIf", "!GETBOOL(SELF.dead)"));
    assert_string_equal(check_map(formatted("%s,\n%s", mortal, plain)).err, "");

    Run run = check_map(formatted("%s,\n%s", object("monster", "slime1", 3, 2, SLIME), plain));
    assert_contains(run.err, "'slime1.dead' is set but never read");
    assert_string_equal(run.out, "1 warning.\n");

    const char *gate = object("prop", "gate", 9, 2, PROPERTY("presentIf", "GETBOOL(slime3.dead)"));
    run = check_map(formatted("%s,\n%s,\n%s", mortal, plain, gate));
    assert_contains(run.err, "presentIf of 'gate': flag 'slime3.dead' is read but never set");
    assert_string_equal(run.out, "1 warning.\n");
}

static void an_entity_may_start_anywhere(void **state)
{
    (void)state;
    write_json("ann.json", "{'hello':{'words':'Hello'}}");
    Run run =
        check_map(object("npc", "ann", 3, 2,
                         FILE_PROPERTY("chatConfig", "ann.json") "," PROPERTY("entry", "hello")));
    assert_string_equal(run.err, "");
}

static void dialogue_inside_a_map_is_placed_by_map_entity_and_node(void **state)
{
    (void)state;
    Run run =
        check_map(object("npc", "ann", 3, 2, PROPERTY("chatConfig", "{`entry`:{},`lost`:{}}")));
    assert_contains(run.err, "room.tmj:3:");
    assert_contains(run.err, "warning: chatConfig of 'ann': node 'lost': no link reaches it");

    run = check_map(object("npc", "ann", 3, 2,
                           PROPERTY("chatConfig", "{`entry`:{`words`:`{GETBOOL(met)}`,"
                                                  "`WSFlagName`:`SETBOOL(met`},`lost`:{}}")));
    assert_lacks(run.err, "never set");
    assert_string_equal(run.out, "1 error and 1 warning.\n");
}

static void broken_maps_are_errors(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{}}");
    write_map("inn.tmj", NULL);
    const char *ann = object("npc", "ann", 3, 2, FILE_PROPERTY("chatConfig", "ann.json"));
    Run run = check_map(formatted(
        "%s,\n%s,\n%s,\n%s", ann, ann,
        object("prop", "cat", 6, 2, FILE_PROPERTY("sprite", "cat.png")),
        object("door", "in", 9, 2, FILE_PROPERTY("to", "inn.tmj") "," PROPERTY("spawn", "strat"))));
    assert_contains(run.err, "error: duplicate name");
    assert_contains(run.err, "error: sprite: the file 'cat.png' is missing");
    assert_contains(run.err, "did you mean 'start'?");
    assert_string_equal(run.out, "3 errors.\n");
    assert_int_equal(run.status, 1);

    run = check_map(object("door", "out", 9, 2, FILE_PROPERTY("to", "moon.tmj")));
    assert_contains(run.err, "moon.tmj");
    assert_int_not_equal(run.status, 0);
}

static void a_missing_tileset_image_is_one_error(void **state)
{
    (void)state;
    write_json("room.tmj",
               "{'type':'map','orientation':'orthogonal','width':2,'height':1,"
               "'tilewidth':16,'tileheight':16,'layers':[{'type':'tilelayer','width':2,"
               "'height':1,'data':[1,2]}],'tilesets':[{'firstgid':1,'image':'grass.png',"
               "'imagewidth':32,'imageheight':16,'tilewidth':16,'tileheight':16,'columns':2,"
               "'tilecount':2}]}");
    Run run = run_command("hearsay check room.tmj");
    assert_contains(run.err, "error: image: the file 'grass.png' is missing");
    assert_contains(run.out, "1 error");
}

static void an_unreadable_file_sets_off_no_warnings(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{'words':'{GETBOOL(met)}','accept':'bo'}}");
    write_json("bo.json", "{'entry':{'WSFlagName':'met'");
    Run run = check_story("{'dialogues':['ann.json','bo.json']}");
    assert_string_equal(run.out, "1 error.\n");
    assert_int_equal(run.status, 2);
}

static void a_file_that_is_named_but_missing_is_an_ordinary_error(void **state)
{
    (void)state;
    write_json("ann.json", "{'entry':{'words':'{GETBOOL(met)}','accept':'bo'}}");
    Run run = check_story("{'dialogues':['ann.json','nowhere.json'],'start':'nowhere.tmj'}");
    assert_string_equal(run.out, "2 errors.\n");
    assert_int_equal(run.status, 1);
}

static void the_index_lists_each_node_once_as_setter_and_once_as_reader(void **state)
{
    (void)state;
    HearsayWorld *world = hearsay_create(NULL);
    const HearsaySource source = {
        .name = "slime",
        .text = quoted("{'entry':{'WSFlagName':'ADDINT(n, 1); SETINT(n, GETINT(n) * GETINT(n))'},"
                       "'die':{'WSFlagName':'SELF.dead','words':'{GETINT(n)}'}}")};
    assert_int_equal(hearsay_load(world, &source, NULL), HEARSAY_OK);
    assert_int_equal(hearsay_attach(world, "one", "slime"), HEARSAY_OK);
    assert_int_equal(hearsay_attach(world, "two", "slime"), HEARSAY_OK);
    HsUsage usage;
    assert_true(hs_usage_build(&usage, world));

    uint32_t n = hs_find_flag(world, "n");
    assert_int_equal(hs_count_uses(&usage, n, true), 1);
    assert_int_equal(hs_count_uses(&usage, n, false), 2);
    const HsFlagUse *use = hs_first_use(&usage, hs_find_flag(world, "two.dead"));
    assert_non_null(use);
    assert_true(use->sets);
    assert_string_equal(use->entity, "two");
    assert_string_equal(hs_node_id(use->config, use->node), "die");
    assert_null(hs_next_use(&usage, use));
    assert_null(hs_first_use(&usage, HS_NONE));
    hs_usage_free(&usage);
    hearsay_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_story_file_sets_and_reads_flags),
        cmocka_unit_test(directions_must_name_someone_and_somewhere),
        cmocka_unit_test(the_game_key_is_checked),
        cmocka_unit_test(unused_story_flags_are_placed_in_the_story_file),
        cmocka_unit_test(self_flags_belong_to_each_entity),
        cmocka_unit_test(an_entity_may_start_anywhere),
        cmocka_unit_test(dialogue_inside_a_map_is_placed_by_map_entity_and_node),
        cmocka_unit_test(broken_maps_are_errors),
        cmocka_unit_test(a_missing_tileset_image_is_one_error),
        cmocka_unit_test(an_unreadable_file_sets_off_no_warnings),
        cmocka_unit_test(a_file_that_is_named_but_missing_is_an_ordinary_error),
        cmocka_unit_test(the_index_lists_each_node_once_as_setter_and_once_as_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
