// A breadth-first search of one part, so the first route to anything is a shortest one.
#include "qa/explore/search.h"

#include "base/system.h"

#include <string.h>

// ---- Building the graph ----

// The state of a queued key, new if need be. HS_NONE at a limit.
static uint32_t reach_state(HsSearch *search, uint32_t index)
{
    HsStates *states = &search->states;
    uint32_t known = states->count;
    states->full |= !HS_RESERVE(NULL, search->parents, known + 1) ||
                    !HS_RESERVE(NULL, search->marks, known + 1);
    uint32_t state = hs_take_queued(states, index, known < search->limit && !states->full);
    if (state == known) {
        search->parents.at[search->parents.count++] = states->queue.at[index].from;
        search->marks.at[search->marks.count++] =
            search->places.at[hs_state_place(states, state)].speaker != HS_NONE ? HS_IS_MENU : 0;
    }
    return state;
}

// Each new set of blockers costs a flood of the map and an answer that is kept, far more than a
// state does. So this is tested after every move.
static bool has_walked_too_much(const HsSearch *search)
{
    return search->part->walks &&
           hs_regions_size(search->explorer->story) > search->most_region_bytes;
}

static bool queue_edge(HsSearch *search, HsStop stop, uint32_t place)
{
    uint32_t from = search->explorer->state;
    search->marks.at[from] |= stop == HS_AT_ENDING ? HS_CAN_END_STORY | HS_CAN_END_TALK
                              : stop == HS_AT_REST ? HS_CAN_END_TALK
                                                   : 0;
    search->states.full |= has_walked_too_much(search);
    return stop == HS_AT_ENDING || hs_queue_state(&search->states, place, from);
}

// Adds the queued edges of the states before `end`. At a limit, the rest stay unexpanded.
static bool add_edges(HsSearch *search, uint32_t end)
{
    HsStates *states = &search->states;
    hs_prefetch_queue(states);
    bool fits = true;
    for (uint32_t from = hs_expanded_count(search), i = 0; fits && from < end; from++) {
        for (; fits && i < states->queue.count && states->queue.at[i].from == from; i++) {
            uint32_t to = reach_state(search, i);
            fits = to != HS_NONE && (to == from || HS_PUSH(NULL, search->edges, to));
        }
        fits = fits && HS_PUSH(NULL, search->first_edge, search->edges.count);
    }
    search->edges.count = search->first_edge.at[hs_expanded_count(search)];
    states->queue.count = 0;
    return fits;
}

// An estimate that includes what finding the faults will need.
static size_t bytes_needed(const HsSearch *search)
{
    return ((size_t)search->states.capacity * (search->states.width + 8) +
            (size_t)search->edges.count * 2) *
           sizeof(uint32_t);
}

// The reason to stop, or NULL.
static const char *check_in(HsSearch *search, size_t memory)
{
    const HsExplorer *explorer = search->explorer;
    const HsExploreOptions *options = &explorer->options;
    uint64_t states = explorer->result->states + search->states.count;
    if (options->progress != NULL && !options->progress(options->user, states)) {
        return "stopped";
    }
    return bytes_needed(search) > memory ? "memory" : NULL;
}

static bool found_target(const HsExplorer *explorer)
{
    HsNodeRef target = {explorer->options.target, explorer->options.target_node};
    return target.config != NULL && explorer->seen[hs_node_index(explorer, target)] != 0;
}

// Returns the limit that stopped it, or NULL.
static const char *build_graph(HsSearch *search)
{
    enum { CHECK_EVERY = 4096, BATCH = 32, MOST_REGION_BYTES = 256 << 20 };
    HsExplorer *explorer = search->explorer;
    size_t memory = hs_memory_size() / 4; // Arrays double as they grow, and the story needs room.
    search->most_region_bytes = memory < MOST_REGION_BYTES ? memory : MOST_REGION_BYTES;
    uint32_t level_end = 0;
    for (uint32_t state = 0; state < search->states.count; state++) {
        if (state == level_end) {
            PUSH(explorer, search->levels, state);
            level_end = search->states.count;
        }
        const char *reason =
            state % CHECK_EVERY == CHECK_EVERY - 1 ? check_in(search, memory) : NULL;
        if (reason != NULL || found_target(explorer)) {
            add_edges(search, state);
            return reason != NULL ? reason : "target";
        }
        bool expanded = hs_expand(search, state, queue_edge);
        bool waits = expanded && search->states.queue.count < BATCH && state + 1 < level_end;
        if (!waits && (!add_edges(search, state + expanded) || !expanded)) {
            return search->states.count >= search->limit ? "states" : "memory";
        }
    }
    return NULL;
}

// ---- Routes ----

static bool seek_state(HsSearch *search, HsStop stop, uint32_t place)
{
    const uint32_t *wanted = search->visitor_data;
    return stop == HS_AT_ENDING || hs_find_state(&search->states, place) != *wanted;
}

uint32_t hs_trace_edge(HsSearch *search, uint32_t trail, uint32_t from, uint32_t to)
{
    HsExplorer *explorer = search->explorer;
    search->visitor_data = &to;
    hs_expand(search, from, seek_state);
    search->visitor_data = NULL;
    return hs_extend_trail(explorer, trail, explorer->move, explorer->last);
}

uint32_t hs_trail_to(HsSearch *search, uint32_t state)
{
    HsNumbers untraced = {0};
    for (; search->trails[state] == 0; state = search->parents.at[state]) {
        PUSH(search->explorer, untraced, state);
    }
    while (untraced.count > 0 && !search->explorer->failed) {
        uint32_t next = untraced.at[--untraced.count];
        search->trails[next] = hs_trace_edge(search, search->trails[state] - 1, state, next) + 1;
        state = next;
    }
    hs_free(NULL, untraced.at);
    return search->trails[state] - 1;
}

