#include "game/world/bare_map.h"

#include <math.h>

// Fills the part of a box, in the map's pixels, that is in view.
static void fill(const Scene *scene, HsMapBox box, SDL_Color colour)
{
    HsCamera camera = scene->camera;
    double left = fmax(0, round(box.x) - camera.x);
    double top = fmax(0, round(box.y) - camera.y);
    double right = fmin(camera.width, round(box.x + box.width) - camera.x);
    double bottom = fmin(camera.height, round(box.y + box.height) - camera.y);
    if (left < right && top < bottom) {
        SDL_Rect rect = {(int)left, (int)top, (int)(right - left), (int)(bottom - top)};
        SDL_SetRenderDrawColor(scene->window->renderer, colour.r, colour.g, colour.b, 255);
        SDL_RenderFillRect(scene->window->renderer, &rect);
    }
}

// Lays `brick`-sized courses over `area`, each shifted by half against the last.
static void lay(const Scene *scene, HsMapBox area, HsMapPoint brick, const SDL_Color shades[3])
{
    HsCamera camera = scene->camera;
    double right = fmin(area.x + area.width, camera.x + camera.width);
    double bottom = fmin(area.y + area.height, camera.y + camera.height);
    fill(scene, area, shades[0]);
    for (int row = (int)floor(fmax(area.y, camera.y) / brick.y); row * brick.y < bottom; row++) {
        double shift = (row & 1) * brick.x / 2;
        int column = (int)floor((fmax(area.x, camera.x) - shift) / brick.x);
        for (; column * brick.x + shift < right; column++) {
            double x = fmax(area.x, column * brick.x + shift);
            double y = fmax(area.y, row * brick.y);
            HsMapBox face = {x, y, fmin(right, (column + 1) * brick.x + shift - 1) - x,
                             fmin(bottom, (row + 1) * brick.y - 1) - y};
            uint32_t noise = ((uint32_t)column * 73856093U ^ (uint32_t)row * 19349663U) >> 8;
            fill(scene, face, shades[noise % 5 == 0 ? 2 : 1]);
        }
    }
}

static void draw_outline(const Scene *scene, const HsShape *wall)
{
    SDL_Renderer *renderer = scene->window->renderer;
    uint32_t sides = wall->point_count - (wall->kind == HS_SHAPE_LINE);
    SDL_SetRenderDrawColor(renderer, SLATE4.r, SLATE4.g, SLATE4.b, 255);
    for (uint32_t i = 0; i < sides; i++) {
        HsMapPoint a = wall->points[i];
        HsMapPoint b = wall->points[(i + 1) % wall->point_count];
        SDL_RenderDrawLine(renderer, (int)a.x - scene->camera.x, (int)a.y - scene->camera.y,
                           (int)b.x - scene->camera.x, (int)b.y - scene->camera.y);
    }
}

static bool draw_wall(void *user, const HsShape *wall)
{
    const Scene *scene = user;
    if (wall->kind != HS_SHAPE_BOX) {
        draw_outline(scene, wall);
        return true;
    }
    double tile = fmax(8, scene->stage->tile);
    HsMapBox box = wall->box;
    lay(scene, box, (HsMapPoint){tile, tile / 2}, (const SDL_Color[]){SLATE0, SLATE2, SLATE1});
    fill(scene, (HsMapBox){box.x, box.y, box.width, 1}, SLATE3);
    fill(scene, (HsMapBox){box.x, box.y + box.height - 1, box.width, 1}, INK);
    return true;
}

void bare_map_draw(const Scene *scene)
{
    const Stage *stage = scene->stage;
    const HsMap *map = stage->map->tiled;
    HsCamera camera = scene->camera;
    double tile = fmax(8, stage->tile);
    HsMapBox floor = {map->bounds.x, map->bounds.y, map->bounds.width, map->bounds.height};
    SDL_SetRenderDrawBlendMode(scene->window->renderer, SDL_BLENDMODE_NONE);
    fill(scene, (HsMapBox){floor.x - 4, floor.y - 4, floor.width + 8, floor.height + 8}, SLATE1);
    fill(scene, (HsMapBox){floor.x - 1, floor.y - 1, floor.width + 2, floor.height + 2}, WOOD0);
    lay(scene, floor, (HsMapPoint){3 * tile, tile / 2},
        (const SDL_Color[]){RGB(88, 54, 54), WOOD2, RGB(136, 90, 68)});
    hs_map_each_wall(map, (HsMapBox){camera.x, camera.y, camera.width, camera.height}, draw_wall,
                     (void *)scene);
    for (uint32_t i = 0; i < stage->map->doors.count; i++) {
        const HsDoor *door = &stage->map->doors.at[i];
        HsMapBox box = door->box;
        if (hs_rule_holds(stage->story, door->present_if)) {
            fill(scene, box, OCHRE);
            fill(scene, (HsMapBox){box.x + 1, box.y + 1, box.width - 2, box.height - 2}, WOOD0);
            fill(scene, (HsMapBox){box.x + 3, box.y + 3, box.width - 6, box.height - 6}, INK);
        }
    }
}
