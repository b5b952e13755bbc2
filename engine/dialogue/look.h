// look.h: looking ahead from a list, and deciding what happens next. Private to the engine.
#ifndef HS_LOOK_H
#define HS_LOOK_H

#include "dialogue/eval.h"

typedef enum {
    HS_VISIBLE,
    HS_HIDDEN_ONCE,
    HS_HIDDEN_TRIED,
    HS_HIDDEN_PASSED,
    HS_HIDDEN_FALLBACK,
    HS_HIDDEN_CONDITION,
    // Not hidden, but explained in the same way.
    HS_DISABLED,
    HS_BEATEN_BY_REPLY,
    HS_BEATEN_BY_MENU,
} HsHiding;

typedef enum { HS_FOUND_MENU, HS_FOUND_REPLY, HS_FOUND_NOTHING, HS_FOUND_TROUBLE } HsFinding;

typedef struct {
    HsFinding finding;   // A menu is in the talk's `candidates`, and trouble in its `trouble`.
    uint32_t node, pass; // The reply, as in HsCandidate.
} HsDecision;

// It leaves the world as it found it.
HsDecision hs_decide(HearsayWorld *world, HsTalk *talk, HsList list, bool explain);
// A short cut for the list of a node with HS_LISTS_OPTIONS, which has no paths to keep track of.
// With HS_FOUND_NOTHING the rest, such as fallbacks and errors, is for hs_decide() to find.
HsFinding hs_list_options(const HearsayWorld *world, HsTalk *talk, HsList list);

static inline HsHiding hs_hiding(HsEval *eval, uint32_t number, bool allow_fallback)
{
    const HsConfig *config = eval->role->config;
    const HsNode *node = &config->nodes.at[number];
    if ((node->traits & (HS_IS_ONCE | HS_HAS_CHECK | HS_IS_FALLBACK)) != 0) {
        HsCell cell = eval->world->cells.at[hs_node_cell(eval->role, number)];
        HsRetry retry = (node->traits & HS_HAS_CHECK) != 0
                            ? hs_node_extra(config, number)->check.retry
                            : HS_RETRY_ALWAYS;
        if ((node->traits & HS_IS_ONCE) != 0 && cell.value > 0) {
            return HS_HIDDEN_ONCE;
        }
        if (retry == HS_RETRY_NEVER && cell.value > 0) {
            return HS_HIDDEN_TRIED;
        }
        if (retry == HS_RETRY_UNTIL_PASSED && cell.marked) {
            return HS_HIDDEN_PASSED;
        }
        if ((node->traits & HS_IS_FALLBACK) != 0 && !allow_fallback) {
            return HS_HIDDEN_FALLBACK;
        }
    }
    return node->condition == HS_NONE || hs_eval(eval, node->condition) ? HS_VISIBLE
                                                                        : HS_HIDDEN_CONDITION;
}

// ---- explain.c ----

// Notes why the node is passed over, in the world as it stands. Without memory the note is lost.
void hs_note(const HearsayWorld *world, HsTalk *talk, uint32_t node, HsHiding why);
// Starts a new list if the last was shown, and returns its length.
uint32_t hs_begin_notes(HsTalk *talk);

#endif
