// The message group. One loop, in deliver_all(), makes every delivery; a call from inside an
// observer only leaves work for that loop. Nothing is held across an observer's call but numbers,
// since the observer may change who is registered.
#include "runtime/group.h"

#include "runtime/beats.h"
#include "runtime/dry_run.h"
#include "runtime/entities.h"
#include "runtime/talk.h"

#include <string.h>

// A message that waits in the queue, with its own copy of everything.
struct HsQueued {
    struct HsQueued *next;
    HsArena arena;
    HearsayBeat beat;
    const char *sender;
    const char **receivers; // NULL for everyone.
    size_t receiver_count;
};

static uint32_t find_observer(const HearsayWorld *world, const char *name)
{
    uint32_t entity = name != NULL ? hs_names_find(&world->entity_names, name) : HS_NONE;
    return entity != HS_NONE && world->entities.at[entity].observer != NULL ? entity : HS_NONE;
}

// In the talk that is running, or in the one that has just ended.
static bool takes_part(const HearsayWorld *world, uint32_t entity)
{
    return entity == 0 || entity == world->talk.binding->entity ||
           world->entities.at[entity].joined;
}

static bool is_in_talk(const HearsayWorld *world, uint32_t entity)
{
    return hs_is_talking(&world->talk) && takes_part(world, entity);
}

// ---- Delivering ----

static void hand_over(HearsayWorld *world, uint32_t entity, const char *sender,
                      const HearsayBeat *beat)
{
    HearsayMessage message = {sender, world->entity_names.list.at[entity], beat};
    if (world->group.tap != NULL) {
        world->read_only = true;
        world->group.tap(world->group.tap_user, &message);
        world->read_only = false;
    }
    world->entities.at[entity].observer(world->entities.at[entity].user, &message);
}

static void offer_bark(HearsayWorld *world, uint32_t entity, const char *event)
{
    const HsBinding *binding = world->entities.at[entity].binding;
    if (binding == NULL || !binding->program->has_barks ||
        world->entities.at[entity].observer == NULL) {
        return;
    }
    HsBuffer *id = &world->group.bark_id;
    hs_buffer_clear(id);
    hs_put_bark_id(binding->program, hs_start_id(world, binding), event, id);
    uint32_t node = id->failed ? HS_NONE : hs_names_find(&binding->program->ids, id->text);
    const HearsayBeat *bark = node != HS_NONE ? hs_bark(world, binding, node) : NULL;
    if (bark != NULL) {
        // Its words may lie in the translation, so the observer cannot replace that meanwhile.
        bool within_beat = world->group.delivering_beat;
        world->group.delivering_beat = world->group.delivering_bark = true;
        hand_over(world, entity, binding->name, bark);
        world->group.delivering_bark = false;
        world->group.delivering_beat = within_beat;
    }
}

static void deliver_to(HearsayWorld *world, uint32_t entity, const char *sender,
                       const HearsayBeat *beat)
{
    if (entity == HS_NONE || world->entities.at[entity].observer == NULL) {
        return;
    }
    bool overhears = beat->kind == HEARSAY_EVENT && !is_in_talk(world, entity);
    hand_over(world, entity, sender, beat);
    if (overhears) {
        offer_bark(world, entity, beat->event.name);
    }
}

// To everyone, or to the talk's participants, as they are when the delivery begins.
static void deliver_around(HearsayWorld *world, bool everyone, const char *sender,
                           const HearsayBeat *beat)
{
    HsGroup *group = &world->group;
    group->receivers.count = 0;
    for (uint32_t i = 0; i < group->registered.count; i++) {
        if (everyone || takes_part(world, group->registered.at[i])) {
            group->receivers.at[group->receivers.count++] = group->registered.at[i];
        }
    }
    for (uint32_t i = 0; i < group->receivers.count; i++) {
        deliver_to(world, group->receivers.at[i], sender, beat);
    }
}

static void deliver_queued(HearsayWorld *world)
{
    struct HsQueued *message = world->group.queue.first;
    world->group.queue.first = message->next;
    if (message->receivers == NULL) {
        deliver_around(world, true, message->sender, &message->beat);
    }
    for (size_t i = 0; message->receivers != NULL && i < message->receiver_count; i++) {
        deliver_to(world, find_observer(world, message->receivers[i]), message->sender,
                   &message->beat);
    }
    message->next = NULL;
    hs_drop_queue(&(HsQueue){message, message});
}

// A beat is pulled only when the queue is empty, so it can be delivered without a copy.
static void deliver_beat(HearsayWorld *world)
{
    HsGroup *group = &world->group;
    const HearsayBeat *beat =
        hs_is_talking(&world->talk) ? hs_talk_next(world, &world->talk) : NULL;
    group->advancing = beat != NULL && (beat->kind == HEARSAY_EVENT || beat->kind == HEARSAY_ROLL);
    if (beat != NULL) {
        group->delivering_beat = true;
        deliver_around(world, beat->kind == HEARSAY_EVENT, beat->entity, beat);
        group->delivering_beat = false;
    }
}

