// Rolls, rewinding, going places, coverage and saved routes.
#include "seat.h"

#include "base/system.h"

#include <unistd.h>

static const char *world_text(void)
{
    return formatted("%s", hs_story_save(game.story, NULL, &game.problems));
}

static void the_next_roll_can_be_forced_either_way(void **state)
{
    (void)state;
    open_shop();
    for (int i = 1; i <= 6; i++) {
        tap(SDL_SCANCODE_F7);
        choose("dare");
        assert_int_equal(tools.recorder.run.next_roll, HEARSAY_DICE_ROLL);
        tap(SDL_SCANCODE_F7);
        tap(SDL_SCANCODE_F7);
        choose("dare");
        assert_int_equal(traced("'passed':false"), i);
        assert_int_equal(hearsay_get_int(game.story->world, "wins"), i);
    }
}

static void rewinding_restores_the_world_the_dice_and_the_map(void **state)
{
    (void)state;
    open_shop();
    const char *before = world_text();
    HsMapPoint stood = game.stage.hero;
    choose("dare");
    const char *after = world_text();
    tap(SDL_SCANCODE_F6);
    assert_string_equal(status(), formatted("Took back: choose dare %s",
                                            traced("'passed':true") ? "pass" : "fail"));
    assert_string_equal(menu(), "ask dare leave");
    assert_string_equal(world_text(), before);
    choose("dare");
    assert_string_equal(world_text(), after);

    assert_int_equal(follow("choose leave\ndoor out\ntalk lad"), 0);
    find_row(TAB_RUN, "", "choose dare");
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(world_text(), before);
    assert_string_equal(game.stage.map->name, "shop.tmj");
    assert_true(distance_between(stood, game.stage.hero) < 0.01);
    tap(SDL_SCANCODE_F6);
    tap(SDL_SCANCODE_F6);
    assert_string_equal(status(), "There is nothing to rewind.");
    assert_false(game.box.open);
}

static void an_ending_can_be_rewound(void **state)
{
    (void)state;
    const char *path = write_shop();
    scratch_file(
        "marta.json",
        marta_config("'wed',", "'wed': {'accept': 'HERO', 'words': 'I do.', 'ending': 'wed'},"));
    open_game(path);
    follow("talk marta\nchoose wed");
    assert_int_equal(screens_top(&game.screens), SCREEN_ENDING);
    tap(SDL_SCANCODE_F6);
    assert_int_equal(screens_top(&game.screens), SCREEN_NONE);
    assert_string_equal(menu(), "wed ask dare leave");
}

static void it_goes_to_any_entity_map_or_node(void **state)
{
    (void)state;
    open_shop();
    find_row(TAB_CAST, "lad", "lad|");
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(game.stage.map->name, "yard.tmj");
    assert_string_equal(game.box.line.text.text, "Here.");
    find_row(TAB_LINES, "marta/so", "sold|");
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(game.stage.map->name, "shop.tmj");
    assert_string_equal(game.box.line.text.text, "Mind the crust.");
    find_row(TAB_CAST, "yard", "yard.tmj|");
    tap(SDL_SCANCODE_RETURN);
    assert_false(game.box.open);
    find_row(TAB_CAST, "barrel", "barrel|");
    tap(SDL_SCANCODE_RETURN);
    assert_true(hearsay_is_registered(game.story->world, "barrel"));

    find_row(TAB_LINES, "you again", "again|");
    tap(SDL_SCANCODE_RETURN);
    assert_contains(status(), "again is hidden: GETBOOL(regular)");
    select_row("regular|");
    tap(SDL_SCANCODE_RETURN);
    select_row("again|");
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(game.box.line.text.text, "You again.");
}

