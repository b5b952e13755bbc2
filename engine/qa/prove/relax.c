#include "qa/prove/relax.h"

#include <stdlib.h>
#include <string.h>

typedef struct HsRelaxedNode {
    uint32_t order; // Plus 1; 0 until it is settled.
    // What reached it: a node, or for a test a gain. HS_NONE if it was so from the start.
    uint32_t by;
    uint8_t arrivals;
    bool has_cost; // What arrived first was not free.
    bool listed;
} HsRelaxedNode;

typedef struct HsQueued {
    double cost;
    uint32_t node;
} HsQueued;

bool hs_relaxation_open(HsRelaxation *relaxation, HsModel *model, HsTerm wish)
{
    *relaxation = (HsRelaxation){.model = model};
    if (hs_network_open(&relaxation->network, model, wish) &&
        hs_gains_open(&relaxation->gains, model)) {
        relaxation->nodes = hs_explorer_scratch(model->explorer, relaxation->network.nodes.count,
                                                sizeof *relaxation->nodes);
    }
    return relaxation->nodes != NULL;
}

void hs_relaxation_close(HsRelaxation *relaxation)
{
    hs_network_close(&relaxation->network);
    hs_gains_close(&relaxation->gains);
    hs_free(NULL, relaxation->nodes);
    hs_free(NULL, relaxation->heap.at);
    hs_free(NULL, relaxation->ready.at);
}

// ---- The queue, cheapest first ----

static void enqueue(HsRelaxation *relaxation, uint32_t node, uint32_t by, double cost)
{
    HsExplorer *explorer = relaxation->model->explorer;
    relaxation->nodes[node] = (HsRelaxedNode){.by = by, .arrivals = 2};
    if (cost <= relaxation->cost) {
        PUSH(explorer, relaxation->ready, node);
        return;
    }
    PUSH(explorer, relaxation->heap, (HsQueued){cost, node});
    HsQueued *heap = relaxation->heap.at;
    for (uint32_t i = relaxation->heap.count - 1;
         !explorer->failed && i > 0 && heap[(i - 1) / 2].cost > cost; i = (i - 1) / 2) {
        heap[i] = heap[(i - 1) / 2];
        heap[(i - 1) / 2] = (HsQueued){cost, node};
    }
}

// HS_NONE if the queue is empty.
static uint32_t dequeue(HsRelaxation *relaxation)
{
    HsQueued *heap = relaxation->heap.at;
    if (relaxation->ready.count > 0 || relaxation->heap.count == 0) {
        return relaxation->ready.count > 0 ? relaxation->ready.at[--relaxation->ready.count]
                                           : HS_NONE;
    }
    HsQueued first = heap[0];
    uint32_t count = --relaxation->heap.count;
    uint32_t i = 0;
    for (uint32_t child = 1; child < count; i = child, child = 2 * i + 1) {
        child += child + 1 < count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= heap[count].cost) {
            break;
        }
        heap[i] = heap[child];
    }
    heap[i] = heap[count];
    relaxation->cost = first.cost;
    return first.node;
}

// ---- Relaxing ----

// `gain` is the newest of a variable that the test reads, or NULL at the start.
static bool may_pass(HsRelaxation *relaxation, const HsNetworkNode *test, const HsGain *gain)
{
    const HsTerms *terms = &relaxation->model->terms;
    HsTermParts parts = hs_parts(terms, test->a);
    HsRange truth =
        gain != NULL && hs_is_simple_test(terms, parts)
            ? hs_apply_to_ranges(parts.op, gain->range, hs_term_range(&relaxation->gains, parts.b))
            : hs_term_range(&relaxation->gains, test->a);
    return test->b != 0 ? truth.high != 0 || truth.low != 0 : truth.low <= 0 && truth.high >= 0;
}

