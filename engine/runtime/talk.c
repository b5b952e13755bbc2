// Each phase of a talk either moves it on and returns NULL, or returns the next beat.
#include "runtime/talk.h"

#include "runtime/explain.h"
#include "runtime/lookahead.h"
#include "runtime/prefetch.h"
#include "runtime/translation.h"

#include <string.h>

void hs_talk_start(HsTalk *talk, const HsBinding *binding, uint32_t node)
{
    hs_talk_wait_at(talk, binding, (HsListName){.node = HS_NONE});
    talk->phase = HS_STARTING;
    talk->path.at[talk->path.count++] = node;
}

void hs_talk_wait_at(HsTalk *talk, const HsBinding *binding, HsListName list)
{
    talk->phase = HS_WAITING;
    talk->binding = binding;
    talk->menu = list;
    talk->node = list.node;
    talk->line = HS_NONE;
    talk->failed = talk->chosen = talk->repeat = talk->roll_due = false;
    talk->entered = talk->next_emit = 0;
    talk->path.count = talk->emits.count = talk->option_nodes.count = 0;
    talk->notes.shown = true;
}

// ---- Beats ----

static const HearsayBeat *finish_beat(HsTalk *talk, HearsayBeatKind kind, bool with_notes)
{
    talk->beat.kind = kind;
    talk->beat.entity = talk->binding->name;
    talk->beat.hidden = NULL;
    talk->beat.hidden_count = 0;
    if (with_notes && !talk->notes.shown) {
        talk->beat.hidden = talk->notes.list.at;
        talk->beat.hidden_count = talk->notes.list.count;
        talk->notes.shown = true;
    }
    return &talk->beat;
}

static const HearsayBeat *close_talk(HsTalk *talk, HearsayEndReason reason)
{
    talk->phase = HS_CLOSING;
    talk->reason = reason;
    return NULL;
}

HS_RARE static const HearsayBeat *fail_talk(HsTalk *talk, uint32_t node, const char *error)
{
    talk->error = error;
    talk->error_node = node;
    return close_talk(talk, HEARSAY_END_ERROR);
}

HS_RARE static void report_error(HearsayWorld *world, const HsTalk *talk)
{
    const HsProgram *program = talk->binding->program;
    hs_begin_call(world, false);
    if (strcmp(talk->error, HS_NO_MEMORY_TEXT) == 0) {
        hs_no_memory(world);
    } else {
        hs_report(&world->problems, HS_ERROR, hs_node_place(program, talk->error_node, HS_FIELD_ID),
                  "%s at node '%s/%s'", talk->error, program->name,
                  hs_node_id(program, talk->error_node));
    }
}

HearsayEnd hs_talk_end(const HearsayWorld *world, const HsTalk *talk)
{
    return (HearsayEnd){
        .reason = talk->reason,
        .ending = talk->reason == HEARSAY_END_ENDING ? hearsay_ending(world) : NULL,
        .node = talk->node != HS_NONE ? hs_node_id(talk->binding->program, talk->node) : NULL};
}

static const HearsayBeat *end_beat(HearsayWorld *world, HsTalk *talk)
{
    if (talk->reason == HEARSAY_END_ERROR && talk == &world->talk) {
        world->ending = 0; // A node that failed has not ended the story.
        report_error(world, talk);
    }
    talk->phase = HS_IDLE;
    talk->beat.end = hs_talk_end(world, talk);
    return finish_beat(talk, HEARSAY_END, true);
}

static const char *node_tags(const HsProgram *program, uint32_t node)
{
    uint32_t tags = hs_node_extra(program, node)->tags;
    return tags != 0 ? program->text.at + tags : NULL;
}

// Fills in the words. A line that is read again keeps its values, unless its text has changed.
static bool fill_words(HearsayWorld *world, HsTalk *talk, HsText text, bool again)
{
    uint32_t hash = hs_hash_string(text.text);
    if (again && hash == talk->words_hash) {
        return true;
    }
    HsEval eval = hs_evaluator(world, talk->binding);
    hs_buffer_clear(&talk->words);
    hs_fill_text(&eval, text, &talk->words);
    talk->words_hash = hash;
    if (talk->words.failed || eval.divided_by_zero) {
        fail_talk(talk, talk->line, talk->words.failed ? HS_NO_MEMORY_TEXT : "division by zero");
        return false;
    }
    return true;
}

// Adds what a line that is not plain has. Returns false if the talk has failed.
static bool complete_line(HearsayWorld *world, HsTalk *talk, bool again)
{
    HsText text = hs_node_text(world, talk->binding->link, talk->line, false);
    if (text.pieces == NULL) {
        talk->words_hash = 0;
    } else if (!fill_words(world, talk, text, again)) {
        return false;
    }
    talk->beat.line.words = text.pieces != NULL ? hs_buffer_text(&talk->words) : text.text;
    talk->beat.line.tags = node_tags(talk->binding->program, talk->line);
    return true;
}

