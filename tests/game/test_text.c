// Text: where lines break, and that all of the bundled story fits in every language and size.
#include "rig.h"

#include "base/text.h"
#include "runtime/inspect.h"

static const char *const languages[] = {NULL, "ru", "zh"};

static void assert_inside(SDL_Rect inner, SDL_Rect outer)
{
    assert_true(inner.x >= outer.x && inner.x + inner.w <= outer.x + outer.w);
    assert_true(inner.y >= outer.y && inner.y + inner.h <= outer.y + outer.h);
}

static uint32_t count_characters(const char *text)
{
    uint32_t count = 0;
    while (hs_utf8_next(&text) != 0) {
        count++;
    }
    return count;
}

// Turns every page with the confirm key, and checks that each letter was on one of them.
static void read_through(const char *speaker, const char *words, bool footnote)
{
    Box *box = &game.box;
    HearsayLine line = {.speaker = speaker, .words = words, .footnote = footnote};
    box_show(box, &(HearsayBeat){.kind = HEARSAY_LINE, .entity = speaker, .line = line});
    const Passage *passage = footnote ? &box->note : &box->line;
    const HsActions confirm = {.press.kind = HS_PRESS_CONFIRM};
    uint32_t seen = 0;
    do {
        assert_int_equal(passage->start, seen);
        box_update(box, &confirm);
        seen = passage->shown;
        SDL_Rect frame = footnote ? box->note_frame : box->frame;
        SDL_Point at = footnote ? (SDL_Point){frame.x + 9, frame.y + 9 + LINE}
                                : (SDL_Point){box->words.x + 2, box->words.y};
        assert_inside(frame, box->area);
        assert_inside((SDL_Rect){at.x, at.y, passage->layout.width, passage->lines * LINE},
                      inset(frame, 4));
    } while (box_update(box, &confirm).kind != BOX_WANTS_NEXT);
    assert_int_equal(seen, count_characters(words));
    assert_true(ui_width(&game.ui, hs_buffer_text(&box->name)) < box->frame.w - 40);
}

static void offer(const char *label, const char *skill)
{
    Box *box = &game.box;
    HearsayCheck check = {.skill = skill, .chance = 1};
    HearsayOption option = {"id", label, .check = skill != NULL ? &check : NULL, .enabled = true};
    box_show(box, &(HearsayBeat){.kind = HEARSAY_MENU, .entity = "x", .menu = {&option, 1}});
    const Choices *choices = &box->choices;
    const Choice *choice = &choices->list.at[0];
    assert_int_equal(choice->layout.letters.count, count_characters(label));
    assert_true(choices->shown >= SDL_min(choice->layout.lines, 3));
    assert_inside(box->frame, box->area);
    assert_inside((SDL_Rect){choices->at.x, choices->at.y,
                             CHOICE_GUTTER + choice->layout.width + choice->odds_width,
                             choices->shown * LINE},
                  inset(box->frame, 4));
    // Only an upright window is too narrow for the name of a skill.
    assert_true(skill == NULL || choice->shown_odds == choice->odds ||
                (box->area.w < HS_MIN_LENGTH && strcmp(choice->shown_odds, "100%") == 0));
}

static int lay_out_config(const HsProgram *config)
{
    const HearsayWorld *world = game.story->world;
    const Entries *skills = &game.data.skills;
    int lines = 0;
    for (uint32_t i = 0; i < config->nodes.count; i++) {
        const HsNode *node = &config->nodes.at[i];
        const char *speaker =
            node->speaker ? hs_program_string(config, node->speaker) : config->name;
        const char *words = hs_translated_text(world, config, i, false);
        if (words[0] != '\0') {
            read_through(speaker, words, (node->traits & HS_IS_FOOTNOTE) != 0);
            lines++;
        }
        bool rolls = (node->traits & HS_HAS_CHECK) != 0;
        for (uint32_t s = 0; (node->traits & HS_IS_OPTION) && s < (rolls ? skills->count : 1);
             s++) {
            offer(hs_translated_text(world, config, i, hs_node_label(config, i)[0] != '\0'),
                  rolls ? skills->at[s].key : NULL);
        }
        if (strncmp(hs_node_id(config, i), "on_", 3) == 0) {
            hs_layout(&game.ui.label, game.ui.glyphs, words, BUBBLE_WIDTH);
            assert_true(game.ui.label.lines <= BUBBLE_LINES);
        }
    }
    return lines;
}

// Runs `check` for every language and text size, in the usual window, a low one and a narrow one.
static void in_every_setting(void (*check)(void))
{
    const SDL_Point sizes[] = {
        {1280, 720}, {HS_MIN_LENGTH, HS_MIN_HEIGHT}, {HS_MIN_WIDTH, HS_MIN_LENGTH}};
    for (size_t i = 0; i < HS_COUNT(sizes); i++) {
        open_game_with((GameOptions){.size = sizes[i]});
        game_start_new(&game);
        assert_true(saves_write(&game.saves, game.story, AUTOSAVE, &game.problems) &&
                    saves_write(&game.saves, game.story, 1, &game.problems));
        for (size_t language = 0; language < HS_COUNT(languages); language++) {
            assert_true(game_set_language(&game, languages[language]));
            for (int size = i == 0 ? 0 : 2; size < 3; size++) {
                game.settings.values[SETTING_TEXT_SIZE] = size;
                game_settle(&game);
                check();
            }
        }
        quit_game();
    }
}