static void deliver_all(HearsayWorld *world)
{
    HsGroup *group = &world->group;
    if (group->delivering) {
        return;
    }
    group->delivering = true;
    while (group->queue.first != NULL || group->advancing) {
        if (group->queue.first != NULL) {
            deliver_queued(world);
        } else {
            deliver_beat(world);
        }
    }
    group->delivering = false;
}

void hearsay_advance(HearsayWorld *world)
{
    if (!world->read_only && world->talk.holds == 0) {
        world->group.advancing = world->group.drives = true;
        deliver_all(world);
    }
}

HearsayStatus hearsay_hold(HearsayWorld *world)
{
    HsTalk *talk = &world->talk;
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    if (talk->phase != HS_SPEAKING || talk->next_emit == 0 || talk->beat.kind != HEARSAY_EVENT) {
        return hs_refuse(world, HEARSAY_REFUSED,
                         "a talk can only be held at an event that it has just delivered");
    }
    talk->holds++;
    world->group.advancing = false;
    return HEARSAY_OK;
}

void hearsay_resume(HearsayWorld *world)
{
    if (!world->read_only && world->talk.holds > 0 && --world->talk.holds == 0 &&
        world->group.drives) {
        hearsay_advance(world);
    }
}

// ---- The queue ----

static void append_queue(HsQueue *queue, HsQueue more)
{
    if (more.first != NULL) {
        *(queue->first != NULL ? &queue->last->next : &queue->first) = more.first;
        queue->last = more.last;
    }
}

void hs_deliver_queue(HearsayWorld *world, HsQueue queue)
{
    append_queue(&world->group.queue, queue);
    deliver_all(world);
}

void hs_drop_queue(HsQueue *queue)
{
    while (queue->first != NULL) {
        HsArena arena = queue->first->arena; // The message is inside its own arena.
        queue->first = queue->first->next;
        hs_arena_free(&arena);
    }
}

static struct HsQueued *new_message(HearsayWorld *world, HsQueue *queue)
{
    HsArena arena = {.allocator = &world->allocator};
    struct HsQueued *message = hs_arena_alloc(&arena, 1, sizeof *message);
    if (message != NULL) {
        message->arena = arena;
        append_queue(queue, (HsQueue){message, message});
    }
    return message;
}

static bool copy_into(struct HsQueued *message, const char **copy, const char *text)
{
    return (*copy = hs_arena_string(&message->arena, text != NULL ? text : "")) != NULL;
}

static bool copy_post(struct HsQueued *message, const HearsayPost *post)
{
    HearsayEvent *event = &message->beat.event;
    HearsayValue *values = hs_arena_alloc(&message->arena, post->event.count, sizeof *values);
    message->beat.kind = HEARSAY_EVENT;
    *event = (HearsayEvent){.values = values, .count = post->event.count};
    bool good = values != NULL && copy_into(message, &event->name, post->event.name) &&
                (post->sender == NULL || copy_into(message, &message->sender, post->sender));
    for (size_t i = 0; good && i < event->count; i++) {
        values[i] = post->event.values[i];
        good = copy_into(message, &values[i].string, values[i].string);
    }
    if (good && post->receivers != NULL) {
        message->receivers = hs_arena_alloc(&message->arena, post->receiver_count, sizeof(char *));
        message->receiver_count = post->receiver_count;
        good = message->receivers != NULL;
    }
    for (size_t i = 0; good && post->receivers != NULL && i < post->receiver_count; i++) {
        good = copy_into(message, &message->receivers[i], post->receivers[i]);
    }
    return good;
}

bool hs_queue_post(HearsayWorld *world, const HearsayPost *post, HsQueue *queue)
{
    struct HsQueued *message = new_message(world, queue);
    if (message == NULL || !copy_post(message, post)) {
        hs_out_of_memory(&world->problems);
        return false;
    }
    return true;
}

HearsayStatus hearsay_send(HearsayWorld *world, const HearsayPost *post)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    HsQueue queue = {0};
    if (!hs_check_name(world, post != NULL ? post->event.name : NULL, "an event's name") ||
        post == NULL || !hs_queue_post(world, post, &queue)) {
        hs_drop_queue(&queue);
        return hs_call_status(world);
    }
    hs_deliver_queue(world, queue);
    return HEARSAY_OK;
}

// ---- Stopping ----

static void queue_end(HearsayWorld *world, HsQueue *queue)
{
    const HsGroup *group = &world->group;
    struct HsQueued *message = new_message(world, queue);
    if (message == NULL ||
        (message->receivers =
             hs_arena_alloc(&message->arena, group->registered.count, sizeof(char *))) == NULL) {
        hs_drop_queue(queue);
        hs_no_memory(world);
        return;
    }
    message->sender = world->talk.binding->name;
    message->beat = (HearsayBeat){
        .kind = HEARSAY_END, .entity = message->sender, .end = hs_talk_end(world, &world->talk)};
    for (uint32_t i = 0; i < group->registered.count; i++) {
        if (takes_part(world, group->registered.at[i])) {
            message->receivers[message->receiver_count++] = hearsay_observer(world, i);
        }
    }
}

