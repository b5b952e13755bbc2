#include "qa/explore/fault_kind.h"

const char *hs_fault_name(HsFaultKind kind)
{
    static const char *const names[] = {"dead-end", "error", "trap", "soft-lock", "broken-rule"};
    return names[kind];
}

const char *hs_fault_meaning(HsFaultKind kind)
{
    static const char *const meanings[] = {
        "The talk breaks off: everything that could follow is hidden or disabled.",
        "The talk stops with an error.",
        "Whatever the player picks from this menu, the talk never ends.",
        "From here on, no ending can be reached.", "An 'always' rule is false after this."};
    return meanings[kind];
}
