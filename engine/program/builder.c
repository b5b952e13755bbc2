#include "program/builder.h"

#include "program/syntax.h"

#include <string.h>

static uint32_t or_report(HsBuilder *builder, uint32_t number)
{
    if (number == HS_NONE) {
        hs_out_of_memory(builder->problems);
    }
    return number;
}

bool hs_builder_open(HsBuilder *builder, const char *file, const char *context, bool for_tools,
                     HsProblems *problems)
{
    const HsAllocator *allocator = problems->arena.allocator;
    HsProgram *program = hs_alloc(allocator, 1, sizeof *program);
    *builder = (HsBuilder){program, allocator, problems, for_tools, 0};
    if (program == NULL) {
        return hs_out_of_memory(problems);
    }
    program->ids = program->strings = program->flag_names = program->references =
        program->lost_names = program->aliases = (HsNames){.arena.allocator = allocator};
    program->file = hs_keep_name(builder, file != NULL ? file : "");
    program->context = context != NULL ? hs_keep_name(builder, context) : NULL;
    hs_add_text(builder, "");
    hs_add_string(builder, "");
    return (HS_PUSH(allocator, program->extras, hs_empty_extra()) && !problems->out_of_memory) ||
           hs_out_of_memory(problems);
}

const char *hs_keep_name(HsBuilder *builder, const char *name)
{
    const char *kept = hs_arena_string(&builder->program->strings.arena, name);
    or_report(builder, kept != NULL ? 0 : HS_NONE);
    return kept;
}

uint32_t hs_add_text(HsBuilder *builder, const char *text)
{
    HsProgram *program = builder->program;
    uint32_t offset = program->text.count;
    size_t size = strlen(text) + 1;
    if (!HS_RESERVE(builder->allocator, program->text, offset + size)) {
        return hs_out_of_memory(builder->problems);
    }
    memcpy(program->text.at + offset, text, size);
    program->text.count += (uint32_t)size;
    return offset;
}

uint32_t hs_add_string(HsBuilder *builder, const char *text)
{
    uint32_t number = or_report(builder, hs_names_add(&builder->program->strings, text));
    return number != HS_NONE ? number : 0;
}

uint32_t hs_add_flag_symbol(HsBuilder *builder, const char *name)
{
    HsProgram *program = builder->program;
    uint32_t number = HS_RESERVE(builder->allocator, program->flags, program->flags.count + 1)
                          ? hs_names_add(&program->flag_names, name)
                          : HS_NONE;
    if (number == program->flags.count) {
        program->flags.at[program->flags.count++] =
            (HsFlagSymbol){.is_own = hs_after_self(name) != NULL};
    }
    return or_report(builder, number);
}

uint32_t hs_add_reference(HsBuilder *builder, const char *entity_and_node, HsOrigin origin)
{
    HsProgram *program = builder->program;
    HsReferenceUse use = {hs_names_add(&program->references, entity_and_node), origin};
    bool added =
        use.reference != HS_NONE && HS_PUSH(builder->allocator, program->reference_uses, use);
    return or_report(builder, added ? use.reference : HS_NONE);
}

int32_t hs_add_function_use(HsBuilder *builder, const char *name, HsOrigin origin)
{
    HsFunctionUse use = {hs_add_string(builder, name), origin};
    or_report(builder,
              HS_PUSH(builder->allocator, builder->program->function_uses, use) ? 0 : HS_NONE);
    return (int32_t)use.name;
}

uint32_t hs_add_dice(HsBuilder *builder, int count, int sides)
{
    HsProgram *program = builder->program;
    for (uint32_t i = 0; i < program->dice.count; i++) {
        if (program->dice.at[i].count == count && program->dice.at[i].sides == sides) {
            return i;
        }
    }
    if (program->dice.count == HS_MAX_DICE_KINDS) {
        return HS_NONE;
    }
    HsDiceTable dice = hs_dice_table(builder->allocator, count, sides);
    if (dice.at_least == NULL || !HS_PUSH(builder->allocator, program->dice, dice)) {
        hs_free(builder->allocator, dice.at_least);
        return or_report(builder, HS_NONE);
    }
    return program->dice.count - 1;
}

uint32_t hs_add_expr(HsBuilder *builder, HsOp op, HearsayType type, int32_t a)
{
    HsCode *code = &builder->program->code;
    HsExpr expr = {.op = (uint8_t)op, .type = (uint8_t)type, .a = a};
    if (!hs_is_leaf(expr)) {
        uint16_t last = code->exprs.at[code->exprs.count - 1].height;
        uint16_t left = hs_is_binary(expr) ? code->exprs.at[a].height : 0;
        expr.height = (uint16_t)((left > last ? left : last) + 1);
    }
    if (expr.height > HS_MAX_EXPR_HEIGHT) {
        return HS_NONE;
    }
    return or_report(builder, HS_PUSH(builder->allocator, code->exprs, expr) ? code->exprs.count - 1
                                                                             : HS_NONE);
}

int32_t hs_random_site(HsBuilder *builder, const char *id)
{
    // Site `hash` itself is for the node's pick.
    return (int32_t)((hs_hash_string(id) + ++builder->draws * 0x9E3779B9U) & INT32_MAX);
}

