// Draws tiny maps and reads them back as letters: a pixel each, '.' for clear, '/' between rows.
// Tiles are 2 by 2 pixels. The sheet is "abef/cdgh", so its first tile is "ab/cd".
#include "platform/map_view.h"
#include "tiled/maps.h"

#include <SDL_image.h>

#define TINY "'width':2,'height':2,'tilewidth':2,'tileheight':2"
#define PAIR "'firstgid':1,'image':'sheet.png'"

typedef struct {
    SDL_Surface *target;
    SDL_Renderer *renderer;
    HsProblems problems;
    HsImages *images;
    HsMapView *view;
} Screen;

static SDL_Surface *new_surface(int width, int height)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_ARGB8888);
    assert_non_null(surface);
    return surface;
}

static uint32_t *pixel_at(const SDL_Surface *surface, int x, int y)
{
    return (uint32_t *)surface->pixels + y * surface->w + x;
}

// A letter is its code in the blue channel.
static void write_picture(const char *name, const char *letters)
{
    int width = (int)strcspn(letters, "/");
    SDL_Surface *surface = new_surface(width, (int)(strlen(letters) + 1) / (width + 1));
    for (int i = 0; i < width * surface->h; i++) {
        *pixel_at(surface, i, 0) = 0xFF000000 | (uint32_t)letters[i + i / width];
    }
    assert_int_equal(IMG_SavePNG(surface, scratch_path(name)), 0);
    SDL_FreeSurface(surface);
}

static const char *letters_of(const SDL_Surface *surface)
{
    const char *text = "";
    for (int i = 0; i < surface->w * surface->h; i++) {
        uint32_t pixel = *pixel_at(surface, i, 0);
        int letter = pixel == 0 ? '.' : pixel >> 8 == 0xFF0000 ? (int)(pixel & 255) : '?';
        text = formatted("%s%s%c", text, i > 0 && i % surface->w == 0 ? "/" : "", letter);
    }
    return text;
}

static Screen *open_screen(Screen *screen, const HsMap *map)
{
    *screen = (Screen){.target = new_surface(4, 4)};
    screen->renderer = SDL_CreateSoftwareRenderer(screen->target);
    screen->images = hs_images_create(screen->renderer, &screen->problems);
    screen->view = hs_map_view_create(map, screen->images);
    assert_non_null(screen->view);
    return screen;
}

// What has been drawn since the last call.
static const char *shown(Screen *screen)
{
    SDL_RenderFlush(screen->renderer);
    const char *text = letters_of(screen->target);
    SDL_FillRect(screen->target, NULL, 0);
    return text;
}

static void close_screen(Screen *screen)
{
    hs_map_view_destroy(screen->view);
    hs_images_destroy(screen->images);
    SDL_DestroyRenderer(screen->renderer);
    SDL_FreeSurface(screen->target);
    hs_problems_free(&screen->problems);
}

static const char *frame(const HsMap *map, int x, int y, uint32_t time)
{
    Screen screen;
    hs_map_view_draw_under(open_screen(&screen, map)->view, (HsCamera){x, y, 4, 4, time});
    const char *text = shown(&screen);
    close_screen(&screen);
    return text;
}

static SDL_Surface *rendered(const HsMap *map, const char **warnings)
{
    HsProblems problems = {0};
    assert_true(hs_map_render_png(map, scratch_path("out.png"), &problems));
    *warnings = problems_text(&problems);
    hs_problems_free(&problems);
    SDL_Surface *loaded = IMG_Load(scratch_path("out.png"));
    SDL_Surface *surface = SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(loaded);
    assert_non_null(surface);
    return surface;
}

static const HsMap *tiny(const char *tileset, const char *layers)
{
    return open_map(formatted("{" TINY ",'tilesets':[{%s}],'layers':[%s]}", tileset, layers));
}

// The map's letters, which must be the same in the PNG and in a frame.
static const char *drawn(const HsMap *map)
{
    const char *warnings = NULL;
    SDL_Surface *surface = rendered(map, &warnings);
    const char *text = letters_of(surface);
    SDL_FreeSurface(surface);
    assert_string_equal(frame(map, map->bounds.x, map->bounds.y, 0), text);
    return text;
}

