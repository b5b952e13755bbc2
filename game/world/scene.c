#include "game/world/scene.h"

#include "base/text.h"
#include "game/world/bare_map.h"
#include "game/world/figure.h"

#include <math.h>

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

static bool find_lights(Scene *scene)
{
    const HsMap *tiled = scene->stage->map->tiled;
    scene->lights.count = 0;
    for (uint32_t i = 0; i < tiled->objects.count; i++) {
        const HsMapObject *object = &tiled->objects.at[i];
        if (hs_same_word(object->class_name, "light") && !HS_PUSH(NULL, scene->lights, object)) {
            return false;
        }
    }
    return true;
}

Entry scene_place(const Scene *scene)
{
    const Stage *stage = scene->stage;
    return story_entry_now(stage->story, game_data_find(&scene->data->places, stage->map->name));
}

bool scene_enter(Scene *scene)
{
    const Stage *stage = scene->stage;
    hs_map_view_destroy(scene->view);
    scene->view = hs_map_view_create(stage->map->tiled, scene->ui->images);
    scene->is_bare = !has_art(stage->map->tiled);
    Entry place = scene_place(scene);
    air_update(&scene->air, &place, true);
    scene->focus = (Focus){0};
    scene->gliding = false;
    scene->shift = (HsMapPoint){0};
    scene->drawn.width = 0;
    scene->sorted.count = 0;
    if (scene->view == NULL || !HS_RESERVE(NULL, scene->sorted, stage->bodies.count) ||
        !find_lights(scene)) {
        return false;
    }
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        if (is_tile_object(&stage->bodies.at[i])) {
            hs_map_view_hide(scene->view, stage->bodies.at[i].actor->object, true);
        }
    }
    return true;
}

void scene_forget_textures(Scene *scene)
{
    if (scene->view != NULL) {
        hs_map_view_forget_textures(scene->view);
    }
    air_forget_textures(&scene->air);
    scene->drawn.width = 0;
}

void scene_free(Scene *scene)
{
    hs_map_view_destroy(scene->view);
    air_free(&scene->air);
    hs_free(NULL, scene->lights.at);
    hs_free(NULL, scene->sorted.at);
    *scene = (Scene){0};
}

// ---- The camera ----