static void take_me_there_stops_at_the_line_or_at_its_menu(void **state)
{
    (void)state;
    open_shop();
    find_row(TAB_LINES, "crust", "sold|");
    tap(SDL_SCANCODE_F3);
    wait_for_trip();
    run_ticks(300);
    assert_string_equal(game.box.line.text.text, "Mind the crust.");
    assert_contains(tools.recorder.run.route.text,
                    "seed 0\ndoor out\ntalk lad\ndoor in\ntalk marta\nchoose buy\n");

    find_row(TAB_LINES, "marta/leave", "leave|");
    tap(SDL_SCANCODE_F3);
    wait_for_trip();
    assert_string_equal(menu(), "ask dare leave");
    assert_int_equal(game.box.choices.selected, 2);

    find_row(TAB_LINES, "psst", "secret|");
    tap(SDL_SCANCODE_F3);
    wait_for_trip();
    assert_contains(status(), "No player can reach secret");
    assert_string_equal(menu(), "ask dare leave");
}

static void a_long_search_leaves_the_game_running_and_can_be_stopped(void **state)
{
    (void)state;
    open_game(scratch_file(
        "clock.json",
        quoted("{'entry': {'words': 'Tick.', 'WSFlagName': 'ADDINT(a, 1); ADDINT(b, 2)',"
               "'nextItems': ['far', 'near']}, 'near': {'words': 'Near.'}, 'far': {'words': 'Far.',"
               "'NodeVisibilityCondition': 'GETINT(a) > GETINT(b)'}}")));
    find_row(TAB_LINES, "far", "far|");
    tap(SDL_SCANCODE_F3);
    assert_contains(status(), "Looking for a route to far");
    tap(SDL_SCANCODE_ESCAPE);
    assert_string_equal(status(), "Stopped.");
    while (tools.inspector->trip.search.thread != NULL) {
        SDL_Delay(1);
        run_ticks(1);
    }
    assert_int_equal(tools.recorder.run.route.length, 0);
    tap(SDL_SCANCODE_F3); // Closing the game must end it too.
}

static void it_works_from_the_title_screen(void **state)
{
    (void)state;
    open_game(NULL);
    assert_false(tools.reload.on);
    find_row(TAB_CAST, "marta", "marta|");
    assert_true(tools.reload.on);
    tap(SDL_SCANCODE_F3);
    wait_for_trip();
    assert_int_equal(game.screens.count, 0);
    assert_string_equal(hearsay_talking_to(game.story->world), "marta");
}

static void coverage_outlasts_rewinds_and_runs_and_feeds_the_report(void **state)
{
    (void)state;
    open_shop();
    choose("ask");
    tap(SDL_SCANCODE_F6);
    const char *file = formatted("%s", tools.inspector->coverage.path.text);
    quit_game();
    open_shop();
    find_row(TAB_LINES, "", "Only lines");
    assert_contains(rows(), "marta||2 of 9 lines seen");
    tap(SDL_SCANCODE_RETURN);
    assert_lacks(rows(), "ask|");
    assert_contains(rows(), "dare|");
    quit_game();
    assert_contains(file_text(file), quoted("'marta/hello': 2"));
    assert_contains(file_text(file), quoted("'marta/ask': 1"));
    Run report = run_command("hearsay report story.json --played '%s' -o report.html", file);
    assert_int_equal(report.status, 1); // Nothing sets the word for the secret.
    assert_contains(file_text(scratch_path("report.html")), "seen by testers, in 1 file");
    assert_lacks(report.err, "coverage.json");
}

static int count_rows(const char *part)
{
    int count = 0;
    for (const char *at = rows(); (at = strstr(at, part)) != NULL; at++) {
        count++;
    }
    return count;
}

