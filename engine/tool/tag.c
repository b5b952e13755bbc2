#include "tool/tag.h"

#include "qa/tagging.h"
#include "tool/tool.h"

int tag_main(int argc, char **argv)
{
    HsCommandLine line = {
        .program = "hearsay tag",
        .usage = "PATH...",
        .about = "Writes each Yarn line's present id into its file as a #line tag,\n"
                 "so that rewording the line keeps its saves, voice and translations."};
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    HsStory *story = tool_open_story(&line, &(HsStoryOptions){.keep_places = true});
    if (story == NULL) {
        return HS_EXIT_UNUSABLE;
    }
    HsProblems problems = {0};
    HsTagged tagged = {0};
    bool done = story->yarn == NULL || hs_tag_lines(story->yarn, &tagged, &problems);
    hs_flush_problems(&problems);
    if (done && tagged.lines > 0) {
        printf("Tagged %u line%s in %u file%s.\n", tagged.lines, tool_plural(tagged.lines),
               tagged.files, tool_plural(tagged.files));
    } else if (done) {
        puts(story->yarn != NULL ? "Every line has a tag already."
                                 : "There is no Yarn script here. A JSON node has its id already.");
    }
    hs_story_close(story);
    return done ? HS_EXIT_OK : HS_EXIT_UNUSABLE;
}
