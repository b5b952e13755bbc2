// path.h: file names as text. Nothing here touches the disk.
#ifndef HS_PATH_H
#define HS_PATH_H

#include "base/buffer.h"

// Adds the path that `relative` means when it is written inside `file`. Backslashes become slashes,
// and "." and "dir/.." are folded away, so that one file gets one name.
void hs_path_resolve(HsBuffer *out, const char *file, const char *relative);
// What follows the last slash.
const char *hs_path_name(const char *path);
// Whether the name ends in a dot and `extension`, in any letter case.
bool hs_has_extension(const char *path, const char *extension);
// Adds the file's name up to its last dot.
void hs_path_stem(HsBuffer *out, const char *path);

#endif
