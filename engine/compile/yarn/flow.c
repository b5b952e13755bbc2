#include "compile/yarn/flow.h"

#include "compile/yarn/actions.h"
#include "compile/yarn/code.h"
#include "compile/yarn/text.h"

#include <string.h>

static const HsYarnStatement *statement_at(const HsYarnOutput *out, uint32_t number)
{
    return &out->tree->statements.at[number];
}

static bool may_be_skipped(const HsYarnStatement *statement)
{
    return statement->once || statement->condition != HS_NONE;
}

static bool has_yarn_tag(HsYarnOutput *out, const HsYarnStatement *line, const char *name)
{
    return hs_yarn_length(hs_yarn_find_tag(out->tree, line, name)) > 0;
}

// Gives the newest node a link for each statement in the chain, and one to go past them all unless
// one is sure to be taken. That one is left as an exit. Returns the first link.
static uint32_t add_branches(HsYarnOutput *out, uint32_t first)
{
    uint32_t count = 0;
    bool goes_past = true;
    for (uint32_t i = first; i != HS_NONE; i = statement_at(out, i)->next) {
        goes_past &= may_be_skipped(statement_at(out, i));
        count++;
    }
    out->node.next = hs_yarn_add_links(out, count + goes_past);
    if (goes_past) {
        hs_yarn_add_exit(out, out->node.next.first + count);
    }
    return out->node.next.first;
}

// Opens again the exits of the branches that were set aside since `first_exit` had this value.
static void join_branches(HsYarnOutput *out, uint32_t first_exit)
{
    out->first_exit = first_exit;
    out->takes_commands = false;
}

// ---- Lines ----

// `guard` has the condition and the `once`: the line itself, or the clause that it begins.
static void lower_line(HsYarnOutput *out, const HsYarnStatement *line, const HsYarnStatement *guard)
{
    hs_yarn_name_line(out, line);
    hs_yarn_begin_node(out,
                       (guard->once ? HS_IS_ONCE : 0) | (out->in_footnote ? HS_IS_FOOTNOTE : 0),
                       line->text.at);
    out->node.condition = hs_yarn_condition(out, guard->condition);
    hs_yarn_add_words(out, line);
    hs_yarn_go_on(out);
}

static void lower_skippable_line(HsYarnOutput *out, uint32_t number)
{
    const HsYarnStatement *line = statement_at(out, number);
    hs_yarn_name_after_line(out, number, number + 1, "if");
    hs_yarn_begin_node(out, HS_IS_IMPLIED, line->text.at);
    uint32_t link = (out->node.next = hs_yarn_add_links(out, 2)).first;
    hs_yarn_add_exit(out, link);
    lower_line(out, line, line);
    hs_yarn_add_exit(out, link + 1);
}

static void lower_line_group(HsYarnOutput *out, const HsYarnStatement *group)
{
    uint32_t first_exit = out->first_exit;
    hs_yarn_name_after_line(out, group->body, group->body + 1, "group");
    hs_yarn_begin_node(out, HS_IS_IMPLIED | HS_PICKS, group->text.at);
    out->extra.pick = HS_PICK_SALIENT;
    uint32_t link = add_branches(out, group->body);
    if (out->exits.count > out->first_exit) {
        hs_yarn_name_after_line(out, group->body, group->body + 1, "none");
        hs_yarn_begin_node(out, HS_IS_IMPLIED | HS_IS_FALLBACK, group->text.at);
        hs_yarn_go_on(out);
    }
    for (uint32_t i = group->body; i != HS_NONE && !out->stopped; i = statement_at(out, i)->next) {
        const HsYarnStatement *line = statement_at(out, i);
        hs_yarn_branch(out, link++);
        lower_line(out, line, line);
        out->extra.complexity = hs_yarn_complexity(out->tree, line);
        hs_yarn_lower_block(out, line->body);
    }
    join_branches(out, first_exit);
}

// ---- `if` and `once` ----

