// fault_kind.h: the ways in which a story can go wrong for a player.
#ifndef HS_FAULT_KIND_H
#define HS_FAULT_KIND_H

typedef enum {
    HS_FAULT_DEAD_END,
    HS_FAULT_ERROR,
    HS_FAULT_TRAP,
    HS_FAULT_SOFT_LOCK,
    HS_FAULT_BROKEN_RULE,
    HS_FAULT_KINDS,
} HsFaultKind;

// "dead-end", "error", "trap", "soft-lock" or "broken-rule".
const char *hs_fault_name(HsFaultKind kind);
// One sentence for a writer on what that kind of fault means.
const char *hs_fault_meaning(HsFaultKind kind);

#endif
