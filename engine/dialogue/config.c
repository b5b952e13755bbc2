// Loads a config: its ids first, so that links can point forward, then one node at a time. Only
// one node's JSON tree exists at once, which keeps loading fast and its peak memory low.
#include "dialogue/loader.h"

#include "base/path.h"
#include "base/text.h"
#include "dialogue/translation.h"

#include <string.h>

static const char *const setting_keys[] = {"$format", "$name", "$entries", "$flags"};
enum { SETTING_FORMAT, SETTING_NAME, SETTING_ENTRIES, SETTING_FLAGS, SETTING_COUNT };

void hs_config_free(const HsAllocator *allocator, HsConfig *config)
{
    hs_names_free(&config->ids);
    hs_names_free(&config->self_names);
    hs_code_free(allocator, &config->code);
    void *blocks[] = {config->nodes.at,
                      config->extras.at,
                      config->links.at,
                      config->text.at,
                      config->self_flags.at,
                      config->places.at,
                      config};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(allocator, blocks[i]);
    }
}

HsPlace hs_node_place(const HsConfig *config, uint32_t node, HsField field)
{
    uint32_t low = 0;
    for (uint32_t high = config->places.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (config->places.at[middle].node < node) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    HsPlace place = {.file = config->file};
    for (uint32_t i = low; i < config->places.count && config->places.at[i].node == node; i++) {
        if (i == low || config->places.at[i].field == field) {
            place.line = config->places.at[i].line;
            place.column = config->places.at[i].column;
        }
    }
    return place;
}

// ---- Keys ----

static void key_error(HsLoader *loader, uint32_t member, const char *before, const char *after)
{
    hs_source_report(loader->json.source, loader->json.problems, HS_ERROR,
                     loader->json.members.at[member].key, "%s '%s'%s", before, loader->key.text,
                     after);
}

static void read_setting(HsLoader *loader, uint32_t member, cJSON **settings)
{
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (!hs_same_word(loader->key.text, setting_keys[i])) {
            continue;
        }
        if (settings[i] != NULL) {
            key_error(loader, member, "duplicate key", "");
        } else {
            settings[i] = hs_json_member_value(&loader->json, member);
        }
    }
}

static void read_id(HsLoader *loader, uint32_t member)
{
    const char *id = loader->key.text;
    if (strchr(id, '/') != NULL) {
        key_error(loader, member, "the id", " has a '/', which separates an entity from its node");
    } else if (id[0] == '\0') {
        key_error(loader, member, "the id", " is empty");
    }
    uint32_t node = hs_names_add(&loader->config->ids, id);
    if (node == HS_NONE) {
        hs_no_memory(loader->world);
    } else if (node < loader->members.count) {
        key_error(loader, member, "duplicate id", ": this key is already a node");
    } else {
        loader->members.at[loader->members.count++] = member;
        loader->config->has_barks |= strncmp(id, "on_", 3) == 0;
    }
}

static bool read_keys(HsLoader *loader, cJSON **settings)
{
    const HsAllocator *allocator = &loader->world->allocator;
    HsConfig *config = loader->config;
    uint32_t count = loader->json.members.count;
    if (!hs_json_is_object(&loader->json)) {
        hs_json_report(&loader->json, HS_ERROR, NULL,
                       "a config must be a JSON object from node id to node");
        return false;
    }
    if (count > HS_MAX_NODES) {
        hs_json_report(&loader->json, HS_UNREADABLE, NULL,
                       "the config is too large: the limit is %u nodes", HS_MAX_NODES);
        return false;
    }
    HsExtra empty = {.words_pieces = HS_NONE, .label_pieces = HS_NONE, .enabled_if = HS_NONE};
    if (!HS_RESERVE(allocator, loader->members, count) ||
        !HS_RESERVE(allocator, config->nodes, count) || !hs_names_reserve(&config->ids, count) ||
        !HS_PUSH(allocator, config->extras, empty) || !HS_PUSH(allocator, config->text, '\0')) {
        return hs_out_of_memory(loader->json.problems);
    }
    for (uint32_t i = 0; i < count && hs_json_member_key(&loader->json, i, &loader->key); i++) {
        if (loader->key.text[0] == '$') {
            read_setting(loader, i, settings);
        } else {
            read_id(loader, i);
        }
    }
    return !loader->json.problems->out_of_memory;
}

// ---- Settings ----

