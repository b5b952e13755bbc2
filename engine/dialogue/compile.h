// compile.h: turns the text of conditions, commands and {expressions} into code. Private to the
// engine.
//
// Names become cells and types are checked here, so that running code cannot fail except by
// dividing by zero.
#ifndef HS_COMPILE_H
#define HS_COMPILE_H

#include "dialogue/world.h"

#define HS_MAX_NESTING 200      // Brackets and prefix operators, one inside another.
#define HS_MAX_EXPR_HEIGHT 2000 // Operators in a chain.

typedef struct {
    HearsayWorld *world;
    HsCode *code;
    HsConfig *config;   // NULL for the host's code,
    const char *entity; // in which `SELF.` and bare ids mean this entity, if it is not NULL.

    // Errors are placed inside the JSON string at `quote` if there is a source, else at `place`.
    HsSource *source;
    size_t quote;
    HsPlace place;
    const char *node; // Named in errors, if not NULL.

    const char *text, *at;
    HsBuffer name, scratch;
    int nesting;
    bool failed;
} HsCompiler;

// `config` may be NULL; then code goes to the world's `rules`.
HsCompiler hs_compiler(HearsayWorld *world, HsConfig *config);
void hs_compiler_free(HsCompiler *compiler);

// Each returns the index of what it made, or HS_NONE after reporting the first error in `text`.
uint32_t hs_compile_value(HsCompiler *compiler, const char *text);
// A bool or an integer.
uint32_t hs_compile_number(HsCompiler *compiler, const char *text);
// A read of the integer flag that `text` names.
uint32_t hs_compile_skill(HsCompiler *compiler, const char *text);
// These two also return HS_NONE, with `failed` false, for no commands and for plain text.
uint32_t hs_compile_commands(HsCompiler *compiler, const char *text);
uint32_t hs_compile_text(HsCompiler *compiler, const char *text);

// The next "\{" or brace that opens an expression, or NULL.
const char *hs_find_brace(const char *text);

// ---- Shared by the compiler's own files ----

// lex.c
bool hs_is_name_character(uint32_t c);
// The length of the run of name characters at `text`.
size_t hs_name_length(const char *text);
void hs_compiler_begin(HsCompiler *compiler, const char *text);
HsPlace hs_compiler_place(HsCompiler *compiler, const char *at);
// Both return HS_NONE, and say nothing if there has been an error already.
uint32_t hs_compile_error(HsCompiler *compiler, const char *at, const char *format, ...)
    HS_PRINTF(3, 4);
uint32_t hs_compile_expected(HsCompiler *compiler, const char *what);
uint32_t hs_compile_no_memory(HsCompiler *compiler);
// Skips spaces and returns the next byte.
char hs_peek(HsCompiler *compiler);
bool hs_take(HsCompiler *compiler, char c);
// Takes `c`, or reports that it was expected.
bool hs_require(HsCompiler *compiler, char c);
// Takes a whole word in any letter case.
bool hs_take_word(HsCompiler *compiler, const char *word);
// Reads a plain or quoted name into `name`. Quoted text may be empty only if `what` is NULL.
bool hs_read_name(HsCompiler *compiler, const char *what);

// bind.c. These return false after reporting.
// Binds the flag in `name`, which was written at `at`, as a leaf of `type`.
bool hs_bind_flag(HsCompiler *compiler, const char *at, HearsayType type, HsExpr *leaf);
// Reads `node` or `entity/node` as a visits leaf.
bool hs_read_node(HsCompiler *compiler, HsExpr *leaf);
// What follows "SELF." in a flag's name, or NULL.
const char *hs_after_self(const char *name);
// Finds or adds the config's `SELF.` flag, with no type if it is new. NULL if memory ran out.
HsSelfFlag *hs_add_self_flag(HearsayWorld *world, HsConfig *config, const char *name);

// expression.c
uint32_t hs_parse_expression(HsCompiler *compiler);
uint32_t hs_add_constant(HsCompiler *compiler, HearsayType type, int32_t value);
// Whether `text` begins with a word such as GETINT.
bool hs_begins_with_read(const char *text);

#endif
