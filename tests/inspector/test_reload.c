// Editing files under a running game. A second is counted in the game's ticks.
#include "seat.h"

#include <SDL_image.h>

static const char *const WAVE = "'wave': {'accept': 'HERO', 'words': 'Wave.'},";

static void wait_a_second(void)
{
    for (int i = 0; i < TICKS_PER_SECOND; i++) {
        run_ticks(1);
        game_flush_problems(&game);
    }
    game_draw(&game);
}

static const char *alarm_text(void)
{
    return game.hud.alarm_ticks > 0 ? hs_buffer_text(&game.hud.alarm) : "";
}

static void a_wrong_edit_is_shown_and_a_right_one_is_played(void **state)
{
    (void)state;
    open_shop();
    choose("ask");
    tap(SDL_SCANCODE_DOWN);
    HsMapPoint stood = game.stage.hero;
    int menus = traced("'event':'menu'");

    scratch_file("marta.json", marta_config("'wave',", ""));
    wait_a_second();
    run_ticks(30 * TICKS_PER_SECOND);
    assert_contains(alarm_text(), "marta.json:6:");
    assert_contains(alarm_text(), "wave");
    assert_string_equal(menu(), "dare leave");
    assert_int_equal(traced("'event':'menu'"), menus);

    scratch_file("marta.json", marta_config("'wave',", WAVE));
    wait_a_second();
    assert_string_equal(alarm_text(), "");
    assert_string_equal(menu(), "wave dare leave");
    assert_int_equal(game.box.choices.selected, 2);
    assert_int_equal(traced("'event':'menu'"), menus + 1);
    assert_int_equal(hearsay_get_int(game.story->world, "greetings"), 1);
    assert_true(distance_between(stood, game.stage.hero) < 0.01);
    choose("wave");
    assert_int_equal(traced("'words':'Wave.'"), 1);
}

static void the_last_good_content_can_be_played_meanwhile(void **state)
{
    (void)state;
    open_shop();
    show_tab(TAB_LINES);
    scratch_file("marta.json", "{\n\n  oops");
    wait_a_second();
    assert_contains(alarm_text(), "marta.json:3:3");
    choose("ask");
    assert_string_equal(menu(), "dare leave");
    scratch_file("marta.json", marta_config("", WAVE));
    wait_a_second();
    assert_contains(rows(), "wave|Wave.");
    tap(SDL_SCANCODE_F6);
    assert_string_equal(menu(), "ask dare leave");
}

static void an_editor_may_empty_remove_or_rename_the_file(void **state)
{
    (void)state;
    open_shop();
    const char *file = scratch_path("marta.json");
    scratch_file("marta.json", "");
    run_ticks(TICKS_PER_SECOND / 4);
    assert_int_equal(remove(file), 0);
    run_ticks(TICKS_PER_SECOND / 4);
    assert_int_equal(rename(scratch_file("marta.tmp", marta_config("'wave',", WAVE)), file), 0);
    run_ticks(TICKS_PER_SECOND);
    assert_int_equal(game.problems.errors, 0);
    assert_string_equal(menu(), "wave ask dare leave");
}

static const char *write_bore(const char *answer)
{
    return scratch_file("bore.json",
                        quoted(formatted("{'entry': {'words': '%0900d', 'nextItems': ['a']},"
                                         "'a': {'accept': 'HERO', 'words': '%s'}}",
                                         0, answer)));
}

static void a_long_line_does_not_hold_the_menu_back(void **state)
{
    (void)state;
    open_game(write_bore("Old"));
    follow("talk bore");
    read_on();
    write_bore("New");
    wait_a_second();
    assert_int_equal(traced("'label':'New'"), 1);
}

static void maps_stories_and_translations_reload(void **state)
{
    (void)state;
    const char *entry = "msgctxt \"marta/ask\"\nmsgid \"News?\"\nmsgstr ";
    write_shop();
    scratch_file("xx.po", formatted("%s\"One\"\n", entry));
    const char *path = scratch_file(
        "story.json", quoted("{'start': 'shop.tmj', 'translations': {'xx': 'xx.po'}}"));
    open_game_with((GameOptions){.paths = &path, .path_count = 1, .language = "xx"});
    follow("talk marta");
    read_on();
    scratch_file("xx.po", formatted("%s\"Second\"\n", entry));
    wait_a_second();
    assert_string_equal(game.box.choices.list.at[0].label, "Second");

    scratch_file("story.json", quoted("{'start': 'shop.tmj', 'flags': {'coins': 9},"
                                      "'translations': {'xx': 'xx.po'}}"));
    wait_a_second();
    assert_string_equal(menu(), "buy ask dare leave");

    // The new character's file is not there yet, and must be watched all the same.
    write_map("shop.tmj",
              formatted("%s,%s", object("npc", "marta", 6, 4, property("chatConfig", "marta.json")),
                        object("npc", "cat", 9, 2, property("chatConfig", "cat.json"))));
    wait_a_second();
    assert_contains(alarm_text(), "cat.json");
    scratch_file("cat.json", quoted("{'entry': {'words': 'Mew.'}}"));
    wait_a_second();
    assert_non_null(stage_body(&game.stage, hs_find_character(game.story, "cat")));
    assert_string_equal(menu(), "buy ask dare leave");
}

