// doubts.c: keeps one error from setting off a row of false warnings.
//
// A field with an error is dropped when its config loads. The flags that it set would then look
// unset, the nodes that it led to unlinked, and its node unconditional.
#include "qa/check/checker.h"

#include "base/system.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_FIELD = 8000 };

static void doubt_name(HsChecker *checker, const char *name, size_t length)
{
    const char *copy = hs_arena_copy(&checker->arena, name, length);
    if (copy == NULL || hs_names_add(&checker->doubtful, copy) == HS_NONE) {
        hs_out_of_memory(checker->problems);
    }
}

static void doubt_parts(HsChecker *checker, const char *text, const char *end, const char *cuts)
{
    while (text < end) {
        size_t length = strcspn(text, cuts);
        if (length > 0 && text + length <= end) {
            doubt_name(checker, text, length);
        }
        text += length + 1;
    }
}

// The text does not compile, so take everything in it that could be a name, quoted or not.
static void doubt_names_in(HsChecker *checker, const char *text, const char *end)
{
    doubt_parts(checker, text, end, " \t\r\n\"'\\(){}[],;:!&|=<>+-*/%?");
    doubt_parts(checker, text, end, "\"'\\");
}

// Whether a key ends here. In a config written inside a string the quote has a backslash before
// it, which makes no difference.
static bool is_key_end(const char *at)
{
    return at[0] == '"' && at[1 + strspn(at + 1, " \t")] == ':';
}

static const char *next_key_end(const char *at)
{
    const char *start = at;
    while (*at != '\0' && at - start < LONGEST_FIELD && !is_key_end(at)) {
        at++;
    }
    return at;
}

// Doubts the value that `at` lies in, or the value of the key that opens there.
static void doubt_field(HsChecker *checker, const char *text, const char *at)
{
    const char *opening = at + (*at == '\\');
    const char *closing = *opening == '"' ? strchr(opening + 1, '"') : NULL;
    const char *start = closing != NULL && is_key_end(closing) ? closing : at;
    while (start > text && at - start < LONGEST_FIELD && !is_key_end(start)) {
        start--;
    }
    const char *end = *start != '\0' ? next_key_end(start + 1) : start;
    if (is_key_end(end)) {
        // Leave out the next key, which may be another node's id.
        for (end--; end > start && *end != '"';) {
            end--;
        }
    }
    doubt_names_in(checker, start, end);
}

static int compare_places(HsPlace a, HsPlace b)
{
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}

static int compare_errors(const void *left, const void *right)
{
    const HsPlace *a = left;
    const HsPlace *b = right;
    int order = strcmp(a->file, b->file);
    return order != 0 ? order : compare_places(*a, *b);
}

// `errors` are one file's, in order.
static void doubt_fields(HsChecker *checker, const HsPlace *errors, uint32_t count)
{
    HsProblems ignored = {0};
    HsSource source = {0};
    // Only a plain file can be read a second time.
    if (hs_is_file(errors->file) && hs_source_read(&source, errors->file, &ignored)) {
        const char *at = source.text;
        HsPlace place = {.line = 1, .column = 1};
        for (uint32_t i = 0; i < count; i++) {
            while (*at != '\0' && compare_places(place, errors[i]) < 0) {
                bool line_end = hs_utf8_next(&at) == '\n';
                place = (HsPlace){NULL, place.line + line_end, line_end ? 1 : place.column + 1};
            }
            doubt_field(checker, source.text, at);
        }
    }
    hs_source_close(&source);
    hs_problems_free(&ignored);
}

// The last node that begins at or before the place, or HS_NONE.
static uint32_t node_at(const HsConfig *config, HsPlace place)
{
    uint32_t low = 0;
    for (uint32_t high = config->nodes.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (compare_places(hs_node_place(config, middle, HS_FIELD_ID), place) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low - 1;
}

static void mark_broken(HsChecker *checker, const HsConfig *config, const HsPlace *errors,
                        uint32_t count)
{
    bool *broken = hs_checker_alloc(checker, config->nodes.count, sizeof *broken);
    checker->broken[config->number] = broken;
    for (uint32_t i = 0; broken != NULL && i < count; i++) {
        uint32_t node = node_at(config, errors[i]);
        if (node != HS_NONE) {
            broken[node] = true;
        }
    }
}

static void doubt_file(HsChecker *checker, const HsPlace *errors, uint32_t count)
{
    doubt_fields(checker, errors, count);
    for (uint32_t i = 0; i < checker->world->configs.count; i++) {
        const HsConfig *config = checker->world->configs.at[i];
        if (config->file != NULL && strcmp(config->file, errors->file) == 0) {
            mark_broken(checker, config, errors, count);
        }
    }
}

static void doubt_suggestion(HsChecker *checker, const char *message)
{
    const char *suggestion = strstr(message, "; did you mean '");
    if (suggestion != NULL) {
        doubt_names_in(checker, strchr(suggestion, '\''), suggestion + strlen(suggestion));
    }
}

void hs_find_doubts(HsChecker *checker)
{
    const HsProblems *problems = checker->problems;
    HsPlace *errors = hs_checker_alloc(checker, problems->list.count, sizeof *errors);
    checker->broken = hs_checker_alloc(checker, checker->world->configs.count, sizeof(bool *));
    checker->partial = problems->unreadable || problems->missing;
    if (errors == NULL || checker->broken == NULL) {
        return;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const HsProblem *problem = &problems->list.at[i];
        // A misspelt field is only a warning, but it is dropped all the same.
        bool misspelt = strstr(problem->message, "; did you mean '") != NULL;
        if (problem->place.line > 0 && (problem->severity != HS_WARNING || misspelt)) {
            errors[count++] = problem->place;
            doubt_suggestion(checker, problem->message);
        }
    }
    qsort(errors, count, sizeof *errors, compare_errors);
    for (uint32_t first = 0, i = 1; i <= count; i++) {
        if (i == count || strcmp(errors[first].file, errors[i].file) != 0) {
            doubt_file(checker, &errors[first], i - first);
            first = i;
        }
    }
}

bool hs_is_doubtful(const HsChecker *checker, const char *name)
{
    return hs_names_find(&checker->doubtful, name) != HS_NONE;
}

bool hs_is_broken(const HsChecker *checker, const HsConfig *config, uint32_t node)
{
    return checker->broken[config->number] != NULL && checker->broken[config->number][node];
}
