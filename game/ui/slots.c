#include "game/ui/slots.h"

#include "base/json.h"
#include "base/system.h"
#include "game/ui/player_file.h"

#include <SDL.h>
#include <stdio.h>
#include <string.h>

static const char *slot_file(const char *folder, int slot, const char *ending, HsBuffer *path)
{
    hs_buffer_clear(path);
    if (folder[0] == '\0') {
        return "";
    }
    if (slot == AUTOSAVE) {
        hs_buffer_format(path, "%sautosave.%s", folder, ending);
    } else if (slot < FIRST_EARLIER_GAME) {
        hs_buffer_format(path, "%sslot%d.%s", folder, slot, ending);
    } else {
        hs_buffer_format(path, "%searlier%d.%s", folder, slot - FIRST_EARLIER_GAME + 1, ending);
    }
    return hs_buffer_text(path);
}

const char *slot_path(const char *folder, int slot, HsBuffer *path)
{
    return slot_file(folder, slot, "json", path);
}

const char *slot_picture_path(const char *folder, int slot, HsBuffer *path)
{
    return slot_file(folder, slot, "png", path);
}

Slot slot_describe(const char *folder, int slot)
{
    HsBuffer path = {0};
    HsProblems ignored = {0}; // Loading a damaged save will say what is wrong with it.
    Slot found = {.exists = hs_is_file(slot_path(folder, slot, &path))};
    cJSON *root = player_file_read(hs_buffer_text(&path), "", &ignored);
    const cJSON *host = hs_json_get(root, "host");
    const cJSON *extra = hs_json_get(host, "game");
    const char *map = hs_json_string(hs_json_get(host, "map"));
    SDL_utf8strlcpy(found.map, map != NULL ? map : "", sizeof found.map);
    hs_json_number(hs_json_get(extra, "saved"), &found.saved);
    hs_json_number(hs_json_get(extra, "began"), &found.began);
    hs_json_int(hs_json_get(extra, "seconds"), &found.seconds);
    found.saved = found.saved > 0 && found.saved < 1e11 ? found.saved : 0;
    cJSON_Delete(root);
    hs_problems_free(&ignored);
    hs_buffer_free(&path);
    return found;
}

int slots_newest(const char *folder)
{
    int newest = -1;
    double latest = 0;
    for (int i = 0; i < SLOT_COUNT; i++) {
        Slot slot = slot_describe(folder, i);
        if (slot.saved > latest) {
            newest = i;
            latest = slot.saved;
        }
    }
    return newest;
}

// A picture is only decoration, so the result is the save's alone.
static bool move_slot(const char *from_folder, int from, const char *to_folder, int to)
{
    HsBuffer before = {0};
    HsBuffer after = {0};
    bool moved =
        rename(slot_path(from_folder, from, &before), slot_path(to_folder, to, &after)) == 0;
    if (moved) {
        (void)remove(slot_picture_path(to_folder, to, &after));
        (void)rename(slot_picture_path(from_folder, from, &before), hs_buffer_text(&after));
    }
    hs_buffer_free(&before);
    hs_buffer_free(&after);
    return moved;
}

// ---- Earlier games ----

int slots_place_for_autosave(const char *folder)
{
    Slot autosave = slot_describe(folder, AUTOSAVE);
    int place = FIRST_EARLIER_GAME;
    int64_t least = INT64_MAX;
    for (int i = FIRST_EARLIER_GAME; i < SLOT_COUNT; i++) {
        Slot slot = slot_describe(folder, i);
        bool is_outdated =
            slot.began != 0 && slot.began == autosave.began && slot.seconds <= autosave.seconds;
        int64_t worth = is_outdated ? -2 : slot.exists ? SDL_max(0, slot.seconds) : -1;
        if (worth < least) {
            place = i;
            least = worth;
        }
    }
    return place;
}

bool slots_keep_autosave(const char *folder, double began)
{
    Slot autosave = slot_describe(folder, AUTOSAVE);
    return !autosave.exists || (autosave.saved > 0 && autosave.began == began) ||
           move_slot(folder, AUTOSAVE, folder, slots_place_for_autosave(folder));
}

// ---- The folder ----

static void name_by_paths(HsBuffer *folder, const char *const *paths, size_t count)
{
    HsBuffer all = {0};
    for (size_t i = 0; i < count; i++) {
        hs_real_path(paths[i], &all);
        hs_buffer_char(&all, '\n');
    }
    hs_buffer_format(folder, "saves-%08x/", (unsigned)hs_hash_string(hs_buffer_text(&all)));
    hs_buffer_free(&all);
}

// An id is any text. Of one that is not a safe name on every system, a hash stands for the rest.
static void name_by_id(HsBuffer *folder, const char *id)
{
    enum { LONGEST = 64 };
    size_t safe = strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-_"
                             "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    safe = SDL_min(safe, LONGEST);
    hs_buffer_format(folder, "saves-%.*s", (int)safe, id);
    if (id[safe] != '\0') {
        hs_buffer_format(folder, "+%08x", (unsigned)hs_hash_string(id));
    }
    hs_buffer_char(folder, '/');
}

// Moves each save to the same slot or, if that is taken, to the last that is free.
static void merge_folders(const char *from, const char *to)
{
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        int place = slot;
        for (int next = SLOT_COUNT - 1; place >= 0 && slot_describe(to, place).exists; next--) {
            place = next;
        }
        if (place >= 0) {
            move_slot(from, slot, to, place);
        }
    }
    (void)remove(from); // Only if it is now empty.
}

void slots_find_folder(HsBuffer *folder, const char *user_folder, const char *id,
                       const char *const *paths, size_t count)
{
    hs_buffer_put(folder, user_folder);
    if (count == 0) {
        hs_buffer_put(folder, "saves/");
    } else if (id == NULL) {
        name_by_paths(folder, paths, count);
    } else {
        name_by_id(folder, id);
        HsBuffer by_paths = {0};
        hs_buffer_put(&by_paths, user_folder);
        name_by_paths(&by_paths, paths, count);
        if (!by_paths.failed && !folder->failed && hs_is_folder(by_paths.text) &&
            rename(by_paths.text, folder->text) != 0) {
            merge_folders(by_paths.text, folder->text);
        }
        hs_buffer_free(&by_paths);
    }
}
