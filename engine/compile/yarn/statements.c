// Depth matters only below an arrow. Its body begins if the very next line is deeper, and ends at
// the first line that is shallower than that, even an empty line or a comment.
#include "compile/yarn/statements.h"

#include "compile/yarn/declarations.h"
#include "compile/yarn/expression.h"
#include "compile/yarn/line.h"

typedef enum {
    KEYWORD_IF,
    KEYWORD_ONCE,
    KEYWORD_SET,
    KEYWORD_CALL,
    KEYWORD_JUMP,
    KEYWORD_DETOUR,
    KEYWORD_RETURN,
    KEYWORD_DECLARE,
    KEYWORD_ENUM,
    KEYWORD_CASE,
    KEYWORD_ENDENUM,
    KEYWORD_ELSEIF, // These four end a clause.
    KEYWORD_ELSE,
    KEYWORD_ENDIF,
    KEYWORD_ENDONCE,
    KEYWORD_NONE,
} YarnKeyword;

static const char *const yarn_keywords[KEYWORD_NONE] = {
    "if",   "once", "set",     "call",   "jump", "detour", "return", "declare",
    "enum", "case", "endenum", "elseif", "else", "endif",  "endonce"};

// Where a list of statements stands.
typedef struct {
    size_t depth; // Of the innermost arrow's body; 0 outside any.
    int nesting;
    bool in_clause;      // An `if` or `once` is open around it,
    size_t clause_depth; // in a body of this depth.
} YarnBlock;

static uint32_t parse_yarn_block(HsYarnLexer *lexer, YarnBlock block);

HsYarnStatement hs_yarn_new_statement(const HsYarnLexer *lexer, HsYarnKind kind)
{
    return (HsYarnStatement){.kind = (uint8_t)kind,
                             .text = hs_yarn_span(lexer, lexer->at, lexer->at),
                             .condition = HS_NONE,
                             .value = HS_NONE,
                             .target = HS_NONE,
                             .body = HS_NONE,
                             .next = HS_NONE};
}

uint32_t hs_yarn_append(HsYarnTree *tree, HsYarnChain *chain, HsYarnStatement statement)
{
    uint32_t number = tree->statements.count;
    if (!hs_check_memory(tree->problems, HS_PUSH(tree->allocator, tree->statements, statement))) {
        return HS_NONE;
    }
    *(chain->last == HS_NONE ? &chain->first : &tree->statements.at[chain->last].next) = number;
    return chain->last = number;
}

static void set_yarn_body(HsYarnTree *tree, uint32_t statement, uint32_t body)
{
    if (statement != HS_NONE) {
        tree->statements.at[statement].body = body;
    }
}

// Moves to the next statement. Returns false if the block ends first.
static bool find_statement(HsYarnLexer *lexer, YarnBlock block)
{
    while (lexer->depth >= block.depth && *lexer->at != '\0' &&
           (lexer->failed || hs_yarn_at_line_end(lexer))) {
        hs_yarn_next_line(lexer);
    }
    return lexer->depth >= block.depth && *lexer->at != '\0' && !hs_yarn_sees(lexer, "===") &&
           !lexer->tree->problems->out_of_memory;
}

// The keyword of the command at the cursor, if it is one.
static YarnKeyword find_yarn_keyword(const HsYarnLexer *lexer)
{
    if (!hs_yarn_sees(lexer, "<<")) {
        return KEYWORD_NONE;
    }
    const char *word = lexer->at + 2 + strspn(lexer->at + 2, " \t");
    size_t length = strcspn(word, " \t\r\n>");
    for (int i = 0; i < KEYWORD_NONE; i++) {
        if (word[0] == yarn_keywords[i][0] && strlen(yarn_keywords[i]) == length &&
            memcmp(word, yarn_keywords[i], length) == 0) {
            return (YarnKeyword)i;
        }
    }
    return KEYWORD_NONE;
}

// Moves past the << and the keyword.
static HsYarnStatement open_command(HsYarnLexer *lexer, YarnKeyword keyword, HsYarnKind kind)
{
    lexer->at += 2;
    hs_yarn_peek(lexer);
    HsYarnStatement statement = hs_yarn_new_statement(lexer, kind);
    lexer->at += keyword != KEYWORD_NONE ? strlen(yarn_keywords[keyword]) : 0;
    return statement;
}

static bool close_command(HsYarnLexer *lexer, HsYarnStatement *statement)
{
    statement->text.end = hs_yarn_position(lexer, lexer->at);
    return hs_yarn_require(lexer, ">>");
}

