#include "qa/prove/talks.h"

#include "qa/explore/actions.h"
#include "qa/prove/literals.h"
#include "qa/prove/look.h"
#include "story/directions.h"
#include "story/regions.h"

#include <string.h>

enum { MOST_FRAMES = 24, MOST_RECURSIONS = 2 };

// What a talk remembers besides its node.
typedef struct {
    const HsBinding *binding;
    uint32_t frames; // The last of them in `frames`, or HS_NONE.
    HsListName menu; // Only while a footnote or a failed check may return to it.
    bool in_bark;
} Context;

// Besides an HearsayDiceMode, for entering a node.
enum { SHOW_MENU = 100 };

typedef struct {
    HsModel *model;
    HsTerms *terms;
    HsExplorer *explorer;
    const HsSpeaker *speaker;
    HsTuples contexts;
    HsTuples frames; // A caller's context, and its node.
    HsTuples jobs;   // A context, a node and how it is entered. Numbered like `job_steps`.
    HsNumbers job_steps;
    HsTuples look_keys; // Numbered like `looks`.
    HS_ARRAY(HsLook) looks;
} Builder;

static const HsListName no_menu = {.node = HS_NONE};

// ---- Contexts and jobs ----

static uint32_t number_context(Builder *builder, Context context)
{
    return hs_explorer_number(builder->explorer, &builder->contexts,
                              (HsTuple){context.binding->number, context.frames, context.menu.node,
                                        2U * context.in_bark + context.menu.fail});
}

static Context context_at(const Builder *builder, uint32_t number)
{
    HsTuple tuple = builder->contexts.list.at[number];
    return (Context){hs_binding_at(builder->explorer->world, tuple.a),
                     tuple.b,
                     {tuple.c, tuple.d % 2},
                     tuple.d / 2};
}

// A step that stands for the job, which is done later. That is how loops close.
static uint32_t job_step(Builder *builder, Context context, uint32_t node, uint32_t how)
{
    uint32_t job = hs_explorer_number(builder->explorer, &builder->jobs,
                                      (HsTuple){number_context(builder, context), node, how, 0});
    if (job == builder->job_steps.count) {
        uint32_t step = hs_add_step_before(builder->model, (HsFlowStep){.kind = HS_FLOW_CHOICE}, 0);
        PUSH(builder->explorer, builder->job_steps, step);
    }
    return builder->explorer->failed ? 0 : builder->job_steps.at[job];
}

static uint32_t enter_later(Builder *builder, Context context, uint32_t node, HearsayDiceMode dice)
{
    if (!builder->model->keeps_menus && dice != HEARSAY_DICE_FAIL &&
        !hs_node_is(context.binding->program, node, HS_IS_FOOTNOTE)) {
        context.menu = no_menu;
    }
    return job_step(builder, context, node, dice);
}

// It lasts until the next call.
static const HsLook *look_at(Builder *builder, Context context, HsListName list)
{
    static const HsLook nothing = {0};
    uint32_t number = hs_explorer_number(
        builder->explorer, &builder->look_keys,
        (HsTuple){context.binding->number, list.node, list.fail, context.in_bark});
    if (number == builder->looks.count && HS_RESERVE(NULL, builder->looks, number + 1)) {
        builder->looks.at[builder->looks.count++] =
            hs_look(builder->model, context.binding, list, context.in_bark);
    }
    builder->explorer->failed |= number >= builder->looks.count;
    return builder->explorer->failed ? &nothing : &builder->looks.at[number];
}

// ---- Ends ----

static uint32_t add_end(Builder *builder, HsFlowKind kind, Context context, HsNodeRef last)
{
    bool stops = context.in_bark && kind != HS_FLOW_OUTSIDE;
    return hs_add_step(builder->model,
                       (HsFlowStep){.kind = stops ? HS_FLOW_STOP : kind, .at = last}, NULL, 0);
}

static uint32_t add_fault(Builder *builder, HsFaultKind kind, Context context, HsNodeRef at,
                          HsNodeRef last)
{
    uint32_t end = add_end(builder, HS_FLOW_EXIT, context, last);
    HsFlowStep step = {.kind = HS_FLOW_FAULT, .variable = kind, .at = at};
    return context.in_bark && kind == HS_FAULT_DEAD_END
               ? end
               : hs_add_step_before(builder->model, step, end);
}

