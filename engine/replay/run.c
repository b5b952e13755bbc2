#include "replay/run.h"

#include "base/path.h"
#include "base/text.h"
#include "program/print.h"
#include "replay/refusals.h"
#include "story/file_kind.h"
#include "story/functions.h"

#include <string.h>

static const HsStepResult failed = {0};

// ---- A player's steps ----

static HsStepResult start_talk(HsRun *run, const HsStep *step, const HsActor *actor,
                               HsProblems *problems)
{
    HearsayWorld *world = run->story->world;
    const char *node = step->detail != NULL ? step->detail : actor->entry;
    run->starting = step;
    bool started = hearsay_attach(world, actor->name, actor->config->name) == HEARSAY_OK &&
                   hearsay_start(world, actor->name, node) == HEARSAY_OK;
    run->starting = NULL;
    if (!started) {
        hs_refuse_for_world(run, step, problems);
        return failed;
    }
    return (HsStepResult){.ok = true, .talk_on = true, .started = true, .actor = actor};
}

static HsStepResult talk(HsRun *run, const HsStep *step, HsProblems *problems)
{
    const HsActor *actor = hs_run_check_talk(run, step, problems);
    return actor != NULL ? start_talk(run, step, actor, problems) : failed;
}

static HsStepResult choose(HsRun *run, const HsStep *step, HsProblems *problems)
{
    HearsayWorld *world = run->story->world;
    size_t index = 0;
    if (!hs_check_option(run, step, problems, &index)) {
        return failed;
    }
    if (hearsay_choose_with(world, index, (HearsayDice){.mode = step->dice}) != HEARSAY_OK) {
        hs_refuse_for_world(run, step, problems);
        return failed;
    }
    return (HsStepResult){.ok = true, .talk_on = true};
}

static HsStepResult go_through_door(HsRun *run, const HsStep *step, HsProblems *problems)
{
    const HsDoor *door = hs_run_check_door(run, step, problems);
    if (door == NULL) {
        return failed;
    }
    hs_story_enter(run->story, door->to, door->spawn);
    hs_record_step(run, step);
    return (HsStepResult){.ok = true, .moved = true};
}

// Only the game knows where on the map the hero stands, and it has walked there by now.
static HsStepResult stand(HsRun *run, const HsStep *step, HsProblems *problems)
{
    HsMapPoint to;
    if (!hs_run_check_stand(run, step, problems, &to)) {
        return failed;
    }
    hs_record_step(run, step);
    return (HsStepResult){.ok = true};
}

static HsStepResult load(HsRun *run, const HsStep *step, HsProblems *problems)
{
    // A save inside the route has no file of its own for the messages to point into.
    HsProblems inner = {0};
    bool ok = step->kind == HS_STEP_LOAD ? hs_story_restore_file(run->story, step->name, problems)
                                         : hs_story_restore(run->story, step->name, "", &inner);
    for (uint32_t i = 0; i < inner.list.count; i++) {
        hs_report(problems, inner.list.at[i].severity, step->place, "%s", inner.list.at[i].message);
    }
    hs_problems_free(&inner);
    if (!ok) {
        hs_refuse_step(run, step, problems, "the save cannot be used, and nothing has changed");
        return failed;
    }
    hs_record_world(run, run->story->extra);
    return (HsStepResult){.ok = true, .talk_on = true, .restored = true};
}

static HsStepResult save(HsRun *run, const HsStep *step, HsProblems *problems)
{
    return (HsStepResult){
        .ok = (hs_may_replace(step->name, &hs_save_kind, problems) &&
               hs_story_save_file(run->story, hs_run_extra(run), step->name, problems)) ||
              hs_refuse_step(run, step, problems, "the game was not saved")};
}

// ---- A tester's steps ----

