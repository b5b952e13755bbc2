// reader.h: the state of reading a map, and its single fields. Private to engine/tiled.
//
// Tiled's versions differ in which fields they write, so nearly all are optional. After an error,
// reading carries on with a harmless value, and the map is thrown away at the end.
#ifndef HS_TILED_READER_H
#define HS_TILED_READER_H

#include "base/json.h"
#include "tiled/map.h"

// A map, tileset, template or project file. Its text stays with the map; its tree goes after
// loading.
typedef struct TiledFile {
    HsSource source;
    HsJson json;
    bool is_xml;
    bool busy; // It is being read, so naming it again is a cycle.
    const struct TiledSet *tileset;
    const struct TiledDraft *draft; // A template's object.
    bool has_cell;                  // Its tile has been looked up.
    HsMapCell cell;
} TiledFile;

typedef struct TiledSet {
    HsTileset shown;
    uint32_t number;
    int32_t sheet_tiles; // How many its sheet is said to hold; 0 if that is not given.
} TiledSet;

// Which tileset a file means by the ids from `first` on.
typedef struct {
    uint32_t first;
    const TiledSet *tileset;
} TiledRange;

typedef HS_ARRAY(TiledRange) TiledRanges;

// Finds objects by position: a list for each square of the map, and one for very large objects.
typedef struct {
    double side;
    int columns, rows;
    HsMapBox *reach;  // By object: its box and its walls.
    uint32_t *starts; // By square, into `members`. The large ones come last.
    uint32_t *members;
} TiledGrid;

struct HsMapPrivate {
    HsArena arena;
    HS_ARRAY(TiledFile *) files;
    TiledSet no_tileset; // Owns the ids that nothing else does.
    TiledGrid grid;
    double wall_overhang; // The furthest that a tile's shape sticks out of its cell.
};

// A class or an enum of the Tiled project.
typedef struct {
    HsProperties members;
    unsigned uses; // TILED_FOR_OBJECTS and so on.
    const char **words;
    uint32_t word_count;
    bool as_flags;
} TiledType;

enum { TILED_FOR_OBJECTS = 1, TILED_FOR_TILES = 2, TILED_FOR_LAYERS = 4 };

typedef struct TiledReader {
    HsMapOptions *options;
    HsMap *map;
    HsArena *arena;
    HsProblems *problems;
    uint32_t errors_before;

    HsNames paths; // Numbered as the files are.
    int depth;     // Of files that name files.
    HsNames type_names;
    HS_ARRAY(TiledType) types; // Numbered like their names.
    TiledRanges ranges;
    TiledSet *no_tileset;
    uint32_t tileset_count;
    uint32_t *tile_slots; // A hash table of indices into the map's tiles.
    uint32_t tile_slot_count;
    uint64_t cells_kept, cells_read, points;
    bool warned_of_id;
} TiledReader;

bool hs_tiled_failed(const TiledReader *reader);
// Zeroed memory that lasts as long as the map. NULL after reporting.
void *hs_tiled_alloc(TiledReader *reader, size_t count, size_t size);
// A copy that lasts as long as the map. "" after reporting, as also for NULL.
const char *hs_tiled_keep(TiledReader *reader, const char *text);

// ---- Fields. Each gives `fallback` for a field that is absent, or wrong and reported ----

double hs_tiled_number(TiledFile *file, const cJSON *object, const char *key, double fallback);
int hs_tiled_int(TiledFile *file, const cJSON *object, const char *key, int fallback, int least,
                 int most);
bool hs_tiled_bool(TiledFile *file, const cJSON *object, const char *key, bool fallback);
bool hs_tiled_gid(TiledFile *file, const cJSON *item, uint32_t *gid);
// Whether the field is this word, in any letter case.
bool hs_tiled_is(const cJSON *object, const char *key, const char *word);
// A lasting copy. An empty string counts as absent.
const char *hs_tiled_text(TiledReader *reader, const cJSON *object, const char *key,
                          const char *fallback);
const char *hs_tiled_class(TiledReader *reader, const cJSON *object, const char *fallback);
HsMapColor hs_tiled_color(TiledFile *file, const cJSON *object, const char *key,
                          HsMapColor fallback);
HsMapImage hs_tiled_image(TiledReader *reader, TiledFile *file, const cJSON *object);
const char *hs_tiled_path(TiledReader *reader, const TiledFile *file, const char *relative);
// The first item of a list, or NULL.
const cJSON *hs_tiled_list(TiledFile *file, const cJSON *object, const char *key);
bool hs_tiled_expect_object(TiledFile *file, const cJSON *item, const char *what);

#endif
