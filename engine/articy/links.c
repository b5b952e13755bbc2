#include "articy/links.h"

#include "articy/menus.h"
#include "articy/objects.h"
#include "articy/texts.h"

#include <stdlib.h>
#include <string.h>

static uint32_t node_for_edge(ArticyNodes *nodes, const ArticyEdge *edge)
{
    ArticyForms *forms = &nodes->forms[edge->step];
    if (!edge->closes_loop) {
        return articy_spoken_node(nodes, edge->step);
    }
    if (forms->pause == HS_NONE) {
        const char *id =
            articy_format(nodes->project, "%s.again", articy_step(nodes, edge->step)->id);
        forms->pause = articy_add_lead_in(
            nodes,
            (ArticyNode){.id = id, .role = ARTICY_PAUSE, .step = edge->step, .label.text = "..."});
    }
    return forms->pause;
}

static void link_waiting(ArticyNodes *nodes, ArticyMenus *menus)
{
    while (nodes->waiting.count > 0 && nodes->project->problems->errors == 0) {
        uint32_t at = nodes->waiting.at[--nodes->waiting.count];
        const ArticyStep *step = articy_step(nodes, at);
        if (step->is_fork) {
            articy_make_menu(menus, at);
            continue;
        }
        // A pause adds a link of its own, so every target is made before this node's links are.
        for (uint32_t k = 0; k < step->edge_count; k++) {
            node_for_edge(nodes, articy_edge(nodes->flow, step, k));
        }
        for (uint32_t k = 0; k < step->edge_count; k++) {
            articy_add_link(nodes, nodes->forms[at].plain,
                            node_for_edge(nodes, articy_edge(nodes->flow, step, k)));
        }
    }
}

static bool is_own_step(const ArticyStep *step)
{
    return step->id == step->object->id;
}

static bool is_container(const ArticyStep *step)
{
    return is_own_step(step) && step->object->kind == ARTICY_CONTAINER;
}

static bool is_top_level(const ArticyProject *project, const ArticyObject *object)
{
    const ArticyObject *parent = articy_by_id(project, articy_string(object->properties, "Parent"));
    return parent == NULL || parent == object || parent->kind != ARTICY_CONTAINER;
}

static void add_entries(ArticyNodes *nodes, uint32_t step)
{
    ArticyProject *project = nodes->project;
    const ArticyObject *object = articy_step(nodes, step)->object;
    const char *name = object->name;
    articy_have(project, HS_PUSH(NULL, nodes->entries, articy_spoken_node(nodes, step)));
    if (name[0] == '\0') {
        return;
    }
    const ArticyObject *owner = articy_by_name_or_id(project, name);
    if (owner != object) {
        articy_warn(project, object, NULL, "its technical name is taken%s%s, so start it by its Id",
                    owner != NULL ? " by " : "", owner != NULL ? owner->id : "");
    } else if (strcmp(name, "entry") == 0 || name[0] == '$' || strncmp(name, "0x", 2) == 0 ||
               name[articy_name_length(name)] != '\0') {
        articy_warn(project, object, NULL,
                    "its technical name cannot be a node's id, so start it by its Id");
    } else {
        ArticyNode alias = {.id = name, .role = ARTICY_ALIAS, .step = step};
        articy_have(project, HS_PUSH(NULL, nodes->entries, articy_add_lead_in(nodes, alias)));
    }
}

typedef struct {
    const ArticyObject *object;
    uint32_t step, node;
} Start;

static int compare_starts(const void *left, const void *right)
{
    const Start *a = left;
    const Start *b = right;
    if (a->object->y != b->object->y) {
        return a->object->y < b->object->y ? -1 : 1;
    }
    if (a->object->x != b->object->x) {
        return a->object->x < b->object->x ? -1 : 1;
    }
    return (a->step > b->step) - (a->step < b->step);
}

static bool is_unwired(const ArticyStep *step)
{
    return !step->has_source && (step->object->kind != ARTICY_CONTAINER || step->is_visit);
}

// `entry` offers the top-level containers. A flow that has none offers the places where its wires
// begin, and a flow that is all one ring its first object.
static uint32_t find_starts(const ArticyNodes *nodes, Start *starts)
{
    uint32_t count = 0;
    for (int pass = 0; pass < 3 && count == 0; pass++) {
        for (uint32_t i = 0; i < nodes->flow->steps.count; i++) {
            const ArticyStep *step = articy_step(nodes, i);
            if (pass == 0   ? is_container(step) && is_top_level(nodes->project, step->object)
                : pass == 1 ? is_unwired(step) && (step->is_visit || step->edge_count > 0)
                            : is_own_step(step) && count == 0) {
                starts[count++] = (Start){.object = step->object, .step = i};
            }
        }
    }
    qsort(starts, count, sizeof *starts, compare_starts);
    return count;
}

