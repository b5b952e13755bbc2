#include "tool/explore_print.h"

#include "qa/explore/routes.h"
#include "qa/explore/unreached.h"
#include "tool/tool.h"

#include <inttypes.h>
#include <string.h>

static bool was_random(const HsExploration *result)
{
    return result->limit != NULL && strcmp(result->limit, "random") == 0;
}

// Routes can add up to far more than the story, so the output does not wait for its end.
static void write_some(HsBuffer *out)
{
    enum { ENOUGH = 1 << 20 };
    if (out->length > ENOUGH && !out->failed && tool_write(NULL, NULL, out)) {
        hs_buffer_clear(out);
    }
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
    for (uint32_t i = 0; i < result->undecided.count; i++) {
        const HsUndecided *question = &result->undecided.at[i];
        hs_buffer_format(out, "%s{\"kind\":\"%s\",\"node\":", i == 0 ? ",\"undecided\":[" : ",",
                         question->kind);
        put_json_node(out, question->config, question->node);
        put_json_member(out, "rule", question->rule);
        put_json_member(out, "cause", question->cause);
        hs_buffer_put(out, i + 1 < result->undecided.count ? "}" : "}]");
    }
}

// Leaves the member out if the list is empty.
static void put_json_kinds(HsBuffer *out, const char *key, const bool *has_kind)
{
    const char *names[HS_FAULT_KINDS];
    uint32_t count = 0;
    for (int kind = 0; kind < HS_FAULT_KINDS; kind++) {
        names[count] = hs_fault_name((HsFaultKind)kind);
        count += has_kind[kind];
    }
    if (count > 0) {
        hs_buffer_format(out, ",\"%s\":", key);
        put_json_list(out, names, count);
    }
}

static bool are_all_shortest(const HsExploration *result)
{
    bool shortest = true;
    for (uint32_t i = 0; i < result->endings.count; i++) {
        shortest &= result->endings.at[i].route.shortest;
    }
    for (uint32_t i = 0; i < result->faults.count; i++) {
        shortest &= result->faults.at[i].route.shortest;
    }
    return shortest;
}

static void put_json_fault(HsBuffer *out, const HsFault *fault, HsSteps route)
{
    hs_buffer_format(out, "{\"kind\":\"%s\",\"node\":", hs_fault_name(fault->kind));
    put_json_node(out, fault->config, fault->node);
    put_json_member(out, "rule", fault->rule);
    put_json_member(out, "message", fault->detail);
    if (fault->culprit_config != NULL) {
        hs_buffer_put(out, ",\"brokenBy\":");
        put_json_node(out, fault->culprit_config, fault->culprit);
    }
    hs_buffer_put(out, ",\"route\":");
    put_json_list(out, route.steps, route.count);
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
        put_json_fault(out, &result->faults.at[i], hs_fault_route(result, &result->faults.at[i]));
        write_some(out);
    }
    hs_buffer_char(out, ']');
    put_json_kinds(out, "mayHaveMore", result->may_have_more);
    hs_buffer_put(out, are_all_shortest(result) ? "}\n" : ",\"shortest\":false}\n");
}

void explore_route_json(HsBuffer *out, const HsExploration *result, const HsSteps *route)
{
    put_json_head(out, result);
    hs_buffer_put(out, route != NULL ? ",\"route\":" : ",\"route\":null");
    if (route != NULL) {
        put_json_list(out, route->steps, route->count);
        hs_buffer_put(out, route->shortest ? "" : ",\"shortest\":false");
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

static void put_fault(HsBuffer *out, const HsFault *fault, HsSteps route)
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
    if (fault->culprit_config != NULL) {
        hs_buffer_put(out, "  Broken by: ");
        put_place(out, fault->culprit_config, fault->culprit);
        put_node(out, fault->culprit_config, fault->culprit);
        hs_buffer_char(out, '\n');
    }
    if (fault->route.count > 0) {
        hs_buffer_put(out, fault->route.shortest
                               ? "  The way there:\n"
                               : "  A way there, which may not be the shortest:\n");
    }
    for (uint32_t i = 0; i < route.count; i++) {
        hs_buffer_put(out, "    ");
        hs_buffer_put(out, route.steps[i]);
        hs_buffer_char(out, '\n');
    }
    hs_buffer_char(out, '\n');
}

static void put_cut_offs(HsBuffer *out, const HsExploration *result)
{
    HsCutOffs list = {0};
    out->failed |= !hs_list_cut_offs(result, &list);
    for (uint32_t i = 0; i < list.count; i++) {
        hs_buffer_put(out, i == 0 ? "No player can reach:\n  " : "  ");
        HsPlace place = list.at[i].place;
        hs_buffer_format(out, "%s:%d:%d: ", place.file, place.line, place.column);
        put_node(out, list.at[i].config, list.at[i].node);
        if (list.at[i].behind > 0) {
            hs_buffer_put(out, ", nor ");
            tool_put_count(out, list.at[i].behind, "node", " behind it");
        }
        hs_buffer_format(out, "\n    %s\n", list.at[i].why);
        if (list.at[i].hint[0] != '\0') {
            hs_buffer_format(out, "    %s\n", list.at[i].hint);
        }
        hs_buffer_put(out, i + 1 < list.count ? "" : "\n");
    }
    hs_free(NULL, list.at);
}

enum { MOST_OPEN_LISTED = 50 };

static void put_rest(HsBuffer *out, uint32_t count)
{
    if (count > MOST_OPEN_LISTED) {
        hs_buffer_format(out, "  and %u more, which --json lists\n",
                         (unsigned)(count - MOST_OPEN_LISTED));
    }
    hs_buffer_put(out, count > 0 ? "\n" : "");
}

// For a search that was cut before anything asked about them one by one.
static void put_not_reached(HsBuffer *out, const HearsayWorld *world, const HsExploration *result)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        const HsProgram *config = hs_program_at(world, i);
        for (uint32_t node = 0; node < config->nodes.count; node++) {
            if (!hs_was_reached(result, config, node) && count++ < MOST_OPEN_LISTED) {
                hs_buffer_put(out, count == 1 ? "Not reached so far:\n  " : "  ");
                put_place(out, config, node);
                put_node(out, config, node);
                hs_buffer_char(out, '\n');
            }
        }
    }
    put_rest(out, count);
}

