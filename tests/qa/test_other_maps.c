// Maps as other people make them: with a project's classes, another game's walls, or in XML.
#include "stories.h"

#define TALKS PROPERTY("chatConfig", "{`entry`:{`words`:`Hi`}}")
#define ACROSS "'x':32,'y':0,'width':16,'height':16"
#define CELLS "'type':'tilelayer','data':[0,0,1,0,0]"
#define TRUE_PROPERTY(name) "'properties':[{'name':'" name "','type':'bool','value':true}]"
#define ROCK                                                                                       \
    "{'name':'Rock','type':'class','members':[{'name':'solid','type':'bool','value':true}]}"

// The hero is at one end of a corridor, and ann at the other. `layer` may put a wall between.
static void write_corridor(const char *layer, const char *tile, const char *ann)
{
    scratch_file("game/maps/t.png", "");
    write_json("game/story.json", "{'start':'maps/m.tmj'}");
    write_json("game/maps/m.tmj",
               formatted("{'width':5,'height':1,'tilewidth':16,'tileheight':16,'tilesets':[{"
                         "'firstgid':1,'image':'t.png','tiles':[{'id':0,%s}]}],'layers':[%s,"
                         "{'type':'objectgroup','objects':[%s,%s]}]}",
                         tile, layer, object("spawn", "start", 0, 0, ""),
                         object("npc", "ann", 4, 0, formatted(TALKS ",%s", ann))));
}

static const char *one_object(const char *members)
{
    return formatted("{'type':'objectgroup','objects':[{" ACROSS ",%s}]}", members);
}

static bool is_walled(void)
{
    Run run = run_command("hearsay explore game/story.json");
    assert_in_range(run.status, 0, 1);
    return run.status == 1;
}

static const char *checked(void)
{
    Run run = run_command("hearsay check game/story.json");
    return formatted("%s%s", run.out, run.err);
}

static int remove_game(void **state)
{
    (void)state;
    return run_command("rm -rf game").status;
}

