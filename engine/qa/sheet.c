#include "qa/sheet.h"

#include "base/text.h"
#include "program/markup.h"
#include "program/phrase.h"
#include "qa/cast.h"

typedef struct {
    const HsStory *story;
    HsCast cast;
    HsBuffer *out;
    HsBuffer id, speaker, text, previous, tags;
} Sheet;

// A spreadsheet would run it as a formula, or turn it into a number or a date.
static bool needs_guard(const char *text)
{
    if (strpbrk(text, "0123456789") != NULL && text[strspn(text, "0123456789.,:/-%$()")] == '\0') {
        return true;
    }
    uint32_t c = hs_utf8_next(&text);
    while (c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == 0xA0 || c == 0x3000) {
        c = hs_utf8_next(&text);
    }
    c -= c > 0xFF00 && c < 0xFF5F ? 0xFF00 - ' ' : 0; // Full-width signs count too.
    return c == '=' || c == '+' || c == '-' || c == '@';
}

static void put_cell(HsBuffer *out, const char *text, const char *after)
{
    bool is_empty = text[0] == '\0';
    hs_buffer_put(out, is_empty ? "" : needs_guard(text) ? "\"'" : "\"");
    while (*text != '\0') {
        uint32_t c = hs_utf8_next(&text);
        hs_buffer_put(out, c == '"' ? "\"" : "");
        if (c != '\r' || *text != '\n') {
            hs_buffer_code_point(out, c == '\t'                           ? ' '
                                      : c != '\n' && hs_is_unprintable(c) ? HS_BAD_CHARACTER
                                                                          : c);
        }
    }
    hs_buffer_put(out, is_empty ? "" : "\"");
    hs_buffer_put(out, after);
}

// Such as "mood: sad; loud".
static void put_tags(const HsProgram *config, uint32_t node, HsBuffer *out)
{
    uint32_t written = hs_node_extra(config, node)->tags;
    cJSON *tags = written != 0 ? cJSON_Parse(config->text.at + written) : NULL;
    out->failed |= written != 0 && tags == NULL;
    for (const cJSON *tag = tags != NULL ? tags->child : NULL; tag != NULL; tag = tag->next) {
        hs_buffer_format(out, "%s%s", tag != tags->child ? "; " : "", tag->string);
        if (cJSON_IsString(tag)) {
            hs_buffer_format(out, ": %s", tag->valuestring);
        } else if (!cJSON_IsTrue(tag)) {
            char *value = cJSON_PrintUnformatted(tag);
            out->failed |= value == NULL;
            hs_buffer_format(out, ": %s", value != NULL ? value : "");
            cJSON_free(value);
        }
    }
    cJSON_Delete(tags);
}

static void describe_line(Sheet *sheet, const HsOriginal *line)
{
    const HsProgram *config = line->program;
    HsBuffer *cells[] = {&sheet->id, &sheet->speaker, &sheet->text, &sheet->previous, &sheet->tags};
    for (size_t i = 0; i < HS_COUNT(cells); i++) {
        hs_buffer_cut(cells[i], 0);
    }
    hs_buffer_format(&sheet->id, "%s/%s", config->name, hs_node_id(config, line->node));
    if (hs_node_is(config, line->node, HS_NAMES_SPEAKER)) {
        hs_split_speaker(line->text, &sheet->speaker, &sheet->text);
    } else {
        hs_buffer_put(&sheet->text, line->text);
    }
    hs_put_previous_line(&sheet->cast, config, line->node, &sheet->previous);
    put_tags(config, line->node, &sheet->tags);
    for (size_t i = 0; i < HS_COUNT(cells); i++) {
        sheet->out->failed |= cells[i]->failed;
    }
}

// A row for each who may say it, so that filtering by speaker gives an actor's whole part.
static void put_rows(Sheet *sheet, const HsProgram *config, uint32_t node)
{
    bool is_label = hs_node_words(config, node)[0] == '\0';
    bool is_option = hs_node_is(config, node, HS_IS_OPTION);
    HsOriginal line = hs_original(config, node, is_label);
    if (line.text[0] == '\0' || hs_node_extra(config, node)->shadows != 0) {
        return;
    }
    describe_line(sheet, &line);
    HsVoices voices = hs_voices(&sheet->cast, config, node);
    for (uint32_t i = 0; i < voices.count; i++) {
        HsBuffer *out = sheet->out;
        const char *speaker =
            sheet->speaker.length > 0 && !is_option ? sheet->speaker.text : voices.names[i];
        put_cell(out, hs_buffer_text(&sheet->id), ",");
        put_cell(out, hs_speaker_meant(sheet->story, speaker), ",");
        put_cell(out, hs_buffer_text(&sheet->text), ",");
        put_cell(out, hs_buffer_text(&sheet->previous), ",");
        put_cell(out, hs_buffer_text(&sheet->tags), ",");
        put_cell(out, hs_text_varies(&line) ? "yes" : "", ",");
        put_cell(out, is_label ? "menu only" : is_option ? "option" : "line", "\r\n");
    }
}

void hs_write_sheet(const HsStory *story, HsBuffer *out)
{
    Sheet sheet = {.story = story, .out = out};
    hs_buffer_put(out, HS_SHEET_HEADER);
    out->failed |= !hs_cast_build(&sheet.cast, story);
    for (uint32_t i = 0; i < hs_program_count(story->world) && !out->failed; i++) {
        const HsProgram *config = hs_program_at(story->world, i);
        for (uint32_t node = 0; node < config->nodes.count; node++) {
            put_rows(&sheet, config, node);
        }
    }
    HsBuffer *cells[] = {&sheet.id, &sheet.speaker, &sheet.text, &sheet.previous, &sheet.tags};
    for (size_t i = 0; i < HS_COUNT(cells); i++) {
        hs_buffer_free(cells[i]);
    }
    hs_cast_free(&sheet.cast);
}
