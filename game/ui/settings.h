// settings.h: what the player prefers, kept in a small JSON file.
#ifndef GAME_SETTINGS_H
#define GAME_SETTINGS_H

#include "base/problems.h"
#include "platform/bindings.h"

typedef enum {
    SETTING_TEXT_SPEED, // From 0, slow, to 3, at once.
    SETTING_TEXT_SIZE,  // From 0, small, to 2, large.
    SETTING_AUTO_ADVANCE,
    SETTING_SOUND, // From 0 to 10.
    SETTING_MUSIC,
    SETTING_FULL_SCREEN,
    SETTING_SHAKE,
    SETTING_ALWAYS_RUN,
    SETTING_COUNT,
} Setting;

typedef struct {
    int32_t values[SETTING_COUNT];
    char language[32]; // "" until the player picks one.
    HsBindings bindings;
} Settings;

Settings settings_default(void);
// A missing file changes nothing, and a damaged one is a warning.
void settings_read(Settings *settings, const char *path, HsProblems *problems);
bool settings_write(const Settings *settings, const char *path, HsProblems *problems);
// Moves a setting by `step`, round from its highest value to its lowest.
void settings_turn(Settings *settings, Setting setting, int step);

#endif