SDL_Point scene_wanted_view(const Scene *scene)
{
    int tile = SDL_max(12, (int)scene->stage->tile);
    return scene->focus.is_close ? (SDL_Point){15 * tile, 10 * tile}
                                 : (SDL_Point){22 * tile, 15 * tile};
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

static HsMapPoint middle_of(const Scene *scene, const Figure *figure)
{
    HsMapPoint feet = figure_feet(scene->stage, figure);
    return (HsMapPoint){round(feet.x), round(feet.y - scene->stage->tile / 2)};
}

// Moves the view's corner toward `to`: all the way, unless it is gliding.
static void glide(Scene *scene, HsMapPoint to, bool at_once)
{
    double left = distance_between(scene->corner, to);
    double step = SDL_clamp(left / 14, scene->stage->tile / 10, scene->stage->tile / 3);
    scene->gliding = scene->gliding && !at_once && left > step;
    double share = scene->gliding ? step / left : 1;
    scene->corner.x += (to.x - scene->corner.x) * share;
    scene->corner.y += (to.y - scene->corner.y) * share;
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
    const Focus *focus = &scene->focus;
    if (focus->is_set) {
        hero = focus->figure != NULL ? middle_of(scene, focus->figure) : focus->point;
    }
    double x = floor(frame(hero.x, camera->width, bounds.x, bounds.width));
    double y = floor(frame(hero.y - stage->tile / 2, camera->height, bounds.y, bounds.height));
    glide(scene, (HsMapPoint){x, y}, at_once);

    hero.y += focus->is_set ? 0 : stage->wanted_lean;
    HsMapPoint other = hero;
    if (partner != NULL && partner->figure.shown &&
        (!focus->is_set || focus->figure == &stage->figure) &&
        distance_between(hero, middle_of(scene, &partner->figure)) < camera->height / 2.0) {
        other = middle_of(scene, &partner->figure);
    }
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
    double ease = at_once || scene->has_cut ? 1 : 0.12;
    scene->has_cut = false;
    scene->shift.x += (wanted.x - scene->shift.x) * ease;
    scene->shift.y += (wanted.y - scene->shift.y) * ease;

    Entry place = scene_place(scene);
    air_update(&scene->air, &place, at_once);
    scene->shake = at_once || scene->ui->steady ? 0 : SDL_max(0, scene->shake - 1);
    double jolt = scene->shake * stage->tile / 96;
    camera->x = (int)lround(scene->corner.x + scene->shift.x + jolt * sin(scene->shake * 2.1));
    camera->y = (int)lround(scene->corner.y + scene->shift.y + jolt * cos(scene->shake * 1.3) / 2);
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

// The body's box, where its figure is.
static HsMapBox shown_box(const Body *body)
{
    HsMapBox box = body->box;
    return (HsMapBox){box.x + body->figure.away.x, box.y + body->figure.away.y, box.width,
                      box.height};
}

static HsMapBox hero_box(const Stage *stage)
{
    HsMapBox box = hs_hero_body(stage->map->walls, stage->hero);
    box.y += stage->lean;
    return box;
}

static Look hero_look(const Scene *scene)
{
    return (Look){.kind = LOOK_HERO,
                  .sprite = story_entry_now(scene->stage->story, &scene->data->hero).sprite};
}

HsMapBox scene_body_bounds(const Scene *scene, const Body *body)
{
    if (is_tile_object(body) && body->actor->sprite == NULL) {
        return shown_box(body);
    }
    Look look = actor_look(body->actor);
    Sprite sprite = ui_sprite(scene->ui, &look);
    return place_sprite(scene, &sprite, shown_box(body));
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

// Draws a frame of a strip with its bottom centre at `foot`, a point of the window's scene.
static void draw_frame(const Scene *scene, const HsImage *strip, int frame, SDL_Point foot,
                       int alpha)
{
    int width = strip->width / strip_frames(strip);
    SDL_SetTextureAlphaMod(strip->texture, (Uint8)alpha);
    SDL_RenderCopy(scene->window->renderer, strip->texture,
                   &(SDL_Rect){frame * width, 0, width, strip->height},
                   &(SDL_Rect){foot.x - width / 2, foot.y - strip->height, width, strip->height});
    SDL_SetTextureAlphaMod(strip->texture, 255);
}

static void draw_pose(const Scene *scene, const Figure *figure, SDL_Rect standing, int alpha)
{
    const HsImage *strip = hs_image(scene->ui->images, figure->strip.text);
    int frames = strip_frames(strip);
    int frame = figure->pose_ticks / FRAME_TICKS;
    draw_frame(scene, strip, figure->loops ? frame % frames : SDL_min(frame, frames - 1),
               (SDL_Point){standing.x + standing.w / 2, standing.y + standing.h}, alpha);
}

static void draw_sprite(const Scene *scene, const Look *look, HsMapBox box, Gait gait,
                        const Figure *figure)
{
    int alpha = 255 * figure->opacity / VANISH_TICKS;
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
    if (figure->strip.length > 0) {
        draw_pose(scene, figure, to, alpha);
        return;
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
                                (int)lround(shown_box(body).x - actor->box.x),
                                (int)lround(shown_box(body).y - actor->box.y));
        return;
    }
    Look look = actor_look(actor);
    draw_sprite(scene, &look, shown_box(body), body->gait, &body->figure);
}

// Something that one can walk over and look at, such as footprints, lies under everyone.
static double feet_of(const Body *body)
{
    const HsActor *actor = body->actor;
    bool is_flat = actor->kind == HS_PROP && !actor->solid && actor->config != NULL;
    return shown_box(body).y + (is_flat ? -body->box.height : body->box.height);
}

static void sort_bodies_in_view(Scene *scene)
{
    const Stage *stage = scene->stage;
    HsCamera camera = scene->camera;
    double margin = 6 * stage->tile; // A picture may be larger than its footprint.
    scene->sorted.count = 0;
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *body = &stage->bodies.at[i];
        HsMapBox box = shown_box(body);
        if (box.x > camera.x + camera.width + margin || box.x + box.width < camera.x - margin ||
            box.y > camera.y + camera.height + margin || box.y + box.height < camera.y - margin ||
            body->figure.opacity == 0) {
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
    HsMapBox bounds = hero_box(stage);
    double hero = bounds.y + bounds.height;
    for (uint32_t next_object = 0, next_body = 0;;) {
        const HsMapBox *box = next_object < object_count ? &objects[next_object]->box : NULL;
        double object = box != NULL ? box->y + box->height : INFINITY;
        bool has_body = next_body < scene->sorted.count;
        double body = has_body ? feet_of(scene->sorted.at[next_body]) : INFINITY;
        if (hero < object && hero < body) {
            Look look = hero_look(scene);
            draw_sprite(scene, &look, bounds, stage->gait, &stage->figure);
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

// ---- Light, and what is drawn over it ----

// `colour` may be NULL. The glow comes and goes with the figure.
static void add_figure_glow(const Scene *scene, const Figure *figure, const char *colour)
{
    if (colour == NULL) {
        return;
    }
    double size = 6 * scene->stage->tile * figure->opacity / VANISH_TICKS;
    // It swells while a pose plays, as for a lamp that flares.
    bool flares = figure->body != NULL && figure->strip.length > 0 && !figure->loops &&
                  figure->pose_ticks < VANISH_TICKS;
    size *= flares ? 1 + 2 * sin(3.14 * figure->pose_ticks / VANISH_TICKS) : 1;
    HsMapPoint middle = middle_of(scene, figure);
    air_add_glow(scene->ui, scene->camera,
                 (HsMapBox){middle.x - size / 2, middle.y - size / 2, size, size},
                 colour_named(colour, LAMP));
}

static void draw_light(Scene *scene)
{
    const Stage *stage = scene->stage;
    if (!air_begin_light(&scene->air, scene->ui, scene->camera)) {
        return;
    }
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        const HsProperty *colour = hs_object_property(scene->lights.at[i], "color");
        air_add_glow(scene->ui, scene->camera, scene->lights.at[i]->box,
                     colour_named(colour != NULL ? colour->text : NULL, OCHRE));
    }
    for (uint32_t i = 0; i < scene->sorted.count; i++) {
        const Figure *figure = &scene->sorted.at[i]->figure;
        add_figure_glow(scene, figure, figure_property(figure, "glow"));
    }
    add_figure_glow(scene, &stage->figure, story_entry_now(stage->story, &scene->data->hero).glow);
    air_end_light(&scene->air, scene->ui);
}

static void draw_emote(const Scene *scene, const Figure *figure, HsMapBox bounds)
{
    const HsImage *strip = hs_image(scene->ui->images, figure->emote.text);
    // It leans to one side, so as not to cover whoever stands just behind.
    SDL_Point head = {(int)(bounds.x + bounds.width) - scene->camera.x,
                      (int)bounds.y + 3 - scene->camera.y};
    draw_frame(scene, strip, (int)(scene->camera.time / 150) % strip_frames(strip), head,
               SDL_min(255, figure->emote_ticks * 20));
}

static void draw_emotes(const Scene *scene)
{
    for (uint32_t i = 0; i < scene->sorted.count; i++) {
        const Body *body = scene->sorted.at[i];
        if (body->figure.emote_ticks > 0) {
            draw_emote(scene, &body->figure, scene_body_bounds(scene, body));
        }
    }
    if (scene->stage->figure.emote_ticks > 0) {
        Look look = hero_look(scene);
        Sprite sprite = ui_sprite(scene->ui, &look);
        draw_emote(scene, &scene->stage->figure,
                   place_sprite(scene, &sprite, hero_box(scene->stage)));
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
    air_draw_mist(&scene->air, scene->ui, scene->camera, scene->air.fog);
    draw_by_feet(scene);
    hs_map_view_draw_above(scene->view, scene->camera);
    air_draw_fog(&scene->air, scene->ui, scene->camera, scene->air.fog);
    draw_light(scene);
    draw_emotes(scene);
    scene_dim(scene, dimming);
}
