// The ways in which Tiled and people write the same map.
#include "tiled/maps.h"

static const HsTile *tile_at(const HsMap *map, int cell)
{
    return &map->tiles.at[HS_CELL_TILE(map->layers.at[0].cells[cell])];
}

static const char *with_data(const char *members)
{
    return small_map("", formatted("{'type':'tilelayer','width':2,'height':2,%s}", members));
}

// Tiles 0, none, 1 mirrored and 2 flipped along the diagonal.
static void check_cells(const HsMap *map)
{
    const HsMapCell *cells = map->layers.at[0].cells;
    assert_int_equal(tile_at(map, 0)->id, 0);
    assert_int_equal(cells[1], 0);
    assert_int_equal(tile_at(map, 2)->id, 1);
    assert_int_equal(cells[2] - HS_CELL_TILE(cells[2]), HS_FLIP_X);
    assert_int_equal(tile_at(map, 3)->id, 2);
    assert_int_equal(cells[3] - HS_CELL_TILE(cells[3]), HS_FLIP_DIAGONAL);
    assert_string_equal(reported(), "");
}

static void plain_data(void **state)
{
    (void)state;
    check_cells(open_map(with_data("'data':[1,0,2147483650,536870915]")));
    check_cells(open_map(with_data("'data':[268435457,0,2147483650,536870915]"))); // The hex bit.
    check_cells(open_map(with_data("'data':[1.0,'0',-2147483646,536870915]")));
    check_cells(open_map(with_data("'data':'AQAAAAAAAAACAACAAwAAIA==','compression':''")));
    check_cells(open_map(with_data("'data':' AQAAAAAAAAAC\\nAACAAwAAIA'")));
}

static void zlib_data(void **state)
{
    (void)state;
    const char *zlib = with_data("'compression':'zlib','data':'eJxjZIAAJgaGBmYGBgUAAtwApw=='");
#ifdef HS_HAVE_ZLIB
    check_cells(open_map(zlib));
    check_cells(open_map(
        with_data("'compression':'gzip','data':'H4sIAAAAAAACA2NkgAAmBoYGZgYGBQAN4suYEAAAAA=='")));
    assert_contains(
        refusal(with_data("'compression':'zlib','data':'eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB'")),
        "unpacks to more cells");
    assert_contains(refusal(with_data("'compression':'zlib','data':'eJxjZIAAJgaG'")), "is damaged");
#else
    assert_contains(refusal(zlib), "zlib1g-dev");
#endif
}

static void zstd_data(void **state)
{
    (void)state;
    const char *zstd =
        with_data("'compression':'zstd','data':'KLUv/QRYgQAAAQAAAAAAAAACAACAAwAAIG3HKhI='");
#ifdef HS_HAVE_ZSTD
    check_cells(open_map(zstd));
    assert_contains(refusal(with_data("'compression':'zstd','data':"
                                      "'KLUv/QRYVAAAEAAAAQD7/znAAgIAEAACABAAA9QAANrKoMI='")),
                    "unpacks to more cells");
    assert_contains(refusal(with_data("'compression':'zstd','data':'AAAA'")), "is damaged");
#else
    assert_contains(refusal(zstd), "libzstd-dev");
#endif
}

static void json_as_people_type_it(void **state)
{
    (void)state;
    const HsMap *map = open_map(
        "\xEF\xBB\xBF{ // The yard\r\n'Width':'2','HEIGHT':2.0,'tileWidth':16,'tileHeight':16,\r\n"
        "'Tilesets':[{'firstGid':1,'Image':'art\\\\лес 1.png',},],'Layers':[{'Type':'TileLayer',"
        "'visible':'True','Data':[1,0, /* next row */ 2147483650,536870915,],}]}");
    check_cells(map);
    assert_string_equal(tile_at(map, 0)->tileset->image.path, scratch_path("art/лес 1.png"));
}

