// Stands in for libFuzzer: runs a fuzz target once on each file that is named.
#include "fuzz.h"

#include "base/system.h"

#include <string.h>

int main(int argc, char **argv)
{
    int replayed = 0;
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] == '-') {
            continue; // One of libFuzzer's options.
        }
        HsBuffer bytes = {0};
        HsProblems problems = {0};
        REQUIRE(hs_read_file(argv[i], SIZE_MAX, &bytes, &problems));
        // A block of the exact size, so that a sanitizer sees any read past the end.
        uint8_t *data = hs_alloc(NULL, bytes.length, 1);
        REQUIRE(data != NULL);
        fprintf(stderr, "%s\n", argv[i]);
        LLVMFuzzerTestOneInput(memcpy(data, hs_buffer_text(&bytes), bytes.length), bytes.length);
        free(data);
        hs_buffer_free(&bytes);
        replayed++;
    }
    REQUIRE(replayed > 0);
    return 0;
}
