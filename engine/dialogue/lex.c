// The compiler's cursor: spaces, words, names and error messages.
#include "dialogue/compile.h"

#include "base/text.h"

#include <string.h>

HsCompiler hs_compiler(HearsayWorld *world, HsConfig *config)
{
    return (HsCompiler){.world = world,
                        .config = config,
                        .code = config != NULL ? &config->code : &world->rules,
                        .name.allocator = &world->allocator,
                        .scratch.allocator = &world->allocator};
}

void hs_compiler_free(HsCompiler *compiler)
{
    hs_buffer_free(&compiler->name);
    hs_buffer_free(&compiler->scratch);
}

void hs_compiler_begin(HsCompiler *compiler, const char *text)
{
    compiler->text = compiler->at = text;
    compiler->nesting = 0;
    compiler->failed = false;
}

// ---- Errors ----

static size_t offset_in_source(const HsCompiler *compiler, const char *at)
{
    return hs_source_in_string(compiler->source, compiler->quote, (size_t)(at - compiler->text));
}

HsPlace hs_compiler_place(HsCompiler *compiler, const char *at)
{
    enum { FAR = 1024 }; // Beyond this, finding the column for every name would be quadratic.
    if (compiler->source == NULL) {
        return compiler->place;
    }
    at = at - compiler->text < FAR ? at : compiler->text;
    HsPlace place = hs_source_place(compiler->source, offset_in_source(compiler, at));
    place.file = compiler->config->file;
    return place;
}

uint32_t hs_compile_no_memory(HsCompiler *compiler)
{
    compiler->failed = true;
    hs_no_memory(compiler->world);
    return HS_NONE;
}

uint32_t hs_compile_error(HsCompiler *compiler, const char *at, const char *format, ...)
{
    if (compiler->failed) {
        return HS_NONE;
    }
    compiler->failed = true;
    HsProblems *problems = &compiler->world->problems;
    HsBuffer message = {.allocator = &compiler->world->allocator};
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&message, format, args);
    va_end(args);
    if (message.failed) {
        hs_out_of_memory(problems);
    } else if (compiler->source != NULL) {
        hs_source_report(compiler->source, problems, HS_ERROR, offset_in_source(compiler, at),
                         "node '%s': %s", compiler->node, message.text);
    } else {
        hs_report(problems, HS_ERROR, compiler->place, "%s", message.text);
    }
    hs_buffer_free(&message);
    return HS_NONE;
}

static const char *advice_on(uint32_t c)
{
    if (c >= 0x2018 && c <= 0x201F) {
        return "; use straight quotes (\"), not curly quotes";
    }
    if (c == 0xFF08 || c == 0xFF09) {
        return "; use ASCII brackets, not full-width brackets";
    }
    if ((c >= 0xFF01 && c <= 0xFF5E) || c == 0x3001 || c == 0x3002) {
        return "; use ASCII punctuation, not the full-width kind";
    }
    switch (c) {
    case '\'': return "; strings go in double quotes";
    case '=': return "; to compare, write ==";
    case '&': return "; write AND or &&";
    case '|': return "; write OR or ||";
    default: return "";
    }
}

uint32_t hs_compile_expected(HsCompiler *compiler, const char *what)
{
    if (hs_peek(compiler) == '\0') {
        return hs_compile_error(compiler, compiler->at, "expected %s, but the text ends", what);
    }
    const char *at = compiler->at;
    const char *end = at;
    uint32_t c = hs_utf8_next(&end);
    end = hs_is_name_character(c) ? at + hs_name_length(at) : end;
    return hs_compile_error(compiler, at, "expected %s, found '%.*s'%s", what, (int)(end - at), at,
                            advice_on(c));
}

// ---- Reading ----

