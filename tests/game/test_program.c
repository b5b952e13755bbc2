// hearsay-demo from the outside: its flags, its exit codes, and routes walked on real collision.
#include "rig.h"

#include "base/system.h"

#define DEMO "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER XDG_DATA_HOME=\"$PWD/home\" "
#define HELLO "{'entry':{'words':'Hello.','WSFlagName':'met'}}"

// The game's trace, less its own two kinds of event, is the tool's.
static void assert_plays_like_the_tool(const char *folder, const char *paths, const char *route)
{
    Run tool = run_command("cd '%s' && hearsay play %s --route '%s' --json", folder, paths, route);
    Run demo =
        run_command("cd '%s' && " DEMO "hearsay-demo %s --route '%s' --exit --trace > walked;"
                    "code=$?; grep -v '^{\"event\":\"[un]*register\"' walked; exit $code",
                    folder, paths, route);
    assert_string_equal(demo.err, tool.err);
    assert_string_equal(demo.out, tool.out);
    assert_int_equal(demo.status, tool.status);
}

static void the_explorers_route_to_each_ending_can_be_walked(void **state)
{
    (void)state;
    const char *story = SOURCE_DIR "/maps/story.json";
    cJSON *proof = cJSON_Parse(run_command("hearsay explore '%s' --json", story).out);
    const cJSON *endings = hs_json_get(proof, "endings");
    assert_true(cJSON_GetArraySize(endings) >= 4);
    const cJSON *ending = NULL;
    cJSON_ArrayForEach(ending, endings)
    {
        const char *route = "";
        for (const cJSON *step = ending->child; step != NULL; step = step->next) {
            route = formatted("%s%s\n", route, step->valuestring);
        }
        assert_plays_like_the_tool(".", formatted("'%s'", story), scratch_file("route", route));

        open_game_with((GameOptions){.scripted = true});
        assert_int_equal(follow(route), 0);
        assert_string_equal(hearsay_ending(game.story->world), ending->string);
        assert_int_equal(screens_top(&game.screens), SCREEN_ENDING);
        assert_non_null(game.screens.pages[0].picture);
        game_draw(&game);
        assert_int_equal(game.problems.errors + game.problems.warnings, 0);
        quit_game();
    }
    cJSON_Delete(proof);
}

static void every_route_case_plays_as_in_the_tool(void **state)
{
    (void)state;
    const char *list = run_command("cp -R '" SOURCE_DIR "/tests/cases/play' cases && ls cases").out;
    int count = 0;
    for (const char *end; (end = strchr(list, '\n')) != NULL; list = end + 1, count++) {
        const char *folder = formatted("cases/%.*s", (int)(end - list), list);
        bool has_story = hs_is_file(scratch_path(formatted("%s/story.json", folder)));
        if (hs_is_folder(scratch_path(folder))) {
            assert_plays_like_the_tool(
                folder, has_story ? "story.json" : "$(ls | grep -E \"[.](json|tmj)$\")",
                "route.txt");
        }
    }
    assert_true(count >= 9);
}

static void bad_steps_stop_the_run_as_in_the_tool(void **state)
{
    (void)state;
    write_map("map.tmj", npc("ada", 9, 4, HELLO, NULL));
    const char *const routes[] = {"talk nobody\n",    "choose x\n", "door x\n",
                                  "expect false\n",   "dance\n",    "load no.json\n",
                                  "talk ada\ndo ((\n"};
    for (size_t i = 0; i < HS_COUNT(routes); i++) {
        assert_plays_like_the_tool(".", "map.tmj", scratch_file("route", routes[i]));
    }
}

static void a_rule_that_divides_by_zero_is_warned_of_as_in_the_tool(void **state)
{
    (void)state;
    write_map("map.tmj",
              object("prop", "rock", 9, 4, property("presentIf", "6 / (GETINT(n) - 1)")));
    scratch_file("route", "do SETINT(n, 1)\ndo SETINT(n, 2)\n");
    Run run = run_command(DEMO "hearsay-demo map.tmj --route route --exit");
    assert_int_equal(count_of(run.err, "divides by zero"), 1);
    assert_plays_like_the_tool(".", "map.tmj", "route");
}

