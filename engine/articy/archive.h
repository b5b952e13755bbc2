// archive.h: reads articy:draft X's .articyue archive. Its numbers are little-endian.
//
//   header     "ADFA", u8 version, u8 padding, u16 flags, u32 file count, u64 directory offset
//   directory  for each file: u64 start, u64 size, u64 stored size, u16 flags, u16 name length,
//              name
#ifndef ARTICY_ARCHIVE_H
#define ARTICY_ARCHIVE_H

#include "articy/project.h"

bool articy_is_archive(const char *bytes, size_t length);
// Finds a file in an archive. Returns NULL, or what is wrong.
const char *articy_archive_find(const char *bytes, size_t length, const char *name,
                                const char **content, size_t *size);

#endif
