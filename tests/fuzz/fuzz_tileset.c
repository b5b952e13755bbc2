// Fuzzes the files that a map names: each input, XML or JSON, is read as a tileset and a template.
#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#endif

#include "maps.h"

#include <stdio.h>

#define HEAD "{\"width\":2,\"height\":1,\"tilewidth\":8,\"tileheight\":8,"

static char folder[] = "/tmp/hearsay-fuzz-XXXXXX";
static char input_path[64], map_path[64];

static void remove_folder(void)
{
    remove(input_path);
    remove(folder);
}

static void write_input(const uint8_t *data, size_t size)
{
    if (input_path[0] == '\0' && mkdtemp(folder) != NULL) {
        snprintf(input_path, sizeof input_path, "%s/input", folder);
        snprintf(map_path, sizeof map_path, "%s/map", folder);
        atexit(remove_folder);
    }
    remove(input_path); // Some file systems flush a file that is overwritten.
    FILE *file = fopen(input_path, "wb");
    if (file == NULL || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const maps[] = {
        HEAD "\"tilesets\":[{\"source\":\"input\"}],"
             "\"layers\":[{\"data\":[1,2684354562]},{\"objects\":[{\"gid\":2,\"rotation\":30}]}]}",
        HEAD "\"layers\":[{\"objects\":[{\"template\":\"input\",\"type\":\"solid\"}]}]}",
    };
    if (size > 0 && !may_leave_folder(data, size)) {
        write_input(data, size);
        for (size_t i = 0; i < HS_COUNT(maps); i++) {
            exercise_map(map_path, maps[i], strlen(maps[i]));
        }
    }
    return 0;
}
