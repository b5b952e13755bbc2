#include "qa/explore/traces.h"

#include "program/print.h"
#include "replay/route.h"

static void write_host_command(HsBuffer *out, const HsHostFlag *flag, uint32_t index)
{
    HearsayValue value = flag->values.at[index];
    hs_buffer_put(out, value.type == HEARSAY_BOOL  ? "SETBOOL("
                       : value.type == HEARSAY_INT ? "SETINT("
                                                   : "SETSTR(");
    hs_print_name(flag->name, out);
    hs_buffer_put(out, ", ");
    hs_print_value(value, out);
    hs_buffer_char(out, ')');
}

static const char *describe_move(HsExplorer *explorer, HsMove move)
{
    HsBuffer command = {0};
    HsStep step = {.kind = HS_STEP_CHOOSE, .dice = move.dice};
    if (move.kind == HS_MOVE_TALK) {
        const HsStoryAction *action = &explorer->actions.at[move.index];
        const HsActor *actor = explorer->speakers.at[action->speaker].actor;
        step = (HsStep){.kind = HS_STEP_TALK, .name = actor->name};
        step.detail =
            action->node != actor->entry_node ? hs_node_id(actor->config, action->node) : NULL;
    } else if (move.kind == HS_MOVE_DOOR) {
        step = (HsStep){.kind = HS_STEP_DOOR, .name = ((const HsDoor *)move.subject)->name};
    } else if (move.kind == HS_MOVE_SET) {
        write_host_command(&command, move.subject, move.index);
        step = (HsStep){.kind = HS_STEP_DO, .name = hs_buffer_text(&command)};
    } else {
        step.name = hs_node_id(move.subject, move.index);
    }
    HsBuffer text = {.failed = command.failed};
    hs_step_write(&text, &step);
    hs_buffer_free(&command);
    uint32_t number = 0;
    return hs_explorer_keep_text(explorer, &explorer->steps, &text, &number);
}

static uint32_t add_trace(HsExplorer *explorer, uint32_t parent, const char *step, HsNodeRef last)
{
    HsTraceStep before = explorer->traces.at[parent];
    PUSH(explorer, explorer->traces,
         (HsTraceStep){parent, before.length + 1, step, last.config != NULL ? last : before.last});
    return explorer->traces.count - 1;
}

uint32_t hs_extend_trace(HsExplorer *explorer, uint32_t trace, HsMove move, HsNodeRef last)
{
    return move.kind == HS_MOVE_NONE
               ? trace
               : add_trace(explorer, trace, describe_move(explorer, move), last);
}

HsSteps hs_trace_steps(HsExplorer *explorer, uint32_t trace)
{
    uint32_t count = explorer->traces.at[trace].length;
    const char **steps = hs_explorer_alloc(explorer, count, sizeof *steps);
    for (uint32_t i = count; steps != NULL && i > 0; trace = explorer->traces.at[trace].parent) {
        steps[--i] = explorer->traces.at[trace].step;
    }
    return (HsSteps){steps, steps != NULL ? count : 0};
}

uint32_t hs_join_traces(HsExplorer *explorer, uint32_t first, uint32_t second)
{
    HsSteps steps = hs_trace_steps(explorer, second);
    for (uint32_t i = 0; i < steps.count; i++) {
        first = add_trace(explorer, first, steps.steps[i], explorer->traces.at[second].last);
    }
    return first;
}
