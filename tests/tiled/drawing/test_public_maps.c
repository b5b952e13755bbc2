// Compares other people's maps with what Tiled's own rasterizer made of them.
//
// $HEARSAY_OUTSIDE/tiled holds a folder for each map, with its expected.png, and INDEX.tsv, whose
// rows after the first begin with the folder and the map's path in it.
#include "platform/map_view.h"
#include "tiled/maps.h"

#include <SDL_image.h>

static SDL_Surface *load_pixels(const char *path)
{
    SDL_Surface *loaded = IMG_Load(path);
    assert_non_null(loaded);
    SDL_Surface *surface = SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(loaded);
    assert_non_null(surface);
    return surface;
}

static double share_of_equal_pixels(const char *ours, const char *theirs)
{
    SDL_Surface *a = load_pixels(ours);
    SDL_Surface *b = load_pixels(theirs);
    assert_true(a->w == b->w && a->h == b->h);
    int count = a->w * a->h;
    int equal = 0;
    for (int i = 0; i < count; i++) {
        equal += ((const uint32_t *)a->pixels)[i] == ((const uint32_t *)b->pixels)[i];
    }
    SDL_FreeSurface(a);
    SDL_FreeSurface(b);
    return (double)equal / count;
}

// Tiled itself saves a copy of the map as TMX, which must draw as out.png did.
static void check_as_tmx(const char *folder, const char *name)
{
#ifdef HS_HAVE_EXPAT
    if (run_command("command -v tiled").status != 0) {
        print_message("skipped as TMX: tiled is not installed\n");
        return;
    }
    assert_int_equal(
        run_command(
            "rm -rf copy && cp -r '%s' copy && chmod -R u+w copy && HOME=$PWD "
            "QT_QPA_PLATFORM=offscreen tiled --export-map tmx $PWD/'copy/%s' $PWD/'copy/%s.tmx'",
            folder, name, name)
            .status,
        0);
    HsProblems problems = {0};
    HsMap *map = hs_map_read(scratch_path(formatted("copy/%s.tmx", name)), &problems);
    assert_true(map != NULL && hs_map_render_png(map, scratch_path("tmx.png"), &problems));
    assert_string_equal(problems_text(&problems), "");
    double share = share_of_equal_pixels(scratch_path("out.png"), scratch_path("tmx.png"));
    print_message("%7.3f%% from TMX as from JSON\n", share * 100);
    assert_true(share >= 1);
    hs_map_free(map);
#else
    (void)folder, (void)name;
#endif
}

static void check_map(const char *folder, const char *name)
{
    HsProblems problems = {0};
    HsMap *map = hs_map_read(formatted("%s/%s", folder, name), &problems);
    if (map == NULL && strstr(hs_first_error(&problems), "this build lacks") != NULL) {
        print_message("skipped: %s\n", hs_first_error(&problems));
        hs_problems_free(&problems);
        return;
    }
    assert_true(map != NULL && hs_map_render_png(map, scratch_path("out.png"), &problems));
    assert_string_equal(problems_text(&problems), "");
    double share =
        share_of_equal_pixels(scratch_path("out.png"), formatted("%s/expected.png", folder));
    print_message("%7.3f%% %s\n", share * 100, name);
    assert_true(share >= 0.99);
    hs_map_free(map);
    check_as_tmx(folder, name);
}

static void each_matches_its_picture(void **state)
{
    (void)state;
    const char *root = formatted("%s/tiled", getenv("HEARSAY_OUTSIDE"));
    const char *row = strchr(file_text(formatted("%s/INDEX.tsv", root)), '\n');
    int count = 0;
    for (; row != NULL && strchr(row, '\t') != NULL; row = strchr(row + 1, '\n'), count++) {
        const char *name = strchr(row, '\t') + 1;
        check_map(formatted("%s/%.*s", root, (int)strcspn(row + 1, "\t"), row + 1),
                  formatted("%.*s", (int)strcspn(name, "\t\r\n"), name));
    }
    assert_true(count > 0);
}

int main(void)
{
    const char *outside = getenv("HEARSAY_OUTSIDE");
    if (outside == NULL || *outside == '\0') {
        print_message("skipped: HEARSAY_OUTSIDE does not name a folder of public maps\n");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_matches_its_picture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
