// Dialogue in a top-down game. The hero walks on a Tiled map, and bumping into someone adds them to
// the message group and starts a talk from their `chatConfig`. In mill.tmj the miller has one more
// option once the slime is dead, and no C code knows of either.
//
//     cc rpg.c -o rpg $(pkg-config --cflags --libs hearsay sdl2 SDL2_ttf libcjson)
//     ./rpg mill.tmj [FONT.ttf]
//
// Arrows walk, Space reads on and 1 to 9 answer. To stay short, this reads only a map's objects, as
// upright rectangles (no tiles, templates or doors), and shows nine options at most.
#include <SDL.h>
#include <SDL_ttf.h>
#include <cjson/cJSON.h>
#include <hearsay.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 960, HEIGHT = 624, TILE = 48, BODY = 40, SPEED = 4, MARGIN = 20 };
enum { MAX_OBJECTS = 1024, MAX_OPTIONS = 9, MAX_ROWS = MAX_OPTIONS + 3 }; // Roll, speaker, words.
enum { INK = 0x1b1a2b, WHITE = 0xf3eedf, GOLD = 0xf2c569, BLUE = 0x7fb4ec, GREY = 0x80809a };
typedef enum { GROUND, SPAWN, SOLID, PROP, NPC, MONSTER } Kind; // From SOLID on, it blocks the way.

typedef struct {
    Kind kind;
    SDL_Rect area;
    Uint32 color;
    const char *name, *chat_config, *present_if; // A character's properties on the map.
    const char *config;                          // Hearsay's name for the loaded `chat_config`.
    bool gone, hurt;
} Object;

typedef struct {
    HearsayWorld *world; // All that the story remembers.
    const char *map_path;
    Object hero, objects[MAX_OBJECTS];
    SDL_Point size;              // The map's, in pixels on the screen.
    const Object *bumped;        // Whom the hero is pushing against, so that one push is one talk.
    SDL_Surface *rows[MAX_ROWS]; // The dialog box's text. The box is open while it has any.
    int object_count, row_count;
    bool choosing;
    SDL_Surface *screen;
    TTF_Font *font;
} Game;

static void require(bool ok, const char *subject, const char *problem)
{
    if (!ok) {
        fprintf(stderr, "%s: %s\n", subject, problem);
        exit(EXIT_FAILURE);
    }
}

static void check(const Game *game, const char *subject, HearsayStatus status)
{
    require(status == HEARSAY_OK, subject, hearsay_error(game->world));
}

// ---- The dialogue ----

