// builder.h: assembles a program for a front end.
//
// Running out of memory is reported to `problems`, and the call returns HS_NONE (0 for a text or a
// string). A front end may carry on, and learns of it from hs_builder_finish().
#ifndef HS_BUILDER_H
#define HS_BUILDER_H

#include "program/program.h"

#define HS_MAX_EXPR_HEIGHT 2000 // Operators in a chain.
#define HS_MAX_DICE_KINDS 1000

typedef struct {
    HsProgram *program;
    const HsAllocator *allocator;
    HsProblems *problems;
    bool for_tools; // Keep `places` and `lost_names`.
    uint32_t draws; // In the node that is being built.
} HsBuilder;

// Uses the allocator of `problems`. `context` may be NULL. Finish the builder even if this fails.
bool hs_builder_open(HsBuilder *builder, const char *file, const char *context, bool for_tools,
                     HsProblems *problems);
// Returns the program, which may have had errors, or NULL if memory ran out.
HsProgram *hs_builder_finish(HsBuilder *builder);

// A copy that lasts as long as the program, or NULL.
const char *hs_keep_name(HsBuilder *builder, const char *name);
uint32_t hs_add_text(HsBuilder *builder, const char *text);
uint32_t hs_add_string(HsBuilder *builder, const char *text);
// Finds or adds the flag. A new one has no type.
uint32_t hs_add_flag_symbol(HsBuilder *builder, const char *name);
uint32_t hs_add_reference(HsBuilder *builder, const char *entity_and_node, HsOrigin origin);
// Returns the `a` for an HS_HOST_CALL.
int32_t hs_add_function_use(HsBuilder *builder, const char *name, HsOrigin origin);
// Also HS_NONE, with nothing reported, past HS_MAX_DICE_KINDS.
uint32_t hs_add_dice(HsBuilder *builder, int count, int sides);

// Adds an expression whose last operand, if it has any, was the one added last. It works out the
// height, and returns HS_NONE with nothing reported if that is past HS_MAX_EXPR_HEIGHT.
uint32_t hs_add_expr(HsBuilder *builder, HsOp op, HearsayType type, int32_t a);
// The `a` for the next HS_RANDOM in the node with this id.
int32_t hs_random_site(HsBuilder *builder, const char *id);

// An extra with nothing in it.
HsExtra hs_empty_extra(void);
// Adds the node for the next of the program's `ids`.
void hs_add_node(HsBuilder *builder, HsNode node, const HsExtra *extra);
// Places are added in the order of their nodes, and a node's own key comes first.
void hs_add_place(HsBuilder *builder, HsField field, HsOrigin origin);
// Notes whatever in `text` could be a name, as the text is being left out of the program.
void hs_add_lost_names(HsBuilder *builder, const char *text);

#endif
