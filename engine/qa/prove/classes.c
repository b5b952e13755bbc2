#include "qa/prove/classes.h"

#include <stdlib.h>

enum { NUMBER_BITS = 10, FIRST_WINDOW = 300, SMALL_RANGE = 8, MOST_WIDENINGS = 12, ORBIT = 48 };

static uint32_t bits_for(uint64_t count)
{
    uint32_t bits = 1;
    while ((uint64_t)1 << bits < count) {
        bits++;
    }
    return bits;
}

static int compare_values(const void *left, const void *right)
{
    int32_t a = *(const int32_t *)left;
    int32_t b = *(const int32_t *)right;
    return (a > b) - (a < b);
}

static void add_cut(HsPartition *partition, uint32_t variable, int64_t value)
{
    const HsModelVariable *bounds = &partition->model->variables.at[variable];
    HsRange above = hs_values_between(bounds, value, INT32_MAX);
    if (above.low > hs_values_between(bounds, INT32_MIN, INT32_MAX).low &&
        above.low <= above.high) {
        PUSH(partition->model->explorer, partition->of[variable].cuts, above.low);
    }
}

static void isolate(HsPartition *partition, uint32_t variable, int32_t value)
{
    add_cut(partition, variable, value);
    add_cut(partition, variable, value + 1LL);
}

static void sort_cuts(HsCuts *cuts)
{
    if (cuts->count == 0) {
        return;
    }
    qsort(cuts->at, cuts->count, sizeof *cuts->at, compare_values);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < cuts->count; i++) {
        cuts->at[kept] = cuts->at[i];
        kept += cuts->at[i] != cuts->at[kept - 1];
    }
    cuts->count = kept;
}

// Gives a class to each value from `low` to `high` that the variable's steps can make.
static void fill_window(HsPartition *partition, uint32_t variable, int64_t low, int64_t high,
                        int64_t room)
{
    const HsModelVariable *counter = &partition->model->variables.at[variable];
    int64_t stride = counter->stride > 0 ? counter->stride : 1;
    low = low > counter->low ? low : counter->low;
    high = high < counter->high ? high : counter->high;
    low -= ((low - counter->start) % stride + stride) % stride;
    for (int64_t value = low; (high - low) / stride + 2 <= room && value <= high + stride;
         value += stride) {
        add_cut(partition, variable, value);
    }
    sort_cuts(&partition->of[variable].cuts);
}

// Gives a class to `first`, and to the values that the variable's writes make of it, nearest first.
// The other variables are taken as they start, since a class too many or too few does no harm.
static void isolate_orbit(HsPartition *partition, uint32_t variable, int32_t first, uint32_t most)
{
    HsModel *model = partition->model;
    const HsNumbers *writes = &model->variables.at[variable].writes;
    int32_t *values = hs_explorer_scratch(model->explorer, model->variables.count, sizeof *values);
    HsTuples orbit = {0};
    for (uint32_t i = 0; values != NULL && i < model->variables.count; i++) {
        values[i] = model->variables.at[i].start;
    }
    hs_explorer_number(model->explorer, &orbit, (HsTuple){.a = (uint32_t)first});
    for (uint32_t i = 0; values != NULL && i < orbit.list.count && i < most; i++) {
        values[variable] = (int32_t)orbit.list.at[i].a;
        isolate(partition, variable, values[variable]);
        hs_forget_values(&model->terms);
        for (uint32_t k = 0; k < writes->count && orbit.list.count < most; k++) {
            int64_t next =
                hs_term_value(&model->terms, model->steps.at[writes->at[k]].value, values);
            if (next != HS_NO_VALUE) {
                hs_explorer_number(model->explorer, &orbit, (HsTuple){.a = (uint32_t)next});
            }
        }
    }
    hs_forget_values(&model->terms);
    sort_cuts(&partition->of[variable].cuts);
    hs_tuples_free(&orbit);
    hs_free(NULL, values);
}

// Its values do not lie side by side, as a counter's do.
static bool is_scattered(const HsModelVariable *variable)
{
    return variable->is_computed && (variable->scale != HS_WHOLE || variable->is_string);
}

// ---- The first classes ----

typedef struct {
    HsPartition *partition;
    bool *seen;       // For each term.
    uint32_t *places; // For each variable, the step at which it is first read or written, plus 1.
    uint32_t step;
} Survey;

static void note_place(Survey *survey, uint32_t variable)
{
    if (survey->places[variable] == 0) {
        survey->places[variable] = survey->step + 1;
    }
}

