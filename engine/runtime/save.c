// Writes a save. Everything in it is a name, so it still means the same after the story is edited.
#include "runtime/save.h"

#include "base/system.h"
#include "runtime/anchors.h"

#include <inttypes.h>
#include <string.h>

const char *const hs_phase_names[HS_STOPPED + 1] = {
    [HS_STARTING] = "start", [HS_ENTERING] = "enter", [HS_SPEAKING] = "speak",
    [HS_LEAVING] = "go-on",  [HS_WAITING] = "menu",   [HS_CLOSING] = "end",
    [HS_STOPPED] = "end"};

// Starts the next entry of an object or list, on a line of its own.
static void next_entry(HsBuffer *out, const char *indent)
{
    bool first = out->length > 0 && strchr("{[", out->text[out->length - 1]) != NULL;
    hs_buffer_format(out, "%s\n%s", first ? "" : ",", indent);
}

static void close_section(HsBuffer *out, char bracket)
{
    bool empty = out->length > 0 && strchr("{[", out->text[out->length - 1]) != NULL;
    hs_buffer_format(out, "%s%c", empty ? "" : "\n  ", bracket);
}

// Returns whether there are decimals among them.
static bool save_flags(const HearsayWorld *world, HsBuffer *out)
{
    bool decimals = false;
    hs_buffer_put(out, ",\n  \"flags\": {");
    HearsayFlag flag;
    for (size_t cursor = 0; hearsay_each_flag(world, &cursor, &flag);) {
        if (flag.is_set) {
            next_entry(out, "    ");
            hs_buffer_json_string(out, flag.name);
            hs_buffer_put(out, ": ");
            hs_value_to_json(out, flag.value);
            decimals |= flag.value.type == HEARSAY_DECIMAL;
        }
    }
    close_section(out, '}');
    return decimals;
}

static void save_node(HsBuffer *out, const char *name, HsCell cell, bool passed)
{
    next_entry(out, "    ");
    hs_buffer_json_string(out, name);
    if (!passed) {
        hs_buffer_format(out, ": %ld", (long)cell.value);
    }
}

// Writes "passed" or "visits".
static void save_nodes(const HearsayWorld *world, HsBuffer *out, bool passed)
{
    hs_buffer_put(out, passed ? ",\n  \"passed\": [" : ",\n  \"visits\": {");
    HsBuffer name = {.allocator = &world->allocator};
    for (uint32_t i = 0; i < world->bindings.count; i++) {
        const HsBinding *binding = world->bindings.at[i];
        for (uint32_t node = 0; !binding->borrows && node < binding->program->nodes.count; node++) {
            // A node that shares an earlier binding's cell leaves its own empty, so none comes
            // twice.
            HsCell cell = world->cells.at[binding->first_cell + node];
            if (passed ? cell.is_set : cell.value > 0) {
                hs_buffer_cut(&name, 0);
                hs_buffer_format(&name, "%s/%s", world->entity_names.list.at[binding->owner],
                                 hs_node_id(binding->program, node));
                save_node(out, hs_buffer_text(&name), cell, passed);
            }
        }
    }
    for (uint32_t i = 0; i < world->references.count; i++) {
        const HsReference *reference = &world->references.at[i];
        HsCell cell = reference->bound ? (HsCell){0} : world->cells.at[reference->cell];
        if (passed ? cell.is_set : cell.value > 0) {
            save_node(out, world->reference_names.list.at[i], cell, passed);
        }
    }
    out->failed |= name.failed;
    hs_buffer_free(&name);
    close_section(out, passed ? ']' : '}');
}

// ---- The talk ----

static void talk_key(HsBuffer *out, const char *key)
{
    next_entry(out, "    ");
    hs_buffer_format(out, "\"%s\": ", key);
}

static void talk_text(HsBuffer *out, const char *key, const char *text)
{
    talk_key(out, key);
    hs_buffer_json_string(out, text);
}

static void talk_node(HsBuffer *out, const char *key, const HsBinding *binding, uint32_t node)
{
    if (node != HS_NONE) {
        talk_text(out, key, hs_node_id(binding->program, node));
    }
}

static void talk_switch(HsBuffer *out, const char *key, bool on)
{
    if (on) {
        talk_key(out, key);
        hs_buffer_put(out, "true");
    }
}

static void talk_anchors(HsBuffer *out, const char *key, const HsBinding *binding, uint32_t node)
{
    if (node != HS_NONE && binding->program->is_yarn) {
        talk_key(out, key);
        hs_save_anchors(binding->program, node, out);
    }
}

static void save_anchors(const HsTalk *talk, HsBuffer *out)
{
    const HsProgram *program = talk->binding->program;
    bool at_menu = talk->phase == HS_WAITING && program->is_yarn;
    if (at_menu) {
        talk_key(out, "options");
        hs_save_options(program, talk->menu.node, out);
    }
    talk_anchors(out, "between", talk->binding,
                 at_menu ? program->links.at[program->nodes.at[talk->menu.node].next.first]
                         : talk->node);
    talk_anchors(out, "lineBetween", talk->line_binding, talk->line);
}

