#include "runtime/beats.h"

#include "program/phrase.h"
#include "runtime/text.h"
#include "runtime/translation.h"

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

const char *hs_node_tags(const HsProgram *program, uint32_t node)
{
    uint32_t tags = hs_node_extra(program, node)->tags;
    return tags != 0 ? program->text.at + tags : NULL;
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
    if (check->skill != HS_NONE && binding->program->code.exprs.at[check->skill].op == HS_FLAG) {
        HsExpr leaf = binding->program->code.exprs.at[check->skill];
        described.skill = hs_cell_flag_name(world, hs_leaf_cell(world, binding, leaf));
    }
    return described;
}

// ---- Lines ----

// Fills in the words. A line that is read again keeps its values, unless its text has changed.
static const char *fill_words(HearsayWorld *world, HsTalk *talk, HsText text, bool again)
{
    uint32_t hash = hs_hash_string(text.text);
    if (again && hash == talk->words_hash) {
        return NULL;
    }
    HsEval eval = hs_evaluator(world, talk->line_binding, talk);
    eval.peek = again;
    hs_buffer_clear(&talk->words);
    hs_fill_text(&eval, text, &talk->words);
    talk->words_hash = hash;
    return talk->words.failed ? HS_NO_MEMORY_TEXT : eval.error;
}

// Adds what a line that is not plain has. Returns an error, or NULL.
static const char *complete_line(HearsayWorld *world, HsTalk *talk, bool again)
{
    const HsProgram *program = talk->line_binding->program;
    HsText text = hs_node_text(talk->line_binding->link, talk->line, false);
    talk->beat.line.tags = hs_node_tags(program, talk->line);
    talk->beat.line.words = text.text;
    if (text.phrase != NULL && text.phrase->speaker != NULL) {
        talk->beat.line.speaker = text.phrase->speaker;
    }
    if (hs_is_plain_text(text)) {
        talk->words_hash = 0;
        return NULL;
    }
    const char *error = fill_words(world, talk, text, again);
    const HsBuffer *words = &talk->words;
    size_t start = 0;
    if (error == NULL && program->has_markup) {
        hs_buffer_clear(&talk->plain_words);
        hs_spans_clear(&talk->line_spans);
        start = hs_finish_text(world, program, talk->line, hs_buffer_text(words), 0,
                               &talk->plain_words, &talk->line_spans);
        words = &talk->plain_words;
    }
    talk->beat.line.words = hs_buffer_text(words) + start;
    if (start > 1) {
        talk->beat.line.speaker = words->text;
    }
    return words->failed ? HS_NO_MEMORY_TEXT : error;
}

// Out of line, so that a plain line pays nothing for it.
HS_NOINLINE static const HearsayBeat *finish_line(HearsayWorld *world, HsTalk *talk, bool again)
{
    const char *error = complete_line(world, talk, again);
    if (error != NULL) {
        talk->node = talk->line_binding == talk->binding ? talk->node : talk->line;
        talk->binding = talk->line_binding;
        return hs_fail_talk(talk, talk->line, error);
    }
    return finish_beat(talk, HEARSAY_LINE, !again);
}

const HearsayBeat *hs_line_beat(HearsayWorld *world, HsTalk *talk, bool again)
{
    const HsProgram *program = talk->line_binding->program;
    const HsNode *node = &program->nodes.at[talk->line];
    talk->beat.line =
        (HearsayLine){.node = hs_node_id(program, talk->line),
                      .speaker = node->speaker != 0 ? hs_program_string(program, node->speaker)
                                                    : talk->binding->name,
                      .words = program->text.at + node->words,
                      .footnote = (node->traits & HS_IS_FOOTNOTE) != 0,
                      .chosen = talk->chosen && !again};
    talk->is_repeat = again;
    talk->line_spans.list.count = 0;
    if (!hs_is_plain(world, node)) {
        return finish_line(world, talk, again);
    }
    talk->words_hash = 0;
    return finish_beat(talk, HEARSAY_LINE, !again);
}

// ---- Menus ----

// The host keeps the shown labels while a choice may look ahead again and refill the others.
HS_NOINLINE static bool finish_labels(const HearsayWorld *world, HsTalk *talk)
{
    hs_buffer_clear(&talk->shown_labels);
    hs_spans_clear(&talk->menu_spans);
    for (uint32_t i = 0; i < talk->candidates.count; i++) {
        HsCandidate *option = &talk->candidates.at[i];
        if (option->label != HS_NONE) {
            const char *filled = talk->labels.text + option->label;
            option->label =
                (uint32_t)hs_finish_text(world, talk->binding->program, option->node, filled, i,
                                         &talk->shown_labels, &talk->menu_spans);
            hs_buffer_char(&talk->shown_labels, '\0');
        }
    }
    return !talk->shown_labels.failed;
}

