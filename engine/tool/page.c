#include "tool/page.h"

#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/folder.h"
#include "qa/inventory.h"
#include "qa/markup.h"
#include "qa/source_texts.h"
#include "qa/survey.h"
#include "tool/letters.h"
#include "tool/pack.h"

// The page is unpacked in memory, of which a browser gives little.
#define MOST_BYTES ((size_t)512 << 20)

typedef struct {
    const PageSources *from;
    HsProblems *problems;
    HsInventory inventory;
    Pack pack;
    Letters letters;
    HsBuffer here;          // The working folder, with a slash at the end.
    HsBuffer root;          // The part of every story file's full path that the page leaves out.
    HsBuffer path, content; // Scratch.
} Packer;

static bool read_content(Packer *packer, const char *path)
{
    hs_buffer_clear(&packer->content);
    if (packer->pack.bytes.length > MOST_BYTES) {
        return false;
    }
    return hs_read_file(path, MOST_BYTES, &packer->content, packer->problems);
}

// ---- The story's files ----

// Lasts until the next call.
static const char *full_path(Packer *packer, const char *path)
{
    hs_buffer_clear(&packer->path);
    hs_path_resolve(&packer->path, hs_buffer_text(&packer->here), path);
    return hs_buffer_text(&packer->path);
}

// Shortens `root` to the folder that holds these files too.
static void widen_root(Packer *packer, const HsNames *files)
{
    HsBuffer *root = &packer->root;
    for (uint32_t i = 0; i < files->list.count; i++) {
        const char *path = full_path(packer, files->list.at[i]);
        size_t shared = 0;
        for (size_t at = 0; at < root->length && root->text[at] == path[at]; at++) {
            shared = path[at] == '/' ? at + 1 : shared;
        }
        hs_buffer_cut(root, shared);
    }
}

// Notes the file's letters. Returns whether it spells out `root`.
static bool scan_text(Packer *packer, const char *path)
{
    HsSource source;
    bool names_root = false;
    if (hs_source_read(&source, path, packer->problems)) {
        letters_add(&packer->letters, source.text);
        names_root = strstr(source.text, hs_buffer_text(&packer->root)) != NULL;
    }
    hs_source_close(&source);
    return names_root;
}

static void scan_translatable(void *user, const HsSourceText *text)
{
    letters_add(user, text->text);
}

// Files keep their places beside each other, below /story. Where the writer keeps them stays out of
// the page, unless a file names another by its full path, which must then still work.
static void put_page_path(Packer *packer, const char *path, bool in_full, HsBuffer *out)
{
    hs_buffer_put(out, in_full ? "" : "/story/");
    hs_buffer_put(out, full_path(packer, path) + (in_full ? 0 : packer->root.length));
}

static void pack_files(Packer *packer, const HsNames *files, bool in_full)
{
    HsBuffer name = {0};
    for (uint32_t i = 0; i < files->list.count && read_content(packer, files->list.at[i]); i++) {
        hs_buffer_clear(&name);
        put_page_path(packer, files->list.at[i], in_full, &name);
        pack_add(&packer->pack, hs_buffer_text(&name), &packer->content);
    }
    hs_buffer_free(&name);
}

// Also adds "paths", the story's command line, to `members`.
static void pack_story(Packer *packer, HsBuffer *members)
{
    const PageSources *from = packer->from;
    const HsNames *texts = &packer->inventory.texts;
    hs_real_path(".", &packer->here);
    hs_buffer_put(&packer->here, "/");
    hs_buffer_put(&packer->root, full_path(packer, from->paths[0]));
    widen_root(packer, texts);
    widen_root(packer, &packer->inventory.media);
    bool in_full = false;
    for (uint32_t i = 0; i < texts->list.count; i++) {
        in_full = scan_text(packer, texts->list.at[i]) || in_full;
    }
    members->failed |= !hs_each_text(from->story, scan_translatable, &packer->letters);
    pack_files(packer, texts, in_full);
    pack_files(packer, &packer->inventory.media, in_full);

    HsBuffer name = {0};
    for (size_t i = 0; i < from->path_count; i++) {
        hs_buffer_clear(&name);
        put_page_path(packer, from->paths[i], in_full, &name);
        hs_buffer_put(members, i == 0 ? "\"paths\": [" : ", ");
        hs_buffer_json_string(members, hs_buffer_text(&name));
    }
    hs_buffer_put(members, "]");
    hs_buffer_free(&name);
}

// ---- The player's files ----

static HsNames list_player_files(Packer *packer, const char *folder)
{
    HsNames paths = {0};
    hs_buffer_clear(&packer->path);
    hs_buffer_format(&packer->path, "%s/%s", packer->from->player, folder);
    packer->inventory.failed |= !hs_list_files(hs_buffer_text(&packer->path), true, &paths);
    return paths;
}

static void take_inventory(Packer *packer)
{
    HsNames sounds = list_player_files(packer, "assets/sound");
    for (uint32_t i = 0; i < sounds.list.count; i++) {
        hs_buffer_clear(&packer->path);
        hs_path_stem(&packer->path, sounds.list.at[i]);
        hs_names_add(&packer->inventory.words, hs_buffer_text(&packer->path));
    }
    hs_names_free(&sounds);
    hs_take_inventory(packer->from->story, &packer->inventory);
}

