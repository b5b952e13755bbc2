// Opening stories: story files, entities, doors, and the mistakes that people make in them.
#include "fixtures.h"

#define TALKS FILE_PROPERTY("chatConfig", "hi.json")

static void write_hi(void)
{
    write_json("hi.json", "{'entry':{'words':'Hi.'},'other':{'words':'Ho.'}}");
}

static void reads_maps_through_doors(void **state)
{
    (void)state;
    HsStory *story = open_story(write_two_maps());
    assert_string_equal(last_problems(), "");
    assert_string_equal(story->title, "Two");
    assert_int_equal(story->maps.count, 2);
    assert_int_equal(hs_program_count(story->world), 3); // radio.json is named twice.
    assert_int_equal(story->files.count, 7);
    assert_int_equal(hearsay_get_int(story->world, "coins"), 3);
    assert_string_equal(story->spawn->name, "start");

    const HsDoor *down = &story->map->doors.at[0];
    assert_string_equal(down->to->name, "below/cave.tmj");
    assert_string_equal(down->spawn->name, "foot");
    assert_ptr_equal(down->to->doors.at[0].to, story->map);
    assert_string_equal(down->to->doors.at[0].spawn->name, "well");

    const HsActor *smith = hs_find_actor(story->map, "smith");
    assert_true(smith->solid && smith->range == 32 && smith->trigger == HS_TRIGGER_TOUCH &&
                smith->behaviour == HS_STILL);
    assert_string_equal(hs_find_binding(story->world, "smith", NULL)->program->name, "smith");
    hs_story_enter(story, down->to, down->spawn);
    assert_string_equal(hs_find_binding(story->world, "smith", NULL)->program->name, "smith_below");
    hs_story_close(story);
}

static void forgives_how_people_type(void **state)
{
    (void)state;
    write_json("talk/номер 1.json",
               "{'entry':{'words':'{GETINT(n)} {GETBOOL(on)} {GETINT(hour)}'}}");
    const char *properties = formatted(
        "%s,%s,%s,%s,%s,%s,%s", PROPERTY("CHATCONFIG", "..\\\\talk\\\\номер 1.json"),
        PROPERTY("Trigger", " Use "), PROPERTY("behavior", "CHASE"), PROPERTY("range", "40"),
        PROPERTY("solid", "False"), PROPERTY("presentIf", " "), PROPERTY("entry", ""));
    write_sized_map("maps/a b.tmj", 9, 9, object("NPC", "ann", 1, 1, properties), NULL);
    HsStory *story = open_story(write_json(
        "lenient.json",
        "\xEF\xBB\xBF{ // comment\r\n'Start':'maps\\\\a b.tmj','FLAGS':{'n':'5','on':'True',},"
        "'always':'GETINT(n) > 0','hostflags':{'hour':['1',2.0]},'title':null,}"));
    assert_string_equal(last_problems(), "");
    const HsActor *ann = hs_find_actor(story->map, "ann");
    assert_string_equal(ann->config->name, "номер 1");
    assert_true(!ann->solid && ann->range == 40 && ann->trigger == HS_TRIGGER_USE &&
                ann->behaviour == HS_CHASE && ann->entry_node == 0);
    assert_int_equal(hearsay_get_int(story->world, "n"), 5);
    assert_true(hearsay_get_bool(story->world, "on"));
    assert_int_equal(story->always.count, 1);
    assert_int_equal(story->host_flags.at[0].values.at[0].type, HEARSAY_INT);
    assert_int_equal(story->host_flags.at[0].values.at[1].number, 2);
    hs_story_close(story);
}

static void single_backslashes_in_paths_are_read_as_typed(void **state)
{
    (void)state;
    write_json("win/new/inn/hi.json", "{'entry':{'words':'Hi.'}}");
    write_sized_map("win/maps/town.tmj", 9, 9,
                    object("npc", "ann", 1, 1,
                           FILE_PROPERTY("chatConfig", "..\\new\\inn\\hi.json") "," PROPERTY(
                               "displayName", "C:\\Users\\tom\\me.png")),
                    NULL);
    HsStory *story = open_story(write_json(
        "win/story.json", "{'title':'See C:\\Users\\new\\map.png','start':'.\\maps\\town.tmj'}"));
    assert_string_equal(last_problems(), "");
    assert_non_null(story->map->actors.at[0].config);
    assert_string_equal(story->map->actors.at[0].display_name, "C:\\Users\\tom\\me.png");
    assert_string_equal(story->title, "See C:\\Users\\new\\map.png");
    hs_story_close(story);
}

