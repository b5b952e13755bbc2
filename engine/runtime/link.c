#include "runtime/link.h"

#include "program/syntax.h"
#include "runtime/entities.h"
#include "runtime/translation.h"

// ---- Flags ----

static void note_lost_name(HearsayWorld *world, const char *name)
{
    if (hs_names_add(&world->lost_names, name) == HS_NONE) {
        hs_no_memory(world);
    }
}

static void report_clash(HearsayWorld *world, const HsProgram *program, const HsDeclaration *flag,
                         HearsayType type, HsOrigin origin)
{
    HsBuffer prefix = {.allocator = &world->allocator};
    if (program->context != NULL) {
        hs_buffer_format(&prefix, "%s: ", program->context);
    }
    if (origin.node != HS_NONE) {
        hs_buffer_format(&prefix, "node '%s': ", hs_node_id(program, origin.node));
    }
    hs_report_clash(world, flag, type, hs_origin_place(program, origin), hs_buffer_text(&prefix));
    note_lost_name(world, world->flag_names.list.at[flag->number]);
    hs_buffer_free(&prefix);
}

// A flag may outlive the program that gave it its type.
static HsPlace lasting_place(HearsayWorld *world, const HsLink *link, HsOrigin origin)
{
    HsPlace place = hs_origin_place(link->program, origin);
    uint32_t file = link->program->files.count > 1 ? hs_intern(world, place.file) : HS_NONE;
    place.file = file != HS_NONE ? world->strings.list.at[file] : link->file;
    return place;
}

// Declares the flag `name` as the program's `symbol` uses it. Returns its cell, or HS_NONE.
static uint32_t declare_symbol(HearsayWorld *world, const HsLink *link, const HsFlagSymbol *symbol,
                               const char *name, HsDeclarations *declarations)
{
    const HsProgram *program = link->program;
    HsDeclaration flag;
    if (!hs_open_declaration(world, name, &flag)) {
        return HS_NONE;
    }
    world->flags.at[flag.number].users++;
    HsPlace use = lasting_place(world, link, symbol->first_use);
    HsPlace start = lasting_place(world, link, symbol->start_origin);
    if (symbol->type != HEARSAY_NONE && !hs_declare_type(world, &flag, symbol->type, use)) {
        report_clash(world, program, &flag, symbol->type, symbol->first_use);
    } else if (symbol->start_type != HEARSAY_NONE &&
               !hs_declare_start(
                   world, &flag, hs_unpack(&program->strings, symbol->start_type, symbol->start),
                   symbol->is_own ? HS_START_SELF : HS_START_CONFIG, link->name, start)) {
        report_clash(world, program, &flag, symbol->start_type, symbol->start_origin);
    } else if (!HS_PUSH(&world->allocator, *declarations, flag)) {
        hs_no_memory(world);
    }
    return flag.flag.cell;
}

void hs_swap_declarations(HearsayWorld *world, HsDeclarations *declarations)
{
    for (uint32_t i = 0; i < declarations->count; i++) {
        hs_swap_declaration(world, &declarations->at[i]);
    }
}

void hs_swap_back(HearsayWorld *world, HsDeclarations *declarations)
{
    while (declarations->count > 0) {
        hs_swap_declaration(world, &declarations->at[--declarations->count]);
    }
}

// Adds the name of an entity's own flag.
static const char *own_flag_name(HsBuffer *name, const char *entity, const HsProgram *program,
                                 uint32_t symbol)
{
    hs_buffer_clear(name);
    hs_buffer_format(name, "%s.%s", entity, hs_after_self(program->flag_names.list.at[symbol]));
    return name->failed ? NULL : name->text;
}

static bool is_per_entity(const HsProgram *program, uint32_t symbol)
{
    return program->flags.at[symbol].is_own && program->name != NULL;
}

