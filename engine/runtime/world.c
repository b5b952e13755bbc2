#include "runtime/world.h"

#include "base/text.h"

void hs_dismiss_guests(HearsayWorld *world)
{
    for (uint32_t i = 0; i < world->group.registered.count; i++) {
        world->entities.at[world->group.registered.at[i]].joined = false;
    }
    world->group.advancing = false;
}

HsTalk *hs_talk_at(HearsayWorld *world, uint32_t index)
{
    return index == 0                    ? &world->talk
           : index <= world->talks.count ? world->talks.at[index - 1]
                                         : NULL;
}

HsTalk *hs_new_talk(HearsayWorld *world)
{
    HsTalk *talk = hs_alloc(&world->allocator, 1, sizeof *talk);
    HsCapacity capacity = world->capacity;
    capacity.passes = 0; // The most that a look-ahead can need is large, and seldom needed.
    if (talk != NULL) {
        hs_talk_init(talk, &world->allocator);
    }
    if (talk == NULL || !hs_talk_reserve(talk, capacity, world->most_nodes)) {
        hs_delete_talk(world, talk);
        hs_no_memory(world);
        return NULL;
    }
    return talk;
}

void hs_delete_talk(HearsayWorld *world, HsTalk *talk)
{
    if (talk != NULL) {
        hs_talk_free(talk);
        hs_free(&world->allocator, talk);
    }
}

void hs_clear_state(HearsayWorld *world)
{
    for (uint32_t i = 0; i < world->cells.count; i++) {
        HsCell *cell = &world->cells.at[i];
        *cell = (HsCell){.is_free = cell->is_free, .flag = cell->flag};
        if (cell->flag != 0) {
            HsFlag *flag = &world->flags.at[cell->flag - 1];
            hs_unset(cell, flag);
            flag->type = flag->declared ? flag->type : HEARSAY_NONE;
        }
    }
    world->undo.count = 0;
    world->ending = 0;
    world->version++;
    world->talk.phase = HS_IDLE;
    world->talk.repeat = false;
    world->talk.holds = world->talk.frames.count = 0;
    world->forced.count = world->next_forced = world->last_handle = 0;
    while (world->talks.count > 0) {
        hs_delete_talk(world, world->talks.at[--world->talks.count]);
    }
    hs_dismiss_guests(world);
}

void hearsay_reset(HearsayWorld *world, uint64_t seed)
{
    if (hs_begin_disruptive_call(world)) {
        hs_clear_state(world);
        world->dice_state = seed;
    }
}

const char *hearsay_ending(const HearsayWorld *world)
{
    return world->ending != 0 ? world->strings.list.at[world->ending] : NULL;
}

// ---- Problems ----

const char *hearsay_error(const HearsayWorld *world)
{
    return hs_first_error(&world->problems);
}

bool hearsay_problem(const HearsayWorld *world, size_t index, HearsayProblem *problem)
{
    const HsProblems *problems = &world->problems;
    HearsayProblem unwanted;
    problem = problem != NULL ? problem : &unwanted;
    if (index < problems->list.count) {
        const HsProblem *found = &problems->list.at[index];
        *problem = (HearsayProblem){.is_error = found->severity != HS_WARNING,
                                    .file = found->place.file,
                                    .line = found->place.line,
                                    .column = found->place.column,
                                    .message = found->message,
                                    .text = found->text};
        return true;
    }
    *problem = (HearsayProblem){
        .is_error = true, .file = "", .message = "out of memory", .text = hs_first_error(problems)};
    return problems->out_of_memory && index == problems->list.count;
}

HS_RARE static void start_new_problems(HearsayWorld *world)
{
    hs_problems_free(&world->old_problems);
    world->old_problems = world->problems;
    world->problems = (HsProblems){.arena.allocator = &world->allocator};
}

bool hs_begin_call(HearsayWorld *world, bool writes)
{
    if (world->problems.errors + world->problems.warnings > 0) {
        start_new_problems(world);
    }
    if (writes && world->read_only) {
        hs_refuse(world, HEARSAY_BUSY,
                  "a host function, a watcher or a tap may read the world but not change it");
        return false;
    }
    return true;
}

bool hs_begin_disruptive_call(HearsayWorld *world)
{
    if (!hs_begin_call(world, true)) {
        return false;
    }
    if (world->group.delivering_beat) {
        hs_refuse(world, HEARSAY_BUSY, "this call must wait until the beat has been delivered");
    }
    return !world->group.delivering_beat;
}

HearsayStatus hs_call_status(const HearsayWorld *world)
{
    if (world->problems.out_of_memory) {
        return HEARSAY_NO_MEMORY;
    }
    if (world->problems.unreadable) {
        return HEARSAY_UNREADABLE;
    }
    return world->problems.errors > 0 ? HEARSAY_INVALID : HEARSAY_OK;
}

HearsayStatus hs_refuse(HearsayWorld *world, HearsayStatus status, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    hs_vreport(&world->problems, HS_ERROR, (HsPlace){0}, format, args);
    va_end(args);
    return status;
}

HearsayStatus hs_no_memory(HearsayWorld *world)
{
    hs_out_of_memory(&world->problems);
    return HEARSAY_NO_MEMORY;
}

bool hs_check_name(HearsayWorld *world, const char *name, const char *what)
{
    if (name == NULL || name[0] == '\0' || !hs_is_utf8(name)) {
        hs_refuse(world, HEARSAY_INVALID, "%s must be UTF-8 text, and not empty", what);
        return false;
    }
    return true;
}

