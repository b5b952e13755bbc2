// Scenes as a player sees them: directions, places, saves in a scene, and the story's conditions.
#include "rig.h"

#include "game/world/figure.h"

#include <math.h>

#define ADA_SPRITE FILE_PROPERTY("sprite", SOURCE_DIR "/assets/sprites/osk.png")

// Turns "walk ada well" into EMIT(walk, "ada", "well"), for a config that quoted() reads.
static const char *emits(const char *directions)
{
    const char *out = "";
    for (const char *at = directions; *at != '\0';) {
        size_t length = strcspn(at, " ;");
        bool is_first = at == directions || at[-2] == ';';
        bool is_number = at[0] >= '0' && at[0] <= '9';
        const char *quote = is_first || is_number ? "" : "\\'";
        out = formatted("%s%s%s%.*s%s%s", out, is_first ? "EMIT(" : ", ", quote, (int)length, at,
                        quote, at[length] == ' ' ? "" : "); ");
        at += length + strspn(at + length, " ;");
    }
    return out;
}

// Ada is in range of the hero. A wall stands between her and the well, with a gap at the bottom.
static void open_scene(const char *directions, const char *more_objects)
{
    const char *config = formatted(
        "{'$format':2,'entry':{'words':'Watch.','WSFlagName':'%s','nextItems':['yes','no']},"
        "'yes':{'accept':'HERO','label':'Yes.','WSFlagName':'agreed'},"
        "'no':{'accept':'HERO','label':'No.'}}",
        emits(directions));
    write_sized_map("cellar.tmj", 9, 9, object("spawn", "steps", 5, 5, ""), NULL);
    write_map("map.tmj", formatted("%s,%s,%s,%s%s%s", npc("ada", 4, 4, config, ADA_SPRITE),
                                   object("npc", "bo", 4, 1, ""), wall(8, 0, 1, 7),
                                   object("mark", "well", 12, 4, ""), more_objects ? "," : "",
                                   more_objects ? more_objects : ""));
    open_game(write_json("story.json", "{'start':'map.tmj','maps':['cellar.tmj']}"));
}

static Figure *figure(const char *name)
{
    Figure *found = figure_named(&game.stage, name);
    assert_non_null(found);
    return found;
}

static void assert_feet(const char *name, int x, int y)
{
    HsMapPoint feet = figure_feet(&game.stage, figure(name));
    assert_int_equal(lround(feet.x), x);
    assert_int_equal(lround(feet.y), y);
}

// Returns the ticks that the scene took.
static int watch(void)
{
    int ticks = 0;
    for (; game.box.waiting && ticks < 3000; ticks++) {
        run_ticks(1);
    }
    return ticks;
}

static void answer(SDL_Scancode key)
{
    read_on();
    tap(key);
    run_ticks(2);
    assert_false(game.box.open);
}

static void a_walk_holds_the_talk_goes_round_walls_and_is_undone_after_it(void **state)
{
    (void)state;
    open_scene("walk ada well", NULL);
    tap(SDL_SCANCODE_E);
    assert_true(game.box.waiting);
    double lowest = 0;
    for (int i = 0; game.box.waiting && i < 1000; i++) {
        run_ticks(1);
        lowest = fmax(lowest, figure_feet(&game.stage, figure("ada")).y);
    }
    assert_true(lowest > 7 * 16);
    assert_feet("ada", 200, 80);
    answer(SDL_SCANCODE_2);
    run_ticks(600);
    assert_feet("ada", 72, 80);
}

static void walks_start_together_and_anything_else_waits_for_them(void **state)
{
    (void)state;
    open_scene("walk ada well; walk bo ada; hide bo; wait 2", NULL);
    tap(SDL_SCANCODE_E);
    run_ticks(10);
    assert_true(figure("ada")->path.count > 0 && figure("bo")->path.count > 0);
    assert_true(figure("bo")->shown);
    assert_int_equal(traced("'event':'line'"), 0);
    assert_true(watch() > 2 * TICKS_PER_SECOND);
    assert_false(figure("bo")->shown);
    assert_int_equal(traced("'event':'line'"), 1);
}

