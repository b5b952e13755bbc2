#include "articy/menus.h"

#include "articy/objects.h"
#include "articy/texts.h"

#include <inttypes.h>

#define MAX_REPEATS 1000U   // Times that one menu meets a step again by another branch.
#define MAX_ARRIVALS 5000U  // In one menu: the library's look-ahead gives up at 10,000.
#define MAX_COPIES 200000U  // In all menus.
#define MAX_WORK 200000000U // Likewise: arrivals looked at.

typedef enum { WHOLE_MENU, UP_TO_FORKS, FIRST_STEPS } Reach;

// One way of arriving at a step.
typedef struct {
    uint32_t step;
    uint64_t branch;                 // A hash of the choices made so far.
    uint32_t other;                  // An earlier arrival at the same step, or HS_NONE.
    uint32_t first_next, next_count; // In `nexts`.
    bool stops;                      // An option with only a label stands here.
    bool own;                        // It needs a node of its own.
    bool named;                      // `name` comes from the latest choice.
    bool in_container;
    ArticyText name;
    uint32_t node;
} Arrival;

typedef struct {
    uint32_t latest; // An arrival, or HS_NONE.
    bool on_path;
} Mark;

struct ArticyMenus {
    ArticyNodes *nodes;
    ArticyFlow *flow;
    Mark *marks;                // By step.
    HS_ARRAY(Arrival) arrivals; // The first is the fork itself.
    HS_ARRAY(uint32_t) nexts;
    HS_ARRAY(uint32_t) path;
    HS_ARRAY(uint32_t) finished; // Each arrival after all that follow it.
    uint32_t repeats, copies;
    uint64_t work;
};

ArticyMenus *articy_open_menus(ArticyNodes *nodes)
{
    uint32_t count = nodes->flow->steps.count;
    ArticyMenus *menus = hs_arena_alloc(&nodes->project->arena, 1, sizeof *menus);
    Mark *marks = hs_arena_alloc(&nodes->project->arena, count, sizeof *marks);
    if (menus == NULL || marks == NULL) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        marks[i].latest = HS_NONE;
    }
    *menus = (ArticyMenus){.nodes = nodes, .flow = nodes->flow, .marks = marks};
    return menus;
}

void articy_close_menus(ArticyMenus *menus)
{
    if (menus != NULL) {
        hs_free(NULL, menus->arrivals.at);
        hs_free(NULL, menus->nexts.at);
        hs_free(NULL, menus->path.at);
        hs_free(NULL, menus->finished.at);
    }
}

// FNV-1a. Saves and translations hold ids that are made from it, so it must never change.
static uint64_t mix(uint64_t hash, const char *text)
{
    do {
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    } while (*text++ != '\0');
    return hash;
}

// Pins, unlike steps, keep their names when a script is added to them.
static uint64_t choose(uint64_t branch, const ArticyStep *fork, const ArticyEdge *edge,
                       const ArticyStep *target)
{
    const char *pin = articy_string(edge->wire, "TargetPin");
    branch = mix(branch, fork->pin != NULL ? fork->pin : fork->id);
    return mix(branch, articy_is_set(pin) ? pin : target->id);
}

// A branch is called after the first labelled wire or named object since its latest choice.
static void name_branch(ArticyMenus *menus, Arrival *arrival, const ArticyEdge *edge)
{
    ArticyProject *project = menus->flow->project;
    const ArticyStep *step = &menus->flow->steps.at[edge->step];
    ArticyText name = articy_text(project, step->object, hs_json_get(edge->wire, "Label"));
    if (name.text[0] == '\0' && step->is_visit && step->object->kind != ARTICY_CONDITION) {
        name = articy_text_of(project, step->object, "DisplayName");
    }
    if (name.text[0] != '\0') {
        arrival->name = name;
        arrival->named = true;
    }
}

static Arrival arrive(ArticyMenus *menus, const Arrival *from, const ArticyEdge *edge, Reach reach)
{
    const ArticyStep *source = &menus->flow->steps.at[from->step];
    const ArticyStep *step = &menus->flow->steps.at[edge->step];
    Arrival arrival = {
        .step = edge->step,
        .branch = source->is_fork ? choose(from->branch, source, edge, step) : from->branch,
        .other = menus->marks[edge->step].latest,
        .named = from->named && !source->is_fork,
        .in_container =
            from->in_container || (step->is_visit && step->object->kind == ARTICY_CONTAINER),
        .name = from->name,
    };
    if (step->is_line) {
        return arrival;
    }
    if (!arrival.named) {
        name_branch(menus, &arrival, edge);
    }
    // Where no line is left to find, the containers are the choices, and each has its own menu.
    bool splits = reach == UP_TO_FORKS || (!step->reaches_line && arrival.in_container);
    arrival.stops = step->edge_count == 0 || menus->marks[edge->step].on_path ||
                    reach == FIRST_STEPS || (step->is_fork && splits);
    return arrival;
}

// Returns the arrival's number. A new one goes on the path, to be followed next.
static uint32_t add_arrival(ArticyMenus *menus, Arrival arrival)
{
    // A Condition's sides can meet again within one branch.
    for (uint32_t i = arrival.other; i != HS_NONE; i = menus->arrivals.at[i].other) {
        const Arrival *old = &menus->arrivals.at[i];
        menus->work++;
        if (old->branch == arrival.branch && old->stops == arrival.stops) {
            return i;
        }
    }
    uint32_t number = menus->arrivals.count;
    size_t room = (size_t)menus->nexts.count + menus->flow->steps.at[arrival.step].edge_count;
    arrival.first_next = menus->nexts.count;
    if (!articy_have(menus->flow->project,
                     HS_RESERVE(NULL, menus->nexts, room) &&
                         HS_RESERVE(NULL, menus->finished, (size_t)number + 1) &&
                         HS_PUSH(NULL, menus->arrivals, arrival) &&
                         HS_PUSH(NULL, menus->path, number))) {
        return HS_NONE;
    }
    if (number == 0 || (!arrival.stops && !menus->flow->steps.at[arrival.step].is_line)) {
        menus->nexts.count = (uint32_t)room;
        menus->marks[arrival.step].on_path = true;
    }
    if (number > 0) {
        menus->marks[arrival.step].latest = number;
    }
    menus->repeats += arrival.other != HS_NONE;
    menus->work += 10;
    return number;
}