// Adds what an option that is not plain has.
HS_NOINLINE static void complete_option(const HearsayWorld *world, HsTalk *talk, uint32_t index)
{
    const HsProgram *program = talk->binding->program;
    const HsCandidate *option = &talk->candidates.at[index];
    HearsayOption *shown = &talk->options.at[index];
    shown->label = option->label != HS_NONE ? talk->shown_labels.text + option->label
                                            : hs_menu_text(talk->binding->link, option->node).text;
    shown->tags = hs_node_tags(program, option->node);
    if (hs_node_is(program, option->node, HS_HAS_CHECK)) {
        talk->checks.at[index] = hs_describe_check(world, talk->binding, option);
        shown->check = &talk->checks.at[index];
    }
}

static void show_options(const HearsayWorld *world, HsTalk *talk)
{
    const HsBinding *binding = talk->binding;
    const HsProgram *program = binding->program;
    uint32_t count = talk->option_nodes.count = talk->candidates.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = talk->option_nodes.at[i] = talk->candidates.at[i].node;
        const HsNode *node = &program->nodes.at[number];
        talk->options.at[i] =
            (HearsayOption){.node = hs_node_id(program, number),
                            .label = program->text.at + node->words,
                            .enabled = talk->candidates.at[i].enabled,
                            .visited = world->cells.at[hs_node_cell(binding, number)].value > 0,
                            .footnote = (node->traits & HS_IS_FOOTNOTE) != 0};
        if (!hs_is_plain(world, node)) {
            complete_option(world, talk, i);
        }
    }
    talk->beat.menu = (HearsayMenu){talk->options.at, count};
}

const HearsayBeat *hs_menu_beat(HearsayWorld *world, HsTalk *talk, HsListName list)
{
    talk->is_repeat = talk->phase == HS_WAITING;
    talk->phase = HS_WAITING;
    talk->menu = list;
    talk->entered = talk->menu_spans.list.count = 0;
    talk->version = world->version;
    if (!talk->silent) {
        if (talk->labels.length > 0 && !finish_labels(world, talk)) {
            return hs_fail_talk(talk, list.node, HS_NO_MEMORY_TEXT);
        }
        show_options(world, talk);
    }
    return finish_beat(talk, HEARSAY_MENU, true);
}

// ---- Rolls and events ----

const HearsayBeat *hs_roll_beat(HsTalk *talk)
{
    talk->roll_due = talk->is_repeat = false;
    return finish_beat(talk, HEARSAY_ROLL, false);
}

HearsayEvent hs_describe_emit(const HearsayWorld *world, const HsTalk *talk, uint32_t index)
{
    HsEmit emit = talk->emits.at[index];
    return (HearsayEvent){world->strings.list.at[emit.name],
                          emit.count > 0 ? talk->values.at + emit.first : talk->values.at,
                          emit.count};
}

const HearsayBeat *hs_event_beat(const HearsayWorld *world, HsTalk *talk)
{
    talk->beat.event = hs_describe_emit(world, talk, talk->next_emit++);
    talk->is_repeat = talk->repeats_event;
    talk->repeats_event = false;
    return finish_beat(talk, HEARSAY_EVENT, false);
}

// ---- The end ----

const HearsayBeat *hs_close_talk(HsTalk *talk, HearsayEndReason reason)
{
    talk->phase = HS_CLOSING;
    talk->reason = reason;
    return NULL;
}

const HearsayBeat *hs_fail_talk(HsTalk *talk, uint32_t node, const char *error)
{
    talk->error = error;
    talk->error_node = node;
    talk->emits.count = 0;
    return hs_close_talk(talk, HEARSAY_END_ERROR);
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

const HearsayBeat *hs_end_beat(HearsayWorld *world, HsTalk *talk)
{
    if (talk->reason == HEARSAY_END_ERROR && talk != &world->dry_run) {
        world->ending =
            talk->ends_story ? 0 : world->ending; // A node that failed has not ended it.
        report_error(world, talk);
    }
    talk->phase = HS_IDLE;
    talk->is_repeat = false;
    talk->frames.count = 0;
    talk->beat.end = hs_talk_end(world, talk);
    return finish_beat(talk, HEARSAY_END, true);
}
