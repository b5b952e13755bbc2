#include "qa/prove/repeats.h"

enum { MOST_STEPS_BACK = 64, MOST_DEPTH = 12, MOST_PASSES = 8 };

// ---- What a write may find in its variable ----

typedef struct {
    const HsModel *model;
    uint32_t variable;
    HsRange bounds;
    uint32_t steps_left;
} Query;

static HsRange narrow_by_test(HsTermOp op, int32_t with, bool holds, HsRange range)
{
    if (op == HS_TERM_LESS) {
        return hs_overlap(range, holds ? (HsRange){INT32_MIN, hs_saturate((int64_t)with - 1)}
                                       : (HsRange){with, INT32_MAX});
    }
    if (holds) {
        return hs_overlap(range, (HsRange){with, with});
    }
    return (HsRange){hs_saturate((int64_t)range.low + (range.low == with)),
                     hs_saturate((int64_t)range.high - (range.high == with))};
}

// What is left of the range if the condition is as `holds` says.
static HsRange narrow(const Query *query, HsTerm condition, bool holds, HsRange range, int depth)
{
    const HsTerms *terms = &query->model->terms;
    HsTermParts parts = hs_parts(terms, condition);
    if (parts.op == HS_TERM_NOT) {
        return narrow(query, parts.a, !holds, range, depth);
    }
    if (parts.op == HS_TERM_AND && depth > 0) {
        depth = holds ? depth - 1 : depth / 2;
        HsRange left = narrow(query, parts.a, holds, range, depth);
        return holds ? narrow(query, parts.b, true, left, depth)
                     : hs_hull(left, narrow(query, parts.b, false, range, depth));
    }
    if (hs_is_simple_test(terms, parts) && hs_parts(terms, parts.a).a == query->variable) {
        return narrow_by_test(parts.op, hs_constant_value(terms, parts.b), holds, range);
    }
    return range;
}

// It looks back as far as the last menu.
static HsRange range_at(Query *query, uint32_t number)
{
    const HsModel *model = query->model;
    const HsFlowStep *step = &model->steps.at[number];
    if (step->is_menu || number == model->entries.at[step->unit] ||
        step->sources.count > query->steps_left) {
        return query->bounds;
    }
    query->steps_left -= step->sources.count;
    HsRange range = {1, 0};
    for (uint32_t i = 0; i < step->sources.count; i++) {
        HsFlowSource source = model->sources.at[step->sources.first + i];
        const HsFlowStep *from = &model->steps.at[source.step];
        HsRange left = hs_writes(from) && from->variable == query->variable
                           ? query->bounds
                           : range_at(query, source.step);
        range = hs_hull(range,
                        narrow(query, model->edges.at[source.edge].guard, true, left, MOST_DEPTH));
    }
    return range;
}

static HsRange range_before(const HsModel *model, uint32_t step)
{
    uint32_t number = model->steps.at[step].variable;
    const HsModelVariable *variable = &model->variables.at[number];
    Query query = {model, number, {variable->low, variable->high}, MOST_STEPS_BACK};
    HsRange range = range_at(&query, step);
    return range.low <= range.high ? range : query.bounds;
}

HsRange hs_range_after(const HsModel *model, const HsFlowStep *write)
{
    int32_t amount = hs_amount_added(model, write);
    if (write->kind == HS_FLOW_ASSIGN &&
        hs_term_is(&model->terms, write->value, HS_TERM_CONSTANT)) {
        amount = hs_constant_value(&model->terms, write->value);
        return (HsRange){amount, amount};
    }
    return amount != 0 ? hs_apply_to_ranges(HS_TERM_ADD, write->before, (HsRange){amount, amount})
                       : hs_any_value;
}

// ---- Counting ----

// How often the writes to one variable may lower it, and raise it.
typedef struct {
    uint32_t falls, rises;
} Moves;

static uint32_t add_times(uint32_t a, uint32_t b)
{
    uint64_t sum = (uint64_t)a + b;
    return a == HS_ENDLESS || b == HS_ENDLESS ? HS_ENDLESS
           : sum < HS_MANY                    ? (uint32_t)sum
                                              : HS_MANY;
}

// The least and the most by which it may change its variable.
static void find_change(const HsModel *model, const HsFlowStep *write, int64_t *least,
                        int64_t *most)
{
    *least = *most = hs_amount_added(model, write);
    if (write->kind == HS_FLOW_ASSIGN &&
        hs_term_is(&model->terms, write->value, HS_TERM_CONSTANT)) {
        *least = (int64_t)hs_constant_value(&model->terms, write->value) - write->before.high;
        *most = (int64_t)hs_constant_value(&model->terms, write->value) - write->before.low;
    } else if (*least == 0) {
        *least = INT32_MIN;
        *most = INT32_MAX;
    }
}

