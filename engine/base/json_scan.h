// json_scan.h: checks JSON text before cJSON sees it. cJSON gives only an offset for a syntax
// error, often the wrong one, and accepts things that it then misreads. The scan names the cause,
// blanks out what we forgive, and notes where every value starts.
#ifndef HS_JSON_SCAN_H
#define HS_JSON_SCAN_H

#include "base/source.h"

#define HS_MAX_JSON_DEPTH 256
// Set in the offset of a packed array.
#define HS_JSON_PACKED 0x80000000U

// Stands for a path's single backslash in scanned text, where cJSON would refuse it.
#define HS_JSON_BACKSLASH '\x1A'

// A member of the top-level object.
typedef struct HsJsonMember {
    uint32_t key, end; // Offsets: the key's opening quote, and just past the value.
    uint32_t first;    // The index of its value in `offsets`.
} HsJsonMember;

// A name that people give a field by habit, and the field's real name.
typedef struct {
    const char *theirs, *ours;
} HsJsonSynonym;

// Set the first five fields, and zero the rest.
typedef struct {
    HsSource *source; // Borrowed. Reading overwrites its comments with white space.
    HsProblems *problems;
    // If not NULL, an array of plain unsigned integers under this key becomes one cJSON_Raw item
    // whose `valuestring` is the text between the brackets. A large tile layer would not fit in
    // memory as a tree.
    const char *packed_key;
    // For story files and Tiled's, which name other files: a string that ends like a file's name
    // and has an escape that JSON lacks, such as "maps\inn.tmj", is read as typed.
    bool has_paths;
    const HsJsonSynonym *synonyms; // For suggestions. NULL, or a list that ends in NULLs.

    struct cJSON *root;
    const HsAllocator *allocator; // The source's, so that either may be closed first.
    HS_ARRAY(uint32_t) offsets;   // Of every value, in file order.
    HS_ARRAY(HsJsonMember) members;
} HsJson;

// Checks the syntax, and fills `offsets` and `members` (none unless the text is an object).
// Scanning a source twice is harmless unless `packed_key` or `has_paths` is set.
bool hs_json_scan(HsJson *json);
// Closes `json` after a good scan with no `packed_key`, and leaves the result in the source for its
// next reader.
void hs_json_leave_scan(HsJson *json);

#endif
