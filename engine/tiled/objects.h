// objects.h: reads objects and their templates. An object starts as a copy of its template, and
// then takes the fields that it gives itself.
#ifndef HS_TILED_OBJECTS_H
#define HS_TILED_OBJECTS_H

#include "tiled/geometry.h"
#include "tiled/reader.h"

// An object whose tile has not been looked up, and which is not yet on the map.
typedef struct TiledDraft {
    HsMapObject object;
    enum { FORM_BOX, FORM_POINT, FORM_ELLIPSE, FORM_CAPSULE, FORM_POLYGON, FORM_LINE } form;
    const HsMapPoint *points; // From its position, before it is turned.
    uint32_t point_count;
    uint32_t gid;             // Its own tile, or 0.
    TiledFile *template_file; // NULL if it has none.
} TiledDraft;

TiledDraft hs_tiled_read_draft(TiledReader *reader, TiledFile *file, const cJSON *item);
// The outline of an object that is no tile.
HsShape hs_tiled_draft_shape(TiledReader *reader, const TiledDraft *draft);
// Transforms a shape, and counts its points against the map's limit.
HsShape hs_tiled_place_shape(TiledReader *reader, const HsTransform *transform, HsShape shape,
                             HsPlace place);

#endif
