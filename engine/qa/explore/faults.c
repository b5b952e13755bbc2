#include "qa/explore/faults.h"

#include "qa/explore/actions.h"
#include "qa/explore/findings.h"
#include "qa/explore/traces.h"

// ---- Which states can still reach an end ----

// The reversed edges: `sources` from `first[state]` up to `first[state + 1]`.
typedef struct {
    uint32_t *first, *sources, *stack;
} Reversed;

static bool reverse_edges(const HsStateGraph *graph, Reversed *reversed)
{
    uint32_t count = graph->states.count;
    *reversed = (Reversed){hs_alloc(NULL, count + 1, sizeof(uint32_t)),
                           hs_alloc(NULL, graph->edges.count, sizeof(uint32_t)),
                           hs_realloc(NULL, NULL, count * sizeof(uint32_t))};
    if (reversed->first == NULL || reversed->sources == NULL || reversed->stack == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        reversed->first[graph->edges.at[i]]++;
    }
    for (uint32_t state = 0; state < count; state++) {
        reversed->first[state + 1] += reversed->first[state];
    }
    for (uint32_t from = 0; from < hs_expanded_count(graph); from++) {
        for (uint32_t i = graph->first_edge.at[from]; i < graph->first_edge.at[from + 1]; i++) {
            reversed->sources[--reversed->first[graph->edges.at[i]]] = from;
        }
    }
    return true;
}

// Gives `mark` to every state that leads to one that has it.
static void spread_back(HsStateGraph *graph, const Reversed *reversed, uint8_t mark)
{
    uint8_t *marks = graph->marks.at;
    uint32_t depth = 0;
    for (uint32_t state = 0; state < graph->states.count; state++) {
        marks[state] |= state >= hs_expanded_count(graph) ? mark : 0;
        if ((marks[state] & mark) != 0) {
            reversed->stack[depth++] = state;
        }
    }
    while (depth > 0) {
        uint32_t state = reversed->stack[--depth];
        for (uint32_t i = reversed->first[state]; i < reversed->first[state + 1]; i++) {
            if ((marks[reversed->sources[i]] & mark) == 0) {
                marks[reversed->sources[i]] |= mark;
                reversed->stack[depth++] = reversed->sources[i];
            }
        }
    }
}

static void mark_reachable_ends(HsStateGraph *graph)
{
    Reversed reversed;
    if (reverse_edges(graph, &reversed)) {
        spread_back(graph, &reversed, HS_CAN_END_TALK);
        spread_back(graph, &reversed, HS_CAN_END_STORY);
    } else {
        graph->explorer->failed = true;
    }
    hs_free(NULL, reversed.first);
    hs_free(NULL, reversed.sources);
    hs_free(NULL, reversed.stack);
}

// ---- Traps ----

static void forget_findings(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < explorer->findings.count; i++) {
        if (explorer->findings.at[i].at.config != NULL) {
            explorer->seen[hs_node_index(explorer, explorer->findings.at[i].at)] = 0;
        }
    }
    explorer->findings.count = 0;
}

static bool is_first_at(HsExplorer *explorer, HsNodeRef at)
{
    uint8_t *seen = &explorer->seen[hs_node_index(explorer, at)];
    bool first = *seen == 0;
    *seen = HS_FINDING_IN_GRAPH;
    return first;
}

static void find_traps(HsStateGraph *graph)
{
    HsExplorer *explorer = graph->explorer;
    for (uint32_t state = 0; state < graph->states.count; state++) {
        if ((graph->marks.at[state] & (HS_IS_MENU | HS_CAN_END_TALK)) != HS_IS_MENU) {
            continue;
        }
        HsNodeRef at = hs_menu_node(explorer, hs_place_of(graph, state).menu);
        if (is_first_at(explorer, at)) {
            PUSH(explorer, explorer->findings, (HsNodeFinding){.at = at});
            hs_add_fault(explorer,
                         (HsFault){.kind = HS_FAULT_TRAP, .config = at.config, .node = at.node},
                         hs_trace_to(graph, state));
        }
    }
    forget_findings(explorer);
}

// ---- The moves that break a rule or lose the endings ----
//
// Once a rule is broken or the endings are lost, every later talk ends in a bad state too. Only the
// talk, door or change that began in a good state is to blame, and only that is reported.

typedef struct {
    uint32_t *via;   // For each menu, the state before it in a talk that began well, plus 1.
    HsNumbers menus; // Those that have a `via`, nearest first.
} Frontier;

static bool is_new_culprit(HsExplorer *explorer)
{
    if (explorer->last.config != NULL) {
        return is_first_at(explorer, explorer->last);
    }
    for (uint32_t i = 0; i < explorer->findings.count; i++) {
        HsMove known = explorer->findings.at[i].move;
        if (known.subject == explorer->move.subject &&
            (explorer->move.kind != HS_MOVE_WALK ||
             (known.kind == HS_MOVE_WALK && known.index == explorer->move.index))) {
            return false; // The same door, flag or walk.
        }
    }
    return true;
}

static bool note_bad_move(HsStateGraph *graph, HsStop stop, uint32_t place)
{
    HsExplorer *explorer = graph->explorer;
    uint32_t to = stop == HS_AT_REST ? hs_find_state(&graph->states, place) : HS_NONE;
    if (to != HS_NONE && (graph->marks.at[to] & HS_IS_BAD) != 0 && is_new_culprit(explorer)) {
        PUSH(explorer, explorer->findings,
             (HsNodeFinding){
                 .at = explorer->last, .state = explorer->state, .move = explorer->move});
    }
    return true;
}

