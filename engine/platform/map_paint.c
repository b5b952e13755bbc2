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

// Multiplies all four channels by `factor` / 255, two at a time.
static uint32_t scale_pixel(uint32_t pixel, uint32_t factor)
{
    const uint32_t mask = 0x00FF00FF;
    uint32_t even = (pixel & mask) * factor;
    uint32_t odd = (pixel >> 8 & mask) * factor;
    even = (even + (even >> 8 & mask) + 0x00800080) >> 8 & mask;
    odd = (odd + (odd >> 8 & mask) + 0x00800080) & ~mask;
    return even | odd;
}

static uint32_t tint_pixel(uint32_t pixel, HsMapColor tint)
{
    return scale_pixel(pixel & 0xFF000000, tint.a) | scale_pixel(pixel & 0xFF0000, tint.r) |
           scale_pixel(pixel & 0xFF00, tint.g) | scale_pixel(pixel & 0xFF, tint.b);
}

static uint32_t blend_pixel(uint32_t under, uint32_t pixel, const HsPainting *painting)
{
    HsMapColor tint = painting->tint;
    if ((tint.r & tint.g & tint.b & tint.a) != 255) {
        pixel = tint_pixel(pixel, tint);
    }
    if (pixel >> 24 == 255 && painting->opacity == 255) {
        return pixel;
    }
    pixel = scale_pixel(scale_pixel(pixel | 0xFF000000, pixel >> 24), painting->opacity);
    return pixel + scale_pixel(under, 255 - (pixel >> 24));
}

static uint32_t picture_pixel(const HsPainting *painting, int x, int y)
{
    SDL_Rect part = painting->part;
    x = part.x + (x < part.w ? x : x % part.w);
    y = part.y + (y < part.h ? y : y % part.h);
    return ((const uint32_t *)painting->surface->pixels)[y * (painting->surface->pitch / 4) + x];
}

// Each pixel takes the colour that is under its centre.
void hs_paint(HsCanvas *canvas, const HsPainting *painting)
{
    const double centre = 0.5 - 1.0 / 65536; // A tie goes up and left, as in Tiled.
    const HsTransform *to = &painting->transform;
    double scale = to->across.x * to->down.y - to->across.y * to->down.x;
    SDL_Rect area = hs_painting_area(painting);
    if (fabs(scale) < 1e-12 || !SDL_IntersectRect(&area, &canvas->area, &area)) {
        return;
    }
    HsMapPoint across = {to->down.y / scale, -to->across.y / scale};
    HsMapPoint down = {-to->down.x / scale, to->across.x / scale};
    for (int y = area.y; y < area.y + area.h; y++) {
        uint32_t *out = canvas->pixels + (size_t)(y - canvas->area.y) * (size_t)canvas->area.w +
                        (area.x - canvas->area.x);
        HsMapPoint from = {area.x + centre - to->origin.x, y + centre - to->origin.y};
        HsMapPoint start = {from.x * across.x + from.y * down.x,
                            from.x * across.y + from.y * down.y};
        for (int i = 0; i < area.w; i++) {
            double u = start.x + i * across.x;
            double v = start.y + i * across.y;
            if (u >= 0 && v >= 0 && u < painting->width && v < painting->height) {
                out[i] = blend_pixel(out[i], picture_pixel(painting, (int)u, (int)v), painting);
            }
        }
    }
}

void hs_canvas_finish(HsCanvas *canvas)
{
    size_t count = (size_t)canvas->area.w * (size_t)canvas->area.h;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = canvas->pixels[i];
        uint32_t alpha = pixel >> 24;
        if (alpha == 0 || alpha == 255) {
            continue;
        }
        canvas->pixels[i] = alpha << 24;
        for (int shift = 0; shift < 24; shift += 8) {
            uint32_t channel = ((pixel >> shift & 255) * 255 + alpha / 2) / alpha;
            canvas->pixels[i] |= SDL_min(channel, 255) << shift;
        }
    }
}
