// maps.h: what the fuzz targets for Tiled's files share.
#ifndef FUZZ_MAPS_H
#define FUZZ_MAPS_H

#include "fuzz.h"
#include "tiled/tiled.h"

// Tiled's files name other files. An input that could spell a path out of its folder is skipped.
static inline bool may_leave_folder(const uint8_t *data, size_t size)
{
    for (size_t i = 0; i + 1 < size; i++) {
        bool opens_text = data[i] == '"' || data[i] == '\'';
        if (data[i] == '\0' || data[i] == '\\' || (data[i] == '.' && data[i + 1] == '.') ||
            (data[i] == '&' && data[i + 1] == '#') ||
            (opens_text && data[i + 1] == '/' && (i + 2 == size || data[i + 2] != '>'))) {
            return true;
        }
    }
    return false;
}

static inline bool test_wall(void *left, const HsShape *wall)
{
    hs_shape_overlaps(wall, (HsMapBox){3, 3, 10, 8});
    hs_shape_crosses(wall, (HsMapPoint){0, 0}, (HsMapPoint){40, 30});
    return --*(int *)left > 0;
}

// Reads a map and uses it as a story would. A refusal must come with an error.
static inline void exercise_map(const char *path, const char *bytes, size_t length)
{
    HsProblems problems = {0};
    HsMap *map = hs_map_parse(path, bytes, length, &problems);
    REQUIRE((map == NULL) == (problems.errors > 0));
    for (uint32_t i = 0; map != NULL && i < map->objects.count; i++) {
        const HsProperty *config = hs_object_property(&map->objects.at[i], "chatConfig");
        HsSource inner = {0};
        if (config != NULL && hs_property_open(config, "config", &inner, &problems)) {
            hs_source_place(&inner, inner.length);
        }
        hs_source_close(&inner);
    }
    int walls = 1000;
    if (map != NULL) {
        hs_map_each_wall(map, (HsMapBox){-100, -100, 400, 400}, test_wall, &walls);
    }
    hs_map_free(map);
    hs_problems_free(&problems);
}

#endif
