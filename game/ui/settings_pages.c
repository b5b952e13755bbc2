#include "game/ui/settings_pages.h"

#include <string.h>

// Each language is named in itself, for a player who cannot read the present one.
static const char *language_name(const char *code)
{
    static const char *const names[][2] = {{"ru", "Русский"}, {"zh", "中文"}, {"en", "English"}};
    for (size_t i = 0; i < HS_COUNT(names) && code != NULL; i++) {
        if (strcmp(code, names[i][0]) == 0) {
            return names[i][1];
        }
    }
    return code != NULL ? code : "English";
}

void write_settings_page(const PageSources *from, Page *page)
{
    static const struct {
        const char *label, *values[4];
    } rows[SETTING_COUNT] = {
        [SETTING_TEXT_SPEED] = {TR_LATER("Text speed"),
                                {TR_LATER("Slow"), TR_LATER("Normal"), TR_LATER("Fast"),
                                 TR_LATER("Instant")}},
        [SETTING_TEXT_SIZE] = {TR_LATER("Text size"),
                               {TR_LATER("Small"), TR_LATER("Medium"), TR_LATER("Large")}},
        [SETTING_AUTO_ADVANCE] = {TR_LATER("Auto-advance"), {TR_LATER("Off"), TR_LATER("On")}},
        [SETTING_SOUND] = {TR_LATER("Sound"), {NULL}},
        [SETTING_MUSIC] = {TR_LATER("Music"), {NULL}},
        [SETTING_FULL_SCREEN] = {TR_LATER("Full screen"), {TR_LATER("Off"), TR_LATER("On")}},
        [SETTING_SHAKE] = {TR_LATER("Screen shake"), {TR_LATER("Off"), TR_LATER("On")}},
        [SETTING_ALWAYS_RUN] = {TR_LATER("Always run"), {TR_LATER("Off"), TR_LATER("On")}},
    };
    const Ui *ui = from->ui;
    page->heading = tr(ui, "Settings");
    page->widest = 340;
    if (from->story->translations.count > 0) {
        page_add_row(page, (Row){DO_TURN_LANGUAGE, 0, tr(ui, "Language"),
                                 language_name(from->story->language), .turns = true});
    }
    for (int i = 0; i < SETTING_COUNT; i++) {
        int32_t value = from->settings->values[i];
        bool is_meter = rows[i].values[0] == NULL;
        page_add_row(page, (Row){DO_TURN_SETTING, i, tr(ui, rows[i].label),
                                 is_meter ? NULL : tr(ui, rows[i].values[value]), .turns = true,
                                 .has_meter = is_meter, .meter = value});
    }
    add_choice(page, tr(ui, "Controls"), DO_OPEN, SCREEN_CONTROLS);
    add_choice(page, tr(ui, "Back"), DO_BACK, 0);
}

static const char *control_name(const Ui *ui, int control)
{
    static const char *const names[HS_CONTROL_COUNT] = {
        [HS_CONTROL_UP] = TR_LATER("Up"),           [HS_CONTROL_DOWN] = TR_LATER("Down"),
        [HS_CONTROL_LEFT] = TR_LATER("Left"),       [HS_CONTROL_RIGHT] = TR_LATER("Right"),
        [HS_CONTROL_RUN] = TR_LATER("Run"),         [HS_CONTROL_CONFIRM] = TR_LATER("Talk"),
        [HS_CONTROL_BACK] = TR_LATER("Cancel"),     [HS_CONTROL_SKIP] = TR_LATER("Skip read text"),
        [HS_CONTROL_JOURNAL] = TR_LATER("Journal"), [HS_CONTROL_HISTORY] = TR_LATER("History"),
    };
    return tr(ui, names[control]);
}

void write_controls_page(const PageSources *from, Page *page)
{
    const Ui *ui = from->ui;
    page->heading = tr(ui, "Controls");
    page->widest = 340;
    for (int i = 0; i < HS_CONTROL_COUNT; i++) {
        char value[96];
        SDL_strlcpy(value, ui_control_label(ui, (HsControl)i, HS_KEYBOARD), sizeof value);
        if (from->has_gamepad && i > HS_CONTROL_RIGHT) {
            size_t used = strlen(value);
            SDL_snprintf(value + used, sizeof value - used, "  (%s)",
                         ui_control_label(ui, (HsControl)i, HS_GAMEPAD));
        }
        page_add_row(page, (Row){DO_PICK_CONTROL, i, control_name(ui, i), .value = value});
    }
    add_choice(page, tr(ui, "Restore defaults"), DO_RESET_CONTROLS, 0);
    add_choice(page, tr(ui, "Back"), DO_BACK, 0);
}

void write_bind_page(const PageSources *from, Page *page)
{
    const Ui *ui = from->ui;
    bool takes_button = from->has_gamepad && from->picked > HS_CONTROL_RIGHT;
    page->heading = control_name(ui, from->picked);
    page->widest = 300;
    page_add_paragraph(page, (Paragraph){takes_button ? tr(ui, "Press a key or a button.")
                                                      : tr(ui, "Press a key."),
                                         .colour = WHITE});
    page_add_paragraph(page,
                       (Paragraph){tr(ui, "The arrows, Enter, Esc and digits stay as they are."),
                                   SLATE3, .gap = 4});
    add_choice(page, tr(ui, "Back"), DO_BACK, 0);
}
