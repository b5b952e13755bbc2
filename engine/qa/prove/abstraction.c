#include "qa/prove/abstraction.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PAIRS = 40000 };

typedef enum { KEY_TRUTH, KEY_RELATION } KeyKind;

// A term's value lies in `range` for the states in `when`. A term's cases share out all states.
typedef struct {
    HsRange range;
    HsSet when;
} Case;

typedef HS_ARRAY(Case) Cases;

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
    HsRange range = hs_values_between(&abstraction->model->variables.at[variable], low, high);
    if (range.low > range.high) {
        return HS_EMPTY;
    }
    return !abstraction->is_visible[variable]
               ? HS_FULL
               : classes_between(abstraction, variable,
                                 hs_class_of(&abstraction->partition, variable, range.low),
                                 hs_class_of(&abstraction->partition, variable, range.high), next);
}

HsSet hs_set_of_range(const HsAbstraction *abstraction, uint32_t variable, int64_t low,
                      int64_t high)
{
    return classes_meeting(abstraction, variable, low, high, 0);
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
            add_case(
                abstraction, &cases,
                hs_range_of(&abstraction->model->terms, parts.op, a.at[i].range, b.at[k].range),
                hs_intersect(a.at[i].when, b.at[k].when));
        }
    }
    add_case(abstraction, &cases, hs_is_condition(parts.op) ? (HsRange){0, 1} : hs_any_value,
             too_many);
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
        add_case(abstraction, &cases, hs_any_value, HS_FULL);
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

typedef struct {
    StateQuery state;
    uint32_t odds;
    uint64_t *random;
} PickQuery;

static bool draw_bit(const void *user, uint32_t bit)
{
    const PickQuery *query = user;
    return hs_random_below(query->random, query->odds) == 0 ? hs_random_below(query->random, 2)
                                                            : read_bit(&query->state, bit);
}

// That the variable is in a run of classes that fits the bits. A bit that is -1 may be either.
static HsTerm condition_for_bits(const HsAbstraction *abstraction, uint32_t variable,
                                 const int8_t *values)
{
    HsTerms *terms = &abstraction->model->terms;
    const HsPartition *partition = &abstraction->partition;
    HsBits bits = hs_used_bits(partition, variable);
    uint32_t first = 0;
    uint32_t spare = 0;
    for (uint32_t i = 0; i < bits.count; i++) {
        int8_t value = values[bits.first + 2 * i];
        first = 2 * first + (value == 1);
        spare = value < 0 ? 2 * spare + 1 : 0;
    }
    uint32_t end = partition->of[variable].cuts.count;
    first = first < end ? first : end;
    HsTerm value = hs_variable_term(terms, variable);
    HsTerm low = hs_constant(terms, hs_class_range(partition, variable, first).low);
    HsTerm above = first > 0 ? hs_not(terms, hs_term(terms, HS_TERM_LESS, value, low)) : HS_ALWAYS;
    if (first + spare >= end) {
        return above;
    }
    HsTerm high = hs_constant(terms, hs_class_range(partition, variable, first + spare + 1).low);
    return hs_and(terms, above, hs_term(terms, HS_TERM_LESS, value, high));
}

HsTerm hs_pick_condition(const HsAbstraction *abstraction, HsSet set, const int32_t *values,
                         uint32_t odds, uint64_t *random)
{
    HsModel *model = abstraction->model;
    size_t count = 2 * (size_t)abstraction->partition.owners.count;
    int8_t *bits = hs_explorer_scratch(model->explorer, count, 1);
    if (bits == NULL) {
        return HS_NEVER;
    }
    memset(bits, -1, count);
    hs_set_pick(set, draw_bit, &(PickQuery){{abstraction, values, 0}, odds, random}, bits);
    HsTerm condition = HS_ALWAYS;
    for (uint32_t i = 0; i < model->variables.count; i++) {
        if (model->variables.at[i].used) {
            condition = hs_and(&model->terms, condition, condition_for_bits(abstraction, i, bits));
        }
    }
    hs_free(NULL, bits);
    return condition;
}
