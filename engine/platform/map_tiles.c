#include "platform/map_tiles.h"

typedef struct HsTilePicture {
    const SDL_Surface *surface;
    SDL_Rect part;
    int width, height; // As it is drawn. Only a stand-in's differ from the part's.
} TilePicture;

const HsImage *hs_map_image(HsImages *images, const HsMapImage *image)
{
    SDL_Color key = {image->key.r, image->key.g, image->key.b, 255};
    return hs_image_pixels(images, image->path, image->key.a != 0 ? &key : NULL, image->place);
}

// As in Tiled, the picture itself decides the columns: the tileset's numbers may be out of date.
static SDL_Rect part_of_sheet(const HsTile *tile, const HsImage *sheet)
{
    const HsTileset *set = tile->tileset;
    int step_x = set->tile_width + set->spacing;
    int step_y = set->tile_height + set->spacing;
    int columns = (sheet->width - set->margin + set->spacing) / step_x;
    int rows = (sheet->height - set->margin + set->spacing) / step_y;
    int id = (int)tile->id;
    if (columns <= 0 || id / columns >= rows) {
        return (SDL_Rect){0};
    }
    return (SDL_Rect){set->margin + id % columns * step_x, set->margin + id / columns * step_y,
                      set->tile_width, set->tile_height};
}

static void load_tile_picture(HsTilePictures *tiles, uint32_t index, HsImages *images)
{
    const HsTile *tile = &tiles->map->tiles.at[index];
    TilePicture *picture = &tiles->pictures[index];
    if (picture->surface != NULL) {
        return;
    }
    bool own = tile->image.path != NULL;
    const HsImage *image = hs_map_image(images, own ? &tile->image : &tile->tileset->image);
    SDL_Rect whole = {0, 0, image->width, image->height};
    SDL_Rect part = own ? whole : part_of_sheet(tile, image);
    if (own && tile->part.width > 0) {
        part = (SDL_Rect){tile->part.x, tile->part.y, tile->part.width, tile->part.height};
    }
    if (!image->missing && SDL_IntersectRect(&part, &whole, &part)) {
        *picture = (TilePicture){image->surface, part, part.w, part.h};
        return;
    }
    image = hs_map_image(images, &(HsMapImage){0});
    *picture = (TilePicture){
        image->surface, {0, 0, image->width, image->height}, tile->width, tile->height};
}

static void note_overhang(HsTilePictures *tiles, uint32_t index)
{
    const TilePicture *picture = &tiles->pictures[index];
    // Mirroring leaves a tile's bounds alone, but the diagonal flip does not.
    for (HsMapCell flip = 0; flip <= HS_FLIP_DIAGONAL; flip += HS_FLIP_DIAGONAL) {
        HsTransform transform =
            hs_cell_transform(tiles->map, index | flip, picture->width, picture->height);
        HsMapBox box =
            hs_transform_box(&transform, (HsMapBox){0, 0, picture->width, picture->height});
        tiles->overhang = SDL_max(tiles->overhang, hs_cell_overhang(tiles->map, box));
    }
}

bool hs_tile_pictures_load(HsTilePictures *tiles, const HsMap *map, HsImages *images)
{
    *tiles = (HsTilePictures){map, hs_alloc(NULL, map->tiles.count, sizeof(TilePicture)), 0};
    for (uint32_t i = 1; tiles->pictures != NULL && i < map->tiles.count; i++) {
        const HsTile *tile = &map->tiles.at[i];
        if (!tile->in_layer && !tile->in_object) {
            continue;
        }
        load_tile_picture(tiles, i, images);
        for (uint32_t k = 0; k < tile->frame_count; k++) {
            load_tile_picture(tiles, tile->frames[k].tile, images);
        }
        if (tile->in_layer) {
            note_overhang(tiles, i);
        }
    }
    return tiles->pictures != NULL;
}

static uint32_t tile_shown(const HsMap *map, uint32_t index, uint32_t time)
{
    const HsTile *tile = &map->tiles.at[index];
    if (tile->frame_count == 0) {
        return index;
    }
    uint32_t length = tile->frames[tile->frame_count - 1].end;
    uint32_t moment = length > 0 ? time % length : 0;
    uint32_t frame = 0;
    while (moment > 0 && tile->frames[frame].end <= moment) {
        frame++;
    }
    return tile->frames[frame].tile;
}

HsPainting hs_layer_painting(const HsLayer *layer, HsMapPoint place)
{
    return (HsPainting){
        .transform = {{1, 0}, {0, 1}, place},
        .surface_bits = 0,
        .tint = layer->tint,
        .opacity = (uint16_t)((int)(layer->opacity * 256) * 255 / 256), // Tiled's rounding.
        .blend = (uint16_t)layer->blend};
}

// `transform` is for the tile's own picture, and a frame of another size is stretched to that.
static HsPainting tile_painting(const HsTilePictures *tiles, const HsLayer *layer, uint32_t index,
                                HsTransform transform, uint32_t time)
{
    const TilePicture *own = &tiles->pictures[index];
    const TilePicture *shown = &tiles->pictures[tile_shown(tiles->map, index, time)];
    HsMapPoint scale = {(double)own->width / shown->part.w, (double)own->height / shown->part.h};
    HsPainting painting = hs_layer_painting(layer, transform.origin);
    painting.transform.across =
        (HsMapPoint){transform.across.x * scale.x, transform.across.y * scale.x};
    painting.transform.down = (HsMapPoint){transform.down.x * scale.y, transform.down.y * scale.y};
    painting.surface = shown->surface;
    painting.part = shown->part;
    painting.width = shown->part.w;
    painting.height = shown->part.h;
    return painting;
}

HsPainting hs_cell_painting(const HsTilePictures *tiles, const HsLayer *layer, HsMapCell cell,
                            uint32_t time)
{
    const TilePicture *picture = &tiles->pictures[HS_CELL_TILE(cell)];
    HsTransform transform = hs_cell_transform(tiles->map, cell, picture->width, picture->height);
    return tile_painting(tiles, layer, HS_CELL_TILE(cell), transform, time);
}

HsPainting hs_object_painting(const HsTilePictures *tiles, const HsMapObject *object, uint32_t time)
{
    const TilePicture *picture = &tiles->pictures[HS_CELL_TILE(object->cell)];
    HsTransform transform =
        hs_object_transform(tiles->map, object, picture->width, picture->height);
    HsLayer look = tiles->map->layers.at[object->layer];
    look.opacity *= object->opacity;
    return tile_painting(tiles, &look, HS_CELL_TILE(object->cell), transform, time);
}
