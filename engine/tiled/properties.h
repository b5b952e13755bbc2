// properties.h: custom properties, in the list form of Tiled 1.2 and the object form before it.
// A list is kept sorted by name, so that a look-up is quick however many objects share it.
#ifndef HS_TILED_PROPERTIES_H
#define HS_TILED_PROPERTIES_H

#include "base/json.h"
#include "tiled/map.h"

// The property with this name, or else with it in another letter case, or NULL.
const HsProperty *hs_property_find(HsProperties properties, const char *name);
// The object's own, else its template's, else its tile's, else its class's.
const HsProperty *hs_object_property(const HsMapObject *object, const char *name);
// From the first of the lists that has it.
const HsProperty *hs_property_among(const HsProperties *lists, size_t count, const char *name);
// These accept NULL, forgive "True" and "5", and leave `*value` alone when they return false.
bool hs_property_bool(const HsProperty *property, bool *value);
bool hs_property_number(const HsProperty *property, double *value);
// Opens the text of a string, or the JSON of a class, as a source whose places are in the file
// that holds it. The map and `context` must outlive it. Close it either way.
bool hs_property_open(const HsProperty *property, const char *context, HsSource *inner,
                      HsProblems *problems);

// ---- For the reader ----

struct TiledReader;
struct TiledFile;

// `raw` is a further member to take as a property, or NULL.
HsProperties hs_tiled_properties(struct TiledReader *reader, struct TiledFile *file,
                                 const cJSON *owner, const cJSON *raw);
// Before Tiled 1.2, a second object gave the types. This applies it to what was just read.
void hs_tiled_old_types(struct TiledReader *reader, struct TiledFile *file, HsProperties properties,
                        const cJSON *types);
HsProperties hs_tiled_property_list(struct TiledReader *reader, struct TiledFile *file,
                                    const cJSON *list, const cJSON *raw);

#endif
