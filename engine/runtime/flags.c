#include "runtime/flags.h"

// ---- Declarations ----

static uint32_t add_flag(HearsayWorld *world, const char *name)
{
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

bool hs_open_declaration(HearsayWorld *world, const char *name, HsDeclaration *declaration)
{
    uint32_t number = hs_names_find(&world->flag_names, name);
    number = number != HS_NONE ? number : add_flag(world, name);
    if (number != HS_NONE) {
        *declaration = (HsDeclaration){number, world->flags.at[number]};
    }
    return number != HS_NONE;
}

bool hs_declare_type(const HearsayWorld *world, HsDeclaration *declaration, HearsayType type,
                     HsPlace place)
{
    HsFlag *flag = &declaration->flag;
    if (flag->type == type && flag->declared && !flag->loose) {
        return true;
    }
    if (flag->type != type && flag->type != HEARSAY_NONE) {
        HearsayValue start = hs_value(world, flag->type, flag->start);
        if (!flag->loose || world->cells.at[flag->cell].is_set || !hs_convert_text(&start, type)) {
            return false;
        }
        flag->start = start.number;
    }
    flag->type = type;
    flag->declared = true;
    flag->loose = false;
    flag->place = place;
    return true;
}

bool hs_declare_start(HearsayWorld *world, HsDeclaration *declaration, HearsayValue value,
                      HsStartRank rank, HsPlace place)
{
    HsFlag *flag = &declaration->flag;
    bool loose = value.type == HEARSAY_STRING && (flag->type == HEARSAY_NONE || flag->loose);
    int32_t raw = 0;
    hs_convert_text(&value, flag->type);
    if (!hs_raw_value(world, value, &raw) ||
        !hs_declare_type(world, declaration, value.type, place)) {
        return false;
    }
    flag->loose = loose;
    if (rank > flag->rank || rank == HS_START_HOST) {
        flag->rank = rank;
        flag->start = raw;
    } else if (rank == flag->rank && raw != flag->start) {
        hs_report(&world->problems, HS_WARNING, place,
                  "flag '%s' already has another starting value, which stays",
                  world->flag_names.list.at[declaration->number]);
    }
    return true;
}

void hs_report_clash(HearsayWorld *world, const HsDeclaration *declaration, HearsayType type,
                     HsPlace place, const char *prefix)
{
    HsBuffer message = {.allocator = &world->allocator};
    hs_describe_clash(&message, world->flag_names.list.at[declaration->number], type,
                      declaration->flag.type, declaration->flag.place);
    if (message.failed) {
        hs_no_memory(world);
    } else if (!world->problems.out_of_memory) {
        hs_report(&world->problems, HS_ERROR, place, "%s%s", prefix, message.text);
    }
    hs_buffer_free(&message);
}

void hs_swap_declaration(HearsayWorld *world, HsDeclaration *declaration)
{
    HsFlag flag = declaration->flag;
    declaration->flag = world->flags.at[declaration->number];
    world->flags.at[declaration->number] = flag;
    HsCell *cell = &world->cells.at[flag.cell];
    if (!cell->is_set && flag.start != declaration->flag.start) {
        cell->value = flag.start;
        world->version++;
    }
}

void hs_keep_type_if_set(HearsayWorld *world, const HsDeclaration *swapped)
{
    HsFlag *flag = &world->flags.at[swapped->number];
    flag->declared = swapped->flag.declared;
    if (!world->cells.at[flag->cell].is_set && !flag->declared) {
        flag->type = swapped->flag.type;
    }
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
                                  .is_set = world->cells.at[world->flags.at[number].cell].is_set};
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
    HsDeclaration declaration;
    if (!hs_check_name(world, flag, "a flag's name") || !hs_raw_value(world, value, &raw) ||
        !hs_open_declaration(world, flag, &declaration)) {
        return hs_call_status(world);
    }
    if (!hs_declare_type(world, &declaration, value.type, (HsPlace){0})) {
        hs_report_clash(world, &declaration, value.type, (HsPlace){0}, "");
        return hs_call_status(world);
    }
    hs_swap_declaration(world, &declaration);
    HsCell *cell = hs_write(world, declaration.flag.cell);
    cell->value = raw;
    cell->is_set = true;
    world->version++;
    hs_keep_type_if_set(world, &declaration);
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
