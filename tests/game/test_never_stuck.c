// On any map the hero can get on: through doors, past those who move, and by clicking.
#include "rig.h"

#define HELLO "{'entry':{'words':'Hello.'}}"

static void click_map(double x, double y)
{
    click(scene_to_canvas(&game.scene, (HsMapPoint){x, y}));
}

static void a_key_held_through_a_door_never_leads_straight_back(void **state)
{
    (void)state;
    for (int far = 4; far <= 16; far += 12) {
        write_map("b.tmj", object("door", "back", far, 4, property("to", "a.tmj")));
        open_game(write_map("a.tmj", object("door", "out", 4, 4, property("to", "b.tmj"))));
        key_down(SDL_SCANCODE_RIGHT);
        run_ticks(40);
        for (int tick = 0; tick < 400; tick++) {
            assert_string_equal(game.story->map->name, "b.tmj");
            run_ticks(1);
        }
        key_up(SDL_SCANCODE_RIGHT);
        run_ticks(2);
        hold(SDL_SCANCODE_RIGHT, 20);
        assert_string_equal(game.story->map->name, "a.tmj");
        close_game(NULL);
    }
}

static void a_held_key_still_leads_on_to_a_third_map(void **state)
{
    (void)state;
    write_map("c.tmj", wall(0, 0, 1, 1));
    write_map("b.tmj", object("door", "on", 4, 4, property("to", "c.tmj")));
    open_game(write_map("a.tmj", object("door", "out", 4, 4, property("to", "b.tmj"))));
    hold(SDL_SCANCODE_RIGHT, 120);
    assert_string_equal(game.story->map->name, "c.tmj");
}

// The hero is at the closed end of a passage, and someone who moves has come up it.
static void open_passage(const char *behaviour)
{
    const char *dog = npc("dog", 4, 4, HELLO, property("behaviour", behaviour));
    open_game(write_map("map.tmj", formatted("%s,%s,%s,%s", wall(0, 0, 9, 4), wall(0, 5, 9, 4),
                                             wall(0, 4, 2, 1), dog)));
    run_ticks(100);
    read_on();
}

static void nobody_who_moves_can_pin_the_hero(void **state)
{
    (void)state;
    for (int run = 0; run < 4; run++) {
        open_passage(run % 2 == 0 ? "chase" : "wander");
        for (int tries = 0; tries < 3; tries++) {
            if (run < 2) {
                hold(SDL_SCANCODE_RIGHT, 120);
            } else {
                click_map(250, 72);
                run_ticks(120);
            }
            read_on();
        }
        assert_true(game.stage.hero.x > 9 * 16);
        close_game(NULL);
    }
}

static void someone_who_stands_still_does_bar_the_way(void **state)
{
    (void)state;
    open_passage("still");
    hold(SDL_SCANCODE_RIGHT, 60);
    read_on();
    hold(SDL_SCANCODE_RIGHT, 200);
    assert_true(game.stage.hero.x < 4 * 16);
}

static void a_click_on_the_picture_of_a_door_goes_through_it(void **state)
{
    (void)state;
    // Stairs go three tiles up into the wall above the door, and a barrel stands below it.
    static const struct {
        double x, y;
        const char *map;
    } clicks[] = {{168, 56, "b.tmj"},  {168, 4, "b.tmj"},  {150, 20, "b.tmj"}, {168, 66, "b.tmj"},
                  {168, 104, "a.tmj"}, {168, 84, "a.tmj"}, {100, 40, "a.tmj"}};
    write_map("b.tmj", wall(0, 0, 1, 1));
    for (size_t i = 0; i < HS_COUNT(clicks); i++) {
        open_game(
            write_map("a.tmj", formatted("%s,%s,%s", wall(0, 0, 20, 3), wall(10, 6, 1, 1),
                                         object("door", "up", 10, 3, property("to", "b.tmj")))));
        click_map(clicks[i].x, clicks[i].y);
        run_ticks(200);
        assert_string_equal(game.story->map->name, clicks[i].map);
        close_game(NULL);
    }
}

static void a_click_on_floor_beyond_a_door_goes_through_it(void **state)
{
    (void)state;
    write_map("b.tmj", wall(0, 0, 1, 1));
    open_game(write_map("a.tmj", formatted("%s,%s,%s", wall(8, 0, 9, 4), wall(8, 5, 9, 4),
                                           object("door", "on", 9, 4, property("to", "b.tmj")))));
    click_map(200, 72);
    run_ticks(200);
    assert_string_equal(game.story->map->name, "b.tmj");
}

static void a_click_on_someone_stops_where_both_can_be_seen(void **state)
{
    (void)state;
    for (int y = 1; y <= 7; y += 6) {
        open_game(write_map("map.tmj", npc("ada", 2, y, HELLO, NULL)));
        click_map(40, y * 16 + 8);
        run_ticks(200);
        assert_true(game.box.open);
        assert_in_range(SDL_fabs(game.stage.hero.x - 40), 16, 24);
        assert_in_range(game.stage.hero.y, y * 16 + 8, y * 16 + 16);
        close_game(NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(a_key_held_through_a_door_never_leads_straight_back),
        game_test(a_held_key_still_leads_on_to_a_third_map),
        game_test(nobody_who_moves_can_pin_the_hero),
        game_test(someone_who_stands_still_does_bar_the_way),
        game_test(a_click_on_the_picture_of_a_door_goes_through_it),
        game_test(a_click_on_floor_beyond_a_door_goes_through_it),
        game_test(a_click_on_someone_stops_where_both_can_be_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
