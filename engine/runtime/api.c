#include "runtime/api.h"

#include "base/text.h"
#include "compile/json/config.h"
#include "compile/yarn/yarn.h"
#include "program/print.h"
#include "runtime/beats.h"
#include "runtime/calls.h"
#include "runtime/entities.h"
#include "runtime/eval.h"
#include "runtime/group.h"
#include "runtime/lifetime.h"
#include "runtime/link.h"
#include "runtime/replace.h"
#include "runtime/translation.h"

#include <stdio.h>

// ---- The world ----

const char *hearsay_version(void)
{
    return HEARSAY_VERSION;
}

HearsayWorld *hearsay_create(const HearsayOptions *options)
{
    HearsayOptions given = options != NULL ? *options : (HearsayOptions){0};
    HsAllocator hook = {given.reallocate, given.user};
    HearsayWorld *world = hs_alloc(&hook, 1, sizeof *world);
    if (world == NULL) {
        return NULL;
    }
    world->allocator = hook;
    world->dice_state = given.seed;
    const HsAllocator *allocator = &world->allocator;
    world->problems.arena.allocator = allocator;
    world->strings = world->lost_names = world->function_names = world->old_flag_names =
        (HsNames){.arena.allocator = allocator};
    world->flag_names = world->reference_names = world->entity_names = world->program_names =
        (HsNames){.arena.allocator = allocator, .removable = true};
    world->save_text = world->host_text = world->why_text = world->error_text = world->detail_text =
        world->group.bark_id = (HsBuffer){.allocator = allocator};
    hs_talk_init(&world->talk, allocator);
    hs_talk_init(&world->dry_run, allocator);
    if (hs_intern(world, "") == HS_NONE || hs_add_entity(world, HEARSAY_HERO) == HS_NONE) {
        hearsay_destroy(world);
        return NULL;
    }
    return world;
}

void hearsay_destroy(HearsayWorld *world)
{
    if (world == NULL) {
        return;
    }
    hs_free_content(world);
    hs_po_free(&world->catalog);
    while (world->talks.count > 0) {
        hs_delete_talk(world, world->talks.at[--world->talks.count]);
    }
    hs_group_free(world);
    hs_talk_free(&world->talk);
    hs_talk_free(&world->dry_run);
    HsNames *tables[] = {&world->strings,        &world->flag_names,    &world->reference_names,
                         &world->entity_names,   &world->program_names, &world->lost_names,
                         &world->function_names, &world->old_flag_names};
    for (size_t i = 0; i < HS_COUNT(tables); i++) {
        hs_names_free(tables[i]);
    }
    hs_problems_free(&world->problems);
    hs_problems_free(&world->old_problems);
    void *blocks[] = {world->cells.at,
                      world->undo.at,
                      world->flags.at,
                      world->references.at,
                      world->entities.at,
                      world->links.at,
                      world->bindings.at,
                      world->rules.at,
                      world->save_text.text,
                      world->host_text.text,
                      world->why_text.text,
                      world->error_text.text,
                      world->detail_text.text,
                      world->talks.at,
                      world->functions.at,
                      world->new_flag_names.at,
                      world->forgotten.at,
                      world->forced.at,
                      world};
    HsAllocator hook = world->allocator;
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(&hook, blocks[i]);
    }
}

// ---- Configs ----

const HsProgram *hs_load_source(HearsayWorld *world, HsSource *source, const char *name,
                                HsLoadOptions options)
{
    if (!hs_begin_call(world, true)) {
        return NULL;
    }
    HsProgram *program = hs_compile_config(source, name, options.for_tools, &world->problems);
    return program != NULL && hs_link_program(world, program, options.lenient) ? program : NULL;
}

HearsayStatus hs_load_translation(HearsayWorld *world, const char *path, const char *strings,
                                  const char *language)
{
    return hs_translate_from_files(world, path, strings, language);
}

static void note_base_language(HearsayWorld *world, const HsYarnFiles *files)
{
    if (files->base_language != NULL) {
        snprintf(world->source_language, sizeof world->source_language, "%s", files->base_language);
    }
}

