#include "qa/check/directions.h"

#include "base/text.h"
#include "story/directions.h"

#include <string.h>

// A talk can move from map to map, so a name is good if any map has it.
typedef struct {
    HsChecker *checker;
    HsNames people, places; // Everyone is also a place.
    const HsProgram *config;
    uint32_t node;
    const char *verb;
} Review;

static void add_name(Review *review, HsNames *names, const char *name)
{
    hs_check_memory(review->checker->problems,
                    name[0] == '\0' || hs_names_add(names, name) != HS_NONE);
}

static void add_person(Review *review, const char *name)
{
    add_name(review, &review->people, name);
    add_name(review, &review->places, name);
}

static void list_names(Review *review)
{
    const HsStory *story = review->checker->story;
    add_person(review, "hero");
    add_person(review, "self");
    for (uint32_t i = 0; i < story->maps.count; i++) {
        const HsStoryMap *map = story->maps.at[i];
        for (uint32_t k = 0; k < map->actors.count; k++) {
            add_person(review, map->actors.at[k].name);
        }
        for (uint32_t k = 0; k < map->tiled->objects.count; k++) {
            add_name(review, &review->places, map->tiled->objects.at[k].name);
        }
    }
}

static bool is_among(const HsNames *names, const char *name)
{
    bool found = hs_names_find(names, name) != HS_NONE;
    for (uint32_t i = 0; i < names->list.count && !found; i++) {
        found = hs_same_word(names->list.at[i], name);
    }
    return found;
}

static void warn(const Review *review, const HsNames *names, const char *name, const char *what)
{
    hs_warn_node(review->checker, review->config, review->node, HS_FIELD_COMMANDS,
                 "the direction '%s' is skipped: there is no %s '%s'", review->verb, what, name);
    hs_suggest_name(review->checker, names, name);
}

static void check_name(const Review *review, const HsNames *names, const char *name)
{
    if (name != NULL && !is_among(names, name)) {
        warn(review, names, name, names == &review->people ? "entity on a map called" : "place");
    }
}

static void check_goto(const Review *review, const HsDirection *direction)
{
    const HsStory *story = review->checker->story;
    const char *const *words = direction->words;
    const HsStoryMap *map = words[0] != NULL ? hs_find_map(story, words[0]) : NULL;
    if (words[0] != NULL && map == NULL) {
        warn(review, &story->map_names, words[0], "door to, and no entry in 'maps' for,");
    } else if (map != NULL && words[1] != NULL && hs_find_spawn(map, words[1]) == NULL) {
        warn(review, &map->spawn_names, words[1], "spawn on that map called");
    }
}

static void check_direction(const Review *review, const HsDirection *direction)
{
    const char *const *words = direction->words;
    HsDirectionKind kind = direction->kind;
    if (kind <= HS_DIRECT_EMOTE) {
        check_name(review, &review->people, words[0]);
    }
    if (kind <= HS_DIRECT_SHOW || (kind == HS_DIRECT_FACE && hs_side_named(words[1]) < 0)) {
        check_name(review, &review->places, words[1]);
    } else if (kind == HS_DIRECT_CAMERA) {
        check_name(review, &review->places, words[0]);
    } else if (kind == HS_DIRECT_GOTO) {
        check_goto(review, direction);
    }
}

static void check_node(Review *review)
{
    const HsProgram *config = review->config;
    for (uint32_t i = config->nodes.at[review->node].commands; i != HS_NONE;) {
        const HsCommand *command = &config->code.commands.at[i];
        if (command->verb == HS_EMIT) {
            HsDirection direction = hs_compiled_direction(config, command);
            review->verb = hs_program_string(config, (uint32_t)command->target);
            check_direction(review, &direction);
        }
        i = command->last ? HS_NONE : i + 1;
    }
}

void hs_check_directions(HsChecker *checker)
{
    if (checker->story->maps.count == 0 || checker->partial) {
        return;
    }
    Review review = {.checker = checker};
    list_names(&review);
    for (uint32_t i = 0; i < hs_program_count(checker->world); i++) {
        review.config = hs_program_at(checker->world, i);
        for (review.node = 0; review.node < review.config->nodes.count; review.node++) {
            check_node(&review);
        }
    }
    hs_names_free(&review.people);
    hs_names_free(&review.places);
}