static HsStepResult run_commands(HsRun *run, const HsStep *step, HsProblems *problems)
{
    HearsayWorld *world = run->story->world;
    bool at_menu = hs_run_menu(run) != NULL;
    // A route runs each reply to its end, so it cannot repeat an edit in the middle of one.
    bool repeatable = hs_run_is_settled(run) && strpbrk(step->name, "\r\n") == NULL;
    if (step->kind == HS_STEP_DO && !hs_check_between_talks(run, step, problems)) {
        return failed;
    }
    if (hearsay_run(world, hearsay_talking_to(world), step->name) != HEARSAY_OK) {
        hs_refuse_for_world(run, step, problems);
        return failed;
    }
    if (repeatable) {
        hs_record_step(run, step);
    } else {
        hs_record_world(run, hs_run_extra(run));
    }
    return (HsStepResult){.ok = true, .talk_on = at_menu};
}

static HsStepResult give_answer(HsRun *run, const HsStep *step, HsProblems *problems)
{
    const char *fault = hs_give_answer(run->story, step->name);
    if (fault != NULL) {
        hs_refuse_step(run, step, problems, "%s", fault);
        return failed;
    }
    hs_record_step(run, step);
    return (HsStepResult){.ok = true, .talk_on = hs_run_menu(run) != NULL};
}

static HsStepResult force_draws(HsRun *run, const HsStep *step, HsProblems *problems)
{
    HS_ARRAY(int32_t) values = {0};
    HsBuffer word = {0};
    bool good = true;
    for (const char *at = step->name; good && *at != '\0'; at += strspn(at, " \t")) {
        int32_t value = 0;
        hs_buffer_clear(&word);
        hs_buffer_add(&word, at, strcspn(at, " \t"));
        at += word.length;
        good = hs_parse_int(hs_buffer_text(&word), &value)
                   ? HS_PUSH(NULL, values, value) || hs_out_of_memory(problems)
                   : hs_refuse_step(run, step, problems, "'%s' is not a whole number",
                                    hs_buffer_text(&word));
    }
    good = good && (hs_force_draws(run->story->world, values.at, values.count) ||
                    hs_out_of_memory(problems));
    if (good) {
        hs_record_step(run, step);
    }
    hs_buffer_free(&word);
    hs_free(NULL, values.at);
    return (HsStepResult){.ok = good};
}

static HsStepResult expect(HsRun *run, const HsStep *step, HsProblems *problems)
{
    HearsayWorld *world = run->story->world;
    HearsayValue value;
    if (hearsay_eval(world, NULL, step->name, &value) != HEARSAY_OK) {
        hs_refuse_for_world(run, step, problems);
    } else if (value.type == HEARSAY_STRING) {
        hs_refuse_step(run, step, problems, "a string is not a condition; compare it with ==");
    } else if (value.number != 0) {
        hs_record_step(run, step);
        return (HsStepResult){.ok = true};
    } else {
        HsBuffer values = {0};
        hs_list_values(world, step->name, &values);
        hs_refuse_step(run, step, problems, "it is false%s%s", values.length > 0 ? ":" : "",
                       values.length > 0 ? values.text + 1 : "");
        hs_buffer_free(&values);
    }
    return failed;
}

static void break_off_talk(HsRun *run)
{
    bool settled = hs_run_is_settled(run);
    hearsay_stop(run->story->world);
    if (!settled) {
        hs_record_world(run, hs_run_extra(run));
    }
}

// A character may have a config for each map, so the node says which is meant.
static const HsActor *find_speaker(const HsStory *story, const HsStep *step)
{
    const HsActor *nearest = hs_find_character(story, step->name);
    const HsActor *actor = nearest;
    for (uint32_t i = 0; nearest != NULL && i <= story->maps.count; i++) {
        if (actor != NULL && actor->config != NULL &&
            (step->detail == NULL || hs_find_id(actor->config, step->detail) != HS_NONE)) {
            return actor;
        }
        actor = i < story->maps.count ? hs_find_actor(story->maps.at[i], step->name) : NULL;
    }
    return nearest;
}