static void a_route_that_walls_forbid_fails_with_its_line(void **state)
{
    (void)state;
    write_map("map.tmj", formatted("%s,%s", wall(6, 0, 1, 9), npc("ada", 12, 4, HELLO, NULL)));
    scratch_file("route", "# over the wall\ntalk ada\n");
    Run run = run_command(DEMO "hearsay-demo map.tmj --route route --exit --trace");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "route:2:");
    assert_contains(run.err, "cannot walk to 'ada'");
    assert_string_equal(run.out, quoted("{'event':'state','flags':{}}\n"));
}

static void the_hero_ends_up_on_the_side_that_the_explorer_assumed(void **state)
{
    (void)state;
    // The talk shuts a gate beside Ada, and the ending lies on one side of it or the other.
    const char *end = "{'entry':{'words':'Bye.','NodeVisibilityCondition':'GETBOOL(met)',"
                      "'ending':'done'}}";
    for (int side = 0; side < 2; side++) {
        const char *things[] = {wall(8, 0, 1, 4), wall(8, 5, 1, 4), npc("ada", 9, 3, HELLO, NULL),
                                object("prop", "gate", 8, 4, property("presentIf", "GETBOOL(met)")),
                                npc("bo", side == 0 ? 1 : 17, 1, end, NULL)};
        const char *all = things[0];
        for (size_t i = 1; i < HS_COUNT(things); i++) {
            all = formatted("%s,%s", all, things[i]);
        }
        write_map("map.tmj", all);
        bool proven = strstr(run_command("hearsay explore map.tmj --json").out, "talk bo") != NULL;
        scratch_file("route", "talk ada\ntalk bo\n");
        int status = run_command(DEMO "hearsay-demo map.tmj --route route --exit").status;
        assert_int_equal(proven, side == 1);
        assert_int_equal(status, proven ? 0 : 1);
    }
}

static void on_a_route_only_the_entity_named_triggers(void **state)
{
    (void)state;
    write_map("map.tmj", formatted("%s,%s", npc("eager", 6, 3, HELLO, property("trigger", "range")),
                                   npc("ada", 14, 4, HELLO, NULL)));
    scratch_file("route", "talk ada\n");
    Run run = run_command(DEMO "hearsay-demo map.tmj --route route --exit --trace");
    assert_contains(run.out, quoted("'register','entity':'eager'"));
    assert_lacks(run.out, quoted("'talk','entity':'eager'"));
    assert_contains(run.out, quoted("'talk','entity':'ada'"));
}

static void many_dialogue_files_all_fit_in_the_room(void **state)
{
    (void)state;
    const char *route = "";
    for (int i = 0; i < 60; i++) {
        scratch_file(formatted("crowd/p%d.json", i), quoted(HELLO));
        route = formatted("%stalk p%d\n", route, i * 7 % 60);
    }
    assert_plays_like_the_tool("crowd", "*.json", scratch_file("route", route));
}

static void with_no_display_it_says_so(void **state)
{
    (void)state;
    Run run = run_command(DEMO "XDG_RUNTIME_DIR=\"$PWD\" timeout 60 hearsay-demo");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "no display");
}

static void a_signal_ends_the_run_with_the_state_and_the_screenshot(void **state)
{
    (void)state;
    write_map("map.tmj", npc("ada", 4, 4, HELLO, property("trigger", "range")));
    Run run = run_command(": > out; " DEMO "SDL_VIDEODRIVER=dummy hearsay-demo map.tmj --trace "
                          "--screenshot last.png > out & "
                          "until grep -q Hello out; do kill -0 $! || exit 9; sleep 0.05; done; "
                          "kill $!; wait $! && tail -n 1 out");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, quoted("{'event':'state','flags':{'met':true}}\n"));
    assert_true(hs_is_file(scratch_path("last.png")));
}

