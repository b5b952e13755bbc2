#include "program/phrase.h"

#include "base/plural_rule.h"
#include "base/text.h"
#include "program/plural.h"
#include "program/syntax.h"

#include <stdio.h>

// ---- The source text ----

HsOriginal hs_original(const HsProgram *program, uint32_t node, bool label)
{
    const HsExtra *extra = hs_node_extra(program, node);
    uint32_t first = label ? extra->label_pieces : extra->words_pieces;
    return (HsOriginal){program, node,
                        label ? hs_node_label(program, node) : hs_node_words(program, node),
                        first != HS_NONE ? &program->code.pieces.at[first] : NULL};
}

// The first value at or after `piece`, or NULL. A text's last piece is never one.
static const HsPiece *value_from(const HsPiece *piece)
{
    while (piece != NULL && piece->value == HS_NONE) {
        piece = piece->last ? NULL : piece + 1;
    }
    return piece;
}

uint32_t hs_counted_value(const HsOriginal *original)
{
    uint32_t untyped = HS_NONE; // A host function's result, which may be a number.
    for (const HsPiece *at = value_from(original->pieces); at != NULL; at = value_from(at + 1)) {
        HearsayType type = original->program->code.exprs.at[at->value].type;
        if (type == HEARSAY_INT || type == HEARSAY_DECIMAL) {
            return at->value;
        }
        untyped = untyped == HS_NONE && type == HEARSAY_NONE ? at->value : untyped;
    }
    return untyped;
}

// Such as "[select value=". In format 1, "[select all]" is only words.
static bool opens_choice(const char *at)
{
    static const char *const openings[] = {"[select ", "[plural ", "[ordinal "};
    for (size_t i = 0; i < HS_COUNT(openings); i++) {
        if (strncmp(at, openings[i], strlen(openings[i])) == 0) {
            at += strlen(openings[i]);
            at += strspn(at, " ");
            at += hs_name_length(at);
            return at[strspn(at, " ")] == '=';
        }
    }
    return false;
}

bool hs_text_varies(const HsOriginal *original)
{
    const char *at = original->program->has_markup ? strchr(original->text, '[') : NULL;
    while (at != NULL && !opens_choice(at)) {
        at = strchr(at + 1, '[');
    }
    return at != NULL || value_from(original->pieces) != NULL;
}

static bool has_bare_colon(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] == ':') {
            return true;
        }
        i += text[i] == '\\';
    }
    return false;
}

static bool writes_its_speaker(const HsOriginal *original)
{
    for (const HsPiece *at = original->pieces; at != NULL; at = at->last ? NULL : at + 1) {
        if (at->value == HS_NONE && has_bare_colon(original->text + at->start, at->length)) {
            return true;
        }
    }
    return strncmp(original->text, "[character", strlen("[character")) == 0;
}

const HsPoEntry *hs_find_translation(const HsCatalog *catalog, const HsOriginal *original,
                                     const char *id, HsBuffer *scratch)
{
    hs_buffer_cut(scratch, 0);
    hs_buffer_format(scratch, "%s/%s", original->program->name, id);
    const HsPoEntry *entry = hs_po_find(catalog, hs_buffer_text(scratch), original->text);
    const HsPoEntry *row =
        original->program->is_yarn && !hs_po_is_usable(entry) ? hs_po_find(catalog, id, "") : NULL;
    return entry == NULL || hs_po_is_usable(row) ? row : entry;
}

// ---- Values ----

typedef struct {
    const HsOriginal *original;
    HsArena *arena;
    const char *text, *at;
    const char *words;  // Where the words that are not yet in a part begin.
    const char *choice; // The marker that `at` is in, or NULL.
    bool in_quotes;
    bool numbers_values; // It is Yarn's own form, with {0} and {1}.
    bool hides_colons;   // A colon would make a speaker where the source text has none.
    HsPart *next;
    bool failed; // Memory ran out.
} Cutter;