static uint32_t unless_error(Builder *builder, HsTerm error, Context context, HsNodeRef last,
                             uint32_t next)
{
    return error == HS_NEVER
               ? next
               : hs_add_branch(builder->model, error,
                               add_fault(builder, HS_FAULT_ERROR, context, last, last), next);
}

// Adds the draws and the error that the translator has gathered, and frees it.
static uint32_t finish(Builder *builder, HsTranslator *translator, Context context, HsNodeRef last,
                       uint32_t next)
{
    next = unless_error(builder, translator->error, context, last, next);
    next = hs_add_draws(builder->model, translator->draws.at, translator->draws.count, next);
    hs_translator_free(translator);
    return next;
}

static HsTranslator translator_for(const Builder *builder, Context context)
{
    return (HsTranslator){.model = builder->model, .binding = context.binding};
}

// ---- Entering a node. Steps are added last first, each before the one that follows it. ----

static uint32_t add_start(Builder *builder, Context context, uint32_t node)
{
    HsTranslator translator = translator_for(builder, context);
    HsNodeRef first = {context.binding->program, node};
    HsTerm visible = hs_translate_visibility(&translator, node, false, HS_ALWAYS);
    uint32_t step = hs_add_branch(builder->model, visible,
                                  enter_later(builder, context, node, HEARSAY_DICE_ROLL),
                                  add_end(builder, HS_FLOW_EXIT, context, (HsNodeRef){0}));
    if (translator.error != HS_NEVER) {
        step =
            hs_add_branch(builder->model, translator.error,
                          add_fault(builder, HS_FAULT_ERROR, context, first, (HsNodeRef){0}), step);
        translator.error = HS_NEVER;
    }
    return finish(builder, &translator, context, first, step);
}

static uint32_t add_bark(Builder *builder, uint32_t speaker, uint32_t node)
{
    return add_start(
        builder, (Context){builder->explorer->speakers.at[speaker].binding, HS_NONE, no_menu, true},
        node);
}

// A bark leaves no trace, so it is a side road that leads nowhere.
static uint32_t add_listeners(Builder *builder, const char *event, uint32_t next)
{
    HsModel *model = builder->model;
    for (uint32_t i = 0; i < builder->speaker->listeners.count; i++) {
        HsListener listener = builder->speaker->listeners.at[i];
        if (event[0] != '\0' && strcmp(listener.event, event) != 0) {
            continue;
        }
        HsTerm heard = event[0] == '\0'
                           ? hs_truth(builder->terms, hs_unknown(builder->terms, HS_COMPUTED_EVENT))
                           : HS_ALWAYS;
        if (builder->explorer->speakers.at[listener.speaker].was_absent != HS_NONE) {
            HsTerm absent = hs_variable_term(
                builder->terms, hs_model_variable(model, HS_OF_ABSENCE, listener.speaker, 0));
            heard = hs_and(builder->terms, heard,
                           hs_not(builder->terms, hs_truth(builder->terms, absent)));
        }
        HsFlowEdge edges[] = {
            {.guard = HS_ALWAYS, .to = next},
            {.guard = heard, .to = add_bark(builder, listener.speaker, listener.node)}};
        next = hs_add_step(model, (HsFlowStep){.kind = HS_FLOW_CHOICE}, edges, 2);
    }
    return next;
}

static uint32_t add_goto(Builder *builder, Context context, HsNodeRef at, const HsCommand *emit,
                         uint32_t next)
{
    HsModel *model = builder->model;
    HsStory *story = builder->explorer->story;
    if (story->map == NULL || !hs_may_be_goto(at.config, emit)) {
        return next;
    }
    HsDirection direction = hs_compiled_direction(at.config, emit);
    if (direction.kind != HS_DIRECT_GOTO || direction.words[0] == NULL ||
        (direction.count > 1 && direction.words[1] == NULL)) {
        return add_end(builder, HS_FLOW_OUTSIDE, context, at);
    }
    HsDestination to = hs_destination(story, &direction);
    return to.map == NULL ? next
                          : hs_add_walk(model, hs_spot_of_spawn(story, to.map, to.spawn), next);
}

static uint32_t count_commands(const HsProgram *program, uint32_t first)
{
    uint32_t count = 0;
    while (first != HS_NONE && !program->code.commands.at[first + count++].last) {
    }
    return count;
}