static void check_lines(void)
{
    const HearsayWorld *world = game.story->world;
    int lines = 0;
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        lines += lay_out_config(hs_program_at(world, i));
    }
    assert_true(lines >= 250);
}

static void every_line_fits_in_every_language_and_size(void **state)
{
    (void)state;
    in_every_setting(check_lines);
}

static void check_screens(void)
{
    const HsCanvas *canvas = &game.window.canvas;
    for (Screen screen = SCREEN_TITLE; screen <= SCREEN_RECALL; screen++) {
        screens_open(&game.screens, screen);
        game_draw(&game);
        assert_inside(game.screens.pages[0].frame, (SDL_Rect){0, 0, canvas->width, canvas->height});
        screens_close_all(&game.screens);
    }
    for (HsDevice device = HS_KEYBOARD; device <= HS_GAMEPAD; device++) {
        game.actions.device = device;
        game_draw(&game);
    }
    for (uint32_t i = 0; i < game.data.journal.count; i++) {
        game.hud.notices[0] = (Notice){&game.data.journal.at[i], .kind = NOTICE_NEW_TASK};
        game.hud.notice_count = 1;
        hud_draw(&game.hud, NULL, HS_KEYBOARD, canvas->height);
    }
    assert_int_equal(game.ui.shortened, 0);
}

static void every_screen_fits_in_every_language_and_size(void **state)
{
    (void)state;
    in_every_setting(check_screens);
}

static void a_very_long_line_is_paged_and_survives_a_change_of_size(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", wall(0, 0, 1, 1)));
    const char *words = formatted("%0300d", 7);
    for (int i = 0; i < 60; i++) {
        words = formatted("%s word\nи́ слово，汉字。", words);
    }
    read_through("ada", words, false);
    read_through("ada", words, true);

    Passage passage = {0};
    passage_set(&passage, words);
    for (uint32_t seen = 0, turn = 0; seen < count_characters(words); turn++) {
        passage_fit(&passage, game.ui.glyphs, turn % 2 == 0 ? 400 : 250, 4);
        assert_true(passage.start <= seen && passage.end > seen);
        seen = passage.end;
        passage_turn(&passage);
    }
    passage_free(&passage);
}

// At no width does a line begin with one of `forbidden`, or break inside a Latin word.
static void assert_breaks_well(const char *text, const char *forbidden)
{
    HsLayout *layout = &game.ui.label;
    for (int width = 110; width < 300; width++) {
        hs_layout(layout, game.ui.glyphs, text, width);
        assert_true(layout->width <= width && layout->lines > 1);
        for (int line = 1; line < layout->lines; line++) {
            const HsCharacter *first = &layout->letters.at[hs_layout_line_start(layout, line)];
            for (const char *at = forbidden; *at != '\0';) {
                assert_int_not_equal(first->character, hs_utf8_next(&at));
            }
            assert_false(first->character < 128 && first[-1].character < 128 &&
                         first[-1].character != ' ');
        }
    }
}

static void lines_break_where_each_script_allows(void **state)
{
    (void)state;
    open_game(write_map("map.tmj", wall(0, 0, 1, 1)));
    assert_breaks_well("Don’t ask me, I haven’t heard it, and I wouldn’t say so if I had.",
                       "’t,. ");
    assert_breaks_well("Колокол — это голос, а паром — всего лишь лодка, и я — тоже.", "—,. ");
    assert_breaks_well(
        "他说：“钟不响了。”OK，那么渡船呢？没有人知道，也没有人想知道。真的，谁也不想。",
        "。，？：”");
}

static void read_catalog(HsCatalog *catalog, const char *name)
{
    HsProblems problems = {0};
    HsSource source;
    assert_true(hs_source_read(&source, formatted(SOURCE_DIR "/assets/lang/%s", name), &problems));
    assert_true(hs_po_read(catalog, &source, &problems));
    hs_source_close(&source);
    hs_problems_free(&problems);
}

static void every_interface_text_is_in_the_template_and_translated(void **state)
{
    (void)state;
    const char *used = run_command("find '" SOURCE_DIR "/game' -name '*.c' -exec cat {} + | "
                                   "tr -d '\\n' | "
                                   "grep -oE '(\\btr\\([^,()]*, *|TR_LATER\\()\"[^\"]*\"' | "
                                   "cut -d '\"' -f 2 | LC_ALL=C sort -u")
                           .out;
    const char *const files[] = {"ui.pot", "ui.ru.po", "ui.zh.po"};
    for (size_t i = 0; i < HS_COUNT(files); i++) {
        HsCatalog catalog = {0};
        read_catalog(&catalog, files[i]);
        uint32_t count = 0;
        for (const char *at = used, *end; (end = strchr(at, '\n')) != NULL; at = end + 1, count++) {
            const char *text = formatted("%.*s", (int)(end - at), at);
            const HsPoEntry *entry = hs_po_find(&catalog, NULL, text);
            if (entry == NULL || (i > 0 && (entry->fuzzy || entry->translation[0] == '\0'))) {
                fail_msg("%s lacks \"%s\"", files[i], text);
            }
        }
        assert_int_equal(catalog.entries.count, count);
        hs_po_free(&catalog);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        game_test(every_line_fits_in_every_language_and_size),
        game_test(every_screen_fits_in_every_language_and_size),
        game_test(a_very_long_line_is_paged_and_survives_a_change_of_size),
        game_test(lines_break_where_each_script_allows),
        game_test(every_interface_text_is_in_the_template_and_translated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
