#include "qa/explore/search.h"

#include "cli/process.h"
#include "qa/explore/actions.h"
#include "qa/explore/faults.h"
#include "qa/explore/findings.h"
#include "qa/explore/state_graph.h"
#include "qa/explore/traces.h"
#include "story/regions.h"

// ---- Building the graph ----

// The state of a queued key, new if need be. HS_NONE at a limit.
static uint32_t reach_state(HsStateGraph *graph, uint32_t index)
{
    HsStates *states = &graph->states;
    uint32_t known = states->count;
    states->full |=
        !HS_RESERVE(NULL, graph->parents, known + 1) || !HS_RESERVE(NULL, graph->marks, known + 1);
    uint32_t state = hs_take_queued(states, index, known < graph->limit && !states->full);
    if (state == known) {
        HsQueued queued = states->queue.at[index];
        graph->parents.at[graph->parents.count++] = (HsParent){queued.from, queued.way};
        if (state == graph->moves.count && index < graph->queued_moves.count) {
            PUSH(graph->explorer, graph->moves, graph->queued_moves.at[index]);
        }
        graph->marks.at[graph->marks.count++] =
            hs_place_of(graph, state).speaker != HS_NONE ? HS_IS_MENU : 0;
    }
    return state;
}

// Each new set of blockers costs a flood of the map and an answer that is kept, far more than a
// state does. So this is tested after every move.
static bool regions_are_too_large(const HsStateGraph *graph)
{
    return graph->slice->walks &&
           hs_regions_size(graph->explorer->story) > graph->most_region_bytes;
}

// It is about to be queued. Those before it that came from the memo lead to no new state.
static void keep_move(HsStateGraph *graph)
{
    enum { MOST_KEPT = 50000 };
    HsExplorer *explorer = graph->explorer;
    while (graph->states.count < MOST_KEPT &&
           graph->queued_moves.count <= graph->states.queue.count && !explorer->failed) {
        PUSH(explorer, graph->queued_moves, (HsKeptMove){explorer->move, explorer->last});
    }
}

static bool queue_edge(HsStateGraph *graph, HsStop stop, uint32_t place)
{
    uint32_t from = graph->explorer->state;
    graph->marks.at[from] |= stop == HS_AT_ENDING ? HS_CAN_END_STORY | HS_CAN_END_TALK
                             : stop == HS_AT_REST ? HS_CAN_END_TALK
                                                  : 0;
    graph->states.full |= regions_are_too_large(graph);
    if (stop == HS_AT_ENDING) {
        return true;
    }
    keep_move(graph);
    return hs_queue_state(&graph->states, place, from, graph->way);
}

// Adds the queued edges of the states before `end`. At a limit, the rest stay unexpanded.
static bool add_edges(HsStateGraph *graph, uint32_t end)
{
    HsStates *states = &graph->states;
    hs_prefetch_queue(states);
    bool fits = true;
    for (uint32_t from = hs_expanded_count(graph), i = 0; fits && from < end; from++) {
        for (; fits && i < states->queue.count && states->queue.at[i].from == from; i++) {
            uint32_t to = reach_state(graph, i);
            fits = to != HS_NONE && (to == from || HS_PUSH(NULL, graph->edges, to));
        }
        fits = fits && HS_PUSH(NULL, graph->first_edge, graph->edges.count);
    }
    graph->edges.count = graph->first_edge.at[hs_expanded_count(graph)];
    states->queue.count = graph->queued_moves.count = 0;
    return fits;
}

// An estimate that includes what finding the faults will need.
static size_t bytes_needed(const HsStateGraph *graph)
{
    return ((size_t)graph->states.capacity * (graph->states.width + 9) +
            (size_t)graph->edges.count * 2) *
           sizeof(uint32_t);
}

// A search that ends has a front that is thin by now, and no counter that runs on and on with
// nothing new to show. A crowd has a few states for each of its talks.
static bool looks_endless(const HsStateGraph *graph)
{
    enum { LEAST_STATES = 20000, FOR_A_TALK = 8, MANY_STATES = 150000, MOST_LEVELS = 300 };
    const HsExplorer *explorer = graph->explorer;
    uint64_t count = graph->states.count;
    uint64_t front = count - hs_expanded_count(graph);
    uint32_t findings = explorer->findings.count;
    bool is_fruitful = findings > 0 && explorer->findings.at[findings - 1].state > count / 8 * 7;
    return count > LEAST_STATES + (uint64_t)FOR_A_TALK * graph->slice->actions.count &&
           (front * 2 > count || (graph->levels.count > MOST_LEVELS && !is_fruitful) ||
            (count > MANY_STATES && front * 4 > count));
}

