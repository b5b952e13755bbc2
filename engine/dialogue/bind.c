// Turns the names in an expression into the leaves that read them.
#include "dialogue/compile.h"

#include "base/text.h"

#include <string.h>

const char *hs_after_self(const char *name)
{
    return hs_begins_with_word(name, "SELF.") ? name + strlen("SELF.") : NULL;
}

HsSelfFlag *hs_add_self_flag(HearsayWorld *world, HsConfig *config, const char *name)
{
    uint32_t index = HS_RESERVE(&world->allocator, config->self_flags, config->self_flags.count + 1)
                         ? hs_names_add(&config->self_names, name)
                         : HS_NONE;
    if (index == HS_NONE) {
        hs_no_memory(world);
        return NULL;
    }
    if (index == config->self_flags.count) {
        config->self_flags.at[config->self_flags.count++] = (HsSelfFlag){0};
    }
    return &config->self_flags.at[index];
}

static void bind_own_flag(HsCompiler *compiler, const char *at, const char *name, HsExpr *leaf)
{
    HsSelfFlag *self = hs_add_self_flag(compiler->world, compiler->config, name);
    if (self == NULL) {
        hs_compile_no_memory(compiler);
        return;
    }
    if (self->type == HEARSAY_NONE) {
        HsPlace place = hs_compiler_place(compiler, at);
        *self = (HsSelfFlag){.type = leaf->type, .line = place.line, .column = place.column};
    } else if (self->type != leaf->type) {
        hs_compile_error(compiler, at,
                         "flag 'SELF.%s' is used as two types: %s here, but %s at line %d", name,
                         hs_type_name(leaf->type), hs_type_name(self->type), self->line);
    }
    leaf->op = HS_SELF_FLAG;
    leaf->a = (int32_t)(self - compiler->config->self_flags.at);
}

static void bind_world_flag(HsCompiler *compiler, const char *at, const char *name, HsExpr *leaf)
{
    HearsayWorld *world = compiler->world;
    uint32_t number = hs_add_flag(world, name);
    if (number == HS_NONE) {
        hs_compile_no_memory(compiler);
        return;
    }
    const HsFlag *flag = &world->flags.at[number];
    leaf->op = HS_FLAG;
    leaf->a = (int32_t)flag->cell;
    bool known = flag->type == leaf->type && flag->declared && !flag->loose;
    if (known || hs_declare_flag(world, number, leaf->type, hs_compiler_place(compiler, at))) {
        return;
    }
    compiler->failed = world->problems.out_of_memory;
    hs_buffer_clear(&compiler->scratch);
    hs_describe_clash(world, number, leaf->type, &compiler->scratch);
    hs_compile_error(compiler, at, "%s", hs_buffer_text(&compiler->scratch));
}

bool hs_bind_flag(HsCompiler *compiler, const char *at, HearsayType type, HsExpr *leaf)
{
    *leaf = (HsExpr){.type = (uint8_t)type};
    const char *own = hs_after_self(compiler->name.text);
    if (own == NULL) {
        bind_world_flag(compiler, at, compiler->name.text, leaf);
    } else if (compiler->config != NULL) {
        bind_own_flag(compiler, at, own, leaf);
    } else if (compiler->entity == NULL) {
        hs_compile_error(compiler, at, "there is no SELF here: write the entity's name instead");
    } else {
        hs_buffer_clear(&compiler->scratch);
        hs_buffer_format(&compiler->scratch, "%s.%s", compiler->entity, own);
        if (compiler->scratch.failed) {
            hs_compile_no_memory(compiler);
        } else {
            bind_world_flag(compiler, at, compiler->scratch.text, leaf);
        }
    }
    return !compiler->failed;
}

static void bind_own_node(HsCompiler *compiler, const char *at, const char *id, HsExpr *leaf)
{
    HsProblems *problems = &compiler->world->problems;
    uint32_t node = hs_names_find(&compiler->config->ids, id);
    leaf->op = HS_OWN_VISITS;
    leaf->a = (int32_t)(node & INT32_MAX);
    if (node == HS_NONE) {
        hs_compile_error(compiler, at, "there is no node '%s' in this config", id);
        hs_suggest(problems, hs_likely_name(problems, &compiler->config->ids, id));
    }
}

static void bind_mark(HsCompiler *compiler, const char *at, const char *entity, const char *id,
                      HsExpr *leaf)
{
    HearsayWorld *world = compiler->world;
    HsMarkUse use = {hs_add_mark(world, entity, id), hs_compiler_place(compiler, at)};
    if (use.mark == HS_NONE || !HS_PUSH(&world->allocator, world->mark_uses, use)) {
        hs_compile_no_memory(compiler);
    }
    leaf->op = HS_OTHER_VISITS;
    leaf->a = (int32_t)(use.mark & INT32_MAX);
}

bool hs_read_node(HsCompiler *compiler, HsExpr *leaf)
{
    // Both `"old man"/hello` and `"old man/hello"` come to the same text.
    HsBuffer *path = &compiler->scratch;
    hs_buffer_clear(path);
    hs_peek(compiler);
    const char *at = compiler->at;
    do {
        if (!hs_read_name(compiler, "a node's id")) {
            return false;
        }
        hs_buffer_put(path, path->length > 0 ? "/" : "");
        hs_buffer_put(path, compiler->name.text);
    } while (hs_take(compiler, '/'));
    if (path->failed) {
        hs_compile_no_memory(compiler);
        return false;
    }
    char *slash = strrchr(path->text, '/');
    const char *id = slash != NULL ? slash + 1 : path->text;
    if (slash != NULL) {
        *slash = '\0';
    }
    *leaf = (HsExpr){.type = HEARSAY_INT};
    if (slash != NULL && !hs_same_word(path->text, "SELF")) {
        bind_mark(compiler, at, path->text, id, leaf);
    } else if (compiler->config != NULL) {
        bind_own_node(compiler, at, id, leaf);
    } else if (compiler->entity != NULL) {
        bind_mark(compiler, at, compiler->entity, id, leaf);
    } else {
        hs_compile_error(compiler, at, "say whose node it is: write entity/%s", id);
    }
    return !compiler->failed;
}
