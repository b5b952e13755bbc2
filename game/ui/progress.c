#include "game/ui/progress.h"

#include "base/system.h"
#include "game/ui/player_file.h"

static const char *file_path(Progress *progress)
{
    hs_buffer_clear(&progress->scratch);
    hs_buffer_format(&progress->scratch, "%sprogress.json", hs_buffer_text(&progress->folder));
    return hs_buffer_text(&progress->scratch);
}

static uint32_t count_all(const Progress *progress)
{
    return progress->endings.list.count + progress->lines.list.count;
}

void progress_open(Progress *progress, const char *folder, HsProblems *problems)
{
    hs_buffer_put(&progress->folder, folder);
    cJSON *root =
        player_file_read(file_path(progress), "no ending or line counts as seen", problems);
    player_file_get_names(hs_json_get(root, "endings"), &progress->endings);
    player_file_get_names(hs_json_get(root, "read"), &progress->lines);
    progress->written = count_all(progress);
    cJSON_Delete(root);
}

void progress_write(Progress *progress, HsProblems *problems)
{
    if (progress->folder.length == 0 || progress->written == count_all(progress)) {
        return;
    }
    HsBuffer text = {0};
    hs_buffer_put(&text, "{\n  \"endings\": ");
    player_file_put_names(&text, &progress->endings);
    hs_buffer_put(&text, ",\n  \"read\": ");
    player_file_put_names(&text, &progress->lines);
    hs_buffer_put(&text, "\n}\n");
    hs_make_folders(progress->folder.text); // If it fails, so will writing, with the reason.
    if (player_file_write(file_path(progress), &text, problems)) {
        progress->written = count_all(progress);
    }
    hs_buffer_free(&text);
}

void progress_free(Progress *progress)
{
    hs_names_free(&progress->endings);
    hs_names_free(&progress->lines);
    hs_buffer_free(&progress->folder);
    hs_buffer_free(&progress->scratch);
}

bool progress_note_line(Progress *progress, const char *entity, const char *node)
{
    hs_buffer_clear(&progress->scratch);
    hs_buffer_format(&progress->scratch, "%s/%s", entity, node != NULL ? node : "");
    uint32_t known = progress->lines.list.count;
    return hs_names_add(&progress->lines, hs_buffer_text(&progress->scratch)) < known;
}

void progress_note_ending(Progress *progress, const char *ending)
{
    hs_names_add(&progress->endings, ending);
}

bool progress_has_ending(const Progress *progress, const char *ending)
{
    return hs_names_find(&progress->endings, ending) != HS_NONE;
}
