#include "qa/prove/layout.h"

enum { MOST_LAPS = 120 };

// ---- Depth-first order ----

typedef struct {
    uint32_t step, next_edge;
} Visit;

typedef struct {
    HsModel *model;
    uint32_t *seen; // For each step, the last unit that met it, plus 1.
    HS_ARRAY(Visit) stack;
    HsNumbers order;
} Search;

// Adds the steps that `root` leads to, each after those that it leads to itself.
static void search_from(Search *search, uint32_t root, uint32_t unit, bool stop_at_menus)
{
    HsModel *model = search->model;
    if (search->seen[root] != unit + 1) {
        search->seen[root] = unit + 1;
        PUSH(model->explorer, search->stack, (Visit){root, 0});
    }
    while (search->stack.count > 0 && !model->explorer->failed) {
        Visit *visit = &search->stack.at[search->stack.count - 1];
        const HsFlowStep *step = &model->steps.at[visit->step];
        if (visit->next_edge == step->edges.count || (stop_at_menus && step->is_menu)) {
            PUSH(model->explorer, search->order, visit->step);
            search->stack.count--;
            continue;
        }
        uint32_t to = hs_edges_of(model, visit->step)[visit->next_edge++].to;
        if (search->seen[to] != unit + 1) {
            search->seen[to] = unit + 1;
            PUSH(model->explorer, search->stack, (Visit){to, 0});
        }
    }
}

static bool open_search(Search *search, HsModel *model)
{
    *search = (Search){
        .model = model,
        .seen = hs_explorer_scratch(model->explorer, model->steps.count, sizeof(uint32_t))};
    return search->seen != NULL;
}

static void close_search(Search *search)
{
    hs_free(NULL, search->seen);
    hs_free(NULL, search->stack.at);
    hs_free(NULL, search->order.at);
}

// ---- Laying out ----

static void drop_closed_edges(HsModel *model, HsFlowStep *step)
{
    HsFlowEdge *edges = &model->edges.at[step->edges.first];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < step->edges.count; i++) {
        if (edges[i].guard != HS_NEVER) {
            edges[kept++] = edges[i];
        }
    }
    step->kind = step->kind == HS_FLOW_BRANCH && kept < 2 ? HS_FLOW_CHOICE : step->kind;
    step->edges.count = kept;
}

static bool does_nothing(const HsModel *model, uint32_t number)
{
    const HsFlowStep *step = &model->steps.at[number];
    const HsFlowEdge *edge = hs_edges_of(model, number);
    if (hs_writes(step)) {
        return !model->variables.at[step->variable].used;
    }
    return step->kind == HS_FLOW_CHOICE && !step->is_menu && step->edges.count == 1 &&
           edge->guard == HS_ALWAYS && edge->move.kind == HS_MOVE_NONE;
}

// Every loop enters a node, so this ends.
static uint32_t skip_idle_steps(const HsModel *model, uint32_t step)
{
    while (does_nothing(model, step)) {
        step = hs_edges_of(model, step)->to;
    }
    return step;
}

static void list_sources(HsModel *model)
{
    model->explorer->failed |= !HS_RESERVE(NULL, model->sources, model->edges.count);
    for (uint32_t i = 0; i < model->edges.count; i++) {
        model->steps.at[model->edges.at[i].to].sources.count++;
    }
    for (uint32_t i = 0, first = 0; i < model->steps.count; i++) {
        uint32_t count = model->steps.at[i].sources.count;
        model->steps.at[i].sources = (HsList){first, 0};
        first += count;
    }
    for (uint32_t i = 0; i < model->steps.count && !model->explorer->failed; i++) {
        for (uint32_t k = 0; k < model->steps.at[i].edges.count; k++) {
            HsList *sources = &model->steps.at[hs_edges_of(model, i)[k].to].sources;
            model->sources.at[sources->first + sources->count++] =
                (HsFlowSource){i, model->steps.at[i].edges.first + k};
        }
    }
}

// Copies the unit's steps into `fresh`. `numbers` is scratch space.
static void copy_unit(Search *search, uint32_t unit, HsModel *fresh, uint32_t *numbers)
{
    HsModel *model = search->model;
    search->order.count = 0;
    search_from(search, skip_idle_steps(model, model->entries.at[unit]), unit, false);
    for (uint32_t i = 0; i < search->order.count; i++) {
        numbers[search->order.at[i]] = fresh->steps.count + i;
    }
    for (uint32_t i = 0; i < search->order.count; i++) {
        HsFlowStep step = model->steps.at[search->order.at[i]];
        const HsFlowEdge *edges = hs_edges_of(model, search->order.at[i]);
        step.unit = unit;
        step.edges.first = fresh->edges.count;
        step.sources = (HsList){0};
        PUSH(model->explorer, fresh->steps, step);
        for (uint32_t k = 0; k < step.edges.count; k++) {
            PUSH(model->explorer, fresh->edges,
                 (HsFlowEdge){edges[k].guard, numbers[edges[k].to], edges[k].move});
        }
    }
    model->entries.at[unit] = fresh->steps.count - 1;
}

