// reader.h: what the parts of the Tiled reader share. Nothing outside this folder includes it.
//
// XML files are first turned into the tree that their JSON twin would give, so one reader serves
// both. A part that meets an error reports it and carries on with a harmless value; the map is
// thrown away at the end if any error was reported.
#ifndef HS_TILED_READER_H
#define HS_TILED_READER_H

#include "base/names.h"
#include "tiled/geometry.h"

// A map, tileset or template file. Its text stays with the map; its tree goes after loading.
typedef struct {
    HsSource source;
    HsJson json;
    bool is_xml;
    bool busy; // It is being read, so naming it again is a cycle.
    const struct TiledSet *tileset;
    const struct TiledDraft *draft;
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

typedef struct {
    HsMap *map;
    HsArena *arena;
    HsProblems *problems;
    uint32_t errors_before;

    HsNames paths; // Numbered as the files are.
    int depth;     // Of files that name files.
    TiledRanges ranges;
    TiledSet *no_tileset;
    uint32_t tileset_count;
    uint32_t *tile_slots; // A hash table of indices into the map's tiles.
    uint32_t tile_slot_count;
    uint64_t cells_kept, cells_read, points;
    bool warned_of_id;
} TiledReader;

// ---- files.c ----

bool hs_tiled_failed(const TiledReader *reader);
// Zeroed memory that lasts as long as the map. NULL after reporting.
void *hs_tiled_alloc(TiledReader *reader, size_t count, size_t size);
// Reads the map itself: from `bytes` if they are given, else from the disk.
TiledFile *hs_tiled_open_map(TiledReader *reader, const char *path, const char *bytes,
                             size_t length);
// Opens the file that `name` names, once. Unless it returns NULL, call hs_tiled_leave() after.
TiledFile *hs_tiled_enter(TiledReader *reader, TiledFile *from, const cJSON *name,
                          const char *what);
void hs_tiled_leave(TiledReader *reader, TiledFile *file);

// ---- xml.c ----

bool hs_tiled_parse_xml(HsJson *json);

// ---- fields.c: each gives `fallback` for a field that is absent, or wrong and reported ----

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

// ---- properties.c ----

// `raw` is a further member to take as a property, or NULL.
HsProperties hs_tiled_properties(TiledReader *reader, TiledFile *file, const cJSON *owner,
                                 const cJSON *raw);
// Before Tiled 1.2, a second object gave the types. This applies it to what was just read.
void hs_tiled_old_types(TiledReader *reader, TiledFile *file, HsProperties properties,
                        const cJSON *types);
HsProperties hs_tiled_property_list(TiledReader *reader, TiledFile *file, const cJSON *list,
                                    const cJSON *raw);

// ---- tilesets.c and tiles.c ----

// Reads an entry of a map's `tilesets`, or a template's `tileset`.
TiledRange hs_tiled_range(TiledReader *reader, TiledFile *file, const cJSON *entry);
void hs_tiled_read_tilesets(TiledReader *reader, TiledFile *file);
// The tile's index in the map, new or old; 0 after an error.
uint32_t hs_tiled_tile(TiledReader *reader, const TiledSet *tileset, uint32_t id, HsPlace place);
// The cell that `gid` means among sorted ranges. `item` is where a warning points.
HsMapCell hs_tiled_cell(TiledReader *reader, const TiledRanges *ranges, uint32_t gid,
                        TiledFile *file, const cJSON *item);

// ---- layers.c, cells.c, unpack.c, objects.c and grid.c ----

void hs_tiled_read_layers(TiledReader *reader, TiledFile *file);
void hs_tiled_read_cells(TiledReader *reader, TiledFile *file, const cJSON *item, HsLayer *layer);
// Reports an error unless an area of cells is within the limits.
bool hs_tiled_check_area(const HsMap *map, TiledFile *file, const cJSON *item, HsMapRect area);
// Decodes base64 text, compressed or not, which must give exactly `size` bytes. Returns NULL, or
// what is wrong with it.
const char *hs_tiled_unpack(const char *text, const char *compression, void *out, size_t size);
// Adds an object to the map's last layer.
void hs_tiled_read_object(TiledReader *reader, TiledFile *file, const cJSON *item);
// Reads one of a tile's collision objects. False if it blocks nothing, as a point does not.
bool hs_tiled_read_shape(TiledReader *reader, TiledFile *file, const cJSON *item, HsShape *shape);
bool hs_tiled_build_grid(HsMap *map);

#endif