static void save_path(const HsTalk *talk, HsBuffer *out)
{
    const HsProgram *program = talk->binding->program;
    talk_key(out, "path");
    for (uint32_t i = talk->path.count; i > 0; i--) {
        hs_buffer_put(out, i == talk->path.count ? "[" : ", ");
        hs_buffer_json_string(out, hs_node_id(program, talk->path.at[i - 1]));
    }
    hs_buffer_char(out, ']');
    if (talk->chosen && (program->nodes.at[talk->path.at[0]].traits & HS_HAS_CHECK) != 0) {
        const HearsayRoll *roll = &talk->beat.roll;
        talk_key(out, "roll");
        hs_buffer_format(out, "{\"total\": %d, \"bonus\": %ld, \"difficulty\": %ld, \"shown\": %s}",
                         roll->total, (long)roll->check.bonus, (long)roll->check.difficulty,
                         talk->roll_due ? "false" : "true");
    }
}

// Each is a list: the event's name, then its values.
static void save_emits(const HearsayWorld *world, const HsTalk *talk, uint32_t first, HsBuffer *out)
{
    talk_key(out, "emits");
    for (uint32_t i = first; i < talk->emits.count; i++) {
        HsEmit emit = talk->emits.at[i];
        hs_buffer_put(out, i == first ? "[[" : ", [");
        hs_buffer_json_string(out, world->strings.list.at[emit.name]);
        for (uint32_t k = 0; k < emit.count; k++) {
            hs_buffer_put(out, ", ");
            hs_value_to_json(out, talk->values.at[emit.first + k]);
        }
        hs_buffer_char(out, ']');
    }
    hs_buffer_char(out, ']');
}

// The whole text of each event, where any was written as one.
static void save_emit_texts(const HearsayWorld *world, const HsTalk *talk, uint32_t first,
                            HsBuffer *out)
{
    bool any = false;
    for (uint32_t i = first; i < talk->emits.count; i++) {
        any |= talk->emits.at[i].text != 0;
    }
    for (uint32_t i = first; any && i < talk->emits.count; i++) {
        if (i == first) {
            talk_key(out, "emitTexts");
        }
        hs_buffer_put(out, i == first ? "[" : ", ");
        hs_buffer_json_string(out, world->strings.list.at[talk->emits.at[i].text]);
    }
    hs_buffer_put(out, any ? "]" : "");
}

static void save_place(HsBuffer *out, HsFrame place)
{
    talk_text(out, "config", place.binding->program->name);
    talk_node(out, "node", place.binding, place.node);
    talk_node(out, "menu", place.binding, place.menu.node);
    talk_switch(out, "menuFromFail", place.menu.fail);
}

static void save_calls_and_draws(const HsTalk *talk, HsBuffer *out)
{
    for (uint32_t i = 0; i < talk->frames.count; i++) {
        if (i == 0) {
            talk_key(out, "calls");
        }
        hs_buffer_put(out, i == 0 ? "[{" : ", {");
        save_place(out, talk->frames.at[i]);
        hs_buffer_put(out, i + 1 < talk->frames.count ? "}" : "}]");
    }
    for (uint32_t i = 0; i < talk->draws.count; i++) {
        if (i == 0) {
            talk_key(out, "draws");
        }
        hs_buffer_format(out, "%s[%ld, %ld]%s", i == 0 ? "[" : ", ", (long)talk->draws.at[i].site,
                         (long)talk->draws.at[i].value, i + 1 < talk->draws.count ? "" : "]");
    }
}

static void save_line(const HsTalk *talk, HsBuffer *out)
{
    talk_node(out, "line", talk->line_binding, talk->line);
    save_anchors(talk, out);
    if (talk->line != HS_NONE && talk->line_binding != talk->binding) {
        talk_text(out, "lineConfig", talk->line_binding->program->name);
    }
    if (talk->line != HS_NONE && talk->words_hash != 0) {
        talk_text(out, "words", hs_buffer_text(&talk->words));
        talk_key(out, "wordsFrom");
        hs_buffer_format(out, "\"%08" PRIx32 "\"", talk->words_hash);
    }
}