static void add_row(Game *game, Uint32 rgb, const char *text)
{
    SDL_Color color = {(Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255};
    SDL_Surface *row = TTF_RenderUTF8_Blended_Wrapped(game->font, text, color, WIDTH - 4 * MARGIN);
    game->rows[game->row_count] = row;
    game->row_count += row != NULL; // Empty text has no picture.
}

// The hero's observer fills the dialog box. An option whose condition is false never gets here.
static void hero_hears(void *user, const HearsayMessage *message)
{
    Game *game = user;
    const HearsayBeat *beat = message->beat;
    if (beat->kind == HEARSAY_LINE) {
        add_row(game, GOLD, beat->line.speaker);
        add_row(game, WHITE, beat->line.words);
    } else if (beat->kind == HEARSAY_MENU) {
        game->choosing = true;
        for (size_t i = 0; i < beat->menu.count && i < MAX_OPTIONS; i++) {
            const HearsayOption *option = &beat->menu.options[i];
            char text[1024];
            snprintf(text, sizeof text, option->check ? "  %zu.  %s  [%.0f%%]" : "  %zu.  %s",
                     i + 1, option->label, option->check ? 100 * option->check->chance : 0);
            add_row(game, option->enabled ? BLUE : GREY, text);
        }
    } else if (beat->kind == HEARSAY_ROLL) {
        add_row(game, GREY, beat->roll.passed ? "The roll succeeds." : "The roll fails.");
    } else if (beat->kind == HEARSAY_END) {
        require(beat->end.reason != HEARSAY_END_ERROR, beat->entity, hearsay_error(game->world));
        hearsay_unregister(game->world, beat->entity);
    }
}

// A character's observer gets the same beats. This one acts out the EMIT(hurt) in a config.
static void character_hears(void *user, const HearsayMessage *message)
{
    if (message->beat->kind == HEARSAY_EVENT && strcmp(message->beat->event.name, "hurt") == 0) {
        ((Object *)user)->hurt = true;
    }
}

// Empties the box and runs the talk, which calls the observers. After the last line it stays empty.
static void advance(Game *game)
{
    while (game->row_count > 0) {
        SDL_FreeSurface(game->rows[--game->row_count]);
    }
    game->choosing = false;
    hearsay_advance(game->world);
    if (!game->choosing && hearsay_menu_is_next(game->world)) {
        hearsay_advance(game->world); // Show a question and its answers together.
    }
}

static void start_talk(Game *game, Object *with)
{
    check(game, with->name, hearsay_register(game->world, with->name, character_hears, with));
    check(game, with->name, hearsay_start(game->world, with->name, NULL));
    advance(game);
}

// hearsay_choose() refuses a disabled option or a number past the last, and the menu stays.
static void press(Game *game, SDL_Scancode key)
{
    bool answered = game->choosing && key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9 &&
                    hearsay_choose(game->world, key - SDL_SCANCODE_1) == HEARSAY_OK;
    if (answered || (!game->choosing && key == SDL_SCANCODE_SPACE)) {
        advance(game);
    }
}

// A dead monster is one whose `presentIf`, such as "NOT GETBOOL(SELF.dead)", has become false.
static void update_presence(Game *game)
{
    for (Object *it = game->objects; it < game->objects + game->object_count; it++) {
        if (it->present_if[0] != '\0') {
            HearsayValue present;
            check(game, it->name, hearsay_eval(game->world, it->name, it->present_if, &present));
            it->gone = !present.number;
        }
    }
}

// A `chatConfig` is the JSON itself, or a path from the map's folder. Characters may share a file.
static void load_config(Game *game, Object *owner)
{
    const char *text = owner->chat_config, *slash = strrchr(game->map_path, '/');
    for (const Object *it = game->objects; it < game->objects + game->object_count; it++) {
        owner->config = strcmp(it->chat_config, text) == 0 ? it->config : owner->config;
    }
    if (text[strspn(text, " \t\r\n")] == '{') {
        HearsaySource source = {.text = text, .file = "chatConfig", .name = owner->name};
        check(game, owner->name, hearsay_load(game->world, &source, &owner->config));
    } else if (owner->config == NULL) {
        char path[4096];
        int folder_length = slash != NULL && text[0] != '/' ? (int)(slash + 1 - game->map_path) : 0;
        snprintf(path, sizeof path, "%.*s%s", folder_length, game->map_path, text);
        check(game, owner->name, hearsay_load_file(game->world, path, &owner->config));
    }
    check(game, owner->name, hearsay_attach(game->world, owner->name, owner->config));
}

// ---- The map ----

static double number(const cJSON *json, const char *key)
{
    const cJSON *item = cJSON_GetObjectItem(json, key);
    return cJSON_IsNumber(item) ? SDL_clamp(item->valuedouble, -1e6, 1e6) : 0;
}

static const char *string(const cJSON *json, const char *key)
{
    const cJSON *item = cJSON_GetObjectItem(json, key);
    return cJSON_IsString(item) ? item->valuestring : "";
}

static const char *property(const cJSON *json, const char *name)
{
    const cJSON *item = cJSON_GetArrayItem(cJSON_GetObjectItem(json, "properties"), 0);
    while (item != NULL && SDL_strcasecmp(string(item, "name"), name) != 0) {
        item = item->next;
    }
    return string(item, "value");
}

static void read_object(Game *game, const cJSON *json, double zoom)
{
    static const char *const classes[] = {"", "spawn", "solid", "prop", "npc", "monster"};
    const char *type = string(json, cJSON_HasObjectItem(json, "class") ? "class" : "type");
    Kind kind = MONSTER;
    while (kind != GROUND && SDL_strcasecmp(type, classes[kind]) != 0) {
        kind--;
    }
    SDL_Rect area = {(int)(number(json, "x") * zoom), (int)(number(json, "y") * zoom),
                     (int)(number(json, "width") * zoom), (int)(number(json, "height") * zoom)};
    SDL_Rect body = {area.x + (area.w - BODY) / 2, area.y + (area.h - BODY) / 2, BODY, BODY};
    const char *color = property(json, "color"); // Tiled writes "#aarrggbb".
    Object object = {kind, kind > SOLID ? body : area, .name = string(json, "name")};
    object.color = color[0] ? (Uint32)strtoul(color + 1, NULL, 16) : kind > SOLID ? GOLD : GREY;
    object.chat_config = property(json, "chatConfig");
    object.present_if = property(json, "presentIf");
    if (kind == SPAWN && (game->hero.kind != NPC || strcmp(object.name, "start") == 0)) {
        game->hero = (Object){NPC, body, .color = BLUE};
    } else if (kind >= SOLID || color[0] != '\0') {
        require(game->object_count < MAX_OBJECTS, game->map_path, "more than 1024 objects");
        if (object.chat_config[0] != '\0') {
            load_config(game, &object); // Now, so that a writer's mistake shows at once.
        }
        game->objects[game->object_count++] = object;
    }
}

static void read_layer(Game *game, const cJSON *layer, double zoom)
{
    const cJSON *objects = cJSON_GetObjectItem(layer, "objects");
    for (const cJSON *it = cJSON_GetArrayItem(objects, 0); it != NULL; it = it->next) {
        read_object(game, it, zoom);
    }
    const cJSON *layers = cJSON_GetObjectItem(layer, "layers"); // In the map itself, or a group.
    for (const cJSON *it = cJSON_GetArrayItem(layers, 0); it != NULL; it = it->next) {
        read_layer(game, it, zoom);
    }
}

// Returns the map's JSON, which the objects' strings point into.
static cJSON *load_map(Game *game)
{
    char *text = SDL_LoadFile(game->map_path, NULL);
    require(text != NULL, game->map_path, "cannot read the map");
    cJSON *map = cJSON_Parse(text);
    SDL_free(text);
    require(number(map, "tilewidth") >= 1, game->map_path, "not a Tiled map saved as JSON");
    double zoom = TILE / number(map, "tilewidth");
    game->size.x = (int)number(map, "width") * TILE;
    game->size.y = (int)SDL_min(number(map, "height") * number(map, "tileheight") * zoom, 1e8);
    read_layer(game, map, zoom);
    require(game->hero.kind == NPC, game->map_path, "no object has the class \"spawn\"");
    check(game, game->map_path, hearsay_verify(game->world));
    return map;
}

// ---- Walking and drawing ----

static void step(Game *game, int dx, int dy)
{
    SDL_Rect *hero = &game->hero.area;
    SDL_Rect next = {SDL_clamp(hero->x + dx, 0, game->size.x - BODY),
                     SDL_clamp(hero->y + dy, 0, game->size.y - BODY), BODY, BODY};
    for (Object *it = game->objects; it < game->objects + game->object_count; it++) {
        if (it->kind >= SOLID && !it->gone && SDL_HasIntersection(&next, &it->area) &&
            !SDL_HasIntersection(hero, &it->area)) { // Someone may have appeared on the hero.
            if (it->config != NULL && it != game->bumped && game->row_count == 0) {
                game->bumped = it;
                start_talk(game, it);
            }
            return;
        }
    }
    *hero = next;
}

static void walk(Game *game)
{
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    int dx = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
    int dy = keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP];
    game->bumped = dx == 0 && dy == 0 ? NULL : game->bumped;
    step(game, dx * SPEED, 0); // One axis at a time, so that the hero slides along walls.
    step(game, 0, dy * SPEED);
}

