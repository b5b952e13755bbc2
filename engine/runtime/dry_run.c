#include "runtime/dry_run.h"

#include "runtime/talk.h"

// Runs the dry run to its first line, menu or end.
static const HearsayBeat *run_and_undo(HearsayWorld *world)
{
    uint32_t mark = world->undo.count;
    uint32_t ending = world->ending;
    bool kept_undo = world->keep_undo;
    world->keep_undo = true;
    world->ending = 0;
    const HearsayBeat *beat = NULL;
    do {
        beat = hs_talk_next(world, &world->dry_run);
    } while (beat->kind == HEARSAY_EVENT);
    hs_undo_to(world, mark);
    world->keep_undo = kept_undo;
    world->ending = ending;
    return beat;
}

const HearsayBeat *hs_bark(HearsayWorld *world, const HsBinding *binding, uint32_t node)
{
    hs_talk_start(&world->dry_run, binding, node);
    bool spoke = run_and_undo(world)->kind == HEARSAY_LINE;
    world->dry_run.beat.kind = HEARSAY_BARK;
    return spoke ? &world->dry_run.beat : NULL;
}

bool hearsay_menu_is_next(HearsayWorld *world)
{
    const HsTalk *talk = &world->talk;
    if (talk->phase != HS_LEAVING || world->ending != 0) {
        return talk->phase == HS_WAITING;
    }
    const HsProgram *program = talk->binding->program;
    // A bark that is being delivered lies in the dry run.
    if (world->read_only || world->group.delivering_bark ||
        !hs_talk_reserve(&world->dry_run, program->capacity, program->nodes.count)) {
        return false;
    }
    hs_talk_wait_at(&world->dry_run, talk->binding, talk->menu);
    world->dry_run.phase = HS_LEAVING;
    world->dry_run.node = talk->node;
    world->dry_run.failed = talk->failed;
    HsEnterHook *on_enter = world->on_enter;
    world->on_enter = NULL; // Unlike a bark's, these nodes have not been seen.
    bool is_menu = run_and_undo(world)->kind == HEARSAY_MENU;
    world->on_enter = on_enter;
    return is_menu;
}