static void single_backslashes_in_dialogue_are_refused(void **state)
{
    (void)state;
    const char *config = "{'entry': {'words': 'Look in C:\\Users\\me\\map.png'}}";
    assert_null(try_story(write_json("a.json", config), NULL));
    assert_contains(last_problems(), "a.json:1:32: error: JSON has no such escape");
    assert_null(try_story(write_json("lists.json", "{'dialogues':['a.json']}"), NULL));
    assert_contains(last_problems(), "a.json:1:32: error: JSON has no such escape");
    const char *property = formatted("{'name':'chatConfig','type':'class','value':%s}", config);
    assert_null(try_story(
        write_sized_map("inline.tmj", 9, 9, object("npc", "ann", 1, 1, property), NULL), NULL));
    assert_contains(last_problems(), "chatConfig of 'ann': JSON has no such escape");
}

static void opens_a_map_made_for_another_game(void **state)
{
    (void)state;
    write_hi();
    HsStory *story = open_story(write_sized_map(
        "foreign.tmj", 9, 9, object("npc", "", 1, 1, ""),
        object("npc", "", 2, 1, PROPERTY("hp", "3")), object("monster", "rat", 3, 1, ""),
        object("monster", "rat", 4, 1, ""), object("npc", "ann", 5, 1, ""),
        object("npc", "ann", 6, 1, TALKS),
        object("prop", "trap", 7, 1, PROPERTY("trigger", "on_step")),
        object("door", "", 1, 3, PROPERTY("target", "level2")), object("door", "exit", 2, 3, ""),
        object("spawn", "", 1, 5, ""), object("spawn", "", 2, 5, ""), NULL));
    assert_int_equal(story->map->actors.count, 3);
    assert_non_null(hs_find_actor(story->map, "ann")->config);
    assert_int_equal(story->map->doors.count, 0);
    assert_true(story->spawn->box.x == 16);
    hs_story_close(story);
}

static void reports_every_mistake_at_once(void **state)
{
    (void)state;
    write_hi();
    write_sized_map(
        "wrong.tmj", 9, 9, object("npc", "ann", 1, 1, TALKS), object("npc", "ann", 2, 1, TALKS),
        object("npc", "", 3, 1, TALKS),
        object("npc", "bo", 4, 1,
               TALKS "," PROPERTY("trigger", "tuch") "," PROPERTY("range", "-1")),
        object("npc", "cy", 5, 1,
               TALKS "," PROPERTY("entry", "othre") "," PROPERTY("presentIf", "1 +")),
        object("npc", "di", 6, 1, PROPERTY("chatConfig", "{`entry`:{`nextItems`:[`x`]}}")),
        object("npc", "ed", 7, 1,
               FILE_PROPERTY("chatConfig", "gone.json") "," PROPERTY("presntIf", "1")),
        object("", "flo", 8, 1, TALKS), object("spawn", "porch", 1, 2, ""),
        object("door", "a", 1, 3, FILE_PROPERTY("to", "wrong.tmj") "," PROPERTY("spawn", "porhc")),
        object("door", "b", 2, 3, FILE_PROPERTY("to", "gone.tmj")),
        object("door", "c", 3, 3, PROPERTY("spawn", "porch")), NULL);
    const char *path =
        write_json("wrong.json", "{'start':'wrong.tmj','titel':'x','flags':{'f':[5],'e':null},\n"
                                 "'hostFlags':{'g':[1,true],'h':[]},'always':[7],'game':[]}");
    assert_null(try_story(path, NULL));
    static const char *const expected[] = {
        "wrong.tmj:3:1: error: duplicate name",
        "has a chatConfig but no name",
        "'trigger' of 'bo' must be touch, range or use, not 'tuch'; did you mean 'touch'?",
        "'range' of 'bo' must be a number",
        "has no such node; did you mean 'other'?",
        "error: chatConfig of 'di'",
        "gone.json': there is no such file",
        "warning: unknown property 'presntIf' on 'ed'; did you mean 'presentIf'?",
        "warning: 'flo' has a chatConfig but cannot talk",
        "no such spawn; did you mean 'porch'?",
        "cannot read the map",
        "door 'c' needs the property 'to'",
        "unknown field 'titel'; did you mean 'title'?",
        "wrong.json:1:47: error: a value of flag 'f'",
        "warning: flag 'e' is null",
        "flag 'g' is used as two types",
        "host flag 'h' needs at least one value",
        "an 'always' rule must be a string",
        "'game' must be an object",
    };
    for (size_t i = 0; i < HS_COUNT(expected); i++) {
        assert_contains(last_problems(), expected[i]);
    }
    HsStory *story = try_story(path, &(HsStoryOptions){.despite_errors = true});
    assert_non_null(story);
    assert_non_null(hs_find_actor(story->map, "di")->config);
    hs_story_close(story);
}