// ---- Menus and line groups ----

// Returns whether the line after the item closes its group.
static bool parse_item(HsYarnLexer *lexer, YarnBlock block, HsYarnKind kind, HsYarnChain *items)
{
    size_t depth = lexer->depth;
    lexer->at += 2;
    hs_yarn_peek(lexer);
    HsYarnStatement item = hs_yarn_new_statement(lexer, kind);
    hs_yarn_parse_line(lexer, &item);
    if (lexer->failed) { // Its body is still worth checking.
        item.value = item.condition = HS_NONE;
        item.text.end = item.tags.at = item.tags.end = item.text.at;
    }
    uint32_t number = hs_yarn_append(lexer->tree, items, item);
    hs_yarn_next_line(lexer);
    bool has_body = lexer->depth > depth;
    if (has_body) {
        YarnBlock body = {lexer->depth, block.nesting + 1, block.in_clause, block.clause_depth};
        set_yarn_body(lexer->tree, number, parse_yarn_block(lexer, body));
    }
    return hs_yarn_ends_line(*lexer->at) && (!has_body || block.depth == 0);
}

static void warn_of_empty_line(HsYarnLexer *lexer, const char *empty, const char *arrow,
                               size_t depth)
{
    HsYarnTree *tree = lexer->tree;
    uint32_t at = hs_yarn_position(lexer, empty);
    if (lexer->depth > depth) {
        hs_yarn_trap(tree, at,
                     "this empty line ends the %s above it, so the indented lines below run "
                     "whichever was picked; remove it, or indent it as they are",
                     *arrow == '-' ? "option and its menu" : "line group");
    } else if (*arrow == '-' && hs_yarn_sees(lexer, arrow) && lexer->depth == depth) {
        hs_yarn_trap(tree, at, "this empty line splits the menu in two; remove it to make one");
    }
}

static void parse_group(HsYarnLexer *lexer, YarnBlock block, HsYarnChain *chain)
{
    bool is_menu = *lexer->at == '-';
    const char *arrow = is_menu ? "->" : "=>";
    size_t depth = lexer->depth;
    uint32_t group =
        hs_yarn_append(lexer->tree, chain,
                       hs_yarn_new_statement(lexer, is_menu ? HS_YARN_MENU : HS_YARN_LINE_GROUP));
    HsYarnChain items = {HS_NONE, HS_NONE};
    for (bool open = true; open;) {
        open = !parse_item(lexer, block, is_menu ? HS_YARN_OPTION : HS_YARN_LINE, &items);
        const char *after = lexer->line;
        bool goes_on = find_statement(lexer, block);
        if (!open && goes_on) {
            warn_of_empty_line(lexer, after, arrow, depth);
        }
        open = open && goes_on && hs_yarn_sees(lexer, arrow);
    }
    set_yarn_body(lexer->tree, group, items.first);
}

// ---- `if` and `once` ----

static void parse_clause(HsYarnLexer *lexer, YarnBlock block, YarnKeyword keyword,
                         HsYarnChain *clauses)
{
    HsYarnStatement clause = open_command(lexer, keyword, HS_YARN_CLAUSE);
    if (keyword == KEYWORD_ONCE) {
        hs_yarn_parse_once(lexer, &clause);
    } else if (keyword != KEYWORD_ELSE) {
        clause.condition = hs_yarn_parse_expression(lexer);
    } else if (hs_yarn_take_word(lexer, "if")) {
        hs_yarn_fail(lexer, hs_yarn_text(lexer->tree, clause.text.at),
                     "'else if' is one word; did you mean 'elseif'?");
    }
    close_command(lexer, &clause);
    uint32_t number = hs_yarn_append(lexer->tree, clauses, clause);
    YarnBlock body = {block.depth, block.nesting + 1, true, block.depth};
    set_yarn_body(lexer->tree, number, parse_yarn_block(lexer, body));
}

static void report_unclosed(HsYarnLexer *lexer, YarnBlock block, uint32_t at, const char *opener)
{
    if (lexer->depth < block.depth && *lexer->at != '\0' && !hs_yarn_sees(lexer, "===")) {
        hs_yarn_error(lexer->tree, at,
                      "this <<%s>> has no <<end%s>> inside its option, which ends at line %d "
                      "because that line is %s",
                      opener, opener,
                      hs_yarn_place(lexer->tree, hs_yarn_position(lexer, lexer->at)).line,
                      hs_yarn_ends_line(*lexer->at) ? "empty" : "indented less");
    } else if (!lexer->gave_up) {
        hs_yarn_error(lexer->tree, at, "this <<%s>> has no <<end%s>>", opener, opener);
    }
}

