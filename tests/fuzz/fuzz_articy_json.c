// Any bytes as an articy:draft export: either it imports, or there is an error to say why.
#include "fuzz_articy.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HsProblems problems = {0};
    bool ok = fuzz_import((const char *)data, size, &problems);
    REQUIRE(ok == (problems.errors == 0));
    hs_problems_free(&problems);
    return 0;
}
