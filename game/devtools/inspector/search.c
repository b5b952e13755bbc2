#include "game/devtools/inspector/search.h"

#include "cli/process.h"
#include "qa/explore/explore.h"

enum { STACK_SIZE = 8 << 20 }; // As much as the main thread usually has.
enum { SECONDS_IN_PAGE = 10 };

static bool may_go_on(void *user, uint64_t states)
{
    Search *search = user;
    SDL_AtomicSet(&search->states, (int)SDL_min(states, INT32_MAX));
    return SDL_AtomicGet(&search->cancelled) == 0 &&
           (search->deadline == 0 || hs_seconds() < search->deadline);
}

static void explore(Search *search, HsStory *story, const HsProgram *config, uint32_t node)
{
    HsExploreOptions options = {
        .target = config, .target_node = node, .progress = may_go_on, .user = search};
    HsExploration result = {0};
    HsSteps route = {0};
    if (!hs_explore(story, &options, &result)) {
        hs_buffer_put(&search->answer, "The explorer ran out of memory.");
    } else if (hs_route_to(&result, config, node, &route)) {
        for (uint32_t i = 0; i < route.count; i++) {
            hs_buffer_format(&search->answer, "%s\n", route.steps[i]);
        }
        search->steps = route.count;
        search->found = !search->answer.failed;
    } else if (hs_is_unreachable(&result, config, node)) {
        hs_buffer_format(&search->answer, "No player can reach %s: that is proven.",
                         search->node.text);
    } else {
        hs_buffer_format(&search->answer,
                         "No route to %s was found in %llu states, but there may be one.",
                         search->node.text, (unsigned long long)result.states);
    }
    hs_exploration_free(&result);
}

static int run(void *user)
{
    Search *search = user;
    HsProblems problems = {0};
    SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW);
    HsStory *story = game_open_story(&search->options, &problems);
    const HearsayWorld *world = story != NULL ? story->world : NULL;
    uint32_t config = world ? hs_names_find(hs_program_names(world), search->config.text) : HS_NONE;
    uint32_t node = config != HS_NONE
                        ? hs_names_find(&hs_program_at(world, config)->ids, search->node.text)
                        : HS_NONE;
    if (story == NULL) {
        hs_buffer_format(&search->answer, "Mend this first: %s", hs_first_error(&problems));
    } else if (node == HS_NONE) {
        hs_buffer_format(&search->answer, "The files no longer have %s.", search->node.text);
    } else {
        explore(search, story, hs_program_at(world, config), node);
    }
    hs_story_close(story);
    hs_problems_free(&problems);
    SDL_AtomicSet(&search->done, 1);
    return 0;
}

bool search_start(Search *search, const GameOptions *options, const char *config, const char *node)
{
    search_free(search);
    search->options = *options;
    search->options.language = NULL;
    hs_buffer_put(&search->config, config);
    hs_buffer_put(&search->node, node);
    bool named = search->config.text != NULL && search->node.text != NULL;
    if (named && options->in_page) {
        search->deadline = hs_seconds() + SECONDS_IN_PAGE;
        search->started = true;
        run(search);
    } else if (named) {
        search->thread = SDL_CreateThreadWithStackSize(run, "explorer", STACK_SIZE, search);
        search->started = search->thread != NULL;
    }
    if (!search->started) {
        hs_buffer_format(&search->answer, "The explorer cannot be started: %s", SDL_GetError());
    }
    return search->started;
}

void search_cancel(Search *search)
{
    SDL_AtomicSet(&search->cancelled, 1);
}

bool search_is_running(Search *search)
{
    return search->started && SDL_AtomicGet(&search->cancelled) == 0;
}

bool search_finish(Search *search)
{
    if (!search->started || SDL_AtomicGet(&search->done) == 0) {
        return false;
    }
    SDL_WaitThread(search->thread, NULL);
    search->thread = NULL;
    search->started = false;
    return SDL_AtomicGet(&search->cancelled) == 0;
}

void search_free(Search *search)
{
    search_cancel(search);
    SDL_WaitThread(search->thread, NULL);
    hs_buffer_free(&search->config);
    hs_buffer_free(&search->node);
    hs_buffer_free(&search->answer);
    *search = (Search){0};
}
