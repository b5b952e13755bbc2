// Walks the part of each layer that is in view. The game's frames and the PNG of a whole map take
// the same path, and differ only in put_painting().
#include "platform/map_view.h"

#include "platform/map_stamps.h"
#include "platform/map_tiles.h"
#include "platform/png_file.h"

#include <math.h>
#include <stdlib.h>

typedef HS_ARRAY(const HsMapObject *) ObjectList;

struct HsMapView {
    const HsMap *map;
    HsTilePictures tiles;
    const HsImage **layer_images; // By layer.
    bool *hidden;                 // By object.
    HsStamps stamps;
    HsPixels *canvas; // If it is set, drawing goes there and not to the renderer.
    ObjectList in_layer, standing;
};

HsMapView *hs_map_view_create(const HsMap *map, HsImages *images)
{
    HsMapView *view = hs_alloc(NULL, 1, sizeof *view);
    if (view == NULL) {
        return NULL;
    }
    view->map = map;
    view->stamps.renderer = hs_images_renderer(images);
    view->layer_images = hs_alloc(NULL, map->layers.count + 1, sizeof *view->layer_images);
    view->hidden = hs_alloc(NULL, map->objects.count + 1, sizeof *view->hidden);
    if (view->layer_images == NULL || view->hidden == NULL ||
        !hs_tile_pictures_load(&view->tiles, map, images)) {
        hs_map_view_destroy(view);
        return NULL;
    }
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const HsLayer *layer = &map->layers.at[i];
        if (layer->visible && layer->image.path != NULL) {
            view->layer_images[i] = hs_map_image(images, &layer->image);
        }
    }
    return view;
}

void hs_map_view_forget_textures(HsMapView *view)
{
    hs_stamps_free(&view->stamps);
}

void hs_map_view_destroy(HsMapView *view)
{
    if (view == NULL) {
        return;
    }
    hs_stamps_free(&view->stamps);
    hs_free(NULL, view->tiles.pictures);
    hs_free(NULL, view->layer_images);
    hs_free(NULL, view->hidden);
    hs_free(NULL, view->in_layer.at);
    hs_free(NULL, view->standing.at);
    hs_free(NULL, view);
}

static SDL_Rect camera_screen(HsCamera camera)
{
    return (SDL_Rect){0, 0, camera.width, camera.height};
}

static HsMapBox camera_box(HsCamera camera)
{
    return (HsMapBox){camera.x, camera.y, camera.width, camera.height};
}

// Takes the whole pixels out of a position, so that paintings that differ only by those are equal.
static int take_whole(double *position)
{
    double whole = fmax(-2.0 * HS_MAP_MAX_PIXELS, fmin(2.0 * HS_MAP_MAX_PIXELS, floor(*position)));
    *position -= whole;
    return (int)whole;
}

// Draws with the painting's (0, 0) at map pixel (x, y).
static void put_painting(HsMapView *view, HsCamera camera, HsPainting painting, int x, int y)
{
    HsMapPoint *origin = &painting.transform.origin;
    if (view->canvas != NULL) {
        *origin = (HsMapPoint){origin->x + x, origin->y + y};
        hs_paint(view->canvas, &painting);
        return;
    }
    SDL_Point at = {x + take_whole(&origin->x) - camera.x, y + take_whole(&origin->y) - camera.y};
    hs_stamps_draw(&view->stamps, &painting, at, camera_screen(camera));
}

// ---- Tile layers ----

// One pass over a layer. Neighbouring cells are mostly alike, so their stamps are cached.
typedef struct {
    HsMapView *view;
    HsCamera camera;
    const HsLayer *layer;
    HsMapPoint fraction; // Of the layer's offset.
    struct {
        HsMapCell cell;
        HsStamp stamp;
    } recent[256];
} CellPass;

static void draw_cell(CellPass *pass, HsMapCell cell, int x, int y)
{
    HsMapView *view = pass->view;
    uint32_t slot = (cell ^ cell >> 24) % HS_COUNT(pass->recent);
    if (pass->recent[slot].cell != cell) {
        HsPainting painting = hs_cell_painting(&view->tiles, pass->layer, cell, pass->camera.time);
        painting.transform.origin.x += pass->fraction.x;
        painting.transform.origin.y += pass->fraction.y;
        if (view->canvas != NULL ||
            !hs_stamps_get(&view->stamps, &painting, &pass->recent[slot].stamp)) {
            put_painting(view, pass->camera, painting, x, y);
            return;
        }
        pass->recent[slot].cell = cell;
    }
    hs_stamp_draw(&view->stamps, pass->recent[slot].stamp,
                  (SDL_Point){x - pass->camera.x, y - pass->camera.y}, camera_screen(pass->camera));
}

