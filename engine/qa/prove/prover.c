#include "qa/prove/prover.h"

#include "qa/prove/decimals.h"
#include "qa/prove/differences.h"
#include "qa/prove/repeats.h"
#include "qa/prove/simplify.h"
#include "qa/prove/sums.h"
#include "qa/prove/units.h"

enum { WORK_IN_A_MOVE = 8, WORK_BETWEEN_REPORTS = 200000, MOST_SAMPLE_VALUES = 16 << 20 };

uint64_t hs_prover_work(const HsProver *prover)
{
    return hs_sets_work() + prover->abstraction.work + prover->model.work / 8 +
           WORK_IN_A_MOVE * prover->explorer->work;
}

uint64_t hs_work_left(const HsProver *prover)
{
    uint64_t work = hs_prover_work(prover);
    return prover->deadline > work ? prover->deadline - work : 0;
}

uint64_t hs_limit_work(HsProver *prover, uint64_t work)
{
    uint64_t deadline = prover->deadline;
    prover->deadline = work < hs_work_left(prover) ? hs_prover_work(prover) + work : deadline;
    return deadline;
}

bool hs_in_time(HsProver *prover)
{
    uint64_t work = hs_prover_work(prover);
    if (work >= prover->next_report) {
        prover->next_report = work + WORK_BETWEEN_REPORTS;
        hs_explorer_goes_on(prover->explorer);
    }
    return work < prover->deadline && !hs_sets_overflowed() && !prover->explorer->stopped &&
           hs_model_is_sound(&prover->model);
}

void hs_read_state(HsProver *prover, int32_t *values)
{
    HsModel *model = &prover->model;
    for (uint32_t i = 0; i < model->variables.count; i++) {
        if (model->variables.at[i].used && model->variables.at[i].kind <= HS_OF_ZONE) {
            values[i] = hs_read_variable(model, i, prover->player->at.spot);
        }
    }
    prover->abstraction.work += model->variables.count / 8;
}

HsSample hs_present_state(HsProver *prover)
{
    const HsModel *model = &prover->model;
    int32_t *values = hs_explorer_scratch(prover->explorer, model->variables.count, sizeof *values);
    for (uint32_t i = 0; values != NULL && i < model->variables.count; i++) {
        values[i] = model->variables.at[i].start;
    }
    if (values != NULL) {
        hs_read_state(prover, values);
    }
    return (HsSample){hs_player_trace(prover->player), values, false};
}

void hs_add_sample(HsProver *prover, bool finished)
{
    HsSample sample = hs_present_state(prover);
    sample.finished = finished;
    if (sample.values == NULL) {
        return;
    }
    if (prover->samples.count > 1 &&
        (uint64_t)prover->samples.count * prover->model.variables.count > MOST_SAMPLE_VALUES) {
        // The new one takes the place of the last.
        hs_free(NULL, prover->samples.at[--prover->samples.count].values);
    }
    if (!HS_PUSH(NULL, prover->samples, sample)) {
        hs_free(NULL, sample.values);
        prover->explorer->failed = true;
    }
}

// ---- Opening ----

void hs_rule_out_steps(HsProver *prover, bool *marked)
{
    hs_relax(&prover->relaxation, (HsRelaxRequest){prover->origin.values, HS_NONE, marked, NULL});
    for (uint32_t i = 0; i < prover->model.steps.count && !prover->explorer->failed; i++) {
        marked[i] = !hs_may_reach(&prover->relaxation, i);
    }
}

// What the relaxation cannot give a variable, no game can.
static void tighten_bounds(HsProver *prover)
{
    for (uint32_t i = 0; i < prover->model.variables.count && !prover->explorer->failed; i++) {
        HsModelVariable *variable = &prover->model.variables.at[i];
        HsRange range = hs_variable_range(&prover->relaxation.gains, i);
        variable->low = range.low;
        variable->high = range.high;
    }
}

// Far out, a counter stops at its limit and leaves its stride, and a decimal rounds or overflows.
static bool relies_on_exactness(const HsModel *model)
{
    bool relies = model->terms.has_large_number;
    for (uint32_t i = 0; i < model->variables.count; i++) {
        const HsModelVariable *variable = &model->variables.at[i];
        int32_t limit =
            variable->scale == HS_WHOLE ? HS_EXACT_UP_TO : hs_decimal_key((float)HS_EXACT_UP_TO);
        relies |= (variable->stride > 1 || (variable->is_computed && !variable->is_string)) &&
                  (variable->low < -limit || variable->high > limit);
    }
    return relies;
}

// Returns false if that fails, or if there is a new lesson.
static bool build_model(HsProver *prover)
{
    HsExplorer *explorer = prover->explorer;
    HsModel *model = &prover->model;
    if (hs_model_open(model, explorer, &prover->lessons)) {
        hs_build_units(model);
    }
    if (prover->lessons.are_new) {
        return false;
    }
    hs_simplify(model, prover->player->at.spot);
    if (!hs_model_is_sound(model)) {
        return false;
    }
    hs_count_repeats(model);
    hs_find_sums(model);
    hs_add_sample(prover, false);
    prover->dead = hs_explorer_scratch(explorer, model->steps.count, sizeof *prover->dead);
    if (explorer->failed || !hs_relaxation_open(&prover->relaxation, model, HS_ALWAYS)) {
        return false;
    }
    prover->origin = prover->samples.at[0];
    for (uint32_t i = 0; i < model->steps.count; i++) {
        prover->dead[i] = model->steps.at[i].kind == HS_FLOW_NEVER;
    }
    hs_rule_out_steps(prover, prover->dead);
    tighten_bounds(prover);
    hs_learn_wide_counters(model);
    explorer->counts_stay_exact |= relies_on_exactness(model);
    return !prover->lessons.are_new;
}

static void drop_model(HsProver *prover)
{
    while (prover->samples.count > 0) {
        hs_free(NULL, prover->samples.at[--prover->samples.count].values);
    }
    hs_relaxation_close(&prover->relaxation);
    hs_model_close(&prover->model);
    hs_free(NULL, prover->dead);
    prover->relaxation = (HsRelaxation){0};
    prover->model = (HsModel){0};
    prover->dead = NULL;
}

bool hs_prover_open(HsProver *prover, HsPlayer *player)
{
    HsExplorer *explorer = player->explorer;
    HsModel *model = &prover->model;
    *prover = (HsProver){.explorer = explorer,
                         .player = player,
                         .lessons.cells = hs_explorer_scratch(
                             explorer, hs_cell_count(explorer->world), sizeof(HsCellLesson))};
    hs_player_rewind(player, player->start);
    while (!build_model(prover)) {
        if (!prover->lessons.are_new || !hs_model_is_sound(model)) {
            return false;
        }
        drop_model(prover);
        prover->lessons.are_new = false;
    }
    prover->weights = hs_explorer_scratch(explorer, model->steps.count, sizeof *prover->weights);
    return hs_walker_open(&prover->walker, model, prover->weights) &&
           hs_abstraction_open(&prover->abstraction, model);
}

void hs_prover_close(HsProver *prover)
{
    hs_abstraction_close(&prover->abstraction);
    hs_walker_close(&prover->walker);
    drop_model(prover);
    hs_free(NULL, prover->samples.at);
    hs_free(NULL, prover->lessons.cells);
    hs_free(NULL, prover->weights);
}
