#include "qa/prove/sums.h"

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
    return sources.count == 1 && model->sources.at[sources.first] > step
               ? model->sources.at[sources.first]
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

// One step that writes a counter.
typedef struct {
    uint32_t counter, bit; // The bit is HS_NONE if it may happen more than once.
    uint32_t block;
    int32_t amount;
} Change;

static bool implies(const HsTerms *terms, HsTerm guard, HsTerm wanted, int depth)
{
    HsTermParts parts = hs_parts(terms, guard);
    return guard == wanted || (parts.op == HS_TERM_AND && depth > 0 &&
                               (implies(terms, parts.a, wanted, depth - 1) ||
                                implies(terms, parts.b, wanted, depth - 1)));
}

// Whether the only way to the step tests that the bit is clear, and leaves it so.
static bool needs_clear(HsModel *model, uint32_t step, uint32_t bit)
{
    enum { MOST_STEPS = 64, MOST_DEPTH = 6 };
    HsTerm clear =
        hs_term(&model->terms, HS_TERM_EQUAL, hs_variable_term(&model->terms, bit), HS_NEVER);
    for (int i = 0; i < MOST_STEPS && only_source(model, step) != HS_NONE; i++) {
        uint32_t source = only_source(model, step);
        const HsFlowEdge *edge = hs_edges_of(model, source);
        while (edge->to != step) {
            edge++;
        }
        if (model->steps.at[source].kind == HS_FLOW_ASSIGN &&
            model->steps.at[source].variable == bit) {
            return false;
        }
        if (implies(&model->terms, edge->guard, clear, MOST_DEPTH)) {
            return true;
        }
        step = source;
    }
    return false;
}

static uint32_t find_bit(HsModel *model, const bool *one_time, const uint32_t *blocks,
                         uint32_t block)
{
    enum { MOST_STEPS = 64 };
    for (uint32_t i = block + 1; i-- > 0 && blocks[i] == block && block - i < MOST_STEPS;) {
        const HsFlowStep *step = &model->steps.at[i];
        if (step->kind == HS_FLOW_ASSIGN && one_time[step->variable] &&
            needs_clear(model, block, step->variable)) {
            return step->variable;
        }
    }
    return HS_NONE;
}

static int compare_changes(const void *left, const void *right)
{
    const Change *a = left;
    const Change *b = right;
    int by_counter = (a->counter > b->counter) - (a->counter < b->counter);
    int by_bit = (a->bit > b->bit) - (a->bit < b->bit);
    return by_counter != 0 ? by_counter
           : by_bit != 0   ? by_bit
                           : (a->block > b->block) - (a->block < b->block);
}

// `changes` are all those of one counter, and `writes` counts the steps that write each variable.
static void add_sum(HsModel *model, const Change *changes, uint32_t count, const uint32_t *writes)
{
    HsModelVariable *counter = &model->variables.at[changes->counter];
    HsSum sum = {changes->counter, true, {model->summands.count, 0}};
    int64_t low = counter->start;
    int64_t high = counter->start;
    for (uint32_t i = 0, end = 1; i < count; i = end++) {
        bool regular = changes[i].bit != HS_NONE;
        for (; end < count && changes[end].bit == changes[i].bit; end++) {
            regular &= changes[end].amount == changes[i].amount &&
                       changes[end].block != changes[end - 1].block;
        }
        regular = regular && writes[changes[i].bit] == end - i;
        sum.exact &= regular;
        if (regular) {
            PUSH(model->explorer, model->summands, (HsSummand){changes[i].bit, changes[i].amount});
            sum.summands.count++;
            *(changes[i].amount < 0 ? &low : &high) += changes[i].amount;
        }
    }
    sum.exact &= low > -HS_EXACT_UP_TO && high < HS_EXACT_UP_TO;
    if (sum.exact) {
        counter->low = (int32_t)low;
        counter->high = (int32_t)high;
    }
    if (sum.summands.count > 0) {
        PUSH(model->explorer, model->sums, sum);
    }
}

void hs_find_sums(HsModel *model, const bool *one_time)
{
    HsExplorer *explorer = model->explorer;
    uint32_t *blocks = find_blocks(model);
    uint32_t *writes = hs_explorer_scratch(explorer, model->variables.count, sizeof *writes);
    HS_ARRAY(Change) changes = {0};
    for (uint32_t i = 0; blocks != NULL && writes != NULL && i < model->steps.count; i++) {
        const HsFlowStep *step = &model->steps.at[i];
        if (step->kind != HS_FLOW_ASSIGN) {
            continue;
        }
        int32_t amount = hs_amount_added(model, step);
        writes[step->variable]++;
        if (model->variables.at[step->variable].stride != 0) {
            uint32_t bit = amount != 0 ? find_bit(model, one_time, blocks, blocks[i]) : HS_NONE;
            PUSH(explorer, changes, (Change){step->variable, bit, blocks[i], amount});
        }
    }
    if (changes.count > 0) {
        qsort(changes.at, changes.count, sizeof *changes.at, compare_changes);
    }
    for (uint32_t i = 0, end = 1; writes != NULL && i < changes.count; i = end++) {
        while (end < changes.count && changes.at[end].counter == changes.at[i].counter) {
            end++;
        }
        add_sum(model, &changes.at[i], end - i, writes);
    }
    hs_free(NULL, changes.at);
    hs_free(NULL, writes);
    hs_free(NULL, blocks);
}
