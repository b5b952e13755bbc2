// Writes a save. Everything in it is a name, so it still means the same after the story is edited.
#include "runtime/save.h"

#include "base/system.h"

#include <inttypes.h>
#include <string.h>

const char *const hs_phase_names[HS_STOPPED + 1] = {
    [HS_STARTING] = "start", [HS_ENTERING] = "enter", [HS_SPEAKING] = "speak",
    [HS_LEAVING] = "go-on",  [HS_WAITING] = "menu",   [HS_CLOSING] = "end"};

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

static void save_flags(const HearsayWorld *world, HsBuffer *out)
{
    hs_buffer_put(out, ",\n  \"flags\": {");
    HearsayFlag flag;
    for (size_t cursor = 0; hearsay_each_flag(world, &cursor, &flag);) {
        if (flag.is_set) {
            next_entry(out, "    ");
            hs_buffer_json_string(out, flag.name);
            hs_buffer_put(out, ": ");
            hs_value_to_json(out, flag.value);
        }
    }
    close_section(out, '}');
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
        for (uint32_t node = 0; node < binding->program->nodes.count; node++) {
            // A node that shares an earlier binding's cell leaves its own empty, so none comes
            // twice.
            HsCell cell = world->cells.at[binding->first_cell + node];
            if (passed ? cell.is_set : cell.value > 0) {
                hs_buffer_cut(&name, 0);
                hs_buffer_format(&name, "%s/%s", binding->name, hs_node_id(binding->program, node));
                save_node(out, hs_buffer_text(&name), cell, passed);
            }
        }
    }
    for (uint32_t i = 0; i < world->references.count; i++) {
        HsCell cell = world->cells.at[world->references.at[i].cell];
        if (!world->references.at[i].bound && (passed ? cell.is_set : cell.value > 0)) {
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

static void talk_node(HsBuffer *out, const char *key, const HsTalk *talk, uint32_t node)
{
    if (node != HS_NONE) {
        talk_text(out, key, hs_node_id(talk->binding->program, node));
    }
}

static void talk_switch(HsBuffer *out, const char *key, bool on)
{
    if (on) {
        talk_key(out, key);
        hs_buffer_put(out, "true");
    }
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
static void save_emits(const HearsayWorld *world, const HsTalk *talk, HsBuffer *out)
{
    talk_key(out, "emits");
    for (uint32_t i = talk->next_emit; i < talk->emits.count; i++) {
        HsEmit emit = talk->emits.at[i];
        hs_buffer_put(out, i == talk->next_emit ? "[[" : ", [");
        hs_buffer_json_string(out, world->strings.list.at[emit.name]);
        for (uint32_t k = 0; k < emit.count; k++) {
            hs_buffer_put(out, ", ");
            hs_value_to_json(out, talk->values.at[emit.first + k]);
        }
        hs_buffer_char(out, ']');
    }
    hs_buffer_char(out, ']');
}

static void save_talk(const HearsayWorld *world, const HsTalk *talk, HsBuffer *out)
{
    hs_buffer_put(out, ",\n  \"talk\": {");
    talk_text(out, "entity", talk->binding->name);
    talk_text(out, "config", talk->binding->program->name);
    talk_text(out, "next", hs_phase_names[talk->phase]);
    talk_node(out, "node", talk, talk->node);
    talk_switch(out, "failed", talk->failed);
    talk_switch(out, "chosen", talk->chosen);
    talk_node(out, "menu", talk, talk->menu.node);
    talk_switch(out, "menuFromFail", talk->menu.fail);
    talk_node(out, "line", talk, talk->line);
    if (talk->line != HS_NONE && talk->words_hash != 0) {
        talk_text(out, "words", hs_buffer_text(&talk->words));
        talk_key(out, "wordsFrom");
        hs_buffer_format(out, "\"%08" PRIx32 "\"", talk->words_hash);
    }
    if (talk->entered > 0) {
        talk_key(out, "entered");
        hs_buffer_format(out, "%lu", (unsigned long)talk->entered);
    }
    if (talk->path.count > 0) {
        save_path(talk, out);
    }
    if (talk->phase == HS_SPEAKING && talk->next_emit < talk->emits.count) {
        save_emits(world, talk, out);
    }
    close_section(out, '}');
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

HearsayStatus hearsay_save(HearsayWorld *world, const char *host, const char **text)
{
    *text = NULL;
    // A watcher sees a node half entered, and a save made then would be wrong.
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    HsBuffer *out = &world->save_text;
    hs_buffer_clear(out);
    // The dice are text because a JSON number cannot hold 64 bits.
    hs_buffer_format(out, "{\n  \"$format\": %d,\n  \"dice\": \"%016" PRIx64 "\"", HS_SAVE_FORMAT,
                     world->dice_state);
    if (world->ending != 0) {
        hs_buffer_put(out, ",\n  \"ending\": ");
        hs_buffer_json_string(out, hearsay_ending(world));
    }
    save_flags(world, out);
    save_nodes(world, out, false);
    save_nodes(world, out, true);
    if (hs_is_talking(&world->talk)) {
        save_talk(world, &world->talk, out);
    }
    if (host != NULL) {
        save_host(world, host, out);
    }
    hs_buffer_put(out, "\n}\n");
    HearsayStatus status = out->failed ? hs_no_memory(world) : hs_call_status(world);
    *text = status == HEARSAY_OK ? out->text : NULL;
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
