#include "runtime/dry_run.h"

#include "runtime/entities.h"
#include "runtime/explain.h"
#include "runtime/lookahead.h"
#include "runtime/talk.h"

// What a dry run must put back.
typedef struct {
    uint64_t dice_state, version;
    uint32_t undo, ending, next_forced;
    bool keep_undo;
} Checkpoint;

static Checkpoint begin_dry_run(HearsayWorld *world)
{
    Checkpoint before = {world->dice_state, world->version,     world->undo.count,
                         world->ending,     world->next_forced, world->keep_undo};
    world->keep_undo = true;
    world->ending = 0;
    return before;
}

static void end_dry_run(HearsayWorld *world, Checkpoint before)
{
    hs_undo_to(world, before.undo);
    world->dice_state = before.dice_state;
    world->version = before.version;
    world->ending = before.ending;
    world->next_forced = before.next_forced;
    world->keep_undo = before.keep_undo;
}

const HearsayBeat *hs_bark(HearsayWorld *world, const HsBinding *binding, uint32_t node)
{
    HsTalk *talk = &world->dry_run;
    if (binding->program->has_calls && !hs_talk_reserve(talk, world->capacity, world->most_nodes)) {
        return NULL;
    }
    Checkpoint before = begin_dry_run(world);
    world->barking = true;
    hs_talk_start(talk, binding, node);
    while (hs_talk_next(world, talk)->kind == HEARSAY_EVENT) {
    }
    world->barking = false;
    end_dry_run(world, before);
    bool spoke = talk->beat.kind == HEARSAY_LINE;
    talk->beat.kind = HEARSAY_BARK;
    return spoke ? &talk->beat : NULL;
}

// Puts the dry run where the main talk is. Returns NULL if it cannot be used now.
static HsTalk *copy_main_talk(HearsayWorld *world)
{
    const HsTalk *talk = &world->talk;
    HsTalk *copy = &world->dry_run;
    // A bark that is being delivered lies in the dry run.
    if (world->read_only || world->group.delivering_bark ||
        !hs_talk_reserve(copy, world->capacity, world->most_nodes) ||
        !HS_TALK_GROW(copy, copy->frames, talk->frames.count) ||
        !HS_TALK_GROW(copy, copy->draws, talk->draws.count)) {
        return NULL;
    }
    hs_talk_wait_at(copy, talk->binding, talk->menu);
    copy->phase = talk->phase;
    copy->node = talk->node;
    copy->failed = talk->failed;
    for (; copy->frames.count < talk->frames.count; copy->frames.count++) {
        copy->frames.at[copy->frames.count] = talk->frames.at[copy->frames.count];
    }
    for (; copy->draws.count < talk->draws.count; copy->draws.count++) {
        copy->draws.at[copy->draws.count] = talk->draws.at[copy->draws.count];
    }
    return copy;
}

bool hearsay_menu_is_next(HearsayWorld *world)
{
    if (world->talk.phase != HS_LEAVING || world->ending != 0) {
        return world->talk.phase == HS_WAITING && world->ending == 0;
    }
    HsTalk *talk = copy_main_talk(world);
    if (talk == NULL) {
        return false;
    }
    HsEnterHook *on_enter = world->on_enter;
    world->on_enter = NULL; // Unlike a bark's, these nodes have not been seen.
    Checkpoint before = begin_dry_run(world);
    // After format 1, what the host does at an event may decide what follows it.
    while (hs_talk_next(world, talk)->kind == HEARSAY_EVENT &&
           !talk->binding->program->has_markup) {
    }
    end_dry_run(world, before);
    world->on_enter = on_enter;
    return talk->beat.kind == HEARSAY_MENU;
}

// Whether the open menu offers the option or hides it, and if it hides it, adds why. The silent
// nodes on the way to an option may have changed the flags that it reads.
static bool ask_open_menu(HearsayWorld *world, const char *id, HsBuffer *why)
{
    HsTalk *talk = copy_main_talk(world);
    if (talk == NULL) {
        return false;
    }
    Checkpoint before = begin_dry_run(world);
    bool is_menu = hs_decide(world, talk, talk->menu, true) == HS_FOUND_MENU;
    end_dry_run(world, before);
    talk->notes.shown = true;
    for (uint32_t i = 0; is_menu && i < talk->candidates.count; i++) {
        if (strcmp(hs_node_id(talk->binding->program, talk->candidates.at[i].node), id) == 0) {
            return true;
        }
    }
    for (uint32_t i = 0; is_menu && i < talk->notes.list.count; i++) {
        const HearsayHidden *note = &talk->notes.list.at[i];
        if (note->is_option && strcmp(note->node, id) == 0) {
            hs_buffer_put(why, note->reason);
            return true;
        }
    }
    return false;
}

HearsayStatus hearsay_why_hidden(HearsayWorld *world, const char *entity, const char *node,
                                 const char **reason)
{
    hs_begin_call(world, false);
    const HsBinding *binding = hs_is_talking(&world->talk) ? world->talk.binding : NULL;
    bool in_talk =
        binding != NULL && entity != NULL && node != NULL && strcmp(binding->name, entity) == 0;
    uint32_t number = in_talk ? hs_find_id(binding->program, node) : HS_NONE;
    bool at_menu = number != HS_NONE && world->talk.phase == HS_WAITING;
    HsBuffer why = {.allocator = &world->allocator};
    HearsayStatus status =
        number != HS_NONE ? HEARSAY_OK : hs_find_node(world, entity, node, &binding, &number);
    if (status == HEARSAY_OK &&
        !(at_menu && ask_open_menu(world, hs_node_id(binding->program, number), &why))) {
        hs_describe_hidden(world, binding, number, &why);
    }
    status = why.failed ? hs_no_memory(world) : status;
    hs_buffer_free(&world->why_text);
    world->why_text = why;
    if (reason != NULL) {
        *reason = status == HEARSAY_OK ? why.text : NULL;
    }
    return status;
}
