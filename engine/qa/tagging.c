#include "qa/tagging.h"

#include "base/output.h"
#include "base/system.h"
#include "base/text.h"
#include "base/yarn_files.h"

#include <stdlib.h>

typedef struct {
    int line, column;
    const char *id;
} Tag;

typedef struct {
    const char *path;
    HS_ARRAY(Tag) tags;
    HsBuffer before, after;
} Script;

// ---- One file's bytes ----

// A place in a file as it is on disk, which may be UTF-16.
typedef struct {
    const HsBuffer *bytes;
    size_t at;
    size_t width; // Of a code unit.
    bool big_endian;
    int line, column;
} Cursor;

static Cursor open_cursor(const HsBuffer *bytes)
{
    const char *text = hs_buffer_text(bytes);
    Cursor cursor = {bytes, 0, 1, strncmp(text, "\xFE\xFF", 2) == 0, 1, 1};
    if (cursor.big_endian || strncmp(text, "\xFF\xFE", 2) == 0) {
        cursor.at = cursor.width = 2;
    } else if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) {
        cursor.at = 3;
    }
    return cursor;
}

// 0 at the end.
static uint32_t peek_unit(const Cursor *cursor)
{
    if (cursor->at + cursor->width > cursor->bytes->length) {
        return 0;
    }
    const unsigned char *at = (const unsigned char *)cursor->bytes->text + cursor->at;
    return cursor->width == 1 ? at[0]
                              : (uint32_t)at[!cursor->big_endian] << 8 | at[cursor->big_endian];
}

static void pass_character(Cursor *cursor)
{
    uint32_t first = peek_unit(cursor);
    uint32_t mask = cursor->width == 1 ? 0xC0 : 0xFC00;
    uint32_t continuation = cursor->width == 1 ? 0x80 : 0xDC00;
    do {
        cursor->at += cursor->width;
    } while ((peek_unit(cursor) & mask) == continuation);
    bool ends_line = first == '\n' || (first == '\r' && peek_unit(cursor) != '\n');
    cursor->line += ends_line;
    cursor->column = ends_line ? 1 : cursor->column + 1;
}

static void put_unit(const Cursor *cursor, uint32_t unit, HsBuffer *out)
{
    char bytes[2];
    bytes[cursor->big_endian] = (char)(unit & 0xFF);
    bytes[!cursor->big_endian] = (char)(unit >> 8);
    hs_buffer_add(out, bytes, 2);
}

static void put_encoded(const Cursor *cursor, const char *text, HsBuffer *out)
{
    if (cursor->width == 1) {
        hs_buffer_put(out, text);
        return;
    }
    while (*text != '\0') {
        uint32_t c = hs_utf8_next(&text);
        if (c > 0xFFFF) {
            put_unit(cursor, 0xD800 + ((c - 0x10000) >> 10), out);
        }
        put_unit(cursor, c > 0xFFFF ? 0xDC00 + (c & 0x3FF) : c, out);
    }
}

static int compare_tags(const void *a, const void *b)
{
    return ((const Tag *)a)->line - ((const Tag *)b)->line;
}

static void insert_tags(Script *script)
{
    const char *bytes = hs_buffer_text(&script->before);
    Cursor cursor = open_cursor(&script->before);
    size_t copied = 0;
    if (script->tags.count > 0) {
        qsort(script->tags.at, script->tags.count, sizeof *script->tags.at, compare_tags);
    }
    for (uint32_t i = 0; i < script->tags.count; i++) {
        const Tag *tag = &script->tags.at[i];
        while (peek_unit(&cursor) != 0 &&
               (cursor.line < tag->line ||
                (cursor.line == tag->line && cursor.column < tag->column))) {
            pass_character(&cursor);
        }
        hs_buffer_add(&script->after, bytes + copied, cursor.at - copied);
        copied = cursor.at;
        put_encoded(&cursor, " #", &script->after);
        put_encoded(&cursor, tag->id, &script->after);
        // A hashtag runs to the next space, so it would swallow a comment that follows directly.
        put_encoded(&cursor, peek_unit(&cursor) > ' ' ? " " : "", &script->after);
    }
    hs_buffer_add(&script->after, bytes + copied, script->before.length - copied);
}

// ---- The project ----

