// Reading files, and replacing them so that a failure leaves the old one whole.
#include "support/support.h"

#include "base/source.h"
#include "base/system.h"
#include "cli/process.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static HsProblems problems;
static long disk_room = -1; // Bytes until the disk is full; negative for no end.

// The linker sends the library's writes here.
// NOLINTBEGIN(bugprone-reserved-identifier)
ssize_t __real_write(int file, const void *bytes, size_t length);
ssize_t __wrap_write(int file, const void *bytes, size_t length);

ssize_t __wrap_write(int file, const void *bytes, size_t length)
{
    if (disk_room == 0) {
        errno = ENOSPC;
        return -1;
    }
    if (disk_room > 0) {
        length = length < (size_t)disk_room ? length : (size_t)disk_room;
        disk_room -= (long)length;
    }
    return __real_write(file, bytes, length);
}
// NOLINTEND(bugprone-reserved-identifier)

static void assert_failed(bool succeeded, const char *cause)
{
    assert_false(succeeded);
    assert_true(problems.unreadable);
    assert_contains(hs_first_error(&problems), cause);
    hs_problems_free(&problems);
}

static void says_why_a_file_cannot_be_read(void **state)
{
    (void)state;
    assert_int_equal(mkfifo(scratch_path("pipe"), 0600), 0);
    assert_int_equal(truncate(scratch_file("huge", ""), HS_MAX_FILE_SIZE + 1), 0);
    static const char *const cases[][2] = {
        {"none", "No such file"}, {"", "Is a directory"}, {"huge", "the limit is 256 MB"}};
    HsSource source;
    for (size_t i = 0; i < HS_COUNT(cases); i++) {
        assert_failed(hs_source_read(&source, scratch_path(cases[i][0]), &problems), cases[i][1]);
        hs_source_close(&source);
    }
    assert_true(hs_source_read(&source, scratch_path("pipe"), &problems)); // It does not hang.
    assert_int_equal(source.length, 0);
    hs_source_close(&source);
}

static void a_full_disk_leaves_the_old_file_whole(void **state)
{
    (void)state;
    const char *path = scratch_file("full/save", "old");
    for (long room = 0; room < 10; room++) {
        disk_room = room;
        bool written = hs_write_file(path, "0123456789", 10, &problems);
        disk_room = -1;
        assert_failed(written, "No space left");
        assert_string_equal(file_text(path), "old");
    }
    assert_string_equal(run_command("ls -A full").out, "save\n");
}

static void a_limit_on_file_size_is_an_error_not_a_signal(void **state)
{
    (void)state;
    const char *path = scratch_file("limited", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    bool written = hs_write_file(path, "0123456789", 10, &problems);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_failed(written, "too large");
    assert_string_equal(file_text(path), "old");
}

static void write_until_killed(const char *path, const char *const *versions, pid_t parent)
{
    for (int i = 1; getppid() == parent; i = !i) {
        if (!hs_write_file(path, versions[i], strlen(versions[i]), &problems)) {
            break;
        }
    }
    _exit(1);
}

static void a_killed_writer_leaves_one_version_or_the_other(void **state)
{
    (void)state;
    enum { SIZE = 200000 };
    const char *versions[] = {formatted("%*s", SIZE, "a"), formatted("%-*s", SIZE, "b")};
    const char *path = scratch_file("killed/save", versions[0]);
    pid_t parent = getpid();
    for (long round = 0; round < 30; round++) {
        pid_t child = fork();
        assert_true(child >= 0);
        if (child == 0) {
            write_until_killed(path, versions, parent);
        }
        nanosleep(&(struct timespec){.tv_nsec = round * 300000}, NULL);
        assert_int_equal(kill(child, SIGKILL), 0);
        int status = 0;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFSIGNALED(status));
        const char *found = file_text(path);
        assert_true(strcmp(found, versions[0]) == 0 || strcmp(found, versions[1]) == 0);
    }
}

static void writing_keeps_links_and_permissions(void **state)
{
    (void)state;
    const char *path = scratch_file("мои игры/real", "old");
    const char *link = scratch_path("link");
    assert_int_equal(chmod(path, 0600), 0);
    assert_int_equal(symlink(path, link), 0);
    uint64_t stamp = hs_file_stamp(path);
    assert_true(hs_write_file(link, "new", 3, &problems));
    assert_string_equal(file_text(path), "new");
    assert_true(hs_file_stamp(path) != stamp);
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    assert_int_equal(info.st_mode & 0777, 0600);
    assert_failed(hs_write_file(scratch_path("no/folder"), "x", 1, &problems), "No such file");
    assert_failed(hs_write_file(scratch_path("мои игры"), "x", 1, &problems), "Is a directory");
}

static void runs_a_program_without_a_shell(void **state)
{
    (void)state;
    HsBuffer out = {0};
    assert_true(hs_run_program((const char *[]){"tr", "a", "$", NULL}, "banana", 600, &out));
    assert_string_equal(out.text, "b$n$n$");
    assert_false(hs_run_program((const char *[]){"false", NULL}, "", 600, &out));
    assert_false(hs_run_program((const char *[]){"hearsay-no-such", NULL}, "", 600, &out));
    assert_false(hs_run_program((const char *[]){"sleep", "600", NULL}, "", 0, &out));
    hs_buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(says_why_a_file_cannot_be_read),
        cmocka_unit_test(a_full_disk_leaves_the_old_file_whole),
        cmocka_unit_test(a_limit_on_file_size_is_an_error_not_a_signal),
        cmocka_unit_test(a_killed_writer_leaves_one_version_or_the_other),
        cmocka_unit_test(writing_keeps_links_and_permissions),
        cmocka_unit_test(runs_a_program_without_a_shell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
