#include "compile/json/lexer.h"

#include "base/text.h"
#include "program/syntax.h"

bool hs_compiler_open(HsCompiler *compiler, const char *file, const char *context, bool for_tools,
                      HsProblems *problems)
{
    HsBuffer empty = {.allocator = problems->arena.allocator};
    *compiler = (HsCompiler){.node = HS_NONE, .name = empty, .scratch = empty};
    return hs_builder_open(&compiler->builder, file, context, for_tools, problems);
}

HsProgram *hs_compiler_close(HsCompiler *compiler)
{
    hs_buffer_free(&compiler->name);
    hs_buffer_free(&compiler->scratch);
    return hs_builder_finish(&compiler->builder);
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

HsOrigin hs_compiler_origin(HsCompiler *compiler, const char *at)
{
    enum { FAR = 1024 }; // Beyond this, finding the column for every name would be quadratic.
    HsPlace place = compiler->place;
    if (compiler->source != NULL) {
        at = at - compiler->text < FAR ? at : compiler->text;
        place = hs_source_place(compiler->source, offset_in_source(compiler, at));
    }
    return (HsOrigin){compiler->node, place.line, place.column};
}

uint32_t hs_compile_no_memory(HsCompiler *compiler)
{
    compiler->failed = true;
    hs_out_of_memory(compiler->builder.problems);
    return HS_NONE;
}

uint32_t hs_compile_error(HsCompiler *compiler, const char *at, const char *format, ...)
{
    if (compiler->failed) {
        return HS_NONE;
    }
    compiler->failed = true;
    HsProblems *problems = compiler->builder.problems;
    HsBuffer message = {.allocator = compiler->builder.allocator};
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&message, format, args);
    va_end(args);
    if (message.failed) {
        hs_out_of_memory(problems);
    } else if (compiler->source != NULL) {
        hs_source_report(compiler->source, problems, HS_ERROR, offset_in_source(compiler, at),
                         "node '%s': %s", hs_node_id(compiler->builder.program, compiler->node),
                         message.text);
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

void hs_suggest_node(HsCompiler *compiler, const char *typo)
{
    HsBuilder *builder = &compiler->builder;
    const char *near = hs_likely_name(builder->problems, &builder->program->ids, typo);
    hs_suggest(builder->problems, near);
    hs_add_lost_names(builder, near);
}

// ---- Reading ----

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
