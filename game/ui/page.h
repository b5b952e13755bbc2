// page.h: one screen of the menus: a heading, a picture, text that scrolls, and rows to pick from.
// Every part is optional. Keys, the mouse and a gamepad can each reach all of it.
#ifndef GAME_PAGE_H
#define GAME_PAGE_H

#include "game/ui/ui.h"
#include "platform/input.h"

typedef struct {
    const char *text;
    SDL_Color colour;
    enum { PARAGRAPH_PLAIN, PARAGRAPH_HEADING, PARAGRAPH_OPEN, PARAGRAPH_DONE } kind;
    const char *icon; // A path, or NULL.
    bool indented;
    int gap;         // Pixels above it.
    HsStyles styles; // Of the text.
    HsLayout layout;
    int top;
} Paragraph;

typedef struct {
    int action, argument; // The caller's own.
    const char *label;
    const char *value; // Shown at the right, or NULL.
    bool turns;        // Left and right change its value.
    bool has_meter;
    int meter; // From 0 to 10.
    bool disabled;
    // With a `detail` the row is a card: a thumbnail, the label, and that text under it. Its
    // `value` then stands in for a missing picture.
    const char *detail, *picture;

    HsLayout layout; // Of `detail`.
    SDL_Texture *thumbnail;
    int height;
} Row;

// Zeroed is empty.
typedef struct {
    int kind; // The caller's own.
    const char *heading, *picture;
    int widest;   // 0 fits the rows.
    bool is_low;  // It stands at the bottom, under a title.
    bool at_foot; // It stands at the very bottom.
    bool opens_at_end;
    HsArena arena;
    HS_ARRAY(Paragraph) paragraphs;
    HS_ARRAY(Row) rows;
    uint32_t selected;

    SDL_Point fitted; // The canvas that the rest was worked out for.
    SDL_Rect frame, text, list;
    int text_height, scroll; // Pixels, of the picture and the paragraphs.
    int picture_width, picture_height;
    int first_row, rows_shown;
    bool rows_scroll;
} Page;

// Empties it, but keeps its kind and its selection.
void page_clear(Page *page);
void page_free(Page *page);
// Both copy their strings.
void page_add_paragraph(Page *page, Paragraph paragraph);
void page_add_row(Page *page, Row row);

// Centres it in the left `room_width` pixels of the canvas.
void page_fit(Page *page, Ui *ui, int room_width);
// The row that was picked, or NULL. `*step` is -1 if it was turned backward, else 1.
const Row *page_update(Page *page, Ui *ui, const HsActions *actions, int *step);
void page_draw(const Page *page, Ui *ui);

#endif
