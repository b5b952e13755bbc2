// program.h: compiled dialogue. It is plain data that never changes once it is built, and it knows
// of no world: flags, strings and other entities' nodes are names, which linking resolves.
//
// Nodes are numbered in file order. What every step reads is in HsNode, and what few nodes have is
// in HsExtra, so that a large story stays small and a step touches little memory.
#ifndef HS_PROGRAM_H
#define HS_PROGRAM_H

#include "base/problems.h"
#include "hearsay.h"
#include "program/code.h"
#include "program/dice.h"

#define HS_MAX_NODES 2000000U
// One look-ahead may not meet this many nodes, nor may this many be entered without a menu.
#define HS_RUNAWAY 10000U
#define HS_MAX_CALL_DEPTH 100U
#define HS_YARN_CONFIG "yarn" // The name of the one config that Yarn files make.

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
    HS_FIELD_CALL, // This and those after it came with format 2.
    HS_FIELD_PICK,
    HS_FIELD_WAS,
    HS_FIELD_WAITS,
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
    HS_IS_TRANSPARENT = 1 << 7, // Silent, with `nextItems` and no ending: a look-ahead sees past.
    HS_COMMANDS_OFF = 1 << 8,   // It has a `WSFlagName` that `bRecordToWS` switches off.
    HS_IS_BROKEN = 1 << 9,      // A field of it failed to compile, and was left out.
    HS_MAY_RECUR = 1 << 10,     // One look-ahead may meet it twice.
    HS_PICKS = 1 << 11,
    HS_CALLS = 1 << 12,
    HS_WAITS = 1 << 13,   // It is transparent and emits. Before any option, it counts as a reply.
    HS_UNWINDS = 1 << 14, // Leaving it discards all pending calls, and its own does not return.
    // Only from Yarn.
    HS_IS_TITLE = 1 << 15,   // Entering it counts no visit. The commands that leave its scene do.
    HS_IS_IMPLIED = 1 << 16, // Nobody wrote it; it only ties others together. It has no visits.
    HS_IS_BARK = 1 << 17,    // Its id is "Title:on_event".
    HS_NAMES_SPEAKER = 1 << 18, // Its text may begin with a speaker, once it is filled in.
    HS_LACKS_TAG = 1 << 19, // It has no #line or #shadow tag. HS_FIELD_TAGS is where one would go.
    HS_IS_UNSAID = 1 << 20, // Its `words` are really its label, which spares it an extra.
    HS_IS_BARE = 1 << 21,   // A title or an implied node that does nothing but lead on.
};

// A stretch of the program's `links`, which are node numbers.
typedef struct {
    uint32_t first, count;
} HsList;

// A list that a talk goes on from: a node's `nextItems`, or its check's `fail`.
typedef struct {
    uint32_t node; // HS_NONE for no list.
    bool fail;
} HsListName;

typedef struct {
    uint32_t words;     // An offset in the program's `text`; 0 is "".
    uint32_t condition; // An expression, or HS_NONE.
    uint32_t commands;  // The first command, or HS_NONE.
    HsList next;
    uint32_t extra;   // An index into `extras`. Entry 0 has nothing in it.
    uint32_t speaker; // In `strings`; 0 for the entity being talked to.
    uint32_t traits;
} HsNode;

typedef enum { HS_RETRY_NEVER, HS_RETRY_UNTIL_PASSED, HS_RETRY_ALWAYS } HsRetry;

typedef struct {
    uint32_t skill;      // A flag's leaf expression, or HS_NONE.
    uint32_t difficulty; // An expression.
    uint32_t dice;       // An index into the program's `dice`.
    HsList fail;
    HsRetry retry;
} HsCheck;

// How one of the visible replies in a node's list is chosen.
typedef enum {
    HS_PICK_FIRST,
    HS_PICK_CYCLE,   // The first of those visited least.
    HS_PICK_RANDOM,  // Any of those, by the dice.
    HS_PICK_SALIENT, // As the world's saliency strategy says.
} HsPick;

