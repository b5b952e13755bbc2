// Plays every move that a state allows, undoing each before the next.
#include "qa/explore/search.h"

// ---- Places ----

static uint32_t *find_place_slot(const HsSearch *search, HsStanding place)
{
    uint32_t hash =
        ((place.spot * 31 + place.speaker) * 1021 + 2 * place.menu.node + place.menu.fail);
    for (uint32_t i = (uint32_t)(hash * 0x9E3779B97F4A7C15U >> 32);; i++) {
        uint32_t *slot = &search->place_slots[i & search->place_mask];
        const HsStanding *known = *slot != 0 ? &search->places.at[*slot - 1] : NULL;
        if (known == NULL ||
            (known->menu.node == place.menu.node && known->spot == place.spot &&
             known->speaker == place.speaker && known->menu.fail == place.menu.fail)) {
            return slot;
        }
    }
}

static bool grow_places(HsSearch *search)
{
    uint32_t size = 4 * (search->place_mask + 1);
    uint32_t *slots = hs_alloc(NULL, size, sizeof *slots);
    if (slots == NULL || !HS_RESERVE(NULL, search->places, size / 4)) {
        hs_free(NULL, slots);
        return false;
    }
    hs_free(NULL, search->place_slots);
    search->place_slots = slots;
    search->place_mask = size - 1;
    for (uint32_t i = 0; i < search->places.count; i++) {
        *find_place_slot(search, search->places.at[i]) = i + 1;
    }
    return true;
}

static uint32_t number_place(HsSearch *search, HsStanding place)
{
    if (4 * search->places.count >= search->place_mask && !grow_places(search)) {
        return HS_NONE;
    }
    uint32_t *slot = find_place_slot(search, place);
    if (*slot == 0) {
        search->places.at[search->places.count++] = place;
        *slot = search->places.count;
    }
    return *slot - 1;
}

uint32_t hs_resting_place(HsSearch *search, uint32_t spot)
{
    const HsReach *reach = spot != HS_NONE ? hs_reach(search->explorer->story, spot) : NULL;
    if (spot != HS_NONE && reach == NULL) {
        return HS_NONE;
    }
    return number_place(
        search, (HsStanding){.spot = reach != NULL ? reach->region : HS_NONE, .speaker = HS_NONE});
}

// ---- Moves ----

// Shows the visitor the move just made by a hero at `spot`, then takes it back.
static bool finish_move(HsSearch *search, HsStop stop, uint32_t spot, uint32_t speaker,
                        HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = search->explorer;
    uint32_t place = 0;
    if (stop == HS_AT_MENU) {
        place = number_place(search, (HsStanding){spot, speaker, explorer->world->talk.menu});
    } else if (stop == HS_AT_REST) {
        place = hs_resting_place(search, spot);
    }
    explorer->failed |= place == HS_NONE;
    bool goes_on = !explorer->failed && visitor(search, stop, place);
    hs_undo_to(explorer->world, 0);
    return goes_on;
}

static bool play_thread(HsSearch *search, uint32_t number, uint32_t spot, HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = search->explorer;
    const HsThread *thread = &explorer->threads.at[number];
    if (thread->kind == HS_THREAD_TALK) {
        return finish_move(search, hs_start_thread(explorer, number), spot, thread->speaker,
                           visitor);
    }
    if (thread->kind == HS_THREAD_NEAR) {
        hs_come_near(explorer, thread);
    }
    bool goes_on = true;
    if (thread->kind == HS_THREAD_HOST) {
        const HsHostFlag *flag = &explorer->story->host_flags.at[thread->node];
        for (uint32_t i = 0; goes_on && i < flag->values.count; i++) {
            hs_set_host_flag(explorer, flag, i);
            goes_on = finish_move(search, HS_AT_REST, spot, HS_NONE, visitor);
        }
    }
    return goes_on;
}

