// The few calls that differ come first, once for Windows and once for POSIX. Each returns 0 or an
// errno, unless it says otherwise.
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#endif

#include "base/system.h"

#include "base/path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    bool is_file, is_folder;
    uint64_t time, size, number; // All zero if it is not there.
} FileFacts;

enum { LONGEST_PATH = 4096 };

static int add_entry(HsNames *names, const char *name)
{
    bool is_link = strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
    return is_link || hs_names_add(names, name) != HS_NONE ? 0 : ENOMEM;
}

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#include <windows.h>

static int last_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME: return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: return EACCES;
    case ERROR_FILE_EXISTS: return EEXIST;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    default: return EIO;
    }
}

// Paths are UTF-8 whatever the host's code page. One that is too long becomes "", which is nothing.
static const wchar_t *widen(const char *path, wchar_t wide[LONGEST_PATH])
{
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH) > 0 ? wide : L"";
}

static HANDLE open_file(const char *path, DWORD access, DWORD how)
{
    wchar_t wide[LONGEST_PATH];
    DWORD folders_too = access == 0 ? FILE_FLAG_BACKUP_SEMANTICS : 0;
    return CreateFileW(widen(path, wide), access,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, how,
                       FILE_ATTRIBUTE_NORMAL | folders_too, NULL);
}

static FileFacts file_facts(const char *path)
{
    FileFacts facts = {0};
    BY_HANDLE_FILE_INFORMATION info;
    HANDLE file = open_file(path, 0, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return facts;
    }
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info)) {
        facts.is_folder = (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        facts.is_file = !facts.is_folder;
        facts.time = (uint64_t)info.ftLastWriteTime.dwHighDateTime << 32 |
                     info.ftLastWriteTime.dwLowDateTime;
        facts.size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow;
        facts.number = info.nFileIndexLow;
    }
    CloseHandle(file);
    return facts;
}