static void start_self_flag(HsLoader *loader, const cJSON *item, HearsayValue value)
{
    HearsayWorld *world = loader->world;
    HsSelfFlag *self = hs_add_self_flag(world, loader->config, hs_after_self(item->string));
    if (self == NULL || !hs_raw_value(world, value, &self->start)) {
        return;
    }
    if (self->type == HEARSAY_NONE) {
        HsPlace place = hs_json_place(&loader->json, item);
        self->type = value.type;
        self->loose = value.type == HEARSAY_STRING;
        self->line = place.line;
        self->column = place.column;
    }
    self->has_start =
        self->type == value.type ||
        (value.type == HEARSAY_STRING && hs_convert_loose(world, self->type, &self->start));
    if (!self->has_start) {
        hs_json_report(&loader->json, HS_ERROR, item,
                       "flag '%s' is used as two types: %s here, but %s at line %d", item->string,
                       hs_type_name(value.type), hs_type_name(self->type), self->line);
    }
}

static void read_starting_values(HsLoader *loader, const cJSON *flags)
{
    if (flags != NULL && !cJSON_IsObject(flags)) {
        hs_json_report(&loader->json, HS_ERROR, flags, "'$flags' must be an object, not %s",
                       hs_json_kind(flags));
        return;
    }
    for (const cJSON *item = flags != NULL ? flags->child : NULL; item != NULL; item = item->next) {
        HearsayValue value;
        if (cJSON_IsNull(item)) {
            continue;
        }
        if (!hs_value_from_json(item, &value) || item->string[0] == '\0') {
            hs_json_report(&loader->json, HS_ERROR, item,
                           "flag '%s' must have a name and start as a bool, a 32-bit whole number "
                           "or a string",
                           item->string);
        } else if (hs_after_self(item->string) != NULL) {
            start_self_flag(loader, item, value);
        } else {
            hs_start_flag(loader->world, item->string, value, HS_START_CONFIG,
                          hs_json_place(&loader->json, item));
        }
    }
}

static const char *keep_string(HearsayWorld *world, const char *text)
{
    uint32_t string = text != NULL ? hs_intern(world, text) : HS_NONE;
    return string != HS_NONE ? world->strings.list.at[string] : NULL;
}

static void name_config(HsLoader *loader, const cJSON *given, const char *name)
{
    HearsayWorld *world = loader->world;
    if (given != NULL && !cJSON_IsString(given)) {
        hs_json_report(&loader->json, HS_ERROR, given, "'$name' must be a string");
    }
    name = hs_json_string(given) != NULL ? hs_json_string(given) : name;
    if (name == NULL || name[0] == '\0') {
        hs_buffer_clear(&loader->key);
        hs_path_stem(&loader->key, loader->config->file);
        name = loader->key.failed ? NULL : loader->key.text;
    }
    uint32_t other = name != NULL ? hs_names_find(&world->config_names, name) : HS_NONE;
    if (name == NULL) {
        hs_no_memory(world);
    } else if (name[0] == '\0' || !hs_is_utf8(name)) {
        hs_json_report(&loader->json, HS_ERROR, given,
                       "the config needs a name in UTF-8: give it a '$name' or a file name");
    } else if (other != HS_NONE) {
        hs_json_report(&loader->json, HS_ERROR, given,
                       "duplicate config name '%s', also used by %s; give one of them another "
                       "'$name'",
                       name, world->configs.at[other]->file);
    } else {
        loader->config->name = keep_string(world, name);
    }
}

// ---- The whole ----

static const cJSON *present(const cJSON *item)
{
    const char *text = hs_json_string(item);
    return cJSON_IsNull(item) || (text != NULL && text[0] == '\0') ? NULL : item;
}

static void read_config(HsLoader *loader, const char *name)
{
    cJSON *settings[SETTING_COUNT] = {0};
    if (hs_json_scan(&loader->json) && read_keys(loader, settings) &&
        hs_json_check_format(&loader->json, present(settings[SETTING_FORMAT]), HS_CONFIG_FORMAT)) {
        name_config(loader, present(settings[SETTING_NAME]), name);
        for (uint32_t i = 0; i < loader->members.count && !loader->json.problems->out_of_memory;
             i++) {
            cJSON *object = hs_json_member_value(&loader->json, loader->members.at[i]);
            hs_load_node(loader, object, loader->json.members.at[loader->members.at[i]].key);
            cJSON_Delete(object);
        }
        loader->config->entries =
            hs_load_links(loader, present(settings[SETTING_ENTRIES]), "$entries");
        // Last, since how a flag is used decides whether "5" is a number.
        read_starting_values(loader, present(settings[SETTING_FLAGS]));
    }
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        cJSON_Delete(settings[i]);
    }
}

static void trim_config(const HsAllocator *allocator, HsConfig *config)
{
    HS_TRIM(allocator, config->extras);
    HS_TRIM(allocator, config->links);
    HS_TRIM(allocator, config->text);
    HS_TRIM(allocator, config->code.exprs);
    HS_TRIM(allocator, config->code.commands);
    HS_TRIM(allocator, config->code.pieces);
}

