// Text in every script: fonts, shaping, direction and clusters.
#include "base/text.h"
#include "platform/line_breaks.h"
#include "rig.h"

static const HsLayout *laid_out(const char *text, int width)
{
    hs_layout(&game.ui.label, game.ui.glyphs, text, width);
    return &game.ui.label;
}

static void open_empty_game(void)
{
    open_game(write_map("map.tmj", wall(0, 0, 1, 1)));
}

static void talk_to(const char *config)
{
    open_game(write_map("map.tmj", npc("ada", 3, 4, config, NULL)));
    assert_int_equal(follow("talk ada\n"), 0);
    game_draw(&game);
}

static HsFont font_for(uint32_t character)
{
    return hs_font_for(hs_glyphs_fonts(game.ui.glyphs), character);
}

static void need_shaping_for(uint32_t character)
{
    if (hs_font_shaper(hs_glyphs_fonts(game.ui.glyphs), font_for(character)) == NULL) {
        skip();
    }
}

static void need_bidi(void)
{
#ifndef HS_HAVE_FRIBIDI
    skip();
#endif
}

// The text with a bar between its clusters.
static const char *clusters_of(const char *text)
{
    const HsLayout *layout = laid_out(text, 0);
    const char *marked = "";
    for (uint32_t i = 0; i < layout->letters.count; i = hs_layout_cluster_end(layout, i)) {
        uint32_t end = hs_layout_cluster_end(layout, i);
        size_t from = layout->letters.at[i].offset;
        size_t to = end < layout->letters.count ? layout->letters.at[end].offset : strlen(text);
        marked = formatted("%s%s%.*s", marked, i > 0 ? "|" : "", (int)(to - from), text + from);
    }
    return marked;
}

static const HsGlyph *glyph_at(const char *text, uint32_t index)
{
    const HsLayout *layout = laid_out(text, 0);
    assert_true(layout->letters.at[index].glyph_count > 0);
    return layout->glyphs.at[layout->letters.at[index].first_glyph].glyph;
}

static void our_font_has_latin_cyrillic_and_the_interfaces_signs(void **state)
{
    (void)state;
    open_empty_game();
    const uint32_t ranges[][2] = {{0x20, 0x7E}, {0xA0, 0x17F}, {0x400, 0x45F}, {0x490, 0x491}};
    for (size_t i = 0; i < HS_COUNT(ranges); i++) {
        for (uint32_t character = ranges[i][0]; character <= ranges[i][1]; character++) {
            assert_int_equal(font_for(character), 0);
        }
    }
    for (const char *at = "‘’“”„–—…№←→↑↓○●"; *at != '\0';) {
        assert_int_equal(font_for(hs_utf8_next(&at)), 0);
    }
    const HsGlyph *capital = glyph_at("H", 0);
    assert_int_equal(capital->from.h, 10);
    assert_int_equal(capital->top + capital->from.h, HS_BASELINE);
}

static void english_and_russian_need_no_installed_font(void **state)
{
    (void)state;
    open_empty_game();
    const char *at = formatted("%s%s", file_text(SOURCE_DIR "/assets/lang/ru.po"),
                               file_text(SOURCE_DIR "/assets/lang/ui.ru.po"));
    while (*at != '\0') {
        uint32_t character = hs_utf8_next(&at);
        if (character != '\n' && font_for(character) != 0) {
            fail_msg("our font lacks U+%04X", (unsigned)character);
        }
    }
}

static void pairs_are_kerned(void **state)
{
    (void)state;
    open_empty_game();
    Ui *ui = &game.ui;
    assert_int_equal(ui_width(ui, "To"), ui_width(ui, "T") + ui_width(ui, "o") - 2);
    assert_int_equal(ui_width(ui, "То"), ui_width(ui, "To"));
    assert_int_equal(ui_width(ui, "no"), ui_width(ui, "n") + ui_width(ui, "o"));
}

static void no_character_stops_the_line_breaker(void **state)
{
    (void)state;
    for (uint32_t character = 1; character <= 0x10FFFF; character++) {
        const uint32_t text[] = {character, character, ' ', character, 0x5D0, character, 'a'};
        char breaks[HS_COUNT(text)];
        hs_find_line_breaks(text, HS_COUNT(text), breaks);
        assert_in_range(breaks[1], 0, 1);
        character += character >= 0x20000 && character >> 16 != 0xE ? 250 : 0;
    }
}

