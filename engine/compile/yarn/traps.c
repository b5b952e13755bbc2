#include "compile/yarn/traps.h"

#include "base/text.h"
#include "compile/yarn/builtins.h"
#include "compile/yarn/lexer.h"
#include "compile/yarn/links.h"
#include "compile/yarn/text.h"
#include "program/value.h"

// ---- Lines ----

static void find_speaker_traps(HsYarnTree *tree, const HsYarnStatement *line)
{
    enum { MOST_WORDS = 5, LONGEST_NAME = 24 };
    const char *text = hs_yarn_copy(tree, line->text);
    uint32_t length = hs_yarn_speaker_length(tree, line);
    if (length == HS_NONE) {
        const char *wide = strstr(text, "\xEF\xBC\x9A");
        if (wide != NULL && wide > text && wide - text <= LONGEST_NAME) {
            hs_yarn_trap(tree, line->text.at + (uint32_t)(wide - text),
                         "a full-width colon does not mark a speaker; use ':'");
        }
        return;
    }
    int words = 1;
    for (uint32_t i = 0; i < length; i++) {
        words += text[i] == ' ';
    }
    bool is_time =
        length > 0 && hs_yarn_is_digit(text[length - 1]) && hs_yarn_is_digit(text[length + 1]);
    if (is_time || words > MOST_WORDS || text[length + 1] == '\0') {
        hs_yarn_trap(tree, line->text.at + length,
                     "this colon makes '%.*s' the speaker; write \\: if it is part of the text",
                     (int)length, text);
    } else if (length > 0 && text[length - 1] == ' ') {
        hs_yarn_trap(tree, line->text.at + length - 1,
                     "the space before the colon becomes part of the speaker's name; remove it");
    }
}

static void find_markup_traps(HsYarnTree *tree, const HsYarnStatement *line)
{
    const char *text = hs_yarn_text(tree, line->text.at);
    const char *bracket = memchr(text, '[', hs_yarn_length(line->text));
    const char *error = hs_yarn_markup_error(tree, line);
    if (error == NULL) {
        return;
    }
    uint32_t at = line->text.at + (uint32_t)(bracket - text);
    if (bracket[1] == '[') {
        hs_yarn_trap(tree, at, "[[links]] are Yarn 1, and are shown as typed; use -> and <<jump>>");
    } else {
        hs_yarn_trap(tree, at,
                     "bad markup, so the line is shown as typed, with no speaker: %s; write \\[ "
                     "and \\] to show brackets",
                     error);
    }
}

static void find_tag_traps(HsYarnTree *tree, const HsYarnStatement *line)
{
    static const char *const ours[] = {"greyed", "footnote"};
    HsYarnSpan tag;
    for (HsYarnSpan tags = line->tags;
         line->kind == HS_YARN_OPTION && hs_yarn_next_tag(tree, &tags, &tag);) {
        const char *name = hs_yarn_copy(tree, tag);
        const char *meant =
            strcmp(name, ours[0]) != 0 ? hs_nearest(name, ours, HS_COUNT(ours)) : NULL;
        if (meant != NULL) {
            hs_yarn_trap(tree, tag.at - 1, "'#%s' is only a tag; did you mean '#%s'?", name, meant);
        } else if (strncmp(name, "dice:", 5) == 0 && !line->rolls) {
            hs_yarn_trap(tree, tag.at - 1,
                         "this option rolls no dice: its body must begin <<if check($skill, 9)>>");
        }
    }
}

static void find_line_traps(HsYarnTree *tree, const HsYarnStatement *line)
{
    const char *text = hs_yarn_text(tree, line->text.at);
    uint32_t length = hs_yarn_length(line->text);
    if (length > 0 && strncmp(text + length - 1, "://", 3) == 0) {
        hs_yarn_trap(tree, line->text.end,
                     "// begins a comment, even in an address; write \\/\\/ to show it");
        return;
    }
    if (length == 3 && strncmp(text, "---", 3) == 0) {
        hs_yarn_trap(tree, line->text.at,
                     "this '---' is said as a line; does the node above lack its '==='?");
    }
    find_speaker_traps(tree, line);
    find_markup_traps(tree, line);
    find_tag_traps(tree, line);
}

// ---- Commands ----

