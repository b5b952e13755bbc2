// usage.h: which nodes set each flag, and which read it.
//
// The index borrows the world's configs and names. Build it again after loading more content.
//
//     HsUsage usage;
//     hs_usage_build(&usage, world);
//     for (const HsFlagUse *use = hs_first_use(&usage, hs_find_flag(world, "coins"));
//          use != NULL; use = hs_next_use(&usage, use)) {
//         if (use->sets && use->config != NULL) show(hs_node_id(use->config, use->node));
//     }
//     hs_usage_free(&usage);
#ifndef HS_USAGE_H
#define HS_USAGE_H

#include "runtime/inspect.h"

// A node counts once as a setter of a flag and once as a reader. ADDINT only sets.
typedef struct {
    bool sets;               // Otherwise it reads.
    const HsProgram *config; // With `node` and `field`; NULL for a use outside any node.
    uint32_t node;
    HsField field;
    const char *entity; // If the node wrote `SELF.`, who that is; else NULL.
    const char *what;   // Outside a node: such as "presentIf of 'gate'", with `place`.
    HsPlace place;
    uint32_t next; // Private.
} HsFlagUse;

typedef struct {
    uint32_t first, last; // Indices in `uses` plus 1; 0 if there is none.
    uint32_t latest[2];   // Likewise, the last read and the last set.
    uint32_t sets, reads;
} HsFlagUses;

typedef struct {
    const HearsayWorld *world;
    HS_ARRAY(HsFlagUse) uses;
    HS_ARRAY(HsFlagUses) flags; // Numbered like the world's.
    HsArena arena;
    bool failed; // Memory ran out, so uses are missing.
} HsUsage;

// Indexes every node. Returns false if memory ran out. Free it either way.
bool hs_usage_build(HsUsage *usage, const HearsayWorld *world);
void hs_usage_free(HsUsage *usage);

// Add uses outside any node: one flag's, or the reads of one of the world's rules. The strings are
// copied.
void hs_usage_add(HsUsage *usage, uint32_t flag, bool sets, const char *what, HsPlace place);
void hs_usage_add_rule(HsUsage *usage, const HsBinding *rule, const char *what, HsPlace place);

// `flag` is a flag's number in the world, or HS_NONE. Both return NULL past the last use.
const HsFlagUse *hs_first_use(const HsUsage *usage, uint32_t flag);
const HsFlagUse *hs_next_use(const HsUsage *usage, const HsFlagUse *use);
uint32_t hs_count_uses(const HsUsage *usage, uint32_t flag, bool sets);

#endif
