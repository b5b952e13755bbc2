// Any text as an articy:expresso script and as a line's words. A script may warn, but whatever is
// made of it must load.
#include "fuzz_articy.h"

#include "base/text.h"

// ' stands for ", and @ for the script.
static const char project[] =
    "{'GlobalVariables': [{'Namespace': 'V', 'Variables': [{'Variable': 'n', 'Type': 'Integer'},"
    "  {'Variable': 'on', 'Type': 'Boolean'}, {'Variable': 's', 'Type': 'String'}]}],"
    " 'Packages': [{'Models': ["
    "  {'Type': 'Entity', 'Properties': {'Id': '0x1', 'TechnicalName': 'Ida'},"
    "   'Template': {'Mind': {'Mood': 2.0, 'Age': null}}},"
    "  {'Type': 'Condition', 'Properties': {'Id': '0x2', 'TechnicalName': 'Topics',"
    "   'Expression': @, 'OutputPins': [{'Id': '0x3', 'Connections': [{'TargetPin': '0x5'}]}]}},"
    "  {'Type': 'DialogueFragment', 'Properties': {'Id': '0x4', 'Speaker': '0x1', 'Text': @,"
    "   'InputPins': [{'Id': '0x5', 'Text': @}], 'OutputPins': [{'Id': '0x6', 'Text': @}]}}]}]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HsBuffer script = {0};
    HsBuffer export = {0};
    HsProblems problems = {0};
    hs_buffer_add(&script, size > 0 ? (const char *)data : "", size);
    for (const char *at = project; *at != '\0'; at++) {
        if (*at == '@') {
            hs_buffer_json_string(&export, hs_buffer_text(&script));
        } else {
            hs_buffer_add(&export, *at == '\'' ? "\"" : at, 1);
        }
    }
    if (hs_is_utf8(hs_buffer_text(&script)) &&
        !fuzz_import(export.text, export.length, &problems)) {
        fprintf(stderr, "%s\n", hs_first_error(&problems));
        abort();
    }
    hs_problems_free(&problems);
    hs_buffer_free(&export);
    hs_buffer_free(&script);
    return 0;
}
