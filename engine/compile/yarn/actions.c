#include "compile/yarn/actions.h"

#include "compile/yarn/code.h"
#include "compile/yarn/text.h"
#include "compile/yarn/types.h"
#include "program/syntax.h"
#include "program/value.h"

// Adds to the list that begins at `*first`, which must be the program's last.
static void add_yarn_command(HsYarnOutput *out, uint32_t *first, HsVerb verb, HsExpr target,
                             uint32_t value)
{
    HsCode *code = &out->program->code;
    HsCommand command = {(uint8_t)verb, true, {target.op, target.type}, target.a, value};
    if (out->stopped ||
        !hs_yarn_has_memory(out, HS_PUSH(out->builder.allocator, code->commands, command))) {
        return;
    }
    if (*first == HS_NONE) {
        *first = code->commands.count - 1;
    } else {
        code->commands.at[code->commands.count - 2].last = false;
    }
}

// Keeps the statement's text for the command that is added next.
static void spell_yarn_command(HsYarnOutput *out, const HsYarnStatement *statement)
{
    hs_yarn_add_place(out, HS_FIELD_COMMANDS, statement->text.at);
    if (out->builder.for_tools) {
        HsSpelling spelling = {
            out->program->code.commands.count,
            hs_add_text(&out->builder, hs_yarn_copy(out->tree, statement->text))};
        hs_yarn_has_memory(
            out, HS_PUSH(out->builder.allocator, out->program->command_spellings, spelling));
    }
}

static void begin_action(HsYarnOutput *out, const char *kind, const HsYarnStatement *statement)
{
    hs_yarn_name_statement(out, kind, statement->text);
    hs_yarn_begin_node(out, 0, statement->text.at);
    hs_yarn_go_on(out);
}

static void join_or_begin_action(HsYarnOutput *out, const char *kind,
                                 const HsYarnStatement *statement)
{
    if (!out->takes_commands) {
        begin_action(out, kind, statement);
    }
    out->takes_commands = true;
    out->at = statement->text.at;
}

// ---- Variables and the host ----

static void lower_set(HsYarnOutput *out, const HsYarnStatement *set)
{
    HsYarnTree *tree = out->tree;
    const HsYarnExpr *exprs = tree->exprs.at;
    uint32_t variable = exprs[set->target].a;
    HearsayType type = hs_yarn_held_as(tree, tree->variables.at[variable].type);
    join_or_begin_action(out, "set", set);
    if (tree->variables.at[variable].is_smart) {
        return;
    }
    // The explorer knows a counter by its HS_INCREASE.
    const HsYarnExpr *sum = &exprs[set->value];
    bool adds = type == HEARSAY_DECIMAL &&
                (sum->op == HS_YARN_ADD || sum->op == HS_YARN_SUBTRACT) &&
                exprs[sum->a].op == HS_YARN_VARIABLE && exprs[sum->a].a == variable;
    uint32_t value = hs_yarn_value(out, adds ? sum->b : set->value, type);
    if (adds && sum->op == HS_YARN_SUBTRACT) {
        value = hs_yarn_negate(out, value);
    }
    type = hs_yarn_make_whole(out, value) ? HEARSAY_INT : type;
    HsExpr flag = {.op = HS_FLAG, .type = (uint8_t)type, .a = (int32_t)hs_yarn_flag(out, variable)};
    spell_yarn_command(out, set);
    add_yarn_command(out, &out->node.commands, adds ? HS_INCREASE : HS_SET, flag, value);
}

static void lower_host_call(HsYarnOutput *out, const HsYarnStatement *call)
{
    begin_action(out, "call", call);
    uint32_t value = hs_yarn_value(out, call->value, HEARSAY_NONE);
    spell_yarn_command(out, call);
    add_yarn_command(out, &out->node.commands, HS_DISCARD, (HsExpr){0}, value);
}

static void leave_scene_here(HsYarnOutput *out)
{
    hs_yarn_count_leaving(out, &out->node.commands);
    out->exits.count = out->first_exit;
    out->node.next.count = 0;
    out->takes_commands = false;
}

// Returns false unless the command is <<ending NAME>>.
static bool lower_ending(HsYarnOutput *out, const HsYarnStatement *command)
{
    const char *text = hs_yarn_copy(out->tree, command->text);
    HsBuffer *word = &out->text;
    hs_buffer_clear(word);
    if (command->value != HS_NONE || !hs_take_command_word(&text, word) ||
        strcmp(hs_buffer_text(word), "ending") != 0) {
        return false;
    }
    hs_buffer_clear(word);
    if (!hs_take_command_word(&text, word) || word->length == 0 ||
        text[strspn(text, " \t")] != '\0') {
        return false;
    }
    out->node.traits |= HS_HAS_ENDING;
    out->extra.ending = hs_add_string(&out->builder, word->text);
    leave_scene_here(out);
    return true;
}

