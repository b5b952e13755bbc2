// problems.h: a list of errors and warnings, each with its place. Readers add to it and carry on,
// so that a writer sees everything at once. Printing is the caller's business.
#ifndef HS_PROBLEMS_H
#define HS_PROBLEMS_H

#include "base/buffer.h"
#include "base/names.h"

// Past this many of either kind, problems are counted but not kept.
#define HS_MAX_PROBLEMS 10000U

typedef enum {
    HS_WARNING,
    HS_ERROR,
    HS_UNREADABLE, // An error: the file cannot be read, or is not JSON at all.
    HS_MISSING,    // An error: a file that the content names is not there.
} HsSeverity;

typedef struct {
    const char *file; // May be NULL.
    int line, column; // From 1, in characters; 0 when unknown.
} HsPlace;

typedef struct {
    HsSeverity severity;
    HsPlace place; // Its file is never NULL.
    const char *message;
    const char *text; // "file:line:column: error: message"
} HsProblem;

// Zeroed is empty. To use the host's allocator, set `arena.allocator`.
typedef struct {
    HsArena arena;
    HS_ARRAY(HsProblem) list;
    uint32_t errors, warnings;
    bool unreadable;    // One of the errors is HS_UNREADABLE.
    bool missing;       // One is HS_MISSING.
    bool out_of_memory; // Counted among the errors, but not in the list.
} HsProblems;

void hs_report(HsProblems *problems, HsSeverity severity, HsPlace place, const char *format, ...)
    HS_PRINTF(4, 5);
void hs_vreport(HsProblems *problems, HsSeverity severity, HsPlace place, const char *format,
                va_list args) HS_PRINTF(4, 0);
// Returns false, for `return hs_out_of_memory(problems);`.
bool hs_out_of_memory(HsProblems *problems);
// Reports that memory ran out unless `ok`, and returns `ok`.
static inline bool hs_check_memory(HsProblems *problems, bool ok)
{
    return ok || hs_out_of_memory(problems);
}
// Adds "; did you mean 'word'?" to the problem just reported. Does nothing if `word` is NULL.
void hs_suggest(HsProblems *problems, const char *word);
// Looking for a near name reads every name, so readers stop once a file is clearly hopeless.
bool hs_worth_suggesting(const HsProblems *problems);
// As hs_names_nearest(), but NULL once that is not worth its cost: sooner among many names.
const char *hs_likely_name(const HsProblems *problems, const HsNames *names, const char *typo);

// Puts those from number `first` on in the order of their files, lines and columns.
void hs_sort_problems(HsProblems *problems, uint32_t first);
void hs_problems_append(HsProblems *problems, const HsProblems *more);
// The first error's text, or "".
const char *hs_first_error(const HsProblems *problems);
// The list is empty and usable afterwards.
void hs_problems_free(HsProblems *problems);

#endif
