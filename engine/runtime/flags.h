// flags.h: the world's flags, with their types and starting values.
//
// A change to those is worked out on a copy, a declaration, and swapped in once nothing can fail.
#ifndef HS_FLAGS_H
#define HS_FLAGS_H

#include "runtime/world.h"

typedef struct {
    uint32_t number;
    HsFlag flag;
} HsDeclaration;

// Copies the flag, which is added with no type if it is new. Returns false if memory ran out.
bool hs_open_declaration(HearsayWorld *world, const char *name, HsDeclaration *declaration);
// These return false, and report nothing, if the flag has another type. The file of `place` must
// last as long as the world.
bool hs_declare_type(const HearsayWorld *world, HsDeclaration *declaration, HearsayType type,
                     HsPlace place);
// A string such as "5" or "True" becomes a number or a bool if the flag is used as one.
bool hs_declare_start(HearsayWorld *world, HsDeclaration *declaration, HearsayValue value,
                      HsStartRank rank, uint32_t starter, HsPlace place);
// Reports that it cannot be used as `type`, in a message that opens with `prefix`.
void hs_report_clash(HearsayWorld *world, const HsDeclaration *declaration, HearsayType type,
                     HsPlace place, const char *prefix);

// Applies it. A second swap takes that back.
void hs_swap_declaration(HearsayWorld *world, HsDeclaration *declaration);
// Instead of a second swap, after the host's own writes: a flag keeps its new type while it is set.
void hs_keep_type_if_set(HearsayWorld *world, const HsDeclaration *swapped);

// A link or a binding has stopped using the flag in this cell. One that nothing needs is removed.
void hs_release_flag(HearsayWorld *world, uint32_t cell);
// Unsets the flag, and removes it unless a program uses it.
void hs_forget_flag(HearsayWorld *world, uint32_t number);
// The name that a flag has now, which may be built in `scratch`. See hs_rename_flag().
const char *hs_current_flag_name(const HearsayWorld *world, const char *name, HsBuffer *scratch);
// As hs_check_name(), for a flag that the host names.
bool hs_check_flag_name(HearsayWorld *world, const char *name);

#endif
