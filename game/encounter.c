// encounter.c: all that it takes to put dialogue into a game, in the order that it happens.
//
//   1. The hero joins the message group, and hands every beat that arrives to the dialog box.
//   2. An entity comes into range. It joins the group and is given its config.
//   3. A touch, the range itself or the confirm key starts a talk.
//   4. The player reads and chooses, and the talk runs on.
//   5. The hero walks off, or the entity dies. It leaves the group.
//
// The library decides what is said, and the game how it looks. Nothing here names a character or
// a flag, so the same few functions run any story.
#include "game/encounter.h"

#include <string.h>

// ---- Observers ----

// The hero takes part in every talk, so this one function gets every line, menu, roll and end,
// and also every EMIT. A beat lasts only until it returns: the box copies what it needs.
static void on_hero_message(void *user, const HearsayMessage *message)
{
    Encounter *encounter = user;
    const HearsayBeat *beat = message->beat;
    if (beat->kind == HEARSAY_EVENT) {
        if (hearsay_talking_to(encounter->world) != NULL &&
            staging_take(encounter->staging, beat)) {
            box_show(encounter->box, beat);
            hearsay_hold(encounter->world); // Until staging.c has acted it out.
        }
    } else {
        box_show(encounter->box, beat);
        encounter->failed = beat->kind == HEARSAY_END && beat->end.reason == HEARSAY_END_ERROR;
    }
}

// Everyone else listens for one thing: their own remark on something that they overheard.
static void on_entity_message(void *user, const HearsayMessage *message)
{
    Encounter *encounter = user;
    if (message->beat->kind == HEARSAY_BARK) {
        hud_bark(encounter->hud, message->receiver, message->beat);
    }
}

void encounter_open(Encounter *encounter, HearsayWorld *world)
{
    encounter->world = world;
    hearsay_register(world, HEARSAY_HERO, on_hero_message, encounter);
}

// ---- Coming into range, and leaving it ----

static void announce(const Encounter *encounter, const char *name, bool registered)
{
    if (encounter->on_membership != NULL) {
        encounter->on_membership(encounter->user, name, registered);
    }
}

static void join(Encounter *encounter, Entity *entity)
{
    HearsayWorld *world = encounter->world;
    if (!hearsay_is_registered(world, entity->name)) {
        hearsay_register(world, entity->name, on_entity_message, encounter);
        announce(encounter, entity->name, true);
    }
    // The object's `chatConfig` in the map holds a config, or the path of one. Each was compiled
    // when the story opened, as hearsay_load() and hearsay_load_file() do, so that every mistake
    // showed at once. `chat_config` is the name that the config got then.
    if (entity->chat_config != NULL && hearsay_talking_to(world) == NULL) {
        hearsay_attach(world, entity->name, entity->chat_config);
    }
    entity->registered = true;
}

static void leave(Encounter *encounter, const char *name)
{
    if (strcmp(name, HEARSAY_HERO) != 0) { // A map may have an entity of that name too.
        announce(encounter, name, false);
        hearsay_unregister(encounter->world, name);
    }
}

// If its config has a node "on_near", the entity answers with a bark.
static void greet(Encounter *encounter, const Entity *entity)
{
    HearsayPost post = {.event.name = "near", .receivers = &entity->name, .receiver_count = 1};
    hearsay_send(encounter->world, &post);
}

void encounter_update_range(Encounter *encounter)
{
    Entity *entity = NULL;
    for (size_t i = 0; (entity = entity_at(encounter->stage, i)) != NULL; i++) {
        bool in_range = entity_is_in_range(encounter->stage, entity);
        if (in_range && !entity->registered) {
            join(encounter, entity);
            greet(encounter, entity);
        } else if (!in_range && entity->registered) {
            leave(encounter, entity->name);
            entity->registered = false;
        }
    }
}

