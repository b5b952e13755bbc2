// Flags: their types, starting values, and the host's access to them.
#include "dialogue/world.h"

#include "base/text.h"

const char *hs_type_name(HearsayType type)
{
    return type == HEARSAY_BOOL ? "a bool" : type == HEARSAY_INT ? "an integer" : "a string";
}

const char *hs_cell_flag_name(const HearsayWorld *world, uint32_t cell)
{
    uint32_t flag = world->cells.at[cell].flag;
    return flag != 0 ? world->flag_names.list.at[flag - 1] : NULL;
}

HearsayValue hs_value(const HearsayWorld *world, HearsayType type, int32_t raw)
{
    if (type == HEARSAY_STRING) {
        return (HearsayValue){.type = type, .string = world->strings.list.at[raw]};
    }
    return (HearsayValue){.type = type, .number = raw, .string = ""};
}

bool hs_raw_value(HearsayWorld *world, HearsayValue value, int32_t *raw)
{
    if (value.type == HEARSAY_BOOL || value.type == HEARSAY_INT) {
        *raw = value.type == HEARSAY_BOOL ? value.number != 0 : value.number;
        return true;
    }
    const char *text = value.string != NULL ? value.string : "";
    if (value.type != HEARSAY_STRING || !hs_is_utf8(text)) {
        hs_refuse(world, HEARSAY_INVALID, "a value must be a bool, an integer or UTF-8 text");
        return false;
    }
    uint32_t number = hs_intern(world, text);
    *raw = number != HS_NONE ? (int32_t)number : 0;
    return number != HS_NONE;
}

bool hs_value_from_json(const cJSON *item, HearsayValue *value)
{
    *value = (HearsayValue){.type = HEARSAY_INT, .string = ""};
    if (hs_json_string(item) != NULL) {
        *value = (HearsayValue){.type = HEARSAY_STRING, .string = item->valuestring};
    } else if (cJSON_IsBool(item)) {
        value->type = HEARSAY_BOOL;
        value->number = cJSON_IsTrue(item) != 0;
    }
    return value->type != HEARSAY_INT || hs_json_int(item, &value->number);
}

void hs_value_to_json(HsBuffer *out, HearsayValue value)
{
    if (value.type == HEARSAY_STRING) {
        hs_buffer_json_string(out, value.string);
    } else if (value.type == HEARSAY_BOOL) {
        hs_buffer_put(out, value.number != 0 ? "true" : "false");
    } else {
        hs_buffer_format(out, "%ld", (long)value.number);
    }
}

// ---- Types ----

uint32_t hs_add_flag(HearsayWorld *world, const char *name)
{
    uint32_t number = hs_names_find(&world->flag_names, name);
    if (number != HS_NONE) {
        return number;
    }
    uint32_t cell = hs_add_cells(world, 1);
    if (cell == HS_NONE || !HS_RESERVE(&world->allocator, world->flags, world->flags.count + 1) ||
        hs_names_add(&world->flag_names, name) == HS_NONE) {
        hs_no_memory(world);
        return HS_NONE;
    }
    world->flags.at[world->flags.count++] = (HsFlag){.cell = cell};
    world->cells.at[cell].flag = world->flags.count & INT32_MAX;
    return world->flags.count - 1;
}

static bool remember_flag(HearsayWorld *world, uint32_t number)
{
    HsFlag flag = world->flags.at[number];
    return HS_PUSH(&world->allocator, world->flag_undo,
                   (HsFlagUndo){number, flag, world->cells.at[flag.cell]}) ||
           hs_out_of_memory(&world->problems);
}

void hs_settle_flags(HearsayWorld *world, bool keep)
{
    while (!keep && world->flag_undo.count > 0) {
        const HsFlagUndo *undo = &world->flag_undo.at[--world->flag_undo.count];
        world->flags.at[undo->number] = undo->flag;
        world->cells.at[undo->flag.cell] = undo->cell;
    }
    world->flag_undo.count = 0;
}

void hs_settle_host_flags(HearsayWorld *world)
{
    while (world->flag_undo.count > 0) {
        const HsFlagUndo *undo = &world->flag_undo.at[--world->flag_undo.count];
        HsFlag *flag = &world->flags.at[undo->number];
        flag->declared = undo->flag.declared;
        flag->type =
            world->cells.at[flag->cell].marked || flag->declared ? flag->type : undo->flag.type;
    }
}

bool hs_convert_loose(const HearsayWorld *world, HearsayType type, int32_t *raw)
{
    const char *text = world->strings.list.at[*raw];
    bool truth = false;
    if (type == HEARSAY_BOOL && hs_parse_bool(text, &truth)) {
        *raw = truth;
        return true;
    }
    return type == HEARSAY_STRING || (type == HEARSAY_INT && hs_parse_int(text, raw));
}

bool hs_declare_flag(HearsayWorld *world, uint32_t flag, HearsayType type, HsPlace place)
{
    HsFlag changed = world->flags.at[flag];
    HsCell *cell = &world->cells.at[changed.cell];
    if (changed.type == type && changed.declared && !changed.loose) {
        return true;
    }
    if (changed.type != type && changed.type != HEARSAY_NONE &&
        !(changed.loose && !cell->marked && hs_convert_loose(world, type, &changed.start))) {
        return false;
    }
    uint32_t file = hs_intern(world, place.file != NULL ? place.file : "");
    if (file == HS_NONE || !remember_flag(world, flag)) {
        return false;
    }
    changed.type = type;
    changed.declared = true;
    changed.loose = false;
    changed.place = (HsPlace){world->strings.list.at[file], place.line, place.column};
    cell->value = cell->marked ? cell->value : changed.start;
    world->flags.at[flag] = changed;
    return true;
}

