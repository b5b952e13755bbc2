// Maps in Tiled's XML.
#include "tiled/maps.h"

#define HEAD "<map width='2' height='2' tilewidth='16' tileheight='16'"
#define TILESET                                                                                    \
    "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='sheet.png'/></tileset>"

static const char *tmx(const char *layers)
{
    return formatted("<?xml version='1.0'?>\n" HEAD ">" TILESET "%s</map>", layers);
}

static uint32_t id_at(const HsMap *map, int cell)
{
    return map->tiles.at[HS_CELL_TILE(map->layers.at[0].cells[cell])].id;
}

static void every_encoding_gives_the_same_cells(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "<data encoding='csv'>\r\n1,0,\r\n3,2147483650\r\n</data>",
        "<data encoding='csv'>1,0,3,-2147483646</data>",
        "<data encoding='base64'>\n   AQAAAAAAAAADAAAAAgAAgA==\n  </data>",
        "<data>\n<tile gid='1'/> <tile/><tile gid='3'/><tile gid='2147483650'/></data>"};
    for (size_t i = 0; i < HS_COUNT(forms); i++) {
        const HsMap *map = open_map(tmx(formatted("<layer>%s</layer>", forms[i])));
        assert_int_equal(map->layers.at[0].cells[1], 0);
        assert_int_equal(id_at(map, 2), 2);
        assert_int_equal(id_at(map, 3), 1);
        assert_true((map->layers.at[0].cells[3] & HS_FLIP_X) != 0);
    }
}

static void an_infinite_map_has_chunks(void **state)
{
    (void)state;
    const HsMap *map =
        open_map(HEAD " infinite='1'>" TILESET "<layer width='9' height='9'><data encoding='csv'>\n"
                      "<chunk x='-2' y='0' width='2' height='1'>\n1,2\n</chunk>\n"
                      "<chunk x='0' y='0' width='1' height='1'>5</chunk>\n</data></layer>"
                      "<layer><data encoding='csv'/></layer></map>");
    assert_true(map->area.x == -2 && map->area.width == 3 && map->layers.count == 2);
    assert_int_equal(id_at(map, 2), 4);
}

static void layers_keep_their_order_and_groups(void **state)
{
    (void)state;
    const HsMap *map = open_map(
        tmx("<editorsettings><export target='x'/></editorsettings>"
            "<imagelayer name='sky' repeatx='1'><image source='sky.png'/></imagelayer>"
            "<group offsetx='4' visible='0' class='solid'><objectgroup name='things'>"
            "<object x='1' y='2' width='3' height='4'><properties><property name='a' type='list'>"
            "<item type='int' value='1'/></property></properties></object>"
            "<object x='8'><polygon points='0,0 4,0 0,2.5'/></object></objectgroup></group>"
            "<layer name='top'><data encoding='csv'>0,0,0,0</data></layer>"));
    assert_int_equal(map->layers.count, 3);
    assert_true(map->layers.at[0].repeat_x && !map->layers.at[1].visible);
    assert_contains(map->layers.at[0].image.path, "sky.png");
    assert_string_equal(map->layers.at[2].name, "top");
    assert_box(map->objects.at[0].box, 5, 2, 3, 4);
    assert_box(map->objects.at[1].box, 12, 0, 4, 2.5);
    assert_true(map->objects.at[0].solid);
    assert_int_equal(hs_object_property(&map->objects.at[0], "a")->type, HS_PROPERTY_LIST);
}

static void a_place_in_a_property_is_its_place_in_the_file(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"<property name='c'>{&quot;a&quot;:\r\n&quot;&#233;&lt;&quot;,\r\n  !}</property>", "5:3"},
        {"<property name='c' value='&quot;&#10;!'/>", "3:38"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        const HsMap *map = open_map(tmx(formatted("<properties>\n%s</properties>", cases[i][0])));
        HsProblems problems = {0};
        HsSource inner;
        assert_true(
            hs_property_open(hs_property_find(map->properties, "c"), "c", &inner, &problems));
        HsPlace place = hs_source_place(&inner, strcspn(inner.text, "!"));
        assert_string_equal(formatted("%d:%d", place.line, place.column), cases[i][1]);
        hs_source_close(&inner);
    }
}

static void faults_and_limits_are_those_of_json(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"<layer name='a'><data encoding='csv'>1,2,3</data></layer>", "has 3 cells, but 2 by 2"},
        {"<layer><data encoding='csv'>1,2,\n3,x</data></layer>", ":3:3: error: a tile id must be"},
        {"<layer><data encoding='csv'>1,\n4294967296,0,0</data></layer>", ":3:1: error: a tile id"},
        {"<layer><data encoding='hex'>00</data></layer>", "unknown 'encoding'"},
        {"<layer><data encoding='base64' compression='lzma'>AAAA</data></layer>", "'compression'"},
        {"<layer/>", "needs 'data'"},
        {"<layer width='9000' height='9000'><data>0</data></layer>", "too large"},
        {"<objectgroup>\n<object x='left'/></objectgroup>", ":3:12: error: 'x' must be a number"},
        {"<layer>", "not valid XML"},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_contains(refusal(tmx(cases[i][0])), cases[i][1]);
    }
    assert_contains(refusal("<map orientation='isometric'/>"), "this map is isometric");
    assert_contains(refusal("<tileset/>"), "not a Tiled map");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(an_infinite_map_has_chunks),
        cmocka_unit_test(layers_keep_their_order_and_groups),
        cmocka_unit_test(a_place_in_a_property_is_its_place_in_the_file),
        cmocka_unit_test(faults_and_limits_are_those_of_json),
    };
#ifndef HS_HAVE_EXPAT
    return EXIT_SKIPPED;
#endif
    return cmocka_run_group_tests(tests, NULL, NULL);
}