static void several_tilesets_in_any_order(void **state)
{
    (void)state;
    scratch_file("sets/b.tsj", quoted("{'name':'b','image':'../b.png','tilewidth':8,'tileheight':9,"
                                      "'margin':1,'spacing':2,'transparentcolor':'#ff00fe'}"));
    const HsMap *map = open_map(
        "{" SMALL
        ",'tilesets':[{'firstgid':11,'name':'empty'},{'firstgid':11,'source':'sets/b.tsj'},"
        "{" SHEET ",'name':'a'}],'layers':[{'type':'tilelayer','data':[10,11,14,0]}]}");
    assert_string_equal(tile_at(map, 0)->tileset->name, "a");
    assert_int_equal(tile_at(map, 2)->id, 3);
    const HsTileset *b = tile_at(map, 1)->tileset;
    assert_string_equal(b->image.path, scratch_path("b.png"));
    assert_true(b->tile_height == 9 && b->margin == 1 && b->spacing == 2 && b->image.key.b == 254);
    assert_int_equal(map->files.count, 2);
    assert_string_equal(map->files.at[1], scratch_path("sets/b.tsj"));
}

static void xml_tileset(void **state)
{
    (void)state;
    scratch_file("set.json",
                 "<?xml version='1.0' encoding='UTF-8'?>\n"
                 "<!DOCTYPE tileset SYSTEM 'map.dtd'>\n"
                 "<tileset name='A &amp; B' tilewidth='16' tileheight='24' objectalignment='top'>\n"
                 "<tileoffset x='1' y='-2'/><image source='a.png' trans='ff00ff'/>\n"
                 "<wangsets><wangset><tile id='1' type='no'/></wangset></wangsets>\n"
                 "<tile id='1' type='rock'><properties>\n"
                 "<property name='solid' type='bool' value='true'/>\n"
                 "<property name='note'>two\nlines</property></properties>\n"
                 "<objectgroup><object x='1e-05' y='2' width='3' height='4'/>\n"
                 "<object x='4' y='4'><polygon points='0,0 8,0 -2,6.5'/></object>\n"
                 "<object x='1' y='1'><point/></object></objectgroup>\n"
                 "<animation><frame tileid='3' duration='100'/><frame tileid='1' duration='50'/>"
                 "</animation></tile></tileset>");
    const char *json = "{" SMALL ",'tilesets':[{'firstgid':1,'source':'set.json'}],"
                       "'layers':[{'type':'tilelayer','data':[2,0,0,0]}]}";
#ifdef HS_HAVE_EXPAT
    const HsMap *map = open_map(json);
    const HsTile *tile = tile_at(map, 0);
    assert_string_equal(tile->tileset->name, "A & B");
    assert_true(tile->tileset->offset.y == -2 && tile->tileset->anchor.x == 0.5);
    assert_int_equal(tile->tileset->image.key.a, 255);
    assert_string_equal(tile->class_name, "rock");
    assert_true(tile->solid);
    assert_string_equal(hs_property_find(tile->properties, "note")->text, "two\nlines");
    assert_int_equal(hs_property_find(tile->properties, "note")->place.line, 8);
    assert_int_equal(tile->shape_count, 2);
    assert_box(tile->shapes[0].box, 0, 2, 3, 4);
    assert_box(tile->shapes[1].box, 2, 4, 10, 6.5);
    assert_int_equal(map->tiles.at[tile->frames[0].tile].id, 3);
    assert_int_equal(tile->frames[1].end, 150);
#else
    assert_contains(refusal(json), "libexpat1-dev");
#endif
}

static void collection_of_images(void **state)
{
    (void)state;
    scratch_bytes("c.png", "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\1\2\0\0\0\7\0\0", 26);
    const HsMap *map = open_map(
        "{" SMALL ",'tilesets':[{'firstgid':1,'tiles':["
        "{'id':9,'image':'a.png','imagewidth':30,'imageheight':40},{'id':4,'image':'c.png'},"
        "{'id':2,'image':'a.png','x':1,'y':2,'width':3,'height':4}]}],"
        "'layers':[{'type':'tilelayer','data':[10,3,5,1]}]}");
    assert_int_equal(tile_at(map, 0)->height, 40);
    assert_true(tile_at(map, 1)->part.y == 2 && tile_at(map, 1)->width == 3);
    assert_true(tile_at(map, 2)->width == 258 && tile_at(map, 2)->height == 7);
    assert_contains(reported(), "warning: no tileset has an image for tile 1");
}

