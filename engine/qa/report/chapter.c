#include "qa/report/chapter.h"

#include "base/path.h"
#include "base/text.h"
#include "cli/process.h"
#include "qa/describe.h"
#include "qa/survey.h"

#include <stdlib.h>
#include <string.h>

// Past these Graphviz takes minutes, and nobody could read the result.
enum { MOST_NODES_DRAWN = 600, MOST_LINKS_DRAWN = 2000 };
// Half of the page's time, so that one tangled graph leaves some for the others.
enum { MOST_SECONDS_A_GRAPH = HS_DRAWING_SECONDS / 2 };

// Graphviz writes an element a line. Its comments and titles only repeat the nodes' numbers.
static void put_svg_body(HsPage *page, const char *line)
{
    while (*line != '\0') {
        size_t length = strcspn(line, "\n");
        length += line[length] != '\0';
        if (strncmp(line, "<!--", 4) != 0 && strncmp(line, "<title>", 7) != 0) {
            hs_buffer_add(page->out, line, length);
        }
        line += length;
    }
}

static bool put_svg(HsPage *page, const HsProgram *config, const char *svg)
{
    static const char width_key[] = "<svg width=\"";
    const char *tag = strstr(svg, width_key);
    const char *box = tag != NULL ? strstr(tag, "viewBox=\"") : NULL;
    const char *box_end = box != NULL ? strchr(strchr(box, '"') + 1, '"') : NULL;
    const char *body = box_end != NULL ? strchr(box_end, '>') : NULL;
    if (body == NULL || strstr(body, "</svg>") == NULL) {
        return false;
    }
    uint32_t width = (uint32_t)strtoul(tag + strlen(width_key), NULL, 10);
    hs_page_put(
        page,
        "<input type=checkbox class=zoom id=zoom%u><label for=zoom%u>Fit the whole graph</label>"
        "<span class=tip>Click a node for its route. Round boxes are options.</span>\n"
        "<div class=graph tabindex=0><svg style=\"--width:%upx\" ",
        hs_program_number(page->world, config), hs_program_number(page->world, config), width);
    hs_buffer_add(page->out, box, (size_t)(box_end + 1 - box));
    put_svg_body(page, body);
    hs_page_put(page, "</div>\n");
    return true;
}

static bool put_graph(HsPage *page, const HsProgram *config)
{
    static const char *const command[] = {"dot", "-Tsvg", NULL};
    if (config->nodes.count > MOST_NODES_DRAWN || config->links.count > MOST_LINKS_DRAWN) {
        hs_page_put(page, "<p class=hint>This dialogue is too large to draw.</p>\n");
        return false;
    }
    double left = page->drawing_seconds;
    if (left <= 0) {
        hs_page_put(page, "<p class=hint>No time was left to draw this dialogue. "
                          "<code>hearsay graph</code> prints it for Graphviz.</p>\n");
        return false;
    }
    HsBuffer dot = {0};
    HsBuffer svg = {0};
    double start = hs_seconds();
    hs_write_marked_graph(page->world, config,
                          page->chapters[hs_program_number(page->world, config)].marks, &dot);
    bool drawn = !dot.failed &&
                 hs_run_program(command, dot.text,
                                left < MOST_SECONDS_A_GRAPH ? left : MOST_SECONDS_A_GRAPH, &svg) &&
                 put_svg(page, config, hs_buffer_text(&svg));
    page->drawing_seconds -= hs_seconds() - start;
    if (!drawn) {
        hs_page_put(page, "<p class=hint>There is no graph: Graphviz is not installed, or did not "
                          "finish in time.</p>\n");
    }
    hs_buffer_free(&dot);
    hs_buffer_free(&svg);
    return drawn;
}

static void put_marks(HsPage *page, unsigned marks)
{
    for (unsigned mark = 1; mark <= marks; mark <<= 1) {
        const char *tone = mark & HS_MARKS_ALARMING ? "bad" : "unsure";
        if (marks & mark) {
            hs_page_put(page, "<span class=\"mark %s\">%s</span> ",
                        mark == HS_MARK_SEEN ? "good" : tone, hs_mark_name(mark));
        }
    }
}

static void put_links(HsPage *page, const HsProgram *config, const char *lead, HsList list)
{
    hs_page_put(page, list.count > 0 ? "<p class=next>%s" : "", lead);
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t node = config->links.at[list.first + i];
        hs_page_put(page, " <a href=\"#n%u-%u\">%s</a>", hs_program_number(page->world, config),
                    node, hs_node_id(config, node));
    }
    hs_page_put(page, list.count > 0 ? "</p>" : "");
}

static void put_notes(HsPage *page, const HsProgram *config, uint32_t node, HsNote first,
                      HsNote last)
{
    for (HsNote note = first; note <= last; note++) {
        if (hs_describe_node(config, node, note, &page->scratch)) {
            hs_page_put(page, "<code class=note%d>%s</code> ", (int)note, page->scratch.text);
        }
    }
}