typedef struct {
    uint32_t label, tags;                // Offsets in `text`; 0 if absent.
    uint32_t words_pieces, label_pieces; // The first piece, or HS_NONE for plain text.
    uint32_t enabled_if;                 // An expression, or HS_NONE.
    uint32_t ending;                     // In `strings`; 0 if absent.
    HsCheck check;                       // Only with HS_HAS_CHECK.
    HsPick pick;                         // Only with HS_PICKS.
    uint32_t complexity;                 // As a member of an HS_PICK_SALIENT list.
    uint32_t call; // With HS_CALLS, an expression that gives "node" or "config/node". Else HS_NONE.
    uint32_t unwind;  // The first command to run if that call is discarded, or HS_NONE.
    uint32_t shadows; // In `strings`: the id of the line whose translation it shares, or 0.
} HsExtra;

// Where in the program's file something was written.
typedef struct {
    uint32_t node; // HS_NONE outside any node.
    int line, column;
} HsOrigin;

// A flag that the program uses, gives a starting value, or both.
typedef struct {
    HearsayType type;       // Of its uses; HEARSAY_NONE if it has none.
    HearsayType start_type; // HEARSAY_NONE if it has no starting value.
    int32_t start;          // For a string, its number in `strings`.
    bool is_own;            // Its name begins with "SELF.", so each entity has one.
    HsOrigin first_use, start_origin;
} HsFlagSymbol;

// One mention of an `entity/node`.
typedef struct {
    uint32_t reference; // In `references`.
    HsOrigin origin;
} HsReferenceUse;

// One call of a host function.
typedef struct {
    uint32_t name; // In `strings`.
    HsOrigin origin;
} HsFunctionUse;

typedef struct {
    HsField field;
    HsOrigin origin;
} HsFieldPlace;

// One of the files of a program that has several. An origin's line runs on through all of them.
typedef struct {
    const char *name;
    int lines_before;
    uint32_t first_node; // HS_NONE if it has none.
} HsProgramFile;

// How an expression or a command was typed.
typedef struct {
    uint32_t number;
    uint32_t text; // An offset in `text`.
} HsSpelling;

// In the order of their numbers.
typedef HS_ARRAY(HsSpelling) HsSpellings;

// The most that one step can need, so that the memory is there before it starts.
typedef struct {
    uint32_t options, passes, path, emitted, writes;
} HsCapacity;

typedef struct {
    const char *name, *file;
    const char *context; // Such as "chatConfig of 'marta'" when written inside a map; else NULL.
    HsOrigin name_origin;
    HS_ARRAY(HsProgramFile) files; // Only for Yarn. `file` is then the first.
    HsNames ids;                   // Numbered like `nodes`.
    HS_ARRAY(HsNode) nodes;
    HS_ARRAY(HsExtra) extras;
    HS_ARRAY(uint32_t) links;
    HS_ARRAY(char) text;
    HsCode code;
    HsSpellings expr_spellings, command_spellings; // Only for Yarn; the second only for tools.
    HsList entries;                                // `$entries`
    HS_ARRAY(HsDiceTable) dice;
    HsCapacity capacity;
    HsNames aliases; // Old ids, numbered like `alias_nodes`.
    HS_ARRAY(uint32_t) alias_nodes;
    bool has_barks, has_calls;
    bool has_markup;    // Its texts may have markup, and any expression in braces.
    bool shares_visits; // All who speak it use the visits of the entity that has its name.
    bool is_yarn;       // Markup in a value is live, and bools are written True and False.

    HsNames strings;    // Number 0 is "".
    HsNames flag_names; // Numbered like `flags`.
    HS_ARRAY(HsFlagSymbol) flags;
    HsNames references; // Each is "entity/node".
    HS_ARRAY(HsReferenceUse) reference_uses;
    HS_ARRAY(HsFunctionUse) function_uses;

    // Only if it was compiled for tools.
    HS_ARRAY(HsFieldPlace) places; // By node.
    HsNames lost_names;            // What the fields that were left out may have named.
} HsProgram;

