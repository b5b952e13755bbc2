#include "qa/prove/gains.h"

// After this many computed gains, an end that moves goes as far as it can. That ends a loop of
// them.
enum { MOST_COMPUTED = 8, MOST_DEPTH = 6 };

// A counter's end is bounded in two ways, and the tighter counts.
typedef struct {
    int64_t base, sum; // The furthest that it is set to, plus all the changes that are limited.
    int64_t cap;       // The furthest that any write's guard lets it go.
} End;

typedef struct HsReachable {
    int32_t now;
    HsRange range;
    End low, high; // `low` is negated.
    bool is_solid; // It may have any value in `range`, and not only those of its gains.
    uint32_t computed, latest;
} HsReachable;

typedef struct HsRangeMemo {
    uint64_t version;
    HsRange range;
} HsRangeMemo;

bool hs_gains_open(HsGains *gains, HsModel *model)
{
    HsExplorer *explorer = model->explorer;
    *gains = (HsGains){
        .model = model,
        .of = hs_explorer_scratch(explorer, model->variables.count, sizeof *gains->of),
        .memos = hs_explorer_scratch(explorer, model->terms.table.list.count, sizeof(HsRangeMemo))};
    return !explorer->failed;
}

void hs_gains_close(HsGains *gains)
{
    hs_free(NULL, gains->list.at);
    hs_free(NULL, gains->of);
    hs_free(NULL, gains->memos);
}

void hs_reset_gains(HsGains *gains, const int32_t *values)
{
    gains->list.count = 0;
    gains->version++;
    for (uint32_t i = 0; i < gains->model->variables.count; i++) {
        int64_t value = values[i];
        gains->of[i] = (HsReachable){.now = values[i],
                                     .range = {values[i], values[i]},
                                     .low = {-value, 0, -value},
                                     .high = {value, 0, value},
                                     .latest = HS_NONE};
    }
}

uint32_t hs_latest_gain(const HsGains *gains, uint32_t variable)
{
    return gains->of[variable].latest;
}

HsRange hs_variable_range(const HsGains *gains, uint32_t variable)
{
    return gains->of[variable].range;
}

HsRange hs_term_range(HsGains *gains, HsTerm term)
{
    HsTermParts parts = hs_parts(&gains->model->terms, term);
    if (parts.op <= HS_TERM_UNKNOWN) {
        return parts.op == HS_TERM_CONSTANT   ? (HsRange){(int32_t)parts.a, (int32_t)parts.a}
               : parts.op == HS_TERM_VARIABLE ? gains->of[parts.a].range
                                              : hs_any_value;
    }
    HsRangeMemo *memo = &gains->memos[term];
    if (memo->version != gains->version) {
        HsRange a = hs_term_range(gains, parts.a);
        HsRange b = hs_term_range(gains, parts.b);
        *memo = (HsRangeMemo){gains->version, hs_range_of(&gains->model->terms, parts.op, a, b)};
    }
    return memo->range;
}

// ---- Writes ----

static void set_end(End *end, int64_t value)
{
    end->base = value > end->base ? value : end->base;
    end->cap = value > end->cap ? value : end->cap;
}

// `amount` is positive, and `limit` is the furthest value that it is ever added to.
static void push_end(End *end, int64_t amount, uint32_t times, int64_t limit)
{
    if (times >= HS_MANY) {
        set_end(end, limit + amount);
        return;
    }
    end->sum = hs_stretch(hs_saturate(end->sum + amount * times));
    end->cap = limit + amount > end->cap ? limit + amount : end->cap;
}

static int64_t end_value(End end)
{
    return end.base + end.sum < end.cap ? end.base + end.sum : end.cap;
}

// What the term may give whatever its variables hold, as MIN(x + 1, 100) is at most 100.
static HsRange widest_range(HsModel *model, HsTerm term, int depth)
{
    HsTermParts parts = hs_parts(&model->terms, term);
    if (parts.op == HS_TERM_CONSTANT) {
        return (HsRange){(int32_t)parts.a, (int32_t)parts.a};
    }
    if (parts.op <= HS_TERM_UNKNOWN || depth == 0) {
        return hs_any_value;
    }
    return hs_range_of(&model->terms, parts.op, widest_range(model, parts.a, depth - 1),
                       widest_range(model, parts.b, depth - 1));
}

// The values that the write gives, unless it adds to a counter that may have several.
static HsRange written_range(HsGains *gains, const HsFlowStep *write, int32_t amount)
{
    const HsTerms *terms = &gains->model->terms;
    HsReachable *of = &gains->of[write->variable];
    if (write->kind == HS_FLOW_DRAW) {
        return (HsRange){hs_constant_value(terms, write->value),
                         hs_constant_value(terms, write->most)};
    }
    if (amount != 0) {
        return hs_apply_to_ranges(HS_TERM_ADD, write->before, (HsRange){amount, amount});
    }
    HsRange range = hs_term_range(gains, write->value);
    if (of->computed >= MOST_COMPUTED && !hs_term_is(terms, write->value, HS_TERM_CONSTANT)) {
        HsRange widest = widest_range(gains->model, write->value, MOST_DEPTH);
        range.low = -hs_stretch(range.low) > of->low.base ? widest.low : range.low;
        range.high = hs_stretch(range.high) > of->high.base ? widest.high : range.high;
    }
    return range;
}

void hs_gain_from(HsGains *gains, uint32_t step)
{
    const HsFlowStep *write = &gains->model->steps.at[step];
    const HsModelVariable *bounds = &gains->model->variables.at[write->variable];
    HsReachable *of = &gains->of[write->variable];
    int32_t amount = hs_amount_added(gains->model, write);
    HsRange value = written_range(gains, write, amount);
    bool counts = amount != 0 && value.low != value.high;
    bool is_constant =
        value.low == value.high &&
        (amount != 0 || hs_term_is(&gains->model->terms, write->value, HS_TERM_CONSTANT));
    if (!counts) {
        set_end(&of->low, -hs_stretch(value.low));
        set_end(&of->high, hs_stretch(value.high));
    } else if (amount > 0) {
        push_end(&of->high, amount, write->times, hs_stretch(write->before.high));
    } else {
        push_end(&of->low, -(int64_t)amount, write->times, -hs_stretch(write->before.low));
    }
    int64_t low = -end_value(of->low);
    int64_t high = end_value(of->high);
    HsRange range =
        hs_overlap(bounds->scale == HS_WHOLE ? hs_loose_range(low, high)
                                             : (HsRange){hs_saturate(low), hs_saturate(high)},
                   (HsRange){bounds->low, bounds->high});
    bool grew = range.low < of->range.low || range.high > of->range.high;
    if (!grew && (of->is_solid || (is_constant && value.low == of->now))) {
        return;
    }
    of->is_solid |= !is_constant;
    of->computed += !is_constant && !counts;
    HsGain gain = {step,
                   of->latest,
                   of->is_solid ? range : value,
                   counts ? amount < 0 : value.low < of->now,
                   counts ? amount > 0 : value.high > of->now,
                   !of->is_solid};
    of->range = range;
    gains->version++;
    PUSH(gains->model->explorer, gains->list, gain);
    of->latest = gains->model->explorer->failed ? HS_NONE : gains->list.count - 1;
}
