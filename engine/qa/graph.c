#include "qa/graph.h"

#include "qa/describe.h"
#include "qa/markup.h"

#include <string.h>

enum { TEXT_COLUMNS = 38, CODE_COLUMNS = 36 };

#define RED "#c0262d"
#define GREEN "#1d7a46"
#define GREY "#68707c"

typedef struct {
    const HearsayWorld *world;
    const HsProgram *config;
    const uint8_t *marks; // NULL outside the report.
    HsBuffer *out;
    HsBuffer text, tooltip;
} Drawing;

const char *hs_mark_name(unsigned mark)
{
    switch (mark) {
    case HS_MARK_UNREACHED: return "unreached";
    case HS_MARK_NOT_FOUND: return "not reached yet";
    case HS_MARK_FAULT: return "fault";
    case HS_MARK_SEEN: return "seen";
    default: return "not seen";
    }
}

// In the report the name is the node's number: Graphviz copies it into the picture.
static void put_name(Drawing *drawing, uint32_t node)
{
    if (drawing->marks != NULL) {
        hs_buffer_format(drawing->out, "%u", (unsigned)node);
        return;
    }
    hs_buffer_cut(&drawing->text, 0);
    hs_buffer_format(&drawing->text, "%s/%s", drawing->config->name,
                     hs_node_id(drawing->config, node));
    hs_put_dot_name(drawing->out, hs_buffer_text(&drawing->text));
}

static void put_row(Drawing *drawing, const char *font, const char *text, int columns)
{
    if (text[0] == '\0') {
        return;
    }
    hs_buffer_format(drawing->out, "<tr><td align=\"left\" balign=\"left\"><font %s>", font);
    hs_put_dot_lines(drawing->out, text, columns);
    hs_buffer_put(drawing->out, "</font></td></tr>");
    hs_buffer_format(&drawing->tooltip, "%s%s", drawing->tooltip.length > 0 ? "\n" : "", text);
}

static void put_heading(Drawing *drawing, uint32_t node)
{
    const HsProgram *config = drawing->config;
    hs_buffer_cut(&drawing->text, 0);
    hs_buffer_put(&drawing->text, hs_node_id(config, node));
    if (config->nodes.at[node].traits & HS_IS_LINE) {
        hs_buffer_format(&drawing->text, " · %s", hs_speaker_name(config, node));
    }
    bool is_title = hs_node_is(config, node, HS_IS_TITLE);
    put_row(drawing, is_title ? "point-size=\"15\"" : "point-size=\"10\" color=\"" GREY "\"",
            hs_buffer_text(&drawing->text), 2 * TEXT_COLUMNS);
}

static void put_texts(Drawing *drawing, uint32_t node)
{
    const char *words = hs_node_words(drawing->config, node);
    const char *label = hs_node_label(drawing->config, node);
    if (label[0] != '\0' && strcmp(label, words) != 0) {
        hs_buffer_cut(&drawing->text, 0);
        hs_buffer_format(&drawing->text, "» %s", label);
        put_row(drawing, "color=\"#17407a\"", hs_buffer_text(&drawing->text), TEXT_COLUMNS);
    }
    put_row(drawing, "color=\"#1c2128\"", words, TEXT_COLUMNS);
}

static void put_notes(Drawing *drawing, uint32_t node, HsNote first, HsNote last)
{
#define CODE_FONT(colour) "face=\"Courier\" point-size=\"10\" color=\"" colour "\""
    static const char *const fonts[HS_NOTE_COUNT] = {
        [HS_NOTE_TRAITS] = CODE_FONT("#8a4b00"),     [HS_NOTE_CONDITION] = CODE_FONT("#8a4b00"),
        [HS_NOTE_ENABLED_IF] = CODE_FONT("#8a4b00"), [HS_NOTE_CHECK] = CODE_FONT("#6639ba"),
        [HS_NOTE_COMMANDS] = CODE_FONT("#0b6158"),   [HS_NOTE_CALL] = CODE_FONT("#17407a"),
        [HS_NOTE_PICK] = CODE_FONT("#17407a"),       [HS_NOTE_ENDING] = CODE_FONT("#1c2128")};
    for (HsNote note = first; note <= last; note++) {
        if (hs_describe_node(drawing->config, node, note, &drawing->text)) {
            put_row(drawing, fonts[note], drawing->text.text, CODE_COLUMNS);
        }
    }
}