static int read_bytes(const char *path, size_t limit, HsBuffer *out)
{
    enum { AT_ONCE = 1 << 16 };
    FileFacts facts = file_facts(path);
    if (facts.is_folder || facts.size > limit) {
        return facts.is_folder ? EISDIR : EFBIG;
    }
    HANDLE file = open_file(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    int error = 0;
    size_t start = out->length;
    for (DWORD got = 1; got > 0 && error == 0;) {
        if (!hs_buffer_reserve(out, AT_ONCE)) {
            error = ENOMEM;
        } else if (!ReadFile(file, out->text + out->length, AT_ONCE, &got, NULL)) {
            error = GetLastError() == ERROR_BROKEN_PIPE ? 0 : last_error();
        } else {
            out->length += got;
            out->text[out->length] = '\0';
            error = out->length - start > limit ? EFBIG : 0;
        }
    }
    CloseHandle(file);
    return error;
}

static int write_and_close(HANDLE file, const char *bytes, size_t length)
{
    int error = 0;
    for (DWORD done = 0; error == 0 && length > 0; bytes += done, length -= done) {
        DWORD most = length < INT_MAX ? (DWORD)length : INT_MAX;
        error = WriteFile(file, bytes, most, &done, NULL) ? 0 : last_error();
    }
    if (error == 0 && GetFileType(file) == FILE_TYPE_DISK && !FlushFileBuffers(file)) {
        error = last_error();
    }
    CloseHandle(file);
    return error;
}

// Writes a new file beside `path`, then moves it over the old one.
static int replace_file(const char *path, const char *bytes, size_t length)
{
    char draft[LONGEST_PATH];
    HANDLE file = INVALID_HANDLE_VALUE;
    for (int attempt = 0; file == INVALID_HANDLE_VALUE; attempt++) {
        if (snprintf(draft, sizeof draft, "%.*s.hearsay-%lu-%d.tmp",
                     (int)(hs_path_name(path) - path), path, GetCurrentProcessId(),
                     attempt) >= (int)sizeof draft) {
            return ENAMETOOLONG;
        }
        file = open_file(draft, GENERIC_WRITE, CREATE_NEW);
        if (file == INVALID_HANDLE_VALUE && last_error() != EEXIST) {
            return last_error();
        }
    }
    wchar_t from[LONGEST_PATH];
    wchar_t to[LONGEST_PATH];
    int error = write_and_close(file, bytes, length);
    if (error == 0 && !MoveFileExW(widen(draft, from), widen(path, to),
                                   MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        error = last_error();
    }
    if (error != 0) {
        DeleteFileW(widen(draft, from));
    }
    return error;
}

// With slashes, but for the two backslashes that begin a path on the network.
static bool find_real_path(const char *path, char real[LONGEST_PATH])
{
    wchar_t wide[LONGEST_PATH];
    HANDLE file = open_file(path, 0, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, 0);
    CloseHandle(file);
    if (length <= 4 || length >= LONGEST_PATH) {
        return false;
    }
    for (DWORD i = 0; i < length; i++) {
        wide[i] = wide[i] == L'\\' ? L'/' : wide[i];
    }
    wchar_t *start = wide + wcslen(L"//?/");
    if (wcsncmp(start, L"UNC/", 4) == 0) {
        start += 2;
        start[0] = start[1] = L'\\';
    }
    return WideCharToMultiByte(CP_UTF8, 0, start, -1, real, LONGEST_PATH, NULL, NULL) > 0;
}

static int write_bytes(const char *path, const char *bytes, size_t length)
{
    char target[LONGEST_PATH];
    if (file_facts(path).is_file && find_real_path(path, target)) {
        return replace_file(target, bytes, length);
    }
    // A device or a pipe is written to, never replaced.
    HANDLE device = open_file(path, GENERIC_WRITE, OPEN_EXISTING);
    if (device != INVALID_HANDLE_VALUE && GetFileType(device) != FILE_TYPE_DISK) {
        return write_and_close(device, bytes, length);
    }
    if (device != INVALID_HANDLE_VALUE) {
        CloseHandle(device);
    }
    return file_facts(path).is_folder ? EISDIR : replace_file(path, bytes, length);
}

static int list_folder(const char *path, HsNames *names)
{
    char text[LONGEST_PATH];
    wchar_t wide[LONGEST_PATH];
    WIN32_FIND_DATAW entry;
    snprintf(text, sizeof text, "%s/*", path);
    HANDLE search = FindFirstFileW(widen(text, wide), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return last_error();
    }
    int error = 0;
    do {
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, text, sizeof text, NULL, NULL);
        error = add_entry(names, text);
    } while (error == 0 && FindNextFileW(search, &entry));
    FindClose(search);
    return error;
}

// Makes the parents that a backslash ends, too.
static void make_folder(const char *path)
{
    wchar_t wide[LONGEST_PATH] = L"";
    widen(path, wide);
    for (wchar_t *at = wcschr(wide, L'\\'); at != NULL; at = wcschr(at + 1, L'\\')) {
        *at = L'\0';
        CreateDirectoryW(wide, NULL);
        *at = L'\\';
    }
    CreateDirectoryW(wide, NULL);
}

bool hs_utf16_to_utf8(char *from, size_t size, bool big_endian, char *to, size_t *length)
{
    const wchar_t *units = (const wchar_t *)from;
    int count = (int)(size / 2);
    if (big_endian) {
        _swab(from, from, count * 2);
    }
    *length = (size_t)WideCharToMultiByte(CP_UTF8, 0, units, count, to, count * 3, NULL, NULL);
    to[*length] = '\0';
    bool whole =
        WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count, NULL, 0, NULL, NULL) > 0;
    const char *replaced = whole ? NULL : strstr(to, "\xEF\xBF\xBD");
    *length = replaced != NULL ? (size_t)(replaced - to) : *length;
    return whole && size % 2 == 0;
}

#else

#include <dirent.h>
#include <fcntl.h>
#include <iconv.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static FileFacts file_facts(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return (FileFacts){0};
    }
    uint64_t time = (uint64_t)info.st_ctime * 1000000000U;
