#include "tool/play_commands.h"

#include "base/text.h"
#include "program/print.h"
#include "tool/play_text.h"

#include <stdlib.h>
#include <string.h>

static void go_on(Player *player, HsStepResult result)
{
    play_follow_up(player, result);
    if (result.ok && hs_run_menu(&player->run) == NULL) {
        play_show_choices(player);
    }
}

static int compare_flags(const void *a, const void *b)
{
    return strcmp(((const HearsayFlag *)a)->name, ((const HearsayFlag *)b)->name);
}

static bool list_flags(Player *player, const char *filter)
{
    HS_ARRAY(HearsayFlag) flags = {0};
    HearsayFlag flag;
    bool ok = true;
    for (size_t cursor = 0; ok && hearsay_each_flag(player->run.story->world, &cursor, &flag);) {
        ok = strstr(flag.name, filter) == NULL || HS_PUSH(NULL, flags, flag);
    }
    if (flags.count == 0) {
        play_say(player, FAINT, "No flags%s.", filter[0] != '\0' ? " have that in their name" : "");
    } else {
        qsort(flags.at, flags.count, sizeof flag, compare_flags);
    }
    HsBuffer value = {0};
    for (uint32_t i = 0; i < flags.count; i++) {
        hs_buffer_clear(&value);
        hs_print_value(flags.at[i].value, &value);
        play_say(player, flags.at[i].is_set ? PLAIN : FAINT, "  %s = %s%s", flags.at[i].name,
                 hs_buffer_text(&value), flags.at[i].is_set ? "" : " (not set)");
    }
    hs_buffer_free(&value);
    hs_free(NULL, flags.at);
    return true;
}

static bool list_visits(Player *player, const char *filter)
{
    const HearsayWorld *world = player->run.story->world;
    HsBuffer name = {0};
    HsNames listed = {0}; // An entity's configs share the nodes that they have in common.
    for (uint32_t r = 0; r < hs_binding_count(world); r++) {
        const HsBinding *binding = hs_binding_at(world, r);
        for (uint32_t node = 0; !binding->borrows && node < binding->program->nodes.count; node++) {
            HsCell cell = hs_cell_at(world, hs_node_cell(binding, node));
            if (cell.value == 0) {
                continue;
            }
            uint32_t count = listed.list.count;
            hs_buffer_clear(&name);
            hs_buffer_format(&name, "%s/%s", hs_visitor_name(world, binding),
                             hs_node_id(binding->program, node));
            const char *text = hs_buffer_text(&name);
            if (strstr(text, filter) != NULL && hs_names_add(&listed, text) == count) {
                play_say(player, PLAIN, "  %s: %d%s", text, (int)cell.value,
                         cell.is_set ? ", passed" : "");
            }
        }
    }
    if (listed.list.count == 0) {
        play_say(player, FAINT, "No visits.");
    }
    hs_names_free(&listed);
    hs_buffer_free(&name);
    return true;
}

// Reads the text as the flag's type if it has one, else as whatever it looks like.
static HearsayValue read_value(HearsayType type, const char *text, HsBuffer *unquoted)
{
    HearsayValue value = {.type = HEARSAY_BOOL, .number = 1, .string = ""};
    bool truth = true;
    if (type != HEARSAY_STRING && (text[0] == '\0' || hs_parse_bool(text, &truth))) {
        value.number = truth;
    } else if (type != HEARSAY_STRING && hs_parse_int(text, &value.number)) {
        bool is_bit = value.number == 0 || value.number == 1;
        value.type = type == HEARSAY_BOOL && is_bit ? HEARSAY_BOOL : HEARSAY_INT;
    } else {
        size_t length = strlen(text);
        size_t quotes = length >= 2 && text[0] == '"' && text[length - 1] == '"';
        hs_buffer_add(unquoted, text + quotes, length - 2 * quotes);
        value = (HearsayValue){HEARSAY_STRING, 0, hs_buffer_text(unquoted)};
    }
    return value;
}