static void paint_tiles(Uint32 first, Uint32 second)
{
    SDL_Surface *tiles = SDL_CreateRGBSurfaceWithFormat(0, 32, 16, 32, SDL_PIXELFORMAT_ARGB8888);
    SDL_FillRect(tiles, NULL, first);
    SDL_FillRect(tiles, &(SDL_Rect){16, 0, 16, 16}, second);
    assert_int_equal(IMG_SavePNG(tiles, scratch_path("tiles.png")), 0);
    SDL_FreeSurface(tiles);
}

static void write_tileset(const char *more)
{
    scratch_file(
        "tiles.tsj",
        quoted(formatted("{'type':'tileset','name':'t','image':'tiles.png','imagewidth':32,"
                         "'imageheight':16,'tilewidth':16,'tileheight':16,'tilecount':2,"
                         "'columns':2%s}",
                         more)));
}

static Uint32 floor_colour(void)
{
    SDL_Point at = scene_to_canvas(&game.scene, (HsMapPoint){4, 44});
    SDL_Rect pixel = {at.x * game.window.canvas.scale, at.y * game.window.canvas.scale, 1, 1};
    Uint32 colour = 0;
    SDL_RenderReadPixels(game.window.renderer, &pixel, SDL_PIXELFORMAT_ARGB8888, &colour, 4);
    return colour & 0xFFFFFFU;
}

static void pictures_and_tilesets_reload(void **state)
{
    (void)state;
    paint_tiles(0xFFFF0000, 0xFF000000);
    write_tileset("");
    open_game(scratch_file(
        "floor.tmj",
        quoted("{'type':'map','orientation':'orthogonal','width':3,'height':3,'tilewidth':16,"
               "'tileheight':16,'tilesets':[{'firstgid':1,'source':'tiles.tsj'}],'layers':[{'type':"
               "'tilelayer','name':'a','width':3,'height':3,'data':[1,1,1,1,1,1,1,1,1]}]}")));
    wait_a_second();
    assert_int_equal(floor_colour(), 0xFF0000);
    scratch_file("tiles.png", "half a picture");
    wait_a_second();
    assert_contains(alarm_text(), "tiles.png");
    assert_int_equal(floor_colour(), 0xFF0000);
    paint_tiles(0xFF00FF00, 0xFF0000FF);
    wait_a_second();
    assert_string_equal(alarm_text(), "");
    assert_int_equal(floor_colour(), 0x00FF00);
    write_tileset(",'tiles':[{'id':0,'animation':[{'tileid':1,'duration':100}]}]");
    wait_a_second();
    assert_int_equal(floor_colour(), 0x0000FF);
}

static void a_talk_whose_node_or_speaker_is_gone_ends_quietly(void **state)
{
    (void)state;
    open_shop();
    show_tab(TAB_WHY);
    scratch_file("marta.json", quoted("{'entry': {'words': 'All new.'}}"));
    wait_a_second();
    assert_false(game.box.open);
    assert_int_equal(traced("'reason':'left'"), 1);
    find_row(TAB_CAST, "marta", "marta|");
    tap(SDL_SCANCODE_RETURN);
    write_map("shop.tmj", wall(0, 0, 1, 1));
    wait_a_second();
    assert_false(game.box.open);
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        show_tab((Tab)tab);
        tap(SDL_SCANCODE_F6);
    }
    assert_int_equal(hearsay_get_int(game.story->world, "greetings"), 0);
}

static void a_flag_may_change_its_type(void **state)
{
    (void)state;
    open_game(scratch_file("a.json", quoted("{'entry': {'words': 'A', 'WSFlagName': 'gold'}}")));
    follow("talk a");
    scratch_file("a.json", quoted("{'entry': {'words': 'B', 'WSFlagName': 'SETSTR(gold, `x`)'}}"));
    wait_a_second();
    assert_string_equal(alarm_text(), "");
    follow("talk a");
    assert_string_equal(hearsay_get_string(game.story->world, "gold"), "x");
}

// Each wait is for the program's own output, so a slow machine only makes it longer.
static void the_program_reloads_and_traces_the_menu_again(void **state)
{
    (void)state;
    write_shop();
    scratch_file("route.txt", "talk marta\n");
    scratch_file("wrong.json", marta_config("'wave',", ""));
    scratch_file("right.json", marta_config("'wave',", WAVE));
    Run run = run_command(
        "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy XDG_DATA_HOME=$PWD/home "
        "hearsay-demo story.json --route route.txt --trace >log 2>&1 & game=$!\n"
        "await() { until grep -qs \"$1\" log; do kill -0 $game || exit 1; sleep 0.1; done; }\n"
        "await Dare; cp wrong.json marta.json\n"
        "await 'marta.json:6:'; mv right.json marta.json\n"
        "await Wave; kill $game; wait $game");
    assert_int_equal(run.status, 0);
    assert_contains(file_text(scratch_path("log")), quoted("'flags':{'greetings':1}"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(a_wrong_edit_is_shown_and_a_right_one_is_played),
        game_test(the_last_good_content_can_be_played_meanwhile),
        game_test(an_editor_may_empty_remove_or_rename_the_file),
        game_test(a_long_line_does_not_hold_the_menu_back),
        game_test(maps_stories_and_translations_reload),
        game_test(a_flag_may_change_its_type),
        game_test(pictures_and_tilesets_reload),
        game_test(a_talk_whose_node_or_speaker_is_gone_ends_quietly),
        game_test(the_program_reloads_and_traces_the_menu_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