#ifdef __linux__
    time += (uint64_t)info.st_ctim.tv_nsec; // Other systems have other names for it.
#endif
    return (FileFacts){S_ISREG(info.st_mode), S_ISDIR(info.st_mode), time, (uint64_t)info.st_size,
                       info.st_ino};
}

// The size is only a hint: pipes have none, and files can grow.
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

static int read_bytes(const char *path, size_t limit, HsBuffer *out)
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
    return error;
}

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
    char name[LONGEST_PATH];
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
    char draft[LONGEST_PATH];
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

static bool find_real_path(const char *path, char real[LONGEST_PATH])
{
    return realpath(path, real) != NULL;
}

static int write_bytes(const char *path, const char *bytes, size_t length)
{
    char target[LONGEST_PATH];
    struct stat old;
    if (stat(path, &old) != 0) {
        return replace_file(path, NULL, bytes, length);
    }
    if (S_ISREG(old.st_mode) && find_real_path(path, target)) {
        return replace_file(target, &old, bytes, length);
    }
    // A device or a pipe is written to, never replaced.
    return write_and_close(open(path, O_WRONLY | O_CLOEXEC), bytes, length);
}

static int list_folder(const char *path, HsNames *names)
{
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return errno;
    }
    int error = 0;
    for (const struct dirent *entry; error == 0 && (entry = readdir(folder)) != NULL;) {
        error = add_entry(names, entry->d_name);
    }
    closedir(folder);
    return error;
}

static void make_folder(const char *path)
{
    mkdir(path, 0777);
}

bool hs_utf16_to_utf8(char *from, size_t size, bool big_endian, char *to, size_t *length)
{
    size_t room = size / 2 * 3;
    char *end = to;
    iconv_t converter = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter != -1) {
        iconv(converter, &from, &size, &end, &room);
        iconv_close(converter);
    }
    *length = (size_t)(end - to);
    return size == 0;
}

#endif

// ---- The same on every system ----

static bool file_error(HsProblems *problems, const char *verb, const char *path, int error)
{
    hs_report(problems, HS_UNREADABLE, (HsPlace){.file = path}, "cannot %s the file: %s", verb,
              strerror(error));
    return false;
}

bool hs_read_file(const char *path, size_t limit, HsBuffer *out, HsProblems *problems)
{
    int error = read_bytes(path, limit, out);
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

bool hs_write_file(const char *path, const char *bytes, size_t length, HsProblems *problems)
{
    int error = write_bytes(path, bytes, length);
    return error == 0 || file_error(problems, "write", path, error);
}

bool hs_is_file(const char *path)
{
    return file_facts(path).is_file;
}

bool hs_is_folder(const char *path)
{
    return file_facts(path).is_folder;
}

bool hs_list_folder(const char *path, HsNames *names, HsProblems *problems)
{
    int error = list_folder(path, names);
    if (error != 0 && error != ENOMEM) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){.file = path}, "cannot read the folder: %s",
                  strerror(error));
    }
    return hs_check_memory(problems, error != ENOMEM) && error == 0;
}

bool hs_make_folders(const char *path)
{
    char part[LONGEST_PATH];
    for (size_t i = 0; i < sizeof part - 1 && path[i] != '\0'; i++) {
        part[i] = path[i];
        part[i + 1] = '\0';
        if (path[i + 1] == '/' || path[i + 1] == '\0') {
            make_folder(part);
        }
    }
    return hs_is_folder(path);
}

uint64_t hs_file_stamp(const char *path)
{
    FileFacts facts = file_facts(path);
    uint64_t mixed = (facts.time * 31 + facts.size) * 31 + facts.number;
    return mixed != 0 || facts.is_file || facts.is_folder ? mixed << 1 | 1 : 0;
}

bool hs_real_path(const char *path, HsBuffer *out)
{
    char real[LONGEST_PATH];
    if (!find_real_path(path, real)) {
        return false;
    }
    hs_buffer_put(out, real);
    return true;
}
