#include "base/problems.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SUGGESTIONS = 100, LONGEST_MESSAGE = 4000 };

// Messages quote users' text, which must not break the line or drive a terminal.
static void put_printable(HsBuffer *out, const char *text)
{
    const char *start = text;
    while (*text != '\0' && text - start < LONGEST_MESSAGE) {
        uint32_t c = hs_utf8_next(&text);
        if (c == '\n') {
            hs_buffer_put(out, "\\n");
        } else if (hs_is_unprintable(c)) {
            hs_buffer_format(out, "\\u%04x", (unsigned)c);
        } else {
            hs_buffer_code_point(out, c);
        }
    }
    hs_buffer_put(out, *text != '\0' ? "..." : "");
}

static bool describe_problem(HsProblems *problems, HsProblem *problem, const char *message)
{
    HsBuffer text = {.allocator = problems->arena.allocator};
    HsPlace place = problem->place;
    put_printable(&text, place.file);
    if (place.line > 0) {
        hs_buffer_format(&text, ":%d:%d", place.line, place.column > 0 ? place.column : 1);
    }
    hs_buffer_format(&text, "%s%s: ", text.length > 0 ? ": " : "",
                     problem->severity == HS_WARNING ? "warning" : "error");
    size_t message_start = text.length;
    put_printable(&text, message);
    const char *kept = text.failed ? NULL : hs_arena_string(&problems->arena, text.text);
    hs_buffer_free(&text);
    if (kept == NULL) {
        return false;
    }
    problem->text = kept;
    problem->message = kept + message_start;
    return true;
}

static void add_problem(HsProblems *problems, HsSeverity severity, HsPlace place,
                        const char *message)
{
    uint32_t *count = severity == HS_WARNING ? &problems->warnings : &problems->errors;
    problems->unreadable |= severity == HS_UNREADABLE;
    problems->missing |= severity == HS_MISSING;
    if (++*count > HS_MAX_PROBLEMS) {
        return;
    }
    HsProblem problem = {.severity = severity, .place = place};
    problem.place.file = hs_arena_string(&problems->arena, place.file != NULL ? place.file : "");
    if (message == NULL || problem.place.file == NULL ||
        !describe_problem(problems, &problem, message) ||
        !HS_PUSH(problems->arena.allocator, problems->list, problem)) {
        hs_out_of_memory(problems);
    }
}

void hs_vreport(HsProblems *problems, HsSeverity severity, HsPlace place, const char *format,
                va_list args)
{
    HsBuffer message = {.allocator = problems->arena.allocator};
    hs_buffer_vformat(&message, format, args);
    add_problem(problems, severity, place, message.failed ? NULL : hs_buffer_text(&message));
    hs_buffer_free(&message);
}

void hs_report(HsProblems *problems, HsSeverity severity, HsPlace place, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    hs_vreport(problems, severity, place, format, args);
    va_end(args);
}

bool hs_out_of_memory(HsProblems *problems)
{
    problems->errors += !problems->out_of_memory;
    problems->out_of_memory = true;
    return false;
}

void hs_suggest(HsProblems *problems, const char *word)
{
    // The last problem in the list is the one just reported only if none was dropped.
    if (word == NULL || problems->list.count == 0 ||
        problems->list.count != problems->errors + problems->warnings) {
        return;
    }
    HsProblem *problem = &problems->list.at[problems->list.count - 1];
    HsBuffer message = {.allocator = problems->arena.allocator};
    hs_buffer_format(&message, "%s; did you mean '%s'?", problem->message, word);
    if (message.failed || !describe_problem(problems, problem, message.text)) {
        hs_out_of_memory(problems);
    }
    hs_buffer_free(&message);
}

bool hs_worth_suggesting(const HsProblems *problems)
{
    return problems->errors + problems->warnings <= MOST_SUGGESTIONS;
}

const char *hs_likely_name(const HsProblems *problems, const HsNames *names, const char *typo)
{
    enum { MOST_NAMES_READ = 2000000 };
    bool affordable = (uint64_t)problems->errors * names->list.count <= MOST_NAMES_READ;
    return affordable && hs_worth_suggesting(problems) ? hs_names_nearest(names, typo) : NULL;
}

static int compare_problems(const void *left, const void *right)
{
    const HsProblem *a = left;
    const HsProblem *b = right;
    int order = strcmp(a->place.file, b->place.file);
    order = order != 0 ? order : a->place.line - b->place.line;
    order = order != 0 ? order : a->place.column - b->place.column;
    return order != 0 ? order : strcmp(a->text, b->text);
}

void hs_sort_problems(HsProblems *problems, uint32_t first)
{
    if (first < problems->list.count) {
        qsort(problems->list.at + first, problems->list.count - first, sizeof *problems->list.at,
              compare_problems);
    }
}

void hs_problems_append(HsProblems *problems, const HsProblems *more)
{
    uint32_t errors = problems->errors + more->errors;
    uint32_t warnings = problems->warnings + more->warnings;
    for (uint32_t i = 0; i < more->list.count; i++) {
        const HsProblem *problem = &more->list.at[i];
        add_problem(problems, problem->severity, problem->place, problem->message);
    }
    problems->errors = errors > problems->errors ? errors : problems->errors;
    problems->warnings = warnings;
    problems->out_of_memory |= more->out_of_memory;
}

const char *hs_first_error(const HsProblems *problems)
{
    for (uint32_t i = 0; i < problems->list.count && !problems->out_of_memory; i++) {
        if (problems->list.at[i].severity != HS_WARNING) {
            return problems->list.at[i].text;
        }
    }
    return problems->out_of_memory ? "error: out of memory" : "";
}

void hs_problems_free(HsProblems *problems)
{
    hs_free(problems->arena.allocator, problems->list.at);
    hs_arena_free(&problems->arena);
    *problems = (HsProblems){.arena.allocator = problems->arena.allocator};
}
