#include "articy/terms.h"

#include "program/print.h"

#include <string.h>

#define MAX_QUOTED 400

const char *expresso_format(Parser *parser, const char *format, ...)
{
    HsBuffer buffer = {0};
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&buffer, format, args);
    va_end(args);
    return articy_keep_in(parser->project, &parser->arena, &buffer);
}

Term expresso_fault(Parser *parser, const char *format, ...)
{
    if (parser->fault == NULL) {
        HsBuffer buffer = {0};
        va_list args;
        va_start(args, format);
        hs_buffer_vformat(&buffer, format, args);
        va_end(args);
        parser->fault = articy_keep_in(parser->project, &parser->arena, &buffer);
    }
    return term_bool(true);
}

void expresso_warn(Parser *parser, const char *cause, const char *outcome)
{
    HsBuffer quoted = {0};
    const char *at = hs_json_string(parser->script.text);
    // A long script is cut, but never inside a character.
    for (; *at != '\0' && (quoted.length < MAX_QUOTED || (*at & 0xC0) == 0x80); at++) {
        if ((unsigned char)*at > ' ') {
            hs_buffer_char(&quoted, *at);
        } else if (quoted.length > 0 && (unsigned char)at[1] > ' ') {
            hs_buffer_char(&quoted, ' ');
        }
    }
    articy_warn(parser->project, parser->script.owner, parser->script.text, "%s, so %s: %s%s",
                cause, outcome, hs_buffer_text(&quoted), *at != '\0' ? "..." : "");
    hs_buffer_free(&quoted);
}

static const char *const type_words[] = {[HEARSAY_NONE] = "BOOL",
                                         [HEARSAY_BOOL] = "BOOL",
                                         [HEARSAY_INT] = "INT",
                                         [HEARSAY_STRING] = "STR"};

static const char *flag_name(ArticyProject *project, uint32_t flag)
{
    HsBuffer name = {0};
    hs_print_name(project->flag_names.list.at[flag], &name);
    return articy_keep(project, &name);
}

const char *articy_read_flag(ArticyProject *project, uint32_t flag)
{
    return articy_format(project, "GET%s(%s)", type_words[project->flags.at[flag].value.type],
                         flag_name(project, flag));
}

Term term_bool(bool value)
{
    return (Term){.type = HEARSAY_BOOL,
                  .text = value ? "true" : "false",
                  .binding = BINDS_WHOLE,
                  .is_constant = true,
                  .number = value};
}

Term term_int(Parser *parser, int32_t value)
{
    return (Term){.type = HEARSAY_INT,
                  .text = expresso_format(parser, "%ld", (long)value),
                  .binding = value < 0 ? BINDS_MINUS : BINDS_WHOLE,
                  .is_constant = true,
                  .number = value};
}

Term term_string(Parser *parser, const char *value)
{
    HsBuffer quoted = {0};
    hs_print_quoted(value, &quoted);
    return (Term){.type = HEARSAY_STRING,
                  .text = articy_keep(parser->project, &quoted),
                  .binding = BINDS_WHOLE,
                  .is_constant = true,
                  .string = value};
}

Term term_flag(Parser *parser, uint32_t flag)
{
    if (flag == HS_NONE) {
        return expresso_fault(parser, "memory ran out");
    }
    return (Term){.type = parser->project->flags.at[flag].value.type,
                  .text = articy_read_flag(parser->project, flag),
                  .binding = BINDS_WHOLE,
                  .is_flag = true,
                  .flag = flag};
}

Term term_undeclared(Parser *parser, const char *name, const char *cause)
{
    if (hs_names_find(&parser->project->flag_names, name) == HS_NONE) {
        expresso_warn(parser, cause,
                      expresso_format(parser, "the flag %s has no starting value", name));
    }
    return term_flag(parser, articy_add_flag(parser->project, name, (ArticyFlag){0}));
}

Term term_as(Parser *parser, Term term, HearsayType type)
{
    if (term.type == HEARSAY_NONE && !term.is_flag) {
        term.type = type;
    } else if (term.type == HEARSAY_NONE) {
        HearsayValue *value = &parser->project->flags.at[term.flag].value;
        value->type = value->type == HEARSAY_NONE ? type : value->type;
        term = term_flag(parser, term.flag);
    }
    if ((term.type == HEARSAY_STRING) != (type == HEARSAY_STRING)) {
        return expresso_fault(parser, "a string is mixed with numbers or truth values");
    }
    return term;
}

static const char *bound(Parser *parser, Term term, Binding loosest)
{
    return term.binding < loosest ? expresso_format(parser, "(%s)", term.text) : term.text;
}

static Term made(Parser *parser, HearsayType type, Binding binding, int depth, const char *text)
{
    if (depth >= EXPRESSO_MAX_DEPTH) {
        return expresso_fault(parser, "an expression is more than %d operators deep",
                              EXPRESSO_MAX_DEPTH);
    }
    return (Term){.type = type, .text = text, .binding = binding, .depth = depth + 1};
}

Term term_call(Parser *parser, HearsayType type, const char *name, const Term *arguments, int count)
{
    HsBuffer text = {0};
    int depth = 0;
    hs_buffer_format(&text, "%s(", name);
    for (int i = 0; i < count; i++) {
        Term value = arguments[i];
        value = value.type == HEARSAY_NONE ? term_as(parser, value, HEARSAY_INT) : value;
        hs_buffer_format(&text, "%s%s", i > 0 ? ", " : "", value.text);
        depth = value.depth > depth ? value.depth : depth;
    }
    hs_buffer_char(&text, ')');
    parser->project->format_2 = true;
    return made(parser, type, BINDS_WHOLE, depth + count,
                articy_keep_in(parser->project, &parser->arena, &text));
}

