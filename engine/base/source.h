// source.h: the text of one file, as UTF-8, and the way from a byte in it to a line and column.
//
// Every reader of text starts here, so all accept the same things: UTF-8, UTF-16 with its
// byte-order mark, and any line ends. Anything else is refused, never guessed at.
#ifndef HS_SOURCE_H
#define HS_SOURCE_H

#include "base/problems.h"

#define HS_MAX_FILE_SIZE ((size_t)256 << 20)

typedef struct HsSource {
    const HsAllocator *allocator;
    char *file;
    char *text; // Ends in a NUL and holds no other. Every line ends in "\n" or "\r\n".
    size_t length;

    // For text that is written inside another file: places are given in that file, and `context`
    // opens each message. See hs_json_embed().
    struct HsSource *outer;
    size_t outer_offset;
    const char *context;
    bool quoted; // It is a JSON string in the outer file, and `outer_offset` is its opening quote.
    bool in_xml; // It is XML text or an attribute's value there, and starts at `outer_offset`.

    bool has_marked_paths; // A scan wrote HS_JSON_BACKSLASH into the text.

    // What one reader's scan found, for the next to take over. See hs_json_leave_scan().
    struct {
        uint32_t *offsets;
        struct HsJsonMember *members;
        uint32_t offset_count, member_count;
    } scan;

    // The last place asked for. Readers move forward, so finding places costs one pass in all.
    struct {
        size_t offset, outer_offset;
        int line, column;
    } cursor;
} HsSource;

// Both use the allocator of `problems`, and report there why they return false. Close the source
// either way.
bool hs_source_open(HsSource *source, const char *file, const char *bytes, size_t length,
                    HsProblems *problems);
bool hs_source_read(HsSource *source, const char *path, HsProblems *problems);
void hs_source_close(HsSource *source);

// The place borrows its file name from the outermost source.
HsPlace hs_source_place(HsSource *source, size_t offset);
// Where byte `index` of the JSON string whose opening quote is at `quote` was written.
size_t hs_source_in_string(const HsSource *source, size_t quote, size_t index);

void hs_source_report(HsSource *source, HsProblems *problems, HsSeverity severity, size_t offset,
                      const char *format, ...) HS_PRINTF(5, 6);
void hs_source_vreport(HsSource *source, HsProblems *problems, HsSeverity severity, size_t offset,
                       const char *format, va_list args) HS_PRINTF(5, 0);

#endif