HsExtra hs_empty_extra(void)
{
    return (HsExtra){.words_pieces = HS_NONE,
                     .label_pieces = HS_NONE,
                     .enabled_if = HS_NONE,
                     .call = HS_NONE,
                     .unwind = HS_NONE};
}

void hs_add_node(HsBuilder *builder, HsNode node, const HsExtra *extra)
{
    HsProgram *program = builder->program;
    bool is_plain = memcmp(extra, &program->extras.at[0], sizeof *extra) == 0;
    builder->draws = 0;
    program->has_calls |= (node.traits & HS_CALLS) != 0;
    node.extra = is_plain ? 0 : program->extras.count;
    if ((!is_plain && !HS_PUSH(builder->allocator, program->extras, *extra)) ||
        !HS_PUSH(builder->allocator, program->nodes, node)) {
        hs_out_of_memory(builder->problems);
    }
}

void hs_add_place(HsBuilder *builder, HsField field, HsOrigin origin)
{
    if (!HS_PUSH(builder->allocator, builder->program->places, (HsFieldPlace){field, origin})) {
        hs_out_of_memory(builder->problems);
    }
}

static void add_lost_parts(HsBuilder *builder, const char *text, const char *separators)
{
    HsBuffer name = {.allocator = builder->allocator};
    for (text += strspn(text, separators); *text != '\0'; text += strspn(text, separators)) {
        hs_buffer_clear(&name);
        hs_buffer_add(&name, text, strcspn(text, separators));
        or_report(builder, hs_names_add(&builder->program->lost_names, hs_buffer_text(&name)));
        text += strcspn(text, separators);
    }
    hs_buffer_free(&name);
}

void hs_add_lost_names(HsBuilder *builder, const char *text)
{
    if (builder->for_tools && text != NULL) {
        add_lost_parts(builder, text, " \t\r\n\"'\\(){}[],;:!&|=<>+-*/%?");
        add_lost_parts(builder, text, "\"'\\"); // A name in quotes may hold any of those.
    }
}

// ---- Finishing ----

static uint32_t count_commands(const HsProgram *program, uint32_t first)
{
    uint32_t count = first != HS_NONE;
    while (count > 0 && !program->code.commands.at[first + count - 1].last) {
        count++;
    }
    return count;
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static uint32_t below_runaway(uint32_t count)
{
    return count < HS_RUNAWAY ? count : HS_RUNAWAY;
}

static HsCapacity measure_capacity(const HsProgram *program)
{
    uint32_t widest = 0;
    uint32_t most_commands = 0;
    uint32_t silent = 0;
    uint32_t silent_links = 0;
    uint32_t silent_writes = 0;
    for (uint32_t i = 0; i < program->nodes.count; i++) {
        const HsNode *node = &program->nodes.at[i];
        uint32_t commands = count_commands(program, node->commands);
        widest =
            larger(widest, larger(node->next.count, hs_node_extra(program, i)->check.fail.count));
        most_commands =
            larger(most_commands,
                   larger(commands, count_commands(program, hs_node_extra(program, i)->unwind)));
        if ((node->traits & HS_IS_TRANSPARENT) != 0) {
            silent++;
            silent_links += node->next.count;
            silent_writes += commands + 1;
        }
    }
    // No path has a silent node twice, but one look-ahead can take many paths.
    return (HsCapacity){.options = below_runaway(widest + silent_links) + 1,
                        .passes = silent > 0 ? HS_RUNAWAY : 0,
                        .path = below_runaway(silent) + 1,
                        .emitted = most_commands,
                        .writes = silent_writes + most_commands + 2};
}

// A look-ahead reads several lists only through a transparent node. Without one, a node recurs only
// if a list has it twice, which `last_list` tells.
static void mark_recurring(HsBuilder *builder)
{
    HsProgram *program = builder->program;
    uint32_t *last_list = hs_alloc(builder->allocator, program->nodes.count, sizeof *last_list);
    for (uint32_t i = 0; last_list != NULL && i < 2 * program->nodes.count; i++) {
        HsList list = hs_named_list(program, (HsListName){i / 2, i % 2 == 1});
        unsigned traits = program->nodes.at[i / 2].traits;
        for (uint32_t k = list.first; k < list.first + list.count; k++) {
            uint32_t node = program->links.at[k];
            bool recurs = last_list[node] == i + 1 ||
                          ((traits | program->nodes.at[node].traits) & HS_IS_TRANSPARENT) != 0;
            program->nodes.at[node].traits |= recurs ? HS_MAY_RECUR : 0;
            last_list[node] = i + 1;
        }
    }
    or_report(builder, last_list != NULL ? 0 : HS_NONE);
    hs_free(builder->allocator, last_list);
}

HsProgram *hs_builder_finish(HsBuilder *builder)
{
    HsProgram *program = builder->program;
    if (!builder->problems->out_of_memory) {
        mark_recurring(builder);
    }
    if (builder->problems->out_of_memory) {
        hs_program_free(program);
        return NULL;
    }
    HS_TRIM(builder->allocator, program->extras);
    HS_TRIM(builder->allocator, program->links);
    HS_TRIM(builder->allocator, program->text);
    HS_TRIM(builder->allocator, program->code.exprs);
    HS_TRIM(builder->allocator, program->code.commands);
    HS_TRIM(builder->allocator, program->code.pieces);
    program->capacity = measure_capacity(program);
    return program;
}