static void keep_sightings(HsSearch *search)
{
    HsExplorer *explorer = search->explorer;
    for (uint32_t i = 0; i < explorer->sightings.count; i++) {
        const HsSighting *sighting = &explorer->sightings.at[i];
        explorer->seen[hs_node_index(explorer, sighting->at)] = 0;
        uint32_t trail = hs_trail_to(search, sighting->state);
        hs_keep_sighting(explorer, sighting,
                         hs_extend_trail(explorer, trail, sighting->move, sighting->at));
    }
    explorer->sightings.count = 0;
}

// ---- What grew ----

static const char *name_cell(HsExplorer *explorer, uint32_t cell)
{
    const HearsayWorld *world = explorer->world;
    const char *name = hs_cell_flag_name(world, cell);
    for (uint32_t i = 0; name == NULL && i < world->roles.count; i++) {
        const HsRole *role = world->roles.at[i];
        if (cell - role->first_cell < role->config->nodes.count) {
            HsBuffer text = {0};
            hs_buffer_format(&text, "VISITS(%s/%s)", role->name,
                             hs_node_id(role->config, cell - role->first_cell));
            name = hs_arena_string(&explorer->arena, hs_buffer_text(&text));
            hs_buffer_free(&text);
        }
    }
    return name;
}

// The number that has gone furthest, of those that were still going in the last third of the
// search's depth. NULL if there is none: then the story is just large.
static const char *find_growth(HsSearch *search)
{
    enum { FAR = 8 }; // In codes, which count two for each step from the start.
    HsExplorer *explorer = search->explorer;
    uint32_t depth = search->levels.count;
    uint32_t furthest = depth / 4 < FAR ? depth / 4 : FAR - 1;
    uint32_t cell = HS_NONE;
    for (uint32_t i = 0; depth > 0 && i < search->states.packed.count; i++) {
        const HsPacked *packed = &search->states.packed.at[i];
        uint32_t flag = explorer->world->cells.at[packed->variable / 2].flag;
        bool is_number = flag == 0 || explorer->world->flags.at[flag - 1].type == HEARSAY_INT;
        bool has_many_values = (packed->bits & (packed->bits - 1)) != 0;
        const HsVariable *variable = &explorer->variables[packed->variable];
        bool can_grow = is_number && (variable->rises || variable->falls || variable->computed);
        if (can_grow && has_many_values && packed->widest > furthest &&
            packed->grew_at >= search->levels.at[depth * 2 / 3]) {
            furthest = packed->widest;
            cell = packed->variable / 2;
        }
    }
    return cell != HS_NONE ? name_cell(explorer, cell) : NULL;
}

// ---- One part ----

static void take_in_hand(HsSearch *search, bool in_hand)
{
    HsExplorer *explorer = search->explorer;
    for (uint32_t i = 0; i < search->part->threads.count; i++) {
        HsThread *thread = &explorer->threads.at[search->part->threads.at[i]];
        thread->in_hand = in_hand;
        if (in_hand && !thread->walks && thread->kind != HS_THREAD_RULE) {
            PUSH(explorer, search->anywhere, search->part->threads.at[i]);
        }
    }
}

static bool add_first_state(HsSearch *search)
{
    HsStory *story = search->explorer->story;
    uint32_t spot =
        search->part->walks ? hs_spot_of_spawn(story, story->map, story->spawn) : HS_NONE;
    uint32_t place =
        search->part->walks && spot == HS_NONE ? HS_NONE : hs_resting_place(search, spot);
    bool added = place != HS_NONE && HS_PUSH(NULL, search->first_edge, 0) &&
                 hs_queue_state(&search->states, place, HS_NONE) && reach_state(search, 0) == 0;
    search->states.queue.count = 0;
    return added;
}

static void search_and_trace(HsSearch *search)
{
    HsExplorer *explorer = search->explorer;
    explorer->watching = true;
    const char *limit = build_graph(search);
    explorer->watching = false;
    search->part->limit = limit;
    search->part->states = search->states.count;
    search->part->soft_locks.count = 0;
    search->trails = hs_alloc(NULL, search->states.count, sizeof *search->trails);
    if (search->trails == NULL || explorer->failed) {
        explorer->failed = true;
        return;
    }
    search->trails[0] = 1;
    search->part->growing = limit != NULL ? find_growth(search) : NULL;
    keep_sightings(search);
    if (explorer->options.target == NULL) {
        hs_find_graph_faults(search);
    }
}

void hs_search_part(HsExplorer *explorer, HsPart *part, uint64_t limit)
{
    enum { MOST_STATES = 1 << 30 };
    HsSearch search = {
        .explorer = explorer, .part = part, .limit = limit < MOST_STATES ? limit : MOST_STATES};
    take_in_hand(&search, true);
    if (hs_states_open(&search.states, explorer, part) && add_first_state(&search)) {
        search_and_trace(&search);
    } else {
        explorer->failed = true;
    }
    take_in_hand(&search, false);
    hs_states_close(&search.states);
    void *blocks[] = {search.places.at,     search.place_slots, search.anywhere.at, search.menu.at,
                      search.passes.at,     search.choices.at,  search.parents.at,  search.marks.at,
                      search.first_edge.at, search.edges.at,    search.levels.at,   search.trails};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
}
