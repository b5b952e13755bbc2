// code.h: conditions, commands and texts in their compiled form.
//
// An expression is a tree laid out with children before parents. Its number is the index of its
// root, whose last operand is always the entry just before it.
#ifndef HS_CODE_H
#define HS_CODE_H

#include "base/memory.h"
#include "hearsay.h"

typedef enum {
    // Leaves. `a` is:
    HS_CONSTANT,     // a bool, an integer, or the bits of a decimal
    HS_STRING,       // a number in the program's `strings`
    HS_FLAG,         // a number in its `flags`
    HS_OWN_VISITS,   // one of its nodes. As a bool it is HAS_VISITED, as an int VISITS.
    HS_OTHER_VISITS, // a number in its `references`; likewise
    HS_OWN_PASSED,   // one of its nodes
    HS_OTHER_PASSED, // a number in its `references`
    // One operand.
    HS_NOT,
    HS_NEGATE,
    HS_CONVERT, // To the expression's type. A decimal becomes an integer by dropping its fraction.
    // Calls. The operand is one argument, a chain of HS_ARGUMENT, or a constant with no type. `a`
    // is:
    HS_BUILTIN,   // an HsBuiltin
    HS_HOST_CALL, // its name in `strings`. It has no type if its use will take any.
    HS_RANDOM,    // a number for this draw that survives edits. It takes the lowest and highest
                  // integer.
    // Two operands. `a` is the left one. If either is a decimal, both are taken as decimals.
    HS_OR,
    HS_AND,
    HS_EQUAL,
    HS_NOT_EQUAL,
    HS_LESS,
    HS_LESS_EQUAL,
    HS_GREATER,
    HS_GREATER_EQUAL,
    HS_ADD, // It also joins two strings.
    HS_SUBTRACT,
    HS_MULTIPLY,
    HS_DIVIDE,
    HS_REMAINDER,
    HS_ARGUMENT, // The arguments so far, and one more.
} HsOp;

typedef enum {
    HS_MIN,
    HS_MAX,
    // Only Yarn has a spelling for the rest.
    HS_ROUND, // A half goes to the even side.
    HS_ROUND_PLACES,
    HS_FLOOR,
    HS_CEILING,
    HS_TRUNCATE,
    HS_FRACTION,
    HS_STEP_UP, // To the next whole number.
    HS_STEP_DOWN,
    HS_QUOTIENT,          // Dividing by zero gives an infinity.
    HS_ROUNDED_REMAINDER, // Of both sides, rounded.
    HS_PARSE,             // A string as the expression's type.
    HS_FORMAT,
    HS_BUILTIN_COUNT,
} HsBuiltin;

#define HS_MAX_ARGUMENTS 16
#define HS_LONGEST_STRING 65536U // In bytes, of one that is put together as it runs.

typedef struct {
    uint8_t op;      // HsOp
    uint8_t type;    // HearsayType
    uint16_t height; // Of the tree below; bounded, so walking it recursively is safe.
    int32_t a;
} HsExpr;

typedef enum {
    HS_SET,         // `target` is the flag's leaf, `value` an expression.
    HS_INCREASE,    // Likewise: ADDINT.
    HS_ADD_VISITED, // `target` is a visits leaf.
    HS_EMIT,        // `target` is the name, as an HS_STRING. Its values follow as HS_EMIT_VALUE.
                    // `value` may give its text. Unless that is a constant, it is split instead.
    HS_EMIT_VALUE,  // `value` is an expression.
    HS_DISCARD,     // `value` is worked out for nothing.
} HsVerb;

typedef struct {
    uint8_t verb; // HsVerb
    bool last;    // It ends its list.
    struct {
        uint8_t op, type; // As in HsExpr.
    } leaf;
    int32_t target; // The leaf's `a`.
    uint32_t value; // HS_NONE if it has none.
} HsCommand;

// A stretch of a text: bytes to copy, or an {expression} to fill in.
typedef struct {
    uint32_t start, length; // In the text as written.
    uint32_t value;         // An expression, or HS_NONE.
    bool last;
} HsPiece;

typedef struct {
    HS_ARRAY(HsExpr) exprs;
    HS_ARRAY(HsCommand) commands;
    HS_ARRAY(HsPiece) pieces;
} HsCode;

// How tightly operators bind, loosest first.
typedef enum {
    HS_LEVEL_OR,
    HS_LEVEL_AND,
    HS_LEVEL_NOT,
    HS_LEVEL_COMPARE,
    HS_LEVEL_SUM,
    HS_LEVEL_PRODUCT,
    HS_LEVEL_PREFIX,
} HsLevel;

static inline HsLevel hs_op_level(HsOp op)
{
    switch (op) {
    case HS_OR: return HS_LEVEL_OR;
    case HS_AND: return HS_LEVEL_AND;
    case HS_NOT: return HS_LEVEL_NOT;
    case HS_ADD:
    case HS_SUBTRACT: return HS_LEVEL_SUM;
    default:
        return op < HS_OR ? HS_LEVEL_PREFIX : op < HS_ADD ? HS_LEVEL_COMPARE : HS_LEVEL_PRODUCT;
    }
}

static inline bool hs_is_constant(HsExpr expr)
{
    return expr.op < HS_FLAG;
}

static inline bool hs_is_leaf(HsExpr expr)
{
    return expr.op < HS_NOT;
}

static inline bool hs_is_binary(HsExpr expr)
{
    return expr.op >= HS_OR;
}

static inline bool hs_is_call(HsExpr expr)
{
    return expr.op >= HS_BUILTIN && expr.op <= HS_RANDOM;
}

// Lists the arguments of the call at `index`, and returns how many there are.
static inline uint32_t hs_list_arguments(const HsCode *code, uint32_t index,
                                         uint32_t arguments[HS_MAX_ARGUMENTS])
{
    const HsExpr *exprs = code->exprs.at;
    uint32_t count = exprs[index - 1].op != HS_CONSTANT || exprs[index - 1].type != HEARSAY_NONE;
    for (uint32_t at = index - 1; exprs[at].op == HS_ARGUMENT; at = (uint32_t)exprs[at].a) {
        count++;
    }
    uint32_t at = index - 1;
    for (uint32_t i = count; i > 1; i--, at = (uint32_t)exprs[at].a) {
        arguments[i - 1] = at - 1;
    }
    arguments[0] = at;
    return count;
}

// What a command writes, as the expression that would read it.
static inline HsExpr hs_command_target(const HsCommand *command)
{
    return (HsExpr){.op = command->leaf.op, .type = command->leaf.type, .a = command->target};
}

// Looks the answer up, since a branch on the operator or the outcome would often be mispredicted.
static inline bool hs_compare(HsOp op, int64_t a, int64_t b)
{
    enum { IF_LESS = 1, IF_EQUAL = 2, IF_GREATER = 4 };
    static const uint8_t holds[] = {
        [HS_EQUAL] = IF_EQUAL,     [HS_NOT_EQUAL] = IF_LESS | IF_GREATER,
        [HS_LESS] = IF_LESS,       [HS_LESS_EQUAL] = IF_LESS | IF_EQUAL,
        [HS_GREATER] = IF_GREATER, [HS_GREATER_EQUAL] = IF_GREATER | IF_EQUAL};
    return holds[op] >> ((a >= b) + (a > b)) & 1;
}

// Integers stop at the ends of their range.
static inline int32_t hs_saturate(int64_t value)
{
    return value > INT32_MAX ? INT32_MAX : value < INT32_MIN ? INT32_MIN : (int32_t)value;
}

#endif
