#include "cli/terminal.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

// The console outlives the program, and gets its code page back.
static UINT old_code_page;

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

static void prepare_stream(FILE *stream)
{
    DWORD mode = 0;
    if (GetConsoleMode(handle_of(stream), &mode)) {
        SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    _setmode(_fileno(stream), _O_BINARY);
}

static void restore_code_page(void)
{
    fflush(stdout);
    SetConsoleOutputCP(old_code_page);
}

void hs_prepare_terminal(void)
{
    prepare_stream(stdout);
    prepare_stream(stderr);
    old_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
    }
}

void hs_close_own_terminal(void)
{
    DWORD users[2];
    if (hs_is_terminal(stdout) && GetConsoleProcessList(users, 2) == 1) {
        (void)freopen("NUL", "w", stdout);
        (void)freopen("NUL", "w", stderr);
        FreeConsole();
    }
}

bool hs_is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) != 0;
}

int hs_terminal_width(FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO info;
    return GetConsoleScreenBufferInfo(handle_of(stream), &info)
               ? info.srWindow.Right - info.srWindow.Left + 1
               : 0;
}

int hs_columns(uint32_t character)
{
    if (character > 0xFFFF) {
        return 2; // Emoji and rare ideographs.
    }
    WORD type = 0;
    GetStringTypeW(CT_CTYPE3, &(wchar_t){(wchar_t)character}, 1, &type);
    if ((type & C3_NONSPACING) != 0 && character >= 0x300) {
        return 0;
    }
    bool wide = (character >= 0x2E80 && character <= 0xD7A3) || (type & C3_FULLWIDTH) != 0;
    return wide && character > 0x1100 ? 2 : 1;
}
