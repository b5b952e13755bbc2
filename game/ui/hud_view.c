#include "game/ui/hud_view.h"

#include "game/ui/key_hints.h"

enum { EDGE = 6, BUTTON = 22, MAX_HEARTS = 10 };
enum { CORNER = 96 }; // About the width of the hearts at one side, and of the buttons at the other.

static const HsPressKind buttons[] = {HS_PRESS_PAUSE, HS_PRESS_HISTORY, HS_PRESS_JOURNAL};

static SDL_Rect button_place(const Hud *hud, size_t index)
{
    int right = hud->area.x + hud->area.w - EDGE;
    return (SDL_Rect){right - BUTTON - (int)index * (BUTTON + 2), EDGE, BUTTON, BUTTON};
}

int hud_notices_shown(const Hud *hud)
{
    return SDL_min(hud->notice_count, hud->area.h < 320 ? 1 : 3);
}

HsPressKind hud_click(const Hud *hud, SDL_Point point)
{
    for (size_t i = 0; i < HS_COUNT(buttons); i++) {
        SDL_Rect place = button_place(hud, i);
        if (SDL_PointInRect(&point, &place)) {
            return buttons[i];
        }
    }
    return HS_PRESS_CLICK;
}

void hud_draw_buttons(const Hud *hud)
{
    Ui *ui = hud->ui;
    for (size_t i = 0; i < HS_COUNT(buttons); i++) {
        SDL_Rect place = button_place(hud, i);
        ui_panel(ui, place, PANEL_NOTICE);
        if (buttons[i] == HS_PRESS_JOURNAL) {
            ui_picture(ui, ui_asset(ui, "icons/journal.png"), inset(place, 3));
        } else {
            ui_mark(ui, buttons[i] == HS_PRESS_PAUSE ? MARK_MENU : MARK_LINES, place.x + 8,
                    place.y + 8, SAND);
        }
    }
}

// Hearts, and beside them the first item if it is something counted, such as coins.
static void draw_status(const Hud *hud)
{
    Ui *ui = hud->ui;
    const GameData *data = hud->data;
    int hearts = data->health.key != NULL ? SDL_max(data->health.max, hud->health) : 0;
    hearts = SDL_clamp(hearts, 0, MAX_HEARTS);
    const Entry *purse = data->items.count > 0 ? &data->items.at[0] : NULL;
    char amount[16] = "";
    if (purse != NULL && purse->picture != NULL && hud->seen.at != NULL &&
        hearsay_get(hud->story->world, purse->key).type == HEARSAY_INT) {
        SDL_snprintf(amount, sizeof amount, "%d", (int)hud->seen.at[0]);
    }
    int width = hearts * 15 + (amount[0] != '\0' ? ICON + 9 + ui_width(ui, amount) : 0);
    if (width == 0) {
        return;
    }
    ui_panel(ui, (SDL_Rect){EDGE, EDGE, width + 9, BUTTON},
             hud->hurt_ticks / 8 % 2 == 1 ? PANEL_ALARM : PANEL_NOTICE);
    SDL_Rect slot = {EDGE + 4, EDGE + 3, ICON, ICON};
    for (int i = 0; i < hearts; i++, slot.x += 15) {
        ui_picture(ui, ui_asset(ui, i < hud->health ? "icons/heart.png" : "icons/heart_empty.png"),
                   slot);
    }
    if (amount[0] != '\0') {
        slot.x += 4;
        ui_picture(ui, purse->picture, slot);
        ui_label(ui, amount, slot.x + ICON + 2, EDGE + 2, width, shadowed(WHITE));
    }
}

// Lays the text out in the Ui's scratch layout, and returns the size of at most `most_lines`.
static SDL_Point measure(Ui *ui, const char *text, const HsStyles *styles, int width,
                         int most_lines)
{
    hs_layout_styled(&ui->label, ui->glyphs, text, styles, width);
    ui->shortened += ui->label.lines > most_lines;
    return (SDL_Point){ui->label.width, SDL_min(ui->label.lines, most_lines) * LINE};
}

static void draw_measured(Ui *ui, int x, int y, SDL_Point size, HsInk ink)
{
    hs_layout_draw(&ui->label, ui->canvas, (SDL_Point){x, y}, 0,
                   hs_layout_line_start(&ui->label, size.y / LINE), animated(ui, ink));
}

