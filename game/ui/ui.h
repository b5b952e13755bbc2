// ui.h: what every part of the interface draws and sounds with: colours, frames, text, pictures.
//
// Positions are in canvas pixels. Drawing takes a Ui that is not const only because it holds
// caches; nothing in it affects the game.
#ifndef GAME_UI_H
#define GAME_UI_H

#include "base/po.h"
#include "game/world/game_data.h"
#include "platform/images.h"
#include "platform/input.h"
#include "platform/sound.h"
#include "platform/text_draw.h"

// From assets/palette.gpl.
#define RGB(r, g, b) ((SDL_Color){r, g, b, 255})
#define INK RGB(26, 22, 38)
#define SLATE0 RGB(43, 42, 68)
#define SLATE1 RGB(67, 70, 101)
#define SLATE2 RGB(95, 103, 133)
#define SLATE3 RGB(133, 140, 163)
#define SLATE4 RGB(176, 179, 191)
#define FOG RGB(217, 220, 220)
#define WHITE RGB(251, 247, 236)
#define TEAL RGB(140, 196, 189)
#define GREEN RGB(152, 171, 85)
#define WOOD0 RGB(56, 35, 46)
#define WOOD2 RGB(125, 80, 64)
#define WOOD3 RGB(163, 113, 79)
#define WOOD4 RGB(196, 153, 106)
#define SAND RGB(226, 199, 149)
#define WINE RGB(112, 40, 60)
#define RUST RGB(200, 92, 58)
#define ORANGE RGB(236, 138, 60)
#define OCHRE RGB(184, 128, 47)
#define MUSTARD RGB(226, 174, 60)
#define LAMP RGB(255, 217, 112)
#define STONE RGB(148, 134, 132)
#define UNTINTED RGB(255, 255, 255)

enum { LINE = HS_LINE_HEIGHT, ICON = 16 };

typedef struct {
    HsCanvas *canvas;
    HsGlyphs *glyphs;
    HsImages *images;
    HsSound *sound;         // NULL while the game is silent.
    HsBuffer assets;        // The folder, with a slash at the end.
    const char *story_path; // Of the file that the story was opened from, or NULL.
    const HsBindings *bindings;
    uint32_t ticks;     // Moves waving and shaking text.
    bool steady;        // The player has asked that nothing should shake.
    HsCatalog strings;  // The interface's own translation.
    bool right_to_left; // The language reads that way.
    HsBuffer path;      // Scratch.
    HsLayout label;     // Scratch.
    int shortened;      // How many labels have not fitted, for tests.
} Ui;

// Leaves the sound off. Close it either way.
bool ui_open(Ui *ui, HsCanvas *canvas, SDL_Renderer *renderer, HsProblems *problems);
void ui_close(Ui *ui);

// A language with no assets/lang/ui.CODE.po, or NULL, is English.
void ui_set_language(Ui *ui, const char *code, HsProblems *problems);
const char *tr(const Ui *ui, const char *text);
// Marks a text for assets/lang/ui.pot where it is translated later.
#define TR_LATER(text) text

// The path of one of the game's own files, until the next call.
const char *ui_asset(Ui *ui, const char *name);
// The path of a sound or a piece of music until the next call, or NULL. It looks in the story's
// folder, in its sound/, and then among the game's own. The name may leave out the file's ending.
const char *ui_find_sound(Ui *ui, const char *name);
// Plays the sound with that name. `pitch` is in percent.
void ui_sound(Ui *ui, const char *name, int pitch);

// ---- Drawing ----

typedef enum {
    PANEL_DARK,
    PANEL_INSET,
    PANEL_PLATE,
    PANEL_PAPER,
    PANEL_BUBBLE,
    PANEL_NOTICE,
    PANEL_ALARM,
} PanelStyle;

typedef enum {
    MARK_RIGHT,
    MARK_LEFT,
    MARK_UP,
    MARK_DOWN,
    MARK_NEW,
    MARK_TICK,
    MARK_LOCK,
    MARK_NOTE,
    MARK_DOT,
    MARK_MENU,
    MARK_LINES,
} Mark;

