// system.h: reads, replaces and inspects files. These are the library's only calls to the operating
// system, so a port of the library rewrites system.c and nothing else. Paths are UTF-8.
#ifndef HS_SYSTEM_H
#define HS_SYSTEM_H

#include "base/problems.h"

#include <stdio.h>

// Adds the file's bytes to `out`. A failure, or a file over `limit` bytes, is reported as
// HS_UNREADABLE.
bool hs_read_file(const char *path, size_t limit, HsBuffer *out, HsProblems *problems);
// Replaces the file in one step: after a crash or on a full disk, the old one is whole. For a path
// that the user named, call hs_write_output() instead.
bool hs_write_file(const char *path, const char *bytes, size_t length, HsProblems *problems);

bool hs_is_file(const char *path);
bool hs_is_folder(const char *path);
// Adds the names of what is in the folder, in no order.
bool hs_list_folder(const char *path, HsNames *names, HsProblems *problems);
// Makes the folder and its parents.
bool hs_make_folders(const char *path);
// A number that changes whenever the file does; 0 if it is not there.
uint64_t hs_file_stamp(const char *path);
// Adds the path with its links followed, which tells whether two names are one file.
bool hs_real_path(const char *path, HsBuffer *out);

// Converts UTF-16, and may change `from` as it does. `to` has room for `size / 2 * 3 + 1` bytes.
// Returns false if it stopped at damage; `length` is how many bytes came before that.
bool hs_utf16_to_utf8(char *from, size_t size, bool big_endian, char *to, size_t *length);

#endif
