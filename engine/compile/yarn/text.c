#include "compile/yarn/text.h"

#include "compile/yarn/code.h"
#include "compile/yarn/lexer.h"
#include "compile/yarn/links.h"
#include "program/markup.h"

uint32_t hs_yarn_after_braces(HsYarnTree *tree, uint32_t expr)
{
    uint32_t end = tree->exprs.at[expr].span.end;
    return end + (uint32_t)strcspn(hs_yarn_text(tree, end), "}") + 1;
}

const char *hs_yarn_markup_error(HsYarnTree *tree, const HsYarnStatement *line)
{
    const char *text = hs_yarn_text(tree, line->text.at);
    if (memchr(text, '[', hs_yarn_length(line->text)) == NULL) {
        return NULL;
    }
    // With a digit for each value.
    HsBuffer filled = {.allocator = tree->allocator};
    for (uint32_t i = 0, expr = line->value; i < hs_yarn_length(line->text);) {
        if (text[i] == '{') {
            hs_buffer_char(&filled, '0');
            i = hs_yarn_after_braces(tree, expr) - line->text.at;
            expr = tree->exprs.at[expr].next;
        } else {
            uint32_t length = text[i] == '\\' ? 2 : 1;
            hs_buffer_add(&filled, text + i, length);
            i += length;
        }
    }
    HsBuffer words = {.allocator = tree->allocator};
    HsSpans spans = {.strings.allocator = tree->allocator};
    const char *error = hs_parse_markup(hs_buffer_text(&filled), NULL, 0, &words, &spans);
    hs_check_memory(tree->problems, !filled.failed && !spans.strings.failed);
    hs_spans_free(&spans);
    hs_buffer_free(&words);
    hs_buffer_free(&filled);
    return error;
}

// ---- Speakers ----

uint32_t hs_yarn_speaker_length(HsYarnTree *tree, const HsYarnStatement *line)
{
    const char *text = hs_yarn_text(tree, line->text.at);
    for (uint32_t i = 0; i < hs_yarn_length(line->text) && text[i] != '{' && text[i] != '['; i++) {
        if (text[i] == ':') {
            return memchr(text, '"', i) == NULL ? i : HS_NONE;
        }
        i += text[i] == '\\';
    }
    return HS_NONE;
}

static uint32_t add_yarn_speaker(HsYarnOutput *out, const char *name, uint32_t length)
{
    hs_buffer_clear(&out->text);
    for (uint32_t i = 0; i < length; i++) {
        i += name[i] == '\\';
        hs_buffer_char(&out->text, name[i]);
    }
    hs_yarn_has_memory(out, !out->text.failed);
    name = length > 0 ? hs_buffer_text(&out->text) : HEARSAY_NARRATOR;
    return strcmp(name, "SELF") == 0 ? 0 : hs_add_string(&out->builder, name);
}

// Sets the node's speaker, and returns the rest of the line.
static HsYarnSpan take_yarn_speaker(HsYarnOutput *out, const HsYarnStatement *line)
{
    const char *text = hs_yarn_text(out->tree, line->text.at);
    bool is_sound = hs_yarn_markup_error(out->tree, line) == NULL;
    uint32_t length = is_sound ? hs_yarn_speaker_length(out->tree, line) : HS_NONE;
    uint32_t whole = hs_yarn_length(line->text);
    out->node.speaker = line->kind == HS_YARN_OPTION
                            ? hs_add_string(&out->builder, HEARSAY_HERO)
                            : add_yarn_speaker(out, text, length != HS_NONE ? length : 0);
    if (length == HS_NONE) {
        bool may_name = line->value != HS_NONE || strncmp(text, "[character", 10) == 0 ||
                        (memchr(text, '[', whole) != NULL && memchr(text, ':', whole) != NULL);
        out->node.traits |= may_name && is_sound ? HS_NAMES_SPEAKER : 0;
        return line->text;
    }
    for (length++; length < whole && hs_yarn_space_length(text + length) > 0;) {
        length += (uint32_t)hs_yarn_space_length(text + length);
    }
    return (HsYarnSpan){line->text.at + length, line->text.end};
}

// ---- Words ----

static void add_yarn_piece(HsYarnOutput *out, size_t start, uint32_t value)
{
    HsPiece piece = {(uint32_t)start, (uint32_t)(out->text.length - start), value, false};
    hs_yarn_has_memory(out, HS_PUSH(out->builder.allocator, out->program->code.pieces, piece));
}

// Leaves the words in `text`, with only the escapes that braces and markup still need. Returns the
// first piece, or HS_NONE for plain words.
static uint32_t cut_yarn_words(HsYarnOutput *out, HsYarnSpan span, uint32_t expr)
{
    const char *text = hs_yarn_text(out->tree, span.at);
    uint32_t first = out->program->code.pieces.count;
    bool is_plain = (out->node.traits & HS_NAMES_SPEAKER) == 0;
    size_t copied = 0;
    hs_buffer_clear(&out->text);
    for (uint32_t i = 0, length = hs_yarn_length(span); i < length;) {
        uint32_t from = i;
        while (i < length && text[i] != '{' && text[i] != '\\') {
            is_plain &= text[i++] != '[';
        }
        hs_buffer_add(&out->text, text + from, i - from);
        if (i < length && text[i] == '{') {
            add_yarn_piece(out, copied, HS_NONE);
            copied = out->text.length;
            from = i;
            i = hs_yarn_after_braces(out->tree, expr) - span.at;
            uint32_t value = hs_yarn_value(out, expr, HEARSAY_NONE);
            hs_buffer_add(&out->text, text + from, i - from);
            add_yarn_piece(out, copied, value);
            copied = out->text.length;
            expr = out->tree->exprs.at[expr].next;
            is_plain = false;
        } else if (i < length) {
            bool stays = strchr("{[]\\:", text[i + 1]) != NULL;
            if (text[i + 1] == '{') {
                add_yarn_piece(out, copied, HS_NONE);
                copied = out->text.length + 1;
            }
            hs_buffer_add(&out->text, text + i + !stays, 1U + stays);
            is_plain &= !stays;
            i += 2;
        }
    }
    if (!is_plain) {
        add_yarn_piece(out, copied, HS_NONE);
    }
    if (is_plain || out->stopped) {
        return HS_NONE;
    }
    out->program->code.pieces.at[out->program->code.pieces.count - 1].last = true;
    return first;
}

