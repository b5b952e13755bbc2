#include "runtime/entities.h"

#include <string.h>

uint32_t hs_add_entity(HearsayWorld *world, const char *name)
{
    uint32_t number = hs_names_find(&world->entity_names, name);
    if (number != HS_NONE) {
        return number;
    }
    number = HS_RESERVE(&world->allocator, world->entities, world->entities.count + 1)
                 ? hs_names_add(&world->entity_names, name)
                 : HS_NONE;
    if (number == HS_NONE) {
        hs_no_memory(world);
    } else {
        world->entities.count = world->entity_names.list.count;
        world->entities.at[number] = (HsEntity){.first_reference = HS_NONE};
    }
    return number;
}

HsBinding *hs_entity_binding(const HearsayWorld *world, const char *entity, const char *config)
{
    uint32_t number = entity != NULL ? hs_names_find(&world->entity_names, entity) : HS_NONE;
    if (number == HS_NONE) {
        return NULL;
    }
    HsBinding *binding = world->entities.at[number].bindings;
    while (config != NULL && binding != NULL && strcmp(binding->program->name, config) != 0) {
        binding = binding->sibling;
    }
    return config != NULL ? binding : world->entities.at[number].binding;
}

HsBinding *hs_any_binding(const HearsayWorld *world, const char *entity, const char *config)
{
    HsBinding *binding = hs_entity_binding(world, entity, config);
    uint32_t number = binding == NULL && config != NULL && entity != NULL
                          ? hs_names_find(&world->entity_names, entity)
                          : HS_NONE;
    for (HsBinding *callee = number != HS_NONE ? world->entities.at[number].callees : NULL;
         callee != NULL; callee = callee->next_callee) {
        binding = strcmp(callee->program->name, config) == 0 ? callee : binding;
    }
    return binding;
}

uint32_t hs_bound_cell(const HsEntity *entity, const char *id)
{
    for (const HsBinding *binding = entity->bindings; binding != NULL; binding = binding->sibling) {
        uint32_t node = hs_find_id(binding->program, id);
        if (node != HS_NONE) {
            return hs_node_cell(binding, node);
        }
    }
    return HS_NONE;
}

static const char *nearest_entity(const HearsayWorld *world, const char *typo)
{
    const char *near = hs_likely_name(&world->problems, &world->entity_names, typo);
    return hs_entity_binding(world, near, NULL) != NULL ? near : NULL;
}

static void report_missing(HearsayWorld *world, HsPlace place, const char *entity, const char *id)
{
    HsProblems *problems = &world->problems;
    const HsBinding *binding = hs_entity_binding(world, entity, NULL);
    if (binding == NULL) {
        hs_report(problems, HS_ERROR, place,
                  "there is no node '%s/%s': no entity named '%s' has dialogue", entity, id,
                  entity);
        hs_suggest(problems, nearest_entity(world, entity));
    } else {
        hs_report(problems, HS_ERROR, place, "'%s' has no node '%s'", entity, id);
        hs_suggest(problems, hs_likely_name(problems, &binding->program->ids, id));
    }
}

HearsayStatus hs_find_node(HearsayWorld *world, const char *entity, const char *id,
                           const HsBinding **binding, uint32_t *node)
{
    const char *slash = id != NULL ? strrchr(id, '/') : NULL;
    HsBuffer config = {.allocator = &world->allocator};
    if (slash != NULL) {
        hs_buffer_add(&config, id, (size_t)(slash - id));
    }
    *binding = hs_any_binding(world, entity, slash != NULL ? hs_buffer_text(&config) : NULL);
    *node = *binding != NULL && id != NULL
                ? hs_find_id((*binding)->program, slash != NULL ? slash + 1 : id)
                : HS_NONE;
    hs_buffer_free(&config);
    if (*node == HS_NONE) {
        report_missing(world, (HsPlace){0}, entity != NULL ? entity : "", id != NULL ? id : "");
    }
    return *node != HS_NONE ? HEARSAY_OK : HEARSAY_NOT_FOUND;
}

const char *hs_start_id(const HearsayWorld *world, const HsBinding *binding)
{
    if (binding == NULL || !binding->program->is_yarn) {
        return "entry";
    }
    const HsProgram *program = binding->program;
    const char *given =
        world->start_hook != NULL ? world->start_hook(world->start_user, binding->name) : NULL;
    uint32_t node = given == NULL ? hs_find_title(program, binding->name) : HS_NONE;
    node = node == HS_NONE ? hs_names_find(&program->ids, given != NULL ? given : "Start") : node;
    node = node == HS_NONE && program->entries.count > 0 ? program->links.at[program->entries.first]
                                                         : node;
    return node != HS_NONE ? hs_node_id(program, node) : "Start";
}

