#include "tool/explore.h"

#include "tool/explore_print.h"
#include "tool/tool.h"

#include <string.h>

typedef struct {
    bool json, random, shortest;
    const char *to;
    uint64_t max_states, choices, seed;
} Request;

static bool find_target(const HsCommandLine *line, const HearsayWorld *world, const char *name,
                        HsExploreOptions *options)
{
    const char *slash = strrchr(name, '/');
    if (slash == NULL) {
        hs_usage_error(line, "--to takes CONFIG/NODE, not '%s'", name);
        return false;
    }
    HsBuffer owner = {0};
    hs_buffer_add(&owner, name, (size_t)(slash - name));
    uint32_t config = hs_names_find(hs_program_names(world), hs_buffer_text(&owner));
    const HsBinding *binding = hs_find_binding(world, hs_buffer_text(&owner), NULL);
    options->target = config != HS_NONE ? hs_program_at(world, config)
                      : binding != NULL ? binding->program
                                        : NULL;
    HsProblems problems = {0};
    if (options->target == NULL) {
        hs_report(&problems, HS_ERROR, (HsPlace){0}, "no config is named '%s'",
                  hs_buffer_text(&owner));
        hs_suggest(&problems, hs_names_nearest(hs_program_names(world), hs_buffer_text(&owner)));
    } else if ((options->target_node = hs_names_find(&options->target->ids, slash + 1)) ==
               HS_NONE) {
        hs_report(&problems, HS_ERROR, (HsPlace){.file = options->target->file},
                  "there is no node '%s'", name);
        hs_suggest(&problems, hs_names_nearest(&options->target->ids, slash + 1));
    }
    bool found = problems.errors == 0;
    hs_flush_problems(&problems);
    hs_buffer_free(&owner);
    return found;
}

static int answer_target(const Request *request, const HsExploreOptions *options,
                         HsExploration *result, HsBuffer *out)
{
    HsSteps route;
    bool found = hs_route_to(result, options->target, options->target_node, &route);
    if (request->json) {
        explore_route_json(out, result, found ? &route : NULL);
    }
    for (uint32_t i = 0; found && !request->json && i < route.count; i++) {
        hs_buffer_format(out, "%s\n", route.steps[i]);
    }
    HsPlace place = hs_node_place(options->target, options->target_node, HS_FIELD_ID);
    bool never = hs_is_unreachable(result, options->target, options->target_node);
    HsProblems problems = {0};
    HsBuffer limit = {0};
    if (found && !route.shortest && !request->json) {
        fputs("hearsay explore: note: this route may not be the shortest; --shortest looks for "
              "that\n",
              stderr);
    } else if (never) {
        hs_report(&problems, HS_ERROR, place, "no route reaches '%s'", request->to);
    } else if (!found && result->undecided.count > 0) {
        hs_report(&problems, HS_WARNING, place, "no route to '%s' was found: %s", request->to,
                  result->undecided.at[result->undecided.count - 1].cause);
    } else if (!found) {
        explore_limit_text(&limit, result);
        hs_report(&problems, HS_WARNING, place, "no route to '%s' was found. %s", request->to,
                  hs_buffer_text(&limit));
    }
    hs_flush_problems(&problems);
    hs_buffer_free(&limit);
    return found ? HS_EXIT_OK : never ? HS_EXIT_FAULTS : HS_EXIT_INCOMPLETE;
}

static bool has_unreachable(const HearsayWorld *world, const HsExploration *result)
{
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        for (uint32_t node = 0; node < hs_program_at(world, i)->nodes.count; node++) {
            if (hs_is_unreachable(result, hs_program_at(world, i), node)) {
                return true;
            }
        }
    }
    return false;
}

