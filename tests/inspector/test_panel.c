// What the inspector shows, and editing flags in it.
#include "seat.h"

static void it_says_why_options_and_replies_are_hidden(void **state)
{
    (void)state;
    open_shop();
    show_tab(TAB_WHY); // Only now, after the menu was made.
    assert_contains(rows(), "buy|A pie.||GETINT(coins) >= 5: coins is 3\n"
                            "coins||3|\n"
                            "lad/entry|SETINT(coins, 5)||\n");
    assert_contains(rows(), "Skipped before hello|||\n"
                            "again|You again.||GETBOOL(regular): regular is false\n"
                            "regular|no node sets it|false|\n");
    select_row("hello|");
    assert_contains(tools.inspector->panel.detail_text.text, "marta.json:5  marta/hello");
    choose("ask");
    assert_contains(rows(), "ask|News?|×1|once: already visited");
}

static void between_talks_it_says_who_is_absent(void **state)
{
    (void)state;
    open_game(write_shop());
    find_row(TAB_WHY, "", "haunted|");
    assert_contains(rows(), "ghost|||presentIf GETBOOL(haunted)");
    tap(SDL_SCANCODE_RETURN);
    assert_lacks(rows(), "ghost");
    assert_true(stage_body(&game.stage, hs_find_character(game.story, "ghost"))->present);
}

static void an_edit_changes_the_open_menu_at_once(void **state)
{
    (void)state;
    open_shop();
    tap(SDL_SCANCODE_DOWN);
    find_row(TAB_FLAGS, "COI", "coins|");
    tap(SDL_SCANCODE_RETURN);
    type_text("12");
    tap(SDL_SCANCODE_BACKSPACE);
    type_text("x");
    tap(SDL_SCANCODE_RETURN);
    assert_contains(status(), "'1x' is not a whole number");
    type_text("5");
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(menu(), "buy ask dare leave");
    assert_string_equal(game.box.choices.list.at[game.box.choices.selected].node, "dare");
    tap(SDL_SCANCODE_F3);
    assert_string_equal(menu(), "ask dare leave");

    find_row(TAB_FLAGS, "word", "word||\"\"");
    tap(SDL_SCANCODE_RETURN);
    type_text("eel 1");
    tap(SDL_SCANCODE_RETURN);
    assert_string_equal(menu(), "ask dare secret leave");
    assert_int_equal(hearsay_get_int(game.story->world, "greetings"), 1);
}

static void a_decimal_is_edited_as_a_number(void **state)
{
    (void)state;
    open_game(write_shop());
    assert_int_equal(follow("do SETNUM(coins, 1.5)"), 0);
    find_row(TAB_FLAGS, "coins", "coins|");
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_RETURN);
    assert_true(hearsay_number(hearsay_get(game.story->world, "coins")) == 1.5);
    tap(SDL_SCANCODE_RETURN);
    type_text("2,25");
    tap(SDL_SCANCODE_RETURN);
    assert_contains(status(), "'2,25' is not a number");
    type_text("2.25");
    tap(SDL_SCANCODE_RETURN);
    assert_true(hearsay_number(hearsay_get(game.story->world, "coins")) == 2.25);
}

static void new_flags_of_each_type_can_be_made(void **state)
{
    (void)state;
    open_shop();
    find_row(TAB_FLAGS, "is new", "create as a bool");
    tap(SDL_SCANCODE_RETURN);
    find_row(TAB_FLAGS, "debt", "create as an integer");
    tap(SDL_SCANCODE_RETURN);
    type_text("-2147483648");
    tap(SDL_SCANCODE_RETURN);
    select_row("debt|");
    tap(SDL_SCANCODE_F3);
    find_row(TAB_FLAGS, "motto", "create as a string");
    tap(SDL_SCANCODE_RETURN);
    type_text("a \"b\"); #\\");
    tap(SDL_SCANCODE_RETURN);
    assert_true(hearsay_get_bool(game.story->world, "is new"));
    assert_true(hearsay_get_int(game.story->world, "debt") == INT32_MIN);
    assert_string_equal(hearsay_get_string(game.story->world, "motto"), "a \"b\"); #\\");
}

static void changes_name_their_node_and_visits_are_counted(void **state)
{
    (void)state;
    open_shop();
    find_row(TAB_FLAGS, "", "regular|");
    tap(SDL_SCANCODE_RETURN);
    assert_contains(rows(), "regular|edited|false → true|\ngreetings|by marta/hello|0 → 1|\n");
    assert_contains(rows(), "marta/hello|Yes?|×1|");
    tap(SDL_SCANCODE_F6);
    assert_lacks(rows(), "edited");
    assert_contains(rows(), "greetings|by marta/hello|0 → 1|");
}

static void the_group_shows_members_and_messages(void **state)
{
    (void)state;
    open_shop();
    assert_int_equal(follow("set SETINT(coins, 5)\nchoose buy"), 0);
    show_tab(TAB_GROUP);
    assert_contains(rows(), "HERO|in the talk||\nmarta|in the talk||\n");
    assert_contains(rows(),
                    "line sold|marta → HERO, marta||\nevent sale 1|marta → HERO, marta||\n");
    assert_contains(rows(), "event near|the game → marta||");
}

static void typing_never_reaches_the_game(void **state)
{
    (void)state;
    open_game(write_shop());
    HsMapPoint start = game.stage.hero;
    show_tab(TAB_LINES);
    type_text("wasd e jhi");
    hold(SDL_SCANCODE_DOWN, 20);
    assert_true(distance_between(start, game.stage.hero) == 0);
    assert_int_equal(game.screens.count, 0);

    follow("talk marta");
    read_on();
    type_text("1 e 3");
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_ESCAPE);
    tap(SDL_SCANCODE_ESCAPE);
    assert_string_equal(tools.recorder.run.route.text, "talk marta\n");
    assert_int_equal(game.screens.count, 0);
    type_text("1");
    assert_string_equal(tools.recorder.run.route.text, "talk marta\nchoose ask\n");
}

