#include "qa/prove/abstraction.h"

#include <stdlib.h>

enum { MOST_PAIRS = 40000, MOST_SUM_NODES = 200000 };

typedef enum { KEY_TRUTH, KEY_RELATION, KEY_SUM } KeyKind;

// A term's value lies in `range` for the states in `when`. A term's cases share out all states.
typedef struct {
    HsRange range;
    HsSet when;
} Case;

typedef HS_ARRAY(Case) Cases;

static const HsRange anything = {INT32_MIN, INT32_MAX};

// ---- Opening, and what is visible ----

bool hs_abstraction_open(HsAbstraction *abstraction, HsModel *model)
{
    *abstraction = (HsAbstraction){.model = model};
    if (!hs_partition_open(&abstraction->partition, model) ||
        !hs_sets_open(2 * abstraction->partition.owners.count)) {
        return false;
    }
    abstraction->is_visible =
        hs_explorer_scratch(model->explorer, model->variables.count, sizeof(bool));
    if (abstraction->is_visible == NULL) {
        hs_sets_close();
    }
    return abstraction->is_visible != NULL;
}

void hs_abstraction_close(HsAbstraction *abstraction)
{
    if (abstraction->is_visible != NULL) {
        hs_forget_sets(abstraction);
        hs_sets_close();
    }
    hs_partition_close(&abstraction->partition);
    hs_free(NULL, abstraction->is_visible);
    hs_free(NULL, abstraction->visible.at);
    hs_free(NULL, abstraction->known.at);
}

void hs_forget_sets(HsAbstraction *abstraction)
{
    while (abstraction->known.count > 0) {
        HsTruth *truth = &abstraction->known.at[--abstraction->known.count];
        hs_set_keep(&truth->may_hold, HS_EMPTY);
        hs_set_keep(&truth->may_fail, HS_EMPTY);
    }
    hs_tuples_free(&abstraction->keys);
}

bool hs_reveal(HsAbstraction *abstraction, uint32_t variable)
{
    if (abstraction->is_visible[variable] || !abstraction->model->variables.at[variable].used) {
        return false;
    }
    PUSH(abstraction->model->explorer, abstraction->visible, variable);
    abstraction->is_visible[variable] = true;
    hs_forget_sets(abstraction);
    return true;
}

void hs_reveal_support(HsAbstraction *abstraction, HsSet set)
{
    const HsNumbers *owners = &abstraction->partition.owners;
    bool *used = set > HS_FULL ? hs_explorer_scratch(abstraction->model->explorer,
                                                     2 * (size_t)owners->count, sizeof *used)
                               : NULL;
    if (used != NULL) {
        hs_set_support(set, used);
        for (uint32_t i = 0; i < owners->count; i++) {
            if (used[2 * (size_t)i]) {
                hs_reveal(abstraction, owners->at[i]);
            }
        }
    }
    hs_free(NULL, used);
}

void hs_hide_all(HsAbstraction *abstraction)
{
    while (abstraction->visible.count > 0) {
        abstraction->is_visible[abstraction->visible.at[--abstraction->visible.count]] = false;
    }
    hs_forget_sets(abstraction);
}

static const HsTruth *recall(const HsAbstraction *abstraction, HsTuple key)
{
    uint32_t number = hs_tuples_find(&abstraction->keys, key);
    return number < abstraction->known.count ? &abstraction->known.at[number] : NULL;
}

static HsTruth remember(HsAbstraction *abstraction, HsTuple key, HsTruth truth)
{
    HsExplorer *explorer = abstraction->model->explorer;
    if (hs_explorer_number(explorer, &abstraction->keys, key) == abstraction->known.count) {
        PUSH(explorer, abstraction->known, (HsTruth){0});
    }
    if (!explorer->failed) {
        HsTruth *kept = &abstraction->known.at[abstraction->known.count - 1];
        hs_set_keep(&kept->may_hold, truth.may_hold);
        hs_set_keep(&kept->may_fail, truth.may_fail);
    }
    return truth;
}

// ---- Classes as sets. Numbers past the last class stand for that class too. ----