static bool set_flag(Player *player, const char *rest)
{
    const HearsayWorld *world = player->run.story->world;
    size_t quotes = rest[0] == '"';
    size_t length = strcspn(rest + quotes, quotes ? "\"" : " \t=(;");
    const char *text = rest + quotes + length;
    text += quotes && *text != '\0';
    text += strspn(text, " \t=");
    if (length == 0 || *text == '(' || *text == ';') {
        return false; // These are commands, for the route step of the same name.
    }
    HsBuffer name = {0};
    HsBuffer unquoted = {0};
    hs_buffer_add(&name, rest + quotes, length);
    const char *flag = hs_buffer_text(&name);
    uint32_t number = hs_find_flag(world, flag);
    HearsayType type = number != HS_NONE ? hs_flag_info(world, number).type : HEARSAY_NONE;
    if (type == HEARSAY_NONE && strncmp(flag, "SELF.", 5) != 0) {
        const char *near = hs_names_nearest(hs_flag_names(world), flag);
        play_say(player, FAINT, "The story does not use '%s'%s%s.", flag,
                 near != NULL ? ", but it uses " : "", near != NULL ? near : "");
    }
    go_on(player, hs_run_set_flag(&player->run, flag, read_value(type, text, &unquoted),
                                  &player->problems));
    hs_buffer_free(&name);
    hs_buffer_free(&unquoted);
    return true;
}

static void explain_node(Player *player, const char *name)
{
    HearsayWorld *world = player->run.story->world;
    const char *slash = strrchr(name, '/');
    const char *partner = hearsay_talking_to(world);
    const char *reason = NULL;
    HsBuffer entity = {0};
    hs_buffer_add(&entity, name, slash != NULL ? (size_t)(slash - name) : 0);
    if (slash == NULL && partner == NULL) {
        play_say(player, BAD, "Between talks, name the node as entity/node.");
    } else if (hearsay_why_hidden(world, slash != NULL ? hs_buffer_text(&entity) : partner,
                                  slash != NULL ? slash + 1 : name, &reason) != HEARSAY_OK) {
        play_say(player, BAD, "%s", hearsay_error(world));
    } else {
        play_say(player, PLAIN, "'%s' is %s%s", name, reason != NULL ? "hidden: " : "not hidden.",
                 reason != NULL ? reason : "");
    }
    hs_buffer_free(&entity);
}

static bool explain_absence(Player *player, const char *what, const char *name, HsRule rule)
{
    bool absent = !hs_rule_holds(player->run.story, rule);
    if (absent) {
        play_say(player, PLAIN, "%s '%s' is absent, since this is false: %s", what, name,
                 rule.text);
    }
    return absent;
}

static bool explain(Player *player, const char *node)
{
    if (node[0] != '\0') {
        explain_node(player, node);
        return true;
    }
    bool any = player->hidden.length > 0;
    if (any) {
        play_print(player, PLAIN, "", PLAIN, player->hidden.text);
    }
    const HsStoryMap *map = hs_run_menu(&player->run) == NULL ? player->run.story->map : NULL;
    for (uint32_t i = 0; map != NULL && i < map->actors.count; i++) {
        any |=
            explain_absence(player, "Entity", map->actors.at[i].name, map->actors.at[i].present_if);
    }
    for (uint32_t i = 0; map != NULL && i < map->doors.count; i++) {
        any |= explain_absence(player, "Door", map->doors.at[i].name, map->doors.at[i].present_if);
    }
    if (!any) {
        play_say(player, FAINT, "Nothing is hidden here.");
    }
    return true;
}

static bool go_back(Player *player, const char *rest)
{
    (void)rest;
    if (player->run.snapshots.count == 0) {
        play_say(player, BAD, "There is nothing to take back.");
    }
    go_on(player, hs_run_back(&player->run, &player->problems));
    return true;
}

