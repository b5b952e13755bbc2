#include "qa/prove/prover.h"

enum { WORK_IN_A_MOVE = 8, WORK_BETWEEN_REPORTS = 200000, MOST_SAMPLE_VALUES = 16 << 20 };

uint64_t hs_prover_work(const HsProver *prover)
{
    return hs_sets_work() + prover->abstraction.work + WORK_IN_A_MOVE * prover->explorer->work;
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

void hs_add_sample(HsProver *prover, bool finished)
{
    const HsModel *model = &prover->model;
    if ((uint64_t)prover->samples.count * model->variables.count > MOST_SAMPLE_VALUES) {
        // The new one takes the place of the last.
        HsSample *last = &prover->samples.at[prover->samples.count - 1];
        *last = (HsSample){hs_player_trace(prover->player), last->values, finished};
        hs_read_state(prover, last->values);
        return;
    }
    int32_t *values = hs_explorer_alloc(prover->explorer, model->variables.count, sizeof *values);
    for (uint32_t i = 0; values != NULL && i < model->variables.count; i++) {
        values[i] = model->variables.at[i].start;
    }
    if (values != NULL) {
        hs_read_state(prover, values);
        HsSample sample = {hs_player_trace(prover->player), values, finished};
        PUSH(prover->explorer, prover->samples, sample);
    }
}