static void a_jumble_of_scripts_keeps_every_character_within_the_width(void **state)
{
    (void)state;
    open_empty_game();
    static const uint32_t blocks[] = {0x01,   0x20,   0x300,  0x5B0,  0x620,   0x900,   0xB80,
                                      0xE00,  0x1100, 0x2000, 0x2040, 0x4E00,  0xFDC0,  0xFE00,
                                      0xFFC0, 0x20,   0x20,   0xE000, 0x1F1C0, 0x1F3E0, 0xE0020};
    uint32_t dice = 1;
    HsBuffer text = {0};
    for (int round = 0; round < 300; round++) {
        hs_buffer_clear(&text);
        for (int i = 0; i < 80; i++) {
            dice = dice * 1664525U + 1013904223U;
            hs_buffer_code_point(&text, blocks[(dice >> 8) % HS_COUNT(blocks)] + (dice >> 26));
        }
        const HsLayout *layout = laid_out(text.text, 200);
        assert_int_equal(layout->letters.count, 80);
        assert_true(layout->width <= 200);
        for (int line = 0; line < layout->lines; line++) {
            assert_false(layout->letters.at[hs_layout_line_start(layout, line)].continues);
        }
        hs_layout_draw(layout, game.ui.canvas, (SDL_Point){0}, 0, 80, shadowed(WHITE));
    }
    hs_buffer_free(&text);
}

static void a_flag_is_one_cluster_of_two_letters(void **state)
{
    (void)state;
    talk_to("{'entry':{'words':'The fair 🇫🇷','nextItems':['ok']},"
            "'ok':{'accept':'HERO','words':'Ok'}}");
    assert_int_equal(game.box.line.layout.width, ui_width(&game.ui, "The fair FR"));
    assert_string_equal(clusters_of("a🇫🇷🇩🇪и́👍🏽👩‍🚀"),
                        "a|🇫🇷|🇩🇪|и́|👍🏽|👩‍🚀");
}

static void hebrew_runs_leftward_and_its_numbers_rightward(void **state)
{
    (void)state;
    need_bidi();
    open_empty_game();
    const HsLayout *layout = laid_out("יש לי 12 דגים!", 0);
    const HsCharacter *letters = layout->letters.at;
    assert_true(layout->right_to_left);
    assert_int_equal(letters[0].x + letters[0].advance, layout->width);
    assert_int_equal(letters[13].x, 0);
    assert_true(letters[6].x < letters[7].x && letters[7].x < letters[4].x);
    assert_ptr_equal(glyph_at("א(ב)", 1), glyph_at(")", 0));
    assert_true(laid_out("Wen אמרה שלום", 0)->right_to_left);
    assert_false(laid_out("Wen said שלום to us", 0)->right_to_left);

    // The first word is on the first line, at its right.
    layout = laid_out("אחת שתיים שלוש ארבע חמש", 90);
    letters = layout->letters.at;
    assert_true(layout->lines > 1 && letters[0].line == 0);
    assert_int_equal(letters[0].x + letters[0].advance, layout->rows.at[0].width);
}

static void arabic_letters_join(void **state)
{
    (void)state;
    need_bidi();
    open_empty_game();
    need_shaping_for(0x628);
    const HsGlyph *forms[] = {glyph_at("ب", 0), glyph_at("ببب", 0), glyph_at("ببب", 1),
                              glyph_at("ببب", 2)};
    for (size_t i = 0; i < HS_COUNT(forms); i++) {
        for (size_t j = 0; j < i; j++) {
            assert_ptr_not_equal(forms[i], forms[j]);
        }
    }
    assert_string_equal(clusters_of("لا بَ"), "لا| |بَ");
}

