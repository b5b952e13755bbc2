#include "compile/yarn/titles.h"

#include "compile/yarn/actions.h"
#include "compile/yarn/code.h"
#include "compile/yarn/flow.h"

#include <stdlib.h>
#include <string.h>

// ---- Scenes ----

static void begin_title(HsYarnOutput *out, const HsYarnScene *scene, unsigned traits)
{
    hs_buffer_clear(&out->id);
    hs_buffer_put(&out->id, hs_yarn_title_name(out->tree, scene->title));
    out->labels.at[scene->title] = hs_yarn_begin_node(out, HS_IS_TITLE | traits, scene->at);
}

// A group's title picks one of its scenes. If none passes, it is left at once.
static void lower_hub(HsYarnOutput *out, const HsYarnScene *first)
{
    HsYarnTree *tree = out->tree;
    uint32_t count = 0;
    for (uint32_t i = out->scene; i != HS_NONE; i = tree->scenes.at[i].next) {
        count++;
    }
    begin_title(out, first, HS_PICKS);
    out->extra.pick = HS_PICK_SALIENT;
    uint32_t link = (out->node.next = hs_yarn_add_links(out, count + 1)).first;
    for (uint32_t i = out->scene; i != HS_NONE; i = tree->scenes.at[i].next) {
        hs_yarn_link_to_label(out, link++, hs_yarn_scene_label(tree, i));
    }
    hs_yarn_add_exit(out, link);
    hs_yarn_name_statement(out, "none", (HsYarnSpan){0});
    hs_yarn_begin_node(out, HS_IS_IMPLIED | HS_IS_FALLBACK, first->at);
    hs_yarn_count_leaving(out, &out->node.commands);
}

static void begin_member(HsYarnOutput *out, const HsYarnScene *scene)
{
    HsYarnTree *tree = out->tree;
    const HsYarnStatement *statements = tree->statements.at;
    if (scene->subtitle != 0) {
        hs_buffer_clear(&out->id);
        hs_buffer_format(&out->id, "%s.%s", hs_yarn_title_name(tree, scene->title),
                         tree->strings.list.at[scene->subtitle]);
        for (char *slash = out->id.text; slash != NULL && (slash = strchr(slash, '/')) != NULL;) {
            *slash = '_';
        }
    } else if (!hs_yarn_name_after_line(out, scene->first_when, scene->statement_end, "when")) {
        hs_yarn_name_statement(
            out, "when", statements[scene->body != HS_NONE ? scene->body : scene->first_when].text);
    }
    out->labels.at[hs_yarn_scene_label(tree, out->scene)] = hs_yarn_begin_node(out, 0, scene->at);
    for (uint32_t i = scene->first_when; i != HS_NONE; i = statements[i].next) {
        out->node.traits |= statements[i].once ? HS_IS_ONCE : 0;
        out->extra.complexity += hs_yarn_complexity(tree, &statements[i]);
    }
    out->node.condition = hs_yarn_when(out, scene);
}

static void lower_scene(HsYarnOutput *out)
{
    const HsYarnScene *scene = &out->tree->scenes.at[out->scene];
    if (scene->first_when == HS_NONE) {
        begin_title(out, scene, scene->body == HS_NONE ? HS_IS_IMPLIED : 0);
    } else {
        if (out->tree->titles.at[scene->title].first == out->scene) {
            lower_hub(out, scene);
        }
        begin_member(out, scene);
    }
    hs_yarn_go_on(out);
    out->takes_commands = true;
    hs_yarn_lower_block(out, scene->body);
    hs_yarn_end_scene(out);
}

// ---- Barks ----

static bool is_same_bark(const HsYarnBark *a, const HsYarnBark *b)
{
    return a->owner == b->owner && a->event == b->event;
}

static int compare_barks(const void *left, const void *right)
{
    const HsYarnBark *a = left;
    const HsYarnBark *b = right;
    uint32_t keys[][2] = {
        {a->owner, b->owner}, {a->event, b->event}, {a->title, b->title}, {a->at, b->at}};
    size_t i = 0;
    while (i + 1 < HS_COUNT(keys) && keys[i][0] == keys[i][1]) {
        i++;
    }
    return (keys[i][0] > keys[i][1]) - (keys[i][0] < keys[i][1]);
}

