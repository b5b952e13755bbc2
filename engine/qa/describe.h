// describe.h: says what a node is and does, in the same words for the graph and the report.
#ifndef HS_DESCRIBE_H
#define HS_DESCRIBE_H

#include "runtime/inspect.h"

// In the order that a talk meets them.
typedef enum {
    HS_NOTE_TRAITS, // "once, fallback"
    HS_NOTE_CONDITION,
    HS_NOTE_ENABLED_IF,
    HS_NOTE_CHECK,
    HS_NOTE_COMMANDS,
    HS_NOTE_CALL,
    HS_NOTE_PICK,
    HS_NOTE_ENDING,
    HS_NOTE_COUNT,
} HsNote;

// Replaces what `out` holds with the note, such as "if GETBOOL(met)". False if the node has none.
bool hs_describe_node(const HsProgram *config, uint32_t node, HsNote note, HsBuffer *out);

// `SELF` is given the config's name.
const char *hs_speaker_name(const HsProgram *config, uint32_t node);
// From 0 to 359, and the same for a speaker wherever they speak. -1 for the narrator.
int hs_speaker_hue(const HearsayWorld *world, const char *speaker);

// The config that a node calls, and the node there. NULL if that is unknown before it runs.
const HsProgram *hs_called_node(const HearsayWorld *world, const HsProgram *config, uint32_t node,
                                uint32_t *target);

bool hs_is_bark(const HsProgram *config, uint32_t node);

// A node's `fail` list, which is empty unless it has a check.
static inline HsList hs_fail_list(const HsProgram *config, uint32_t node)
{
    bool has_check = config->nodes.at[node].traits & HS_HAS_CHECK;
    return has_check ? hs_node_extra(config, node)->check.fail : (HsList){0};
}

#endif
