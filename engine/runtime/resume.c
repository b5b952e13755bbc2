#include "runtime/resume.h"

#include "runtime/anchors.h"
#include "runtime/beats.h"
#include "runtime/calls.h"
#include "runtime/entities.h"
#include "runtime/lookahead.h"
#include "runtime/talk.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool hs_damaged_save(HsJson *json, const cJSON *item, const char *what)
{
    hs_json_report(json, HS_ERROR, item, "the save is damaged: %s", what);
    return false;
}

bool hs_read_saved_value(const cJSON *item, HearsayValue *value)
{
    bool is_value = hs_any_value_from_json(item, value);
    *value = cJSON_IsNull(item) ? hearsay_decimal(NAN) : *value;
    return is_value || cJSON_IsNull(item);
}

bool hs_read_hex(const cJSON *item, uint64_t *value)
{
    const char *text = hs_json_string(item);
    size_t length = text != NULL ? strspn(text, "0123456789abcdefABCDEF") : 0;
    if (length == 0 || length > 16 || text[length] != '\0') {
        return false;
    }
    *value = strtoull(text, NULL, 16);
    return true;
}

static const char *saved_text(const cJSON *saved, const char *key)
{
    return hs_json_string(hs_json_get(saved, key));
}

static bool saved_switch(const cJSON *saved, const char *key)
{
    return cJSON_IsTrue(hs_json_get(saved, key));
}

static const cJSON *first_in_list(const cJSON *saved, const char *key)
{
    const cJSON *list = hs_json_get(saved, key);
    return cJSON_IsArray(list) ? list->child : NULL;
}

static HsPhase saved_phase(const cJSON *saved)
{
    const char *name = saved_text(saved, "next");
    for (int phase = HS_STARTING; name != NULL && phase <= HS_CLOSING; phase++) {
        if (strcmp(name, hs_phase_names[phase]) == 0) {
            return (HsPhase)phase;
        }
    }
    return HS_IDLE;
}

// ---- The first reading ----

// Returns how many names and values the emits hold, or HS_NONE after reporting.
static uint32_t prepare_emits(HearsayWorld *world, HsJson *json, const cJSON *saved)
{
    uint32_t count = 0;
    for (const cJSON *emit = first_in_list(saved, "emits"); emit != NULL; emit = emit->next) {
        bool good = cJSON_IsArray(emit) && hs_json_string(emit->child) != NULL;
        for (const cJSON *item = emit->child; good && item != NULL; item = item->next, count++) {
            HearsayValue value;
            int32_t raw = 0;
            good = hs_read_saved_value(item, &value) && hs_raw_value(world, &value, &raw);
        }
        if (!good) {
            hs_damaged_save(json, emit, "an emit must be a name and its values");
            return HS_NONE;
        }
    }
    for (const cJSON *text = first_in_list(saved, "emitTexts"); text != NULL; text = text->next) {
        if (hs_json_string(text) != NULL && hs_intern(world, text->valuestring) == HS_NONE) {
            return HS_NONE;
        }
    }
    return count;
}

// The binding that the talk began in, or NULL if its entity is gone.
static HsBinding *find_first_binding(const HearsayWorld *world, const cJSON *saved)
{
    const char *entity = saved_text(saved, "entity");
    const cJSON *call = first_in_list(saved, "calls");
    HsBinding *binding =
        hs_any_binding(world, entity, saved_text(call != NULL ? call : saved, "config"));
    return binding != NULL ? binding : hs_entity_binding(world, entity, NULL);
}

// The binding for a config that the talk has called, or NULL.
static const HsBinding *find_called_binding(HearsayWorld *world, const HsBinding *first,
                                            const char *config)
{
    uint32_t number = first != NULL && first->link != NULL && config != NULL
                          ? hs_names_find(&world->program_names, config)
                          : HS_NONE;
    return number != HS_NONE ? hs_bind_callee(world, first, world->links.at[number]) : NULL;
}

