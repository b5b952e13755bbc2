#include "qa/check/texts.h"

#include "base/text.h"
#include "program/syntax.h"
#include "qa/source_texts.h"

enum { MOST_QUOTED = 60 };

// Adds the brace at `at` and what it encloses, or the start of that.
static void quote_braces(const char *at, HsBuffer *out)
{
    const char *end = at + 1;
    while (*end != '\0' && *end != '{' && end[-1] != '}' && end - at < MOST_QUOTED) {
        hs_utf8_next(&end);
    }
    hs_buffer_add(out, at, (size_t)(end - at));
}

// Puts the name into `name` if the braces hold nothing else, as in {coins} or { $coins }.
static bool holds_a_name(const char *brace, HsBuffer *name)
{
    const char *at = brace + 1 + strspn(brace + 1, " $");
    size_t length = hs_name_length(at);
    hs_buffer_add(name, at, length);
    return length > 0 && (*at < '0' || *at > '9') && at[length + strspn(at + length, " ")] == '}';
}

static HearsayType type_of_flag(const HearsayWorld *world, const char *name)
{
    uint32_t flag = hs_find_flag(world, name);
    return flag != HS_NONE ? hs_flag_info(world, flag).type : HEARSAY_NONE;
}

static void warn_brace(HsChecker *checker, const HsProgram *config, uint32_t node, HsField field,
                       const char *brace)
{
    HsBuffer text = {0};
    HsBuffer name = {0};
    quote_braces(brace, &text);
    hs_buffer_put(&text, " is shown as typed; ");
    if (holds_a_name(brace, &name)) {
        HearsayType type = type_of_flag(checker->world, hs_buffer_text(&name));
        hs_buffer_format(&text, "for the flag write {%s(%s)}",
                         type == HEARSAY_INT    ? "GETINT"
                         : type == HEARSAY_BOOL ? "GETBOOL"
                                                : "GETSTR",
                         hs_buffer_text(&name));
    } else {
        hs_buffer_put(&text, "for an expression begin with {GETINT( or the like, or give the "
                             "config \"$format\": 2");
    }
    hs_warn_node(checker, config, node, field, "%s, and for a brace write \\\\{",
                 hs_buffer_text(&text));
    hs_buffer_free(&text);
    hs_buffer_free(&name);
}

static void check_stretch(HsChecker *checker, const HsProgram *config, uint32_t node, HsField field,
                          HsPiece piece)
{
    const char *text =
        field == HS_FIELD_LABEL ? hs_node_label(config, node) : hs_node_words(config, node);
    for (uint32_t i = piece.start; piece.value == HS_NONE && i < piece.start + piece.length; i++) {
        if (text[i] == '{' && (i == 0 || text[i - 1] != '\\')) {
            warn_brace(checker, config, node, field, text + i);
        }
    }
}

static void check_text(HsChecker *checker, const HsProgram *config, uint32_t node, HsField field)
{
    const HsExtra *extra = hs_node_extra(config, node);
    bool label = field == HS_FIELD_LABEL;
    uint32_t first = label ? extra->label_pieces : extra->words_pieces;
    if (first == HS_NONE) {
        size_t length = strlen(label ? hs_node_label(config, node) : hs_node_words(config, node));
        check_stretch(checker, config, node, field, (HsPiece){0, (uint32_t)length, HS_NONE, true});
    }
    for (uint32_t i = first; i != HS_NONE; i = config->code.pieces.at[i].last ? HS_NONE : i + 1) {
        check_stretch(checker, config, node, field, config->code.pieces.at[i]);
    }
}

static bool looks_like_a_value(const HearsayWorld *world, const char *brace)
{
    HsBuffer text = {0};
    bool is_flag = holds_a_name(brace, &text) && type_of_flag(world, text.text) != HEARSAY_NONE;
    hs_buffer_clear(&text);
    quote_braces(brace, &text);
    bool is_code = strpbrk(hs_buffer_text(&text), "($") != NULL;
    hs_buffer_free(&text);
    return is_flag || is_code;
}

// The title, names and the texts under `game` are never filled in.
static void check_story_text(void *user, const HsSourceText *text)
{
    HsChecker *checker = user;
    for (const char *at = text->kind == HS_TEXT_OF_STORY ? strchr(text->text, '{') : NULL;
         at != NULL; at = strchr(at + 1, '{')) {
        if (looks_like_a_value(checker->world, at)) {
            HsBuffer quoted = {0};
            quote_braces(at, &quoted);
            hs_report(checker->problems, HS_WARNING, text->place,
                      "%s is shown as typed: an expression is filled in only in dialogue, not "
                      "under 'game' or in a name",
                      hs_buffer_text(&quoted));
            hs_buffer_free(&quoted);
        }
    }
}

void hs_check_texts(HsChecker *checker)
{
    for (uint32_t i = 0; i < hs_program_count(checker->world); i++) {
        const HsProgram *config = hs_program_at(checker->world, i);
        // Where there is markup, every brace opens an expression.
        for (uint32_t node = 0; !config->has_markup && node < config->nodes.count; node++) {
            if (!hs_node_is(config, node, HS_IS_BROKEN)) {
                check_text(checker, config, node, HS_FIELD_WORDS);
                check_text(checker, config, node, HS_FIELD_LABEL);
            }
        }
    }
    hs_check_memory(checker->problems, hs_each_text(checker->story, check_story_text, checker));
}