// Returns its height, or 0 if it would reach below `bottom`.
static int draw_notice(const Hud *hud, const Notice *notice, int y, int bottom)
{
    Ui *ui = hud->ui;
    const Entry *entry = notice->entry;
    char text[512];
    if (notice->kind == NOTICE_ITEM) {
        SDL_snprintf(text, sizeof text, "%+lld  %s", (long long)notice->change,
                     story_text(hud->story, entry->name, entry->key));
    } else {
        SDL_utf8strlcpy(text, story_text(hud->story, entry->text, ""), sizeof text);
    }
    // It keeps left of the hero where there is room, and else above.
    int width = hud->area.h < 320 ? hud->area.w - 60 : SDL_max(160, hud->area.w * 38 / 100);
    SDL_Point size = measure(ui, text, NULL, width, 6);
    SDL_Rect frame = {EDGE, y, size.x + ICON + 17, size.y + 7};
    if (y + frame.h > bottom) {
        return 0;
    }
    int outside = SDL_max(0, 8 - SDL_min(notice->ticks, NOTICE_TICKS - notice->ticks));
    frame.x -= frame.w * outside * outside / 64;
    ui_panel(ui, frame, PANEL_NOTICE);
    SDL_Color colour = notice->kind == NOTICE_TASK_DONE ? GREEN
                       : notice->change < 0             ? SLATE4
                                                        : SAND;
    draw_measured(ui, frame.x + ICON + 10, y + 3, size, plain(colour));
    if (notice->kind == NOTICE_TASK_DONE) {
        ui_mark(ui, MARK_TICK, frame.x + 10, y + 8, GREEN);
    } else {
        const char *icon = entry->picture ? entry->picture : ui_asset(ui, "icons/journal.png");
        ui_picture(ui, icon, (SDL_Rect){frame.x + 5, y + 4, ICON, ICON});
    }
    return frame.h + 2;
}

static SDL_Point above_head(const Hud *hud, const Body *body)
{
    HsMapBox bounds = scene_body_bounds(hud->scene, body);
    return scene_to_canvas(hud->scene, (HsMapPoint){bounds.x + bounds.width / 2, bounds.y});
}

static void draw_tail(Ui *ui, int x, int y, SDL_Color colour)
{
    for (int row = 0; row < 5; row++) {
        ui_fill(ui, (SDL_Rect){x - 4 + row, y + row, 9 - 2 * row, 1}, INK);
        ui_fill(ui, (SDL_Rect){x - 4 + row, y + row - 1, 9 - 2 * row, 1}, INK);
    }
    for (int row = 0; row < 5; row++) {
        ui_fill(ui, (SDL_Rect){x - 4 + row, y + row - 1, 9 - 2 * row, 1}, colour);
    }
}

static SDL_Rect bubble_frame(SDL_Point head, SDL_Point text, int side)
{
    int width = text.x + 14;
    return (SDL_Rect){head.x - width / 2 + side * SDL_max(0, width / 2 - 12), head.y - text.y - 12,
                      width, text.y + 7};
}

static int hidden_area(const Hud *hud, SDL_Rect frame, HsMapBox box)
{
    SDL_Point from = scene_to_canvas(hud->scene, (HsMapPoint){box.x, box.y});
    SDL_Point to = scene_to_canvas(hud->scene, (HsMapPoint){box.x + box.width, box.y + box.height});
    SDL_Rect bounds = {from.x, from.y, to.x - from.x, to.y - from.y};
    SDL_Rect both;
    return SDL_IntersectRect(&frame, &bounds, &both) ? both.w * both.h : 0;
}

static int64_t hidden_by_bubble(const Hud *hud, SDL_Rect frame)
{
    const Stage *stage = hud->scene->stage;
    double tile = stage->tile;
    HsMapBox hero = {stage->hero.x - tile / 2, stage->hero.y - tile * 1.25, tile, tile * 1.5};
    int64_t hidden = 3 * (int64_t)hidden_area(hud, frame, hero);
    for (uint32_t i = 0; i < stage->bodies.count; i++) {
        const Body *other = &stage->bodies.at[i];
        if (other->present && other->actor->config != NULL &&
            stage_is_within(stage, other, 12 * tile)) {
            hidden += hidden_area(hud, frame, scene_body_bounds(hud->scene, other));
        }
    }
    return hidden;
}