static void note_term(Survey *survey, HsTerm term)
{
    HsPartition *partition = survey->partition;
    const HsTerms *terms = &partition->model->terms;
    HsTermParts parts = hs_parts(terms, term);
    if (survey->seen[term]) {
        return;
    }
    survey->seen[term] = true;
    if (hs_is_simple_test(terms, parts)) {
        uint32_t variable = hs_parts(terms, parts.a).a;
        add_cut(partition, variable, hs_constant_value(terms, parts.b));
        add_cut(partition, variable,
                (int64_t)hs_constant_value(terms, parts.b) + (parts.op == HS_TERM_EQUAL));
    } else if (parts.op == HS_TERM_VARIABLE) {
        partition->of[parts.a].is_number = true;
    } else if (parts.op > HS_TERM_UNKNOWN) {
        note_term(survey, parts.a);
        note_term(survey, parts.b);
    }
}

static void survey_model(Survey *survey)
{
    HsPartition *partition = survey->partition;
    const HsModel *model = partition->model;
    for (uint32_t i = 0; i < model->edges.count; i++) {
        note_term(survey, model->edges.at[i].guard);
    }
    for (uint32_t i = 0; i < model->rules.count; i++) {
        note_term(survey, model->rules.at[i]);
    }
    for (survey->step = 0; survey->step < model->steps.count; survey->step++) {
        const HsFlowStep *step = &model->steps.at[survey->step];
        if (hs_writes(step)) {
            note_term(survey, step->value);
            note_place(survey, step->variable);
        }
    }
    for (uint32_t i = 0; i < model->steps.count; i++) {
        const HsFlowStep *step = &model->steps.at[i];
        if (step->kind == HS_FLOW_ASSIGN && partition->of[step->variable].is_number &&
            hs_term_is(&model->terms, step->value, HS_TERM_CONSTANT)) {
            isolate(partition, step->variable, hs_constant_value(&model->terms, step->value));
        }
    }
}

static void make_first_classes(HsPartition *partition, uint32_t variable)
{
    const HsModelVariable *bounds = &partition->model->variables.at[variable];
    HsClasses *classes = &partition->of[variable];
    int64_t range = (int64_t)bounds->high - bounds->low + 1;
    classes->is_number |= bounds->stride != 0;
    if (classes->is_number) {
        isolate(partition, variable, bounds->start);
    }
    sort_cuts(&classes->cuts);
    if (is_scattered(bounds)) {
        isolate_orbit(partition, variable, bounds->start, ORBIT);
    } else if (classes->is_number &&
               (range <= SMALL_RANGE || (bounds->stride == 0 && range <= FIRST_WINDOW))) {
        fill_window(partition, variable, bounds->low, bounds->high, FIRST_WINDOW + 2);
    } else if (classes->is_number && bounds->stride != 0 && classes->cuts.count > 0) {
        fill_window(partition, variable, classes->cuts.at[0],
                    classes->cuts.at[classes->cuts.count - 1] - 1, FIRST_WINDOW);
    }
    uint32_t spare = classes->is_number
                         ? bits_for(range < 1 << NUMBER_BITS ? (uint64_t)range : 1 << NUMBER_BITS)
                         : 0;
    uint32_t needed = bits_for(classes->cuts.count + 1);
    classes->bits.count = spare > needed ? spare : needed;
    for (uint32_t i = 0; i < classes->cuts.count; i++) {
        PUSH(partition->model->explorer, classes->first_cuts, classes->cuts.at[i]);
    }
}

static int compare_ranks(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

// What many units write goes near the root, as does what says which of many lines is picked. The
// rest follow the story, so that each character's flags and visits lie together.
static void give_out_bits(HsPartition *partition, const uint32_t *places)
{
    enum { MANY_WRITERS = 3 };
    const HsModel *model = partition->model;
    HS_ARRAY(uint64_t) ranks = {0};
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const HsModelVariable *variable = &model->variables.at[i];
        bool is_shared = variable->writers.count > MANY_WRITERS ||
                         (variable->writers.count > 1 && variable->stride != 0);
        uint32_t rank = variable->kind == HS_OF_ZONE || hs_is_pick_draw(variable) ? 0
                        : is_shared                                               ? 1
                                                                                  : places[i] + 1;
        if (variable->used) {
            make_first_classes(partition, i);
            PUSH(model->explorer, ranks, (uint64_t)rank << 32 | i);
        }
    }
    if (ranks.count > 0) {
        qsort(ranks.at, ranks.count, sizeof *ranks.at, compare_ranks);
    }
    for (uint32_t i = 0; i < ranks.count; i++) {
        HsBits *bits = &partition->of[(uint32_t)ranks.at[i]].bits;
        bits->first = 2 * partition->owners.count;
        for (uint32_t k = 0; k < bits->count; k++) {
            PUSH(model->explorer, partition->owners, (uint32_t)ranks.at[i]);
        }
    }
    hs_free(NULL, ranks.at);
}