static ArticyText start_label(ArticyProject *project, const ArticyObject *object)
{
    if (object->kind == ARTICY_LINE) {
        return articy_menu_text(project, object);
    }
    ArticyText name = articy_text_of(project, object, "DisplayName");
    if (name.text[0] == '\0') {
        name.text = object->name[0] != '\0' ? object->name : object->id;
    }
    return name;
}

static void add_entry_menu(ArticyNodes *nodes)
{
    Start *starts = hs_alloc(NULL, nodes->flow->steps.count, sizeof *starts);
    if (starts == NULL) {
        articy_have(nodes->project, false);
        return;
    }
    uint32_t count = find_starts(nodes, starts);
    for (Start *it = starts; it < starts + count; it++) {
        const char *id =
            articy_format(nodes->project, "%s.start", articy_step(nodes, it->step)->id);
        ArticyNode option = {.id = id, .role = ARTICY_OPTION, .step = it->step};
        option.label = start_label(nodes->project, it->object);
        it->node = articy_add_lead_in(nodes, option);
    }
    uint32_t entry =
        articy_add_node(nodes, (ArticyNode){.id = "entry", .role = ARTICY_ENTRY, .step = HS_NONE});
    for (uint32_t i = 0; i < count; i++) {
        articy_add_link(nodes, entry, starts[i].node);
    }
    hs_free(NULL, starts);
}

// The host may start anywhere, so what no entry leads to is written all the same.
static void add_the_rest(ArticyNodes *nodes, ArticyMenus *menus)
{
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < nodes->flow->steps.count; i++) {
            const ArticyStep *step = articy_step(nodes, i);
            const ArticyForms *forms = &nodes->forms[i];
            bool named = forms->plain != HS_NONE || forms->offered != HS_NONE;
            bool missing =
                !named && (!forms->has_copy || (is_own_step(step) && step->object->counted));
            bool does_something = step->is_visit || step->edge_count > 0 || step->commands != NULL;
            // Steps that no edge leads to go first, so that the steps after them stay options.
            if (missing && does_something && (pass == 1 || !step->has_source)) {
                articy_spoken_node(nodes, i);
                link_waiting(nodes, menus);
            }
        }
    }
}

// Only now is it known which steps need both a plain node and one for menus.
static void name_offered(ArticyNodes *nodes, uint32_t at)
{
    const ArticyStep *step = articy_step(nodes, at);
    const ArticyForms *forms = &nodes->forms[at];
    ArticyNode *node = &nodes->list.at[forms->offered];
    if (!forms->spoken) {
        node->id = step->id;
        if (step->is_line) {
            node->role = ARTICY_MERGED;
            nodes->list.at[forms->plain].is_option = true;
        }
    } else if (step->is_line) {
        node->id = articy_format(nodes->project, "%s.option", step->id);
        node->role = ARTICY_OPTION;
        node->is_option = true;
        node->label = articy_menu_text(nodes->project, step->object);
        articy_add_link(nodes, forms->offered, forms->plain);
    } else {
        node->id = articy_format(nodes->project, "%s.via", step->id);
    }
}

bool articy_make_nodes(ArticyNodes *nodes)
{
    const HsProblems *problems = nodes->project->problems;
    uint32_t count = nodes->flow->steps.count;
    nodes->forms = hs_alloc(NULL, count, sizeof *nodes->forms);
    ArticyMenus *menus = articy_open_menus(nodes);
    if (nodes->forms == NULL || menus == NULL) {
        articy_close_menus(menus);
        return articy_have(nodes->project, false);
    }
    for (uint32_t i = 0; i < count; i++) {
        nodes->forms[i] = (ArticyForms){.plain = HS_NONE, .offered = HS_NONE, .pause = HS_NONE};
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_container(articy_step(nodes, i))) {
            add_entries(nodes, i);
        }
    }
    add_entry_menu(nodes);
    link_waiting(nodes, menus);
    add_the_rest(nodes, menus);
    articy_close_menus(menus);
    for (uint32_t i = 0; i < count && problems->errors == 0; i++) {
        if (nodes->forms[i].offered != HS_NONE) {
            name_offered(nodes, i);
        }
    }
    return problems->errors == 0;
}