static void flags_that_need_no_display(void **state)
{
    (void)state;
    assert_contains(run_command(DEMO "hearsay-demo --help").out, "--render-map");
    assert_contains(run_command(DEMO "hearsay-demo --version").out, HEARSAY_VERSION);
    assert_int_equal(run_command(DEMO "hearsay-demo --nonsense").status, 2);
    assert_int_equal(run_command(DEMO "hearsay-demo --exit missing.json").status, 2);
    assert_int_equal(run_command(DEMO "hearsay-demo --exit --lang xx").status, 2);
    assert_int_equal(run_command(DEMO "hearsay-demo --exit --route missing").status, 2);
    assert_int_equal(run_command(DEMO "hearsay-demo --exit --screenshot no/such.png").status, 2);
    assert_int_equal(run_command(DEMO "hearsay-demo --render-map village.png").status, 0);
    assert_true(hs_is_file(scratch_path("village.png")));
    write_map("draft.tmj", object("door", "out", 1, 1, property("to", "unwritten.tmj")));
    assert_int_equal(run_command(DEMO "hearsay-demo draft.tmj --render-map draft.png").status, 0);
    Run twice = run_command(DEMO "hearsay-demo --exit --screenshot a.png && " DEMO
                                 "hearsay-demo --exit --screenshot b.png && cmp a.png b.png");
    assert_int_equal(twice.status, 0);
}

static void without_devtools_it_runs_and_names_the_flags_that_need_them(void **state)
{
    (void)state;
    const char *folder = scratch_path("");
    Run run =
        run_command("cd '%s' && " DEMO "hearsay-demo-plain --exit --screenshot plain.png", folder);
    assert_int_equal(run.status, 0);
    assert_true(hs_is_file(scratch_path("plain.png")));
    run = run_command("cd '%s' && " DEMO "hearsay-demo-plain --exit --route route", folder);
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "--route needs game/devtools");
}

static void without_devtools_it_talks_chooses_and_saves(void **state)
{
    (void)state;
    const char *ada = "{'entry':{'words':'Tea?','nextItems':['no','yes']},"
                      "'no':{'accept':'HERO','words':'No.'},"
                      "'yes':{'accept':'HERO','words':'Yes.','WSFlagName':'tea'}}";
    open_game(write_map("map.tmj", npc("ada", 5, 4, ada, NULL)));
    GameOptions options = game.options;
    game_close(&game);
    assert_true(game_open(&game, &options));
    game_begin(&game);
    hold(SDL_SCANCODE_RIGHT, 60);
    read_on();
    tap(SDL_SCANCODE_2);
    read_on();
    assert_null(game.hook);
    assert_true(hearsay_get_bool(game.story->world, "tea"));
    assert_true(slot_describe(game.saves.folder.text, AUTOSAVE).exists);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(without_devtools_it_runs_and_names_the_flags_that_need_them),
        game_test(without_devtools_it_talks_chooses_and_saves),
        game_test(the_explorers_route_to_each_ending_can_be_walked),
        game_test(every_route_case_plays_as_in_the_tool),
        game_test(bad_steps_stop_the_run_as_in_the_tool),
        game_test(a_rule_that_divides_by_zero_is_warned_of_as_in_the_tool),
        game_test(a_route_that_walls_forbid_fails_with_its_line),
        game_test(the_hero_ends_up_on_the_side_that_the_explorer_assumed),
        game_test(on_a_route_only_the_entity_named_triggers),
        game_test(many_dialogue_files_all_fit_in_the_room),
        game_test(with_no_display_it_says_so),
        game_test(a_signal_ends_the_run_with_the_state_and_the_screenshot),
        game_test(flags_that_need_no_display),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
