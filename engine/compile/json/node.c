#include "compile/json/node.h"

#include "base/text.h"
#include "compile/json/commands.h"
#include "compile/json/expression.h"
#include "program/value.h"

#include <stdio.h>

enum { CHECK_SKILL, CHECK_DICE, CHECK_DIFFICULTY, CHECK_FAIL, CHECK_RETRY };

typedef uint32_t Compile(HsCompiler *compiler, const char *text);

// What other dialogue formats call our fields.
static const HsJsonSynonym field_synonyms[] = {{"text", "words"},
                                               {"line", "words"},
                                               {"speaker", "accept"},
                                               {"character", "accept"},
                                               {"next", "nextItems"},
                                               {"goto", "nextItems"},
                                               {"choices", "nextItems"},
                                               {"if", "NodeVisibilityCondition"},
                                               {"condition", "NodeVisibilityCondition"},
                                               {"set", "WSFlagName"},
                                               {"commands", "WSFlagName"},
                                               {NULL, NULL}};

void hs_leave_out(HsLoader *loader, const cJSON *item)
{
    loader->broken = true;
    hs_add_lost_names(&loader->compiler.builder, hs_json_string(item));
    for (const cJSON *inner = item->child; inner != NULL; inner = inner->next) {
        hs_add_lost_names(&loader->compiler.builder, inner->string);
        hs_leave_out(loader, inner);
    }
}

HS_PRINTF(3, 4) static void node_error(HsLoader *loader, const cJSON *item, const char *format, ...)
{
    HsBuffer *message = &loader->compiler.scratch;
    hs_buffer_clear(message);
    hs_leave_out(loader, item);
    if (loader->compiler.node != HS_NONE) {
        hs_buffer_format(message, "node '%s': ",
                         hs_node_id(loader->compiler.builder.program, loader->compiler.node));
    }
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(message, format, args);
    va_end(args);
    hs_json_report(&loader->json, HS_ERROR, item, "%s", hs_buffer_text(message));
}

static void wrong_kind(HsLoader *loader, const cJSON *item, const char *wanted)
{
    node_error(loader, item, "'%s' must be %s, not %s", item->string, wanted, hs_json_kind(item));
}

// As hs_json_fields(). A misspelt field is only a warning, but it is left out all the same.
static void read_fields(HsLoader *loader, const cJSON *object, const char *const *names,
                        size_t count, const cJSON **fields)
{
    const HsProblems *problems = loader->json.problems;
    uint32_t before = problems->errors + problems->warnings;
    loader->json.synonyms = field_synonyms;
    hs_json_fields(&loader->json, object, names, count, fields);
    bool any = problems->errors + problems->warnings > before && loader->compiler.builder.for_tools;
    for (const cJSON *item = any ? object->child : NULL; item != NULL; item = item->next) {
        bool used = false;
        for (size_t i = 0; i < count; i++) {
            used |= fields[i] == item;
        }
        if (!used && hs_json_likely_field(&loader->json, item->string, names, count) != NULL) {
            hs_leave_out(loader, item);
        }
    }
}

// ---- Simple fields ----

static const char *read_string(HsLoader *loader, const cJSON *item)
{
    if (item != NULL && item->type != cJSON_String) {
        wrong_kind(loader, item, "a string");
    }
    return hs_json_string(item);
}

static bool read_bool(HsLoader *loader, const cJSON *item, bool value)
{
    if (item != NULL && !hs_json_bool(item, &value)) {
        node_error(loader, item, "'%s' must be true or false", item->string);
    }
    return value;
}

static uint32_t string_or_empty(HsLoader *loader, const char *text)
{
    return text != NULL ? hs_add_string(&loader->compiler.builder, text) : 0;
}

static uint32_t compile_field(HsLoader *loader, const cJSON *item, Compile *compile)
{
    const char *text = read_string(loader, item);
    if (text == NULL) {
        return HS_NONE;
    }
    loader->compiler.quote = hs_json_offset(item);
    uint32_t compiled = compile(&loader->compiler, text);
    if (loader->compiler.failed) {
        hs_leave_out(loader, item);
    }
    return compiled;
}

