// Whole stories. The input is up to three files, "a", "b" and "c", with a form feed between them.
// The first is opened; if it has no errors, its maps are walked and it is saved and reloaded.
#include "fuzz.h"

#include "story/regions.h"
#include "story/story.h"
#include "story/walls.h"
#include "support/support.h"

// A path that is absolute, climbs or hides behind escapes could name a file that is not ours.
static bool may_leave_folder(const char *text, size_t size)
{
    for (size_t i = 0; i + 1 < size; i++) {
        bool opens = text[i] == '"' || text[i] == '\'';
        bool inner_quote = i + 2 < size && text[i + 1] == '\\' && text[i + 2] == '"';
        if ((opens && (text[i + 1] == '/' || (text[i + 1] == '\\' && !inner_quote))) ||
            memcmp(text + i, "..", 2) == 0 || memcmp(text + i, "\\u", 2) == 0 ||
            memcmp(text + i, "&#", 2) == 0 || text[i] == '\0') {
            return true;
        }
    }
    return false;
}

static const char *write_files(const char *text, size_t size)
{
    static const char *paths[3];
    for (size_t i = 0; i < HS_COUNT(paths); i++) {
        paths[i] = paths[i] != NULL ? paths[i] : scratch_path((char[]){(char)('a' + i), '\0'});
        const char *end = memchr(text, '\f', size);
        size_t length = end != NULL ? (size_t)(end - text) : size;
        FILE *file = fopen(paths[i], "wb");
        REQUIRE(file != NULL && fwrite(text, 1, length, file) == length && fclose(file) == 0);
        text += length + (end != NULL);
        size -= length + (end != NULL);
    }
    return paths[0];
}

// Whatever the explorer can reach, the path finder must find a way to.
static void walk(HsStory *story, const HsStoryMap *map)
{
    enum { MOST_CELLS_ACROSS = 100 };
    HsMapRect area = map->tiled->area;
    if (area.width < 1 || area.height < 1 || area.width > MOST_CELLS_ACROSS ||
        area.height > MOST_CELLS_ACROSS) {
        return;
    }
    hs_story_enter(story, map, NULL);
    const HsReach *reach = hs_reach(story, hs_spot_of_spawn(story, map, NULL));
    REQUIRE(reach != NULL);
    HsMapPoint start = hs_arrival(map, map->start);
    HsPath path = {0};
    for (uint32_t i = 0; i < reach->actors.count; i++) {
        REQUIRE(hs_find_path(story, start, &(HsGoal){.actor = reach->actors.at[i].actor}, &path));
    }
    for (uint32_t i = 0; i < reach->doors.count; i++) {
        REQUIRE(hs_find_path(story, start, &(HsGoal){.door = reach->doors.at[i].door}, &path));
    }
    hs_free(NULL, path.at);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0 || may_leave_folder((const char *)data, size)) {
        return 0;
    }
    const char *path = write_files((const char *)data, size);
    HsProblems problems = {0};
    HsStoryOptions options = {.despite_errors = true, .keep_places = true, .room = true};
    HsStory *story = hs_story_open(&path, 1, &options, &problems);
    REQUIRE(story != NULL);
    if (problems.errors == 0) {
        for (uint32_t i = 0; i < story->maps.count; i++) {
            walk(story, story->maps.at[i]);
        }
        HsStory *again = hs_story_reload(story, "1", &problems);
        REQUIRE(again != NULL && again->map->number == story->map->number);
        hs_story_close(again);
    }
    hs_story_close(story);
    hs_problems_free(&problems);
    return 0;
}
