#include "runtime/lifetime.h"

#include "runtime/entities.h"
#include "runtime/group.h"
#include "runtime/link.h"

// ---- Collecting ----

static bool is_in_use(HearsayWorld *world, const HsBinding *binding)
{
    bool used = false;
    const HsTalk *talk = NULL;
    for (uint32_t i = 0; (talk = hs_talk_at(world, i)) != NULL; i++) {
        used |= hs_talk_uses(talk, binding);
    }
    return used;
}

static void free_retired(HearsayWorld *world, HsBinding *binding)
{
    if (--binding->link->retired == 0 && binding->link->unloaded) {
        hs_link_free(world, binding->link);
    }
    hs_free(&world->allocator, binding);
}

// Returns false if it has to wait.
static bool remove_entity(HearsayWorld *world, uint32_t number)
{
    for (const HsBinding *binding = world->retired; binding != NULL; binding = binding->sibling) {
        if (binding->entity == number) {
            return false;
        }
    }
    HsEntity *entity = &world->entities.at[number];
    entity->forgotten = false;
    // It may have come back meanwhile, or be named in a config.
    if (entity->bindings == NULL && entity->callees == NULL && entity->observer == NULL &&
        entity->first_reference == HS_NONE) {
        hs_names_remove(&world->entity_names, number);
        world->entities.count = world->entity_names.list.count;
        HS_SHRINK(&world->allocator, world->entities);
    }
    return true;
}

void hs_collect(HearsayWorld *world)
{
    if (world->group.delivering) {
        return;
    }
    for (HsBinding **at = &world->retired; *at != NULL;) {
        HsBinding *binding = *at;
        if (is_in_use(world, binding)) {
            at = &binding->sibling;
        } else {
            *at = binding->sibling;
            free_retired(world, binding);
        }
    }
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < world->forgotten.count; i++) {
        world->forgotten.at[waiting] = world->forgotten.at[i];
        waiting += !remove_entity(world, world->forgotten.at[i]);
    }
    world->forgotten.count = waiting;
    HS_SHRINK(&world->allocator, world->forgotten);
}

void hs_free_content(HearsayWorld *world)
{
    while (world->retired != NULL) {
        HsBinding *binding = world->retired;
        world->retired = binding->sibling;
        free_retired(world, binding);
    }
    for (uint32_t i = 0; i < world->bindings.count; i++) {
        hs_free(&world->allocator, world->bindings.at[i]);
    }
    for (uint32_t i = 0; i < world->links.count; i++) {
        if (world->links.at[i] != NULL) {
            hs_link_free(world, world->links.at[i]);
        }
    }
    for (uint32_t i = 0; i < world->rules.count; i++) {
        hs_link_free(world, world->rules.at[i]->link);
        hs_free(&world->allocator, world->rules.at[i]);
    }
}

// ---- Bindings ----

static void unlist_binding(HearsayWorld *world, const HsBinding *binding)
{
    HsEntity *owner = &world->entities.at[binding->owner];
    HsBinding **at = &owner->bindings;
    while (*at != binding) {
        at = &(*at)->sibling;
    }
    *at = binding->sibling;
    owner->binding = owner->binding != binding ? owner->binding : NULL;
    for (at = &world->entities.at[binding->entity].callees; *at != NULL && *at != binding;) {
        at = &(*at)->next_callee;
    }
    *at = *at != NULL ? binding->next_callee : NULL;
    HsBinding *last = world->bindings.at[--world->bindings.count];
    world->bindings.at[binding->number] = last;
    last->number = binding->number;
    HS_SHRINK(&world->allocator, world->bindings);
}

static bool owns_cell(const HsBinding *binding, uint32_t cell)
{
    return !binding->borrows && cell - binding->first_cell < binding->program->nodes.count;
}

// Moves the cells that the owner's other configs share with `leaving` into the first of those.
static void hand_on_cells(HearsayWorld *world, const HsBinding *leaving)
{
    HsBinding *all = world->entities.at[leaving->owner].bindings;
    for (HsBinding *heir = all; heir != NULL; heir = heir->sibling) {
        for (uint32_t node = 0;
             !heir->borrows && heir->node_cells != NULL && node < heir->program->nodes.count;
             node++) {
            uint32_t old = heir->node_cells[node];
            if (!owns_cell(leaving, old)) {
                continue;
            }
            world->cells.at[heir->first_cell + node] = world->cells.at[old];
            for (HsBinding *other = heir; other != NULL; other = other->sibling) {
                uint32_t same =
                    hs_names_find(&other->program->ids, hs_node_id(heir->program, node));
                if (same != HS_NONE && !other->borrows && other->node_cells != NULL) {
                    other->node_cells[same] = heir->first_cell + node;
                }
            }
            heir->node_cells[node] = heir->first_cell + node;
        }
    }
}

