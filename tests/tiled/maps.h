// maps.h: small maps written inside tests. JSON is given as for quoted().
#ifndef TEST_MAPS_H
#define TEST_MAPS_H

#include "support/support.h"
#include "tiled/tiled.h"

// The members of a map of 2 by 2 cells, and of a tileset for it.
#define SMALL "'orientation':'orthogonal','width':2,'height':2,'tilewidth':16,'tileheight':16"
#define SHEET "'firstgid':1,'image':'sheet.png','tilewidth':16,'tileheight':16"

// All of these write map.tmj in the scratch folder. A map lasts until the next is opened.
const HsMap *open_text(const char *text);
const HsMap *open_map(const char *json);
// A small map with the sheet, which has these further members, and these layers.
const char *small_map(const char *tileset, const char *layers);
const char *object_layer(const char *objects);
// What is reported about a map that must be refused.
const char *refusal(const char *json);
// Everything that the last map reported, a line each.
const char *reported(void);
const char *problems_text(const HsProblems *problems);

#define assert_box(box, ...) check_box(box, (HsMapBox){__VA_ARGS__}, __LINE__)
void check_box(HsMapBox box, HsMapBox wanted, int line);

#endif
