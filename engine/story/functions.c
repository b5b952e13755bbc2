#include "story/functions.h"

#include "program/syntax.h"
#include "program/value.h"

const HsHostFunction *hs_find_function(const HsStory *story, const char *name)
{
    for (uint32_t i = 0; i < story->host_functions.count; i++) {
        if (strcmp(story->host_functions.at[i].name, name) == 0) {
            return &story->host_functions.at[i];
        }
    }
    return NULL;
}

void hs_write_call(HsBuffer *out, const HearsayEvent *call)
{
    hs_buffer_format(out, "%s(", call->name);
    for (size_t i = 0; i < call->count; i++) {
        hs_buffer_put(out, i > 0 ? ", " : "");
        hs_value_to_json(out, call->values[i]);
    }
    hs_buffer_char(out, ')');
}

// ---- Answering ----

static bool answer_call(void *user, const HearsayEvent *call, HearsayValue *result)
{
    const HsStory *story = user;
    const HsHostFunction *listed = hs_find_function(story, call->name);
    *result = listed != NULL ? listed->values.at[0] : *result;
    HsBuffer written = {0};
    if (story->answers.count > 0) {
        hs_write_call(&written, call);
    }
    for (uint32_t i = 0; i < story->answers.count; i++) {
        const HsAnswer *answer = &story->answers.at[i];
        if (strcmp(answer->call, call->name) == 0 ||
            strcmp(answer->call, hs_buffer_text(&written)) == 0) {
            *result = answer->value;
        }
    }
    bool answered = !written.failed;
    hs_buffer_free(&written);
    return answered;
}

bool hs_define_functions(HsStory *story)
{
    bool good = hearsay_define(story->world, NULL, answer_call, story) == HEARSAY_OK;
    // With no function of its own, a name still goes to the one above.
    for (uint32_t i = 0; good && i < story->host_functions.count; i++) {
        good = hearsay_define(story->world, story->host_functions.at[i].name, NULL, NULL) ==
               HEARSAY_OK;
    }
    return good;
}

void hs_check_functions(HsStory *story, HsProblems *problems)
{
    HsNames listed = {0};
    HsNames warned = {0};
    for (uint32_t i = 0; i < story->host_functions.count; i++) {
        hs_check_memory(problems,
                        hs_names_add(&listed, story->host_functions.at[i].name) != HS_NONE);
    }
    for (uint32_t i = 0; i < hs_program_count(story->world); i++) {
        const HsProgram *config = hs_program_at(story->world, i);
        for (uint32_t k = 0; k < config->function_uses.count; k++) {
            HsFunctionUse use = config->function_uses.at[k];
            const char *name = hs_program_string(config, use.name);
            if (hs_names_find(&listed, name) != HS_NONE ||
                hs_names_find(&warned, name) != HS_NONE) {
                continue;
            }
            hs_report(problems, HS_WARNING, hs_origin_place(config, use.origin),
                      "host function '%s' is not in the story's 'hostFunctions', so it gives "
                      "false, 0 or \"\"",
                      name);
            hs_suggest(problems, hs_likely_name(problems, &listed, name));
            hs_check_memory(problems,
                            hs_names_add(&warned, name) != HS_NONE &&
                                hearsay_define(story->world, name, NULL, NULL) == HEARSAY_OK);
        }
    }
    hs_names_free(&listed);
    hs_names_free(&warned);
}

// ---- A route's answers ----

static void free_answer(HsAnswer answer)
{
    hs_free(NULL, answer.call);
    hs_free(NULL, (void *)answer.value.string);
}

void hs_forget_answers(HsStory *story)
{
    while (story->answers.count > 0) {
        free_answer(story->answers.at[--story->answers.count]);
    }
}

