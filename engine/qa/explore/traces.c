#include "qa/explore/traces.h"

#include "program/print.h"
#include "qa/explore/oracle.h"
#include "replay/route.h"
#include "story/regions.h"

static const char *describe_move(HsExplorer *explorer, HsMove move)
{
    HsBuffer command = {0};
    HsBuffer down = {0};
    HsStep step = {.kind = HS_STEP_CHOOSE, .dice = move.dice};
    if (move.kind == HS_MOVE_TALK) {
        const HsStoryAction *action = &explorer->actions.at[move.index];
        const HsActor *actor = explorer->speakers.at[action->speaker].actor;
        step = (HsStep){.kind = HS_STEP_TALK, .name = actor->name};
        step.detail =
            action->node != actor->entry_node ? hs_node_id(actor->config, action->node) : NULL;
    } else if (move.kind == HS_MOVE_DOOR) {
        step = (HsStep){.kind = HS_STEP_DOOR, .name = ((const HsDoor *)move.subject)->name};
    } else if (move.kind == HS_MOVE_WALK) {
        HsMapPoint to = hs_spot_position(explorer->story, move.index);
        hs_buffer_format(&command, "%.12g", to.x);
        hs_buffer_format(&down, "%.12g", to.y);
        step = (HsStep){HS_STEP_STAND, hs_buffer_text(&command), .detail = hs_buffer_text(&down)};
    } else if (move.kind == HS_MOVE_SET) {
        const HsHostFlag *flag = move.subject;
        hs_print_setting(flag->name, flag->values.at[move.index], &command);
        step = (HsStep){.kind = HS_STEP_DO, .name = hs_buffer_text(&command)};
    } else {
        step.name = hs_node_id(move.subject, move.index);
    }
    HsBuffer text = {.failed = command.failed || down.failed};
    hs_step_write(&text, &step);
    hs_buffer_free(&command);
    hs_buffer_free(&down);
    uint32_t number = 0;
    return hs_explorer_keep_text(explorer, &explorer->steps, &text, &number);
}

uint32_t hs_extend_trace(HsExplorer *explorer, uint32_t trace, HsMove move, HsNodeRef last)
{
    HsTraceStep before = explorer->traces.at[trace];
    if (move.kind == HS_MOVE_NONE) {
        return trace;
    }
    PUSH(explorer, explorer->traces,
         (HsTraceStep){trace, before.length + 1, move, last.config != NULL ? last : before.last,
                       before.played, NULL});
    return explorer->traces.count - 1;
}

void hs_trace_moves(HsExplorer *explorer, uint32_t trace, HsMoves *moves)
{
    uint32_t count = explorer->traces.at[trace].length;
    explorer->failed |= !HS_RESERVE(NULL, *moves, count);
    moves->count = explorer->failed ? 0 : count;
    for (uint32_t i = moves->count; i > 0; trace = explorer->traces.at[trace].parent) {
        moves->at[--i] = explorer->traces.at[trace].move;
    }
}

typedef struct {
    HsExplorer *explorer;
    HsOracleChoices choices;
    int32_t *answers; // For each question, the one that stands.
} Writer;

static void add_step(Writer *writer, HsBuffer *text)
{
    uint32_t number = 0;
    const char *kept =
        hs_explorer_keep_text(writer->explorer, &writer->explorer->steps, text, &number);
    PUSH(writer->explorer, writer->explorer->route, kept);
}

// The answers that change, and then the draws.
static void write_script(Writer *writer, uint32_t script)
{
    HsBuffer draws = {0};
    hs_read_script(writer->explorer, script, &writer->choices);
    for (uint32_t i = 0; i < writer->choices.count; i++) {
        HsOracleChoice choice = writer->choices.at[i];
        if (choice.question == HS_NONE) {
            hs_buffer_format(&draws, "%s %ld", draws.length == 0 ? "draw" : "", (long)choice.value);
        } else if (writer->answers[choice.question] != choice.value) {
            HsBuffer text = {0};
            writer->answers[choice.question] = choice.value;
            hs_write_answer(writer->explorer, choice, &text);
            add_step(writer, &text);
        }
    }
    if (draws.length > 0 || draws.failed) {
        add_step(writer, &draws);
    }
}

HsSteps hs_trace_steps(HsExplorer *explorer, uint32_t trace)
{
    uint32_t count = explorer->traces.at[trace].length;
    // Where the plain search has finished, it has kept the shortest of all.
    bool shortest = !explorer->traces.at[trace].played ||
                    (!explorer->result->by_prover && explorer->result->limit == NULL);
    uint32_t *path = hs_explorer_scratch(explorer, count, sizeof *path);
    Writer writer = {explorer, .answers = hs_explorer_scratch(
                                   explorer, explorer->oracle.functions.count, sizeof(int32_t))};
    explorer->route.count = 0;
    for (uint32_t i = count; path != NULL && i > 0; trace = explorer->traces.at[trace].parent) {
        path[--i] = trace;
    }
    for (uint32_t i = 0; path != NULL && writer.answers != NULL && i < count; i++) {
        HsTraceStep *step = &explorer->traces.at[path[i]];
        step->text = step->text != NULL ? step->text : describe_move(explorer, step->move);
        if (step->move.script != 0) {
            write_script(&writer, step->move.script);
        }
        PUSH(explorer, explorer->route, step->text);
    }
    void *blocks[] = {path, writer.answers, writer.choices.at};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
    return (HsSteps){explorer->route.at, explorer->route.count, shortest};
}

uint32_t hs_last_pause(const HsExplorer *explorer, uint32_t trace)
{
    while (explorer->traces.at[trace].move.kind == HS_MOVE_CHOOSE) {
        trace = explorer->traces.at[trace].parent;
    }
    return explorer->traces.at[trace].parent;
}

uint32_t hs_join_traces(HsExplorer *explorer, uint32_t first, uint32_t second)
{
    HsMoves moves = {0};
    hs_trace_moves(explorer, second, &moves);
    for (uint32_t i = 0; i < moves.count; i++) {
        first = hs_extend_trace(explorer, first, moves.at[i], explorer->traces.at[second].last);
    }
    hs_free(NULL, moves.at);
    return first;
}