// Binds them now, so that the second reading only has to find them.
static bool prepare_calls(HearsayWorld *world, HsTalk *talk, const cJSON *saved)
{
    const HsBinding *first = find_first_binding(world, saved);
    const cJSON *call = first_in_list(saved, "calls");
    if (call != NULL) {
        find_called_binding(world, first, saved_text(saved, "config"));
    }
    for (call = call != NULL ? call->next : NULL; call != NULL; call = call->next) {
        find_called_binding(world, first, saved_text(call, "config"));
    }
    find_called_binding(world, first, saved_text(saved, "lineConfig"));
    return HS_TALK_GROW(talk, talk->frames,
                        (uint32_t)cJSON_GetArraySize(hs_json_get(saved, "calls"))) &&
           HS_TALK_GROW(talk, talk->draws,
                        (uint32_t)cJSON_GetArraySize(hs_json_get(saved, "draws")));
}

bool hs_prepare_talk(HearsayWorld *world, HsTalk *talk, HsJson *json, const cJSON *saved)
{
    if (saved_text(saved, "entity") == NULL || saved_phase(saved) == HS_IDLE) {
        return hs_damaged_save(json, saved, "its talk needs an 'entity' and a 'next'");
    }
    HsCapacity capacity = {.emitted = prepare_emits(world, json, saved),
                           .path = (uint32_t)cJSON_GetArraySize(hs_json_get(saved, "path")) + 1};
    if (capacity.emitted == HS_NONE || hs_intern(world, saved_text(saved, "entity")) == HS_NONE) {
        return false;
    }
    // The talk's own buffer holds the host's current line, so the words wait in the spare one.
    const char *words = saved_text(saved, "words");
    hs_buffer_clear(&talk->labels);
    hs_buffer_put(&talk->labels, words != NULL ? words : "");
    world->version++;
    return (!talk->labels.failed && hs_talk_reserve(talk, capacity, 0) &&
            prepare_calls(world, talk, saved)) ||
           hs_out_of_memory(&world->problems);
}

// ---- The second ----

static uint32_t find_saved_node(const HsBinding *binding, const char *id)
{
    return id != NULL ? hs_find_id(binding->program, id) : HS_NONE;
}

static void resume_line(HearsayWorld *world, HsTalk *talk, const cJSON *saved)
{
    const char *config = saved_text(saved, "lineConfig");
    const HsBinding *binding =
        config != NULL ? find_called_binding(world, talk->binding, config) : talk->binding;
    talk->line_binding = binding != NULL ? binding : talk->binding;
    talk->line = binding != NULL ? find_saved_node(binding, saved_text(saved, "line")) : HS_NONE;
    if (talk->line == HS_NONE && binding != NULL) {
        talk->line = hs_find_by_anchors(binding->program, hs_json_get(saved, "lineBetween"));
    }
    if (talk->line != HS_NONE &&
        !hs_node_speaks(&talk->line_binding->program->nodes.at[talk->line])) {
        talk->line = HS_NONE;
    }
    uint64_t hash = 0;
    hs_read_hex(hs_json_get(saved, "wordsFrom"), &hash);
    HsBuffer spare = talk->words;
    talk->words = talk->labels;
    talk->labels = spare;
    talk->words_hash = (uint32_t)hash;
    talk->repeat = true;
}

static void resume_emits(HearsayWorld *world, HsTalk *talk, const cJSON *saved)
{
    const cJSON *text = first_in_list(saved, "emitTexts");
    talk->values.count = 0;
    talk->repeats_event = saved_switch(saved, "held");
    for (const cJSON *list = first_in_list(saved, "emits"); list != NULL; list = list->next) {
        HsEmit *emit = &talk->emits.at[talk->emits.count++];
        *emit = (HsEmit){.name = hs_names_find(&world->strings, list->child->valuestring),
                         .first = talk->values.count};
        const char *written = hs_json_string(text);
        emit->text = written != NULL ? hs_names_find(&world->strings, written) : 0;
        text = text != NULL ? text->next : NULL;
        for (const cJSON *item = list->child->next; item != NULL;
             item = item->next, emit->count++) {
            HearsayValue *value = &talk->values.at[talk->values.count++];
            hs_read_saved_value(item, value);
            value->string = world->strings.list.at[hs_names_find(&world->strings, value->string)];
        }
    }
}

