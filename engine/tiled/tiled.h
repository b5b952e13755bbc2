// tiled.h: reads an orthogonal map from the Tiled editor's JSON, with its tilesets and templates.
//
// Every version of the format becomes one plain shape: groups are flattened, templates applied,
// paths resolved and positions given in map pixels, which may be negative. No picture is loaded.
// A map owns all that it points to, and does not change after loading.
#ifndef HS_TILED_H
#define HS_TILED_H

#include "base/json.h"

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
    HsPropertyType type;
    const char *text; // The value as text, such as "true" or "2.5". "" for a class or a list.
    const char *path; // For a file that is not empty: `text`, resolved. Else NULL.
    bool raw;         // It is a `chatConfig` key on the object, which Tiled deletes on saving.
    HsPlace place;    // Of the value. Its file is the one to resolve a path in a string against.

    HsSource *source; // For hs_property_open().
    size_t offset;
    const char *from_xml;
} HsProperty;

typedef struct {
    const HsProperty *at;
    uint32_t count;
} HsProperties;

// The property with this name, or else with it in another letter case, or NULL.
const HsProperty *hs_property_find(HsProperties properties, const char *name);
// These accept NULL, forgive "True" and "5", and leave `*value` alone when they return false.
bool hs_property_bool(const HsProperty *property, bool *value);
bool hs_property_number(const HsProperty *property, double *value);
// Opens the text of a string, or the JSON of a class, as a source whose places are in the file
// that holds it. The map and `context` must outlive it. Close it either way.
bool hs_property_open(const HsProperty *property, const char *context, HsSource *inner,
                      HsProblems *problems);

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
    HsProperties properties;
    bool in_layer, in_object; // Where the map uses it, other than as a frame.
    bool solid;
    const HsShape *shapes; // In pixels from its top-left corner.
    uint32_t shape_count;
    HsMapBox shape_bounds;
    const HsTileFrame *frames;
    uint32_t frame_count;
} HsTile;

// ---- Layers and objects ----

typedef enum { HS_LAYER_TILES, HS_LAYER_OBJECTS, HS_LAYER_IMAGE } HsLayerKind;

// Its fields include the effect of the groups around it.
typedef struct {
    HsLayerKind kind;
    const char *name;
    HsPlace place;
    HsProperties properties;
    bool visible;
    bool solid, above; // The bool properties with these names.
    bool has_figures;  // It holds an entity or a spawn.
    bool has_walls;    // It is a tile layer, and some cell may be a wall.
    double opacity;
    HsMapColor tint;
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
    HsProperties properties[3]; // Its own, its template's and its tile's. The first one wins.
    bool visible;               // Its own flag, not its layer's.
    HsMapBox box;               // Its bounds, whatever its shape. A point's have no size.
    HsShape shape;

    // A tile object is its tile, stretched to `size` and turned clockwise about `position`.
    HsMapCell cell; // 0 for any other object.
    HsMapPoint position, size;
    double degrees, opacity;
} HsMapObject;

const HsProperty *hs_object_property(const HsMapObject *object, const char *name);

// ---- The map ----

typedef struct {
    const char *file;
    int cell_width, cell_height;
    HsMapRect area;        // In cells. For an infinite map, the extent of its chunks.
    HsMapRect bounds;      // The same in pixels.
    HsMapColor background; // Its alpha is 0 if there is none.
    HsMapPoint parallax_origin;
    bool leftward, upward; // The order in which cells are drawn.
    HsProperties properties;

    HS_ARRAY(HsLayer) layers;      // From back to front, without groups.
    HS_ARRAY(HsMapObject) objects; // In file order, hidden ones included.
    HS_ARRAY(HsTile) tiles;        // Those that are used or described. Entry 0 is no tile.
    HS_ARRAY(const char *) files;  // The map, then the tilesets and templates that it names.

    struct HsMapPrivate *private_part;
} HsMap;

// Both return NULL after reporting an error. What merely cannot be drawn is a warning.
// The second takes the map's own text from `bytes`, unless that is NULL.
HsMap *hs_map_read(const char *path, HsProblems *problems);
HsMap *hs_map_parse(const char *path, const char *bytes, size_t length, HsProblems *problems);
void hs_map_free(HsMap *map);

// Whether JSON is a Tiled map, after hs_json_scan() or hs_json_parse(). Scan with `packed_key`
// "data", so that a large map costs little; hs_map_read() then reads the file afresh.
bool hs_is_tiled_map(HsJson *json);
// If the text is XML, such as a .tmx map, reports how to get JSON instead and returns true.
bool hs_map_refuse_xml(HsSource *source, HsProblems *problems);

// Reads the size from the head of a PNG, JPEG, GIF or BMP file. False for anything else.
bool hs_picture_size(const char *path, int *width, int *height);

HsMapPoint hs_box_centre(HsMapBox box);
// Sharing an edge is not overlapping.
bool hs_boxes_overlap(HsMapBox a, HsMapBox b);

// ---- Where a tile goes. Drawing and walls both use these, so they cannot disagree. ----

// Takes (x, y) to `origin + x * across + y * down`.
typedef struct {
    HsMapPoint across, down, origin;
} HsTransform;

// Both start from the pixels of the tile's picture, which has the given size. The first ends in
// pixels from the top-left corner of a cell, and the second in map pixels.
HsTransform hs_cell_transform(const HsMap *map, HsMapCell cell, int width, int height);
HsTransform hs_object_transform(const HsMap *map, const HsMapObject *object, int width, int height);
// The bounds of the transformed box.
HsMapBox hs_transform_box(const HsTransform *transform, HsMapBox box);
// The layer's cells that lie in `area` or within `margin` pixels of it.
HsMapRect hs_layer_cells_near(const HsMap *map, const HsLayer *layer, HsMapBox area, double margin);
// How far a box, in pixels from a cell's corner, sticks out of that cell.
double hs_cell_overhang(const HsMap *map, HsMapBox box);

// ---- Looking at part of a map. These cost by the size of `area`, not of the map. ----

// A visitor returns false to stop, and the search then returns false too.
typedef bool HsObjectVisitor(void *user, const HsMapObject *object);
typedef bool HsWallVisitor(void *user, const HsShape *wall);

// Visits, once each and in no set order, the objects whose box or walls are near `area`.
bool hs_map_each_object(const HsMap *map, HsMapBox area, HsObjectVisitor *visit, void *user);

// Visits the walls that are near `area`, in map pixels, on hidden layers too. They are:
//  - the collision shapes of tiles and of tile objects;
//  - the whole of a tile or an object that has the class or the property `solid`, or is on a
//    `solid` layer. Such cells side by side come as one box.
// Entities, doors and spawns are never walls, and nor is the map's edge. `wall` lasts for the call.
bool hs_map_each_wall(const HsMap *map, HsMapBox area, HsWallVisitor *visit, void *user);

// Whether the shape reaches into the box. Lying along its edge does not count.
bool hs_shape_overlaps(const HsShape *shape, HsMapBox box);
// Whether the straight line between two points passes through the shape.
bool hs_shape_crosses(const HsShape *shape, HsMapPoint from, HsMapPoint to);
// The same, for all the walls of a map.
bool hs_map_blocks(const HsMap *map, HsMapBox box);
bool hs_map_blocks_line(const HsMap *map, HsMapPoint from, HsMapPoint to);

#endif