// One node for the barks from `first` that have its owner and event. Returns the first other bark.
static uint32_t lower_bark(HsYarnOutput *out, uint32_t first)
{
    HsYarnTree *tree = out->tree;
    const HsYarnBark *barks = tree->barks.at;
    HsList list = {out->program->links.count, 0};
    uint32_t end = first;
    for (; end < tree->barks.count && is_same_bark(&barks[first], &barks[end]); end++) {
        if (barks[end].title != HS_NONE &&
            (end == first || barks[end].title != barks[end - 1].title)) {
            hs_yarn_link_to_label(out, hs_yarn_add_links(out, 1).first, barks[end].title);
            tree->titles.at[barks[end].title].is_jumped_to = true;
            list.count++;
        }
    }
    if (list.count > 0) {
        hs_buffer_clear(&out->id);
        hs_put_bark_id(out->program, hs_yarn_title_name(tree, barks[first].owner),
                       tree->strings.list.at[barks[first].event], &out->id);
        hs_yarn_begin_node(out, HS_IS_BARK | HS_IS_IMPLIED | (list.count > 1 ? HS_PICKS : 0),
                           barks[first].at);
        out->node.next = list;
        out->extra.pick = list.count > 1 ? HS_PICK_CYCLE : HS_PICK_FIRST;
        out->program->has_barks = true;
    }
    return end;
}

// ---- Where talks start ----

typedef struct {
    const HsProgram *program;
    bool *reached;
    uint32_t *stack;
    uint32_t depth;
} YarnFlood;

static void flood_node(YarnFlood *flood, uint32_t node)
{
    if (node != HS_NONE && !flood->reached[node]) {
        flood->reached[node] = true;
        flood->stack[flood->depth++] = node;
    }
}

static void flood_from(YarnFlood *flood, uint32_t start)
{
    const HsProgram *program = flood->program;
    for (flood_node(flood, start); flood->depth > 0;) {
        uint32_t node = flood->stack[--flood->depth];
        unsigned traits = program->nodes.at[node].traits;
        for (int fail = 0; fail <= ((traits & HS_HAS_CHECK) != 0); fail++) {
            HsList list = hs_named_list(program, (HsListName){node, fail});
            for (uint32_t i = list.first; i < list.first + list.count; i++) {
                flood_node(flood, program->links.at[i]);
            }
        }
        const char *call = (traits & HS_CALLS) != 0 ? hs_node_call(program, node) : NULL;
        flood_node(flood, call != NULL ? hs_names_find(&program->ids, call) : HS_NONE);
    }
}

// `Start` and the titles that nothing jumps to. Then, for a circle that is entered from nowhere
// else, its first title.
static void list_yarn_entries(HsYarnOutput *out, YarnFlood *flood, uint32_t first_bark)
{
    HsYarnTree *tree = out->tree;
    HsProgram *program = out->program;
    program->entries.first = program->links.count;
    for (uint32_t node = first_bark; node < program->nodes.count; node++) {
        flood_from(flood, node);
    }
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < tree->scenes.count && !out->stopped; i++) {
            const HsYarnScene *scene = &tree->scenes.at[i];
            const HsYarnTitle *title = &tree->titles.at[scene->title];
            uint32_t node = out->labels.at[scene->title];
            bool starts =
                pass == 0 ? !title->is_jumped_to || strcmp(hs_node_id(program, node), "Start") == 0
                          : !flood->reached[node];
            if (starts && title->first == i && !hs_node_is(program, node, HS_IS_IMPLIED)) {
                program->entries.count +=
                    hs_yarn_has_memory(out, HS_PUSH(tree->allocator, program->links, node));
                flood_from(flood, node);
            }
        }
    }
}

void hs_yarn_lower_project(HsYarnOutput *out)
{
    HsYarnTree *tree = out->tree;
    for (out->scene = 0; out->scene < tree->scenes.count && !out->stopped; out->scene++) {
        lower_scene(out);
    }
    uint32_t first_bark = out->program->ids.list.count;
    if (tree->barks.count > 0) {
        qsort(tree->barks.at, tree->barks.count, sizeof *tree->barks.at, compare_barks);
    }
    for (uint32_t i = 0; i < tree->barks.count && !out->stopped;) {
        i = lower_bark(out, i);
    }
    for (uint32_t i = 0; i < tree->variables.count && !out->stopped; i++) {
        if (tree->variables.at[i].value != HS_NONE && !tree->variables.at[i].is_smart) {
            hs_yarn_flag(out, i); // The host may read one that no script does.
        }
    }
    hs_yarn_resolve(out);
    uint32_t count = out->program->nodes.count + 1;
    YarnFlood flood = {out->program, hs_alloc(tree->allocator, count, sizeof(bool)),
                       hs_alloc(tree->allocator, count, sizeof(uint32_t)), 0};
    if (flood.reached == NULL || flood.stack == NULL) {
        hs_yarn_has_memory(out, false);
    } else if (!out->stopped) {
        list_yarn_entries(out, &flood, first_bark);
    }
    hs_free(tree->allocator, flood.reached);
    hs_free(tree->allocator, flood.stack);
}
