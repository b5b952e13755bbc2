#include "articy/project.h"

#include <stdlib.h>
#include <string.h>

bool articy_have(ArticyProject *project, bool ok)
{
    if (!ok) {
        hs_out_of_memory(project->problems);
    }
    return ok;
}

const char *articy_keep_in(ArticyProject *project, HsArena *arena, HsBuffer *buffer)
{
    const char *text = hs_arena_copy(arena, hs_buffer_text(buffer), buffer->length);
    articy_have(project, text != NULL && !buffer->failed);
    hs_buffer_free(buffer);
    return text != NULL ? text : "";
}

const char *articy_keep(ArticyProject *project, HsBuffer *buffer)
{
    return articy_keep_in(project, &project->arena, buffer);
}

const char *articy_format(ArticyProject *project, const char *format, ...)
{
    HsBuffer buffer = {0};
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&buffer, format, args);
    va_end(args);
    return articy_keep(project, &buffer);
}

const char *articy_string(const cJSON *object, const char *key)
{
    const char *text = hs_json_string(hs_json_get(object, key));
    return text != NULL ? text : "";
}

const cJSON *articy_first(const cJSON *object, const char *key)
{
    const cJSON *list = hs_json_get(object, key);
    return list != NULL && cJSON_IsArray(list) ? list->child : NULL;
}

const cJSON *articy_members(const cJSON *object)
{
    return object != NULL && cJSON_IsObject(object) ? object->child : NULL;
}

void articy_table_add(ArticyProject *project, ArticyTable *table, const char *name,
                      const void *item)
{
    if (hs_names_find(&table->names, name) == HS_NONE &&
        articy_have(project, HS_PUSH(NULL, table->items, item)) &&
        !articy_have(project, hs_names_add(&table->names, name) != HS_NONE)) {
        table->items.count--;
    }
}

const void *articy_table_find(const ArticyTable *table, const char *name)
{
    uint32_t number = hs_names_find(&table->names, name);
    return number != HS_NONE ? table->items.at[number] : NULL;
}

static void free_table(ArticyTable *table)
{
    hs_names_free(&table->names);
    hs_free(NULL, table->items.at);
}

uint32_t articy_add_flag(ArticyProject *project, const char *name, ArticyFlag flag)
{
    uint32_t number = hs_names_find(&project->flag_names, name);
    if (number == HS_NONE && articy_have(project, HS_PUSH(NULL, project->flags, flag))) {
        number = hs_names_add(&project->flag_names, name);
        if (!articy_have(project, number != HS_NONE)) {
            project->flags.count--;
        }
    }
    return number;
}

const char *articy_describe(ArticyProject *project, const ArticyObject *object)
{
    return object->name[0] != '\0' ? articy_format(project, "%s (%s)", object->name, object->id)
                                   : object->id;
}

void articy_warn(ArticyProject *project, const ArticyObject *object, const cJSON *item,
                 const char *format, ...)
{
    if (project->warnings.count >= 10 * HS_MAX_PROBLEMS) {
        return; // Far more than will be shown.
    }
    HsBuffer message = {0};
    hs_buffer_format(&message, "%s: ", articy_describe(project, object));
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&message, format, args);
    va_end(args);
    ArticyWarning warning = {object->file, hs_json_offset(item != NULL ? item : object->model),
                             articy_keep(project, &message)};
    articy_have(project, HS_PUSH(NULL, project->warnings, warning));
}

bool articy_fail(ArticyProject *project, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    hs_vreport(project->problems, HS_ERROR, (HsPlace){.file = project->options->path}, format,
               args);
    va_end(args);
    return false;
}

static int compare_warnings(const void *left, const void *right)
{
    const ArticyWarning *a = left;
    const ArticyWarning *b = right;
    if (a->file != b->file) {
        return a->file->number < b->file->number ? -1 : 1;
    }
    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return strcmp(a->message, b->message);
}

// Sorted, their places take one pass over each file, and a script that is read twice warns once.
static void report_warnings(ArticyProject *project)
{
    ArticyWarning *all = project->warnings.at;
    if (project->warnings.count > 1) {
        qsort(all, project->warnings.count, sizeof *all, compare_warnings);
    }
    for (uint32_t i = 0; i < project->warnings.count; i++) {
        if (i == 0 || compare_warnings(&all[i - 1], &all[i]) != 0) {
            hs_source_report(&all[i].file->source, project->problems, HS_WARNING, all[i].offset,
                             "%s", all[i].message);
        }
    }
}

void articy_close(ArticyProject *project)
{
    report_warnings(project);
    for (uint32_t i = 0; i < project->files.count; i++) {
        hs_json_close(&project->files.at[i]->json);
        hs_source_close(&project->files.at[i]->source);
    }
    hs_free(NULL, project->files.at);
    hs_free(NULL, project->warnings.at);
    hs_free(NULL, project->objects.at);
    hs_free(NULL, project->flags.at);
    free_table(&project->by_name);
    free_table(&project->definitions);
    free_table(&project->functions);
    free_table(&project->texts);
    hs_names_free(&project->flag_names);
    hs_names_free(&project->namespaces);
    hs_names_free(&project->languages);
    hs_arena_free(&project->arena);
}