void hs_describe_clash(const HearsayWorld *world, uint32_t flag, HearsayType type, HsBuffer *out)
{
    const HsFlag *known = &world->flags.at[flag];
    hs_buffer_format(out, "flag '%s' is used as two types: %s here, but %s",
                     world->flag_names.list.at[flag], hs_type_name(type),
                     hs_type_name(known->type));
    if (known->place.line > 0) {
        hs_buffer_format(out, " at %s:%d", known->place.file, known->place.line);
    } else {
        hs_buffer_put(out, " before");
    }
}

bool hs_use_flag(HearsayWorld *world, uint32_t flag, HearsayType type, HsPlace place)
{
    if (flag != HS_NONE && hs_declare_flag(world, flag, type, place)) {
        return true;
    }
    if (flag != HS_NONE && !world->problems.out_of_memory) {
        HsBuffer message = {.allocator = &world->allocator};
        hs_describe_clash(world, flag, type, &message);
        hs_report(&world->problems, HS_ERROR, place, "%s", hs_buffer_text(&message));
        hs_buffer_free(&message);
    }
    return false;
}

// ---- Starting values ----

bool hs_start_flag(HearsayWorld *world, const char *name, HearsayValue value, HsStartRank rank,
                   HsPlace place)
{
    int32_t raw = 0;
    uint32_t number = hs_raw_value(world, value, &raw) ? hs_add_flag(world, name) : HS_NONE;
    if (number == HS_NONE) {
        return false;
    }
    HsFlag before = world->flags.at[number];
    bool is_text = value.type == HEARSAY_STRING;
    if (is_text && before.type != HEARSAY_NONE && hs_convert_loose(world, before.type, &raw)) {
        value.type = before.type;
    }
    if (!hs_use_flag(world, number, value.type, place) || !remember_flag(world, number)) {
        return false;
    }
    HsFlag *flag = &world->flags.at[number];
    flag->loose = is_text && (before.type == HEARSAY_NONE || before.loose);
    if (rank > flag->rank || rank == HS_START_HOST) {
        HsCell *cell = &world->cells.at[flag->cell];
        flag->rank = rank;
        flag->start = raw;
        cell->value = cell->marked ? cell->value : raw;
        world->version++;
    } else if (rank == flag->rank && raw != flag->start) {
        hs_report(&world->problems, HS_WARNING, place,
                  "flag '%s' already has another starting value, which stays", name);
    }
    return true;
}

HearsayStatus hearsay_set_default(HearsayWorld *world, const char *flag, HearsayValue value)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    hs_settle_flags(world, hs_check_name(world, flag, "a flag's name") &&
                               hs_start_flag(world, flag, value, HS_START_HOST, (HsPlace){0}));
    return hs_call_status(world);
}

// ---- Reading and writing ----

static HearsayValue flag_value(const HearsayWorld *world, uint32_t number)
{
    if (number == HS_NONE) {
        return hs_value(world, HEARSAY_NONE, 0);
    }
    const HsFlag *flag = &world->flags.at[number];
    return hs_value(world, flag->type, world->cells.at[flag->cell].value);
}

HearsayValue hearsay_get(const HearsayWorld *world, const char *flag)
{
    return flag_value(world, flag != NULL ? hs_names_find(&world->flag_names, flag) : HS_NONE);
}

bool hearsay_get_bool(const HearsayWorld *world, const char *flag)
{
    return hearsay_get(world, flag).number != 0;
}

int32_t hearsay_get_int(const HearsayWorld *world, const char *flag)
{
    return hearsay_get(world, flag).number;
}

const char *hearsay_get_string(const HearsayWorld *world, const char *flag)
{
    return hearsay_get(world, flag).string;
}

bool hearsay_each_flag(const HearsayWorld *world, size_t *cursor, HearsayFlag *flag)
{
    while (*cursor < world->flags.count) {
        uint32_t number = (uint32_t)(*cursor)++;
        if (world->flags.at[number].type != HEARSAY_NONE) {
            *flag = (HearsayFlag){.name = world->flag_names.list.at[number],
                                  .value = flag_value(world, number),
                                  .is_set = world->cells.at[world->flags.at[number].cell].marked};
            return true;
        }
    }
    return false;
}

HearsayStatus hearsay_set(HearsayWorld *world, const char *flag, HearsayValue value)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    uint32_t mark = world->undo.count;
    if (!HS_RESERVE(&world->allocator, world->undo, mark + 1)) {
        return hs_no_memory(world);
    }
    int32_t raw = 0;
    bool valid = hs_check_name(world, flag, "a flag's name") && hs_raw_value(world, value, &raw);
    uint32_t number = valid ? hs_add_flag(world, flag) : HS_NONE;
    if (!hs_use_flag(world, number, value.type, (HsPlace){0})) {
        return hs_call_status(world);
    }
    HsCell *cell = hs_write(world, world->flags.at[number].cell);
    cell->value = raw;
    cell->marked = true;
    world->version++;
    hs_settle_host_flags(world);
    hs_commit(world, mark, NULL, HS_NONE);
    return HEARSAY_OK;
}

HearsayStatus hearsay_set_bool(HearsayWorld *world, const char *flag, bool value)
{
    return hearsay_set(world, flag, (HearsayValue){.type = HEARSAY_BOOL, .number = value});
}

HearsayStatus hearsay_set_int(HearsayWorld *world, const char *flag, int32_t value)
{
    return hearsay_set(world, flag, (HearsayValue){.type = HEARSAY_INT, .number = value});
}

HearsayStatus hearsay_set_string(HearsayWorld *world, const char *flag, const char *value)
{
    return hearsay_set(world, flag, (HearsayValue){.type = HEARSAY_STRING, .string = value});
}
