// entities.h: entities, and finding their nodes by name.
#ifndef HS_ENTITIES_H
#define HS_ENTITIES_H

#include "runtime/world.h"

// Both find or add. HS_NONE after reporting that memory ran out.
uint32_t hs_add_entity(HearsayWorld *world, const char *name);
uint32_t hs_add_node_reference(HearsayWorld *world, const char *entity_and_node);
// Removes it unless a link uses it or it holds visits that no config does.
void hs_drop_reference_if_unused(HearsayWorld *world, uint32_t reference);
// The id in a reference's "entity/node".
const char *hs_reference_id(const HearsayWorld *world, uint32_t reference);

// As hs_find_binding().
HsBinding *hs_entity_binding(const HearsayWorld *world, const char *entity, const char *config);
// Likewise, or else the one on which the entity calls that config.
HsBinding *hs_any_binding(const HearsayWorld *world, const char *entity, const char *config);
// The node's cell in any of the entity's configs, or HS_NONE.
uint32_t hs_bound_cell(const HsEntity *entity, const char *id);
// The current binding and one of its nodes, or a HEARSAY_NOT_FOUND that suggests a near name. The
// id may be "config/node", for a config that the entity calls.
HearsayStatus hs_find_node(HearsayWorld *world, const char *entity, const char *id,
                           const HsBinding **binding, uint32_t *node);
// Reports each of the program's uses of an `entity/node` that does not exist.
// With `loaded_only` it lets pass those of an entity that has no config.
void hs_verify_link(HearsayWorld *world, const HsLink *link, bool loaded_only);

// The id that the binding's talks start at, unless the host names another.
const char *hs_start_id(const HearsayWorld *world, const HsBinding *binding);

#endif