static void a_press_hurries_one_direction(void **state)
{
    (void)state;
    open_scene("wait 20; wait 20", NULL);
    tap(SDL_SCANCODE_E);
    run_ticks(30);
    tap(SDL_SCANCODE_SPACE);
    assert_true(game.box.waiting);
    run_ticks(1);
    tap(SDL_SCANCODE_SPACE);
    assert_false(game.box.waiting);
    assert_false(hearsay_get_bool(game.story->world, "agreed"));
}

static void the_hero_is_never_led_through_a_wall(void **state)
{
    (void)state;
    open_scene("put hero well", wall(8, 7, 1, 2));
    tap(SDL_SCANCODE_E);
    watch();
    assert_in_range(lround(game.stage.hero.x), 100, 8 * 16);
}

static void the_camera_the_fade_and_the_music_come_back(void **state)
{
    (void)state;
    open_scene("camera well; music off; fade out", NULL);
    tap(SDL_SCANCODE_E);
    watch();
    assert_true(game.scene.focus.is_set && game.staging.hushed);
    assert_int_equal(game.staging.dark, BLACKOUT_TICKS);
    answer(SDL_SCANCODE_2);
    run_ticks(BLACKOUT_TICKS);
    assert_false(game.scene.focus.is_set || game.staging.hushed);
    assert_int_equal(game.staging.dark, 0);
}

static void a_direction_that_names_nobody_is_skipped(void **state)
{
    (void)state;
    open_scene("walk nobody well; walk ada nowhere; pose ada juggle; goto moon.tmj; walk", NULL);
    tap(SDL_SCANCODE_E);
    assert_int_equal(watch(), 0);
    assert_int_equal(traced("'event':'line'"), 1);
    assert_string_equal(game.story->map->name, "map.tmj");
    assert_feet("ada", 72, 80);
}

static void goto_moves_the_hero_and_the_talk_goes_on(void **state)
{
    (void)state;
    open_scene("fade out; goto cellar.tmj steps; fade in", NULL);
    tap(SDL_SCANCODE_E);
    watch();
    assert_string_equal(game.stage.map->name, "cellar.tmj");
    assert_int_equal(lround(game.stage.hero.x), 5 * 16 + 8);
    answer(SDL_SCANCODE_1);
    assert_true(hearsay_get_bool(game.story->world, "agreed"));
    assert_false(hearsay_is_registered(game.story->world, "ada"));
}

static void a_save_in_a_scene_keeps_where_everyone_stood(void **state)
{
    (void)state;
    open_scene("walk ada well; pose ada slump; hide bo; camera well close", NULL);
    assert_int_equal(follow("talk ada\nsave scene.json\nchoose no\nload scene.json\n"), 0);
    assert_true(box_is_asking(&game.box));
    assert_feet("ada", 200, 80);
    assert_string_equal(figure("ada")->pose, "slump");
    assert_true(game.scene.focus.is_close);
    assert_false(figure("bo")->shown);
}

static void someone_whose_place_changes_walks_there(void **state)
{
    (void)state;
    open_scene(
        "shake",
        formatted("%s,%s", object("npc", "cy", 1, 1, PROPERTY("presentIf", "!GETBOOL(agreed)")),
                  object("npc", "cy", 6, 7,
                         PROPERTY("presentIf", "GETBOOL(agreed)") "," PROPERTY("facing", "left"))));
    tap(SDL_SCANCODE_E);
    answer(SDL_SCANCODE_1);
    assert_true(figure_feet(&game.stage, figure("cy")).y < 48);
    run_ticks(400);
    assert_feet("cy", 104, 128);
    assert_int_equal(figure("cy")->body->gait.facing, FACE_LEFT);
}

static void a_route_without_a_window_takes_no_time_over_scenes(void **state)
{
    (void)state;
    open_scene("wait 30; walk ada well; wait 30; goto cellar.tmj", NULL);
    quit_game();
    scratch_file("route.txt", "talk ada\nchoose yes\nexpect GETBOOL(agreed)\nsave end.json\n");
    Run run = run_command("hearsay-demo story.json --route route.txt --exit && cat end.json");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "\"map\":\"cellar.tmj\"");
    assert_contains(run.out, "\"seconds\":0");
    run = run_command("hearsay play story.json --route route.txt && cat end.json");
    assert_contains(run.out, "\"map\":\"cellar.tmj\"");
}

