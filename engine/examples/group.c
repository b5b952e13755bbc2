// The message group with three observers. Instead of the program pulling beats, they are brought
// to the hero, who shows and answers them; to a slime, who leaves when it dies; and to a crow, who
// takes no part in the talk but hears its events and has a bark for one of them.
#include <hearsay.h>

#include <stdio.h>
#include <string.h>

static const char slime_config[] =
    "{\"entry\": {\"words\": \"Blub.\", \"nextItems\": [\"stomp\"]},"
    " \"stomp\": {\"accept\": \"HERO\", \"label\": \"Stomp on it.\","
    "             \"WSFlagName\": \"SELF.dead; EMIT(splat)\", \"nextItems\": [\"protest\"]},"
    " \"protest\": {\"words\": \"Nobody hears this: the slime has left by now.\"}}";
static const char crow_config[] = "{\"on_splat\": {\"words\": \"Dinner!\"}}";

static void hero(void *world, const HearsayMessage *message)
{
    const HearsayBeat *beat = message->beat;
    if (beat->kind == HEARSAY_LINE) {
        printf("%s: %s\n", beat->line.speaker, beat->line.words);
        hearsay_advance(world); // A game would wait for a key first.
    } else if (beat->kind == HEARSAY_MENU) {
        printf("> %s\n", beat->menu.options[0].label);
        hearsay_choose(world, 0);
        hearsay_advance(world);
    } else if (beat->kind == HEARSAY_END) {
        printf("(the talk with %s ended: %s)\n", beat->entity, hearsay_end_name(beat->end.reason));
    }
}

static void slime(void *world, const HearsayMessage *message)
{
    if (message->beat->kind == HEARSAY_EVENT && strcmp(message->beat->event.name, "splat") == 0) {
        puts("(the slime dies and unregisters)");
        hearsay_unregister(world, message->receiver); // Safe, even in the middle of a delivery.
    }
}

static void crow(void *world, const HearsayMessage *message)
{
    (void)world;
    if (message->beat->kind == HEARSAY_EVENT) {
        printf("(the crow hears '%s' from %s)\n", message->beat->event.name, message->sender);
    } else if (message->beat->kind == HEARSAY_BARK) {
        printf("crow, in a bubble: %s\n", message->beat->line.words);
    }
}

static bool add_entity(HearsayWorld *world, const char *name, const char *config,
                       HearsayObserver *observer)
{
    HearsaySource source = {.text = config, .name = name};
    return hearsay_load(world, &source, NULL) == HEARSAY_OK &&
           hearsay_attach(world, name, name) == HEARSAY_OK &&
           hearsay_register(world, name, observer, world) == HEARSAY_OK;
}

int main(void)
{
    HearsayWorld *world = hearsay_create(NULL);
    if (world == NULL) {
        return 1;
    }
    bool ready = hearsay_register(world, HEARSAY_HERO, hero, world) == HEARSAY_OK &&
                 add_entity(world, "slime", slime_config, slime) &&
                 add_entity(world, "crow", crow_config, crow) &&
                 hearsay_start(world, "slime", NULL) == HEARSAY_OK;
    if (ready) {
        hearsay_advance(world);
        // The host can send too. The slime is no longer registered, so only the crow gets this.
        hearsay_send(world, &(HearsayPost){.event.name = "nightfall",
                                           .sender = "the clock",
                                           .receivers = (const char *[]){"slime", "crow"},
                                           .receiver_count = 2});
    } else {
        fprintf(stderr, "%s\n", hearsay_error(world));
    }
    hearsay_destroy(world);
    return ready ? 0 : 1;
}
