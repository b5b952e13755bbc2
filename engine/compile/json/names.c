#include "compile/json/names.h"

#include "base/text.h"
#include "program/syntax.h"
#include "program/value.h"

uint32_t hs_flag_symbol(HsCompiler *compiler, const char *name)
{
    const char *own = hs_after_self(name);
    if (own == NULL) {
        return hs_add_flag_symbol(&compiler->builder, name);
    }
    HsBuffer *whole = &compiler->scratch;
    hs_buffer_clear(whole);
    hs_buffer_format(whole, "%s.%s", compiler->entity != NULL ? compiler->entity : "SELF", own);
    return whole->failed ? hs_compile_no_memory(compiler)
                         : hs_add_flag_symbol(&compiler->builder, whole->text);
}

bool hs_flag_leaf(HsCompiler *compiler, const char *at, HearsayType type, HsExpr *leaf)
{
    HsProgram *program = compiler->builder.program;
    if (compiler->source == NULL && compiler->entity == NULL &&
        hs_after_self(compiler->name.text) != NULL) {
        hs_compile_error(compiler, at, "there is no SELF here: write the entity's name instead");
        return false;
    }
    uint32_t number = hs_flag_symbol(compiler, compiler->name.text);
    if (number == HS_NONE) {
        hs_compile_no_memory(compiler);
        return false;
    }
    HsFlagSymbol *flag = &program->flags.at[number];
    *leaf = (HsExpr){.op = HS_FLAG, .type = (uint8_t)type, .a = (int32_t)number};
    if (flag->type == HEARSAY_NONE) {
        flag->type = hs_flag_type(type);
        flag->first_use = hs_compiler_origin(compiler, at);
    } else if (flag->type != hs_flag_type(type)) {
        hs_buffer_clear(&compiler->scratch);
        hs_describe_clash(&compiler->scratch, program->flag_names.list.at[number], type, flag->type,
                          hs_origin_place(program, flag->first_use));
        hs_compile_error(compiler, at, "%s", hs_buffer_text(&compiler->scratch));
    }
    return !compiler->failed;
}

static void use_own_node(HsCompiler *compiler, const char *at, const char *id, HsExpr *leaf)
{
    uint32_t node = hs_names_find(&compiler->builder.program->ids, id);
    *leaf = (HsExpr){.op = HS_OWN_VISITS, .type = HEARSAY_INT, .a = (int32_t)(node & INT32_MAX)};
    if (node == HS_NONE) {
        hs_compile_error(compiler, at, "there is no node '%s' in this config", id);
        hs_suggest_node(compiler, id);
    }
}

static void use_other_node(HsCompiler *compiler, const char *at, const char *entity, const char *id,
                           HsExpr *leaf)
{
    HsBuffer *name = &compiler->name;
    hs_buffer_clear(name);
    hs_buffer_format(name, "%s/%s", entity, id);
    uint32_t number = name->failed ? HS_NONE
                                   : hs_add_reference(&compiler->builder, name->text,
                                                      hs_compiler_origin(compiler, at));
    *leaf =
        (HsExpr){.op = HS_OTHER_VISITS, .type = HEARSAY_INT, .a = (int32_t)(number & INT32_MAX)};
    if (number == HS_NONE) {
        hs_compile_no_memory(compiler);
    }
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
    if (slash != NULL && !hs_same_word(path->text, "SELF")) {
        use_other_node(compiler, at, path->text, id, leaf);
    } else if (compiler->source != NULL) {
        use_own_node(compiler, at, id, leaf);
    } else if (compiler->entity != NULL) {
        use_other_node(compiler, at, compiler->entity, id, leaf);
    } else {
        hs_compile_error(compiler, at, "say whose node it is: write entity/%s", id);
    }
    return !compiler->failed;
}
