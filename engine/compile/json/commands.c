#include "compile/json/commands.h"

#include "base/text.h"
#include "compile/json/expression.h"
#include "compile/json/names.h"
#include "program/markup.h"
#include "program/syntax.h"
#include "program/value.h"

static void add_command(HsCompiler *compiler, HsVerb verb, HsExpr target, uint32_t value)
{
    HsCommand command = {.verb = (uint8_t)verb,
                         .leaf = {target.op, target.type},
                         .target = target.a,
                         .value = value};
    if (!compiler->failed &&
        !HS_PUSH(compiler->builder.allocator, compiler->builder.program->code.commands, command)) {
        hs_compile_no_memory(compiler);
    }
}

static void parse_assignment(HsCompiler *compiler, HsVerb verb, HearsayType type)
{
    hs_peek(compiler);
    const char *at = compiler->at;
    HsExpr target = {0};
    if (!hs_read_name(compiler, "a flag's name") || !hs_flag_leaf(compiler, at, type, &target)) {
        return;
    }
    uint32_t value = HS_NONE;
    if (type == HEARSAY_BOOL && hs_peek(compiler) != ',') {
        value = hs_add_constant(compiler, HEARSAY_BOOL, true);
    } else if (hs_require(compiler, ',')) {
        hs_peek(compiler);
        at = compiler->at;
        value = hs_use_as(compiler, hs_parse_expression(compiler), type);
    }
    HearsayType given =
        compiler->failed ? type : compiler->builder.program->code.exprs.at[value].type;
    if ((given == HEARSAY_STRING) != (type == HEARSAY_STRING)) {
        hs_compile_error(compiler, at, "the flag's type is %s, but this value is %s",
                         hs_type_name(type), hs_type_name(given));
    }
    add_command(compiler, verb, target, value);
}

static void parse_emit(HsCompiler *compiler)
{
    if (!hs_read_name(compiler, "the event's name")) {
        return;
    }
    uint32_t name = hs_add_string(&compiler->builder, compiler->name.text);
    add_command(compiler, HS_EMIT,
                (HsExpr){.op = HS_STRING, .type = HEARSAY_STRING, .a = (int32_t)name}, HS_NONE);
    while (!compiler->failed && hs_take(compiler, ',')) {
        add_command(compiler, HS_EMIT_VALUE, (HsExpr){0}, hs_parse_expression(compiler));
    }
}

static void parse_arguments(HsCompiler *compiler, HsCommandWord word)
{
    HsExpr node = {0};
    switch (word) {
    case HS_WORD_ADDINT: parse_assignment(compiler, HS_INCREASE, HEARSAY_INT); break;
    case HS_WORD_SETINT: parse_assignment(compiler, HS_SET, HEARSAY_INT); break;
    case HS_WORD_SETBOOL: parse_assignment(compiler, HS_SET, HEARSAY_BOOL); break;
    case HS_WORD_SETSTR: parse_assignment(compiler, HS_SET, HEARSAY_STRING); break;
    case HS_WORD_ADDNUM: parse_assignment(compiler, HS_INCREASE, HEARSAY_DECIMAL); break;
    case HS_WORD_SETNUM: parse_assignment(compiler, HS_SET, HEARSAY_DECIMAL); break;
    case HS_WORD_EMIT: parse_emit(compiler); break;
    default: hs_read_node(compiler, &node); add_command(compiler, HS_ADD_VISITED, node, HS_NONE);
    }
    hs_require(compiler, ')');
}

static void parse_command(HsCompiler *compiler)
{
    const char *at = compiler->at;
    if (!hs_read_name(compiler, "a command or a flag's name")) {
        return;
    }
    const char *word = compiler->name.text;
    if (!hs_take(compiler, '(')) {
        HsExpr flag = {0};
        hs_flag_leaf(compiler, at, HEARSAY_BOOL, &flag);
        add_command(compiler, HS_SET, flag, hs_add_constant(compiler, HEARSAY_BOOL, true));
        return;
    }
    HsCommandWord known = hs_find_command_word(word, compiler->format_2);
    if (known != HS_COMMAND_WORD_COUNT) {
        parse_arguments(compiler, known);
        return;
    }
    hs_compile_error(compiler, at, "unknown command '%s'", word);
    hs_suggest(compiler->builder.problems, hs_nearest(word, hs_command_words, HS_WORD_ADDNUM));
}

