// What the articy importer's fuzz targets share.
#ifndef FUZZ_ARTICY_H
#define FUZZ_ARTICY_H

#include "fuzz.h"

#include "articy/articy.h"

static inline bool fuzz_import(const char *bytes, size_t length, HsProblems *problems)
{
    HsArticyOptions options = {.path = "export",
                               .bytes = length > 0 ? bytes : "",
                               .length = length,
                               .output = "config.json"};
    HsArticyResult result;
    bool ok = hs_articy_import(&options, &result, problems);
    hs_articy_free(&result);
    return ok;
}

#endif