static void tells_files_apart_by_content(void **state)
{
    (void)state;
    static const char *const refused[][2] = {
        {"{'$format':1,'dice':'0000000000000000','flags':{}}", "a saved game"},
        {"{'Settings':{},'Packages':[]}", "hearsay import articy"},
        {"{'type':'tileset','tilewidth':16}", "a Tiled tileset"},
        {"<?xml version='1.0'?><html></html>", "not a Tiled map"},
        {"{'tilesets':[],'tilewidth':16}", "it has no 'layers'"},
        {"{'title':'Only'}", "a story needs 'start'"},
        {"{'$format':2,'start':'x.tmj'}", "newer"},
        {"{'dialogues':['kind.txt']}", "is a story file, not a dialogue file"},
        {"", "empty"},
    };
    for (size_t i = 0; i < HS_COUNT(refused); i++) {
        assert_null(try_story(write_json("kind.txt", refused[i][0]), NULL));
        assert_contains(last_problems(), refused[i][1]);
    }
    HsStory *story = open_story(write_json(
        "kind.txt",
        "{'start':{'words':'a','tags':{'data':[1,2]}},'layers':{},'dialogues':{},'dice':{}}"));
    assert_int_equal(story->unplaced.at[0].config->nodes.count, 4);
    hs_story_close(story);
    story = open_story(write_json(
        "kind.txt", "{'layers':{'words':'Onions have them.'},'orientation':{'words':'North.'}}"));
    assert_null(story->map);
    hs_story_close(story);
    story = open_story(write_sized_map("kind.txt", 2, 2, NULL));
    assert_non_null(story->map);
    hs_story_close(story);
}

static void copies_of_an_inline_config_are_one(void **state)
{
    (void)state;
#define SHARED PROPERTY("chatConfig", "{`$name`:`slime`,`entry`:{`words`:`Blub.`}}")
#define OWN PROPERTY("chatConfig", "{`entry`:{`words`:`Hi.`}}")
    write_sized_map("b.tmj", 9, 9, object("npc", "ann", 1, 1, OWN), NULL);
    HsStory *story = open_story(write_sized_map(
        "a.tmj", 9, 9, object("monster", "s1", 1, 1, SHARED), object("monster", "s2", 2, 1, SHARED),
        object("npc", "ann", 3, 1, OWN), object("npc", "bo", 4, 1, OWN),
        object("door", "", 1, 3, FILE_PROPERTY("to", "b.tmj")),
        object("door", "", 2, 3, FILE_PROPERTY("to", "./b.tmj")), NULL));
    assert_int_equal(hs_program_count(story->world), 3);
    assert_string_equal(hs_find_actor(story->map, "bo")->config->name, "bo");
    assert_string_equal(story->map->doors.at[0].name, "b");
    assert_string_equal(story->map->doors.at[0].twin->name, "b#2");
    hs_story_close(story);
}

static void follows_a_long_chain_of_maps(void **state)
{
    (void)state;
    enum { COUNT = 1500 };
    write_hi();
    for (int i = 0; i < COUNT; i++) {
        write_sized_map(
            formatted("m%d.tmj", i), 4, 4, object("npc", "ann", 1, 1, TALKS),
            object("door", "on", 2, 2, formatted(FILE_PROPERTY("to", "m%d.tmj"), (i + 1) % COUNT)),
            NULL);
    }
    HsStory *story = open_story(scratch_path("m0.tmj"));
    assert_int_equal(story->maps.count, COUNT);
    assert_int_equal(hs_binding_count(story->world), 1);
    hs_story_close(story);
}

static void a_room_is_made_for_dialogue_files(void **state)
{
    (void)state;
    write_hi();
    HsStory *story = try_story(scratch_path("hi.json"), &(HsStoryOptions){.room = true});
    assert_non_null(story);
    assert_ptr_equal(hs_find_character(story, "hi")->map, story->map);
    assert_non_null(story->spawn);
    hs_story_close(story);
}

static void switches_language(void **state)
{
    (void)state;
    HsProblems problems = {0};
    HsStory *story = try_story(write_two_maps(), &(HsStoryOptions){.language = "RU"});
    assert_non_null(story);
    assert_false(hs_story_set_language(story, "fr", &problems));
    assert_contains(take_problems(&problems), "no translation 'fr': the story has ru");
    assert_string_equal(hearsay_translate(story->world, "radio/entry", "Static."), "Шум.");
    assert_true(hs_story_set_language(story, NULL, &problems));
    assert_string_equal(hearsay_translate(story->world, "radio/entry", "Static."), "Static.");
    hs_story_close(story);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_maps_through_doors),
        cmocka_unit_test(forgives_how_people_type),
        cmocka_unit_test(single_backslashes_in_paths_are_read_as_typed),
        cmocka_unit_test(single_backslashes_in_dialogue_are_refused),
        cmocka_unit_test(opens_a_map_made_for_another_game),
        cmocka_unit_test(reports_every_mistake_at_once),
        cmocka_unit_test(tells_files_apart_by_content),
        cmocka_unit_test(copies_of_an_inline_config_are_one),
        cmocka_unit_test(follows_a_long_chain_of_maps),
        cmocka_unit_test(a_room_is_made_for_dialogue_files),
        cmocka_unit_test(switches_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