static void put_content(HsPage *page, const HsProgram *config, uint32_t node)
{
    const HsNode *at = &config->nodes.at[node];
    const char *words = hs_node_words(config, node);
    const char *label = hs_node_label(config, node);
    put_notes(page, config, node, HS_NOTE_TRAITS, HS_NOTE_CHECK);
    if (at->traits & HS_IS_LINE) {
        bool has_label = label[0] != '\0' && strcmp(label, words) != 0;
        hs_page_put(page, "<p class=said>");
        hs_page_speaker(page, hs_speaker_name(config, node));
        hs_page_put(page, has_label ? " <b>» %s</b>" : "", label);
        hs_page_put(page, " %s</p>", words);
    }
    put_notes(page, config, node, HS_NOTE_COMMANDS, HS_NOTE_ENDING);
    uint32_t target = 0;
    const HsProgram *called = hs_called_node(page->world, config, node, &target);
    if (called != NULL) {
        hs_page_put(page, "<p class=next>call → <a href=\"#n%u-%u\">%s</a></p>",
                    hs_program_number(page->world, called), target, hs_node_id(called, target));
    }
    put_links(page, config, at->traits & HS_HAS_CHECK ? "pass →" : "→", at->next);
    put_links(page, config, "fail →", hs_fail_list(config, node));
}

static void put_route(HsPage *page, const HsProgram *config, uint32_t node)
{
    HsSteps route;
    if (page->route_steps == 0 || hs_route_stays_long(page->input.exploration, config, node)) {
        hs_page_put(page, "<span class=place>explore --to %s/%s</span>", config->name,
                    hs_node_id(config, node));
    } else if (hs_route_to(page->input.exploration, config, node, &route)) {
        page->route_steps -= route.count < page->route_steps ? route.count : page->route_steps;
        hs_page_put(page, "<details><summary>Route: %u step%p</summary>", route.count);
        hs_page_route(page, route);
        hs_page_put(page, "</details>");
    }
}

static void put_row(HsPage *page, const HsProgram *config, uint32_t node, bool drawn)
{
    unsigned marks = page->chapters[hs_program_number(page->world, config)].marks[node];
    bool reached = !(marks & HS_MARKS_NO_ROUTE);
    hs_page_put(page, "<tr id=n%u-%u class=\"node%s%s\"><td class=key>",
                hs_program_number(page->world, config), node,
                marks & HS_MARK_UNSEEN ? " unseen" : "",
                !reached || (marks & HS_MARK_FAULT) ? " wrong" : "");
    hs_page_put(page, "<a class=id href=\"#%s%u-%u\">%s</a><br>", drawn ? "g" : "n",
                hs_program_number(page->world, config), node, hs_node_id(config, node));
    HsPlace place = hs_node_place(config, node, HS_FIELD_ID);
    hs_page_put(page, "<span class=place>%s%sline %d</span></td><td>",
                config->files.count > 1 ? hs_path_name(place.file) : "",
                config->files.count > 1 ? ", " : "", place.line);
    put_content(page, config, node);
    hs_page_put(page, "</td><td class=way>");
    put_marks(page, marks);
    if (reached && !hs_node_is(config, node, HS_IS_IMPLIED)) {
        put_route(page, config, node);
    }
    hs_page_put(page, "</td></tr>\n");
}

static void put_heading(HsPage *page, const HsProgram *config)
{
    const HsChapter *chapter = &page->chapters[hs_program_number(page->world, config)];
    hs_page_put(page, "<h2>%s", config->name);
    if (chapter->display_name != NULL && !hs_same_word(chapter->display_name, config->name)) {
        hs_page_put(page, " <small>%s</small>", chapter->display_name);
    }
    hs_page_put(page, "</h2>\n<p class=hint>%u line%p and %U word%p in <code>%s</code>",
                chapter->tally.lines, chapter->tally.words,
                hs_path_in_story(page->input.story, config->file != NULL ? config->file : ""));
    if (chapter->entity_count > 1 ||
        (chapter->entity_count == 1 && strcmp(chapter->entities[0], config->name) != 0)) {
        for (uint32_t i = 0; i < chapter->entity_count && i < HS_MOST_ENTITIES_NAMED; i++) {
            hs_page_put(page, "%s%s", i == 0 ? ", spoken by " : ", ", chapter->entities[i]);
        }
        hs_page_put(page, chapter->entity_count > HS_MOST_ENTITIES_NAMED ? " and others" : "");
    }
    hs_page_put(page, ".</p>\n");
}

void hs_page_chapter(HsPage *page, const HsProgram *config)
{
    hs_page_put(page, "<section id=c%u class=chapter>", hs_program_number(page->world, config));
    put_heading(page, config);
    bool drawn = config->nodes.count > 0 && put_graph(page, config);
    uint32_t rows = config->nodes.count < page->rows ? config->nodes.count : page->rows;
    page->rows -= rows;
    hs_page_put(page, "<table class=nodes>\n");
    for (uint32_t node = 0; node < rows; node++) {
        put_row(page, config, node, drawn);
    }
    hs_page_put(page, "</table>\n");
    if (rows < config->nodes.count) {
        hs_page_put(page, "<p class=hint>The page has no room for %u more node%p.</p>\n",
                    config->nodes.count - rows);
    }
    hs_page_put(page, "</section>\n");
}
