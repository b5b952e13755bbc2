// The POSIX implementation.
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#endif

#include "base/system.h"

#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// ---- Reading and writing ----

static bool file_error(HsProblems *problems, const char *verb, const char *path, int error)
{
    hs_report(problems, HS_UNREADABLE, (HsPlace){.file = path}, "cannot %s the file: %s", verb,
              strerror(error));
    return false;
}

// Returns 0 or an errno. The size is only a hint: pipes have none, and files can grow.
static int read_all(int file, size_t size, size_t limit, HsBuffer *out)
{
    size_t start = out->length;
    for (size_t room = size + 1; out->length - start <= limit; room = 1) {
        if (!hs_buffer_reserve(out, room)) {
            return ENOMEM;
        }
        ssize_t got = read(file, out->text + out->length, out->capacity - out->length - 1);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            return got == 0 ? 0 : errno;
        }
        out->length += got > 0 ? (size_t)got : 0;
        out->text[out->length] = '\0';
    }
    return EFBIG;
}

bool hs_read_file(const char *path, size_t limit, HsBuffer *out, HsProblems *problems)
{
    // Opened without waiting, so that a pipe with no writer reads as empty instead of hanging.
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat info = {0};
    int error = file < 0 || fstat(file, &info) != 0 || fcntl(file, F_SETFL, 0) != 0 ? errno : 0;
    if (error == 0) {
        error = (uintmax_t)info.st_size > limit ? EFBIG
                                                : read_all(file, (size_t)info.st_size, limit, out);
    }
    if (file >= 0) {
        close(file);
    }
    if (error == EFBIG) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){.file = path},
                  "the file is too large: the limit is %zu MB", limit >> 20);
        return false;
    }
    if (error == ENOMEM) {
        return hs_out_of_memory(problems);
    }
    return error == 0 || file_error(problems, "read", path, error);
}

// Closes the file, and returns 0 or an errno.
static int write_and_close(int file, const char *bytes, size_t length)
{
    int error = file < 0 ? errno : 0;
    while (error == 0 && length > 0) {
        ssize_t done = write(file, bytes, length);
        error = done < 0 && errno != EINTR ? errno : 0;
        bytes += done > 0 ? done : 0;
        length -= done > 0 ? (size_t)done : 0;
    }
    // Devices and pipes cannot be synced, and say so with EINVAL.
    if (error == 0 && fsync(file) != 0 && errno != EINVAL) {
        error = errno;
    }
    if (file >= 0 && close(file) != 0 && error == 0) {
        error = errno;
    }
    return error;
}

// A rename outlasts a power cut only once its folder is flushed. The file is in place by then, and
// some folders cannot be opened or flushed, so a failure is not reported.
static void flush_folder_of(const char *path)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s", (int)(hs_path_name(path) - path), path);
    int folder = open(name[0] != '\0' ? name : ".", O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        (void)fsync(folder);
        close(folder);
    }
}

// Writes a new file beside `path`, then renames it over the old one.
static int replace_file(const char *path, const struct stat *old, const char *bytes, size_t length)
{
    // Writing past the limit on file size would end the host's process with SIGXFSZ.
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && length > limit.rlim_cur) {
        return EFBIG;
    }
    char draft[PATH_MAX];
    int file = -1;
    for (int attempt = 0; file < 0; attempt++) {
        if (snprintf(draft, sizeof draft, "%.*s.hearsay-%ld-%d.tmp",
                     (int)(hs_path_name(path) - path), path, (long)getpid(),
                     attempt) >= (int)sizeof draft) {
            return ENAMETOOLONG;
        }
        file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno != EEXIST) {
            return errno;
        }
    }
    if (old != NULL) {
        (void)fchmod(file, old->st_mode & 0777); // Some file systems have no modes.
    }
    int error = write_and_close(file, bytes, length);
    if (error == 0 && rename(draft, path) != 0) {
        error = errno;
    }
    if (error != 0) {
        unlink(draft);
    } else {
        flush_folder_of(path);
    }
    return error;
}

bool hs_write_file(const char *path, const char *bytes, size_t length, HsProblems *problems)
{
    char target[PATH_MAX];
    struct stat old;
    int error = 0;
    if (stat(path, &old) != 0) {
        error = replace_file(path, NULL, bytes, length);
    } else if (S_ISREG(old.st_mode) && realpath(path, target) != NULL) {
        error = replace_file(target, &old, bytes, length);
    } else {
        // A device or a pipe is written to, never replaced.
        error = write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, length);
    }
    return error == 0 || file_error(problems, "write", path, error);
}

// ---- Files and folders ----

bool hs_is_file(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool hs_is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool hs_list_folder(const char *path, HsNames *names, HsProblems *problems)
{
    DIR *folder = opendir(path);
    if (folder == NULL) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){.file = path}, "cannot read the folder: %s",
                  strerror(errno));
        return false;
    }
    bool fits = true;
    for (const struct dirent *entry; fits && (entry = readdir(folder)) != NULL;) {
        fits = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
               hs_names_add(names, entry->d_name) != HS_NONE;
    }
    closedir(folder);
    return hs_check_memory(problems, fits);
}

bool hs_make_folders(const char *path)
{
    char part[PATH_MAX];
    for (size_t i = 0; i < sizeof part - 1 && path[i] != '\0'; i++) {
        part[i] = path[i];
        part[i + 1] = '\0';
        if (path[i + 1] == '/' || path[i + 1] == '\0') {
            mkdir(part, 0777);
        }
    }
    return hs_is_folder(path);
}

uint64_t hs_file_stamp(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return 0;
    }
    uint64_t time = (uint64_t)info.st_ctim.tv_sec * 1000000000U + (uint64_t)info.st_ctim.tv_nsec;
    return ((time * 31 + (uint64_t)info.st_size) * 31 + info.st_ino) << 1 | 1;
}

bool hs_real_path(const char *path, HsBuffer *out)
{
    char real[PATH_MAX];
    if (realpath(path, real) == NULL) {
        return false;
    }
    hs_buffer_put(out, real);
    return true;
}
