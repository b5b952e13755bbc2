#include "game/ui/box_input.h"

enum { LONGEST_GUARD = 120 }; // Ticks after which a menu accepts even repeated presses.

static BoxResult update_menu(Box *box, const HsActions *actions, bool pressed)
{
    if (box->pace >= PACE_BRISK) {
        return (BoxResult){.kind = BOX_WAITS};
    }
    uint32_t was_selected = box->choices.selected;
    HsActions input = ui_mirrored_input(actions, box->frame, box_is_right_to_left(box));
    uint32_t index = choices_update(&box->choices, box->ui, &input);
    bool moved = box->choices.selected != was_selected;
    bool guarded = pressed && box->guard > 0 && box->ticks < LONGEST_GUARD;
    box->guard = guarded ? GUARD_TICKS : moved ? 0 : SDL_max(0, box->guard - 1);
    if (index == HS_NONE || guarded) {
        return (BoxResult){.kind = BOX_WAITS};
    }
    const Choice *choice = &box->choices.list.at[index];
    choices_select(&box->choices, index);
    ui_sound(box->ui, choice->enabled ? "confirm" : "denied", 100);
    return (BoxResult){choice->enabled ? BOX_CHOSE : BOX_WAITS, index};
}

static bool has_been_read(const Box *box, const Passage *passage)
{
    int share = (int)(passage->text.length * (passage->end - passage->start) /
                      SDL_max(1, passage->layout.letters.count));
    return (box->pace == PACE_READER && box->read_ticks > 70 + SDL_min(share * 2, 300)) ||
           (box->pace == PACE_BRISK && box->read_ticks > 20 + SDL_min(share / 2, 60));
}

static BoxResult update_text(Box *box, bool pressed)
{
    static const int speeds[] = {50, 110, 240};
    Passage *passage = box->reading_note ? &box->note : &box->line;
    bool skip = box->pace == PACE_INSTANT || box->echo;
    if (!passage_page_is_shown(passage)) {
        int speed = box->pace == PACE_BRISK ? 2 : box->text_speed;
        if (pressed || skip || speed >= (int)HS_COUNT(speeds)) {
            passage->shown = passage->end;
        } else if (passage_reveal(passage, speeds[speed]) && box->ticks % 4 == 0) {
            int voice = box->reading_note ? 60 : box->look.voice;
            ui_sound(box->ui, "blip", voice + box->ticks / 4 * 7 % 3 * 4);
        }
        pressed = false;
    } else {
        box->read_ticks++;
    }
    bool is_last = passage_is_on_last_page(passage);
    bool leads_to_menu = is_last && box->menu_next && !box->reading_note;
    if (!passage_page_is_shown(passage) ||
        !(pressed || skip || leads_to_menu || has_been_read(box, passage))) {
        return (BoxResult){.kind = BOX_WAITS};
    }
    if (is_last) {
        return (BoxResult){.kind = BOX_WANTS_NEXT};
    }
    box->read_ticks = 0;
    passage_turn(passage);
    box_fit(box);
    return (BoxResult){.kind = BOX_WAITS};
}

BoxResult box_update(Box *box, const HsActions *actions)
{
    HsPressKind press = actions->press.kind;
    bool pressed = press == HS_PRESS_CONFIRM || press == HS_PRESS_CLICK;
    box->ticks++;
    box->open_ticks++;
    box->scene_ticks = box->scene.length > 0 ? SDL_min(box->scene_ticks + 1, SCENE_TICKS) : 0;
    if (box->roll.on_show) {
        box->line.shown = UINT32_MAX;
        pressed = pressed || press == HS_PRESS_NUMBER || box->pace == PACE_INSTANT;
        roll_update(&box->roll, box->ui, pressed);
        box->ticks = 0;
        box_fit(box);
        return (BoxResult){.kind = BOX_WAITS};
    }
    if (box->over) {
        box_close(box);
        return (BoxResult){.kind = BOX_CLOSED};
    }
    box_fit(box);
    if (box_is_asking(box)) {
        return update_menu(box, actions, pressed);
    }
    // A number pressed early shows the rest of the text, but does not pick unseen.
    bool skips = press == HS_PRESS_NUMBER && !passage_page_is_shown(&box->line);
    return update_text(box, pressed || skips || press == HS_PRESS_BACK);
}
