// Each phase of a talk either moves it on and returns NULL, or returns the next beat.
#include "runtime/talk.h"

#include "runtime/beats.h"
#include "runtime/calls.h"
#include "runtime/explain.h"
#include "runtime/lookahead.h"
#include "runtime/pick.h"
#include "runtime/prefetch.h"
#include "runtime/translation.h"

void hs_talk_start(HsTalk *talk, const HsBinding *binding, uint32_t node)
{
    hs_talk_wait_at(talk, binding, (HsListName){.node = HS_NONE});
    talk->phase = HS_STARTING;
    talk->path.at[talk->path.count++] = node;
}

void hs_talk_wait_at(HsTalk *talk, const HsBinding *binding, HsListName list)
{
    talk->phase = HS_WAITING;
    talk->binding = talk->line_binding = binding;
    talk->menu = list;
    talk->node = list.node;
    talk->line = HS_NONE;
    talk->failed = talk->chosen = talk->repeat = talk->roll_due = talk->ends_story =
        talk->repeats_event = false;
    talk->entered = talk->next_emit = talk->holds = talk->frames.count = talk->draws.count = 0;
    talk->path.count = talk->emits.count = talk->option_nodes.count = 0;
    talk->notes.shown = true;
}

// ---- Phases ----

uint32_t hs_write_path(const HsTalk *talk, uint32_t node, uint32_t pass, uint32_t *path)
{
    uint32_t count = 1;
    for (path[0] = node; pass != HS_NONE; pass = talk->passes.at[pass].parent) {
        path[count++] = talk->passes.at[pass].node;
    }
    return count;
}

static void take_reply(HsTalk *talk, uint32_t node, uint32_t pass)
{
    talk->phase = HS_ENTERING;
    talk->chosen = false;
    talk->path.count = hs_write_path(talk, node, pass, talk->path.at);
}

static bool explains(const HearsayWorld *world, const HsTalk *talk)
{
    return world->explain && talk == &world->talk;
}

static const HearsayBeat *begin_talk(HearsayWorld *world, HsTalk *talk)
{
    uint32_t node = talk->path.at[0];
    HsEval eval = hs_evaluator(world, talk->binding, talk);
    HsHiding hiding = hs_hiding(&eval, node, false);
    if (eval.error != NULL) {
        return hs_fail_talk(talk, node, eval.error);
    }
    if (hiding != HS_VISIBLE && explains(world, talk)) {
        hs_begin_notes(talk);
        hs_note(world, talk, node, hiding);
    }
    talk->phase = HS_ENTERING;
    return hiding != HS_VISIBLE ? hs_close_talk(talk, HEARSAY_END_HIDDEN) : NULL;
}

// Runs the commands of a node just taken from the path, and counts its visit. Returns an error, or
// NULL.
static inline const char *apply_node(HearsayWorld *world, HsTalk *talk, uint32_t number)
{
    const HsBinding *binding = talk->binding;
    const HsNode *node = &binding->program->nodes.at[number];
    bool rolled = (node->traits & HS_HAS_CHECK) != 0 && talk->chosen && talk->path.count == 0;
    uint32_t cell = hs_node_cell(binding, number);
    uint32_t mark = world->undo.count;
    const char *error = NULL;
    talk->node = number;
    talk->failed = rolled && !talk->beat.roll.passed;
    if (world->on_enter != NULL) {
        world->on_enter(world->on_enter_user, binding, number);
    }
    if (rolled && !talk->failed) {
        hs_write(world, cell)->is_set = true;
    }
    if (node->commands != HS_NONE && !talk->failed) {
        HsEval eval = hs_evaluator(world, binding, talk);
        hs_execute(world, &eval, node->commands, talk);
        error = eval.error;
    }
    if (error == NULL && (node->traits & (HS_IS_TITLE | HS_IS_IMPLIED)) == 0) {
        hs_count_visit(world, cell);
    }
    if ((node->traits & HS_HAS_ENDING) != 0 && error == NULL && !talk->failed &&
        world->ending == 0) {
        world->ending = binding->link->strings[hs_node_extra(binding->program, number)->ending];
        talk->ends_story = true;
    }
    world->version += world->talks.count > 0; // The other talks' menus may have changed.
    hs_commit(world, mark, binding, number);
    return error;
}

// Notes the replies that a bark's picks have taken, since its visits will be undone.
HS_RARE static void tally_bark(HearsayWorld *world, const HsTalk *talk, uint32_t node)
{
    uint32_t before = talk->node;
    if (!world->talk.silent && before != HS_NONE &&
        hs_node_is(talk->binding->program, before, HS_PICKS)) {
        hs_count_bark(world, talk->binding, node);
    }
}

