// stories.h: small stories for the tests of check, graph, report and strings.
#ifndef TEST_QA_STORIES_H
#define TEST_QA_STORIES_H

#include "support/map_builder.h"

static inline void skip_without(const char *program)
{
    if (run_command("command -v %s", program).status != 0) {
        print_message("%s is not installed\n", program);
        skip();
    }
}

// Text that would break out of HTML, DOT or a .po file if it were copied as it is: as JSON writes
// it, and as it should be read back.
#define HOSTILE_JSON "<script>alert(1)</script> \\\"]; a\\\\N &amp; & </svg> --> \\\\"
#define HOSTILE_HTML_START "&lt;script&gt;alert(1)&lt;/script&gt; &quot;];"

#endif