static void leave_good_state(HsStateGraph *graph, Frontier *frontier, uint32_t from)
{
    if (from >= hs_expanded_count(graph)) {
        return;
    }
    bool goes_bad = false;
    for (uint32_t i = graph->first_edge.at[from]; i < graph->first_edge.at[from + 1]; i++) {
        uint32_t to = graph->edges.at[i];
        goes_bad |= (graph->marks.at[to] & HS_IS_BAD) != 0;
        if ((graph->marks.at[to] & HS_IS_MENU) != 0 && frontier->via[to] == 0) {
            frontier->via[to] = from + 1;
            PUSH(graph->explorer, frontier->menus, to);
        }
    }
    if (goes_bad) {
        hs_expand(graph, from, note_bad_move);
    }
}

// Goes through the good states and the menus of their talks together, by distance from the start.
static void walk_frontier(HsStateGraph *graph, Frontier *frontier)
{
    const HsNumbers *levels = &graph->levels;
    uint32_t done = 0;
    for (uint32_t level = 0; level < levels->count || done < frontier->menus.count; level++) {
        for (uint32_t end = frontier->menus.count; done < end; done++) {
            leave_good_state(graph, frontier, frontier->menus.at[done]);
        }
        uint32_t end = level + 1 < levels->count ? levels->at[level + 1] : graph->states.count;
        for (uint32_t state = level < levels->count ? levels->at[level] : end; state < end;
             state++) {
            if ((graph->marks.at[state] & (HS_IS_MENU | HS_IS_BAD)) == 0) {
                leave_good_state(graph, frontier, state);
            }
        }
    }
}

static uint32_t frontier_trace(HsStateGraph *graph, const Frontier *frontier, uint32_t state)
{
    HsNumbers menus = {0};
    for (; (graph->marks.at[state] & HS_IS_MENU) != 0; state = frontier->via[state] - 1) {
        PUSH(graph->explorer, menus, state);
    }
    uint32_t trace = hs_trace_to(graph, state);
    for (; menus.count > 0; state = menus.at[--menus.count]) {
        trace = hs_extend_by_edge(graph, trace, state, menus.at[menus.count - 1]);
    }
    hs_free(NULL, menus.at);
    return trace;
}

// `rule` is NULL for a soft lock, which only all the slices together can confirm.
static void report_bad(HsStateGraph *graph, const char *rule, uint32_t trace)
{
    HsExplorer *explorer = graph->explorer;
    if (rule == NULL) {
        PUSH(explorer, graph->slice->soft_locks, trace);
    } else {
        hs_add_fault_after(explorer, HS_FAULT_BROKEN_RULE, rule, trace);
    }
}

static void blame_bad_states(HsStateGraph *graph, const char *rule)
{
    HsExplorer *explorer = graph->explorer;
    Frontier frontier = {.via = hs_alloc(NULL, graph->states.count, sizeof(uint32_t))};
    if (frontier.via == NULL) {
        explorer->failed = true;
        return;
    }
    if ((graph->marks.at[0] & HS_IS_BAD) != 0) {
        report_bad(graph, rule, 0);
    }
    walk_frontier(graph, &frontier);
    for (uint32_t i = 0; i < explorer->findings.count && !explorer->failed; i++) {
        HsNodeFinding bad = explorer->findings.at[i];
        uint32_t trace = frontier_trace(graph, &frontier, bad.state);
        report_bad(graph, rule, hs_extend_trace(explorer, trace, bad.move, bad.at));
    }
    forget_findings(explorer);
    hs_free(NULL, frontier.via);
    hs_free(NULL, frontier.menus.at);
}

// Marks and blames the states that break the rule or, if it is NULL, cannot reach an ending.
static void find_bad_states(HsStateGraph *graph, const HsRule *rule)
{
    bool any = false;
    for (uint32_t state = 0; state < graph->states.count; state++) {
        uint8_t *mark = &graph->marks.at[state];
        if ((*mark & HS_IS_MENU) != 0) {
            continue;
        }
        if (rule != NULL) {
            hs_load_state(&graph->states, state);
        }
        bool bad = rule != NULL ? !hs_rule_holds(graph->explorer->story, *rule)
                                : (*mark & HS_CAN_END_STORY) == 0;
        *mark = (uint8_t)(bad ? *mark | HS_IS_BAD : *mark & ~HS_IS_BAD);
        any |= bad;
    }
    if (any) {
        blame_bad_states(graph, rule != NULL ? rule->text : NULL);
    }
}

void hs_find_graph_faults(HsStateGraph *graph)
{
    HsExplorer *explorer = graph->explorer;
    mark_reachable_ends(graph);
    if (!explorer->failed) {
        find_traps(graph);
    }
    bool has_ending = false;
    for (uint32_t i = 0; i < graph->slice->actions.count && !explorer->failed; i++) {
        const HsStoryAction *action = &explorer->actions.at[graph->slice->actions.at[i]];
        has_ending |= action->may_end_story;
        if (action->kind == HS_ACTION_RULE && hs_can_test_rule(explorer, action->node)) {
            find_bad_states(graph, &explorer->story->always.at[action->node]);
        }
    }
    if (has_ending && !explorer->failed) {
        find_bad_states(graph, NULL);
    }
}