static const HearsayBeat *enter_node(HearsayWorld *world, HsTalk *talk)
{
    if (talk->roll_due && talk->path.count == 1) {
        return hs_roll_beat(talk);
    }
    uint32_t node = talk->path.at[--talk->path.count];
    if (talk->entered++ == HS_RUNAWAY) {
        return hs_fail_talk(talk, node, "10,000 nodes were entered with no menu between them");
    }
    if (!hs_reserve_undo(world)) {
        return hs_fail_talk(talk, node, HS_NO_MEMORY_TEXT);
    }
    if (world->barking) {
        tally_bark(world, talk, node);
    }
    talk->phase = HS_SPEAKING;
    talk->emits.count = talk->values.count = talk->next_emit = 0;
    const char *error = apply_node(world, talk, node);
    return error == NULL ? NULL : hs_fail_talk(talk, node, error);
}

void hs_talk_break_off(HearsayWorld *world, HsTalk *talk)
{
    bool on_path = talk->chosen && talk->path.count > 0 &&
                   (talk->phase == HS_ENTERING || talk->phase == HS_SPEAKING);
    bool begun = on_path && (talk->entered > 0 ||
                             hs_node_is(talk->binding->program, talk->path.at[0], HS_HAS_CHECK));
    while (begun && talk->path.count > 0 && hs_reserve_undo(world)) {
        uint32_t events = talk->emits.count;
        begun = apply_node(world, talk, talk->path.at[--talk->path.count]) == NULL;
        talk->emits.count = begun ? talk->emits.count : events;
    }
    talk->phase = HS_STOPPED;
    talk->repeat = false;
    talk->holds = 0;
    // An ending that was entered has happened, even if its last words are cut short.
    talk->reason = world->ending != 0 ? HEARSAY_END_ENDING : HEARSAY_END_LEFT;
}

static const HearsayBeat *speak(HearsayWorld *world, HsTalk *talk)
{
    if (hs_has_pending_events(talk)) {
        return hs_event_beat(world, talk);
    }
    const HsNode *node = &talk->binding->program->nodes.at[talk->node];
    talk->phase = talk->path.count > 0 ? HS_ENTERING : HS_LEAVING;
    if (!hs_node_speaks(node) || (talk->failed && (node->traits & HS_IS_FOOTNOTE) != 0)) {
        return NULL;
    }
    talk->line = talk->node;
    talk->line_binding = talk->binding;
    return talk->silent && hs_is_plain(world, node) ? NULL : hs_line_beat(world, talk, false);
}

static inline const HearsayBeat *decide(HearsayWorld *world, HsTalk *talk, HsListName name)
{
    switch (hs_decide(world, talk, name, explains(world, talk))) {
    case HS_FOUND_MENU: return hs_menu_beat(world, talk, name);
    case HS_FOUND_REPLY: take_reply(talk, talk->reply, talk->reply_pass); return NULL;
    case HS_FOUND_NOTHING: return hs_close_talk(talk, HEARSAY_END_DEAD_END);
    default: return hs_fail_talk(talk, talk->error_node, talk->error);
    }
}

static uint32_t lone_node(const HsProgram *program, HsList list)
{
    return list.count == 1 ? program->links.at[list.first] : HS_NONE;
}

static const HearsayBeat *go_on(HearsayWorld *world, HsTalk *talk, HsListName name, HsList list)
{
    const HsProgram *program = talk->binding->program;
    uint32_t only = lone_node(program, list);
    // Entering a bare node would write nothing, so the talk just moves on to it.
    while (only != HS_NONE && hs_node_is(program, only, HS_IS_BARE) && talk->entered < HS_RUNAWAY &&
           !world->barking) {
        if (world->on_enter != NULL) {
            world->on_enter(world->on_enter_user, talk->binding, only);
        }
        talk->entered++;
        talk->failed = talk->chosen = false;
        name = (HsListName){talk->node = only, false};
        only = lone_node(program, program->nodes.at[only].next);
    }
    // A lone silent node is entered. So is a lone reply, which a look-ahead would only confirm.
    if (only != HS_NONE && (program->nodes.at[only].traits & HS_IS_OPTION) == 0) {
        HsEval eval = hs_evaluator(world, talk->binding, talk);
        if (hs_hiding(&eval, only, false) == HS_VISIBLE && eval.error == NULL) {
            take_reply(talk, only, HS_NONE);
            return NULL;
        }
    }
    return decide(world, talk, name);
}

bool hs_returns_to_menu(const HsTalk *talk)
{
    const HsProgram *program = talk->binding->program;
    return hs_named_list(program, (HsListName){talk->node, talk->failed}).count == 0 &&
           (talk->failed || (program->nodes.at[talk->node].traits & HS_IS_FOOTNOTE) != 0);
}