static bool list_tags(const HsProgram *yarn, Script *scripts)
{
    uint32_t file = 0;
    for (uint32_t node = 0; node < yarn->nodes.count; node++) {
        if (!hs_node_is(yarn, node, HS_LACKS_TAG)) {
            continue;
        }
        HsPlace place = hs_node_place(yarn, node, HS_FIELD_TAGS);
        while (strcmp(yarn->files.at[file].name, place.file) != 0) {
            file = (file + 1) % yarn->files.count;
        }
        Tag tag = {place.line, place.column, hs_node_id(yarn, node)};
        if (!HS_PUSH(NULL, scripts[file].tags, tag)) {
            return false;
        }
    }
    return true;
}

static bool is_same_but_tagged(const HsProgram *old, const HsProgram *tagged)
{
    bool same = tagged != NULL && tagged->nodes.count == old->nodes.count;
    for (uint32_t node = 0; same && node < old->nodes.count; node++) {
        same = !hs_node_is(tagged, node, HS_LACKS_TAG) &&
               strcmp(hs_node_id(old, node), hs_node_id(tagged, node)) == 0 &&
               strcmp(hs_node_words(old, node), hs_node_words(tagged, node)) == 0 &&
               strcmp(hs_node_label(old, node), hs_node_label(tagged, node)) == 0;
    }
    return same;
}

// Compiles the new texts before any is written. An editor may have saved a file meanwhile.
static bool verify_scripts(const HsProgram *yarn, const Script *scripts, HsProblems *problems)
{
    HsProblems ignored = {0};
    HsYarnFiles files;
    hs_yarn_files_open(&files, &ignored);
    HearsayWorld *world = hearsay_create(NULL);
    bool good = world != NULL && HS_RESERVE(NULL, files.sources, yarn->files.count);
    for (uint32_t i = 0; good && i < yarn->files.count; i++) {
        const HsBuffer *text = &scripts[i].after;
        good = hs_source_open(&files.sources.at[files.sources.count++], scripts[i].path,
                              hs_buffer_text(text), text->length, &ignored);
    }
    good = good && is_same_but_tagged(yarn, hs_load_yarn(world, &files, (HsLoadOptions){0}, NULL));
    if (!good) {
        hs_report(problems, HS_ERROR, (HsPlace){.file = yarn->file},
                  "no file was changed: with its tags the project would not read the same, so a "
                  "script may have been saved just now; try again");
    }
    hearsay_destroy(world);
    hs_yarn_files_close(&files);
    hs_problems_free(&ignored);
    return good;
}

static bool is_script(HsSource *text)
{
    return hs_is_yarn_source(text);
}

static bool write_script(const Script *script, const HsBuffer *bytes, HsProblems *problems)
{
    static const HsOutputKind script_kind = {"a Yarn script", .matches = is_script};
    return script->tags.count == 0 ||
           hs_write_output(script->path, &script_kind, bytes->text, bytes->length, problems);
}

static bool write_scripts(const Script *scripts, uint32_t count, HsProblems *problems)
{
    uint32_t written = 0;
    while (written < count && write_script(&scripts[written], &scripts[written].after, problems)) {
        written++;
    }
    for (uint32_t i = 0; written < count && i < written; i++) {
        write_script(&scripts[i], &scripts[i].before, problems);
    }
    return written == count;
}

bool hs_tag_lines(const HsProgram *yarn, HsTagged *tagged, HsProblems *problems)
{
    *tagged = (HsTagged){0};
    Script *scripts = hs_alloc(NULL, yarn->files.count, sizeof *scripts);
    if (scripts == NULL) {
        return hs_out_of_memory(problems);
    }
    bool good = hs_check_memory(problems, list_tags(yarn, scripts));
    for (uint32_t i = 0; good && i < yarn->files.count; i++) {
        Script *script = &scripts[i];
        script->path = yarn->files.at[i].name;
        good = hs_read_file(script->path, HS_MAX_FILE_SIZE, &script->before, problems);
        insert_tags(script);
        good = good && hs_check_memory(problems, !script->after.failed);
        tagged->lines += script->tags.count;
        tagged->files += script->tags.count > 0;
    }
    good = good && (tagged->lines == 0 || (verify_scripts(yarn, scripts, problems) &&
                                           write_scripts(scripts, yarn->files.count, problems)));
    for (uint32_t i = 0; i < yarn->files.count; i++) {
        hs_free(NULL, scripts[i].tags.at);
        hs_buffer_free(&scripts[i].before);
        hs_buffer_free(&scripts[i].after);
    }
    hs_free(NULL, scripts);
    return good;
}
