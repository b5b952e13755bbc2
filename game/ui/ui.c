#include "game/ui/ui.h"

#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/folder.h"
#include "game/ui/folders.h"

#include <string.h>

static void add_font(Ui *ui, const char *path, HsProblems *problems)
{
    if (path != NULL && path[0] != '\0' && !hs_fonts_add(hs_glyphs_fonts(ui->glyphs), path)) {
        hs_report(problems, HS_WARNING, (HsPlace){.file = path}, "cannot read this font");
    }
}

// A page or a zip brings these along, as its system may not have them.
static void add_spare_fonts(Ui *ui)
{
    HsNames paths = {0};
    hs_list_files(ui_asset(ui, "font/spare"), false, &paths);
    for (uint32_t i = 0; i < paths.list.count; i++) {
        hs_fonts_add_spare(hs_glyphs_fonts(ui->glyphs), paths.list.at[i]);
    }
    hs_names_free(&paths);
}

bool ui_open(Ui *ui, HsCanvas *canvas, SDL_Renderer *renderer, HsProblems *problems)
{
    *ui = (Ui){.canvas = canvas};
    data_folder(&ui->assets);
    hs_buffer_put(&ui->assets, "assets/");
    ui->glyphs = hs_glyphs_create(renderer);
    ui->images = hs_images_create(renderer, problems);
    if (ui->glyphs == NULL || ui->images == NULL) {
        return hs_out_of_memory(problems);
    }
    add_font(ui, SDL_getenv("HEARSAY_FONT"), problems);
    add_font(ui, ui_asset(ui, "font/hearsay-hand.ttf"), problems);
    add_spare_fonts(ui);
    return true;
}

void ui_close(Ui *ui)
{
    hs_sound_close(ui->sound);
    hs_glyphs_destroy(ui->glyphs);
    hs_images_destroy(ui->images);
    hs_po_free(&ui->strings);
    hs_layout_free(&ui->label);
    hs_buffer_free(&ui->assets);
    hs_buffer_free(&ui->path);
    *ui = (Ui){0};
}

// By the script, if the code names one as "ku-Arab" does, and otherwise by the language.
static bool reads_right_to_left(const char *code)
{
    static const char *const languages[] = {"ar",  "arc", "ckb", "dv",  "fa", "he", "iw", "ks",
                                            "nqo", "ps",  "sd",  "syr", "ug", "ur", "yi"};
    size_t length = strcspn(code, "-_@.");
    const char *script = code[length] != '\0' ? code + length + 1 : "";
    if (strcspn(script, "-_@.") == 4) {
        return hs_begins_with_word(script, "Arab") || hs_begins_with_word(script, "Hebr");
    }
    for (size_t i = 0; i < HS_COUNT(languages); i++) {
        if (strlen(languages[i]) == length && hs_begins_with_word(code, languages[i])) {
            return true;
        }
    }
    return false;
}

void ui_set_language(Ui *ui, const char *code, HsProblems *problems)
{
    hs_po_free(&ui->strings);
    ui->strings = (HsCatalog){0};
    ui->right_to_left = code != NULL && reads_right_to_left(code);
    if (code == NULL) {
        return;
    }
    ui_asset(ui, "lang/ui.");
    hs_buffer_add(&ui->path, code, strcspn(code, "-_")); // "zh_CN" uses "zh".
    hs_buffer_put(&ui->path, ".po");
    const char *path = hs_buffer_text(&ui->path);
    HsSource source = {0};
    if (hs_is_file(path) && hs_source_read(&source, path, problems)) {
        hs_po_read(&ui->strings, &source, problems);
    }
    hs_source_close(&source);
}

const char *tr(const Ui *ui, const char *text)
{
    return hs_po_translate(&ui->strings, NULL, text);
}

const char *ui_asset(Ui *ui, const char *name)
{
    set_text(&ui->path, hs_buffer_text(&ui->assets));
    hs_buffer_put(&ui->path, name);
    return hs_buffer_text(&ui->path);
}

