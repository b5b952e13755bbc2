#include "articy/loops.h"

#define MAX_COPIES 1000000U

typedef struct {
    ArticyFlow *flow;
    uint32_t *first_source, *sources; // The reversed edges.
    uint32_t *stack, *marks, *next_edge;
    bool *found;
} Analysis;

static void find_sources(Analysis *analysis)
{
    ArticyFlow *flow = analysis->flow;
    // Counts become the ends of each step's stretch, which filling then moves to its start.
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        const ArticyStep *step = &flow->steps.at[i];
        for (uint32_t k = 0; k < step->edge_count; k++) {
            analysis->first_source[articy_edge(flow, step, k)->step]++;
        }
    }
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        analysis->first_source[i + 1] += analysis->first_source[i];
    }
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        const ArticyStep *step = &flow->steps.at[i];
        for (uint32_t k = 0; k < step->edge_count; k++) {
            uint32_t target = articy_edge(flow, step, k)->step;
            analysis->sources[--analysis->first_source[target]] = i;
        }
    }
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        flow->steps.at[i].has_source = analysis->first_source[i + 1] > analysis->first_source[i];
    }
}

// Sets `found` for each step from which a wanted one can be reached.
static void find_what_reaches(Analysis *analysis, bool (*wanted)(const ArticyStep *))
{
    uint32_t depth = 0;
    for (uint32_t i = 0; i < analysis->flow->steps.count; i++) {
        analysis->found[i] = wanted(&analysis->flow->steps.at[i]);
        if (analysis->found[i]) {
            analysis->stack[depth++] = i;
        }
    }
    while (depth > 0) {
        uint32_t at = analysis->stack[--depth];
        for (uint32_t k = analysis->first_source[at]; k < analysis->first_source[at + 1]; k++) {
            if (!analysis->found[analysis->sources[k]]) {
                analysis->found[analysis->sources[k]] = true;
                analysis->stack[depth++] = analysis->sources[k];
            }
        }
    }
}

static bool is_line(const ArticyStep *step)
{
    return step->is_line;
}

// Whether play stops here: at a line, a menu or the end.
static bool is_rest(const ArticyStep *step)
{
    return step->is_line || step->is_fork || step->edge_count == 0;
}

// A loop with an exit is kept. One without would never end, so its edge is removed.
static void close_loop(Analysis *analysis, uint32_t from, uint32_t index)
{
    ArticyFlow *flow = analysis->flow;
    ArticyStep *step = &flow->steps.at[from];
    if (analysis->found[from] || step->edge_count > 1) {
        articy_edge(flow, step, index)->closes_loop = true;
        return;
    }
    articy_warn(flow->project, step->object, NULL,
                "it closes a loop with no line, choice or way out, so the talk ends here");
    step->edge_count = 0;
}

static void find_loops_from(Analysis *analysis, uint32_t start)
{
    enum { UNSEEN, ON_PATH, DONE };
    ArticyFlow *flow = analysis->flow;
    uint32_t depth = 0;
    if (analysis->marks[start] == UNSEEN) {
        analysis->stack[depth++] = start;
    }
    while (depth > 0) {
        uint32_t at = analysis->stack[depth - 1];
        const ArticyStep *step = &flow->steps.at[at];
        if (is_rest(step) || analysis->next_edge[at] == step->edge_count) {
            analysis->marks[at] = DONE;
            depth--;
            continue;
        }
        analysis->marks[at] = ON_PATH;
        uint32_t index = analysis->next_edge[at]++;
        uint32_t target = articy_edge(flow, step, index)->step;
        if (analysis->marks[target] == ON_PATH) {
            close_loop(analysis, at, index);
        } else if (analysis->marks[target] == UNSEEN) {
            analysis->stack[depth++] = target;
        }
    }
}

// Notes the object's counter on each step from `start` up to the next lines.
static bool spread_copies(Analysis *analysis, uint32_t start)
{
    ArticyFlow *flow = analysis->flow;
    const ArticyObject *object = flow->steps.at[start].object;
    uint32_t mark = object->order + 3; // Past the marks that finding loops left.
    uint32_t depth = 0;
    if (analysis->marks[start] != mark) {
        analysis->marks[start] = mark;
        analysis->stack[depth++] = start;
    }
    while (depth > 0) {
        ArticyStep *step = &flow->steps.at[analysis->stack[--depth]];
        if (flow->copies.count == MAX_COPIES) {
            return articy_fail(flow->project, "too many seen counters are read in the stretches "
                                              "of flow between lines");
        }
        ArticyCopy copy = {object, step->copies};
        if (!articy_have(flow->project, HS_PUSH(NULL, flow->copies, copy))) {
            return false;
        }
        step->copies = flow->copies.count - 1;
        for (uint32_t k = 0; !step->is_line && k < step->edge_count; k++) {
            uint32_t target = articy_edge(flow, step, k)->step;
            if (analysis->marks[target] != mark) {
                analysis->marks[target] = mark;
                analysis->stack[depth++] = target;
            }
        }
    }
    return true;
}

static void analyse_flow(Analysis *analysis)
{
    ArticyFlow *flow = analysis->flow;
    find_sources(analysis);
    find_what_reaches(analysis, is_line);
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        flow->steps.at[i].reaches_line = analysis->found[i];
    }
    find_what_reaches(analysis, is_rest);
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        find_loops_from(analysis, i);
    }
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        const ArticyStep *step = &flow->steps.at[i];
        if (step->is_visit && step->object->copied && !spread_copies(analysis, i)) {
            return;
        }
    }
}

bool articy_analyse_flow(ArticyFlow *flow)
{
    HsArena arena = {0};
    size_t count = (size_t)flow->steps.count + 1;
    Analysis analysis = {
        .flow = flow,
        .first_source = hs_arena_alloc(&arena, count, sizeof(uint32_t)),
        .sources = hs_arena_alloc(&arena, (size_t)flow->edges.count + 1, sizeof(uint32_t)),
        .stack = hs_arena_alloc(&arena, count, sizeof(uint32_t)),
        .marks = hs_arena_alloc(&arena, count, sizeof(uint32_t)),
        .next_edge = hs_arena_alloc(&arena, count, sizeof(uint32_t)),
        .found = hs_arena_alloc(&arena, count, sizeof(bool)),
    };
    if (analysis.first_source && analysis.sources && analysis.stack && analysis.marks &&
        analysis.next_edge && analysis.found) {
        analyse_flow(&analysis);
    } else {
        articy_have(flow->project, false);
    }
    hs_arena_free(&arena);
    return flow->project->problems->errors == 0;
}