static void put_undecided(HsBuffer *out, const HsExploration *result)
{
    for (uint32_t i = 0; i < result->undecided.count && i < MOST_OPEN_LISTED; i++) {
        const HsUndecided *question = &result->undecided.at[i];
        hs_buffer_put(out, i == 0 ? "Undecided:\n  " : "  ");
        if (question->config != NULL) {
            put_place(out, question->config, question->node);
        }
        hs_buffer_put(out, hs_question_text(question));
        if (question->config != NULL) {
            hs_buffer_char(out, ' ');
            put_node(out, question->config, question->node);
        } else if (question->rule != NULL) {
            hs_buffer_format(out, ": %s", question->rule);
        }
        hs_buffer_format(out, "\n    %s\n", question->cause);
    }
    put_rest(out, result->undecided.count);
}

static void put_rewards(HsBuffer *out, const HsExploration *result)
{
    for (uint32_t i = 0; i < result->rewards.count; i++) {
        const HsReward *reward = &result->rewards.at[i];
        put_place(out, reward->config, reward->node);
        hs_buffer_format(out, "note: '%s' can be raised without limit, by repeating ",
                         reward->flag);
        put_node(out, reward->config, reward->node);
        hs_buffer_put(out, i + 1 < result->rewards.count ? "\n" : "\n\n");
    }
}

void explore_limit_text(HsBuffer *out, const HsExploration *result)
{
    bool states = strcmp(result->limit, "states") == 0;
    hs_buffer_format(out, "The search stopped at the limit of %s.",
                     states ? "states (--max-states)" : "memory");
    if (result->growing != NULL) {
        hs_buffer_format(out, " '%s' keeps growing.", result->growing);
    }
}

static void put_verdict(HsBuffer *out, const HsExploration *result)
{
    hs_buffer_format(out, "Reached %u of %u nodes", (unsigned)result->reached_count,
                     (unsigned)result->node_count);
    if (!result->by_prover) {
        hs_buffer_put(out, " in ");
        tool_put_count(out, was_random(result) ? result->choices : result->states,
                       was_random(result) ? "random choice" : "state", "");
    }
    hs_buffer_put(out, ", and found ");
    tool_put_count(out, result->faults.count, "fault", ".\n");
    for (int kind = 0; kind < HS_FAULT_KINDS; kind++) {
        if (result->may_have_more[kind]) {
            hs_buffer_format(out,
                             "Other nodes may have a %s too: mend this one, and explore again.\n",
                             hs_fault_name((HsFaultKind)kind));
        }
    }
    hs_buffer_put(out, result->lock_may_be_late ? "The soft lock may begin earlier on its route.\n"
                                                : "");
    if (was_random(result)) {
        hs_buffer_put(out,
                      "Random play is no proof, and it does not look for traps or soft locks.\n");
    } else if (!result->complete) {
        explore_limit_text(out, result);
        hs_buffer_put(
            out,
            result->undecided.count > 0
                ? "\nThe search is incomplete: all is decided but what is listed as undecided.\n"
                : "\nThe search is incomplete, so there may be more faults.\n");
    } else if (result->faults.count == 0 && result->reached_count == result->node_count) {
        hs_buffer_format(out, "Proven: every line can be reached, and no player can get stuck%s.\n",
                         result->assumes.count > 0 ? ", given what is assumed above" : "");
    } else {
        hs_buffer_put(out, result->by_prover ? "Every line, ending and kind of fault was decided.\n"
                                             : "Every branch was played.\n");
    }
}

static void move_harmless(HsBuffer *out, HsBuffer *text)
{
    hs_put_harmless(out, hs_buffer_text(text));
    out->failed |= text->failed;
    hs_buffer_clear(text);
    write_some(out);
}

void explore_text(HsBuffer *out, const HearsayWorld *world, const HsExploration *result)
{
    HsBuffer text = {0};
    for (uint32_t i = 0; i < result->faults.count; i++) {
        put_fault(&text, &result->faults.at[i], hs_fault_route(result, &result->faults.at[i]));
        move_harmless(out, &text);
    }
    put_cut_offs(&text, result);
    if (!result->complete && !result->by_prover) {
        put_not_reached(&text, world, result);
    }
    put_undecided(&text, result);
    put_rewards(&text, result);
    for (uint32_t i = 0; i < result->endings.count; i++) {
        const HsEndingRoute *ending = &result->endings.at[i];
        hs_buffer_format(&text, "Ending '%s': ", ending->name);
        tool_put_count(&text, ending->route.count, "step",
                       ending->route.shortest ? " from the start\n"
                                              : " from the start, or fewer\n");
    }
    for (uint32_t i = 0; i < result->assumes.count; i++) {
        hs_buffer_format(&text, "Assumes that %s\n", result->assumes.at[i]);
    }
    put_verdict(&text, result);
    move_harmless(out, &text);
    hs_buffer_free(&text);
}
