// config.h: one character's dialogue, compiled. Private to the engine; it never changes once
// loaded.
//
// Nodes are numbered in file order. What every step reads is in HsNode, and what few nodes have is
// in HsExtra, so that a large story stays small and a step touches little memory.
#ifndef HS_CONFIG_H
#define HS_CONFIG_H

#include "base/names.h"
#include "base/source.h"
#include "dialogue/code.h"
#include "hearsay.h"

#define HS_CONFIG_FORMAT 1
#define HS_MAX_NODES 2000000U

// A node's fields, in the order of hs_node_fields.
typedef enum {
    HS_FIELD_WORDS,
    HS_FIELD_ACCEPT,
    HS_FIELD_NEXT,
    HS_FIELD_CONDITION,
    HS_FIELD_COMMANDS,
    HS_FIELD_RECORD,
    HS_FIELD_LABEL,
    HS_FIELD_OPTION,
    HS_FIELD_ENABLED_IF,
    HS_FIELD_ONCE,
    HS_FIELD_FALLBACK,
    HS_FIELD_CHECK,
    HS_FIELD_FOOTNOTE,
    HS_FIELD_ENDING,
    HS_FIELD_TAGS,
    HS_FIELD_COUNT,
    HS_FIELD_ID = HS_FIELD_COUNT, // For hs_node_place(): the node's own key.
} HsField;

enum { HS_CHECK_FIELD_COUNT = 5 };
extern const char *const hs_node_fields[HS_FIELD_COUNT];
extern const char *const hs_check_fields[HS_CHECK_FIELD_COUNT];

enum {
    HS_IS_LINE = 1 << 0,
    HS_IS_OPTION = 1 << 1,
    HS_IS_ONCE = 1 << 2,
    HS_IS_FALLBACK = 1 << 3,
    HS_IS_FOOTNOTE = 1 << 4,
    HS_HAS_CHECK = 1 << 5,
    HS_HAS_ENDING = 1 << 6,
    HS_IS_SEE_THROUGH = 1 << 7, // Silent, with `nextItems` and no ending.
    HS_COMMANDS_OFF = 1 << 8,   // It has a `WSFlagName` that `bRecordToWS` switches off.
    HS_SPOKEN_BY_SELF = 1 << 9,
    HS_LISTS_OPTIONS = 1 << 10, // Its `nextItems` are all options, and none is there twice.
};

// A stretch of the config's `links`, which are node numbers.
typedef struct {
    uint32_t first, count;
} HsList;

typedef struct {
    uint32_t words;     // An offset in the config's `text`; 0 is "".
    uint32_t condition; // An expression, or HS_NONE.
    uint32_t commands;  // The first command, or HS_NONE.
    HsList next;
    uint32_t extra;   // An index into `extras`. Entry 0 has nothing in it.
    uint32_t speaker; // In the world's `strings`; 0 with HS_SPOKEN_BY_SELF.
    uint16_t traits;
} HsNode;

typedef enum { HS_RETRY_NEVER, HS_RETRY_UNTIL_PASSED, HS_RETRY_ALWAYS } HsRetry;

typedef struct {
    uint32_t skill;      // A flag's leaf expression, or HS_NONE.
    uint32_t difficulty; // An expression.
    uint32_t dice;       // An index into the world's `dice`.
    HsList fail;
    HsRetry retry;
} HsCheck;

typedef struct {
    uint32_t label, tags;                // Offsets in `text`; 0 if absent.
    uint32_t words_pieces, label_pieces; // The first piece, or HS_NONE for plain text.
    uint32_t enabled_if;                 // An expression, or HS_NONE.
    uint32_t ending;                     // In the world's `strings`; 0 if absent.
    HsCheck check;                       // Only with HS_HAS_CHECK.
} HsExtra;

typedef struct {
    HearsayType type;
    bool has_start;
    bool loose; // See HsFlag.
    int32_t start;
    int line, column; // Its first use.
} HsSelfFlag;

typedef struct {
    uint32_t node;
    HsField field;
    int line, column;
} HsFieldPlace;

// The most that one step in a config can need, so that the room is there before it starts.
typedef struct {
    uint32_t options, passes, path, emitted, writes;
} HsNeeds;

typedef struct {
    const char *name, *file;
    const char *context; // Such as "chatConfig of 'marta'" when written inside a map; else NULL.
    uint32_t number;     // In the world's `configs`.
    HsNames ids;         // Numbered like `nodes`.
    HS_ARRAY(HsNode) nodes;
    HS_ARRAY(HsExtra) extras;
    HS_ARRAY(uint32_t) links;
    HS_ARRAY(char) text;
    HsCode code;
    HsList entries;     // `$entries`
    HsNames self_names; // What follows "SELF.", numbered like `self_flags`.
    HS_ARRAY(HsSelfFlag) self_flags;
    HS_ARRAY(HsFieldPlace) places; // By node. Empty unless the world has `keep_places`.
    HsNeeds needs;
    bool has_barks;
} HsConfig;

// As hearsay_load(), from a source that is already open. `name` may be NULL. `*config` is NULL
// after a failure, unless the world has `keep_broken`.
HearsayStatus hs_load_config(HearsayWorld *world, HsSource *source, const char *name,
                             const HsConfig **config);
void hs_config_free(const HsAllocator *allocator, HsConfig *config);

// Where a field was written, or the node's key if it has no such field. Only the file is known
// unless the world has `keep_places`.
HsPlace hs_node_place(const HsConfig *config, uint32_t node, HsField field);

static inline const char *hs_node_id(const HsConfig *config, uint32_t node)
{
    return config->ids.list.at[node];
}

static inline const HsExtra *hs_node_extra(const HsConfig *config, uint32_t node)
{
    return &config->extras.at[config->nodes.at[node].extra];
}

// As written, with their {expressions} and untranslated; "" if absent.
static inline const char *hs_node_words(const HsConfig *config, uint32_t node)
{
    return config->text.at + config->nodes.at[node].words;
}

static inline const char *hs_node_label(const HsConfig *config, uint32_t node)
{
    return config->text.at + hs_node_extra(config, node)->label;
}

#endif