// Leaves the command's text in `id`, with a bare "{" for each {expression}.
static const char *outline_command(HsYarnOutput *out, const HsYarnStatement *command)
{
    HsYarnTree *tree = out->tree;
    uint32_t at = command->text.at;
    hs_buffer_clear(&out->id);
    for (uint32_t expr = command->value; expr != HS_NONE; expr = tree->exprs.at[expr].next) {
        const char *text = hs_yarn_text(tree, at);
        hs_buffer_add(&out->id, text, strcspn(text, "{") + 1);
        at = hs_yarn_after_braces(tree, expr);
    }
    hs_buffer_add(&out->id, hs_yarn_text(tree, at), command->text.end - at);
    return hs_buffer_text(&out->id);
}

// A text with {expressions} is split as it runs. Its words here are then only for the tools, and
// the whole text stands in for each that is not known yet.
static void lower_command(HsYarnOutput *out, const HsYarnStatement *command)
{
    begin_action(out, "command", command);
    if (lower_ending(out, command)) {
        return;
    }
    uint32_t whole = hs_yarn_command_text(out, command);
    const char *text = outline_command(out, command);
    spell_yarn_command(out, command);
    hs_buffer_clear(&out->text);
    for (HsVerb verb = HS_EMIT; hs_take_command_word(&text, &out->text); verb = HS_EMIT_VALUE) {
        const char *word = hs_buffer_text(&out->text);
        bool is_known = strchr(word, '{') == NULL;
        HsExpr name = {.op = HS_STRING, .type = HEARSAY_STRING};
        name.a = verb == HS_EMIT && is_known ? (int32_t)hs_add_string(&out->builder, word) : 0;
        add_yarn_command(out, &out->node.commands, verb, name,
                         verb == HS_EMIT_VALUE && is_known ? hs_yarn_text_leaf(out, word) : whole);
        hs_yarn_has_memory(out, !out->text.failed && !out->id.failed);
        hs_buffer_clear(&out->text);
    }
}

// ---- Leaving ----

void hs_yarn_count_leaving(HsYarnOutput *out, uint32_t *commands)
{
    uint32_t title = out->tree->scenes.at[out->scene].title;
    HsExpr visits = {.op = HS_OWN_VISITS, .type = HEARSAY_INT, .a = (int32_t)out->labels.at[title]};
    if (out->tree->titles.at[title].tracking != HS_YARN_TRACK_NEVER) {
        add_yarn_command(out, commands, HS_ADD_VISITED, visits, HS_NONE);
    }
}

// A missing title is called by name too, which fails if it is played.
static void call_title(HsYarnOutput *out, const HsYarnStatement *jump)
{
    out->node.traits |= HS_CALLS;
    hs_yarn_add_place(out, HS_FIELD_CALL, jump->text.at);
    if (jump->target != HS_NONE) {
        out->extra.call = hs_yarn_text_leaf(out, hs_yarn_title_name(out->tree, jump->target));
    } else {
        uint32_t name = hs_yarn_value(out, jump->value, HEARSAY_STRING);
        out->extra.call = hs_yarn_spell(
            out, name, hs_yarn_copy(out->tree, out->tree->exprs.at[jump->value].span));
    }
    out->node.traits &= out->extra.call != HS_NONE ? ~0U : ~(unsigned)HS_CALLS;
}

static void lower_jump(HsYarnOutput *out, const HsYarnStatement *jump)
{
    bool is_known = jump->target != HS_NONE && out->tree->titles.at[jump->target].first != HS_NONE;
    out->takes_commands &= is_known;
    join_or_begin_action(out, "jump", jump);
    HsList next = out->node.next;
    leave_scene_here(out);
    out->node.traits |= HS_UNWINDS;
    if (is_known) {
        out->node.next = next;
        hs_yarn_link_to_label(out, next.first, jump->target);
    } else {
        call_title(out, jump);
    }
}

static void lower_stop(HsYarnOutput *out, const HsYarnStatement *statement)
{
    bool stops = statement->kind == HS_YARN_STOP;
    join_or_begin_action(out, stops ? "stop" : "return", statement);
    leave_scene_here(out);
    out->node.traits |= stops ? HS_UNWINDS : 0;
}

void hs_yarn_end_scene(HsYarnOutput *out)
{
    if (out->exits.count == out->first_exit) {
        return;
    }
    if (!out->takes_commands) {
        hs_yarn_name_statement(out, "end", (HsYarnSpan){0});
        hs_yarn_begin_node(out, HS_IS_IMPLIED, out->tree->scenes.at[out->scene].end);
    }
    leave_scene_here(out);
}

void hs_yarn_lower_action(HsYarnOutput *out, const HsYarnStatement *statement)
{
    switch (statement->kind) {
    case HS_YARN_SET: lower_set(out, statement); break;
    case HS_YARN_CALL: lower_host_call(out, statement); break;
    case HS_YARN_COMMAND: lower_command(out, statement); break;
    case HS_YARN_JUMP: lower_jump(out, statement); break;
    case HS_YARN_DETOUR:
        begin_action(out, "detour", statement);
        call_title(out, statement);
        hs_yarn_count_leaving(out, &out->extra.unwind);
        break;
    default: lower_stop(out, statement);
    }
}