void hs_lay_out(HsModel *model)
{
    HsModel fresh = {0};
    Search search;
    uint32_t *numbers = hs_explorer_scratch(model->explorer, model->steps.count, sizeof *numbers);
    model->explorer->failed |= !HS_RESERVE(NULL, fresh.edges, 1);
    if (open_search(&search, model) && numbers != NULL && hs_model_is_sound(model)) {
        for (uint32_t i = 0; i < model->steps.count; i++) {
            drop_closed_edges(model, &model->steps.at[i]);
        }
        for (uint32_t i = 0; i < model->edges.count; i++) {
            model->edges.at[i].to = skip_idle_steps(model, model->edges.at[i].to);
        }
        for (uint32_t unit = 0; unit < model->entries.count; unit++) {
            copy_unit(&search, unit, &fresh, numbers);
        }
    }
    if (hs_model_is_sound(model)) {
        HsModel old = *model;
        model->steps = fresh.steps;
        model->edges = fresh.edges;
        fresh = old;
        list_sources(model);
    }
    close_search(&search);
    hs_free(NULL, numbers);
    hs_free(NULL, fresh.steps.at);
    hs_free(NULL, fresh.edges.at);
}

// ---- Laps ----

// Adds the edges that close a loop, and returns the most nodes entered between two such or menus.
// `lengths` is 0 for each of the unit's steps, and is given that count plus 1.
static uint32_t find_loops(Search *search, uint32_t unit, uint32_t *lengths, HsNumbers *closing)
{
    HsModel *model = search->model;
    uint32_t longest = 0;
    search->order.count = 0;
    for (uint32_t i = model->entries.at[unit] + 1; i-- > hs_first_step(model, unit);) {
        search_from(search, i, unit, true);
    }
    for (uint32_t i = 0; i < search->order.count; i++) {
        const HsFlowStep *step = &model->steps.at[search->order.at[i]];
        uint32_t length = 1;
        for (uint32_t k = step->edges.first;
             !step->is_menu && k < step->edges.first + step->edges.count; k++) {
            uint32_t after = lengths[model->edges.at[k].to];
            length = after > length ? after : length;
            if (after == 0) {
                PUSH(model->explorer, *closing, k);
            }
        }
        length += step->kind == HS_FLOW_ENTER;
        lengths[search->order.at[i]] = length;
        longest = length > longest ? length : longest;
    }
    return longest;
}

static void count_laps_in(HsModel *model, uint32_t unit, const HsNumbers *closing, uint32_t most)
{
    HsTerms *terms = &model->terms;
    uint32_t variable = hs_model_variable(model, HS_OF_LAPS, 0, 0);
    HsTerm laps = hs_variable_term(terms, variable);
    HsTerm goes_on = hs_term(terms, HS_TERM_LESS, laps, hs_constant(terms, (int32_t)most));
    model->variables.at[variable].used = true;
    for (uint32_t i = 0; i < closing->count; i++) {
        uint32_t to = model->edges.at[closing->at[i]].to;
        uint32_t outside = hs_add_step(
            model, (HsFlowStep){.kind = HS_FLOW_OUTSIDE, .at = hs_node_near(model, to)}, NULL, 0);
        to = hs_add_assignment(model, variable, hs_term(terms, HS_TERM_ADD, laps, HS_ALWAYS), to);
        to = hs_add_branch(model, goes_on, to, outside);
        model->edges.at[closing->at[i]].to = to;
    }
    // The count is 0 again wherever the player decides.
    for (uint32_t i = hs_first_step(model, unit); i <= model->entries.at[unit]; i++) {
        HsFlowStep step = model->steps.at[i];
        if (step.is_menu || step.kind == HS_FLOW_EXIT) {
            PUSH(model->explorer, model->steps, step);
            uint32_t reset = hs_add_assignment(model, variable, HS_NEVER, model->steps.count - 1);
            model->steps.at[i] = model->steps.at[reset];
        }
    }
}

void hs_count_laps(HsModel *model)
{
    Search search;
    HsNumbers closing = {0};
    uint32_t *lengths = hs_explorer_scratch(model->explorer, model->steps.count, sizeof *lengths);
    bool ok = open_search(&search, model) && lengths != NULL;
    for (uint32_t unit = 0; ok && unit < model->entries.count && hs_model_is_sound(model); unit++) {
        closing.count = 0;
        uint32_t stretches = HS_RUNAWAY / (find_loops(&search, unit, lengths, &closing) + 1);
        if (stretches == 0) {
            model->too_large = "a talk may enter 10,000 nodes with no menu between them";
        } else if (closing.count > 0) {
            count_laps_in(model, unit, &closing, stretches > MOST_LAPS ? MOST_LAPS : stretches - 1);
        }
    }
    close_search(&search);
    hs_free(NULL, lengths);
    hs_free(NULL, closing.at);
}
