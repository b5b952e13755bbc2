// A whole dialogue in the terminal: load a config, pull beats, answer menus.
//
//     example-minimal engine/examples/guard.json
#include <hearsay.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void ask(HearsayWorld *world, const HearsayMenu *menu)
{
    for (size_t i = 0; i < menu->count; i++) {
        const HearsayOption *option = &menu->options[i];
        printf("  %zu. %s%s", i + 1, option->label, option->enabled ? "" : " (not now)");
        if (option->check != NULL) {
            printf(" [%.0f%%]", 100 * option->check->chance);
        }
        putchar('\n');
    }
    char answer[32];
    if (fgets(answer, sizeof answer, stdin) == NULL) {
        hearsay_stop(world);
    } else if (hearsay_choose(world, strtoul(answer, NULL, 10) - 1) != HEARSAY_OK) {
        puts("Pick one that is on offer."); // The next beat is the same menu.
    }
}

int main(int argc, char **argv)
{
    HearsayWorld *world = hearsay_create(&(HearsayOptions){.seed = (uint64_t)time(NULL)});
    if (world == NULL) {
        return 1;
    }
    const char *name = NULL;
    if (hearsay_load_file(world, argc > 1 ? argv[1] : "guard.json", &name) != HEARSAY_OK ||
        hearsay_attach(world, name, name) != HEARSAY_OK ||
        hearsay_start(world, name, NULL) != HEARSAY_OK) {
        fprintf(stderr, "%s\n", hearsay_error(world));
        hearsay_destroy(world);
        return 1;
    }
    for (const HearsayBeat *beat; (beat = hearsay_next(world)) != NULL;) {
        switch (beat->kind) {
        case HEARSAY_LINE: printf("%s: %s\n", beat->line.speaker, beat->line.words); break;
        case HEARSAY_MENU: ask(world, &beat->menu); break;
        case HEARSAY_ROLL: puts(beat->roll.passed ? "(success)" : "(failure)"); break;
        case HEARSAY_EVENT: printf("(the game handles '%s')\n", beat->event.name); break;
        case HEARSAY_END: printf("(%s)\n", hearsay_end_name(beat->end.reason)); break;
        default: break;
        }
    }
    hearsay_destroy(world);
    return 0;
}