static void tell_readers(HsRelaxation *relaxation, uint32_t number)
{
    const HsNetwork *network = &relaxation->network;
    HsGain gain = relaxation->gains.list.at[number];
    for (uint32_t link = network->readers[relaxation->model->steps.at[gain.step].variable];
         link != 0; link = network->links.at[link].next) {
        uint32_t reader = network->links.at[link].node;
        bool is_write = reader < relaxation->model->steps.count;
        relaxation->model->work++;
        if (is_write && relaxation->nodes[reader].order != 0) {
            hs_gain_from(&relaxation->gains, reader);
        } else if (!is_write && relaxation->nodes[reader].arrivals == 0 &&
                   may_pass(relaxation, &network->nodes.at[reader], &gain)) {
            enqueue(relaxation, reader, number, relaxation->cost);
        }
    }
}

static void settle(HsRelaxation *relaxation, uint32_t node, const HsRelaxRequest *request)
{
    const HsNetwork *network = &relaxation->network;
    uint32_t step_count = relaxation->model->steps.count;
    double cost = relaxation->cost;
    relaxation->nodes[node].order = ++relaxation->settled;
    for (uint32_t link = network->nodes.at[node].users; link != 0;
         link = network->links.at[link].next) {
        uint32_t user = network->links.at[link].node;
        HsRelaxedNode *used = &relaxation->nodes[user];
        bool is_step = user < step_count;
        if (used->arrivals == 0 && network->nodes.at[user].kind == HS_NEEDS_BOTH) {
            *used = (HsRelaxedNode){.arrivals = 1, .has_cost = cost > 0};
        } else if (used->arrivals < 2 && !(is_step && request->dead[user])) {
            double weight = is_step && request->weights != NULL ? request->weights[user] : 0;
            // Of two needs the dearer counts, since a sum would count all that they share twice.
            enqueue(relaxation, user, node, cost + weight + used->has_cost);
        }
    }
    if (node < step_count && hs_writes(&relaxation->model->steps.at[node])) {
        hs_gain_from(&relaxation->gains, node);
    }
    while (relaxation->next_gain < relaxation->gains.list.count) {
        tell_readers(relaxation, relaxation->next_gain++);
    }
}

void hs_relax(HsRelaxation *relaxation, HsRelaxRequest request)
{
    const HsNetwork *network = &relaxation->network;
    uint32_t rest = relaxation->model->steps.count;
    memset(relaxation->nodes, 0, network->nodes.count * sizeof *relaxation->nodes);
    hs_reset_gains(&relaxation->gains, request.values);
    relaxation->settled = relaxation->next_gain = 0;
    relaxation->cost = 0;
    enqueue(relaxation, request.step != HS_NONE ? request.step : rest, HS_NONE, 0);
    for (uint32_t i = rest + 1; i < network->nodes.count; i++) {
        if (network->nodes.at[i].kind == HS_NEEDS_TEST &&
            may_pass(relaxation, &network->nodes.at[i], NULL)) {
            enqueue(relaxation, i, HS_NONE, 0);
        }
    }
    for (uint32_t node; (node = dequeue(relaxation)) != HS_NONE;) {
        settle(relaxation, node, &request);
    }
    relaxation->model->work += relaxation->settled + network->nodes.count / 4;
}

// ---- Results ----

bool hs_may_reach(const HsRelaxation *relaxation, uint32_t step)
{
    return relaxation->nodes[step].order != 0;
}

uint32_t hs_relaxed_order(const HsRelaxation *relaxation, uint32_t step)
{
    return relaxation->nodes[step].order - 1;
}

uint32_t hs_wish_node(const HsRelaxation *relaxation)
{
    return relaxation->network.wish;
}

uint32_t hs_nearest_step(const HsRelaxation *relaxation, const HsNumbers *steps)
{
    uint32_t nearest = HS_NONE;
    for (uint32_t i = 0, least = HS_NONE; i < steps->count; i++) {
        if (hs_relaxed_order(relaxation, steps->at[i]) < least) {
            nearest = steps->at[i];
            least = hs_relaxed_order(relaxation, nearest);
        }
    }
    return nearest;
}

// ---- Needs ----

typedef struct {
    HsRelaxation *relaxation;
    HsNeeds *needs;
    HsNumbers nodes; // All that the step needs, in the order that they were met.
    HsNumbers variables;
} Listing;

