#include "compile/yarn/output.h"

#include "compile/yarn/links.h"

#include <string.h>

bool hs_yarn_has_memory(HsYarnOutput *out, bool ok)
{
    out->stopped |= !hs_check_memory(out->tree->problems, ok) || out->tree->problems->out_of_memory;
    return ok;
}

// ---- Places ----

static bool list_yarn_files(HsYarnOutput *out)
{
    int lines = 0;
    for (uint32_t i = 0; i < out->tree->files.count; i++) {
        HsSource *source = out->tree->files.at[i].source;
        HsProgramFile file = {hs_keep_name(&out->builder, source->file), lines, HS_NONE};
        lines += (int)source->length + 1; // It has no more lines than that.
        if (!hs_yarn_has_memory(out, HS_PUSH(out->builder.allocator, out->program->files, file))) {
            return false;
        }
    }
    return true;
}

HsOrigin hs_yarn_origin(HsYarnOutput *out, uint32_t at)
{
    HsPlace place = hs_yarn_place(out->tree, at);
    int before = out->program->files.at[hs_yarn_file_at(out->tree, at)].lines_before;
    return (HsOrigin){hs_yarn_newest_node(out), before + place.line, place.column};
}

void hs_yarn_add_place(HsYarnOutput *out, HsField field, uint32_t at)
{
    if (out->builder.for_tools && !out->stopped) {
        hs_add_place(&out->builder, field, hs_yarn_origin(out, at));
    }
}

// ---- Ids ----

// Saves and translations hold these, so the hash can never change.
static void put_text_hash(HsYarnOutput *out, HsYarnSpan span)
{
    const char *text = hs_yarn_text(out->tree, span.at);
    uint32_t hash = 2166136261U; // FNV-1a, folded to 24 bits.
    for (uint32_t i = 0; i < hs_yarn_length(span); i++) {
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    }
    hash ^= hash >> 24;
    char digits[7] = "-";
    for (int i = 6; i > 0; i--, hash >>= 4) {
        digits[i] = "0123456789abcdef"[hash & 15];
    }
    hs_buffer_add(&out->id, digits, sizeof digits);
}

static bool is_id_taken(const HsYarnOutput *out)
{
    const char *id = hs_buffer_text(&out->id);
    return hs_names_find(&out->program->ids, id) != HS_NONE ||
           hs_names_find(&out->tree->line_tags, id) != HS_NONE;
}

// Adds "-2", "-3" or the like, to make an id that is taken free.
static void add_occurrence(HsYarnOutput *out)
{
    size_t length = out->id.length;
    uint32_t number =
        HS_RESERVE(out->builder.allocator, out->occurrences, out->occurrences.count + 1)
            ? hs_names_add(&out->repeated, hs_buffer_text(&out->id))
            : HS_NONE;
    if (!hs_yarn_has_memory(out, number != HS_NONE)) {
        return;
    }
    if (number == out->occurrences.count) {
        out->occurrences.at[out->occurrences.count++] = 1;
    }
    for (uint32_t *taken = &out->occurrences.at[number]; !out->id.failed; ++*taken) {
        hs_buffer_cut(&out->id, length);
        hs_buffer_format(&out->id, "-%lu", (unsigned long)*taken + 1);
        if (!is_id_taken(out)) {
            break;
        }
    }
}

static const char *output_title(const HsYarnOutput *out)
{
    return hs_yarn_title_name(out->tree, out->tree->scenes.at[out->scene].title);
}

void hs_yarn_name_line(HsYarnOutput *out, const HsYarnStatement *line)
{
    HsYarnSpan tag = hs_yarn_find_tag(out->tree, line, "line:");
    hs_buffer_clear(&out->id);
    if (hs_yarn_length(tag) > 0) {
        hs_buffer_put(&out->id, hs_yarn_tag_id(out->tree, tag));
        return;
    }
    hs_buffer_put(&out->id, "line:");
    hs_buffer_put(&out->id, output_title(out));
    put_text_hash(out, line->text);
    if (hs_names_find(&out->tree->line_tags, hs_buffer_text(&out->id)) != HS_NONE) {
        add_occurrence(out);
    }
}

void hs_yarn_name_statement(HsYarnOutput *out, const char *kind, HsYarnSpan text)
{
    hs_buffer_clear(&out->id);
    hs_buffer_put(&out->id, output_title(out));
    hs_buffer_char(&out->id, ':');
    hs_buffer_put(&out->id, kind);
    if (hs_yarn_length(text) > 0) {
        put_text_hash(out, text);
    }
}

bool hs_yarn_name_after_line(HsYarnOutput *out, uint32_t first, uint32_t end, const char *kind)
{
    while (first < end && !hs_yarn_is_said(&out->tree->statements.at[first])) {
        first++;
    }
    if (first >= end) {
        return false;
    }
    hs_yarn_name_line(out, &out->tree->statements.at[first]);
    if (hs_names_find(&out->program->ids, hs_buffer_text(&out->id)) != HS_NONE) {
        add_occurrence(out);
    }
    hs_buffer_char(&out->id, '.');
    hs_buffer_put(&out->id, kind);
    return true;
}

// ---- Nodes and links ----

static void add_newest_node(HsYarnOutput *out)
{
    if (out->program->nodes.count < out->program->ids.list.count) {
        bool is_bare = (out->node.traits & (HS_IS_TITLE | HS_IS_IMPLIED)) != 0 &&
                       (out->node.traits & (HS_IS_FALLBACK | HS_UNWINDS)) == 0 &&
                       out->node.commands == HS_NONE && out->node.next.count > 0;
        out->node.traits |= is_bare ? HS_IS_BARE : 0;
        hs_add_node(&out->builder, out->node, &out->extra);
        hs_yarn_has_memory(out, true);
    }
}

