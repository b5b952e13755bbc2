#include "articy/write.h"

#include "articy/builtins.h"
#include "articy/objects.h"
#include "articy/speakers.h"
#include "articy/templates.h"
#include "articy/texts.h"
#include "articy/words.h"
#include "base/path.h"
#include "base/text.h"
#include "program/print.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const ArticyNode *node;
    ArticyText words, label; // `text` is "" if it has none.
    size_t offset;           // In the config.
} ArticyWritten;

static const char *words_of(ArticyProject *project, ArticyText text)
{
    return articy_words(project, text, text.text);
}

// ---- A .po file for each of the export's other languages ----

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
    const char *source = words_of(project, text);
    const char *translated = articy_translated(text, catalog->translation->language);
    catalog->translation->missing += translated[0] == '\0';
    add_field(out, "\nmsgctxt", articy_format(project, "%s/%s", catalog->config, node->id));
    add_field(out, "msgid", source);
    add_field(out, "msgstr", match_ends(project, source, articy_words(project, text, translated)));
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
        const char *words = words_of(project, it->words);
        if (it->label.text[0] != '\0' && strcmp(words_of(project, it->label), words) != 0) {
            add_entry(catalog, it->node, it->label);
        }
        if (words[0] != '\0') {
            add_entry(catalog, it->node, it->words);
        }
    }
    articy_have(project, !out->failed);
}

