#include "platform/map_stamps.h"

#include <string.h>

enum {
    LARGEST_STAMP = 2048, // A side. Every renderer can hold a texture of this size.
    STAMP_BUDGET = 96 << 20,
    BYTES_A_TEXTURE = 1024, // Roughly, beyond its pixels.
};

typedef struct HsStampSlot {
    HsPainting painting; // Its surface is NULL in a free slot.
    HsStamp stamp;
} StampSlot;

_Static_assert(sizeof(HsPainting) == sizeof(HsTransform) + 40, "a painting must have no padding");

// Finds the part of the canvas that is not clear, and whether all of that is opaque.
static SDL_Rect painted_part(const HsPixels *canvas, bool *opaque)
{
    SDL_Point low = {canvas->area.w, canvas->area.h};
    SDL_Point high = {0, 0};
    int solid = 0;
    for (int y = 0; y < canvas->area.h; y++) {
        for (int x = 0; x < canvas->area.w; x++) {
            uint32_t alpha = canvas->pixels[y * canvas->area.w + x] >> 24;
            solid += alpha == 255;
            if (alpha != 0) {
                low = (SDL_Point){SDL_min(low.x, x), SDL_min(low.y, y)};
                high = (SDL_Point){SDL_max(high.x, x + 1), y + 1};
            }
        }
    }
    SDL_Rect part = {low.x, low.y, high.x - low.x, high.y - low.y};
    *opaque = solid == part.w * part.h;
    return part;
}

static HsStamp make_stamp(SDL_Renderer *renderer, const HsPainting *painting, SDL_Rect area)
{
    HsPixels canvas = {hs_alloc(NULL, (size_t)area.w * (size_t)area.h + 1, sizeof(uint32_t)), area};
    if (canvas.pixels == NULL) {
        return (HsStamp){0};
    }
    hs_paint(&canvas, painting);
    bool opaque = false;
    SDL_Rect part = painted_part(&canvas, &opaque);
    HsStamp stamp = {0};
    if (!SDL_RectEmpty(&part)) {
        stamp.area = (SDL_Rect){area.x + part.x, area.y + part.y, part.w, part.h};
        stamp.texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                          SDL_TEXTUREACCESS_STATIC, part.w, part.h);
    }
    if (stamp.texture != NULL && painting->blend == HS_BLEND_MULTIPLY) {
        // SDL multiplies without regard to alpha, so what is clear must be white.
        memset(canvas.pixels, 0xFF, (size_t)area.w * (size_t)area.h * sizeof(uint32_t));
        hs_paint(&canvas, painting);
    }
    if (stamp.texture != NULL) {
        SDL_UpdateTexture(stamp.texture, NULL, &canvas.pixels[part.y * area.w + part.x],
                          area.w * 4);
        SDL_SetTextureBlendMode(stamp.texture, painting->blend == HS_BLEND_MULTIPLY
                                                   ? SDL_BLENDMODE_MOD
                                               : painting->blend == HS_BLEND_ADD ? SDL_BLENDMODE_ADD
                                               : opaque ? SDL_BLENDMODE_NONE
                                                        : SDL_BLENDMODE_BLEND);
    }
    hs_free(NULL, canvas.pixels);
    return stamp;
}

static StampSlot *find_stamp_slot(StampSlot *slots, uint32_t count, const HsPainting *painting)
{
    uint64_t words[sizeof *painting / sizeof(uint64_t)];
    memcpy(words, painting, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < HS_COUNT(words); i++) {
        hash = (hash ^ words[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    for (;; hash++) {
        StampSlot *slot = &slots[hash & (count - 1)];
        if (slot->painting.surface == NULL || memcmp(slot, words, sizeof words) == 0) {
            return slot;
        }
    }
}

static bool make_stamp_room(HsStamps *stamps)
{
    if (stamps->count * 2 < stamps->slot_count) {
        return true;
    }
    uint32_t count = stamps->slot_count > 0 ? stamps->slot_count * 2 : 256;
    StampSlot *slots = hs_alloc(NULL, count, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < stamps->slot_count; i++) {
        if (stamps->slots[i].painting.surface != NULL) {
            *find_stamp_slot(slots, count, &stamps->slots[i].painting) = stamps->slots[i];
        }
    }
    hs_free(NULL, stamps->slots);
    stamps->slots = slots;
    stamps->slot_count = count;
    return true;
}

bool hs_stamps_get(HsStamps *stamps, const HsPainting *painting, HsStamp *stamp)
{
    if (!make_stamp_room(stamps)) {
        return false;
    }
    StampSlot *slot = find_stamp_slot(stamps->slots, stamps->slot_count, painting);
    if (slot->painting.surface == NULL) {
        SDL_Rect area = hs_painting_area(painting);
        if (area.w > LARGEST_STAMP || area.h > LARGEST_STAMP || stamps->bytes > 2 * STAMP_BUDGET) {
            return false;
        }
        *slot = (StampSlot){*painting, make_stamp(stamps->renderer, painting, area)};
        stamps->count++;
        stamps->bytes += (size_t)(slot->stamp.area.w * slot->stamp.area.h) * 4 + BYTES_A_TEXTURE;
    }
    *stamp = slot->stamp;
    return true;
}

void hs_stamp_draw(HsStamps *stamps, HsStamp stamp, SDL_Point at, SDL_Rect screen)
{
    SDL_Rect to = {stamp.area.x + at.x, stamp.area.y + at.y, stamp.area.w, stamp.area.h};
    if (stamp.texture != NULL && to.x < screen.x + screen.w && to.x + to.w > screen.x &&
        to.y < screen.y + screen.h && to.y + to.h > screen.y) {
        SDL_RenderCopy(stamps->renderer, stamp.texture, NULL, &to);
    }
}

void hs_stamps_draw(HsStamps *stamps, const HsPainting *painting, SDL_Point at, SDL_Rect screen)
{
    HsStamp stamp = {0};
    if (hs_stamps_get(stamps, painting, &stamp)) {
        hs_stamp_draw(stamps, stamp, at, screen);
        return;
    }
    // Only what shows is painted, and it is not kept.
    SDL_Rect area = hs_painting_area(painting);
    SDL_Rect shown = {screen.x - at.x, screen.y - at.y, screen.w, screen.h};
    if (SDL_IntersectRect(&area, &shown, &area)) {
        stamp = make_stamp(stamps->renderer, painting, area);
    }
    if (stamp.texture != NULL) {
        hs_stamp_draw(stamps, stamp, at, screen);
        SDL_DestroyTexture(stamp.texture);
    }
}

void hs_stamps_trim(HsStamps *stamps)
{
    if (stamps->bytes > STAMP_BUDGET) {
        hs_stamps_free(stamps);
    }
}

void hs_stamps_free(HsStamps *stamps)
{
    for (uint32_t i = 0; i < stamps->slot_count; i++) {
        SDL_DestroyTexture(stamps->slots[i].stamp.texture);
    }
    hs_free(NULL, stamps->slots);
    *stamps = (HsStamps){.renderer = stamps->renderer};
}
