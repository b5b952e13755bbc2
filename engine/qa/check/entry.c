#include "qa/check/entry.h"

#include "program/markup.h"
#include "program/syntax.h"

#include <string.h>

// Between them, these have every form that whole numbers have in the languages that we know.
static const char *const sample_numbers[] = {"0", "1", "2", "3", "5", "6", "7", "11", "21", "100"};

typedef struct {
    HsChecker *checker;
    const char *code;
    const HsCatalog *catalog;
    const HsSourceText *text;
    HsPlace place;
    const HsPhrase *phrase;
    bool warned; // One warning an entry is enough.
} Review;

HS_PRINTF(2, 3) static void warn(Review *review, const char *format, ...)
{
    HsBuffer fault = {0};
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&fault, format, args);
    va_end(args);
    if (!review->warned) {
        hs_report(review->checker->problems, HS_WARNING, review->place,
                  "the '%s' translation of %s %s", review->code, review->text->context,
                  hs_buffer_text(&fault));
    }
    review->warned = true;
    hs_buffer_free(&fault);
}

// Returns whether there is such a flag.
static bool note_read(Review *review, const char *name)
{
    const HearsayWorld *world = review->checker->world;
    uint32_t flag = hs_find_flag(world, name);
    bool exists = flag != HS_NONE && hs_flag_info(world, flag).type != HEARSAY_NONE;
    hs_usage_add(review->checker->usage, exists ? flag : HS_NONE, false, "a translation",
                 review->place);
    return exists;
}

static void check_flag(Review *review, const char *name)
{
    const HearsayWorld *world = review->checker->world;
    const char *own = hs_after_self(name);
    bool exists = own == NULL && note_read(review, name);
    HsBuffer full = {0};
    for (uint32_t i = 0; own != NULL && i < hs_binding_count(world); i++) {
        if (hs_binding_at(world, i)->program == review->text->original.program) {
            hs_buffer_cut(&full, 0);
            hs_buffer_format(&full, "%s.%s", hs_binding_at(world, i)->name, own);
            exists |= note_read(review, hs_buffer_text(&full));
        }
    }
    hs_buffer_free(&full);
    if (!exists && !review->warned) {
        warn(review, "reads the flag '%s', which the story lacks, so the source text is shown",
             name);
        hs_suggest_name(review->checker, hs_flag_names(world), name);
    }
}

// Tries the marker that begins at `open` with `number` for each value. Returns the error, or NULL.
static const char *try_choice(const HsPart *open, const char *language, const char *number)
{
    HsBuffer marker = {0};
    HsBuffer words = {0};
    HsSpans spans = {0};
    for (const HsPart *part = open + 1; part->kind != HS_PART_CLOSE; part++) {
        bool is_words = part->kind == HS_PART_WORDS;
        hs_buffer_add(&marker, is_words ? part->text : number,
                      is_words ? part->length : strlen(number));
    }
    const char *error = hs_parse_markup(hs_buffer_text(&marker), language, 0, &words, &spans);
    hs_spans_free(&spans);
    hs_buffer_free(&words);
    hs_buffer_free(&marker);
    return error;
}

static void check_choice(Review *review, const HsPart *open)
{
    const char *error = try_choice(open, NULL, "0");
    if (error != NULL) {
        warn(review, "has bad markup, so the source text is shown: %s", error);
    }
    bool counts = strncmp(open[1].text, "[select", strlen("[select")) != 0;
    for (size_t i = 0; counts && i < HS_COUNT(sample_numbers); i++) {
        if (try_choice(open, hs_po_language(review->catalog), sample_numbers[i]) != NULL) {
            warn(review, "has a marker with no form for %s, so the source text is shown then",
                 sample_numbers[i]);
        }
    }
}

static void check_forms(Review *review, const HsPoEntry *entry)
{
    const HsPhrase *phrase = review->phrase;
    if (entry->form_count > 1 && phrase->counted == HS_NONE) {
        warn(review, "has plural forms, but the line shows no number, so only the first is used");
    }
    for (uint32_t n = 0; phrase->counted != HS_NONE && n <= 200; n++) {
        uint32_t form = hs_plural_form(review->catalog, n);
        if (form >= phrase->form_count || phrase->forms[form] == NULL) {
            warn(review, "has no msgstr[%u], so the source text is shown for %u", form, n);
        }
    }
}

static bool spell_alike(const HsOriginal *original, const HsPiece *piece, uint32_t expr)
{
    const HsPiece *other = original->pieces;
    while (other->value != expr) {
        other++;
    }
    return other->length == piece->length &&
           memcmp(original->text + other->start, original->text + piece->start, piece->length) == 0;
}

// A plural form may say "one" in words, so it is enough that some form has the value.
static bool shows_value(const HsPhrase *phrase, const HsPiece *piece)
{
    for (uint32_t i = 0; i < phrase->form_count; i++) {
        for (const HsPart *part = phrase->forms[i]; part != NULL && part->kind != HS_PART_END;
             part++) {
            if (part->kind == HS_PART_VALUE && spell_alike(&phrase->original, piece, part->expr)) {
                return true;
            }
        }
    }
    return false;
}

static void check_phrase(Review *review, const HsPoEntry *entry)
{
    const HsPhrase *phrase = review->phrase;
    const HsOriginal *original = &phrase->original;
    for (uint32_t i = 0; i < phrase->form_count; i++) {
        for (const HsPart *part = phrase->forms[i]; part != NULL && part->kind != HS_PART_END;
             part++) {
            if (part->kind == HS_PART_FLAG) {
                check_flag(review, part->text);
            } else if (part->kind == HS_PART_OPEN) {
                check_choice(review, part);
            }
        }
    }
    check_forms(review, entry);
    for (const HsPiece *piece = original->pieces; piece != NULL && !piece->last; piece++) {
        // A language may not need the value that picks a form in the source text.
        if (piece->value != HS_NONE && !hs_is_property(original, original->text, piece->start) &&
            !shows_value(phrase, piece)) {
            warn(review, "lacks %.*s, which the source text has", (int)piece->length,
                 original->text + piece->start);
        }
    }
}

void hs_check_entry(HsChecker *checker, const char *code, const HsCatalog *catalog,
                    const HsSourceText *text, const HsPoEntry *entry)
{
    HsArena arena = {0};
    const HsPhrase *phrase = hs_make_phrase(&text->original, entry, &arena);
    Review review = {checker, code, catalog, text, {entry->file, entry->line, 1}, phrase, false};
    if (phrase == NULL) {
        hs_out_of_memory(checker->problems);
    } else if (phrase->fault != NULL) {
        warn(&review, "has %.*s, which %s", hs_fault_length(phrase->fault), phrase->fault,
             *phrase->fault == '{' ? "the source text lacks and which is not just a flag"
                                   : "is not closed with /]");
    } else {
        check_phrase(&review, entry);
    }
    hs_arena_free(&arena);
}