static void check_replaced_flag(HearsayWorld *world, const HsLink *old, const HsProgram *program,
                                uint32_t symbol, const char *name)
{
    HsDeclaration flag = {.number =
                              name != NULL ? hs_names_find(&world->flag_names, name) : HS_NONE};
    if (flag.number == HS_NONE) {
        return;
    }
    flag.flag = world->flags.at[flag.number];
    bool goes_with_old =
        flag.flag.users == 1 && !flag.flag.kept && !world->cells.at[flag.flag.cell].is_set &&
        hs_names_find(&old->program->flag_names, program->flag_names.list.at[symbol]) != HS_NONE;
    const HsFlagSymbol *use = &program->flags.at[symbol];
    HearsayValue start = hs_unpack(&program->strings, use->start_type, use->start);
    hs_convert_text(&start, flag.flag.type);
    HearsayType type = use->type != HEARSAY_NONE ? use->type : start.type;
    if (!goes_with_old && !hs_declare_type(world, &flag, type, (HsPlace){0})) {
        report_clash(world, program, &flag, type,
                     use->type != HEARSAY_NONE ? use->first_use : use->start_origin);
    }
}

void hs_check_replacement(HearsayWorld *world, const HsLink *old, const HsProgram *program)
{
    HsBuffer name = {.allocator = &world->allocator};
    for (uint32_t symbol = 0; symbol < program->flags.count; symbol++) {
        if (!is_per_entity(program, symbol)) {
            check_replaced_flag(world, old, program, symbol, program->flag_names.list.at[symbol]);
        }
        for (uint32_t i = 0; is_per_entity(program, symbol) && i < world->bindings.count; i++) {
            if (world->bindings.at[i]->link == old) {
                check_replaced_flag(
                    world, old, program, symbol,
                    own_flag_name(&name, world->bindings.at[i]->name, program, symbol));
            }
        }
    }
    hs_buffer_free(&name);
}

// `errors` is how many the world's list had before.
static bool may_go_on(const HearsayWorld *world, const HsLink *link, uint32_t errors)
{
    return !world->problems.out_of_memory && (link->lenient || world->problems.errors == errors);
}

// ---- Programs ----

// Looks up all the program's names. That adds new ones to the world, where nobody sees them yet.
static HsLink *resolve_names(HearsayWorld *world, HsProgram *program, HsDeclarations *declarations)
{
    uint32_t flags = program->flags.count;
    uint32_t strings = program->strings.list.count;
    uint32_t references = program->references.list.count;
    // The link and its three tables are one block.
    size_t size = sizeof(HsLink) + ((size_t)flags + strings + references) * sizeof(uint32_t);
    uint32_t file = hs_intern(world, program->file);
    uint32_t name = hs_intern(world, program->name != NULL ? program->name : "");
    HsLink *link = file != HS_NONE && name != HS_NONE ? hs_alloc(&world->allocator, 1, size) : NULL;
    if (link == NULL) {
        hs_program_free(program);
        hs_no_memory(world);
        return NULL;
    }
    uint32_t *tables = (uint32_t *)(link + 1);
    *link = (HsLink){.program = program,
                     .file = world->strings.list.at[file],
                     .name = name,
                     .flag_cells = tables,
                     .strings = tables + flags,
                     .references = tables + flags + strings};
    HsBuffer renamed = {.allocator = &world->allocator};
    for (uint32_t i = 0; i < flags; i++) {
        const char *flag = program->flag_names.list.at[i];
        flag = program->name == NULL ? hs_current_flag_name(world, flag, &renamed) : flag;
        link->flag_cells[i] =
            is_per_entity(program, i)
                ? HS_NONE
                : declare_symbol(world, link, &program->flags.at[i], flag, declarations);
    }
    hs_buffer_free(&renamed);
    for (uint32_t i = 0; i < strings; i++) {
        link->strings[i] = hs_intern(world, hs_program_string(program, i));
    }
    for (uint32_t i = 0; i < references; i++) {
        link->references[i] = hs_add_node_reference(world, program->references.list.at[i]);
        if (link->references[i] != HS_NONE) {
            world->references.at[link->references[i]].users++;
        }
    }
    for (uint32_t i = 0; i < program->lost_names.list.count; i++) {
        note_lost_name(world, program->lost_names.list.at[i]);
    }
    return link;
}

