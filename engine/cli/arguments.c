#include "cli/arguments.h"

#include "base/text.h"
#include "cli/console.h"
#include "hearsay.h"

#include <string.h>

enum { MOST_FLAGS = 32 };

int hs_usage_error(const HsCommandLine *line, const char *format, ...)
{
    HsBuffer message = {0};
    HsBuffer harmless = {0};
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&message, format, args);
    va_end(args);
    hs_put_harmless(&harmless, hs_buffer_text(&message));
    fprintf(stderr, "%s: error: %s\nUsage: %s %s\nTry '%s --help'.\n", line->program,
            hs_buffer_text(&harmless), line->program, line->usage, line->program);
    hs_buffer_free(&message);
    hs_buffer_free(&harmless);
    return HS_EXIT_UNUSABLE;
}

static void print_help(const HsCommandLine *line)
{
    printf("Usage: %s %s\n\n%s\n\n", line->program, line->usage,
           line->about != NULL ? line->about : "");
    for (size_t i = 0; i < line->flag_count; i++) {
        const HsArgument *flag = &line->flags[i];
        int width = printf("  %s%s%s %s", flag->alias != NULL ? flag->alias : "",
                           flag->alias != NULL ? ", " : "", flag->name,
                           flag->value != NULL ? flag->value : "");
        printf("%*s%s\n", width < 22 ? 24 - width : 2, "", flag->help != NULL ? flag->help : "");
    }
    printf("  %-22s%s\n  %-22s%s\n", "-h, --help", "Print this help", "--version",
           "Print the version");
}

static bool is_named(const char *name, const char *word, size_t length)
{
    return name != NULL && strlen(name) == length && strncmp(name, word, length) == 0;
}

static int unknown_flag(const HsCommandLine *line, const char *word, size_t length)
{
    const char *names[MOST_FLAGS];
    size_t count = line->flag_count < MOST_FLAGS ? line->flag_count : MOST_FLAGS;
    for (size_t i = 0; i < count; i++) {
        names[i] = line->flags[i].name;
    }
    char typed[64];
    snprintf(typed, sizeof typed, "%.*s", (int)(length < sizeof typed ? length : sizeof typed),
             word);
    const char *near = hs_nearest(typed, names, count);
    return near != NULL ? hs_usage_error(line, "unknown flag '%s'; did you mean '%s'?", typed, near)
                        : hs_usage_error(line, "unknown flag '%s'", typed);
}

// Takes the flag at `argv[*at]` and its value. Returns an exit code.
static int take_flag(const HsCommandLine *line, int argc, char **argv, int *at)
{
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    const HsArgument *flag = NULL;
    for (size_t i = 0; i < line->flag_count && flag == NULL; i++) {
        const HsArgument *known = &line->flags[i];
        flag = is_named(known->name, word, length) || is_named(known->alias, word, length) ? known
                                                                                           : NULL;
    }
    if (flag == NULL) {
        return unknown_flag(line, word, length);
    }
    const char *value = word[length] == '=' ? word + length + 1 : NULL;
    if (flag->given != NULL) {
        *flag->given = true;
    }
    if (flag->on != NULL) {
        *flag->on = true;
        return value == NULL ? HS_EXIT_OK : hs_usage_error(line, "%s takes no value", flag->name);
    }
    if (value == NULL && *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0) {
        value = argv[++*at];
    }
    if (value == NULL || value[0] == '\0') {
        return hs_usage_error(line, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    }
    if (flag->text != NULL) {
        *flag->text = value;
    } else if (flag->list != NULL) {
        bool added = HS_PUSH(NULL, *flag->list, value);
        while (added && flag->greedy && *at + 1 < argc && argv[*at + 1][0] != '-') {
            added = HS_PUSH(NULL, *flag->list, argv[++*at]);
        }
        return added ? HS_EXIT_OK : hs_usage_error(line, "out of memory");
    } else if (!hs_parse_count(value, flag->number)) {
        return hs_usage_error(line, "%s needs a whole number from 0, not '%s'", flag->name, value);
    }
    return HS_EXIT_OK;
}

bool hs_parse_arguments(HsCommandLine *line, int argc, char **argv)
{
    bool only_paths = false;
    line->paths = (const char *const *)argv + 1;
    line->path_count = 0;
    line->exit_code = HS_EXIT_OK;
    for (int at = 1; at < argc && line->exit_code == HS_EXIT_OK; at++) {
        char *word = argv[at];
        if (only_paths || word[0] != '-' || word[1] == '\0') {
            argv[1 + line->path_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_paths = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(line);
            return false;
        } else if (strcmp(word, "--version") == 0) {
            printf("%.*s %s\n", (int)strcspn(line->program, " "), line->program, hearsay_version());
            return false;
        } else {
            line->exit_code = take_flag(line, argc, argv, &at);
        }
    }
    if (line->exit_code == HS_EXIT_OK && line->path_count == 0 && !line->paths_optional) {
        line->exit_code = hs_usage_error(line, "no file was given");
    }
    return line->exit_code == HS_EXIT_OK;
}
