// The host's controls over talks: the handles, names, checks and messages around talk.c.
#include "runtime/beats.h"
#include "runtime/entities.h"
#include "runtime/group.h"
#include "runtime/lifetime.h"
#include "runtime/lookahead.h"
#include "runtime/talk.h"

const char *hearsay_end_name(HearsayEndReason reason)
{
    static const char *const names[] = {"finished", "ending", "hidden",
                                        "dead-end", "left",   "error"};
    return (size_t)reason < HS_COUNT(names) ? names[reason] : "";
}

const char *hearsay_talking_to(const HearsayWorld *world)
{
    return hs_is_talking(&world->talk) ? world->talk.binding->name : NULL;
}

// ---- Handles ----

// NULL if there is none.
static HsTalk *find_talk(HearsayWorld *world, HearsayTalk handle)
{
    HsTalk *talk = NULL;
    for (uint32_t i = 0; (talk = hs_talk_at(world, i)) != NULL && talk->handle != handle;) {
        i++;
    }
    return talk;
}

static HsTalk *begin_talk_call(HearsayWorld *world, HearsayTalk handle, HearsayStatus *status)
{
    HsTalk *talk = find_talk(world, handle);
    *status = !hs_begin_call(world, true) ? HEARSAY_BUSY
              : talk == NULL ? hs_refuse(world, HEARSAY_NOT_FOUND, "there is no talk %lu",
                                         (unsigned long)handle)
                             : HEARSAY_OK;
    return *status == HEARSAY_OK ? talk : NULL;
}

// A talk that is over stays until the next one starts, as the host may still hold its last beat.
static void delete_ended_talks(HearsayWorld *world)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->talks.count; i++) {
        HsTalk *talk = world->talks.at[i];
        world->talks.at[kept] = talk;
        kept += talk->phase != HS_IDLE;
        hs_delete_talk(world, talk->phase == HS_IDLE ? talk : NULL);
    }
    world->talks.count = kept;
}

const char *hearsay_each_talk(const HearsayWorld *world, HearsayTalk *talk)
{
    for (uint32_t i = 0; talk != NULL && i < world->talks.count; i++) {
        if (world->talks.at[i]->handle > *talk && world->talks.at[i]->phase != HS_IDLE) {
            *talk = world->talks.at[i]->handle;
            return world->talks.at[i]->binding->name;
        }
    }
    return NULL;
}

// ---- Starting and stopping ----

static void before_action(HearsayWorld *world, const HsTalk *talk, HsAction *action)
{
    if (world->action_hook.before != NULL && talk == &world->talk) {
        world->action_hook.before(world->action_hook.user, action);
    }
}

static void after_action(HearsayWorld *world, const HsTalk *talk, const HsAction *action)
{
    if (world->action_hook.after != NULL && talk == &world->talk) {
        world->action_hook.after(world->action_hook.user, action);
    }
}

static HearsayStatus find_start(HearsayWorld *world, const char *entity, const char *node,
                                const HsBinding **binding, uint32_t *first)
{
    if (world->ending != 0) {
        hs_refuse(world, HEARSAY_REFUSED, "the story is over: it reached the ending '%s'",
                  hearsay_ending(world));
        return HEARSAY_REFUSED;
    }
    node = node != NULL ? node : hs_start_id(world, hs_entity_binding(world, entity, NULL));
    return hs_find_node(world, entity, node, binding, first);
}

HearsayStatus hearsay_start(HearsayWorld *world, const char *entity, const char *node)
{
    HsTalk *talk = &world->talk;
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    if (hs_is_talking(talk)) {
        return hs_refuse(world, HEARSAY_BUSY, "busy: the talk with '%s' is still going on",
                         talk->binding->name);
    }
    const HsBinding *binding = NULL;
    uint32_t first = 0;
    HearsayStatus status = find_start(world, entity, node, &binding, &first);
    if (status == HEARSAY_OK) {
        HsAction action = {.entity = binding->name,
                           .node = binding->is_callee ? node : hs_node_id(binding->program, first)};
        before_action(world, talk, &action);
        hs_dismiss_guests(world);
        // Events that a stopped talk still had to deliver come first.
        uint32_t next_emit = talk->next_emit;
        uint32_t emits = talk->phase == HS_STOPPED ? talk->emits.count : 0;
        hs_talk_start(talk, binding, first);
        talk->next_emit = next_emit;
        talk->emits.count = emits;
        after_action(world, talk, &action);
        hs_collect(world);
    }
    return status;
}

HearsayStatus hearsay_talk_start(HearsayWorld *world, const char *entity, const char *node,
                                 HearsayTalk *talk)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    const HsBinding *binding = NULL;
    uint32_t first = 0;
    HearsayStatus status = find_start(world, entity, node, &binding, &first);
    if (status != HEARSAY_OK) {
        return status;
    }
    HsTalk *added = HS_RESERVE(&world->allocator, world->talks, world->talks.count + 1)
                        ? hs_new_talk(world)
                        : NULL;
    if (added == NULL) {
        return hs_no_memory(world);
    }
    delete_ended_talks(world);
    world->talks.at[world->talks.count++] = added;
    added->handle = ++world->last_handle;
    hs_talk_start(added, binding, first);
    hs_collect(world);
    if (talk != NULL) {
        *talk = added->handle;
    }
    return HEARSAY_OK;
}