static void draw_tile_layer(HsMapView *view, HsCamera camera, const HsLayer *layer)
{
    const HsMap *map = view->map;
    HsMapRect near = hs_layer_cells_near(map, layer, camera_box(camera), view->tiles.overhang);
    CellPass pass = {.view = view, .camera = camera, .layer = layer, .fraction = layer->offset};
    SDL_Point offset = {take_whole(&pass.fraction.x), take_whole(&pass.fraction.y)};
    for (int row = 0; row < near.height; row++) {
        int y = near.y + (map->upward ? near.height - 1 - row : row);
        const HsMapCell *cells = &layer->cells[(y - layer->area.y) * layer->area.width];
        for (int column = 0; column < near.width; column++) {
            int x = near.x + (map->leftward ? near.width - 1 - column : column);
            if (cells[x - layer->area.x] != 0) {
                draw_cell(&pass, cells[x - layer->area.x], offset.x + x * map->cell_width,
                          offset.y + y * map->cell_height);
            }
        }
    }
}

// ---- Image layers ----

// Where the copies of an image go along one axis.
typedef struct {
    int first, step, count;
} Repeats;

static Repeats plan_repeats(bool repeats, int offset, int size, int view_start, int view_size)
{
    enum { LEAST_STEP = 64 }; // A tiny image is repeated within one painting.
    if (!repeats) {
        return (Repeats){offset, size, 1};
    }
    int step = (LEAST_STEP + size - 1) / size * size;
    // Starting a pixel early covers the edge when the offset has a fraction.
    int before = (((view_start - 1 - offset) % step) + step) % step + 1;
    return (Repeats){view_start - before, step, (before + view_size + step - 1) / step};
}

static void draw_image_layer(HsMapView *view, HsCamera camera, const HsLayer *layer)
{
    const HsImage *image = view->layer_images[layer - view->map->layers.at];
    if (image == NULL) {
        return;
    }
    HsPainting painting = hs_layer_painting(layer, layer->offset);
    HsMapPoint *origin = &painting.transform.origin;
    // A repeated stand-in would hide the map.
    Repeats across = plan_repeats(layer->repeat_x && !image->missing, take_whole(&origin->x),
                                  image->width, camera.x, camera.width);
    Repeats down = plan_repeats(layer->repeat_y && !image->missing, take_whole(&origin->y),
                                image->height, camera.y, camera.height);
    painting.surface = image->surface;
    painting.part = (SDL_Rect){0, 0, image->width, image->height};
    painting.width = across.step;
    painting.height = down.step;
    for (int y = 0; y < down.count; y++) {
        for (int x = 0; x < across.count; x++) {
            put_painting(view, camera, painting, across.first + x * across.step,
                         down.first + y * down.step);
        }
    }
}

// ---- Objects ----

static bool stands_with_figures(const HsLayer *layer)
{
    return layer->has_figures && !layer->above;
}

typedef struct {
    const HsMapView *view;
    const HsLayer *layer; // NULL for all that stand with the figures.
    ObjectList *list;
} Gathering;

static bool gather_object(void *user, const HsMapObject *object)
{
    const Gathering *gathering = user;
    const HsMap *map = gathering->view->map;
    const HsLayer *layer = &map->layers.at[object->layer];
    bool wanted = gathering->layer != NULL ? layer == gathering->layer : stands_with_figures(layer);
    bool shown = object->cell != 0 && object->visible && layer->visible &&
                 !gathering->view->hidden[object - map->objects.at];
    return !wanted || !shown || HS_PUSH(NULL, *gathering->list, object);
}

static int compare_index(const void *left, const void *right)
{
    const HsMapObject *a = *(const HsMapObject *const *)left;
    const HsMapObject *b = *(const HsMapObject *const *)right;
    return (a > b) - (a < b);
}

static int compare_y(const void *left, const void *right)
{
    double a = (*(const HsMapObject *const *)left)->position.y;
    double b = (*(const HsMapObject *const *)right)->position.y;
    return a != b ? (a > b) - (a < b) : compare_index(left, right);
}

static int compare_feet(const void *left, const void *right)
{
    HsMapBox a = (*(const HsMapObject *const *)left)->box;
    HsMapBox b = (*(const HsMapObject *const *)right)->box;
    double lower = (a.y + a.height) - (b.y + b.height);
    return lower != 0 ? (lower > 0) - (lower < 0) : compare_index(left, right);
}

static void gather_objects(HsMapView *view, HsCamera camera, const HsLayer *layer, ObjectList *list)
{
    list->count = 0;
    hs_map_each_object(view->map, camera_box(camera), gather_object,
                       &(Gathering){view, layer, list});
    if (list->count > 1) {
        qsort(list->at, list->count, sizeof *list->at,
              layer == NULL     ? compare_feet
              : layer->by_index ? compare_index
                                : compare_y);
    }
}

const HsMapObject *const *hs_map_view_standing(HsMapView *view, HsCamera camera, uint32_t *count)
{
    gather_objects(view, camera, NULL, &view->standing);
    *count = view->standing.count;
    return view->standing.at;
}

void hs_map_view_draw_object(HsMapView *view, HsCamera camera, const HsMapObject *object, int dx,
                             int dy)
{
    if (object->cell != 0) {
        put_painting(view, camera, hs_object_painting(&view->tiles, object, camera.time), dx, dy);
    }
}