// A reference to a node that is going keeps its cell, or gets one if that was only borrowed.
static void unbind_references(HearsayWorld *world, const HsBinding *leaving)
{
    const HsEntity *owner = &world->entities.at[leaving->owner];
    for (uint32_t i = owner->first_reference; i != HS_NONE; i = world->references.at[i].next) {
        HsReference *reference = &world->references.at[i];
        uint32_t cell =
            reference->bound ? hs_bound_cell(owner, hs_reference_id(world, i)) : HS_NONE;
        if (reference->bound && cell == HS_NONE) {
            cell = owns_cell(leaving, reference->cell) ? reference->cell : hs_add_cells(world, 1);
            reference->bound = cell == HS_NONE;
        }
        if (cell != HS_NONE) {
            reference->cell = cell;
            world->cells.at[cell].is_free = false;
        }
    }
}

static void drop_unused_references(HearsayWorld *world, uint32_t owner)
{
    for (uint32_t i = world->entities.at[owner].first_reference, next = 0; i != HS_NONE; i = next) {
        next = world->references.at[i].next;
        hs_drop_reference_if_unused(world, i);
    }
}

static void retire_binding(HearsayWorld *world, HsBinding *binding)
{
    unlist_binding(world, binding);
    hand_on_cells(world, binding);
    for (uint32_t i = 0; !binding->borrows && i < binding->program->nodes.count; i++) {
        world->cells.at[binding->first_cell + i].is_free = true;
    }
    unbind_references(world, binding);
    hs_release_cells(world, binding->first_cell);
    drop_unused_references(world, binding->owner);
    hs_release_own_flags(world, binding);
    binding->link->retired++;
    binding->sibling = world->retired;
    world->retired = binding;
}

// ---- Configs ----

// Gives each visited node a reference, which outlives the binding.
static bool keep_visits(HearsayWorld *world, const HsBinding *binding)
{
    HsBuffer name = {.allocator = &world->allocator};
    bool good = true;
    for (uint32_t node = 0; good && !binding->borrows && node < binding->program->nodes.count;
         node++) {
        HsCell cell = world->cells.at[binding->first_cell + node];
        if (cell.value != 0 || cell.is_set) {
            hs_buffer_cut(&name, 0);
            hs_buffer_format(&name, "%s/%s", world->entity_names.list.at[binding->owner],
                             hs_node_id(binding->program, node));
            good = name.failed ? hs_out_of_memory(&world->problems)
                               : hs_add_node_reference(world, name.text) != HS_NONE;
        }
    }
    hs_buffer_free(&name);
    return good;
}

bool hs_unlink(HearsayWorld *world, HsLink *link)
{
    for (uint32_t i = 0; i < world->bindings.count; i++) {
        if (world->bindings.at[i]->link == link && !keep_visits(world, world->bindings.at[i])) {
            return false;
        }
    }
    hs_release_link(world, link);
    for (uint32_t i = world->bindings.count; i-- > 0;) {
        if (world->bindings.at[i]->link == link) {
            retire_binding(world, world->bindings.at[i]);
        }
    }
    world->links.at[link->number] = NULL;
    hs_names_remove(&world->program_names, link->number);
    world->links.count = world->program_names.list.count;
    world->version++;
    link->unloaded = true;
    if (link->retired == 0) {
        hs_link_free(world, link);
    }
    return true;
}

bool hs_talk_is_in(const HsTalk *talk, const HsLink *link)
{
    bool inside =
        hs_is_talking(talk) && (talk->binding->link == link || talk->line_binding->link == link);
    for (uint32_t i = 0; hs_is_talking(talk) && i < talk->frames.count; i++) {
        inside |= talk->frames.at[i].binding->link == link;
    }
    return inside;
}

