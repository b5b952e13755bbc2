#include "support/support.h"

#include "base/path.h"
#include "base/system.h"

#include <ftw.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/wait.h>
#endif

static HsArena strings;
static const char *folder;

static const char *keep(HsBuffer *buffer)
{
    const char *copy = hs_arena_copy(&strings, hs_buffer_text(buffer), buffer->length);
    assert_non_null(copy);
    hs_buffer_free(buffer);
    return copy;
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (text == NULL || (strstr(text, part) != NULL) != wanted) {
        print_error("expected %s\"%s\" in:\n%s\n", wanted ? "" : "no ", part, text ? text : "NULL");
        _fail(file, line);
    }
}

const char *formatted(const char *format, ...)
{
    HsBuffer buffer = {0};
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&buffer, format, args);
    va_end(args);
    return keep(&buffer);
}

const char *quoted(const char *text)
{
    HsBuffer buffer = {0};
    for (; *text != '\0'; text++) {
        if (*text == '\'' || *text == '`') {
            hs_buffer_put(&buffer, *text == '`' ? "\\\"" : "\"");
        } else {
            hs_buffer_char(&buffer, *text);
        }
    }
    return keep(&buffer);
}

const char *repeated(const char *text, int times)
{
    const char *half = times > 1 ? repeated(text, times / 2) : "";
    return formatted("%s%s%s", half, half, times % 2 == 1 ? text : "");
}

int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text += strlen(part)) {
        count++;
    }
    return count;
}

int compare_words(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info, (void)walk;
    return kind == FTW_DP ? rmdir(path) : remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name)
{
    if (folder == NULL) {
        const char *temp = getenv("TMPDIR");
        const char *pattern = formatted("%s/hearsay-test-XXXXXX", temp != NULL ? temp : "/tmp");
#ifdef _WIN32
        folder = _mktemp(hs_arena_string(&strings, pattern));
        assert_true(hs_make_folders(folder));
#else
        folder = mkdtemp(hs_arena_string(&strings, pattern));
#endif
        assert_non_null(folder);
        atexit(remove_folder);
    }
    return formatted("%s/%s", folder, name);
}

const char *scratch_bytes(const char *name, const void *bytes, size_t length)
{
    const char *path = scratch_path(name);
    assert_true(hs_make_folders(formatted("%.*s", (int)(hs_path_name(path) - path), path)));
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_file(const char *name, const char *text)
{
    return scratch_bytes(name, text, strlen(text));
}

const char *write_json(const char *name, const char *json)
{
    return scratch_file(name, quoted(json));
}

const char *file_text(const char *path)
{
    HsBuffer buffer = {0};
    HsProblems problems = {0};
    if (!hs_read_file(path, SIZE_MAX, &buffer, &problems)) {
        fail_msg("%s", hs_first_error(&problems));
    }
    return keep(&buffer);
}

#ifndef _WIN32
Run run_command(const char *format, ...)
{
    HsBuffer command = {0};
    hs_buffer_format(&command, "cd '%s' && PATH='%s':\"$PATH\" && {\n", scratch_path(""),
                     BUILD_DIR);
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&command, format, args);
    va_end(args);
    hs_buffer_put(&command, "\n} </dev/null >.out 2>.err");
    int status = system(keep(&command));
    return (Run){.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 .out = file_text(scratch_path(".out")),
                 .err = file_text(scratch_path(".err"))};
}
#endif
