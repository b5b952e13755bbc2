#include "qa/check/translations.h"

#include "base/po.h"
#include "base/system.h"
#include "program/syntax.h"

#include <string.h>

enum { MOST_MISSING_NAMED = 3 };

typedef struct {
    HsChecker *checker;
    const HsLanguage *language;
    HsCatalog catalog;
    bool *used; // For each entry: it belongs to a text, or was reported.
    uint32_t texts, missing;
    HsBuffer first_missing; // Their contexts.
    const char *first_text;
    HsPlace first_place;
} Review;

static HsPlace entry_place(const Review *review, const HsPoEntry *entry)
{
    return (HsPlace){review->catalog.file, entry->line, 1};
}

// Copies the {expression} at `at` without its spaces, which the library ignores too. Returns what
// follows it.
static const char *copy_expression(const char *at, HsBuffer *out)
{
    for (bool quoted = false; *at != '\0';) {
        size_t length = quoted && at[0] == '\\' && at[1] != '\0' ? 2 : 1;
        hs_buffer_add(out, at, *at != ' ' ? length : 0);
        quoted ^= *at == '"';
        at += length;
        if (!quoted && at[-1] == '}') {
            break;
        }
    }
    return at;
}

static void find_expressions(Review *review, const char *text, HsNames *found)
{
    HsBuffer expression = {0};
    while ((text = hs_find_brace(text, false)) != NULL) {
        if (*text == '\\') {
            text += 2;
            continue;
        }
        hs_buffer_clear(&expression);
        text = copy_expression(text, &expression);
        if (expression.failed || hs_names_add(found, expression.text) == HS_NONE) {
            hs_out_of_memory(review->checker->problems);
        }
    }
    hs_buffer_free(&expression);
}

static const char *first_not_in(const HsNames *names, const HsNames *others)
{
    for (uint32_t i = 0; i < names->list.count; i++) {
        if (hs_names_find(others, names->list.at[i]) == HS_NONE) {
            return names->list.at[i];
        }
    }
    return NULL;
}

static void check_expressions(Review *review, const HsPoEntry *entry)
{
    HsNames source = {0};
    HsNames translated = {0};
    find_expressions(review, entry->source, &source);
    find_expressions(review, entry->translation, &translated);
    const char *added = first_not_in(&translated, &source);
    const char *lost = first_not_in(&source, &translated);
    if (added != NULL || lost != NULL) {
        hs_report(review->checker->problems, HS_WARNING, entry_place(review, entry),
                  "the '%s' translation of %s %s %s, which the source text %s",
                  review->language->code, entry->context, added != NULL ? "has" : "lacks",
                  added != NULL ? added : lost, added != NULL ? "lacks" : "has");
        hs_suggest(review->checker->problems, added != NULL ? lost : NULL);
    }
    hs_names_free(&source);
    hs_names_free(&translated);
}

static void claim_entry(void *user, const HsSourceText *text)
{
    Review *review = user;
    const HsPoEntry *entry = hs_po_find(&review->catalog, text->context, text->text);
    if (entry != NULL) {
        review->used[entry - review->catalog.entries.at] = true;
    }
}

// An entry of this node that was made for some earlier text, or NULL.
static const HsPoEntry *take_outdated(Review *review, const char *context)
{
    const HsPoEntry *entries = review->catalog.entries.at;
    uint32_t count = review->catalog.entries.count;
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        bool before = strcmp(entries[middle].context, context) < 0;
        *(before ? &low : &high) = middle + before;
    }
    for (; low < count && strcmp(entries[low].context, context) == 0; low++) {
        if (!review->used[low] && entries[low].translation[0] != '\0') {
            review->used[low] = true;
            return &entries[low];
        }
    }
    return NULL;
}

static void note_missing(Review *review, const HsSourceText *text, HsPlace place)
{
    if (review->missing++ == 0) {
        review->first_text = hs_arena_string(&review->checker->arena, text->text);
        review->first_place = place;
    }
    if (review->missing <= MOST_MISSING_NAMED) {
        hs_buffer_format(&review->first_missing, "%s%s", review->missing > 1 ? ", " : "",
                         text->context);
    }
}

