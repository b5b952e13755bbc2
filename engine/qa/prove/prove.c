#include "qa/prove/prove.h"

#include "qa/explore/actions.h"
#include "qa/explore/findings.h"
#include "qa/explore/guided.h"
#include "qa/explore/traces.h"
#include "qa/prove/hunt.h"
#include "qa/prove/locks.h"
#include "qa/prove/rules.h"
#include "qa/prove/seek.h"
#include "qa/prove/traps.h"

#include <stdlib.h>
#include <string.h>

// In the order that they are asked.
typedef enum {
    ASK_OUTSIDE,
    ASK_NODE,
    ASK_ENDING,
    ASK_DEAD_END,
    ASK_ERROR,
    ASK_RULE,
    ASK_TRAPS,
    ASK_SOFT_LOCKS
} Ask;

typedef struct {
    Ask ask;
    uint32_t subject; // The rule or the unit.
    HsNodeRef at;
    HsProofGoal goal;
    uint32_t order; // Of its nearest step, in the relaxation of a new game.
    bool decided;
    const char *cause; // More work would not help if it has one.
} Question;

typedef struct {
    HsProver prover;
    HsTuples keys; // Numbered like `questions`, until they are sorted.
    HS_ARRAY(Question) questions;
    const char *blind; // Why nothing can be refuted, or NULL.
    uint32_t stuck;    // See hs_find_soft_locks().
} Agenda;

// ---- Listing the questions ----

static void add_question(Agenda *agenda, Ask ask, uint32_t subject, HsNodeRef at, uint32_t step)
{
    HsExplorer *explorer = agenda->prover.explorer;
    uint32_t number = hs_explorer_number(explorer, &agenda->keys, (HsTuple){ask, subject, 0, 0});
    if (number == agenda->questions.count) {
        PUSH(explorer, agenda->questions,
             (Question){.ask = ask,
                        .subject = subject,
                        .at = at,
                        .goal = {.at_steps = HS_FULL, .before = HS_FULL}});
    }
    if (step != HS_NONE && !explorer->failed) {
        PUSH(explorer, agenda->questions.at[number].goal.steps, step);
    }
}

static void ask_about_step(Agenda *agenda, uint32_t number)
{
    HsExplorer *explorer = agenda->prover.explorer;
    const HsFlowStep *step = &agenda->prover.model.steps.at[number];
    uint32_t node = step->at.config != NULL ? hs_node_index(explorer, step->at) : HS_NONE;
    HsNodeRef target = {explorer->options.target, explorer->options.target_node};
    if (step->kind == HS_FLOW_ENTER) {
        explorer->refuted[node] = false;
    }
    if (step->kind == HS_FLOW_OUTSIDE) {
        add_question(agenda, ASK_OUTSIDE, node, step->at, number);
    } else if (step->kind == HS_FLOW_ENTER &&
               (target.config == NULL || hs_same_node(step->at, target))) {
        add_question(agenda, ASK_NODE, node, step->at, number);
    } else if (target.config != NULL) {
        return;
    } else if (step->kind == HS_FLOW_ENDING) {
        add_question(agenda, ASK_ENDING, node, step->at, number);
    } else if (step->kind == HS_FLOW_FAULT) {
        add_question(agenda, step->variable == HS_FAULT_ERROR ? ASK_ERROR : ASK_DEAD_END, node,
                     step->at, number);
    } else if (step->is_menu) {
        add_question(agenda, ASK_TRAPS, step->unit, step->at, HS_NONE);
    }
}

static int compare_questions(const void *left, const void *right)
{
    const Question *a = left;
    const Question *b = right;
    uint32_t keys[][2] = {{a->ask, b->ask}, {a->order, b->order}, {a->subject, b->subject}};
    size_t i = 0;
    while (i + 1 < HS_COUNT(keys) && keys[i][0] == keys[i][1]) {
        i++;
    }
    return (keys[i][0] > keys[i][1]) - (keys[i][0] < keys[i][1]);
}

