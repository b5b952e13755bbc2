#include "tool/explore_print.h"

#include "tool/tool.h"

#include <inttypes.h>
#include <string.h>

static bool was_random(const HsExploration *result)
{
    return result->limit != NULL && strcmp(result->limit, "random") == 0;
}

// ---- JSON ----

static void put_json_list(HsBuffer *out, const char *const *items, uint32_t count)
{
    hs_buffer_char(out, '[');
    for (uint32_t i = 0; i < count; i++) {
        hs_buffer_put(out, i > 0 ? "," : "");
        hs_buffer_json_string(out, items[i]);
    }
    hs_buffer_char(out, ']');
}

// Leaves the member out if `text` is NULL.
static void put_json_member(HsBuffer *out, const char *key, const char *text)
{
    if (text != NULL) {
        hs_buffer_format(out, ",\"%s\":", key);
        hs_buffer_json_string(out, text);
    }
}

static void put_json_node(HsBuffer *out, const HsProgram *config, uint32_t node)
{
    if (config == NULL) {
        hs_buffer_put(out, "null");
        return;
    }
    HsBuffer name = {0};
    hs_buffer_format(&name, "%s/%s", config->name, hs_node_id(config, node));
    hs_buffer_json_string(out, hs_buffer_text(&name));
    out->failed |= name.failed;
    hs_buffer_free(&name);
}

static void put_json_head(HsBuffer *out, const HsExploration *result)
{
    hs_buffer_format(out, "{\"complete\":%s", result->complete ? "true" : "false");
    put_json_member(out, "limit", result->limit);
    put_json_member(out, "growing", result->growing);
    hs_buffer_put(out, ",\"assumes\":");
    put_json_list(out, result->assumes.at, result->assumes.count);
    hs_buffer_format(out, ",\"states\":%" PRIu64, result->states);
}

static void put_json_fault(HsBuffer *out, const HsFault *fault)
{
    hs_buffer_format(out, "{\"kind\":\"%s\",\"node\":", hs_fault_name(fault->kind));
    put_json_node(out, fault->config, fault->node);
    put_json_member(out, "rule", fault->rule);
    put_json_member(out, "message", fault->detail);
    hs_buffer_put(out, ",\"route\":");
    put_json_list(out, fault->route.steps, fault->route.count);
    hs_buffer_char(out, '}');
}

void explore_json(HsBuffer *out, const HearsayWorld *world, const HsExploration *result)
{
    put_json_head(out, result);
    hs_buffer_format(out, ",\"%s\":%" PRIu64 ",\"nodes\":%u,\"reached\":%u,\"endings\":{",
                     was_random(result) ? "choices" : "parts",
                     was_random(result) ? result->choices : result->parts,
                     (unsigned)result->node_count, (unsigned)result->reached_count);
    for (uint32_t i = 0; i < result->endings.count; i++) {
        hs_buffer_put(out, i > 0 ? "," : "");
        hs_buffer_json_string(out, result->endings.at[i].name);
        hs_buffer_char(out, ':');
        put_json_list(out, result->endings.at[i].route.steps, result->endings.at[i].route.count);
    }
    hs_buffer_put(out, "},\"unreached\":[");
    const char *comma = "";
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        for (uint32_t node = 0; node < hs_program_at(world, i)->nodes.count; node++) {
            if (!hs_was_reached(result, hs_program_at(world, i), node)) {
                hs_buffer_put(out, comma);
                put_json_node(out, hs_program_at(world, i), node);
                comma = ",";
            }
        }
    }
    hs_buffer_put(out, "],\"faults\":[");
    for (uint32_t i = 0; i < result->faults.count; i++) {
        hs_buffer_put(out, i > 0 ? "," : "");
        put_json_fault(out, &result->faults.at[i]);
    }
    hs_buffer_put(out, "]}\n");
}

void explore_route_json(HsBuffer *out, const HsExploration *result, const HsSteps *route)
{
    put_json_head(out, result);
    hs_buffer_put(out, route != NULL ? ",\"route\":" : ",\"route\":null");
    if (route != NULL) {
        put_json_list(out, route->steps, route->count);
    }
    hs_buffer_put(out, "}\n");
}

// ---- Text ----

static void put_place(HsBuffer *out, const HsProgram *config, uint32_t node)
{
    HsPlace place = hs_node_place(config, node, HS_FIELD_ID);
    hs_buffer_format(out, "%s:%d:%d: ", place.file, place.line, place.column);
}

// The start of the node's words, to remind the writer which line it is.
static void put_node(HsBuffer *out, const HsProgram *config, uint32_t node)
{
    enum { LONGEST_QUOTE = 60 };
    hs_buffer_format(out, "%s/%s", config->name, hs_node_id(config, node));
    const char *words = hs_node_words(config, node);
    words = words[0] != '\0' ? words : hs_node_label(config, node);
    size_t length = strcspn(words, "\r\n");
    length = length < LONGEST_QUOTE ? length : LONGEST_QUOTE;
    while (length > 0 && ((unsigned char)words[length] & 0xC0) == 0x80) {
        length--;
    }
    if (length > 0) {
        hs_buffer_format(out, " \"%.*s%s\"", (int)length, words,
                         words[length] != '\0' ? "..." : "");
    }
}

