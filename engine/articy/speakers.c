#include "articy/speakers.h"

#include "articy/objects.h"

#include <string.h>

#define MAX_VISITS 5000U // For one script.

// An object is two of these, its way in and its way out, since a container has lines between them.
typedef struct ArticySide {
    struct Source *sources;
    uint32_t mark; // Of the last search that came here.
} Side;

typedef struct Source {
    uint32_t side;
    struct Source *next;
} Source;

static uint32_t side_of(const ArticyProject *project, const ArticyObject *object, bool out)
{
    return 2 * (uint32_t)(object - project->objects.at) + out;
}

static void add_source(ArticyProject *project, uint32_t from, uint32_t to)
{
    Source *source = hs_arena_alloc(&project->arena, 1, sizeof *source);
    articy_have(project, source != NULL);
    if (source != NULL) {
        *source = (Source){from, project->sides[to].sources};
        project->sides[to].sources = source;
    }
}

static void add_wire(ArticyProject *project, uint32_t from, const cJSON *wire)
{
    const ArticyObject *target = articy_by_id(project, articy_string(wire, "Target"));
    if (target == NULL) {
        return;
    }
    bool out = false;
    const cJSON *pin = articy_first(target->properties, "OutputPins");
    for (uint32_t i = 0; pin != NULL && i < ARTICY_MAX_PINS; pin = pin->next, i++) {
        out |= strcmp(articy_string(pin, "Id"), articy_string(wire, "TargetPin")) == 0;
    }
    add_source(project, from, side_of(project, target, out));
}

static void add_wires(ArticyProject *project, const ArticyObject *object)
{
    bool passes = object->kind != ARTICY_CONTAINER;
    for (int out = 0; out < 2; out++) {
        const cJSON *pin = articy_first(object->properties, out ? "OutputPins" : "InputPins");
        for (; pin != NULL; pin = pin->next) {
            const cJSON *wire = articy_first(pin, "Connections");
            passes |= !out && wire == NULL;
            for (; wire != NULL; wire = wire->next) {
                add_wire(project, side_of(project, object, out), wire);
            }
        }
    }
    if (object->kind == ARTICY_JUMP) {
        add_wire(project, side_of(project, object, true), object->properties);
    }
    if (passes) {
        add_source(project, side_of(project, object, false), side_of(project, object, true));
    }
}

static bool make_sides(ArticyProject *project)
{
    if (project->sides == NULL) {
        project->sides = hs_arena_alloc(&project->arena, project->objects.count, 2 * sizeof(Side));
        for (uint32_t i = 0; project->sides != NULL && i < project->objects.count; i++) {
            if (articy_in_flow(&project->objects.at[i])) {
                add_wires(project, &project->objects.at[i]);
            }
        }
    }
    return articy_have(project, project->sides != NULL);
}

static bool is_on_output(ArticyScript script)
{
    const cJSON *pin = articy_first(script.owner->properties, "OutputPins");
    while (pin != NULL && hs_json_get(pin, "Text") != script.text) {
        pin = pin->next;
    }
    return pin != NULL;
}

// Returns false if there are too many.
static bool add_speaker(ArticyProject *project, ArticySpeakers *speakers, const ArticyObject *line)
{
    ArticyObject *speaker = articy_by_id(project, articy_string(line->properties, "Speaker"));
    for (int i = 0; i < speakers->count; i++) {
        if (speakers->at[i] == speaker) {
            return true;
        }
    }
    if (speakers->count == ARTICY_MAX_SPEAKERS) {
        return false;
    }
    speakers->at[speakers->count++] = speaker;
    return true;
}

// Goes back along the wires as far as the nearest lines.
ArticySpeakers articy_find_speakers(ArticyProject *project, ArticyScript script)
{
    ArticySpeakers speakers = {0};
    if (!make_sides(project)) {
        return speakers;
    }
    uint32_t queue[MAX_VISITS] = {side_of(project, script.owner, is_on_output(script))};
    uint32_t count = 1;
    uint32_t mark = project->sides[queue[0]].mark = ++project->speaker_searches;
    for (uint32_t i = 0; i < count; i++) {
        const ArticyObject *object = &project->objects.at[queue[i] / 2];
        bool is_line = object->kind == ARTICY_LINE;
        if (is_line && !add_speaker(project, &speakers, object)) {
            return (ArticySpeakers){0};
        }
        for (const Source *it = project->sides[queue[i]].sources; it != NULL && !is_line;
             it = it->next) {
            if (project->sides[it->side].mark == mark) {
                continue;
            }
            if (count == MAX_VISITS) {
                return (ArticySpeakers){0};
            }
            project->sides[it->side].mark = mark;
            queue[count++] = it->side;
        }
    }
    for (uint32_t i = 0; speakers.count > 1 && i < count; i++) {
        ArticyObject *object = &project->objects.at[queue[i] / 2];
        object->notes_speaker |= object->kind == ARTICY_LINE;
    }
    return speakers;
}
