#include "game/devtools/inspector/trip.h"

#include <string.h>

enum { TICKS_AT_ONCE = 120 };

void trip_start(Inspector *inspector, const HsProgram *config, uint32_t node)
{
    Search *search = &inspector->trip.search;
    if (!search_start(search, &inspector->game->options, config->name, hs_node_id(config, node))) {
        inspector_say(inspector, TONE_BAD, "%s", hs_buffer_text(&search->answer));
    }
}

bool trip_is_under_way(Inspector *inspector)
{
    return inspector->trip.following || search_is_running(&inspector->trip.search);
}

static void stop_following(Inspector *inspector)
{
    Game *game = inspector->game;
    Trip *trip = &inspector->trip;
    route_player_stop(inspector->player);
    stage_halt(&game->stage);
    game->exit_code = trip->exit_code;
    game->ui.sound = trip->sound;
    game->hud.notice_count = 0; // They are old news, and would take a minute to pass.
    trip->following = false;
}

void trip_cancel(Inspector *inspector)
{
    if (trip_is_under_way(inspector)) {
        inspector_say(inspector, TONE_PLAIN, "Stopped.");
    }
    search_cancel(&inspector->trip.search);
    if (inspector->trip.following) {
        stop_following(inspector);
    }
}

static void set_out(Inspector *inspector)
{
    Game *game = inspector->game;
    Trip *trip = &inspector->trip;
    char seed[24];
    SDL_ulltoa(game->options.seed, seed, 10);
    trip->exit_code = game->exit_code;
    trip->sound = game->ui.sound;
    trip->following = true;
    trip->arrived = false;
    game->ui.sound = NULL;
    game->exit_code = 0;
    inspector->recorder->run.next_roll = HEARSAY_DICE_ROLL;
    log_rewind(&inspector->log, 0);
    log_forget_talk(&inspector->log);
    // As a step, the new game can be rewound like any other, back into the run that it replaced.
    if (!game->playing || game->has_progress) {
        recorder_step(inspector->recorder, &(HsStep){.kind = HS_STEP_SEED, .name = seed});
    }
    screens_close_all(&game->screens);
    game->leaving_by = NULL;
    route_player_start_text(inspector->player, "the explorer's route",
                            hs_buffer_text(&trip->search.answer));
}

void trip_note_node(Inspector *inspector, const HsBinding *binding, uint32_t node)
{
    Trip *trip = &inspector->trip;
    trip->arrived |= trip->following &&
                     strcmp(binding->program->name, trip->search.config.text) == 0 &&
                     strcmp(hs_node_id(binding->program, node), trip->search.node.text) == 0;
}

// For an option, the place to be is the menu that offers it.
static bool is_about_to_choose_it(const Inspector *inspector)
{
    const RoutePlayer *player = inspector->player;
    const Search *search = &inspector->trip.search;
    HsTalkInfo talk = hs_talk_info(world_of(inspector));
    return inspector->game->autopilot && player->phase == ROUTE_POINTING &&
           hearsay_talking_to(world_of(inspector)) != NULL &&
           strcmp(player->step.name, search->node.text) == 0 &&
           strcmp(talk.binding->program->name, search->config.text) == 0;
}

static void look_out_for_the_end(Inspector *inspector)
{
    Game *game = inspector->game;
    Trip *trip = &inspector->trip;
    const char *node = trip->search.node.text;
    bool is_there = trip->arrived || is_about_to_choose_it(inspector);
    if (!is_there && game->autopilot) {
        return;
    }
    if (is_there) {
        inspector_say(inspector, TONE_GOOD, "Here is %s, by a route that any player could take.",
                      node);
        reload_reopen_menu(game, node);
    } else if (game->exit_code == 0) {
        inspector_say(inspector, TONE_GOOD, "The route ends here, where %s can happen.", node);
    } else {
        inspector_say(inspector, TONE_BAD, "The route to %s could not be followed.", node);
    }
    stop_following(inspector);
}

void trip_fast_forward(Inspector *inspector)
{
    for (int ticks = 0; inspector->trip.following; ticks++) {
        look_out_for_the_end(inspector);
        if (!inspector->trip.following || inspector->game->screens.count > 0 ||
            ticks == TICKS_AT_ONCE) {
            return;
        }
        game_update_play(inspector->game, &(HsActions){0});
    }
}

void trip_update(Inspector *inspector)
{
    Trip *trip = &inspector->trip;
    Search *search = &trip->search;
    if (search_finish(search)) {
        if (search->found) {
            set_out(inspector);
        } else {
            inspector_say(inspector, TONE_BAD, "%s", hs_buffer_text(&search->answer));
        }
    }
    if (trip->following) {
        inspector_say(inspector, TONE_PLAIN, "On the way to %s: step %d of %u.\nEsc stops.",
                      search->node.text, inspector->player->step.place.line, search->steps);
    } else if (search_is_running(search)) {
        inspector_say(inspector, TONE_PLAIN, "Looking for a route to %s: %d states.\nEsc stops.",
                      search->node.text, SDL_AtomicGet(&search->states));
    }
}
