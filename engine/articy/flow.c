#include "articy/flow.h"

#include "articy/objects.h"
#include "articy/templates.h"

#include <stdlib.h>
#include <string.h>

// The most steps that an object needs for itself and for each of its pins.
#define STEPS_PER_PART 8U

// Room was reserved, so steps do not move while an object is being built.
static ArticyStep *add_step(ArticyFlow *flow, ArticyObject *object, const char *id,
                            const char *suffix)
{
    ArticyStep *step = &flow->steps.at[flow->steps.count++];
    *step = (ArticyStep){
        .id = suffix != NULL ? articy_format(flow->project, "%s.%s", id, suffix) : id,
        .object = object,
        .copies = HS_NONE,
    };
    return step;
}

// All of a step's edges must be added together.
static void add_edge(ArticyFlow *flow, ArticyStep *from, ArticyEdge edge)
{
    from->first_edge = flow->edges.count - from->edge_count;
    edge.order = from->edge_count;
    from->edge_count += articy_have(flow->project, HS_PUSH(NULL, flow->edges, edge));
}

static void lead_to(ArticyFlow *flow, ArticyStep *from, const ArticyStep *to)
{
    add_edge(flow, from, (ArticyEdge){.step = (uint32_t)(to - flow->steps.at)});
}

static ArticyStep *follow_with(ArticyFlow *flow, ArticyStep *from, const char *id,
                               const char *suffix)
{
    ArticyStep *step = add_step(flow, from->object, id, suffix);
    lead_to(flow, from, step);
    return step;
}

static void add_wires(ArticyFlow *flow, ArticyStep *from, const cJSON *pin)
{
    for (const cJSON *it = articy_first(pin, "Connections"); it != NULL; it = it->next) {
        add_edge(flow, from, (ArticyEdge){.step = HS_NONE, .wire = it});
        from->pin = articy_string(pin, "Id");
    }
    from->is_fork = from->edge_count > 1;
}

static void name_pin(ArticyFlow *flow, const cJSON *pin, const ArticyStep *step)
{
    const char *id = articy_string(pin, "Id");
    if (hs_names_find(&flow->pins, id) != HS_NONE) {
        hs_json_report(&step->object->file->json, HS_ERROR, pin, "two pins have the Id %s", id);
    } else if (pin != NULL) {
        articy_have(flow->project,
                    HS_PUSH(NULL, flow->pin_steps, (uint32_t)(step - flow->steps.at)) &&
                        hs_names_add(&flow->pins, id) != HS_NONE);
    }
}

static ArticyScript pin_script(ArticyObject *object, const cJSON *pin)
{
    return (ArticyScript){.owner = object, .text = hs_json_get(pin, "Text")};
}

static bool is_never(const char *condition)
{
    return condition != NULL && strcmp(condition, "false") == 0;
}

// Puts a test on a step that has none yet. Returns the step that edges must then lead to.
static ArticyStep *guard(ArticyFlow *flow, ArticyStep *step, ArticyTest test)
{
    bool same = test.first == NULL || (test.second != NULL && strcmp(test.first, test.second) == 0);
    if (same || is_never(test.second)) {
        step->condition = test.first;
        return step;
    }
    if (is_never(test.first)) {
        step->condition = test.second;
        step->fallback = true;
        return step;
    }
    ArticyStep *head = add_step(flow, step->object, step->id, "either");
    ArticyStep *usual = follow_with(flow, head, step->id, "usual");
    ArticyStep *fallback = follow_with(flow, head, step->id, "fallback");
    usual->condition = test.first;
    fallback->condition = test.second;
    fallback->fallback = true;
    lead_to(flow, usual, step);
    lead_to(flow, fallback, step);
    return head;
}

// Puts a test before a step that keeps its own.
static ArticyStep *guard_before(ArticyFlow *flow, ArticyStep *step, const char *suffix,
                                ArticyTest test)
{
    ArticyStep *gate = add_step(flow, step->object, step->object->id, suffix);
    lead_to(flow, gate, step);
    return guard(flow, gate, test);
}