static void end_words(Cutter *cutter)
{
    if (cutter->at > cutter->words) {
        *cutter->next++ = (HsPart){HS_PART_WORDS, cutter->words,
                                   (uint32_t)(cutter->at - cutter->words), HS_NONE, false};
    }
    cutter->words = cutter->at;
}

static void add_part(Cutter *cutter, HsPart part)
{
    end_words(cutter);
    *cutter->next++ = part;
}

// If `at` begins with `wanted`, give or take spaces, returns what follows it. `at` may be NULL.
static const char *match_spaced(const char *at, const char *wanted, size_t length)
{
    for (const char *end = wanted + length; at != NULL && wanted < end; wanted++) {
        at += strspn(at, " ");
        at = *wanted == ' ' ? at : *at == *wanted ? at + 1 : NULL;
    }
    return at;
}

// These return what follows the braces at `at`, or NULL if they hold something else.

static const char *read_source_value(const Cutter *cutter, HsPart *part)
{
    const HsOriginal *original = cutter->original;
    int number = 0;
    for (const HsPiece *at = value_from(original->pieces); at != NULL; at = value_from(at + 1)) {
        const char *end = match_spaced(cutter->at, original->text + at->start, at->length);
        if (end == NULL && cutter->numbers_values) {
            char placeholder[16];
            int length = snprintf(placeholder, sizeof placeholder, "{%d}", number++);
            end = match_spaced(cutter->at, placeholder, (size_t)length);
        }
        if (end != NULL) {
            *part = (HsPart){.kind = HS_PART_VALUE, .expr = at->value};
            return end;
        }
    }
    return NULL;
}

static const char *read_own_flag(Cutter *cutter, HsPart *part)
{
    static const char *const getters[] = {"GETSTR", "GETINT", "GETBOOL", "GETNUM", "$"};
    const char *at = cutter->at + 1 + strspn(cutter->at + 1, " ");
    size_t i = 0;
    while (i < HS_COUNT(getters) && !hs_begins_with_word(at, getters[i])) {
        i++;
    }
    bool is_variable = *at == '$';
    at = i < HS_COUNT(getters) ? match_spaced(at + strlen(getters[i]), "( ", is_variable ? 0 : 2)
                               : NULL;
    size_t length = at != NULL ? hs_name_length(at) : 0;
    const char *end =
        length > 0 ? match_spaced(at + length, &")}"[is_variable], 2U - is_variable) : NULL;
    char *name = end != NULL ? hs_arena_copy(cutter->arena, at, length) : NULL;
    cutter->failed |= end != NULL && name == NULL;
    if (name != NULL && is_variable && strncmp(name, "self_", strlen("self_")) == 0) {
        name[strlen("self")] = '.';
    }
    *part = (HsPart){.kind = HS_PART_FLAG, .text = name, .expr = HS_NONE};
    return name != NULL ? end : NULL;
}

static bool follows_words(const char *text, size_t offset, const char *words)
{
    size_t length = strlen(words);
    return offset >= length && strncmp(text + offset - length, words, length) == 0;
}

bool hs_is_property(const HsOriginal *original, const char *text, size_t offset)
{
    return original->program->has_markup && memchr(text, '[', offset) != NULL &&
           (follows_words(text, offset, "=") || follows_words(text, offset, "value=\""));
}

// Otherwise the value picks a form, is a marker's property or names the speaker.
static bool is_value_shown(const Cutter *cutter, const char *end)
{
    const HsOriginal *original = cutter->original;
    size_t offset = (size_t)(cutter->at - cutter->text);
    if (cutter->choice != NULL) {
        return cutter->in_quotes && !follows_words(cutter->text, offset, "value=\"");
    }
    bool is_speaker = offset == 0 && *end == ':' && !cutter->hides_colons &&
                      hs_node_is(original->program, original->node, HS_NAMES_SPEAKER);
    return !is_speaker && !hs_is_property(original, cutter->text, offset);
}

