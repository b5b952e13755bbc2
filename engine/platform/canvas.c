#include "platform/canvas.h"

#include "base/memory.h"

#include <string.h>

enum { CELL = 4 };
enum { CELL_EMPTY, CELL_BLENDED, CELL_OPAQUE };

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
    if (canvas->cells == NULL || canvas->texture == NULL) {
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
    if (canvas->texture != NULL) {
        SDL_DestroyTexture(canvas->texture);
    }
    hs_free(NULL, canvas->cells);
    *canvas = (HsCanvas){0};
}

void hs_canvas_begin(HsCanvas *canvas)
{
    SDL_SetRenderTarget(canvas->renderer, canvas->texture);
    SDL_SetRenderDrawColor(canvas->renderer, 0, 0, 0, 0);
    SDL_RenderClear(canvas->renderer);
    if (canvas->cells != NULL) {
        memset(canvas->cells, CELL_EMPTY, (size_t)canvas->columns * (size_t)canvas->rows);
    }
}

// Raises every cell that `rect` touches, or with CELL_OPAQUE covers, to `state`.
static void mark(HsCanvas *canvas, SDL_Rect rect, uint8_t state)
{
    int inward = state == CELL_OPAQUE ? CELL - 1 : 0;
    int outward = CELL - 1 - inward;
    int left = SDL_max(0, (rect.x + inward) / CELL);
    int right = SDL_min(canvas->columns, (rect.x + rect.w + outward) / CELL);
    int bottom = SDL_min(canvas->rows, (rect.y + rect.h + outward) / CELL);
    for (int row = SDL_max(0, (rect.y + inward) / CELL); row < bottom; row++) {
        uint8_t *cells = canvas->cells + row * canvas->columns;
        for (int column = left; column < right; column++) {
            cells[column] = SDL_max(cells[column], state);
        }
    }
}

void hs_canvas_fill(HsCanvas *canvas, SDL_Rect rect, SDL_Color colour)
{
    if (SDL_RectEmpty(&rect)) {
        return;
    }
    bool opaque = colour.a == SDL_ALPHA_OPAQUE;
    SDL_SetRenderDrawBlendMode(canvas->renderer, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRect(canvas->renderer, &rect);
    mark(canvas, rect, CELL_BLENDED);
    if (opaque) {
        mark(canvas, rect, CELL_OPAQUE);
    }
}

void hs_canvas_copy(HsCanvas *canvas, SDL_Texture *texture, const SDL_Rect *from, SDL_Rect to,
                    SDL_Color tint)
{
    SDL_SetTextureColorMod(texture, tint.r, tint.g, tint.b);
    SDL_SetTextureAlphaMod(texture, tint.a);
    SDL_RenderCopy(canvas->renderer, texture, from, &to);
    SDL_SetTextureColorMod(texture, 255, 255, 255);
    SDL_SetTextureAlphaMod(texture, 255);
    mark(canvas, to, CELL_BLENDED);
}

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
        bool opaque = cells[start] == CELL_OPAQUE;
        SDL_SetTextureBlendMode(canvas->texture, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        SDL_RenderCopy(canvas->renderer, canvas->texture, &from, &to);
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
