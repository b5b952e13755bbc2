#include "qa/template.h"

#include "base/text.h"
#include "base/yarn_strings.h"
#include "qa/source_texts.h"
#include "qa/survey.h"

#include <string.h>

typedef struct {
    const HsStory *story;
    HsBuffer *out;
    HsProblems *problems;
    HsCatalog *catalogs; // One for each of the story's translations.
} Template;

static void put_escaped(HsBuffer *out, const char *text)
{
    static const char meanings[] = "\n\t\r\"\\";
    static const char letters[] = "ntr\"\\";
    while (*text != '\0') {
        const char *byte = text;
        bool unprintable = hs_is_unprintable(hs_utf8_next(&text));
        for (; byte < text; byte++) {
            const char *meaning = strchr(meanings, *byte);
            if (meaning != NULL) {
                hs_buffer_format(out, "\\%c", letters[meaning - meanings]);
            } else if (unprintable) {
                hs_buffer_format(out, "\\%03o", (unsigned char)*byte);
            } else {
                hs_buffer_char(out, *byte);
            }
        }
    }
}

// For a comment, which ends with its line. A backslash at its end would join the next line to it.
static void put_on_one_line(HsBuffer *out, const char *text)
{
    while (*text != '\0') {
        uint32_t c = hs_utf8_next(&text);
        bool is_space = c == '\n' || c == '\t';
        hs_buffer_code_point(out, is_space                                               ? ' '
                                  : hs_is_unprintable(c) || (c == '\\' && *text == '\0') ? '_'
                                                                                         : c);
    }
}

// msgmerge makes an entry fuzzy when it gains or loses its plural, so the translations decide.
static const char *find_plural(const Template *template, const HsSourceText *text)
{
    for (uint32_t i = 0; i < template->story->translations.count; i++) {
        const HsPoEntry *entry = hs_po_find(&template->catalogs[i], text->context, text->text);
        if (entry != NULL && entry->plural != NULL) {
            return entry->plural;
        }
    }
    return NULL;
}

static void put_notes(const Template *template, const HsSourceText *text)
{
    HsBuffer *out = template->out;
    hs_buffer_put(out, "\n#. ");
    put_on_one_line(out, text->role);
    if (text->previous[0] != '\0') {
        hs_buffer_put(out, "\n#. After ");
        put_on_one_line(out, text->previous);
    }
    if (text->place.file != NULL) {
        hs_buffer_put(out, "\n#: ");
        put_on_one_line(out, hs_path_in_story(template->story, text->place.file));
        hs_buffer_format(out, ":%d", text->place.line);
    }
}

static void put_entry(void *user, const HsSourceText *text)
{
    const Template *template = user;
    HsBuffer *out = template->out;
    if (strchr(text->text, '\4') != NULL || strchr(text->context, '\4') != NULL) {
        hs_report(template->problems, HS_WARNING, text->place,
                  "this text is left out: gettext keeps the character U+0004 for its own use");
        return;
    }
    put_notes(template, text);
    hs_buffer_put(out, "\nmsgctxt \"");
    put_escaped(out, text->context);
    hs_buffer_put(out, "\"\nmsgid \"");
    put_escaped(out, text->text);
    const char *plural = find_plural(template, text);
    if (plural != NULL) {
        hs_buffer_put(out, "\"\nmsgid_plural \"");
        put_escaped(out, plural);
    }
    hs_buffer_put(out,
                  plural != NULL ? "\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n" : "\"\nmsgstr \"\"\n");
}

static void put_entries(HsStory *story, HsBuffer *out, HsProblems *problems)
{
    uint32_t count = story->translations.count;
    Template template = {story, out, problems,
                         hs_alloc(NULL, (size_t)count + 1, sizeof(HsCatalog))};
    if (template.catalogs == NULL) {
        out->failed = true;
        return;
    }
    HsProblems ignored = {0}; // A translation may not exist yet. `check` reports its faults.
    for (uint32_t i = 0; i < count; i++) {
        HsSource source;
        if (hs_source_read(&source, story->translations.at[i].path, &ignored) &&
            !hs_is_yarn_strings(&source)) {
            hs_po_read(&template.catalogs[i], &source, &ignored);
        }
        hs_source_close(&source);
    }
    out->failed |= !hs_each_text(story, put_entry, &template);
    for (uint32_t i = 0; i < count; i++) {
        hs_po_free(&template.catalogs[i]);
    }
    hs_free(NULL, template.catalogs);
    hs_problems_free(&ignored);
}

void hs_write_template(HsStory *story, HsBuffer *out, HsProblems *problems)
{
    hs_buffer_put(
        out,
        "# Written by `hearsay strings`. Keep each {expression} and [marker] as it is.\n"
        "# Where your language needs it, vary a line by a number or by one of the story's flags:\n"
        "#   [plural value={GETINT(coins)} one=\"% coin\" few=\"...\" other=\"% coins\"/]\n"
        "#   [select value={GETSTR(gender)} f=\"her\" other=\"his\"/]\n"
        "msgid \"\"\n"
        "msgstr \"\"\n"
        "\"Project-Id-Version: ");
    HsBuffer title = {0};
    put_on_one_line(&title, story->title != NULL ? story->title : "Hearsay dialogue");
    put_escaped(out, hs_buffer_text(&title));
    hs_buffer_free(&title);
    hs_buffer_put(out, "\\n\"\n"
                       "\"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\\n\"\n"
                       "\"Last-Translator: \\n\"\n"
                       "\"Language-Team: \\n\"\n"
                       "\"Language: \\n\"\n"
                       "\"MIME-Version: 1.0\\n\"\n"
                       "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                       "\"Content-Transfer-Encoding: 8bit\\n\"\n");
    put_entries(story, out, problems);
}