static bool approach(HsSearch *search, HsReachedActor reached, HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = search->explorer;
    const HsSpeaker *speaker = &explorer->speakers.at[hs_speaker_of(explorer, reached.actor)];
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < speaker->thread_count; i++) {
        uint32_t thread = speaker->first_thread + i;
        goes_on = !explorer->threads.at[thread].in_hand ||
                  !hs_rule_holds(explorer->story, reached.actor->present_if) ||
                  play_thread(search, thread, reached.spot, visitor);
    }
    return goes_on;
}

static bool walk_about(HsSearch *search, uint32_t spot, HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = search->explorer;
    const HsReach *reach = hs_reach(explorer->story, spot);
    explorer->failed |= reach == NULL;
    bool goes_on = reach != NULL;
    for (uint32_t i = 0; goes_on && i < reach->actors.count; i++) {
        goes_on = approach(search, reach->actors.at[i], visitor);
    }
    for (uint32_t i = 0; goes_on && i < reach->doors.count; i++) {
        explorer->move = (HsMove){.kind = HS_MOVE_DOOR, .subject = reach->doors.at[i].door};
        explorer->last.config = NULL;
        goes_on = finish_move(search, HS_AT_REST, reach->doors.at[i].spot, HS_NONE, visitor);
    }
    return goes_on;
}

// Works out the menu and keeps a copy.
static bool open_menu(HsSearch *search, HsStanding place)
{
    HsExplorer *explorer = search->explorer;
    HsTalk *talk = &explorer->world->talk;
    hs_talk_wait_at(talk, explorer->speakers.at[place.speaker].role, place.menu);
    const HearsayBeat *beat = hs_talk_next(explorer->world, talk);
    explorer->failed |= beat->kind != HEARSAY_MENU; // It was one before, so memory ran out.
    search->menu.count = search->passes.count = search->choices.count = 0;
    for (uint32_t i = 0; i < talk->passes.count; i++) {
        PUSH(explorer, search->passes, talk->passes.at[i]);
    }
    for (uint32_t i = 0; !explorer->failed && i < talk->candidates.count; i++) {
        HearsayDiceMode ways[2];
        uint32_t count = hs_ways_to_roll(explorer->world, i, ways);
        PUSH(explorer, search->menu, talk->candidates.at[i]);
        for (uint32_t k = 0; k < count; k++) {
            PUSH(explorer, search->choices, (HsMove){.dice = (uint8_t)ways[k], .index = i});
        }
    }
    return !explorer->failed;
}

static bool answer_menu(HsSearch *search, HsStanding place, HsEdgeVisitor *visitor)
{
    HsExplorer *explorer = search->explorer;
    const HsSpeaker *speaker = &explorer->speakers.at[place.speaker];
    HsTalk *talk = &explorer->world->talk;
    bool goes_on = open_menu(search, place);
    for (uint32_t i = 0; goes_on && i < search->choices.count; i++) {
        HsMove choice = search->choices.at[i];
        hs_talk_wait_at(talk, speaker->role, place.menu);
        talk->candidates.at[0] = search->menu.at[choice.index];
        for (uint32_t k = talk->candidates.at[0].pass; k != HS_NONE;
             k = talk->passes.at[k].parent) {
            talk->passes.at[k] = search->passes.at[k];
        }
        HsStop stop = hs_choose_option(explorer, speaker, 0, choice.dice);
        goes_on = finish_move(search, stop, place.spot, place.speaker, visitor);
    }
    return goes_on;
}

bool hs_expand(HsSearch *search, uint32_t state, HsEdgeVisitor *visitor)
{
    HsStanding place = search->places.at[hs_state_place(&search->states, state)];
    hs_load_state(&search->states, state);
    search->explorer->state = state;
    if (place.speaker != HS_NONE) {
        return answer_menu(search, place, visitor);
    }
    bool goes_on = place.spot == HS_NONE || walk_about(search, place.spot, visitor);
    for (uint32_t i = 0; goes_on && i < search->anywhere.count; i++) {
        goes_on = play_thread(search, search->anywhere.at[i], place.spot, visitor);
    }
    return goes_on;
}
