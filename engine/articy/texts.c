#include "articy/texts.h"

#include "articy/objects.h"
#include "base/text.h"

#include <string.h>

// Each language costs a pass over the whole config.
#define MAX_LANGUAGES 200U

void articy_add_texts(ArticyProject *project, const cJSON *table)
{
    for (const cJSON *entry = articy_members(table); entry != NULL; entry = entry->next) {
        articy_table_add(project, &project->texts, entry->string, entry);
    }
}

const char *articy_translated(ArticyText text, const char *language)
{
    return articy_string(hs_json_get(text.entry, language), "Text");
}

// Lists the languages that have any text, and counts how much each has.
static bool count_texts(ArticyProject *project, uint32_t *counts)
{
    for (uint32_t i = 0; i < project->texts.items.count; i++) {
        for (const cJSON *it = articy_members(project->texts.items.at[i]); it; it = it->next) {
            if (articy_string(it, "Text")[0] == '\0') {
                continue;
            }
            uint32_t language = hs_names_add(&project->languages, it->string);
            if (!articy_have(project, language != HS_NONE)) {
                return false;
            }
            if (language >= MAX_LANGUAGES) {
                return articy_fail(project, "the export has more than %u languages", MAX_LANGUAGES);
            }
            counts[language]++;
        }
    }
    return true;
}

// The language that the project began in has the lowest number, wherever the manifest lists it.
static int32_t age_of(const ArticyProject *project, const char *language)
{
    int32_t number = INT32_MAX;
    const cJSON *manifest = project->files.at[0]->json.root;
    for (const cJSON *it = articy_first(manifest, "Languages"); it != NULL; it = it->next) {
        if (strcmp(articy_string(it, "CultureName"), language) == 0) {
            hs_json_int(hs_json_get(it, "ArticyLanguageId"), &number);
        }
    }
    return number;
}

static void take_language(ArticyProject *project, const char *wanted)
{
    HsBuffer known = {0};
    for (uint32_t i = 0; i < project->languages.list.count; i++) {
        const char *language = project->languages.list.at[i];
        if (hs_same_word(language, wanted)) {
            project->language = language;
        }
        hs_buffer_format(&known, "%s%s", known.length > 0 ? ", " : "", language);
    }
    if (!hs_same_word(project->language, wanted)) {
        articy_fail(project, "--lang: the export has no texts in '%s'; its languages: %s", wanted,
                    known.length > 0 ? known.text : "none are named");
    }
    hs_buffer_free(&known);
}

void articy_choose_language(ArticyProject *project)
{
    uint32_t counts[MAX_LANGUAGES] = {0};
    project->language = "";
    if (!count_texts(project, counts)) {
        return;
    }
    uint32_t most = 0;
    for (uint32_t i = 0; i < project->languages.list.count; i++) {
        const char *language = project->languages.list.at[i];
        if (counts[i] > most ||
            (counts[i] == most && age_of(project, language) < age_of(project, project->language))) {
            most = counts[i];
            project->language = language;
        }
    }
    if (project->options->language != NULL) {
        take_language(project, project->options->language);
    }
    // A MultiLanguageString variable starts at a key.
    for (uint32_t i = 0; i < project->flags.count; i++) {
        HearsayValue *start = &project->flags.at[i].value;
        if (start->type == HEARSAY_STRING) {
            ArticyText text = {.entry = articy_table_find(&project->texts, start->string)};
            start->string = text.entry ? articy_translated(text, project->language) : start->string;
        }
    }
}

bool articy_is_text_key(const ArticyObject *object, const char *text)
{
    size_t length = strlen(object->name);
    return length > 0 && strncmp(text, object->name, length) == 0 && text[length] == '.' &&
           text[length + 1] >= 'A' && strpbrk(text, " \r\n") == NULL;
}

ArticyText articy_text(ArticyProject *project, const ArticyObject *object, const cJSON *item)
{
    const char *key = hs_json_string(item);
    if (key == NULL || key[0] == '\0') {
        return (ArticyText){.text = ""};
    }
    ArticyText text = {key, articy_table_find(&project->texts, key), object, item};
    if (text.entry == NULL) {
        if (project->is_x && articy_is_text_key(object, key)) {
            articy_warn(project, object, item, "the export has no text for the key '%s'", key);
        }
        return text;
    }
    text.text = articy_translated(text, project->language);
    for (uint32_t i = 0; text.text[0] == '\0' && i < project->languages.list.count; i++) {
        const char *other = project->languages.list.at[i];
        text.text = articy_translated(text, other);
        if (text.text[0] != '\0' && articy_in_flow(object)) {
            articy_warn(project, object, item, "'%s' has no text in '%s', so '%s' stands in", key,
                        project->language, other);
        }
    }
    return text;
}

ArticyText articy_text_of(ArticyProject *project, const ArticyObject *object, const char *property)
{
    return articy_text(project, object, hs_json_get(object->properties, property));
}

static bool is_called(ArticyProject *project, const ArticyObject *object, const char *name)
{
    ArticyText shown = articy_text_of(project, object, "DisplayName");
    bool found = hs_same_word(object->name, name) || hs_same_word(object->id, name) ||
                 hs_same_word(shown.text, name);
    for (uint32_t i = 0; !found && i < project->languages.list.count; i++) {
        found = hs_same_word(articy_translated(shown, project->languages.list.at[i]), name);
    }
    return found && name[0] != '\0';
}

void articy_mark_hero(ArticyProject *project)
{
    const char *hero = project->options->hero;
    HsNames others = {0};
    bool found = hero == NULL;
    for (uint32_t i = 0; hero != NULL && i < project->objects.count; i++) {
        ArticyObject *object = &project->objects.at[i];
        // Without the definitions, a templated entity cannot be told from other objects.
        if (object->kind == ARTICY_ENTITY ||
            (object->kind == ARTICY_OTHER && object->definition == NULL)) {
            object->is_hero = is_called(project, object, hero);
            found = found || object->is_hero;
            hs_names_add(&others, object->name);
            hs_names_add(&others, articy_text_of(project, object, "DisplayName").text);
        }
    }
    if (!found) {
        articy_fail(project, "--hero: no entity has the display or technical name '%s'", hero);
        hs_suggest(project->problems, hs_names_nearest(&others, hero));
    }
    hs_names_free(&others);
}