static uint32_t add_events(Builder *builder, Context context, HsNodeRef at, uint32_t next)
{
    uint32_t first = at.config->nodes.at[at.node].commands;
    for (uint32_t i = count_commands(at.config, first); i > 0; i--) {
        const HsCommand *command = &at.config->code.commands.at[first + i - 1];
        if (command->verb == HS_EMIT) {
            next = add_goto(builder, context, at, command, next);
            next = add_listeners(builder, hs_program_string(at.config, (uint32_t)command->target),
                                 next);
        }
    }
    return next;
}

// `drawn` says that a look-ahead has run them already, and so has drawn their random values.
static uint32_t add_commands(Builder *builder, Context context, uint32_t first, bool drawn,
                             HsNodeRef last, uint32_t next)
{
    const HsProgram *program = context.binding->program;
    for (uint32_t i = count_commands(program, first); i > 0; i--) {
        HsTranslator translator = translator_for(builder, context);
        HsWrite write =
            hs_translate_command(&translator, &program->code.commands.at[first + i - 1], HS_ALWAYS);
        if (write.variable != HS_NONE) {
            next = hs_add_assignment(builder->model, write.variable, write.value, next);
        }
        translator.draws.count = drawn ? 0 : translator.draws.count;
        next = finish(builder, &translator, context, last, next);
    }
    return next;
}

// The node's visit, commands and events.
static uint32_t add_entry(Builder *builder, Context context, uint32_t node, HearsayDiceMode dice,
                          bool drawn, uint32_t next)
{
    HsModel *model = builder->model;
    HsNodeRef at = {context.binding->program, node};
    if (dice != HEARSAY_DICE_FAIL && !context.in_bark) {
        next = add_events(builder, context, at, next);
    }
    if (!hs_node_is(at.config, node, HS_IS_TITLE | HS_IS_IMPLIED)) {
        HsTranslator translator = translator_for(builder, context);
        HsWrite visit = hs_translate_visit(&translator, node);
        next = hs_add_assignment(model, visit.variable, visit.value, next);
    }
    if (dice != HEARSAY_DICE_FAIL) {
        next = add_commands(builder, context, at.config->nodes.at[node].commands, drawn, at, next);
    }
    if (dice == HEARSAY_DICE_PASS) {
        uint32_t passed =
            hs_model_variable(model, HS_OF_PASSED, hs_node_cell(context.binding, node), 0);
        next = hs_add_assignment(model, passed, HS_ALWAYS, next);
    }
    return hs_add_step_before(
        model, (HsFlowStep){.kind = HS_FLOW_ENTER, .at = at, .in_bark = context.in_bark}, next);
}

// ---- Lists ----

static uint32_t add_outcome(Builder *builder, Context context, const HsLook *look,
                            HsOutcome outcome)
{
    uint32_t step = enter_later(builder, context, outcome.node, outcome.dice);
    for (uint32_t path = outcome.path; path != HS_NONE; path = look->paths.at[path].parent) {
        step =
            add_entry(builder, context, look->paths.at[path].node, HEARSAY_DICE_ROLL, true, step);
    }
    return step;
}

static uint32_t build_menu(Builder *builder, Context context)
{
    const HsLook *look = look_at(builder, context, context.menu);
    HS_ARRAY(HsFlowEdge) edges = {0};
    for (uint32_t i = 0; i < look->options.count; i++) {
        HsOutcome option = look->options.at[i];
        HsMove move = {.kind = HS_MOVE_CHOOSE,
                       .dice = (uint8_t)option.dice,
                       .index = option.node,
                       .subject = context.binding->program};
        HsTerm guard = hs_and(builder->terms, option.guard, hs_not(builder->terms, look->error));
        uint32_t to = add_outcome(builder, context, look, option);
        PUSH(builder->explorer, edges, (HsFlowEdge){guard, to, move});
    }
    HsFlowStep menu = {
        .kind = HS_FLOW_MENU, .at = {context.binding->program, context.menu.node}, .is_menu = true};
    uint32_t step = hs_add_step(builder->model, menu, edges.at, edges.count);
    hs_free(NULL, edges.at);
    return step;
}