// Outside ASCII, whatever is not in a block of punctuation or symbols counts as a letter. That
// takes in every script, with its combining marks, and needs no Unicode tables.
bool hs_is_name_character(uint32_t c)
{
    static const uint32_t symbols[][2] = {
        {0x0080, 0x00A9}, {0x00AB, 0x00B4}, {0x00B6, 0x00B9},  {0x00BB, 0x00BF}, {0x00D7, 0x00D7},
        {0x00F7, 0x00F7}, {0x2000, 0x200B}, {0x200E, 0x2BFF},  {0x2E00, 0x2E7F}, {0x3000, 0x3004},
        {0x3008, 0x3020}, {0xFE10, 0xFE6F}, {0xFEFF, 0xFF0F},  {0xFF1A, 0xFF20}, {0xFF3B, 0xFF40},
        {0xFF5B, 0xFF65}, {0xFFE0, 0xFFFF}, {0x1F000, 0x1FAFF}};
    if (c < 0x80) {
        return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
               c == '.';
    }
    for (size_t i = 0; i < HS_COUNT(symbols); i++) {
        if (c >= symbols[i][0] && c <= symbols[i][1]) {
            return false;
        }
    }
    return true;
}

size_t hs_name_length(const char *text)
{
    for (const char *at = text;;) {
        const char *start = at;
        uint32_t c = (unsigned char)*at < 0x80 ? (uint32_t)*at++ : hs_utf8_next(&at);
        if (!hs_is_name_character(c)) {
            return (size_t)(start - text);
        }
    }
}

HS_RARE static void skip_any_spaces(HsCompiler *compiler)
{
    for (const char *next = compiler->at;; compiler->at = next) {
        uint32_t c = hs_utf8_next(&next);
        if (c != ' ' && c != '\t' && c != '\r' && c != '\n' && c != 0xA0 && c != 0x3000) {
            return;
        }
    }
}

char hs_peek(HsCompiler *compiler)
{
    while (*compiler->at == ' ') {
        compiler->at++;
    }
    unsigned char c = (unsigned char)*compiler->at;
    if (c >= 0x80 || (c < ' ' && c != '\0')) {
        skip_any_spaces(compiler);
    }
    return *compiler->at;
}

bool hs_take(HsCompiler *compiler, char c)
{
    bool found = hs_peek(compiler) == c;
    compiler->at += found;
    return found;
}

bool hs_require(HsCompiler *compiler, char c)
{
    if (!compiler->failed && !hs_take(compiler, c)) {
        hs_compile_expected(compiler, (char[]){'\'', c, '\'', '\0'});
    }
    return !compiler->failed;
}

bool hs_take_word(HsCompiler *compiler, const char *word)
{
    if ((hs_peek(compiler) | 0x20) != (word[0] | 0x20) ||
        !hs_begins_with_word(compiler->at, word)) {
        return false;
    }
    const char *end = compiler->at + strlen(word);
    bool whole = hs_name_length(end) == 0;
    compiler->at = whole ? end : compiler->at;
    return whole;
}

static void read_quoted(HsCompiler *compiler)
{
    const char *quote = compiler->at;
    const char *at = quote + 1;
    for (; *at != '"' && *at != '\0'; at++) {
        at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        hs_buffer_char(&compiler->name, *at);
    }
    if (*at == '\0') {
        hs_compile_error(compiler, quote, "this string has no closing straight quote (\")");
    }
    compiler->at = at + (*at != '\0');
}

bool hs_read_name(HsCompiler *compiler, const char *what)
{
    hs_buffer_clear(&compiler->name);
    bool quoted = hs_peek(compiler) == '"';
    const char *start = compiler->at;
    size_t length = hs_name_length(start);
    hs_buffer_add(&compiler->name, start, length);
    compiler->at += length;
    if (quoted) {
        read_quoted(compiler);
    }
    if (compiler->name.failed) {
        hs_compile_no_memory(compiler);
    } else if (what != NULL && compiler->name.length == 0) {
        compiler->at = start;
        hs_compile_expected(compiler, what);
    }
    return !compiler->failed;
}
