#include "game/devtools/devtools.h"

#include "game/devtools/inspector/inspector.h"
#include "game/devtools/inspector/panel.h"
#include "game/devtools/inspector/trip.h"
#include "replay/trace.h"

#include <string.h>

static void on_membership(void *user, const char *entity, bool registered)
{
    hs_print_entity_event(user, registered ? "register" : "unregister", entity);
}

static void on_message(void *user, const HearsayMessage *message)
{
    Devtools *tools = user;
    if (strcmp(message->receiver, HEARSAY_HERO) == 0 && !tools->recorder.game->box.repeating) {
        hs_run_trace(&tools->recorder.run, message->beat);
    }
    if (tools->inspector != NULL) {
        inspector_note_message(tools->inspector, message);
    }
}

static void call_inspector(Inspector *inspector, GameHook moment)
{
    switch (moment) {
    case HOOK_NEW_STORY: inspector_adopt_story(inspector); break;
    case HOOK_BEFORE_TICK: inspector_update(inspector); break;
    case HOOK_AFTER_TICK: trip_fast_forward(inspector); break;
    case HOOK_AFTER_DRAW: panel_draw(inspector); break;
    case HOOK_BEFORE_CLOSE: inspector_destroy(inspector); break;
    default: break;
    }
}

static void on_hook(void *user, GameHook moment)
{
    Devtools *tools = user;
    Game *game = tools->recorder.game;
    if (moment == HOOK_NEW_STORY) {
        hearsay_tap(game->story->world, on_message, tools);
    } else if (moment == HOOK_BEFORE_TICK) {
        reload_update(&tools->reload, game);
    } else if (moment == HOOK_AUTOPILOT) {
        route_player_update(&tools->player);
    } else if (moment == HOOK_BEFORE_CLOSE) {
        hs_print_state(tools->recorder.run.trace, game->story->world);
        reload_free(&tools->reload);
        route_player_stop(&tools->player);
    }
    recorder_note(&tools->recorder, moment);
    if (tools->inspector != NULL) {
        call_inspector(tools->inspector, moment);
    }
}

bool devtools_begin(Devtools *tools, Game *game, const char *route, FILE *trace)
{
    const GameOptions *options = &game->options;
    bool watches = options->path_count > 0 && !options->in_page && !options->headless;
    bool inspects = !options->headless && !options->no_inspector;
    *tools = (Devtools){.player = {.game = game, .recorder = &tools->recorder},
                        .reload = {.on = watches, .trace = trace}};
    recorder_open(&tools->recorder, game, trace);
    tools->inspector = inspects ? inspector_create(&tools->player, &tools->reload) : NULL;
    if (inspects && tools->inspector == NULL) {
        return hs_out_of_memory(&game->problems);
    }
    game->hook = on_hook;
    game->hook_user = tools;
    game->encounter.on_membership = on_membership;
    game->encounter.user = trace;
    on_hook(tools, HOOK_NEW_STORY);
    game_begin(game);
    if (route != NULL && !route_player_start_file(&tools->player, route)) {
        tools->recorder.run.trace = NULL; // Nothing was played, so there is no state to print.
        return false;
    }
    return true;
}