// Takes a visit off every member of a pick, as explore/moves.c does.
static uint32_t add_rotation(Builder *builder, const HsRotation *rotation, uint32_t next)
{
    HsTerms *terms = builder->terms;
    HsTerm all_ahead = HS_ALWAYS;
    uint32_t lowered = next;
    for (uint32_t i = 0; i < rotation->cells.count; i++) {
        uint32_t variable = hs_model_variable(builder->model, HS_OF_CELL, rotation->cells.at[i], 0);
        HsTerm visits = hs_variable_term(terms, variable);
        all_ahead =
            hs_and(terms, all_ahead,
                   hs_term(terms, HS_TERM_LESS, hs_constant(terms, rotation->floor), visits));
        lowered = hs_add_assignment(builder->model, variable,
                                    hs_term(terms, HS_TERM_SUBTRACT, visits, HS_ALWAYS), lowered);
    }
    return hs_add_branch(builder->model, all_ahead, lowered, next);
}

static uint32_t add_decision(Builder *builder, Context context, HsListName list, HsNodeRef last)
{
    const HsLook *look = look_at(builder, context, list);
    uint32_t step =
        hs_add_branch(builder->model, look->finds_nothing,
                      add_fault(builder, HS_FAULT_DEAD_END, context, last, last),
                      hs_add_step(builder->model, (HsFlowStep){.kind = HS_FLOW_NEVER}, NULL, 0));
    for (uint32_t i = look->replies.count; i > 0 && look->is_menu != HS_ALWAYS; i--) {
        HsOutcome reply = look->replies.at[i - 1];
        step = hs_add_branch(builder->model, reply.guard,
                             add_outcome(builder, context, look, reply), step);
    }
    if (look->is_menu != HS_NEVER) {
        context.menu = list;
        step = hs_add_branch(builder->model, look->is_menu,
                             context.in_bark ? add_end(builder, HS_FLOW_STOP, context, last)
                                             : job_step(builder, context, list.node, SHOW_MENU),
                             step);
    }
    return unless_error(builder, look->error, context, last, step);
}

static uint32_t go_on(Builder *builder, Context context, HsListName name, HsNodeRef last)
{
    const HsProgram *program = context.binding->program;
    HsList list = hs_named_list(program, name);
    uint32_t only = list.count == 1 ? program->links.at[list.first] : HS_NONE;
    HsTerm enters = HS_NEVER;
    if (only != HS_NONE && !hs_node_is(program, only, HS_IS_OPTION)) {
        HsTranslator translator = translator_for(builder, context);
        enters = hs_translate_visibility(&translator, only, false, HS_ALWAYS);
        enters = hs_and(builder->terms, enters, hs_not(builder->terms, translator.error));
        hs_translator_free(&translator);
    }
    uint32_t entry =
        enters != HS_NEVER ? enter_later(builder, context, only, HEARSAY_DICE_ROLL) : 0;
    if (enters == HS_ALWAYS) {
        return entry;
    }
    uint32_t step =
        hs_add_branch(builder->model, enters, entry, add_decision(builder, context, name, last));
    const HsLook *look = look_at(builder, context, name);
    for (uint32_t i = 0; i < look->rotations.count && !context.in_bark; i++) {
        uint32_t number = look->rotations.at[i];
        step = number != 0
                   ? add_rotation(builder, &builder->explorer->rotations.at[number - 1], step)
                   : step;
    }
    return hs_add_draws(builder->model, look->draws.at, look->draws.count, step);
}

// ---- Leaving a node ----

// Takes the node's list, or else its menu, or else that of the node which called it.
static uint32_t follow(Builder *builder, Context context, HsListName next, HsNodeRef last)
{
    const HsProgram *program = context.binding->program;
    if (hs_named_list(program, next).count > 0) {
        return go_on(builder, context, next, last);
    }
    if ((next.fail || hs_node_is(program, next.node, HS_IS_FOOTNOTE)) &&
        context.menu.node != HS_NONE) {
        return go_on(builder, context, context.menu, last);
    }
    if (context.frames == HS_NONE || builder->explorer->failed) {
        return add_end(builder, HS_FLOW_EXIT, context, last);
    }
    HsTuple frame = builder->frames.list.at[context.frames];
    return follow(builder, context_at(builder, frame.a), (HsListName){frame.b, false}, last);
}

static bool is_too_deep(const Builder *builder, Context context, uint32_t node)
{
    uint32_t depth = 0;
    uint32_t recursions = 0;
    for (uint32_t frames = context.frames; frames != HS_NONE; depth++) {
        HsTuple frame = builder->frames.list.at[frames];
        Context caller = context_at(builder, frame.a);
        recursions += frame.b == node && caller.binding == context.binding;
        frames = caller.frames;
    }
    return depth >= MOST_FRAMES || recursions >= MOST_RECURSIONS;
}