static void a_class_in_the_project_makes_walls(void **state)
{
    (void)state;
    const char *cases[][2] = {{one_object("'type':'Rock'"), ""},
                              {"{" CELLS ",'class':'Rock'}", ""},
                              {"{" CELLS "}", "'type':'Rock'"},
                              {one_object("'gid':1,'rotation':90"), "'class':'Rock'"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        write_corridor(cases[i][0], cases[i][1], "");
        write_json("game/a.tiled-project", "{'folders':['other'],'propertyTypes':[" ROCK "]}");
        assert_false(is_walled());
        write_json("game/a.tiled-project", "{'folders':['maps'],'propertyTypes':[" ROCK "]}");
        assert_true(is_walled());
    }
    write_corridor(one_object("'type':'Rock','properties':{'solid':false}"), "", "");
    assert_false(is_walled());
    write_json("game/a.tiled-project", "{'propertyTypes':[");
    assert_contains(checked(), "walls may be missing");
}

static void a_file_of_object_types_does_too(void **state)
{
    (void)state;
    write_corridor(one_object("'type':'Rock'"), "", "");
    write_json("game/maps/a.tiled-project", "{'objectTypesFile':'types'}");
    write_json("game/maps/types", "[{'name':'Rock'," TRUE_PROPERTY("solid") "}]");
    assert_true(is_walled());
#ifdef HS_HAVE_EXPAT
    write_json("game/maps/types", "<objecttypes><objecttype name='Rock'><property name='solid' "
                                  "type='bool' default='true'/></objecttype></objecttypes>");
    assert_true(is_walled());
#endif
}

static void the_shipped_project_changes_nothing(void **state)
{
    (void)state;
    write_corridor(one_object("'type':'npc','name':'ann'"), "", PROPERTY("triger", "use"));
    const char *alone = checked();
    assert_contains(alone, "did you mean 'trigger'");
    run_command("cp '" SOURCE_DIR "/maps/hearsay.tiled-project' game");
    assert_string_equal(checked(), alone);
}

static void a_layer_of_the_class_solid_blocks(void **state)
{
    (void)state;
    write_corridor("{" CELLS ",'class':'Solid'}", "", "");
    assert_true(is_walled());
    write_corridor("{'type':'group','class':'solid','layers':[{" CELLS "}]}", "", "");
    assert_true(is_walled());
}

static void following_the_advice_makes_foreign_walls_block(void **state)
{
    (void)state;
    const char *cases[][3] = {{one_object("'type':'collision'"), "", "collision"},
                              {one_object("'name':'Stone wall 2'"), "", "Stone wall 2"},
                              {one_object(TRUE_PROPERTY("isBlocking")), "", "isBlocking"},
                              {"{'name':'Collisions','objects':[{" ACROSS "}]}", "", "Collisions"},
                              {"{" CELLS ",'name':'WallLayer'}", "", "WallLayer"},
                              {"{'name':'obstacles','layers':[{" CELLS "}]}", "", "obstacles"},
                              {"{" CELLS "}", TRUE_PROPERTY("collides"), "collides"},
                              {"{" CELLS "}", "'properties':{'walkable':'false'}", "!walkable"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        write_corridor(cases[i][0], cases[i][1], "");
        const char *advice = formatted("'walls': ['%s']", cases[i][2]);
        assert_int_equal(count_of(checked(), quoted(advice)), 1);
        assert_false(is_walled());
        write_json("game/story.json", formatted("{'start':'maps/m.tmj',%s}", advice));
        assert_lacks(checked(), "warning:");
        assert_true(is_walled());
    }
    write_json("game/story.json", "{'start':'maps/m.tmj','walls':'colision'}");
    assert_contains(checked(), "'colision' makes no walls");
}

static void what_is_no_wall_or_already_one_gets_no_advice(void **state)
{
    (void)state;
    const char *layers[] = {one_object("'name':'wall torch'"), one_object("'type':'NoCollision'"),
                            one_object("'type':'wall','properties':{'solid':false}"),
                            "{" CELLS ",'name':'wallpaper'}",
                            "{" CELLS ",'name':'walls'},{" CELLS ",'class':'solid'}"};
    for (size_t i = 0; i < HS_COUNT(layers); i++) {
        write_corridor(layers[i], "", "");
        assert_lacks(checked(), "warning:");
    }
}

static void an_enum_saved_as_a_number_is_read_or_explained(void **state)
{
    (void)state;
    write_corridor("{" CELLS "}", "",
                   "{'name':'trigger','type':'int','value':1,'propertytype':'T'}");
    assert_contains(checked(), "the enum 'T' uses number storage");
    write_json("game/a.tiled-project", "{'propertyTypes':[{'name':'T','values':['x','use']}]}");
    assert_lacks(checked(), "error:");
    write_json("game/a.tiled-project", "{'propertyTypes':[{'name':'T','values':['use','x']}]}");
    assert_contains(checked(), "not 'x'");
}

static void a_world_is_named_in_one_message(void **state)
{
    (void)state;
    write_json("game/a.world", "{'maps':[{'fileName':'m.tmj'}],'type':'world'}");
    write_json("game/b.world", "{'patterns':[{'regexp':'m'}]}");
    write_json("game/story.json", "{'start':'a.world'}");
    static const char *const files[] = {"a.world", "b.world", "story.json"};
    for (size_t i = 0; i < HS_COUNT(files); i++) {
        Run run = run_command("hearsay check game/%s 2>&1", files[i]);
        assert_int_equal(count_of(run.out, "error:"), 1);
        assert_contains(run.out, "a Tiled world, which is not read");
    }
}

static void doors_join_xml_and_json_maps(void **state)
{
    (void)state;
#ifndef HS_HAVE_EXPAT
    skip();
#endif
    write_corridor("{" CELLS "}", "", "");
    write_json("game/hall.tmx",
               "<map width='4' height='1' tilewidth='16' tileheight='16'><objectgroup>"
               "<object type='door' name='out' "
               "x='48' width='16' height='16'><properties>"
               "<property name='to' type='file' value='maps/m.tmj'/></properties></object>"
               "</objectgroup></map>");
    Run run = run_command("printf 'door out\\ntalk ann' | hearsay play game/hall.tmx --route -");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "Hi");
    write_json("game/a.tsx", "<tileset/>");
    assert_contains(run_command("hearsay play game/a.tsx").err, "this is a Tiled tileset");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_class_in_the_project_makes_walls, remove_game),
        cmocka_unit_test_teardown(a_file_of_object_types_does_too, remove_game),
        cmocka_unit_test_teardown(the_shipped_project_changes_nothing, remove_game),
        cmocka_unit_test_teardown(a_layer_of_the_class_solid_blocks, remove_game),
        cmocka_unit_test_teardown(following_the_advice_makes_foreign_walls_block, remove_game),
        cmocka_unit_test_teardown(what_is_no_wall_or_already_one_gets_no_advice, remove_game),
        cmocka_unit_test_teardown(an_enum_saved_as_a_number_is_read_or_explained, remove_game),
        cmocka_unit_test_teardown(a_world_is_named_in_one_message, remove_game),
        cmocka_unit_test_teardown(doors_join_xml_and_json_maps, remove_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