uint32_t hs_compile_commands(HsCompiler *compiler, const char *text)
{
    hs_compiler_begin(compiler, text);
    HsCode *code = &compiler->builder.program->code;
    uint32_t first = code->commands.count;
    while (!compiler->failed && hs_peek(compiler) != '\0') {
        if (hs_take(compiler, ';')) {
            continue;
        }
        parse_command(compiler);
        if (hs_peek(compiler) != ';' && hs_peek(compiler) != '\0') {
            hs_compile_expected(compiler, "';' or the end");
        }
    }
    if (compiler->failed || code->commands.count == first) {
        code->commands.count = first;
        return HS_NONE;
    }
    code->commands.at[code->commands.count - 1].last = true;
    return first;
}

// ---- Texts ----

static void add_piece(HsCompiler *compiler, const char *start, const char *end, uint32_t value)
{
    HsPiece piece = {(uint32_t)(start - compiler->text), (uint32_t)(end - start), value, false};
    if (!HS_PUSH(compiler->builder.allocator, compiler->builder.program->code.pieces, piece)) {
        hs_compile_no_memory(compiler);
    }
}

// Text with wrong markup is shown as it was typed, so this is only a warning.
static void check_markup(HsCompiler *compiler, const HsPiece *piece)
{
    HsBuffer *sample = &compiler->scratch;
    hs_buffer_clear(sample);
    do {
        bool is_text = piece->value == HS_NONE;
        hs_buffer_add(sample, is_text ? compiler->text + piece->start : "0",
                      is_text ? piece->length : 1);
    } while (!piece++->last);
    HsSpans spans = {.strings.allocator = compiler->builder.allocator};
    hs_buffer_clear(&compiler->name);
    const char *fault = hs_parse_markup(hs_buffer_text(sample), NULL, 0, &compiler->name, &spans);
    if (sample->failed || spans.strings.failed) {
        hs_compile_no_memory(compiler);
    } else if (fault != NULL) {
        hs_source_report(
            compiler->source, compiler->builder.problems, HS_WARNING, compiler->quote,
            "node '%s': %s, so the text is shown as typed; for a plain bracket write \\\\[",
            hs_node_id(compiler->builder.program, compiler->node), fault);
    }
    hs_spans_free(&spans);
}

uint32_t hs_compile_text(HsCompiler *compiler, const char *text)
{
    hs_compiler_begin(compiler, text);
    HsCode *code = &compiler->builder.program->code;
    uint32_t first = code->pieces.count;
    const char *plain = text;
    bool markup = compiler->format_2;
    for (const char *brace;
         !compiler->failed && (brace = hs_find_brace(compiler->at, markup)) != NULL;) {
        add_piece(compiler, plain, brace, HS_NONE);
        if (*brace == '\\') {
            plain = brace + 1;
            compiler->at = brace + 2;
        } else {
            compiler->at = brace + 1;
            uint32_t value = hs_parse_expression(compiler);
            hs_require(compiler, '}');
            add_piece(compiler, brace, compiler->at, value);
            plain = compiler->at;
        }
    }
    if (code->pieces.count > first || (markup && strpbrk(text, "[\\") != NULL)) {
        add_piece(compiler, plain, plain + strlen(plain), HS_NONE);
    }
    if (compiler->failed || code->pieces.count == first) {
        code->pieces.count = first;
        return HS_NONE;
    }
    code->pieces.at[code->pieces.count - 1].last = true;
    if (markup) {
        check_markup(compiler, &code->pieces.at[first]);
    }
    return first;
}
