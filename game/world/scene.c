#include "game/world/scene.h"

#include "game/world/bare_map.h"

#include <math.h>

enum { FOG_WIDTH = 384, FOG_HEIGHT = 192 };

// Tile objects alone may be mere furniture. On a background colour they are the whole picture.
static bool is_built_of_objects(const HsMap *map)
{
    for (uint32_t i = 0; i < map->objects.count && map->background.a != 0; i++) {
        if (map->objects.at[i].cell != 0 && map->objects.at[i].role == HS_ROLE_NONE) {
            return true;
        }
    }
    return false;
}

static bool has_art(const HsMap *map)
{
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const HsLayer *layer = &map->layers.at[i];
        size_t cells = layer->kind == HS_LAYER_TILES && layer->visible
                           ? (size_t)layer->area.width * (size_t)layer->area.height
                           : 0;
        for (size_t cell = 0; cell < cells; cell++) {
            if (layer->cells[cell] != 0) {
                return true;
            }
        }
        if (layer->kind == HS_LAYER_IMAGE && layer->visible && layer->image.path != NULL) {
            return true;
        }
    }
    return is_built_of_objects(map);
}

static bool is_tile_object(const Body *body)
{
    return body->actor->object != NULL && body->actor->object->cell != 0;
}

bool scene_enter(Scene *scene)
{
    const Stage *stage = scene->stage;
    if (scene->view != NULL) {
        hs_map_view_destroy(scene->view);
    }
    scene->view = hs_map_view_create(stage->map->tiled, scene->ui->images);
    scene->is_bare = !has_art(stage->map->tiled);
    scene->fog_percent = game_data_find(&scene->data->places, stage->map->name)->fog;
    scene->shift = (HsMapPoint){0};
    scene->drawn.width = 0;
    scene->sorted.count = 0;
    if (scene->view == NULL || !HS_RESERVE(NULL, scene->sorted, stage->bodies.count)) {
        return false;
    }
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        if (is_tile_object(&stage->bodies.at[i])) {
            hs_map_view_hide(scene->view, stage->bodies.at[i].actor->object, true);
        }
    }
    return true;
}

void scene_free(Scene *scene)
{
    if (scene->view != NULL) {
        hs_map_view_destroy(scene->view);
    }
    if (scene->fog != NULL) {
        SDL_DestroyTexture(scene->fog);
    }
    hs_free(NULL, scene->sorted.at);
    *scene = (Scene){0};
}

// ---- The camera ----

SDL_Point scene_wanted_view(const Scene *scene)
{
    int tile = SDL_max(12, (int)scene->stage->tile);
    return (SDL_Point){22 * tile, 15 * tile};
}

static double canvas_to_scene(const Scene *scene)
{
    return (double)scene->window->canvas.scale / scene->window->scene_scale;
}

// Where a view of `size` starts so as to centre `on` without leaving the map.
static double frame(double on, double size, double start, double length)
{
    if (length <= size) {
        return start + (length - size) / 2;
    }
    return fmax(start, fmin(on - size / 2, start + length - size));
}

// How far a view must move for `from` to `to` to lie between `low` and `high`.
static double shift_into(double from, double to, double low, double high)
{
    if (to - from > high - low) {
        return (from + to - low - high) / 2;
    }
    return to > high ? to - high : fmin(0, from - low);
}