static void fill(const Game *game, Uint32 rgb, SDL_Rect area)
{
    Uint8 r = (Uint8)(rgb >> 16), g = (Uint8)(rgb >> 8), b = (Uint8)rgb;
    SDL_FillRect(game->screen, &area, SDL_MapRGB(game->screen->format, r, g, b));
}

static void draw_object(const Game *game, const Object *it, SDL_Point camera)
{
    // Eight rows of a person beside a monster: # is the object's colour, o is white and * is ink.
    static const char figures[] = " ******         " //
                                  " *oooo*    ##   " //
                                  " o*oo*o  ###### " //
                                  "  oooo  #oo##oo#" //
                                  " ###### #*o##*o#" //
                                  "o######o########" //
                                  " ###### ###**###" //
                                  " **  **  ###### ";
    SDL_Rect at = {it->area.x - camera.x, it->area.y - camera.y, it->area.w, it->area.h};
    Uint32 color = it->hurt ? GREY : it->color;
    if (it->kind < NPC && !it->gone) { // All but the ground shows a side, at half the brightness.
        fill(game, color >> 1 & 0x7f7f7f, at);
        fill(game, color, (SDL_Rect){at.x, at.y, at.w, at.h - (it->kind == GROUND ? 0 : 12)});
    }
    for (int i = 0, dot = BODY / 8; it->kind >= NPC && !it->gone && i < 8 * 8; i++) {
        char paint = figures[i / 8 * 16 + i % 8 + (it->kind == MONSTER ? 8 : 0)];
        SDL_Rect pixel = {at.x + i % 8 * dot, at.y + i / 8 * dot, dot, paint == ' ' ? 0 : dot};
        fill(game, paint == '#' ? color : paint == 'o' ? WHITE : INK, pixel);
    }
}

