#include "qa/explore/oracle.h"

#include "program/value.h"
#include "story/functions.h"

// Past these, only some values of a draw, or some scripts of a move, are tried.
enum {
    MOST_VALUES = 1000,
    SAMPLED_VALUES = 16,
    MOST_SCRIPTS = 20000,
    LONGEST_SCRIPT = 64,
    MOST_NODES = 200000
};

HsAnswers hs_listed_answers(const HsExplorer *explorer, const char *function)
{
    const HsHostFunction *listed = hs_find_function(explorer->story, function);
    return listed != NULL ? (HsAnswers){listed->values.at, listed->values.count} : (HsAnswers){0};
}

uint32_t hs_question_number(HsExplorer *explorer, const HearsayEvent *call)
{
    HsBuffer text = {0};
    uint32_t number = 0;
    hs_write_call(&text, call);
    hs_explorer_keep_text(explorer, &explorer->oracle.questions, &text, &number);
    if (number == explorer->oracle.functions.count) {
        PUSH(explorer, explorer->oracle.functions, hs_find_function(explorer->story, call->name));
    }
    return number;
}

void hs_write_answer(const HsExplorer *explorer, HsOracleChoice choice, HsBuffer *out)
{
    hs_buffer_format(out, "answer %s ", explorer->oracle.questions.list.at[choice.question]);
    hs_value_to_json(out, explorer->oracle.functions.at[choice.question]->values.at[choice.value]);
}

// ---- Deciding ----

static int32_t pick_at_random(HsOracle *oracle, HsOracleChoice choice)
{
    enum { NARROW = 8 };
    uint64_t count = (uint64_t)((int64_t)choice.high - choice.low) + 1;
    // The ends of a wide range are where its rare branches tend to be.
    uint32_t end = count > NARROW ? hs_random_below(&oracle->random, NARROW) : NARROW;
    return end < 2 ? (end == 0 ? choice.low : choice.high)
                   : (int32_t)(choice.low + (int64_t)(hs_random(&oracle->random) % count));
}

static int32_t decide_afresh(HsExplorer *explorer, HsOracleChoice choice)
{
    HsOracle *oracle = &explorer->oracle;
    choice.value = oracle->at_random ? pick_at_random(oracle, choice) : choice.low;
    for (uint32_t i = 0; oracle->at_random && i < oracle->wishes.count; i++) {
        HsOracleChoice *wish = &oracle->wishes.at[i];
        if (wish->question == choice.question && wish->low == choice.low &&
            wish->high == choice.high) {
            choice.value = wish->value;
            *wish = (HsOracleChoice){.low = 1}; // It matches nothing now.
            break;
        }
    }
    PUSH(explorer, oracle->said, choice);
    return choice.value;
}

static int32_t draw(void *user, int32_t low, int32_t high)
{
    HsExplorer *explorer = user;
    HsOracle *oracle = &explorer->oracle;
    while (oracle->cursor < oracle->said.count &&
           oracle->said.at[oracle->cursor].question != HS_NONE) {
        oracle->cursor++;
    }
    return oracle->cursor++ < oracle->said.count
               ? oracle->said.at[oracle->cursor - 1].value
               : decide_afresh(explorer, (HsOracleChoice){HS_NONE, 0, low, high});
}

static bool answer(void *user, const HearsayEvent *call, HearsayValue *result)
{
    HsExplorer *explorer = user;
    const HsOracleChoices *said = &explorer->oracle.said;
    HsAnswers answers = hs_listed_answers(explorer, call->name);
    int32_t which = 0;
    if (answers.count > 1) {
        uint32_t question = hs_question_number(explorer, call);
        uint32_t i = 0;
        while (i < said->count && said->at[i].question != question) {
            i++;
        }
        which = i < said->count
                    ? said->at[i].value
                    : decide_afresh(explorer,
                                    (HsOracleChoice){question, 0, 0, (int32_t)answers.count - 1});
    }
    *result = answers.count > 0 ? answers.at[which] : *result;
    return true;
}

void hs_use_oracle(HsExplorer *explorer, bool on)
{
    hs_set_draw_hook(explorer->world, on ? draw : NULL, explorer);
    explorer->failed |= on ? hearsay_define(explorer->world, NULL, answer, explorer) != HEARSAY_OK
                           : !hs_define_functions(explorer->story);
    hs_follow_script(explorer, 0);
}

