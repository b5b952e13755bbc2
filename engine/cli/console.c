#include "cli/console.h"

#include "base/source.h"
#include "base/system.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

bool hs_finish_output(const char *program)
{
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (!written) {
        fprintf(stderr, "%s: error: cannot write to standard output\n", program);
    }
    return written;
}

bool hs_wants_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return hs_is_terminal(stream) && (refusal == NULL || refusal[0] == '\0') &&
           (terminal == NULL || strcmp(terminal, "dumb") != 0);
}

static uint32_t harmless(uint32_t c)
{
    return c == '\t' ? ' ' : hs_is_unprintable(c) ? HS_BAD_CHARACTER : c;
}

void hs_put_harmless(HsBuffer *out, const char *text)
{
    while (*text != '\0') {
        size_t plain = 0;
        while ((text[plain] >= ' ' && text[plain] <= '~') || text[plain] == '\n') {
            plain++;
        }
        if (plain > 0) {
            hs_buffer_add(out, text, plain);
            text += plain;
            continue;
        }
        uint32_t c = hs_utf8_next(&text);
        if (c != '\r' || *text != '\n') {
            hs_buffer_code_point(out, harmless(c));
        }
    }
}

// The file that the last problem was in, and a line of it. Problems come in runs from one file.
typedef struct {
    const char *file;
    HsSource source;
    const char *line_start; // NULL if the file cannot be shown.
    int line;
} Quotation;

static const char *find_line(Quotation *quotation, HsPlace place)
{
    if (quotation->file == NULL || strcmp(quotation->file, place.file) != 0) {
        HsProblems ignored = {0};
        hs_source_close(&quotation->source);
        // Text in a wrong encoding is still there to show. A pipe cannot be read twice.
        if (hs_is_file(place.file)) {
            hs_source_read(&quotation->source, place.file, &ignored);
        }
        hs_problems_free(&ignored);
        quotation->file = place.file;
        quotation->line = INT32_MAX;
    }
    if (place.line < quotation->line) {
        quotation->line_start = quotation->source.text;
        quotation->line = 1;
    }
    for (; quotation->line < place.line && quotation->line_start != NULL; quotation->line++) {
        const char *end = strchr(quotation->line_start, '\n');
        quotation->line_start = end != NULL ? end + 1 : NULL;
    }
    return quotation->line_start;
}

static bool ends_line(char c)
{
    return c == '\0' || c == '\n' || c == '\r';
}

// Shows a window of the line, since a map may hold a whole config on one.
static void print_quotation(FILE *out, const char *text, HsPlace place, bool colour)
{
    enum { BEFORE = 60, WINDOW = 100 };
    HsBuffer shown = {0};
    int first = place.column > WINDOW - 10 ? place.column - BEFORE : 1;
    int indent = first > 1 ? 3 : 0;
    hs_buffer_put(&shown, first > 1 ? "..." : "");
    for (int column = 1; column < first + WINDOW && !ends_line(*text); column++) {
        uint32_t c = harmless(hs_utf8_next(&text));
        if (column >= first) {
            hs_buffer_code_point(&shown, c);
            indent += column < place.column ? hs_columns(c) : 0;
        }
    }
    hs_buffer_put(&shown, ends_line(*text) ? "" : "...");
    if (shown.length > 0) {
        int gutter = fprintf(out, "%5d", place.line);
        fprintf(out, " | %s\n%*s | %*s%s\n", shown.text, gutter, "", indent, "",
                colour ? "\033[1;32m^\033[0m" : "^");
    }
    hs_buffer_free(&shown);
}

void hs_print_problems(FILE *out, const HsProblems *problems)
{
    enum { MOST_QUOTED = 200 };
    bool colour = problems->list.count > 0 && hs_wants_colour(out);
    Quotation quotation = {0};
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const HsProblem *problem = &problems->list.at[i];
        const char *tint = problem->severity == HS_WARNING ? "\033[1;33m" : "\033[1;31m";
        fprintf(out, "%s%.*s%s%s\n", colour ? tint : "", (int)(problem->message - problem->text),
                problem->text, colour ? "\033[0m" : "", problem->message);
        const char *line = problem->place.line > 0 && i < MOST_QUOTED
                               ? find_line(&quotation, problem->place)
                               : NULL;
        if (line != NULL) {
            print_quotation(out, line, problem->place, colour);
        }
    }
    hs_source_close(&quotation.source);
    uint32_t listed = problems->list.count + problems->out_of_memory;
    if (problems->errors + problems->warnings > listed) {
        fprintf(out, "... and %u more\n",
                (unsigned)(problems->errors + problems->warnings - listed));
    }
    if (problems->out_of_memory) {
        fputs("error: out of memory\n", out);
    }
}

void hs_flush_problems(HsProblems *problems)
{
    if (problems->errors + problems->warnings > 0) {
        fflush(stdout); // What was printed before the problem shows before it.
        hs_print_problems(stderr, problems);
    }
    hs_problems_free(problems);
}