static void a_yarn_line_is_listed_once_however_many_speak_yarn(void **state)
{
    (void)state;
    scratch_file("a.yarn", "title: Ann\n---\nSELF: Eels. #line:eels\n===\n"
                           "title: Bo\n---\nSELF: Pies. #line:pies\n===\n");
    write_map("room.tmj",
              formatted("%s,%s", object("npc", "ann", 6, 4, property("chatConfig", "a.yarn")),
                        object("npc", "bo", 12, 4, property("chatConfig", "a.yarn"))));
    open_game(scratch_file("story.json", quoted("{'start': 'room.tmj'}")));
    find_row(TAB_LINES, "pies", "line:pies|");
    assert_int_equal(count_rows("line:pies|"), 1);
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(game.box.line.text.text, "Pies.");
    find_row(TAB_FLAGS, "pies", "line:pies|");
    assert_int_equal(count_rows("line:pies|"), 1);
    find_row(TAB_LINES, "bo/pies", "line:pies|");
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(hearsay_talking_to(game.story->world), "bo");
}

static void a_damaged_coverage_file_is_left_alone(void **state)
{
    (void)state;
    open_shop();
    const char *file = formatted("%s", tools.inspector->coverage.path.text);
    quit_game();
    assert_true(hs_write_file(file, "{\"visits\": {\"a", 14, &(HsProblems){0}));
    open_shop();
    assert_int_equal(game.problems.errors, 0);
    assert_contains(game.problems.list.at[0].text, "coverage will not be kept");
    quit_game();
    assert_string_equal(file_text(file), "{\"visits\": {\"a");
}

// A save holds flags, visits, passed checks, dice and the place in a talk, and then the host's
// part.
static void assert_replays_to(const char *command, const char *route, const char *world)
{
    scratch_file("replay.txt", formatted("%ssave replayed.json\n", file_text(route)));
    Run run = run_command("%s --route replay.txt", command);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    cJSON *wanted = cJSON_Parse(world);
    cJSON *got = cJSON_Parse(file_text(scratch_path("replayed.json")));
    cJSON_DeleteItemFromObject(cJSON_GetObjectItem(got, "host"), "game");
    if (!cJSON_Compare(wanted, got, true)) {
        fail_msg("%s\n%s\n%s", file_text(route), world, file_text(scratch_path("replayed.json")));
    }
    cJSON_Delete(wanted);
    cJSON_Delete(got);
}

static void a_saved_run_replays_to_the_same_world_in_both_programs(void **state)
{
    (void)state;
    const char *path = write_shop();
    open_game_with((GameOptions){.paths = &path, .path_count = 1, .seed = 41});
    hold(SDL_SCANCODE_RIGHT, 90);
    read_on();
    choose("dare");
    choose("ask");
    tap(SDL_SCANCODE_F6);
    tap(SDL_SCANCODE_F7);
    choose("dare");
    find_row(TAB_FLAGS, "regular", "regular|");
    tap(SDL_SCANCODE_RETURN);
    find_row(TAB_CAST, "lad", "lad|");
    tap(SDL_SCANCODE_RETURN);
    find_row(TAB_FLAGS, "wins", "wins|");
    tap(SDL_SCANCODE_F4); // In the middle of a line.
    find_row(TAB_CAST, "marta", "marta|");
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_F1);
    read_on();
    choose("buy");
    choose("dare");
    scratch_file("run-1.txt", "mine");
    tap(SDL_SCANCODE_F8);
    assert_contains(status(), "run-2.txt");
    assert_string_equal(file_text(scratch_path("run-1.txt")), "mine");
    assert_replays_to("hearsay play story.json", scratch_path("run-2.txt"), world_text());
    assert_replays_to("hearsay-demo --exit story.json", scratch_path("run-2.txt"), world_text());
}

static void a_run_that_an_edit_has_outdated_is_saved_as_its_world(void **state)
{
    (void)state;
    open_shop();
    choose("ask");
    scratch_file("marta.json", marta_config("", "'spare': {},"));
    run_ticks(TICKS_PER_SECOND);
    tap(SDL_SCANCODE_F8);
    assert_contains(file_text(tools.inspector->route_file.text), "choose ask");
    scratch_file("story.json", quoted("{'start': 'shop.tmj', 'flags': {'regular': true}}"));
    run_ticks(TICKS_PER_SECOND);
    tap(SDL_SCANCODE_F8);
    assert_contains(status(), "holds only where they led");
    assert_replays_to("hearsay play story.json", tools.inspector->route_file.text, world_text());
}

