// Objects: where they are, what they inherit, and the walls that they and the tiles make.
#include "tiled/maps.h"

static const HsMapObject *objects_of(const char *tileset, const char *objects)
{
    return open_map(small_map(tileset, object_layer(objects)))->objects.at;
}

static void every_shape_has_its_bounds(void **state)
{
    (void)state;
    const HsMapObject *at = objects_of(
        "", "{'x':1,'y':2,'width':4,'height':6},{'x':1,'y':2,'width':4,'height':6,'rotation':90},"
            "{'x':1,'y':2,'width':4,'height':6,'ellipse':true},{'x':1,'y':2,'point':true},"
            "{'x':1,'y':2,'polyline':[{'x':0,'y':0},{'x':-3,'y':5}]},{'gid':1,'x':1,'y':2},"
            "{'gid':2147483649,'x':1,'y':2,'width':4,'height':6,'rotation':180},"
            "{'x':1,'y':2,'width':4,'height':6,'capsule':true}");
    assert_box(at[0].box, 1, 2, 4, 6);
    assert_box(at[1].box, -5, 2, 6, 4);
    assert_box(at[2].box, 1, 2, 4, 6);
    assert_box(at[3].box, 1, 2, 0, 0);
    assert_box(at[4].box, -2, 2, 3, 5);
    assert_box(at[5].box, 1, -14, 16, 16);
    assert_box(at[6].box, -3, 2, 4, 6);
    assert_box(at[7].box, 1, 2, 4, 6);
    at = objects_of("'objectalignment':'center','tileoffset':{'x':1,'y':0}",
                    "{'gid':1,'x':0,'y':0,'width':32,'height':8}");
    assert_box(at[0].box, -14, -4, 32, 8);
    const char *moved = formatted("{'type':'group','offsetx':10,'offsety':20,'layers':[%s]}",
                                  object_layer("{'x':1,'y':2,'class':'NPC'}"));
    const HsMap *map = open_map(small_map("", moved));
    assert_box(map->objects.at[0].box, 11, 22, 0, 0);
    assert_true(map->objects.at[0].role == HS_ROLE_NPC && map->layers.at[0].has_figures);
}

static void object_then_template_then_tile(void **state)
{
    (void)state;
    scratch_file("t/folk.tsj", quoted("{'name':'folk','image':'folk.png','tiles':[{'id':2,"
                                      "'type':'npc','properties':{'a':3,'b':3,'c':3}}]}"));
    scratch_file(
        "t/guard.tj",
        quoted("{'tileset':{'firstgid':1,'source':'folk.tsj'},'object':{'gid':3,"
               "'name':'guard','width':8,'height':8,'properties':[{'name':'a','value':2},"
               "{'name':'b','value':2},{'name':'talk','type':'file','value':'g.json'}]}}"));
    const HsMap *map = open_map(small_map(
        "'name':'own'",
        object_layer("{'template':'t/guard.tj','x':0,'y':8,'properties':[{'name':'A','value':1}]},"
                     "{'template':'t/guard.tj','name':'ann','gid':3,'type':'prop'}")));
    const HsMapObject *at = map->objects.at;
    assert_string_equal(hs_object_property(at, "a")->text, "1");
    assert_string_equal(hs_object_property(at, "b")->text, "2");
    assert_string_equal(hs_object_property(at, "c")->text, "3");
    assert_string_equal(hs_object_property(at, "talk")->path, scratch_path("t/g.json"));
    assert_string_equal(at[0].name, "guard");
    assert_int_equal(at[0].role, HS_ROLE_NPC);
    assert_box(at[0].box, 0, 0, 8, 8);
    assert_string_equal(map->tiles.at[at[0].cell].tileset->name, "folk");
    assert_string_equal(map->tiles.at[at[1].cell].tileset->name, "own");
    assert_true(at[1].role == HS_ROLE_PROP && strcmp(at[1].name, "ann") == 0);
    assert_null(hs_object_property(&at[1], "c"));
    assert_int_equal(map->files.count, 3);
}

