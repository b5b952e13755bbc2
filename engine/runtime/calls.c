#include "runtime/calls.h"

#include "runtime/eval.h"
#include "runtime/functions.h"
#include "runtime/link.h"

// ---- Targets ----

// Whether `whole` is `first`, a slash and `second`.
static bool is_joined(const char *whole, const char *first, const char *second)
{
    size_t length = strlen(first);
    return strncmp(whole, first, length) == 0 && whole[length] == '/' &&
           strcmp(whole + length + 1, second) == 0;
}

HsCallTarget hs_find_call_target(const HearsayWorld *world, HsLink *from, const char *name)
{
    const char *slash = strrchr(name, '/');
    HsLink *link = slash == NULL ? from : NULL;
    for (uint32_t i = 0; slash != NULL && link == NULL && i < world->links.count; i++) {
        HsLink *other = world->links.at[i];
        link = other != NULL && is_joined(name, other->program->name, slash + 1) ? other : NULL;
    }
    return (HsCallTarget){
        link, link != NULL ? hs_find_id(link->program, slash != NULL ? slash + 1 : name) : HS_NONE};
}

const HsBinding *hs_find_callee(const HearsayWorld *world, const HsBinding *caller,
                                const HsLink *link)
{
    const HsEntity *entity = &world->entities.at[caller->entity];
    for (const HsBinding *binding = entity->bindings; binding != NULL; binding = binding->sibling) {
        if (binding->link == link) {
            return binding;
        }
    }
    for (const HsBinding *binding = entity->callees; binding != NULL;
         binding = binding->next_callee) {
        if (binding->link == link) {
            return binding;
        }
    }
    return NULL;
}

const HsBinding *hs_bind_callee(HearsayWorld *world, const HsBinding *caller, HsLink *link)
{
    const HsBinding *callee = caller->link == link ? caller : hs_find_callee(world, caller, link);
    return callee != NULL ? callee : hs_add_binding(world, caller->entity, link, true);
}

static void verify_link_calls(HearsayWorld *world, HsLink *link, bool loaded_only)
{
    const HsProgram *program = link->program;
    HsProblems *problems = &world->problems;
    for (uint32_t node = 0; program->has_calls && !program->is_yarn && node < program->nodes.count;
         node++) {
        const char *name = hs_node_call(program, node);
        HsCallTarget target =
            name != NULL ? hs_find_call_target(world, link, name) : (HsCallTarget){link, 0};
        HsPlace place = hs_node_place(program, node, HS_FIELD_CALL);
        if (target.link == NULL && !loaded_only) {
            hs_report(problems, HS_ERROR, place,
                      "node '%s': it calls '%s', but no config is named '%.*s'",
                      hs_node_id(program, node), name, (int)(strrchr(name, '/') - name), name);
        } else if (target.link != NULL && target.node == HS_NONE) {
            hs_report(problems, HS_ERROR, place,
                      "node '%s': it calls '%s', but that config has no such node",
                      hs_node_id(program, node), name);
            hs_suggest(problems, hs_likely_name(problems, &target.link->program->ids,
                                                strrchr(name, '/') + 1));
        }
    }
}

void hs_verify_calls(HearsayWorld *world, bool loaded_only)
{
    // The list of bindings grows as callees join it.
    for (uint32_t i = 0; !world->read_only && i < world->bindings.count; i++) {
        const HsBinding *binding = world->bindings.at[i];
        const HsProgram *program = binding->program;
        for (uint32_t node = 0; program->has_calls && node < program->nodes.count; node++) {
            const char *name = hs_node_call(program, node);
            HsLink *link =
                name != NULL ? hs_find_call_target(world, binding->link, name).link : NULL;
            if (link != NULL) {
                hs_bind_callee(world, binding, link);
            }
        }
    }
    for (uint32_t i = 0; i < world->links.count; i++) {
        if (world->links.at[i] != NULL) {
            verify_link_calls(world, world->links.at[i], loaded_only);
        }
    }
}

// ---- Frames ----

// A call from a JSON config still returns, once the script is done.
static const char *unwind_frames(HearsayWorld *world, HsTalk *talk)
{
    const char *error = NULL;
    while (error == NULL && talk->frames.count > 0 &&
           talk->frames.at[talk->frames.count - 1].binding->program->is_yarn) {
        HsFrame frame = talk->frames.at[--talk->frames.count];
        uint32_t commands = hs_node_extra(frame.binding->program, frame.node)->unwind;
        if (commands != HS_NONE && !hs_reserve_undo(world)) {
            return HS_NO_MEMORY_TEXT;
        }
        if (commands != HS_NONE) {
            uint32_t mark = world->undo.count;
            HsEval eval = hs_evaluator(world, frame.binding, talk);
            hs_execute(world, &eval, commands, NULL);
            hs_commit(world, mark, frame.binding, frame.node);
            error = eval.error;
        }
    }
    return error;
}

// `*callee` is left alone if the target is hidden.
static const char *resolve_call(HearsayWorld *world, HsTalk *talk, const HsBinding **callee,
                                uint32_t *first)
{
    HsEval eval = hs_evaluator(world, talk->binding, talk);
    const char *name =
        hs_eval_value(&eval, hs_node_extra(talk->binding->program, talk->node)->call).string;
    HsCallTarget target = hs_find_call_target(world, talk->binding->link, name);
    // The tools could not follow a script into a config whose name it works out.
    bool strays = talk->binding->program->is_yarn && target.link != talk->binding->link;
    if (eval.error != NULL || target.node == HS_NONE || strays) {
        return eval.error != NULL ? eval.error
                                  : hs_format_error(world, "there is no node '%s' to go to", name);
    }
    const HsBinding *binding = hs_bind_callee(world, talk->binding, target.link);
    if (binding == NULL) {
        return world->problems.out_of_memory
                   ? HS_NO_MEMORY_TEXT
                   : hs_format_error(world,
                                     "'%s' cannot be called, as a SELF flag has another type there",
                                     name);
    }
    eval = hs_evaluator(world, binding, talk);
    if (hs_hiding(&eval, target.node, false) == HS_VISIBLE) {
        *callee = binding;
        *first = target.node;
    }
    return eval.error;
}

const char *hs_make_call(HearsayWorld *world, HsTalk *talk, uint32_t *first)
{
    const HsProgram *program = talk->binding->program;
    bool returns = !hs_node_is(program, talk->node, HS_UNWINDS);
    const HsBinding *callee = NULL;
    const char *error = returns ? NULL : unwind_frames(world, talk);
    if (error == NULL && hs_node_is(program, talk->node, HS_CALLS)) {
        error = resolve_call(world, talk, &callee, first);
    }
    if (error != NULL || callee == NULL) {
        return error;
    }
    if (returns && talk->frames.count == HS_MAX_CALL_DEPTH) {
        return "calls are nested past the limit of 100";
    }
    if (returns && !HS_TALK_GROW(talk, talk->frames, talk->frames.count + 1)) {
        return HS_NO_MEMORY_TEXT;
    }
    if (returns) {
        talk->frames.at[talk->frames.count++] = (HsFrame){talk->binding, talk->node, talk->menu};
    }
    talk->binding = callee;
    talk->node = HS_NONE;
    talk->menu = (HsListName){.node = HS_NONE};
    return NULL;
}

void hs_return_from_call(HsTalk *talk)
{
    HsFrame frame = talk->frames.at[--talk->frames.count];
    talk->binding = frame.binding;
    talk->node = frame.node;
    talk->menu = frame.menu;
    talk->failed = false;
}