static void forget_menu(ArticyMenus *menus)
{
    for (uint32_t i = 0; i < menus->arrivals.count; i++) {
        menus->marks[menus->arrivals.at[i].step] = (Mark){.latest = HS_NONE};
    }
    menus->arrivals.count = menus->nexts.count = menus->path.count = menus->finished.count = 0;
    menus->repeats = 0;
}

static bool is_too_much(const ArticyMenus *menus)
{
    return menus->repeats > MAX_REPEATS || menus->arrivals.count > MAX_ARRIVALS ||
           menus->work > MAX_WORK || (menus->repeats > 0 && menus->copies > MAX_COPIES);
}

// Returns false if the menu is too large at this reach, or memory ran out.
static bool follow_branches(ArticyMenus *menus, uint32_t fork, Reach reach)
{
    forget_menu(menus);
    Arrival start = {.step = fork, .branch = 0xCBF29CE484222325U, .other = HS_NONE};
    bool ok = add_arrival(menus, start) != HS_NONE;
    while (ok && menus->path.count > 0) {
        uint32_t number = menus->path.at[menus->path.count - 1];
        Arrival *at = &menus->arrivals.at[number];
        const ArticyStep *step = &menus->flow->steps.at[at->step];
        bool goes_on = number == 0 || (!at->stops && !step->is_line);
        if (!goes_on || at->next_count == step->edge_count) {
            menus->marks[at->step].on_path &= !goes_on;
            menus->finished.at[menus->finished.count++] = number;
            menus->path.count--;
            continue;
        }
        uint32_t slot = at->first_next + at->next_count;
        const ArticyEdge *edge = articy_edge(menus->flow, step, at->next_count++);
        uint32_t next = add_arrival(menus, arrive(menus, at, edge, reach));
        menus->nexts.at[slot] = next;
        ok = next != HS_NONE && (reach == FIRST_STEPS || !is_too_much(menus));
    }
    return ok;
}

static void link_nexts(ArticyMenus *menus, uint32_t node, const Arrival *arrival)
{
    for (uint32_t k = 0; k < arrival->next_count; k++) {
        uint32_t next = menus->nexts.at[arrival->first_next + k];
        articy_add_link(menus->nodes, node, menus->arrivals.at[next].node);
    }
}

static uint32_t own_node(ArticyMenus *menus, const Arrival *arrival)
{
    ArticyNodes *nodes = menus->nodes;
    const ArticyStep *step = &menus->flow->steps.at[arrival->step];
    bool is_option = arrival->stops || step->is_line;
    ArticyNode node = {
        .id = articy_format(nodes->project, "%s.%s.%012" PRIx64, step->id,
                            is_option ? "option" : "via",
                            (arrival->branch ^ arrival->branch >> 48) & 0xFFFFFFFFFFFFU),
        .step = arrival->step,
    };
    menus->copies++;
    if (!is_option) {
        nodes->forms[arrival->step].has_copy = true;
        uint32_t copy = articy_add_node(nodes, node);
        link_nexts(menus, copy, arrival);
        return copy;
    }
    node.role = ARTICY_OPTION;
    node.label = step->is_line ? articy_menu_text(nodes->project, step->object) : arrival->name;
    if (node.label.text == NULL) {
        node.label.text = step->edge_count == 0 ? "End" : "Continue";
    }
    return articy_add_lead_in(nodes, node);
}

static uint32_t shared_node(ArticyMenus *menus, const Arrival *arrival)
{
    uint32_t node = menus->nodes->forms[arrival->step].offered;
    if (node == HS_NONE) {
        node = articy_add_offered(menus->nodes, arrival->step);
        link_nexts(menus, node, arrival);
    }
    return node;
}

void articy_make_menu(ArticyMenus *menus, uint32_t fork)
{
    ArticyProject *project = menus->flow->project;
    if (!follow_branches(menus, fork, WHOLE_MENU)) {
        articy_warn(project, menus->flow->steps.at[fork].object, NULL,
                    "too many branches follow it for one menu, so they are offered fork by fork");
        if (!follow_branches(menus, fork, UP_TO_FORKS) &&
            !follow_branches(menus, fork, FIRST_STEPS)) {
            return;
        }
    }
    for (uint32_t i = 0; i + 1 < menus->finished.count; i++) {
        Arrival *arrival = &menus->arrivals.at[menus->finished.at[i]];
        uint32_t latest = menus->marks[arrival->step].latest;
        arrival->own = arrival->stops || menus->arrivals.at[latest].other != HS_NONE;
        for (uint32_t k = 0; k < arrival->next_count; k++) {
            arrival->own |= menus->arrivals.at[menus->nexts.at[arrival->first_next + k]].own;
        }
        arrival->node = arrival->own ? own_node(menus, arrival) : shared_node(menus, arrival);
    }
    link_nexts(menus, menus->nodes->forms[fork].plain, &menus->arrivals.at[0]);
    project->counts.menus++;
    if (menus->copies > 5 * MAX_COPIES) {
        articy_fail(project, "the flow's forks need more than %u nodes", 5 * MAX_COPIES);
    }
}