// Returns the text of the object's config, then the line and column of its second byte.
static const char *opened(const HsMapObject *object)
{
    HsProblems problems = {0};
    HsSource inner;
    assert_true(
        hs_property_open(hs_object_property(object, "chatConfig"), "it", &inner, &problems));
    HsPlace place = hs_source_place(&inner, 1);
    const char *text = formatted("%s %d:%d", inner.text, place.line, place.column);
    hs_source_close(&inner);
    return text;
}

static void properties_open_as_sources(void **state)
{
    (void)state;
    const HsMapObject *at = objects_of(
        "", "{'properties':[{'name':'chatConfig','value':\n'{`a`:1}'}]},"
            "{'properties':[{'name':'chatConfig','type':'class','value':\n {'data':[1]}}]},"
            "{'chatConfig':\n{'c':3}}");
    assert_string_equal(opened(&at[0]), "{\"a\":1} 2:3");
    assert_string_equal(opened(&at[1]), "{\"data\":[1]} 3:3");
    assert_string_equal(opened(&at[2]), "{\"c\":3} 4:2");
    assert_true(at[2].properties[0].at[0].raw && !at[1].properties[0].at[0].raw);
    at = objects_of("", "{'properties':[{'name':'a','value':1},\n{'name':'a','value':2}]}");
    assert_string_equal(hs_object_property(at, "a")->text, "2");
    assert_contains(reported(), "duplicate property 'a': the one on line 2 is used");
}

static void xml_template(void **state)
{
    (void)state;
#ifdef HS_HAVE_EXPAT
    scratch_file("pond.tx", "<template><object name='pond' class='solid' width='8' height='4'>"
                            "<properties><property name='chatConfig' type='class'><properties>"
                            "<property name='entry' type='class'><properties>"
                            "<property name='once' type='bool' value='true'/>"
                            "<property name='words' value='Plop.'/></properties></property>"
                            "</properties></property></properties><ellipse/></object></template>");
    const HsMapObject *at = objects_of("", "{'template':'pond.tx','x':1,'y':1}");
    assert_true(at->role == HS_ROLE_SOLID && at->shape.kind == HS_SHAPE_POLYGON);
    assert_box(at->box, 1, 1, 8, 4);
    assert_contains(opened(at), quoted("{'entry':{'once':true,'words':'Plop.'}}"));
#else
    skip();
#endif
}

static bool blocked(const HsMap *map, double x, double y)
{
    return hs_map_blocks(map, (HsMapBox){x, y, 1, 1});
}

static bool keep_wall(void *box, const HsShape *wall)
{
    *(HsMapBox *)box = wall->box;
    return false;
}

static HsMapBox first_wall(const char *tileset, const char *layer)
{
    HsMapBox box = {0};
    hs_map_each_wall(open_map(small_map(tileset, layer)), (HsMapBox){-99, -99, 999, 999}, keep_wall,
                     &box);
    return box;
}

#define SOLID "'properties':[{'name':'solid','type':'bool','value':true}]"
#define SHAPED "'tiles':[{'id':0,'objectgroup':{'objects':[{'x':1,'y':2,'width':3,'height':4}]}}]"

static void solid_tiles_and_layers(void **state)
{
    (void)state;
    assert_box(first_wall("'tiles':[{'id':1," SOLID "}]", "{'data':[1,1,2,2]}"), 0, 16, 32, 16);
    assert_box(first_wall("", "{'data':[0,1,0,0],'visible':false,'offsety':3," SOLID "}"), 16, 3,
               16, 16);
    const HsMap *map = open_map(small_map("", "{'data':[1,0,1,0]," SOLID "}"));
    assert_false(hs_map_blocks(map, (HsMapBox){16, 0, 10, 8})); // Lying along the wall.
    assert_true(hs_map_blocks(map, (HsMapBox){15.9, 0, 10, 8}));
    assert_true(hs_map_blocks_line(map, (HsMapPoint){-5, 16}, (HsMapPoint){30, 16})); // The seam.
    assert_false(hs_map_blocks_line(map, (HsMapPoint){20, 0}, (HsMapPoint){17, 30}));
}