static void draw(const Game *game)
{
    SDL_Point camera = {SDL_max(0, SDL_min(game->hero.area.x - WIDTH / 2, game->size.x - WIDTH)),
                        SDL_max(0, SDL_min(game->hero.area.y - HEIGHT / 2, game->size.y - HEIGHT))};
    fill(game, 0x3a3953, (SDL_Rect){0, 0, WIDTH, HEIGHT});
    for (const Object *it = game->objects; it < game->objects + game->object_count; it++) {
        draw_object(game, it, camera);
    }
    draw_object(game, &game->hero, camera);
    for (int i = game->row_count - 1, y = HEIGHT - MARGIN; i >= 0; i--) { // The box grows upwards.
        y -= game->rows[i]->h + 12;
        fill(game, INK, (SDL_Rect){MARGIN, y - 12, WIDTH - 2 * MARGIN, game->rows[i]->h + 24});
        SDL_BlitSurface(game->rows[i], NULL, game->screen, &(SDL_Rect){2 * MARGIN, y, 0, 0});
    }
}

int main(int argc, char **argv)
{
    require(argc == 2 || argc == 3, "usage", "rpg MAP.tmj [FONT.ttf]");
    Game game = {.world = hearsay_create(NULL), .map_path = argv[1]}; // NULL seeds the dice with 0.
    require(game.world != NULL, "Hearsay", "out of memory");
    check(&game, HEARSAY_HERO, hearsay_register(game.world, HEARSAY_HERO, hero_hears, &game));
    cJSON *map = load_map(&game);
    const char *font = argc > 2 ? argv[2] : "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    game.font = TTF_Init() == 0 ? TTF_OpenFont(font, 20) : NULL;
    require(game.font != NULL, font, "cannot read the font; name one after the map");
    SDL_Window *window = SDL_CreateWindow("Hearsay", 100, 100, WIDTH, HEIGHT, 0);
    require(window != NULL, "SDL", SDL_GetError());
    for (bool running = true; running; SDL_Delay(16)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            running = running && event.type != SDL_QUIT;
            if (event.type == SDL_KEYDOWN && !event.key.repeat) {
                press(&game, event.key.keysym.scancode);
            }
        }
        if (game.row_count == 0) { // The map stands still during a talk.
            update_presence(&game);
            walk(&game);
        }
        game.screen = SDL_GetWindowSurface(window);
        require(game.screen != NULL, "SDL", SDL_GetError());
        draw(&game);
        SDL_UpdateWindowSurface(window);
    }
    hearsay_destroy(game.world);
    cJSON_Delete(map);
    TTF_CloseFont(game.font);
    TTF_Quit();
    SDL_Quit();
}
