// Tries a talk without having it: a second talk runs on the real world and is then taken back.
#include "dialogue/world.h"

// Runs the aside to its first line, menu or end.
static const HearsayBeat *try_aside(HearsayWorld *world)
{
    uint32_t mark = world->undo.count;
    uint32_t ending = world->ending;
    bool kept_undo = world->keep_undo;
    world->keep_undo = true;
    world->ending = 0;
    const HearsayBeat *beat = NULL;
    do {
        beat = hs_talk_next(world, &world->aside);
    } while (beat->kind == HEARSAY_EVENT);
    hs_undo_to(world, mark);
    world->keep_undo = kept_undo;
    world->ending = ending;
    return beat;
}

const HearsayBeat *hs_bark(HearsayWorld *world, const HsRole *role, uint32_t node)
{
    hs_talk_start(&world->aside, role, node);
    bool spoke = try_aside(world)->kind == HEARSAY_LINE;
    world->aside.beat.kind = HEARSAY_BARK;
    return spoke ? &world->aside.beat : NULL;
}

bool hearsay_menu_is_next(HearsayWorld *world)
{
    const HsTalk *talk = &world->talk;
    if (talk->phase != HS_LEAVING || world->ending != 0) {
        return talk->phase == HS_WAITING;
    }
    const HsConfig *config = talk->role->config;
    // A bark that is being delivered lies in the aside.
    if (world->read_only || world->group.delivering_bark ||
        !hs_talk_reserve(&world->aside, config->needs, config->nodes.count)) {
        return false;
    }
    hs_talk_wait_at(&world->aside, talk->role, talk->menu);
    world->aside.phase = HS_LEAVING;
    world->aside.node = talk->node;
    world->aside.failed = talk->failed;
    void (*on_enter)(void *, const HsRole *, uint32_t) = world->on_enter;
    world->on_enter = NULL; // Unlike a bark's, these nodes have not been seen.
    bool is_menu = try_aside(world)->kind == HEARSAY_MENU;
    world->on_enter = on_enter;
    return is_menu;
}
