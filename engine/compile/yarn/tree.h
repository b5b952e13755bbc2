// tree.h: a Yarn project as it was written: scenes, statements, expressions and names.
//
// Yarn calls its titled blocks "nodes". Here they are scenes, since a node is one step of a
// program. A position is an offset into all the files laid end to end.
#ifndef HS_YARN_TREE_H
#define HS_YARN_TREE_H

#include "base/source.h"
#include "program/code.h"

#define HS_YARN_MAX_NESTING 200 // Blocks or brackets, one inside another.

typedef struct {
    uint32_t at, end;
} HsYarnSpan;

typedef struct {
    HsSource *source;
    uint32_t start;
} HsYarnFile;

// ---- Expressions ----

typedef enum {
    HS_YARN_NUMBER,   // `a` is the bits of a float,
    HS_YARN_BOOL,     // 0 or 1,
    HS_YARN_STRING,   // a number in `strings`,
    HS_YARN_VARIABLE, // or one in `variables`.
    HS_YARN_CASE,     // `a` is the enum's name in `strings`, or 0; `b` the case's.
    HS_YARN_FUNCTION, // `a` is a number in `functions`, and `b` the first argument.
    HS_YARN_BRACKETS, // `a` is the operand.
    HS_YARN_NEGATE,
    HS_YARN_NOT,
    HS_YARN_MULTIPLY, // `a` and `b` are the operands.
    HS_YARN_DIVIDE,
    HS_YARN_REMAINDER,
    HS_YARN_ADD,
    HS_YARN_SUBTRACT,
    HS_YARN_LESS,
    HS_YARN_LESS_EQUAL,
    HS_YARN_GREATER,
    HS_YARN_GREATER_EQUAL,
    HS_YARN_EQUAL,
    HS_YARN_NOT_EQUAL,
    HS_YARN_AND,
    HS_YARN_OR,
    HS_YARN_XOR,
} HsYarnOp;

// Operands come before their operator in `exprs`.
typedef struct {
    uint16_t op; // HsYarnOp
    uint16_t height;
    uint32_t a, b;
    uint32_t next; // The next argument, or the next {expression} of a text.
    uint32_t type; // In `types`.
    HsYarnSpan span;
} HsYarnExpr;

// ---- Statements ----

typedef enum {
    HS_YARN_LINE,       // `text`, with its {expressions} from `value`; `condition`; `tags`.
    HS_YARN_MENU,       // `body` is its options.
    HS_YARN_OPTION,     // A line with a `body`.
    HS_YARN_LINE_GROUP, // `body` is its lines, which may have bodies.
    HS_YARN_IF,         // `body` is its clauses. A `once` block is one too.
    HS_YARN_CLAUSE,     // `condition`, unless it is an `else`, and `body`.
    HS_YARN_SET,        // `target` is the variable, as an expression.
    HS_YARN_CALL,
    HS_YARN_COMMAND, // `text`, with its {expressions} from `value`.
    HS_YARN_JUMP,    // `target` is a number in `titles`, or else `value` gives the title.
    HS_YARN_DETOUR,
    HS_YARN_RETURN,
    HS_YARN_STOP,
} HsYarnKind;

// They lie in `statements` in the order that they were written.
typedef struct {
    uint8_t kind; // HsYarnKind
    bool once;
    bool rolls;      // It is an option whose body begins with a dice check.
    HsYarnSpan text; // A line's own text, or what stands between << and >>.
    HsYarnSpan tags; // Without any, the empty span where they would go.
    uint32_t condition, value, target, body, next; // HS_NONE if absent.
} HsYarnStatement;

// ---- Scenes and names ----

typedef enum { HS_YARN_TRACK_IF_READ, HS_YARN_TRACK_ALWAYS, HS_YARN_TRACK_NEVER } HsYarnTracking;

typedef struct {
    uint32_t title;
    uint32_t at, end;       // Its title, and its `===`.
    uint32_t statement_end; // The first statement after it.
    uint32_t subtitle;      // In `strings`; 0 for none.
    uint32_t first_when;    // Its `when` headers, as clauses. HS_NONE unless it is in a group.
    uint32_t body;          // The first statement, or HS_NONE if it only declares things.
    uint32_t next;          // The next scene with this title.
} HsYarnScene;

typedef struct {
    uint32_t first, last; // Its scenes; HS_NONE while it has none.
    HsYarnTracking tracking;
    bool is_empty; // A scene of this name was left out for having no statements.
    bool is_jumped_to, is_detoured_to;
    bool is_read; // A `visited` or `visited_count` names it.
} HsYarnTitle;

// A `bark` header.
typedef struct {
    uint32_t title; // Of the scene that has it.
    uint32_t owner; // The title at which the speaker starts.
    uint32_t event; // In `strings`.
    uint32_t at;
} HsYarnBark;

typedef struct {
    uint32_t type;
    uint32_t at;      // Its declaration, or else its first use.
    uint32_t value;   // The declared expression, or HS_NONE.
    HsYarnSpan as;    // The declared type; empty if there is none.
    bool is_smart;    // It stands for its expression, and stores nothing.
    uint32_t flag;    // In the program, or HS_NONE until it is there.
    uint8_t progress; // For the search for circular definitions.
} HsYarnVariable;