bool hs_open_host_source(HearsayWorld *world, const HearsaySource *from, HsSource *source)
{
    if (from == NULL || from->text == NULL) {
        *source = (HsSource){0};
        hs_refuse(world, HEARSAY_INVALID, "the source has no text");
        return false;
    }
    size_t length = from->length > 0 ? from->length : strlen(from->text);
    // sizeof on a string literal counts its NUL. In UTF-16, a last zero byte is part of the text.
    length -= length > 0 && from->text[length - 1] == '\0' && strlen(from->text) == length - 1;
    return hs_source_open(source, from->file, from->text, length, &world->problems);
}

// ---- Strings and cells ----

uint32_t hs_intern(HearsayWorld *world, const char *text)
{
    uint32_t number = hs_names_add(&world->strings, text);
    if (number == HS_NONE) {
        hs_no_memory(world);
    }
    return number;
}

// The first of `count` free cells in a row, or else the end of the array.
static uint32_t find_free_cells(HearsayWorld *world, uint32_t count)
{
    const HsCell *cells = world->cells.at;
    while (world->first_free_cell < world->cells.count && !cells[world->first_free_cell].is_free) {
        world->first_free_cell++;
    }
    uint32_t first = world->first_free_cell;
    for (uint32_t i = first; i < world->cells.count && i - first < count; i++) {
        first = cells[i].is_free ? first : i + 1;
    }
    return first;
}

uint32_t hs_add_cells(HearsayWorld *world, uint32_t count)
{
    uint32_t first = find_free_cells(world, count);
    if (!HS_RESERVE(&world->allocator, world->cells, (size_t)first + count)) {
        hs_no_memory(world);
        return HS_NONE;
    }
    for (uint32_t i = first; i < first + count; i++) {
        world->cells.at[i] = (HsCell){0};
    }
    world->cells.count = first + count > world->cells.count ? first + count : world->cells.count;
    return first;
}

void hs_release_cells(HearsayWorld *world, uint32_t first)
{
    while (world->cells.count > 0 && world->cells.at[world->cells.count - 1].is_free) {
        world->cells.count--;
    }
    first = first < world->cells.count ? first : world->cells.count;
    world->first_free_cell = first < world->first_free_cell ? first : world->first_free_cell;
    HS_SHRINK(&world->allocator, world->cells);
}

void hs_free_cell(HearsayWorld *world, uint32_t cell)
{
    world->cells.at[cell] = (HsCell){.is_free = true};
    hs_release_cells(world, cell);
}

const char *hs_cell_flag_name(const HearsayWorld *world, uint32_t cell)
{
    uint32_t flag = world->cells.at[cell].flag;
    return flag != 0 ? world->flag_names.list.at[flag - 1] : NULL;
}

bool hs_raw_value(HearsayWorld *world, HearsayValue *value, int32_t *raw)
{
    *value = value->type == HEARSAY_DECIMAL ? hearsay_decimal(hearsay_number(*value)) : *value;
    if (value->type == HEARSAY_BOOL || hs_flag_type(value->type) == HEARSAY_INT) {
        *raw = value->type == HEARSAY_BOOL ? value->number != 0 : value->number;
        return true;
    }
    const char *text = value->string != NULL ? value->string : "";
    if (value->type != HEARSAY_STRING || !hs_is_utf8(text)) {
        hs_refuse(world, HEARSAY_INVALID, "a value must be a bool, an integer or UTF-8 text");
        return false;
    }
    uint32_t number = hs_intern(world, text);
    *raw = number != HS_NONE ? (int32_t)number : 0;
    return number != HS_NONE;
}

void hearsay_watch(HearsayWorld *world, HearsayWatcher *watcher, void *user)
{
    world->watcher = watcher;
    world->watcher_user = user;
}

static void swap_with_cell(HearsayWorld *world, uint32_t index)
{
    HsUndo *undo = &world->undo.at[index];
    HsCell held = world->cells.at[undo->cell];
    world->cells.at[undo->cell] = undo->before;
    undo->before = held;
}

// The log only knows old values. Running it backwards leaves the new ones in it, and running it
// forwards again shows the watcher each change with the world as it then stood.
void hs_tell_watcher(HearsayWorld *world, uint32_t mark, const HsBinding *binding, uint32_t node)
{
    HearsayChange change = {.entity = binding != NULL ? binding->name : NULL,
                            .node = binding != NULL ? hs_node_id(binding->program, node) : NULL};
    for (uint32_t i = world->undo.count; i > mark; i--) {
        swap_with_cell(world, i - 1);
    }
    world->read_only = true;
    for (uint32_t i = mark; i < world->undo.count; i++) {
        swap_with_cell(world, i);
        HsUndo undo = world->undo.at[i];
        HsCell now = world->cells.at[undo.cell];
        if (now.flag != 0 &&
            (now.value != undo.before.value || now.is_decimal != undo.before.is_decimal) &&
            world->watcher != NULL) {
            HearsayType type = world->flags.at[now.flag - 1].type;
            change.flag = hs_cell_flag_name(world, undo.cell);
            change.before = hs_cell_value(world, type, undo.before);
            change.after = hs_cell_value(world, type, now);
            world->watcher(world->watcher_user, &change);
        }
    }
    world->read_only = false;
}