// A gate is asked about before what lies behind it.
static void sort_questions(Agenda *agenda)
{
    const HsRelaxation *relaxation = &agenda->prover.relaxation;
    for (uint32_t i = 0; i < agenda->questions.count; i++) {
        Question *question = &agenda->questions.at[i];
        uint32_t nearest = hs_nearest_step(relaxation, &question->goal.steps);
        question->order = nearest != HS_NONE ? hs_relaxed_order(relaxation, nearest) : 0;
    }
    if (agenda->questions.count > 0) {
        qsort(agenda->questions.at, agenda->questions.count, sizeof(Question), compare_questions);
    }
}

static void list_questions(Agenda *agenda)
{
    HsExplorer *explorer = agenda->prover.explorer;
    // A node that the model has no step for cannot be reached.
    memset(explorer->refuted, true, explorer->result->node_count);
    for (uint32_t i = 0; i < agenda->prover.model.steps.count; i++) {
        ask_about_step(agenda, i);
    }
    for (uint32_t i = 0; explorer->options.target == NULL && i < explorer->story->always.count;
         i++) {
        if (hs_can_test_rule(explorer, i)) {
            add_question(agenda, ASK_RULE, i, (HsNodeRef){0}, HS_NONE);
        }
    }
    if (explorer->options.target == NULL && hs_story_has_ending(explorer->world)) {
        add_question(agenda, ASK_SOFT_LOCKS, 0, (HsNodeRef){0}, HS_NONE);
    }
    sort_questions(agenda);
}

// ---- Asking ----

static bool is_witnessed(HsProver *prover, const void *user)
{
    const Question *question = user;
    const HsExplorer *explorer = prover->explorer;
    HsNodeRef at = question->at;
    HsFault fault = {.kind = question->ask == ASK_ERROR ? HS_FAULT_ERROR : HS_FAULT_DEAD_END,
                     .config = at.config,
                     .node = at.node};
    switch (question->ask) {
    case ASK_NODE: return explorer->reached[question->subject] != 0;
    case ASK_ENDING:
        return hs_names_find(&explorer->ending_names,
                             hs_program_string(
                                 at.config, hs_node_extra(at.config, at.node)->ending)) != HS_NONE;
    case ASK_DEAD_END:
    case ASK_ERROR: return hs_fault_trace(explorer, fault) != HS_NONE;
    default: return false;
    }
}

static bool is_anything(HsProver *prover, const void *user)
{
    (void)prover, (void)user;
    return true;
}

static bool are_all_in(const HsNumbers *steps, const bool *marked)
{
    uint32_t i = 0;
    while (i < steps->count && marked[steps->at[i]]) {
        i++;
    }
    return i == steps->count;
}

// What only these steps lead to is dead too, which spares a proof for each node behind a gate.
static void bury(HsProver *prover, const Question *question)
{
    for (uint32_t i = 0; i < question->goal.steps.count; i++) {
        prover->dead[question->goal.steps.at[i]] = true;
    }
    if (question->ask == ASK_NODE) {
        hs_rule_out_steps(prover, prover->dead);
    }
}

// What guided play could not find may have kept it from much else.
static void play_on(HsProver *prover)
{
    enum { MOST_MOVES = 100000 };
    if (hs_leave_talk(prover->player)) {
        hs_add_sample(prover, true);
        hs_play_guided(prover->player,
                       &(HsGuide){.seed = hs_random(&prover->random), .most_work = MOST_MOVES});
    }
}

// Most questions fall to a short search with sets. A hunt finds most of the ways that are left.
static HsVerdict decide_steps(HsProver *prover, const Question *question)
{
    if (are_all_in(&question->goal.steps, prover->dead)) {
        return HS_REFUTED;
    }
    HsGoalTest *is_met = question->ask == ASK_OUTSIDE ? is_anything : is_witnessed;
    HsPlan plan = {0};
    HsVerdict verdict = hs_seek_briefly(prover, &question->goal, &plan, is_met, question);
    if (verdict == HS_OPEN &&
        hs_hunt(prover, &question->goal.steps, hs_work_left(prover) / 8, is_met, question)) {
        verdict = HS_WITNESSED;
        play_on(prover);
    }
    if (verdict == HS_OPEN && prover->cause == NULL) {
        verdict = hs_seek(prover, &question->goal, &plan, is_met, question);
    }
    hs_plan_free(&plan);
    if (verdict == HS_REFUTED) {
        bury(prover, question);
    }
    // What lies just past this goal is often the next question.
    if (verdict == HS_WITNESSED && hs_leave_talk(prover->player)) {
        hs_add_sample(prover, true);
    }
    return verdict;
}

