#include "platform/canvas.h"

#include <string.h>

enum { CELL = 4 };
enum { CELL_EMPTY, CELL_BLENDED, CELL_OPAQUE };
// A picture may be reloaded, or a driver may lose its targets, with no change in the strokes.
enum { REPAINT_EVERY = 30 };

bool hs_canvas_resize(HsCanvas *canvas, SDL_Renderer *renderer, int width, int height, int scale)
{
    hs_canvas_free(canvas);
    int columns = (width + CELL - 1) / CELL;
    int rows = (height + CELL - 1) / CELL;
    canvas->renderer = renderer;
    canvas->scale = scale;
    canvas->cells = hs_alloc(NULL, (size_t)columns, (size_t)rows);
    canvas->texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                        SDL_TEXTUREACCESS_TARGET, width, height);
    canvas->opaque = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                       width, height);
    if (canvas->cells == NULL || canvas->texture == NULL || canvas->opaque == NULL) {
        return false;
    }
    canvas->width = width;
    canvas->height = height;
    canvas->columns = columns;
    canvas->rows = rows;
    return true;
}

void hs_canvas_free(HsCanvas *canvas)
{
    SDL_DestroyTexture(canvas->texture);
    SDL_DestroyTexture(canvas->opaque);
    hs_free(NULL, canvas->cells);
    hs_free(NULL, canvas->strokes.at);
    *canvas = (HsCanvas){0};
}

// ---- Listing strokes ----

void hs_canvas_begin(HsCanvas *canvas)
{
    canvas->next = 0;
}

void hs_canvas_mirror(HsCanvas *canvas, SDL_Rect frame)
{
    canvas->mirror = frame;
}

bool hs_canvas_is_mirrored(const HsCanvas *canvas)
{
    return !SDL_RectEmpty(&canvas->mirror);
}

static bool is_same_stroke(const HsStroke *a, const HsStroke *b)
{
    return a->texture == b->texture && SDL_RectEquals(&a->from, &b->from) &&
           SDL_RectEquals(&a->to, &b->to) && a->colour.r == b->colour.r &&
           a->colour.g == b->colour.g && a->colour.b == b->colour.b && a->colour.a == b->colour.a;
}

static void add(HsCanvas *canvas, HsStroke stroke)
{
    if (SDL_RectEmpty(&stroke.to)) {
        return;
    }
    if (hs_canvas_is_mirrored(canvas)) {
        stroke.to.x = 2 * canvas->mirror.x + canvas->mirror.w - stroke.to.x - stroke.to.w;
    }
    if (canvas->next < canvas->strokes.count &&
        is_same_stroke(&canvas->strokes.at[canvas->next], &stroke)) {
        canvas->next++;
        return;
    }
    canvas->fresh_for = 0;
    canvas->strokes.count = canvas->next;
    canvas->next += HS_PUSH(NULL, canvas->strokes, stroke);
}

void hs_canvas_fill(HsCanvas *canvas, SDL_Rect rect, SDL_Color colour)
{
    add(canvas, (HsStroke){.to = rect, .colour = colour});
}

void hs_canvas_copy(HsCanvas *canvas, SDL_Texture *texture, const SDL_Rect *from, SDL_Rect to,
                    SDL_Color tint)
{
    add(canvas, (HsStroke){texture, *from, to, tint});
}

// ---- Painting them ----

// Raises every cell that `rect` touches, or with CELL_OPAQUE covers, to `state`.
static void mark(HsCanvas *canvas, SDL_Rect rect, uint8_t state)
{
    int inward = state == CELL_OPAQUE ? CELL - 1 : 0;
    int outward = CELL - 1 - inward;
    int left = SDL_max(0, (rect.x + inward) / CELL);
    int top = SDL_max(0, (rect.y + inward) / CELL);
    int right = SDL_min(canvas->columns, (rect.x + rect.w + outward) / CELL);
    int bottom = SDL_min(canvas->rows, (rect.y + rect.h + outward) / CELL);
    for (int row = top; row < bottom; row++) {
        uint8_t *cells = canvas->cells + row * canvas->columns;
        for (int column = left; column < right; column++) {
            cells[column] = SDL_max(cells[column], state);
        }
    }
}

