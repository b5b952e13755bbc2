#include "game/ui/hud.h"

#include "game/ui/hud_view.h"
#include "game/ui/markup.h"

#include <string.h>

void hud_free(Hud *hud)
{
    for (int i = 0; i < MAX_BUBBLES; i++) {
        hs_buffer_free(&hud->bubbles[i].words);
        markup_free(&hud->bubbles[i].styles);
    }
    hs_free(NULL, hud->seen.at);
    hs_buffer_free(&hud->alarm);
    *hud = (Hud){0};
}

static void notify(Hud *hud, Notice notice, const char *sound)
{
    if (hud->notice_count < MAX_NOTICES) {
        hud->notices[hud->notice_count++] = notice;
    }
    ui_sound(hud->ui, sound, notice.change < 0 ? 80 : 100);
}

// Returns the place in `seen` after the last of them.
static int32_t *compare_tasks(Hud *hud, const Entries *tasks, int32_t *seen, bool quietly)
{
    for (uint32_t i = 0; i < tasks->count; i++, seen++) {
        const Entry *task = &tasks->at[i];
        TaskState state = story_task(hud->story, task);
        // A lead that was settled before it was ever given is no news, nor is a clue that is spent.
        bool is_news = state == TASK_OPEN ? *seen != TASK_OPEN
                                          : state == TASK_DONE && *seen == TASK_OPEN &&
                                                tasks == &hud->data->journal;
        if (!quietly && is_news) {
            Notice notice = {task, .kind = state == TASK_OPEN ? NOTICE_NEW_TASK : NOTICE_TASK_DONE};
            notify(hud, notice, "journal");
        }
        *seen = (int32_t)state;
    }
    return seen;
}

static void compare_with_world(Hud *hud, bool quietly, bool talking)
{
    const GameData *data = hud->data;
    if (!HS_RESERVE(NULL, hud->seen,
                    data->items.count + data->journal.count + data->testimony.count +
                        data->evidence.count)) {
        return;
    }
    int32_t *seen = hud->seen.at;
    for (uint32_t i = 0; i < data->items.count; i++, seen++) {
        const Entry *item = &data->items.at[i];
        int32_t amount = SDL_max(0, story_amount(hud->story, item));
        if (!quietly && amount != *seen) {
            notify(hud, (Notice){item, NOTICE_ITEM, .change = (int64_t)amount - *seen}, "item");
        }
        *seen = amount;
    }
    // News of leads waits until the talk is over, so that it covers no scene.
    seen = talking ? seen + data->journal.count : compare_tasks(hud, &data->journal, seen, quietly);
    seen = compare_tasks(hud, &data->testimony, seen, quietly);
    compare_tasks(hud, &data->evidence, seen, quietly);
    int32_t health = data->health.key != NULL ? story_amount(hud->story, &data->health) : 0;
    hud->hurt_ticks = !quietly && health < hud->health ? 48 : hud->hurt_ticks;
    hud->health = health;
}

void hud_sync(Hud *hud)
{
    hud->notice_count = 0;
    hud->fight = (Fight){0};
    hud_clear_bubbles(hud);
    compare_with_world(hud, true, false);
}

void hud_settle(Hud *hud)
{
    hud->place_ticks = hud->place_ticks > PLACE_TICKS / 2 ? PLACE_TICKS / 2 : 0;
    for (int i = 0; i < hud->notice_count; i++) {
        hud->notices[i].ticks = NOTICE_TICKS / 2;
    }
}

static void age_notices(Hud *hud)
{
    for (int i = 0; i < hud_notices_shown(hud); i++) {
        hud->notices[i].ticks++;
    }
    if (hud->notice_count > 0 && hud->notices[0].ticks > NOTICE_TICKS) {
        memmove(hud->notices, hud->notices + 1, (size_t)--hud->notice_count * sizeof(Notice));
    }
}

void hud_update(Hud *hud, bool talking)
{
    fight_update(&hud->fight, hud->data, hud->story, talking);
    compare_with_world(hud, false, talking);
    age_notices(hud);
    for (int i = 0; i < MAX_BUBBLES; i++) {
        hud->bubbles[i].ticks -= hud->bubbles[i].ticks > 0;
    }
    hud->place_ticks -= hud->place_ticks > 0;
    hud->hurt_ticks -= hud->hurt_ticks > 0;
    hud->hint_ticks -= hud->hint_ticks > 0 && !talking;
}

void hud_tell(Hud *hud, const char *text)
{
    hud->message = (Entry){.text = tr(hud->ui, text)};
    notify(hud, (Notice){&hud->message, .kind = NOTICE_MESSAGE}, "journal");
}

void hud_bark(Hud *hud, const char *entity, const HearsayBeat *bark)
{
    const HsActor *actor = hs_find_character(hud->story, entity);
    if (actor == NULL) {
        return;
    }
    // The new bubble replaces the entity's last, or else the one that is nearest its end.
    Bubble *bubble = &hud->bubbles[0];
    for (int i = 1; i < MAX_BUBBLES && bubble->actor != actor; i++) {
        Bubble *other = &hud->bubbles[i];
        bubble = other->actor == actor || other->ticks < bubble->ticks ? other : bubble;
    }
    bubble->actor = actor;
    set_text(&bubble->words, bark->line.words);
    markup_read(&bubble->styles, hud->story->world, bark, 0);
    bubble->ticks = 130 + (int)SDL_min(bubble->words.length * 2, 240);
    hud_place_bubble(hud, bubble);
}

void hud_clear_bubbles(Hud *hud)
{
    for (int i = 0; i < MAX_BUBBLES; i++) {
        hud->bubbles[i].ticks = 0;
    }
}

void hud_alarm(Hud *hud, const char *text)
{
    set_text(&hud->alarm, text);
    hud->alarm_ticks = text != NULL ? 480 : 0;
}
