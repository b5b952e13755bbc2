#include "qa/prove/playback.h"

#include "qa/explore/oracle.h"

enum { MOST_TRIES = 200 };

// An answer comes before its move, and a draw within it. A pick's draw counts differently.
static void add_draw(HsModel *model, HsItinerary *itinerary, const HsModelVariable *variable,
                     int32_t value)
{
    HsTuple range = model->ranges.list.at[variable->detail];
    HsOracleChoice choice = {variable->kind == HS_OF_ANSWER ? variable->source : HS_NONE, value,
                             (int32_t)range.a, (int32_t)range.b};
    if (variable->kind == HS_OF_ANSWER) {
        itinerary->answers = hs_extend_script(model->explorer, itinerary->answers, choice);
    } else if (itinerary->moves.count > 0 && !hs_is_pick_draw(variable)) {
        HsMove *move = &itinerary->moves.at[itinerary->moves.count - 1].move;
        move->script = hs_extend_script(model->explorer, move->script, choice);
    }
}

void hs_extend_itinerary(HsModel *model, HsItinerary *itinerary, uint32_t step,
                         const HsFlowEdge *edge, int32_t value)
{
    const HsFlowStep *from = &model->steps.at[step];
    if (from->kind == HS_FLOW_ENTER && !from->in_bark && itinerary->moves.count > 0) {
        HsPlannedMove *move = &itinerary->moves.at[itinerary->moves.count - 1];
        move->signature = hs_sign_node(move->signature, from->at.node);
    } else if (from->kind == HS_FLOW_DRAW) {
        add_draw(model, itinerary, &model->variables.at[from->variable], value);
    }
    if (edge->move.kind != HS_MOVE_NONE) {
        HsPlannedMove planned = {edge->move, 0};
        planned.move.script = itinerary->answers;
        itinerary->answers = 0;
        PUSH(model->explorer, itinerary->moves, planned);
    }
}

// Where the dice have a say, it tries until the move enters the nodes that were planned.
static bool play_as_planned(HsProver *prover, HsPlannedMove planned, HsGoalTest *is_met,
                            const void *user)
{
    HsPlayer *player = prover->player;
    HsPosition before = player->at;
    for (int i = 0; i < MOST_TRIES && hs_play_move(player, planned.move); i++) {
        if (is_met != NULL ? is_met(prover, user)
                           : prover->explorer->signature == planned.signature) {
            return true;
        }
        bool drew = player->history.at[before.moves].move.script != 0;
        hs_player_rewind(player, before);
        if (!drew) {
            break;
        }
        // The path's draws may not be those that the runtime asks for first.
        planned.move.script = i == MOST_TRIES / 4
                                  ? hs_script_answers(prover->explorer, planned.move.script)
                                  : planned.move.script;
    }
    return false;
}

bool hs_play_itinerary(HsProver *prover, const HsItinerary *itinerary, HsGoalTest *is_met,
                       const void *user)
{
    for (uint32_t i = 0; i < itinerary->moves.count; i++) {
        // The last move goes on past the goal, unless that is where the player decides.
        if (!play_as_planned(prover, itinerary->moves.at[i],
                             i + 1 == itinerary->moves.count ? is_met : NULL, user)) {
            return is_met != NULL && is_met(prover, user);
        }
    }
    return is_met == NULL || is_met(prover, user);
}