// `next` is 1 for the bits of its next value, and else 0.
static HsSet from_class_on(const HsAbstraction *abstraction, uint32_t variable, uint32_t first,
                           uint32_t next)
{
    HsBits bits = hs_used_bits(&abstraction->partition, variable);
    HsSet set = first <= abstraction->partition.of[variable].cuts.count ? HS_FULL : HS_EMPTY;
    for (uint32_t i = 0; i < bits.count && set != HS_EMPTY; i++) {
        HsSet bit = hs_set_of_bit(bits.first + 2 * (bits.count - 1 - i) + next);
        set = (first >> i & 1) != 0 ? hs_intersect(bit, set) : hs_unite(bit, set);
    }
    return set;
}

static HsSet classes_between(const HsAbstraction *abstraction, uint32_t variable, uint32_t first,
                             uint32_t last, uint32_t next)
{
    return hs_intersect(from_class_on(abstraction, variable, first, next),
                        hs_complement(from_class_on(abstraction, variable, last + 1, next)));
}

// The classes that have a value in the range.
static HsSet classes_meeting(const HsAbstraction *abstraction, uint32_t variable, int64_t low,
                             int64_t high, uint32_t next)
{
    const HsModelVariable *bounds = &abstraction->model->variables.at[variable];
    if (low > bounds->high || high < bounds->low || low > high) {
        return HS_EMPTY;
    }
    return !abstraction->is_visible[variable]
               ? HS_FULL
               : classes_between(abstraction, variable,
                                 hs_class_of(&abstraction->partition, variable, hs_saturate(low)),
                                 hs_class_of(&abstraction->partition, variable, hs_saturate(high)),
                                 next);
}

// ---- Arithmetic on ranges. An end at the limit of an integer stands for no end. ----

static int32_t loosen(int64_t end, bool is_low)
{
    if (end >= -HS_EXACT_UP_TO && end <= HS_EXACT_UP_TO) {
        return (int32_t)end;
    }
    return is_low ? (end < 0 ? INT32_MIN : HS_EXACT_UP_TO) : end > 0 ? INT32_MAX : -HS_EXACT_UP_TO;
}

static int64_t stretch(int32_t end)
{
    return end == INT32_MIN || end == INT32_MAX ? (int64_t)end * 4 : end;
}

static HsRange remainder_range(HsRange a, HsRange b)
{
    int64_t most = (llabs(b.low) > llabs(b.high) ? llabs(b.low) : llabs(b.high)) - 1;
    most = most > 0 ? most : 0;
    return (HsRange){a.low >= 0 ? 0 : hs_saturate(-most), a.high <= 0 ? 0 : hs_saturate(most)};
}

// Multiplication and division are at their extremes at the corners.
static HsRange corner_range(HsTermOp op, HsRange a, HsRange b)
{
    int32_t corners[] = {hs_apply(op, a.low, b.low), hs_apply(op, a.low, b.high),
                         hs_apply(op, a.high, b.low), hs_apply(op, a.high, b.high)};
    HsRange range = {INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < HS_COUNT(corners); i++) {
        range.low = corners[i] < range.low ? corners[i] : range.low;
        range.high = corners[i] > range.high ? corners[i] : range.high;
    }
    return range;
}

static HsRange apply_to_ranges(HsTermOp op, HsRange a, HsRange b)
{
    bool single = a.low == a.high && b.low == b.high;
    if (op == HS_TERM_EQUAL) {
        return (HsRange){single && a.low == b.low, a.low <= b.high && b.low <= a.high};
    }
    if (op == HS_TERM_LESS) {
        return (HsRange){a.high < b.low, a.low < b.high};
    }
    if (op == HS_TERM_ADD || op == HS_TERM_SUBTRACT) {
        int64_t low =
            op == HS_TERM_ADD ? stretch(a.low) + stretch(b.low) : stretch(a.low) - stretch(b.high);
        int64_t high = op == HS_TERM_ADD ? stretch(a.high) + stretch(b.high)
                                         : stretch(a.high) - stretch(b.low);
        return (HsRange){loosen(low, true), loosen(high, false)};
    }
    if (op == HS_TERM_DIVIDE && !single && b.low <= 0 && b.high >= 0) {
        return anything;
    }
    HsRange range =
        op == HS_TERM_REMAINDER && !single ? remainder_range(a, b) : corner_range(op, a, b);
    return (HsRange){loosen(range.low, true), loosen(range.high, false)};
}