// ---- References ----

const char *hs_reference_id(const HearsayWorld *world, uint32_t reference)
{
    return strrchr(world->reference_names.list.at[reference], '/') + 1;
}

static uint32_t new_reference(HearsayWorld *world, const char *name)
{
    const char *id = strrchr(name, '/') + 1;
    HsBuffer entity = {.allocator = &world->allocator};
    hs_buffer_add(&entity, name, (size_t)(id - name) - 1);
    uint32_t owner = entity.failed ? HS_NONE : hs_add_entity(world, hs_buffer_text(&entity));
    hs_buffer_free(&entity);
    if (owner == HS_NONE) {
        return HS_NONE;
    }
    HsReference added = {.cell = hs_bound_cell(&world->entities.at[owner], id),
                         .next = world->entities.at[owner].first_reference,
                         .entity = owner};
    added.bound = added.cell != HS_NONE;
    added.cell = added.bound ? added.cell : hs_add_cells(world, 1);
    bool fits = added.cell != HS_NONE &&
                HS_RESERVE(&world->allocator, world->references, world->references.count + 1);
    uint32_t number = fits ? hs_names_add(&world->reference_names, name) : HS_NONE;
    if (number != HS_NONE) {
        world->entities.at[owner].first_reference = number;
        world->references.count = world->reference_names.list.count;
        world->references.at[number] = added;
    }
    return number;
}

void hs_drop_reference_if_unused(HearsayWorld *world, uint32_t reference)
{
    HsReference dropped = world->references.at[reference];
    HsCell cell = world->cells.at[dropped.cell];
    if (dropped.users > 0 || (!dropped.bound && (cell.value != 0 || cell.is_set))) {
        return;
    }
    uint32_t *link = &world->entities.at[dropped.entity].first_reference;
    while (*link != reference) {
        link = &world->references.at[*link].next;
    }
    *link = dropped.next;
    if (!dropped.bound) {
        hs_free_cell(world, dropped.cell);
    }
    world->references.at[reference] = (HsReference){.cell = HS_NONE, .bound = true};
    hs_names_remove(&world->reference_names, reference);
    world->references.count = world->reference_names.list.count;
    HS_SHRINK(&world->allocator, world->references);
}

uint32_t hs_add_node_reference(HearsayWorld *world, const char *entity_and_node)
{
    uint32_t number = hs_names_find(&world->reference_names, entity_and_node);
    number = number != HS_NONE ? number : new_reference(world, entity_and_node);
    if (number == HS_NONE) {
        hs_no_memory(world);
    }
    return number;
}

static HsCell visit_cell(const HearsayWorld *world, const char *entity, const char *node)
{
    uint32_t owner = entity != NULL ? hs_names_find(&world->entity_names, entity) : HS_NONE;
    if (owner == HS_NONE || node == NULL) {
        return (HsCell){0};
    }
    uint32_t cell = hs_bound_cell(&world->entities.at[owner], node);
    // A save may remember a node that no config has any more.
    uint32_t reference = world->entities.at[owner].first_reference;
    for (; cell == HS_NONE && reference != HS_NONE;
         reference = world->references.at[reference].next) {
        cell = strcmp(hs_reference_id(world, reference), node) == 0
                   ? world->references.at[reference].cell
                   : HS_NONE;
    }
    return cell != HS_NONE ? world->cells.at[cell] : (HsCell){0};
}

int32_t hearsay_visits(const HearsayWorld *world, const char *entity, const char *node)
{
    return visit_cell(world, entity, node).value;
}

bool hearsay_passed(const HearsayWorld *world, const char *entity, const char *node)
{
    return visit_cell(world, entity, node).is_set;
}

void hs_verify_link(HearsayWorld *world, const HsLink *link, bool loaded_only)
{
    const HsProgram *program = link->program;
    HsBuffer entity = {.allocator = &world->allocator};
    for (uint32_t i = 0; i < program->reference_uses.count; i++) {
        HsReferenceUse use = program->reference_uses.at[i];
        uint32_t number = link->references[use.reference];
        const HsReference *reference = &world->references.at[number];
        bool excused = loaded_only && world->entities.at[reference->entity].bindings == NULL;
        if (!excused && !reference->bound && world->cells.at[reference->cell].value == 0) {
            const char *name = world->reference_names.list.at[number];
            const char *id = hs_reference_id(world, number);
            hs_buffer_clear(&entity);
            hs_buffer_add(&entity, name, (size_t)(id - name) - 1);
            report_missing(world, hs_origin_place(program, use.origin), hs_buffer_text(&entity),
                           id);
        }
    }
    hs_buffer_free(&entity);
}
