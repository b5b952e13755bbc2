// Any bytes as an .articyue archive, and so as the manifest, objects and texts of an X export.
#include "fuzz_articy.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 4 || memcmp(data, "ADFA", 4) != 0) {
        return 0;
    }
    HsProblems problems = {0};
    fuzz_import((const char *)data, size, &problems);
    if (problems.errors > 0 && hs_first_error(&problems)[0] == '\0') {
        abort();
    }
    hs_problems_free(&problems);
    return 0;
}
