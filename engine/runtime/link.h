// link.h: adds programs to a world, and binds them to entities. Names become numbers here, once, so
// that a step never looks one up. Each call is all or nothing.
#ifndef HS_LINK_H
#define HS_LINK_H

#include "runtime/flags.h"

// Takes the program over, and frees it on failure. Errors that are already in the world's list fail
// the link too, unless it is `lenient`.
bool hs_link_program(HearsayWorld *world, HsProgram *program, bool lenient);
// Lets go of the flags and references that it uses.
void hs_release_link(HearsayWorld *world, HsLink *link);
void hs_link_free(HearsayWorld *world, HsLink *link);
// Reports each flag whose type would clash if `program` took the place of `old`.
void hs_check_replacement(HearsayWorld *world, const HsLink *old, const HsProgram *program);

// A callee's visits are kept apart from the entity's own. NULL after reporting.
HsBinding *hs_add_binding(HearsayWorld *world, uint32_t entity, HsLink *link, bool is_callee);
// Lets go of its `SELF.` flags.
void hs_release_own_flags(HearsayWorld *world, const HsBinding *binding);

typedef HS_ARRAY(HsDeclaration) HsDeclarations;

// Likewise for code outside any config, which is bound to nobody. Its declarations are left in
// `declarations`, for the caller to swap in and to free. NULL on failure.
HsBinding *hs_link_code(HearsayWorld *world, HsProgram *program, HsDeclarations *declarations);
void hs_swap_declarations(HearsayWorld *world, HsDeclarations *declarations);
void hs_swap_back(HearsayWorld *world, HsDeclarations *declarations);
// Accepts NULL.
void hs_unlink_code(HearsayWorld *world, HsBinding *code);

#endif
