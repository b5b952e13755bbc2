// A config's ids are read first, so that links can point forward, and then one node at a time. Only
// one node's JSON tree exists at once, which keeps loading fast and its peak memory low.
#include "compile/json/config.h"

#include "base/path.h"
#include "base/text.h"
#include "compile/json/commands.h"
#include "compile/json/expression.h"
#include "compile/json/names.h"
#include "compile/json/node.h"
#include "program/value.h"

static const char *const setting_keys[] = {"$format", "$name", "$entries", "$flags"};
enum { SETTING_FORMAT, SETTING_NAME, SETTING_ENTRIES, SETTING_FLAGS, SETTING_COUNT };

typedef struct {
    HsLoader loader;
    HsProgram *program;
    HsBuffer key;
    HS_ARRAY(uint32_t) members; // For each node, its member of the JSON object.
    cJSON *settings[SETTING_COUNT];
} ConfigReader;

// ---- Keys ----

static void key_error(ConfigReader *reader, uint32_t member, const char *before, const char *after)
{
    HsJson *json = &reader->loader.json;
    hs_source_report(json->source, json->problems, HS_ERROR, json->members.at[member].key,
                     "%s '%s'%s", before, reader->key.text, after);
}

static void read_setting(ConfigReader *reader, uint32_t member)
{
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (!hs_same_word(reader->key.text, setting_keys[i])) {
            continue;
        }
        if (reader->settings[i] != NULL) {
            key_error(reader, member, "duplicate key", "");
        } else {
            reader->settings[i] = hs_json_member_value(&reader->loader.json, member);
        }
    }
}

static void leave_out_duplicate(ConfigReader *reader, uint32_t member)
{
    key_error(reader, member, "duplicate id", ": this key is already a node");
    cJSON *node = hs_json_member_value(&reader->loader.json, member);
    if (node != NULL) {
        hs_leave_out(&reader->loader, node);
    }
    cJSON_Delete(node);
}

static void read_id(ConfigReader *reader, uint32_t member)
{
    const char *id = reader->key.text;
    if (strchr(id, '/') != NULL) {
        key_error(reader, member, "the id", " has a '/', which separates an entity from its node");
    } else if (id[0] == '\0') {
        key_error(reader, member, "the id", " is empty");
    }
    uint32_t node = hs_names_add(&reader->program->ids, id);
    if (node == HS_NONE) {
        hs_out_of_memory(reader->loader.json.problems);
    } else if (node < reader->members.count) {
        leave_out_duplicate(reader, member);
    } else {
        reader->members.at[reader->members.count++] = member;
        reader->program->has_barks |= strncmp(id, "on_", 3) == 0;
    }
}

static bool read_keys(ConfigReader *reader)
{
    HsJson *json = &reader->loader.json;
    uint32_t count = json->members.count;
    if (!hs_json_is_object(json)) {
        hs_json_report(json, HS_ERROR, NULL, "a config must be a JSON object from node id to node");
        return false;
    }
    if (count > HS_MAX_NODES) {
        hs_json_report(json, HS_UNREADABLE, NULL, "the config is too large: the limit is %u nodes",
                       HS_MAX_NODES);
        return false;
    }
    if (!HS_RESERVE(json->allocator, reader->members, count) ||
        !HS_RESERVE(json->allocator, reader->program->nodes, count) ||
        !hs_names_reserve(&reader->program->ids, count)) {
        return hs_out_of_memory(json->problems);
    }
    for (uint32_t i = 0; i < count && hs_json_member_key(json, i, &reader->key); i++) {
        if (reader->key.text[0] == '$') {
            read_setting(reader, i);
        } else {
            read_id(reader, i);
        }
    }
    return !json->problems->out_of_memory;
}

// ---- Settings ----

static const cJSON *setting(const ConfigReader *reader, int which)
{
    const cJSON *item = reader->settings[which];
    const char *text = hs_json_string(item);
    return cJSON_IsNull(item) || (text != NULL && text[0] == '\0') ? NULL : item;
}

static HsOrigin origin_of(ConfigReader *reader, const cJSON *item)
{
    HsPlace place = hs_json_place(&reader->loader.json, item);
    return (HsOrigin){HS_NONE, place.line, place.column};
}

static void start_flag(ConfigReader *reader, const cJSON *item, HearsayValue value)
{
    HsCompiler *compiler = &reader->loader.compiler;
    uint32_t number = hs_flag_symbol(compiler, item->string);
    if (number == HS_NONE) {
        return;
    }
    HsFlagSymbol *flag = &reader->program->flags.at[number];
    if (flag->type != HEARSAY_NONE && !hs_convert_text(&value, flag->type)) {
        hs_buffer_clear(&compiler->scratch);
        hs_describe_clash(&compiler->scratch, item->string, value.type, flag->type,
                          hs_origin_place(reader->program, flag->first_use));
        hs_json_report(&reader->loader.json, HS_ERROR, item, "%s",
                       hs_buffer_text(&compiler->scratch));
        hs_add_lost_names(&compiler->builder, item->string);
        return;
    }
    flag->start_type = value.type;
    flag->start = value.type == HEARSAY_STRING
                      ? (int32_t)hs_add_string(&compiler->builder, value.string)
                      : value.number;
    flag->start_origin = origin_of(reader, item);
}

