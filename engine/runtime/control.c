// The host's controls over a talk: the names, checks and messages around talk.c.
#include "runtime/entities.h"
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

static void before_action(HearsayWorld *world, HsAction *action)
{
    if (world->action_hook.before != NULL) {
        world->action_hook.before(world->action_hook.user, action);
    }
}

static void after_action(HearsayWorld *world, const HsAction *action)
{
    if (world->action_hook.after != NULL) {
        world->action_hook.after(world->action_hook.user, action);
    }
}

HearsayStatus hearsay_start(HearsayWorld *world, const char *entity, const char *node)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    if (hs_is_talking(&world->talk)) {
        return hs_refuse(world, HEARSAY_BUSY, "busy: the talk with '%s' is still going on",
                         world->talk.binding->name);
    }
    if (world->ending != 0) {
        return hs_refuse(world, HEARSAY_REFUSED, "the story is over: it reached the ending '%s'",
                         hearsay_ending(world));
    }
    const HsBinding *binding = NULL;
    uint32_t first = 0;
    HearsayStatus status =
        hs_find_node(world, entity, node != NULL ? node : "entry", &binding, &first);
    if (status == HEARSAY_OK) {
        HsAction action = {.entity = binding->name, .node = hs_node_id(binding->program, first)};
        before_action(world, &action);
        hs_dismiss_guests(world);
        hs_talk_start(&world->talk, binding, first);
        after_action(world, &action);
    }
    return status;
}

const HearsayBeat *hearsay_next(HearsayWorld *world)
{
    bool allowed = !world->read_only && !world->group.delivering_beat;
    return allowed ? hs_talk_next(world, &world->talk) : NULL;
}

void hearsay_repeat(HearsayWorld *world)
{
    world->talk.repeat = hs_is_talking(&world->talk);
}

// The option's place among the candidates in the world as it is now, or HS_NONE.
static uint32_t find_again(HearsayWorld *world, HsTalk *talk, uint32_t node)
{
    HsList list = hs_named_list(talk->binding->program, talk->menu);
    bool is_menu = hs_decide(world, talk, list, false).finding == HS_FOUND_MENU;
    for (uint32_t i = 0; is_menu && i < talk->candidates.count; i++) {
        if (talk->candidates.at[i].node == node) {
            return i;
        }
    }
    return HS_NONE;
}

static HearsayStatus check_roll(HearsayWorld *world, const HsCandidate *option, HearsayDice dice)
{
    const HsBinding *binding = world->talk.binding;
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

HearsayStatus hearsay_choose_with(HearsayWorld *world, size_t index, HearsayDice dice)
{
    HsTalk *talk = &world->talk;
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    if (talk->phase != HS_WAITING || talk->option_nodes.count == 0) {
        return hs_refuse(world, HEARSAY_REFUSED, "no menu is open");
    }
    if (index >= talk->option_nodes.count) {
        return hs_refuse(world, HEARSAY_REFUSED, "the menu has only %u options, numbered from 0",
                         (unsigned)talk->option_nodes.count);
    }
    uint32_t node = talk->option_nodes.at[index];
    uint32_t now =
        talk->version == world->version ? (uint32_t)index : find_again(world, talk, node);
    if (now == HS_NONE || !talk->candidates.at[now].enabled) {
        return hs_refuse(world, HEARSAY_REFUSED, "option '%s' is %s",
                         hs_node_id(talk->binding->program, node),
                         now == HS_NONE ? "no longer on offer" : "disabled");
    }
    HearsayStatus status = dice.mode != HEARSAY_DICE_ROLL
                               ? check_roll(world, &talk->candidates.at[now], dice)
                               : HEARSAY_OK;
    if (status == HEARSAY_OK) {
        const HearsayOption *option = &talk->options.at[index];
        HsAction action = {true, talk->binding->name, option->node, option->check, dice};
        before_action(world, &action);
        hs_talk_choose(world, talk, now, action.dice);
        if (talk->roll_due) {
            action.dice.mode = talk->beat.roll.passed ? HEARSAY_DICE_PASS : HEARSAY_DICE_FAIL;
        }
        after_action(world, &action);
    }
    return status;
}

HearsayStatus hearsay_choose(HearsayWorld *world, size_t index)
{
    return hearsay_choose_with(world, index, (HearsayDice){.mode = HEARSAY_DICE_ROLL});
}