// It is done once, since a bubble that dodged about could not be read.
void hud_place_bubble(const Hud *hud, Bubble *bubble)
{
    const Body *body = stage_body(hud->scene->stage, bubble->actor);
    bubble->side = 0;
    if (body == NULL) {
        return;
    }
    SDL_Point head = above_head(hud, body);
    SDL_Point size = measure(hud->ui, hs_buffer_text(&bubble->words), &bubble->styles, BUBBLE_WIDTH,
                             BUBBLE_LINES);
    for (int side = -1; side <= 1; side += 2) {
        if (hidden_by_bubble(hud, bubble_frame(head, size, side)) <
            hidden_by_bubble(hud, bubble_frame(head, size, bubble->side))) {
            bubble->side = side;
        }
    }
}

// Returns whether `cue` is speaking. Bubbles stack upward rather than cover each other.
static bool draw_bubbles(const Hud *hud, const Body *cue, int bottom)
{
    Ui *ui = hud->ui;
    SDL_Rect drawn[MAX_BUBBLES];
    int count = 0;
    bool cue_speaks = false;
    for (int i = 0; i < MAX_BUBBLES; i++) {
        const Bubble *bubble = &hud->bubbles[i];
        const Body *body = bubble->ticks > 0 ? stage_body(hud->scene->stage, bubble->actor) : NULL;
        if (body == NULL || !body->present) {
            continue;
        }
        cue_speaks = cue_speaks || body == cue;
        SDL_Point head = above_head(hud, body);
        SDL_Point size = measure(ui, hs_buffer_text(&bubble->words), &bubble->styles, BUBBLE_WIDTH,
                                 BUBBLE_LINES);
        head.y = SDL_min(head.y, bottom - 1);
        SDL_Rect frame = bubble_frame(head, size, bubble->side);
        frame.x = SDL_max(2, SDL_min(frame.x, hud->area.w - frame.w - 2));
        for (int j = 0; j < count; j++) {
            frame.y = SDL_HasIntersection(&frame, &drawn[j]) ? drawn[j].y - frame.h - 6 : frame.y;
        }
        frame.y = SDL_max(2, frame.y);
        drawn[count++] = frame;
        ui_panel(ui, frame, PANEL_BUBBLE);
        draw_measured(ui, frame.x + 7, frame.y + 3, size, plain(SLATE0));
        draw_tail(ui, SDL_clamp(head.x, frame.x + 7, frame.x + frame.w - 8), frame.y + frame.h - 1,
                  FOG);
    }
    return cue_speaks;
}

static void draw_cue(const Hud *hud, const Body *body, HsDevice device)
{
    Ui *ui = hud->ui;
    const char *name = game_data_look(hud->data, hud->story, body->actor->name).name;
    name = name != NULL ? name : "";
    const char *key = device == HS_MOUSE ? "…" : ui_control_label(ui, HS_CONTROL_CONFIRM, device);
    SDL_Point head = above_head(hud, body);
    int name_width = SDL_min(ui_width(ui, name), 240);
    int width = ui_key_width(ui, key) + name_width + 14;
    SDL_Rect frame = {SDL_max(2, SDL_min(head.x - width / 2, hud->area.w - width - 2)),
                      SDL_max(2, head.y - 29 - (int)(hud->scene->camera.time / 400 % 2)), width,
                      23};
    // It must not cover a hero who stands behind.
    int hero_y = scene_to_canvas(hud->scene, hud->scene->stage->hero).y;
    bool below = hero_y < head.y + 12 && hero_y > head.y - 40;
    if (below) {
        HsMapPoint feet = {0, body->box.y + body->box.height};
        frame.y = scene_to_canvas(hud->scene, feet).y + 4;
    }
    ui_panel(ui, frame, PANEL_NOTICE);
    if (!below) {
        draw_tail(ui, SDL_clamp(head.x, frame.x + 7, frame.x + width - 8), frame.y + 22, SLATE1);
    }
    ui_key(ui, key, frame.x + 3, frame.y + 3);
    ui_label(ui, name, frame.x + ui_key_width(ui, key) + 8, frame.y + 3, name_width, plain(WHITE));
}