// The sounds that the game does not play by itself, if the story asks for them.
static void pack_named_sounds(Packer *packer)
{
    const HsNames *words = &packer->inventory.words;
    HsNames sounds = list_player_files(packer, "sound");
    HsBuffer *text = &packer->path;
    for (uint32_t i = 0; i < sounds.list.count; i++) {
        const char *name = sounds.list.at[i] + strlen(packer->from->player) + strlen("/sound/");
        hs_buffer_clear(text);
        hs_buffer_add(text, name, strcspn(name, "."));
        bool named = hs_names_find(words, name) != HS_NONE ||
                     hs_names_find(words, hs_buffer_text(text)) != HS_NONE;
        if (named && read_content(packer, sounds.list.at[i])) {
            hs_buffer_clear(text);
            hs_buffer_format(text, "/assets/sound/%s", name);
            pack_add(&packer->pack, hs_buffer_text(text), &packer->content);
        }
    }
    hs_names_free(&sounds);
}

static void pack_assets(Packer *packer)
{
    HsNames assets = list_player_files(packer, "assets");
    for (uint32_t i = 0; i < assets.list.count; i++) {
        const char *path = assets.list.at[i];
        if (hs_has_extension(path, "po") || hs_has_extension(path, "txt")) {
            scan_text(packer, path);
        }
    }
    // The game's own font comes before the spare ones, in this list as in the game.
    for (uint32_t i = 0; i < assets.list.count && read_content(packer, assets.list.at[i]); i++) {
        const char *name = assets.list.at[i] + strlen(packer->from->player);
        if (hs_begins_with_word(name, "/assets/font/spare/")) {
            letters_cut_font(&packer->letters, &packer->content);
        } else if (hs_has_extension(name, "ttf")) {
            letters_cover(&packer->letters, &packer->content);
        }
        if (packer->content.length > 0) {
            pack_add(&packer->pack, name, &packer->content);
        }
    }
    hs_names_free(&assets);
}

// ---- The page ----

// What the browser keeps saves and settings under. Exporting the story again gives the same.
static void put_storage_name(const PageSources *from, HsBuffer *members)
{
    HsBuffer name = {0};
    for (size_t i = 0; i < from->path_count; i++) {
        hs_real_path(from->paths[i], &name);
    }
    char hash[16];
    snprintf(hash, sizeof hash, "#%08x", (unsigned)hs_hash_string(hs_buffer_text(&name)));
    hs_buffer_put(members, ", \"id\": ");
    hs_buffer_json_string(members, from->story->id != NULL ? from->story->id : hash);
    hs_buffer_free(&name);
}

static void put_title(const PageSources *from, HsBuffer *page)
{
    HsBuffer stem = {0};
    hs_path_stem(&stem, from->paths[0]);
    hs_put_html(page, from->story->title != NULL ? from->story->title : hs_buffer_text(&stem));
    hs_buffer_free(&stem);
}

static void fill_player(Packer *packer, const char *members, HsBuffer *page)
{
    static const char title_mark[] = "@TITLE@";
    static const char files_mark[] = "<!-- FILES -->";
    hs_buffer_clear(&packer->path);
    hs_buffer_format(&packer->path, "%s/player.html", packer->from->player);
    if (!read_content(packer, hs_buffer_text(&packer->path))) {
        return;
    }
    const char *start = hs_buffer_text(&packer->content);
    const char *title = strstr(start, title_mark);
    const char *files = title != NULL ? strstr(title, files_mark) : NULL;
    if (files == NULL) {
        hs_report(packer->problems, HS_UNREADABLE, (HsPlace){.file = packer->path.text},
                  "this player is damaged; build it again with 'game/build web'");
        return;
    }
    hs_buffer_add(page, start, (size_t)(title - start));
    put_title(packer->from, page);
    title += strlen(title_mark);
    hs_buffer_add(page, title, (size_t)(files - title));
    pack_write(&packer->pack, members, page);
    files += strlen(files_mark);
    hs_buffer_add(page, files, packer->content.length - (size_t)(files - start));
}

uint32_t page_write(const PageSources *from, HsBuffer *page, HsProblems *problems)
{
    Packer *packer = hs_alloc(NULL, 1, sizeof *packer);
    if (packer == NULL) {
        hs_out_of_memory(problems);
        return 0;
    }
    packer->from = from;
    packer->problems = problems;
    HsBuffer members = {0};
    take_inventory(packer);
    pack_story(packer, &members);
    pack_assets(packer);
    pack_named_sounds(packer);
    put_storage_name(from, &members);
    hs_buffer_format(&members, ", \"inspector\": %s", from->inspector ? "true" : "false");
    fill_player(packer, hs_buffer_text(&members), page);
    if (packer->pack.bytes.length > MOST_BYTES) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){.file = from->paths[0]},
                  "the story's files are too large for a page: the limit is %zu MB",
                  MOST_BYTES >> 20);
    }

    HsBuffer *buffers[] = {&members, &packer->here, &packer->root, &packer->path, &packer->content};
    for (size_t i = 0; i < HS_COUNT(buffers); i++) {
        page->failed |= buffers[i]->failed;
        hs_buffer_free(buffers[i]);
    }
    if (page->failed || packer->inventory.failed) {
        hs_out_of_memory(problems);
    }
    uint32_t files = packer->inventory.texts.list.count + packer->inventory.media.list.count;
    hs_inventory_free(&packer->inventory);
    pack_free(&packer->pack);
    hs_free(NULL, packer);
    return problems->errors == 0 ? files : 0;
}