// The dice have fallen but the option has not been entered.
static bool resume_roll(HearsayWorld *world, HsTalk *talk, const cJSON *saved)
{
    HsCandidate option = {.node = talk->path.at[0]};
    int32_t total = 0;
    bool has_check = hs_node_is(talk->binding->program, option.node, HS_HAS_CHECK);
    if (saved == NULL || !has_check) {
        return saved == NULL && !(talk->chosen && has_check);
    }
    if (!hs_json_int(hs_json_get(saved, "total"), &total) ||
        !hs_json_int(hs_json_get(saved, "bonus"), &option.bonus) ||
        !hs_json_int(hs_json_get(saved, "difficulty"), &option.difficulty)) {
        return false;
    }
    HearsayRoll *roll = &talk->beat.roll;
    *roll = (HearsayRoll){.node = hs_node_id(talk->binding->program, option.node),
                          .check = hs_describe_check(world, talk->binding, &option),
                          .faces = talk->faces,
                          .total = total,
                          .passed = (int64_t)total + option.bonus >= option.difficulty};
    HearsayDice dice = {HEARSAY_DICE_TOTAL, total};
    talk->roll_due = !saved_switch(saved, "shown") && hs_can_roll(&roll->check, dice);
    if (talk->roll_due) {
        uint64_t state = world->dice_state;
        hs_roll(&state, &roll->check, dice, talk->faces);
    }
    return true;
}

static bool resume_path(HearsayWorld *world, HsTalk *talk, const cJSON *saved)
{
    const cJSON *item = first_in_list(saved, "path");
    talk->path.count = item != NULL ? (uint32_t)cJSON_GetArraySize(hs_json_get(saved, "path")) : 0;
    for (uint32_t i = talk->path.count; item != NULL; item = item->next) {
        if ((talk->path.at[--i] = find_saved_node(talk->binding, hs_json_string(item))) ==
            HS_NONE) {
            return false;
        }
    }
    if (talk->path.count == 0) {
        return talk->phase != HS_STARTING && talk->phase != HS_ENTERING;
    }
    return resume_roll(world, talk, hs_json_get(saved, "roll"));
}

static bool still_makes_menu(HearsayWorld *world, HsTalk *talk)
{
    // A node that has been given an ending never goes on to its list.
    if (!talk->menu.fail && hs_node_is(talk->binding->program, talk->menu.node, HS_HAS_ENDING)) {
        return false;
    }
    HsFinding finding = hs_decide(world, talk, talk->menu, false);
    // Having no memory for the labels says nothing about the story. The next beat tries again.
    // A Yarn menu with no option left goes on to what follows it.
    return finding == HS_FOUND_MENU ||
           (finding == HS_FOUND_REPLY && talk->binding->program->is_yarn) ||
           (finding == HS_FOUND_ERROR && strcmp(talk->error, HS_NO_MEMORY_TEXT) == 0);
}

static bool place_still_exists(HearsayWorld *world, HsTalk *talk, const cJSON *saved)
{
    if (talk->phase == HS_CLOSING || !resume_path(world, talk, saved)) {
        return false;
    }
    if (talk->phase == HS_WAITING) {
        return talk->menu.node != HS_NONE && still_makes_menu(world, talk);
    }
    if (talk->phase == HS_STARTING || talk->phase == HS_ENTERING) {
        return true;
    }
    bool lost_menu = talk->menu.node == HS_NONE && saved_text(saved, "menu") != NULL;
    return talk->node != HS_NONE && !(lost_menu && hs_returns_to_menu(talk));
}

static void end_as_left(HearsayWorld *world, HsTalk *talk, HsJson *json, const cJSON *saved)
{
    const char *place = saved_text(saved, saved_phase(saved) == HS_WAITING ? "menu" : "node");
    if (saved_phase(saved) != HS_CLOSING) {
        hs_json_report(json, HS_WARNING, saved,
                       "the save was made in a talk at '%s/%s', which is gone or no longer leads "
                       "where it did; the talk has ended",
                       talk->binding->name, place != NULL ? place : "");
    }
    hs_talk_wait_at(talk, talk->binding, (HsListName){.node = HS_NONE});
    talk->phase = HS_CLOSING;
    talk->reason = world->ending != 0 ? HEARSAY_END_ENDING : HEARSAY_END_LEFT;
}

