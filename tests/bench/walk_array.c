// bench-array FILE STEPS: the limit. It knows the workload's shape, so a menu is one struct in one
// array, and it keeps no visits and gives no ids. Its "load" is the bare cJSON parse alone.
#include "bench.h"

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <string.h>

enum { OPTION_COUNT = 3 };

typedef struct {
    const char *words;
    int guard, bound, flag, amount, to;
    bool below, adds;
} Option;

typedef struct {
    const char *words;
    Option options[OPTION_COUNT];
} Menu;

static cJSON *parse_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file != NULL && fseek(file, 0, SEEK_END) == 0, "cannot read the file");
    size_t size = (size_t)ftell(file);
    char *text = malloc(size);
    rewind(file);
    require(text != NULL && fread(text, 1, size, file) == size, "cannot read the file");
    fclose(file);
    cJSON *root = cJSON_ParseWithLength(text, size);
    require(root != NULL, "the file is not JSON");
    free(text);
    return root;
}

static const char *field(const cJSON *node, const char *name)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(node, name);
    return (cJSON_IsArray(item) ? item->child : item)->valuestring;
}

// The next number in the text, or 0 if there is none, as in "entry".
static int next_number(const char **text)
{
    char *end = NULL;
    long number = strtol(*text + strcspn(*text, "0123456789"), &end, 10);
    *text = end;
    return (int)number;
}

static Option read_option(const cJSON *node)
{
    const char *guard = field(node, "NodeVisibilityCondition");
    const char *command = field(node, "WSFlagName");
    const char *to = field(node, "nextItems");
    Option option = {.words = field(node, "words"),
                     .below = strchr(guard, '<') != NULL,
                     .adds = command[0] == 'A'};
    option.guard = next_number(&guard);
    option.bound = next_number(&guard);
    option.flag = next_number(&command);
    option.amount = next_number(&command);
    option.to = next_number(&to);
    return option;
}

static Menu *read_menus(const cJSON *root)
{
    Menu *menus = calloc((size_t)cJSON_GetArraySize(root) / (1 + OPTION_COUNT), sizeof *menus);
    require(menus != NULL && root->child != NULL, "there are no menus");
    Menu *menu = menus;
    for (const cJSON *node = root->child; node != NULL; node = node->next, menu++) {
        menu->words = field(node, "words");
        for (int i = 0; i < OPTION_COUNT; i++) {
            node = node->next;
            menu->options[i] = read_option(node);
        }
    }
    return menus;
}

static const char *volatile shown; // Stands in for the screen.

static void walk(const Menu *menus, long steps, int *flags, Player *player)
{
    const Menu *menu = menus;
    for (long step = 0; step < steps; step++) {
        const Option *offered[OPTION_COUNT];
        uint32_t count = 0;
        shown = menu->words;
        for (const Option *option = menu->options; option < menu->options + OPTION_COUNT;
             option++) {
            int value = flags[option->guard];
            if (option->below ? value < option->bound : value >= option->bound) {
                shown = option->words;
                offered[count++] = option;
            }
        }
        require(count > 0, "a menu is empty");
        const Option *chosen = offered[pick(player, count)];
        shown = chosen->words;
        flags[chosen->flag] = chosen->amount + (chosen->adds ? flags[chosen->flag] : 0);
        menu = &menus[chosen->to];
    }
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: bench-array FILE STEPS");
    double start = cpu_seconds();
    cJSON *root = parse_file(argv[1]);
    double parsed = cpu_seconds();
    Menu *menus = read_menus(root);

    int flags[FLAG_COUNT] = {0};
    Player player = {0};
    double ready = cpu_seconds();
    walk(menus, strtol(argv[2], NULL, 10), flags, &player);
    double walked = cpu_seconds();

    for (int i = 0; i < FLAG_COUNT; i++) {
        add_to_checksum(&player, (uint32_t)flags[i]);
    }
    printf("load %f walk %f checksum %lu\n", parsed - start, walked - ready,
           (unsigned long)player.checksum);
    free(menus);
    cJSON_Delete(root);
    return 0;
}