// Adds to `path` the ending that makes it name a file, if there is one.
static bool find_sound_file(HsBuffer *path)
{
    static const char *const endings[] = {".wav", ".ogg", ".mp3", ".flac", ""};
    size_t stem = path->length;
    for (size_t i = 0; i < HS_COUNT(endings); i++) {
        hs_buffer_cut(path, stem);
        hs_buffer_put(path, endings[i]);
        if (hs_is_file(hs_buffer_text(path))) {
            return true;
        }
    }
    return false;
}

const char *ui_find_sound(Ui *ui, const char *name)
{
    static const char *const folders[] = {"./", "sound/"};
    for (size_t i = 0; i < HS_COUNT(folders) && ui->story_path != NULL; i++) {
        hs_buffer_clear(&ui->path);
        hs_path_resolve(&ui->path, ui->story_path, folders[i]);
        hs_buffer_format(&ui->path, "/%s", name);
        if (find_sound_file(&ui->path)) {
            return ui->path.text;
        }
    }
    ui_asset(ui, "sound/");
    hs_buffer_put(&ui->path, name);
    return find_sound_file(&ui->path) ? ui->path.text : NULL;
}

void ui_sound(Ui *ui, const char *name, int pitch)
{
    const char *path = ui->sound != NULL ? ui_find_sound(ui, name) : NULL;
    if (path != NULL) {
        hs_sound_play(ui->sound, path, pitch);
    }
}

void ui_fill(Ui *ui, SDL_Rect rect, SDL_Color colour)
{
    hs_canvas_fill(ui->canvas, rect, colour);
}

void ui_round_fill(Ui *ui, SDL_Rect rect, SDL_Color colour)
{
    ui_fill(ui, (SDL_Rect){rect.x + 1, rect.y, rect.w - 2, 1}, colour);
    ui_fill(ui, (SDL_Rect){rect.x, rect.y + 1, rect.w, rect.h - 2}, colour);
    ui_fill(ui, (SDL_Rect){rect.x + 1, rect.y + rect.h - 1, rect.w - 2, 1}, colour);
}

static void outline(Ui *ui, SDL_Rect rect, SDL_Color light, SDL_Color dark)
{
    ui_fill(ui, (SDL_Rect){rect.x + 1, rect.y, rect.w - 2, 1}, light);
    ui_fill(ui, (SDL_Rect){rect.x, rect.y + 1, 1, rect.h - 2}, light);
    ui_fill(ui, (SDL_Rect){rect.x + rect.w - 1, rect.y + 1, 1, rect.h - 2}, dark);
    ui_fill(ui, (SDL_Rect){rect.x + 1, rect.y + rect.h - 1, rect.w - 2, 1}, dark);
}

// A wooden frame with brass corners, like a ship's chest.
static void draw_frame(Ui *ui, SDL_Rect rect)
{
    enum { ARM = 9 };
    outline(ui, inset(rect, 1), WOOD3, WOOD2);
    outline(ui, inset(rect, 2), WOOD2, WOOD0);
    outline(ui, inset(rect, 3), INK, INK);
    for (int corner = 0; corner < 4; corner++) {
        bool right = corner % 2 == 1;
        bool low = corner / 2 == 1;
        int x = right ? rect.x + rect.w - 3 : rect.x + 1;
        int y = low ? rect.y + rect.h - 3 : rect.y + 1;
        ui_fill(ui, (SDL_Rect){right ? x + 2 - ARM : x, y, ARM, 2}, OCHRE);
        ui_fill(ui, (SDL_Rect){x, low ? y + 2 - ARM : y, 2, ARM}, OCHRE);
        ui_fill(ui, (SDL_Rect){right ? x + 2 - ARM : x, y, ARM, 1}, MUSTARD);
        ui_fill(ui, (SDL_Rect){right ? x - 1 : x, low ? y - 1 : y, 3, 3}, MUSTARD);
        ui_fill(ui, (SDL_Rect){right ? x : x + 1, low ? y : y + 1, 1, 1}, WOOD2);
    }
}

