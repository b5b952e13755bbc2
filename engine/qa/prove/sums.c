#include "qa/prove/sums.h"

#include "qa/prove/repeats.h"

#include <stdlib.h>

// Whether it reads no variable but the one that it writes, and goes on to one step.
static bool can_share_block(const HsModel *model, uint32_t number)
{
    const HsFlowStep *step = &model->steps.at[number];
    return step->kind == HS_FLOW_ENTER ||
           (step->kind == HS_FLOW_ASSIGN &&
            (hs_term_is(&model->terms, step->value, HS_TERM_CONSTANT) ||
             hs_amount_added(model, step) != 0));
}

// HS_NONE unless exactly one edge leads to the step, and it is no unit's entry.
static uint32_t only_source(const HsModel *model, uint32_t step)
{
    HsList sources = model->steps.at[step].sources;
    return sources.count == 1 && model->sources.at[sources.first].step > step
               ? model->sources.at[sources.first].step
               : HS_NONE;
}

// For each step, the first of its block. A block's steps are numbered downward from there.
static uint32_t *find_blocks(const HsModel *model)
{
    uint32_t *blocks = hs_explorer_scratch(model->explorer, model->steps.count, sizeof *blocks);
    for (uint32_t i = model->steps.count; blocks != NULL && i-- > 0;) {
        bool joins = only_source(model, i) == i + 1 && can_share_block(model, i) &&
                     can_share_block(model, i + 1);
        blocks[i] = joins ? blocks[i + 1] : i;
    }
    return blocks;
}

void hs_find_twins(HsModel *model, const bool *plain, uint32_t *twins)
{
    HsExplorer *explorer = model->explorer;
    uint32_t *blocks = find_blocks(model);
    HsTuples histories = {0};
    for (uint32_t i = 0; i < model->variables.count; i++) {
        HsTuple start = {HS_NONE, (uint32_t)model->variables.at[i].start, plain[i] ? HS_NONE : i,
                         0};
        twins[i] = hs_explorer_number(explorer, &histories, start);
    }
    for (uint32_t i = model->steps.count; blocks != NULL && i-- > 0;) {
        const HsFlowStep *step = &model->steps.at[i];
        if (step->kind == HS_FLOW_ASSIGN) {
            twins[step->variable] = hs_explorer_number(
                explorer, &histories, (HsTuple){twins[step->variable], blocks[i], step->value, 1});
        }
    }
    uint32_t *first = hs_explorer_scratch(explorer, histories.list.count, sizeof *first);
    for (uint32_t i = 0; i < model->variables.count; i++) {
        if (first != NULL && first[twins[i]] == 0) {
            first[twins[i]] = i + 1;
        }
        twins[i] = first != NULL ? first[twins[i]] - 1 : i;
    }
    hs_tuples_free(&histories);
    hs_free(NULL, first);
    hs_free(NULL, blocks);
}

// ---- Sums ----

// One step that changes a counter. It happens at most once for each time that `mark` does.
typedef struct {
    uint32_t counter;
    uint32_t variable; // That `mark` raises past `threshold`. HS_NONE if there is no such step.
    int32_t threshold;
    uint32_t mark;
    HsRange amount;
} Change;

typedef struct {
    HsModel *model;
    uint32_t *blocks;
    HS_ARRAY(Change) changes;
} Finder;

static bool can_mark(const Finder *finder, uint32_t number)
{
    const HsFlowStep *step = &finder->model->steps.at[number];
    return step->kind == HS_FLOW_ASSIGN &&
           finder->model->variables.at[step->variable].never_falls &&
           hs_range_after(finder->model, step).low > step->before.high;
}

// A step in the same block, or else on the only way there.
static uint32_t find_mark(const Finder *finder, uint32_t step)
{
    enum { MOST_STEPS = 64 };
    uint32_t block = finder->blocks[step];
    for (uint32_t i = block + 1; i-- > 0 && finder->blocks[i] == block && block - i < MOST_STEPS;) {
        if (can_mark(finder, i)) {
            return i;
        }
    }
    step = only_source(finder->model, block);
    for (int i = 0; i < MOST_STEPS && step != HS_NONE; i++) {
        if (can_mark(finder, step)) {
            return step;
        }
        step = only_source(finder->model, step);
    }
    return HS_NONE;
}

