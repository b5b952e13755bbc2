#include "qa/prove/units.h"

#include "qa/explore/actions.h"
#include "qa/prove/talks.h"
#include "qa/prove/translate.h"
#include "qa/prove/ways.h"

// Step 0 is a stop, for a unit that cannot be used now.
enum { UNUSABLE };

static uint32_t add_exit(HsModel *model)
{
    return hs_add_step(model, (HsFlowStep){.kind = HS_FLOW_EXIT}, NULL, 0);
}

// The host's functions may answer anew before each move.
static void finish_unit(HsModel *model, uint32_t first, uint32_t entry)
{
    HsNumbers *asked = &model->asked;
    for (uint32_t i = first, end = model->steps.count; asked->count > 0 && i < end; i++) {
        if (model->steps.at[i].kind == HS_FLOW_MENU) {
            HsFlowStep options = model->steps.at[i];
            options.kind = HS_FLOW_CHOICE;
            options.is_menu = false;
            PUSH(model->explorer, model->steps, options);
            uint32_t draws = hs_add_draws(model, asked->at, asked->count, model->steps.count - 1);
            HsFlowStep wait = {.kind = HS_FLOW_CHOICE, .at = options.at, .is_menu = true};
            uint32_t added = hs_add_step_before(model, wait, draws);
            model->steps.at[i] = model->steps.at[added];
        }
    }
    entry = hs_add_draws(model, asked->at, asked->count, entry);
    PUSH(model->explorer, model->entries, entry);
}

static void build_speaker(HsModel *model, uint32_t speaker, const HsWay *ways, uint32_t count)
{
    const HsActor *actor = model->explorer->speakers.at[speaker].actor;
    uint32_t first = model->steps.count;
    uint32_t talks = hs_build_talks(model, speaker);
    uint32_t step = actor->map != NULL ? UNUSABLE : talks;
    HsTerm guard = HS_NEVER;
    for (uint32_t i = count; i-- > 0;) {
        guard = hs_or(&model->terms, guard, ways[i].guard);
        if (i == 0 ||
            hs_zone_number(model, ways[i - 1].spot) != hs_zone_number(model, ways[i].spot)) {
            step = hs_add_branch(model, guard, hs_add_walk(model, ways[i].spot, talks), step);
            guard = HS_NEVER;
        }
    }
    finish_unit(model, first,
                hs_add_branch(model, hs_translate_rule(model, actor->present_if), step, UNUSABLE));
}

// A walk through a door, or to one side of a barrier.
static void build_walk(HsModel *model, const HsWay *ways, uint32_t count)
{
    HsTerm guard = HS_NEVER;
    for (uint32_t i = 0; i < count; i++) {
        guard = hs_or(&model->terms, guard, ways[i].guard);
    }
    HsFlowEdge edge = {guard,
                       hs_add_walk(model, ways->spot, add_exit(model)),
                       {.kind = HS_MOVE_WALK, .index = ways->spot}};
    if (ways->door != NULL) {
        edge.guard = hs_and(&model->terms, guard, hs_translate_rule(model, ways->door->present_if));
        edge.move = (HsMove){.kind = HS_MOVE_DOOR, .subject = ways->door};
    }
    uint32_t entry = hs_add_step(model, (HsFlowStep){.kind = HS_FLOW_CHOICE}, &edge, 1);
    finish_unit(model, entry, entry);
}

static void build_host_flag(HsModel *model, const HsHostFlag *flag)
{
    uint32_t variable =
        hs_model_variable(model, HS_OF_CELL, hs_host_flag_cell(model->explorer, flag), 0);
    uint32_t exit = add_exit(model);
    HS_ARRAY(HsFlowEdge) edges = {0};
    for (uint32_t i = 0; i < flag->values.count; i++) {
        HsQuantity value = hs_quantity_of(&model->terms, flag->values.at[i]);
        uint32_t to =
            hs_add_assignment(model, variable, hs_fit_variable(model, variable, value), exit);
        PUSH(model->explorer, edges,
             (HsFlowEdge){HS_ALWAYS, to, {.kind = HS_MOVE_SET, .index = i, .subject = flag}});
    }
    uint32_t entry =
        hs_add_step(model, (HsFlowStep){.kind = HS_FLOW_CHOICE}, edges.at, edges.count);
    finish_unit(model, entry, entry);
    hs_free(NULL, edges.at);
}

void hs_build_units(HsModel *model)
{
    const HsExplorer *explorer = model->explorer;
    HsWays ways = {0};
    hs_find_ways(model, &ways);
    uint32_t asked_by_gates = model->asked.count;
    uint32_t next = 0;
    for (uint32_t i = 0; i < explorer->speakers.count && hs_model_is_sound(model); i++) {
        uint32_t first = next;
        while (next < ways.count && ways.at[next].speaker == i) {
            next++;
        }
        model->asked.count = asked_by_gates;
        build_speaker(model, i, next > first ? &ways.at[first] : NULL, next - first);
    }
    while (next < ways.count && hs_model_is_sound(model)) {
        uint32_t first = next;
        while (next < ways.count && ways.at[next].door == ways.at[first].door &&
               ways.at[next].spot == ways.at[first].spot) {
            next++;
        }
        model->asked.count = asked_by_gates;
        build_walk(model, &ways.at[first], next - first);
    }
    model->asked.count = 0;
    for (uint32_t i = 0; i < explorer->story->host_flags.count; i++) {
        build_host_flag(model, &explorer->story->host_flags.at[i]);
    }
    for (uint32_t i = 0; i < explorer->story->always.count; i++) {
        HsTerm holds = hs_translate_rule(model, explorer->story->always.at[i]);
        PUSH(model->explorer, model->rules, holds);
    }
    hs_free(NULL, ways.at);
}