static uint32_t add_call_to(Builder *builder, Context context, HsNodeRef at,
                            const HsBinding *binding, uint32_t target)
{
    Context callee = {binding, context.frames, no_menu, context.in_bark};
    if (!hs_node_is(at.config, at.node, HS_UNWINDS)) {
        callee.frames =
            hs_explorer_number(builder->explorer, &builder->frames,
                               (HsTuple){number_context(builder, context), at.node, 0, 0});
    }
    HsTranslator translator = translator_for(builder, callee);
    HsTerm visible = hs_translate_visibility(&translator, target, false, HS_ALWAYS);
    uint32_t step = is_too_deep(builder, context, at.node)
                        ? add_end(builder, HS_FLOW_OUTSIDE, context, at)
                        : enter_later(builder, callee, target, HEARSAY_DICE_ROLL);
    if (visible != HS_ALWAYS) {
        step = hs_add_branch(builder->model, visible, step,
                             follow(builder, context, (HsListName){at.node, false}, at));
    }
    return finish(builder, &translator, context, at, step);
}

static uint32_t add_named_call(Builder *builder, Context context, HsNodeRef at, const char *name)
{
    const HsBinding *binding = NULL;
    uint32_t target = 0;
    bool is_bound =
        hs_named_target(builder->explorer->world, context.binding, name, &binding, &target);
    if (target == HS_NONE || (at.config->is_yarn && binding != context.binding)) {
        return add_fault(builder, HS_FAULT_ERROR, context, at, at);
    }
    return is_bound ? add_call_to(builder, context, at, binding, target)
                    : add_end(builder, HS_FLOW_OUTSIDE, context, at);
}

// The model follows each name that the story spells out for a flag, or else each title that fits.
static uint32_t add_computed_call(Builder *builder, Context context, HsNodeRef at)
{
    HsTerms *terms = builder->terms;
    HsTranslator translator = translator_for(builder, context);
    uint32_t expr = hs_node_extra(at.config, at.node)->call;
    HsTerm value = hs_translate(&translator, expr, HS_ALWAYS);
    HsLiterals names = hs_list_literals(builder->model, context.binding, expr);
    bool is_joined = hs_gives_string(hs_parts(terms, value).op);
    for (uint32_t i = 0; is_joined && i < at.config->nodes.count; i++) {
        if (hs_node_is(at.config, i, HS_IS_TITLE)) {
            PUSH(builder->explorer, names,
                 (HearsayValue){HEARSAY_STRING, 0, hs_node_id(at.config, i)});
        }
    }
    uint32_t step = add_end(builder, HS_FLOW_OUTSIDE, context, at);
    for (uint32_t i = 0; i < names.count; i++) {
        HsTerm is_it =
            hs_term(terms, HS_TERM_EQUAL, value, hs_string_term(terms, names.at[i].string));
        if (is_it != HS_NEVER) {
            step = hs_add_branch(builder->model, is_it,
                                 add_named_call(builder, context, at, names.at[i].string), step);
        }
    }
    hs_free(NULL, names.at);
    return finish(builder, &translator, context, at, step);
}

static uint32_t add_call(Builder *builder, Context context, HsNodeRef at)
{
    const char *name = hs_node_call(at.config, at.node);
    return name != NULL ? add_named_call(builder, context, at, name)
                        : add_computed_call(builder, context, at);
}

// The calls that a jump or a stop leaves pending: those from the last JSON config outward.
static uint32_t lasting_frames(const Builder *builder, uint32_t frames)
{
    while (frames != HS_NONE) {
        Context caller = context_at(builder, builder->frames.list.at[frames].a);
        if (!caller.binding->program->is_yarn) {
            break;
        }
        frames = caller.frames;
    }
    return frames;
}

static uint32_t add_unwinding(Builder *builder, uint32_t frames, uint32_t lasting, HsNodeRef last,
                              uint32_t next)
{
    if (frames == lasting) {
        return next;
    }
    HsTuple frame = builder->frames.list.at[frames];
    Context caller = context_at(builder, frame.a);
    return add_commands(builder, caller, hs_node_extra(caller.binding->program, frame.b)->unwind,
                        false, last, add_unwinding(builder, caller.frames, lasting, last, next));
}

