// Reads the input as an expression, which must mean the same once printed, and as commands.
#include "library.h"

#include "program/print.h"
#include "runtime/api.h"

static void check_printing(HearsayWorld *world, const char *text, HearsayValue value)
{
    const HsBinding *rule = hs_compile_rule(world, "npc", text, (HsPlace){0});
    REQUIRE(rule != NULL);
    HsBuffer printed = {0};
    hs_print_expr(rule->program, hs_rule_expr(rule), &printed);
    HearsayValue again;
    if (accepted(world, hearsay_eval(world, "npc", printed.text, &again))) {
        REQUIRE(again.type == value.type && again.number == value.number);
    } else {
        REQUIRE(strstr(hearsay_error(world), "nested too deeply") !=
                NULL); // Printing adds brackets.
    }
    hs_buffer_free(&printed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HearsayWorld *world = ferry_world();
    HsBuffer input = {0};
    hs_buffer_add(&input, (const char *)data, size);
    HearsayValue value;
    if (accepted(world, hearsay_eval(world, "npc", input.text, &value)) &&
        value.type != HEARSAY_STRING) {
        check_printing(world, input.text, value);
    }
    if (accepted(world, hearsay_run(world, "npc", input.text))) {
        REQUIRE(hearsay_start(world, "npc", NULL) == HEARSAY_OK);
        play_on(world, size);
    }
    hs_buffer_free(&input);
    hearsay_destroy(world);
    return 0;
}