static void shapes_follow_their_tile(void **state)
{
    (void)state;
    assert_box(first_wall(SHAPED, "{'data':[0,0,0,1]}"), 17, 18, 3, 4);
    assert_box(first_wall(SHAPED, "{'data':[2147483649,0,0,0]}"), 12, 2, 3, 4);
    assert_box(first_wall(SHAPED, "{'data':[1073741825,0,0,0]}"), 1, 10, 3, 4);
    assert_box(first_wall(SHAPED, "{'data':[2684354561,0,0,0]}"), 10, 1, 4, 3); // A quarter turn.
    assert_box(first_wall(SHAPED, object_layer("{'gid':1,'x':5,'y':32,'width':32,'height':32}")), 7,
               4, 6, 8);
    assert_box(first_wall(SHAPED, object_layer("{'gid':1,'type':'npc'}")), 0, 0, 0, 0);
    const HsMap *map =
        open_map(small_map(SHAPED ",'tileoffset':{'x':100,'y':0}", "{'data':[1,0,0,0]}"));
    assert_true(blocked(map, 102, 3) && !blocked(map, 2, 3));
}

static void solid_objects_of_every_shape(void **state)
{
    (void)state;
    const HsMap *map = open_map(small_map(
        "",
        object_layer("{'type':'solid','x':0,'y':0,'width':20,'height':20,'ellipse':true},"
                     "{'type':'solid','x':100,'y':0,'width':20,'height':20,'rotation':45},"
                     "{'type':'solid','x':200,'y':0,'polygon':[{'x':0,'y':0},{'x':30,'y':0},"
                     "{'x':30,'y':30},{'x':15,'y':10},{'x':0,'y':30}]},"
                     "{'type':'solid','x':300,'y':0,'polyline':[{'x':0,'y':0},{'x':30,'y':0},"
                     "{'x':30,'y':30}]},{'x':400,'y':0,'width':9,'height':9," SOLID "},"
                     "{'x':500,'y':0,'width':9,'height':9},{'type':'solid','x':600.5,'y':0.5}")));
    assert_true(blocked(map, 10, 10) && blocked(map, 0, 10) && !blocked(map, 1, 1));
    assert_true(blocked(map, 100, 25) && !blocked(map, 110, 2));
    assert_true(blocked(map, 215, 5) && !blocked(map, 215, 20));
    assert_true(hs_map_blocks(map, (HsMapBox){190, -10, 50, 50}));
    assert_true(blocked(map, 329.5, 10) && !blocked(map, 325, 10));
    assert_true(blocked(map, 404, 4) && !blocked(map, 504, 4) && !blocked(map, 600, 0));
    assert_true(hs_map_blocks_line(map, (HsMapPoint){325, 5}, (HsMapPoint){335, -5}));
    assert_false(hs_map_blocks_line(map, (HsMapPoint){215, 15}, (HsMapPoint){215, 50}));
}

static bool count_visit(void *visits, const HsMapObject *object)
{
    ((int *)visits)[object->id]++;
    return true;
}

static void searches_find_each_object_once(void **state)
{
    (void)state;
    enum { COUNT = 200 };
    const char *objects = "";
    for (int i = 0; i < COUNT; i++) {
        objects = formatted("%s{'id':%d,'x':%d,'y':%d,'width':%d,'height':%d},", objects, i,
                            i * 379 % 2000 - 200, i * 587 % 2000 - 200, i * i % 900, i * 31 % 700);
    }
    const HsMap *map = open_map(
        formatted("{'width':100,'height':100,'tilewidth':16,'tileheight':16,'layers':[%s]}",
                  object_layer(objects)));
    for (int i = 0; i < 100; i++) {
        HsMapBox area = {i * 211 % 2200 - 300, i * 97 % 2200 - 300, i * 7, 300};
        int visits[COUNT] = {0};
        hs_map_each_object(map, area, count_visit, visits);
        for (int k = 0; k < COUNT; k++) {
            HsMapBox box = map->objects.at[k].box;
            assert_int_equal(visits[k],
                             box.x <= area.x + area.width && area.x <= box.x + box.width &&
                                 box.y <= area.y + area.height && area.y <= box.y + box.height);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_has_its_bounds),
        cmocka_unit_test(object_then_template_then_tile),
        cmocka_unit_test(properties_open_as_sources),
        cmocka_unit_test(xml_template),
        cmocka_unit_test(solid_tiles_and_layers),
        cmocka_unit_test(shapes_follow_their_tile),
        cmocka_unit_test(solid_objects_of_every_shape),
        cmocka_unit_test(searches_find_each_object_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