static void press_at_random(uint32_t random)
{
    static const SDL_Scancode keys[] = {
        SDL_SCANCODE_F2,     SDL_SCANCODE_F4,     SDL_SCANCODE_RETURN, SDL_SCANCODE_F7,
        SDL_SCANCODE_RETURN, SDL_SCANCODE_RETURN, SDL_SCANCODE_RIGHT,  SDL_SCANCODE_LEFT,
        SDL_SCANCODE_DOWN,   SDL_SCANCODE_DOWN,   SDL_SCANCODE_UP,     SDL_SCANCODE_PAGEDOWN,
        SDL_SCANCODE_END,    SDL_SCANCODE_1,      SDL_SCANCODE_2,      SDL_SCANCODE_BACKSPACE};
    const Panel *panel = &tools.inspector->panel;
    uint32_t kind = random % 20;
    random /= 20;
    if (kind == 0) {
        type_text(random % 2 == 0 ? "a" : "4");
        tap(random % 3 == 0 ? SDL_SCANCODE_RETURN : SDL_SCANCODE_BACKSPACE);
    } else if (kind == 1) {
        click_panel((SDL_Point){panel->list.x + (int)random % panel->list.w,
                                panel->list.y + (int)random / 512 % panel->list.h});
    } else if (kind == 3 && random % 4 == 0) {
        tap(SDL_SCANCODE_F6);
    } else if (kind == 2) {
        run_ticks(20);
        game_draw(&game);
    } else {
        tap(keys[random % HS_COUNT(keys)]);
    }
}

static void whatever_is_pressed_the_saved_run_replays(void **state)
{
    (void)state;
    assert_int_equal(chdir(scratch_path("")), 0);
    const char *path = SOURCE_DIR "/maps/story.json";
    uint32_t steps = 0;
    for (uint32_t seed = 1; seed <= 8; seed++) {
        uint32_t random = seed;
        open_game_with((GameOptions){.paths = &path, .path_count = 1, .seed = seed});
        tap(SDL_SCANCODE_F1);
        for (int i = 0; i < 1500 && screens_top(&game.screens) != SCREEN_ENDING; i++) {
            random = random * 1664525U + 1013904223U;
            press_at_random(random >> 8);
        }
        if (tools.inspector->has_keys) {
            tap(SDL_SCANCODE_F2);
        }
        read_on();
        tap(SDL_SCANCODE_F8);
        steps += tools.recorder.run.snapshots.count;
        assert_replays_to(formatted("hearsay play '%s'", path), tools.inspector->route_file.text,
                          world_text());
        assert_replays_to(formatted("hearsay-demo --exit '%s'", path),
                          tools.inspector->route_file.text, world_text());
        quit_game();
    }
    assert_true(steps > 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(the_next_roll_can_be_forced_either_way),
        game_test(rewinding_restores_the_world_the_dice_and_the_map),
        game_test(an_ending_can_be_rewound),
        game_test(it_goes_to_any_entity_map_or_node),
        game_test(take_me_there_stops_at_the_line_or_at_its_menu),
        game_test(a_long_search_leaves_the_game_running_and_can_be_stopped),
        game_test(it_works_from_the_title_screen),
        game_test(coverage_outlasts_rewinds_and_runs_and_feeds_the_report),
        game_test(a_yarn_line_is_listed_once_however_many_speak_yarn),
        game_test(a_damaged_coverage_file_is_left_alone),
        game_test(a_saved_run_replays_to_the_same_world_in_both_programs),
        game_test(a_run_that_an_edit_has_outdated_is_saved_as_its_world),
        game_test(whatever_is_pressed_the_saved_run_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
