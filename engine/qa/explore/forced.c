#include "qa/explore/forced.h"

#include "story/neighbours.h"
#include "story/regions.h"

// Each forced talk ties all that it depends on to every walk. Those that may end the story or move
// the hero do not count.
enum { MOST_FORCED = 8 };

// For each variable, how many actions read and write it.
typedef struct {
    uint32_t readers, writers;
} Use;

static Use *count_uses(HsExplorer *explorer)
{
    Use *uses = hs_explorer_scratch(explorer, 2 * (size_t)explorer->cell_count, sizeof *uses);
    for (uint32_t i = 0; uses != NULL && i < explorer->actions.count; i++) {
        const HsStoryAction *action = &explorer->actions.at[i];
        for (uint32_t k = 0; k < action->reads.count; k++) {
            uses[action->reads.at[k]].readers++;
        }
        for (uint32_t k = 0; k < action->writes.count; k++) {
            uses[action->writes.at[k]].writers++;
        }
    }
    return uses;
}

// Whether the talk changes nothing, or has to do with nothing but itself.
static bool is_harmless(const HsExplorer *explorer, const HsStoryAction *talk, const Use *uses)
{
    bool harmless = explorer->variables != NULL;
    for (uint32_t i = 0; harmless && i < talk->writes.count; i++) {
        uint32_t number = talk->writes.at[i];
        harmless = uses[number].readers == hs_has_number(&talk->reads, number) &&
                   !hs_has_number(&explorer->walk_reads, number);
    }
    for (uint32_t i = 0; harmless && talk->writes.count > 0 && i < talk->reads.count; i++) {
        uint32_t number = talk->reads.at[i];
        harmless = uses[number].writers == hs_has_number(&talk->writes, number);
    }
    return harmless;
}

static bool is_unavoidable(HsExplorer *explorer, const HsActor *actor)
{
    return actor->map != NULL && actor->trigger == HS_TRIGGER_TOUCH &&
           actor->entry_node != HS_NONE &&
           ((hs_is_stepped_on(actor) && hs_fills_a_passage(explorer->story, actor)) ||
            hs_touches_an_arrival(explorer->story, actor));
}

// Two on one spot would talk in turn, and the host's own starts would be a way round the talk.
static bool can_force(const HsExplorer *explorer, const HsSpeaker *speaker, const HsActors *forced)
{
    const HsActor *actor = speaker->actor;
    const HsWalls *walls = actor->map->walls;
    bool can = actor->behaviour == HS_STILL &&
               (speaker->action_count == 1 ||
                explorer->actions.at[speaker->first_action + 1].kind != HS_ACTION_TALK);
    for (uint32_t i = forced->count; can && i-- > 0 && forced->at[i]->map == actor->map;) {
        const HsActor *pair[] = {actor, forced->at[i]};
        for (int k = 0; k < 2; k++) {
            can &= !hs_span_has(hs_span_of(walls, hs_touch_box(pair[k])),
                                hs_snap(walls, hs_box_centre(pair[1 - k]->box)));
        }
    }
    return can;
}

void hs_find_forced_talks(HsExplorer *explorer)
{
    HsActors forced = {0};
    Use *uses = count_uses(explorer);
    uint32_t counted = 0;
    for (uint32_t i = 0; uses != NULL && i < explorer->speakers.count; i++) {
        HsSpeaker *speaker = &explorer->speakers.at[i];
        if (!is_unavoidable(explorer, speaker->actor)) {
            continue;
        }
        HsStoryAction *talk = &explorer->actions.at[speaker->first_action];
        bool is_grave = talk->may_end_story || talk->may_move_hero;
        if (!is_grave && is_harmless(explorer, talk, uses)) {
            continue;
        }
        speaker->touch = HS_TOUCH_TRUSTED;
        if ((is_grave || counted < MOST_FORCED) && can_force(explorer, speaker, &forced)) {
            counted += !is_grave;
            speaker->touch = HS_TOUCH_FORCED;
            talk->may_move_hero = true;
            PUSH(explorer, forced, speaker->actor);
        }
    }
    explorer->failed |= !hs_force_talks(explorer->story, &forced);
    hs_free(NULL, (void *)forced.at);
    hs_free(NULL, uses);
}
