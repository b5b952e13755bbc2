// Any text as a line of an articy:draft X export, with its tokens and rich text. It may warn, but
// whatever is made of it must load.
#include "fuzz_articy.h"

#include "base/text.h"

// ' stands for ", and @ for the text.
static const char *const files[][2] = {
    {"manifest.json", "{'Settings': {'ExportVersion': '2.1'}, 'GlobalVariables': {'FileName': 'v'},"
                      " 'Packages': [{'Files': {'Objects': {'FileName': 'o'}}}]}"},
    {"v",
     "{'GlobalVariables': [{'Namespace': 'V', 'Variables': [{'Variable': 'n', 'Type': "
     "'Integer'}, {'Variable': 'on', 'Type': 'Boolean'}, {'Variable': 's', 'Type': 'String'}]}]}"},
    {"o",
     "{'Objects': [{'Type': 'Entity', 'Properties': {'Id': '0x1', 'TechnicalName': 'Ida'},"
     "  'Template': {'F': {'Rate': 2.5, 'Age': null, 'Me': '0x1'}}},"
     " {'Type': 'DialogueFragment', 'Properties': {'Id': '0x2', 'Speaker': '0x1', 'Text': @}}]}"},
};

enum { HEADER_SIZE = 20 };

static void put_number(HsBuffer *out, uint64_t number, int size)
{
    for (int i = 0; i < size; i++) {
        hs_buffer_char(out, (char)(number >> 8 * i));
    }
}

static void make_archive(HsBuffer *out, const char *text)
{
    HsBuffer body = {0};
    HsBuffer directory = {0};
    for (size_t i = 0; i < HS_COUNT(files); i++) {
        size_t start = body.length;
        for (const char *at = files[i][1]; *at != '\0'; at++) {
            if (*at == '@') {
                hs_buffer_json_string(&body, text);
            } else {
                hs_buffer_add(&body, *at == '\'' ? "\"" : at, 1);
            }
        }
        put_number(&directory, HEADER_SIZE + start, 8);
        put_number(&directory, body.length - start, 8);
        put_number(&directory, body.length - start, 8);
        put_number(&directory, strlen(files[i][0]) << 16, 4);
        hs_buffer_put(&directory, files[i][0]);
    }
    hs_buffer_add(out, "ADFA\1\0\0\0", 8);
    put_number(out, HS_COUNT(files), 4);
    put_number(out, HEADER_SIZE + body.length, 8);
    hs_buffer_add(out, body.text, body.length);
    hs_buffer_add(out, directory.text, directory.length);
    hs_buffer_free(&body);
    hs_buffer_free(&directory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HsBuffer text = {0};
    HsBuffer archive = {0};
    HsProblems problems = {0};
    hs_buffer_add(&text, size > 0 ? (const char *)data : "", size);
    make_archive(&archive, hs_buffer_text(&text));
    if (hs_is_utf8(hs_buffer_text(&text)) &&
        !fuzz_import(archive.text, archive.length, &problems)) {
        fprintf(stderr, "%s\n", hs_first_error(&problems));
        abort();
    }
    hs_problems_free(&problems);
    hs_buffer_free(&archive);
    hs_buffer_free(&text);
    return 0;
}