HearsayStatus hearsay_unload(HearsayWorld *world, const char *config)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    uint32_t number = config != NULL ? hs_names_find(&world->program_names, config) : HS_NONE;
    if (number == HS_NONE) {
        return hs_refuse(world, HEARSAY_NOT_FOUND, "no config is named '%s'",
                         config != NULL ? config : "");
    }
    HsLink *link = world->links.at[number];
    HsQueue queue = {0};
    HsTalk *talk = NULL;
    for (uint32_t i = 0; (talk = hs_talk_at(world, i)) != NULL; i++) {
        if (hs_talk_is_in(talk, link)) {
            hs_stop_talk(world, talk, &queue);
        }
    }
    HearsayStatus status = hs_unlink(world, link) ? hs_call_status(world) : HEARSAY_NO_MEMORY;
    hs_deliver_queue(world, queue);
    hs_collect(world);
    return status;
}

// ---- Entities ----

// Whether the flag is "ENTITY.something", and not that of an entity with a longer name.
static bool is_flag_of(HearsayWorld *world, const char *flag, const char *entity, size_t length)
{
    if (flag[0] != entity[0] || strncmp(flag, entity, length) != 0 || flag[length] != '.') {
        return false;
    }
    HsBuffer longer = {.allocator = &world->allocator};
    bool is_own = true;
    for (const char *dot = strchr(flag + length + 1, '.'); is_own && dot != NULL;
         dot = strchr(dot + 1, '.')) {
        hs_buffer_cut(&longer, 0);
        hs_buffer_add(&longer, flag, (size_t)(dot - flag));
        is_own = hs_entity_binding(world, hs_buffer_text(&longer), NULL) == NULL;
    }
    hs_buffer_free(&longer);
    return is_own;
}

static void forget_flags(HearsayWorld *world, const char *entity)
{
    size_t length = strlen(entity);
    for (uint32_t i = 0; i < world->flags.count; i++) {
        if (is_flag_of(world, world->flag_names.list.at[i], entity, length)) {
            hs_forget_flag(world, i);
        }
    }
}

static void forget_visits(HearsayWorld *world, uint32_t owner)
{
    while (world->entities.at[owner].bindings != NULL) {
        retire_binding(world, world->entities.at[owner].bindings);
    }
    HsEntity *entity = &world->entities.at[owner];
    for (uint32_t i = entity->first_reference; i != HS_NONE; i = world->references.at[i].next) {
        world->cells.at[world->references.at[i].cell] = (HsCell){0};
    }
    drop_unused_references(world, owner);
    // Without memory for the list, its empty slot stays.
    entity->forgotten = entity->forgotten || HS_PUSH(&world->allocator, world->forgotten, owner);
}

// Its visits to the configs that it has called are under "entity/config", even those now unloaded.
static void forget_calls(HearsayWorld *world, const char *entity)
{
    size_t length = strlen(entity);
    for (uint32_t i = 0; i < world->entities.count; i++) {
        const char *name = world->entity_names.list.at[i];
        const HsEntity *owner = &world->entities.at[i];
        if (strncmp(name, entity, length) == 0 && name[length] == '/' && owner->bindings == NULL &&
            owner->observer == NULL) {
            forget_visits(world, i);
        }
    }
}

static void forget_entity(HearsayWorld *world, uint32_t number, HsQueue *queue)
{
    hs_leave_group(world, number, queue);
    HsTalk *talk = NULL;
    for (uint32_t i = 0; (talk = hs_talk_at(world, i)) != NULL; i++) {
        if (hs_is_talking(talk) && talk->binding->entity == number) {
            hs_stop_talk(world, talk, queue);
        }
    }
    while (world->entities.at[number].callees != NULL) {
        forget_visits(world, world->entities.at[number].callees->owner);
    }
    forget_visits(world, number);
}

HearsayStatus hearsay_forget(HearsayWorld *world, const char *entity)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    if (!hs_check_name(world, entity, "an entity's name")) {
        return HEARSAY_INVALID;
    }
    uint32_t number = hs_names_find(&world->entity_names, entity);
    const HsBinding *namesake = hs_entity_binding(world, entity, entity);
    if (number == 0 || (namesake != NULL && namesake->program->shares_visits)) {
        return hs_refuse(world, HEARSAY_INVALID,
                         "'%s' is not one entity of many, and cannot be forgotten", entity);
    }
    // The name may lie in something that is about to be freed.
    char *name = hs_copy_string(&world->allocator, entity);
    if (name == NULL) {
        return hs_no_memory(world);
    }
    HsQueue queue = {0};
    if (number != HS_NONE) {
        forget_entity(world, number, &queue);
    }
    forget_calls(world, name);
    forget_flags(world, name);
    hs_free(&world->allocator, name);
    world->version++;
    HearsayStatus status = hs_call_status(world);
    hs_deliver_queue(world, queue);
    hs_collect(world);
    return status;
}
