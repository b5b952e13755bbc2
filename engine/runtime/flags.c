#include "runtime/flags.h"

#include "program/syntax.h"

// ---- Declarations ----

static uint32_t add_flag(HearsayWorld *world, const char *name)
{
    enum { MOST_FLAGS = (1 << 29) - 1 }; // What a cell has bits for.
    uint32_t cell = hs_add_cells(world, 1);
    bool fits = cell != HS_NONE && world->flags.count < MOST_FLAGS &&
                HS_RESERVE(&world->allocator, world->flags, world->flags.count + 1);
    uint32_t number = fits ? hs_names_add(&world->flag_names, name) : HS_NONE;
    if (number == HS_NONE) {
        hs_no_memory(world);
        return HS_NONE;
    }
    world->flags.count = world->flag_names.list.count;
    world->flags.at[number] = (HsFlag){.cell = cell};
    world->cells.at[cell].flag = (number + 1) & MOST_FLAGS;
    return number;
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
    type = hs_flag_type(type);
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
                      HsStartRank rank, uint32_t starter, HsPlace place)
{
    HsFlag *flag = &declaration->flag;
    bool loose = value.type == HEARSAY_STRING && (flag->type == HEARSAY_NONE || flag->loose);
    int32_t raw = 0;
    hs_convert_text(&value, flag->type);
    if (!hs_raw_value(world, &value, &raw) ||
        !hs_declare_type(world, declaration, value.type, place)) {
        return false;
    }
    flag->loose = loose;
    if (rank > flag->rank || (rank == flag->rank && starter == flag->starter)) {
        flag->rank = rank;
        flag->start = raw;
        flag->starts_as_decimal = value.type == HEARSAY_DECIMAL;
        flag->starter = starter;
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
    flag.users = declaration->flag.users;
    world->flags.at[declaration->number] = flag;
    HsCell *cell = &world->cells.at[flag.cell];
    if (!cell->is_set && flag.start != declaration->flag.start) {
        hs_unset(cell, &flag);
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

// ---- Removing and renaming ----

static void remove_if_unused(HearsayWorld *world, uint32_t number)
{
    HsFlag *flag = &world->flags.at[number];
    HsCell *cell = &world->cells.at[flag->cell];
    if (flag->users > 0 || flag->kept) {
        return;
    }
    if (flag->declared) {
        *flag = (HsFlag){.cell = flag->cell, .type = cell->is_set ? flag->type : HEARSAY_NONE};
    }
    if (flag->type == HEARSAY_NONE) {
        hs_free_cell(world, flag->cell);
        *flag = (HsFlag){.cell = HS_NONE};
        hs_names_remove(&world->flag_names, number);
        world->flags.count = world->flag_names.list.count;
        HS_SHRINK(&world->allocator, world->flags);
    }
}

void hs_release_flag(HearsayWorld *world, uint32_t cell)
{
    uint32_t number = world->cells.at[cell].flag - 1U;
    world->flags.at[number].users--;
    remove_if_unused(world, number);
}

void hs_forget_flag(HearsayWorld *world, uint32_t number)
{
    HsFlag *flag = &world->flags.at[number];
    flag->kept = false;
    flag->type = flag->declared ? flag->type : HEARSAY_NONE;
    hs_unset(&world->cells.at[flag->cell], flag);
    remove_if_unused(world, number);
}

// One step of a renaming, or NULL. "SELF.a" to "SELF.b" renames every entity's own flag.
static const char *next_flag_name(const HearsayWorld *world, const char *name, HsBuffer *scratch)
{
    uint32_t whole = hs_names_find(&world->old_flag_names, name);
    if (whole != HS_NONE) {
        return world->strings.list.at[world->new_flag_names.at[whole]];
    }
    size_t length = strlen(name);
    for (uint32_t i = 0; i < world->new_flag_names.count; i++) {
        const char *from = hs_after_self(world->old_flag_names.list.at[i]);
        const char *to = hs_after_self(world->strings.list.at[world->new_flag_names.at[i]]);
        if (from != NULL && to != NULL && length > strlen(from) + 1 &&
            strcmp(name + length - strlen(from) - 1, from - 1) == 0) {
            HsBuffer renamed = {.allocator = scratch->allocator};
            hs_buffer_format(&renamed, "%.*s%s", (int)(length - strlen(from)), name, to);
            hs_buffer_free(scratch);
            *scratch = renamed;
            return renamed.failed ? "" : renamed.text;
        }
    }
    return NULL;
}

const char *hs_current_flag_name(const HearsayWorld *world, const char *name, HsBuffer *scratch)
{
    const char *next = name;
    for (uint32_t step = 0; next != NULL && step < world->new_flag_names.count; step++) {
        next = next_flag_name(world, name, scratch);
        name = next != NULL ? next : name;
    }
    return name;
}

// ---- Reading and writing ----

bool hs_check_flag_name(HearsayWorld *world, const char *name)
{
    if (!hs_check_name(world, name, "a flag's name")) {
        return false;
    }
    if (hs_after_self(name) != NULL) {
        hs_refuse(world, HEARSAY_INVALID,
                  "there is no SELF in '%s': write the entity's name instead", name);
    }
    return hs_after_self(name) == NULL;
}

static HearsayValue flag_value(const HearsayWorld *world, uint32_t number)
{
    if (number == HS_NONE) {
        return hs_value(world, HEARSAY_NONE, 0);
    }
    const HsFlag *flag = &world->flags.at[number];
    return hs_cell_value(world, flag->type, world->cells.at[flag->cell]);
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
    return hs_whole_part(hearsay_number(hearsay_get(world, flag)));
}

const char *hearsay_get_string(const HearsayWorld *world, const char *flag)
{
    return hearsay_get(world, flag).string;
}

bool hearsay_each_flag(const HearsayWorld *world, size_t *cursor, HearsayFlag *flag)
{
    HearsayFlag unwanted;
    flag = flag != NULL ? flag : &unwanted;
    while (cursor != NULL && *cursor < world->flags.count) {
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
    if (!hs_check_flag_name(world, flag) || !hs_raw_value(world, &value, &raw) ||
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
    cell->is_decimal = value.type == HEARSAY_DECIMAL;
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
