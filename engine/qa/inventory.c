#include "qa/inventory.h"

#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/folder.h"
#include "qa/survey.h"

typedef struct {
    const HsStory *story;
    HsInventory *inventory;
} Walk;

// Whatever a story names, no other kind of file is handed on with it.
static bool is_media(const char *path)
{
    static const char *const kinds[] = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tga", ".wav",
                                        ".ogg", ".mp3", ".flac", ".ttf", ".otf", ".ttc"};
    const char *dot = strrchr(hs_path_name(path), '.');
    for (size_t i = 0; dot != NULL && i < HS_COUNT(kinds); i++) {
        if (hs_same_word(dot, kinds[i])) {
            return true;
        }
    }
    return false;
}

static void add_file(HsInventory *inventory, HsNames *list, const char *path)
{
    inventory->failed |= hs_is_file(path) && hs_names_add(list, path) == HS_NONE;
}

static void add_media(HsInventory *inventory, const char *path)
{
    if (path != NULL && is_media(path)) {
        add_file(inventory, &inventory->media, path);
    }
}

// The faces and poses of "marta.png" are the pictures in the folder "marta".
static void add_with_variants(HsInventory *inventory, const char *path)
{
    if (path == NULL || !is_media(path)) {
        return;
    }
    HsBuffer folder = {0};
    HsNames variants = {0};
    add_media(inventory, path);
    hs_buffer_add(&folder, path, (size_t)(strrchr(path, '.') - path));
    inventory->failed |= folder.failed || !hs_list_files(folder.text, false, &variants);
    for (uint32_t i = 0; i < variants.list.count; i++) {
        add_media(inventory, variants.list.at[i]);
    }
    hs_names_free(&variants);
    hs_buffer_free(&folder);
}

static void add_map_images(HsInventory *inventory, const HsMap *map)
{
    for (uint32_t i = 0; i < map->layers.count; i++) {
        add_media(inventory, map->layers.at[i].image.path);
    }
    const HsTileset *last = NULL;
    for (uint32_t i = 1; i < map->tiles.count; i++) {
        const HsTile *tile = &map->tiles.at[i];
        add_media(inventory, tile->image.path);
        if (tile->tileset != NULL && tile->tileset != last) {
            last = tile->tileset;
            add_media(inventory, last->image.path);
        }
    }
}

static void add_word(HsInventory *inventory, const char *word)
{
    inventory->failed |= word[0] != '\0' && hs_names_add(&inventory->words, word) == HS_NONE;
}

// A direction's argument may be a flag, so any string in any command may end up as a name.
static void add_named_files(HsInventory *inventory, const HsStory *story)
{
    static const char *const forms[][2] = {
        {"", ""},           {"", ".wav"},        {"", ".ogg"},        {"", ".mp3"},
        {"", ".flac"},      {"sound/", ""},      {"sound/", ".wav"},  {"sound/", ".ogg"},
        {"sound/", ".mp3"}, {"sound/", ".flac"}, {"emotes/", ".png"},
    };
    for (uint32_t i = 0; i < hs_program_count(story->world); i++) {
        const HsNames *strings = &hs_program_at(story->world, i)->strings;
        for (uint32_t each = 0; each < strings->list.count; each++) {
            add_word(inventory, strings->list.at[each]);
        }
    }
    HsBuffer name = {0};
    HsBuffer path = {0};
    for (uint32_t i = 0; i < inventory->words.list.count; i++) {
        for (size_t form = 0; form < HS_COUNT(forms); form++) {
            hs_buffer_cut(&name, 0);
            hs_buffer_cut(&path, 0);
            hs_buffer_format(&name, "./%s%s%s", forms[form][0], inventory->words.list.at[i],
                             forms[form][1]);
            hs_path_resolve(&path, story->files.at[0].path, hs_buffer_text(&name));
            add_media(inventory, hs_buffer_text(&path));
        }
    }
    inventory->failed |= name.failed || path.failed;
    hs_buffer_free(&name);
    hs_buffer_free(&path);
}

// Any string under `game` may be a path, so a new key needs no change here.
static void add_game_string(void *user, const char *section, const cJSON *item)
{
    static const char *const characters[] = {"sprite", "portrait", NULL};
    const Walk *walk = user;
    HsBuffer path = {0};
    (void)section;
    add_word(walk->inventory, item->valuestring);
    hs_path_resolve(&path, walk->story->file, item->valuestring);
    if (hs_has_key(item, characters)) {
        add_with_variants(walk->inventory, hs_buffer_text(&path));
    } else {
        add_media(walk->inventory, hs_buffer_text(&path));
    }
    walk->inventory->failed |= path.failed;
    hs_buffer_free(&path);
}

void hs_take_inventory(const HsStory *story, HsInventory *inventory)
{
    for (uint32_t i = 0; i < story->files.count; i++) {
        add_file(inventory, &inventory->texts, story->files.at[i].path);
    }
    for (uint32_t i = 0; i < story->maps.count; i++) {
        add_map_images(inventory, story->maps.at[i]->tiled);
    }
    HsActorCursor cursor = {0};
    for (const HsActor *actor; (actor = hs_next_actor(story, &cursor)) != NULL;) {
        add_with_variants(inventory, actor->sprite);
        add_with_variants(inventory, actor->portrait);
    }
    hs_each_game_string(story, add_game_string, &(Walk){story, inventory});
    add_named_files(inventory, story);
}

void hs_inventory_free(HsInventory *inventory)
{
    hs_names_free(&inventory->texts);
    hs_names_free(&inventory->media);
    hs_names_free(&inventory->words);
}
