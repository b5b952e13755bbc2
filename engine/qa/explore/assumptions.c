#include "qa/explore/assumptions.h"

#include "story/functions.h"

static void assume(HsExplorer *explorer, const char *before, const char *name, const char *after)
{
    HsBuffer text = {0};
    hs_buffer_put(&text, before);
    if (name != NULL) {
        hs_buffer_format(&text, " '%s'%s", name, after);
    }
    uint32_t known = explorer->steps.list.count;
    uint32_t number = 0;
    const char *kept = hs_explorer_keep_text(explorer, &explorer->steps, &text, &number);
    if (number == known) {
        PUSH(explorer, explorer->result->assumes, kept);
    }
}

static void assume_of_speaker(HsExplorer *explorer, const HsSpeaker *speaker)
{
    const HsActor *actor = speaker->actor;
    if (actor->trigger == HS_TRIGGER_RANGE) {
        assume(explorer, "the hero can avoid the range trigger of", actor->name, "");
    }
    if (actor->behaviour == HS_CHASE) {
        assume(explorer, "the hero can avoid", actor->name, ", who gives chase");
    }
    if (speaker->touch == HS_TOUCH_TRUSTED) {
        assume(explorer, "the hero can avoid the touch trigger of", actor->name,
               ", which fills a passage or lies on a spawn");
    }
}

static void assume_of_maps(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < explorer->speakers.count; i++) {
        if (explorer->speakers.at[i].actor->map != NULL) {
            assume_of_speaker(explorer, &explorer->speakers.at[i]);
        }
    }
    if (explorer->has_gates) {
        assume(explorer,
               "the hero talks from the nearest place, and is on that side if a way shuts", NULL,
               NULL);
    }
}

static void assume_of_host(HsExplorer *explorer)
{
    const HsStory *story = explorer->story;
    bool calls = false;
    for (uint32_t i = 0; i < story->host_flags.count; i++) {
        assume(explorer, "the host sets", story->host_flags.at[i].name,
               " of hostFlags when needed");
    }
    for (uint32_t i = 0; i < hs_program_count(explorer->world); i++) {
        const HsProgram *config = hs_program_at(explorer->world, i);
        for (uint32_t k = 0; k < config->function_uses.count; k++) {
            const char *name = hs_program_string(config, config->function_uses.at[k].name);
            bool listed = hs_find_function(story, name) != NULL;
            assume(explorer, "the host function", name,
                   listed ? " gives any answer of hostFunctions when needed, and keeps it until "
                            "the next choice"
                          : " always gives false, 0 or \"\"");
            calls = true;
        }
    }
    if (calls || story->host_functions.count > 0) {
        assume(explorer, "each talk is played on its own, with no other running beside it", NULL,
               NULL);
    }
}

static bool has_longer_talks(const HearsayWorld *world)
{
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        const HsProgram *config = hs_program_at(world, i);
        if (config->links.count > config->entries.count || config->has_calls) {
            return true;
        }
    }
    return false;
}

static bool stores_joined_strings(const HearsayWorld *world)
{
    for (uint32_t i = 0; i < hs_program_count(world); i++) {
        const HsCode *code = &hs_program_at(world, i)->code;
        for (uint32_t k = 0; k < code->commands.count; k++) {
            const HsCommand *command = &code->commands.at[k];
            if (command->verb == HS_SET && command->leaf.type == HEARSAY_STRING &&
                !hs_is_leaf(code->exprs.at[command->value]) &&
                code->exprs.at[command->value].op != HS_HOST_CALL) {
                return true;
            }
        }
    }
    return false;
}

void hs_list_assumptions(HsExplorer *explorer)
{
    assume_of_maps(explorer);
    assume_of_host(explorer);
    if (has_longer_talks(explorer->world)) {
        assume(explorer, "the host plays each talk on its own, and does not break talks off", NULL,
               NULL);
    }
    if (stores_joined_strings(explorer->world)) {
        assume(explorer, "no joined string grows past its limit of 65,536 bytes", NULL, NULL);
    }
    if (explorer->counts_stay_exact && explorer->result->by_prover) {
        assume(explorer, "no number grows too large to be exact, as past 16,777,216", NULL, NULL);
    }
    if (explorer->counts_wrap) {
        assume(explorer, "no count whose remainder is read comes to 2,147,483,647", NULL, NULL);
    }
}
