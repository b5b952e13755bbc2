#include "qa/prove/walker.h"

#include <math.h>
#include <string.h>

enum { MOST_DRAWS = 24, TRIES_FOR_A_STEP = 4, LEAST_TRIES = 200 };

// What one search knows of a step.
typedef struct HsSignpost {
    double distance; // To a target, whatever the guards say.
    uint32_t toward; // The next step on that way.
    uint32_t tries;  // While it is on the path.
    uint32_t failed_with;
    bool on_path, has_failed;
} HsSignpost;

bool hs_walker_open(HsWalker *walker, HsModel *model, const double *weights)
{
    HsExplorer *explorer = model->explorer;
    *walker = (HsWalker){
        .model = model,
        .weights = weights,
        .values = hs_explorer_scratch(explorer, model->variables.count, sizeof *walker->values),
        .signposts = hs_explorer_scratch(explorer, model->steps.count, sizeof(HsSignpost))};
    return !explorer->failed;
}

void hs_walker_close(HsWalker *walker)
{
    hs_free(NULL, walker->values);
    hs_free(NULL, walker->trail.at);
    hs_free(NULL, walker->signposts);
}

void hs_start_walk(HsWalker *walker, const int32_t *values)
{
    memcpy(walker->values, values, walker->model->variables.count * sizeof *values);
    hs_forget_values(&walker->model->terms);
    walker->step = HS_NONE;
    walker->trail.count = walker->taken = 0;
}

// ---- The trail ----

static void set_value(HsWalker *walker, const HsFootstep *footstep, int32_t value)
{
    if (footstep->old != footstep->value) {
        uint32_t variable = walker->model->steps.at[footstep->step].variable;
        walker->hash ^= hs_tuple_hash((HsTuple){variable, (uint32_t)footstep->old, 0, 0}) ^
                        hs_tuple_hash((HsTuple){variable, (uint32_t)footstep->value, 0, 0});
        walker->values[variable] = value;
        hs_forget_values(&walker->model->terms);
    }
}

void hs_retrace(HsWalker *walker, uint32_t taken)
{
    while (walker->taken != taken) {
        bool back = walker->taken > taken;
        const HsFootstep *footstep = &walker->trail.at[back ? --walker->taken : walker->taken++];
        set_value(walker, footstep, back ? footstep->old : footstep->value);
        walker->step = back ? footstep->step : footstep->to;
        walker->model->work++;
    }
}

static void take(HsWalker *walker, HsFootstep footstep)
{
    walker->trail.count = walker->taken;
    PUSH(walker->model->explorer, walker->trail, footstep);
    hs_retrace(walker, walker->trail.count);
}

// The footstep out of the step in hand by its first edge, with what it writes.
static HsFootstep first_footstep(HsWalker *walker)
{
    HsModel *model = walker->model;
    const HsFlowStep *step = &model->steps.at[walker->step];
    HsFootstep footstep = {.step = walker->step,
                           .edge = step->edges.first,
                           .to = hs_edges_of(model, walker->step)->to};
    if (hs_writes(step)) {
        // Only a condition or a long string can be unknown here. A wrong guess fails in playback.
        int64_t value = hs_term_value(&model->terms, step->value, walker->values);
        footstep.old = walker->values[step->variable];
        footstep.value =
            value != HS_NO_VALUE ? (int32_t)value : (int32_t)hs_random_below(&walker->random, 2);
    }
    return footstep;
}

void hs_walk_on(HsWalker *walker)
{
    HsFootstep footstep = first_footstep(walker);
    footstep.was_aim = true;
    take(walker, footstep);
}

// ---- Within one talk ----

// With no `targets`, they are the exits.
static void put_up_signposts(HsWalker *walker, const HsNumbers *targets, uint32_t unit)
{
    const double per_step = 1.0 / 64;
    const HsModel *model = walker->model;
    HsSignpost *posts = walker->signposts;
    uint32_t first = hs_first_step(model, unit);
    uint32_t end = model->entries.at[unit] + 1;
    for (uint32_t i = first; i < end; i++) {
        bool is_target =
            targets != NULL ? hs_has_number(targets, i) : model->steps.at[i].kind == HS_FLOW_EXIT;
        posts[i] = (HsSignpost){.distance = is_target ? 0 : INFINITY, .toward = HS_NONE};
    }
    for (bool changed = true; changed; walker->model->work += end - first) {
        changed = false;
        for (uint32_t i = first; i < end; i++) {
            for (uint32_t k = 0; k < model->steps.at[i].edges.count; k++) {
                uint32_t to = hs_edges_of(model, i)[k].to;
                double distance = posts[to].distance + walker->weights[i] + per_step;
                if (distance < posts[i].distance) {
                    posts[i] = (HsSignpost){.distance = distance, .toward = to};
                    changed = true;
                }
            }
        }
    }
}

// Edges are tried nearest first.
static bool comes_before(const HsWalker *walker, uint32_t a, uint32_t b)
{
    double mine = walker->signposts[walker->model->edges.at[a].to].distance;
    double theirs = walker->signposts[walker->model->edges.at[b].to].distance;
    return mine < theirs || (mine == theirs && a < b);
}

