// Finds the faults that show only in the whole graph. A state that was never expanded counts as
// able to finish, so what is reported here is real even when the search was cut short.
#include "qa/explore/search.h"

#include <string.h>

// ---- What each state can still do ----

// The edges turned round: `sources` from `first[state]` up to `first[state + 1]`.
typedef struct {
    uint32_t *first, *sources, *stack;
} Reversed;

static bool reverse_edges(const HsSearch *search, Reversed *graph)
{
    uint32_t count = search->states.count;
    *graph = (Reversed){hs_alloc(NULL, count + 1, sizeof(uint32_t)),
                        hs_alloc(NULL, search->edges.count, sizeof(uint32_t)),
                        hs_realloc(NULL, NULL, count * sizeof(uint32_t))};
    if (graph->first == NULL || graph->sources == NULL || graph->stack == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < search->edges.count; i++) {
        graph->first[search->edges.at[i]]++;
    }
    for (uint32_t state = 0; state < count; state++) {
        graph->first[state + 1] += graph->first[state];
    }
    for (uint32_t from = 0; from < hs_expanded_count(search); from++) {
        for (uint32_t i = search->first_edge.at[from]; i < search->first_edge.at[from + 1]; i++) {
            graph->sources[--graph->first[search->edges.at[i]]] = from;
        }
    }
    return true;
}

// Gives `mark` to every state that leads to one that has it.
static void spread_back(HsSearch *search, const Reversed *graph, uint8_t mark)
{
    uint8_t *marks = search->marks.at;
    uint32_t depth = 0;
    for (uint32_t state = 0; state < search->states.count; state++) {
        marks[state] |= state >= hs_expanded_count(search) ? mark : 0;
        if ((marks[state] & mark) != 0) {
            graph->stack[depth++] = state;
        }
    }
    while (depth > 0) {
        uint32_t state = graph->stack[--depth];
        for (uint32_t i = graph->first[state]; i < graph->first[state + 1]; i++) {
            if ((marks[graph->sources[i]] & mark) == 0) {
                marks[graph->sources[i]] |= mark;
                graph->stack[depth++] = graph->sources[i];
            }
        }
    }
}

static void find_ways_out(HsSearch *search)
{
    Reversed graph;
    if (reverse_edges(search, &graph)) {
        spread_back(search, &graph, HS_CAN_END_TALK);
        spread_back(search, &graph, HS_CAN_END_STORY);
    } else {
        search->explorer->failed = true;
    }
    hs_free(NULL, graph.first);
    hs_free(NULL, graph.sources);
    hs_free(NULL, graph.stack);
}

// ---- Traps ----

static void forget_sightings(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < explorer->sightings.count; i++) {
        if (explorer->sightings.at[i].at.config != NULL) {
            explorer->seen[hs_node_index(explorer, explorer->sightings.at[i].at)] = 0;
        }
    }
    explorer->sightings.count = 0;
}

static bool is_first_at(HsExplorer *explorer, HsNodeRef at)
{
    uint8_t *seen = &explorer->seen[hs_node_index(explorer, at)];
    bool first = *seen == 0;
    *seen = HS_SAW_IN_GRAPH;
    return first;
}

static void find_traps(HsSearch *search)
{
    HsExplorer *explorer = search->explorer;
    for (uint32_t state = 0; state < search->states.count; state++) {
        if ((search->marks.at[state] & (HS_IS_MENU | HS_CAN_END_TALK)) != HS_IS_MENU) {
            continue;
        }
        HsStanding place = search->places.at[hs_state_place(&search->states, state)];
        HsNodeRef at = {explorer->speakers.at[place.speaker].role->config, place.menu.node};
        if (is_first_at(explorer, at)) {
            PUSH(explorer, explorer->sightings, (HsSighting){.at = at});
            hs_add_fault(explorer,
                         (HsFault){.kind = HS_FAULT_TRAP, .config = at.config, .node = at.node},
                         hs_trail_to(search, state));
        }
    }
    forget_sightings(explorer);
}

// ---- Where things go bad ----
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
    for (uint32_t i = 0; i < explorer->sightings.count; i++) {
        if (explorer->sightings.at[i].move.subject == explorer->move.subject) {
            return false; // The same door or flag.
        }
    }
    return true;
}

static bool note_bad_move(HsSearch *search, HsStop stop, uint32_t place)
{
    HsExplorer *explorer = search->explorer;
    uint32_t to = stop == HS_AT_REST ? hs_find_state(&search->states, place) : HS_NONE;
    if (to != HS_NONE && (search->marks.at[to] & HS_IS_BAD) != 0 && is_new_culprit(explorer)) {
        PUSH(explorer, explorer->sightings,
             (HsSighting){.at = explorer->last, .state = explorer->state, .move = explorer->move});
    }
    return true;
}