static HsStepResult jump(HsRun *run, const HsStep *step, HsProblems *problems)
{
    const HsActor *actor = find_speaker(run->story, step);
    if (actor == NULL) {
        hs_refuse_step(run, step, problems, "there is no entity '%s'", step->name);
        hs_suggest(problems, hs_names_nearest(hs_entity_names(run->story->world), step->name));
        return failed;
    }
    if (!hs_check_not_over(run, step, problems) || !hs_check_node(run, step, actor, problems)) {
        return failed;
    }
    break_off_talk(run);
    if (actor->map != NULL && actor->map != run->story->map) {
        hs_story_enter(run->story, actor->map, NULL);
    }
    HsStepResult result = start_talk(run, step, actor, problems);
    result.moved = actor->map != NULL;
    return result;
}

static HsStepResult go_to_map(HsRun *run, const HsStep *step, HsProblems *problems)
{
    HsBuffer name = {0};
    hs_path_resolve(&name, "", step->name);
    const HsStoryMap *map = hs_find_map(run->story, hs_buffer_text(&name));
    const HsSpawn *spawn = step->detail != NULL ? hs_find_spawn(map, step->detail) : NULL;
    hs_buffer_free(&name);
    if (map == NULL) {
        hs_refuse_step(run, step, problems, "the story has no map '%s'", step->name);
        hs_suggest(problems, hs_names_nearest(&run->story->map_names, step->name));
        return failed;
    }
    if (spawn == NULL && step->detail != NULL) {
        hs_refuse_step(run, step, problems, "%s has no spawn '%s'", map->name, step->detail);
        hs_suggest(problems, hs_names_nearest(&map->spawn_names, step->detail));
        return failed;
    }
    break_off_talk(run);
    hs_story_enter(run->story, map, spawn);
    hs_record_step(run, step);
    return (HsStepResult){.ok = true, .moved = true};
}

static HsStepResult start_over(HsRun *run, const HsStep *step, HsProblems *problems)
{
    uint64_t seed = 0;
    if (!hs_parse_count(step->name, &seed)) {
        hs_refuse_step(run, step, problems, "a seed is a whole number from 0");
        return failed;
    }
    hs_story_new_game(run->story, seed);
    hs_record_step(run, step);
    return (HsStepResult){.ok = true, .restored = true};
}

HsStepResult hs_run_step(HsRun *run, const HsStep *step, HsProblems *problems)
{
    static HsStepResult (*const takers[])(HsRun *, const HsStep *, HsProblems *) = {
        [HS_STEP_TALK] = talk,
        [HS_STEP_CHOOSE] = choose,
        [HS_STEP_DOOR] = go_through_door,
        [HS_STEP_DO] = run_commands,
        [HS_STEP_EXPECT] = expect,
        [HS_STEP_SAVE] = save,
        [HS_STEP_LOAD] = load,
        [HS_STEP_STAND] = stand,
        [HS_STEP_SET] = run_commands,
        [HS_STEP_JUMP] = jump,
        [HS_STEP_GOTO] = go_to_map,
        [HS_STEP_SEED] = start_over,
        [HS_STEP_RESTORE] = load,
        [HS_STEP_ANSWER] = give_answer,
        [HS_STEP_DRAW] = force_draws,
    };
    if (step->kind != HS_STEP_CHOOSE) { // The hook prepares for a choice.
        hs_record_prepare(run, step->kind);
    }
    bool was_listening = run->listening;
    hs_run_listen(run, true);
    HsStepResult result = takers[step->kind](run, step, problems);
    hs_run_listen(run, was_listening);
    return result;
}

HsStepResult hs_run_set_flag(HsRun *run, const char *flag, HearsayValue value, HsProblems *problems)
{
    const HearsayWorld *world = run->story->world;
    HsBuffer command = {0};
    hs_print_setting(flag, value, &command);
    bool between_talks = hearsay_talking_to(world) == NULL && hearsay_ending(world) == NULL;
    HsStep step = {.kind = between_talks ? HS_STEP_DO : HS_STEP_SET, .name = command.text};
    HsStepResult result = command.failed ? (HsStepResult){.ok = hs_out_of_memory(problems)}
                                         : hs_run_step(run, &step, problems);
    hs_buffer_free(&command);
    return result;
}