// ---- Terms ----

static int compare_cases(const void *left, const void *right)
{
    HsRange a = ((const Case *)left)->range;
    HsRange b = ((const Case *)right)->range;
    return a.low != b.low ? (a.low > b.low) - (a.low < b.low)
                          : (a.high > b.high) - (a.high < b.high);
}

static void add_case(HsAbstraction *abstraction, Cases *cases, HsRange range, HsSet when)
{
    if (when != HS_EMPTY) {
        PUSH(abstraction->model->explorer, *cases, (Case){range, when});
    }
}

static void join_equal_cases(Cases *cases)
{
    if (cases->count == 0) {
        return;
    }
    qsort(cases->at, cases->count, sizeof *cases->at, compare_cases);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < cases->count; i++) {
        if (compare_cases(&cases->at[i], &cases->at[kept - 1]) == 0) {
            cases->at[kept - 1].when = hs_unite(cases->at[kept - 1].when, cases->at[i].when);
        } else {
            cases->at[kept++] = cases->at[i];
        }
    }
    cases->count = kept;
}

static Cases cases_of(HsAbstraction *abstraction, HsTerm term, int depth);

static Cases combine_cases(HsAbstraction *abstraction, HsTermParts parts, int depth)
{
    Cases cases = {0};
    Cases a = cases_of(abstraction, parts.a, depth);
    Cases b = cases_of(abstraction, parts.b, depth);
    bool too_many = (uint64_t)a.count * b.count > MOST_PAIRS;
    for (uint32_t i = 0; i < a.count && !too_many; i++) {
        for (uint32_t k = 0; k < b.count; k++) {
            add_case(abstraction, &cases, apply_to_ranges(parts.op, a.at[i].range, b.at[k].range),
                     hs_intersect(a.at[i].when, b.at[k].when));
        }
    }
    add_case(abstraction, &cases, hs_is_condition(parts.op) ? (HsRange){0, 1} : anything, too_many);
    join_equal_cases(&cases);
    hs_free(NULL, a.at);
    hs_free(NULL, b.at);
    return cases;
}

// `depth` halves where both operands are compound, as terms may share their parts many times over.
static Cases cases_of(HsAbstraction *abstraction, HsTerm term, int depth)
{
    const HsTerms *terms = &abstraction->model->terms;
    HsTermParts parts = hs_parts(terms, term);
    Cases cases = {0};
    abstraction->work++;
    if (parts.op == HS_TERM_CONSTANT) {
        add_case(abstraction, &cases, (HsRange){(int32_t)parts.a, (int32_t)parts.a}, HS_FULL);
    } else if (parts.op == HS_TERM_VARIABLE && abstraction->is_visible[parts.a]) {
        for (uint32_t i = 0; i <= abstraction->partition.of[parts.a].cuts.count; i++) {
            add_case(abstraction, &cases, hs_class_range(&abstraction->partition, parts.a, i),
                     classes_between(abstraction, parts.a, i, i, 0));
        }
    } else if (parts.op == HS_TERM_VARIABLE) {
        const HsModelVariable *bounds = &abstraction->model->variables.at[parts.a];
        add_case(abstraction, &cases, (HsRange){bounds->low, bounds->high}, HS_FULL);
    } else if (hs_is_condition(parts.op)) {
        HsTruth truth = hs_truth_of(abstraction, term);
        add_case(abstraction, &cases, (HsRange){0, 0}, hs_complement(truth.may_hold));
        add_case(abstraction, &cases, (HsRange){1, 1}, hs_complement(truth.may_fail));
        add_case(abstraction, &cases, (HsRange){0, 1},
                 hs_intersect(truth.may_hold, truth.may_fail));
    } else if (parts.op == HS_TERM_UNKNOWN || depth == 0) {
        add_case(abstraction, &cases, anything, HS_FULL);
    } else {
        bool forks = hs_parts(terms, parts.a).op >= HS_TERM_ADD &&
                     hs_parts(terms, parts.b).op >= HS_TERM_ADD;
        return combine_cases(abstraction, parts, forks ? depth / 2 : depth);
    }
    return cases;
}