// An expression, or a JSON bool or number standing for itself.
static uint32_t read_expression(HsLoader *loader, const cJSON *item, Compile *compile)
{
    HearsayValue value;
    if (item == NULL || !hs_value_from_json(item, &value)) {
        if (item != NULL) {
            node_error(loader, item, "'%s' must be an expression or a 32-bit whole number",
                       item->string);
        }
        return HS_NONE;
    }
    if (value.type != HEARSAY_STRING) {
        hs_compiler_begin(&loader->compiler, "");
        return hs_add_constant(&loader->compiler, value.type, value.number);
    }
    bool blank = value.string[0] <= ' ' && value.string[strspn(value.string, " \t\r\n")] == '\0';
    return blank ? HS_NONE : compile_field(loader, item, compile);
}

static uint32_t read_text(HsLoader *loader, const cJSON *item, uint32_t *pieces)
{
    *pieces = compile_field(loader, item, hs_compile_text);
    return hs_json_string(item) != NULL ? hs_add_text(&loader->compiler.builder, item->valuestring)
                                        : 0;
}

static uint32_t read_tags(HsLoader *loader, const cJSON *item)
{
    if (item == NULL || item->type != cJSON_Object) {
        if (item != NULL) {
            wrong_kind(loader, item, "an object");
        }
        return 0;
    }
    hs_buffer_clear(&loader->compiler.scratch);
    hs_json_copy_text(&loader->json, item, &loader->compiler.scratch);
    if (loader->compiler.scratch.failed) {
        hs_out_of_memory(loader->json.problems);
    }
    return hs_add_text(&loader->compiler.builder, hs_buffer_text(&loader->compiler.scratch));
}

// ---- Links ----

// A whole number is an id too. NULL if the item is neither that nor a string.
static const char *id_text(const cJSON *item, char digits[16])
{
    int32_t number = 0;
    if (hs_json_string(item) != NULL || !hs_json_int(item, &number)) {
        return hs_json_string(item);
    }
    snprintf(digits, 16, "%ld", (long)number);
    return digits;
}

static void append_link(HsLoader *loader, const cJSON *item, const char *field)
{
    HsProgram *program = loader->compiler.builder.program;
    HsProblems *problems = loader->json.problems;
    char digits[16];
    const char *id = id_text(item, digits);
    uint32_t node = id != NULL ? hs_names_find(&program->ids, id) : HS_NONE;
    if (id == NULL) {
        node_error(loader, item, "'%s' holds ids, not %s", field, hs_json_kind(item));
    } else if (node == HS_NONE) {
        node_error(loader, item, "unknown id '%s' in '%s'", id, field);
        hs_suggest_node(&loader->compiler, id);
    } else if (!HS_PUSH(loader->compiler.builder.allocator, program->links, node)) {
        hs_out_of_memory(problems);
    }
}

HsList hs_load_links(HsLoader *loader, const cJSON *item, const char *field)
{
    uint32_t first = loader->compiler.builder.program->links.count;
    if (item != NULL && item->type != cJSON_Array) {
        append_link(loader, item, field);
    } else if (item != NULL) {
        for (const cJSON *id = item->child; id != NULL; id = id->next) {
            append_link(loader, id, field);
        }
    }
    return (HsList){first, loader->compiler.builder.program->links.count - first};
}

// ---- Checks ----

static uint32_t read_dice(HsLoader *loader, const cJSON *check, const cJSON *item)
{
    const char *text = read_string(loader, item);
    int count = 2;
    int sides = 6;
    if (text != NULL && !hs_parse_dice(text, &count, &sides)) {
        node_error(loader, item,
                   "'%s' is not dice such as \"2d6\" or \"d20\"; the limit is %d dice, %d sides "
                   "and a highest total of %d",
                   text, HS_MAX_DICE, HS_MAX_SIDES, HS_MAX_DICE_TOTAL);
        return HS_NONE;
    }
    uint32_t dice = hs_add_dice(&loader->compiler.builder, count, sides);
    if (dice == HS_NONE && !loader->json.problems->out_of_memory) {
        node_error(loader, check, "the config is past the limit of %d kinds of dice",
                   HS_MAX_DICE_KINDS);
    }
    return dice;
}

