// Entities, and binding a config's `SELF.` flags and visits to one of them. Binding is done once,
// here, so that a step never looks up a name.
#include "dialogue/world.h"

#include <string.h>

uint32_t hs_add_entity(HearsayWorld *world, const char *name)
{
    uint32_t number = HS_RESERVE(&world->allocator, world->entities, world->entities.count + 1)
                          ? hs_names_add(&world->entity_names, name)
                          : HS_NONE;
    if (number == HS_NONE) {
        hs_no_memory(world);
    } else if (number == world->entities.count) {
        world->entities.at[world->entities.count++] = (HsEntity){.first_mark = HS_NONE};
    }
    return number;
}

HsRole *hs_find_role(const HearsayWorld *world, const char *entity, const char *config)
{
    uint32_t number = entity != NULL ? hs_names_find(&world->entity_names, entity) : HS_NONE;
    if (number == HS_NONE) {
        return NULL;
    }
    HsRole *role = world->entities.at[number].roles;
    while (config != NULL && role != NULL && strcmp(role->config->name, config) != 0) {
        role = role->sibling;
    }
    return config != NULL ? role : world->entities.at[number].role;
}

// The node's cell in any of the entity's configs, or HS_NONE.
static uint32_t cell_in_roles(const HsEntity *entity, const char *id)
{
    for (const HsRole *role = entity->roles; role != NULL; role = role->sibling) {
        uint32_t node = hs_names_find(&role->config->ids, id);
        if (node != HS_NONE) {
            return hs_node_cell(role, node);
        }
    }
    return HS_NONE;
}

static const char *nearest_entity(const HearsayWorld *world, const char *typo)
{
    const char *near = hs_likely_name(&world->problems, &world->entity_names, typo);
    return hs_find_role(world, near, NULL) != NULL ? near : NULL;
}

static void report_missing(HearsayWorld *world, HsPlace place, const char *entity, const char *id)
{
    HsProblems *problems = &world->problems;
    const HsRole *role = hs_find_role(world, entity, NULL);
    if (role == NULL) {
        hs_report(problems, HS_ERROR, place,
                  "there is no node '%s/%s': no entity named '%s' has dialogue", entity, id,
                  entity);
        hs_suggest(problems, nearest_entity(world, entity));
    } else {
        hs_report(problems, HS_ERROR, place, "'%s' has no node '%s'", entity, id);
        hs_suggest(problems, hs_likely_name(problems, &role->config->ids, id));
    }
}

HearsayStatus hs_find_node(HearsayWorld *world, const char *entity, const char *id,
                           const HsRole **role, uint32_t *node)
{
    *role = hs_find_role(world, entity, NULL);
    *node = *role != NULL && id != NULL ? hs_names_find(&(*role)->config->ids, id) : HS_NONE;
    if (*node == HS_NONE) {
        report_missing(world, (HsPlace){0}, entity != NULL ? entity : "", id != NULL ? id : "");
    }
    return *node != HS_NONE ? HEARSAY_OK : HEARSAY_NOT_FOUND;
}

// ---- Marks ----

static const char *mark_id(const HearsayWorld *world, uint32_t mark)
{
    return strrchr(world->mark_names.list.at[mark], '/') + 1;
}

static uint32_t new_mark(HearsayWorld *world, const char *entity, const char *id, const char *name)
{
    uint32_t owner = hs_add_entity(world, entity);
    if (owner == HS_NONE) {
        return HS_NONE;
    }
    HsMark mark = {.cell = cell_in_roles(&world->entities.at[owner], id),
                   .next = world->entities.at[owner].first_mark};
    mark.bound = mark.cell != HS_NONE;
    mark.cell = mark.bound ? mark.cell : hs_add_cells(world, 1);
    if (mark.cell == HS_NONE ||
        !HS_RESERVE(&world->allocator, world->marks, world->marks.count + 1) ||
        hs_names_add(&world->mark_names, name) == HS_NONE) {
        return HS_NONE;
    }
    world->entities.at[owner].first_mark = world->marks.count;
    world->marks.at[world->marks.count] = mark;
    return world->marks.count++;
}

uint32_t hs_add_mark(HearsayWorld *world, const char *entity, const char *node)
{
    HsBuffer name = {.allocator = &world->allocator};
    hs_buffer_format(&name, "%s/%s", entity, node);
    uint32_t mark = name.failed ? HS_NONE : hs_names_find(&world->mark_names, name.text);
    if (mark == HS_NONE && !name.failed) {
        mark = new_mark(world, entity, node, name.text);
    }
    hs_buffer_free(&name);
    if (mark == HS_NONE) {
        hs_no_memory(world);
    }
    return mark;
}

uint32_t hs_find_node_cell(const HearsayWorld *world, const char *entity, const char *node)
{
    uint32_t owner = hs_names_find(&world->entity_names, entity);
    return owner != HS_NONE ? cell_in_roles(&world->entities.at[owner], node) : HS_NONE;
}

static HsCell visit_cell(const HearsayWorld *world, const char *entity, const char *node)
{
    uint32_t owner = entity != NULL ? hs_names_find(&world->entity_names, entity) : HS_NONE;
    if (owner == HS_NONE || node == NULL) {
        return (HsCell){0};
    }
    uint32_t cell = cell_in_roles(&world->entities.at[owner], node);
    // A save may remember a node that no config has any more.
    uint32_t mark = world->entities.at[owner].first_mark;
    for (; cell == HS_NONE && mark != HS_NONE; mark = world->marks.at[mark].next) {
        cell = strcmp(mark_id(world, mark), node) == 0 ? world->marks.at[mark].cell : HS_NONE;
    }
    return cell != HS_NONE ? world->cells.at[cell] : (HsCell){0};
}