static bool lists_only_options(const HsConfig *config, HsList list)
{
    enum { LONGEST = 32 }; // Bounds the search for doubles. A longer list is only slower to play.
    bool only = list.count > 0 && list.count <= LONGEST;
    for (uint32_t i = list.first; only && i < list.first + list.count; i++) {
        only = (config->nodes.at[config->links.at[i]].traits & HS_IS_OPTION) != 0;
        for (uint32_t k = list.first; only && k < i; k++) {
            only = config->links.at[k] != config->links.at[i];
        }
    }
    return only;
}

static void mark_lists(HsConfig *config)
{
    for (uint32_t i = 0; i < config->nodes.count; i++) {
        HsNode *node = &config->nodes.at[i];
        node->traits |= lists_only_options(config, node->next) ? HS_LISTS_OPTIONS : 0;
    }
}

// Everything that can fail comes before the config's name is taken.
static bool add_config(HearsayWorld *world, HsConfig *config)
{
    trim_config(&world->allocator, config);
    mark_lists(config);
    config->number = world->configs.count;
    config->needs = hs_measure_needs(config);
    if (config->needs.writes > world->undo_margin) {
        world->undo_margin = config->needs.writes;
    }
    if (!hs_reserve_undo(world) ||
        !hs_talk_reserve(&world->talk, config->needs, config->nodes.count) ||
        (config->has_barks &&
         !hs_talk_reserve(&world->aside, config->needs, config->nodes.count)) ||
        !HS_RESERVE(&world->allocator, world->configs, config->number + 1) ||
        !hs_translate_config(world, &world->translation, config) ||
        hs_names_add(&world->config_names, config->name) == HS_NONE) {
        return hs_out_of_memory(&world->problems);
    }
    world->configs.at[world->configs.count++] = config;
    return true;
}

static bool compile_config(HearsayWorld *world, HsSource *source, const char *name,
                           HsConfig *config)
{
    const HsAllocator *allocator = &world->allocator;
    config->ids.arena.allocator = config->self_names.arena.allocator = allocator;
    config->file = keep_string(world, hs_source_place(source, 0).file);
    config->context = keep_string(world, source->context);
    HsLoader loader = {.world = world,
                       .config = config,
                       .json = {.source = source, .problems = &world->problems},
                       .compiler = hs_compiler(world, config),
                       .key.allocator = allocator,
                       .scratch.allocator = allocator};
    loader.compiler.source = source;
    if (config->file != NULL) {
        read_config(&loader, name);
    }
    hs_json_close(&loader.json);
    hs_compiler_free(&loader.compiler);
    hs_buffer_free(&loader.key);
    hs_buffer_free(&loader.scratch);
    hs_free(allocator, loader.members.at);
    bool usable = world->keep_broken ? config->name != NULL && !world->problems.out_of_memory
                                     : world->problems.errors == 0;
    return usable && add_config(world, config);
}

HearsayStatus hs_load_config(HearsayWorld *world, HsSource *source, const char *name,
                             const HsConfig **config)
{
    *config = NULL;
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    HsConfig *made = hs_alloc(&world->allocator, 1, sizeof *made);
    if (made == NULL) {
        return hs_no_memory(world);
    }
    uint32_t mark_uses = world->mark_uses.count;
    bool added = compile_config(world, source, name, made);
    hs_settle_flags(world, added);
    if (added) {
        *config = made;
    } else {
        world->mark_uses.count = mark_uses;
        hs_config_free(&world->allocator, made);
    }
    return added && !world->keep_broken ? HEARSAY_OK : hs_call_status(world);
}

static HearsayStatus load_and_close(HearsayWorld *world, HsSource *source, bool opened,
                                    const char *given_name, const char **name)
{
    const HsConfig *config = NULL;
    HearsayStatus status =
        opened ? hs_load_config(world, source, given_name, &config) : hs_call_status(world);
    hs_source_close(source);
    if (name != NULL) {
        *name = config != NULL ? config->name : NULL;
    }
    return status;
}

HearsayStatus hearsay_load(HearsayWorld *world, const HearsaySource *source, const char **name)
{
    hs_begin_call(world, false);
    HsSource text;
    bool opened = hs_open_host_source(world, source, &text);
    return load_and_close(world, &text, opened, opened ? source->name : NULL, name);
}

HearsayStatus hearsay_load_file(HearsayWorld *world, const char *path, const char **name)
{
    hs_begin_call(world, false);
    HsSource text;
    bool opened = hs_source_read(&text, path != NULL ? path : "", &world->problems);
    return load_and_close(world, &text, opened, NULL, name);
}