const HsProgram *hs_load_yarn(HearsayWorld *world, HsYarnFiles *files, HsLoadOptions options,
                              HsProblems *traps)
{
    if (!hs_begin_call(world, true)) {
        return NULL;
    }
    HsProgram *program = hs_compile_yarn(files->sources.at, files->sources.count, options.for_tools,
                                         &world->problems, traps);
    note_base_language(world, files);
    return program != NULL && hs_link_program(world, program, options.lenient) ? program : NULL;
}

static HsProgram *compile_yarn_path(HearsayWorld *world, const char *path)
{
    HsYarnFiles files;
    hs_yarn_files_open(&files, &world->problems);
    HsProgram *program =
        hs_yarn_files_add(&files, path) != HS_NONE
            ? hs_compile_yarn(files.sources.at, files.sources.count, false, &world->problems, NULL)
            : NULL;
    note_base_language(world, &files);
    hs_yarn_files_close(&files);
    return program;
}

// It reads `path` unless that is NULL.
static HsProgram *compile_host_text(HearsayWorld *world, const HearsaySource *source,
                                    const char *path)
{
    if (path != NULL && hs_is_yarn_path(path)) {
        return compile_yarn_path(world, path);
    }
    HsSource text = {0};
    HsProgram *program = NULL;
    if (path != NULL ? hs_source_read(&text, path, &world->problems)
                     : hs_open_host_source(world, source, &text)) {
        program = hs_is_yarn_source(&text)
                      ? hs_compile_yarn(&text, 1, false, &world->problems, NULL)
                      : hs_compile_config(&text, source != NULL ? source->name : NULL, false,
                                          &world->problems);
    }
    hs_source_close(&text);
    return program;
}

static HearsayStatus load_text(HearsayWorld *world, const HearsaySource *source, const char *path,
                               bool replaces, const char **name)
{
    bool allowed = replaces ? hs_begin_disruptive_call(world) : hs_begin_call(world, true);
    HsProgram *program = allowed ? compile_host_text(world, source, path) : NULL;
    bool linked = program != NULL && (replaces ? hs_replace_program(world, program)
                                               : hs_link_program(world, program, false));
    if (name != NULL) {
        *name = linked ? program->name : NULL;
    }
    return allowed ? hs_call_status(world) : HEARSAY_BUSY;
}

HearsayStatus hearsay_load(HearsayWorld *world, const HearsaySource *source, const char **name)
{
    return load_text(world, source, NULL, false, name);
}

HearsayStatus hearsay_load_file(HearsayWorld *world, const char *path, const char **name)
{
    return load_text(world, NULL, path != NULL ? path : "", false, name);
}

HearsayStatus hearsay_replace(HearsayWorld *world, const HearsaySource *source, const char **name)
{
    return load_text(world, source, NULL, true, name);
}

HearsayStatus hearsay_replace_file(HearsayWorld *world, const char *path, const char **name)
{
    return load_text(world, NULL, path != NULL ? path : "", true, name);
}

static HearsayStatus verify_world(HearsayWorld *world, bool loaded_only)
{
    hs_begin_call(world, false);
    hs_verify_calls(world, loaded_only);
    for (uint32_t i = 0; i < world->links.count; i++) {
        if (world->links.at[i] != NULL) {
            hs_verify_link(world, world->links.at[i], loaded_only);
        }
    }
    for (uint32_t i = 0; i < world->rules.count; i++) {
        hs_verify_link(world, world->rules.at[i]->link, loaded_only);
    }
    return hs_call_status(world);
}

HearsayStatus hearsay_verify(HearsayWorld *world)
{
    return verify_world(world, false);
}

HearsayStatus hearsay_verify_loaded(HearsayWorld *world)
{
    return verify_world(world, true);
}

// ---- Flags declared from outside ----