static void tile_layers(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {PAIR, "{'data':[1,2147483649,1073741825,3221225473]}", "abba/cddc/cddc/abba"},
        {PAIR, "{'data':[536870913,2684354561,1610612737,3758096385]}", "acca/bddb/bddb/acca"},
        {PAIR, "{'data':[1,1,0,0]},{'data':[2,0,0,0],'offsetx':0.6,'offsety':1}",
         "abab/cefd/.gh./...."},
        {PAIR, "{'data':[1,1,1,1],'visible':false}", "..../..../..../...."},
        {PAIR ",'transparentcolor':'#000062'", "{'data':[1,0,0,0]}", "a.../cd../..../...."},
        {PAIR ",'tileoffset':{'x':1,'y':1}", "{'data':[1,0,0,0]}", "..../.ab./.cd./...."},
        {PAIR ",'tilewidth':3", "{'data':[0,0,536870913,0]}", "..../ac../bd../eg.."},
        {PAIR ",'tilewidth':1,'tileheight':1,'margin':1,'spacing':1", "{'data':[1,2,0,0]}",
         "..../d.h./..../...."},
        {PAIR ",'tilewidth':1,'tileheight':1,'tilerendersize':'grid'", "{'data':[2,0,0,0]}",
         "bb../bb../..../...."},
        {"'tiles':[{'id':0,'image':'sheet.png','x':1,'y':0,'width':2,'height':1}]",
         "{'data':[1,0,0,0]}", "..../be../..../...."},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_string_equal(drawn(tiny(cases[i][0], cases[i][1])), cases[i][2]);
    }
}

static void big_tiles_overlap_in_render_order(void **state)
{
    (void)state;
    const char *rest = "'tilesets':[{" PAIR ",'tilewidth':4}],'layers':[{'data':[1,1,0,0]}]";
    assert_string_equal(drawn(open_map(formatted("{" TINY ",%s}", rest))), "abab/cdcd/..../....");
    const HsMap *map = open_map(formatted("{" TINY ",'renderorder':'left-up',%s}", rest));
    assert_string_equal(drawn(map), "abef/cdgh/..../....");
    assert_string_equal(frame(map, 5, 0, 0), "f.../h.../..../...."); // Its cell is out of view.
}

static void objects_and_image_layers(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {PAIR, "{'objects':[{'gid':2147483649,'y':4,'width':4,'height':4}]}",
         "bbaa/bbaa/ddcc/ddcc"},
        {PAIR, "{'objects':[{'gid':1,'x':1,'y':1,'rotation':90},{'width':4,'height':4}]}",
         "..../.ca./.db./...."},
        {PAIR,
         "{'objects':[{'gid':1,'y':3},{'gid':2,'y':2},{'gid':1,'x':2,'y':2,'visible':false}]}",
         "ef../ab../cd../...."},
        {PAIR, "{'draworder':'index','objects':[{'gid':1,'y':3},{'gid':2,'y':2}]}",
         "ef../gh../cd../...."},
        {PAIR ",'fillmode':'preserve-aspect-fit'", "{'objects':[{'gid':1,'y':2,'width':4}]}",
         ".ab./.cd./..../...."},
        {PAIR, "{'objects':[{'gid':1,'x':-29998,'y':30002,'width':60000,'height':60000}]}",
         "aabb/aabb/ccdd/ccdd"},
        {PAIR, "{'image':'sheet.png','offsetx':1,'offsety':1}", "..../.abe/.cdg/...."},
        {PAIR, "{'image':'sheet.png','offsetx':1,'repeatx':true}", "fabe/hcdg/..../...."},
        {PAIR, "{'image':'sheet.png','offsety':1,'repeaty':true}", "cdgh/abef/cdgh/abef"},
        {PAIR, "{'image':'sheet.png','offsetx':0.7,'repeatx':true}", "fabe/hcdg/..../...."},
    };
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_string_equal(drawn(tiny(cases[i][0], cases[i][1])), cases[i][2]);
    }
}