static bool force_roll(Player *player, const char *how)
{
    bool passes = hs_same_word(how, "pass");
    bool fails = hs_same_word(how, "fail");
    player->run.next_roll = passes  ? HEARSAY_DICE_PASS
                            : fails ? HEARSAY_DICE_FAIL
                                    : HEARSAY_DICE_ROLL;
    if (passes || fails) {
        play_say(player, FAINT, "The next roll will %s, if the dice can.",
                 passes ? "pass" : "fail");
    } else {
        play_say(player, FAINT, "The next roll is up to the dice. Type force pass or force fail.");
    }
    return true;
}

static bool write_route(Player *player, const char *rest)
{
    HsBuffer unquoted = {0};
    const char *path = read_value(HEARSAY_STRING, rest, &unquoted).string;
    if (path[0] == '\0') {
        play_say(player, PLAIN, "%s",
                 player->run.route.length > 0 ? player->run.route.text : "No steps yet.");
    } else if (hs_run_write(&player->run, path, &player->problems)) {
        play_say(player, GOOD, "Wrote %s.", path);
    }
    hs_flush_problems(&player->problems);
    hs_buffer_free(&unquoted);
    return true;
}

static bool restart(Player *player, const char *rest)
{
    (void)rest;
    hs_run_new_game(&player->run, player->run.story->options.seed);
    go_on(player, (HsStepResult){.ok = true, .restored = true});
    return true;
}

static bool quit(Player *player, const char *rest)
{
    (void)rest;
    player->done = true;
    return true;
}

static bool print_help(Player *player, const char *rest);

// Those with no function are steps of a route, listed here for `help`.
static const struct {
    const char *word, *alias, *usage, *help;
    bool (*run)(Player *player, const char *rest);
} commands[] = {
    {"flags", NULL, "[TEXT]", "List the flags, or those with TEXT in their name", list_flags},
    {"visits", NULL, "[TEXT]", "List the nodes that were visited", list_visits},
    {"set", NULL, "FLAG [VALUE]", "Change a flag; an open menu follows at once", set_flag},
    {"why", NULL, "[NODE]", "Say what is hidden here, and why", explain},
    {"back", "undo", "", "Take back the last step", go_back},
    {"force", "roll", "pass|fail", "Decide the next roll", force_roll},
    {"route", NULL, "[FILE]", "Show this run as a route, or write it to FILE", write_route},
    {"save", NULL, "FILE", "Save the game", NULL},
    {"load", NULL, "FILE", "Load a save from either program", NULL},
    {"jump", NULL, "NAME [NODE]", "Start a talk with anyone, anywhere", NULL},
    {"restart", NULL, "", "Start a new game", restart},
    {"help", "?", "", "Show this list", print_help},
    {"quit", "q", "", "Leave; so does Ctrl-D", quit},
};

static bool print_help(Player *player, const char *rest)
{
    (void)rest;
    for (size_t i = 0; i < HS_COUNT(commands); i++) {
        char usage[32];
        char lead[40];
        snprintf(usage, sizeof usage, "%s %s", commands[i].word, commands[i].usage);
        snprintf(lead, sizeof lead, "  %-18s", usage);
        play_print(player, STRONG, lead, PLAIN, commands[i].help);
    }
    play_say(player, FAINT,
             "A number chooses, and an empty line shows the choices again. Every step of a route "
             "works here too.");
    return true;
}

bool play_command(Player *player, const char *line)
{
    char word[16];
    size_t length = strcspn(line, " \t");
    const char *rest = line + length + strspn(line + length, " \t");
    snprintf(word, sizeof word, "%.*s", length < sizeof word ? (int)length : 0, line);
    for (size_t i = 0; i < HS_COUNT(commands); i++) {
        if (hs_same_word(word, commands[i].word) ||
            (commands[i].alias != NULL && hs_same_word(word, commands[i].alias))) {
            return commands[i].run != NULL && commands[i].run(player, rest);
        }
    }
    return false;
}