// ---- Trying everything ----

HsScripts hs_begin_scripts(HsExplorer *explorer)
{
    HsOracle *oracle = &explorer->oracle;
    HsScripts scripts = {oracle->said.count, oracle->cursor, 0, oracle->at_random,
                         explorer->entered};
    oracle->cursor = oracle->said.count;
    oracle->at_random = false;
    return scripts;
}

void hs_end_scripts(HsExplorer *explorer, const HsScripts *scripts)
{
    HsOracle *oracle = &explorer->oracle;
    oracle->said.count = scripts->first;
    oracle->cursor = scripts->cursor;
    oracle->at_random = scripts->at_random;
}

bool hs_next_script(HsExplorer *explorer, HsScripts *scripts)
{
    HsOracle *oracle = &explorer->oracle;
    HsOracleChoices *said = &oracle->said;
    bool too_long = said->count - scripts->first > LONGEST_SCRIPT ||
                    explorer->entered - scripts->entered > MOST_NODES;
    while (said->count > scripts->first &&
           said->at[said->count - 1].value == said->at[said->count - 1].high) {
        said->count--;
    }
    if (said->count == scripts->first || too_long || ++scripts->count == MOST_SCRIPTS) {
        oracle->skipped |= said->count > scripts->first;
        hs_end_scripts(explorer, scripts);
        return false;
    }
    HsOracleChoice *last = &said->at[said->count - 1];
    int64_t width = (int64_t)last->high - last->low;
    int64_t next = last->value + (width < MOST_VALUES ? 1 : width / SAMPLED_VALUES);
    oracle->skipped |= width >= MOST_VALUES;
    last->value = next < last->high ? (int32_t)next : last->high;
    oracle->cursor = scripts->first;
    return true;
}

// ---- Scripts ----

uint32_t hs_extend_script(HsExplorer *explorer, uint32_t script, HsOracleChoice choice)
{
    HsTuples *scripts = &explorer->oracle.scripts;
    uint32_t number = hs_explorer_number(explorer, scripts,
                                         (HsTuple){choice.question, (uint32_t)choice.value,
                                                   (uint32_t)choice.low, (uint32_t)choice.high});
    number = hs_explorer_number(explorer, scripts, (HsTuple){script, number, 1, 0});
    return explorer->failed ? 0 : number + 1;
}

uint32_t hs_script_so_far(HsExplorer *explorer)
{
    const HsOracle *oracle = &explorer->oracle;
    uint32_t script = 0;
    for (uint32_t i = 0; i < (oracle->in_bark ? oracle->bark_began : oracle->said.count); i++) {
        script = hs_extend_script(explorer, script, oracle->said.at[i]);
    }
    return script;
}

void hs_read_script(HsExplorer *explorer, uint32_t script, HsOracleChoices *choices)
{
    const HsTuple *tuples = explorer->oracle.scripts.list.at;
    choices->count = 0;
    for (; script != 0; script = tuples[script - 1].a) {
        HsTuple choice = tuples[tuples[script - 1].b];
        PUSH(explorer, *choices,
             (HsOracleChoice){choice.a, (int32_t)choice.b, (int32_t)choice.c, (int32_t)choice.d});
    }
    for (uint32_t i = 0; i < choices->count / 2; i++) {
        HsOracleChoice swapped = choices->at[i];
        choices->at[i] = choices->at[choices->count - 1 - i];
        choices->at[choices->count - 1 - i] = swapped;
    }
}

void hs_follow_script(HsExplorer *explorer, uint32_t script)
{
    HsOracle *oracle = &explorer->oracle;
    oracle->said.count = oracle->cursor = 0;
    oracle->at_random = true;
    hs_read_script(explorer, script, &oracle->wishes);
}

uint32_t hs_script_answers(HsExplorer *explorer, uint32_t script)
{
    HsOracleChoices choices = {0};
    hs_read_script(explorer, script, &choices);
    script = 0;
    for (uint32_t i = 0; i < choices.count; i++) {
        script = choices.at[i].question != HS_NONE
                     ? hs_extend_script(explorer, script, choices.at[i])
                     : script;
    }
    hs_free(NULL, choices.at);
    return script;
}