void ui_panel(Ui *ui, SDL_Rect rect, PanelStyle style)
{
    const struct {
        SDL_Color fill, light, dark;
    } styles[] = {
        [PANEL_DARK] = {SLATE0, WOOD3, WOOD2},   [PANEL_INSET] = {SLATE1, SLATE2, SLATE2},
        [PANEL_PLATE] = {WOOD0, MUSTARD, OCHRE}, [PANEL_PAPER] = {SAND, WHITE, WOOD4},
        [PANEL_BUBBLE] = {WHITE, WHITE, FOG},    [PANEL_NOTICE] = {SLATE0, SLATE2, SLATE1},
        [PANEL_ALARM] = {WINE, RUST, RUST},
    };
    ui_fill(ui, inset(rect, 1), styles[style].fill);
    outline(ui, rect, INK, INK);
    if (style == PANEL_DARK) {
        draw_frame(ui, rect);
    } else {
        outline(ui, inset(rect, 1), styles[style].light, styles[style].dark);
    }
}

void ui_highlight(Ui *ui, SDL_Rect rect)
{
    ui_round_fill(ui, rect, SLATE1);
    ui_fill(ui, (SDL_Rect){rect.x, rect.y + 1, 2, rect.h - 2}, MUSTARD);
}

void ui_scroll_bar(Ui *ui, SDL_Rect track, int first, int shown, int total)
{
    if (shown >= total) {
        return;
    }
    int x = track.x + (track.w - 7) / 2;
    ui_mark(ui, MARK_UP, x, track.y, first > 0 ? LAMP : SLATE1);
    ui_mark(ui, MARK_DOWN, x, track.y + track.h - 7, first + shown < total ? LAMP : SLATE1);
    int length = track.h - 16;
    int thumb = SDL_min(length, SDL_max(5, length * shown / total));
    int offset = (int)((int64_t)(length - thumb) * first / (total - shown));
    ui_fill(ui, (SDL_Rect){x + 2, track.y + 8, 3, length}, INK);
    ui_fill(ui, (SDL_Rect){x + 2, track.y + 8 + offset, 3, thumb}, WOOD4);
}

void ui_mark(Ui *ui, Mark mark, int x, int y, SDL_Color colour)
{
    // A byte for each row, with the leftmost pixel in bit 6.
    static const uint8_t marks[][7] = {
        [MARK_RIGHT] = {0x20, 0x30, 0x38, 0x3C, 0x38, 0x30, 0x20},
        [MARK_LEFT] = {0x02, 0x06, 0x0E, 0x1E, 0x0E, 0x06, 0x02},
        [MARK_UP] = {0x00, 0x08, 0x1C, 0x3E, 0x7F, 0x00, 0x00},
        [MARK_DOWN] = {0x00, 0x00, 0x7F, 0x3E, 0x1C, 0x08, 0x00},
        [MARK_NEW] = {0x08, 0x08, 0x1C, 0x7F, 0x1C, 0x08, 0x08},
        [MARK_TICK] = {0x00, 0x01, 0x03, 0x46, 0x6C, 0x38, 0x10},
        [MARK_LOCK] = {0x1C, 0x22, 0x22, 0x7F, 0x77, 0x77, 0x7F},
        [MARK_NOTE] = {0x08, 0x49, 0x2A, 0x1C, 0x2A, 0x49, 0x08},
        [MARK_DOT] = {0x00, 0x08, 0x1C, 0x3E, 0x1C, 0x08, 0x00},
        [MARK_MENU] = {0x36, 0x36, 0x36, 0x36, 0x36, 0x36, 0x36},
        [MARK_LINES] = {0x7F, 0x00, 0x7C, 0x00, 0x7F, 0x00, 0x78},
    };
    // An arrow turns round in a mirror, but a tick does not.
    bool unflip = mark == MARK_TICK && hs_canvas_is_mirrored(ui->canvas);
    for (int row = 0; row < 7; row++) {
        for (int column = 0; column < 7; column++) {
            if ((marks[mark][row] >> (unflip ? column : 6 - column) & 1) != 0) {
                ui_fill(ui, (SDL_Rect){x + column, y + row, 1, 1}, colour);
            }
        }
    }
}

