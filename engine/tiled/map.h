// map.h: a loaded map, as plain data.
//
// Every version of the format becomes one shape: groups are flattened, templates applied, paths
// resolved and positions given in map pixels, which may be negative. No picture is loaded. A map
// owns all that it points to, and does not change after loading.
#ifndef HS_TILED_MAP_H
#define HS_TILED_MAP_H

#include "base/source.h"

#define HS_MAP_MAX_CELLS (1U << 26)       // Of the map's bounds: 8,192 by 8,192.
#define HS_MAP_MAX_TOTAL_CELLS (1U << 27) // Of all layers together.
#define HS_MAP_MAX_TILES (1U << 20)       // That are used or described.
#define HS_MAP_MAX_POINTS (1U << 23)      // Of all shapes together.
#define HS_MAP_MAX_TILE_SIZE 32768
// No position or size is further from 0, in pixels, so sums of a few fit an int.
#define HS_MAP_MAX_PIXELS (1 << 26)

typedef struct {
    double x, y;
} HsMapPoint;

typedef struct {
    double x, y, width, height;
} HsMapBox;

typedef struct {
    int x, y, width, height;
} HsMapRect;

typedef struct {
    uint8_t r, g, b, a;
} HsMapColor;

// ---- Properties ----

typedef enum {
    HS_PROPERTY_STRING, // Also what a file with no types gives.
    HS_PROPERTY_INT,
    HS_PROPERTY_FLOAT,
    HS_PROPERTY_BOOL,
    HS_PROPERTY_COLOR,
    HS_PROPERTY_FILE,
    HS_PROPERTY_OBJECT,
    HS_PROPERTY_CLASS,
    HS_PROPERTY_LIST,
} HsPropertyType;

typedef struct {
    const char *name;
    const char *text; // The value as text, such as "true" or "2.5". "" for a class or a list.
    const char *path; // For a file that is not empty: `text`, resolved. Else NULL.
    HsPropertyType type;
    bool raw;        // It is a `chatConfig` key on the object, which Tiled deletes on saving.
    bool is_default; // It comes from a class in the Tiled project.
    // For an enum that is saved as a number: its name, and the value's if the project gives it.
    const char *enum_name, *enum_word;
    HsPlace place; // Of the value. Its file is the one to resolve a path in a string against.

    HsSource *source; // For hs_property_open().
    size_t offset;
    const char *from_xml;
} HsProperty;

typedef struct {
    const HsProperty *at;
    uint32_t count;
} HsProperties;

// ---- Tiles ----

// A cell is an index into the map's `tiles` (0 is empty) under three flips. The diagonal one, which
// swaps x and y, applies first.
typedef uint32_t HsMapCell;
#define HS_FLIP_X 0x80000000U
#define HS_FLIP_Y 0x40000000U
#define HS_FLIP_DIAGONAL 0x20000000U
#define HS_CELL_TILE(cell) ((cell)&0x0FFFFFFFU)

typedef struct {
    const char *path; // NULL if there is no image.
    HsMapColor key;   // The colour that stands for clear, unless its alpha is 0.
    HsPlace place;
} HsMapImage;

typedef struct {
    const char *name;
    HsMapImage image; // Of a sheet. In a collection each tile has its own.
    int tile_width, tile_height, margin, spacing;
    HsMapPoint offset;
    HsMapPoint anchor; // Where on a tile object its position is, from 0 to 1 each way.
    bool fits_grid;    // In a tile layer, tiles are scaled to the cell.
    bool keeps_aspect; // Scaled tiles keep their proportions.
    HsProperties properties;
} HsTileset;

// An outline. An ellipse, a capsule or a turned rectangle is given as a polygon.
typedef struct {
    enum { HS_SHAPE_BOX, HS_SHAPE_POLYGON, HS_SHAPE_LINE } kind; // A line has no inside.
    HsMapBox box;                                                // Its bounds.
    const HsMapPoint *points;                                    // None for a box.
    uint32_t point_count;
} HsShape;

typedef struct {
    uint32_t tile; // An index into the map's `tiles`.
    uint32_t end;  // Milliseconds from the start of the animation.
} HsTileFrame;

