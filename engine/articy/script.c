#include "articy/script.h"

#include "articy/builtins.h"
#include "articy/objects.h"
#include "base/text.h"

#include <string.h>

#define MAX_SCRIPT_SIZE 65536U

// ---- Tokens ----

static Term unexpected(Parser *parser)
{
    return parser->kind == TOKEN_END ? expresso_fault(parser, "the script ends too soon")
                                     : expresso_fault(parser, "unexpected '%s'", parser->token);
}

static size_t space_length(const char *text)
{
    return strncmp(text, "\xC2\xA0", 2) == 0 ? 2 : strspn(text, " \t\r\n");
}

size_t articy_name_length(const char *text)
{
    size_t length = 0;
    for (;; length++) {
        unsigned char c = (unsigned char)text[length];
        bool letter = ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') ||
                      (c >= 0x80 && space_length(text + length) == 0);
        if (!letter && (c < '0' || c > '9') && c != '_' && c != '.') {
            return length;
        }
    }
}

static const char *skip_blanks(Parser *parser, const char *at)
{
    for (;;) {
        size_t spaces = space_length(at);
        if (spaces > 0) {
            at += spaces;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            if (end == NULL) {
                expresso_fault(parser, "a comment is never closed");
            }
            at = end != NULL ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

static void read_string(Parser *parser, const char *at)
{
    static const char escapes[] = "\"\\nt";
    HsBuffer value = {0};
    for (; *at != '\0' && *at != '"'; at++) {
        const char *escape = at[0] == '\\' && at[1] != '\0' ? strchr(escapes, at[1]) : NULL;
        hs_buffer_add(&value, escape != NULL ? &"\"\\\n\t"[escape - escapes] : at, 1);
        at += escape != NULL;
    }
    if (*at == '\0') {
        expresso_fault(parser, "a string is never closed");
    }
    parser->kind = TOKEN_STRING;
    parser->token = articy_keep_in(parser->project, &parser->arena, &value);
    parser->rest = at + (*at != '\0');
}

static size_t sign_length(const char *at)
{
    bool doubled = at[1] == at[0] && strchr("&|+-", at[0]) != NULL;
    return doubled || (at[1] == '=' && strchr("=!<>+-*/%", at[0]) != NULL) ? 2 : 1;
}

static void advance(Parser *parser)
{
    const char *at = skip_blanks(parser, parser->rest);
    if (*at == '"') {
        read_string(parser, at + 1);
        return;
    }
    size_t length = articy_name_length(at);
    if (*at == '\0') {
        parser->kind = TOKEN_END;
    } else if (length > 0) {
        parser->kind = strchr("0123456789.", *at) != NULL ? TOKEN_NUMBER : TOKEN_NAME;
    } else {
        parser->kind = TOKEN_SIGN;
        length = sign_length(at);
    }
    parser->token = expresso_format(parser, "%.*s", (int)length, at);
    parser->rest = at + length;
}

static bool is_at(const Parser *parser, const char *sign)
{
    return parser->kind == TOKEN_SIGN && strcmp(parser->token, sign) == 0;
}

// Moves past the sign if it is next.
static bool take(Parser *parser, const char *sign)
{
    bool found = is_at(parser, sign);
    if (found) {
        advance(parser);
    }
    return found;
}

// ---- The grammar. Its operators bind as they do in C# ----

static Term read_expression(Parser *parser, int loosest);

static void expect(Parser *parser, const char *sign)
{
    if (!take(parser, sign)) {
        unexpected(parser);
    }
}

// Reads what follows a call's opening bracket.
static void read_arguments(Parser *parser, Call *call)
{
    while (parser->fault == NULL && !take(parser, ")")) {
        if (call->count > 0) {
            expect(parser, ",");
        }
        if (call->count == EXPRESSO_MAX_ARGUMENTS) {
            expresso_fault(parser, "a call has more than %d arguments", EXPRESSO_MAX_ARGUMENTS);
            return;
        }
        call->arguments[call->count++] = read_expression(parser, 1);
    }
}

static Term read_number(Parser *parser, const char *digits)
{
    int32_t number = 0;
    if (!hs_parse_int(digits, &number)) {
        if (articy_by_name_or_id(parser->project, digits) != NULL) {
            return expresso_call_value(parser, &(Call){"getObj", {term_string(parser, digits)}, 1});
        }
        return expresso_fault(parser, "%s is not a whole number of 32 bits", digits);
    }
    return term_int(parser, number);
}

static Term read_operand(Parser *parser)
{
    if (take(parser, "(")) {
        Term inner = read_expression(parser, 1);
        expect(parser, ")");
        return inner;
    }
    TokenKind kind = parser->kind;
    const char *token = parser->token;
    if (kind == TOKEN_END || kind == TOKEN_SIGN) {
        return unexpected(parser);
    }
    advance(parser);
    if (kind != TOKEN_NAME) {
        return kind == TOKEN_STRING ? term_string(parser, token) : read_number(parser, token);
    }
    if (!take(parser, "(")) {
        return expresso_name(parser, token);
    }
    Call call = {.name = token};
    read_arguments(parser, &call);
    return parser->fault == NULL ? expresso_call_value(parser, &call) : term_bool(true);
}

static Term read_unary(Parser *parser)
{
    if (parser->fault != NULL || parser->depth >= EXPRESSO_MAX_DEPTH) {
        return expresso_fault(parser, "brackets are nested more than %d deep", EXPRESSO_MAX_DEPTH);
    }
    Term term;
    parser->depth++;
    if (take(parser, "!")) {
        term = term_not(parser, read_unary(parser));
    } else if (take(parser, "-")) {
        term = term_minus(parser, read_unary(parser));
    } else if (take(parser, "+")) {
        term = term_as(parser, read_unary(parser), HEARSAY_INT);
    } else {
        term = read_operand(parser);
    }
    parser->depth--;
    return term;
}

// How tightly the next token binds, from 1; 0 if it is not an operator.
static int strength(const Parser *parser)
{
    static const char *const levels[][4] = {
        {"||"},     {"&&"},          {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", "<=", ">", ">="},
        {"+", "-"}, {"*", "/", "%"},
    };
    for (size_t i = 0; i < HS_COUNT(levels); i++) {
        for (size_t k = 0; k < HS_COUNT(levels[i]) && levels[i][k] != NULL; k++) {
            if (is_at(parser, levels[i][k])) {
                return (int)i + 1;
            }
        }
    }
    return 0;
}

static Term read_expression(Parser *parser, int loosest)
{
    Term left = read_unary(parser);
    for (int level = strength(parser); parser->fault == NULL && level >= loosest;
         level = strength(parser)) {
        const char *sign = parser->token;
        advance(parser);
        left = term_binary(parser, left, sign, read_expression(parser, level + 1));
    }
    return left;
}

// Takes `++` or `--`, and returns the assignment that it stands for.
static const char *take_step(Parser *parser)
{
    return take(parser, "++") ? "+=" : take(parser, "--") ? "-=" : NULL;
}

static const char *read_statement(Parser *parser)
{
    static const char *const assignments[] = {"=", "+=", "-=", "*=", "/=", "%="};
    const char *step = take_step(parser);
    const char *name = parser->token;
    if (parser->kind != TOKEN_NAME) {
        unexpected(parser);
        return "";
    }
    advance(parser);
    if (step == NULL && strcmp(name, "print") == 0 && is_at(parser, "(")) {
        while (parser->kind != TOKEN_END && !is_at(parser, ";")) {
            advance(parser); // It only writes to the engine's log.
        }
        return "";
    }
    if (step == NULL && take(parser, "(")) {
        Call call = {.name = name};
        read_arguments(parser, &call);
        return parser->fault == NULL ? expresso_call_command(parser, &call) : "";
    }
    Term target = expresso_name(parser, name);
    step = step != NULL ? step : take_step(parser);
    if (step != NULL) {
        return term_assign(parser, target, step, term_int(parser, 1));
    }
    for (size_t i = 0; i < HS_COUNT(assignments); i++) {
        if (take(parser, assignments[i])) {
            Term value = read_expression(parser, 1);
            return parser->fault == NULL ? term_assign(parser, target, assignments[i], value) : "";
        }
    }
    expresso_fault(parser, "a statement about %s changes nothing", name);
    return "";
}

static void skip_semicolons(Parser *parser)
{
    while (is_at(parser, ";")) {
        advance(parser);
    }
}

// Returns false if the script holds nothing but comments.
static bool begin(Parser *parser)
{
    const char *text = hs_json_string(parser->script.text);
    parser->rest = text != NULL ? text : "";
    if (parser->rest[0] == '\0') {
        return false;
    }
    if (strlen(parser->rest) > MAX_SCRIPT_SIZE) {
        expresso_fault(parser, "a script is longer than %u bytes", MAX_SCRIPT_SIZE);
        parser->rest = "";
    }
    advance(parser);
    skip_semicolons(parser);
    return parser->kind != TOKEN_END || parser->fault != NULL;
}

const char *articy_commands(ArticyProject *project, ArticyScript script)
{
    Parser parser = {.project = project, .script = script};
    HsBuffer out = {0};
    bool more = begin(&parser);
    project->counts.scripts += more;
    for (; more; more = parser.kind != TOKEN_END || parser.fault != NULL) {
        const char *command = read_statement(&parser);
        while (parser.kind != TOKEN_END && !is_at(&parser, ";")) {
            unexpected(&parser);
            advance(&parser);
        }
        if (parser.fault != NULL) {
            expresso_warn(&parser, parser.fault, "the statement is left out");
        } else if (command[0] != '\0') {
            hs_buffer_format(&out, "%s%s%s%s", out.length > 0 ? "; " : "",
                             hs_buffer_text(&parser.draws), parser.draws.length > 0 ? "; " : "",
                             command);
        }
        out.failed |= parser.draws.failed;
        hs_buffer_free(&parser.draws);
        parser.fault = NULL;
        skip_semicolons(&parser);
    }
    hs_arena_free(&parser.arena);
    return out.text != NULL || out.failed ? articy_keep(project, &out) : NULL;
}

static const char *condition_text(ArticyProject *project, Term term)
{
    if (term.is_constant) {
        return term.number != 0 ? NULL : "false";
    }
    return articy_format(project, "%s", term.text);
}

// Reads the whole script as a condition, for one value of fallback().
static void read_condition(Parser *parser, const char **holds, const char **fails)
{
    Term term = term_bool(true);
    if (begin(parser)) {
        parser->project->counts.scripts += !parser->fallback;
        term = term_as(parser, read_expression(parser, 1), HEARSAY_BOOL);
        // To articy's Unreal runtime, a whole condition that is a number holds only above 0.
        if (term.type == HEARSAY_INT) {
            term = term.is_constant ? term_bool(term.number > 0)
                                    : term_binary(parser, term, ">", term_int(parser, 0));
        }
        skip_semicolons(parser);
        if (parser->kind != TOKEN_END) {
            unexpected(parser);
        }
    }
    Term opposite = term_not(parser, term);
    if (parser->fault != NULL) {
        expresso_warn(parser, parser->fault, "the condition counts as true");
        term = term_bool(true);
        opposite = term_bool(false);
    }
    *holds = condition_text(parser->project, term);
    *fails = condition_text(parser->project, opposite);
}

ArticyCondition articy_condition(ArticyProject *project, ArticyScript script)
{
    Parser parser = {.project = project, .script = script, .in_condition = true};
    ArticyCondition condition;
    uint32_t draws = script.owner->draws;
    read_condition(&parser, &condition.holds.first, &condition.fails.first);
    bool has_draws = parser.fault == NULL && (parser.draws.length > 0 || parser.draws.failed);
    condition.draws = has_draws ? articy_keep(project, &parser.draws) : NULL;
    condition.holds.second = condition.holds.first;
    condition.fails.second = condition.fails.first;
    if (parser.used_fallback && parser.fault == NULL) {
        parser.fallback = true;
        script.owner->draws = draws; // It reads the same numbers again.
        read_condition(&parser, &condition.holds.second, &condition.fails.second);
    }
    hs_buffer_free(&parser.draws);
    hs_arena_free(&parser.arena);
    return condition;
}
