#include "articy/translations.h"

#include "articy/texts.h"
#include "base/path.h"

#include <string.h>

typedef struct {
    ArticyProject *project;
    HsArticyTranslation *translation;
    const char *config;
} Catalog;

static void add_field(HsBuffer *out, const char *keyword, const char *text)
{
    static const char plain[] = "\"\\\n\r\t";
    hs_buffer_format(out, "%s \"", keyword);
    for (; *text != '\0'; text++) {
        const char *special = strchr(plain, *text);
        if (special != NULL) {
            hs_buffer_format(out, "\\%c", "\"\\nrt"[special - plain]);
        } else {
            hs_buffer_char(out, *text);
        }
    }
    hs_buffer_put(out, "\"\n");
}

// gettext refuses a translation that differs from its source in beginning or ending with "\n".
static const char *match_ends(ArticyProject *project, const char *source, const char *text)
{
    size_t start = strspn(text, "\n");
    size_t end = strlen(text);
    while (end > start && text[end - 1] == '\n') {
        end--;
    }
    if (start == end) {
        return "";
    }
    return articy_format(project, "%s%.*s%s", source[0] == '\n' ? "\n" : "", (int)(end - start),
                         text + start,
                         source[0] != '\0' && source[strlen(source) - 1] == '\n' ? "\n" : "");
}

static void add_entry(const Catalog *catalog, const ArticyNode *node, ArticyText text)
{
    ArticyProject *project = catalog->project;
    HsBuffer *out = &catalog->translation->po;
    const char *source = articy_words(project, text.text);
    const char *translated = articy_translated(text, catalog->translation->language);
    catalog->translation->missing += translated[0] == '\0';
    add_field(out, "\nmsgctxt", articy_format(project, "%s/%s", catalog->config, node->id));
    add_field(out, "msgid", source);
    add_field(out, "msgstr", match_ends(project, source, articy_words(project, translated)));
}

static void add_catalog(const Catalog *catalog, const ArticyWritten *list, uint32_t count)
{
    ArticyProject *project = catalog->project;
    HsBuffer *out = &catalog->translation->po;
    hs_buffer_format(out,
                     "# Imported from articy:draft. A new import replaces this file.\n"
                     "msgid \"\"\nmsgstr \"\"\n\"Language: %s\\n\"\n\"MIME-Version: 1.0\\n\"\n"
                     "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                     "\"Content-Transfer-Encoding: 8bit\\n\"\n",
                     catalog->translation->language);
    for (const ArticyWritten *it = list; it < list + count; it++) {
        // A text that is both a node's label and its words has one entry.
        const char *words = articy_words(project, it->words.text);
        if (it->label.text[0] != '\0' &&
            strcmp(articy_words(project, it->label.text), words) != 0) {
            add_entry(catalog, it->node, it->label);
        }
        if (words[0] != '\0') {
            add_entry(catalog, it->node, it->words);
        }
    }
    articy_have(project, !out->failed);
}

void articy_add_translations(ArticyProject *project, const ArticyWritten *list, uint32_t count,
                             HsArticyResult *result)
{
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    HsBuffer stem = {0};
    hs_path_stem(&stem, project->options->output);
    Catalog catalog = {.project = project, .config = articy_keep(project, &stem)};
    size_t total = 0;
    for (uint32_t i = 0; i < project->languages.list.count; i++) {
        const char *language = project->languages.list.at[i];
        if (strcmp(language, project->language) == 0) {
            continue;
        }
        if (language[0] == '\0' || language[strspn(language, safe)] != '\0') {
            hs_report(project->problems, HS_WARNING, (HsPlace){.file = project->options->path},
                      "'%s' is not a language code, so its texts get no .po file", language);
            continue;
        }
        HsArticyTranslation translation = {.language = hs_arena_string(&result->arena, language)};
        if (articy_have(project, translation.language != NULL &&
                                     HS_PUSH(NULL, result->translations, translation))) {
            catalog.translation = &result->translations.at[result->translations.count - 1];
            add_catalog(&catalog, list, count);
            total += catalog.translation->po.length;
        }
        if (total > HS_MAX_FILE_SIZE) {
            articy_fail(project, "the translations would pass %zu MB", HS_MAX_FILE_SIZE >> 20);
            return;
        }
    }
}
