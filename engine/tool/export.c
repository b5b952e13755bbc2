#include "tool/export.h"

#include "base/path.h"
#include "base/system.h"
#include "cli/process.h"
#include "tool/page.h"
#include "tool/tool.h"

#include <stdlib.h>
#include <string.h>

// game/web/shell.html begins so.
static const HsOutputKind page_kind = {"an exported game",
                                       .opening = "<!DOCTYPE html>\n<!-- A Hearsay game -->"};

static bool has_player(HsBuffer *folder)
{
    size_t length = folder->length;
    hs_buffer_put(folder, "/player.html");
    bool found = hs_is_file(hs_buffer_text(folder));
    hs_buffer_cut(folder, found ? length : 0);
    return found;
}

// Looks where HEARSAY_PLAYER says, or else in an install and then in the checkout that built us.
static bool find_player(HsBuffer *folder)
{
    const char *asked = getenv("HEARSAY_PLAYER");
    if (asked != NULL && asked[0] != '\0') {
        hs_buffer_put(folder, asked);
        return has_player(folder);
    }
    HsBuffer program = {0};
    hs_program_path(&program);
    hs_path_resolve(folder, hs_buffer_text(&program), INSTALLED_DATA "/player");
    hs_buffer_free(&program);
    if (has_player(folder)) {
        return true;
    }
    hs_buffer_put(folder, SOURCE_TREE "/build-web/player");
    return has_player(folder);
}

static bool write_page(PageSources from, const char *output)
{
    HsBuffer player = {0};
    HsBuffer page = {0};
    HsProblems problems = {0};
    uint32_t files = 0;
    if (find_player(&player)) {
        from.player = player.text;
        files = page_write(&from, &page, &problems);
    } else {
        hs_report(&problems, HS_ERROR, (HsPlace){0},
                  "the browser's player was not found; run 'game/build web' in Hearsay's source "
                  "folder, or set HEARSAY_PLAYER to a copy of its build-web/player");
    }
    hs_flush_problems(&problems);
    bool written = files > 0 && tool_write(output, &page_kind, &page);
    if (written && strcmp(output, "-") != 0) {
        printf("Wrote %s: %.1f MB, with %u file%s of the story.\n", output,
               (double)page.length / 1e6, (unsigned)files, tool_plural(files));
    }
    hs_buffer_free(&page);
    hs_buffer_free(&player);
    return written;
}

int export_main(int argc, char **argv)
{
    const char *output = NULL;
    bool no_inspector = false;
    const HsArgument flags[] = {
        tool_output_flag(&output, "Where to write the page"),
        {.name = "--no-inspector", .help = "Leave out F1, for players", .on = &no_inspector},
    };
    HsCommandLine line = {
        .program = "hearsay export",
        .usage = "PATH... -o FILE.html [--no-inspector]",
        .about = "Packs a story and the game into one page, which plays from disk or from any\n"
                 "static host. It needs the player that 'game/build web' makes.\n\n"
                 "Exits with 1, and writes nothing, if 'hearsay check' finds errors.",
        .flags = flags,
        .flag_count = HS_COUNT(flags)};
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    if (output == NULL) {
        return hs_usage_error(&line, "say where to write the page, with -o FILE.html");
    }
    HsProblems problems = {0};
    HsStory *story = tool_check_story(&line, &problems);
    int code = tool_exit_code(&problems);
    hs_flush_problems(&problems);
    PageSources from = {.paths = line.paths,
                        .path_count = line.path_count,
                        .story = story,
                        .inspector = !no_inspector};
    if (code == HS_EXIT_OK && !write_page(from, output)) {
        code = HS_EXIT_UNUSABLE;
    }
    hs_story_close(story);
    return code;
}