static void put_fault(HsBuffer *out, const HsFault *fault)
{
    if (fault->config != NULL) {
        put_place(out, fault->config, fault->node);
    }
    hs_buffer_format(out, "%s at ", hs_fault_name(fault->kind));
    if (fault->config != NULL) {
        put_node(out, fault->config, fault->node);
    } else {
        hs_buffer_put(out, "the start");
    }
    hs_buffer_format(out, "\n  %s\n", hs_fault_meaning(fault->kind));
    if (fault->rule != NULL || fault->detail != NULL) {
        hs_buffer_format(out, "  %s: %s\n", fault->rule != NULL ? "The rule" : "The error",
                         fault->rule != NULL ? fault->rule : fault->detail);
    }
    hs_buffer_put(out, fault->route.count > 0 ? "  The way there:\n" : "");
    for (uint32_t i = 0; i < fault->route.count; i++) {
        hs_buffer_format(out, "    %s\n", fault->route.steps[i]);
    }
    hs_buffer_char(out, '\n');
}

static void put_unreached(HsBuffer *out, const HearsayWorld *world, const HsExploration *result)
{
    enum { MOST_UNPROVEN = 50 };
    uint32_t total = result->node_count - result->reached_count;
    uint32_t left = result->complete || total < MOST_UNPROVEN ? total : MOST_UNPROVEN;
    if (total == 0) {
        return;
    }
    hs_buffer_put(out, result->complete ? "No player can reach:\n" : "Not reached so far:\n");
    total -= left;
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        const HsProgram *config = hs_program_at(world, i);
        for (uint32_t node = 0; left > 0 && node < config->nodes.count; node++) {
            if (!hs_was_reached(result, config, node)) {
                hs_buffer_put(out, "  ");
                put_place(out, config, node);
                put_node(out, config, node);
                hs_buffer_char(out, '\n');
                left--;
            }
        }
    }
    if (total > 0) {
        hs_buffer_format(out, "  and %u more, which --json lists\n", (unsigned)total);
    }
    hs_buffer_char(out, '\n');
}

void explore_limit_text(HsBuffer *out, const HsExploration *result)
{
    bool states = strcmp(result->limit, "states") == 0;
    hs_buffer_format(out, "The search stopped at the limit of %s. ",
                     states ? "states (--max-states)" : "memory");
    if (result->growing != NULL) {
        hs_buffer_format(out, "'%s' keeps growing: bound it, or compare it only with constants.",
                         result->growing);
    } else {
        hs_buffer_put(out, "No one flag keeps growing: many flags combine.");
    }
    hs_buffer_put(out, " --random gives coverage of any story.");
}

static void put_verdict(HsBuffer *out, const HsExploration *result)
{
    hs_buffer_format(out, "Reached %u of %u nodes in ", (unsigned)result->reached_count,
                     (unsigned)result->node_count);
    tool_put_count(out, was_random(result) ? result->choices : result->states,
                   was_random(result) ? "random choice" : "state", ", and found ");
    tool_put_count(out, result->faults.count, "fault", ".\n");
    if (was_random(result)) {
        hs_buffer_put(out,
                      "Random play is no proof, and it does not look for traps or soft locks.\n");
    } else if (!result->complete) {
        explore_limit_text(out, result);
        hs_buffer_put(out, "\nThe search is incomplete, so there may be more faults.\n");
    } else if (result->faults.count == 0 && result->reached_count == result->node_count) {
        hs_buffer_put(out, "Proven: every line can be reached, and no player can get stuck.\n");
    } else {
        hs_buffer_put(out, "Every branch was played.\n");
    }
}

void explore_text(HsBuffer *out, const HearsayWorld *world, const HsExploration *result)
{
    HsBuffer text = {0};
    for (uint32_t i = 0; i < result->faults.count; i++) {
        put_fault(&text, &result->faults.at[i]);
    }
    put_unreached(&text, world, result);
    for (uint32_t i = 0; i < result->endings.count; i++) {
        hs_buffer_format(&text, "Ending '%s': ", result->endings.at[i].name);
        tool_put_count(&text, result->endings.at[i].route.count, "step", " from the start\n");
    }
    for (uint32_t i = 0; i < result->assumes.count; i++) {
        hs_buffer_format(&text, "Assumes that %s\n", result->assumes.at[i]);
    }
    put_verdict(&text, result);
    hs_put_harmless(out, hs_buffer_text(&text));
    out->failed |= text.failed;
    hs_buffer_free(&text);
}
