// example-host FOLDER: a host that keeps its own state, with the story in smithy/.
//
// The inventory is never copied into flags: the dialogue asks for it with a host function, and
// changes it with events. A cutscene holds the talk, and two apprentices chat in the background.
#include <hearsay.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    HearsayWorld *world;
    int iron, swords;
    int blows_left; // Of the cutscene.
    int blades;     // Forged so far. The first one cracks.
    bool is_asking; // A menu is open.
    HearsayTalk chat;
} Game;

static int *pocket(Game *game, HearsayValue item)
{
    return strcmp(item.string, "iron") == 0    ? &game->iron
           : strcmp(item.string, "sword") == 0 ? &game->swords
                                               : NULL;
}

// ---- Host functions only read, as one decision may call them several times ----

static bool carrying(void *game, const HearsayEvent *call, HearsayValue *result)
{
    const int *count = call->count == 1 ? pocket(game, call->values[0]) : NULL;
    *result = (HearsayValue){.type = HEARSAY_INT, .number = count != NULL ? *count : 0};
    return count != NULL;
}

static bool blade_rang_true(void *user, const HearsayEvent *call, HearsayValue *result)
{
    (void)call;
    const Game *game = user;
    *result = (HearsayValue){.type = HEARSAY_BOOL, .number = game->blades > 1};
    return true;
}

// ---- Events change the game ----

static void on_event(Game *game, const HearsayEvent *event)
{
    int *count = event->count == 2 ? pocket(game, event->values[0]) : NULL;
    if (count != NULL) {
        *count +=
            strcmp(event->name, "take") == 0 ? -event->values[1].number : event->values[1].number;
    } else if (strcmp(event->name, "hammer") == 0 && event->count == 1) {
        game->blows_left = event->values[0].number;
        hearsay_hold(game->world); // Until play_cutscene() resumes it.
    }
}

static void on_message(void *user, const HearsayMessage *message)
{
    Game *game = user;
    const HearsayBeat *beat = message->beat;
    game->is_asking = beat->kind == HEARSAY_MENU;
    if (beat->kind == HEARSAY_EVENT) {
        on_event(game, &beat->event);
    } else if (beat->kind == HEARSAY_LINE) {
        printf("%s: %s\n", beat->line.speaker, beat->line.words);
    } else if (beat->kind == HEARSAY_END) {
        printf("(%s) %s\n", hearsay_end_name(beat->end.reason),
               beat->end.reason == HEARSAY_END_ERROR ? hearsay_error(game->world) : "");
    }
    for (size_t i = 0; game->is_asking && i < beat->menu.count; i++) {
        const HearsayOption *option = &beat->menu.options[i];
        printf("  %zu. %s%s\n", i + 1, option->label, option->enabled ? "" : " (not now)");
    }
}

// ---- One frame ----

static void play_cutscene(Game *game)
{
    puts("*clang*");
    if (--game->blows_left == 0) {
        game->blades++;
        hearsay_resume(game->world); // What the game knows by now decides the next line.
    }
}

static void play_chat(Game *game)
{
    const HearsayBeat *beat = hearsay_talk_next(game->world, game->chat);
    if (beat != NULL && beat->kind == HEARSAY_LINE) {
        printf("        (%s, at the back: %s)\n", beat->line.speaker, beat->line.words);
    }
}

static void play_talk(Game *game)
{
    char answer[32];
    if (game->is_asking && fgets(answer, sizeof answer, stdin) == NULL) {
        hearsay_stop(game->world);
    } else if (game->is_asking) {
        hearsay_choose(game->world, strtoul(answer, NULL, 10) - 1); // If refused, the menu returns.
    }
    hearsay_advance(game->world);
}

static bool add_entity(HearsayWorld *world, const char *folder, const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.json", folder, name);
    return hearsay_load_file(world, path, NULL) == HEARSAY_OK &&
           hearsay_attach(world, name, name) == HEARSAY_OK;
}

int main(int argc, char **argv)
{
    Game game = {.world = hearsay_create(NULL), .iron = 3};
    HearsayWorld *world = game.world;
    if (world == NULL) {
        return 1;
    }
    const char *folder = argc > 1 ? argv[1] : "smithy";
    bool ready = add_entity(world, folder, "smith") && add_entity(world, folder, "apprentices") &&
                 hearsay_verify(world) == HEARSAY_OK &&
                 hearsay_define(world, "carrying", carrying, &game) == HEARSAY_OK &&
                 hearsay_define(world, "blade_rang_true", blade_rang_true, &game) == HEARSAY_OK &&
                 hearsay_register(world, HEARSAY_HERO, on_message, &game) == HEARSAY_OK &&
                 hearsay_start(world, "smith", NULL) == HEARSAY_OK &&
                 hearsay_talk_start(world, "apprentices", NULL, &game.chat) == HEARSAY_OK;
    if (!ready) {
        fprintf(stderr, "%s\n", hearsay_error(world));
    }
    while (ready && hearsay_talking_to(world) != NULL) {
        if (game.blows_left > 0) {
            play_cutscene(&game);
            play_chat(&game);
        } else {
            play_talk(&game);
        }
    }
    hearsay_destroy(world);
    return ready ? 0 : 1;
}