static ArticyTest both_tests(ArticyProject *project, ArticyTest a, ArticyTest b)
{
    return (ArticyTest){articy_both(project, a.first, b.first),
                        articy_both(project, a.second, b.second)};
}

// Only `holds` and `draws` are set.
static ArticyCondition pin_condition(ArticyFlow *flow, ArticyObject *object, const cJSON *pin,
                                     const ArticyTemplate *fields)
{
    ArticyCondition own = articy_condition(flow->project, pin_script(object, pin));
    return (ArticyCondition){.holds = both_tests(flow->project, own.holds, fields->run_test),
                             .draws = articy_then(flow->project, own.draws, fields->run_draws)};
}

// Puts a random condition on steps of its own before `step`: one to draw, then one to test.
static ArticyStep *draw_before(ArticyFlow *flow, ArticyStep *step, const cJSON *pin,
                               ArticyCondition condition)
{
    const char *id = articy_string(pin, "Id");
    ArticyStep *gate =
        guard_before(flow, step, articy_format(flow->project, "drawn.%s", id), condition.holds);
    ArticyStep *draw =
        add_step(flow, step->object, step->object->id, articy_format(flow->project, "draw.%s", id));
    draw->commands = condition.draws;
    lead_to(flow, draw, gate);
    return draw;
}

// Gives the object's own step its commands. Returns the step that the way on begins at.
static ArticyStep *act(ArticyFlow *flow, ArticyStep *step, const ArticyTemplate *fields)
{
    ArticyProject *project = flow->project;
    bool taken = fields->commands != NULL || (fields->has_record && !fields->record);
    const char *commands = fields->run_commands;
    if (step->object->kind == ARTICY_INSTRUCTION) {
        ArticyScript script = {step->object, hs_json_get(step->object->properties, "Expression"),
                               .visited = taken};
        commands = articy_then(project, articy_commands(project, script), commands);
    }
    step->is_visit = true;
    step->is_line = step->object->kind == ARTICY_LINE;
    step->has_record = fields->has_record;
    step->record = fields->record;
    step->commands = fields->commands;
    if (commands != NULL) {
        step = taken ? follow_with(flow, step, step->id, "run") : step;
        step->commands = commands;
    }
    return step;
}

static bool is_used(const ArticyStep *output)
{
    return output->edge_count > 0 || output->commands != NULL;
}

// Makes a step for each output pin, one after another, and returns how many.
static uint32_t add_outputs(ArticyFlow *flow, ArticyObject *object)
{
    uint32_t count = 0;
    for (const cJSON *pin = articy_first(object->properties, "OutputPins"); pin; pin = pin->next) {
        const char *suffix = articy_format(flow->project, "out.%s", articy_string(pin, "Id"));
        ArticyStep *step = add_step(flow, object, object->id, suffix);
        step->commands = articy_commands(flow->project, pin_script(object, pin));
        add_wires(flow, step, pin);
        name_pin(flow, pin, step);
        count++;
    }
    return count;
}

static void pass_to_outputs(ArticyFlow *flow, ArticyStep *from, const ArticyStep *outputs,
                            uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (is_used(&outputs[i])) {
            lead_to(flow, from, &outputs[i]);
        }
    }
    from->is_fork = from->edge_count > 1;
}

static const cJSON *first_wired_input(const ArticyObject *object)
{
    const cJSON *first = articy_first(object->properties, "InputPins");
    for (const cJSON *pin = first; pin != NULL; pin = pin->next) {
        if (articy_first(pin, "Connections") != NULL) {
            return pin;
        }
    }
    return first;
}

