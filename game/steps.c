// steps.c: every change to the story, and what the stage and the box must do about it.
#include "game/devtools/inspector/inspector.h"
#include "game/encounter.h"
#include "game/saves.h"
#include "game/ui/screens.h"
#include "replay/trace.h"

#include <time.h>

// Builds the stage afresh from the story's map.
static void enter_map(Game *game)
{
    bool is_elsewhere = game->stage.map != game->story->map || !game->playing;
    encounter_leave_all(game);
    game->leaving_by = NULL;
    game->walking_to = game->partner = NULL;
    game->playing = true;
    if (!stage_enter(&game->stage, game->story, (uint32_t)game->options.seed) ||
        !scene_enter(&game->scene)) {
        hs_out_of_memory(&game->problems);
        game->quit = true;
    }
    hud_enter(&game->hud, is_elsewhere);
}

static void stand_beside(Game *game, const HsActor *actor)
{
    const Body *body = stage_body(&game->stage, actor);
    if (body != NULL) {
        HsMapPoint below = {hs_box_centre(body->box).x,
                            body->box.y + body->box.height + game->stage.tile / 2};
        game->stage.hero = hs_free_position(game->stage.map, below);
    }
}

// The world has been replaced, perhaps in the middle of a talk.
static void resume(Game *game)
{
    box_close(&game->box);
    screens_close_all(game);
    enter_map(game);
    const char *name = hearsay_talking_to(game->story->world);
    const HsActor *partner = name != NULL ? hs_find_character(game->story, name) : NULL;
    if (!saves_read_extra(game, game->story->extra)) {
        stand_beside(game, partner);
    }
    stage_update_presence(&game->stage);
    hud_sync(&game->hud);
    if (partner != NULL) {
        // It may have died in this very talk, and presence is only tested between talks.
        Body *body = stage_body(&game->stage, partner);
        if (body != NULL) {
            body->present = true;
        }
    }
    encounter_update_range(game);
    encounter_update_triggers(game, false);
    if (partner != NULL) {
        encounter_begin(game, partner);
    } else if (hearsay_ending(game->story->world) != NULL) {
        screens_open(game, SCREEN_ENDING);
    }
}

bool game_carry_out(Game *game, HsStepResult result)
{
    if (result.restored) {
        resume(game);
    } else if (result.moved) {
        box_close(&game->box);
        enter_map(game);
        stand_beside(game, result.started ? result.actor : NULL);
        game->stage.threshold = hs_door_at(game->story, game->stage.hero);
        encounter_update_range(game);
    }
    if (result.started) {
        box_close(&game->box);
        game->walking_to = NULL;
        game->dragged = 0;
        encounter_begin(game, result.actor);
        hs_print_entity_event(game->options.trace, "talk", result.actor->name);
    }
    if (result.talk_on) {
        encounter_advance(game);
    } else if (!game->box.open) {
        stage_update_presence(&game->stage);
        encounter_update_range(game);
    }
    return result.ok;
}

bool game_step(Game *game, const HsStep *step)
{
    HsStepResult result = hs_run_step(&game->run, step, &game->problems);
    if (result.ok && step->kind == HS_STEP_CHOOSE) {
        box_note_choice(&game->box, step->name);
    }
    game_carry_out(game, result);
    if (result.ok && step->kind == HS_STEP_DOOR) {
        saves_autosave(game);
    }
    return result.ok;
}

void game_leave_by(Game *game, const HsDoor *door)
{
    game->leaving_by = door;
    game->dragged = 0;
    stage_halt(&game->stage);
    ui_sound(&game->ui, "door", 100);
}

void game_start_new(Game *game)
{
    if (!game->options.has_seed) {
        game->options.seed = (uint64_t)time(NULL) % 1000000 + game->ticks;
    }
    hs_run_new_game(&game->run, game->options.seed);
    game->route_when_new = game->run.route.length;
    game->playing = false;
    game->played = 0;
    game->fade = FADE_TICKS;
    game->stage.gait.facing = FACE_DOWN;
    box_free(&game->box);
    screens_close_all(game);
    enter_map(game);
    hud_sync(&game->hud);
    hud_show_hint(&game->hud);
    encounter_update_range(game);
}

void game_adopt_story(Game *game, HsStory *story)
{
    game->story = game->run.story = story;
    game->box.story = game->hud.story = story;
    game_data_free(&game->data);
    game_data_read(&game->data, story, &game->problems);
    encounter_open(game);
    inspector_adopt_story(game);
}

bool game_reload(Game *game)
{
    HsStory *old = game->story;
    HsStory *story = hs_story_reload(old, saves_write_extra(game), &game->problems);
    if (story == NULL) {
        return false;
    }
    // The old world's observers go with it.
    const char *name = NULL;
    for (size_t i = 1; (name = hearsay_observer(old->world, i)) != NULL; i++) {
        hs_print_entity_event(game->options.trace, "unregister", name);
    }
    route_player_stop(&game->player);
    game_adopt_story(game, story);
    game->stage.map = story->map; // So that the place is not announced again.
    game_carry_out(game, (HsStepResult){.ok = true, .restored = true, .talk_on = true});
    hs_story_close(old);
    return true;
}

bool game_set_language(Game *game, const char *code)
{
    if (!hs_story_set_language(game->story, code, &game->problems)) {
        return false;
    }
    ui_set_language(&game->ui, code, &game->problems);
    hud_sync(&game->hud);
    if (hearsay_talking_to(game->story->world) != NULL && game->playing) {
        // The line and the menu are fetched again; no node is entered twice.
        bool was_asking = game->box.choices.list.count > 0;
        uint32_t selected = game->box.choices.selected;
        game->box.repeating = true;
        box_close(&game->box);
        hearsay_repeat(game->story->world);
        encounter_advance(game);
        if (was_asking && game->box.choices.list.count == 0) {
            encounter_advance(game);
        }
        choices_select(&game->box.choices, selected);
        game->box.repeating = false;
    }
    return true;
}
