#include "tool/new.h"

#include "base/path.h"
#include "base/system.h"
#include "cli/process.h"
#include "tool/tool.h"

#include <stdlib.h>
#include <string.h>

// The files in starter/. CMakeLists.txt makes these lists.
static const unsigned char story[] = {
#include "story.json.inc"
};
static const unsigned char map[] = {
#include "house.tmj.inc"
};
static const unsigned char script[] = {
#include "keeper.yarn.inc"
};
static const unsigned char config[] = {
#include "fiddler.json.inc"
};
static const unsigned char project[] = {
#include "hearsay.tiled-project.inc"
};
static const unsigned char object_types[] = {
#include "object-types.xml.inc"
};

static const struct {
    const char *name, *about;
    const unsigned char *text;
} files[] = {
    {"story.json", "The title, flags, journal and endings", story},
    {"house.tmj", "The map", map},
    {"keeper.yarn", "A character in Yarn", script},
    {"fiddler.json", "A character in JSON", config},
    {"hearsay.tiled-project", "Open this in Tiled: Shift+F5 plays, Shift+F6 checks", project},
    {"object-types.xml", "The same classes, for Tiled before 1.9", object_types},
};

// Nothing that is there already is ours to replace.
static const HsOutputKind blank_kind = {.name = "empty"};

#ifdef _WIN32
#define PATH_SEPARATOR ";"
#else
#define PATH_SEPARATOR ":"
#endif

static bool is_on_path(const char *program)
{
    const char *at = getenv("PATH");
    HsBuffer candidate = {0};
    HsBuffer real = {0};
    bool found = false;
    while (at != NULL && *at != '\0' && !found) {
        size_t length = strcspn(at, PATH_SEPARATOR);
        hs_buffer_clear(&candidate);
        hs_buffer_clear(&real);
        hs_buffer_format(&candidate, "%.*s/%s", (int)length, at, hs_path_name(program));
        found = hs_real_path(hs_buffer_text(&candidate), &real) &&
                strcmp(hs_buffer_text(&real), program) == 0;
        at += length + (at[length] != '\0');
    }
    hs_buffer_free(&candidate);
    hs_buffer_free(&real);
    return found;
}

// Adds the folder of our two programs, with its slash. It adds nothing if PATH leads there, and the
// project then works on a colleague's machine too.
static void put_programs_folder(HsBuffer *out)
{
    HsBuffer self = {0};
    if (hs_program_path(&self) && !self.failed && !is_on_path(self.text)) {
        hs_buffer_add(out, self.text, (size_t)(hs_path_name(self.text) - self.text));
    }
    hs_buffer_free(&self);
}

// Replaces each "@PROGRAM@" with the way to run that program.
static void fill_in_programs(const char *text, const char *programs, HsBuffer *out)
{
    HsBuffer command = {0};
    for (const char *at; (at = strstr(text, "\"@")) != NULL;) {
        size_t length = strcspn(at + 2, "@");
        const char *quote = strchr(programs, ' ') != NULL ? "\"" : ""; // Tiled splits at spaces.
        hs_buffer_cut(&command, 0);
        hs_buffer_format(&command, "%s%s%.*s%s", quote, programs, (int)length, at + 2, quote);
        hs_buffer_add(out, text, (size_t)(at - text));
        hs_buffer_json_string(out, hs_buffer_text(&command));
        text = at + strlen("\"@") + length + strlen("@\"");
    }
    hs_buffer_put(out, text);
    out->failed |= command.failed;
    hs_buffer_free(&command);
}

static const char *file_path(HsBuffer *path, const char *folder, size_t file)
{
    hs_buffer_cut(path, 0);
    hs_buffer_format(path, "%s%s%s", folder, folder[strlen(folder) - 1] != '/' ? "/" : "",
                     files[file].name);
    return hs_buffer_text(path);
}

static bool write_story(const char *folder, const char *programs, HsProblems *problems)
{
    HsBuffer path = {0};
    HsBuffer text = {0};
    bool good = true;
    for (size_t i = 0; good && i < HS_COUNT(files); i++) {
        good = hs_may_replace(file_path(&path, folder, i), &blank_kind, problems);
    }
    if (good && !hs_make_folders(folder)) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){.file = folder}, "cannot make this folder%s",
                  hs_is_file(folder) ? ": a file has its name" : "");
        good = false;
    }
    size_t written = 0;
    for (; good && written < HS_COUNT(files); written += good) {
        hs_buffer_cut(&text, 0);
        fill_in_programs((const char *)files[written].text, programs, &text);
        const char *name = file_path(&path, folder, written);
        good = hs_check_memory(problems, !text.failed && !path.failed) &&
               hs_write_output(name, &blank_kind, text.text, text.length, problems);
    }
    while (!good && written > 0) { // Half a story would block the next try.
        remove(file_path(&path, folder, --written));
    }
    hs_buffer_free(&path);
    hs_buffer_free(&text);
    return good;
}

int new_main(int argc, char **argv)
{
    HsCommandLine line = {.program = "hearsay new",
                          .usage = "FOLDER",
                          .about = "Writes a small story that works, to start your own from."};
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    if (line.path_count != 1 || line.paths[0][0] == '\0') {
        return hs_usage_error(&line, "name one folder for the new story");
    }
    HsProblems problems = {0};
    HsBuffer programs = {0};
    put_programs_folder(&programs);
    bool written = write_story(line.paths[0], hs_buffer_text(&programs), &problems);
    hs_flush_problems(&problems);
    for (size_t i = 0; written && i < HS_COUNT(files); i++) {
        printf("%-22s %s\n", files[i].name, files[i].about);
    }
    if (written) {
        printf("\nIn that folder, play it with: %shearsay-demo story.json\n",
               hs_buffer_text(&programs));
    }
    hs_buffer_free(&programs);
    return written ? HS_EXIT_OK : HS_EXIT_UNUSABLE;
}