// Each input pin is a way in of its own, and the first wired one has the container's Id.
static void add_container(ArticyFlow *flow, ArticyObject *object, const ArticyTemplate *fields)
{
    ArticyProject *project = flow->project;
    const ArticyStep *outputs = &flow->steps.at[flow->steps.count];
    uint32_t output_count = add_outputs(flow, object);
    const cJSON *start = first_wired_input(object);
    const cJSON *pin = articy_first(object->properties, "InputPins");
    do {
        const char *suffix =
            pin == start ? NULL : articy_format(project, "in.%s", articy_string(pin, "Id"));
        ArticyStep *step = add_step(flow, object, object->id, suffix);
        ArticyTest own = {fields->condition, fields->condition};
        ArticyCondition condition = pin_condition(flow, object, pin, fields);
        name_pin(flow, pin,
                 condition.draws != NULL
                     ? draw_before(flow, guard(flow, step, own), pin, condition)
                     : guard(flow, step, both_tests(project, condition.holds, own)));
        step = act(flow, step, fields);
        add_wires(flow, step, pin);
        if (step->edge_count == 0) {
            pass_to_outputs(flow, step, outputs, output_count);
        }
        pin = pin != NULL ? pin->next : NULL;
    } while (pin != NULL);
}

static void add_inputs(ArticyFlow *flow, ArticyStep *step, const ArticyTemplate *fields)
{
    ArticyObject *object = step->object;
    const cJSON *first = articy_first(object->properties, "InputPins");
    step->condition = fields->condition;
    for (const cJSON *pin = first; pin != NULL; pin = pin->next) {
        ArticyCondition condition = pin_condition(flow, object, pin, fields);
        ArticyTest test = condition.holds;
        ArticyStep *head = step;
        if (condition.draws != NULL) {
            head = draw_before(flow, step, pin, condition);
        } else if (test.first != NULL && first->next != NULL) {
            const char *suffix = articy_format(flow->project, "in.%s", articy_string(pin, "Id"));
            head = guard_before(flow, step, suffix, test);
        } else if (test.first != NULL) {
            head = step->condition != NULL ? guard_before(flow, step, "in", test)
                                           : guard(flow, step, test);
        }
        name_pin(flow, pin, head);
    }
}

static void add_sides(ArticyFlow *flow, ArticyStep *step)
{
    ArticyObject *object = step->object;
    ArticyScript script = {object, hs_json_get(object->properties, "Expression"), .visited = true};
    ArticyCondition condition = articy_condition(flow->project, script);
    const cJSON *pin = articy_first(object->properties, "OutputPins");
    const ArticyStep *heads[2];
    if (condition.draws != NULL) {
        step = follow_with(flow, step, object->id, "draw");
        step->commands = condition.draws;
    }
    for (int i = 0; i < 2; i++) {
        ArticyStep *side = add_step(flow, object, object->id, i == 0 ? "true" : "false");
        side->commands = articy_commands(flow->project, pin_script(object, pin));
        add_wires(flow, side, pin);
        heads[i] = guard(flow, side, i == 0 ? condition.holds : condition.fails);
        pin = pin != NULL ? pin->next : NULL;
    }
    if (pin != NULL) {
        articy_warn(flow->project, object, pin, "a Condition's third output pin is never taken");
    }
    lead_to(flow, step, heads[0]);
    lead_to(flow, step, heads[1]);
}

static void add_way_out(ArticyFlow *flow, ArticyStep *step)
{
    ArticyObject *object = step->object;
    const cJSON *pin = articy_first(object->properties, "OutputPins");
    if (object->kind == ARTICY_JUMP) {
        add_edge(flow, step, (ArticyEdge){.step = HS_NONE, .wire = object->properties});
    } else if (object->kind == ARTICY_CONDITION) {
        add_sides(flow, step);
    } else if (pin != NULL && pin->next != NULL) {
        const ArticyStep *outputs = &flow->steps.at[flow->steps.count];
        pass_to_outputs(flow, step, outputs, add_outputs(flow, object));
    } else {
        const char *commands = articy_commands(flow->project, pin_script(object, pin));
        if (commands != NULL) {
            step = follow_with(flow, step, object->id, "out");
            step->commands = commands;
        }
        add_wires(flow, step, pin);
    }
}