static inline const HearsayBeat *line_beat(HearsayWorld *world, HsTalk *talk, bool again)
{
    const HsProgram *program = talk->binding->program;
    const HsNode *node = &program->nodes.at[talk->line];
    talk->beat.line =
        (HearsayLine){.node = hs_node_id(program, talk->line),
                      .speaker = node->speaker != 0 ? hs_program_string(program, node->speaker)
                                                    : talk->binding->name,
                      .words = program->text.at + node->words,
                      .footnote = (node->traits & HS_IS_FOOTNOTE) != 0,
                      .chosen = talk->chosen && !again};
    if (hs_is_plain(world, node)) {
        talk->words_hash = 0;
    } else if (!complete_line(world, talk, again)) {
        return NULL;
    }
    return finish_beat(talk, HEARSAY_LINE, !again);
}

HearsayCheck hs_describe_check(const HearsayWorld *world, const HsBinding *binding,
                               const HsCandidate *option)
{
    const HsCheck *check = &hs_node_extra(binding->program, option->node)->check;
    const HsDiceTable *dice = &binding->program->dice.at[check->dice];
    HearsayCheck described = {
        .bonus = option->bonus,
        .difficulty = option->difficulty,
        .dice = dice->count,
        .sides = dice->sides,
        .chance = hs_dice_chance(dice, (int64_t)option->difficulty - option->bonus)};
    if (check->skill != HS_NONE) {
        HsExpr leaf = binding->program->code.exprs.at[check->skill];
        described.skill = hs_cell_flag_name(world, hs_leaf_cell(world, binding, leaf));
    }
    return described;
}

// Adds what an option that is not plain has.
static void complete_option(const HearsayWorld *world, HsTalk *talk, uint32_t index)
{
    const HsProgram *program = talk->binding->program;
    const HsCandidate *option = &talk->candidates.at[index];
    HearsayOption *shown = &talk->options.at[index];
    shown->label = option->label != HS_NONE
                       ? talk->shown_labels.text + option->label
                       : hs_menu_text(world, talk->binding->link, option->node).text;
    shown->tags = node_tags(program, option->node);
    if ((program->nodes.at[option->node].traits & HS_HAS_CHECK) != 0) {
        talk->checks.at[index] = hs_describe_check(world, talk->binding, option);
        shown->check = &talk->checks.at[index];
    }
}

static void show_options(const HearsayWorld *world, HsTalk *talk)
{
    const HsBinding *binding = talk->binding;
    const HsProgram *program = binding->program;
    talk->option_nodes.count = talk->candidates.count;
    for (uint32_t i = 0; i < talk->candidates.count; i++) {
        HsCandidate option = talk->candidates.at[i];
        const HsNode *node = &program->nodes.at[option.node];
        talk->option_nodes.at[i] = option.node;
        talk->options.at[i] = (HearsayOption){
            .node = hs_node_id(program, option.node),
            .label = program->text.at + node->words,
            .enabled = option.enabled,
            .visited = world->cells.at[hs_node_cell(binding, option.node)].value > 0,
            .footnote = (node->traits & HS_IS_FOOTNOTE) != 0};
        if (!hs_is_plain(world, node)) {
            complete_option(world, talk, i);
        }
    }
    talk->beat.menu = (HearsayMenu){talk->options.at, talk->candidates.count};
}

static inline const HearsayBeat *menu_beat(const HearsayWorld *world, HsTalk *talk, HsListName list)
{
    // The host keeps these labels while a choice may look ahead again.
    if (talk->labels.length > 0) {
        HsBuffer spare = talk->shown_labels;
        talk->shown_labels = talk->labels;
        talk->labels = spare;
    }
    talk->phase = HS_WAITING;
    talk->menu = list;
    talk->entered = 0;
    talk->version = world->version;
    if (!talk->silent) {
        show_options(world, talk);
    }
    return finish_beat(talk, HEARSAY_MENU, true);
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
    HsEval eval = hs_evaluator(world, talk->binding);
    HsHiding hiding = hs_hiding(&eval, node, false);
    if (eval.divided_by_zero) {
        return fail_talk(talk, node, "division by zero");
    }
    if (hiding != HS_VISIBLE && explains(world, talk)) {
        hs_begin_notes(talk);
        hs_note(world, talk, node, hiding);
    }
    talk->phase = HS_ENTERING;
    return hiding != HS_VISIBLE ? close_talk(talk, HEARSAY_END_HIDDEN) : NULL;
}

// Runs the node's commands and counts its visit. Returns false on a division by zero.
static bool write_node(HearsayWorld *world, HsTalk *talk, bool rolled)
{
    const HsBinding *binding = talk->binding;
    const HsNode *node = &binding->program->nodes.at[talk->node];
    uint32_t cell = hs_node_cell(binding, talk->node);
    uint32_t mark = world->undo.count;
    bool sound = true;
    if (rolled && !talk->failed) {
        hs_write(world, cell)->is_set = true;
    }
    if (node->commands != HS_NONE && !talk->failed) {
        HsEval eval = hs_evaluator(world, binding);
        hs_execute(world, &eval, node->commands, talk);
        sound = !eval.divided_by_zero;
    }
    if (sound) {
        hs_count_visit(world, cell);
        if ((node->traits & HS_HAS_ENDING) != 0 && !talk->failed) {
            world->ending =
                binding->link->strings[hs_node_extra(binding->program, talk->node)->ending];
        }
    }
    hs_commit(world, mark, binding, talk->node);
    return sound;
}