static void indic_syllables_stay_whole(void **state)
{
    (void)state;
    open_empty_game();
    need_shaping_for(0x915);
    need_shaping_for(0xB95);
    assert_string_equal(clusters_of("किताब हिन्दी क्षमा"), "कि|ता|ब| |हि|न्दी| |क्ष|मा");
    assert_int_equal(laid_out("क्ष", 0)->glyphs.count, 1);
    assert_string_equal(clusters_of("கொடு வேண்டும்"), "கொ|டு| |வே|ண்|டு|ம்");
    assert_int_equal(laid_out("வே", 0)->glyphs.count, 2); // With no dotted circle between.
    assert_int_equal(laid_out("किताबहिन्दी", 1)->lines, 5);

    Passage passage = {0};
    passage_set(&passage, "हिन्दी");
    passage_fit(&passage, game.ui.glyphs, 200, 3);
    while (!passage_page_is_shown(&passage)) {
        passage_reveal(&passage, 50);
        assert_true(passage.shown == 2 || passage.shown == 6);
    }
    passage_free(&passage);
}

static void a_label_is_cut_between_clusters(void **state)
{
    (void)state;
    open_empty_game();
    HsLayout *layout = &game.ui.label;
    for (int width = 20; width < 60; width++) {
        assert_false(hs_layout_within(layout, game.ui.glyphs, "🇫🇷🇩🇪🇫🇷🇩🇪🇫🇷", width, 1));
        assert_true(layout->width <= width && layout->letters.count % 2 == 1);
        assert_int_equal(layout->letters.at[layout->letters.count - 1].character, 0x2026);
    }
}

// Where the option's highlight has its yellow edge.
static int highlight_edge(void)
{
    const HsCanvas *canvas = game.ui.canvas;
    for (uint32_t i = 0; i < canvas->strokes.count; i++) {
        const HsStroke *stroke = &canvas->strokes.at[i];
        if (stroke->texture == NULL && stroke->to.w == 2 && stroke->to.h == LINE - 2) {
            return stroke->to.x;
        }
    }
    return -1;
}

static bool is_filled(SDL_Rect rect)
{
    const HsCanvas *canvas = game.ui.canvas;
    for (uint32_t i = 0; i < canvas->strokes.count; i++) {
        if (SDL_RectEquals(&canvas->strokes.at[i].to, &rect)) {
            return true;
        }
    }
    return false;
}

static void a_right_to_left_line_mirrors_the_box_and_its_clicks(void **state)
{
    (void)state;
    need_bidi();
    talk_to("{'entry':{'words':'שלום','nextItems':['a','b']},"
            "'a':{'accept':'HERO','words':'כן'},'b':{'accept':'HERO','words':'לא'}}");
    SDL_Rect frame = game.box.frame;
    SDL_Rect panel = game.box.panel;
    assert_true(panel.x > frame.x); // The portrait is before it, until they swap sides.
    panel.x = frame.x;
    assert_true(is_filled(inset(panel, 1)));
    assert_true(highlight_edge() > frame.x + frame.w / 2);
    run_ticks(GUARD_TICKS + 1);
    click((SDL_Point){frame.x + 30, game.box.choices.at.y + LINE + 4});
    assert_int_equal(traced("\"node\":\"b\",\"speaker\""), 1);
}

static void a_language_code_tells_the_direction(void **state)
{
    (void)state;
    open_empty_game();
    const char *const codes[] = {"ar", "he_IL", "fa-IR", "UR",      "ku-Arab", // Right to left.
                                 "ru", "arn",   "hi",    "sd-Deva", NULL};
    for (size_t i = 0; i < HS_COUNT(codes); i++) {
        ui_set_language(&game.ui, codes[i], &game.problems);
        assert_int_equal(game.ui.right_to_left, i < 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(our_font_has_latin_cyrillic_and_the_interfaces_signs),
        game_test(english_and_russian_need_no_installed_font),
        game_test(pairs_are_kerned),
        cmocka_unit_test(no_character_stops_the_line_breaker),
        game_test(a_jumble_of_scripts_keeps_every_character_within_the_width),
        game_test(a_flag_is_one_cluster_of_two_letters),
        game_test(hebrew_runs_leftward_and_its_numbers_rightward),
        game_test(arabic_letters_join),
        game_test(indic_syllables_stay_whole),
        game_test(a_label_is_cut_between_clusters),
        game_test(a_right_to_left_line_mirrors_the_box_and_its_clicks),
        game_test(a_language_code_tells_the_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