static void draw_hint(const Hud *hud, HsDevice device)
{
    SDL_Rect area = hud->area;
    area.h += SDL_max(0, 12 - hud->hint_ticks) * 6; // It slides out at the bottom.
    key_hints_draw(hud->ui, area, device);
}

// Returns how far it pushes the notices down. In a narrow window it goes under the buttons.
static int draw_place(const Hud *hud)
{
    Ui *ui = hud->ui;
    const Entry *place = game_data_find(&hud->data->places, hud->scene->stage->map->name);
    if (place->name == NULL) {
        return 0;
    }
    const char *name = story_text(hud->story, place->name, "");
    int width = SDL_min(ui_width(ui, name) + 52, hud->area.w - 8);
    int outside = SDL_max(0, 12 - SDL_min(hud->place_ticks, PLACE_TICKS - hud->place_ticks));
    int drop = hud->area.w - width < 2 * CORNER ? BUTTON + 6 : 0;
    SDL_Rect frame = {(hud->area.w - width) / 2, 8 + drop - outside * (36 + drop) / 12, width, 25};
    ui_panel(ui, frame, PANEL_PLATE);
    ui_mark(ui, MARK_DOT, frame.x + 9, frame.y + 9, OCHRE);
    ui_mark(ui, MARK_DOT, frame.x + width - 16, frame.y + 9, OCHRE);
    ui_centred(ui, name, (SDL_Rect){frame.x + 20, frame.y + 4, width - 40, LINE}, shadowed(LAMP));
    return drop * (12 - outside) / 12;
}

// Stand-ins all look alike, so they wear their names.
static void draw_name_tags(const Hud *hud, const Body *cue)
{
    const Scene *scene = hud->scene;
    for (uint32_t i = 0; i < scene->sorted.count; i++) {
        const Body *body = scene->sorted.at[i];
        const HsActor *actor = body->actor;
        bool has_art = actor->sprite != NULL || (actor->object != NULL && actor->object->cell != 0);
        if (!has_art && body->present && body != cue) {
            SDL_Point head = above_head(hud, body);
            ui_centred(hud->ui, story_text(hud->story, actor->display_name, actor->name),
                       (SDL_Rect){head.x - 46, head.y - LINE, 92, LINE}, shadowed(FOG));
        }
    }
}

// Where a click has sent the hero.
static void draw_destination(const Hud *hud)
{
    const HsPath *path = &hud->scene->stage->path;
    if (path->count > 0) {
        SDL_Point at = scene_to_canvas(hud->scene, path->at[path->count - 1]);
        ui_mark(hud->ui, MARK_DOT, at.x - 3, at.y - 2, INK);
        ui_mark(hud->ui, MARK_DOT, at.x - 3, at.y - 3, LAMP);
    }
}

void hud_draw(const Hud *hud, const Body *cue, HsDevice device, int bottom)
{
    if (device == HS_MOUSE) {
        draw_destination(hud);
    }
    draw_name_tags(hud, cue);
    draw_status(hud);
    hud_draw_buttons(hud);
    fight_draw(&hud->fight, hud->ui, hud->story, hud->area);
    int y = EDGE + BUTTON + 8 + (hud->place_ticks > 0 ? draw_place(hud) : 0);
    if (hud->hint_ticks > 0 && bottom == hud->area.h) {
        draw_hint(hud, device);
    }
    for (int i = 0; i < hud_notices_shown(hud); i++) {
        y += draw_notice(hud, &hud->notices[i], y, bottom);
    }
    if (!draw_bubbles(hud, cue, bottom) && cue != NULL) {
        draw_cue(hud, cue, device);
    }
}

void hud_draw_alarm(const Hud *hud)
{
    if (hud->alarm_ticks > 0) {
        SDL_Point size = measure(hud->ui, hs_buffer_text(&hud->alarm), NULL, hud->area.w - 32, 6);
        SDL_Rect frame = {(hud->area.w - size.x - 18) / 2, EDGE, size.x + 18, size.y + 10};
        ui_panel(hud->ui, frame, PANEL_ALARM);
        draw_measured(hud->ui, frame.x + 9, frame.y + 5, size, plain(WHITE));
    }
}
