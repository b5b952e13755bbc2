#include "replay/record.h"

#include "base/output.h"
#include "program/print.h"
#include "replay/trace.h"
#include "runtime/inspect.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const HearsayMenu *hs_run_menu(const HsRun *run)
{
    return hs_talk_info(run->story->world).shown;
}

const char *hs_run_extra(const HsRun *run)
{
    return run->extra != NULL ? run->extra(run->user) : NULL;
}

bool hs_run_is_settled(const HsRun *run)
{
    return hearsay_talking_to(run->story->world) == NULL || hs_run_menu(run) != NULL;
}

// NULL when out of memory.
static const char *save_text(const HsRun *run, const char *extra)
{
    HsProblems ignored = {0};
    const char *text = hs_story_save(run->story, extra, &ignored);
    hs_problems_free(&ignored);
    return text;
}

void hs_record_prepare(HsRun *run, HsStepKind kind)
{
    bool changes = kind != HS_STEP_EXPECT && kind != HS_STEP_SAVE;
    bool rewinds = kind == HS_STEP_CHOOSE || (run->rewinds_everything && changes);
    const char *text = run->records && rewinds ? save_text(run, hs_run_extra(run)) : NULL;
    hs_free(NULL, run->pending.save);
    run->pending = (HsSnapshot){text ? hs_copy_string(NULL, text) : NULL, run->route.length};
}

static void keep_snapshot(HsRun *run)
{
    HsSnapshot snapshot = run->pending;
    run->pending = (HsSnapshot){0};
    if (snapshot.save == NULL) {
        return;
    }
    if (run->snapshots.count == HS_MAX_REWINDS) {
        hs_free(NULL, run->snapshots.at[0].save);
        memmove(run->snapshots.at, run->snapshots.at + 1, --run->snapshots.count * sizeof snapshot);
    }
    if (!HS_PUSH(NULL, run->snapshots, snapshot)) {
        hs_free(NULL, snapshot.save);
    }
}

void hs_record_step(HsRun *run, const HsStep *step)
{
    keep_snapshot(run);
    if (run->records) {
        hs_step_write(&run->route, step);
        hs_buffer_char(&run->route, '\n');
    }
}

void hs_record_world(HsRun *run, const char *extra)
{
    keep_snapshot(run);
    const char *text = run->records ? save_text(run, extra) : NULL;
    if (text == NULL) {
        run->route.failed |= run->records;
        return;
    }
    // JSON has line breaks only between its values, so they can go, with the indent after them.
    hs_buffer_put(&run->route, "restore ");
    while (*text != '\0') {
        size_t length = strcspn(text, "\r\n");
        hs_buffer_add(&run->route, text, length);
        text += length + strspn(text + length, "\r\n\t ");
    }
    hs_buffer_char(&run->route, '\n');
}

// ---- Listening to the world ----

static void before_action(void *user, HsAction *action)
{
    HsRun *run = user;
    if (run->starting == NULL) {
        hs_record_prepare(run, action->is_choice ? HS_STEP_CHOOSE : HS_STEP_TALK);
    }
    if (action->check != NULL && action->dice.mode == HEARSAY_DICE_ROLL) {
        HearsayDice forced = {.mode = run->next_roll};
        action->dice = hs_can_roll(action->check, forced) ? forced : action->dice;
        run->next_roll = HEARSAY_DICE_ROLL;
    }
}

static void after_action(void *user, const HsAction *action)
{
    HsRun *run = user;
    if (action->is_choice) {
        HearsayDiceMode dice = action->check != NULL ? action->dice.mode : HEARSAY_DICE_ROLL;
        hs_record_step(run, &(HsStep){HS_STEP_CHOOSE, action->node, .dice = dice});
        return;
    }
    const HsActor *actor = hs_find_character(run->story, action->entity);
    bool at_entry = actor != NULL && strcmp(actor->entry, action->node) == 0;
    HsStep talk = {HS_STEP_TALK, action->entity, .detail = at_entry ? NULL : action->node};
    hs_record_step(run, run->starting != NULL ? run->starting : &talk);
    run->untraced = action->entity;
}