static void before_version_1(void **state)
{
    (void)state;
    const HsMap *map = open_map(
        "{'version':1," SMALL ",'properties':{'music':'a.ogg','depth':'3'},"
        "'propertytypes':{'music':'file'},'tilesets':[{" SHEET ",'tiles':{'1':{'type':'well'}},"
        "'tileproperties':{'1':{'solid':'true','next':'b.tmj'}},"
        "'tilepropertytypes':{'1':{'next':'file'}}}],'layers':[{'type':'tilelayer',"
        "'data':[2,1,0,0]},{'type':'imagelayer','image':'sky.png','x':5,'y':6}]}");
    double depth = 0;
    assert_true(hs_property_number(hs_property_find(map->properties, "depth"), &depth));
    assert_true(depth == 3);
    assert_string_equal(hs_property_find(map->properties, "music")->path, scratch_path("a.ogg"));
    assert_true(tile_at(map, 0)->solid && !tile_at(map, 1)->solid);
    assert_string_equal(tile_at(map, 0)->class_name, "well");
    assert_int_equal(hs_property_find(tile_at(map, 0)->properties, "next")->type, HS_PROPERTY_FILE);
    assert_true(map->layers.at[1].offset.y == 6);
}

static void groups_pass_down_their_look(void **state)
{
    (void)state;
    const HsMap *map = open_map(small_map(
        "", "{'type':'group','offsetx':1.5,'opacity':0.5,'tintcolor':'#80ff8000','visible':false,"
            "'parallaxx':0.5,'properties':[{'name':'above','type':'bool','value':true}],'layers':["
            "{'type':'imagelayer','image':'','offsetx':2,'opacity':0.5,'tintcolor':'#80ffff',"
            "'parallaxx':0.5}]},{'type':'hologram','name':'new'},{'type':'objectgroup'}"));
    assert_int_equal(map->layers.count, 2);
    const HsLayer *layer = &map->layers.at[0];
    assert_true(layer->offset.x == 3.5 && layer->opacity == 0.25 && layer->parallax.x == 0.25);
    assert_memory_equal(&layer->tint, ((uint8_t[]){128, 128, 0, 128}), 4);
    assert_true(!layer->visible && layer->above && layer->image.path == NULL);
    assert_true(map->layers.at[1].visible && !map->layers.at[1].above);
    assert_contains(reported(), "warning: layer 'new' is ignored");
}

static void infinite_map(void **state)
{
    (void)state;
    const HsMap *map = open_map(
        "{" SMALL ",'infinite':true,'tilesets':[{" SHEET "}],'layers':[{'type':'tilelayer',"
        "'width':99,'chunks':[{'x':-2,'y':-4,'width':2,'height':2,'data':[1,0,0,2]},"
        "{'x':2,'y':0,'width':2,'height':2,'data':'AQAAAAAAAAACAACAAwAAIA=='}]},"
        "{'type':'tilelayer','chunks':[]}]}");
    assert_memory_equal(&map->bounds, (&(HsMapRect){-32, -64, 96, 96}), sizeof map->bounds);
    assert_int_equal(tile_at(map, 7)->id, 1);
    assert_int_equal(tile_at(map, 35)->id, 2);
    assert_int_equal(open_map("{" SMALL ",'infinite':true,'layers':[]}")->bounds.width, 32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_data),
        cmocka_unit_test(zlib_data),
        cmocka_unit_test(zstd_data),
        cmocka_unit_test(json_as_people_type_it),
        cmocka_unit_test(several_tilesets_in_any_order),
        cmocka_unit_test(xml_tileset),
        cmocka_unit_test(collection_of_images),
        cmocka_unit_test(before_version_1),
        cmocka_unit_test(groups_pass_down_their_look),
        cmocka_unit_test(infinite_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