int32_t hearsay_visits(const HearsayWorld *world, const char *entity, const char *node)
{
    return visit_cell(world, entity, node).value;
}

bool hearsay_passed(const HearsayWorld *world, const char *entity, const char *node)
{
    return visit_cell(world, entity, node).marked;
}

void hs_verify_marks(HearsayWorld *world, uint32_t first)
{
    HsBuffer entity = {.allocator = &world->allocator};
    for (uint32_t i = first; i < world->mark_uses.count; i++) {
        HsMarkUse use = world->mark_uses.at[i];
        const HsMark *mark = &world->marks.at[use.mark];
        if (!mark->bound && world->cells.at[mark->cell].value == 0) {
            const char *name = world->mark_names.list.at[use.mark];
            const char *id = mark_id(world, use.mark);
            hs_buffer_clear(&entity);
            hs_buffer_add(&entity, name, (size_t)(id - name) - 1);
            report_missing(world, use.place, hs_buffer_text(&entity), id);
        }
    }
    hs_buffer_free(&entity);
}

HearsayStatus hearsay_verify(HearsayWorld *world)
{
    hs_begin_call(world, false);
    hs_verify_marks(world, 0);
    return hs_call_status(world);
}

// ---- Roles ----

static void bind_self_flag(HearsayWorld *world, HsRole *role, uint32_t index, const char *name)
{
    const HsSelfFlag *self = &role->config->self_flags.at[index];
    HsPlace place = {role->config->file, self->line, self->column};
    uint32_t flag = hs_add_flag(world, name);
    role->self_cells[index] = flag != HS_NONE ? world->flags.at[flag].cell : HS_NONE;
    if ((self->loose || hs_use_flag(world, flag, self->type, place)) && self->has_start) {
        hs_start_flag(world, name, hs_value(world, self->type, self->start), HS_START_SELF, place);
    }
}

static bool bind_self_flags(HearsayWorld *world, HsRole *role)
{
    HsBuffer name = {.allocator = &world->allocator};
    for (uint32_t i = 0; i < role->config->self_flags.count && !name.failed; i++) {
        hs_buffer_clear(&name);
        hs_buffer_format(&name, "%s.%s", role->name, role->config->self_names.list.at[i]);
        if (name.failed) {
            hs_no_memory(world);
        } else {
            bind_self_flag(world, role, i, name.text);
        }
    }
    hs_buffer_free(&name);
    return world->keep_broken ? !world->problems.out_of_memory : world->problems.errors == 0;
}

static void bind_nodes(HearsayWorld *world, HsRole *role)
{
    HsEntity *entity = &world->entities.at[role->entity];
    for (uint32_t node = 0; role->node_cells != NULL && node < role->config->nodes.count; node++) {
        uint32_t shared = cell_in_roles(entity, hs_node_id(role->config, node));
        role->node_cells[node] = shared != HS_NONE ? shared : role->first_cell + node;
    }
    for (uint32_t i = entity->first_mark; i != HS_NONE; i = world->marks.at[i].next) {
        HsMark *mark = &world->marks.at[i];
        uint32_t node = hs_names_find(&role->config->ids, mark_id(world, i));
        if (!mark->bound && node != HS_NONE) {
            world->cells.at[hs_node_cell(role, node)] = world->cells.at[mark->cell];
            mark->cell = hs_node_cell(role, node);
            mark->bound = true;
        }
    }
}

static HsRole *add_role(HearsayWorld *world, uint32_t entity, const HsConfig *config)
{
    // The role and its two tables are one block.
    size_t shared = world->entities.at[entity].roles != NULL ? config->nodes.count : 0;
    size_t size = sizeof(HsRole) + (config->self_flags.count + shared) * sizeof(uint32_t);
    HsRole *role = hs_alloc(&world->allocator, 1, size);
    if (role == NULL || !HS_RESERVE(&world->allocator, world->roles, world->roles.count + 1)) {
        hs_free(&world->allocator, role);
        hs_no_memory(world);
        return NULL;
    }
    uint32_t *tables = (uint32_t *)(role + 1);
    *role = (HsRole){.config = config,
                     .name = world->entity_names.list.at[entity],
                     .entity = entity,
                     .number = world->roles.count,
                     .self_cells = tables,
                     .node_cells = shared > 0 ? tables + config->self_flags.count : NULL,
                     .sibling = world->entities.at[entity].roles};
    role->first_cell =
        bind_self_flags(world, role) ? hs_add_cells(world, config->nodes.count) : HS_NONE;
    hs_settle_flags(world, role->first_cell != HS_NONE);
    if (role->first_cell == HS_NONE) {
        hs_free(&world->allocator, role);
        return NULL;
    }
    bind_nodes(world, role);
    world->roles.at[world->roles.count++] = world->entities.at[entity].roles = role;
    return role;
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
    uint32_t number = hs_names_find(&world->config_names, config);
    if (number == HS_NONE) {
        hs_refuse(world, HEARSAY_NOT_FOUND, "no config is named '%s'", config);
        hs_suggest(&world->problems, hs_names_nearest(&world->config_names, config));
        return HEARSAY_NOT_FOUND;
    }
    uint32_t owner = hs_add_entity(world, entity);
    HsRole *role = hs_find_role(world, entity, config);
    const HsRole *talking = hs_is_talking(&world->talk) ? world->talk.role : NULL;
    if (talking != NULL && talking->entity == owner && talking != role) {
        return hs_refuse(world, HEARSAY_BUSY, "'%s' cannot change configs during its talk", entity);
    }
    if (role == NULL && owner != HS_NONE) {
        role = add_role(world, owner, world->configs.at[number]);
    }
    if (role != NULL) {
        world->entities.at[owner].role = role;
    }
    return role != NULL && !world->keep_broken ? HEARSAY_OK : hs_call_status(world);
}