static const char *describe_outside(HsExplorer *explorer, HsNodeRef at)
{
    HsBuffer text = {0};
    uint32_t number = 0;
    hs_buffer_format(&text,
                     "the prover cannot follow a talk past %s/%s, where it recurses, loops with no "
                     "menu, or goes to a place that is worked out as it runs",
                     at.config->name, hs_node_id(at.config, at.node));
    return hs_explorer_keep_text(explorer, &explorer->steps, &text, &number);
}

static void ask(Agenda *agenda, Question *question)
{
    HsProver *prover = &agenda->prover;
    if (agenda->blind != NULL && question->ask >= ASK_TRAPS) {
        return;
    }
    prover->cause = NULL;
    hs_sets_recover();
    hs_narrow(&prover->abstraction.partition);
    hs_hide_all(&prover->abstraction);
    HsVerdict verdict = question->ask == ASK_SOFT_LOCKS ? hs_find_soft_locks(prover, &agenda->stuck)
                        : question->ask == ASK_TRAPS    ? hs_find_traps(prover, question->subject)
                        : question->ask == ASK_RULE
                            ? hs_find_rule_breakers(prover, question->subject)
                            : decide_steps(prover, question);
    question->cause = hs_sets_overflowed() ? "its sets of states grew past the prover's memory"
                      : hs_in_time(prover) ? prover->cause
                                           : NULL;
    question->decided = verdict == HS_REFUTED;
    if (question->ask == ASK_OUTSIDE && !question->decided) {
        agenda->blind = describe_outside(prover->explorer, question->at);
    }
    if (question->ask == ASK_NODE) {
        prover->explorer->refuted[question->subject] = question->decided;
    }
}

static const HsFaultKind fault_kinds[] = {[ASK_DEAD_END] = HS_FAULT_DEAD_END,
                                          [ASK_ERROR] = HS_FAULT_ERROR,
                                          [ASK_RULE] = HS_FAULT_BROKEN_RULE,
                                          [ASK_TRAPS] = HS_FAULT_TRAP,
                                          [ASK_SOFT_LOCKS] = HS_FAULT_SOFT_LOCK};

// Whether it has its answer, and only asks where else the same goes wrong.
static bool asks_for_more(const HsExplorer *explorer, const Question *question)
{
    for (uint32_t i = 0; i < explorer->result->faults.count; i++) {
        const HsFault *fault = &explorer->result->faults.at[i];
        if (fault->kind == fault_kinds[question->ask] &&
            (question->ask == ASK_SOFT_LOCKS ||
             (question->ask == ASK_RULE &&
              strcmp(fault->rule, explorer->story->always.at[question->subject].text) == 0))) {
            return true;
        }
    }
    return false;
}

// Marks the steps that cannot be reached without those of a question that has stayed open.
static void close_gate(HsProver *prover, const Question *question, bool *behind_gate)
{
    for (uint32_t i = 0; i < question->goal.steps.count; i++) {
        behind_gate[question->goal.steps.at[i]] = true;
    }
    hs_rule_out_steps(prover, behind_gate);
}

static bool is_open(Agenda *agenda, const Question *question)
{
    return !question->decided && !is_witnessed(&agenda->prover, question);
}

// Each question gets up to `share`, so that a hard one cannot starve the rest. One that lies behind
// a hard one is likely to be as hard, and gets less.
static void ask_all(Agenda *agenda, uint64_t share, uint64_t most_work, bool is_first)
{
    enum { FOR_OUTSIDE = 4, BEHIND_A_GATE = 64 };
    HsProver *prover = &agenda->prover;
    bool *behind_gate =
        hs_explorer_scratch(prover->explorer, prover->model.steps.count, sizeof(bool));
    for (uint32_t i = 0; behind_gate != NULL && i < agenda->questions.count; i++) {
        Question *question = &agenda->questions.at[i];
        Ask kind = question->ask;
        if (!is_open(agenda, question) || question->cause != NULL ||
            (kind == ASK_OUTSIDE && agenda->blind != NULL) ||
            (!is_first && kind >= ASK_RULE && asks_for_more(prover->explorer, question))) {
            continue;
        }
        bool waits = kind < ASK_RULE && are_all_in(&question->goal.steps, behind_gate);
        prover->deadline = most_work;
        hs_limit_work(prover, kind == ASK_OUTSIDE ? FOR_OUTSIDE * share
                              : waits             ? share / BEHIND_A_GATE
                                                  : share);
        ask(agenda, question);
        if (kind == ASK_NODE && !waits && is_open(agenda, question)) {
            close_gate(prover, question, behind_gate);
        }
    }
    hs_free(NULL, behind_gate);
}