uint32_t hs_yarn_begin_node(HsYarnOutput *out, unsigned traits, uint32_t at)
{
    HsProgram *program = out->program;
    add_newest_node(out);
    uint32_t number = program->nodes.count;
    if (number == HS_MAX_NODES && !out->stopped) {
        hs_yarn_error(out->tree, at, "the Yarn project is too large: the limit is %u statements",
                      HS_MAX_NODES);
        out->stopped = true;
    }
    if (out->stopped) {
        return 0;
    }
    uint32_t named = hs_names_add(&program->ids, hs_buffer_text(&out->id));
    if (named < number) {
        add_occurrence(out);
        named = hs_names_add(&program->ids, hs_buffer_text(&out->id));
    }
    hs_yarn_has_memory(out, named == number && !out->id.failed);
    out->node = (HsNode){.condition = HS_NONE, .commands = HS_NONE, .traits = traits};
    out->extra = program->extras.at[0];
    out->takes_commands = false;
    out->at = at;
    HsProgramFile *file = &program->files.at[hs_yarn_file_at(out->tree, at)];
    file->first_node = file->first_node != HS_NONE ? file->first_node : number;
    hs_yarn_add_place(out, HS_FIELD_ID, at);
    hs_yarn_lead_exits_to(out, number);
    return number;
}

HsList hs_yarn_add_links(HsYarnOutput *out, uint32_t count)
{
    HsProgram *program = out->program;
    HsList list = {program->links.count, count};
    if (!hs_yarn_has_memory(
            out, HS_RESERVE(out->builder.allocator, program->links, list.first + count))) {
        return (HsList){0};
    }
    // One that is not needed after all, as its node stops, is never filled in.
    memset(program->links.at + list.first, 0, count * sizeof *program->links.at);
    program->links.count += count;
    return list;
}

void hs_yarn_add_exit(HsYarnOutput *out, uint32_t link)
{
    hs_yarn_has_memory(out, HS_PUSH(out->builder.allocator, out->exits, link));
}

void hs_yarn_go_on(HsYarnOutput *out)
{
    out->node.next = hs_yarn_add_links(out, 1);
    hs_yarn_add_exit(out, out->node.next.first);
}

void hs_yarn_lead_exits_to(HsYarnOutput *out, uint32_t node)
{
    for (uint32_t i = out->first_exit; i < out->exits.count && !out->stopped; i++) {
        out->program->links.at[out->exits.at[i]] = node;
    }
    out->exits.count = out->first_exit;
    out->takes_commands = false;
}

void hs_yarn_link_to_label(HsYarnOutput *out, uint32_t link, uint32_t label)
{
    if (hs_yarn_has_memory(out, HS_PUSH(out->builder.allocator, out->labelled_links, link)) &&
        !out->stopped) {
        out->program->links.at[link] = label;
    }
}

void hs_yarn_branch(HsYarnOutput *out, uint32_t link)
{
    out->first_exit = out->exits.count;
    out->takes_commands = false;
    hs_yarn_add_exit(out, link);
}

// ---- The whole ----

bool hs_yarn_open_output(HsYarnOutput *out, HsYarnTree *tree, bool for_tools)
{
    const HsAllocator *allocator = tree->allocator;
    *out = (HsYarnOutput){.tree = tree,
                          .id.allocator = allocator,
                          .text.allocator = allocator,
                          .repeated.arena.allocator = allocator};
    const char *file = tree->files.count > 0 ? tree->files.at[0].source->file : NULL;
    if (!hs_builder_open(&out->builder, file, NULL, for_tools, tree->problems)) {
        return false;
    }
    HsProgram *program = out->program = out->builder.program;
    program->name = HS_YARN_CONFIG;
    program->is_yarn = program->has_markup = program->shares_visits = true;
    // Most statements that are not lines join the node before them, so this is seldom too few.
    uint32_t nodes = tree->statements.count / 2 + 2 * tree->scenes.count;
    nodes = nodes < HS_MAX_NODES ? nodes : HS_MAX_NODES;
    return list_yarn_files(out) &&
           hs_yarn_has_memory(
               out, HS_RESERVE(allocator, out->labels, tree->titles.count + tree->scenes.count) &&
                        HS_RESERVE(allocator, program->nodes, nodes) &&
                        hs_names_reserve(&program->ids, nodes));
}

void hs_yarn_resolve(HsYarnOutput *out)
{
    add_newest_node(out);
    for (uint32_t i = 0; i < out->labelled_links.count && !out->stopped; i++) {
        uint32_t *link = &out->program->links.at[out->labelled_links.at[i]];
        *link = out->labels.at[*link];
    }
    for (uint32_t i = 0; i < out->labelled_exprs.count && !out->stopped; i++) {
        HsExpr *leaf = &out->program->code.exprs.at[out->labelled_exprs.at[i]];
        leaf->a = (int32_t)out->labels.at[leaf->a];
    }
}

HsProgram *hs_yarn_finish_output(HsYarnOutput *out)
{
    void *blocks[] = {out->exits.at,          out->labels.at,      out->labelled_links.at,
                      out->labelled_exprs.at, out->occurrences.at, out->id.text,
                      out->text.text};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(out->tree->allocator, blocks[i]);
    }
    hs_names_free(&out->repeated);
    if (out->stopped) {
        hs_program_free(out->program);
        return NULL;
    }
    return hs_builder_finish(&out->builder);
}