bool hs_save_talk(const HearsayWorld *world, const HsTalk *talk, HsBuffer *out)
{
    hs_buffer_char(out, '{');
    if (talk->handle != HEARSAY_MAIN_TALK) {
        talk_key(out, "handle");
        hs_buffer_format(out, "%lu", (unsigned long)talk->handle);
    }
    talk_text(out, "entity", talk->binding->name);
    talk_text(out, "next", hs_phase_names[talk->phase]);
    save_place(out, (HsFrame){talk->binding, talk->node, talk->menu});
    talk_switch(out, "failed", talk->failed);
    talk_switch(out, "chosen", talk->chosen);
    save_line(talk, out);
    if (talk->entered > 0) {
        talk_key(out, "entered");
        hs_buffer_format(out, "%lu", (unsigned long)talk->entered);
    }
    if (talk->path.count > 0) {
        save_path(talk, out);
    }
    // An event that is being held has not been dealt with, so it is delivered again.
    uint32_t first_emit = talk->next_emit - (talk->holds > 0);
    if (first_emit < talk->emits.count) {
        save_emits(world, talk, first_emit, out);
        save_emit_texts(world, talk, first_emit, out);
    }
    talk_switch(out, "held", talk->holds > 0 || talk->repeats_event);
    save_calls_and_draws(talk, out);
    close_section(out, '}');
    return talk->binding->program->has_markup || talk->frames.count > 0;
}

// Returns whether they use anything that format 1 lacks.
static bool save_talks(const HearsayWorld *world, HsBuffer *out)
{
    const HsTalk *talk = &world->talk;
    bool is_new = world->last_handle > 0;
    if (hs_is_talking(talk) || (talk->phase == HS_STOPPED && hs_has_pending_events(talk))) {
        hs_buffer_put(out, ",\n  \"talk\": ");
        is_new |= hs_save_talk(world, talk, out);
    }
    if (world->last_handle > 0) {
        hs_buffer_format(out, ",\n  \"lastHandle\": %lu,\n  \"talks\": [",
                         (unsigned long)world->last_handle);
        for (uint32_t i = 0; i < world->talks.count; i++) {
            if (world->talks.at[i]->phase != HS_IDLE) {
                next_entry(out, "  ");
                hs_save_talk(world, world->talks.at[i], out);
            }
        }
        close_section(out, ']');
    }
    return is_new;
}

// ---- The whole ----

static void save_host(HearsayWorld *world, const char *host, HsBuffer *out)
{
    HsSource source;
    HsJson json = {.source = &source, .problems = &world->problems};
    // Wrapped in a list, so that it is checked at the depth that it will have in the save.
    HsBuffer wrapped = {.allocator = &world->allocator};
    hs_buffer_format(&wrapped, "[%s\n]", host);
    out->failed |= wrapped.failed;
    if (hs_source_open(&source, "the host's JSON", wrapped.text, wrapped.length, json.problems) &&
        !wrapped.failed && hs_json_parse(&json)) {
        if (cJSON_GetArraySize(json.root) == 1) {
            hs_buffer_put(out, ",\n  \"host\": ");
            hs_json_copy_text(&json, json.root->child, out);
        } else {
            hs_refuse(world, HEARSAY_INVALID, "the host's JSON must be one value");
        }
    }
    hs_json_close(&json);
    hs_source_close(&source);
    hs_buffer_free(&wrapped);
}

static void write_save(HearsayWorld *world, const char *host, HsBuffer *out)
{
    hs_buffer_put(out, "{\n  \"$format\": ");
    size_t format_at = out->length;
    // The dice are text because a JSON number cannot hold 64 bits.
    hs_buffer_format(out, "1,\n  \"dice\": \"%016" PRIx64 "\"", world->dice_state);
    if (world->ending != 0) {
        hs_buffer_put(out, ",\n  \"ending\": ");
        hs_buffer_json_string(out, hearsay_ending(world));
    }
    bool is_new = save_flags(world, out);
    save_nodes(world, out, false);
    save_nodes(world, out, true);
    is_new |= save_talks(world, out);
    if (host != NULL) {
        save_host(world, host, out);
    }
    hs_buffer_put(out, "\n}\n");
    // A save has the lowest format that holds it, so that an older version reads what it can.
    if (is_new && !out->failed) {
        out->text[format_at] = '0' + HS_SAVE_FORMAT;
    }
}

HearsayStatus hearsay_save(HearsayWorld *world, const char *host, const char **text)
{
    const char *unwanted = NULL;
    text = text != NULL ? text : &unwanted;
    *text = NULL;
    // A watcher sees a node half entered, and a save made then would be wrong.
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    // `host` may lie in the last save's text, so that goes only now.
    HsBuffer out = {.allocator = &world->allocator};
    write_save(world, host, &out);
    hs_buffer_free(&world->save_text);
    world->save_text = out;
    HearsayStatus status = out.failed ? hs_no_memory(world) : hs_call_status(world);
    *text = status == HEARSAY_OK ? out.text : NULL;
    return status;
}

HearsayStatus hearsay_save_file(HearsayWorld *world, const char *host, const char *path)
{
    const char *text = NULL;
    HearsayStatus status = hearsay_save(world, host, &text);
    if (status == HEARSAY_OK &&
        !hs_write_file(path != NULL ? path : "", text, world->save_text.length, &world->problems)) {
        return hs_call_status(world);
    }
    return status;
}
