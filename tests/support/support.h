// support.h: cmocka, and what many tests need: scratch files, running a program, loose JSON.
//
// SOURCE_DIR and BUILD_DIR are string macros. Strings returned here last until the test exits.
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include "base/buffer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdlib.h>
#include <string.h>

#ifdef __clang_analyzer__
// cmocka leaves a failed test by longjmp, which the analyzer cannot see.
#undef assert_non_null
#undef assert_true
#define assert_non_null(pointer) ((pointer) != NULL ? (void)0 : abort())
#define assert_true(condition) ((condition) ? (void)0 : abort())
#endif

#define EXIT_SKIPPED 77

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

const char *formatted(const char *format, ...) HS_PRINTF(1, 2);
// JSON that is readable in C: turns ' into ", and ` into \" for strings inside strings.
const char *quoted(const char *text);
const char *repeated(const char *text, int times);
int count_of(const char *text, const char *part);
// For qsort() on an array of strings.
int compare_words(const void *a, const void *b);

// A path in this test's own folder, which is removed when it exits.
const char *scratch_path(const char *name);
// These write there, making folders as needed, and return the path.
const char *scratch_file(const char *name, const char *text);
const char *scratch_bytes(const char *name, const void *bytes, size_t length);
const char *write_json(const char *name, const char *json); // As quoted() reads it.
const char *file_text(const char *path);

typedef struct {
    int status; // The exit code, or 128 plus the signal.
    const char *out, *err;
} Run;

// Runs a shell command in the scratch folder, with the built programs on PATH. Not on Windows.
Run run_command(const char *format, ...) HS_PRINTF(1, 2);

#endif
