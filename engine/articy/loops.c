// Studies the flow as a whole: what reaches a line, where it loops without one, and where seen
// counters must be copied. Flows can be long, so nothing here recurses.
#include "articy/flow.h"

#define MAX_COPIES 1000000U

typedef struct {
    ArticyFlow *flow;
    uint32_t *first_source, *sources; // The edges turned round.
    uint32_t *stack, *marks, *next_edge;
    bool *found;
} Study;

static void find_sources(Study *study)
{
    ArticyFlow *flow = study->flow;
    // Counts become the ends of each step's stretch, which filling then moves to its start.
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        const ArticyStep *step = &flow->steps.at[i];
        for (uint32_t k = 0; k < step->edge_count; k++) {
            study->first_source[articy_edge(flow, step, k)->step]++;
        }
    }
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        study->first_source[i + 1] += study->first_source[i];
    }
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        const ArticyStep *step = &flow->steps.at[i];
        for (uint32_t k = 0; k < step->edge_count; k++) {
            uint32_t target = articy_edge(flow, step, k)->step;
            study->sources[--study->first_source[target]] = i;
        }
    }
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        flow->steps.at[i].has_source = study->first_source[i + 1] > study->first_source[i];
    }
}

// Sets `found` for each step from which a wanted one can be reached.
static void find_what_reaches(Study *study, bool (*wanted)(const ArticyStep *))
{
    uint32_t depth = 0;
    for (uint32_t i = 0; i < study->flow->steps.count; i++) {
        study->found[i] = wanted(&study->flow->steps.at[i]);
        if (study->found[i]) {
            study->stack[depth++] = i;
        }
    }
    while (depth > 0) {
        uint32_t at = study->stack[--depth];
        for (uint32_t k = study->first_source[at]; k < study->first_source[at + 1]; k++) {
            if (!study->found[study->sources[k]]) {
                study->found[study->sources[k]] = true;
                study->stack[depth++] = study->sources[k];
            }
        }
    }
}

static bool is_line(const ArticyStep *step)
{
    return step->is_line;
}

// Whether play rests here: on a line, at a menu or for good.
static bool is_rest(const ArticyStep *step)
{
    return step->is_line || step->is_fork || step->edge_count == 0;
}

// A loop that has a way out stays. One that has none would spin for ever, and is cut.
static void close_loop(Study *study, uint32_t from, uint32_t index)
{
    ArticyFlow *flow = study->flow;
    ArticyStep *step = &flow->steps.at[from];
    if (study->found[from] || step->edge_count > 1) {
        articy_edge(flow, step, index)->closes_loop = true;
        return;
    }
    articy_warn(flow->project, step->object, NULL,
                "it closes a loop with no line, choice or way out, so the talk ends here");
    step->edge_count = 0;
}

static void find_loops_from(Study *study, uint32_t start)
{
    enum { UNSEEN, ON_PATH, DONE };
    ArticyFlow *flow = study->flow;
    uint32_t depth = 0;
    if (study->marks[start] == UNSEEN) {
        study->stack[depth++] = start;
    }
    while (depth > 0) {
        uint32_t at = study->stack[depth - 1];
        const ArticyStep *step = &flow->steps.at[at];
        if (is_rest(step) || study->next_edge[at] == step->edge_count) {
            study->marks[at] = DONE;
            depth--;
            continue;
        }
        study->marks[at] = ON_PATH;
        uint32_t index = study->next_edge[at]++;
        uint32_t target = articy_edge(flow, step, index)->step;
        if (study->marks[target] == ON_PATH) {
            close_loop(study, at, index);
        } else if (study->marks[target] == UNSEEN) {
            study->stack[depth++] = target;
        }
    }
}

// Notes the object's counter on each step from `start` up to the next lines.
static bool spread_copies(Study *study, uint32_t start)
{
    ArticyFlow *flow = study->flow;
    const ArticyObject *object = flow->steps.at[start].object;
    uint32_t mark = object->order + 3; // Past the marks that finding loops left.
    uint32_t depth = 0;
    if (study->marks[start] != mark) {
        study->marks[start] = mark;
        study->stack[depth++] = start;
    }
    while (depth > 0) {
        ArticyStep *step = &flow->steps.at[study->stack[--depth]];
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
            if (study->marks[target] != mark) {
                study->marks[target] = mark;
                study->stack[depth++] = target;
            }
        }
    }
    return true;
}

static void study_flow(Study *study)
{
    ArticyFlow *flow = study->flow;
    find_sources(study);
    find_what_reaches(study, is_line);
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        flow->steps.at[i].reaches_line = study->found[i];
    }
    find_what_reaches(study, is_rest);
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        find_loops_from(study, i);
    }
    for (uint32_t i = 0; i < flow->steps.count; i++) {
        const ArticyStep *step = &flow->steps.at[i];
        if (step->is_visit && step->object->copied && !spread_copies(study, i)) {
            return;
        }
    }
}

bool articy_study_flow(ArticyFlow *flow)
{
    HsArena arena = {0};
    size_t count = (size_t)flow->steps.count + 1;
    Study study = {
        .flow = flow,
        .first_source = hs_arena_alloc(&arena, count, sizeof(uint32_t)),
        .sources = hs_arena_alloc(&arena, (size_t)flow->edges.count + 1, sizeof(uint32_t)),
        .stack = hs_arena_alloc(&arena, count, sizeof(uint32_t)),
        .marks = hs_arena_alloc(&arena, count, sizeof(uint32_t)),
        .next_edge = hs_arena_alloc(&arena, count, sizeof(uint32_t)),
        .found = hs_arena_alloc(&arena, count, sizeof(bool)),
    };
    if (study.first_source && study.sources && study.stack && study.marks && study.next_edge &&
        study.found) {
        study_flow(&study);
    } else {
        articy_have(flow->project, false);
    }
    hs_arena_free(&arena);
    return flow->project->problems->errors == 0;
}