void scene_aim(Scene *scene, const Body *partner, SDL_Rect clear, bool at_once, uint32_t ticks)
{
    const Stage *stage = scene->stage;
    HsMapRect bounds = stage->map->tiled->bounds;
    HsCamera *camera = &scene->camera;
    camera->width = scene->window->scene_width;
    camera->height = scene->window->scene_height;
    camera->time = ticks / 3 * 50; // The scenery moves 20 times a second. See scene_draw().
    HsMapPoint hero = {round(stage->hero.x), round(stage->hero.y)};
    double x = floor(frame(hero.x, camera->width, bounds.x, bounds.width));
    double y = floor(frame(hero.y - stage->tile / 2, camera->height, bounds.y, bounds.height));

    hero.y += stage->wanted_lean;
    HsMapPoint other = partner != NULL ? hs_box_centre(partner->box) : hero;
    double unit = canvas_to_scene(scene);
    HsMapPoint wanted = {0};
    if (clear.h < scene->window->canvas.height || clear.w < scene->window->canvas.width) {
        double margin = stage->tile;
        wanted.x =
            shift_into(fmin(hero.x, other.x) - 2 * margin, fmax(hero.x, other.x) + 2 * margin,
                       x + clear.x * unit, x + (clear.x + clear.w) * unit);
        wanted.y = shift_into(fmin(hero.y, other.y) - 1.5 * margin, fmax(hero.y, other.y) + margin,
                              y + clear.y * unit, y + (clear.y + clear.h) * unit);
    }
    double ease = at_once ? 1 : 0.12;
    scene->shift.x += (wanted.x - scene->shift.x) * ease;
    scene->shift.y += (wanted.y - scene->shift.y) * ease;

    scene->shake = at_once || scene->ui->steady ? 0 : SDL_max(0, scene->shake - 1);
    double jolt = scene->shake * stage->tile / 96;
    camera->x = (int)lround(x + scene->shift.x + jolt * sin(scene->shake * 2.1));
    camera->y = (int)lround(y + scene->shift.y + jolt * cos(scene->shake * 1.3) / 2);
}

SDL_Point scene_to_canvas(const Scene *scene, HsMapPoint point)
{
    double unit = canvas_to_scene(scene);
    return (SDL_Point){(int)((round(point.x) - scene->camera.x) / unit),
                       (int)((round(point.y) - scene->camera.y) / unit)};
}

HsMapPoint scene_from_canvas(const Scene *scene, SDL_Point point)
{
    double unit = canvas_to_scene(scene);
    return (HsMapPoint){scene->camera.x + point.x * unit, scene->camera.y + point.y * unit};
}

// ---- Bodies ----

// Where a sprite stands when its feet are at the bottom centre of `box`.
static HsMapBox place_sprite(const Scene *scene, const Sprite *sprite, HsMapBox box)
{
    // Stand-ins are drawn for 16 pixel tiles.
    double scale = sprite->is_stand_in ? fmax(1, floor(scene->stage->tile / 16 + 0.25)) : 1;
    double width = sprite->width * scale;
    double height = sprite->height * scale;
    return (HsMapBox){round(box.x + box.width / 2) - floor(width / 2),
                      round(box.y + box.height) - height, width, height};
}

HsMapBox scene_body_bounds(const Scene *scene, const Body *body)
{
    if (is_tile_object(body) && body->actor->sprite == NULL) {
        return body->box;
    }
    Look look = actor_look(body->actor);
    Sprite sprite = ui_sprite(scene->ui, &look);
    return place_sprite(scene, &sprite, body->box);
}

static void draw_shadow(const Scene *scene, SDL_Rect bounds)
{
    SDL_Renderer *renderer = scene->window->renderer;
    int width = bounds.w * 3 / 4;
    int row = SDL_max(1, bounds.w / 16);
    SDL_Rect middle = {bounds.x + (bounds.w - width) / 2, bounds.y + bounds.h - 2 * row, width,
                       2 * row};
    const SDL_Rect parts[] = {middle,
                              {middle.x + 2 * row, middle.y - row, width - 4 * row, row},
                              {middle.x + 2 * row, middle.y + middle.h, width - 4 * row, row}};
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, INK.r, INK.g, INK.b, 90);
    SDL_RenderFillRects(renderer, parts, (int)HS_COUNT(parts));
}

