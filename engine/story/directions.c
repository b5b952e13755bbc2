#include "story/directions.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const names[HS_DIRECT_NOTHING] = {
    "walk",   "put",  "show", "hide",  "face",  "pose",  "emote",
    "camera", "fade", "wait", "sound", "music", "shake", "goto",
};

HsDirectionKind hs_direction_kind(const char *event)
{
    int kind = 0;
    while (kind < HS_DIRECT_NOTHING && strcmp(names[kind], event) != 0) {
        kind++;
    }
    return (HsDirectionKind)kind;
}

static double number_of(HearsayValue value)
{
    if (value.type != HEARSAY_STRING) {
        return hearsay_number(value);
    }
    char *end = NULL;
    double number = strtod(value.string, &end);
    return end != value.string && *end == '\0' ? number : NAN;
}

HsDirection hs_read_direction(const HearsayEvent *event)
{
    HsDirection direction = {.kind = hs_direction_kind(event->name),
                             .count = event->count,
                             .number = event->count > 0 ? number_of(event->values[0]) : NAN};
    for (size_t i = 0; i < event->count && i < HS_DIRECTION_WORDS; i++) {
        HearsayValue value = event->values[i];
        direction.words[i] = value.type == HEARSAY_STRING ? value.string : NULL;
    }
    return direction;
}

HsDirection hs_compiled_direction(const HsProgram *program, const HsCommand *emit)
{
    HsDirection direction = {
        .kind = hs_direction_kind(hs_program_string(program, (uint32_t)emit->target)),
        .number = NAN};
    for (const HsCommand *at = emit; !at->last && (++at)->verb == HS_EMIT_VALUE;) {
        HsExpr value = program->code.exprs.at[at->value];
        if (value.op == HS_STRING && direction.count < HS_DIRECTION_WORDS) {
            direction.words[direction.count] = hs_program_string(program, (uint32_t)value.a);
        }
        direction.count++;
    }
    return direction;
}

bool hs_node_has_direction(const HsProgram *program, uint32_t node, HsDirectionKind kind)
{
    for (uint32_t i = program->nodes.at[node].commands; i != HS_NONE;) {
        const HsCommand *command = &program->code.commands.at[i];
        if (command->verb == HS_EMIT && hs_compiled_direction(program, command).kind == kind) {
            return true;
        }
        i = command->last ? HS_NONE : i + 1;
    }
    return false;
}

int hs_side_named(const char *name)
{
    static const char *const sides[] = {"down", "left", "right", "up"};
    for (int i = 0; i < (int)HS_COUNT(sides) && name != NULL; i++) {
        if (hs_same_word(sides[i], name)) {
            return i;
        }
    }
    return -1;
}

const HsMapObject *hs_find_mark(const HsStoryMap *map, const char *name)
{
    const HsMap *tiled = map->tiled;
    for (uint32_t i = 0; i < tiled->objects.count && name != NULL && name[0] != '\0'; i++) {
        if (hs_same_word(tiled->objects.at[i].name, name)) {
            return &tiled->objects.at[i];
        }
    }
    return NULL;
}

HsDestination hs_destination(const HsStory *story, const HsDirection *direction)
{
    const char *const *words = direction->words;
    const HsStoryMap *map = direction->kind == HS_DIRECT_GOTO && words[0] != NULL && words[0][0]
                                ? hs_find_map(story, words[0])
                                : NULL;
    if (map == NULL || direction->count == 1) {
        return (HsDestination){map, map != NULL ? map->start : NULL};
    }
    const HsSpawn *spawn = words[1] != NULL ? hs_find_spawn(map, words[1]) : NULL;
    return (HsDestination){spawn != NULL ? map : NULL, spawn};
}

bool hs_story_follow(HsStory *story, const HearsayBeat *beat)
{
    if (beat->kind != HEARSAY_EVENT) {
        return false;
    }
    HsDirection direction = hs_read_direction(&beat->event);
    HsDestination to = hs_destination(story, &direction);
    if (to.map != NULL) {
        hs_story_enter(story, to.map, to.spawn);
    }
    return to.map != NULL;
}