void hs_stop_talk(HearsayWorld *world, HsTalk *talk, HsQueue *queue)
{
    hs_talk_break_off(world, talk);
    if (talk != &world->talk) {
        return;
    }
    world->group.advancing = false;
    // A host that pulls beats gets the events that are still due from hearsay_next().
    for (; world->group.drives && hs_has_pending_events(talk); talk->next_emit++) {
        HearsayPost post = {.event = hs_describe_emit(world, talk, talk->next_emit),
                            .sender = talk->binding->name};
        if (!hs_queue_post(world, &post, queue)) {
            hs_drop_queue(queue);
            return;
        }
        queue->last->beat.entity = talk->binding->name;
    }
    if (world->group.registered.count > 0) {
        queue_end(world, queue);
    }
}

// ---- Members ----

HearsayStatus hearsay_register(HearsayWorld *world, const char *name, HearsayObserver *observer,
                               void *user)
{
    HsGroup *group = &world->group;
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    if (!hs_check_name(world, name, "an observer's name")) {
        return HEARSAY_INVALID;
    }
    if (observer == NULL) {
        return hs_refuse(world, HEARSAY_INVALID, "observer '%s' has no function", name);
    }
    uint32_t number = hs_add_entity(world, name);
    if (number == HS_NONE ||
        !HS_RESERVE(&world->allocator, group->receivers, group->registered.count + 1) ||
        (world->entities.at[number].observer == NULL &&
         !HS_PUSH(&world->allocator, group->registered, number))) {
        return hs_no_memory(world);
    }
    world->entities.at[number].observer = observer;
    world->entities.at[number].user = user;
    return HEARSAY_OK;
}

static HearsayStatus begin_observer_call(HearsayWorld *world, const char *name, uint32_t *entity)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    *entity = find_observer(world, name);
    if (*entity == HS_NONE) {
        hs_refuse(world, HEARSAY_NOT_FOUND, "'%s' is not registered", name != NULL ? name : "");
        return HEARSAY_NOT_FOUND;
    }
    return HEARSAY_OK;
}

void hs_leave_group(HearsayWorld *world, uint32_t entity, HsQueue *queue)
{
    HsGroup *group = &world->group;
    if (world->entities.at[entity].observer == NULL) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < group->registered.count; i++) {
        group->registered.at[kept] = group->registered.at[i];
        kept += group->registered.at[i] != entity;
    }
    group->registered.count = kept;
    if (!group->delivering) {
        group->receivers.count = kept;
        HS_SHRINK(&world->allocator, group->receivers);
        HS_SHRINK(&world->allocator, group->registered);
    }
    bool was_talking = is_in_talk(world, entity);
    world->entities.at[entity].observer = NULL;
    world->entities.at[entity].joined = false;
    if (was_talking) {
        hs_stop_talk(world, &world->talk, queue);
    }
}

HearsayStatus hearsay_unregister(HearsayWorld *world, const char *name)
{
    uint32_t entity = 0;
    HearsayStatus status = begin_observer_call(world, name, &entity);
    if (status == HEARSAY_OK) {
        HsQueue queue = {0};
        hs_leave_group(world, entity, &queue);
        status = hs_call_status(world);
        hs_deliver_queue(world, queue);
    }
    return status;
}

HearsayStatus hearsay_join(HearsayWorld *world, const char *name)
{
    uint32_t entity = 0;
    HearsayStatus status = begin_observer_call(world, name, &entity);
    if (status == HEARSAY_OK && !hs_is_talking(&world->talk)) {
        return hs_refuse(world, HEARSAY_REFUSED, "there is no talk to join");
    }
    if (status == HEARSAY_OK) {
        world->entities.at[entity].joined = true;
    }
    return status;
}

bool hearsay_is_registered(const HearsayWorld *world, const char *name)
{
    return find_observer(world, name) != HS_NONE;
}

const char *hearsay_observer(const HearsayWorld *world, size_t index)
{
    const HsGroup *group = &world->group;
    return index < group->registered.count
               ? world->entity_names.list.at[group->registered.at[index]]
               : NULL;
}

void hearsay_tap(HearsayWorld *world, HearsayObserver *tap, void *user)
{
    world->group.tap = tap;
    world->group.tap_user = user;
}

void hs_group_free(HearsayWorld *world)
{
    hs_drop_queue(&world->group.queue);
    hs_buffer_free(&world->group.bark_id);
    hs_free(&world->allocator, world->group.registered.at);
    hs_free(&world->allocator, world->group.receivers.at);
}