static void infinite_maps_start_at_their_chunks(void **state)
{
    (void)state;
    assert_string_equal(
        drawn(open_map("{" TINY ",'infinite':true,'tilesets':[{" PAIR "}],'layers':[{"
                       "'type':'tilelayer','chunks':[{'x':-8,'y':-2,'width':2,'height':2,'data':[1,"
                       "0,0,2]}]}]}")),
        "ab../cd../..ef/..gh");
}

static void tint_and_opacity_on_a_clear_background(void **state)
{
    (void)state;
    const char *warnings = NULL;
    SDL_Surface *surface =
        rendered(tiny(PAIR, "{'data':[1,1,0,0],'opacity':0.5},{'data':[0,2,0,0],'opacity':0.5},"
                            "{'data':[0,0,1,0],'tintcolor':'#000080'}"),
                 &warnings);
    assert_int_equal(*pixel_at(surface, 0, 0), 0x7F000061);
    assert_int_equal(*pixel_at(surface, 2, 0), 0xBF000064);
    assert_int_equal(*pixel_at(surface, 0, 2), 0xFF000031);
    SDL_FreeSurface(surface);
}

static void animation_and_parallax(void **state)
{
    (void)state;
    const HsMap *map = tiny(PAIR ",'tiles':[{'id':0,'animation':[{'tileid':1,'duration':100},"
                                 "{'tileid':0,'duration':50}]}]",
                            "{'data':[1,0,0,0]}");
    assert_string_equal(drawn(map), "ef../gh../..../....");
    assert_string_equal(frame(map, 0, 0, 100), "ab../cd../..../....");
    assert_string_equal(frame(map, 0, 0, 249), "ef../gh../..../....");
    map = tiny(PAIR, "{'data':[1,0,0,0],'parallaxx':0.5}");
    assert_string_equal(frame(map, -2, 0, 0), "..ab/..cd/..../....");
    assert_string_equal(frame(map, 0, 0, 0), ".ab./.cd./..../....");
}

static void a_frame_with_no_duration_is_held(void **state)
{
    (void)state;
    const HsMap *map = tiny(PAIR ",'tiles':[{'id':0,'animation':[{'tileid':0,'duration':100},"
                                 "{'tileid':1,'duration':0},{'tileid':0,'duration':50}]}]",
                            "{'data':[1,0,0,0]}");
    assert_string_equal(frame(map, 0, 0, 99), "ab../cd../..../....");
    for (uint32_t time = 100; time < 5000; time += 707) {
        assert_string_equal(frame(map, 0, 0, time), "ef../gh../..../....");
    }
}

static void the_parallax_origin_counts_as_in_the_editor_that_saved_it(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"1.8", "ab../cd../..../...."},
                                           {"1.10", "..ab/..cd/..../...."}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        const HsMap *map = open_map(formatted("{" TINY ",'version':'%s','parallaxoriginx':2,"
                                              "'tilesets':[{" PAIR "}],'layers':["
                                              "{'data':[1,0,0,0],'parallaxx':0.5}]}",
                                              cases[i][0]));
        assert_string_equal(frame(map, 0, 0, 0), cases[i][1]);
    }
}