// Whether braces that hold no value are a mistake, and not just words.
static bool must_be_value(const Cutter *cutter)
{
    if (cutter->numbers_values) {
        return cutter->at[1] >= '0' && cutter->at[1] <= '9';
    }
    return cutter->original->program->has_markup || hs_opens_expression(cutter->at);
}

static bool cut_braces(Cutter *cutter)
{
    HsPart part;
    bool is_meant = must_be_value(cutter);
    const char *end = NULL;
    if (is_meant || cutter->numbers_values || cutter->choice != NULL) {
        end = read_source_value(cutter, &part);
        end = end != NULL ? end : read_own_flag(cutter, &part);
    }
    if (end == NULL) {
        cutter->at += !is_meant;
        return !is_meant;
    }
    part.is_shown = is_value_shown(cutter, end);
    add_part(cutter, part);
    cutter->words = cutter->at = end;
    return true;
}

// ---- A form ----

static void cut_backslash(Cutter *cutter)
{
    const HsProgram *program = cutter->original->program;
    char next = cutter->at[1];
    if (next == '{' && !cutter->numbers_values) {
        end_words(cutter);
        cutter->words++;
    }
    bool escapes = next == '{' ? !cutter->numbers_values
                               : next != '\0' && (program->has_markup || cutter->choice != NULL);
    cutter->at += 1 + escapes;
}

static void cut_sign(Cutter *cutter)
{
    char c = *cutter->at;
    if (cutter->choice == NULL && c == '[' && opens_choice(cutter->at)) {
        add_part(cutter, (HsPart){.kind = HS_PART_OPEN});
        cutter->choice = cutter->at;
    } else if (cutter->choice == NULL && c == ':' && cutter->hides_colons) {
        add_part(cutter, (HsPart){.kind = HS_PART_WORDS, .text = "\\", .length = 1});
    }
    cutter->at++;
    cutter->in_quotes ^= cutter->choice != NULL && c == '"';
    if (cutter->choice != NULL && c == ']' && !cutter->in_quotes) {
        add_part(cutter, (HsPart){.kind = HS_PART_CLOSE});
        cutter->choice = NULL;
    }
}

#define PHRASE_SIGNS "{[]\\:\""

// Returns NULL, or the fault.
static const char *cut_form(Cutter *cutter, const char *text, const HsPart **parts)
{
    size_t signs = 0;
    for (const char *at = text; (at = strpbrk(at, PHRASE_SIGNS)) != NULL; at++) {
        signs++;
    }
    *parts = cutter->next = hs_arena_alloc(cutter->arena, 2 * signs + 2, sizeof **parts);
    cutter->failed |= *parts == NULL;
    cutter->text = cutter->words = cutter->at = text;
    while (!cutter->failed && *(cutter->at += strcspn(cutter->at, PHRASE_SIGNS)) != '\0') {
        if (*cutter->at == '\\') {
            cut_backslash(cutter);
        } else if (*cutter->at != '{') {
            cut_sign(cutter);
        } else if (!cut_braces(cutter)) {
            return cutter->at;
        }
    }
    if (!cutter->failed) {
        add_part(cutter, (HsPart){.kind = HS_PART_END});
    }
    return cutter->choice;
}

