#include "game/devtools/inspector/coverage.h"

#include "base/path.h"
#include "base/system.h"

enum { COVERAGE_FORMAT = 1 };

// NULL when out of memory.
static Tally *find_tally(Coverage *coverage, const char *name)
{
    if (!HS_RESERVE(NULL, coverage->tallies, (size_t)coverage->tallies.count + 1)) {
        return NULL;
    }
    uint32_t number = hs_names_add(&coverage->names, name);
    if (number == coverage->tallies.count) {
        coverage->tallies.at[coverage->tallies.count++] = (Tally){0};
    }
    return number != HS_NONE ? &coverage->tallies.at[number] : NULL;
}

static bool keep_count(void *user, const char *name, int32_t count)
{
    Tally *tally = find_tally(user, name);
    if (tally != NULL) {
        tally->kept = count;
    }
    return tally != NULL;
}

static void read_file(Coverage *coverage, HsProblems *errors)
{
    for (uint32_t i = 0; i < coverage->tallies.count; i++) {
        coverage->tallies.at[i].kept = 0;
    }
    if (hs_is_file(hs_buffer_text(&coverage->path))) {
        hs_read_visits(coverage->path.text, keep_count, coverage, errors);
    }
}

static void write_file(Coverage *coverage, HsProblems *errors)
{
    HsBuffer text = {0};
    const char *comma = "";
    hs_path_resolve(&text, coverage->path.text, ".");
    hs_make_folders(hs_buffer_text(&text)); // If it fails, so will writing, with the reason.
    hs_buffer_clear(&text);
    hs_buffer_format(&text, "{\"$format\": %d, \"visits\": {", COVERAGE_FORMAT);
    for (uint32_t i = 0; i < coverage->tallies.count; i++) {
        Tally *tally = &coverage->tallies.at[i];
        int64_t sum = (int64_t)tally->kept + tally->fresh;
        *tally = (Tally){.kept = sum > INT32_MAX ? INT32_MAX : (int32_t)sum};
        if (tally->kept > 0) {
            hs_buffer_format(&text, "%s\n  ", comma);
            hs_buffer_json_string(&text, coverage->names.list.at[i]);
            hs_buffer_format(&text, ": %d", (int)tally->kept);
            comma = ",";
        }
    }
    hs_buffer_put(&text, "\n}}\n");
    if (text.failed) {
        hs_out_of_memory(errors);
    } else {
        hs_write_file(coverage->path.text, text.text, text.length, errors);
    }
    hs_buffer_free(&text);
}

static void stop_on_error(Coverage *coverage, HsProblems *errors, HsProblems *problems)
{
    if (errors->errors > 0 && errors->list.count > 0) {
        const HsProblem *first = &errors->list.at[0];
        hs_report(problems, HS_WARNING, first->place, "%s; this run's coverage will not be kept",
                  first->message);
        hs_buffer_clear(&coverage->path);
    }
    hs_problems_free(errors);
}

void coverage_open(Coverage *coverage, const char *folder, HsProblems *problems)
{
    HsProblems errors = {0};
    hs_buffer_format(&coverage->path, "%scoverage.json", folder);
    read_file(coverage, &errors);
    stop_on_error(coverage, &errors, problems);
}

void coverage_save(Coverage *coverage, HsProblems *problems)
{
    if (!coverage->unsaved || coverage->path.length == 0) {
        return;
    }
    HsProblems errors = {0};
    coverage->unsaved = false;
    read_file(coverage, &errors);
    if (errors.errors == 0) {
        write_file(coverage, &errors);
    }
    stop_on_error(coverage, &errors, problems);
}

void coverage_free(Coverage *coverage)
{
    hs_buffer_free(&coverage->path);
    hs_buffer_free(&coverage->scratch);
    hs_names_free(&coverage->names);
    hs_free(NULL, coverage->tallies.at);
    hs_played_free(&coverage->played);
}

void coverage_bind(Coverage *coverage, const HearsayWorld *world)
{
    coverage->world = world;
    hs_played_free(&coverage->played);
    for (uint32_t i = 0; i < coverage->tallies.count; i++) {
        if (coverage->tallies.at[i].kept > 0 || coverage->tallies.at[i].fresh > 0) {
            hs_played_add(&coverage->played, world, coverage->names.list.at[i]);
        }
    }
}

void coverage_note(Coverage *coverage, const HsBinding *binding, uint32_t node)
{
    HsBuffer *name = &coverage->scratch;
    hs_buffer_clear(name);
    hs_buffer_format(name, "%s/%s", hs_visitor_name(coverage->world, binding),
                     hs_node_id(binding->program, node));
    Tally *tally = name->failed ? NULL : find_tally(coverage, name->text);
    if (tally != NULL) {
        tally->fresh += tally->fresh < INT32_MAX;
        coverage->unsaved = true;
        hs_played_add(&coverage->played, coverage->world, name->text);
    }
}

bool coverage_has(const Coverage *coverage, const HsBinding *binding, uint32_t node)
{
    uint32_t cell = hs_node_cell(binding, node);
    return cell < coverage->played.cell_count && coverage->played.visited[cell];
}

Share coverage_share(const Coverage *coverage, const HsBinding *binding)
{
    Share share = {0};
    for (uint32_t i = 0; binding != NULL && i < binding->program->nodes.count; i++) {
        if ((binding->program->nodes.at[i].traits & HS_IS_LINE) != 0) {
            share.lines++;
            share.seen += coverage_has(coverage, binding, i);
        }
    }
    return share;
}
