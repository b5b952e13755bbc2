// Restores a save's flags, visits, dice and ending. Names that the story no longer has are kept.
//
// A save is read twice. The first reading checks it and reserves all the memory that it needs; the
// second, which cannot fail, replaces the world. So a bad save leaves the game in hand untouched.
#include "runtime/entities.h"
#include "runtime/flags.h"
#include "runtime/resume.h"

#include <string.h>

typedef struct {
    uint32_t cell;
    int32_t value;
    HearsayType type; // HEARSAY_NONE for a node.
    bool passed;
    HsDeclaration declaration; // For a flag.
} SavedCell;

typedef struct {
    HearsayWorld *world;
    HsJson json;
    HS_ARRAY(SavedCell) cells;
    HS_ARRAY(HsTalk *) talks; // The further ones, until the world takes them.
    HearsayTalk last_handle;
    uint64_t dice;
    uint32_t ending;
    int32_t format;
    HsBuffer name, host, renamed;
} Restorer;

static bool keep_cell(Restorer *restorer, SavedCell cell)
{
    return HS_PUSH(&restorer->world->allocator, restorer->cells, cell) ||
           hs_out_of_memory(restorer->json.problems);
}

// An edit has changed the flag's type. Returns whether the value still means something.
static bool convert_saved(Restorer *restorer, const cJSON *item, HearsayType type,
                          HearsayValue *value)
{
    HearsayType saved = value->type;
    bool converts = saved == HEARSAY_STRING ? hs_convert_text(value, type) : type != HEARSAY_STRING;
    hs_json_report(&restorer->json, HS_WARNING, item, "flag '%s' was saved as %s but is now %s; %s",
                   item->string, hs_type_name(saved), hs_type_name(type),
                   converts ? "it was converted" : "it has its starting value");
    value->type = type;
    return converts;
}

static bool read_saved_flag(Restorer *restorer, const cJSON *flags, const cJSON *item)
{
    HearsayWorld *world = restorer->world;
    HearsayValue value;
    if (!(restorer->format > 1 ? hs_read_saved_value : hs_value_from_json)(item, &value)) {
        return hs_damaged_save(&restorer->json, item,
                               "a flag is not a bool, a 32-bit whole number or a string");
    }
    SavedCell saved = {0};
    const char *name = hs_current_flag_name(world, item->string, &restorer->renamed);
    if (name != item->string && cJSON_GetObjectItemCaseSensitive(flags, name) != NULL) {
        return true; // What was saved under the new name is the later.
    }
    if (!hs_open_declaration(world, name, &saved.declaration)) {
        return false;
    }
    const HsFlag *flag = &saved.declaration.flag;
    if (flag->loose && value.type != HEARSAY_STRING) {
        hs_declare_type(world, &saved.declaration, value.type, flag->place);
    }
    bool fits = !flag->declared || flag->type == hs_flag_type(value.type) ||
                convert_saved(restorer, item, flag->type, &value);
    saved.cell = flag->cell;
    saved.type = value.type;
    return !fits || (hs_raw_value(world, &value, &saved.value) && keep_cell(restorer, saved));
}

static bool read_saved_node(Restorer *restorer, const cJSON *item, bool passed)
{
    HearsayWorld *world = restorer->world;
    const char *name = passed ? hs_json_string(item) : item->string;
    const char *slash = name != NULL ? strrchr(name, '/') : NULL;
    SavedCell saved = {.passed = passed};
    if (slash == NULL || (!passed && (!hs_json_int(item, &saved.value) || saved.value < 0))) {
        return hs_damaged_save(&restorer->json, item,
                               passed ? "'passed' must list entity/node names"
                                      : "'visits' must go from entity/node names to counts");
    }
    hs_buffer_clear(&restorer->name);
    hs_buffer_add(&restorer->name, name, (size_t)(slash - name));
    if (restorer->name.failed) {
        return hs_out_of_memory(&world->problems);
    }
    uint32_t owner = hs_names_find(&world->entity_names, restorer->name.text);
    saved.cell = owner != HS_NONE ? hs_bound_cell(&world->entities.at[owner], slash + 1) : HS_NONE;
    if (saved.cell == HS_NONE) {
        uint32_t reference = hs_add_node_reference(world, name);
        saved.cell = reference != HS_NONE ? world->references.at[reference].cell : HS_NONE;
    }
    return saved.cell != HS_NONE && keep_cell(restorer, saved);
}

static bool read_saved_cells(Restorer *restorer, const cJSON *root)
{
    const cJSON *flags = hs_json_get(root, "flags");
    const cJSON *visits = hs_json_get(root, "visits");
    const cJSON *passed = hs_json_get(root, "passed");
    if (!cJSON_IsObject(flags) || !cJSON_IsObject(visits) || !cJSON_IsArray(passed)) {
        return hs_damaged_save(&restorer->json, root, "it needs 'flags', 'visits' and 'passed'");
    }
    bool good = true;
    for (const cJSON *item = flags->child; good && item != NULL; item = item->next) {
        good = read_saved_flag(restorer, flags, item);
    }
    for (const cJSON *item = visits->child; good && item != NULL; item = item->next) {
        good = read_saved_node(restorer, item, false);
    }
    for (const cJSON *item = passed->child; good && item != NULL; item = item->next) {
        good = read_saved_node(restorer, item, true);
    }
    return good;
}

