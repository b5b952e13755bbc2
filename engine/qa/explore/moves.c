#include "qa/explore/moves.h"

#include "qa/explore/actions.h"
#include "qa/explore/findings.h"
#include "story/directions.h"
#include "story/regions.h"

#include <string.h>

static void try_bark(HsExplorer *explorer, const HsBinding *binding, uint32_t node)
{
    HsNodeRef last = explorer->last; // A bark enters nodes only in a scratch world.
    if (explorer->noting) {
        hs_machine_bark(explorer->world, binding, node);
    }
    explorer->last = last;
}

void hs_play_near_bark(HsExplorer *explorer, const HsStoryAction *action)
{
    explorer->move = (HsMove){.kind = HS_MOVE_NONE};
    try_bark(explorer, explorer->speakers.at[action->speaker].binding, action->node);
}

// Notes who is there as a talk begins, and forgets it as the talk ends.
static void note_bystanders(HsExplorer *explorer, const HsSpeaker *talker, bool begins)
{
    for (uint32_t i = 0; i < talker->listeners.count; i++) {
        const HsSpeaker *bystander = &explorer->speakers.at[talker->listeners.at[i].speaker];
        if (bystander->was_absent != HS_NONE) {
            explorer->failed |= !hs_machine_write(
                explorer->world, bystander->was_absent,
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
        if (strcmp(listener.event, event) == 0 &&
            (bystander->was_absent == HS_NONE ||
             hs_cell_at(world, bystander->was_absent).value == 0)) {
            try_bark(explorer, bystander->binding, listener.node);
        }
    }
}

static void follow_goto(HsExplorer *explorer, const HearsayEvent *event)
{
    if (strcmp(event->name, "goto") != 0) {
        return;
    }
    HsDirection direction = hs_read_direction(event);
    HsDestination to = hs_destination(explorer->story, &direction);
    if (to.map != NULL) {
        explorer->sent_to = hs_spot_of_spawn(explorer->story, to.map, to.spawn);
        explorer->failed |= explorer->sent_to == HS_NONE;
    }
}

uint32_t hs_spot_after_talk(const HsExplorer *explorer, uint32_t spot)
{
    return spot != HS_NONE && explorer->sent_to != HS_NONE ? explorer->sent_to : spot;
}

static HsStop note_end(HsExplorer *explorer, const HsSpeaker *speaker, HearsayEnd end)
{
    HearsayWorld *world = explorer->world;
    note_bystanders(explorer, speaker, false);
    if (end.reason == HEARSAY_END_ENDING) {
        hs_note_finding(explorer, HS_FINDING_ENDING, explorer->last, end.ending);
        return HS_AT_ENDING;
    }
    if (end.reason == HEARSAY_END_DEAD_END) {
        hs_note_finding(explorer, HS_FINDING_DEAD_END, explorer->last, NULL);
    } else if (end.reason == HEARSAY_END_ERROR) {
        HearsayProblem problem;
        hearsay_problem(world, 0, &problem);
        explorer->failed |= hs_world_problems(world)->out_of_memory;
        // If the first node's own condition fails, that node is the one to look at.
        HsNodeRef first = {speaker->binding->program, hs_talk_info(world).error_node};
        hs_note_finding(explorer, HS_FINDING_ERROR,
                        explorer->last.config != NULL ? explorer->last : first, problem.message);
    }
    return HS_AT_REST;
}

static HsStop play_on(HsExplorer *explorer, const HsSpeaker *speaker)
{
    explorer->last.config = NULL;
    explorer->sent_to = HS_NONE;
    for (;;) {
        const HearsayBeat *beat = hs_machine_next(explorer->world);
        if (beat->kind == HEARSAY_MENU) {
            return HS_AT_MENU;
        }
        if (beat->kind == HEARSAY_END) {
            return note_end(explorer, speaker, beat->end);
        }
        if (beat->kind == HEARSAY_EVENT) {
            overhear(explorer, speaker, beat->event.name);
            follow_goto(explorer, &beat->event);
        }
    }
}

HsStop hs_start_action(HsExplorer *explorer, uint32_t action)
{
    const HsSpeaker *speaker = &explorer->speakers.at[explorer->actions.at[action].speaker];
    explorer->move = (HsMove){.kind = HS_MOVE_TALK, .index = action};
    note_bystanders(explorer, speaker, true);
    hs_machine_start(explorer->world, speaker->binding, explorer->actions.at[action].node);
    return play_on(explorer, speaker);
}

HsStop hs_choose_option(HsExplorer *explorer, const HsSpeaker *speaker, uint32_t index)
{
    const HsChoice *choice = &explorer->choices.list.at[index];
    explorer->move =
        (HsMove){HS_MOVE_CHOOSE, (uint8_t)choice->dice, choice->node, speaker->binding->program};
    hs_take_choice(explorer->world, &explorer->choices, index);
    return play_on(explorer, speaker);
}

void hs_set_host_flag(HsExplorer *explorer, const HsHostFlag *flag, uint32_t value)
{
    explorer->move = (HsMove){.kind = HS_MOVE_SET, .index = value, .subject = flag};
    explorer->last.config = NULL;
    explorer->failed |=
        !hs_machine_set(explorer->world, hs_host_flag_cell(explorer, flag), flag->values.at[value]);
}