static void parse_clauses(HsYarnLexer *lexer, YarnBlock block, YarnKeyword opener,
                          HsYarnChain *chain)
{
    HsYarnTree *tree = lexer->tree;
    uint32_t at = hs_yarn_position(lexer, lexer->at);
    uint32_t number = hs_yarn_append(tree, chain, hs_yarn_new_statement(lexer, HS_YARN_IF));
    HsYarnChain clauses = {HS_NONE, HS_NONE};
    YarnKeyword keyword = opener;
    for (bool had_else = false; keyword < KEYWORD_ENDIF;) {
        if (had_else || (keyword == KEYWORD_ELSEIF && opener == KEYWORD_ONCE)) {
            hs_yarn_error(tree, hs_yarn_position(lexer, lexer->at), "<<%s>> cannot follow <<%s>>",
                          yarn_keywords[keyword], had_else ? "else" : "once");
        }
        uint32_t errors = tree->problems->errors;
        parse_clause(lexer, block, keyword, &clauses);
        had_else = keyword == KEYWORD_ELSE && tree->problems->errors == errors;
        keyword = find_statement(lexer, block) ? find_yarn_keyword(lexer) : KEYWORD_NONE;
    }
    set_yarn_body(tree, number, clauses.first);
    if (keyword == KEYWORD_NONE) {
        report_unclosed(lexer, block, at, yarn_keywords[opener]);
        return;
    }
    if ((keyword == KEYWORD_ENDIF) != (opener == KEYWORD_IF)) {
        hs_yarn_fail(lexer, lexer->at, "<<%s>> does not close <<%s>>; did you mean 'end%s'?",
                     yarn_keywords[keyword], yarn_keywords[opener], yarn_keywords[opener]);
    }
    HsYarnStatement end = open_command(lexer, keyword, HS_YARN_CLAUSE);
    close_command(lexer, &end);
}

// ---- Single commands ----

static void parse_set(HsYarnLexer *lexer, HsYarnStatement *set)
{
    static const struct {
        const char *sign;
        HsYarnOp op;
    } changes[] = {{"+=", HS_YARN_ADD},
                   {"-=", HS_YARN_SUBTRACT},
                   {"*=", HS_YARN_MULTIPLY},
                   {"/=", HS_YARN_DIVIDE},
                   {"%=", HS_YARN_REMAINDER}};
    hs_yarn_peek(lexer);
    const char *from = lexer->at;
    set->target = hs_yarn_parse_variable(lexer);
    if (lexer->failed) {
        return;
    }
    if (hs_yarn_take(lexer, "=") || hs_yarn_take_word(lexer, "to")) {
        set->value = hs_yarn_parse_expression(lexer);
        return;
    }
    for (size_t i = 0; i < HS_COUNT(changes); i++) {
        if (hs_yarn_take(lexer, changes[i].sign)) {
            uint32_t amount = hs_yarn_parse_expression(lexer);
            set->value = hs_yarn_add_expr(lexer, changes[i].op, set->target, amount, from);
            return;
        }
    }
    hs_yarn_expected(lexer, "'to', '=' or a sign such as '+='");
}

static void parse_destination(HsYarnLexer *lexer, HsYarnStatement *jump)
{
    if (hs_yarn_take(lexer, "{")) {
        jump->value = hs_yarn_parse_expression(lexer);
        hs_yarn_require(lexer, "}");
        return;
    }
    HsYarnSpan name = hs_yarn_take_name(lexer);
    if (hs_yarn_length(name) == 0) {
        hs_yarn_expected(lexer,
                         *lexer->at == '$' ? "a title, or braces round the variable" : "a title");
        return;
    }
    jump->target = hs_yarn_title(lexer->tree, name);
    lexer->failed |= jump->target == HS_NONE;
}

static void parse_host_command(HsYarnLexer *lexer, HsYarnStatement *command)
{
    command->kind = hs_yarn_sees(lexer, "stop>>") ? HS_YARN_STOP : HS_YARN_COMMAND;
    hs_yarn_parse_command_text(lexer, command);
}

static void check_after_command(HsYarnLexer *lexer)
{
    if (lexer->failed || hs_yarn_at_line_end(lexer) || hs_yarn_sees(lexer, "<<")) {
        return;
    }
    uint32_t at = hs_yarn_position(lexer, lexer->at);
    if (*lexer->at == '#') {
        hs_yarn_trap(lexer->tree, at,
                     "a hashtag after a command means nothing, and Yarn Spinner 3 refuses it");
        lexer->at += strcspn(lexer->at, "\r\n");
    } else if (!hs_yarn_sees(lexer, "===")) {
        hs_yarn_trap(lexer->tree, at, "text after a command is a line of its own; move it to one");
    }
}

