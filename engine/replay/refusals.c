#include "replay/refusals.h"

#include <string.h>

enum { MOST_LISTED = 30 };

typedef struct {
    HsBuffer *out;
    size_t count;
} Listing;

static void list_step(Listing *listing, HsStepKind kind, const char *name, const char *remark)
{
    if (++listing->count <= MOST_LISTED) {
        hs_buffer_put(listing->out, listing->count > 1 ? ", " : "");
        hs_step_write(listing->out, &(HsStep){.kind = kind, .name = name});
        hs_buffer_put(listing->out, remark);
    }
}

static bool can_talk(const HsStory *story, const HsActor *actor)
{
    return actor != NULL && actor->config != NULL && hs_rule_holds(story, actor->present_if);
}

static void list_surroundings(const HsStory *story, Listing *listing)
{
    const HsStoryMap *map = story->map;
    for (uint32_t i = 0; map != NULL && i < map->actors.count; i++) {
        if (can_talk(story, &map->actors.at[i])) {
            list_step(listing, HS_STEP_TALK, map->actors.at[i].name, "");
        }
    }
    for (uint32_t i = 0; i < story->unplaced.count; i++) {
        if (!can_talk(story, hs_find_place(story, map, story->unplaced.at[i].name))) {
            list_step(listing, HS_STEP_TALK, story->unplaced.at[i].name, "");
        }
    }
    for (uint32_t i = 0; map != NULL && i < map->doors.count; i++) {
        if (hs_rule_holds(story, map->doors.at[i].present_if)) {
            list_step(listing, HS_STEP_DOOR, map->doors.at[i].name, "");
        }
    }
}

static void put_offer(const HsRun *run, HsBuffer *out)
{
    const HearsayMenu *menu = hs_run_menu(run);
    Listing listing = {out, 0};
    hs_buffer_put(out, "; on offer: ");
    for (size_t i = 0; menu != NULL && i < menu->count; i++) {
        list_step(&listing, HS_STEP_CHOOSE, menu->options[i].node,
                  menu->options[i].enabled ? "" : " (disabled)");
    }
    if (hearsay_talking_to(run->story->world) == NULL &&
        hearsay_ending(run->story->world) == NULL) {
        list_surroundings(run->story, &listing);
    }
    if (listing.count > MOST_LISTED) {
        hs_buffer_format(out, " and %zu more", listing.count - MOST_LISTED);
    }
    hs_buffer_put(out, listing.count == 0 ? "nothing" : "");
}

bool hs_refuse_step(const HsRun *run, const HsStep *step, HsProblems *problems, const char *format,
                    ...)
{
    HsBuffer message = {0};
    hs_buffer_put(&message, "`");
    hs_step_write(&message, step->kind != HS_STEP_RESTORE
                                ? step
                                : &(HsStep){.kind = HS_STEP_RESTORE, .name = "..."});
    hs_buffer_put(&message, "` failed: ");
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&message, format, args);
    va_end(args);
    if (step->kind <= HS_STEP_DOOR || (step->kind == HS_STEP_DO && hs_run_menu(run) != NULL)) {
        put_offer(run, &message);
    }
    hs_report(problems, HS_ERROR, step->place, "%s", hs_buffer_text(&message));
    hs_buffer_free(&message);
    return false;
}

bool hs_refuse_for_world(const HsRun *run, const HsStep *step, HsProblems *problems)
{
    const HsProblems *reasons = hs_world_problems(run->story->world);
    for (uint32_t i = 0; i < reasons->list.count; i++) {
        if (reasons->list.at[i].severity != HS_WARNING) {
            return hs_refuse_step(run, step, problems, "%s", reasons->list.at[i].message);
        }
    }
    return hs_out_of_memory(problems);
}

bool hs_check_not_over(const HsRun *run, const HsStep *step, HsProblems *problems)
{
    const char *ending = hearsay_ending(run->story->world);
    return ending == NULL ||
           hs_refuse_step(run, step, problems, "the story is over, with the ending '%s'", ending);
}

bool hs_check_between_talks(const HsRun *run, const HsStep *step, HsProblems *problems)
{
    const char *partner = hearsay_talking_to(run->story->world);
    if (partner != NULL) {
        return hs_refuse_step(run, step, problems, "%s the talk with '%s'%s",
                              hs_run_menu(run) != NULL ? "a menu is open in"
                                                       : "the hero is busy in",
                              partner, step->kind == HS_STEP_DO ? " (`set` works there)" : "");
    }
    return hs_check_not_over(run, step, problems);
}

static bool refuse_unknown(const HsRun *run, const HsStep *step, HsProblems *problems,
                           const char *what, const char *name, const HsNames *known)
{
    const char *near = known != NULL ? hs_names_nearest(known, name) : NULL;
    return hs_refuse_step(run, step, problems, "there is no %s '%s'%s%s%s", what, name,
                          near != NULL ? " (did you mean '" : "", near != NULL ? near : "",
                          near != NULL ? "'?)" : "");
}