static void draw_sprite(const Scene *scene, const Look *look, HsMapBox box, Gait gait, int alpha)
{
    Sprite sprite = ui_sprite(scene->ui, look);
    HsMapBox at = place_sprite(scene, &sprite, box);
    SDL_Rect to = {(int)at.x - scene->camera.x, (int)at.y - scene->camera.y, (int)at.width,
                   (int)at.height};
    SDL_Rect from = {0, 0, sprite.width, sprite.height};
    if (sprite.is_sheet) {
        int step = gait.walked > 0 ? 1 + (int)fmod(gait.walked * 1.5, 4) : 0;
        // A monster is never quite still.
        step += look->kind == LOOK_MONSTER && step == 0 ? (int)(scene->camera.time / 260) : 0;
        from.x = step % 4 * sprite.width;
        from.y = (int)gait.facing * sprite.height;
    }
    if (look->kind != LOOK_THING && alpha == 255) {
        draw_shadow(scene, to);
    }
    SDL_Texture *texture = sprite.image->texture;
    SDL_SetTextureColorMod(texture, sprite.tint.r, sprite.tint.g, sprite.tint.b);
    SDL_SetTextureAlphaMod(texture, (Uint8)alpha);
    SDL_RenderCopy(scene->window->renderer, texture, &from, &to);
    SDL_SetTextureColorMod(texture, 255, 255, 255);
    SDL_SetTextureAlphaMod(texture, 255);
}

static void draw_body(const Scene *scene, const Body *body)
{
    const HsActor *actor = body->actor;
    if (is_tile_object(body) && actor->sprite == NULL) {
        hs_map_view_draw_object(scene->view, scene->camera, actor->object,
                                (int)lround(body->box.x - actor->box.x),
                                (int)lround(body->box.y - actor->box.y));
        return;
    }
    Look look = actor_look(actor);
    int alpha = body->present ? 255 : 220 * body->vanishing / VANISH_TICKS;
    draw_sprite(scene, &look, body->box, body->gait, alpha);
}

// Something that one can walk over, such as footprints, lies under everyone.
static double feet_of(const Body *body)
{
    bool is_flat = body->actor->kind == HS_PROP && !body->actor->solid;
    return body->box.y + (is_flat ? -body->box.height : body->box.height);
}

static void sort_bodies_in_view(Scene *scene)
{
    const Stage *stage = scene->stage;
    HsCamera camera = scene->camera;
    double margin = 6 * stage->tile; // A picture may be larger than its footprint.
    scene->sorted.count = 0;
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *body = &stage->bodies.at[i];
        const HsMapBox *box = &body->box;
        if (box->x > camera.x + camera.width + margin || box->x + box->width < camera.x - margin ||
            box->y > camera.y + camera.height + margin ||
            box->y + box->height < camera.y - margin || (!body->present && body->vanishing == 0) ||
            (body->actor->object != NULL && !body->actor->object->visible)) {
            continue;
        }
        uint32_t at = scene->sorted.count++;
        for (; at > 0 && feet_of(scene->sorted.at[at - 1]) > feet_of(body); at--) {
            scene->sorted.at[at] = scene->sorted.at[at - 1];
        }
        scene->sorted.at[at] = body;
    }
}

// Merges the bodies, the map's standing objects and the hero, from the back to the front.
static void draw_by_feet(Scene *scene)
{
    const Stage *stage = scene->stage;
    sort_bodies_in_view(scene);
    uint32_t object_count = 0;
    const HsMapObject *const *objects =
        hs_map_view_standing(scene->view, scene->camera, &object_count);
    HsMapBox bounds = hs_hero_body(stage->map->walls, stage->hero);
    bounds.y += stage->lean;
    double hero = bounds.y + bounds.height;
    for (uint32_t next_object = 0, next_body = 0;;) {
        const HsMapBox *box = next_object < object_count ? &objects[next_object]->box : NULL;
        double object = box != NULL ? box->y + box->height : INFINITY;
        bool has_body = next_body < scene->sorted.count;
        double body = has_body ? feet_of(scene->sorted.at[next_body]) : INFINITY;
        if (hero < object && hero < body) {
            Look look = {.kind = LOOK_HERO, .sprite = scene->data->hero.sprite};
            draw_sprite(scene, &look, bounds, stage->gait, 255);
            hero = INFINITY;
        } else if (box != NULL && object <= body) {
            hs_map_view_draw_object(scene->view, scene->camera, objects[next_object++], 0, 0);
        } else if (has_body) {
            draw_body(scene, scene->sorted.at[next_body++]);
        } else {
            return;
        }
    }
}

