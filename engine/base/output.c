#include "base/output.h"

#include "base/system.h"

#include <string.h>

static bool is_of_kind(const char *path, const HsBuffer *bytes, const HsOutputKind *kind)
{
    const char *start = hs_buffer_text(bytes);
    if (kind->opening != NULL && strncmp(start, kind->opening, strlen(kind->opening)) == 0) {
        return true;
    }
    HsProblems ignored = {0};
    HsSource source;
    bool matches = hs_source_open(&source, path, start, bytes->length, &ignored) &&
                   (strspn(source.text, " \t\r\n") == source.length ||
                    (kind->matches != NULL && kind->matches(&source)));
    hs_source_close(&source);
    hs_problems_free(&ignored);
    return matches;
}

bool hs_may_replace(const char *path, const HsOutputKind *kind, HsProblems *problems)
{
    if (!hs_is_file(path)) {
        return true;
    }
    HsBuffer bytes = {0};
    bool may = hs_read_file(path, HS_MAX_FILE_SIZE, &bytes, problems);
    if (may && !is_of_kind(path, &bytes, kind)) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){.file = path},
                  "will not overwrite this file, which is not %s; name another, or delete it first",
                  kind->name);
        may = false;
    }
    hs_buffer_free(&bytes);
    return may;
}

bool hs_write_output(const char *path, const HsOutputKind *kind, const char *bytes, size_t length,
                     HsProblems *problems)
{
    return hs_may_replace(path, kind, problems) && hs_write_file(path, bytes, length, problems);
}

bool hs_would_overwrite(const char *output, const char *input, HsProblems *problems)
{
    HsBuffer real_output = {0};
    HsBuffer real_input = {0};
    bool same = output != NULL && input != NULL && hs_is_file(output) &&
                hs_real_path(output, &real_output) && hs_real_path(input, &real_input) &&
                strcmp(hs_buffer_text(&real_output), hs_buffer_text(&real_input)) == 0;
    if (same) {
        hs_report(problems, HS_ERROR, (HsPlace){.file = output},
                  "the output would overwrite this input; name another file");
    }
    hs_buffer_free(&real_output);
    hs_buffer_free(&real_input);
    return same;
}
