// inspector.c: the inspector's life, and its ears.
#include "game/devtools/inspector/state.h"

#include <string.h>

enum { SAVE_COVERAGE_EVERY = 5 * TICKS_PER_SECOND, STATUS_TICKS = 8 * TICKS_PER_SECOND };

// ---- Listening ----

static void on_change(void *user, const HearsayChange *change)
{
    Inspector *inspector = user;
    log_change(&inspector->log, change, inspector->game->run.route.length);
    inspector->stale = true;
}

static void on_message(void *user, const HearsayMessage *message)
{
    Inspector *inspector = user;
    const HsTalk *talk = &world_of(inspector)->talk;
    log_message(&inspector->log, message, inspector->game->ticks);
    if (message->beat->kind == HEARSAY_LINE && talk->role != NULL) {
        set_text(&inspector->subject, talk->role->name);
        set_text(&inspector->subject_config, talk->role->config->name);
    }
    inspector->stale = true;
}

static void on_enter(void *user, const HsRole *role, uint32_t node)
{
    Inspector *inspector = user;
    coverage_note(&inspector->coverage, role, node);
    trip_note_node(inspector, role, node);
    inspector->stale = true;
}

void inspector_adopt_story(Game *game)
{
    Inspector *inspector = game->inspector;
    if (inspector == NULL) {
        return;
    }
    HearsayWorld *world = game->story->world;
    hearsay_explain(world, true);
    hearsay_watch(world, on_change, inspector);
    hearsay_tap(world, on_message, inspector);
    world->on_enter = on_enter;
    world->on_enter_user = inspector;
    hs_usage_free(&inspector->usage);
    inspector->usage = (HsUsage){0};
    coverage_bind(&inspector->coverage, world);
    log_forget_talk(&inspector->log);
    // Items are numbers in the old world.
    inspector->items.count = 0;
    inspector->panel.row_count = 0;
    inspector->stale = true;
}

// ---- Coming and going ----

bool inspector_create(Game *game)
{
    if (game->options.headless) {
        return true;
    }
    Inspector *inspector = hs_alloc(NULL, 1, sizeof *inspector);
    if (inspector == NULL) {
        return hs_out_of_memory(&game->problems);
    }
    inspector->game = game;
    game->inspector = inspector;
    game->run.rewinds_everything = true;
    if (game->saves_folder.length > 0) {
        coverage_open(&inspector->coverage, game->saves_folder.text, &game->problems);
    }
    inspector_adopt_story(game);
    return true;
}

void inspector_destroy(Game *game)
{
    Inspector *inspector = game->inspector;
    if (inspector == NULL) {
        return;
    }
    trip_cancel(inspector);
    search_free(&inspector->trip.search);
    coverage_save(&inspector->coverage, &game->problems);
    game_flush_problems(game);
    hearsay_watch(game->story->world, NULL, NULL);
    hearsay_tap(game->story->world, NULL, NULL);
    game->story->world->on_enter = NULL;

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
    game->inspector = NULL;
}

// ---- A tick ----

void inspector_say(Inspector *inspector, Tone tone, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    hs_buffer_clear(&inspector->status);
    hs_buffer_vformat(&inspector->status, format, args);
    va_end(args);
    inspector->tone = tone;
    inspector->status_ticks = STATUS_TICKS;
}

void inspector_show_tab(Inspector *inspector, Tab tab)
{
    hs_buffer_clear(&inspector->edited);
    inspector->tab = tab;
    inspector->items.count = 0;
    inspector->stale = true;
}

const Item *inspector_selection(const Inspector *inspector)
{
    uint32_t selected = inspector->tabs[inspector->tab].selected;
    return selected < inspector->items.count ? &inspector->items.at[selected] : NULL;
}

bool inspector_has_keys(const Game *game)
{
    return game->inspector != NULL && game->inspector->has_keys;
}

// Loading, rewinding and leaving the group call no hook, so they are noticed here.
static void catch_up(Inspector *inspector)
{
    const Game *game = inspector->game;
    const HearsayWorld *world = world_of(inspector);
    if (game->run.route.length < inspector->known_route_length) {
        log_rewind(&inspector->log, game->run.route.length);
    }
    if (game->reload.count != inspector->known_reloads) {
        inspector_say(inspector, TONE_GOOD, "Reloaded.");
        inspector->status_ticks = 2 * TICKS_PER_SECOND;
    }
    inspector->stale |= world->version != inspector->known_version ||
                        game->run.route.length != inspector->known_route_length ||
                        world->group.registered.count != inspector->known_group_size;
    inspector->known_version = world->version;
    inspector->known_route_length = game->run.route.length;
    inspector->known_reloads = game->reload.count;
    inspector->known_group_size = world->group.registered.count;
    if (inspector->open && inspector->stale) {
        items_list(inspector);
    }
}

void inspector_update(Game *game, HsActions *actions)
{
    Inspector *inspector = game->inspector;
    if (inspector == NULL) {
        return;
    }
    inspector->status_ticks -= inspector->status_ticks > 0;
    controls_update(inspector, actions);
    trip_update(inspector);
    catch_up(inspector);
    panel_fit(inspector);
    if (game->ticks % SAVE_COVERAGE_EVERY == 0) {
        coverage_save(&inspector->coverage, &game->problems);
    }
}
