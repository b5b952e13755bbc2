#include "replay/route.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    NAMES, // One name, and a second if it has a `detail`.
    CODE,  // The rest of the line, as written.
    PATH,  // The rest of the line, or one name in quotes.
} Shape;

static const char *const words[] = {"talk", "choose", "door",    "do",     "expect",
                                    "save", "load",   "stand",   "set",    "jump",
                                    "goto", "seed",   "restore", "answer", "draw"};

static const struct {
    const char *usage;
    Shape shape;
    bool has_detail;
} forms[HS_COUNT(words)] = {
    [HS_STEP_TALK] = {"NAME [NODE]", NAMES, true},
    [HS_STEP_CHOOSE] = {"NODE [pass|fail]", NAMES, true},
    [HS_STEP_DOOR] = {"NAME", NAMES, false},
    [HS_STEP_DO] = {"COMMANDS", CODE, false},
    [HS_STEP_EXPECT] = {"CONDITION", CODE, false},
    [HS_STEP_SAVE] = {"FILE", PATH, false},
    [HS_STEP_LOAD] = {"FILE", PATH, false},
    [HS_STEP_STAND] = {"X Y", NAMES, true},
    [HS_STEP_SET] = {"COMMANDS", CODE, false},
    [HS_STEP_JUMP] = {"NAME [NODE]", NAMES, true},
    [HS_STEP_GOTO] = {"MAP [SPAWN]", NAMES, true},
    [HS_STEP_SEED] = {"NUMBER", NAMES, false},
    [HS_STEP_RESTORE] = {"SAVE", CODE, false},
    [HS_STEP_ANSWER] = {"FUNCTION VALUE", CODE, false},
    [HS_STEP_DRAW] = {"NUMBER...", CODE, false},
};

// ---- Opening ----

bool hs_route_open(HsRoute *route, const char *path, HsProblems *problems)
{
    if (strcmp(path, "-") == 0) {
        *route = (HsRoute){.file = "<stdin>", .stream = stdin};
        return true;
    }
    *route = (HsRoute){.file = path};
    return hs_source_read(&route->source, path, problems);
}

bool hs_route_open_text(HsRoute *route, const char *file, const char *text, size_t length,
                        HsProblems *problems)
{
    *route = (HsRoute){.file = file};
    return hs_source_open(&route->source, file, text, length, problems);
}

void hs_route_close(HsRoute *route)
{
    hs_source_close(&route->source);
    hs_buffer_free(&route->name);
    hs_buffer_free(&route->detail);
}

// ---- Streams ----

// Reads one line. A stream that opens with UTF-16's byte-order mark is read whole, as a file is.
static bool read_line_bytes(HsRoute *route, HsBuffer *line)
{
    bool whole = false;
    for (int c = 0; (c != '\n' || whole) && line->length <= HS_MAX_FILE_SIZE && !line->failed &&
                    (c = getc(route->stream)) != EOF;) {
        whole |= route->line == 0 && line->length == 0 && c >= 0xFE;
        hs_buffer_char(line, (char)c);
    }
    return line->length > 0;
}

static HsRouteStatus read_stream_line(HsRoute *route, HsProblems *problems)
{
    HsBuffer line = {0};
    HsProblems faults = {0};
    hs_source_close(&route->source);
    route->offset = 0;
    HsRouteStatus status = read_line_bytes(route, &line) ? HS_ROUTE_STEP : HS_ROUTE_END;
    if (line.failed ||
        (status == HS_ROUTE_STEP &&
         !hs_source_open(&route->source, route->file, line.text, line.length, &faults))) {
        route->line += faults.list.count > 0 && faults.list.at[0].place.line > 0
                           ? faults.list.at[0].place.line
                           : 1;
        hs_report(problems, HS_UNREADABLE, (HsPlace){route->file, route->line, 1}, "%s",
                  faults.list.count > 0 ? faults.list.at[0].message : "out of memory");
        hs_source_close(&route->source);
        status = HS_ROUTE_ERROR;
    }
    hs_problems_free(&faults);
    hs_buffer_free(&line);
    return status;
}

// ---- Reading a step ----

typedef struct {
    HsRoute *route;
    HsProblems *problems;
    const char *start, *at, *end;
} Line;