static uint32_t add_departure(Builder *builder, Context context, HsNodeRef at, bool failed)
{
    if (!failed && hs_node_is(at.config, at.node, HS_HAS_ENDING)) {
        return add_end(builder, HS_FLOW_ENDING, context, at);
    }
    uint32_t frames = context.frames;
    if (!failed && hs_node_is(at.config, at.node, HS_UNWINDS)) {
        context.frames = lasting_frames(builder, frames);
    }
    uint32_t step = !failed && hs_node_is(at.config, at.node, HS_CALLS)
                        ? add_call(builder, context, at)
                        : follow(builder, context, (HsListName){at.node, failed}, at);
    return add_unwinding(builder, frames, context.frames, at, step);
}

static uint32_t build_node(Builder *builder, Context context, uint32_t node, HearsayDiceMode dice)
{
    HsNodeRef at = {context.binding->program, node};
    bool failed = dice == HEARSAY_DICE_FAIL;
    bool speaks = at.config->nodes.at[node].words != 0 &&
                  !(failed && hs_node_is(at.config, node, HS_IS_FOOTNOTE));
    uint32_t step = speaks && context.in_bark ? add_end(builder, HS_FLOW_STOP, context, at)
                                              : add_departure(builder, context, at, failed);
    if (speaks) {
        HsTranslator translator = translator_for(builder, context);
        hs_translate_text(&translator, hs_node_extra(at.config, node)->words_pieces, HS_ALWAYS);
        step = finish(builder, &translator, context, at, step);
    }
    return add_entry(builder, context, node, dice, false, step);
}

// ---- The speaker ----

static uint32_t add_talk(Builder *builder, uint32_t node)
{
    HsModel *model = builder->model;
    uint32_t step =
        add_start(builder, (Context){builder->speaker->binding, HS_NONE, no_menu, false}, node);
    for (uint32_t i = 0; i < builder->speaker->listeners.count; i++) {
        uint32_t number = builder->speaker->listeners.at[i].speaker;
        const HsSpeaker *bystander = &builder->explorer->speakers.at[number];
        if (bystander->was_absent != HS_NONE) {
            HsTerm absent =
                hs_not(builder->terms, hs_translate_rule(model, bystander->actor->present_if));
            step = hs_add_assignment(model, hs_model_variable(model, HS_OF_ABSENCE, number, 0),
                                     absent, step);
        }
    }
    return step;
}

static void do_jobs(Builder *builder)
{
    for (uint32_t i = 0; i < builder->job_steps.count && hs_model_is_sound(builder->model); i++) {
        HsTuple job = builder->jobs.list.at[i];
        Context context = context_at(builder, job.a);
        uint32_t step = job.c == SHOW_MENU
                            ? build_menu(builder, context)
                            : build_node(builder, context, job.b, (HearsayDiceMode)job.c);
        hs_edges_of(builder->model, builder->job_steps.at[i])->to = step;
    }
}

uint32_t hs_build_talks(HsModel *model, uint32_t speaker)
{
    HsExplorer *explorer = model->explorer;
    Builder builder = {.model = model,
                       .terms = &model->terms,
                       .explorer = explorer,
                       .speaker = &explorer->speakers.at[speaker]};
    HS_ARRAY(HsFlowEdge) edges = {0};
    for (uint32_t i = 0; i < builder.speaker->action_count; i++) {
        uint32_t number = builder.speaker->first_action + i;
        const HsStoryAction *action = &explorer->actions.at[number];
        bool talks = action->kind == HS_ACTION_TALK;
        uint32_t to =
            talks ? add_talk(&builder, action->node) : add_bark(&builder, speaker, action->node);
        PUSH(explorer, edges,
             (HsFlowEdge){
                 HS_ALWAYS, to, {.kind = talks ? HS_MOVE_TALK : HS_MOVE_NONE, .index = number}});
    }
    uint32_t entry =
        hs_add_step(model, (HsFlowStep){.kind = HS_FLOW_CHOICE}, edges.at, edges.count);
    do_jobs(&builder);
    for (uint32_t i = 0; i < builder.looks.count; i++) {
        hs_look_free(&builder.looks.at[i]);
    }
    HsTuples *tables[] = {&builder.contexts, &builder.frames, &builder.jobs, &builder.look_keys};
    for (size_t i = 0; i < HS_COUNT(tables); i++) {
        hs_tuples_free(tables[i]);
    }
    hs_free(NULL, builder.job_steps.at);
    hs_free(NULL, builder.looks.at);
    hs_free(NULL, edges.at);
    return entry;
}