enum { FIRST_DEPTH = 256 };

static HsTruth truth_of_test(HsAbstraction *abstraction, HsTermParts parts)
{
    const HsTerms *terms = &abstraction->model->terms;
    HsTruth truth = {HS_EMPTY, HS_EMPTY};
    if (hs_is_simple_test(terms, parts)) {
        uint32_t variable = hs_parts(terms, parts.a).a;
        int64_t with = hs_constant_value(terms, parts.b);
        HsSet below = classes_meeting(abstraction, variable, INT32_MIN, with - 1, 0);
        return parts.op == HS_TERM_LESS
                   ? (HsTruth){below, classes_meeting(abstraction, variable, with, INT32_MAX, 0)}
                   : (HsTruth){classes_meeting(abstraction, variable, with, with, 0),
                               hs_unite(below, classes_meeting(abstraction, variable, with + 1,
                                                               INT32_MAX, 0))};
    }
    Cases cases = combine_cases(abstraction, parts, FIRST_DEPTH);
    for (uint32_t i = 0; i < cases.count; i++) {
        truth.may_hold =
            hs_unite(truth.may_hold, cases.at[i].range.high == 1 ? cases.at[i].when : HS_EMPTY);
        truth.may_fail =
            hs_unite(truth.may_fail, cases.at[i].range.low == 0 ? cases.at[i].when : HS_EMPTY);
    }
    hs_free(NULL, cases.at);
    return truth;
}

HsTruth hs_truth_of(HsAbstraction *abstraction, HsTerm condition)
{
    HsTermParts parts = hs_parts(&abstraction->model->terms, condition);
    if (condition <= HS_ALWAYS) {
        return (HsTruth){condition == HS_ALWAYS, condition == HS_NEVER};
    }
    if (parts.op == HS_TERM_NOT) {
        HsTruth truth = hs_truth_of(abstraction, parts.a);
        return (HsTruth){truth.may_fail, truth.may_hold};
    }
    HsTuple key = {KEY_TRUTH, condition, 0, 0};
    const HsTruth *known = recall(abstraction, key);
    if (known != NULL) {
        return *known;
    }
    abstraction->work++;
    if (parts.op != HS_TERM_AND) {
        return remember(abstraction, key, truth_of_test(abstraction, parts));
    }
    HsTruth a = hs_truth_of(abstraction, parts.a);
    HsTruth b = hs_truth_of(abstraction, parts.b);
    return remember(
        abstraction, key,
        (HsTruth){hs_intersect(a.may_hold, b.may_hold), hs_unite(a.may_fail, b.may_fail)});
}

// ---- Writes ----

// Which next values of its variable go with which states.
static HsSet relation_of(HsAbstraction *abstraction, const HsFlowStep *step)
{
    const HsTerms *terms = &abstraction->model->terms;
    const HsPartition *partition = &abstraction->partition;
    HsTuple key = {KEY_RELATION, step->variable, step->value, step->kind};
    const HsTruth *known = recall(abstraction, key);
    if (known != NULL) {
        return known->may_hold;
    }
    HsSet relation = HS_EMPTY;
    Cases cases = cases_of(abstraction, step->value, FIRST_DEPTH);
    for (uint32_t i = 0; i < cases.count; i++) {
        HsRange range = cases.at[i].range;
        range.high = step->kind == HS_FLOW_DRAW ? hs_constant_value(terms, step->most) : range.high;
        HsSet next = classes_between(abstraction, step->variable,
                                     hs_class_of(partition, step->variable, range.low),
                                     hs_class_of(partition, step->variable, range.high), 1);
        relation = hs_unite(relation, hs_intersect(cases.at[i].when, next));
    }
    hs_free(NULL, cases.at);
    return remember(abstraction, key, (HsTruth){relation, HS_EMPTY}).may_hold;
}

