#include "qa/check/checker.h"

void *hs_checker_alloc(HsChecker *checker, size_t count, size_t size)
{
    void *memory = hs_arena_alloc(&checker->arena, count + 1, size);
    if (memory == NULL) {
        hs_out_of_memory(checker->problems);
    }
    return memory;
}

void hs_warn_node(HsChecker *checker, const HsProgram *config, uint32_t node, HsField field,
                  const char *format, ...)
{
    HsBuffer message = {0};
    if (config->context != NULL) {
        hs_buffer_format(&message, "%s: ", config->context);
    }
    if (!config->is_yarn) { // Its writer never sees the ids.
        hs_buffer_format(&message, "node '%s': ", hs_node_id(config, node));
    }
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&message, format, args);
    va_end(args);
    hs_report(checker->problems, HS_WARNING, hs_node_place(config, node, field), "%s",
              hs_buffer_text(&message));
    hs_buffer_free(&message);
}

void hs_suggest_name(HsChecker *checker, const HsNames *names, const char *typo)
{
    if (hs_worth_suggesting(checker->problems)) {
        hs_suggest(checker->problems, hs_names_nearest(names, typo));
    }
}