bool hs_partition_open(HsPartition *partition, HsModel *model)
{
    HsExplorer *explorer = model->explorer;
    *partition = (HsPartition){
        .model = model,
        .of = hs_explorer_scratch(explorer, model->variables.count, sizeof(HsClasses))};
    Survey survey = {partition,
                     hs_explorer_scratch(explorer, model->terms.table.list.count, sizeof(bool)),
                     hs_explorer_scratch(explorer, model->variables.count, sizeof(uint32_t)), 0};
    if (partition->of != NULL && survey.seen != NULL && survey.places != NULL) {
        survey_model(&survey);
        give_out_bits(partition, survey.places);
    }
    hs_free(NULL, survey.seen);
    hs_free(NULL, survey.places);
    return !explorer->failed;
}

void hs_partition_close(HsPartition *partition)
{
    for (uint32_t i = 0; partition->of != NULL && i < partition->model->variables.count; i++) {
        hs_free(NULL, partition->of[i].cuts.at);
        hs_free(NULL, partition->of[i].first_cuts.at);
    }
    hs_free(NULL, partition->of);
    hs_free(NULL, partition->owners.at);
    hs_free(NULL, partition->widened.at);
}

// ---- Looking up ----

uint32_t hs_class_of(const HsPartition *partition, uint32_t variable, int32_t value)
{
    const HsCuts *cuts = &partition->of[variable].cuts;
    uint32_t low = 0;
    for (uint32_t high = cuts->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        *(cuts->at[middle] <= value ? &low : &high) = middle + (cuts->at[middle] <= value);
    }
    return low;
}

HsRange hs_class_range(const HsPartition *partition, uint32_t variable, uint32_t number)
{
    const HsCuts *cuts = &partition->of[variable].cuts;
    const HsModelVariable *bounds = &partition->model->variables.at[variable];
    return hs_values_between(bounds, number > 0 ? cuts->at[number - 1] : INT32_MIN,
                             number < cuts->count ? cuts->at[number] - 1 : INT32_MAX);
}

HsRange hs_class_around(const HsPartition *partition, uint32_t variable, int32_t value)
{
    return hs_class_range(partition, variable, hs_class_of(partition, variable, value));
}

HsBits hs_used_bits(const HsPartition *partition, uint32_t variable)
{
    HsBits bits = partition->of[variable].bits;
    uint32_t needed = bits_for(partition->of[variable].cuts.count + 1);
    return (HsBits){bits.first + 2 * (bits.count - needed), needed};
}

// ---- Widening ----

bool hs_widen(HsPartition *partition, uint32_t variable, int32_t value)
{
    HsClasses *classes = &partition->of[variable];
    HsCuts *cuts = &classes->cuts;
    uint32_t before = cuts->count;
    int64_t room = ((int64_t)1 << classes->bits.count) - 1;
    HsRange range = hs_class_around(partition, variable, value);
    if (!classes->is_number || before == 0 || range.low == range.high ||
        classes->widenings == MOST_WIDENINGS) {
        return false;
    }
    int64_t margin = ((int64_t)cuts->at[before - 1] - cuts->at[0]) / 2 + 2;
    int64_t low = value < cuts->at[0] ? value - margin : range.low;
    int64_t high = value >= cuts->at[before - 1] ? value + margin : range.high;
    if (!is_scattered(&partition->model->variables.at[variable])) {
        fill_window(partition, variable, low, high, room - before + 2);
    }
    if (cuts->count == before && before + 2 <= room) {
        uint32_t most = partition->model->variables.at[variable].is_computed ? ORBIT : 1;
        uint32_t spare = (uint32_t)(room - before) / 2;
        isolate_orbit(partition, variable, value, most < spare ? most : spare);
    }
    cuts->count = cuts->count > room ? (uint32_t)room : cuts->count;
    classes->widenings++;
    partition->version++;
    PUSH(partition->model->explorer, partition->widened, variable);
    return true;
}

void hs_narrow(HsPartition *partition)
{
    for (; partition->widened.count > 0; partition->version++) {
        HsClasses *classes = &partition->of[partition->widened.at[--partition->widened.count]];
        classes->widenings = 0;
        for (classes->cuts.count = 0; classes->cuts.count < classes->first_cuts.count;
             classes->cuts.count++) {
            classes->cuts.at[classes->cuts.count] = classes->first_cuts.at[classes->cuts.count];
        }
    }
}
