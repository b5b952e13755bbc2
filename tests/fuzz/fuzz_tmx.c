// Fuzzes the reader of Tiled's XML maps, with everything embedded.
#include "maps.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && data[0] == '<' && !may_leave_folder(data, size)) {
        exercise_map("no such folder/map.tmx", (const char *)data, size);
    }
    return 0;
}
