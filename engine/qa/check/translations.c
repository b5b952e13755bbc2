#include "qa/check/translations.h"

#include "base/plural_rule.h"
#include "base/system.h"
#include "base/yarn_strings.h"
#include "qa/check/entry.h"

#include <string.h>

enum { MOST_MISSING_NAMED = 3 };

typedef struct {
    HsChecker *checker;
    const HsLanguage *language;
    HsCatalog catalog;
    bool *used;      // For each entry: it belongs to a text, or was reported.
    bool only_lines; // It is Yarn's strings file, which can hold nothing else.
    HsBuffer scratch;
    uint32_t texts, missing;
    HsBuffer first_missing; // Their contexts.
    const char *first_text;
    HsPlace first_place;
} Review;

static HsPlace entry_place(const HsPoEntry *entry)
{
    return (HsPlace){entry->file, entry->line, 1};
}

static const HsPoEntry *claim(Review *review, const HsPoEntry *entry)
{
    if (entry != NULL) {
        review->used[entry - review->catalog.entries.at] = true;
    }
    return entry;
}

// As the library finds it: under the node's id, and then under those that it used to have.
static const HsPoEntry *claim_entry(Review *review, const HsSourceText *text)
{
    const HsCatalog *catalog = &review->catalog;
    const HsPoEntry *entry = claim(review, hs_po_find(catalog, text->context, text->text));
    if (text->kind != HS_TEXT_OF_NODE) {
        return entry;
    }
    const HsOriginal *original = &text->original;
    const HsProgram *config = original->program;
    const char *id = hs_node_id(config, original->node);
    claim(review, config->is_yarn ? hs_po_find(catalog, id, "") : NULL);
    entry = hs_find_translation(catalog, original, id, &review->scratch);
    for (uint32_t i = 0; i < config->aliases.list.count && !hs_po_is_usable(entry); i++) {
        const HsPoEntry *old =
            config->alias_nodes.at[i] != original->node
                ? NULL
                : hs_find_translation(catalog, original, config->aliases.list.at[i],
                                      &review->scratch);
        entry = old != NULL ? claim(review, old) : entry;
    }
    return entry;
}

static void claim_text(void *user, const HsSourceText *text)
{
    claim_entry(user, text);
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
    const HsPoEntry *entry = claim_entry(review, text);
    bool is_optional =
        text->kind == HS_TEXT_SPEAKER || (text->kind == HS_TEXT_VALUE && review->only_lines);
    if (is_optional && !hs_po_is_usable(entry)) {
        return;
    }
    const HsPoEntry *old = entry == NULL && text->kind == HS_TEXT_OF_NODE
                               ? take_outdated(review, text->context)
                               : NULL;
    review->texts++;
    if (old != NULL) {
        hs_report(problems, HS_WARNING, entry_place(old),
                  "the '%s' translation of %s is outdated: the text is now \"%s\"", code,
                  text->context, text->text);
    } else if (entry == NULL || entry->translation[0] == '\0') {
        note_missing(review, text, entry != NULL ? entry_place(entry) : text->place);
    } else if (entry->fuzzy) {
        hs_report(problems, HS_WARNING, entry_place(entry),
                  "the '%s' translation of %s is fuzzy, so the source text is shown", code,
                  text->context);
    } else if (text->kind == HS_TEXT_OF_NODE) {
        hs_check_entry(review->checker, code, &review->catalog, text, entry);
    }
}

static void review_leftovers(Review *review)
{
    for (uint32_t i = 0; i < review->catalog.entries.count; i++) {
        const HsPoEntry *entry = &review->catalog.entries.at[i];
        // The host may keep its own texts in the same file, under other contexts.
        bool ours =
            strchr(entry->context, '/') != NULL || strcmp(entry->context, HS_STORY_CONTEXT) == 0;
        if (entry->source[0] == '\0' && !review->used[i]) {
            hs_report(review->checker->problems, HS_WARNING, entry_place(entry),
                      "the '%s' translation of %s is outdated: no line has that id",
                      review->language->code, entry->context);
        } else if (ours && !review->used[i]) {
            hs_report(review->checker->problems, HS_WARNING, entry_place(entry),
                      "the '%s' translation of %s is outdated: \"%s\" is no longer there",
                      review->language->code, entry->context, entry->source);
        }
    }
}

static void check_plural_rule(const Review *review)
{
    const HsCatalog *catalog = &review->catalog;
    bool has_plurals = false;
    for (uint32_t i = 0; i < catalog->entries.count; i++) {
        has_plurals |= catalog->entries.at[i].plural != NULL;
    }
    if (has_plurals && catalog->plural_forms != NULL &&
        hs_run_plural_rule(catalog->plural_forms, 1) == HS_NONE) {
        hs_report(review->checker->problems, HS_WARNING,
                  (HsPlace){catalog->file, catalog->header_line, 1},
                  "Plural-Forms is not a rule such as \"nplurals=2; plural=n != 1;\", so the forms "
                  "follow the language '%s'",
                  catalog->language);
    }
}

// `whole` is false if errors may have kept some texts from loading.
static void review_language(HsChecker *checker, const HsLanguage *language, bool whole)
{
    Review review = {.checker = checker, .language = language};
    HsCatalog *catalog = &review.catalog;
    HsSource source;
    if (hs_source_read(&source, language->path, checker->problems) &&
        hs_read_translation(catalog, &source, language->strings, checker->problems)) {
        catalog->language = catalog->language != NULL ? catalog->language : language->code;
        review.only_lines = hs_is_yarn_strings(&source);
        review.used = hs_checker_alloc(checker, catalog->entries.count, sizeof *review.used);
        check_plural_rule(&review);
    }
    hs_source_close(&source);
    if (review.used != NULL) {
        if (!hs_each_text(checker->story, claim_text, &review) ||
            !hs_each_text(checker->story, review_text, &review)) {
            hs_out_of_memory(checker->problems);
        } else if (whole) {
            review_leftovers(&review);
        }
        warn_missing(&review);
    }
    hs_buffer_free(&review.scratch);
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
