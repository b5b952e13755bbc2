// The talks that are in the old program are written as a save would write them, and resumed.
#include "runtime/replace.h"

#include "runtime/lifetime.h"
#include "runtime/link.h"
#include "runtime/resume.h"
#include "runtime/talk.h"

typedef struct {
    uint32_t entity;
    bool is_callee, is_current;
} Attachment;

typedef struct {
    HS_ARRAY(Attachment) attachments;
    HS_ARRAY(HsTalk *) talks;
    HsBuffer saved; // A JSON list of those talks.
} Users;

static bool list_users(HearsayWorld *world, const HsLink *link, Users *users)
{
    bool good = true;
    for (uint32_t i = 0; good && i < world->bindings.count; i++) {
        const HsBinding *binding = world->bindings.at[i];
        Attachment attachment = {binding->entity, binding->is_callee,
                                 world->entities.at[binding->entity].binding == binding};
        good = binding->link != link || HS_PUSH(&world->allocator, users->attachments, attachment);
    }
    hs_buffer_char(&users->saved, '[');
    HsTalk *talk = NULL;
    for (uint32_t i = 0; good && (talk = hs_talk_at(world, i)) != NULL; i++) {
        if (hs_talk_is_in(talk, link)) {
            hs_buffer_put(&users->saved, users->talks.count > 0 ? "," : "");
            hs_save_talk(world, talk, &users->saved);
            good = HS_PUSH(&world->allocator, users->talks, talk);
        }
    }
    hs_buffer_char(&users->saved, ']');
    return (good && !users->saved.failed) || hs_out_of_memory(&world->problems);
}

static void attach_again(HearsayWorld *world, HsLink *link, Attachment attachment)
{
    HsBinding *binding =
        attachment.is_callee ? NULL : world->entities.at[attachment.entity].bindings;
    while (binding != NULL &&
           binding->link != link) { // A program that shares visits binds its namesake itself.
        binding = binding->sibling;
    }
    binding = binding != NULL
                  ? binding
                  : hs_add_binding(world, attachment.entity, link, attachment.is_callee);
    if (attachment.is_current) {
        world->entities.at[attachment.entity].binding = binding;
    }
}

static void resume_users(HearsayWorld *world, const Users *users, const char *file)
{
    HsProblems problems = {.arena.allocator = &world->allocator};
    HsSource source = {0};
    HsJson json = {.source = &source, .problems = &problems};
    bool parsed = hs_source_open(&source, "", users->saved.text, users->saved.length, &problems) &&
                  hs_json_parse(&json);
    const cJSON *saved = parsed ? json.root->child : NULL;
    for (uint32_t i = 0; i < users->talks.count; i++, saved = saved != NULL ? saved->next : NULL) {
        HsTalk *talk = users->talks.at[i];
        if (saved != NULL && hs_prepare_talk(world, talk, &json, saved)) {
            hs_resume_talk(world, talk, &json, saved);
        } else {
            hs_talk_wait_at(talk, talk->binding, (HsListName){.node = HS_NONE});
            talk->phase = HS_CLOSING;
            talk->reason = HEARSAY_END_LEFT;
            hs_no_memory(world);
        }
    }
    for (uint32_t i = 0; i < problems.list.count; i++) {
        hs_report(&world->problems, HS_WARNING, (HsPlace){.file = file}, "%s",
                  problems.list.at[i].message);
    }
    hs_json_close(&json);
    hs_source_close(&source);
    hs_problems_free(&problems);
}

bool hs_replace_program(HearsayWorld *world, HsProgram *program)
{
    uint32_t number = hs_names_find(&world->program_names, program->name);
    if (number == HS_NONE) {
        return hs_link_program(world, program, false);
    }
    HsLink *old = world->links.at[number];
    const char *file = old->file;
    Users users = {.saved.allocator = &world->allocator};
    hs_check_replacement(world, old, program);
    bool unlinked =
        world->problems.errors == 0 && list_users(world, old, &users) && hs_unlink(world, old);
    bool linked = unlinked && hs_link_program(world, program, false);
    for (uint32_t i = 0; linked && i < users.attachments.count; i++) {
        attach_again(world, world->links.at[hs_names_find(&world->program_names, program->name)],
                     users.attachments.at[i]);
    }
    if (unlinked) {
        resume_users(world, &users, file);
        hs_collect(world);
    } else {
        hs_program_free(program);
    }
    hs_free(&world->allocator, users.attachments.at);
    hs_free(&world->allocator, users.talks.at);
    hs_buffer_free(&users.saved);
    return linked;
}