static bool prepare_talks(Restorer *restorer)
{
    HearsayWorld *world = restorer->world;
    HsJson *json = &restorer->json;
    const cJSON *talk = hs_json_get(json->root, "talk");
    const cJSON *talks = hs_json_get(json->root, "talks");
    int32_t handle = 0;
    bool good = talk == NULL || hs_prepare_talk(world, &world->talk, json, talk);
    for (talk = cJSON_IsArray(talks) ? talks->child : NULL; good && talk != NULL;
         talk = talk->next) {
        int32_t before = handle;
        if (!hs_json_int(hs_json_get(talk, "handle"), &handle) || handle <= before) {
            return hs_damaged_save(json, talk, "its further talks need handles that rise");
        }
        HsTalk *added = HS_RESERVE(&world->allocator, restorer->talks, restorer->talks.count + 1)
                            ? hs_new_talk(world)
                            : NULL;
        if (added == NULL) {
            return hs_out_of_memory(json->problems);
        }
        added->handle = (HearsayTalk)handle;
        restorer->talks.at[restorer->talks.count++] = added;
        good = hs_prepare_talk(world, added, json, talk);
    }
    int32_t last = 0;
    hs_json_int(hs_json_get(json->root, "lastHandle"), &last);
    restorer->last_handle = (HearsayTalk)(last > handle ? last : handle);
    return good && (HS_RESERVE(&world->allocator, world->talks, restorer->talks.count) ||
                    hs_out_of_memory(json->problems));
}

static void resume_talks(Restorer *restorer)
{
    HearsayWorld *world = restorer->world;
    const cJSON *talk = hs_json_get(restorer->json.root, "talk");
    if (talk != NULL) {
        hs_resume_talk(world, &world->talk, &restorer->json, talk);
    }
    world->last_handle = restorer->last_handle;
    talk = restorer->talks.count > 0 ? hs_json_get(restorer->json.root, "talks")->child : NULL;
    for (uint32_t i = 0; talk != NULL; i++, talk = talk->next) {
        world->talks.at[world->talks.count++] = restorer->talks.at[i];
        hs_resume_talk(world, restorer->talks.at[i], &restorer->json, talk);
    }
    restorer->talks.count = 0;
}

static bool read_save(Restorer *restorer)
{
    HsJson *json = &restorer->json;
    const cJSON *format = hs_json_get(json->root, "$format");
    if (format != NULL && !hs_json_check_format(json, format, HS_SAVE_FORMAT)) {
        return false;
    }
    if (format == NULL || !hs_read_hex(hs_json_get(json->root, "dice"), &restorer->dice)) {
        hs_json_report(json, HS_ERROR, json->root,
                       "this is not a Hearsay save: it needs '$format' and 'dice'");
        return false;
    }
    const cJSON *ending = hs_json_get(json->root, "ending");
    if (ending != NULL && hs_json_string(ending) == NULL) {
        return hs_damaged_save(json, ending, "'ending' must be a name");
    }
    restorer->ending = ending != NULL ? hs_intern(restorer->world, ending->valuestring) : 0;
    const cJSON *host = hs_json_get(json->root, "host");
    if (host != NULL) {
        hs_json_copy_text(json, host, &restorer->host);
    }
    hs_json_int(format, &restorer->format);
    // The talks come first, since binding their callees moves cells.
    return (!restorer->host.failed || hs_out_of_memory(json->problems)) &&
           prepare_talks(restorer) && read_saved_cells(restorer, json->root);
}

static void apply_save(Restorer *restorer)
{
    HearsayWorld *world = restorer->world;
    hs_clear_state(world);
    world->dice_state = restorer->dice;
    world->ending = restorer->ending;
    for (uint32_t i = 0; i < restorer->cells.count; i++) {
        SavedCell saved = restorer->cells.at[i];
        HsCell *cell = &world->cells.at[saved.cell];
        if (saved.type != HEARSAY_NONE) {
            saved.declaration.flag.type = hs_flag_type(saved.type);
            hs_swap_declaration(world, &saved.declaration);
        }
        cell->value = saved.passed ? cell->value : saved.value;
        cell->is_decimal = saved.type == HEARSAY_DECIMAL;
        cell->is_set = saved.passed || saved.type != HEARSAY_NONE;
    }
    HsBuffer spare = world->host_text;
    world->host_text = restorer->host;
    restorer->host = spare;
    resume_talks(restorer);
}

static HearsayStatus restore_and_close(HearsayWorld *world, HsSource *source, bool opened,
                                       const char **host)
{
    Restorer restorer = {.world = world,
                         .json = {.source = source, .problems = &world->problems},
                         .name.allocator = &world->allocator,
                         .renamed.allocator = &world->allocator,
                         .host.allocator = &world->allocator};
    bool good = opened && hs_json_parse(&restorer.json) && read_save(&restorer) &&
                world->problems.errors == 0;
    if (good) {
        apply_save(&restorer);
    }
    if (host != NULL) {
        *host = good ? world->host_text.text : NULL;
    }
    hs_free(&world->allocator, restorer.cells.at);
    while (restorer.talks.count > 0) {
        hs_delete_talk(world, restorer.talks.at[--restorer.talks.count]);
    }
    hs_free(&world->allocator, restorer.talks.at);
    hs_buffer_free(&restorer.renamed);
    hs_buffer_free(&restorer.name);
    hs_buffer_free(&restorer.host);
    hs_json_close(&restorer.json);
    hs_source_close(source);
    return good ? HEARSAY_OK : hs_call_status(world);
}

HearsayStatus hearsay_restore(HearsayWorld *world, const HearsaySource *source, const char **host)
{
    if (!hs_begin_disruptive_call(world)) {
        return HEARSAY_BUSY;
    }
    HsSource text;
    return restore_and_close(world, &text, hs_open_host_source(world, source, &text), host);
}

HearsayStatus hearsay_restore_file(HearsayWorld *world, const char *path, const char **host)
{
    if (!hs_begin_disruptive_call(world)) {
        return HEARSAY_BUSY;
    }
    HsSource text;
    bool opened = hs_source_read(&text, path != NULL ? path : "", &world->problems);
    return restore_and_close(world, &text, opened, host);
}
