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

// Declares the flag `name` as the program's `symbol` uses it. Returns its cell, or HS_NONE.
static uint32_t declare_symbol(HearsayWorld *world, const HsLink *link, const HsFlagSymbol *symbol,
                               const char *name, HsDeclarations *declarations)
{
    const HsProgram *program = link->program;
    HsDeclaration flag;
    if (!hs_open_declaration(world, name, &flag)) {
        return HS_NONE;
    }
    HsPlace use = {link->file, symbol->first_use.line, symbol->first_use.column};
    HsPlace start = {link->file, symbol->start_origin.line, symbol->start_origin.column};
    if (symbol->type != HEARSAY_NONE && !hs_declare_type(world, &flag, symbol->type, use)) {
        report_clash(world, program, &flag, symbol->type, symbol->first_use);
    } else if (symbol->start_type != HEARSAY_NONE &&
               !hs_declare_start(world, &flag,
                                 hs_unpack(&program->strings, symbol->start_type, symbol->start),
                                 symbol->is_own ? HS_START_SELF : HS_START_CONFIG, start)) {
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

static bool may_go_on(const HearsayWorld *world, const HsLink *link)
{
    return link->lenient ? !world->problems.out_of_memory : world->problems.errors == 0;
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
    HsLink *link = file != HS_NONE ? hs_alloc(&world->allocator, 1, size) : NULL;
    if (link == NULL) {
        hs_program_free(program);
        hs_no_memory(world);
        return NULL;
    }
    uint32_t *tables = (uint32_t *)(link + 1);
    *link = (HsLink){.program = program,
                     .file = world->strings.list.at[file],
                     .number = world->links.count,
                     .flag_cells = tables,
                     .strings = tables + flags,
                     .references = tables + flags + strings};
    for (uint32_t i = 0; i < flags; i++) {
        if (!program->flags.at[i].is_own || program->name == NULL) {
            link->flag_cells[i] = declare_symbol(world, link, &program->flags.at[i],
                                                 program->flag_names.list.at[i], declarations);
        }
    }
    for (uint32_t i = 0; i < strings; i++) {
        link->strings[i] = hs_intern(world, hs_program_string(program, i));
    }
    for (uint32_t i = 0; i < references; i++) {
        link->references[i] = hs_add_node_reference(world, program->references.list.at[i]);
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

// Everything that can fail comes before the name is taken.
static bool add_link(HearsayWorld *world, HsLink *link)
{
    const HsProgram *program = link->program;
    if (program->capacity.writes > world->undo_margin) {
        world->undo_margin = program->capacity.writes;
    }
    if (!hs_reserve_undo(world) ||
        !hs_talk_reserve(&world->talk, program->capacity, program->nodes.count) ||
        (program->has_barks &&
         !hs_talk_reserve(&world->dry_run, program->capacity, program->nodes.count)) ||
        !HS_RESERVE(&world->allocator, world->links, link->number + 1) ||
        !hs_translate_program(world, &world->translation, link) ||
        hs_names_add(&world->program_names, program->name) == HS_NONE) {
        return hs_out_of_memory(&world->problems);
    }
    world->links.at[world->links.count++] = link;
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
    linked = linked && link != NULL && may_go_on(world, link) && add_link(world, link);
    if (linked) {
        hs_swap_declarations(world, &declarations);
    } else if (link != NULL) {
        hs_link_free(world, link);
    }
    hs_free(&world->allocator, declarations.at);
    return linked;
}

void hs_link_free(HearsayWorld *world, HsLink *link)
{
    hs_program_free(link->program);
    hs_free(&world->allocator, link);
}

HsBinding *hs_link_code(HearsayWorld *world, HsProgram *program, HsDeclarations *declarations)
{
    HsLink *link = program != NULL ? resolve_names(world, program, declarations) : NULL;
    if (link == NULL) {
        return NULL;
    }
    HsBinding *code = may_go_on(world, link) ? hs_alloc(&world->allocator, 1, sizeof *code) : NULL;
    if (code != NULL) {
        *code = (HsBinding){.program = program, .link = link, .flag_cells = link->flag_cells};
        return code;
    }
    if (may_go_on(world, link)) {
        hs_no_memory(world);
    }
    hs_link_free(world, link);
    return NULL;
}

void hs_unlink_code(HearsayWorld *world, HsBinding *code)
{
    if (code != NULL) {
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
        if (!program->flags.at[i].is_own) {
            continue;
        }
        hs_buffer_clear(&name);
        hs_buffer_format(&name, "%s.%s", binding->name,
                         hs_after_self(program->flag_names.list.at[i]));
        if (name.failed) {
            hs_no_memory(world);
            break;
        }
        binding->flag_cells[i] =
            declare_symbol(world, binding->link, &program->flags.at[i], name.text, declarations);
    }
    hs_buffer_free(&name);
}

static void bind_nodes(HearsayWorld *world, HsBinding *binding)
{
    HsEntity *entity = &world->entities.at[binding->entity];
    for (uint32_t node = 0; binding->node_cells != NULL && node < binding->program->nodes.count;
         node++) {
        uint32_t shared = hs_bound_cell(entity, hs_node_id(binding->program, node));
        binding->node_cells[node] = shared != HS_NONE ? shared : binding->first_cell + node;
    }
    for (uint32_t i = entity->first_reference; i != HS_NONE; i = world->references.at[i].next) {
        HsReference *reference = &world->references.at[i];
        uint32_t node = hs_names_find(&binding->program->ids, hs_reference_id(world, i));
        if (!reference->bound && node != HS_NONE) {
            world->cells.at[hs_node_cell(binding, node)] = world->cells.at[reference->cell];
            reference->cell = hs_node_cell(binding, node);
            reference->bound = true;
        }
    }
}

static HsBinding *add_binding(HearsayWorld *world, uint32_t entity, HsLink *link)
{
    // The binding and its two tables are one block.
    const HsProgram *program = link->program;
    size_t shared = world->entities.at[entity].bindings != NULL ? program->nodes.count : 0;
    size_t size = sizeof(HsBinding) + (program->flags.count + shared) * sizeof(uint32_t);
    HsBinding *binding = hs_alloc(&world->allocator, 1, size);
    if (binding == NULL ||
        !HS_RESERVE(&world->allocator, world->bindings, world->bindings.count + 1)) {
        hs_free(&world->allocator, binding);
        hs_no_memory(world);
        return NULL;
    }
    uint32_t *tables = (uint32_t *)(binding + 1);
    *binding = (HsBinding){.program = program,
                           .name = world->entity_names.list.at[entity],
                           .number = world->bindings.count,
                           .program_number = link->number,
                           .link = link,
                           .entity = entity,
                           .flag_cells = tables,
                           .node_cells = shared > 0 ? tables + program->flags.count : NULL,
                           .sibling = world->entities.at[entity].bindings};
    HsDeclarations declarations = {0};
    bind_flags(world, binding, &declarations);
    binding->first_cell =
        may_go_on(world, link) ? hs_add_cells(world, program->nodes.count) : HS_NONE;
    if (binding->first_cell != HS_NONE) {
        hs_swap_declarations(world, &declarations);
        bind_nodes(world, binding);
        world->bindings.at[world->bindings.count++] = world->entities.at[entity].bindings = binding;
    } else {
        hs_free(&world->allocator, binding);
        binding = NULL;
    }
    hs_free(&world->allocator, declarations.at);
    return binding;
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
    const HsBinding *talking = hs_is_talking(&world->talk) ? world->talk.binding : NULL;
    if (talking != NULL && talking->entity == owner && talking != binding) {
        return hs_refuse(world, HEARSAY_BUSY, "'%s' cannot change configs during its talk", entity);
    }
    if (binding == NULL && owner != HS_NONE) {
        binding = add_binding(world, owner, world->links.at[number]);
    }
    if (binding != NULL) {
        world->entities.at[owner].binding = binding;
    }
    return hs_call_status(world);
}
