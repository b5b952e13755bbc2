// Markup in the dialog box, in options, in bubbles and in the history.
#include "rig.h"

static void open_with(const char *nodes)
{
    open_game(write_map("map.tmj", npc("ada", 3, 4, formatted("{'$format':2,%s}", nodes), NULL)));
}

static void say(const char *words)
{
    open_with(formatted("'entry':{'words':'%s','nextItems':['ok']},"
                        "'ok':{'accept':'HERO','words':'[b]O[/b]k'}",
                        words));
    assert_int_equal(follow("talk ada\n"), 0);
}

static HsTextStyle style_at(uint32_t index)
{
    assert_true(index < game.box.line.layout.letters.count);
    return game.box.line.layout.letters.at[index].style;
}

static uint32_t rgb_at(uint32_t index)
{
    SDL_Color colour = style_at(index).colour;
    return colour.a == 0 ? 0 : (uint32_t)(colour.r << 16 | colour.g << 8 | colour.b);
}

static void spans_style_their_own_letters(void **state)
{
    (void)state;
    say("я[b]ж[i]c[/b]d[/i][em]e[/em][shake]f[/shake][wave]g[/wave][other]h[/other]");
    assert_string_equal(game.box.line.text.text, "яжcdefgh");
    for (uint32_t i = 0; i < 8; i++) {
        assert_int_equal(style_at(i).bold, i == 1 || i == 2);
        assert_int_equal(style_at(i).italic, i >= 2 && i <= 4);
        assert_int_equal(style_at(i).shake, i == 5);
        assert_int_equal(style_at(i).wave, i == 6);
    }
    const Choice *choice = &game.box.choices.list.at[0];
    assert_int_equal(choice->layout.width, ui_width(&game.ui, "Ok") + 1);

    screens_open(&game.screens, SCREEN_HISTORY);
    game_draw(&game);
    const Page *page = &game.screens.pages[game.screens.count - 1];
    const HsCharacter *letters = page->paragraphs.at[page->paragraphs.count - 1].layout.letters.at;
    assert_true(!letters[0].style.bold && letters[1].style.bold);
}

static void a_colour_is_a_name_or_a_code(void **state)
{
    (void)state;
    say("[color=Red]a[color=`#f80`]b[/color]c[/color][color=`#102030`]d[/color]"
        "[color=mauve]e[/color][color=7]f[/color][color]g[/color]");
    const uint32_t expected[] = {0xF06860, 0xFF8800, 0xF06860, 0x102030, 0, 0, 0};
    for (uint32_t i = 0; i < HS_COUNT(expected); i++) {
        assert_int_equal(rgb_at(i), expected[i]);
    }
}

// At one letter a tick.
static int ticks_to_type(const char *words)
{
    say(words);
    Passage *line = &game.box.line;
    line->shown = line->start;
    line->effort = line->paused = 0;
    int ticks = 0;
    for (; !passage_page_is_shown(line); ticks++) {
        passage_reveal(line, 100);
    }
    close_game(NULL);
    return ticks;
}

static void speed_and_pauses_set_the_pace(void **state)
{
    (void)state;
    assert_int_equal(ticks_to_type("aaaaaaaaz"), 9);
    assert_int_equal(ticks_to_type("[speed=0.5]aaaaaaaa[/speed]z"), 17);
    assert_int_equal(ticks_to_type("[speed=2]aaaaaaaa[/speed]z"), 5);
    assert_int_equal(ticks_to_type("[speed=0]aaaaaaaa[/speed]z"), 9);
    assert_int_equal(ticks_to_type("aaaa[pause=500/]aaaaz"), 9 + 30);
    assert_int_equal(ticks_to_type("aaaa[pause=500/][pause=250/]aaaaz"), 9 + 45);
    assert_int_equal(ticks_to_type("aaaa[pause=99999999/]aaaaz"), 9 + 600);
    assert_int_equal(ticks_to_type("aaaaaaaaz[pause=500/]"), 9);
}

// Whether the line's picture changes within half a second.
static bool moves(void)
{
    HsCanvas *canvas = game.ui.canvas;
    bool moved = false;
    for (int tick = 0; tick < 30; tick++) {
        run_ticks(1);
        hs_canvas_begin(canvas);
        passage_draw(&game.box.line, canvas, (SDL_Point){0}, animated(&game.ui, plain(WHITE)));
        moved = moved || (tick > 0 && canvas->fresh_for == 0);
        canvas->fresh_for = 1;
    }
    return moved;
}

static void shaking_obeys_the_players_switch(void **state)
{
    (void)state;
    say("[shake]Run for it[/shake]");
    assert_true(moves());
    game.ui.steady = true;
    assert_false(moves());
    close_game(NULL);
    say("[wave]Ooooh[/wave]");
    assert_true(moves());
}

static void a_bubble_has_its_barks_markup(void **state)
{
    (void)state;
    open_with("'entry':{'words':'Hi'},'on_near':{'words':'Over [b]here[/b]'}");
    run_ticks(5);
    const HsStyles *styles = &game.hud.bubbles[0].styles;
    assert_int_equal(styles->count, 1);
    assert_true(styles->at[0].style.bold && styles->at[0].start == 5 && styles->at[0].end == 9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(spans_style_their_own_letters), game_test(a_colour_is_a_name_or_a_code),
        game_test(speed_and_pauses_set_the_pace), game_test(shaking_obeys_the_players_switch),
        game_test(a_bubble_has_its_barks_markup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