// Accepts NULL.
void hs_program_free(HsProgram *program);

// The node that has this id, or had it once. A Yarn tag may lack its "line:". HS_NONE if there is
// none.
uint32_t hs_find_id(const HsProgram *program, const char *id);

// The title that is `name`, in the same letter case if there is one. Else HS_NONE.
uint32_t hs_find_title(const HsProgram *program, const char *name);
// The event that the node is a bark for, or NULL. In Yarn that is only so for whoever starts at the
// title `start`, unless that is NULL.
const char *hs_bark_event(const HsProgram *program, uint32_t node, const char *start);
// HS_NONE if there is none. It reads every node.
uint32_t hs_find_bark(const HsProgram *program, const char *start, const char *event);
// Adds the id that the bark for the event has, if it exists.
void hs_put_bark_id(const HsProgram *program, const char *start, const char *event, HsBuffer *out);

HsPlace hs_origin_place(const HsProgram *program, HsOrigin origin);
// Where a field was written, or the node's key if it has no such field. Only the file is known
// unless the program has `places`.
HsPlace hs_node_place(const HsProgram *program, uint32_t node, HsField field);

// Visits each leaf other than a constant that an expression or a node reads, and each that a node's
// commands write. ADDINT only writes.
typedef void HsLeafVisitor(void *user, HsExpr leaf, HsField field, bool writes);
void hs_visit_expr(const HsProgram *program, uint32_t expr, HsField field, HsLeafVisitor *visitor,
                   void *user);
void hs_visit_node(const HsProgram *program, uint32_t node, HsLeafVisitor *visitor, void *user);

static inline const char *hs_node_id(const HsProgram *program, uint32_t node)
{
    return program->ids.list.at[node];
}

static inline const HsExtra *hs_node_extra(const HsProgram *program, uint32_t node)
{
    return &program->extras.at[program->nodes.at[node].extra];
}

static inline bool hs_node_is(const HsProgram *program, uint32_t node, unsigned any_of_traits)
{
    return (program->nodes.at[node].traits & any_of_traits) != 0;
}

static inline const char *hs_program_string(const HsProgram *program, uint32_t string)
{
    return program->strings.list.at[string];
}

// The id under which its text is translated and voiced.
static inline const char *hs_text_id(const HsProgram *program, uint32_t node)
{
    uint32_t shadows = hs_node_extra(program, node)->shadows;
    return shadows != 0 ? hs_program_string(program, shadows) : hs_node_id(program, node);
}

static inline bool hs_node_speaks(const HsNode *node)
{
    return node->words != 0 && (node->traits & HS_IS_UNSAID) == 0;
}

// As written, with their {expressions} and untranslated; "" if absent.
static inline const char *hs_node_words(const HsProgram *program, uint32_t node)
{
    return program->text.at +
           (hs_node_speaks(&program->nodes.at[node]) ? program->nodes.at[node].words : 0);
}

static inline const char *hs_node_label(const HsProgram *program, uint32_t node)
{
    return program->text.at + (hs_node_is(program, node, HS_IS_UNSAID)
                                   ? program->nodes.at[node].words
                                   : hs_node_extra(program, node)->label);
}

// What a node calls, or NULL if it calls nothing or works the name out as it runs.
static inline const char *hs_node_call(const HsProgram *program, uint32_t node)
{
    uint32_t call = hs_node_extra(program, node)->call;
    const HsExpr *name = call != HS_NONE ? &program->code.exprs.at[call] : NULL;
    return name != NULL && name->op == HS_STRING ? hs_program_string(program, (uint32_t)name->a)
                                                 : NULL;
}

static inline HsList hs_named_list(const HsProgram *program, HsListName name)
{
    return name.fail ? hs_node_extra(program, name.node)->check.fail
                     : program->nodes.at[name.node].next;
}

#endif