// The binding that the save names. For an entity that is gone, a stand-in that can only say
// goodbye.
static const HsBinding *find_saved_binding(HearsayWorld *world, HsTalk *talk, const cJSON *saved)
{
    HsBinding *binding = find_first_binding(world, saved);
    if (binding != NULL) {
        HsEntity *entity = &world->entities.at[binding->entity];
        entity->binding = talk == &world->talk && !binding->is_callee ? binding : entity->binding;
        return binding;
    }
    static const HsProgram nothing = {.name = "", .file = ""};
    uint32_t name = hs_names_find(&world->strings, saved_text(saved, "entity"));
    talk->absent = (HsBinding){.program = &nothing, .name = world->strings.list.at[name]};
    return &talk->absent;
}

static void resume_place(HsTalk *talk, const cJSON *saved)
{
    talk->node = find_saved_node(talk->binding, saved_text(saved, "node"));
    talk->menu = (HsListName){find_saved_node(talk->binding, saved_text(saved, "menu")),
                              saved_switch(saved, "menuFromFail")};
}

static void find_reworded_place(HsTalk *talk, const cJSON *saved)
{
    const HsProgram *program = talk->binding->program;
    const cJSON *anchors = hs_json_get(saved, "between");
    if (talk->phase == HS_WAITING && talk->menu.node == HS_NONE && program->is_yarn) {
        talk->node = talk->menu.node =
            hs_find_menu(program, hs_json_get(saved, "options"), anchors);
    } else if (talk->phase != HS_WAITING && talk->node == HS_NONE) {
        talk->node = hs_find_by_anchors(program, anchors);
    }
}

// Leaves the talk in the innermost callee. Returns false if a caller or a callee is gone.
static bool resume_calls(HearsayWorld *world, HsTalk *talk, const cJSON *saved)
{
    for (const cJSON *call = first_in_list(saved, "calls"); call != NULL; call = call->next) {
        resume_place(talk, call);
        const HsBinding *callee = find_called_binding(
            world, talk->binding, saved_text(call->next != NULL ? call->next : saved, "config"));
        if (talk->node == HS_NONE || callee == NULL || talk->frames.count == HS_MAX_CALL_DEPTH) {
            return false;
        }
        talk->frames.at[talk->frames.count++] = (HsFrame){talk->binding, talk->node, talk->menu};
        talk->binding = callee;
    }
    return true;
}

static void resume_draws(HsTalk *talk, const cJSON *saved)
{
    for (const cJSON *pair = first_in_list(saved, "draws"); pair != NULL; pair = pair->next) {
        HsDraw *draw = &talk->draws.at[talk->draws.count];
        talk->draws.count += pair->child != NULL && hs_json_int(pair->child, &draw->site) &&
                             hs_json_int(pair->child->next, &draw->value);
    }
}

void hs_resume_talk(HearsayWorld *world, HsTalk *talk, HsJson *json, const cJSON *saved)
{
    hs_talk_wait_at(talk, find_saved_binding(world, talk, saved), (HsListName){.node = HS_NONE});
    bool calls_exist = resume_calls(world, talk, saved);
    talk->phase = saved_phase(saved);
    resume_place(talk, saved);
    find_reworded_place(talk, saved);
    talk->failed = saved_switch(saved, "failed");
    talk->chosen = saved_switch(saved, "chosen");
    int32_t entered = 0;
    hs_json_int(hs_json_get(saved, "entered"), &entered);
    talk->entered = (uint32_t)entered <= HS_RUNAWAY ? (uint32_t)entered : 0;
    resume_line(world, talk, saved);
    resume_draws(talk, saved);
    if (!calls_exist || !place_still_exists(world, talk, saved)) {
        end_as_left(world, talk, json, saved);
    }
    resume_emits(world, talk, saved);
}
