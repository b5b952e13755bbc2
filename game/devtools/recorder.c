#include "game/devtools/recorder.h"

void recorder_open(Recorder *recorder, Game *game, FILE *trace)
{
    recorder->game = game;
    recorder->run = (HsRun){.trace = trace,
                            .records = !game->options.headless,
                            .rewinds_everything = true,
                            .extra = saves_write_extra,
                            .user = &game->saves};
}

void recorder_note(Recorder *recorder, GameHook moment)
{
    const Game *game = recorder->game;
    HsRun *run = &recorder->run;
    switch (moment) {
    case HOOK_NEW_STORY:
        run->story = game->story;
        hs_run_listen(run, true);
        break;
    case HOOK_NEW_GAME:
        hs_run_new_game(run, game->options.seed);
        recorder->route_when_new = run->route.length;
        break;
    case HOOK_BEFORE_DOOR:
        hs_record_prepare(run, HS_STEP_DOOR);
        hs_record_step(run, &(HsStep){.kind = HS_STEP_DOOR, .name = game->leaving_by->name});
        break;
    case HOOK_BEFORE_LOAD: hs_record_prepare(run, HS_STEP_LOAD); break;
    case HOOK_AFTER_LOAD: hs_record_world(run, game->story->extra); break;
    case HOOK_BEFORE_CLOSE: hs_run_free(run); break;
    default: break;
    }
}

void recorder_show(Recorder *recorder, HsStepResult result)
{
    Game *game = recorder->game;
    game->has_progress = recorder->run.route.length > recorder->route_when_new;
    if (result.restored) {
        game_resume(game);
    } else if (result.moved) {
        game_arrive(game, result.actor);
    }
    if (result.started) {
        box_close(&game->box);
        hero_stop(&game->hero);
        encounter_meet(&game->encounter, stage_entity(&game->stage, result.actor));
    }
    if (result.talk_on) {
        game_advance(game);
    } else if (!game->box.open) {
        entity_update_presence(&game->stage);
        encounter_update_range(&game->encounter);
    }
}

bool recorder_step(Recorder *recorder, const HsStep *step)
{
    Box *box = &recorder->game->box;
    HsStepResult result = hs_run_step(&recorder->run, step, &recorder->game->problems);
    if (result.ok && step->kind == HS_STEP_CHOOSE) {
        box_note_choice(box, choices_find(&box->choices, step->name));
    }
    recorder_show(recorder, result);
    return result.ok;
}