// The number of the first statement that was written after this one's body.
static uint32_t after_body(const HsYarnOutput *out, uint32_t number)
{
    while (statement_at(out, number)->body != HS_NONE) {
        number = statement_at(out, number)->body;
        while (statement_at(out, number)->next != HS_NONE) {
            number = statement_at(out, number)->next;
        }
    }
    return number + 1;
}

static void lower_clause(HsYarnOutput *out, uint32_t number)
{
    const HsYarnStatement *clause = statement_at(out, number);
    const HsYarnStatement *first = clause->body != HS_NONE ? statement_at(out, clause->body) : NULL;
    // A line that begins an `if` takes its condition, so "why hidden" names the line.
    if (!clause->once && first != NULL && first->kind == HS_YARN_LINE && !may_be_skipped(first)) {
        lower_line(out, first, clause);
        hs_yarn_lower_block(out, first->next);
        return;
    }
    if (!clause->once) {
        hs_yarn_name_statement(out, clause->condition != HS_NONE ? "if" : "else", clause->text);
    } else if (!hs_yarn_name_after_line(out, number, after_body(out, number), "once")) {
        hs_yarn_name_statement(out, "once", first != NULL ? first->text : clause->text);
    }
    hs_yarn_begin_node(out, clause->once ? HS_IS_ONCE : 0, clause->text.at);
    out->node.condition = hs_yarn_condition(out, clause->condition);
    hs_yarn_go_on(out);
    out->takes_commands = true;
    hs_yarn_lower_block(out, clause->body);
}

static void lower_clauses(HsYarnOutput *out, uint32_t first)
{
    uint32_t first_exit = out->first_exit;
    hs_yarn_name_statement(out, "branch", statement_at(out, first)->text);
    hs_yarn_begin_node(out, HS_IS_IMPLIED, statement_at(out, first)->text.at);
    uint32_t link = add_branches(out, first);
    for (uint32_t i = first; i != HS_NONE && !out->stopped; i = statement_at(out, i)->next) {
        hs_yarn_branch(out, link++);
        lower_clause(out, i);
    }
    join_branches(out, first_exit);
}

// ---- Menus ----

static uint32_t add_yarn_dice(HsYarnOutput *out, const HsYarnStatement *option)
{
    HsYarnSpan tag = hs_yarn_find_tag(out->tree, option, "dice:");
    const char *text =
        hs_yarn_length(tag) > 0 ? hs_yarn_copy(out->tree, tag) + strlen("dice:") : "2d6";
    int count = 0;
    int sides = 0;
    uint32_t dice =
        hs_parse_dice(text, &count, &sides) ? hs_add_dice(&out->builder, count, sides) : HS_NONE;
    if (dice == HS_NONE && hs_yarn_has_memory(out, true) && !out->stopped) {
        hs_yarn_error(
            out->tree, tag.at > 0 ? tag.at : option->text.at,
            "'%s' must be dice such as 2d6 or d20: the limits are %d dice, %d sides, a total "
            "of %d, and %d kinds in a project",
            text, HS_MAX_DICE, HS_MAX_SIDES, HS_MAX_DICE_TOTAL, HS_MAX_DICE_KINDS);
    }
    return dice;
}

static uint32_t lower_roll_value(HsYarnOutput *out, uint32_t expr)
{
    uint32_t value = hs_yarn_value(out, expr, HEARSAY_INT);
    return hs_yarn_spell(out, value, hs_yarn_copy(out->tree, out->tree->exprs.at[expr].span));
}