static HsRetry read_retry(HsLoader *loader, const cJSON *item)
{
    if (hs_json_string(item) != NULL && hs_same_word(item->valuestring, "always")) {
        return HS_RETRY_ALWAYS;
    }
    bool retry = false;
    if (item != NULL && !hs_json_bool(item, &retry)) {
        node_error(loader, item, "'retry' must be false, true or \"always\"");
    }
    return retry ? HS_RETRY_UNTIL_PASSED : HS_RETRY_NEVER;
}

static bool read_check(HsLoader *loader, const cJSON *item, HsCheck *check)
{
    if (item->type != cJSON_Object) {
        wrong_kind(loader, item, "an object such as {\"difficulty\": 8}");
        return false;
    }
    const cJSON *fields[HS_CHECK_FIELD_COUNT];
    read_fields(loader, item, hs_check_fields, HS_CHECK_FIELD_COUNT, fields);
    check->skill = compile_field(loader, fields[CHECK_SKILL], hs_compile_skill);
    check->dice = read_dice(loader, item, fields[CHECK_DICE]);
    check->fail = hs_load_links(loader, fields[CHECK_FAIL], "fail");
    check->retry = read_retry(loader, fields[CHECK_RETRY]);
    uint32_t errors = loader->json.problems->errors;
    check->difficulty = read_expression(loader, fields[CHECK_DIFFICULTY], hs_compile_number);
    if (check->difficulty == HS_NONE) {
        if (loader->json.problems->errors == errors) {
            node_error(loader, item, "a check needs a 'difficulty'");
        }
        // A stand-in keeps the `fail` list in view for whoever goes on looking for problems.
        hs_compiler_begin(&loader->compiler, "");
        check->difficulty = hs_add_constant(&loader->compiler, HEARSAY_INT, 0);
    }
    return check->difficulty != HS_NONE;
}

// ---- Format 2 ----

static void read_call(HsLoader *loader, const cJSON *item, HsNode *node, HsExtra *extra)
{
    HsBuilder *builder = &loader->compiler.builder;
    const char *target = read_string(loader, item);
    if (target == NULL) {
        return;
    }
    const char *slash = strrchr(target, '/');
    if (slash == NULL && hs_names_find(&builder->program->ids, target) == HS_NONE) {
        node_error(loader, item, "unknown id '%s' in 'call'", target);
        hs_suggest_node(&loader->compiler, target);
    } else if (slash == target || (slash != NULL && slash[1] == '\0')) {
        node_error(loader, item, "'call' must be \"node\" or \"config/node\"");
    } else {
        extra->call = hs_add_expr(builder, HS_STRING, HEARSAY_STRING,
                                  (int32_t)hs_add_string(builder, target));
        node->traits |= HS_CALLS;
    }
}

static void read_pick(HsLoader *loader, const cJSON *item, HsNode *node, HsExtra *extra)
{
    const char *way = read_string(loader, item);
    if (way == NULL) {
        return;
    }
    extra->pick = hs_same_word(way, "random")  ? HS_PICK_RANDOM
                  : hs_same_word(way, "cycle") ? HS_PICK_CYCLE
                                               : HS_PICK_FIRST;
    node->traits |= extra->pick != HS_PICK_FIRST ? HS_PICKS : 0;
    if (extra->pick == HS_PICK_FIRST) {
        node_error(loader, item, "'pick' must be \"random\" or \"cycle\", not '%s'", way);
    }
}

static void add_alias(HsLoader *loader, const cJSON *item)
{
    HsBuilder *builder = &loader->compiler.builder;
    HsProgram *program = builder->program;
    char digits[16];
    const char *id = id_text(item, digits);
    uint32_t other = id != NULL ? hs_find_id(program, id) : HS_NONE;
    if (id == NULL || id[0] == '\0' || id[0] == '$' || strchr(id, '/') != NULL) {
        node_error(loader, item, "'was' holds the ids that this node used to have");
    } else if (other != HS_NONE && other != loader->compiler.node) {
        node_error(loader, item, "'was' cannot have '%s', which already means node '%s'", id,
                   hs_node_id(program, other));
    } else if (other == HS_NONE &&
               (!HS_PUSH(builder->allocator, program->alias_nodes, loader->compiler.node) ||
                hs_names_add(&program->aliases, id) == HS_NONE)) {
        hs_out_of_memory(builder->problems);
    }
}