// Reports progress. NULL if the search may go on.
static const char *reason_to_stop(HsStateGraph *graph, size_t memory)
{
    HsExplorer *explorer = graph->explorer;
    explorer->result->states += graph->states.count;
    bool goes_on = hs_explorer_goes_on(explorer);
    explorer->result->states -= graph->states.count;
    return !goes_on                                   ? "stopped"
           : bytes_needed(graph) > memory             ? "memory"
           : graph->impatient && looks_endless(graph) ? "states"
                                                      : NULL;
}

static bool found_target(const HsExplorer *explorer)
{
    HsNodeRef target = {explorer->options.target, explorer->options.target_node};
    return target.config != NULL && explorer->seen[hs_node_index(explorer, target)] != 0;
}

// Returns the limit that stopped it, or NULL.
static const char *build_graph(HsStateGraph *graph)
{
    enum {
        CHECK_EVERY = 4096,
        BATCH = 32,
        NODES_FOR_A_STATE = 100,
        PATIENT_NODES = 16000000,
        MOST_REGION_BYTES = 256 << 20
    };
    HsExplorer *explorer = graph->explorer;
    size_t memory = hs_memory_size() / 4; // Arrays double as they grow, and the story needs room.
    graph->most_region_bytes = memory < MOST_REGION_BYTES ? memory : MOST_REGION_BYTES;
    // Talks that run away take thousands of nodes for each state, and that counts too.
    uint64_t most_entered = explorer->entered + (graph->limit + CHECK_EVERY) * NODES_FOR_A_STATE;
    most_entered = graph->impatient && most_entered > PATIENT_NODES ? PATIENT_NODES : most_entered;
    uint32_t level_end = 0;
    bool skipped = explorer->oracle.skipped = false;
    for (uint32_t state = 0; state < graph->states.count; state++) {
        if (state == level_end) {
            PUSH(explorer, graph->levels, state);
            level_end = graph->states.count;
        }
        // A wide menu can add a great many states before the first round of checks is due.
        bool is_due = state % CHECK_EVERY == CHECK_EVERY - 1 ||
                      (state < CHECK_EVERY && graph->states.count > 4 * CHECK_EVERY);
        const char *reason = is_due ? reason_to_stop(graph, memory) : NULL;
        reason = explorer->entered > most_entered ? "states" : reason;
        if (reason != NULL || found_target(explorer)) {
            add_edges(graph, state);
            return reason != NULL ? reason : "target";
        }
        bool expanded = hs_expand(graph, state, queue_edge);
        if (explorer->oracle.skipped) { // A move that was not tried may be the way out.
            graph->marks.at[state] |= HS_CAN_END_STORY | HS_CAN_END_TALK;
            explorer->oracle.skipped = false;
            skipped = explorer->cannot_try_all = true;
        }
        bool waits = expanded && graph->states.queue.count < BATCH && state + 1 < level_end;
        if (!waits && (!add_edges(graph, state + expanded) || !expanded)) {
            return graph->states.count >= graph->limit ? "states" : "memory";
        }
    }
    return skipped ? "states" : NULL;
}

static void keep_findings(HsStateGraph *graph)
{
    HsExplorer *explorer = graph->explorer;
    for (uint32_t i = 0; i < explorer->findings.count; i++) {
        const HsNodeFinding *finding = &explorer->findings.at[i];
        explorer->seen[hs_node_index(explorer, finding->at)] = 0;
        uint32_t trace = hs_trace_to(graph, finding->state);
        hs_keep_finding(explorer, finding,
                        hs_extend_trace(explorer, trace, finding->move, finding->at));
    }
    explorer->findings.count = 0;
}

// ---- The variable that kept growing ----

static const char *name_cell(HsExplorer *explorer, uint32_t cell)
{
    HsBuffer text = {0};
    uint32_t number = 0;
    hs_name_cell(explorer, cell, &text);
    return hs_explorer_keep_text(explorer, &explorer->steps, &text, &number);
}