typedef struct {
    uint32_t type;
    uint32_t first_call; // The expression.
    uint32_t builtin;    // An HsYarnBuiltin, or HS_NONE for the host's.
    uint32_t name;       // In the program's `strings`, or HS_NONE until it is there.
} HsYarnFunction;

typedef struct {
    uint32_t owner; // In `enums`.
    uint32_t name;  // In `strings`.
    uint32_t value; // A number or a string, as an expression.
} HsYarnCase;

// Those from HS_YARN_FIRST_ENUM up are the enums, in order.
enum { HS_YARN_IS_BOOL, HS_YARN_IS_NUMBER, HS_YARN_IS_STRING, HS_YARN_FIRST_ENUM };

typedef struct {
    const HsAllocator *allocator;
    HsProblems *problems;
    HsProblems *traps; // Receives what is legal but probably not meant. May be NULL.
    HsBuffer scratch;

    HS_ARRAY(HsYarnFile) files;
    uint32_t last_file; // The one that held the last position asked for.
    HS_ARRAY(HsYarnScene) scenes;
    HS_ARRAY(HsYarnStatement) statements;
    HS_ARRAY(HsYarnExpr) exprs;
    HS_ARRAY(HsYarnBark) barks;
    HsNames strings; // Number 0 is "".

    // Each table of names is numbered like the array after it.
    HsNames title_names;
    HS_ARRAY(HsYarnTitle) titles;
    HsNames variable_names; // With their `$`.
    HS_ARRAY(HsYarnVariable) variables;
    HsNames function_names;
    HS_ARRAY(HsYarnFunction) functions;
    HsNames enum_names;
    HS_ARRAY(uint32_t) enums; // The first case of each.
    HsNames case_names;       // "Enum.Case"
    HS_ARRAY(HsYarnCase) cases;
    HsNames member_names;       // "Title.subtitle"
    HS_ARRAY(uint32_t) members; // The scene.
    HsNames line_tags;          // "line:x"
    HS_ARRAY(uint32_t) tagged;  // The statement.

    // For each type, one that is known to be the same, or itself. See types.h.
    HS_ARRAY(uint32_t) types;
} HsYarnTree;

// Uses the allocator of `problems`. Close the tree even if this fails.
bool hs_yarn_open(HsYarnTree *tree, HsSource *sources, uint32_t count, HsProblems *problems);
void hs_yarn_close(HsYarnTree *tree);

// The number of the file that holds the position.
uint32_t hs_yarn_file_at(HsYarnTree *tree, uint32_t at);
const char *hs_yarn_text(HsYarnTree *tree, uint32_t at);
// The span as a string, which lasts until the next call.
const char *hs_yarn_copy(HsYarnTree *tree, HsYarnSpan span);
HsPlace hs_yarn_place(HsYarnTree *tree, uint32_t at);

void hs_yarn_error(HsYarnTree *tree, uint32_t at, const char *format, ...) HS_PRINTF(3, 4);
void hs_yarn_warning(HsYarnTree *tree, uint32_t at, const char *format, ...) HS_PRINTF(3, 4);
void hs_yarn_trap(HsYarnTree *tree, uint32_t at, const char *format, ...) HS_PRINTF(3, 4);

// These find or add the name. They return HS_NONE after reporting that memory ran out.
uint32_t hs_yarn_string(HsYarnTree *tree, HsYarnSpan span);
uint32_t hs_yarn_title(HsYarnTree *tree, HsYarnSpan name);
uint32_t hs_yarn_variable(HsYarnTree *tree, HsYarnSpan name);
uint32_t hs_yarn_function(HsYarnTree *tree, HsYarnSpan name);

// Takes the first hashtag off `tags`, and gives it without its `#`. False when none is left.
bool hs_yarn_next_tag(HsYarnTree *tree, HsYarnSpan *tags, HsYarnSpan *tag);
// The first hashtag that is `name`, or begins with it if it ends in a colon. Else an empty span.
HsYarnSpan hs_yarn_find_tag(HsYarnTree *tree, const HsYarnStatement *line, const char *name);

// The title of the scene around a position, or HS_NONE. `*scene` starts at 0 and only moves on.
uint32_t hs_yarn_title_at(const HsYarnTree *tree, uint32_t *scene, uint32_t at);

// Puts the call's arguments in `arguments`, and returns how many there are.
uint32_t hs_yarn_arguments(const HsYarnTree *tree, const HsYarnExpr *call,
                           uint32_t arguments[HS_MAX_ARGUMENTS]);

static inline uint32_t hs_yarn_length(HsYarnSpan span)
{
    return span.end - span.at;
}

static inline const char *hs_yarn_title_name(const HsYarnTree *tree, uint32_t title)
{
    return tree->title_names.list.at[title];
}

static inline bool hs_yarn_is_said(const HsYarnStatement *statement)
{
    return statement->kind == HS_YARN_LINE || statement->kind == HS_YARN_OPTION;
}

#endif
