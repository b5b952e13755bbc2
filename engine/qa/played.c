#include "qa/played.h"

#include "base/json.h"

#include <string.h>

static bool allocate(HsPlayed *played, const HearsayWorld *world)
{
    if (played->visited == NULL) {
        uint32_t count = hs_cell_count(world);
        played->visited = hs_alloc(NULL, (size_t)count + 1, sizeof *played->visited);
        played->cell_count = played->visited != NULL ? count : 0;
    }
    return played->visited != NULL;
}

bool hs_played_add(HsPlayed *played, const HearsayWorld *world, const char *name)
{
    // An id has no slash in it, but an entity's name may.
    const char *id = strrchr(name, '/') + 1;
    if (id[0] == '$') {
        return true; // The tally of a bark, not a visit.
    }
    HsBuffer entity_name = {0};
    hs_buffer_add(&entity_name, name, (size_t)(id - 1 - name));
    uint32_t cell = hs_find_node_cell(world, hs_buffer_text(&entity_name), id);
    bool failed = entity_name.failed || !allocate(played, world);
    hs_buffer_free(&entity_name);

    if (!failed && cell < played->cell_count) {
        played->visited[cell] = true;
        return true;
    }
    return !failed && hs_names_add(&played->unknown, name) != HS_NONE;
}

static void read_visits(HsJson *json, HsVisitsReader *reader, void *user)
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
        } else if (count > 0 && !reader(user, item->string, count)) {
            hs_out_of_memory(json->problems);
        }
    }
}

bool hs_read_visits(const char *path, HsVisitsReader *reader, void *user, HsProblems *problems)
{
    uint32_t errors = problems->errors;
    HsSource source;
    HsJson json = {.source = &source, .problems = problems};
    if (hs_source_read(&source, path, problems) && hs_json_parse(&json) &&
        hs_json_check_format(&json, hs_json_get(json.root, "$format"), HS_SAVE_FORMAT)) {
        read_visits(&json, reader, user);
    }
    hs_json_close(&json);
    hs_source_close(&source);
    return problems->errors == errors;
}

typedef struct {
    HsPlayed *played;
    const HearsayWorld *world;
} Target;

static bool add_to_target(void *user, const char *name, int32_t count)
{
    const Target *target = user;
    (void)count;
    return hs_played_add(target->played, target->world, name);
}

bool hs_played_read(HsPlayed *played, const HearsayWorld *world, const char *path,
                    HsProblems *problems)
{
    played->files++;
    return allocate(played, world)
               ? hs_read_visits(path, add_to_target, &(Target){played, world}, problems)
               : hs_out_of_memory(problems);
}

void hs_played_free(HsPlayed *played)
{
    hs_free(NULL, played->visited);
    hs_names_free(&played->unknown);
    *played = (HsPlayed){0};
}
