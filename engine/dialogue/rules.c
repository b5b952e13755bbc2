// The host's own expressions and commands: run once, or kept as rules.
#include "base/text.h"
#include "dialogue/compile.h"
#include "dialogue/eval.h"
#include "dialogue/group.h"

typedef struct {
    HsCompiler compiler;
    uint32_t exprs, commands, mark_uses; // How long these were before.
} HostCode;

static HostCode begin_host_code(HearsayWorld *world, const char *entity, const char *text)
{
    HostCode host = {hs_compiler(world, NULL), world->rules.exprs.count,
                     world->rules.commands.count, world->mark_uses.count};
    host.compiler.entity = entity;
    if (text == NULL || !hs_is_utf8(text) || (entity != NULL && !hs_is_utf8(entity))) {
        hs_refuse(world, HEARSAY_INVALID, "the text is missing or is not UTF-8");
    }
    return host;
}

static void drop_host_code(HearsayWorld *world, HostCode *host)
{
    world->rules.exprs.count = host->exprs;
    world->rules.commands.count = host->commands;
    world->mark_uses.count = host->mark_uses;
    hs_compiler_free(&host->compiler);
}

HearsayStatus hs_compile_rule(HearsayWorld *world, const char *entity, const char *condition,
                              HsPlace place, uint32_t *rule)
{
    hs_begin_call(world, false);
    HostCode host = begin_host_code(world, entity, condition);
    uint32_t file = hs_intern(world, place.file != NULL ? place.file : "");
    *rule = HS_NONE;
    if (world->problems.errors == 0) {
        host.compiler.place = (HsPlace){world->strings.list.at[file], place.line, place.column};
        *rule = hs_compile_number(&host.compiler, condition);
    }
    hs_settle_flags(world, *rule != HS_NONE);
    if (*rule == HS_NONE) {
        drop_host_code(world, &host);
    }
    hs_compiler_free(&host.compiler);
    return hs_call_status(world);
}

bool hs_test_rule(const HearsayWorld *world, uint32_t rule, bool *holds)
{
    HsEval eval = hs_evaluator(world, NULL);
    *holds = hs_eval(&eval, rule) != 0;
    return !eval.divided_by_zero;
}

HearsayStatus hearsay_eval(HearsayWorld *world, const char *entity, const char *expression,
                           HearsayValue *value)
{
    hs_begin_call(world, false);
    *value = hs_value(world, HEARSAY_NONE, 0);
    HostCode host = begin_host_code(world, entity, expression);
    uint32_t expr =
        world->problems.errors == 0 ? hs_compile_value(&host.compiler, expression) : HS_NONE;
    hs_verify_marks(world, host.mark_uses);
    if (expr != HS_NONE && world->problems.errors == 0) {
        HsEval eval = hs_evaluator(world, NULL);
        int32_t raw = hs_eval(&eval, expr);
        if (eval.divided_by_zero) {
            hs_refuse(world, HEARSAY_INVALID, "division by zero");
        } else {
            *value = hs_value(world, world->rules.exprs.at[expr].type, raw);
        }
    }
    hs_settle_flags(world, false);
    drop_host_code(world, &host);
    return hs_call_status(world);
}

// Runs the commands and turns their emits into letters. On failure the caller undoes the writes.
static void run_host_commands(HearsayWorld *world, uint32_t first, HsLetters *letters)
{
    uint32_t count = world->rules.commands.count - first;
    HsTalk scratch;
    hs_talk_init(&scratch, &world->allocator);
    HsEval eval = hs_evaluator(world, NULL);
    if (!HS_RESERVE(&world->allocator, world->undo, world->undo.count + count) ||
        !hs_talk_reserve(&scratch, (HsNeeds){.emitted = count}, 0)) {
        hs_no_memory(world);
    } else {
        hs_execute(world, &eval, first, &scratch);
    }
    if (eval.divided_by_zero) {
        hs_refuse(world, HEARSAY_INVALID, "division by zero");
    }
    for (uint32_t i = 0; i < scratch.emits.count && world->problems.errors == 0; i++) {
        HsEmit emit = scratch.emits.at[i];
        HearsayPost post = {.event = {.name = world->strings.list.at[emit.name],
                                      .values = scratch.values.at + emit.first,
                                      .count = emit.count}};
        hs_write_letter(world, &post, letters);
    }
    hs_talk_free(&scratch);
}

HearsayStatus hearsay_run(HearsayWorld *world, const char *entity, const char *commands)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    HostCode host = begin_host_code(world, entity, commands);
    uint32_t first =
        world->problems.errors == 0 ? hs_compile_commands(&host.compiler, commands) : HS_NONE;
    hs_verify_marks(world, host.mark_uses);
    uint32_t mark = world->undo.count;
    HsLetters letters = {0};
    if (first != HS_NONE && world->problems.errors == 0) {
        run_host_commands(world, first, &letters);
    }
    drop_host_code(world, &host);
    if (world->problems.errors > 0) {
        hs_undo_to(world, mark);
        hs_settle_flags(world, false);
        hs_drop_letters(&letters);
        return hs_call_status(world);
    }
    world->version++;
    hs_settle_host_flags(world);
    hs_commit(world, mark, NULL, HS_NONE);
    hs_post_letters(world, letters);
    return HEARSAY_OK;
}