void hs_map_view_hide(HsMapView *view, const HsMapObject *object, bool hidden)
{
    view->hidden[object - view->map->objects.at] = hidden;
}

// ---- Layers ----

static void draw_layer(HsMapView *view, HsCamera camera, const HsLayer *layer)
{
    if (!layer->visible || layer->opacity == 0) {
        return;
    }
    if (layer->kind == HS_LAYER_TILES) {
        draw_tile_layer(view, camera, layer);
    } else if (layer->kind == HS_LAYER_IMAGE) {
        draw_image_layer(view, camera, layer);
    } else if (layer->object_count > 0) {
        gather_objects(view, camera, layer, &view->in_layer);
        for (uint32_t i = 0; i < view->in_layer.count; i++) {
            hs_map_view_draw_object(view, camera, view->in_layer.at[i], 0, 0);
        }
    }
}

// A layer is in its own place when the middle of the view is on the map's parallax origin.
static HsCamera with_parallax(const HsMap *map, HsCamera camera, const HsLayer *layer)
{
    double x = (camera.x + camera.width / 2.0 - map->parallax_origin.x) * (layer->parallax.x - 1);
    double y = (camera.y + camera.height / 2.0 - map->parallax_origin.y) * (layer->parallax.y - 1);
    camera.x += take_whole(&x);
    camera.y += take_whole(&y);
    return camera;
}

static void draw_layers(HsMapView *view, HsCamera camera, bool above)
{
    const HsMap *map = view->map;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const HsLayer *layer = &map->layers.at[i];
        if (layer->above == above && !stands_with_figures(layer)) {
            draw_layer(view, with_parallax(map, camera, layer), layer);
        }
    }
}

void hs_map_view_draw_under(HsMapView *view, HsCamera camera)
{
    hs_stamps_trim(&view->stamps);
    draw_layers(view, camera, false);
}

void hs_map_view_draw_above(HsMapView *view, HsCamera camera)
{
    draw_layers(view, camera, true);
}

// ---- The whole map as a PNG ----

// Gives the canvas clear pixels for its area; free them with hs_free().
static bool begin_png(HsPixels *canvas, const char *map_file, HsProblems *problems)
{
    enum { LONGEST_SIDE = 1000000 }; // What libpng writes.
    enum { MOST_PIXELS = 1 << 28 };  // 16,384 by 16,384.
    SDL_Rect area = canvas->area;
    if ((int64_t)area.w * area.h > MOST_PIXELS || SDL_max(area.w, area.h) > LONGEST_SIDE) {
        hs_report(problems, HS_ERROR, (HsPlace){.file = map_file},
                  "the map is too large for one picture: it is %d by %d pixels, and the limit is "
                  "%d a side and %d in all",
                  area.w, area.h, LONGEST_SIDE, MOST_PIXELS);
        return false;
    }
    canvas->pixels = hs_alloc(NULL, (size_t)area.w * (size_t)area.h, sizeof *canvas->pixels);
    return canvas->pixels != NULL || hs_out_of_memory(problems);
}

// It reorders the canvas's bytes, so nothing can be painted there afterwards.
static bool save_png(HsPixels *canvas, const char *path, HsProblems *problems)
{
    SDL_Rect area = canvas->area;
    // Given any other order of bytes, SDL_image would make a second copy of the picture.
    for (size_t i = 0; i < (size_t)area.w * (size_t)area.h; i++) {
        uint32_t pixel = canvas->pixels[i];
        canvas->pixels[i] = SDL_SwapBE32(pixel << 8 | pixel >> 24);
    }
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(canvas->pixels, area.w, area.h, 32,
                                                              area.w * 4, SDL_PIXELFORMAT_RGBA32);
    bool saved = hs_save_png(surface, path, problems);
    SDL_FreeSurface(surface);
    return saved;
}

bool hs_map_render_png(const HsMap *map, const char *path, HsProblems *problems)
{
    HsMapRect all = map->bounds;
    HsPixels canvas = {.area = {all.x, all.y, all.width, all.height}};
    if (!hs_may_replace(path, &hs_png_kind, problems) ||
        hs_would_overwrite_art(path, map, problems) || !begin_png(&canvas, map->file, problems)) {
        return false;
    }
    HsImages *images = hs_images_create(NULL, problems);
    HsMapView *view = images != NULL ? hs_map_view_create(map, images) : NULL;
    for (uint32_t i = 0; view != NULL && i < map->layers.count; i++) {
        view->canvas = &canvas;
        draw_layer(view, (HsCamera){all.x, all.y, all.width, all.height, 0}, &map->layers.at[i]);
    }
    bool drawn = view != NULL || hs_out_of_memory(problems);
    hs_map_view_destroy(view);
    hs_images_destroy(images);
    bool saved = drawn && save_png(&canvas, path, problems);
    hs_free(NULL, canvas.pixels);
    return saved;
}
