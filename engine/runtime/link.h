// link.h: adds programs to a world, and binds them to entities. Names become numbers here, once, so
// that a step never looks one up. Each call is all or nothing.
#ifndef HS_LINK_H
#define HS_LINK_H

#include "runtime/flags.h"

// Takes the program over, and frees it on failure. Errors that are already in the world's list fail
// the link too, unless it is `lenient`.
bool hs_link_program(HearsayWorld *world, HsProgram *program, bool lenient);
void hs_link_free(HearsayWorld *world, HsLink *link);

typedef HS_ARRAY(HsDeclaration) HsDeclarations;

// Likewise for code outside any config, which is bound to nobody. Its declarations are left in
// `declarations`, for the caller to swap in and to free. NULL on failure.
HsBinding *hs_link_code(HearsayWorld *world, HsProgram *program, HsDeclarations *declarations);
void hs_swap_declarations(HearsayWorld *world, HsDeclarations *declarations);
// Accepts NULL.
void hs_unlink_code(HearsayWorld *world, HsBinding *code);

#endif