// It replaces the answer to the same call, and a bare name those to all its calls.
static bool keep_answer(HsStory *story, const char *call, HearsayValue value)
{
    size_t length = strlen(call);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < story->answers.count; i++) {
        HsAnswer old = story->answers.at[i];
        if (strncmp(old.call, call, length) == 0 &&
            (old.call[length] == '\0' || old.call[length] == '(')) {
            free_answer(old);
        } else {
            story->answers.at[kept++] = old;
        }
    }
    story->answers.count = kept;
    HsAnswer answer = {hs_copy_string(NULL, call),
                       {value.type, value.number, hs_copy_string(NULL, value.string)}};
    bool good =
        answer.call != NULL && answer.value.string != NULL && HS_PUSH(NULL, story->answers, answer);
    if (!good) {
        free_answer(answer);
    }
    hs_touch_world(story->world);
    return good;
}

// Just past the bracket that closes the call, or NULL.
static const char *end_of_arguments(const char *at)
{
    for (bool quoted = false; *at != '\0'; at++) {
        if (*at == ')' && !quoted) {
            return at + 1;
        }
        quoted ^= *at == '"';
        at += quoted && at[0] == '\\' && at[1] != '\0';
    }
    return NULL;
}

// `list` holds the call's values, and then its answer.
static const char *read_answer(HsStory *story, const char *name, bool has_arguments,
                               const cJSON *list)
{
    HearsayValue values[HS_MAX_ARGUMENTS + 1];
    size_t count = 0;
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        if (count == HS_COUNT(values) || !hs_any_value_from_json(item, &values[count++])) {
            return "a value must be true, false, a number or a string in double quotes";
        }
    }
    if (count == 0 || (count > 1 && !has_arguments)) {
        return "it needs one answer";
    }
    HsBuffer call = {0};
    hs_write_call(&call, &(HearsayEvent){name, values, count - 1});
    bool kept =
        !call.failed && keep_answer(story, has_arguments ? call.text : name, values[count - 1]);
    hs_buffer_free(&call);
    return kept ? NULL : "out of memory";
}

const char *hs_give_answer(HsStory *story, const char *text)
{
    size_t length = hs_name_length(text);
    bool has_arguments = text[length] == '(';
    const char *value = has_arguments ? end_of_arguments(text + length) : text + length;
    if (length == 0 || value == NULL || value[strspn(value, " \t")] == '\0') {
        return "write `answer NAME VALUE` or `answer NAME(VALUES) VALUE`";
    }
    // Both parts are read as one JSON list.
    const char *first = has_arguments ? text + length + 1 + strspn(text + length + 1, " ") : value;
    int size = has_arguments ? (int)(value - 1 - first) : 0;
    HsBuffer list = {0};
    HsBuffer name = {0};
    hs_buffer_format(&list, "[%.*s%s%s]", size, first, size > 0 ? "," : "", value);
    hs_buffer_add(&name, text, length);
    HsProblems ignored = {0};
    HsSource source = {0};
    HsJson json = {.source = &source, .problems = &ignored};
    const char *fault =
        !hs_is_function_defined(story->world, hs_buffer_text(&name))
            ? "the story has no host function of that name"
        : hs_source_open(&source, "", list.text, list.length, &ignored) && hs_json_parse(&json)
            ? read_answer(story, name.text, has_arguments, json.root)
            : "a value must be true, false, a number or a string in double quotes";
    hs_json_close(&json);
    hs_source_close(&source);
    hs_problems_free(&ignored);
    hs_buffer_free(&list);
    hs_buffer_free(&name);
    return fault;
}

void hs_write_answers(const HsStory *story, HsBuffer *out)
{
    HsBuffer text = {0};
    hs_buffer_char(out, '[');
    for (uint32_t i = 0; i < story->answers.count; i++) {
        hs_buffer_cut(&text, 0);
        hs_buffer_format(&text, "%s ", story->answers.at[i].call);
        hs_value_to_json(&text, story->answers.at[i].value);
        hs_buffer_put(out, i > 0 ? ", " : "");
        hs_buffer_json_string(out, hs_buffer_text(&text));
    }
    hs_buffer_char(out, ']');
    out->failed |= text.failed;
    hs_buffer_free(&text);
}