static void add_translations(ArticyProject *project, const ArticyWritten *list, uint32_t count,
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

// ---- The config ----

typedef struct {
    ArticyProject *project;
    const ArticyNodes *nodes;
    ArticyWritten *list;
    uint32_t count;
    HsBuffer *out;
    const char *comma; // What goes before the next field.
} Writer;

static const ArticyStep *step_of(const Writer *writer, const ArticyNode *node)
{
    return &writer->nodes->flow->steps.at[node->step];
}

static void add_key(Writer *writer, const char *key)
{
    hs_buffer_format(writer->out, "%s\n    ", writer->comma);
    hs_buffer_json_string(writer->out, key);
    hs_buffer_put(writer->out, ": ");
    writer->comma = ",";
}

static void add_string(Writer *writer, const char *key, const char *text)
{
    if (text != NULL && text[0] != '\0') {
        add_key(writer, key);
        hs_buffer_json_string(writer->out, text);
    }
}

static void add_bool(Writer *writer, const char *key, bool value)
{
    add_key(writer, key);
    hs_buffer_put(writer->out, value ? "true" : "false");
}

static const char *speaker_of(ArticyProject *project, const ArticyObject *line)
{
    const char *id = articy_string(line->properties, "Speaker");
    const ArticyObject *speaker = articy_by_id(project, id);
    if (speaker == NULL) {
        if (articy_is_set(id)) {
            articy_warn(project, line, NULL,
                        "its speaker %s is not in the export, so the narrator says it", id);
        }
        return HEARSAY_NARRATOR;
    }
    if (speaker->is_hero) {
        return HEARSAY_HERO;
    }
    const char *names[] = {articy_text_of(project, speaker, "DisplayName").text, speaker->name};
    for (size_t i = 0; i < HS_COUNT(names); i++) {
        if (names[i][0] != '\0' && !hs_same_word(names[i], HEARSAY_HERO) &&
            !hs_same_word(names[i], "SELF")) {
            return names[i];
        }
    }
    return speaker->id;
}

// The commands that keep seen counters and the speaker right at this node, or NULL.
static const char *counting(Writer *writer, const ArticyNode *node)
{
    const ArticyStep *step = step_of(writer, node);
    const ArticyFlow *flow = writer->nodes->flow;
    bool is_step = node->role == ARTICY_STEP;
    bool is_object = strcmp(node->id, step->object->id) == 0;
    HsBuffer out = {0};
    if (is_step && step->is_visit && step->object->counted && !is_object) {
        hs_buffer_format(&out, "; ADD_VISITED(%s)", step->object->id);
    }
    if (is_step && step->is_line && step->object->notes_speaker) {
        const ArticyObject *speaker =
            articy_by_id(writer->project, articy_string(step->object->properties, "Speaker"));
        hs_buffer_put(&out, "; SETSTR(" ARTICY_SPEAKER_FLAG ", ");
        hs_print_quoted(speaker != NULL ? articy_unique_name(writer->project, speaker) : "", &out);
        hs_buffer_char(&out, ')');
    }
    // Counters are copied at a line, at the end, or at an option that leads to neither.
    bool rests = step->is_line || step->edge_count == 0;
    uint32_t first = (is_step ? rests : node->is_option && !rests) ? step->copies : HS_NONE;
    for (uint32_t i = first; i != HS_NONE; i = flow->copies.at[i].next) {
        const ArticyObject *object = flow->copies.at[i].object;
        hs_buffer_format(&out, "; SETINT(%s, VISITS(%s)%s)",
                         articy_counter_flag(writer->project, object), object->id,
                         is_object && object == step->object ? " + 1" : "");
    }
    const char *text = out.text != NULL || out.failed ? articy_keep(writer->project, &out) : "";
    return text[0] != '\0' ? text + 2 : NULL;
}

static void add_commands(Writer *writer, const ArticyNode *node)
{
    const ArticyStep *step = step_of(writer, node);
    const char *extra = counting(writer, node);
    bool off = step->has_record && !step->record;
    if (node->role != ARTICY_STEP || (off && extra != NULL)) {
        add_string(writer, "WSFlagName", extra);
        return;
    }
    if (step->has_record) {
        add_bool(writer, "bRecordToWS", step->record);
    }
    add_string(writer, "WSFlagName", articy_then(writer->project, step->commands, extra));
}

// A template's own commands may be in any letter case.
static bool may_emit(const char *commands)
{
    while (*commands != '\0' && !hs_begins_with_word(commands, "EMIT")) {
        commands++;
    }
    return *commands != '\0';
}

static void add_step_fields(Writer *writer, const ArticyWritten *written)
{
    ArticyProject *project = writer->project;
    const ArticyNode *node = written->node;
    const ArticyStep *step = step_of(writer, node);
    if (written->words.text[0] != '\0' || written->label.text[0] != '\0') {
        const char *speaker = step->is_line     ? speaker_of(project, step->object)
                              : node->is_option ? HEARSAY_HERO
                                                : HEARSAY_NARRATOR;
        add_string(writer, "accept", speaker);
        add_string(writer, "label", words_of(project, written->label));
        add_string(writer, "words", words_of(project, written->words));
        if (node->is_option || strcmp(speaker, HEARSAY_HERO) == 0) {
            add_bool(writer, "option", node->is_option);
        }
    }
    add_string(writer, "NodeVisibilityCondition", step->condition);
    if (step->fallback) {
        add_bool(writer, "fallback", true);
    }
    add_commands(writer, node);
    // In format 2 a silent node that emits would be taken before its fork's menu is shown.
    if (project->format_2 && node->role == ARTICY_STEP && !step->is_line &&
        step->commands != NULL && may_emit(step->commands)) {
        add_bool(writer, "waits", false);
    }
    if (step->is_visit && (node->role == ARTICY_STEP || node->is_option)) {
        HsBuffer tags = {0};
        articy_tags(project, step->object, &tags);
        if (tags.length > 0) {
            add_key(writer, "tags");
            hs_buffer_put(writer->out, tags.text);
        }
        articy_have(project, !tags.failed);
        hs_buffer_free(&tags);
    }
}

static void add_ids(Writer *writer, const uint32_t *nodes, uint32_t count, const char *indent)
{
    hs_buffer_char(writer->out, '[');
    for (uint32_t i = 0; i < count; i++) {
        if (count > 1) {
            hs_buffer_format(writer->out, "%s\n%s  ", i > 0 ? "," : "", indent);
        }
        hs_buffer_json_string(writer->out, writer->nodes->list.at[nodes[i]].id);
    }
    hs_buffer_format(writer->out, "%s%s]", count > 1 ? "\n" : "", count > 1 ? indent : "");
}

static void add_node(Writer *writer, ArticyWritten *written)
{
    const ArticyNode *node = written->node;
    written->offset = writer->out->length;
    hs_buffer_put(writer->out, "  ");
    hs_buffer_json_string(writer->out, node->id);
    hs_buffer_put(writer->out, ": {");
    writer->comma = "";
    if (node->role != ARTICY_ENTRY) {
        add_step_fields(writer, written);
    }
    if (node->link_count > 0) {
        add_key(writer, "nextItems");
        add_ids(writer, &writer->nodes->links.at[node->first_link], node->link_count, "    ");
    }
    hs_buffer_put(writer->out, writer->comma[0] != '\0' ? "\n  },\n" : "},\n");
}

static void add_flags(Writer *writer)
{
    const ArticyProject *project = writer->project;
    uint32_t count = project->flags.count;
    const char **names = hs_alloc(NULL, (size_t)count + 1, sizeof *names);
    if (names == NULL) {
        articy_have(writer->project, false);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        names[i] = project->flag_names.list.at[i];
    }
    hs_sort_strings(names, count);
    hs_buffer_put(writer->out, "  \"$flags\": {");
    writer->comma = "";
    for (uint32_t i = 0; i < count; i++) {
        ArticyFlag flag = project->flags.at[hs_names_find(&project->flag_names, names[i])];
        if (flag.declared && flag.value.type == HEARSAY_BOOL) {
            add_bool(writer, names[i], flag.value.number != 0);
        } else if (flag.declared) {
            add_key(writer, names[i]);
            if (flag.value.type == HEARSAY_INT) {
                hs_buffer_format(writer->out, "%ld", (long)flag.value.number);
            } else {
                hs_buffer_json_string(writer->out, flag.value.string);
            }
        }
    }
    hs_buffer_put(writer->out, writer->comma[0] != '\0' ? "\n  }\n" : "}\n");
    hs_free(NULL, names);
}

// `entry` comes first, and technical names last.
static int compare_written(const void *left, const void *right)
{
    const ArticyNode *a = ((const ArticyWritten *)left)->node;
    const ArticyNode *b = ((const ArticyWritten *)right)->node;
    int by_role = (b->role == ARTICY_ENTRY) - (a->role == ARTICY_ENTRY);
    by_role = by_role != 0 ? by_role : (a->role == ARTICY_ALIAS) - (b->role == ARTICY_ALIAS);
    return by_role != 0 ? by_role : strcmp(a->id, b->id);
}

static ArticyWritten with_texts(Writer *writer, const ArticyNode *node)
{
    ArticyWritten written = {.node = node, .words.text = "", .label.text = ""};
    if (node->label.text != NULL) {
        written.label = node->label;
    } else if (node->role == ARTICY_STEP && step_of(writer, node)->is_line) {
        const ArticyObject *line = step_of(writer, node)->object;
        written.words = articy_text_of(writer->project, line, "Text");
        // Without any text it would be a silent node, which a look-ahead does not stop at.
        written.label = written.words.text[0] != '\0'
                            ? articy_text_of(writer->project, line, "MenuText")
                            : articy_menu_text(writer->project, line);
    }
    if (written.label.owner == NULL && node->step != HS_NONE) {
        written.label.owner = step_of(writer, node)->object;
    }
    return written;
}

// The object whose node is on that line of the config, or NULL.
static const ArticyObject *object_on_line(const Writer *writer, int line)
{
    const char *at = writer->out->text;
    for (; at != NULL && line > 1; line--) {
        at = strchr(at, '\n');
        at = at != NULL ? at + 1 : NULL;
    }
    const ArticyObject *object = NULL;
    for (const ArticyWritten *it = writer->list; at && it < writer->list + writer->count; it++) {
        if (it->node->step != HS_NONE && writer->out->text + it->offset <= at) {
            object = step_of(writer, it->node)->object;
        }
    }
    return object;
}

// What the library refuses is nearly always a template's own field, so errors point at the object.
static void report_refusal(Writer *writer, const HearsayWorld *world)
{
    HearsayProblem problem;
    int reported = 0;
    for (size_t i = 0; reported < 20 && hearsay_problem(world, i, &problem); i++) {
        const ArticyObject *object = problem.is_error ? object_on_line(writer, problem.line) : NULL;
        if (object != NULL) {
            hs_json_report(&object->file->json, HS_ERROR, object->model, "%s: %s",
                           articy_describe(writer->project, object), problem.message);
            reported++;
        }
    }
    if (reported == 0) {
        articy_fail(writer->project, "the result does not load: %s", hearsay_error(world));
    }
}

static void try_loading(Writer *writer, const HsArticyResult *result)
{
    HearsayWorld *world = hearsay_create(NULL);
    HearsaySource config = {.text = result->config.text, .file = writer->project->options->output};
    if (!articy_have(writer->project, world != NULL)) {
        return;
    }
    if (hearsay_load(world, &config, NULL) != HEARSAY_OK) {
        report_refusal(writer, world);
    }
    for (uint32_t i = 0; i < result->translations.count; i++) {
        const HsArticyTranslation *translation = &result->translations.at[i];
        HearsaySource po = {.text = translation->po.text, .file = translation->language};
        if (hearsay_set_translation(world, &po) != HEARSAY_OK) {
            articy_fail(writer->project, "a translation does not load: %s", hearsay_error(world));
        }
    }
    hearsay_destroy(world);
}

// One text that needs format 2, in any language, changes how all of them are escaped.
static void settle_format(const Writer *writer)
{
    ArticyProject *project = writer->project;
    for (uint32_t i = 0; i < 2 * writer->count && !project->format_2; i++) {
        ArticyText text = i % 2 == 0 ? writer->list[i / 2].words : writer->list[i / 2].label;
        words_of(project, text);
        for (uint32_t k = 0; k < project->languages.list.count; k++) {
            articy_words(project, text, articy_translated(text, project->languages.list.at[k]));
        }
    }
}

bool articy_write(const ArticyNodes *nodes, HsArticyResult *result)
{
    ArticyProject *project = nodes->project;
    Writer writer = {.project = project, .nodes = nodes, .out = &result->config};
    writer.list = hs_arena_alloc(&project->arena, nodes->list.count, sizeof *writer.list);
    if (writer.list == NULL) {
        return articy_have(project, false);
    }
    for (uint32_t i = 0; i < nodes->list.count; i++) {
        if (nodes->list.at[i].role != ARTICY_MERGED) {
            writer.list[writer.count++] = with_texts(&writer, &nodes->list.at[i]);
        }
    }
    qsort(writer.list, writer.count, sizeof *writer.list, compare_written);
    project->counts.nodes = writer.count;

    settle_format(&writer);
    hs_buffer_put(writer.out, project->format_2 ? "{\n  \"$format\": 2,\n" : "{\n");
    for (uint32_t i = 0; i < writer.count; i++) {
        add_node(&writer, &writer.list[i]);
        if (writer.out->length > HS_MAX_FILE_SIZE) {
            return articy_fail(project, "the config would pass %zu MB", HS_MAX_FILE_SIZE >> 20);
        }
    }
    // Texts in any language can bring further flags into use, so `$flags` comes last.
    add_translations(project, writer.list, writer.count, result);
    hs_buffer_put(writer.out, "  \"$entries\": ");
    add_ids(&writer, nodes->entries.at, nodes->entries.count, "  ");
    hs_buffer_put(writer.out, ",\n");
    add_flags(&writer);
    hs_buffer_put(writer.out, "}\n");
    if (articy_have(project, !writer.out->failed) && project->problems->errors == 0) {
        try_loading(&writer, result);
    }
    return project->problems->errors == 0;
}