// The first open edge that comes after `last`, which may be HS_NONE. HS_NONE if there is none.
static uint32_t next_edge(HsWalker *walker, uint32_t last)
{
    HsModel *model = walker->model;
    HsList edges = model->steps.at[walker->step].edges;
    uint32_t best = HS_NONE;
    for (uint32_t i = edges.first; i < edges.first + edges.count; i++) {
        const HsSignpost *post = &walker->signposts[model->edges.at[i].to];
        if (post->distance < INFINITY && !post->on_path &&
            (last == HS_NONE || comes_before(walker, last, i)) &&
            (best == HS_NONE || comes_before(walker, i, best)) &&
            hs_term_value(&model->terms, model->edges.at[i].guard, walker->values) != 0) {
            best = i;
        }
    }
    walker->model->work += edges.count;
    return best;
}

// The two ends of its range come first. Returns false once enough values have been tried.
static bool draw_value(HsWalker *walker, uint32_t tries, int32_t *value)
{
    const HsFlowStep *draw = &walker->model->steps.at[walker->step];
    int64_t low = hs_constant_value(&walker->model->terms, draw->value);
    int64_t count = hs_constant_value(&walker->model->terms, draw->most) - low + 1;
    int64_t offset = tries == 0 ? 0 : count - tries;
    if (tries > 1 && count > MOST_DRAWS) {
        offset = (int64_t)(hs_random(&walker->random) % (uint64_t)count);
    }
    *value = hs_saturate(low + offset);
    return tries < count && tries < MOST_DRAWS;
}

// Leaves the step by a way that has not been tried. `last` is the edge that was tried last.
static bool try_next_way(HsWalker *walker, uint32_t last)
{
    HsSignpost *post = &walker->signposts[walker->step];
    bool draws = walker->model->steps.at[walker->step].kind == HS_FLOW_DRAW;
    if (post->has_failed && post->failed_with == walker->hash) {
        return false;
    }
    post->tries = last == HS_NONE ? 0 : post->tries + 1;
    post->on_path = true;
    uint32_t edge = next_edge(walker, draws ? HS_NONE : last);
    HsFootstep footstep = edge != HS_NONE ? first_footstep(walker) : (HsFootstep){0};
    if (edge == HS_NONE || (draws && !draw_value(walker, post->tries, &footstep.value))) {
        post->on_path = false;
        post->has_failed = true;
        post->failed_with = walker->hash;
        return false;
    }
    footstep.edge = edge;
    footstep.to = walker->model->edges.at[edge].to;
    take(walker, footstep);
    return true;
}

// Whether the other side of a branch leads to no target, or only by coming back to the branch.
static bool has_no_other_way(HsWalker *walker, const HsFootstep *footstep)
{
    const HsFlowStep *branch = &walker->model->steps.at[footstep->step];
    uint32_t step =
        hs_edges_of(walker->model, footstep->step)[footstep->edge == branch->edges.first].to;
    while (step != footstep->step && walker->signposts[step].toward != HS_NONE) {
        step = walker->signposts[step].toward;
        walker->model->work++;
    }
    return step == footstep->step || walker->signposts[step].distance > 0;
}

// Depth first, with the trail as its stack.
static bool walk_in_talk(HsWalker *walker, const HsNumbers *targets)
{
    const HsModel *model = walker->model;
    uint32_t unit = model->steps.at[walker->step].unit;
    uint32_t began = walker->taken;
    uint32_t tries =
        LEAST_TRIES + TRIES_FOR_A_STEP * (model->entries.at[unit] - hs_first_step(model, unit));
    put_up_signposts(walker, targets, unit);
    for (uint32_t last = HS_NONE; walker->signposts[walker->step].distance > 0; tries--) {
        bool goes_on = tries > 0 && !model->explorer->failed;
        if (goes_on && try_next_way(walker, last)) {
            last = HS_NONE;
        } else if (goes_on && walker->taken > began) {
            last = walker->trail.at[walker->taken - 1].edge;
            hs_retrace(walker, walker->taken - 1);
        } else {
            hs_retrace(walker, began);
            return false;
        }
    }
    for (uint32_t i = began; i < walker->taken; i++) {
        HsFootstep *footstep = &walker->trail.at[i];
        footstep->relied = model->steps.at[footstep->step].kind != HS_FLOW_BRANCH ||
                           has_no_other_way(walker, footstep);
    }
    return true;
}

bool hs_walk_out(HsWalker *walker)
{
    bool left = walker->step == HS_NONE || walk_in_talk(walker, NULL);
    walker->trail.count = walker->taken;
    return left;
}

bool hs_walk_to(HsWalker *walker, const HsNumbers *targets, uint32_t unit)
{
    const HsModel *model = walker->model;
    uint32_t began = walker->taken;
    bool arrived = walker->step != HS_NONE && model->steps.at[walker->step].unit == unit &&
                   walk_in_talk(walker, targets);
    if (!arrived && hs_walk_out(walker)) {
        take(walker,
             (HsFootstep){.step = walker->step, .edge = HS_NONE, .to = model->entries.at[unit]});
        arrived = !model->explorer->failed && walk_in_talk(walker, targets);
    }
    hs_retrace(walker, arrived ? walker->taken : began);
    walker->trail.count = walker->taken;
    return arrived;
}
