#include "base/path.h"

#include "base/text.h"

#include <string.h>

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

const char *hs_path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

bool hs_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(hs_path_name(path), '.');
    return dot != NULL && hs_same_word(dot + 1, extension);
}

void hs_path_stem(HsBuffer *out, const char *path)
{
    const char *name = hs_path_name(path);
    const char *dot = strrchr(name, '.');
    hs_buffer_add(out, name, dot != NULL && dot > name ? (size_t)(dot - name) : strlen(name));
}

// JSON reads "talk\npc.json" as having a line break. No path has one, so it is put back.
static void put_with_slashes(HsBuffer *out, const char *path)
{
    static const char controls[] = "\b\f\n\r\t";
    for (; *path != '\0'; path++) {
        const char *control = strchr(controls, *path);
        hs_buffer_add(out, control != NULL || *path == '\\' ? "/" : path, 1);
        if (control != NULL) {
            hs_buffer_char(out, "bfnrt"[control - controls]);
        }
    }
}

// Adds one folder or file name to the path that begins at `root` in `out`.
static void add_path_part(HsBuffer *out, size_t root, const char *part, size_t length)
{
    if (length == 0 || (length == 1 && part[0] == '.')) {
        return;
    }
    if (length == 2 && strncmp(part, "..", 2) == 0 && out->length > root) {
        const char *last = hs_path_name(out->text + root);
        if (strcmp(last, "..") != 0) {
            size_t start = (size_t)(last - out->text);
            hs_buffer_cut(out, start > root ? start - 1 : root);
            return;
        }
    }
    hs_buffer_put(out, out->length > root ? "/" : "");
    hs_buffer_add(out, part, length);
}

void hs_path_resolve(HsBuffer *out, const char *file, const char *relative)
{
    HsBuffer joined = {.allocator = out->allocator};
    bool has_drive = relative[0] != '\0' && relative[1] == ':' && is_separator(relative[2]);
    if (!is_separator(relative[0]) && !has_drive) {
        hs_buffer_add(&joined, file, (size_t)(hs_path_name(file) - file));
    }
    put_with_slashes(&joined, relative);
    const char *at = hs_buffer_text(&joined);
    size_t start = out->length;
    hs_buffer_put(out, *at == '/' ? "/" : "");
    for (size_t root = out->length; *at != '\0';) {
        size_t length = strcspn(at, "/");
        add_path_part(out, root, at, length);
        at += length + (at[length] == '/');
    }
    hs_buffer_put(out, out->length == start ? "." : "");
    out->failed |= joined.failed;
    hs_buffer_free(&joined);
}
