#include "game/ui/fight.h"

enum { BLOW_TICKS = 48, FLASH_TICKS = 30, MOST_HEARTS = 10, HEART = 15, PAD = 7 };

void fight_update(Fight *fight, const GameData *data, const HsStory *story, bool talking)
{
    Fight before = *fight;
    *fight = (Fight){0};
    for (uint32_t i = 0; i < data->fights.count && talking && !fight->is_on; i++) {
        fight->is_on = hs_rule_holds(story, data->fights.at[i].when);
        fight->entry = story_entry_now(story, &data->fights.at[i]);
    }
    if (!fight->is_on) {
        return;
    }
    fight->wounds = story_amount(story, &fight->entry);
    bool was_hit = before.is_on && fight->wounds > before.wounds;
    fight->blow_ticks = was_hit ? BLOW_TICKS : SDL_max(0, before.blow_ticks - 1);
    bool is_same_move = before.is_on && before.entry.text == fight->entry.text;
    fight->move_ticks = is_same_move ? SDL_min(before.move_ticks + 1, FLASH_TICKS) : 0;
}

// The heart that has just been lost blinks before it empties.
static void draw_hearts(const Fight *fight, Ui *ui, int hearts, SDL_Point at)
{
    int64_t left = (int64_t)fight->entry.max - fight->wounds + (fight->blow_ticks / 8 % 2);
    for (int i = 0; i < hearts; i++) {
        ui_picture(ui, ui_asset(ui, i < left ? "icons/heart.png" : "icons/heart_empty.png"),
                   (SDL_Rect){at.x + i * HEART, at.y, ICON, ICON});
    }
}

void fight_draw(const Fight *fight, Ui *ui, const HsStory *story, SDL_Rect area)
{
    if (!fight->is_on) {
        return;
    }
    const Entry *entry = &fight->entry;
    const char *name = story_text(story, entry->name, "");
    const char *move = fight->wounds < entry->max ? story_text(story, entry->text, NULL) : NULL;
    int hearts = SDL_clamp(entry->max, 0, MOST_HEARTS);
    int width = ui_width(ui, name) + 12 + hearts * HEART;
    width = SDL_max(width, move != NULL ? ICON + 5 + ui_width(ui, move) : 0);
    width = SDL_min(width + 2 * PAD, area.w - 12);
    SDL_Rect frame = {area.x + area.w - width - 6, area.y + 32, width,
                      (move != NULL ? 2 * LINE + 2 : LINE) + 8};
    ui_panel(ui, frame, fight->blow_ticks / 8 % 2 == 1 ? PANEL_ALARM : PANEL_NOTICE);
    SDL_Point at = {frame.x + PAD, frame.y + 4};
    ui_label(ui, name, at.x, at.y - 1, width - 2 * PAD - hearts * HEART, shadowed(WHITE));
    draw_hearts(fight, ui, hearts, (SDL_Point){frame.x + width - PAD - hearts * HEART, at.y});
    if (move == NULL) {
        return;
    }
    at.y += LINE + 2;
    if (entry->picture != NULL) {
        ui_picture(ui, entry->picture, (SDL_Rect){at.x, at.y, ICON, ICON});
    }
    ui_label(ui, move, at.x + ICON + 5, at.y - 1, width - 2 * PAD - ICON - 5,
             shadowed(fight->move_ticks < FLASH_TICKS ? WHITE : LAMP));
}
