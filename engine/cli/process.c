#include "cli/process.h"

#include "base/system.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration)

double hs_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int64_t hs_date_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

bool hs_program_path(HsBuffer *out)
{
    return hs_real_path("/proc/self/exe", out);
}

size_t hs_memory_size(void)
{
    static const int limits[] = {RLIMIT_AS, RLIMIT_DATA};
    uint64_t size = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    for (size_t i = 0; i < HS_COUNT(limits); i++) {
        struct rlimit limit;
        if (getrlimit(limits[i], &limit) == 0 && limit.rlim_cur < size) {
            size = limit.rlim_cur;
        }
    }
    return size < SIZE_MAX ? (size_t)size : SIZE_MAX;
}

static bool wait_for_program(pid_t child, double seconds)
{
    double deadline = hs_seconds() + seconds;
    int status = 0;
    pid_t done = 0;
    while ((done = waitpid(child, &status, WNOHANG)) == 0 && hs_seconds() < deadline) {
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    if (done == 0) {
        kill(child, SIGKILL);
        waitpid(child, &status, 0);
    }
    return done == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static bool run_between_files(const char *const *argv, int input, int output, double seconds)
{
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) {
        return false;
    }
    pid_t child = 0;
    bool started =
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) == 0 &&
        posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO) == 0 &&
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
        posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started && wait_for_program(child, seconds);
}

bool hs_run_program(const char *const *argv, const char *input, double seconds, HsBuffer *out)
{
    // Files rather than pipes: neither side can then block the other.
    FILE *files[] = {tmpfile(), tmpfile()};
    size_t length = strlen(input);
    bool good = files[0] != NULL && files[1] != NULL &&
                fwrite(input, 1, length, files[0]) == length && fflush(files[0]) == 0 &&
                lseek(fileno(files[0]), 0, SEEK_SET) == 0 &&
                run_between_files(argv, fileno(files[0]), fileno(files[1]), seconds) &&
                fseek(files[1], 0, SEEK_SET) == 0;
    for (int c; good && (c = getc(files[1])) != EOF;) {
        hs_buffer_char(out, (char)c);
    }
    for (size_t i = 0; i < HS_COUNT(files); i++) {
        if (files[i] != NULL) {
            fclose(files[i]);
        }
    }
    return good && !out->failed;
}
