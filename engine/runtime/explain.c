#include "runtime/explain.h"

#include "program/print.h"

#include <string.h>

enum { MOST_VALUES = 12 };

typedef struct {
    HsEval eval;
    HsBuffer *out;
    HsExpr leaves[MOST_VALUES]; // Those mentioned so far.
    size_t leaf_count;
    size_t part_count;
} Reason;

// NULL unless the leaf reads a flag.
static const char *flag_name(const Reason *reason, HsExpr leaf)
{
    return leaf.op == HS_FLAG
               ? hs_cell_flag_name(reason->eval.world, reason->eval.binding->flag_cells[leaf.a])
               : NULL;
}

static void describe_leaf(Reason *reason, uint32_t index, size_t first_leaf)
{
    HsExpr leaf = reason->eval.code->exprs.at[index];
    for (size_t i = first_leaf; i < reason->leaf_count; i++) {
        if (hs_is_leaf(leaf) && memcmp(&reason->leaves[i], &leaf, sizeof leaf) == 0) {
            return;
        }
    }
    if (hs_is_constant(leaf) || reason->leaf_count == MOST_VALUES) {
        return;
    }
    hs_buffer_put(reason->out, reason->leaf_count > first_leaf ? ", " : ": ");
    reason->leaves[reason->leaf_count++] = leaf;
    const char *flag = flag_name(reason, leaf);
    if (flag != NULL && !reason->eval.binding->program->is_yarn) {
        hs_print_name(flag, reason->out);
    } else {
        hs_print_read(reason->eval.binding->program, index, reason->out);
    }
    hs_buffer_put(reason->out, " is ");
    hs_print_value(hs_eval_value(&reason->eval, index), reason->out);
}

static void describe_values(Reason *reason, uint32_t index, size_t first_leaf)
{
    HsExpr expr = reason->eval.code->exprs.at[index];
    if (hs_is_leaf(expr) || expr.op == HS_HOST_CALL || expr.op == HS_RANDOM) {
        describe_leaf(reason, index, first_leaf);
        return;
    }
    if (hs_is_binary(expr)) {
        describe_values(reason, (uint32_t)expr.a, first_leaf);
    }
    describe_values(reason, index - 1, first_leaf);
}

// Of an AND, only the sides that are false are to blame. What was typed as one is shown whole.
static void describe_failure(Reason *reason, uint32_t index)
{
    HsExpr expr = reason->eval.code->exprs.at[index];
    const char *typed = hs_expr_spelling(reason->eval.binding->program, index);
    if (expr.op == HS_AND && typed == NULL) {
        describe_failure(reason, (uint32_t)expr.a);
        describe_failure(reason, index - 1);
        return;
    }
    reason->eval.error = NULL;
    if (!hs_eval(&reason->eval, index) && reason->eval.error == NULL) {
        hs_buffer_put(reason->out, reason->part_count++ > 0 ? "; " : "");
        hs_print_expr(reason->eval.binding->program, index, reason->out);
        if (typed != NULL && strcmp(typed, "once") == 0) {
            hs_buffer_put(reason->out, ": already visited");
        } else {
            describe_values(reason, index, reason->leaf_count);
        }
    }
}

static void describe_hiding(Reason *reason, uint32_t node, HsHiding why)
{
    static const char *const sentences[] = {
        [HS_HIDDEN_ONCE] = "once: already visited",
        [HS_HIDDEN_TRIED] = "check: its one try is used",
        [HS_HIDDEN_PASSED] = "check: already passed",
        [HS_HIDDEN_FALLBACK] = "fallback: only when there is nothing else",
        [HS_BEATEN_BY_REPLY] = "order: an earlier reply in the list wins",
        [HS_NOT_PICKED] = "pick: another reply has its turn",
        [HS_BEATEN_BY_MENU] = "order: it comes after options, so it waits until they run out"};
    const HsProgram *program = reason->eval.binding->program;
    if (why != HS_HIDDEN_CONDITION && why != HS_DISABLED) {
        hs_buffer_put(reason->out, sentences[why]);
        return;
    }
    describe_failure(reason, why == HS_DISABLED ? hs_node_extra(program, node)->enabled_if
                                                : program->nodes.at[node].condition);
    const char *error = reason->eval.error;
    if (reason->part_count == 0) {
        hs_buffer_put(reason->out, error == NULL || strcmp(error, "division by zero") == 0
                                       ? "its condition divides by zero"
                                       : error);
    }
}

uint32_t hs_begin_notes(HsTalk *talk)
{
    if (talk->notes.shown) {
        hs_arena_free(&talk->notes.arena);
        talk->notes.list.count = 0;
        talk->notes.shown = false;
    }
    return talk->notes.list.count;
}

static size_t list_flags(const Reason *reason, const char **flags)
{
    size_t count = 0;
    for (size_t i = 0; i < reason->leaf_count; i++) {
        const char *flag = flag_name(reason, reason->leaves[i]);
        for (size_t k = 0; k < count; k++) {
            flag = flags[k] == flag ? NULL : flag;
        }
        if (flag != NULL) {
            flags[count++] = flag;
        }
    }
    return count;
}

void hs_note(const HearsayWorld *world, HsTalk *talk, uint32_t node, HsHiding why)
{
    HsNotes *notes = &talk->notes;
    const HsProgram *program = talk->binding->program;
    // In a script, what merely comes later is not hidden.
    if (hs_node_is(program, node, HS_IS_IMPLIED) ||
        (program->is_yarn && why != HS_NOT_PICKED && why > HS_DISABLED)) {
        return;
    }
    HsBuffer text = {.allocator = &world->allocator};
    Reason reason = {.eval = hs_peeker(world, talk->binding, talk), .out = &text};
    describe_hiding(&reason, node, why);
    const char **flags = hs_arena_alloc(&notes->arena, reason.leaf_count, sizeof *flags);
    HearsayHidden note = {.node = hs_node_id(program, node),
                          .reason = hs_arena_string(&notes->arena, hs_buffer_text(&text)),
                          .flags = flags,
                          .flag_count = flags != NULL ? list_flags(&reason, flags) : 0,
                          .is_option = (program->nodes.at[node].traits & HS_IS_OPTION) != 0,
                          .disabled = why == HS_DISABLED};
    if (note.reason != NULL && !text.failed && notes->list.count < HS_RUNAWAY) {
        (void)HS_PUSH(&world->allocator, notes->list, note);
    }
    hs_buffer_free(&text);
}

void hearsay_explain(HearsayWorld *world, bool on)
{
    world->explain = on;
}

bool hs_describe_hidden(const HearsayWorld *world, const HsBinding *binding, uint32_t node,
                        HsBuffer *out)
{
    Reason why = {.eval = hs_peeker(world, binding, NULL), .out = out};
    HsHiding hiding = hs_hiding(&why.eval, node, false);
    if (hiding != HS_VISIBLE) {
        describe_hiding(&why, node, hiding);
    }
    return hiding != HS_VISIBLE;
}