static void read_new_fields(HsLoader *loader, const cJSON *const *fields, HsNode *node,
                            HsExtra *extra)
{
    const cJSON *was = fields[HS_FIELD_WAS];
    for (int i = HS_FIELD_CALL; !loader->compiler.format_2 && i < HS_FIELD_COUNT; i++) {
        if (fields[i] != NULL) {
            hs_source_report(loader->json.source, loader->json.problems, HS_WARNING,
                             hs_json_key_offset(&loader->json, fields[i]),
                             "unknown field '%s' in format 1; add \"$format\": 2 to use it",
                             fields[i]->string);
            hs_leave_out(loader, fields[i]);
        }
    }
    if (loader->compiler.format_2) {
        read_call(loader, fields[HS_FIELD_CALL], node, extra);
        read_pick(loader, fields[HS_FIELD_PICK], node, extra);
        for (const cJSON *id = cJSON_IsArray(was) ? was->child : was; id != NULL;
             id = id != was ? id->next : NULL) {
            add_alias(loader, id);
        }
    }
}

static bool node_emits(const HsProgram *program, const HsNode *node)
{
    const HsCommand *commands = program->code.commands.at;
    uint32_t i = node->commands;
    while (i != HS_NONE && commands[i].verb != HS_EMIT) {
        i = commands[i].last ? HS_NONE : i + 1;
    }
    return i != HS_NONE;
}

// ---- The node ----

// Forgives letter case and stray spaces, which would otherwise make a new speaker without a word.
static bool is_keyword(const char *text, const char *keyword)
{
    text += strspn(text, " \t");
    if (!hs_begins_with_word(text, keyword)) {
        return false;
    }
    text += strlen(keyword);
    return text[strspn(text, " \t")] == '\0';
}

// Returns whether the hero says it.
static bool read_speaker(HsLoader *loader, const cJSON *item, HsNode *node)
{
    const char *name = read_string(loader, item);
    if (name == NULL || is_keyword(name, "SELF")) {
        return false;
    }
    bool hero = is_keyword(name, HEARSAY_HERO);
    bool narrator = is_keyword(name, HEARSAY_NARRATOR);
    node->speaker = string_or_empty(loader, hero       ? HEARSAY_HERO
                                            : narrator ? HEARSAY_NARRATOR
                                                       : name);
    return hero;
}

static void read_commands(HsLoader *loader, const cJSON *const *fields, HsNode *node)
{
    bool record = read_bool(loader, fields[HS_FIELD_RECORD], true);
    if (record) {
        node->commands = compile_field(loader, fields[HS_FIELD_COMMANDS], hs_compile_commands);
    } else if (read_string(loader, fields[HS_FIELD_COMMANDS]) != NULL) {
        node->traits |= HS_COMMANDS_OFF;
    }
}

static void reject_option_fields(HsLoader *loader, const cJSON *const *fields, uint32_t traits)
{
    const cJSON *misplaced[] = {fields[HS_FIELD_CHECK], fields[HS_FIELD_ENABLED_IF],
                                (traits & HS_IS_FOOTNOTE) != 0 ? fields[HS_FIELD_FOOTNOTE] : NULL};
    for (size_t i = 0; i < HS_COUNT(misplaced); i++) {
        if (misplaced[i] != NULL) {
            node_error(loader, misplaced[i], "'%s' is only for an option: %s", misplaced[i]->string,
                       (traits & HS_IS_LINE) != 0 ? "make this a HERO line, or set \"option\": true"
                                                  : "this node has no 'words' or 'label'");
        }
    }
}