static void conditions_choose_the_fog_and_show_a_fight(void **state)
{
    (void)state;
    write_map("map.tmj",
              npc("ada", 4, 4,
                  "{'entry':{'words':'En garde.','WSFlagName':'fighting','nextItems':'hit'},"
                  "'hit':{'accept':'HERO','label':'Hit','WSFlagName':'ADDINT(wounds, 1)',"
                  "'nextItems':'hit'}}",
                  NULL));
    open_game(write_json(
        "story.json",
        "{'start':'map.tmj','game':{'places':{'map.tmj':{'fog':40,'light':'#808080','variants':["
        "{'if':'GETBOOL(fighting)','fog':0}]}},"
        "'fights':[{'if':'GETBOOL(fighting)','flag':'wounds','max':3,'text':'Lunges','variants':["
        "{'if':'GETINT(wounds) == 1','text':'Backs off'}]}]}}"));
    run_ticks(1);
    assert_int_equal(lround(game.scene.air.fog), 40);
    assert_false(game.hud.fight.is_on);
    tap(SDL_SCANCODE_E);
    read_on();
    assert_string_equal(game.hud.fight.entry.text, "Lunges");
    tap(SDL_SCANCODE_1);
    assert_string_equal(game.hud.fight.entry.text, "Backs off");
    assert_true(game.hud.fight.blow_ticks > 0);
    run_ticks(300);
    assert_int_equal(lround(game.scene.air.fog), 0);
    assert_int_equal(lround(game.scene.air.light[0]), 128);
}

static void a_face_tag_picks_the_expression_and_narration_has_no_portrait(void **state)
{
    (void)state;
    open_game(write_map("map.tmj",
                        npc("ada", 4, 4,
                            "{'entry':{'words':'Oh.','tags':{'face':'sad'},'nextItems':'b'},"
                            "'b':{'words':'Hm.','tags':{'face':'unheard of'},'nextItems':'c'},"
                            "'c':{'accept':'NARRATOR','words':'Rain.'}}",
                            FILE_PROPERTY("portrait", SOURCE_DIR "/assets/portraits/osk.png"))));
    tap(SDL_SCANCODE_E);
    run_ticks(30);
    assert_contains(game.box.face.text, "osk/sad.png");
    assert_true(game.box.frame.h < game.box.area.h / 6);
    tap(SDL_SCANCODE_SPACE);
    run_ticks(30);
    assert_contains(game.box.face.text, "osk/neutral.png");
    tap(SDL_SCANCODE_SPACE);
    assert_int_equal(game.box.portrait.w, 0);
}

static void a_close_up_enlarges_the_picture_and_a_walk_meanwhile_holds_nothing(void **state)
{
    (void)state;
    open_scene("camera ada close; walk ada well meanwhile", NULL);
    int scale = game.window.scene_scale;
    tap(SDL_SCANCODE_E);
    assert_false(game.box.waiting);
    assert_true(figure("ada")->path.count > 0);
    assert_true(game.window.scene_scale > scale);
    answer(SDL_SCANCODE_2);
    assert_int_equal(game.window.scene_scale, scale);
}

// The game warns of a direction that names nobody on the hero's map, or a pose with no picture.
static void the_bundled_story_skips_no_direction(void **state)
{
    (void)state;
    Run run = run_command("for route in '" SOURCE_DIR "'/tests/story/bell/*.txt; do "
                          "hearsay-demo --exit --route \"$route\" || exit; done");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(a_walk_holds_the_talk_goes_round_walls_and_is_undone_after_it),
        game_test(walks_start_together_and_anything_else_waits_for_them),
        game_test(a_press_hurries_one_direction),
        game_test(the_hero_is_never_led_through_a_wall),
        game_test(the_camera_the_fade_and_the_music_come_back),
        game_test(a_direction_that_names_nobody_is_skipped),
        game_test(goto_moves_the_hero_and_the_talk_goes_on),
        game_test(a_save_in_a_scene_keeps_where_everyone_stood),
        game_test(someone_whose_place_changes_walks_there),
        game_test(a_route_without_a_window_takes_no_time_over_scenes),
        game_test(conditions_choose_the_fog_and_show_a_fight),
        game_test(a_face_tag_picks_the_expression_and_narration_has_no_portrait),
        game_test(a_close_up_enlarges_the_picture_and_a_walk_meanwhile_holds_nothing),
        cmocka_unit_test(the_bundled_story_skips_no_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