static bool may_end(const Agenda *agenda)
{
    for (uint32_t i = 0; i < agenda->questions.count; i++) {
        if (agenda->questions.at[i].ask == ASK_ENDING && !agenda->questions.at[i].decided) {
            return true;
        }
    }
    return false;
}

static void report(Agenda *agenda)
{
    HsExplorer *explorer = agenda->prover.explorer;
    if (agenda->blind != NULL) {
        memset(explorer->refuted, false, explorer->result->node_count);
        hs_leave_undecided(explorer, agenda->blind);
        return;
    }
    if (agenda->stuck != HS_NONE && !hs_has_fault(explorer, HS_FAULT_SOFT_LOCK)) {
        explorer->result->lock_may_be_late = may_end(agenda);
        hs_add_fault_after(explorer, HS_FAULT_SOFT_LOCK, NULL,
                           explorer->result->lock_may_be_late ? agenda->stuck : 0);
    }
    for (uint32_t i = 0; i < agenda->questions.count; i++) {
        const Question *question = &agenda->questions.at[i];
        if (!is_open(agenda, question)) {
            continue;
        }
        if (question->ask >= ASK_RULE && asks_for_more(explorer, question)) {
            explorer->result->may_have_more[fault_kinds[question->ask]] = true;
            continue;
        }
        const char *kind = question->ask == ASK_NODE ? "node"
                           : question->ask == ASK_ENDING
                               ? "ending"
                               : hs_fault_name(fault_kinds[question->ask]);
        hs_add_undecided(
            explorer, kind, question->at,
            question->ask == ASK_RULE ? explorer->story->always.at[question->subject].text : NULL,
            question->cause != NULL ? question->cause : "the prover's budget of work ran out");
    }
}

// ---- The whole ----

static void sample_games(HsProver *prover, const HsNumbers *games)
{
    enum { SAMPLES_A_GAME = 8 };
    HsPlayer *player = prover->player;
    HsMoves moves = {0};
    for (uint32_t i = 0; i < games->count; i++) {
        hs_trace_moves(prover->explorer, games->at[i], &moves);
        hs_player_rewind(player, player->start);
        for (uint32_t k = 0, next = 0; k < moves.count && hs_play_move(player, moves.at[k]); k++) {
            if (player->at.stop == HS_AT_REST && (k >= next || k + 1 == moves.count)) {
                hs_add_sample(prover, k + 1 == moves.count);
                next = k + moves.count / SAMPLES_A_GAME;
            }
        }
    }
    hs_free(NULL, moves.at);
}

static void answer_questions(Agenda *agenda, const HsNumbers *games, uint64_t most_work)
{
    HsProver *prover = &agenda->prover;
    sample_games(prover, games);
    list_questions(agenda);
    uint64_t deadline = hs_prover_work(prover) + most_work;
    if (!prover->explorer->failed) {
        ask_all(agenda, most_work / 32, deadline, true);
        ask_all(agenda, most_work / 8, deadline, false);
        ask_all(agenda, most_work / 2, deadline, false);
        report(agenda);
    }
}

void hs_prove(HsPlayer *player, const HsNumbers *games, uint64_t most_work)
{
    Agenda agenda = {.stuck = HS_NONE};
    HsProver *prover = &agenda.prover;
    if (hs_prover_open(prover, player)) {
        answer_questions(&agenda, games, most_work);
    } else {
        hs_leave_undecided(player->explorer, prover->model.too_large != NULL
                                                 ? prover->model.too_large
                                                 : "the prover ran out of memory");
    }
    for (uint32_t i = 0; i < agenda.questions.count; i++) {
        hs_free(NULL, agenda.questions.at[i].goal.steps.at);
    }
    hs_prover_close(prover);
    hs_tuples_free(&agenda.keys);
    hs_free(NULL, agenda.questions.at);
}