static const HearsayBeat *enter_node(HearsayWorld *world, HsTalk *talk)
{
    if (talk->roll_due && talk->path.count == 1) {
        talk->roll_due = false;
        return finish_beat(talk, HEARSAY_ROLL, false);
    }
    uint32_t node = talk->path.at[--talk->path.count];
    if (talk->entered++ == HS_RUNAWAY) {
        return fail_talk(talk, node, "10,000 nodes were entered with no menu between them");
    }
    if (!hs_reserve_undo(world)) {
        return fail_talk(talk, node, HS_NO_MEMORY_TEXT);
    }
    bool rolled = talk->chosen && talk->path.count == 0 &&
                  (talk->binding->program->nodes.at[node].traits & HS_HAS_CHECK) != 0;
    talk->phase = HS_SPEAKING;
    talk->node = node;
    talk->failed = rolled && !talk->beat.roll.passed;
    talk->emits.count = talk->values.count = talk->next_emit = 0;
    if (world->on_enter != NULL) {
        world->on_enter(world->on_enter_user, talk->binding, node);
    }
    return write_node(world, talk, rolled) ? NULL : fail_talk(talk, node, "division by zero");
}

static const HearsayBeat *speak(HearsayWorld *world, HsTalk *talk)
{
    if (talk->next_emit < talk->emits.count) {
        HsEmit emit = talk->emits.at[talk->next_emit++];
        talk->beat.event = (HearsayEvent){world->strings.list.at[emit.name],
                                          talk->values.at + emit.first, emit.count};
        return finish_beat(talk, HEARSAY_EVENT, false);
    }
    const HsNode *node = &talk->binding->program->nodes.at[talk->node];
    talk->phase = talk->path.count > 0 ? HS_ENTERING : HS_LEAVING;
    if (node->words == 0 || (talk->failed && (node->traits & HS_IS_FOOTNOTE) != 0)) {
        return NULL;
    }
    talk->line = talk->node;
    return talk->silent && hs_is_plain(world, node) ? NULL : line_beat(world, talk, false);
}

static inline const HearsayBeat *decide(HearsayWorld *world, HsTalk *talk, HsListName name)
{
    HsList list = hs_named_list(talk->binding->program, name);
    HsDecision decision = hs_decide(world, talk, list, explains(world, talk));
    switch (decision.finding) {
    case HS_FOUND_MENU: return menu_beat(world, talk, name);
    case HS_FOUND_REPLY: take_reply(talk, decision.node, decision.pass); return NULL;
    case HS_FOUND_NOTHING: return close_talk(talk, HEARSAY_END_DEAD_END);
    default: return close_talk(talk, HEARSAY_END_ERROR);
    }
}

static const HearsayBeat *go_on(HearsayWorld *world, HsTalk *talk, HsListName name)
{
    const HsProgram *program = talk->binding->program;
    HsList list = hs_named_list(program, name);
    uint32_t only = list.count == 1 ? program->links.at[list.first] : HS_NONE;
    // A lone silent node is entered. So is a lone reply, which a look-ahead would only confirm.
    if (only != HS_NONE && (program->nodes.at[only].traits & HS_IS_OPTION) == 0) {
        HsEval eval = hs_evaluator(world, talk->binding);
        if (hs_hiding(&eval, only, false) == HS_VISIBLE && !eval.divided_by_zero) {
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

static const HearsayBeat *leave_node(HearsayWorld *world, HsTalk *talk)
{
    const HsProgram *program = talk->binding->program;
    HsListName next = {talk->node, talk->failed};
    if (world->ending != 0) {
        return close_talk(talk, HEARSAY_END_ENDING);
    }
    if (hs_named_list(program, next).count == 0) {
        if (!hs_returns_to_menu(talk) || talk->menu.node == HS_NONE) {
            return close_talk(talk, HEARSAY_END_FINISHED);
        }
        next = talk->menu;
    }
    return go_on(world, talk, next);
}

const HearsayBeat *hs_talk_next(HearsayWorld *world, HsTalk *talk)
{
    const HearsayBeat *beat = NULL;
    if (talk->repeat) {
        talk->repeat = false;
        beat = talk->line != HS_NONE ? line_beat(world, talk, true) : NULL;
    }
    // The phases follow each other in this order, so one turn of the loop usually gives a beat.
    while (beat == NULL && talk->phase != HS_IDLE) {
        if (talk->phase == HS_LEAVING) {
            beat = leave_node(world, talk);
        } else if (talk->phase == HS_WAITING) {
            beat = decide(world, talk, talk->menu);
        } else if (talk->phase == HS_STARTING) {
            beat = begin_talk(world, talk);
        } else if (talk->phase >= HS_CLOSING) {
            beat = end_beat(world, talk);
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

static void roll_check(HearsayWorld *world, HsTalk *talk, const HsCandidate *option,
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