static HearsayStatus declare_flag(HearsayWorld *world, const char *name, HearsayValue value,
                                  bool is_start, HsPlace place)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    HsDeclaration flag;
    int32_t raw = 0;
    uint32_t file = hs_intern(world, place.file != NULL ? place.file : "");
    if (file == HS_NONE || !hs_check_name(world, name, "a flag's name") ||
        (is_start && !hs_raw_value(world, &value, &raw)) ||
        !hs_open_declaration(world, name, &flag)) {
        return hs_call_status(world);
    }
    place.file = world->strings.list.at[file];
    if (is_start ? hs_declare_start(world, &flag, value, HS_START_HOST, 0, place)
                 : value.type == HEARSAY_NONE || hs_declare_type(world, &flag, value.type, place)) {
        flag.flag.kept = true;
        hs_swap_declaration(world, &flag);
    } else {
        hs_report_clash(world, &flag, value.type, place, "");
    }
    return hs_call_status(world);
}

HearsayStatus hs_set_default_at(HearsayWorld *world, const char *flag, HearsayValue value,
                                HsPlace place)
{
    return declare_flag(world, flag, value, true, place);
}

HearsayStatus hearsay_set_default(HearsayWorld *world, const char *flag, HearsayValue value)
{
    hs_begin_call(world, false);
    return hs_check_flag_name(world, flag) ? declare_flag(world, flag, value, true, (HsPlace){0})
                                           : HEARSAY_INVALID;
}

HearsayStatus hs_use_flag(HearsayWorld *world, const char *flag, HearsayType type, HsPlace place)
{
    return declare_flag(world, flag, (HearsayValue){.type = type}, false, place);
}

HearsayStatus hs_rename_flag(HearsayWorld *world, const char *old_name, const char *new_name)
{
    hs_begin_call(world, false);
    uint32_t string = hs_intern(world, new_name);
    bool fits = string != HS_NONE && HS_RESERVE(&world->allocator, world->new_flag_names,
                                                world->new_flag_names.count + 1);
    uint32_t number = fits ? hs_names_add(&world->old_flag_names, old_name) : HS_NONE;
    if (number == HS_NONE) {
        return hs_no_memory(world);
    }
    world->new_flag_names.count = world->old_flag_names.list.count;
    world->new_flag_names.at[number] = string;
    return HEARSAY_OK;
}

// ---- The host's own code ----

typedef struct {
    HsBinding *binding; // NULL after errors.
    HsDeclarations declarations;
} HostCode;

// Compiles and links it, and swaps its declarations in.
static HostCode open_code(HearsayWorld *world, HsCodeKind kind, const char *entity,
                          const char *text, HsPlace place)
{
    HostCode code = {0};
    if (text == NULL || !hs_is_utf8(text) || (entity != NULL && !hs_is_utf8(entity))) {
        hs_refuse(world, HEARSAY_INVALID, "the text is missing or is not UTF-8");
        return code;
    }
    // A name that the host has not defined is more likely a typing error than a function.
    HsProgram *program =
        hs_compile_code(kind, text, entity, &world->function_names, place, &world->problems);
    code.binding = hs_link_code(world, program, &code.declarations);
    code.declarations.count = code.binding != NULL ? code.declarations.count : 0;
    hs_swap_declarations(world, &code.declarations);
    return code;
}

// Swaps back the declarations that are still listed.
static void close_code(HearsayWorld *world, HostCode *code)
{
    hs_swap_back(world, &code->declarations);
    hs_free(&world->allocator, code->declarations.at);
    hs_unlink_code(world, code->binding);
}

static bool is_runnable(HearsayWorld *world, const HostCode *code)
{
    if (code->binding != NULL) {
        hs_verify_link(world, code->binding->link, false);
    }
    return code->binding != NULL && world->problems.errors == 0;
}

static void report_failure(HearsayWorld *world, const HsEval *eval)
{
    if (eval->error != NULL && strcmp(eval->error, HS_NO_MEMORY_TEXT) == 0) {
        hs_no_memory(world);
    } else if (eval->error != NULL) {
        hs_refuse(world, HEARSAY_INVALID, "%s", eval->error);
    }
}

const HsBinding *hs_compile_rule(HearsayWorld *world, const char *entity, const char *condition,
                                 HsPlace place)
{
    hs_begin_call(world, false);
    HostCode code = open_code(world, HS_CODE_CONDITION, entity, condition, place);
    if (code.binding != NULL && HS_PUSH(&world->allocator, world->rules, code.binding)) {
        hs_free(&world->allocator, code.declarations.at);
        return code.binding;
    }
    if (code.binding != NULL) {
        hs_no_memory(world);
    }
    close_code(world, &code);
    return NULL;
}

