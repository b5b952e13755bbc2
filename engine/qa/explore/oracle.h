// oracle.h: stands in for the host's functions and the dice, and remembers what it said as a
// script.
//
// Within one move, the same question always gets the same answer, since a route can only change an
// answer between moves.
#ifndef HS_EXPLORE_ORACLE_H
#define HS_EXPLORE_ORACLE_H

#include "qa/explore/explorer.h"

// Puts the oracle in the place of the story's functions and dice, or takes it out again.
void hs_use_oracle(HsExplorer *explorer, bool on);

typedef struct {
    const HearsayValue *at;
    uint32_t count;
} HsAnswers;

// None if the function is not in `hostFunctions`.
HsAnswers hs_listed_answers(const HsExplorer *explorer, const char *function);
// A number for the call, with its values.
uint32_t hs_question_number(HsExplorer *explorer, const HearsayEvent *call);
// Adds the route's step that gives this answer.
void hs_write_answer(const HsExplorer *explorer, HsOracleChoice choice, HsBuffer *out);

// ---- Trying everything ----
//
//     HsScripts scripts = hs_begin_scripts(explorer);
//     do { ... } while (hs_next_script(explorer, &scripts));
//
// The body runs once for each way that its questions and draws can go. Such loops may be nested.

typedef struct {
    uint32_t first, cursor, count;
    bool at_random;
    uint64_t entered;
} HsScripts;

HsScripts hs_begin_scripts(HsExplorer *explorer);
bool hs_next_script(HsExplorer *explorer, HsScripts *scripts);
// For a loop that is left early.
void hs_end_scripts(HsExplorer *explorer, const HsScripts *scripts);

// ---- Scripts. Number 0 is the empty one. ----

// Starts afresh. It says what the script says, and decides the rest at random.
void hs_follow_script(HsExplorer *explorer, uint32_t script);
// What it has said so far, outside barks.
uint32_t hs_script_so_far(HsExplorer *explorer);
uint32_t hs_extend_script(HsExplorer *explorer, uint32_t script, HsOracleChoice choice);
// The script without its draws.
uint32_t hs_script_answers(HsExplorer *explorer, uint32_t script);
// Replaces what `choices` held.
void hs_read_script(HsExplorer *explorer, uint32_t script, HsOracleChoices *choices);

#endif