// The first clause is the success, and the others are the failure.
static void lower_roll(HsYarnOutput *out, const HsYarnStatement *option)
{
    const HsYarnStatement *success = statement_at(out, statement_at(out, option->body)->body);
    uint32_t skill = out->tree->exprs.at[success->condition].b;
    HsCheck check = {.retry = HS_RETRY_ALWAYS, .dice = add_yarn_dice(out, option)};
    check.skill = lower_roll_value(out, skill);
    check.difficulty = lower_roll_value(out, out->tree->exprs.at[skill].next);
    check.fail = hs_yarn_add_links(out, 1);
    if (check.dice != HS_NONE && check.difficulty != HS_NONE) {
        out->node.traits |= HS_HAS_CHECK;
        out->extra.check = check;
        hs_yarn_add_place(out, HS_FIELD_CHECK, success->text.at);
    }
    uint32_t first_exit = out->first_exit;
    out->takes_commands = false;
    hs_yarn_lower_block(out, success->body);
    hs_yarn_branch(out, check.fail.first);
    if (success->next != HS_NONE && may_be_skipped(statement_at(out, success->next))) {
        lower_clauses(out, success->next);
    } else if (success->next != HS_NONE) {
        hs_yarn_lower_block(out, statement_at(out, success->next)->body);
    }
    join_branches(out, first_exit);
}

static void grey_out(HsYarnOutput *out, const HsYarnStatement *option)
{
    if (!option->once) {
        out->extra.enabled_if = hs_yarn_condition(out, option->condition);
        return;
    }
    uint32_t picked =
        hs_yarn_leaf(out, HS_OWN_VISITS, HEARSAY_BOOL, (int32_t)hs_yarn_newest_node(out));
    uint32_t fresh =
        hs_yarn_spell(out, hs_yarn_operator(out, HS_NOT, HEARSAY_BOOL, 0, picked), "once");
    out->extra.enabled_if = option->condition == HS_NONE
                                ? fresh
                                : hs_yarn_operator(out, HS_AND, HEARSAY_BOOL, fresh,
                                                   hs_yarn_condition(out, option->condition));
}

static void lower_option(HsYarnOutput *out, const HsYarnStatement *option, uint32_t menu)
{
    bool is_footnote = has_yarn_tag(out, option, "footnote");
    hs_yarn_name_line(out, option);
    hs_yarn_begin_node(out, HS_IS_OPTION | (is_footnote ? HS_IS_FOOTNOTE : 0), option->text.at);
    if (has_yarn_tag(out, option, "greyed")) {
        grey_out(out, option);
    } else {
        out->node.traits |= option->once ? HS_IS_ONCE : 0;
        out->node.condition = hs_yarn_condition(out, option->condition);
    }
    hs_yarn_add_words(out, option);
    hs_yarn_go_on(out);
    out->takes_commands = !hs_node_speaks(&out->node) && !is_footnote;
    bool in_footnote = out->in_footnote;
    out->in_footnote = is_footnote;
    if (option->rolls) {
        lower_roll(out, option);
    }
    hs_yarn_lower_block(out, option->rolls ? statement_at(out, option->body)->next : option->body);
    out->in_footnote = in_footnote;
    if (is_footnote) {
        hs_yarn_lead_exits_to(out, menu);
    }
}

static void lower_menu(HsYarnOutput *out, const HsYarnStatement *menu)
{
    uint32_t first_exit = out->first_exit;
    hs_yarn_name_after_line(out, menu->body, menu->body + 1, "menu");
    uint32_t node = hs_yarn_begin_node(out, HS_IS_IMPLIED, menu->text.at);
    uint32_t link = add_branches(out, menu->body);
    for (uint32_t i = menu->body; i != HS_NONE && !out->stopped; i = statement_at(out, i)->next) {
        hs_yarn_branch(out, link++);
        lower_option(out, statement_at(out, i), node);
    }
    join_branches(out, first_exit);
}

void hs_yarn_lower_block(HsYarnOutput *out, uint32_t first)
{
    for (uint32_t i = first; i != HS_NONE && !out->stopped; i = statement_at(out, i)->next) {
        const HsYarnStatement *statement = statement_at(out, i);
        switch (statement->kind) {
        case HS_YARN_LINE:
            if (may_be_skipped(statement)) {
                lower_skippable_line(out, i);
            } else {
                lower_line(out, statement, statement);
            }
            break;
        case HS_YARN_MENU: lower_menu(out, statement); break;
        case HS_YARN_LINE_GROUP: lower_line_group(out, statement); break;
        case HS_YARN_IF: lower_clauses(out, statement->body); break;
        default: hs_yarn_lower_action(out, statement);
        }
    }
}