HearsayStatus hs_verify_rule(HearsayWorld *world, const HsBinding *rule)
{
    hs_begin_call(world, false);
    hs_verify_link(world, rule->link, false);
    return hs_call_status(world);
}

HearsayStatus hearsay_eval(HearsayWorld *world, const char *entity, const char *expression,
                           HearsayValue *value)
{
    hs_begin_call(world, false);
    HearsayValue result = hs_value(world, HEARSAY_NONE, 0);
    HostCode code = open_code(world, HS_CODE_VALUE, entity, expression, (HsPlace){0});
    if (is_runnable(world, &code)) {
        HsEval eval = hs_peeker(world, code.binding, NULL);
        HearsayValue found = hs_eval_value(&eval, hs_rule_expr(code.binding));
        result = eval.error == NULL ? found : result;
        report_failure(world, &eval);
    }
    close_code(world, &code);
    if (value != NULL) {
        *value = result;
    }
    return hs_call_status(world);
}

void hs_list_values(HearsayWorld *world, const char *expression, HsBuffer *out)
{
    HostCode code = open_code(world, HS_CODE_VALUE, NULL, expression, (HsPlace){0});
    const HsProgram *program = code.binding != NULL ? code.binding->program : NULL;
    for (uint32_t i = 0; program != NULL && i < program->code.exprs.count; i++) {
        HsExpr leaf = program->code.exprs.at[i];
        if (leaf.op == HS_FLAG) {
            hs_buffer_format(out, ", %s is ", program->flag_names.list.at[leaf.a]);
            hs_print_value(hearsay_get(world, program->flag_names.list.at[leaf.a]), out);
        } else if (leaf.op == HS_OTHER_VISITS) {
            hs_buffer_format(out, ", VISITS(%s) is %d", program->references.list.at[leaf.a],
                             (int)world->cells.at[hs_leaf_cell(world, code.binding, leaf)].value);
        }
    }
    close_code(world, &code);
}

// Runs the commands and queues their emits. On failure the caller undoes the writes.
static void run_host_commands(HearsayWorld *world, const HsBinding *code, HsQueue *queue)
{
    HsCapacity capacity = code->program->capacity;
    HsTalk scratch;
    hs_talk_init(&scratch, &world->allocator);
    HsEval eval = hs_evaluator(world, code, NULL);
    if (!HS_RESERVE(&world->allocator, world->undo, world->undo.count + capacity.writes) ||
        !hs_talk_reserve(&scratch, capacity, 0)) {
        hs_no_memory(world);
    } else if (code->program->nodes.at[0].commands != HS_NONE) {
        hs_execute(world, &eval, code->program->nodes.at[0].commands, &scratch);
    }
    report_failure(world, &eval);
    for (uint32_t i = 0; i < scratch.emits.count && world->problems.errors == 0; i++) {
        HearsayPost post = {.event = hs_describe_emit(world, &scratch, i)};
        hs_queue_post(world, &post, queue);
    }
    hs_talk_free(&scratch);
}

HearsayStatus hearsay_run(HearsayWorld *world, const char *entity, const char *commands)
{
    if (!hs_begin_call(world, true)) {
        return HEARSAY_BUSY;
    }
    HostCode code = open_code(world, HS_CODE_COMMANDS, entity, commands, (HsPlace){0});
    uint32_t mark = world->undo.count;
    uint64_t dice_state = world->dice_state;
    HsQueue queue = {0};
    if (is_runnable(world, &code)) {
        run_host_commands(world, code.binding, &queue);
    }
    if (world->problems.errors > 0) {
        hs_undo_to(world, mark);
        world->dice_state = dice_state;
        close_code(world, &code);
        hs_drop_queue(&queue);
        return hs_call_status(world);
    }
    while (code.declarations.count > 0) {
        hs_keep_type_if_set(world, &code.declarations.at[--code.declarations.count]);
    }
    close_code(world, &code);
    world->version++;
    hs_commit(world, mark, NULL, HS_NONE);
    hs_deliver_queue(world, queue);
    return HEARSAY_OK;
}