static HsPlace place_of(const Line *line, const char *at)
{
    int column = 1;
    for (const char *c = line->start; c < at; c++) {
        column += ((unsigned char)*c & 0xC0) != 0x80;
    }
    return (HsPlace){line->route->file, line->route->line, column};
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

// A route pasted from a web page has no-break spaces, and one typed in Chinese has wide ones.
#define NO_BREAK_SPACE "\xC2\xA0"
#define WIDE_SPACE "\xE3\x80\x80"

// How many bytes the blank at `at` has, or 0 if there is none.
static size_t blank_length(const char *at)
{
    return strncmp(at, NO_BREAK_SPACE, 2) == 0 ? 2
           : strncmp(at, WIDE_SPACE, 3) == 0   ? 3
                                               : is_blank(*at);
}

// Returns whether anything but a comment is left.
static bool skip_blanks(Line *line)
{
    while (line->at < line->end && blank_length(line->at) > 0) {
        line->at += blank_length(line->at);
    }
    return line->at < line->end && *line->at != '#';
}

// The character that the escape at `at` stands for, such as \u001b, or 0. Only those that cannot be
// printed are written so.
static uint32_t escaped_character(const char *at)
{
    enum { DIGITS = 4 };
    char digits[DIGITS + 1] = {0};
    if (at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < DIGITS) {
        return 0;
    }
    uint32_t character = (uint32_t)strtoul(memcpy(digits, at + 2, DIGITS), NULL, 16);
    return hs_is_unprintable(character) ? character : 0;
}

// A backslash is itself unless it escapes, so a Windows path can be written as it is.
static bool read_quoted(Line *line, Shape shape, HsBuffer *out)
{
    const char *quote = line->at++;
    for (; line->at < line->end && *line->at != '"'; line->at++) {
        char next = line->at + 1 < line->end && *line->at == '\\' ? line->at[1] : '\0';
        if (next == '"' || next == '\\') {
            hs_buffer_char(out, *++line->at);
        } else if ((next == 'n' || next == 'r') && shape == NAMES) {
            hs_buffer_char(out, *++line->at == 'n' ? '\n' : '\r');
        } else if (next == 'u' && shape == NAMES && escaped_character(line->at) != 0) {
            hs_buffer_code_point(out, escaped_character(line->at));
            line->at += strlen("u001b");
        } else {
            hs_buffer_char(out, *line->at);
        }
    }
    if (line->at == line->end) {
        hs_report(line->problems, HS_ERROR, place_of(line, quote), "this quote is never closed");
        return false;
    }
    line->at++;
    return true;
}

static bool read_name(Line *line, Shape shape, HsBuffer *out)
{
    hs_buffer_clear(out);
    if (*line->at == '"') {
        return read_quoted(line, shape, out);
    }
    const char *start = line->at;
    while (line->at < line->end && blank_length(line->at) == 0) {
        line->at++;
    }
    hs_buffer_add(out, start, (size_t)(line->at - start));
    return true;
}

// Up to a comment, without the blanks before it.
static void read_rest(Line *line, Shape shape, HsBuffer *out)
{
    const char *start = line->at;
    const char *last = start;
    for (bool quoted = false; line->at < line->end; line->at++) {
        if (*line->at == '#' && !quoted && (shape == CODE || is_blank(line->at[-1]))) {
            break;
        }
        if (quoted && *line->at == '\\' && line->at + 1 < line->end) {
            line->at++;
        } else if (*line->at == '"') {
            quoted = !quoted;
        }
        last = is_blank(*line->at) ? last : line->at + 1;
    }
    hs_buffer_clear(out);
    hs_buffer_add(out, start, (size_t)(last - start));
}

static bool read_kind(Line *line, HsStep *step)
{
    HsBuffer *word = &line->route->name;
    if (!read_name(line, NAMES, word)) {
        return false;
    }
    for (size_t i = 0; i < HS_COUNT(words); i++) {
        if (hs_same_word(hs_buffer_text(word), words[i])) {
            step->kind = (HsStepKind)i;
            return true;
        }
    }
    hs_report(line->problems, HS_ERROR, step->place,
              "unknown step '%s': a route has talk, choose, door, do, expect, save and load",
              hs_buffer_text(word));
    hs_suggest(line->problems, hs_nearest(hs_buffer_text(word), words, HS_COUNT(words)));
    return false;
}

static bool wrong_form(Line *line, const HsStep *step, const char *at, const char *fault)
{
    hs_report(line->problems, HS_ERROR, place_of(line, at), "%s; write `%s %s`%s", fault,
              words[step->kind], forms[step->kind].usage,
              at < line->end && *at != '#' ? ", with names that have spaces in double quotes" : "");
    return false;
}

static bool read_detail(Line *line, HsStep *step)
{
    const char *start = line->at;
    if (!read_name(line, NAMES, &line->route->detail)) {
        return false;
    }
    const char *detail = hs_buffer_text(&line->route->detail);
    if (step->kind != HS_STEP_CHOOSE) {
        step->detail = detail;
    } else if (hs_same_word(detail, "pass") || hs_same_word(detail, "fail")) {
        step->dice = hs_same_word(detail, "pass") ? HEARSAY_DICE_PASS : HEARSAY_DICE_FAIL;
    } else {
        return wrong_form(line, step, start, "a roll can only pass or fail");
    }
    return true;
}

static bool read_step(Line *line, HsStep *step)
{
    HsRoute *route = line->route;
    *step = (HsStep){.place = place_of(line, line->at)};
    if (!read_kind(line, step)) {
        return false;
    }
    if (!skip_blanks(line)) {
        return wrong_form(line, step, line->at, "this step is cut short");
    }
    Shape shape = forms[step->kind].shape;
    if (shape == CODE || (shape == PATH && *line->at != '"')) {
        read_rest(line, shape, &route->name);
    } else if (!read_name(line, shape, &route->name)) {
        return false;
    }
    step->name = hs_buffer_text(&route->name);
    if (forms[step->kind].has_detail && skip_blanks(line) && !read_detail(line, step)) {
        return false;
    }
    if (step->kind == HS_STEP_STAND && step->detail == NULL) {
        return wrong_form(line, step, line->at, "this step is cut short");
    }
    if (skip_blanks(line)) {
        return wrong_form(line, step, line->at, "this step goes on too long");
    }
    return !(route->name.failed || route->detail.failed) || hs_out_of_memory(line->problems);
}

HsRouteStatus hs_route_next(HsRoute *route, HsStep *step, HsProblems *problems)
{
    for (;;) {
        while (route->offset >= route->source.length) {
            HsRouteStatus status =
                route->stream != NULL ? read_stream_line(route, problems) : HS_ROUTE_END;
            if (status != HS_ROUTE_STEP) {
                return status;
            }
        }
        const char *start = route->source.text + route->offset;
        size_t length = strcspn(start, "\n");
        Line line = {route, problems, start, start, start + length};
        route->offset += length + 1;
        route->line += route->line < INT32_MAX;
        if (skip_blanks(&line)) {
            return read_step(&line, step) ? HS_ROUTE_STEP : HS_ROUTE_ERROR;
        }
    }
}

// ---- Writing ----

static bool needs_quotes(const char *name)
{
    bool needs = name[0] == '\0' || strpbrk(name, " \"#") != NULL ||
                 strstr(name, NO_BREAK_SPACE) != NULL || strstr(name, WIDE_SPACE) != NULL;
    while (!needs && *name != '\0') {
        needs = hs_is_unprintable(hs_utf8_next(&name));
    }
    return needs;
}

static void write_name(HsBuffer *out, const char *name, Shape shape)
{
    hs_buffer_char(out, ' ');
    if (!needs_quotes(name)) {
        hs_buffer_put(out, name);
        return;
    }
    hs_buffer_char(out, '"');
    while (*name != '\0') {
        const char *start = name;
        uint32_t c = hs_utf8_next(&name);
        if (c == '"' || c == '\\' || c == '\n' || c == '\r') {
            hs_buffer_format(out, "\\%c", c == '\n' ? 'n' : c == '\r' ? 'r' : *start);
        } else if (hs_is_unprintable(c) && c != '\t' && shape == NAMES) {
            hs_buffer_format(out, "\\u%04x", (unsigned)c);
        } else {
            hs_buffer_add(out, start, (size_t)(name - start));
        }
    }
    hs_buffer_char(out, '"');
}

void hs_step_write(HsBuffer *out, const HsStep *step)
{
    hs_buffer_put(out, words[step->kind]);
    if (forms[step->kind].shape == CODE) {
        hs_buffer_char(out, ' ');
        hs_buffer_put(out, step->name);
        return;
    }
    write_name(out, step->name, forms[step->kind].shape);
    if (step->kind != HS_STEP_CHOOSE && step->detail != NULL) {
        write_name(out, step->detail, NAMES);
    } else if (step->dice == HEARSAY_DICE_PASS || step->dice == HEARSAY_DICE_FAIL) {
        hs_buffer_put(out, step->dice == HEARSAY_DICE_PASS ? " pass" : " fail");
    }
}