// Yarn's strings begin with the speaker, which the node keeps apart. Returns the rest.
static const char *take_row_speaker(Cutter *cutter, const char *text, HsPhrase *phrase)
{
    const HsProgram *program = phrase->original.program;
    const HsNode *node = &program->nodes.at[phrase->original.node];
    const char *own = node->speaker != 0 ? hs_program_string(program, node->speaker) : "SELF";
    size_t length = strcspn(text, ":{[\\");
    bool is_same = strlen(own) == length && strncmp(text, own, length) == 0;
    if (text[length] != ':' || (node->traits & HS_NAMES_SPEAKER) != 0 ||
        (strcmp(own, HEARSAY_NARRATOR) == 0 && !is_same && length > 0)) {
        return text;
    }
    if (!is_same && length > 0 && node->speaker != 0 && !hs_same_word(own, HEARSAY_HERO)) {
        phrase->speaker = hs_arena_copy(cutter->arena, text, length);
        cutter->failed |= phrase->speaker == NULL;
    }
    const char *rest = text + length + 1;
    for (const char *next = rest;; rest = next) {
        uint32_t c = hs_utf8_next(&next);
        if (c != ' ' && c != '\t' && c != 0xA0 && c != 0x3000) {
            return rest;
        }
    }
}

const HsPhrase *hs_make_phrase(const HsOriginal *original, const HsPoEntry *entry, HsArena *arena)
{
    HsPhrase *phrase = hs_arena_alloc(arena, 1, sizeof *phrase);
    const HsPart **forms = hs_arena_alloc(arena, entry->form_count, sizeof(const HsPart *));
    if (phrase == NULL || forms == NULL) {
        return NULL;
    }
    Cutter cutter = {.original = original,
                     .arena = arena,
                     .numbers_values = entry->source[0] == '\0',
                     .hides_colons =
                         hs_node_is(original->program, original->node, HS_NAMES_SPEAKER) &&
                         !writes_its_speaker(original)};
    *phrase = (HsPhrase){.original = *original,
                         .text = entry->translation,
                         .forms = forms,
                         .counted = entry->plural != NULL ? hs_counted_value(original) : HS_NONE};
    phrase->form_count = phrase->counted != HS_NONE ? entry->form_count : 1;
    if (cutter.numbers_values) {
        phrase->text = take_row_speaker(&cutter, phrase->text, phrase);
    }
    phrase->fault = cut_form(&cutter, phrase->text, &forms[0]);
    for (uint32_t i = 1; i < phrase->form_count && phrase->fault == NULL; i++) {
        if (entry->forms[i][0] != '\0') {
            phrase->fault = cut_form(&cutter, entry->forms[i], &forms[i]);
        }
    }
    return cutter.failed ? NULL : phrase;
}

int hs_fault_length(const char *fault)
{
    const char *end = fault;
    while (*end != '\0' && end - fault < 80 && hs_utf8_next(&end) != (*fault == '{' ? '}' : ' ')) {
    }
    return (int)(end - fault) - (end[-1] == ' ');
}

// ---- Plural forms ----

// A translation's forms stand in CLDR's order, without those that no whole number has.
static uint32_t form_by_language(const char *language, uint32_t n)
{
    static const char *const order[] = {"zero", "one", "two", "few", "many", "other"};
    static const char *const samples[] = {"0", "1", "2", "3", "5", "6", "7", "11", "20", "100"};
    char digits[16];
    snprintf(digits, sizeof digits, "%lu", (unsigned long)n);
    const char *wanted = hs_plural_category(language, digits, false);
    uint32_t form = 0;
    for (size_t i = 0; i < HS_COUNT(order) && strcmp(order[i], wanted) != 0; i++) {
        bool occurs = false;
        for (size_t k = 0; k < HS_COUNT(samples); k++) {
            occurs |= strcmp(hs_plural_category(language, samples[k], false), order[i]) == 0;
        }
        form += occurs;
    }
    return form;
}

uint32_t hs_plural_form(const HsCatalog *catalog, double number)
{
    number = number < 0 ? -number : number;
    // gettext knows only whole numbers. In most languages a fraction takes the form that 2 does.
    uint32_t n = number <= UINT32_MAX && number == (uint32_t)number ? (uint32_t)number : 2;
    uint32_t form =
        catalog->plural_forms != NULL ? hs_run_plural_rule(catalog->plural_forms, n) : HS_NONE;
    return form != HS_NONE ? form : form_by_language(hs_po_language(catalog), n);
}
