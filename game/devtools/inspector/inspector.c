#include "game/devtools/inspector/inspector.h"

#include "game/devtools/inspector/controls.h"
#include "game/devtools/inspector/items.h"
#include "game/devtools/inspector/panel.h"
#include "game/devtools/inspector/trip.h"

enum { SAVE_COVERAGE_EVERY = 5 * TICKS_PER_SECOND };

// ---- Listening ----

static void on_change(void *user, const HearsayChange *change)
{
    Inspector *inspector = user;
    log_change(&inspector->log, change, inspector->recorder->run.route.length);
    inspector->stale = true;
}

void inspector_note_message(Inspector *inspector, const HearsayMessage *message)
{
    HsTalkInfo talk = hs_talk_info(world_of(inspector));
    log_message(&inspector->log, message, inspector->game->ticks);
    if (message->beat->kind == HEARSAY_LINE && talk.binding != NULL) {
        set_text(&inspector->subject, talk.binding->name);
        set_text(&inspector->subject_config, talk.binding->program->name);
    }
    inspector->stale = true;
}

static void on_enter(void *user, const HsBinding *binding, uint32_t node)
{
    Inspector *inspector = user;
    coverage_note(&inspector->coverage, binding, node);
    trip_note_node(inspector, binding, node);
    inspector->stale = true;
}

void inspector_adopt_story(Inspector *inspector)
{
    HearsayWorld *world = world_of(inspector);
    hearsay_explain(world, true);
    hearsay_watch(world, on_change, inspector);
    hs_set_enter_hook(world, on_enter, inspector);
    hs_usage_free(&inspector->usage);
    inspector->usage = (HsUsage){0};
    coverage_bind(&inspector->coverage, world);
    log_forget_talk(&inspector->log);
    // Items are numbers in the old world.
    inspector->items.count = 0;
    inspector->panel.row_count = 0;
    inspector->stale = true;
}

// ---- Creating and destroying ----

Inspector *inspector_create(RoutePlayer *player, Reload *reload)
{
    Inspector *inspector = hs_alloc(NULL, 1, sizeof *inspector);
    if (inspector == NULL) {
        return NULL;
    }
    Game *game = inspector->game = player->game;
    inspector->recorder = player->recorder;
    inspector->player = player;
    inspector->reload = reload;
    if (game->saves.folder.length > 0) {
        coverage_open(&inspector->coverage, game->saves.folder.text, &game->problems);
    }
    return inspector;
}

void inspector_destroy(Inspector *inspector)
{
    Game *game = inspector->game;
    trip_cancel(inspector);
    search_free(&inspector->trip.search);
    coverage_save(&inspector->coverage, &game->problems);
    game_flush_problems(game);

    HsBuffer *buffers[] = {&inspector->edited,  &inspector->entry,          &inspector->status,
                           &inspector->subject, &inspector->subject_config, &inspector->route_file};
    for (size_t i = 0; i < HS_COUNT(buffers); i++) {
        hs_buffer_free(buffers[i]);
    }
    for (int i = 0; i < TAB_COUNT; i++) {
        hs_buffer_free(&inspector->tabs[i].filter);
    }
    coverage_free(&inspector->coverage);
    log_free(&inspector->log);
    hs_usage_free(&inspector->usage);
    panel_free(&inspector->panel);
    hs_arena_free(&inspector->texts);
    hs_free(NULL, inspector->items.at);
    hs_free(NULL, inspector);
}

static uint32_t group_size(const HearsayWorld *world)
{
    uint32_t size = 0;
    while (hearsay_observer(world, size) != NULL) {
        size++;
    }
    return size;
}

// ---- A tick ----

// Loading, rewinding and leaving the group call no hook, so they are noticed here.
static void catch_up(Inspector *inspector)
{
    const HearsayWorld *world = world_of(inspector);
    if (inspector->recorder->run.route.length < inspector->known_route_length) {
        log_rewind(&inspector->log, inspector->recorder->run.route.length);
    }
    if (inspector->reload->count != inspector->known_reloads) {
        inspector_say(inspector, TONE_GOOD, "Reloaded.");
        inspector->status_ticks = 2 * TICKS_PER_SECOND;
    }
    inspector->stale |= hs_world_version(world) != inspector->known_version ||
                        inspector->recorder->run.route.length != inspector->known_route_length ||
                        group_size(world) != inspector->known_group_size;
    inspector->known_version = hs_world_version(world);
    inspector->known_route_length = inspector->recorder->run.route.length;
    inspector->known_reloads = inspector->reload->count;
    inspector->known_group_size = group_size(world);
    if (inspector->open && inspector->stale) {
        items_list(inspector);
    }
}

void inspector_update(Inspector *inspector)
{
    Game *game = inspector->game;
    inspector->status_ticks -= inspector->status_ticks > 0;
    controls_update(inspector, &game->actions);
    game->frozen = inspector->has_keys;
    trip_update(inspector);
    catch_up(inspector);
    panel_fit(inspector);
    if (game->ticks % SAVE_COVERAGE_EVERY == 0) {
        coverage_save(&inspector->coverage, &game->problems);
    }
}