static void find_keyword_traps(HsYarnTree *tree, const HsYarnStatement *command)
{
    static const char *const keywords[] = {"if",     "else",   "elseif",  "endif", "set",
                                           "jump",   "detour", "declare", "once",  "endonce",
                                           "return", "stop",   "endenum", "ending"};
    const char *text = hs_yarn_text(tree, command->text.at);
    HsYarnSpan word = {command->text.at, command->text.at + (uint32_t)hs_yarn_name_length(text)};
    const char *rest = text + hs_yarn_length(word);
    bool is_alone = strncmp(rest + strspn(rest, " \t"), ">>", 2) == 0;
    const char *name = hs_yarn_copy(tree, word);
    const char *meant = NULL;
    for (size_t i = 0; i < HS_COUNT(keywords); i++) {
        meant = hs_same_word(name, keywords[i]) ? keywords[i] : meant;
    }
    if (meant == NULL || strcmp(name, meant) != 0) {
        // Short words are near to too much, so those need a variable after them as well.
        bool is_telling =
            strlen(name) > 4 || rest[strspn(rest, " \t")] == '$' || hs_begins_with_word(name, "j");
        meant =
            meant == NULL && is_telling ? hs_nearest(name, keywords, HS_COUNT(keywords)) : meant;
        if (meant != NULL) {
            hs_yarn_trap(tree, word.at, "<<%s>> goes to the game as a command; did you mean '%s'?",
                         name, meant);
        }
    } else if (strcmp(name, "stop") == 0 && is_alone) {
        hs_yarn_trap(
            tree, word.at,
            "with a space before its >>, this goes to the game and stops nothing; write <<stop>>");
    } else if (strcmp(name, "ending") == 0 && (is_alone || command->value != HS_NONE)) {
        hs_yarn_trap(tree, word.at,
                     "this goes to the game as a command; an ending takes one plain name");
    } else if (*rest != ' ' && *rest != '\t' && !is_alone) {
        hs_yarn_trap(tree, word.at,
                     "without a space after '%s', this goes to the game as a command", name);
    }
}

static void find_command_traps(HsYarnTree *tree, const HsYarnStatement *command)
{
    uint32_t warnings = tree->traps->warnings;
    find_keyword_traps(tree, command);
    const char *text = hs_yarn_text(tree, command->text.at);
    for (uint32_t i = 0, expr = command->value;
         i < hs_yarn_length(command->text) && tree->traps->warnings == warnings; i++) {
        if (text[i] == '{') {
            i = hs_yarn_after_braces(tree, expr) - command->text.at - 1;
            expr = tree->exprs.at[expr].next;
        } else if (text[i] == '$' && !hs_yarn_is_digit(text[i + 1]) &&
                   hs_yarn_name_length(text + i + 1) > 0) {
            hs_yarn_trap(tree, command->text.at + i,
                         "a command gets this as typed, not its value; did you mean '{$%.*s}'?",
                         (int)hs_yarn_name_length(text + i + 1), text + i + 1);
        }
    }
}

// ---- Statements ----

// Whether it is a menu, or an `if` that holds nothing else.
static bool is_only_options(const HsYarnTree *tree, uint32_t number)
{
    const HsYarnStatement *statements = tree->statements.at;
    if (number != HS_NONE && statements[number].kind == HS_YARN_IF) {
        number = statements[statements[number].body].body;
        number = number != HS_NONE && statements[number].next == HS_NONE ? number : HS_NONE;
    }
    return number != HS_NONE && statements[number].kind == HS_YARN_MENU;
}

static void find_statement_traps(HsYarnTree *tree, uint32_t number, uint32_t title)
{
    const HsYarnStatement *statement = &tree->statements.at[number];
    if (hs_yarn_is_said(statement)) {
        find_line_traps(tree, statement);
    } else if (statement->kind == HS_YARN_COMMAND) {
        find_command_traps(tree, statement);
    } else if (statement->kind == HS_YARN_JUMP && title != HS_NONE && statement->target != title &&
               tree->titles.at[title].is_detoured_to) {
        hs_yarn_trap(tree, statement->text.at,
                     "'%s' is reached by a detour, which never returns after this jump; did you "
                     "mean 'detour'?",
                     hs_yarn_title_name(tree, title));
    } else if (is_only_options(tree, number) && is_only_options(tree, statement->next)) {
        const HsYarnStatement *next = &tree->statements.at[statement->next];
        if (statement->kind == HS_YARN_IF || next->kind == HS_YARN_IF) {
            hs_yarn_trap(tree, (next->kind == HS_YARN_IF ? next : statement)->text.at,
                         "options inside an <<if>> are a menu of their own; to join the others, "
                         "write '-> text <<if ...>>'");
        }
    }
}

// ---- Expressions ----