static void paint_fill(HsCanvas *canvas, SDL_Rect rect, SDL_Color colour)
{
    bool opaque = colour.a == SDL_ALPHA_OPAQUE;
    SDL_SetRenderDrawBlendMode(canvas->renderer, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRect(canvas->renderer, &rect);
    if (!opaque ||
        !SDL_IntersectRect(&rect, &(SDL_Rect){0, 0, canvas->width, canvas->height}, &rect)) {
        return;
    }
    mark(canvas, rect, CELL_OPAQUE);
    int scale = canvas->scale;
    SDL_Rect covered = {rect.x * scale, rect.y * scale, rect.w * scale, rect.h * scale};
    if (covered.w * covered.h > canvas->covered.w * canvas->covered.h) {
        canvas->covered = covered;
    }
}

static void paint(HsCanvas *canvas, const HsStroke *stroke)
{
    SDL_Color colour = stroke->colour;
    mark(canvas, stroke->to, CELL_BLENDED);
    if (stroke->texture == NULL) {
        paint_fill(canvas, stroke->to, colour);
        return;
    }
    SDL_SetTextureColorMod(stroke->texture, colour.r, colour.g, colour.b);
    SDL_SetTextureAlphaMod(stroke->texture, colour.a);
    SDL_RenderCopy(canvas->renderer, stroke->texture, &stroke->from, &stroke->to);
    SDL_SetTextureColorMod(stroke->texture, 255, 255, 255);
    SDL_SetTextureAlphaMod(stroke->texture, 255);
}

bool hs_canvas_end(HsCanvas *canvas)
{
    if (canvas->rows == 0 || (canvas->next == canvas->strokes.count && canvas->fresh_for-- > 0)) {
        return false;
    }
    canvas->strokes.count = canvas->next;
    canvas->fresh_for = REPAINT_EVERY;
    canvas->covered = (SDL_Rect){0};
    memset(canvas->cells, CELL_EMPTY, (size_t)canvas->columns * (size_t)canvas->rows);
    SDL_SetRenderTarget(canvas->renderer, canvas->texture);
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 0);
    SDL_RenderClear(canvas->renderer);
    for (uint32_t i = 0; i < canvas->strokes.count; i++) {
        paint(canvas, &canvas->strokes.at[i]);
    }
    SDL_SetRenderTarget(canvas->renderer, canvas->opaque);
    SDL_SetTextureBlendMode(canvas->texture, SDL_BLENDMODE_NONE);
    SDL_RenderCopy(canvas->renderer, canvas->texture, NULL, NULL);
    SDL_SetTextureBlendMode(canvas->texture, SDL_BLENDMODE_BLEND);
    return true;
}

// ---- Laying them over the scene ----

// Composes `count` rows whose cells are all like those of `row`.
static void compose_band(const HsCanvas *canvas, int row, int count)
{
    const uint8_t *cells = canvas->cells + row * canvas->columns;
    int scale = canvas->scale;
    for (int start = 0, end = 0; start < canvas->columns; start = end) {
        while (end < canvas->columns && cells[end] == cells[start]) {
            end++;
        }
        if (cells[start] == CELL_EMPTY) {
            continue;
        }
        SDL_Rect from = {start * CELL, row * CELL,
                         SDL_min(end * CELL, canvas->width) - start * CELL,
                         SDL_min(count * CELL, canvas->height - row * CELL)};
        SDL_Rect to = {from.x * scale, from.y * scale, from.w * scale, from.h * scale};
        SDL_RenderCopy(canvas->renderer,
                       cells[start] == CELL_OPAQUE ? canvas->opaque : canvas->texture, &from, &to);
    }
}

void hs_canvas_compose(const HsCanvas *canvas)
{
    size_t columns = (size_t)canvas->columns;
    for (int start = 0, end = 0; start < canvas->rows; start = end) {
        const uint8_t *first = canvas->cells + (size_t)start * columns;
        while (end < canvas->rows &&
               memcmp(first, canvas->cells + (size_t)end * columns, columns) == 0) {
            end++;
        }
        compose_band(canvas, start, end - start);
    }
}