static void add_object(ArticyFlow *flow, ArticyObject *object)
{
    size_t inputs = (size_t)cJSON_GetArraySize(hs_json_get(object->properties, "InputPins"));
    size_t outputs = (size_t)cJSON_GetArraySize(hs_json_get(object->properties, "OutputPins"));
    if (inputs > ARTICY_MAX_PINS || outputs > ARTICY_MAX_PINS) {
        hs_json_report(&object->file->json, HS_ERROR, object->model,
                       "%s has more than %u pins on one side", object->id, ARTICY_MAX_PINS);
        return;
    }
    size_t room = flow->steps.count + STEPS_PER_PART * (2 + inputs + outputs);
    if (!articy_have(flow->project, HS_RESERVE(NULL, flow->steps, room))) {
        return;
    }
    ArticyTemplate fields = articy_template(flow->project, object);
    if (object->kind == ARTICY_CONTAINER) {
        add_container(flow, object, &fields);
        return;
    }
    ArticyStep *step = add_step(flow, object, object->id, NULL);
    add_inputs(flow, step, &fields);
    add_way_out(flow, act(flow, step, &fields));
}

static void find_target(ArticyFlow *flow, const ArticyStep *from, ArticyEdge *edge)
{
    const char *pin = articy_string(edge->wire, "TargetPin");
    const char *id = articy_string(edge->wire, "Target");
    const ArticyObject *target = articy_by_id(flow->project, id);
    if (!articy_is_set(pin) && target != NULL) {
        pin = articy_string(first_wired_input(target), "Id");
    }
    uint32_t number = hs_names_find(&flow->pins, pin);
    if (number != HS_NONE) {
        edge->step = flow->pin_steps.at[number];
        edge->y = flow->steps.at[edge->step].object->y;
    } else if (articy_is_set(id) || articy_is_set(pin)) {
        articy_warn(
            flow->project, from->object, edge->wire,
            "it leads to the pin %s of %s, which is not in the export, so that way ends here", pin,
            id);
    } else {
        articy_warn(flow->project, from->object, edge->wire,
                    "it has no target, so that way ends here");
    }
}

static int compare_edges(const void *left, const void *right)
{
    const ArticyEdge *a = left;
    const ArticyEdge *b = right;
    if (a->y != b->y) {
        return a->y < b->y ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

// Leaves each step with one edge for each target that exists, from top to bottom.
static void join_wires(ArticyFlow *flow)
{
    uint32_t *last_source = hs_alloc(NULL, flow->steps.count + 1, sizeof *last_source);
    articy_have(flow->project, last_source != NULL);
    for (uint32_t i = 0; last_source != NULL && i < flow->steps.count; i++) {
        ArticyStep *step = &flow->steps.at[i];
        uint32_t kept = 0;
        for (uint32_t k = 0; k < step->edge_count; k++) {
            ArticyEdge edge = *articy_edge(flow, step, k);
            if (edge.wire != NULL) {
                find_target(flow, step, &edge);
            }
            if (edge.step != HS_NONE && last_source[edge.step] != i + 1) {
                last_source[edge.step] = i + 1;
                *articy_edge(flow, step, kept++) = edge;
            }
        }
        step->edge_count = kept;
        step->is_fork = step->is_fork && kept > 1;
        if (step->is_fork) {
            qsort(articy_edge(flow, step, 0), kept, sizeof(ArticyEdge), compare_edges);
        }
    }
    hs_free(NULL, last_source);
}

bool articy_build_flow(ArticyFlow *flow)
{
    ArticyProject *project = flow->project;
    articy_check_template_scripts(project);
    for (uint32_t i = 0; i < project->objects.count && project->problems->errors == 0; i++) {
        if (articy_in_flow(&project->objects.at[i])) {
            add_object(flow, &project->objects.at[i]);
        }
    }
    if (project->problems->errors > 0) {
        return false;
    }
    if (flow->steps.count == 0) {
        return articy_fail(project, "the export has no flow: no dialogue, fragment or hub");
    }
    join_wires(flow);
    return project->problems->errors == 0;
}

void articy_free_flow(ArticyFlow *flow)
{
    hs_free(NULL, flow->steps.at);
    hs_free(NULL, flow->edges.at);
    hs_free(NULL, flow->copies.at);
    hs_free(NULL, flow->pin_steps.at);
    hs_names_free(&flow->pins);
}
