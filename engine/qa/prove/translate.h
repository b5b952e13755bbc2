// translate.h: turns a program's expressions and commands into terms. It mirrors runtime/eval.c.
#ifndef HS_PROVE_TRANSLATE_H
#define HS_PROVE_TRANSLATE_H

#include "qa/prove/model.h"

typedef struct {
    uint32_t variable; // HS_NONE if nothing is written.
    HsTerm value;
} HsWrite;

// Set the first two fields, and zero the rest.
typedef struct {
    HsModel *model;
    const HsBinding *binding;
    HsTerm error;              // When something translated so far fails.
    HsNumbers draws;           // The random values that it reads.
    HS_ARRAY(HsTuple) sites;   // Each with the bounds that it was first drawn between.
    HS_ARRAY(HsWrite) scratch; // What a look-ahead has written so far.
} HsTranslator;

void hs_translator_free(HsTranslator *translator);

// In all of these, `when` is the condition under which the runtime gets that far.
// The first gives a whole number or a string.
HsTerm hs_translate(HsTranslator *translator, uint32_t expr, HsTerm when);
// HS_NONE is true.
HsTerm hs_translate_condition(HsTranslator *translator, uint32_t expr, HsTerm when);
HsTerm hs_translate_visibility(HsTranslator *translator, uint32_t node, bool allow_fallback,
                               HsTerm when);
// Only its errors matter.
void hs_translate_text(HsTranslator *translator, uint32_t first_piece, HsTerm when);
HsWrite hs_translate_command(HsTranslator *translator, const HsCommand *command, HsTerm when);
HsWrite hs_translate_visit(HsTranslator *translator, uint32_t node);
HsTerm hs_translate_visits(HsTranslator *translator, uint32_t node);
// A new random value from `low` to `high`, or the one that `site` has drawn.
HsTerm hs_translate_draw(HsTranslator *translator, int32_t site, int32_t low, int32_t high);

// When the rule holds.
HsTerm hs_translate_rule(HsModel *model, HsRule rule);
// Adds steps before `next` that draw these variables.
uint32_t hs_add_draws(HsModel *model, const uint32_t *variables, uint32_t count, uint32_t next);

#endif
