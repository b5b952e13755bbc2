#include "story/reader.h"

#include "base/path.h"
#include "base/system.h"

#include <string.h>

const char *hs_keep(HsReader *reader, const char *text)
{
    const char *kept = hs_arena_string(&reader->story->own.arena, text);
    hs_check_memory(reader->problems, kept != NULL);
    return kept != NULL ? kept : "";
}

const char *hs_keep_path(HsReader *reader, const char *file, const char *relative)
{
    HsBuffer path = {0};
    hs_path_resolve(&path, file, relative);
    hs_check_memory(reader->problems, !path.failed);
    const char *kept = hs_keep(reader, hs_buffer_text(&path));
    hs_buffer_free(&path);
    return kept;
}

void hs_take_problems(HsReader *reader)
{
    hs_take_world_problems(reader->story->world, reader->problems);
}

bool hs_want_file(HsReader *reader, const char *path, const char *what, HsPlace place,
                  HsBuffer *real)
{
    hs_watch_file(reader->story, path, reader->problems);
    if (!hs_is_file(path) || !hs_real_path(path, real)) {
        hs_report(reader->problems, HS_MISSING, place, "cannot read the %s '%s': %s", what, path,
                  hs_is_folder(path) ? "it is a folder" : "there is no such file");
        return false;
    }
    return !real->failed || hs_out_of_memory(reader->problems);
}

const void **hs_cache_slot(HsReader *reader, HsReadCache *cache, const HsBuffer *key, bool *is_new)
{
    uint32_t count = cache->values.count;
    uint32_t slot = !key->failed && HS_RESERVE(NULL, cache->values, (size_t)count + 1)
                        ? hs_names_add(&cache->keys, hs_buffer_text(key))
                        : HS_NONE;
    *is_new = slot == count;
    if (slot == HS_NONE) {
        hs_out_of_memory(reader->problems);
    } else if (*is_new) {
        cache->values.at[cache->values.count++] = NULL;
    }
    return slot != HS_NONE ? &cache->values.at[slot] : NULL;
}

static bool divides(const HsCode *code)
{
    for (uint32_t i = 0; i < code->exprs.count; i++) {
        if (code->exprs.at[i].op == HS_DIVIDE || code->exprs.at[i].op == HS_REMAINDER) {
            return true;
        }
    }
    return false;
}

HsRule hs_read_rule(HsReader *reader, const HsStoryMap *map, const char *entity, const char *text,
                    HsPlace place)
{
    HsStory *story = reader->story;
    HsRule rule = {hs_compile_rule(story->world, entity, text, place), hs_keep(reader, text),
                   place};
    if (rule.code != NULL && divides(&rule.code->program->code) &&
        !HS_PUSH(NULL, story->own.dividing, (HsDividingRule){rule, map})) {
        hs_out_of_memory(reader->problems);
    }
    hs_take_problems(reader);
    return rule;
}

const HsProperty *hs_given_property(const HsMapObject *object, const char *name)
{
    const HsProperty *property = hs_object_property(object, name);
    if (property == NULL || property->type == HS_PROPERTY_CLASS ||
        property->type == HS_PROPERTY_LIST) {
        return property;
    }
    return property->text[strspn(property->text, " \t\r\n")] != '\0' ? property : NULL;
}

const HsProperty *hs_own_property(const HsMapObject *object, const char *name)
{
    const HsProperty *property = hs_given_property(object, name);
    return property != NULL && !property->is_default ? property : NULL;
}

const char *hs_property_word(const HsProperty *property)
{
    return property->enum_word != NULL ? property->enum_word : property->text;
}

bool hs_report_bare_enum(HsReader *reader, const HsProperty *property, HsSeverity severity)
{
    if (property->enum_name == NULL || property->enum_word != NULL) {
        return false;
    }
    hs_report(reader->problems, severity, property->place,
              "'%s' is %s because the enum '%s' uses number storage, and no Tiled project with the "
              "map names that value; in Tiled's Custom Types Editor, set 'Save as' to String",
              property->name, property->text, property->enum_name);
    return true;
}

const char *hs_property_path(HsReader *reader, const HsProperty *property)
{
    if (property == NULL || property->path != NULL) {
        return property != NULL ? property->path : NULL;
    }
    return hs_keep_path(reader, property->place.file, property->text);
}

HsMapBox hs_footprint(const HsMap *map, const HsMapObject *object)
{
    HsMapBox box = object->box;
    if (box.width <= 0) {
        box.x -= map->cell_width / 2.0;
        box.width = map->cell_width;
    }
    if (box.height <= 0) {
        box.y -= map->cell_height / 2.0;
        box.height = map->cell_height;
    }
    return box;
}
