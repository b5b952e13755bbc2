#include "qa/explore/moves.h"

#include "qa/explore/actions.h"
#include "qa/explore/findings.h"

static void try_bark(HsExplorer *explorer, const HsRole *role, uint32_t node)
{
    HsNodeRef last = explorer->last; // A bark enters nodes only in a scratch world.
    if (explorer->noting) {
        hs_bark(explorer->world, role, node);
    }
    explorer->last = last;
}

void hs_play_near_bark(HsExplorer *explorer, const HsStoryAction *action)
{
    explorer->move = (HsMove){.kind = HS_MOVE_NONE};
    try_bark(explorer, explorer->speakers.at[action->speaker].role, action->node);
}

static void write_cell(HsExplorer *explorer, uint32_t cell, int32_t value)
{
    HearsayWorld *world = explorer->world;
    if (!HS_RESERVE(&world->allocator, world->undo, world->undo.count + 1)) {
        explorer->failed = true;
    } else if (world->cells.at[cell].value != value) {
        hs_write(world, cell)->value = value;
        hs_commit(world, 0, NULL, HS_NONE);
    }
}

// Notes who is there as a talk begins, and forgets it as the talk ends.
static void note_bystanders(HsExplorer *explorer, const HsSpeaker *talker, bool begins)
{
    for (uint32_t i = 0; i < talker->listeners.count; i++) {
        const HsSpeaker *bystander = &explorer->speakers.at[talker->listeners.at[i].speaker];
        if (bystander->was_absent != HS_NONE) {
            write_cell(explorer, bystander->was_absent,
                       begins && !hs_rule_holds(explorer->story, bystander->actor->present_if));
        }
    }
}

static void overhear(HsExplorer *explorer, const HsSpeaker *talker, const char *event)
{
    const HearsayWorld *world = explorer->world;
    for (uint32_t i = 0; i < talker->listeners.count; i++) {
        HsListener listener = talker->listeners.at[i];
        const HsSpeaker *bystander = &explorer->speakers.at[listener.speaker];
        if (world->strings.list.at[listener.event] == event &&
            (bystander->was_absent == HS_NONE ||
             world->cells.at[bystander->was_absent].value == 0)) {
            try_bark(explorer, bystander->role, listener.node);
        }
    }
}

static HsStop note_end(HsExplorer *explorer, const HsSpeaker *speaker, HearsayEnd end)
{
    HearsayWorld *world = explorer->world;
    note_bystanders(explorer, speaker, false);
    if (end.reason == HEARSAY_END_ENDING) {
        hs_note_finding(explorer, HS_FINDING_ENDING, explorer->last, end.ending);
        world->ending = 0;
        return HS_AT_ENDING;
    }
    if (end.reason == HEARSAY_END_DEAD_END) {
        hs_note_finding(explorer, HS_FINDING_DEAD_END, explorer->last, NULL);
    } else if (end.reason == HEARSAY_END_ERROR) {
        HearsayProblem problem;
        hearsay_problem(world, 0, &problem);
        explorer->failed |= world->problems.out_of_memory;
        // If the first node's own condition fails, that node is the one to look at.
        HsNodeRef first = {speaker->role->config, world->talk.trouble_node};
        hs_note_finding(explorer, HS_FINDING_ERROR,
                        explorer->last.config != NULL ? explorer->last : first, problem.message);
    }
    return HS_AT_REST;
}

static HsStop play_on(HsExplorer *explorer, const HsSpeaker *speaker)
{
    explorer->last.config = NULL;
    for (;;) {
        const HearsayBeat *beat = hs_talk_next(explorer->world, &explorer->world->talk);
        if (beat->kind == HEARSAY_MENU) {
            return HS_AT_MENU;
        }
        if (beat->kind == HEARSAY_END) {
            return note_end(explorer, speaker, beat->end);
        }
        if (beat->kind == HEARSAY_EVENT) {
            overhear(explorer, speaker, beat->event.name);
        }
    }
}

HsStop hs_start_action(HsExplorer *explorer, uint32_t action)
{
    const HsSpeaker *speaker = &explorer->speakers.at[explorer->actions.at[action].speaker];
    explorer->move = (HsMove){.kind = HS_MOVE_TALK, .index = action};
    note_bystanders(explorer, speaker, true);
    hs_talk_start(&explorer->world->talk, speaker->role, explorer->actions.at[action].node);
    return play_on(explorer, speaker);
}

HsStop hs_choose_option(HsExplorer *explorer, const HsSpeaker *speaker, uint32_t index,
                        HearsayDiceMode dice)
{
    HsTalk *talk = &explorer->world->talk;
    explorer->move = (HsMove){HS_MOVE_CHOOSE, (uint8_t)dice, talk->candidates.at[index].node,
                              speaker->role->config};
    hs_talk_choose(explorer->world, talk, index, (HearsayDice){.mode = dice});
    return play_on(explorer, speaker);
}

uint32_t hs_ways_to_roll(const HearsayWorld *world, uint32_t index, HearsayDiceMode ways[2])
{
    const HsRole *role = world->talk.role;
    const HsCandidate *option = &world->talk.candidates.at[index];
    ways[0] = HEARSAY_DICE_ROLL;
    if (!option->enabled || (role->config->nodes.at[option->node].traits & HS_HAS_CHECK) == 0) {
        return option->enabled;
    }
    double chance = hs_describe_check(world, role, option).chance;
    uint32_t count = 0;
    if (chance > 0) {
        ways[count++] = HEARSAY_DICE_PASS;
    }
    if (chance < 1) {
        ways[count++] = HEARSAY_DICE_FAIL;
    }
    return count;
}

void hs_set_host_flag(HsExplorer *explorer, const HsHostFlag *flag, uint32_t value)
{
    int32_t raw = 0;
    explorer->move = (HsMove){.kind = HS_MOVE_SET, .index = value, .subject = flag};
    explorer->last.config = NULL;
    explorer->failed |= !hs_raw_value(explorer->world, flag->values.at[value], &raw);
    write_cell(explorer, hs_host_flag_cell(explorer, flag), raw);
}