HsSet hs_before_write(HsAbstraction *abstraction, uint32_t step, HsSet set, bool sure)
{
    const HsTerms *terms = &abstraction->model->terms;
    const HsFlowStep *write = &abstraction->model->steps.at[step];
    if (set <= HS_FULL || !abstraction->is_visible[write->variable]) {
        return set;
    }
    HsBits bits = hs_used_bits(&abstraction->partition, write->variable);
    if (write->kind == HS_FLOW_DRAW || !hs_term_is(terms, write->value, HS_TERM_CONSTANT)) {
        return hs_set_before(set, relation_of(abstraction, write), bits,
                             sure && write->kind == HS_FLOW_ASSIGN);
    }
    uint32_t number = hs_class_of(&abstraction->partition, write->variable,
                                  hs_constant_value(terms, write->value));
    HsSet values = HS_FULL;
    for (uint32_t i = 0; i < bits.count; i++) {
        HsSet bit = hs_set_of_bit(bits.first + 2 * (bits.count - 1 - i));
        values = hs_intersect((number >> i & 1) != 0 ? bit : hs_complement(bit), values);
    }
    return hs_set_given(set, values);
}

// ---- Invariants ----

typedef struct {
    HsAbstraction *abstraction;
    uint32_t number; // Of the sum.
    uint32_t counter;
    HS_ARRAY(HsSummand) visible;
    HsRange hidden; // What the others may add up to.
} SumQuery;

// The states whose counter fits `total` and the visible summands from `first` on.
static HsSet sum_set(SumQuery *query, uint32_t first, int32_t total)
{
    HsAbstraction *abstraction = query->abstraction;
    HsTuple key = {KEY_SUM, query->number, first, (uint32_t)total};
    const HsTruth *known = recall(abstraction, key);
    if (known != NULL || abstraction->known.count > MOST_SUM_NODES) {
        return known != NULL ? known->may_hold : HS_FULL;
    }
    if (first == query->visible.count) {
        return classes_meeting(abstraction, query->counter, (int64_t)total + query->hidden.low,
                               (int64_t)total + query->hidden.high, 0);
    }
    HsSummand summand = query->visible.at[first];
    HsSet with = sum_set(query, first + 1, total + summand.amount);
    HsSet set = hs_set_if(classes_meeting(abstraction, summand.bit, 1, 1, 0), with,
                          sum_set(query, first + 1, total));
    return remember(abstraction, key, (HsTruth){set, HS_EMPTY}).may_hold;
}

HsSet hs_apply_invariants(HsAbstraction *abstraction, HsSet set)
{
    const HsModel *model = abstraction->model;
    for (uint32_t i = 0; i < model->sums.count && set != HS_EMPTY; i++) {
        HsSum sum = model->sums.at[i];
        if (!sum.exact || !abstraction->is_visible[sum.counter]) {
            continue;
        }
        SumQuery query = {.abstraction = abstraction, .number = i, .counter = sum.counter};
        for (uint32_t k = 0; k < sum.summands.count; k++) {
            HsSummand summand = model->summands.at[sum.summands.first + k];
            if (abstraction->is_visible[summand.bit]) {
                PUSH(model->explorer, query.visible, summand);
            } else {
                *(summand.amount < 0 ? &query.hidden.low : &query.hidden.high) += summand.amount;
            }
        }
        HsSet holds = sum_set(&query, 0, model->variables.at[sum.counter].start);
        set = hs_intersect(set, holds);
        hs_free(NULL, query.visible.at);
    }
    return set;
}

// ---- Single states ----

typedef struct {
    const HsAbstraction *abstraction;
    const int32_t *values; // NULL for the world's.
    uint32_t spot;
} StateQuery;

static bool read_bit(const void *user, uint32_t bit)
{
    const StateQuery *query = user;
    const HsPartition *partition = &query->abstraction->partition;
    uint32_t variable = partition->owners.at[bit / 2];
    HsBits bits = partition->of[variable].bits;
    int32_t value = query->values != NULL
                        ? query->values[variable]
                        : hs_read_variable(partition->model, variable, query->spot);
    return (hs_class_of(partition, variable, value) >> (bits.count - 1 - (bit - bits.first) / 2) &
            1) != 0;
}

bool hs_state_in(const HsAbstraction *abstraction, const int32_t *values, HsSet set)
{
    return hs_set_has(set, read_bit, &(StateQuery){abstraction, values, 0});
}

bool hs_world_in(const HsAbstraction *abstraction, uint32_t spot, HsSet set)
{
    return hs_set_has(set, read_bit, &(StateQuery){abstraction, NULL, spot});
}
