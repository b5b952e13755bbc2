#include "qa/played.h"

#include "dialogue/save.h"

#include <string.h>

// Returns false if memory ran out.
static bool note_visit(HsPlayed *played, const HearsayWorld *world, const char *name)
{
    // An id has no slash in it, but an entity's name may.
    const char *id = strrchr(name, '/') + 1;
    HsBuffer entity_name = {0};
    hs_buffer_add(&entity_name, name, (size_t)(id - 1 - name));
    uint32_t cell = hs_find_node_cell(world, hs_buffer_text(&entity_name), id);
    bool failed = entity_name.failed;
    hs_buffer_free(&entity_name);

    if (cell != HS_NONE) {
        played->visited[cell] = true;
        return !failed;
    }
    return !failed && hs_names_add(&played->unknown, name) != HS_NONE;
}

static void read_visits(HsPlayed *played, const HearsayWorld *world, HsJson *json)
{
    const cJSON *visits = hs_json_get(json->root, "visits");
    if (!cJSON_IsObject(visits)) {
        hs_json_report(json, HS_ERROR, visits != NULL ? visits : json->root,
                       "this is not a save: it needs \"visits\", such as {\"marta/entry\": 1}");
        return;
    }
    for (const cJSON *item = visits->child; item != NULL; item = item->next) {
        int32_t count = 0;
        if (strchr(item->string, '/') == NULL) {
            hs_json_report(json, HS_ERROR, item, "'%s' should be written entity/node",
                           item->string);
        } else if (!hs_json_int(item, &count) || count < 0) {
            hs_json_report(json, HS_ERROR, item, "the visits of '%s' should be a count from 0",
                           item->string);
        } else if (count > 0 && !note_visit(played, world, item->string)) {
            hs_out_of_memory(json->problems);
        }
    }
}

bool hs_played_read(HsPlayed *played, const HearsayWorld *world, const char *path,
                    HsProblems *problems)
{
    if (played->visited == NULL) {
        played->visited = hs_alloc(NULL, (size_t)world->cells.count + 1, sizeof *played->visited);
    }
    if (played->visited == NULL) {
        return hs_out_of_memory(problems);
    }
    uint32_t errors = problems->errors;
    HsSource source;
    HsJson json = {.source = &source, .problems = problems};
    if (hs_source_read(&source, path, problems) && hs_json_parse(&json) &&
        hs_json_check_format(&json, hs_json_get(json.root, "$format"), HS_SAVE_FORMAT)) {
        read_visits(played, world, &json);
    }
    hs_json_close(&json);
    hs_source_close(&source);
    played->files++;
    return problems->errors == errors;
}

void hs_played_free(HsPlayed *played)
{
    hs_free(NULL, played->visited);
    hs_names_free(&played->unknown);
    *played = (HsPlayed){0};
}