void ui_fill(Ui *ui, SDL_Rect rect, SDL_Color colour);
// Fills all but the corner pixels.
void ui_round_fill(Ui *ui, SDL_Rect rect, SDL_Color colour);
void ui_panel(Ui *ui, SDL_Rect rect, PanelStyle style);
// The bar behind a selected row.
void ui_highlight(Ui *ui, SDL_Rect rect);
// A scroll bar in `track`, unless everything is shown.
void ui_scroll_bar(Ui *ui, SDL_Rect track, int first, int shown, int total);
// A mark is 7 pixels square.
void ui_mark(Ui *ui, Mark mark, int x, int y, SDL_Color colour);
// Centres the picture in `slot`, enlarged by a whole number or shrunk to fit.
void ui_picture(Ui *ui, const char *path, SDL_Rect slot);

// For right-to-left text, what is in `frame` is laid out as usual and then swaps sides. Draw it
// between these two, and give it the input that ui_mirrored_input() returns.
void ui_begin_mirror(Ui *ui, SDL_Rect frame, bool right_to_left);
void ui_end_mirror(Ui *ui);
HsActions ui_mirrored_input(const HsActions *actions, SDL_Rect frame, bool right_to_left);

// One line of text, which ends in an ellipsis if it is wider than `room`. Returns its width.
int ui_label(Ui *ui, const char *text, int x, int y, int room, HsInk ink);
void ui_centred(Ui *ui, const char *text, SDL_Rect line, HsInk ink);
int ui_width(Ui *ui, const char *text);

// What is printed on the key or the button for a control, until the next call.
const char *ui_control_label(const Ui *ui, HsControl control, HsDevice device);
// A key's cap, 17 pixels high.
void ui_key(Ui *ui, const char *label, int x, int y);
int ui_key_width(Ui *ui, const char *label);

// NULL empties the buffer.
static inline void set_text(HsBuffer *buffer, const char *text)
{
    hs_buffer_clear(buffer);
    hs_buffer_put(buffer, text != NULL ? text : "");
}

static inline HsInk plain(SDL_Color colour)
{
    return (HsInk){.colour = colour};
}

static inline HsInk shadowed(SDL_Color colour)
{
    return (HsInk){.colour = colour, .shadow = INK};
}

// The ink, with the clocks that [wave] and [shake] follow.
static inline HsInk animated(const Ui *ui, HsInk ink)
{
    ink.wave_time = ui->ticks;
    ink.shake_time = ui->steady ? 0 : ui->ticks;
    return ink;
}

static inline SDL_Rect inset(SDL_Rect rect, int by)
{
    return (SDL_Rect){rect.x + by, rect.y + by, rect.w - 2 * by, rect.h - 2 * by};
}

// ---- Bodies ----

// The picture of a body. A sheet has four steps across, and down, left, right and up below
// each other.
typedef struct {
    const HsImage *image;
    int width, height; // Of one frame.
    bool is_sheet, is_stand_in;
    SDL_Color tint;
} Sprite;

Sprite ui_sprite(Ui *ui, const Look *look);
// Its portrait, or else its sprite. `face` is the path of a strip to show instead, or "". The
// second frame of a strip is a blink.
void ui_portrait(Ui *ui, const Look *look, const char *face, bool blinks, SDL_Rect slot);
// Puts in `path` the strip of an expression, else of "neutral", else nothing. They are in the
// folder that is named after the portrait.
void ui_find_face(const Look *look, const char *name, HsBuffer *path);
// The path of emotes/NAME.png in the story's folder or the game's, until the next call; or NULL.
const char *ui_find_emote(Ui *ui, const char *name);
// Puts in `path` the file NAME + `ending` in the folder that is named after a picture. Returns
// whether it exists.
bool find_beside(HsBuffer *path, const char *picture, const char *name, const char *ending);

// A strip is square frames from left to right.
static inline int strip_frames(const HsImage *strip)
{
    return SDL_max(1, strip->width / SDL_max(1, strip->height));
}

// Reads "#rrggbb", or Tiled's "#aarrggbb". NULL or anything else gives `otherwise`.
SDL_Color colour_named(const char *text, SDL_Color otherwise);

#endif
