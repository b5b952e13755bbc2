// Fuzzes the files that a map names: each input, XML or JSON, is read as a tileset and a template.
#include "maps.h"
#include "support/support.h"

#define HEAD "{\"width\":2,\"height\":1,\"tilewidth\":8,\"tileheight\":8,"

// Returns the path of a map beside it.
static const char *write_input(const uint8_t *data, size_t size)
{
    static const char *input_path, *map_path;
    if (input_path == NULL) {
        input_path = scratch_path("input");
        map_path = scratch_path("map");
    }
    remove(input_path); // Some file systems flush a file that is overwritten.
    FILE *file = fopen(input_path, "wb");
    REQUIRE(file != NULL && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    return map_path;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const maps[] = {
        HEAD "\"tilesets\":[{\"source\":\"input\"}],"
             "\"layers\":[{\"data\":[1,2684354562]},{\"objects\":[{\"gid\":2,\"rotation\":30}]}]}",
        HEAD "\"layers\":[{\"objects\":[{\"template\":\"input\",\"type\":\"solid\"}]}]}",
    };
    if (size > 0 && !may_leave_folder(data, size)) {
        const char *map_path = write_input(data, size);
        for (size_t i = 0; i < HS_COUNT(maps); i++) {
            exercise_map(map_path, maps[i], strlen(maps[i]));
        }
    }
    return 0;
}
