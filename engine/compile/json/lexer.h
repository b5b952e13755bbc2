// lexer.h: the cursor over one condition, list of commands or text: spaces, words, names and
// errors.
#ifndef HS_LEXER_H
#define HS_LEXER_H

#include "base/source.h"
#include "program/builder.h"

typedef struct {
    HsBuilder builder;
    // In a config, errors are placed inside the JSON string at `quote`.
    HsSource *source;
    size_t quote;
    uint32_t node; // Named in errors. HS_NONE outside any.
    // The host's code has no source. Its errors are at `place`, and `SELF.` and bare ids mean
    // `entity`, if that is not NULL.
    HsPlace place;
    const char *entity;

    bool format_2;
    bool is_rule;             // It cannot be random.
    const HsNames *functions; // The host functions that it may call; NULL for any.

    const char *text, *at;
    HsBuffer name, scratch;
    int nesting;
    bool failed; // The text in hand has had its one error.
} HsCompiler;

// Opens the builder too. Close the compiler even if this fails.
bool hs_compiler_open(HsCompiler *compiler, const char *file, const char *context, bool for_tools,
                      HsProblems *problems);
// As hs_builder_finish().
HsProgram *hs_compiler_close(HsCompiler *compiler);
void hs_compiler_begin(HsCompiler *compiler, const char *text);

HsOrigin hs_compiler_origin(HsCompiler *compiler, const char *at);
// These three return HS_NONE. The first two say nothing if there has been an error already.
uint32_t hs_compile_error(HsCompiler *compiler, const char *at, const char *format, ...)
    HS_PRINTF(3, 4);
uint32_t hs_compile_expected(HsCompiler *compiler, const char *what);
uint32_t hs_compile_no_memory(HsCompiler *compiler);
// Adds the node id that `typo` most likely meant to the last error.
void hs_suggest_node(HsCompiler *compiler, const char *typo);

// Skips spaces and returns the next byte.
char hs_peek(HsCompiler *compiler);
bool hs_take(HsCompiler *compiler, char c);
// Takes `c`, or reports that it was expected.
bool hs_require(HsCompiler *compiler, char c);
// Takes a whole word in any letter case.
bool hs_take_word(HsCompiler *compiler, const char *word);
// Reads a plain or quoted name into `name`. Quoted text may be empty only if `what` is NULL.
bool hs_read_name(HsCompiler *compiler, const char *what);

#endif
