// Maps that are wrong, of another kind, or at the limits.
#include "tiled/maps.h"

#include <sys/resource.h>

static const char *with_tileset(const char *name)
{
    return formatted("{" SMALL ",'layers':[],'tilesets':[{'firstgid':1,'source':'%s'}]}", name);
}

static void other_kinds_of_map(void **state)
{
    (void)state;
    const char *text = refusal("{'orientation':'isometric','layers':[]}");
    assert_contains(text, "map.tmj:1:16: error: this map is isometric");
    assert_contains(text, "set Orientation to Orthogonal");
    assert_contains(refusal("{'orientation':'hexagonal','layers':[]}"), "is hexagonal");
    assert_contains(refusal("{'maps':[{'fileName':'a.tmj'}]}"), "a Tiled world");
    assert_contains(refusal("{'entry':{}}"), "not a Tiled map");
    assert_contains(refusal(""), "empty");
}

static void wrong_fields(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{'name':'a',\n'data':[1,2,3]}",
         ":2:8: error: the data of layer 'a' has 3 cells, but 2 by 2"},
        {"{'data':[1,2,3,4,5]}", "has 5 cells"},
        {"{'data':[1,\n4294967296,0,0]}", ":2:1: error: a tile id must be"},
        {"{'data':[1,1.5,0,0]}", "a tile id must be"},
        {"{'data':'A?AA'}", "is not valid base64"},
        {"{'data':'AAAA'}", "holds fewer cells"},
        {"{'data':'AAAA','compression':'lzma'}", "unknown 'compression'"},
        {"{'type':'tilelayer'}", "needs 'data'"},
        {"{'data':[],'width':-1}", "'width' must be at least 0"},
        {"{'objects':[{'x':'left'}]}", "'x' must be a number"},
        {"{'objects':[{'x':1e300}]}", "'x' is too large"},
        {"{'objects':[7]}", "an object must be a JSON object"},
        {"{'objects':{}}", "'objects' must be a list"},
        {"{'objects':[{'x':1,'x':2}]}", "duplicate key 'x'"},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_contains(refusal(small_map("", cases[i][0])), cases[i][1]);
    }
    assert_contains(refusal("{'tilewidth':0,'tileheight':8,'layers':[]}"), "at least 1");
    assert_contains(refusal("{'tilewidth':8,'tileheight':8,'layers':[]}"), "needs a 'width'");
    open_map(small_map("'tilecount':4", "{'data':[4,5,6,0]}"));
    assert_contains(reported(), "warning: no tileset has an image for tile 5");
}

static void missing_and_mistaken_files(void **state)
{
    (void)state;
    assert_contains(refusal(with_tileset("gone.tsj")), "gone.tsj': there is no such file");
    assert_contains(refusal(small_map("", object_layer("{'template':'gone.tj'}"))), "gone.tj");
    scratch_file("talk.json", "{\"entry\":{}}");
    assert_contains(refusal(with_tileset("talk.json")), "is not a Tiled tileset");
    assert_contains(refusal(small_map("", object_layer("{'template':'talk.json'}"))),
                    "not a Tiled template");
    assert_int_equal(open_map(with_tileset(":/automap-tiles.tsx"))->files.count, 1);
}

static void cycles(void **state)
{
    (void)state;
    assert_contains(refusal(with_tileset("map.tmj")), "cycle");
    scratch_file("a.tsj", quoted("{'source':'b.tsj'}"));
    scratch_file("b.tsj", quoted("{'source':'./a.tsj'}"));
    assert_contains(refusal(with_tileset("a.tsj")), "b.tsj:1:11: error: the tileset");
    scratch_file("a.tj", quoted("{'object':{'template':'a.tj'}}"));
    assert_contains(refusal(small_map("", object_layer("{'template':'a.tj'}"))), "cycle");
    scratch_file("b.tj", quoted("{'object':{},'tileset':{'source':'c.tsj'}}"));
    scratch_file("c.tsj",
                 quoted("{'tiles':[{'id':0,'objectgroup':{'objects':[{'template':'b.tj'}]}}]}"));
    assert_contains(refusal(with_tileset("c.tsj")), "cycle");
    scratch_file("e.tj", quoted("{'object':{'gid':1},'tileset':{'tiles':[{'id':0,'objectgroup':"
                                "{'objects':[{'template':'e.tj'}]}}]}}"));
    assert_contains(refusal(small_map("", object_layer("{'template':'e.tj'}"))), "cycle");
    // Through a link, the same file has a new name each time.
    scratch_file("d.tsj", quoted("{'source':'here/d.tsj'}"));
    assert_int_equal(run_command("ln -s . here").status, 0);
    assert_contains(refusal(with_tileset("d.tsj")), "cycle");
}

