// encounter.c: all that it takes to put dialogue into a game, in the order that it happens.
//
//   1. The hero comes into range. The entity joins the message group and is given its config.
//   2. A touch, the range itself or the confirm key starts a talk.
//   3. The talk's beats arrive as messages. The hero's observer hands them to the dialog box.
//   4. The player reads and chooses, and the talk runs on.
//   5. The hero walks off, or the entity dies. It leaves the group.
//
// The library decides what is said, and the game how it looks. Nothing here names a character or
// a flag, so the same few functions run any story.
#include "game/encounter.h"

#include "game/saves.h"
#include "game/ui/screens.h"
#include "replay/trace.h"

#include <string.h>

// ---- Observers ----

// The hero takes part in every talk, so this one function hears every line, menu, roll and end,
// and also every EMIT. A beat lasts only until it returns: the box copies what it needs.
static void on_hero_message(void *user, const HearsayMessage *message)
{
    Game *game = user;
    const HearsayBeat *beat = message->beat;
    if (!game->box.repeating) {
        hs_print_beat(game->options.trace, beat);
    }
    if (beat->kind == HEARSAY_EVENT) {
        hud_event(&game->hud, &beat->event);
        return;
    }
    box_show(&game->box, beat);
    if (beat->kind == HEARSAY_END && beat->end.reason == HEARSAY_END_ERROR) {
        hs_problems_append(&game->problems, &game->story->world->problems);
    }
}

// Everyone else listens for one thing: their own remark on something that they overheard.
static void on_entity_message(void *user, const HearsayMessage *message)
{
    Game *game = user;
    if (message->beat->kind == HEARSAY_BARK) {
        hud_bark(&game->hud, hs_find_character(game->story, message->receiver),
                 message->beat->line.words);
    }
}

void encounter_open(Game *game)
{
    hearsay_register(game->story->world, HEARSAY_HERO, on_hero_message, game);
}

// ---- Coming and going ----

static void join(Game *game, const HsActor *actor)
{
    HearsayWorld *world = game->story->world;
    if (!hearsay_is_registered(world, actor->name)) {
        hearsay_register(world, actor->name, on_entity_message, game);
        hs_print_entity_event(game->options.trace, "register", actor->name);
    }
    // Configs were compiled when the story opened, so this is cheap and cannot surprise us.
    if (actor->config != NULL && hearsay_talking_to(world) == NULL) {
        hearsay_attach(world, actor->name, actor->config->name);
    }
}

static void leave(Game *game, const char *name)
{
    hs_print_entity_event(game->options.trace, "unregister", name);
    hearsay_unregister(game->story->world, name);
}

// If its config has a node "on_near", the entity answers with a bark.
static void greet(Game *game, const HsActor *actor)
{
    HearsayPost post = {.event.name = "near", .receivers = &actor->name, .receiver_count = 1};
    hearsay_send(game->story->world, &post);
}

static bool is_in_range(const Stage *stage, const Body *body)
{
    double range = body->actor->range;
    return stage_is_within(stage, body, range + 2 * stage->tile) && body->present &&
           hs_is_in_range(stage->map->walls, stage->hero, body->box, range);
}

void encounter_update_range(Game *game)
{
    Stage *stage = &game->stage;
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        Body *body = &stage->bodies.at[i];
        bool in_range = is_in_range(stage, body);
        if (in_range && !body->registered) {
            join(game, body->actor);
            greet(game, body->actor);
        } else if (!in_range && body->registered) {
            leave(game, body->actor->name);
        }
        body->registered = in_range;
    }
}

void encounter_leave_all(Game *game)
{
    const char *partner = hearsay_talking_to(game->story->world);
    size_t kept = 0;
    for (const char *name; (name = hearsay_observer(game->story->world, kept)) != NULL;) {
        if (strcmp(name, HEARSAY_HERO) == 0 || (partner != NULL && strcmp(name, partner) == 0)) {
            kept++;
        } else {
            leave(game, name);
        }
    }
}

// ---- Starting a talk ----

// A step calls hearsay_start() or hearsay_choose() and also writes itself down, which is how any
// run can be rewound or saved as a route. A start that is refused changes nothing, so the hero
// just walks on.
void encounter_talk_to(Game *game, const HsActor *actor)
{
    game_step(game, &(HsStep){.kind = HS_STEP_TALK, .name = actor->name});
}

static bool is_triggering(const Stage *stage, const Body *body)
{
    HsTrigger trigger = body->actor->trigger;
    return body->registered && body->actor->config != NULL && trigger != HS_TRIGGER_USE &&
           (trigger == HS_TRIGGER_RANGE ||
            hs_is_touching(stage->map->walls, stage->hero, body->box));
}

// A trigger fires once. It arms again only when the hero has moved away, or the end of a talk
// would be the start of the next.
void encounter_update_triggers(Game *game, bool may_fire)
{
    Stage *stage = &game->stage;
    for (uint32_t i = 0; i < stage->bodies.count && (!game->box.open || !may_fire); i++) {
        Body *body = &stage->bodies.at[i];
        if (!is_triggering(stage, body)) {
            body->fired =
                body->fired && distance_between(stage->hero, body->fired_at) < stage->tile / 4;
        } else if (!body->fired) {
            body->fired = true;
            body->fired_at = stage->hero;
            if (may_fire) {
                encounter_talk_to(game, body->actor);
            }
        }
    }
}

// The talk has started, but enters no node until it is advanced.
void encounter_begin(Game *game, const HsActor *actor)
{
    join(game, actor); // Someone on no map was never in range.
    hud_clear_bubbles(&game->hud, NULL);
    stage_halt(&game->stage);
    Body *body = stage_body(&game->stage, actor);
    if (body != NULL) {
        body->registered = true;
        body->fired = body->fired || is_triggering(&game->stage, body);
        body->fired_at = game->stage.hero;
        stage_meet(&game->stage, body);
    }
    game->partner = actor;
}

// ---- Talking ----

void encounter_advance(Game *game)
{
    HearsayWorld *world = game->story->world;
    hearsay_advance(world); // on_hero_message() is called from in here.
    // A question stays up with its answers under it, so it needs no press of its own.
    game->box.menu_next = hearsay_menu_is_next(world);
    game->box.over = game->box.open && hearsay_talking_to(world) == NULL;
}

// Who is present is tested only between talks, so a slime that dies gets its last word.
static void finish(Game *game)
{
    if (game->partner != NULL && game->partner->map == NULL) {
        leave(game, game->partner->name);
    }
    game->partner = NULL;
    game->after_talk = AFTER_TALK_TICKS;
    game->spare_presses = 3;
    stage_update_presence(&game->stage);
    encounter_update_range(game);
    if (hearsay_ending(game->story->world) != NULL) {
        screens_open(game, SCREEN_ENDING);
    } else {
        saves_autosave(game);
    }
}

// While the box is open it gets all the input, and the map stands still.
void encounter_update_talk(Game *game, const HsActions *actions)
{
    BoxResult result = box_update(&game->box, actions);
    if (result.kind == BOX_CHOSE) {
        game_step(game, &(HsStep){.kind = HS_STEP_CHOOSE, .name = result.node});
    } else if (result.kind == BOX_WANTS_NEXT) {
        encounter_advance(game);
        if (box_is_asking(&game->box)) {
            saves_autosave(game); // A save may be made at any beat, so a menu is as good as any.
        }
    } else if (result.kind == BOX_CLOSED) {
        finish(game);
    }
}