static void list_node(Listing *listing, uint32_t node)
{
    if (node != HS_NONE && !listing->relaxation->nodes[node].listed) {
        listing->relaxation->nodes[node].listed = true;
        PUSH(listing->relaxation->model->explorer, listing->nodes, node);
    }
}

static void list_gain(Listing *listing, const HsGain *gain, const HsNetworkNode *test)
{
    HsRelaxation *relaxation = listing->relaxation;
    HsNeed need = {gain->step, hs_relaxed_order(relaxation, gain->step), test->a, test->b != 0};
    PUSH(relaxation->model->explorer, *listing->needs, need);
    list_node(listing, gain->step);
}

// The gains of a counter, up to `last`, that move it the way that the test wants.
static void list_changes(Listing *listing, const HsNetworkNode *test, uint32_t last)
{
    HsGains *gains = &listing->relaxation->gains;
    const HsTerms *terms = &gains->model->terms;
    HsTermParts parts = hs_parts(terms, test->a);
    bool lower = parts.op == HS_TERM_LESS ? test->b != 0 : gains->list.at[last].lowers;
    for (uint32_t i = last; i != HS_NONE; i = gains->list.at[i].earlier) {
        const HsGain *gain = &gains->list.at[i];
        if (i == last || (lower ? gain->lowers : gain->raises)) {
            list_gain(listing, gain, test);
        }
    }
}

// Every gain, up to `last`, of the variables in the term.
static void list_inputs(Listing *listing, const HsNetworkNode *test, HsTerm term, uint32_t last)
{
    HsGains *gains = &listing->relaxation->gains;
    listing->variables.count = 0;
    hs_list_variables(gains->model, term, &listing->variables);
    for (uint32_t k = 0; k < listing->variables.count; k++) {
        for (uint32_t i = hs_latest_gain(gains, listing->variables.at[k]); i != HS_NONE;
             i = gains->list.at[i].earlier) {
            if (i <= last) {
                list_gain(listing, &gains->list.at[i], test);
            }
        }
    }
}

static void list_for_test(Listing *listing, const HsNetworkNode *test, uint32_t last)
{
    const HsModel *model = listing->relaxation->model;
    const HsGain *gain = &listing->relaxation->gains.list.at[last];
    const HsFlowStep *write = &model->steps.at[gain->step];
    if (!hs_is_simple_test(&model->terms, hs_parts(&model->terms, test->a))) {
        list_inputs(listing, test, test->a, last);
    } else if (gain->stands_alone) {
        list_gain(listing, gain, test);
    } else {
        list_changes(listing, test, last);
    }
    if (hs_amount_added(model, write) == 0) {
        list_inputs(listing, test, write->value, last);
    }
}

static int compare_needs(const void *left, const void *right)
{
    const HsNeed *a = left;
    const HsNeed *b = right;
    uint64_t keys[] = {(uint64_t)a->order << 32 | (2 * a->condition + a->holds),
                       (uint64_t)b->order << 32 | (2 * b->condition + b->holds)};
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

void hs_list_needs(HsRelaxation *relaxation, uint32_t step, HsNeeds *needs)
{
    Listing listing = {.relaxation = relaxation, .needs = needs};
    list_node(&listing, step);
    for (uint32_t i = 0; i < listing.nodes.count; i++) {
        const HsNetworkNode *node = &relaxation->network.nodes.at[listing.nodes.at[i]];
        uint32_t by = relaxation->nodes[listing.nodes.at[i]].by;
        if (node->kind == HS_NEEDS_BOTH) {
            list_node(&listing, node->a);
            list_node(&listing, node->b);
        } else if (node->kind == HS_NEEDS_ANY) {
            list_node(&listing, by);
        } else if (by != HS_NONE) {
            list_for_test(&listing, node, by);
        }
    }
    for (uint32_t i = 0; i < listing.nodes.count; i++) {
        relaxation->nodes[listing.nodes.at[i]].listed = false;
    }
    if (needs->count > 0) {
        qsort(needs->at, needs->count, sizeof *needs->at, compare_needs);
    }
    relaxation->model->work += listing.nodes.count + 4 * (uint64_t)needs->count;
    hs_free(NULL, listing.nodes.at);
    hs_free(NULL, listing.variables.at);
}
