#include "cli/process.h"

#include <string.h>
#include <windows.h>

// The manifest makes the code page UTF-8, so the narrow functions take our strings as they are.

double hs_seconds(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

int64_t hs_date_milliseconds(void)
{
    const int64_t from_1601_to_1970 = 11644473600000;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return ((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) / 10000 - from_1601_to_1970;
}

bool hs_program_path(HsBuffer *out)
{
    char path[4096];
    DWORD length = GetModuleFileNameA(NULL, path, sizeof path);
    hs_buffer_add(out, path, length);
    return length > 0 && length < sizeof path;
}

size_t hs_memory_size(void)
{
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? (size_t)status.ullTotalPhys : SIZE_MAX;
}

// A child inherits it, and it is deleted when it is closed.
static HANDLE open_temporary(void)
{
    char folder[MAX_PATH + 1];
    char path[MAX_PATH + 1];
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    if (GetTempPathA(sizeof folder, folder) == 0 || GetTempFileNameA(folder, "hs", 0, path) == 0) {
        return INVALID_HANDLE_VALUE;
    }
    return CreateFileA(path, GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

static bool run_between_files(const char *const *argv, HANDLE input, HANDLE output, double seconds)
{
    // Only PATH is searched: by itself, Windows would look in the story's folder first.
    char path[32768] = "";
    char program[4096];
    GetEnvironmentVariableA("PATH", path, sizeof path);
    DWORD length = SearchPathA(path, argv[0], ".exe", sizeof program, program, NULL);
    HsBuffer line = {0};
    for (; *argv != NULL; argv++) {
        hs_buffer_format(&line, "\"%s\" ", *argv); // No caller's argument has a quote in it.
    }
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input,
                          .hStdOutput = output};
    PROCESS_INFORMATION child;
    DWORD code = 1;
    if (length > 0 && length < sizeof program && !line.failed &&
        CreateProcessA(program, line.text, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start,
                       &child)) {
        if (WaitForSingleObject(child.hProcess, (DWORD)(seconds * 1000)) == WAIT_OBJECT_0) {
            GetExitCodeProcess(child.hProcess, &code);
        } else {
            TerminateProcess(child.hProcess, 1);
        }
        CloseHandle(child.hThread);
        CloseHandle(child.hProcess);
    }
    hs_buffer_free(&line);
    return code == 0;
}

bool hs_run_program(const char *const *argv, const char *input, double seconds, HsBuffer *out)
{
    // Files rather than pipes: neither side can then block the other.
    HANDLE files[] = {open_temporary(), open_temporary()};
    DWORD done = 0;
    bool good = WriteFile(files[0], input, (DWORD)strlen(input), &done, NULL) &&
                SetFilePointer(files[0], 0, NULL, FILE_BEGIN) == 0 &&
                run_between_files(argv, files[0], files[1], seconds) &&
                SetFilePointer(files[1], 0, NULL, FILE_BEGIN) == 0;
    char part[4096];
    while (good && ReadFile(files[1], part, sizeof part, &done, NULL) && done > 0) {
        hs_buffer_add(out, part, done);
    }
    CloseHandle(files[0]);
    CloseHandle(files[1]);
    return good && !out->failed;
}