// The variable furthest from its start, of those that still grew in the last third of the
// search's depth. NULL if there is none: then the story is just large.
static const char *find_growth(HsStateGraph *graph)
{
    enum { FAR = 8, LEAST_DEPTH = 4 }; // In codes, which count two for each step from the start.
    HsExplorer *explorer = graph->explorer;
    uint32_t depth = graph->levels.count;
    uint32_t furthest = depth / 4 < FAR ? depth / 4 : FAR - 1;
    uint32_t cell = HS_NONE;
    for (uint32_t i = 0; depth >= LEAST_DEPTH && i < graph->states.packed.count; i++) {
        const HsPacked *packed = &graph->states.packed.at[i];
        uint32_t flag = hs_cell_at(explorer->world, packed->variable / 2).flag;
        bool is_number = flag == 0 || hs_flag_info(explorer->world, flag - 1).type == HEARSAY_INT;
        bool has_many_values = (packed->bits & (packed->bits - 1)) != 0;
        const HsVariable *variable = &explorer->variables[packed->variable];
        bool can_grow = is_number && variable->repeats;
        if (can_grow && has_many_values && packed->widest > furthest &&
            packed->grew_at >= graph->levels.at[depth * 2 / 3]) {
            furthest = packed->widest;
            cell = packed->variable / 2;
        }
    }
    return cell != HS_NONE ? name_cell(explorer, cell) : NULL;
}

// ---- One slice ----

static void count_actions(HsStateGraph *graph)
{
    for (uint32_t i = 0; i < graph->slice->actions.count; i++) {
        const HsStoryAction *action = &graph->explorer->actions.at[graph->slice->actions.at[i]];
        graph->walker_count += action->walks;
        graph->mover_count += action->kind != HS_ACTION_RULE;
    }
}

static bool add_first_state(HsStateGraph *graph)
{
    HsStory *story = graph->explorer->story;
    uint32_t spot =
        graph->slice->walks ? hs_spot_of_spawn(story, story->map, story->spawn) : HS_NONE;
    uint32_t place =
        graph->slice->walks && spot == HS_NONE ? HS_NONE : hs_resting_place(graph, spot);
    bool added = place != HS_NONE && HS_PUSH(NULL, graph->first_edge, 0) &&
                 hs_queue_state(&graph->states, place, HS_NONE, 0) && reach_state(graph, 0) == 0;
    graph->states.queue.count = 0;
    return added && HS_PUSH(NULL, graph->moves, (HsKeptMove){0});
}

static void search_and_trace(HsStateGraph *graph)
{
    HsExplorer *explorer = graph->explorer;
    explorer->noting = graph->building = true;
    const char *limit = build_graph(graph);
    explorer->noting = graph->building = false;
    graph->slice->limit = limit;
    graph->slice->states = graph->states.count;
    graph->slice->soft_locks.count = 0;
    graph->traces = hs_alloc(NULL, graph->states.count, sizeof *graph->traces);
    if (graph->traces == NULL || explorer->failed) {
        explorer->failed = true;
        return;
    }
    graph->traces[0] = 1;
    graph->slice->growing = limit != NULL ? find_growth(graph) : NULL;
    keep_findings(graph);
    if (explorer->options.target == NULL) {
        hs_find_graph_faults(graph);
    }
}

void hs_search_slice(HsExplorer *explorer, HsSlice *slice, uint64_t limit, bool impatient)
{
    enum { MOST_STATES = 1 << 30 };
    HsStateGraph graph = {.explorer = explorer,
                          .slice = slice,
                          .impatient = impatient,
                          .only_way = HS_NONE,
                          .memo_slot = HS_NONE,
                          .limit = limit < MOST_STATES ? limit : MOST_STATES};
    count_actions(&graph);
    if (hs_states_open(&graph.states, explorer, slice) &&
        hs_sleep_open(&graph.sleep, &graph.states, slice) && add_first_state(&graph)) {
        search_and_trace(&graph);
    } else {
        explorer->failed = true;
    }
    hs_sleep_close(&graph.sleep);
    hs_memo_free(&graph.memo);
    hs_states_close(&graph.states);
    hs_tuples_free(&graph.places);
    void *blocks[] = {graph.drowsy.at,  graph.moves.at,  graph.queued_moves.at,
                      graph.parents.at, graph.marks.at,  graph.first_edge.at,
                      graph.edges.at,   graph.levels.at, graph.traces};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
}