static void draw_fitted(Ui *ui, const HsImage *image, SDL_Rect from, SDL_Rect slot, SDL_Color tint)
{
    if (image->texture == NULL || SDL_RectEmpty(&from)) {
        return;
    }
    double scale = SDL_min((double)slot.w / from.w, (double)slot.h / from.h);
    scale = scale >= 1 ? SDL_floor(scale) : scale;
    int width = (int)(from.w * scale);
    int height = (int)(from.h * scale);
    SDL_Rect to = {slot.x + (slot.w - width) / 2, slot.y + (slot.h - height) / 2, width, height};
    hs_canvas_copy(ui->canvas, image->texture, &from, to, tint);
}

void ui_picture(Ui *ui, const char *path, SDL_Rect slot)
{
    const HsImage *image = hs_image(ui->images, path);
    draw_fitted(ui, image, (SDL_Rect){0, 0, image->width, image->height}, slot, UNTINTED);
}

void ui_begin_mirror(Ui *ui, SDL_Rect frame, bool right_to_left)
{
    hs_canvas_mirror(ui->canvas, right_to_left ? frame : (SDL_Rect){0});
}

void ui_end_mirror(Ui *ui)
{
    hs_canvas_mirror(ui->canvas, (SDL_Rect){0});
}

HsActions ui_mirrored_input(const HsActions *actions, SDL_Rect frame, bool right_to_left)
{
    HsActions mirrored = *actions;
    HsPressKind press = actions->press.kind;
    if (right_to_left) {
        mirrored.pointer.x = 2 * frame.x + frame.w - 1 - actions->pointer.x;
        mirrored.press.kind = press == HS_PRESS_LEFT    ? HS_PRESS_RIGHT
                              : press == HS_PRESS_RIGHT ? HS_PRESS_LEFT
                                                        : press;
    }
    return mirrored;
}

int ui_label(Ui *ui, const char *text, int x, int y, int room, HsInk ink)
{
    int scale = SDL_max(1, ink.scale);
    HsLayout *layout = &ui->label;
    bool fits = hs_layout_within(layout, ui->glyphs, text, room / scale, 1);
    hs_layout_draw(layout, ui->canvas, (SDL_Point){x, y}, 0, layout->letters.count, ink);
    ui->shortened += !fits;
    return fits ? layout->width * scale : room;
}

void ui_centred(Ui *ui, const char *text, SDL_Rect line, HsInk ink)
{
    int width = SDL_min(line.w, ui_width(ui, text) * SDL_max(1, ink.scale));
    ui_label(ui, text, line.x + (line.w - width) / 2, line.y, line.w, ink);
}

int ui_width(Ui *ui, const char *text)
{
    return hs_text_width(ui->glyphs, text);
}

const char *ui_control_label(const Ui *ui, HsControl control, HsDevice device)
{
    return device == HS_GAMEPAD ? hs_button_label(ui->bindings, control)
                                : hs_key_label(ui->bindings, control);
}

int ui_key_width(Ui *ui, const char *label)
{
    return SDL_max(15, ui_width(ui, label) + 8);
}

void ui_key(Ui *ui, const char *label, int x, int y)
{
    SDL_Rect cap = {x, y, ui_key_width(ui, label), 17};
    ui_round_fill(ui, cap, WOOD3);
    ui_round_fill(ui, (SDL_Rect){cap.x, cap.y, cap.w, cap.h - 2}, SAND);
    ui_centred(ui, label, (SDL_Rect){cap.x + 1, cap.y - 1, cap.w, LINE}, plain(WOOD0));
}