static void the_mouse_does_it_all(void **state)
{
    (void)state;
    open_shop();
    const Panel *panel = &tools.inspector->panel;
    tap(SDL_SCANCODE_F1);
    click_panel(middle_of(panel->tabs[TAB_FLAGS]));
    click_panel(middle_of(row_rect("coins|")));
    click_panel(middle_of(panel->buttons[BUTTON_THIRD]));
    click_panel(middle_of(panel->buttons[BUTTON_THIRD]));
    assert_string_equal(menu(), "buy ask dare leave");
    SDL_Rect row = row_rect("regular|");
    click_panel((SDL_Point){row.x + row.w - 9, row.y + 5});
    assert_true(hearsay_get_bool(game.story->world, "regular"));
    click_panel(middle_of(panel->buttons[BUTTON_REWIND]));
    assert_false(hearsay_get_bool(game.story->world, "regular"));
    click_panel(middle_of(panel->buttons[BUTTON_ROLL]));
    assert_int_equal(tools.recorder.run.next_roll, HEARSAY_DICE_PASS);

    run_ticks(30);
    click((SDL_Point){game.box.choices.at.x + 40, game.box.choices.at.y + 5});
    assert_contains(tools.recorder.run.route.text, "choose buy");
    assert_false(tools.inspector->has_keys);
    click_panel(middle_of(panel->close));
    assert_false(tools.inspector->open);
    assert_int_equal(game.side_panel, 0);
}

static void it_stands_beside_the_box_at_any_size(void **state)
{
    (void)state;
    static const SDL_Point sizes[] = {
        {640, 480}, {800, 600}, {960, 540}, {1280, 720}, {2560, 1440}};
    for (size_t i = 0; i < HS_COUNT(sizes); i++) {
        const char *path = write_shop();
        open_game_with((GameOptions){.paths = &path, .path_count = 1, .size = sizes[i]});
        follow("talk marta");
        read_on();
        show_tab(TAB_WHY);
        run_ticks(2);
        const Panel *panel = &tools.inspector->panel;
        assert_true((game.box.frame.x + game.box.frame.w) * game.window.canvas.scale <=
                    panel->frame.x * panel->canvas.scale);
        assert_contains(rows(), "coins is 3");
        quit_game();
    }
}

static void a_huge_story_can_be_scrolled_and_searched(void **state)
{
    (void)state;
    HsBuffer text = {0};
    hs_buffer_put(&text, "{\"entry\": {\"words\": \"Hi.\"}");
    for (int i = 0; i < 100000; i++) {
        hs_buffer_format(&text, ",\n\"n%d\": {\"words\": \"Line %d.\", \"WSFlagName\": \"f%d\"}", i,
                         i, i % 5000);
    }
    hs_buffer_put(&text, "}");
    open_game(scratch_file("big.json", text.text));
    hs_buffer_free(&text);
    show_tab(TAB_LINES);
    assert_contains(rows(), "0 of 100001 lines seen");
    tap(SDL_SCANCODE_END);
    assert_contains(rows(), "n99999|");
    const Panel *panel = &tools.inspector->panel;
    click_panel(middle_of(panel->bar));
    // A pixel of the bar is some 200 rows, and a bar of odd height has none at its very middle.
    assert_contains(rows(), formatted("n%d|", 100000 * (panel->bar.h / 2) / panel->bar.h));
    uint32_t first = panel->rows[0].index;
    turn_wheel(2);
    assert_int_equal(panel->rows[0].index, first + 6);
    find_row(TAB_LINES, "line 77777", "n77777|");
    tap(SDL_SCANCODE_RETURN);
    find_row(TAB_FLAGS, "f2777", "f2777|by big/n77777|true");
    assert_contains(panel->detail_text.text, "and 14 more");
}

static const char *drawn_picture(void)
{
    static uint32_t pixels[720][1280];
    game_draw(&game);
    assert_int_equal(SDL_RenderReadPixels(game.window.renderer, &(SDL_Rect){0, 0, 1280, 720},
                                          SDL_PIXELFORMAT_RGB888, pixels, sizeof pixels[0]),
                     0);
    hs_window_present(&game.window);
    return formatted("%x", (unsigned)SDL_crc32(0, pixels, sizeof pixels));
}

static void a_frame_that_is_kept_looks_like_one_composed_afresh(void **state)
{
    (void)state;
    open_shop();
    for (int frame = 0; frame < 60; frame++) {
        if (frame % 20 == 10) {
            tap(frame < 40 ? SDL_SCANCODE_F1 : SDL_SCANCODE_DOWN);
        }
        run_ticks(1);
        const char *kept = drawn_picture();
        game.window.composed = false;
        assert_string_equal(drawn_picture(), kept);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(it_says_why_options_and_replies_are_hidden),
        game_test(between_talks_it_says_who_is_absent),
        game_test(an_edit_changes_the_open_menu_at_once),
        game_test(a_decimal_is_edited_as_a_number),
        game_test(new_flags_of_each_type_can_be_made),
        game_test(changes_name_their_node_and_visits_are_counted),
        game_test(the_group_shows_members_and_messages),
        game_test(typing_never_reaches_the_game),
        game_test(the_mouse_does_it_all),
        game_test(it_stands_beside_the_box_at_any_size),
        game_test(a_frame_that_is_kept_looks_like_one_composed_afresh),
        game_test(a_huge_story_can_be_scrolled_and_searched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