void hs_run_listen(HsRun *run, bool on)
{
    HsActionHook hook = {before_action, after_action, run};
    hs_set_action_hook(run->story->world, on ? hook : (HsActionHook){0});
    run->listening = on;
}

// The "talk" event waits for the first beat, since a host may register the entity after starting.
void hs_run_trace(HsRun *run, const HearsayBeat *beat)
{
    if (run->untraced != NULL && beat->entity != NULL && strcmp(beat->entity, run->untraced) == 0) {
        hs_print_entity_event(run->trace, "talk", run->untraced);
        run->untraced = NULL;
    }
    hs_print_beat(run->trace, run->story->world, beat);
}

// ---- The whole run ----

static void forget_snapshots(HsRun *run)
{
    while (run->snapshots.count > 0) {
        hs_free(NULL, run->snapshots.at[--run->snapshots.count].save);
    }
}

void hs_run_new_game(HsRun *run, uint64_t seed)
{
    hs_story_new_game(run->story, seed);
    forget_snapshots(run);
    hs_buffer_clear(&run->route);
    run->next_roll = HEARSAY_DICE_ROLL;
    if (run->records && seed != 0) {
        hs_buffer_format(&run->route, "seed %" PRIu64 "\n", seed);
    }
}

HsStepResult hs_run_back(HsRun *run, HsProblems *problems)
{
    if (run->snapshots.count == 0) {
        return (HsStepResult){0};
    }
    HsSnapshot snapshot = run->snapshots.at[--run->snapshots.count];
    bool ok = hs_story_restore(run->story, snapshot.save, "", problems);
    if (ok) {
        hs_buffer_cut(&run->route, snapshot.route_length);
    }
    hs_free(NULL, snapshot.save);
    return (HsStepResult){.ok = ok, .talk_on = ok, .restored = ok};
}

// A condition has no way to write a line break, or a decimal that needs an exponent.
static bool can_be_written(HearsayValue value)
{
    double size = fabs(hearsay_number(value));
    return value.type == HEARSAY_DECIMAL ? size >= 1e-4 && size < 1e9
                                         : strpbrk(value.string, "\r\n") == NULL;
}

// They make the route a test of where it ends, and not only of what was on offer.
static void add_expectations(const HsRun *run, HsBuffer *out)
{
    HearsayFlag flag;
    for (size_t cursor = 0; hearsay_each_flag(run->story->world, &cursor, &flag);) {
        if (flag.is_set && strpbrk(flag.name, "\r\n") == NULL && can_be_written(flag.value) &&
            strncmp(flag.name, "SELF.", 5) != 0) {
            hs_buffer_put(out, "expect ");
            hs_print_equality(flag.name, flag.value, out);
            hs_buffer_char(out, '\n');
        }
    }
}

#define ROUTE_OPENING "# Replay with `hearsay play`"

static bool is_route(HsSource *text)
{
    HsProblems problems = {0};
    HsRoute route;
    HsStep step;
    bool has_steps = false;
    bool opened = hs_route_open_text(&route, text->file, text->text, text->length, &problems);
    while (opened && hs_route_next(&route, &step, &problems) == HS_ROUTE_STEP) {
        has_steps = true;
    }
    bool is = has_steps && problems.errors == 0;
    hs_route_close(&route);
    hs_problems_free(&problems);
    return is;
}

static const HsOutputKind route_kind = {"a route", ROUTE_OPENING, is_route};

bool hs_run_write(const HsRun *run, const char *path, HsProblems *problems)
{
    HsBuffer text = {0};
    hs_buffer_put(&text, ROUTE_OPENING " or `hearsay-demo`, and --route.\n");
    hs_buffer_add(&text, hs_buffer_text(&run->route), run->route.length);
    if (hs_run_is_settled(run)) {
        add_expectations(run, &text);
    }
    bool ok = text.failed || run->route.failed
                  ? hs_out_of_memory(problems)
                  : hs_write_output(path, &route_kind, text.text, text.length, problems);
    hs_buffer_free(&text);
    return ok;
}

void hs_run_free(HsRun *run)
{
    forget_snapshots(run);
    hs_free(NULL, run->pending.save);
    hs_free(NULL, run->snapshots.at);
    hs_buffer_free(&run->route);
    *run = (HsRun){0};
}
