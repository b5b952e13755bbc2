#include "game/ui/settings.h"

#include "base/json.h"
#include "base/system.h"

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
};

Settings settings_default(void)
{
    Settings settings = {0};
    for (int i = 0; i < SETTING_COUNT; i++) {
        settings.values[i] = kinds[i].usual;
    }
    return settings;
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
    if (!hs_is_file(path)) {
        return;
    }
    HsProblems found = {0};
    HsSource source = {0};
    HsJson json = {.source = &source, .problems = &found};
    if (hs_source_read(&source, path, &found) && hs_json_parse(&json)) {
        read_values(settings, json.root);
    } else if (found.list.count > 0) {
        hs_report(problems, HS_WARNING, found.list.at[0].place, "%s; using the usual settings",
                  found.list.at[0].message);
    }
    hs_json_close(&json);
    hs_source_close(&source);
    hs_problems_free(&found);
}

bool settings_write(const Settings *settings, const char *path, HsProblems *problems)
{
    HsBuffer text = {0};
    hs_buffer_put(&text, "{\n  \"language\": ");
    hs_buffer_json_string(&text, settings->language);
    for (int i = 0; i < SETTING_COUNT; i++) {
        hs_buffer_format(&text, ",\n  \"%s\": %d", kinds[i].key, (int)settings->values[i]);
    }
    hs_buffer_put(&text, "\n}\n");
    bool written = text.failed ? hs_out_of_memory(problems)
                               : hs_write_file(path, text.text, text.length, problems);
    hs_buffer_free(&text);
    return written;
}

void settings_turn(Settings *settings, Setting setting, int step)
{
    int32_t count = kinds[setting].highest + 1;
    settings->values[setting] = (settings->values[setting] + step + count) % count;
}
