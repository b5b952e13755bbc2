#include "platform/map_paint.h"

#include <math.h>

static int pixel_edge(double value)
{
    const double furthest = 4.0 * HS_MAP_MAX_PIXELS;
    return (int)(value > furthest ? furthest : value > -furthest ? value : -furthest);
}

SDL_Rect hs_painting_area(const HsPainting *painting)
{
    HsMapBox box =
        hs_transform_box(&painting->transform, (HsMapBox){0, 0, painting->width, painting->height});
    int left = pixel_edge(floor(box.x));
    int top = pixel_edge(floor(box.y));
    return (SDL_Rect){left, top, pixel_edge(ceil(box.x + box.width)) - left,
                      pixel_edge(ceil(box.y + box.height)) - top};
}

static uint32_t times(uint32_t a, uint32_t b)
{
    return (a * b + 127) / 255;
}

// The steps, and where they round, are Tiled's. Its tint also pales a pixel that is partly clear.
static uint32_t blend_pixel(uint32_t under, uint32_t pixel, const HsPainting *painting, bool tinted)
{
    uint32_t alpha = pixel >> 24;
    if (alpha == 0 || (alpha == 255 && painting->opacity == 255 && !tinted)) {
        return alpha == 0 ? under : pixel;
    }
    const uint32_t tint[] = {painting->tint.b, painting->tint.g, painting->tint.r};
    float strength = (float)(painting->opacity * painting->tint.a) / (255.0F * 255.0F * 255.0F);
    float cover = (float)alpha * strength;
    float behind = (float)(under >> 24) / 255 * (1 - cover);
    uint32_t result = (uint32_t)((cover + behind) * 255 + 0.5F) << 24;
    for (int i = 0; i < 3 && result >> 24 != 0; i++) {
        uint32_t channel = times(pixel >> 8 * i & 255, alpha);
        channel = tinted ? times(times(channel + 255 - alpha, tint[i]), alpha) : channel;
        float sum = (float)channel * 255 * strength + (float)(under >> 8 * i & 255) * behind;
        result |= (uint32_t)SDL_min(sum / (cover + behind) + 0.5F, 255.0F) << 8 * i;
    }
    return result;
}

// What is under the pixel changes its colour, as far as that is opaque.
static uint32_t mix_pixel(uint32_t under, uint32_t pixel, const HsPainting *painting, bool tinted)
{
    uint32_t over = blend_pixel(0, pixel, painting, tinted);
    float cover = (float)(over >> 24) / 255;
    float behind = (float)(under >> 24) / 255;
    bool adds = painting->blend == HS_BLEND_ADD;
    float alpha = SDL_min(cover + behind - (adds ? 0 : cover * behind), 1.0F);
    uint32_t result = (uint32_t)(alpha * 255 + 0.5F) << 24;
    for (int i = 0; i < 3 && result >> 24 != 0; i++) {
        float top = (float)(over >> 8 * i & 255) * cover;
        float low = (float)(under >> 8 * i & 255) * behind;
        float sum = adds ? top + low : top * low / 255 + top * (1 - behind) + low * (1 - cover);
        result |= (uint32_t)SDL_min(sum / alpha + 0.5F, 255.0F) << 8 * i;
    }
    return result;
}

static uint32_t picture_pixel(const HsPainting *painting, double u, double v)
{
    SDL_Rect part = painting->part;
    int x = u > 0 ? (int)SDL_min(u, painting->width - 1) : 0;
    int y = v > 0 ? (int)SDL_min(v, painting->height - 1) : 0;
    x = part.x + (x < part.w ? x : x % part.w);
    y = part.y + (y < part.h ? y : y % part.h);
    return ((const uint32_t *)painting->surface->pixels)[y * (painting->surface->pitch / 4) + x];
}

// Each pixel takes the colour that is under its centre. Ties go as in Tiled: to the pixel above and
// to the left, on the canvas when deciding what is covered, and in the picture when choosing.
void hs_paint(HsPixels *canvas, const HsPainting *painting)
{
    const double hair = 1.0 / 65536;
    const HsTransform *to = &painting->transform;
    double scale = to->across.x * to->down.y - to->across.y * to->down.x;
    SDL_Rect area = hs_painting_area(painting);
    if (fabs(scale) < 1e-12 || !SDL_IntersectRect(&area, &canvas->area, &area)) {
        return;
    }
    HsMapColor tint = painting->tint;
    bool tinted = (tint.r & tint.g & tint.b & tint.a) != 255;
    HsMapPoint across = {to->down.y / scale, -to->across.y / scale};
    HsMapPoint down = {-to->down.x / scale, to->across.x / scale};
    HsMapPoint tie = {(across.x + down.x - 1) * hair, (across.y + down.y - 1) * hair};
    for (int y = area.y; y < area.y + area.h; y++) {
        uint32_t *out = canvas->pixels + (size_t)(y - canvas->area.y) * (size_t)canvas->area.w +
                        (area.x - canvas->area.x);
        HsMapPoint from = {area.x + 0.5 - hair - to->origin.x, y + 0.5 - hair - to->origin.y};
        HsMapPoint start = {from.x * across.x + from.y * down.x,
                            from.x * across.y + from.y * down.y};
        for (int i = 0; i < area.w; i++) {
            double u = start.x + i * across.x;
            double v = start.y + i * across.y;
            if (u >= 0 && v >= 0 && u < painting->width && v < painting->height) {
                uint32_t pixel = picture_pixel(painting, u + tie.x, v + tie.y);
                out[i] = painting->blend == HS_BLEND_NORMAL
                             ? blend_pixel(out[i], pixel, painting, tinted)
                             : mix_pixel(out[i], pixel, painting, tinted);
            }
        }
    }
}