// ---- Air ----

// Long banks in a few flat shades. Whole waves in both directions make the picture tile.
static SDL_Texture *make_fog(SDL_Renderer *renderer, int percent)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, FOG_WIDTH, FOG_HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888);
    if (surface == NULL) {
        return NULL;
    }
    const float turn = 6.2831853F;
    for (int y = 0; y < FOG_HEIGHT; y++) {
        uint32_t *row = (uint32_t *)surface->pixels + y * (surface->pitch / 4);
        float v = turn * (float)y / FOG_HEIGHT;
        for (int x = 0; x < FOG_WIDTH; x++) {
            float u = turn * (float)x / FOG_WIDTH;
            float depth = sinf(2 * v + sinf(u) * 1.3F) + 0.7F * sinf(u + 3 * v + 1) +
                          0.3F * sinf(3 * u - 7 * v);
            int shade = SDL_clamp((int)(depth * 2.6F + 0.5F * (float)((x + y) % 2)), 0, 4);
            row[x] = (uint32_t)(shade * SDL_clamp(percent, 0, 100) / 6) << 24 | 0xC6D6DEU;
        }
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_FreeSurface(surface);
    return texture;
}

void scene_draw_fog(Scene *scene, int percent, uint32_t time)
{
    SDL_Renderer *renderer = scene->window->renderer;
    if (percent <= 0) {
        return;
    }
    // The density is baked in, since blending with a further alpha is far slower in software.
    if (scene->fog != NULL && scene->fog_made_for != percent) {
        SDL_DestroyTexture(scene->fog);
        scene->fog = NULL;
    }
    if (scene->fog == NULL) {
        scene->fog = make_fog(renderer, percent);
        scene->fog_made_for = percent;
    }
    int left = ((scene->camera.x + (int)(time / 140)) % FOG_WIDTH + FOG_WIDTH) % FOG_WIDTH;
    int top = (scene->camera.y % FOG_HEIGHT + FOG_HEIGHT) % FOG_HEIGHT;
    for (int y = -top; y < scene->window->scene_height; y += FOG_HEIGHT) {
        for (int x = -left; x < scene->window->scene_width; x += FOG_WIDTH) {
            SDL_RenderCopy(renderer, scene->fog, NULL, &(SDL_Rect){x, y, FOG_WIDTH, FOG_HEIGHT});
        }
    }
}

void scene_dim(const Scene *scene, int amount)
{
    SDL_Renderer *renderer = scene->window->renderer;
    if (amount > 0) {
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawColor(renderer, INK.r, INK.g, INK.b, (Uint8)SDL_min(amount, 255));
        SDL_RenderFillRect(renderer, NULL);
    }
}

void scene_draw(Scene *scene, int dimming, bool stands_still)
{
    // While nobody moves, the last frame's picture is good until the scenery's next step.
    if (stands_still && dimming == scene->drawn_dimming &&
        SDL_memcmp(&scene->camera, &scene->drawn, sizeof scene->drawn) == 0) {
        return;
    }
    scene->drawn = scene->camera;
    scene->drawn_dimming = dimming;
    HsMapColor back = scene->stage->map->tiled->background;
    hs_window_begin(scene->window, back.a != 0 ? RGB(back.r, back.g, back.b) : INK);
    if (scene->view == NULL) {
        return;
    }
    if (scene->is_bare) {
        bare_map_draw(scene);
    }
    hs_map_view_draw_under(scene->view, scene->camera);
    draw_by_feet(scene);
    hs_map_view_draw_above(scene->view, scene->camera);
    scene_draw_fog(scene, scene->fog_percent, scene->camera.time);
    scene_dim(scene, dimming);
}
