// Any bytes as an .articyue archive, and so as the manifest, objects and texts of an X export.
#include "fuzz_articy.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 4 || memcmp(data, "ADFA", 4) != 0) {
        return 0;
    }
    HsProblems problems = {0};
    REQUIRE(fuzz_import((const char *)data, size, &problems) ||
            hs_first_error(&problems)[0] != '\0');
    hs_problems_free(&problems);
    return 0;
}