Term term_not(Parser *parser, Term term)
{
    term = term_as(parser, term, HEARSAY_BOOL);
    if (term.is_constant) {
        return term_bool(term.number == 0);
    }
    return made(parser, HEARSAY_BOOL, BINDS_NOT, term.depth,
                expresso_format(parser, "NOT %s", bound(parser, term, BINDS_WHOLE)));
}

Term term_minus(Parser *parser, Term term)
{
    term = term_as(parser, term, HEARSAY_INT);
    if (term.is_constant) {
        return term_int(parser, -term.number);
    }
    return made(parser, HEARSAY_INT, BINDS_MINUS, term.depth,
                expresso_format(parser, "-%s", bound(parser, term, BINDS_WHOLE)));
}

static Term joined(Parser *parser, Term left, const char *sign, Term right, Binding binding)
{
    bool chains = binding != BINDS_COMPARISON;
    const char *text =
        expresso_format(parser, "%s %s %s", bound(parser, left, chains ? binding : binding + 1),
                        sign, bound(parser, right, binding + 1));
    return made(parser, binding > BINDS_COMPARISON ? HEARSAY_INT : HEARSAY_BOOL, binding,
                left.depth > right.depth ? left.depth : right.depth, text);
}

// The term as a value alone, which can no longer be assigned to.
static Term value_of(Term term)
{
    term.is_flag = false;
    return term;
}

static Term logic(Parser *parser, Term left, bool is_or, Term right)
{
    left = term_as(parser, left, HEARSAY_BOOL);
    right = term_as(parser, right, HEARSAY_BOOL);
    if (left.is_constant || right.is_constant) {
        Term other = left.is_constant ? right : left;
        if (((left.is_constant ? left : right).number != 0) == is_or) {
            return term_bool(is_or);
        }
        if (other.type == HEARSAY_BOOL) {
            return value_of(other);
        }
    }
    return joined(parser, left, is_or ? "OR" : "AND", right, is_or ? BINDS_OR : BINDS_AND);
}

// Lets each side give its type to the other, if that is an undeclared flag.
static void agree(Parser *parser, Term *left, Term *right)
{
    HearsayType type = left->type != HEARSAY_NONE ? left->type : right->type;
    *left = term_as(parser, *left, type != HEARSAY_NONE ? type : HEARSAY_BOOL);
    *right = term_as(parser, *right, left->type);
}

static Term equality(Parser *parser, Term left, bool equal, Term right)
{
    agree(parser, &left, &right);
    if (left.type == HEARSAY_BOOL && right.type == HEARSAY_BOOL &&
        (left.is_constant || right.is_constant)) {
        Term other = right.is_constant ? left : right;
        bool same = ((right.is_constant ? right : left).number != 0) == equal;
        return same ? value_of(other) : term_not(parser, other);
    }
    return joined(parser, left, equal ? "==" : "!=", right, BINDS_COMPARISON);
}

Term term_binary(Parser *parser, Term left, const char *sign, Term right)
{
    if (sign[1] == '\0' && strchr("&|^", sign[0]) != NULL) {
        if (left.type > HEARSAY_BOOL || right.type > HEARSAY_BOOL) {
            return expresso_fault(parser, "'%s' has an equivalent only for truth values", sign);
        }
        sign = sign[0] == '^' ? "!=" : sign;
    }
    if (sign[0] == '&' || sign[0] == '|') {
        return logic(parser, left, sign[0] == '|', right);
    }
    if (sign[0] == '=' || sign[0] == '!') {
        return equality(parser, left, sign[0] == '=', right);
    }
    if (left.type == HEARSAY_STRING || right.type == HEARSAY_STRING) {
        if (sign[0] == '+' && left.string != NULL && right.string != NULL) {
            Term sum =
                term_string(parser, expresso_format(parser, "%s%s", left.string, right.string));
            sum.depth = made(parser, sum.type, sum.binding, left.depth, sum.text).depth;
            return sum;
        }
        return expresso_fault(parser, "'%s' on strings has no equivalent", sign);
    }
    Binding binding = strchr("<>", sign[0]) != NULL   ? BINDS_COMPARISON
                      : strchr("+-", sign[0]) != NULL ? BINDS_SUM
                                                      : BINDS_PRODUCT;
    left = term_as(parser, left, HEARSAY_INT);
    return joined(parser, left, sign, term_as(parser, right, HEARSAY_INT), binding);
}

const char *term_assign(Parser *parser, Term target, const char *sign, Term value)
{
    if (!target.is_flag) {
        expresso_fault(parser, "only a variable or a property can be changed");
        return "";
    }
    uint32_t flag = target.flag;
    agree(parser, &target, &value);
    const char *name = flag_name(parser->project, flag);
    if (target.type == HEARSAY_INT && (sign[0] == '+' || sign[0] == '-')) {
        value = sign[0] == '-' ? term_minus(parser, value) : value;
        return expresso_format(parser, "ADDINT(%s, %s)", name, value.text);
    }
    if (sign[0] != '=') {
        value = term_binary(parser, target, expresso_format(parser, "%c", sign[0]), value);
    }
    if (target.type == HEARSAY_BOOL && value.type == HEARSAY_INT) {
        value = equality(parser, value, false, term_int(parser, 0));
    }
    if (target.type == HEARSAY_BOOL && value.is_constant && value.number != 0) {
        return expresso_format(parser, "SETBOOL(%s)", name);
    }
    return expresso_format(parser, "SET%s(%s, %s)", type_words[target.type], name, value.text);
}
