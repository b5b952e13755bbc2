// stories.h: small stories for the tests of check, graph, report and strings.
#ifndef TEST_QA_STORIES_H
#define TEST_QA_STORIES_H

#include "support/support.h"

// A map with a spawn named `start`, and then `objects`.
static inline void write_map(const char *name, const char *objects)
{
    write_json(name, formatted("{'type':'map','orientation':'orthogonal','width':20,'height':5,"
                               "'tilewidth':16,'tileheight':16,'tilesets':[],'layers':[{"
                               "'type':'objectgroup','name':'things','objects':[\n"
                               "{'type':'spawn','name':'start','x':0,'y':0,'width':16,'height':16}"
                               "%s]}]}",
                               objects));
}

// One of `objects`, on a line of its own.
static inline const char *object(const char *type, const char *name, int x, const char *properties)
{
    return formatted(",\n{'type':'%s','name':'%s','x':%d,'y':32,'width':16,'height':16,"
                     "'properties':[%s]}",
                     type, name, x, properties);
}

#define FILE_PROPERTY(name, value) "{'name':'" name "','type':'file','value':'" value "'}"
#define TEXT_PROPERTY(name, value) "{'name':'" name "','type':'string','value':'" value "'}"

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
