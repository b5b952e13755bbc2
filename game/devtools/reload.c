#include "game/devtools/reload.h"

#include "game/encounter.h"

#include <string.h>

enum {
    LOOK_EVERY = TICKS_PER_SECOND / 10,
    MAX_UNSETTLED = 4, // A file that never stops changing is loaded all the same.
    // While an editor saves, a file may be missing or half written. An error is believed only once
    // it has stood for this many looks.
    PATIENCE = 5,
};

void reload_note_selection(const Game *game, HsBuffer *node)
{
    const Choices *choices = &game->box.choices;
    if (choices->selected < choices->list.count) {
        hs_buffer_put(node, choices->list.at[choices->selected].node);
    }
}

void reload_reopen_menu(Game *game, const char *node)
{
    Choices *choices = &game->box.choices;
    if (game->box.open && choices->list.count == 0 &&
        game->story->world->talk.phase == HS_WAITING) {
        encounter_advance(game);
    }
    for (uint32_t i = 0; i < choices->list.count; i++) {
        if (strcmp(choices->list.at[i].node, node) == 0) {
            choices_select(choices, i);
        }
    }
}

static void load(Game *game)
{
    Reload *reload = &game->reload;
    HsBuffer selected = {0};
    HsMapPoint shift = game->scene.shift;
    HsProblems waiting = game->problems;
    game->problems = (HsProblems){0};
    reload_note_selection(game, &selected);

    // The map's view is made from the pictures, so it cannot outlast them.
    if (hs_images_reload(game->ui.images) && !scene_enter(&game->scene)) {
        game->quit = !hs_out_of_memory(&waiting);
    }
    reload->broken = !game_reload(game);
    if (!reload->broken) {
        reload->count++;
        reload_reopen_menu(game, hs_buffer_text(&selected));
        hs_buffer_clear(&reload->error);
        hud_alarm(&game->hud, NULL);
    }
    game->scene.shift = shift;
    reload->held = game->problems;
    reload->patience = PATIENCE;
    game->problems = waiting;
    hs_buffer_free(&selected);
}

static void report(Game *game)
{
    Reload *reload = &game->reload;
    if (reload->broken) {
        hs_buffer_clear(&reload->error);
        hs_buffer_put(&reload->error, hs_first_error(&reload->held));
    }
    hs_problems_append(&game->problems, &reload->held);
    hs_problems_free(&reload->held);
}

static void look(Game *game)
{
    Reload *reload = &game->reload;
    bool changed = hs_story_changed(game->story);
    changed = hs_images_changed(game->ui.images) || changed;
    if (changed) {
        hs_problems_free(&reload->held);
        reload->patience = 0;
    }
    if (changed && reload->unsettled < MAX_UNSETTLED) {
        reload->unsettled++;
    } else if (reload->unsettled > 0) {
        reload->unsettled = 0;
        load(game);
    } else if (reload->patience > 0 && --reload->patience == 0) {
        report(game);
    }
}

void reload_update(Game *game)
{
    Reload *reload = &game->reload;
    // A route or a door in progress points into the old story, so the edit waits for it.
    bool is_busy = game->player.active || game->leaving_by != NULL;
    if (reload->on && game->playing && !is_busy && game->ticks % LOOK_EVERY == 0) {
        look(game);
    }
    if (reload->error.length > 0 && game->hud.alarm_ticks < TICKS_PER_SECOND) {
        hud_alarm(&game->hud, reload->error.text);
    }
}

void reload_free(Reload *reload)
{
    hs_problems_free(&reload->held);
    hs_buffer_free(&reload->error);
}