HearsayStatus hearsay_talk_stop(HearsayWorld *world, HearsayTalk talk)
{
    HearsayStatus status = HEARSAY_OK;
    HsTalk *found = begin_talk_call(world, talk, &status);
    if (found != NULL && hs_is_talking(found)) {
        HsQueue queue = {0};
        hs_stop_talk(world, found, &queue);
        status = hs_call_status(world);
        hs_deliver_queue(world, queue);
    }
    return status;
}

HearsayStatus hearsay_stop(HearsayWorld *world)
{
    return hearsay_talk_stop(world, HEARSAY_MAIN_TALK);
}

// ---- Running ----

const HearsayBeat *hearsay_next(HearsayWorld *world)
{
    if (world->read_only || world->group.delivering_beat) {
        return NULL;
    }
    world->group.drives = false;
    return world->talk.holds == 0 ? hs_talk_next(world, &world->talk) : &world->talk.beat;
}

const HearsayBeat *hearsay_talk_next(HearsayWorld *world, HearsayTalk talk)
{
    HsTalk *found = find_talk(world, talk);
    if (found == &world->talk) {
        return hearsay_next(world);
    }
    return found != NULL && !world->read_only ? hs_talk_next(world, found) : NULL;
}

void hearsay_repeat(HearsayWorld *world)
{
    world->talk.repeat = hs_is_talking(&world->talk);
}

// ---- Choosing ----

// The option's place among the candidates in the world as it is now, or HS_NONE.
HS_NOINLINE static uint32_t find_again(HearsayWorld *world, HsTalk *talk, uint32_t node)
{
    bool is_menu = hs_decide(world, talk, talk->menu, false) == HS_FOUND_MENU;
    for (uint32_t i = 0; is_menu && i < talk->candidates.count; i++) {
        if (talk->candidates.at[i].node == node) {
            return i;
        }
    }
    return HS_NONE;
}

HS_NOINLINE static HearsayStatus check_roll(HearsayWorld *world, const HsBinding *binding,
                                            const HsCandidate *option, HearsayDice dice)
{
    if ((binding->program->nodes.at[option->node].traits & HS_HAS_CHECK) == 0) {
        return HEARSAY_OK;
    }
    HearsayCheck check = hs_describe_check(world, binding, option);
    if (hs_can_roll(&check, dice)) {
        return HEARSAY_OK;
    }
    return hs_refuse(world, HEARSAY_REFUSED,
                     "an impossible roll: '%s' cannot %s with %dd%d%+ld against %ld",
                     hs_node_id(binding->program, option->node),
                     dice.mode == HEARSAY_DICE_PASS   ? "pass"
                     : dice.mode == HEARSAY_DICE_FAIL ? "fail"
                                                      : "have that total",
                     check.dice, check.sides, (long)check.bonus, (long)check.difficulty);
}

static HearsayStatus choose_in(HearsayWorld *world, HsTalk *talk, size_t index, HearsayDice dice)
{
    if (talk->phase != HS_WAITING || talk->option_nodes.count == 0 || world->ending != 0) {
        return hs_refuse(world, HEARSAY_REFUSED, "no menu is open");
    }
    if (index >= talk->option_nodes.count) {
        return hs_refuse(world, HEARSAY_REFUSED, "the menu has only %u options, numbered from 0",
                         (unsigned)talk->option_nodes.count);
    }
    const HsBinding *binding = talk->binding;
    uint32_t node = talk->option_nodes.at[index];
    // The host does not say when its functions' answers change.
    bool is_current = talk->version == world->version && binding->program->function_uses.count == 0;
    uint32_t now = is_current ? (uint32_t)index : find_again(world, talk, node);
    if (now == HS_NONE || !talk->candidates.at[now].enabled) {
        return hs_refuse(world, HEARSAY_REFUSED, "option '%s' is %s",
                         hs_node_id(binding->program, node),
                         now == HS_NONE ? "no longer on offer" : "disabled");
    }
    if (dice.mode != HEARSAY_DICE_ROLL &&
        check_roll(world, binding, &talk->candidates.at[now], dice) != HEARSAY_OK) {
        return HEARSAY_REFUSED;
    }
    if (world->action_hook.before == NULL && world->action_hook.after == NULL) {
        hs_talk_choose(world, talk, now, dice);
        return HEARSAY_OK;
    }
    const HearsayOption *option = &talk->options.at[index];
    HsAction action = {true, binding->name, option->node, option->check, dice};
    before_action(world, talk, &action);
    hs_talk_choose(world, talk, now, action.dice);
    if (talk->roll_due) {
        action.dice.mode = talk->beat.roll.passed ? HEARSAY_DICE_PASS : HEARSAY_DICE_FAIL;
    }
    after_action(world, talk, &action);
    return HEARSAY_OK;
}

HearsayStatus hearsay_talk_choose(HearsayWorld *world, HearsayTalk talk, size_t index,
                                  HearsayDice dice)
{
    HearsayStatus status = HEARSAY_OK;
    HsTalk *found = begin_talk_call(world, talk, &status);
    return found != NULL ? choose_in(world, found, index, dice) : status;
}

HearsayStatus hearsay_choose_with(HearsayWorld *world, size_t index, HearsayDice dice)
{
    return hs_begin_call(world, true) ? choose_in(world, &world->talk, index, dice) : HEARSAY_BUSY;
}

HearsayStatus hearsay_choose(HearsayWorld *world, size_t index)
{
    return hearsay_choose_with(world, index, (HearsayDice){.mode = HEARSAY_DICE_ROLL});
}