Sprite ui_sprite(Ui *ui, const Look *look)
{
    static const SDL_Color tints[] = {
        {140, 196, 189, 255}, {226, 199, 149, 255}, {200, 204, 120, 255}, {220, 148, 116, 255},
        {198, 238, 238, 255}, {181, 106, 128, 255}, {176, 179, 191, 255},
    };
    static const char *const stand_ins[] = {
        [LOOK_PERSON] = "sprites/stand_in.png", [LOOK_MONSTER] = "sprites/stand_in_monster.png",
        [LOOK_THING] = "props/chest.png",       [LOOK_HERO] = "sprites/hero.png",
        [LOOK_NARRATOR] = "icons/journal.png",
    };
    Sprite sprite = {.tint = UNTINTED};
    sprite.image = look->sprite != NULL ? hs_image(ui->images, look->sprite) : NULL;
    if (sprite.image == NULL || sprite.image->missing) {
        sprite.image = hs_image(ui->images, ui_asset(ui, stand_ins[look->kind]));
        sprite.is_stand_in = true;
        if (look->kind == LOOK_PERSON || look->kind == LOOK_MONSTER) {
            sprite.tint = tints[look->tint % HS_COUNT(tints)];
        }
    }
    const HsImage *image = sprite.image;
    // Anything smaller would have frames under 12 pixels wide, so it is a single picture.
    sprite.is_sheet = look->kind != LOOK_THING && image->width >= 48 && image->width % 4 == 0 &&
                      image->height % 4 == 0;
    sprite.width = sprite.is_sheet ? image->width / 4 : image->width;
    sprite.height = sprite.is_sheet ? image->height / 4 : image->height;
    return sprite;
}

bool find_beside(HsBuffer *path, const char *picture, const char *name, const char *ending)
{
    const char *dot = strrchr(picture, '.');
    hs_buffer_clear(path);
    hs_buffer_format(path, "%.*s/%s%s", dot != NULL ? (int)(dot - picture) : 0, picture, name,
                     ending);
    return hs_is_file(hs_buffer_text(path));
}

void ui_find_face(const Look *look, const char *name, HsBuffer *path)
{
    if (look->portrait == NULL ||
        !((name != NULL && find_beside(path, look->portrait, name, ".png")) ||
          find_beside(path, look->portrait, "neutral", ".png"))) {
        hs_buffer_clear(path);
    }
}

const char *ui_find_emote(Ui *ui, const char *name)
{
    hs_buffer_clear(&ui->path);
    hs_path_resolve(&ui->path, ui->story_path != NULL ? ui->story_path : "", "emotes");
    hs_buffer_format(&ui->path, "/%s.png", name);
    if (ui->story_path == NULL || !hs_is_file(hs_buffer_text(&ui->path))) {
        ui_asset(ui, "emotes/");
        hs_buffer_format(&ui->path, "%s.png", name);
    }
    return hs_is_file(hs_buffer_text(&ui->path)) ? ui->path.text : NULL;
}

SDL_Color colour_named(const char *text, SDL_Color otherwise)
{
    size_t length = text != NULL && text[0] == '#' ? strlen(text) : 0;
    if (length != 7 && length != 9) {
        return otherwise;
    }
    unsigned long value = SDL_strtoul(text + length - 6, NULL, 16);
    return RGB((Uint8)(value >> 16), (Uint8)(value >> 8), (Uint8)value);
}

void ui_portrait(Ui *ui, const Look *look, const char *face, bool blinks, SDL_Rect slot)
{
    const HsImage *strip = face[0] != '\0' ? hs_image(ui->images, face) : NULL;
    if (strip != NULL && !strip->missing) {
        int width = strip->width / strip_frames(strip);
        int left = blinks && width < strip->width ? width : 0;
        draw_fitted(ui, strip, (SDL_Rect){left, 0, width, strip->height}, slot, UNTINTED);
        return;
    }
    const char *path = look->portrait;
    if (path == NULL && look->kind == LOOK_HERO && look->sprite == NULL) {
        path = ui_asset(ui, "portraits/hero.png");
    }
    if (path != NULL && !hs_image(ui->images, path)->missing) {
        ui_picture(ui, path, slot);
        return;
    }
    Sprite sprite = ui_sprite(ui, look);
    draw_fitted(ui, sprite.image, (SDL_Rect){0, 0, sprite.width, sprite.height},
                inset(slot, slot.w / 8 - 6), sprite.tint);
}
