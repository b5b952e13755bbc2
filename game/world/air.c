#include "game/world/air.h"

#include <math.h>

void air_free(Air *air)
{
    SDL_DestroyTexture(air->shade);
    for (size_t i = 0; i < HS_COUNT(air->banks); i++) {
        SDL_DestroyTexture(air->banks[i].texture);
    }
    *air = (Air){0};
}

void air_forget_textures(Air *air)
{
    air->shade_width = 0;
    for (size_t i = 0; i < HS_COUNT(air->banks); i++) {
        air->banks[i].alpha = 0;
    }
}

static void drift(double *value, double to, bool at_once)
{
    const double step = 0.2;
    *value = at_once ? to : *value + SDL_clamp(to - *value, -step, step);
}

void air_update(Air *air, const Entry *place, bool at_once)
{
    SDL_Color light = colour_named(place->light, UNTINTED);
    drift(&air->fog, SDL_clamp(place->fog, 0, 100), at_once);
    drift(&air->light[0], light.r, at_once);
    drift(&air->light[1], light.g, at_once);
    drift(&air->light[2], light.b, at_once);
}

// ---- Fog ----

static int wrap(int value, int size)
{
    return (value % size + size) % size;
}

// The density is baked in, since blending with a further alpha is far slower in software.
static SDL_Texture *bake(SDL_Renderer *renderer, SDL_Surface *picture, int alpha)
{
    SDL_Surface *copy = SDL_DuplicateSurface(picture);
    if (copy == NULL) {
        return NULL;
    }
    for (int y = 0; y < copy->h; y++) {
        uint32_t *row = (uint32_t *)copy->pixels + y * (copy->pitch / 4);
        for (int x = 0; x < copy->w; x++) {
            row[x] = (row[x] >> 24) * (uint32_t)alpha / 255 << 24 | (row[x] & 0xFFFFFFU);
        }
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, copy);
    SDL_FreeSurface(copy);
    return texture;
}

static void draw_bank(FogBank *bank, Ui *ui, const char *name, HsCamera camera, int drifted,
                      double density)
{
    int alpha = (int)SDL_clamp(density, 0, 255) / 5 * 5;
    const HsImage *image = alpha > 0 ? hs_image(ui->images, ui_asset(ui, name)) : NULL;
    if (image == NULL || image->missing) {
        return;
    }
    if (bank->alpha != alpha) {
        SDL_DestroyTexture(bank->texture);
        *bank = (FogBank){bake(hs_images_renderer(ui->images), image->surface, alpha), alpha};
    }
    for (int y = -wrap(camera.y, image->height); y < camera.height; y += image->height) {
        for (int x = -wrap(camera.x + drifted, image->width); x < camera.width; x += image->width) {
            SDL_RenderCopy(hs_images_renderer(ui->images), bank->texture, NULL,
                           &(SDL_Rect){x, y, image->width, image->height});
        }
    }
}

// The thickest banks lie behind the figures, so that a scene in fog can still be read.
void air_draw_mist(Air *air, Ui *ui, HsCamera camera, double percent)
{
    draw_bank(&air->banks[0], ui, "weather/fog_far.png", camera, (int)(camera.time / 200),
              percent * 3.4);
    draw_bank(&air->banks[1], ui, "weather/fog_near.png", camera, 90 - (int)(camera.time / 130),
              (percent - 60) * 7);
}

void air_draw_fog(Air *air, Ui *ui, HsCamera camera, double percent)
{
    draw_bank(&air->banks[2], ui, "weather/fog_near.png", camera, (int)(camera.time / 70),
              (percent - 10) * 3.4);
}

// ---- Light ----

// The light is painted on a texture of its own, and the picture is then multiplied by that.
bool air_begin_light(Air *air, Ui *ui, HsCamera camera)
{
    SDL_Renderer *renderer = hs_images_renderer(ui->images);
    if (fmin(air->light[0], fmin(air->light[1], air->light[2])) >= 255) {
        return false;
    }
    if (air->shade_width != camera.width || air->shade_height != camera.height) {
        SDL_DestroyTexture(air->shade);
        air->shade = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                                       camera.width, camera.height);
        air->shade_width = camera.width;
        air->shade_height = camera.height;
    }
    air->target = SDL_GetRenderTarget(renderer);
    if (air->shade == NULL || SDL_SetRenderTarget(renderer, air->shade) != 0) {
        return false;
    }
    SDL_SetRenderDrawColor(renderer, (Uint8)air->light[0], (Uint8)air->light[1],
                           (Uint8)air->light[2], 255);
    SDL_RenderClear(renderer);
    return true;
}

void air_add_glow(Ui *ui, HsCamera camera, HsMapBox area, SDL_Color colour)
{
    SDL_Rect to = {(int)lround(area.x) - camera.x, (int)lround(area.y) - camera.y, (int)area.width,
                   (int)area.height};
    if (!SDL_HasIntersection(&to, &(SDL_Rect){0, 0, camera.width, camera.height})) {
        return;
    }
    const HsImage *glow = hs_image(ui->images, ui_asset(ui, "weather/glow.png"));
    if (!glow->missing && glow->texture != NULL) {
        SDL_SetTextureBlendMode(glow->texture, SDL_BLENDMODE_ADD);
        SDL_SetTextureColorMod(glow->texture, colour.r, colour.g, colour.b);
        SDL_RenderCopy(hs_images_renderer(ui->images), glow->texture, NULL, &to);
    }
}

void air_end_light(const Air *air, Ui *ui)
{
    SDL_Renderer *renderer = hs_images_renderer(ui->images);
    SDL_SetRenderTarget(renderer, air->target);
    SDL_SetTextureBlendMode(air->shade, SDL_BLENDMODE_MOD);
    SDL_RenderCopy(renderer, air->shade, NULL, NULL);
}
