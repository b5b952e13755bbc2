#include "support/map_builder.h"

const char *property(const char *name, const char *value)
{
    bool is_file = strstr(value, ".json") != NULL || strstr(value, ".tmj") != NULL;
    return formatted("{'name':'%s','type':'%s','value':'%s'}", name, is_file ? "file" : "string",
                     value);
}

const char *object_at(const char *class_name, const char *name, HsMapBox box,
                      const char *properties)
{
    return formatted("{'type':'%s','name':'%s','x':%.3f,'y':%.3f,'width':%.3f,'height':%.3f,"
                     "'properties':[%s]}",
                     class_name, name, box.x, box.y, box.width, box.height, properties);
}

const char *object(const char *class_name, const char *name, int column, int row,
                   const char *properties)
{
    return object_at(class_name, name, (HsMapBox){column * 16, row * 16, 16, 16}, properties);
}

const char *write_sized_map(const char *name, int columns, int rows, ...)
{
    HsBuffer text = {0};
    hs_buffer_format(
        &text,
        "{'type':'map','orientation':'orthogonal','width':%d,'height':%d,'tilewidth':16,"
        "'tileheight':16,'tilesets':[],'layers':[{'type':'objectgroup','objects':[",
        columns, rows);
    va_list args;
    va_start(args, rows);
    const char *separator = "\n";
    for (const char *item; (item = va_arg(args, const char *)) != NULL; separator = ",\n") {
        hs_buffer_format(&text, "%s%s", separator, item);
    }
    va_end(args);
    hs_buffer_put(&text, "]}]}");
    const char *path = write_json(name, text.text);
    hs_buffer_free(&text);
    return path;
}

const char *wall(int x, int y, int width, int height)
{
    return formatted("{'type':'solid','x':%d,'y':%d,'width':%d,'height':%d}", x * 16, y * 16,
                     width * 16, height * 16);
}

const char *npc(const char *name, int x, int y, const char *config, const char *more)
{
    const char *file = formatted("%s.json", name);
    scratch_file(file, quoted(config));
    const char *first = property("chatConfig", file);
    return object("npc", name, x, y, more != NULL ? formatted("%s,%s", first, more) : first);
}

const char *write_map(const char *name, const char *objects)
{
    return write_sized_map(name, 20, 9, object("spawn", "start", 2, 4, ""), objects, NULL);
}