static void parse_single_command(HsYarnLexer *lexer, YarnKeyword keyword, HsYarnChain *chain)
{
    static const HsYarnKind kinds[KEYWORD_NONE + 1] = {
        [KEYWORD_SET] = HS_YARN_SET,       [KEYWORD_CALL] = HS_YARN_CALL,
        [KEYWORD_JUMP] = HS_YARN_JUMP,     [KEYWORD_DETOUR] = HS_YARN_DETOUR,
        [KEYWORD_RETURN] = HS_YARN_RETURN, [KEYWORD_NONE] = HS_YARN_COMMAND};
    const char *from = lexer->at;
    HsYarnStatement statement = open_command(lexer, keyword, kinds[keyword]);
    switch (keyword) {
    case KEYWORD_DECLARE: hs_yarn_parse_declare(lexer); return;
    case KEYWORD_ENUM: hs_yarn_parse_enum(lexer); return;
    case KEYWORD_SET: parse_set(lexer, &statement); break;
    case KEYWORD_CALL: statement.value = hs_yarn_parse_expression(lexer); break;
    case KEYWORD_JUMP:
    case KEYWORD_DETOUR: parse_destination(lexer, &statement); break;
    case KEYWORD_RETURN: break;
    case KEYWORD_NONE: parse_host_command(lexer, &statement); break;
    default:
        hs_yarn_fail(lexer, from, "this <<%s>> is outside any <<enum>>", yarn_keywords[keyword]);
    }
    if (keyword == KEYWORD_CALL && !lexer->failed &&
        lexer->tree->exprs.at[statement.value].op != HS_YARN_FUNCTION) {
        hs_yarn_fail(lexer, from, "<<call>> takes a function, as in <<call name()>>");
    }
    if (close_command(lexer, &statement)) {
        hs_yarn_append(lexer->tree, chain, statement);
    }
}

// ---- Blocks ----

static void parse_statement(HsYarnLexer *lexer, YarnBlock block, YarnKeyword keyword,
                            HsYarnChain *chain)
{
    if (hs_yarn_sees(lexer, "->") || hs_yarn_sees(lexer, "=>")) {
        parse_group(lexer, block, chain);
    } else if (!hs_yarn_sees(lexer, "<<")) {
        HsYarnStatement line = hs_yarn_new_statement(lexer, HS_YARN_LINE);
        hs_yarn_parse_line(lexer, &line);
        if (!lexer->failed) {
            hs_yarn_append(lexer->tree, chain, line);
        }
    } else if (keyword == KEYWORD_IF || keyword == KEYWORD_ONCE) {
        parse_clauses(lexer, block, keyword, chain);
    } else if (keyword >= KEYWORD_ELSEIF && keyword != KEYWORD_NONE) {
        hs_yarn_fail(lexer, lexer->at, "this <<%s>> has no <<%s>> before it",
                     yarn_keywords[keyword], keyword == KEYWORD_ENDONCE ? "once" : "if");
    } else {
        parse_single_command(lexer, keyword, chain);
        check_after_command(lexer);
    }
}

static uint32_t parse_yarn_block(HsYarnLexer *lexer, YarnBlock block)
{
    if (block.nesting > HS_YARN_MAX_NESTING) {
        hs_yarn_fail(lexer, lexer->at, "blocks are nested too deeply: the limit is %d",
                     HS_YARN_MAX_NESTING);
        lexer->at += strlen(lexer->at);
        lexer->gave_up = true;
    }
    HsYarnChain chain = {HS_NONE, HS_NONE};
    while (find_statement(lexer, block)) {
        YarnKeyword keyword = find_yarn_keyword(lexer);
        if (keyword >= KEYWORD_ELSEIF && keyword != KEYWORD_NONE && block.in_clause) {
            if (block.depth > block.clause_depth) {
                hs_yarn_error(lexer->tree, hs_yarn_position(lexer, lexer->at),
                              "this <<%s>> is indented as part of the option above; move it back",
                              yarn_keywords[keyword]);
                lexer->depth = block.clause_depth;
            }
            break;
        }
        parse_statement(lexer, block, keyword, &chain);
    }
    return chain.first;
}

uint32_t hs_yarn_parse_body(HsYarnLexer *lexer)
{
    return parse_yarn_block(lexer, (YarnBlock){0});
}