static void count_moves(const HsModel *model, Moves *moves)
{
    for (uint32_t i = 0; i < model->variables.count; i++) {
        moves[i] = (Moves){0};
    }
    for (uint32_t i = 0; i < model->steps.count; i++) {
        const HsFlowStep *step = &model->steps.at[i];
        int64_t least = 0;
        int64_t most = 0;
        if (hs_writes(step)) {
            Moves *of = &moves[step->variable];
            find_change(model, step, &least, &most);
            of->falls = add_times(of->falls, least < 0 ? step->times : 0);
            of->rises = add_times(of->rises, most > 0 ? step->times : 0);
        }
    }
}

// The bound that a write's own variable puts on it.
static uint32_t times_written(const HsModel *model, const HsFlowStep *write, Moves moves)
{
    int64_t least = 0;
    int64_t most = 0;
    find_change(model, write, &least, &most);
    int32_t start = model->variables.at[write->variable].start;
    HsRange before = write->before;
    int32_t limit = least > 0 ? before.high : before.low;
    if ((least <= 0 && most >= 0) || limit < -HS_EXACT_UP_TO || limit > HS_EXACT_UP_TO) {
        return HS_ENDLESS;
    }
    // A run is a stretch of the game in which the variable never moves the other way.
    uint32_t runs = least > 0 ? add_times(moves.falls, start <= before.high)
                              : add_times(moves.rises, start >= before.low);
    int64_t amount = hs_amount_added(model, write);
    int64_t width = (int64_t)before.high - before.low;
    int64_t in_a_run = amount == 0 ? 1 : width / (amount < 0 ? -amount : amount) + 1;
    if (runs == HS_ENDLESS) {
        return HS_ENDLESS;
    }
    uint64_t times = (uint64_t)(in_a_run < HS_MANY ? in_a_run : HS_MANY) * runs;
    return times < HS_MANY ? (uint32_t)times : HS_MANY;
}

// The bound that the steps before it put on a step. `*after` gets a step that comes once before
// each time that it happens, so that two branches which meet again do not count twice.
static uint32_t times_arrived(const HsModel *model, uint32_t number, const uint32_t *afters,
                              uint32_t *after)
{
    const HsFlowStep *step = &model->steps.at[number];
    uint32_t sum = number == model->entries.at[step->unit] ? HS_ENDLESS : 0;
    *after = sum == 0 ? HS_NONE : number;
    for (uint32_t i = 0; i < step->sources.count; i++) {
        uint32_t source = model->sources.at[step->sources.first + i].step;
        bool agrees = source > number && (*after == HS_NONE || *after == afters[source]);
        *after = agrees ? afters[source] : number;
        sum = add_times(sum, model->steps.at[source].times);
    }
    return *after != number && *after != HS_NONE ? model->steps.at[*after].times : sum;
}

// Returns whether that is new.
static bool lower_times(HsFlowStep *step, uint32_t times)
{
    bool lower = times < step->times;
    step->times = lower ? times : step->times;
    return lower;
}

static bool count_once(HsModel *model, Moves *moves, uint32_t *afters)
{
    bool changed = false;
    count_moves(model, moves);
    for (uint32_t i = model->steps.count; i-- > 0;) {
        HsFlowStep *step = &model->steps.at[i];
        uint32_t arrived = times_arrived(model, i, afters, &afters[i]);
        changed |= lower_times(step, arrived);
        if (hs_writes(step)) {
            changed |= lower_times(step, times_written(model, step, moves[step->variable]));
        }
        afters[i] = step->times < arrived || afters[i] == HS_NONE ? i : afters[i];
    }
    for (uint32_t i = 0; i < model->steps.count; i++) {
        HsFlowStep *step = &model->steps.at[i];
        if (step->kind == HS_FLOW_ENTER || hs_writes(step)) {
            changed |= lower_times(step, model->steps.at[hs_edges_of(model, i)->to].times);
        }
    }
    return changed;
}

void hs_count_repeats(HsModel *model)
{
    Moves *moves = hs_explorer_scratch(model->explorer, model->variables.count, sizeof *moves);
    uint32_t *afters = hs_explorer_scratch(model->explorer, model->steps.count, sizeof *afters);
    for (uint32_t i = 0; i < model->steps.count; i++) {
        HsFlowStep *step = &model->steps.at[i];
        step->times = HS_ENDLESS;
        step->before = hs_writes(step) ? range_before(model, i) : hs_any_value;
    }
    // Each pass only lowers bounds that were true, so it may stop at any.
    for (int pass = 0;
         moves != NULL && afters != NULL && pass < MOST_PASSES && count_once(model, moves, afters);
         pass++) {
    }
    for (uint32_t i = 0; moves != NULL && i < model->variables.count; i++) {
        model->variables.at[i].never_falls = moves[i].falls == 0 && !model->explorer->failed;
    }
    hs_free(NULL, moves);
    hs_free(NULL, afters);
}