static void put_marks(Drawing *drawing, unsigned marks)
{
    for (unsigned mark = 1; mark <= marks; mark <<= 1) {
        if (marks & mark & HS_MARKS_ALARMING) {
            hs_buffer_format(drawing->out,
                             "<tr><td bgcolor=\"" RED "\"><font point-size=\"10\" color=\"white\">"
                             "<b>%s</b></font></td></tr>",
                             hs_mark_name(mark));
        } else if (marks & mark) {
            hs_buffer_format(drawing->out,
                             "<tr><td align=\"left\"><font point-size=\"10\" color=\"%s\">"
                             "<b>%s %s</b></font></td></tr>",
                             mark == HS_MARK_SEEN ? GREEN : "#9a6200",
                             mark == HS_MARK_SEEN ? "●" : "○", hs_mark_name(mark));
        }
    }
}

static void put_colour(HsBuffer *out, const char *key, int hue, const char *saturation_and_value)
{
    // Whole numbers only, since a locale may print a comma for the decimal point.
    hs_buffer_format(out, ", %s=\"0.%03d %s\"", key, hue * 1000 / 360, saturation_and_value);
}

static void put_looks(Drawing *drawing, uint32_t node, unsigned marks)
{
    HsBuffer *out = drawing->out;
    uint32_t traits = drawing->config->nodes.at[node].traits;
    bool is_line = traits & HS_IS_LINE;
    bool alarming = marks & HS_MARKS_ALARMING;
    hs_buffer_format(out, "style=\"filled%s%s\"", traits & HS_IS_OPTION ? ",rounded" : "",
                     is_line ? "" : ",dashed");
    hs_buffer_put(out, traits & HS_HAS_ENDING ? ", peripheries=2" : "");
    hs_buffer_put(out, alarming ? ", penwidth=3, color=\"" RED "\"" : "");
    int hue = hs_speaker_hue(drawing->world, hs_speaker_name(drawing->config, node));
    if (is_line && hue >= 0) {
        put_colour(out, "fillcolor", hue, "0.13 1");
        if (!alarming) {
            put_colour(out, "color", hue, "0.55 0.72");
        }
    } else {
        hs_buffer_put(out, is_line ? ", fillcolor=\"#ececec\"" : ", fillcolor=white");
    }
}

static bool is_junction(const HsProgram *config, uint32_t node)
{
    return (config->nodes.at[node].traits & (HS_IS_IMPLIED | HS_IS_TITLE | HS_IS_BARK)) ==
           HS_IS_IMPLIED;
}

static void put_node(Drawing *drawing, uint32_t node)
{
    HsBuffer *out = drawing->out;
    unsigned marks = drawing->marks != NULL ? drawing->marks[node] : 0;
    hs_buffer_put(out, "    ");
    put_name(drawing, node);
    if (is_junction(drawing->config, node) && !(marks & HS_MARKS_ALARMING)) {
        bool is_end = drawing->config->nodes.at[node].next.count == 0;
        hs_buffer_format(out, " [shape=point, width=0.08, peripheries=%d];\n", is_end ? 2 : 1);
        return;
    }
    hs_buffer_put(out, " [");
    put_looks(drawing, node, marks);
    hs_buffer_cut(&drawing->tooltip, 0);
    hs_buffer_put(out, ", label=<<table border=\"0\" cellspacing=\"0\" cellpadding=\"2\">");
    put_marks(drawing, marks);
    put_heading(drawing, node);
    put_notes(drawing, node, HS_NOTE_TRAITS, HS_NOTE_CHECK);
    put_texts(drawing, node);
    put_notes(drawing, node, HS_NOTE_COMMANDS, HS_NOTE_ENDING);
    hs_buffer_put(out, "</table>>, ");
    if (drawing->marks != NULL) {
        unsigned config = hs_program_number(drawing->world, drawing->config);
        hs_buffer_format(out, "id=\"g%u-%u\", href=\"#n%u-%u\", tooltip=\"Show its route\"", config,
                         (unsigned)node, config, (unsigned)node);
    } else {
        hs_buffer_put(out, "tooltip=");
        hs_put_dot_tooltip(out, hs_buffer_text(&drawing->tooltip));
    }
    hs_buffer_put(out, "];\n");
}