static void find_visit_traps(HsYarnTree *tree, const HsYarnExpr *call, bool counts)
{
    const HsYarnExpr *argument = &tree->exprs.at[call->b];
    uint32_t title = hs_yarn_literal_title(tree, call);
    if (argument->op != HS_YARN_STRING) {
        if (counts) {
            hs_yarn_trap(tree, call->span.at,
                         "a title that is worked out counts as unvisited unless its node has "
                         "'tracking: always'");
        }
        return;
    }
    const char *name = tree->strings.list.at[argument->a];
    if (title == HS_NONE && hs_names_find(&tree->member_names, name) == HS_NONE) {
        hs_yarn_trap(tree, argument->span.at, "there is no node '%s', so this never changes", name);
        hs_suggest(tree->traps, hs_likely_name(tree->traps, &tree->title_names, name));
    } else if (counts && title != HS_NONE &&
               tree->titles.at[title].tracking == HS_YARN_TRACK_NEVER) {
        hs_yarn_trap(tree, argument->span.at, "'%s' has 'tracking: never', so this never changes",
                     name);
    }
}

static void find_call_traps(HsYarnTree *tree, const HsYarnExpr *call)
{
    uint32_t builtin = hs_yarn_builtin_of(tree, call);
    const char *name = tree->function_names.list.at[call->a];
    if (builtin >= HS_YARN_VISITED && builtin <= HS_YARN_HAS_ANY_CONTENT && call->b != HS_NONE) {
        find_visit_traps(tree, call, builtin != HS_YARN_HAS_ANY_CONTENT);
    } else if (builtin == HS_YARN_RANDOM_RANGE_FLOAT) {
        hs_yarn_trap(tree, call->span.at,
                     "random_range_float() moves in whole steps; for fractions, multiply random()");
    } else if (builtin == HS_NONE && strlen(name) > 5 && hs_yarn_nearest_builtin(name) != NULL) {
        hs_yarn_trap(tree, call->span.at, "'%s' is left to the game to answer; did you mean '%s'?",
                     name, hs_yarn_nearest_builtin(name));
    }
}

static bool is_fraction(const HsYarnExpr *expr)
{
    return expr->op == HS_YARN_NUMBER &&
           hearsay_decimal(hs_float((int32_t)expr->a)).type != HEARSAY_INT;
}

static void find_number_traps(HsYarnTree *tree, const HsYarnExpr *number)
{
    int32_t written = 0;
    double held = hs_float((int32_t)number->a);
    if (hs_parse_int(hs_yarn_copy(tree, number->span), &written) && (double)written != held) {
        hs_yarn_trap(tree, number->span.at, "a number keeps about 7 digits, so this one is %.0f",
                     held);
    }
}

static void find_expr_traps(HsYarnTree *tree, const HsYarnExpr *expr)
{
    const HsYarnExpr *left = expr->op >= HS_YARN_MULTIPLY ? &tree->exprs.at[expr->a] : expr;
    if (expr->op == HS_YARN_FUNCTION) {
        find_call_traps(tree, expr);
    } else if (expr->op == HS_YARN_NUMBER) {
        find_number_traps(tree, expr);
    } else if (expr->op == HS_YARN_STRING && strchr(tree->strings.list.at[expr->a], '\\') != NULL) {
        hs_yarn_trap(tree, expr->span.at, "the backslashes in a string stay in its value");
    } else if (expr->op == HS_YARN_AND && left->op > HS_YARN_AND) {
        hs_yarn_trap(
            tree, expr->span.at,
            "'and' and 'or' are read from the left, so this is '(%s) and ...'; add brackets",
            hs_yarn_copy(tree, left->span));
    } else if (expr->op == HS_YARN_REMAINDER &&
               (is_fraction(left) || is_fraction(&tree->exprs.at[expr->b]))) {
        hs_yarn_trap(tree, expr->span.at, "'%%' first rounds both sides to whole numbers");
    }
}

static void find_smart_traps(HsYarnTree *tree, uint32_t number)
{
    const HsYarnVariable *variable = &tree->variables.at[number];
    uint32_t at = tree->exprs.at[variable->value].span.at;
    for (uint32_t i = variable->value + 1; i-- > 0 && tree->exprs.at[i].span.at >= at;) {
        if (hs_yarn_builtin_of(tree, &tree->exprs.at[i]) <= HS_YARN_RANDOM_RANGE_FLOAT) {
            hs_yarn_trap(
                tree, variable->at,
                "'%s' is rolled again at each read; to roll once, declare it as 0 and <<set>> it",
                tree->variable_names.list.at[number]);
            return;
        }
    }
}

void hs_yarn_find_traps(HsYarnTree *tree)
{
    uint32_t scene = 0;
    for (uint32_t i = 0; i < tree->statements.count; i++) {
        find_statement_traps(tree, i,
                             hs_yarn_title_at(tree, &scene, tree->statements.at[i].text.at));
    }
    for (uint32_t i = 0; i < tree->exprs.count; i++) {
        find_expr_traps(tree, &tree->exprs.at[i]);
    }
    for (uint32_t i = 0; i < tree->variables.count; i++) {
        if (tree->variables.at[i].is_smart) {
            find_smart_traps(tree, i);
        }
    }
}
