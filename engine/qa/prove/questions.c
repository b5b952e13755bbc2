#include "qa/prove/questions.h"

#include "program/value.h"
#include "qa/explore/oracle.h"
#include "qa/prove/literals.h"

enum { MOST_QUESTIONS = 64 };

typedef struct {
    HsModel *model;
    const HsBinding *binding;
    const char *name;
    HsAnswers answers;
    uint32_t exprs[HS_MAX_ARGUMENTS];
    const HsQuantity *arguments;
    uint32_t count;

    HearsayValue values[HS_MAX_ARGUMENTS]; // Of the question in hand.
    uint32_t questions;
    HsQuantity answer; // The sum of each question's, where that is the one asked.
    HsTerm is_known;   // When it is one of those.
} Call;

static void add_if(Call *call, HsTerm condition, HsQuantity value)
{
    HsTerms *terms = &call->model->terms;
    HsQuantity chosen = {condition, HS_WHOLE};
    if (value.term != HS_NEVER) {
        chosen = value.term == HS_ALWAYS && value.scale == HS_WHOLE
                     ? chosen
                     : hs_combine_quantities(terms, HS_MULTIPLY, chosen, value);
        call->answer = hs_combine_quantities(terms, HS_ADD, call->answer, chosen);
    }
}

static void add_question(Call *call, HsTerm when)
{
    HsModel *model = call->model;
    HsTerms *terms = &model->terms;
    uint32_t question =
        hs_question_number(model->explorer, &(HearsayEvent){call->name, call->values, call->count});
    HsTerm which =
        hs_choice_variable(model, HS_OF_ANSWER, question,
                           (HsRange){0, (int32_t)call->answers.count - 1}, &model->asked);
    for (uint32_t i = 0; i < call->answers.count; i++) {
        HsTerm chosen = hs_term(terms, HS_TERM_EQUAL, which, hs_constant(terms, (int32_t)i));
        add_if(call, hs_and(terms, when, chosen), hs_quantity_of(terms, call->answers.at[i]));
    }
    call->is_known = hs_or(terms, call->is_known, when);
    call->questions++;
}

// Tries each value that the story spells out for the arguments from `first` on.
static void add_questions(Call *call, uint32_t first, HsTerm when)
{
    HsTerms *terms = &call->model->terms;
    const HsProgram *program = call->binding->program;
    if (first == call->count) {
        add_question(call, when);
        return;
    }
    HsExpr argument = program->code.exprs.at[call->exprs[first]];
    if (hs_is_constant(argument)) {
        call->values[first] = hs_unpack(&program->strings, argument.type, argument.a);
        add_questions(call, first + 1, when);
        return;
    }
    HsLiterals literals = hs_list_literals(call->model, call->binding, call->exprs[first]);
    for (uint32_t i = 0; i < literals.count && call->questions < MOST_QUESTIONS; i++) {
        call->values[first] = literals.at[i];
        HsTerm is_it = hs_compare_quantities(terms, HS_EQUAL, call->arguments[first],
                                             hs_quantity_of(terms, literals.at[i]));
        add_questions(call, first + 1, hs_and(terms, when, is_it));
    }
    hs_free(NULL, literals.at);
}

// For any other question, the answer is one of the same, but nothing says which.
static void add_other_questions(Call *call)
{
    HsTerms *terms = &call->model->terms;
    HsTerm is_left = hs_not(terms, call->is_known);
    for (uint32_t i = 0; i < call->answers.count && is_left != HS_NEVER; i++) {
        HsTerm chosen = i + 1 < call->answers.count
                            ? hs_truth(terms, hs_unknown(terms, HS_CHANGING_QUESTION))
                            : HS_ALWAYS;
        add_if(call, hs_and(terms, is_left, chosen), hs_quantity_of(terms, call->answers.at[i]));
        is_left = hs_and(terms, is_left, hs_not(terms, chosen));
    }
}

static bool serves(HearsayType given, HearsayType wanted)
{
    return wanted == HEARSAY_NONE || given == wanted ||
           (given != HEARSAY_STRING && given != HEARSAY_DECIMAL && wanted != HEARSAY_STRING);
}

HsQuantity hs_ask_host(HsModel *model, const HsBinding *binding, uint32_t expr,
                       const HsQuantity *arguments, HsTerm *fails)
{
    HsTerms *terms = &model->terms;
    HsExpr root = binding->program->code.exprs.at[expr];
    Call call = {.model = model,
                 .binding = binding,
                 .name = hs_program_string(binding->program, (uint32_t)root.a),
                 .arguments = arguments};
    call.answers = hs_listed_answers(model->explorer, call.name);
    call.count = hs_list_arguments(&binding->program->code, expr, call.exprs);
    for (uint32_t i = 0; i < call.answers.count; i++) {
        if (!serves(call.answers.at[i].type, root.type)) {
            *fails = hs_truth(terms, hs_unknown(terms, HS_ILL_TYPED_ANSWER));
        }
    }
    if (call.answers.count > 1) {
        add_questions(&call, 0, HS_ALWAYS);
    }
    add_other_questions(&call);
    return call.answer;
}