// Takes the list of `node`, or else its menu, or else that of the node which called it.
static const HearsayBeat *follow_node(HearsayWorld *world, HsTalk *talk)
{
    for (;; hs_return_from_call(talk)) {
        HsListName next = {talk->node, talk->failed};
        HsList list = hs_named_list(talk->binding->program, next);
        bool to_menu = list.count == 0 && hs_returns_to_menu(talk) && talk->menu.node != HS_NONE;
        if (to_menu) {
            next = talk->menu;
            list = hs_named_list(talk->binding->program, next);
        }
        if (list.count > 0 || to_menu) {
            return go_on(world, talk, next, list);
        }
        if (talk->frames.count == 0) {
            return hs_close_talk(talk, HEARSAY_END_FINISHED);
        }
    }
}

static const HearsayBeat *leave_node(HearsayWorld *world, HsTalk *talk)
{
    if (world->ending != 0) {
        return hs_close_talk(talk, HEARSAY_END_ENDING);
    }
    talk->draws.count = 0;
    unsigned calling = talk->frames.count > 0 ? HS_CALLS | HS_UNWINDS : HS_CALLS;
    if (hs_node_is(talk->binding->program, talk->node, calling) && !talk->failed) {
        uint32_t first = HS_NONE;
        const char *error = hs_make_call(world, talk, &first);
        if (error != NULL) {
            return hs_fail_talk(talk, talk->node, error);
        }
        if (first != HS_NONE) {
            take_reply(talk, first, HS_NONE);
            return NULL;
        }
        talk->draws.count = 0; // Those of a hidden target.
    }
    return follow_node(world, talk);
}

// The phases that are not on a talk's usual round.
HS_NOINLINE static const HearsayBeat *other_phase(HearsayWorld *world, HsTalk *talk)
{
    if (talk->phase == HS_WAITING) {
        return world->ending != 0 ? hs_close_talk(talk, HEARSAY_END_ENDING)
                                  : decide(world, talk, talk->menu);
    }
    if (hs_has_pending_events(talk)) { // Of a talk that was broken off.
        return hs_event_beat(world, talk);
    }
    return talk->phase == HS_STARTING ? begin_talk(world, talk) : hs_end_beat(world, talk);
}

const HearsayBeat *hs_talk_next(HearsayWorld *world, HsTalk *talk)
{
    const HearsayBeat *beat = NULL;
    if (talk->repeat) {
        talk->repeat = false;
        beat = talk->line != HS_NONE ? hs_line_beat(world, talk, true) : NULL;
    }
    // The phases follow each other in this order, so one turn of the loop usually gives a beat.
    while (beat == NULL && talk->phase != HS_IDLE) {
        if (talk->phase == HS_LEAVING) {
            beat = leave_node(world, talk);
        } else if (talk->phase != HS_ENTERING && talk->phase != HS_SPEAKING) {
            beat = other_phase(world, talk);
        }
        if (talk->phase == HS_ENTERING) {
            beat = enter_node(world, talk);
        }
        if (talk->phase == HS_SPEAKING) {
            beat = speak(world, talk);
        }
    }
    return beat;
}

HS_NOINLINE static void roll_check(HearsayWorld *world, HsTalk *talk, const HsCandidate *option,
                                   HearsayDice dice)
{
    HearsayRoll *roll = &talk->beat.roll;
    roll->node = hs_node_id(talk->binding->program, option->node);
    roll->check = hs_describe_check(world, talk->binding, option);
    roll->faces = talk->faces;
    roll->total = hs_roll(&world->dice_state, &roll->check, dice, talk->faces);
    roll->passed = (int64_t)roll->total + option->bonus >= option->difficulty;
}

void hs_talk_choose_path(HearsayWorld *world, HsTalk *talk, const HsCandidate *option,
                         HearsayDice dice)
{
    hs_prefetch_menu(world, talk->binding, option->node);
    talk->phase = HS_ENTERING;
    talk->chosen = true;
    talk->entered = 0;
    talk->repeat = false;
    talk->roll_due = hs_node_is(talk->binding->program, option->node, HS_HAS_CHECK);
    if (talk->roll_due) {
        roll_check(world, talk, option, dice);
    }
}

void hs_talk_choose(HearsayWorld *world, HsTalk *talk, uint32_t index, HearsayDice dice)
{
    const HsCandidate *option = &talk->candidates.at[index];
    talk->path.count = hs_write_path(talk, option->node, option->pass, talk->path.at);
    hs_talk_choose_path(world, talk, option, dice);
}
