#include "program/program.h"

#include "base/text.h"

#include <stdio.h>

const char *const hs_node_fields[HS_FIELD_COUNT] = {
    "words",      "accept",      "nextItems", "NodeVisibilityCondition",
    "WSFlagName", "bRecordToWS", "label",     "option",
    "enabledIf",  "once",        "fallback",  "check",
    "footnote",   "ending",      "tags",      "call",
    "pick",       "was",         "waits"};
const char *const hs_check_fields[HS_CHECK_FIELD_COUNT] = {"skill", "dice", "difficulty", "fail",
                                                           "retry"};

void hs_program_free(HsProgram *program)
{
    if (program == NULL) {
        return;
    }
    const HsAllocator *allocator = program->ids.arena.allocator;
    HsNames *tables[] = {&program->ids,        &program->strings,    &program->flag_names,
                         &program->references, &program->lost_names, &program->aliases};
    for (size_t i = 0; i < HS_COUNT(tables); i++) {
        hs_names_free(tables[i]);
    }
    for (uint32_t i = 0; i < program->dice.count; i++) {
        hs_free(allocator, program->dice.at[i].at_least);
    }
    void *blocks[] = {program->nodes.at,
                      program->extras.at,
                      program->links.at,
                      program->text.at,
                      program->code.exprs.at,
                      program->code.commands.at,
                      program->code.pieces.at,
                      program->dice.at,
                      program->flags.at,
                      program->reference_uses.at,
                      program->places.at,
                      program->alias_nodes.at,
                      program->files.at,
                      program->function_uses.at,
                      program->expr_spellings.at,
                      program->command_spellings.at,
                      program};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(allocator, blocks[i]);
    }
}

uint32_t hs_find_id(const HsProgram *program, const char *id)
{
    uint32_t node = hs_names_find(&program->ids, id);
    char tag[256];
    if (node == HS_NONE && program->is_yarn &&
        snprintf(tag, sizeof tag, "line:%s", id) < (int)sizeof tag) {
        return hs_names_find(&program->ids, tag);
    }
    uint32_t alias = node == HS_NONE ? hs_names_find(&program->aliases, id) : HS_NONE;
    return alias != HS_NONE ? program->alias_nodes.at[alias] : node;
}

uint32_t hs_find_title(const HsProgram *program, const char *name)
{
    uint32_t exact = hs_names_find(&program->ids, name);
    if (exact != HS_NONE && hs_node_is(program, exact, HS_IS_TITLE)) {
        return exact;
    }
    for (uint32_t node = 0; node < program->nodes.count; node++) {
        if (hs_node_is(program, node, HS_IS_TITLE) &&
            hs_same_word(hs_node_id(program, node), name)) {
            return node;
        }
    }
    return HS_NONE;
}

// ---- Barks ----

const char *hs_bark_event(const HsProgram *program, uint32_t node, const char *start)
{
    const char *id = hs_node_id(program, node);
    if (program->is_yarn) {
        size_t title = strcspn(id, ":");
        bool is_theirs =
            start == NULL || (strlen(start) == title && strncmp(id, start, title) == 0);
        id = hs_node_is(program, node, HS_IS_BARK) && is_theirs ? id + title + 1 : "";
    }
    return strncmp(id, "on_", 3) == 0 ? id + 3 : NULL;
}

uint32_t hs_find_bark(const HsProgram *program, const char *start, const char *event)
{
    for (uint32_t node = 0; program->has_barks && node < program->nodes.count; node++) {
        const char *own = hs_bark_event(program, node, start);
        if (own != NULL && strcmp(own, event) == 0) {
            return node;
        }
    }
    return HS_NONE;
}

void hs_put_bark_id(const HsProgram *program, const char *start, const char *event, HsBuffer *out)
{
    if (program->is_yarn) {
        hs_buffer_format(out, "%s:", start);
    }
    hs_buffer_format(out, "on_%s", event);
}

// ---- Places ----

HsPlace hs_origin_place(const HsProgram *program, HsOrigin origin)
{
    HsPlace place = {program->file, origin.line, origin.column};
    for (uint32_t i = 0; i < program->files.count; i++) {
        const HsProgramFile *file = &program->files.at[i];
        if (origin.line > file->lines_before) {
            place = (HsPlace){file->name, origin.line - file->lines_before, origin.column};
        } else if (origin.line == 0 && origin.node != HS_NONE && origin.node >= file->first_node) {
            place.file = file->name;
        }
    }
    return place;
}

HsPlace hs_node_place(const HsProgram *program, uint32_t node, HsField field)
{
    const HsFieldPlace *places = program->places.at;
    uint32_t low = HS_LOWER_BOUND(program->places, origin.node, node);
    HsOrigin found = {.node = node};
    for (uint32_t i = low; i < program->places.count && places[i].origin.node == node; i++) {
        found = i == low || places[i].field == field ? places[i].origin : found;
    }
    return hs_origin_place(program, found);
}

// ---- Reads and writes ----

void hs_visit_expr(const HsProgram *program, uint32_t expr, HsField field, HsLeafVisitor *visitor,
                   void *user)
{
    if (expr == HS_NONE) {
        return;
    }
    HsExpr root = program->code.exprs.at[expr];
    if (hs_is_binary(root)) {
        hs_visit_expr(program, (uint32_t)root.a, field, visitor, user);
    }
    if (!hs_is_leaf(root)) {
        hs_visit_expr(program, expr - 1, field, visitor, user);
    } else if (!hs_is_constant(root)) {
        visitor(user, root, field, false);
    }
}

static void visit_text(const HsProgram *program, uint32_t first, HsField field,
                       HsLeafVisitor *visitor, void *user)
{
    const HsPiece *pieces = program->code.pieces.at;
    for (uint32_t i = first; i != HS_NONE; i = pieces[i].last ? HS_NONE : i + 1) {
        hs_visit_expr(program, pieces[i].value, field, visitor, user);
    }
}

static void visit_commands(const HsProgram *program, uint32_t first, HsLeafVisitor *visitor,
                           void *user)
{
    const HsCommand *commands = program->code.commands.at;
    for (uint32_t i = first; i != HS_NONE; i = commands[i].last ? HS_NONE : i + 1) {
        if (commands[i].verb < HS_EMIT) {
            visitor(user, hs_command_target(&commands[i]), HS_FIELD_COMMANDS, true);
        }
        hs_visit_expr(program, commands[i].value, HS_FIELD_COMMANDS, visitor, user);
    }
}

void hs_visit_node(const HsProgram *program, uint32_t node, HsLeafVisitor *visitor, void *user)
{
    const HsExtra *extra = hs_node_extra(program, node);
    hs_visit_expr(program, program->nodes.at[node].condition, HS_FIELD_CONDITION, visitor, user);
    hs_visit_expr(program, extra->enabled_if, HS_FIELD_ENABLED_IF, visitor, user);
    visit_commands(program, program->nodes.at[node].commands, visitor, user);
    hs_visit_expr(program, extra->call, HS_FIELD_CALL, visitor, user);
    visit_commands(program, extra->unwind, visitor, user);
    visit_text(program, extra->words_pieces, HS_FIELD_WORDS, visitor, user);
    visit_text(program, extra->label_pieces, HS_FIELD_LABEL, visitor, user);
    if (hs_node_is(program, node, HS_HAS_CHECK)) {
        hs_visit_expr(program, extra->check.skill, HS_FIELD_CHECK, visitor, user);
        hs_visit_expr(program, extra->check.difficulty, HS_FIELD_CHECK, visitor, user);
    }
}