bool hs_check_node(const HsRun *run, const HsStep *step, const HsActor *actor, HsProblems *problems)
{
    const char *node = step->detail != NULL ? step->detail : actor->entry;
    if (actor->config == NULL) {
        return hs_refuse_step(run, step, problems, "'%s' has no chatConfig, so it cannot talk",
                              actor->name);
    }
    // The library looks for a node in a called config, and says if there is none.
    return hs_find_id(actor->config, node) != HS_NONE || strchr(node, '/') != NULL ||
           refuse_unknown(run, step, problems, "node", node, &actor->config->ids);
}

const HsActor *hs_run_check_talk(const HsRun *run, const HsStep *step, HsProblems *problems)
{
    const HsStory *story = run->story;
    if (!hs_check_between_talks(run, step, problems)) {
        return NULL;
    }
    const HsActor *actor = hs_find_character(story, step->name);
    uint32_t unplaced = hs_names_find(&story->unplaced_names, step->name);
    if (unplaced != HS_NONE && !can_talk(story, actor)) {
        actor = &story->unplaced.at[unplaced];
    }
    if (actor == NULL) {
        refuse_unknown(run, step, problems, "entity", step->name, hs_entity_names(story->world));
    } else if (actor->map != NULL && actor->map != story->map) {
        hs_refuse_step(run, step, problems, "'%s' is not on this map, %s, but on %s", actor->name,
                       story->map->name, actor->map->name);
    } else if (!hs_rule_holds(story, actor->present_if)) {
        hs_refuse_step(run, step, problems, "'%s' is not present, since its presentIf is false: %s",
                       actor->name, actor->present_if.text);
    } else if (hs_check_node(run, step, actor, problems)) {
        return actor;
    }
    return NULL;
}

bool hs_run_check_stand(const HsRun *run, const HsStep *step, HsProblems *problems, HsMapPoint *to)
{
    if (!hs_parse_number(step->name, &to->x) || !hs_parse_number(step->detail, &to->y)) {
        return hs_refuse_step(run, step, problems, "a place is two numbers of pixels");
    }
    return hs_check_between_talks(run, step, problems) &&
           (run->story->map != NULL ||
            hs_refuse_step(run, step, problems, "the story has no map to walk on"));
}

const HsDoor *hs_run_check_door(const HsRun *run, const HsStep *step, HsProblems *problems)
{
    const HsStoryMap *map = run->story->map;
    if (!hs_check_between_talks(run, step, problems)) {
        return NULL;
    }
    uint32_t number = map != NULL ? hs_names_find(&map->door_names, step->name) : HS_NONE;
    if (number == HS_NONE) {
        refuse_unknown(run, step, problems, "door on this map called", step->name,
                       map != NULL ? &map->door_names : NULL);
        return NULL;
    }
    const HsDoor *door = &map->doors.at[number];
    while (door->twin != NULL && !hs_rule_holds(run->story, door->present_if)) {
        door = door->twin;
    }
    if (hs_rule_holds(run->story, door->present_if)) {
        return door;
    }
    hs_refuse_step(run, step, problems, "the door is not present, since its presentIf is false: %s",
                   door->present_if.text);
    return NULL;
}

static bool refuse_missing_option(const HsRun *run, const HsStep *step, HsProblems *problems)
{
    HearsayWorld *world = run->story->world;
    const HsBinding *binding = hs_talk_info(world).binding;
    const char *reason = NULL;
    if (hs_find_id(binding->program, step->name) == HS_NONE) {
        return refuse_unknown(run, step, problems, "node", step->name, &binding->program->ids);
    }
    if (hearsay_why_hidden(world, binding->name, step->name, &reason) == HEARSAY_OK &&
        reason != NULL) {
        return hs_refuse_step(run, step, problems, "it is hidden (%s)", reason);
    }
    return hs_refuse_step(run, step, problems, "this menu does not lead to it");
}

bool hs_check_option(const HsRun *run, const HsStep *step, HsProblems *problems, size_t *index)
{
    const HearsayMenu *menu = hs_run_menu(run);
    if (menu == NULL) {
        return hs_check_not_over(run, step, problems) &&
               hs_refuse_step(run, step, problems, "no menu is open");
    }
    const HsProgram *program = hs_talk_info(run->story->world).binding->program;
    uint32_t node = hs_find_id(program, step->name);
    const char *id = node != HS_NONE ? hs_node_id(program, node) : step->name;
    for (*index = 0; *index < menu->count; ++*index) {
        const HearsayOption *option = &menu->options[*index];
        if (strcmp(option->node, id) != 0) {
            continue;
        }
        const HearsayCheck *check = option->check;
        if (!option->enabled) {
            return hs_refuse_step(run, step, problems, "it is disabled, since its %s is false",
                                  program->is_yarn ? "condition" : "enabledIf");
        }
        if (check != NULL && !hs_can_roll(check, (HearsayDice){.mode = step->dice})) {
            return hs_refuse_step(
                run, step, problems, "that roll is impossible: %dd%d%+d %s reaches %d", check->dice,
                check->sides, (int)check->bonus,
                step->dice == HEARSAY_DICE_PASS ? "never" : "always", (int)check->difficulty);
        }
        return true;
    }
    return refuse_missing_option(run, step, problems);
}