// A route has one step a line, and no way to write a line break inside one.
static bool routes_can_set_host_flags(const HsStory *story)
{
    HsProblems problems = {0};
    for (uint32_t i = 0; i < story->host_flags.count; i++) {
        const HsHostFlag *flag = &story->host_flags.at[i];
        for (uint32_t k = 0; k < flag->values.count; k++) {
            if (flag->values.at[k].type == HEARSAY_STRING &&
                strpbrk(flag->values.at[k].string, "\r\n") != NULL) {
                hs_report(&problems, HS_ERROR, flag->place,
                          "a value of host flag '%s' has a line break, which no route can give it",
                          flag->name);
            }
        }
    }
    bool can = problems.errors == 0;
    hs_flush_problems(&problems);
    return can;
}

static int answer(const Request *request, const HearsayWorld *world, const HsExploration *result,
                  HsBuffer *out)
{
    (request->json ? explore_json : explore_text)(out, world, result);
    if (result->faults.count > 0 || has_unreachable(world, result)) {
        return HS_EXIT_FAULTS;
    }
    return result->complete || request->random ? HS_EXIT_OK : HS_EXIT_INCOMPLETE;
}

static const char out_of_memory_json[] =
    "{\"complete\":false,\"limit\":\"memory\",\"assumes\":[],\"states\":0,\"endings\":{},"
    "\"unreached\":[],\"faults\":[]}\n";

static int explore_story(const HsCommandLine *line, const Request *request, HsStory *story)
{
    HsExploreOptions options = {.method = request->shortest ? HS_METHOD_SHORTEST : HS_METHOD_AUTO,
                                .max_states = request->max_states};
    if (!routes_can_set_host_flags(story) ||
        (request->to != NULL && !find_target(line, story->world, request->to, &options))) {
        return HS_EXIT_UNUSABLE;
    }
    HsExploration result;
    bool ran = request->random
                   ? hs_explore_at_random(story, request->choices, request->seed, &result)
                   : tool_explore(story, options, &result);
    HsBuffer out = {0};
    int code = HS_EXIT_INCOMPLETE;
    if (!ran) {
        fputs("hearsay explore: error: the limit of memory was hit; nothing is proven\n", stderr);
        hs_buffer_put(&out, request->json ? out_of_memory_json : "");
    } else if (request->to != NULL) {
        code = answer_target(request, &options, &result, &out);
    } else {
        code = answer(request, story->world, &result, &out);
    }
    code = tool_write(NULL, NULL, &out) ? code : HS_EXIT_UNUSABLE;
    hs_buffer_free(&out);
    hs_exploration_free(&result);
    return code;
}

int explore_main(int argc, char **argv)
{
    Request request = {.max_states = HS_DEFAULT_MAX_STATES};
    const HsArgument flags[] = {
        {.name = "--json", .help = "Print the answer as JSON", .on = &request.json},
        {.name = "--to",
         .value = "CONFIG/NODE",
         .help = "Print a route to that node",
         .text = &request.to},
        {.name = "--shortest",
         .help = "Search up to --max-states for shortest routes, however long that takes",
         .on = &request.shortest},
        {.name = "--max-states",
         .value = "N",
         .help = "Stop after N states (default 5000000)",
         .number = &request.max_states},
        {.name = "--random",
         .value = "N",
         .help = "Make N random choices instead, and report coverage",
         .number = &request.choices,
         .given = &request.random},
        {.name = "--seed", .value = "N", .help = "Seed for --random", .number = &request.seed}};
    HsCommandLine line = {
        .program = "hearsay explore",
        .usage = "PATH... [--json] [--to CONFIG/NODE] [--shortest] [--max-states N] [--random N]",
        .about = "Plays every choice, both sides of every roll and every order of talks. It finds\n"
                 "dead ends, traps, soft locks, broken rules and lines that no player can see,\n"
                 "each with a route that 'hearsay play --route' replays.",
        .flags = flags,
        .flag_count = HS_COUNT(flags)};
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    if (request.max_states == 0 || (request.random && request.to != NULL)) {
        return hs_usage_error(&line, request.max_states == 0 ? "--max-states must be at least 1"
                                                             : "give --to or --random, not both");
    }
    HsStory *story = tool_open_story(&line, &(HsStoryOptions){.keep_places = true});
    int code = story != NULL ? explore_story(&line, &request, story) : HS_EXIT_UNUSABLE;
    hs_story_close(story);
    return code;
}
