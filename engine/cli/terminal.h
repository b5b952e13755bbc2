// terminal.h: what the system knows of the terminal.
// terminal.c is for POSIX, and terminal_windows.c for Windows.
#ifndef HS_TERMINAL_H
#define HS_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Call it first in main(). On Windows it turns on UTF-8 and colours, and keeps line ends as "\n".
void hs_prepare_terminal(void);
// Closes the console that Windows opens for a program that was started by a double click.
void hs_close_own_terminal(void);

bool hs_is_terminal(FILE *stream);
// In columns; 0 if it is not known.
int hs_terminal_width(FILE *stream);
// How many terminal columns a character takes: 0, 1 or 2.
int hs_columns(uint32_t character);

#endif