void encounter_leave_map(Encounter *encounter)
{
    const char *partner = hearsay_talking_to(encounter->world);
    size_t kept = 0;
    for (const char *name; (name = hearsay_observer(encounter->world, kept)) != NULL;) {
        if (strcmp(name, HEARSAY_HERO) == 0 || (partner != NULL && strcmp(name, partner) == 0)) {
            kept++;
        } else {
            leave(encounter, name);
        }
    }
    encounter->partner = NULL;
}

// ---- The bump ----

static bool is_triggered(const Stage *stage, const Entity *entity)
{
    return entity->registered && entity->chat_config != NULL &&
           (entity->trigger == TRIGGER_RANGE ||
            (entity->trigger == TRIGGER_TOUCH && entity_is_touched(stage, entity)));
}

// A trigger fires once. It arms again only when the hero has moved away, or the end of a talk
// would be the start of the next.
Entity *encounter_next_trigger(Encounter *encounter)
{
    const Stage *stage = encounter->stage;
    Entity *entity = NULL;
    for (size_t i = 0; (entity = entity_at(stage, i)) != NULL; i++) {
        if (!is_triggered(stage, entity)) {
            entity->fired = entity->fired && !entity_hero_has_left(stage, entity);
        } else if (!entity->fired) {
            entity->fired = true;
            entity_note_hero(stage, entity);
            return entity;
        }
    }
    return NULL;
}

void encounter_skip_triggers(Encounter *encounter)
{
    while (encounter_next_trigger(encounter) != NULL) {
    }
}

// ---- Talking ----

// A start that is refused changes nothing, so the hero just walks on.
bool encounter_start(Encounter *encounter, Entity *entity)
{
    HearsayWorld *world = encounter->world;
    if (hearsay_attach(world, entity->name, entity->chat_config) != HEARSAY_OK ||
        hearsay_start(world, entity->name, entity->entry) != HEARSAY_OK) {
        return false;
    }
    encounter_meet(encounter, entity);
    return encounter_advance(encounter);
}

void encounter_meet(Encounter *encounter, Entity *entity)
{
    encounter->partner = entity;
    staging_end(encounter->staging); // Of a talk that a tester has broken off.
    join(encounter, entity);         // Someone who stands on no map was never in range.
    entity->fired = entity->fired || (entity->body && is_triggered(encounter->stage, entity));
    entity_face_hero(encounter->stage, entity);
    hud_clear_bubbles(encounter->hud);
}

void encounter_follow(Encounter *encounter, Entity *entity)
{
    encounter->partner = entity;
    entity->registered = true;
}

// `run` calls on_hero_message(), which opens the box.
static bool run_talk(Encounter *encounter, void (*run)(HearsayWorld *world))
{
    HearsayWorld *world = encounter->world;
    encounter->failed = false;
    run(world);
    // A question stays up with its answers under it, so it needs no press of its own.
    box_look_ahead(encounter->box, hearsay_menu_is_next(world), hearsay_talking_to(world) == NULL);
    return !encounter->failed;
}

bool encounter_advance(Encounter *encounter)
{
    return run_talk(encounter, hearsay_advance);
}

bool encounter_resume(Encounter *encounter)
{
    return run_talk(encounter, hearsay_resume);
}

// Presence is tested only between talks, so a slime that dies gets its last word.
static void finish(Encounter *encounter)
{
    if (encounter->partner != NULL && encounter->partner->body == NULL) {
        leave(encounter, encounter->partner->name);
    }
    encounter->partner = NULL;
    staging_end(encounter->staging);
    entity_update_presence(encounter->stage);
    encounter_update_range(encounter);
}

bool encounter_respond(Encounter *encounter, BoxResult result)
{
    switch (result.kind) {
    case BOX_CHOSE:
        // If the option has gone meanwhile, the choice is refused and the next beat is a new menu.
        if (hearsay_choose(encounter->world, result.index) == HEARSAY_OK) {
            box_note_choice(encounter->box, result.index);
        }
        return encounter_advance(encounter);
    case BOX_WANTS_NEXT: return encounter_advance(encounter);
    case BOX_CLOSED: finish(encounter); break;
    case BOX_WAITS: break;
    }
    return true;
}