static void bad_xml(void **state)
{
    (void)state;
#ifdef HS_HAVE_EXPAT
    scratch_file("a.tsx", "<tileset>\n<tile></tileset>");
    assert_contains(refusal(with_tileset("a.tsx")), "a.tsx:2:9: error: this is not valid XML");
    scratch_file("a.tsx", "<!DOCTYPE a [<!ENTITY b 'c'>]><tileset name='&b;'/>");
    assert_contains(refusal(with_tileset("a.tsx")), "entities");
    scratch_file("a.tsx", repeated("<a>", 300));
    assert_contains(refusal(with_tileset("a.tsx")), "nested too deeply");
    scratch_file("a.tsx", "<map tilewidth='8'/>");
    assert_contains(refusal(with_tileset("a.tsx")), "is not a Tiled tileset");
#else
    skip();
#endif
}

static void past_the_limits(void **state)
{
    (void)state;
    assert_contains(
        refusal("{'width':100000,'height':100000,'tilewidth':1,'tileheight':1,'layers':[]}"),
        "100000 by 100000 cells, and the limit is");
    assert_contains(refusal(small_map("", "{'width':9000,'height':9000,'data':[]}")), "too large");
    assert_contains(
        refusal(small_map("", "{'type':'tilelayer','chunks':["
                              "{'x':0,'y':0,'width':1,'height':1,'data':[1]},"
                              "{'x':99999,'y':99999,'width':1,'height':1,'data':[1]}]}")),
        "too large");
    const char *sparse = "{'type':'tilelayer','chunks':[{'width':1,'height':1,'data':[1]},"
                         "{'x':8000,'y':8000,'width':1,'height':1,'data':[1]}]},";
    assert_contains(refusal(small_map("", repeated(sparse, 3))), "in all its layers together");
    assert_contains(refusal(small_map("", repeated("{'layers':[", 200))), "nested too deeply");
}

static void a_very_large_map_as_numbers(void **state)
{
    (void)state;
    HsBuffer text = {0};
    hs_buffer_put(&text, quoted("{'width':4096,'height':4096,'tilewidth':16,'tileheight':16,"
                                "'tilesets':[{" SHEET ",'tiles':[{'id':2,'type':'solid'}]}],"
                                "'layers':[{'data':["));
    for (int i = 1; i < 4096 * 4096; i++) {
        hs_buffer_add(&text, "12, ", 4);
    }
    hs_buffer_put(&text, "3]}]}");
    const HsMap *map = open_text(text.text);
    hs_buffer_free(&text);
    assert_true(hs_map_blocks(map, (HsMapBox){65530, 65530, 1, 1}));
    assert_false(hs_map_blocks(map, (HsMapBox){65510, 65530, 1, 1}));
}

int main(void)
{
    // A sanitizer has reserved far more than this already, and then cannot live under the cap.
    if (!SANITIZED) {
        setrlimit(RLIMIT_AS, &(struct rlimit){1U << 30, 1U << 30});
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_kinds_of_map),
        cmocka_unit_test(wrong_fields),
        cmocka_unit_test(missing_and_mistaken_files),
        cmocka_unit_test(cycles),
        cmocka_unit_test(bad_xml),
        cmocka_unit_test(past_the_limits),
        cmocka_unit_test(a_very_large_map_as_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