static void read_traits(HsLoader *loader, const cJSON *const *fields, HsNode *node, HsExtra *extra)
{
    bool hero = read_speaker(loader, fields[HS_FIELD_ACCEPT], node);
    bool line = fields[HS_FIELD_WORDS] != NULL || fields[HS_FIELD_LABEL] != NULL;
    bool footnote = read_bool(loader, fields[HS_FIELD_FOOTNOTE], false);
    bool option = read_bool(loader, fields[HS_FIELD_OPTION], hero || footnote) && line;
    const cJSON *check = fields[HS_FIELD_CHECK];
    unsigned traits = (line ? HS_IS_LINE : 0) | (option ? HS_IS_OPTION : 0) |
                      (footnote ? HS_IS_FOOTNOTE : 0) | (extra->ending != 0 ? HS_HAS_ENDING : 0);
    traits |= read_bool(loader, fields[HS_FIELD_ONCE], false) ? HS_IS_ONCE : 0;
    traits |= read_bool(loader, fields[HS_FIELD_FALLBACK], false) ? HS_IS_FALLBACK : 0;
    traits |= check != NULL && read_check(loader, check, &extra->check) ? HS_HAS_CHECK : 0;
    if (!line && extra->ending == 0 && extra->call == HS_NONE && node->next.count > 0) {
        bool waits = loader->compiler.format_2 && read_bool(loader, fields[HS_FIELD_WAITS], true) &&
                     node_emits(loader->compiler.builder.program, node);
        traits |= HS_IS_TRANSPARENT | (waits ? HS_WAITS : 0);
    }
    node->traits |= (uint16_t)traits;
    if (!option) {
        reject_option_fields(loader, fields, node->traits);
    }
}

static void keep_place(HsLoader *loader, HsField field, size_t offset)
{
    HsPlace at = hs_source_place(loader->json.source, offset);
    hs_add_place(&loader->compiler.builder, field,
                 (HsOrigin){loader->compiler.node, at.line, at.column});
}

// In file order, so that the source's cursor only moves forward.
static void keep_field_places(HsLoader *loader, const cJSON *object, const cJSON *const *fields,
                              size_t key_offset)
{
    keep_place(loader, HS_FIELD_ID, key_offset);
    for (const cJSON *item = object != NULL ? object->child : NULL; item != NULL;
         item = item->next) {
        for (int field = 0; field < HS_FIELD_COUNT; field++) {
            if (fields[field] == item) {
                keep_place(loader, (HsField)field, hs_json_offset(item));
                break;
            }
        }
    }
}

void hs_load_node(HsLoader *loader, const cJSON *object, size_t key_offset)
{
    HsBuilder *builder = &loader->compiler.builder;
    loader->compiler.node = builder->program->nodes.count;
    loader->broken = false;
    if (object != NULL && object->type != cJSON_Object) {
        node_error(loader, object, "a node must be an object, not %s", hs_json_kind(object));
    }
    const cJSON *fields[HS_FIELD_COUNT];
    read_fields(loader, object, hs_node_fields, HS_FIELD_COUNT, fields);
    if (builder->for_tools) {
        keep_field_places(loader, object, fields, key_offset);
    }
    HsNode node = {.commands = HS_NONE};
    HsExtra extra = hs_empty_extra();
    node.words = read_text(loader, fields[HS_FIELD_WORDS], &extra.words_pieces);
    extra.label = read_text(loader, fields[HS_FIELD_LABEL], &extra.label_pieces);
    node.next = hs_load_links(loader, fields[HS_FIELD_NEXT], "nextItems");
    node.condition = read_expression(loader, fields[HS_FIELD_CONDITION], hs_compile_condition);
    extra.enabled_if = read_expression(loader, fields[HS_FIELD_ENABLED_IF], hs_compile_condition);
    extra.ending = string_or_empty(loader, read_string(loader, fields[HS_FIELD_ENDING]));
    extra.tags = read_tags(loader, fields[HS_FIELD_TAGS]);
    read_commands(loader, fields, &node);
    read_new_fields(loader, fields, &node, &extra);
    read_traits(loader, fields, &node, &extra);
    node.traits |= loader->broken ? HS_IS_BROKEN : 0;
    hs_add_node(builder, node, &extra);
    loader->compiler.node = HS_NONE;
}
