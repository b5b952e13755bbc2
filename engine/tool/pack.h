// pack.h: files, packed into the scripts of a page. game/web/page.js unpacks them.
#ifndef TOOL_PACK_H
#define TOOL_PACK_H

#include "base/buffer.h"

typedef struct {
    size_t start, length;
} PackedBytes;

// Zeroed is empty.
typedef struct {
    HsBuffer list;  // As JSON: [path, start, length] for each file, with commas between.
    HsBuffer bytes; // Files that are alike share theirs.
    HS_ARRAY(PackedBytes) contents;
} Pack;

// `path` is where the game will find the file.
void pack_add(Pack *pack, const char *path, const HsBuffer *content);
// Adds a script that calls expect() with the files' list and the other `members` of a JSON object,
// then scripts that call receive() with the bytes, in parts so that the page can show its progress.
void pack_write(const Pack *pack, const char *members, HsBuffer *page);
void pack_free(Pack *pack);

#endif
