#include "qa/template.h"

#include "base/text.h"
#include "qa/survey.h"

#include <string.h>

typedef struct {
    const HsStory *story;
    HsBuffer *out;
    HsProblems *problems;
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

// For a comment or a header field, which ends with its line. A backslash there could join lines.
static void put_on_one_line(HsBuffer *out, const char *text)
{
    while (*text != '\0') {
        uint32_t c = hs_utf8_next(&text);
        hs_buffer_code_point(out, hs_is_unprintable(c) || c == '\\' || c == '"' ? '_' : c);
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
    hs_buffer_put(out, "\n#. ");
    put_on_one_line(out, text->role);
    if (text->place.file != NULL) {
        hs_buffer_put(out, "\n#: ");
        put_on_one_line(out, hs_path_in_story(template->story, text->place.file));
        hs_buffer_format(out, ":%d", text->place.line);
    }
    hs_buffer_put(out, "\nmsgctxt \"");
    put_escaped(out, text->context);
    hs_buffer_put(out, "\"\nmsgid \"");
    put_escaped(out, text->text);
    hs_buffer_put(out, "\"\nmsgstr \"\"\n");
}

void hs_write_template(HsStory *story, HsBuffer *out, HsProblems *problems)
{
    hs_buffer_put(out, "# Written by `hearsay strings`. Keep each {EXPRESSION(...)} as it is.\n"
                       "msgid \"\"\n"
                       "msgstr \"\"\n"
                       "\"Project-Id-Version: ");
    put_on_one_line(out, story->title != NULL ? story->title : "Hearsay dialogue");
    hs_buffer_put(out, "\\n\"\n"
                       "\"PO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\\n\"\n"
                       "\"Last-Translator: \\n\"\n"
                       "\"Language-Team: \\n\"\n"
                       "\"Language: \\n\"\n"
                       "\"MIME-Version: 1.0\\n\"\n"
                       "\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                       "\"Content-Transfer-Encoding: 8bit\\n\"\n");
    out->failed |= !hs_each_text(story, put_entry, &(Template){story, out, problems});
}