static bool check_name_is_free(HearsayWorld *world, const HsProgram *program)
{
    uint32_t other = hs_names_find(&world->program_names, program->name);
    if (other != HS_NONE) {
        hs_report(&world->problems, HS_ERROR, hs_origin_place(program, program->name_origin),
                  "%s%sduplicate config name '%s', also used by %s; give one of them another "
                  "'$name'",
                  program->context != NULL ? program->context : "",
                  program->context != NULL ? ": " : "", program->name,
                  world->links.at[other]->file);
    }
    return other == HS_NONE;
}

static uint32_t larger_of(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

// Makes sure that any talk can run the program with no allocation.
static bool reserve_for(HearsayWorld *world, const HsProgram *program)
{
    HsCapacity *most = &world->capacity;
    HsCapacity needed = program->capacity;
    *most = (HsCapacity){larger_of(most->options, needed.options),
                         larger_of(most->passes, needed.passes), larger_of(most->path, needed.path),
                         larger_of(most->emitted, needed.emitted),
                         larger_of(most->writes, needed.writes)};
    world->most_nodes = larger_of(world->most_nodes, program->nodes.count);
    bool good =
        hs_reserve_undo(world) && hs_talk_reserve(&world->talk, needed, program->nodes.count) &&
        (!program->has_barks || hs_talk_reserve(&world->dry_run, needed, program->nodes.count));
    needed.passes = 0; // See hs_new_talk().
    for (uint32_t i = 0; good && i < world->talks.count; i++) {
        good = hs_talk_reserve(world->talks.at[i], needed, program->nodes.count);
    }
    return good;
}

// Everything that can fail comes before the name is taken.
static bool add_link(HearsayWorld *world, HsLink *link)
{
    const HsProgram *program = link->program;
    bool ready = reserve_for(world, program) &&
                 HS_RESERVE(&world->allocator, world->links, world->links.count + 1) &&
                 hs_translate_program(world, &world->catalog, program, &link->translated);
    link->number = ready ? hs_names_add(&world->program_names, program->name) : HS_NONE;
    if (link->number == HS_NONE) {
        return hs_out_of_memory(&world->problems);
    }
    world->links.count = world->program_names.list.count;
    world->links.at[link->number] = link;
    return true;
}

bool hs_link_program(HearsayWorld *world, HsProgram *program, bool lenient)
{
    HsDeclarations declarations = {0};
    bool linked = check_name_is_free(world, program);
    HsLink *link = resolve_names(world, program, &declarations);
    if (link != NULL) {
        link->lenient = lenient;
    }
    linked = linked && link != NULL && may_go_on(world, link, 0) && add_link(world, link);
    if (linked) {
        hs_swap_declarations(world, &declarations);
    } else if (link != NULL) {
        hs_release_link(world, link);
        hs_link_free(world, link);
    }
    hs_free(&world->allocator, declarations.at);
    return linked;
}

void hs_release_link(HearsayWorld *world, HsLink *link)
{
    // Backwards, so that what was added last leaves no holes.
    for (uint32_t i = link->program->references.list.count; i-- > 0;) {
        if (link->references[i] != HS_NONE) {
            world->references.at[link->references[i]].users--;
            hs_drop_reference_if_unused(world, link->references[i]);
        }
    }
    for (uint32_t i = link->program->flags.count; i-- > 0;) {
        if (link->flag_cells[i] != HS_NONE) {
            hs_release_flag(world, link->flag_cells[i]);
        }
    }
}

void hs_link_free(HearsayWorld *world, HsLink *link)
{
    hs_free_text_table(&link->translated);
    hs_program_free(link->program);
    hs_free(&world->allocator, link);
}

HsBinding *hs_link_code(HearsayWorld *world, HsProgram *program, HsDeclarations *declarations)
{
    HsLink *link = program != NULL ? resolve_names(world, program, declarations) : NULL;
    if (link == NULL) {
        return NULL;
    }
    HsBinding *code =
        may_go_on(world, link, 0) ? hs_alloc(&world->allocator, 1, sizeof *code) : NULL;
    if (code != NULL) {
        *code = (HsBinding){.program = program, .link = link, .flag_cells = link->flag_cells};
        return code;
    }
    if (may_go_on(world, link, 0)) {
        hs_no_memory(world);
    }
    hs_release_link(world, link);
    hs_link_free(world, link);
    return NULL;
}

void hs_unlink_code(HearsayWorld *world, HsBinding *code)
{
    if (code != NULL) {
        hs_release_link(world, code->link);
        hs_link_free(world, code->link);
        hs_free(&world->allocator, code);
    }
}

// ---- Bindings ----

static void bind_flags(HearsayWorld *world, HsBinding *binding, HsDeclarations *declarations)
{
    const HsProgram *program = binding->program;
    HsBuffer name = {.allocator = &world->allocator};
    for (uint32_t i = 0; i < program->flags.count; i++) {
        binding->flag_cells[i] = binding->link->flag_cells[i];
        if (is_per_entity(program, i) && own_flag_name(&name, binding->name, program, i) == NULL) {
            hs_no_memory(world);
        } else if (is_per_entity(program, i)) {
            binding->flag_cells[i] = declare_symbol(world, binding->link, &program->flags.at[i],
                                                    name.text, declarations);
        }
    }
    hs_buffer_free(&name);
}

void hs_release_own_flags(HearsayWorld *world, const HsBinding *binding)
{
    for (uint32_t i = binding->program->flags.count; i-- > 0;) {
        if (is_per_entity(binding->program, i) && binding->flag_cells[i] != HS_NONE) {
            hs_release_flag(world, binding->flag_cells[i]);
        }
    }
}

// Shares cells by id with the owner's other configs, and takes over what references to its nodes
// hold.
static void bind_nodes(HearsayWorld *world, HsBinding *binding)
{
    HsEntity *owner = &world->entities.at[binding->owner];
    for (uint32_t node = 0;
         !binding->borrows && binding->node_cells != NULL && node < binding->program->nodes.count;
         node++) {
        uint32_t shared = hs_bound_cell(owner, hs_node_id(binding->program, node));
        binding->node_cells[node] = shared != HS_NONE ? shared : binding->first_cell + node;
    }
    for (uint32_t i = owner->first_reference; i != HS_NONE; i = world->references.at[i].next) {
        HsReference *reference = &world->references.at[i];
        uint32_t node = hs_find_id(binding->program, hs_reference_id(world, i));
        if (!reference->bound && node != HS_NONE) {
            HsCell held = world->cells.at[reference->cell];
            HsCell *cell = &world->cells.at[hs_node_cell(binding, node)];
            cell->value =
                hs_saturate((int64_t)cell->value + held.value); // An old id and a new one add up.
            cell->is_set = cell->is_set || held.is_set;
            hs_free_cell(world, reference->cell);
            reference->cell = hs_node_cell(binding, node);
            reference->bound = true;
        }
    }
}

// The entity, or the stand-in that holds its visits to a config that it calls. HS_NONE after
// reporting.
static uint32_t owner_of_visits(HearsayWorld *world, uint32_t entity, const HsLink *link,
                                bool is_callee)
{
    if (!is_callee) {
        return entity;
    }
    HsBuffer name = {.allocator = &world->allocator};
    hs_buffer_format(&name, "%s/%s", world->entity_names.list.at[entity], link->program->name);
    uint32_t owner = name.failed ? HS_NONE : hs_add_entity(world, name.text);
    hs_buffer_free(&name);
    return owner;
}

// The binding that holds the visits of a program that shares them. NULL after reporting.
static const HsBinding *find_lender(HearsayWorld *world, HsLink *link)
{
    const char *name = link->program->name;
    const HsBinding *lender = hs_entity_binding(world, name, name);
    uint32_t entity = lender == NULL ? hs_add_entity(world, name) : HS_NONE;
    return entity != HS_NONE ? hs_add_binding(world, entity, link, false) : lender;
}

// The binding and its two tables are one block.
static HsBinding *new_binding(HearsayWorld *world, uint32_t entity, HsLink *link, bool is_callee)
{
    const HsProgram *program = link->program;
    bool borrows =
        program->shares_visits && strcmp(world->entity_names.list.at[entity], program->name) != 0;
    const HsBinding *lender = borrows ? find_lender(world, link) : NULL;
    uint32_t owner =
        !borrows || lender != NULL ? owner_of_visits(world, entity, link, is_callee) : HS_NONE;
    size_t shared = owner != HS_NONE && !borrows && world->entities.at[owner].bindings != NULL
                        ? program->nodes.count
                        : 0;
    size_t size = sizeof(HsBinding) + (program->flags.count + shared) * sizeof(uint32_t);
    bool fits = owner != HS_NONE &&
                HS_RESERVE(&world->allocator, world->bindings, world->bindings.count + 1);
    HsBinding *binding = fits ? hs_alloc(&world->allocator, 1, size) : NULL;
    if (binding == NULL) {
        hs_no_memory(world);
        return NULL;
    }
    uint32_t *tables = (uint32_t *)(binding + 1);
    *binding = (HsBinding){.program = program,
                           .name = world->entity_names.list.at[entity],
                           .number = world->bindings.count,
                           .program_number = link->number,
                           .is_callee = is_callee,
                           .borrows = borrows,
                           .link = link,
                           .entity = entity,
                           .owner = owner,
                           .first_cell = lender != NULL ? lender->first_cell : HS_NONE,
                           .flag_cells = tables,
                           .node_cells = lender != NULL ? lender->node_cells
                                         : shared > 0   ? tables + program->flags.count
                                                        : NULL};
    return binding;
}

static void list_binding(HearsayWorld *world, HsBinding *binding)
{
    HsEntity *owner = &world->entities.at[binding->owner];
    HsEntity *entity = &world->entities.at[binding->entity];
    binding->sibling = owner->bindings;
    world->bindings.at[world->bindings.count++] = owner->bindings = binding;
    if (binding->is_callee) {
        binding->next_callee = entity->callees;
        entity->callees = owner->binding = binding;
    }
}

HsBinding *hs_add_binding(HearsayWorld *world, uint32_t entity, HsLink *link, bool is_callee)
{
    uint32_t errors = world->problems.errors;
    HsBinding *binding = new_binding(world, entity, link, is_callee);
    if (binding == NULL) {
        return NULL;
    }
    HsDeclarations declarations = {0};
    bind_flags(world, binding, &declarations);
    bool good = may_go_on(world, link, errors);
    if (good && !binding->borrows) {
        binding->first_cell = hs_add_cells(world, link->program->nodes.count);
    }
    if (good && binding->first_cell != HS_NONE) {
        hs_swap_declarations(world, &declarations);
        bind_nodes(world, binding);
        list_binding(world, binding);
    } else {
        hs_release_own_flags(world, binding);
        hs_free(&world->allocator, binding);
        binding = NULL;
    }
    hs_free(&world->allocator, declarations.at);
    return binding;
}

// Another config's flags and nodes would not fit the place that a talk is at.
static bool is_held_by_talk(HearsayWorld *world, uint32_t entity, const HsBinding *wanted)
{
    const HsTalk *talk = &world->talk;
    const HsBinding *first = talk->frames.count > 0 ? talk->frames.at[0].binding : talk->binding;
    return hs_is_talking(talk) && first->entity == entity && first != wanted && !first->is_callee;
}

HearsayStatus hearsay_attach(HearsayWorld *world, const char *entity, const char *config)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    if (!hs_check_name(world, entity, "an entity's name") ||
        !hs_check_name(world, config, "a config's name")) {
        return HEARSAY_INVALID;
    }
    uint32_t number = hs_names_find(&world->program_names, config);
    if (number == HS_NONE) {
        hs_refuse(world, HEARSAY_NOT_FOUND, "no config is named '%s'", config);
        hs_suggest(&world->problems, hs_names_nearest(&world->program_names, config));
        return HEARSAY_NOT_FOUND;
    }
    uint32_t owner = hs_add_entity(world, entity);
    HsBinding *binding = hs_entity_binding(world, entity, config);
    if (is_held_by_talk(world, owner, binding)) {
        return hs_refuse(world, HEARSAY_BUSY, "'%s' cannot change configs during its talk", entity);
    }
    if (binding == NULL && owner != HS_NONE) {
        binding = hs_add_binding(world, owner, world->links.at[number], false);
    }
    if (binding != NULL) {
        world->entities.at[owner].binding = binding;
    }
    return hs_call_status(world);
}
