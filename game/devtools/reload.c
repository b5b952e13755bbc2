#include "game/devtools/reload.h"

#include "replay/trace.h"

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
    if (game->box.open && choices->list.count == 0 && hs_talk_info(game->story->world).at_menu) {
        game_advance(game);
    }
    choices_select(choices, choices_find(choices, node));
}

bool reload_story(const Reload *reload, Game *game)
{
    HsStory *old = game->story;
    HsStory *story = hs_story_reload(old, saves_write_extra(&game->saves), &game->problems);
    if (story == NULL) {
        return false;
    }
    // The old world's observers go with it.
    const char *name = NULL;
    for (size_t i = 1; (name = hearsay_observer(old->world, i)) != NULL; i++) {
        hs_print_entity_event(reload->trace, "unregister", name);
    }
    game_adopt_story(game, story);
    game->stage.map = story->map; // So that the place is not announced again.
    game_resume(game);
    game_advance(game);
    hs_story_close(old);
    return true;
}

static void load(Reload *reload, Game *game)
{
    HsBuffer selected = {0};
    HsMapPoint shift = game->scene.shift;
    HsProblems waiting = game->problems;
    game->problems = (HsProblems){0};
    reload_note_selection(game, &selected);

    // The map's view is made from the pictures, so it cannot outlast them.
    if (hs_images_reload(game->ui.images) && !scene_enter(&game->scene)) {
        game->quit = !hs_out_of_memory(&waiting);
    }
    reload->broken = !reload_story(reload, game);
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

static void report(Reload *reload, Game *game)
{
    if (reload->broken) {
        set_text(&reload->error, hs_first_error(&reload->held));
    }
    hs_problems_append(&game->problems, &reload->held);
    hs_problems_free(&reload->held);
}

static void look(Reload *reload, Game *game)
{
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
        load(reload, game);
    } else if (reload->patience > 0 && --reload->patience == 0) {
        report(reload, game);
    }
}

void reload_update(Reload *reload, Game *game)
{
    // A route or a door in progress points into the old story, so the edit waits for it.
    bool is_busy = game->autopilot || game->leaving_by != NULL;
    if (reload->on && game->playing && !is_busy && game->ticks % LOOK_EVERY == 0) {
        look(reload, game);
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
