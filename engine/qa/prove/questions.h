// questions.h: what a call of a host function gives, as a term over the host's answers.
#ifndef HS_PROVE_QUESTIONS_H
#define HS_PROVE_QUESTIONS_H

#include "qa/prove/model.h"

// `arguments` are those of the call at `expr`, translated. `*fails` gets when the answer has a type
// that the call cannot use.
HsQuantity hs_ask_host(HsModel *model, const HsBinding *binding, uint32_t expr,
                       const HsQuantity *arguments, HsTerm *fails);

#endif
