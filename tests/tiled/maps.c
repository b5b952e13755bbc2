#include "tiled/maps.h"

#include <math.h>

static HsMap *current;
static HsProblems problems;

static void forget_map(void)
{
    hs_map_free(current);
    current = NULL;
    hs_problems_free(&problems);
}

static void read_text(const char *text)
{
    static bool registered;
    registered = registered || atexit(forget_map) == 0;
    forget_map();
    current = hs_map_read(scratch_file("map.tmj", text), &problems);
}

const char *problems_text(const HsProblems *list)
{
    const char *text = "";
    for (uint32_t i = 0; i < list->list.count; i++) {
        text = formatted("%s%s\n", text, list->list.at[i].text);
    }
    return text;
}

const char *reported(void)
{
    return problems_text(&problems);
}

const HsMap *open_text(const char *text)
{
    read_text(text);
    assert_string_equal(hs_first_error(&problems), "");
    assert_non_null(current);
    return current;
}

const HsMap *open_map(const char *json)
{
    return open_text(quoted(json));
}

const char *refusal(const char *json)
{
    read_text(quoted(json));
    assert_null(current);
    return reported();
}

const char *small_map(const char *tileset, const char *layers)
{
    return formatted("{" SMALL ",'tilesets':[{" SHEET ",%s}],'layers':[%s]}", tileset, layers);
}

const char *object_layer(const char *objects)
{
    return formatted("{'type':'objectgroup','objects':[%s]}", objects);
}

void check_box(HsMapBox box, HsMapBox wanted, int line)
{
    if (fabs(box.x - wanted.x) + fabs(box.y - wanted.y) + fabs(box.width - wanted.width) +
            fabs(box.height - wanted.height) >
        0.01) {
        fail_msg("line %d: the box is %g, %g, %g, %g", line, box.x, box.y, box.width, box.height);
    }
}
