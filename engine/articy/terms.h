// terms.h: builds our expressions from their parts, with the brackets that our grammar needs.
//
// There is no tree: each rule returns its part of the output, with its type. After a fault the
// rules return harmless values until the statement is given up.
//
// Constant truth is folded away, which separates a script with fallback() into its meaning on the
// first look-ahead and on the second.
#ifndef ARTICY_TERMS_H
#define ARTICY_TERMS_H

#include "articy/speakers.h"

// Of brackets and operators, well inside what the library accepts.
#define EXPRESSO_MAX_DEPTH 100

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SIGN } TokenKind;

// How tightly our output binds, loosest first.
typedef enum {
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_MINUS,
    BINDS_WHOLE,
} Binding;

typedef struct {
    HearsayType
        type; // HEARSAY_NONE for an undeclared flag or a call whose use has yet to show its type.
    const char *text;
    Binding binding;
    int depth;
    bool is_constant;
    int32_t number;                 // Of a constant.
    const char *string;             // Of a constant. An object is the string of its name.
    ArticyObject *object;           // If it is one that the export has.
    const ArticySpeakers *speakers; // If it is `speaker`, and that may be any of these.
    bool is_flag;
    uint32_t flag;
} Term;

typedef struct {
    ArticyProject *project;
    ArticyScript script;
    HsArena arena; // For the terms.
    bool in_condition;
    bool fallback, used_fallback; // What fallback() gives, and whether it was asked.
    HsBuffer draws;               // Commands that must run first, to put random numbers in flags.
    int depth;
    const char *fault; // The first in this statement, or NULL.

    const char *rest; // What follows the token.
    TokenKind kind;
    const char *token; // A string's is its value.
} Parser;

// The string lasts as long as the parser.
const char *expresso_format(Parser *parser, const char *format, ...) HS_PRINTF(2, 3);
Term expresso_fault(Parser *parser, const char *format, ...) HS_PRINTF(2, 3);
// A warning that names the object and quotes the script.
void expresso_warn(Parser *parser, const char *cause, const char *outcome);

Term term_bool(bool value);
Term term_int(Parser *parser, int32_t value);
Term term_string(Parser *parser, const char *value);
Term term_flag(Parser *parser, uint32_t flag);
// A flag that the export does not declare. `cause` is the warning at its first use.
Term term_undeclared(Parser *parser, const char *name, const char *cause);
// Gives an undeclared flag this type, and is a fault if strings and numbers would mix.
Term term_as(Parser *parser, Term term, HearsayType type);
Term term_not(Parser *parser, Term term);
Term term_minus(Parser *parser, Term term);
Term term_binary(Parser *parser, Term left, const char *sign, Term right);
// RANDOM or a host function.
Term term_call(Parser *parser, HearsayType type, const char *name, const Term *arguments,
               int count);
// The command for `target sign value`, where the sign is "=", "+=" or the like.
const char *term_assign(Parser *parser, Term target, const char *sign, Term value);
// Such as "GETINT(coins)".
const char *articy_read_flag(ArticyProject *project, uint32_t flag);

#endif