static void add_change(Finder *finder, uint32_t number)
{
    const HsModel *model = finder->model;
    const HsFlowStep *step = &model->steps.at[number];
    int32_t amount = hs_amount_added(model, step);
    Change change = {step->variable, HS_NONE, 0, find_mark(finder, number), {amount, amount}};
    if (amount == 0) {
        change.amount = hs_any_value;
    } else if (change.mark == HS_NONE) {
        HsRange times = {0, step->times < HS_EXACT_UP_TO ? (int32_t)step->times : INT32_MAX};
        change.amount = hs_apply_to_ranges(HS_TERM_MULTIPLY, change.amount, times);
    } else {
        change.variable = model->steps.at[change.mark].variable;
        change.threshold = model->steps.at[change.mark].before.high;
        bool always = finder->blocks[change.mark] == finder->blocks[number];
        change.amount = always ? change.amount : hs_hull(change.amount, (HsRange){0, 0});
    }
    PUSH(model->explorer, finder->changes, change);
}

static int compare_changes(const void *left, const void *right)
{
    const Change *a = left;
    const Change *b = right;
    int64_t keys[][2] = {{a->counter, b->counter},
                         {a->variable, b->variable},
                         {a->threshold, b->threshold},
                         {a->mark, b->mark}};
    size_t i = 0;
    while (i + 1 < HS_COUNT(keys) && keys[i][0] == keys[i][1]) {
        i++;
    }
    return (keys[i][0] > keys[i][1]) - (keys[i][0] < keys[i][1]);
}

// The ways for the variable to come above the threshold. To start there is one.
static uint32_t count_crossings(const Finder *finder, uint32_t variable, int32_t threshold)
{
    const HsModel *model = finder->model;
    uint32_t count = model->variables.at[variable].start > threshold;
    const HsNumbers *writes = &model->variables.at[variable].writes;
    for (uint32_t i = 0; i < writes->count; i++) {
        const HsFlowStep *write = &model->steps.at[writes->at[i]];
        count += write->before.low <= threshold && hs_range_after(model, write).high > threshold;
    }
    return count;
}

// Takes the changes from `*next` on that have the same threshold. Only one of their marks can
// happen.
static HsSummand take_summand(const Finder *finder, uint32_t *next)
{
    const Change *changes = finder->changes.at;
    Change first = changes[*next];
    HsSummand summand = {first.variable, first.threshold, {1, 0}};
    HsRange amount = {0, 0};
    uint32_t marks = 0;
    for (bool more = true; more; ++*next) {
        const Change *after = &changes[*next + 1];
        more = *next + 1 < finder->changes.count && after->counter == first.counter &&
               after->variable == first.variable && after->threshold == first.threshold;
        amount = hs_apply_to_ranges(HS_TERM_ADD, amount, changes[*next].amount);
        if (!more || (after->mark != changes[*next].mark && first.variable != HS_NONE)) {
            summand.amount = hs_hull(summand.amount, amount);
            amount = (HsRange){0, 0};
            marks++;
        }
    }
    if (first.variable != HS_NONE &&
        marks < count_crossings(finder, first.variable, first.threshold)) {
        summand.amount = hs_hull(summand.amount, (HsRange){0, 0});
    }
    return summand;
}

// Takes the changes from `*next` on that have the same counter.
static void add_sum(const Finder *finder, uint32_t *next)
{
    HsModel *model = finder->model;
    uint32_t counter = finder->changes.at[*next].counter;
    int32_t start = model->variables.at[counter].start;
    HsSum sum = {counter, {start, start}, {model->summands.count, 0}};
    while (*next < finder->changes.count && finder->changes.at[*next].counter == counter) {
        HsSummand summand = take_summand(finder, next);
        if (summand.variable == HS_NONE) {
            sum.rest = hs_apply_to_ranges(HS_TERM_ADD, sum.rest, summand.amount);
        } else {
            PUSH(model->explorer, model->summands, summand);
            sum.summands.count++;
        }
    }
    if (sum.summands.count > 0) {
        PUSH(model->explorer, model->sums, sum);
    }
}

static void list_changes(Finder *finder)
{
    const HsModel *model = finder->model;
    for (uint32_t i = 0; i < model->steps.count; i++) {
        if (hs_writes(&model->steps.at[i]) &&
            model->variables.at[model->steps.at[i].variable].stride != 0) {
            add_change(finder, i);
        }
    }
    if (finder->changes.count > 0) {
        qsort(finder->changes.at, finder->changes.count, sizeof(Change), compare_changes);
    }
}

void hs_find_sums(HsModel *model)
{
    Finder finder = {.model = model, .blocks = find_blocks(model)};
    if (finder.blocks != NULL) {
        list_changes(&finder);
    }
    for (uint32_t next = 0; next < finder.changes.count && !model->explorer->failed;) {
        add_sum(&finder, &next);
    }
    hs_free(NULL, finder.changes.at);
    hs_free(NULL, finder.blocks);
}