static bool has_reply(const HsProgram *config, HsList list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (!(config->nodes.at[config->links.at[list.first + i]].traits & HS_IS_OPTION)) {
            return true;
        }
    }
    return false;
}

// The first reply that is not hidden wins, so where there are replies the edges are numbered.
static void put_edges(Drawing *drawing, uint32_t node, HsList list, const char *attributes)
{
    bool numbered = list.count > 1 && has_reply(drawing->config, list) &&
                    !hs_node_is(drawing->config, node, HS_PICKS);
    for (uint32_t i = 0; i < list.count; i++) {
        hs_buffer_put(drawing->out, "    ");
        put_name(drawing, node);
        hs_buffer_put(drawing->out, " -> ");
        put_name(drawing, drawing->config->links.at[list.first + i]);
        hs_buffer_put(drawing->out, attributes);
        if (numbered) {
            hs_buffer_format(drawing->out, " [headlabel=%u]", (unsigned)i + 1);
        }
        hs_buffer_put(drawing->out, ";\n");
    }
}

// A call to another config has only its note, since that config may not be in the graph.
static void put_call(Drawing *drawing, uint32_t node)
{
    uint32_t target = 0;
    if (hs_called_node(drawing->world, drawing->config, node, &target) == drawing->config) {
        hs_buffer_put(drawing->out, "    ");
        put_name(drawing, node);
        hs_buffer_put(drawing->out, " -> ");
        put_name(drawing, target);
        hs_buffer_put(drawing->out, " [label=\"call\", style=dotted];\n");
    }
}

static void put_config(const HearsayWorld *world, const HsProgram *config, const uint8_t *marks,
                       HsBuffer *out)
{
    static const char pass[] = " [label=\"pass\", color=\"" GREEN "\", fontcolor=\"" GREEN "\"]";
    static const char fail[] =
        " [label=\"fail\", color=\"" RED "\", fontcolor=\"" RED "\", style=dashed]";
    Drawing drawing = {.world = world, .config = config, .marks = marks, .out = out};
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        put_node(&drawing, node);
    }
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        const HsNode *at = &config->nodes.at[node];
        put_edges(&drawing, node, at->next, at->traits & HS_HAS_CHECK ? pass : "");
        put_edges(&drawing, node, hs_fail_list(config, node), fail);
        put_call(&drawing, node);
    }
    out->failed |= drawing.text.failed || drawing.tooltip.failed;
    hs_buffer_free(&drawing.text);
    hs_buffer_free(&drawing.tooltip);
}

static void open_graph(HsBuffer *out)
{
    hs_buffer_put(out, "digraph dialogue {\n"
                       "  graph [rankdir=LR, nodesep=0.18, ranksep=0.45, fontname=Helvetica];\n"
                       "  node [shape=box, margin=\"0.1,0.05\", fontname=Helvetica, fontsize=12, "
                       "color=\"" GREY "\"];\n"
                       "  edge [color=\"#8b939e\", arrowsize=0.7, fontname=Helvetica, "
                       "fontsize=10, labeldistance=1.5, labelangle=-35];\n");
}

void hs_write_graph(const HearsayWorld *world, const char *entity, HsBuffer *out)
{
    open_graph(out);
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        const HsProgram *config = hs_program_at(world, i);
        if (entity == NULL || hs_find_binding(world, entity, config->name) != NULL) {
            hs_buffer_format(out, "  subgraph cluster_%u {\n    label=", (unsigned)i);
            hs_put_dot_label(out, config->name);
            hs_buffer_put(out, ";\n    labeljust=l; fontsize=18; color=\"#d0d4da\";\n");
            put_config(world, config, NULL, out);
            hs_buffer_put(out, "  }\n");
        }
    }
    hs_buffer_put(out, "}\n");
}

void hs_write_marked_graph(const HearsayWorld *world, const HsProgram *config, const uint8_t *marks,
                           HsBuffer *out)
{
    open_graph(out);
    hs_buffer_format(out, "  graph [id=\"graph%u\", bgcolor=transparent, pad=0.2];\n",
                     (unsigned)hs_program_number(world, config));
    put_config(world, config, marks, out);
    hs_buffer_put(out, "}\n");
}
