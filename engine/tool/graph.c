#include "tool/graph.h"

#include "base/text.h"
#include "qa/graph.h"
#include "tool/tool.h"

static bool is_graph(HsSource *text)
{
    return hs_begins_with_word(text->text, "digraph");
}

static const HsOutputKind graph_kind = {"a DOT graph", .matches = is_graph};

static bool can_draw(const HsStory *story, const char *entity)
{
    if (entity == NULL || hs_find_binding(story->world, entity, NULL) != NULL) {
        return true;
    }
    HsProblems problems = {0};
    if (hs_find_character(story, entity) != NULL) {
        hs_report(&problems, HS_ERROR, (HsPlace){0}, "'%s' has no dialogue to draw", entity);
    } else {
        hs_report(&problems, HS_ERROR, (HsPlace){0}, "there is no entity '%s'", entity);
        hs_suggest(&problems, hs_names_nearest(hs_entity_names(story->world), entity));
    }
    hs_flush_problems(&problems);
    return false;
}

int graph_main(int argc, char **argv)
{
    const char *entity = NULL;
    const char *output = NULL;
    const HsArgument flags[] = {
        {.name = "--entity", .value = "NAME", .help = "Draw only this entity", .text = &entity},
        tool_output_flag(&output, "Write there instead of printing"),
    };
    HsCommandLine line = {.program = "hearsay graph",
                          .usage = "PATH... [--entity NAME] [-o FILE]",
                          .about = "Prints the dialogue in Graphviz's DOT language. To see it:\n\n"
                                   "    hearsay graph marta.json | dot -Tsvg > marta.svg",
                          .flags = flags,
                          .flag_count = HS_COUNT(flags)};
    if (!hs_parse_arguments(&line, argc, argv)) {
        return line.exit_code;
    }
    HsStory *story = tool_open_story(&line, NULL);
    if (story == NULL || !can_draw(story, entity)) {
        hs_story_close(story);
        return HS_EXIT_UNUSABLE;
    }
    HsBuffer text = {0};
    hs_write_graph(story->world, entity, &text);
    return tool_finish(story, output, &graph_kind, &text);
}
