#include "seat.h"

#include <unistd.h>

const char *marta_config(const char *offers, const char *more)
{
    return quoted(formatted(
        "{%s\n"
        "'entry': {'nextItems': ['again', 'hello']},\n"
        "'again': {'words': 'You again.', 'NodeVisibilityCondition': 'GETBOOL(regular)',\n"
        "          'nextItems': ['hub']},\n"
        "'hello': {'words': 'Yes?', 'WSFlagName': 'ADDINT(greetings, 1)', 'nextItems': ['hub']},\n"
        "'hub': {'nextItems': [%s 'buy', 'ask', 'dare', 'secret', 'leave']},\n"
        "'buy': {'accept': 'HERO', 'words': 'A pie.', 'nextItems': ['sold'],\n"
        "        'NodeVisibilityCondition': 'GETINT(coins) >= 5'},\n"
        "'sold': {'words': 'Mind the crust.', 'WSFlagName': 'EMIT(sale, 1)', 'nextItems': "
        "['thanks']},\n"
        "'thanks': {'words': 'Thank you.', 'nextItems': ['hub']},\n"
        "'ask': {'accept': 'HERO', 'words': 'News?', 'once': true, 'nextItems': ['hub']},\n"
        "'dare': {'accept': 'HERO', 'words': 'Dare.', 'WSFlagName': 'ADDINT(wins, 1)',\n"
        "         'check': {'difficulty': 7, 'retry': 'always'}, 'nextItems': ['hub']},\n"
        "'secret': {'accept': 'HERO', 'words': 'Psst.',\n"
        "           'NodeVisibilityCondition': 'GETSTR(word) == `eel 1`'},\n"
        "'leave': {'accept': 'HERO', 'words': 'Bye.'}}",
        more, offers));
}

const char *write_shop(void)
{
    const char *lad = "{'entry': {'words': 'Here.', 'WSFlagName': 'SETINT(coins, 5)'}}";
    write_map("shop.tmj",
              formatted("%s,%s,%s,%s", npc("marta", 6, 4, "{}", NULL),
                        object("door", "out", 2, 1, property("to", "yard.tmj")),
                        object("prop", "barrel", 15, 6, ""),
                        object("npc", "ghost", 12, 2, property("presentIf", "GETBOOL(haunted)"))));
    write_map("yard.tmj", formatted("%s,%s", npc("lad", 8, 4, lad, NULL),
                                    object("door", "in", 2, 1, property("to", "shop.tmj"))));
    scratch_file("marta.json", marta_config("", ""));
    assert_int_equal(chdir(scratch_path("")), 0);
    return scratch_file("story.json", quoted("{'start': 'shop.tmj', 'flags': {'coins': 3}}"));
}

void open_shop(void)
{
    open_game(write_shop());
    assert_int_equal(follow("talk marta"), 0);
    read_on();
}

void type_text(const char *text)
{
    for (; *text != '\0'; text++) {
        char letter[] = {*text, '\0'};
        SDL_Scancode key = *text == ' ' ? SDL_SCANCODE_SPACE : SDL_GetScancodeFromName(letter);
        key_down(key);
        if (SDL_IsTextInputActive()) {
            SDL_Event event = {.text = {.type = SDL_TEXTINPUT, .text = {*text}}};
            SDL_PushEvent(&event);
        }
        run_ticks(2);
        key_up(key);
        run_ticks(1);
    }
}

void show_tab(Tab tab)
{
    if (!tools.inspector->has_keys) {
        tap(tools.inspector->open ? SDL_SCANCODE_F2 : SDL_SCANCODE_F1);
    }
    for (int i = 0; tools.inspector->tab != tab; i++) {
        assert_true(i < TAB_COUNT);
        tap(SDL_SCANCODE_RIGHT);
    }
    game_draw(&game);
}

static const char *row_text(const ItemRow *row)
{
    return formatted("%s|%s|%s|%s\n", hs_buffer_text(&row->name), hs_buffer_text(&row->aside),
                     hs_buffer_text(&row->value), hs_buffer_text(&row->note));
}

static const ItemRow *row_with(const char *part)
{
    const Panel *panel = &tools.inspector->panel;
    for (int i = 0; i < panel->row_count; i++) {
        if (strstr(row_text(&panel->rows[i]), part) != NULL) {
            return &panel->rows[i];
        }
    }
    return NULL;
}

void select_row(const char *part)
{
    const TabState *tab = &tools.inspector->tabs[tools.inspector->tab];
    tap(SDL_SCANCODE_HOME);
    for (int moves = 0; row_with(part) == NULL || row_with(part)->index != tab->selected; moves++) {
        if (moves == 100) {
            fail_msg("no row has '%s':\n%s", part, rows());
        }
        tap(SDL_SCANCODE_DOWN);
    }
    game_draw(&game);
}

void find_row(Tab tab, const char *filter, const char *part)
{
    show_tab(tab);
    if (tools.inspector->tabs[tab].filter.length > 0) {
        tap(SDL_SCANCODE_ESCAPE);
    }
    type_text(filter);
    select_row(part);
}

void click_panel(SDL_Point at)
{
    push_click(at, tools.inspector->panel.canvas.scale);
    run_ticks(2);
}

SDL_Rect row_rect(const char *part)
{
    const ItemRow *row = row_with(part);
    assert_non_null(row);
    return row->rect;
}

void wait_for_trip(void)
{
    while (trip_is_under_way(tools.inspector)) {
        SDL_Delay(1);
        run_ticks(1);
    }
    run_ticks(1);
}

const char *rows(void)
{
    const char *text = "";
    for (int i = 0; i < tools.inspector->panel.row_count; i++) {
        text = formatted("%s%s", text, row_text(&tools.inspector->panel.rows[i]));
    }
    return text;
}

const char *status(void)
{
    return tools.inspector->status_ticks > 0 ? hs_buffer_text(&tools.inspector->status) : "";
}

const char *menu(void)
{
    const char *text = "";
    for (uint32_t i = 0; i < game.box.choices.list.count; i++) {
        text = formatted("%s%s%s", text, i > 0 ? " " : "", game.box.choices.list.at[i].node);
    }
    return text;
}

void choose(const char *node)
{
    const Choices *choices = &game.box.choices;
    uint32_t index = 0;
    while (index < choices->list.count && strcmp(choices->list.at[index].node, node) != 0) {
        index++;
    }
    assert_true(index < choices->list.count);
    if (tools.inspector->has_keys) {
        tap(SDL_SCANCODE_F2);
    }
    tap((SDL_Scancode)(SDL_SCANCODE_1 + index));
    read_on();
}