// One warning for them all, so that they do not bury the rest.
static void warn_missing(Review *review)
{
    HsProblems *problems = review->checker->problems;
    const char *contexts = hs_buffer_text(&review->first_missing);
    if (review->missing == 1 && hs_check_memory(problems, review->first_text != NULL)) {
        hs_report(problems, HS_WARNING, review->first_place,
                  "the '%s' translation of %s is missing: \"%s\"", review->language->code, contexts,
                  review->first_text);
    } else if (review->missing > 1) {
        hs_report(problems, HS_WARNING, (HsPlace){.file = review->language->path},
                  "the '%s' translation is missing for %u of %u texts: %s%s",
                  review->language->code, review->missing, review->texts, contexts,
                  review->missing > MOST_MISSING_NAMED ? ", ..." : "");
    }
}

static void review_text(void *user, const HsSourceText *text)
{
    Review *review = user;
    HsProblems *problems = review->checker->problems;
    const char *code = review->language->code;
    const HsPoEntry *entry = hs_po_find(&review->catalog, text->context, text->text);
    const HsPoEntry *old =
        entry == NULL && text->config != NULL ? take_outdated(review, text->context) : NULL;
    review->texts++;
    if (old != NULL) {
        hs_report(problems, HS_WARNING, entry_place(review, old),
                  "the '%s' translation of %s is outdated: the text is now \"%s\"", code,
                  text->context, text->text);
    } else if (entry == NULL || entry->translation[0] == '\0') {
        note_missing(review, text, entry != NULL ? entry_place(review, entry) : text->place);
    } else if (entry->fuzzy) {
        hs_report(problems, HS_WARNING, entry_place(review, entry),
                  "the '%s' translation of %s is fuzzy, so the source text is shown", code,
                  text->context);
    } else if (text->config != NULL) {
        check_expressions(review, entry);
    }
}

static void review_leftovers(Review *review)
{
    for (uint32_t i = 0; i < review->catalog.entries.count; i++) {
        const HsPoEntry *entry = &review->catalog.entries.at[i];
        // The host may keep its own texts in the same file, under other contexts.
        bool ours =
            strchr(entry->context, '/') != NULL || strcmp(entry->context, HS_STORY_CONTEXT) == 0;
        if (ours && !review->used[i]) {
            hs_report(review->checker->problems, HS_WARNING, entry_place(review, entry),
                      "the '%s' translation of %s is outdated: \"%s\" is no longer there",
                      review->language->code, entry->context, entry->source);
        }
    }
}

// `whole` is false if errors may have kept some texts from loading.
static void review_language(HsChecker *checker, const HsLanguage *language, bool whole)
{
    Review review = {.checker = checker, .language = language};
    HsSource source;
    if (hs_source_read(&source, language->path, checker->problems) &&
        hs_po_read(&review.catalog, &source, checker->problems)) {
        review.used = hs_checker_alloc(checker, review.catalog.entries.count, sizeof *review.used);
    }
    hs_source_close(&source);
    if (review.used != NULL) {
        if (!hs_each_text(checker->story, claim_entry, &review) ||
            !hs_each_text(checker->story, review_text, &review)) {
            hs_out_of_memory(checker->problems);
        } else if (whole) {
            review_leftovers(&review);
        }
        warn_missing(&review);
    }
    hs_buffer_free(&review.first_missing);
    hs_po_free(&review.catalog);
}

void hs_check_translations(HsChecker *checker)
{
    bool whole = checker->problems->errors == 0;
    for (uint32_t i = 0; i < checker->story->translations.count; i++) {
        const HsLanguage *language = &checker->story->translations.at[i];
        if (hs_is_file(language->path)) {
            review_language(checker, language, whole);
        } else {
            hs_report(checker->problems, HS_ERROR, language->place,
                      "the '%s' translation: the file '%s' is missing", language->code,
                      language->path);
        }
    }
}
