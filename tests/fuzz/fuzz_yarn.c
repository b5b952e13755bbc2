// Compiles the input as Yarn for the tools, then plays a little of it, with a bark, explanations
// and a save. A form feed begins another file of the project.
#include "library.h"

#include "compile/yarn/yarn.h"
#include "program/print.h"

enum { MOST_FILES = 4 };

static void print_program(const HsProgram *program)
{
    HsBuffer text = {0};
    for (uint32_t i = 0; i < program->nodes.count; i++) {
        const HsNode *node = &program->nodes.at[i];
        REQUIRE(hs_node_place(program, i, HS_FIELD_ID).line > 0);
        REQUIRE(strchr(hs_node_id(program, i), '/') == NULL);
        for (uint32_t k = 0; k < node->next.count; k++) {
            REQUIRE(program->links.at[node->next.first + k] < program->nodes.count);
        }
        if (node->condition != HS_NONE) {
            hs_print_expr(program, node->condition, &text);
        }
        if (node->commands != HS_NONE) {
            hs_print_commands(program, node->commands, ";", &text);
        }
    }
    REQUIRE(hs_is_utf8(hs_buffer_text(&text)));
    hs_buffer_free(&text);
}

static void compile_for_tools(const char *text, size_t size)
{
    HsProblems problems = {0};
    HsProblems traps = {0};
    HsSource sources[MOST_FILES];
    uint32_t count = 0;
    bool readable = true;
    for (const char *end = text + size; count < MOST_FILES && text < end; count++) {
        const char *feed = memchr(text, '\f', (size_t)(end - text));
        feed = feed != NULL ? feed : end;
        readable &=
            hs_source_open(&sources[count], "fuzz.yarn", text, (size_t)(feed - text), &problems);
        text = feed + (feed < end);
    }
    HsProgram *program = readable ? hs_compile_yarn(sources, count, true, &problems, &traps) : NULL;
    REQUIRE(program != NULL || problems.errors > 0);
    if (program != NULL) {
        print_program(program);
    }
    hs_problems_append(&problems, &traps);
    for (uint32_t i = 0; i < problems.list.count; i++) {
        REQUIRE(hs_is_utf8(problems.list.at[i].text));
    }
    hs_program_free(program);
    while (count > 0) {
        hs_source_close(&sources[--count]);
    }
    hs_problems_free(&problems);
    hs_problems_free(&traps);
}

static void read_bark(void *user, const HearsayMessage *message)
{
    (void)user;
    REQUIRE(message->beat->kind != HEARSAY_BARK || hs_is_utf8(message->beat->line.words));
}

static bool answer(void *user, const HearsayEvent *call, HearsayValue *result)
{
    (void)user, (void)result;
    return call->count < 3;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HearsaySource source = source_of(data, size);
    source.file = "fuzz.yarn";
    compile_for_tools(source.text, size);
    HearsayWorld *world = hearsay_create(NULL);
    if (accepted(world, hearsay_load(world, &source, NULL)) &&
        accepted(world, hearsay_attach(world, "npc", "yarn"))) {
        hearsay_define(world, NULL, answer, NULL);
        hearsay_set_saliency(world, (HearsaySaliency)(size % 4));
        hearsay_explain(world, size % 3 == 0);
        hearsay_register(world, "npc", read_bark, NULL);
        hearsay_send(world, &(HearsayPost){.event.name = "near"});
        for (size_t talk = 0; talk < 2 && hearsay_start(world, "npc", NULL) == HEARSAY_OK; talk++) {
            hearsay_next(world);
            REQUIRE(hearsay_replace(world, &source, NULL) == HEARSAY_OK);
            play_on(world, size / 2 + talk);
            hearsay_stop(world);
        }
    }
    hearsay_destroy(world);
    return 0;
}