static void read_starting_values(ConfigReader *reader, const cJSON *flags)
{
    HsJson *json = &reader->loader.json;
    if (flags != NULL && !cJSON_IsObject(flags)) {
        hs_json_report(json, HS_ERROR, flags, "'$flags' must be an object, not %s",
                       hs_json_kind(flags));
        hs_leave_out(&reader->loader, flags);
        return;
    }
    for (const cJSON *item = flags != NULL ? flags->child : NULL; item != NULL; item = item->next) {
        HearsayValue value;
        bool decimals = reader->loader.compiler.format_2;
        if ((decimals ? hs_any_value_from_json : hs_value_from_json)(item, &value) &&
            item->string[0] != '\0') {
            start_flag(reader, item, value);
        } else if (!cJSON_IsNull(item)) {
            hs_json_report(json, HS_ERROR, item,
                           "flag '%s' must have a name and start as a bool, a 32-bit whole number "
                           "or a string",
                           item->string);
            hs_add_lost_names(&reader->loader.compiler.builder, item->string);
        }
    }
}

static void read_name(ConfigReader *reader, const cJSON *given, const char *name)
{
    HsJson *json = &reader->loader.json;
    if (given != NULL && !cJSON_IsString(given)) {
        hs_json_report(json, HS_ERROR, given, "'$name' must be a string");
    }
    name = hs_json_string(given) != NULL ? hs_json_string(given) : name;
    if (name == NULL || name[0] == '\0') {
        hs_buffer_clear(&reader->key);
        hs_path_stem(&reader->key, reader->program->file);
        name = hs_buffer_text(&reader->key);
    }
    if (reader->key.failed) {
        hs_out_of_memory(json->problems);
    } else if (name[0] == '\0' || !hs_is_utf8(name)) {
        hs_json_report(json, HS_ERROR, given,
                       "the config needs a name in UTF-8: give it a '$name' or a file name");
    } else {
        reader->program->name = hs_keep_name(&reader->loader.compiler.builder, name);
        reader->program->name_origin = origin_of(reader, given);
    }
}

// ---- The whole ----

static void read_config(ConfigReader *reader, const char *name)
{
    HsJson *json = &reader->loader.json;
    if (!hs_json_scan(json) || !read_keys(reader) ||
        !hs_json_check_format(json, setting(reader, SETTING_FORMAT), HS_CONFIG_FORMAT)) {
        return;
    }
    int32_t format = 1;
    hs_json_int(setting(reader, SETTING_FORMAT), &format);
    reader->loader.compiler.format_2 = reader->program->has_markup = format >= 2;
    read_name(reader, setting(reader, SETTING_NAME), name);
    for (uint32_t i = 0; i < reader->members.count && !json->problems->out_of_memory; i++) {
        cJSON *object = hs_json_member_value(json, reader->members.at[i]);
        hs_load_node(&reader->loader, object, json->members.at[reader->members.at[i]].key);
        cJSON_Delete(object);
    }
    reader->program->entries =
        hs_load_links(&reader->loader, setting(reader, SETTING_ENTRIES), "$entries");
    // Last, since how a flag is used decides whether "5" is a number.
    read_starting_values(reader, setting(reader, SETTING_FLAGS));
}

HsProgram *hs_compile_config(HsSource *source, const char *name, bool for_tools,
                             HsProblems *problems)
{
    ConfigReader reader = {.loader.json = {.source = source, .problems = problems},
                           .key.allocator = source->allocator};
    HsCompiler *compiler = &reader.loader.compiler;
    if (hs_compiler_open(compiler, hs_source_place(source, 0).file, source->context, for_tools,
                         problems)) {
        compiler->source = source;
        reader.program = compiler->builder.program;
        read_config(&reader, name);
    }
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        cJSON_Delete(reader.settings[i]);
    }
    hs_json_close(&reader.loader.json);
    hs_buffer_free(&reader.key);
    hs_free(source->allocator, reader.members.at);
    HsProgram *program = hs_compiler_close(compiler);
    if (program != NULL && program->name == NULL) {
        hs_program_free(program);
        return NULL;
    }
    return program;
}

HsProgram *hs_compile_code(HsCodeKind kind, const char *text, const char *entity,
                           const HsNames *functions, HsPlace place, HsProblems *problems)
{
    HsCompiler compiler;
    if (hs_compiler_open(&compiler, place.file, NULL, true, problems)) {
        compiler.entity = entity;
        compiler.place = place;
        compiler.format_2 = true;
        compiler.is_rule = kind == HS_CODE_CONDITION;
        compiler.functions = functions;
        HsNode node = {.condition = HS_NONE, .commands = HS_NONE};
        if (kind == HS_CODE_COMMANDS) {
            node.commands = hs_compile_commands(&compiler, text);
        } else {
            node.condition =
                (kind == HS_CODE_VALUE ? hs_compile_value : hs_compile_condition)(&compiler, text);
        }
        hs_add_lost_names(&compiler.builder, compiler.failed ? text : NULL);
        HsExtra extra = hs_empty_extra();
        hs_add_node(&compiler.builder, node, &extra);
    }
    return hs_compiler_close(&compiler);
}