// ---- Tags ----

static bool is_our_tag(const char *tag, bool on_option)
{
    return strncmp(tag, "line:", 5) == 0 ||
           (on_option && (strcmp(tag, "greyed") == 0 || strcmp(tag, "footnote") == 0 ||
                          strcmp(tag, "say") == 0 || strncmp(tag, "dice:", 5) == 0));
}

// `#mood:sad` is "mood": "sad", and `#loud` is "loud": true. So is a name that comes again.
static void put_yarn_tag(HsYarnOutput *out, HsYarnSpan tag, HsNames *names)
{
    HsYarnTree *tree = out->tree;
    HsYarnSpan name = {tag.at, tag.at + (uint32_t)strcspn(hs_yarn_copy(tree, tag), ":")};
    name = hs_names_find(names, hs_yarn_copy(tree, name)) == HS_NONE ? name : tag;
    uint32_t known = names->list.count;
    uint32_t number = hs_names_add(names, hs_yarn_copy(tree, name));
    if (!hs_yarn_has_memory(out, number != HS_NONE) || number < known) {
        return;
    }
    hs_buffer_char(&out->text, known == 0 ? '{' : ',');
    hs_buffer_json_string(&out->text, names->list.at[number]);
    hs_buffer_put(&out->text, name.end == tag.end ? ":true" : ":");
    if (name.end < tag.end) {
        hs_buffer_json_string(&out->text, hs_yarn_copy(tree, (HsYarnSpan){name.end + 1, tag.end}));
    }
}

static void add_yarn_tags(HsYarnOutput *out, const HsYarnStatement *line)
{
    HsYarnTree *tree = out->tree;
    HsNames names = {.arena.allocator = tree->allocator};
    HsYarnSpan tag;
    hs_buffer_clear(&out->text);
    for (HsYarnSpan tags = line->tags; hs_yarn_next_tag(tree, &tags, &tag);) {
        if (!is_our_tag(hs_yarn_copy(tree, tag), line->kind == HS_YARN_OPTION)) {
            put_yarn_tag(out, tag, &names);
        }
    }
    if (out->text.length > 0) {
        hs_buffer_char(&out->text, '}');
        out->extra.tags = hs_add_text(&out->builder, out->text.text);
    }
    hs_names_free(&names);
    tag = hs_yarn_find_tag(tree, line, "shadow:");
    if (hs_yarn_length(tag) > 0) {
        out->extra.shadows = hs_add_string(&out->builder, hs_yarn_tag_id(tree, tag));
    }
    if (hs_yarn_length(tag) > 0 || hs_yarn_length(hs_yarn_find_tag(tree, line, "line:")) > 0) {
        out->node.traits &= ~(unsigned)HS_LACKS_TAG;
    }
}

void hs_yarn_add_words(HsYarnOutput *out, const HsYarnStatement *line)
{
    bool is_label = line->kind == HS_YARN_OPTION &&
                    hs_yarn_length(hs_yarn_find_tag(out->tree, line, "say")) == 0;
    out->node.traits |= HS_IS_LINE | HS_LACKS_TAG;
    uint32_t pieces = cut_yarn_words(out, take_yarn_speaker(out, line), line->value);
    out->node.traits |= is_label && pieces == HS_NONE ? HS_IS_UNSAID : 0;
    *(is_label && pieces != HS_NONE ? &out->extra.label : &out->node.words) =
        hs_add_text(&out->builder, hs_buffer_text(&out->text));
    *(is_label ? &out->extra.label_pieces : &out->extra.words_pieces) = pieces;
    if (hs_yarn_has_memory(out, !out->text.failed) && hs_yarn_length(line->tags) > 0) {
        add_yarn_tags(out, line);
        hs_yarn_has_memory(out, !out->text.failed);
    }
    hs_yarn_add_place(out, HS_FIELD_TAGS, line->tags.end);
}

// ---- Commands ----

static uint32_t join_yarn_text(HsYarnOutput *out, uint32_t before, uint32_t last)
{
    return hs_yarn_operator(out, HS_ADD, HEARSAY_STRING, before, last);
}

uint32_t hs_yarn_command_text(HsYarnOutput *out, const HsYarnStatement *command)
{
    HsYarnTree *tree = out->tree;
    uint32_t text = HS_NONE;
    HsYarnSpan plain = command->text;
    for (uint32_t expr = command->value;; expr = tree->exprs.at[expr].next) {
        plain.end = expr == HS_NONE
                        ? command->text.end
                        : plain.at + (uint32_t)strcspn(hs_yarn_text(tree, plain.at), "{");
        if (plain.at == command->text.at) {
            text = hs_yarn_text_leaf(out, hs_yarn_copy(tree, plain));
        } else if (hs_yarn_length(plain) > 0) {
            text = join_yarn_text(out, text, hs_yarn_text_leaf(out, hs_yarn_copy(tree, plain)));
        }
        if (expr == HS_NONE) {
            return text;
        }
        text = join_yarn_text(out, text, hs_yarn_value(out, expr, HEARSAY_STRING));
        plain.at = hs_yarn_after_braces(tree, expr);
    }
}