static void leave_good_state(HsSearch *search, Frontier *frontier, uint32_t from)
{
    if (from >= hs_expanded_count(search)) {
        return;
    }
    bool goes_bad = false;
    for (uint32_t i = search->first_edge.at[from]; i < search->first_edge.at[from + 1]; i++) {
        uint32_t to = search->edges.at[i];
        goes_bad |= (search->marks.at[to] & HS_IS_BAD) != 0;
        if ((search->marks.at[to] & HS_IS_MENU) != 0 && frontier->via[to] == 0) {
            frontier->via[to] = from + 1;
            PUSH(search->explorer, frontier->menus, to);
        }
    }
    if (goes_bad) {
        hs_expand(search, from, note_bad_move);
    }
}

// Goes through the good states and the menus of their talks together, by distance from the start.
static void walk_frontier(HsSearch *search, Frontier *frontier)
{
    const HsNumbers *levels = &search->levels;
    uint32_t done = 0;
    for (uint32_t level = 0; level < levels->count || done < frontier->menus.count; level++) {
        for (uint32_t end = frontier->menus.count; done < end; done++) {
            leave_good_state(search, frontier, frontier->menus.at[done]);
        }
        uint32_t end = level + 1 < levels->count ? levels->at[level + 1] : search->states.count;
        for (uint32_t state = level < levels->count ? levels->at[level] : end; state < end;
             state++) {
            if ((search->marks.at[state] & (HS_IS_MENU | HS_IS_BAD)) == 0) {
                leave_good_state(search, frontier, state);
            }
        }
    }
}

static uint32_t trace_frontier(HsSearch *search, const Frontier *frontier, uint32_t state)
{
    HsNumbers menus = {0};
    for (; (search->marks.at[state] & HS_IS_MENU) != 0; state = frontier->via[state] - 1) {
        PUSH(search->explorer, menus, state);
    }
    uint32_t trail = hs_trail_to(search, state);
    for (; menus.count > 0; state = menus.at[--menus.count]) {
        trail = hs_trace_edge(search, trail, state, menus.at[menus.count - 1]);
    }
    hs_free(NULL, menus.at);
    return trail;
}

// `rule` is NULL for a soft lock, which only all the parts together can confirm.
static void report_bad(HsSearch *search, const char *rule, uint32_t trail)
{
    HsExplorer *explorer = search->explorer;
    HsNodeRef last = explorer->trails.at[trail].last;
    if (rule == NULL) {
        PUSH(explorer, search->part->soft_locks, trail);
    } else {
        hs_add_fault(explorer,
                     (HsFault){.kind = HS_FAULT_BROKEN_RULE,
                               .config = last.config,
                               .node = last.node,
                               .rule = rule},
                     trail);
    }
}

static void blame_bad_states(HsSearch *search, const char *rule)
{
    HsExplorer *explorer = search->explorer;
    Frontier frontier = {.via = hs_alloc(NULL, search->states.count, sizeof(uint32_t))};
    if (frontier.via == NULL) {
        explorer->failed = true;
        return;
    }
    if ((search->marks.at[0] & HS_IS_BAD) != 0) {
        report_bad(search, rule, 0);
    }
    walk_frontier(search, &frontier);
    for (uint32_t i = 0; i < explorer->sightings.count && !explorer->failed; i++) {
        HsSighting bad = explorer->sightings.at[i];
        uint32_t trail = trace_frontier(search, &frontier, bad.state);
        report_bad(search, rule, hs_extend_trail(explorer, trail, bad.move, bad.at));
    }
    forget_sightings(explorer);
    hs_free(NULL, frontier.via);
    hs_free(NULL, frontier.menus.at);
}

// Marks and blames the states that break the rule or, if it is NULL, cannot reach an ending.
static void find_bad_states(HsSearch *search, const HsRule *rule)
{
    bool any = false;
    for (uint32_t state = 0; state < search->states.count; state++) {
        uint8_t *mark = &search->marks.at[state];
        if ((*mark & HS_IS_MENU) != 0) {
            continue;
        }
        if (rule != NULL) {
            hs_load_state(&search->states, state);
        }
        bool bad = rule != NULL ? !hs_rule_holds(search->explorer->story, *rule)
                                : (*mark & HS_CAN_END_STORY) == 0;
        *mark = (uint8_t)(bad ? *mark | HS_IS_BAD : *mark & ~HS_IS_BAD);
        any |= bad;
    }
    if (any) {
        blame_bad_states(search, rule != NULL ? rule->text : NULL);
    }
}

void hs_find_graph_faults(HsSearch *search)
{
    HsExplorer *explorer = search->explorer;
    find_ways_out(search);
    if (!explorer->failed) {
        find_traps(search);
    }
    bool has_ending = false;
    for (uint32_t i = 0; i < search->part->threads.count && !explorer->failed; i++) {
        const HsThread *thread = &explorer->threads.at[search->part->threads.at[i]];
        has_ending |= thread->may_end_story;
        if (thread->kind == HS_THREAD_RULE) {
            find_bad_states(search, &explorer->story->always.at[thread->node]);
        }
    }
    if (has_ending && !explorer->failed) {
        find_bad_states(search, NULL);
    }
}
