#include "cli/terminal.h"

#include <locale.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

void hs_prepare_terminal(void)
{
}

void hs_close_own_terminal(void)
{
}

bool hs_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) == 1;
}

int hs_terminal_width(FILE *stream)
{
    struct winsize size = {0};
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

int hs_columns(uint32_t character)
{
    // wcwidth() answers for the current locale, but our text is UTF-8 in every locale.
    static locale_t utf8;
    utf8 = utf8 != (locale_t)0 ? utf8 : newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    int columns = wcwidth((wchar_t)character);
    uselocale(previous);
    return columns >= 0 ? columns : 1;
}