typedef struct {
    const HsTileset *tileset;
    uint32_t id;       // Within the tileset.
    HsMapImage image;  // Only in a collection.
    HsMapRect part;    // Of that image. Its width is 0 for all of it.
    int width, height; // As the files give it.
    const char *class_name;
    HsProperties properties, defaults; // Its own, and its class's.
    HsPlace place;                     // Of its entry in the tileset, if it has one.
    bool in_layer, in_object;          // Where the map uses it, other than as a frame.
    bool in_open_layer;                // One of those layers is not solid.
    bool solid;
    const HsShape *shapes; // In pixels from its top-left corner.
    uint32_t shape_count;
    HsMapBox shape_bounds;
    const HsTileFrame *frames;
    uint32_t frame_count;
} HsTile;

// ---- Layers and objects ----

typedef enum { HS_LAYER_TILES, HS_LAYER_OBJECTS, HS_LAYER_IMAGE } HsLayerKind;

typedef enum { HS_BLEND_NORMAL, HS_BLEND_MULTIPLY, HS_BLEND_ADD } HsBlend;

// Its fields include the effect of the groups around it.
typedef struct HsLayer {
    HsLayerKind kind;
    const char *name, *class_name;
    const struct HsLayer *group; // The one around it, or NULL.
    HsPlace place;
    HsProperties properties, defaults; // Its own, and its class's.
    bool visible;
    bool solid, above;
    bool has_figures; // It holds an entity or a spawn.
    bool has_walls;   // It is a tile layer, and some cell may be a wall.
    double opacity;
    HsMapColor tint;
    HsBlend blend;
    HsMapPoint offset, parallax;

    HsMapRect area;   // A tile layer's extent, in cells.
    HsMapCell *cells; // Its cells, by rows.

    uint32_t first_object, object_count; // An object layer's part of the map's `objects`.
    bool by_index;                       // They are drawn in that order, not from the top down.

    HsMapImage image;
    bool repeat_x, repeat_y;
} HsLayer;

// The classes that mean something to a story, in any letter case.
typedef enum {
    HS_ROLE_NONE,
    HS_ROLE_NPC,
    HS_ROLE_MONSTER,
    HS_ROLE_PROP,
    HS_ROLE_DOOR,
    HS_ROLE_SPAWN,
    HS_ROLE_SOLID,
} HsMapRole;

typedef struct {
    const char *class_name, *name; // Never NULL. The class may come from its template or tile.
    HsMapRole role;
    int id;         // 0 in very old maps.
    uint32_t layer; // An index into the map's `layers`.
    HsPlace place;
    HsProperties properties[4]; // Its own, its template's, its tile's and its class's, in rank.
    bool solid;                 // Its whole shape is a wall.
    bool visible;               // Its own flag, not its layer's.
    HsMapBox box;               // Its bounds, whatever its shape. A point's have no size.
    HsShape shape;

    // A tile object is its tile, stretched to `size` and turned clockwise about `position`.
    HsMapCell cell; // 0 for any other object.
    HsMapPoint position, size;
    double degrees, opacity;
} HsMapObject;

// ---- The map ----

// A name that makes walls: a layer's, an object's, a class or a bool property. With "!" before it,
// a bool property that makes a wall by being false.
typedef struct {
    const char *name;
    HsPlace place;
    bool used; // The reader sets it.
} HsWallName;

// What the maps of one story share. Zeroed is valid.
typedef struct {
    HS_ARRAY(HsWallName) walls;
    // So that no folder is searched twice: the Tiled project of each, or "".
    HsNames folders;
    HS_ARRAY(const char *) projects;
} HsMapOptions;

typedef struct {
    const char *file;
    int cell_width, cell_height;
    HsMapRect area;             // In cells. For an infinite map, the extent of its chunks.
    HsMapRect bounds;           // The same in pixels.
    HsMapColor background;      // Its alpha is 0 if there is none.
    HsMapPoint parallax_origin; // With the middle of the view here, every layer is in its place.
    bool leftward, upward;      // The order in which cells are drawn.
    HsProperties properties;

    HS_ARRAY(HsLayer) layers;      // From back to front, without groups.
    HS_ARRAY(HsMapObject) objects; // In file order, hidden ones included.
    HS_ARRAY(HsTile) tiles;        // Those that are used or described. Entry 0 is no tile.
    HS_ARRAY(const char *) files;  // The map, then its project, tilesets and templates.

    struct HsMapPrivate *private_part;
} HsMap;

#endif