static void layers_multiply_and_add(void **state)
{
    (void)state;
    // Under is 'a' (97) and over is 'e' (101): 97 * 101 / 255 is '&', and halfway to that is 'D'.
    static const char *const cases[][2] = {{"'mode':'multiply'", "&"},
                                           {"'mode':'multiply','opacity':0.5", "D"},
                                           {"'mode':'add'", "\xC6"},
                                           {"'mode':'overlay'", "e"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        const HsMap *map =
            tiny(PAIR, formatted("{'data':[1,0,0,0]},{'data':[2,0,0,0],%s}", cases[i][0]));
        const char *warnings = NULL;
        SDL_Surface *picture = rendered(map, &warnings);
        assert_int_equal(letters_of(picture)[0], cases[i][1][0]);
        SDL_FreeSurface(picture);
        // SDL rounds its own way.
        assert_in_range(frame(map, 0, 0, 0)[0] - cases[i][1][0] + 1, 0, 2);
    }
    assert_contains(reported(), "warning: the blend mode 'overlay' is not drawn");
}

static void figures_go_between_the_layers(void **state)
{
    (void)state;
    const HsMap *map =
        tiny(PAIR, "{'data':[0,0,0,2],'properties':{'above':true}},{'data':[1,0,0,0]},"
                   "{'objects':[{'gid':1,'y':4,'type':'npc'},{'gid':2,'y':3},{'gid':2,'x':90}]}");
    Screen screen;
    HsMapView *view = open_screen(&screen, map)->view;
    HsCamera camera = {0, 0, 4, 4, 0};
    hs_map_view_draw_under(view, camera);
    assert_string_equal(shown(&screen), "ab../cd../..../....");
    hs_map_view_draw_above(view, camera);
    assert_string_equal(shown(&screen), "..../..../..ef/..gh");
    uint32_t count = 0;
    const HsMapObject *const *standing = hs_map_view_standing(view, camera, &count);
    assert_true(count == 2 && standing[0] == &map->objects.at[1]);
    hs_map_view_hide(view, &map->objects.at[0], true);
    hs_map_view_standing(view, camera, &count);
    assert_int_equal(count, 1);
    hs_map_view_draw_object(view, camera, &map->objects.at[0], 1, -1);
    assert_string_equal(shown(&screen), "..../.ab./.cd./....");
    close_screen(&screen);
}

static void bad_pictures_get_a_stand_in_and_one_warning(void **state)
{
    (void)state;
    scratch_file("text.png", "not a picture");
    scratch_bytes("huge.png", "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x7F\0\0\0\x7F\0\0\0", 26);
    static const char *const cases[][2] = {{"gone.png", "no such file"},
                                           {"text.png", "text.png"},
                                           {"huge.png", "32512 by 32512 is too large"}};
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        const HsMap *map = tiny(formatted("\n'image':'%s'", cases[i][0]), "{'data':[1,0,0,2]}");
        const char *warnings = NULL;
        SDL_FreeSurface(rendered(map, &warnings));
        assert_contains(warnings, "map.tmj:2:9: warning: cannot load the image");
        assert_contains(warnings, cases[i][1]);
        assert_string_equal(strchr(warnings, '\n'), "\n");
        assert_string_equal(drawn(map), "?\?../?\?../..?\?/..??");
    }
}

static void a_png_that_cannot_be_saved(void **state)
{
    (void)state;
    HsProblems problems = {0};
    assert_false(hs_map_render_png(tiny(PAIR, ""), scratch_path("no/such/folder.png"), &problems));
    const HsMap *vast =
        open_map("{'width':4096,'height':4096,'tilewidth':16,'tileheight':16,'layers':[]}");
    assert_false(hs_map_render_png(vast, scratch_path("out.png"), &problems));
    assert_contains(problems_text(&problems), "folder.png");
    assert_contains(problems_text(&problems), "too large for one picture");
    hs_problems_free(&problems);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tile_layers),
        cmocka_unit_test(big_tiles_overlap_in_render_order),
        cmocka_unit_test(objects_and_image_layers),
        cmocka_unit_test(infinite_maps_start_at_their_chunks),
        cmocka_unit_test(tint_and_opacity_on_a_clear_background),
        cmocka_unit_test(animation_and_parallax),
        cmocka_unit_test(a_frame_with_no_duration_is_held),
        cmocka_unit_test(the_parallax_origin_counts_as_in_the_editor_that_saved_it),
        cmocka_unit_test(layers_multiply_and_add),
        cmocka_unit_test(figures_go_between_the_layers),
        cmocka_unit_test(bad_pictures_get_a_stand_in_and_one_warning),
        cmocka_unit_test(a_png_that_cannot_be_saved),
    };
    write_picture("sheet.png", "abef/cdgh");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
