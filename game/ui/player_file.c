#include "game/ui/player_file.h"

#include "base/system.h"

cJSON *player_file_read(const char *path, const char *outcome, HsProblems *problems)
{
    if (!hs_is_file(path)) {
        return NULL;
    }
    HsProblems found = {0};
    HsSource source = {0};
    HsJson json = {.source = &source, .problems = &found};
    cJSON *root = NULL;
    if (hs_source_read(&source, path, &found) && hs_json_parse(&json)) {
        root = json.root;
        json.root = NULL;
    } else if (found.list.count > 0) {
        hs_report(problems, HS_WARNING, found.list.at[0].place, "%s; %s", found.list.at[0].message,
                  outcome);
    }
    hs_json_close(&json);
    hs_source_close(&source);
    hs_problems_free(&found);
    return root;
}

bool player_file_write(const char *path, const HsBuffer *text, HsProblems *problems)
{
    return text->failed ? hs_out_of_memory(problems)
                        : hs_write_file(path, text->text, text->length, problems);
}

void player_file_put_names(HsBuffer *out, const HsNames *names)
{
    hs_buffer_put(out, "[");
    for (uint32_t i = 0; i < names->list.count; i++) {
        hs_buffer_put(out, i > 0 ? ", " : "");
        hs_buffer_json_string(out, names->list.at[i]);
    }
    hs_buffer_put(out, "]");
}

void player_file_get_names(const cJSON *list, HsNames *names)
{
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list)
    {
        if (cJSON_IsString(item)) {
            hs_names_add(names, item->valuestring);
        }
    }
}
