// recording.c: saves the run as a route, for a bug report or a regression test.
#include "game/devtools/inspector/state.h"

#include "base/system.h"
#include "replay/record.h"

static bool write_new_file(const HsRun *run, const char *folder, HsBuffer *path,
                           HsProblems *problems)
{
    unsigned number = 0;
    do {
        hs_buffer_clear(path);
        hs_buffer_format(path, "%srun-%u.txt", folder, ++number);
    } while (hs_file_stamp(hs_buffer_text(path)) != 0);
    return hs_run_write(run, hs_buffer_text(path), problems);
}

// Plays the file on the story as it is now. One that cannot be opened gets the benefit of the
// doubt.
static bool still_replays(const Game *game, const char *path)
{
    HsProblems problems = {0};
    HsRun run = {.story = game_open_story(&game->options, &problems)};
    HsRoute route = {0};
    bool ok = true;
    if (run.story != NULL && hs_route_open(&route, path, &problems)) {
        HsStep step;
        hs_run_new_game(&run, 0);
        while (ok && hs_route_next(&route, &step, &problems) == HS_ROUTE_STEP) {
            HsStepResult result = hs_run_step(&run, &step, &problems);
            const HearsayBeat *beat = NULL;
            ok = result.ok;
            do {
                beat = result.talk_on ? hearsay_next(run.story->world) : NULL;
            } while (beat != NULL && beat->kind != HEARSAY_MENU);
        }
    }
    hs_route_close(&route);
    hs_story_close(run.story);
    hs_run_free(&run);
    hs_problems_free(&problems);
    return ok;
}

static bool write_world_alone(Game *game, const char *path, HsProblems *problems)
{
    HsRun run = {.story = game->story, .records = true};
    hs_record_world(&run, hs_run_extra(&game->run));
    bool written = hs_run_write(&run, path, problems);
    hs_run_free(&run);
    return written;
}

void recording_save(Inspector *inspector)
{
    Game *game = inspector->game;
    HsProblems problems = {0};
    HsBuffer path = {0};
    const char *remark = "";
    const char *spare = hs_buffer_text(&game->saves_folder);
    bool written = write_new_file(&game->run, "", &path, &problems) ||
                   (spare[0] != '\0' && hs_make_folders(spare) &&
                    write_new_file(&game->run, spare, &path, &problems));
    if (written && game->reload.count > 0 && !still_replays(game, path.text)) {
        written = write_world_alone(game, path.text, &problems);
        remark = "\nEdits have changed what the steps do, so it holds only where they led.";
    }
    if (written) {
        hs_buffer_clear(&inspector->route_file);
        hs_real_path(path.text, &inspector->route_file);
        inspector_say(inspector, TONE_GOOD, "Saved %s%s", hs_buffer_text(&inspector->route_file),
                      remark);
    } else {
        inspector_say(inspector, TONE_BAD, "%s", hs_first_error(&problems));
    }
    inspector->stale = true;
    hs_buffer_free(&path);
    hs_problems_free(&problems);
}
