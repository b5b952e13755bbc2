#include "game/ui/settings.h"

#include "game/ui/player_file.h"

#include <stdio.h>

static const struct {
    const char *key;
    int32_t usual, highest;
} kinds[SETTING_COUNT] = {
    [SETTING_TEXT_SPEED] = {"textSpeed", 1, 3},
    [SETTING_TEXT_SIZE] = {"textSize", 1, 2},
    [SETTING_AUTO_ADVANCE] = {"autoAdvance", 0, 1},
    [SETTING_SOUND] = {"sound", 7, 10},
    [SETTING_MUSIC] = {"music", 5, 10},
    [SETTING_FULL_SCREEN] = {"fullScreen", 0, 1},
    [SETTING_SHAKE] = {"shake", 1, 1},
    [SETTING_ALWAYS_RUN] = {"alwaysRun", 0, 1},
};

static const char *const control_names[HS_CONTROL_COUNT] = {
    "up", "down", "left", "right", "run", "confirm", "back", "skip", "journal", "history",
};

Settings settings_default(void)
{
    Settings settings = {.bindings = hs_usual_bindings};
    for (int i = 0; i < SETTING_COUNT; i++) {
        settings.values[i] = kinds[i].usual;
    }
    return settings;
}

static void read_bindings(HsBindings *bindings, const cJSON *root)
{
    for (int i = 0; i < HS_CONTROL_COUNT; i++) {
        const char *key = hs_json_string(hs_json_get(hs_json_get(root, "keys"), control_names[i]));
        const char *button =
            hs_json_string(hs_json_get(hs_json_get(root, "buttons"), control_names[i]));
        if (key != NULL) {
            hs_bind_key(bindings, (HsControl)i, SDL_GetScancodeFromName(key));
        }
        if (button != NULL) {
            hs_bind_button(bindings, (HsControl)i, SDL_GameControllerGetButtonFromString(button));
        }
    }
}

static void read_values(Settings *settings, const cJSON *root)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        int32_t value = -1;
        hs_json_int(hs_json_get(root, kinds[i].key), &value);
        if (value >= 0 && value <= kinds[i].highest) {
            settings->values[i] = value;
        }
    }
    const char *language = hs_json_string(hs_json_get(root, "language"));
    snprintf(settings->language, sizeof settings->language, "%s", language ? language : "");
}

void settings_read(Settings *settings, const char *path, HsProblems *problems)
{
    cJSON *root = player_file_read(path, "using the usual settings", problems);
    if (root != NULL) {
        read_values(settings, root);
        read_bindings(&settings->bindings, root);
    }
    cJSON_Delete(root);
}

static void write_bindings(const HsBindings *bindings, HsBuffer *text)
{
    hs_buffer_put(text, ",\n  \"keys\": {");
    for (int i = 0; i < HS_CONTROL_COUNT; i++) {
        hs_buffer_format(text, "%s\"%s\": ", i > 0 ? ", " : "", control_names[i]);
        hs_buffer_json_string(text, SDL_GetScancodeName(bindings->keys[i]));
    }
    hs_buffer_put(text, "},\n  \"buttons\": {");
    for (int i = HS_CONTROL_RUN; i < HS_CONTROL_COUNT; i++) {
        hs_buffer_format(text, "%s\"%s\": ", i > HS_CONTROL_RUN ? ", " : "", control_names[i]);
        hs_buffer_json_string(text, SDL_GameControllerGetStringForButton(bindings->buttons[i]));
    }
    hs_buffer_put(text, "}");
}

bool settings_write(const Settings *settings, const char *path, HsProblems *problems)
{
    HsBuffer text = {0};
    hs_buffer_put(&text, "{\n  \"language\": ");
    hs_buffer_json_string(&text, settings->language);
    for (int i = 0; i < SETTING_COUNT; i++) {
        hs_buffer_format(&text, ",\n  \"%s\": %d", kinds[i].key, (int)settings->values[i]);
    }
    write_bindings(&settings->bindings, &text);
    hs_buffer_put(&text, "\n}\n");
    bool written = player_file_write(path, &text, problems);
    hs_buffer_free(&text);
    return written;
}

void settings_turn(Settings *settings, Setting setting, int step)
{
    int32_t count = kinds[setting].highest + 1;
    settings->values[setting] = (settings->values[setting] + step + count) % count;
}
