#include "qa/cast.h"

#include "qa/describe.h"
#include "qa/survey.h"

#include <string.h>

// A crowd is cut short in a note, which every one of its lines would repeat.
enum { MOST_VOICES_NAMED = 12 };

typedef struct {
    const HearsayWorld *world;
    const HsProgram *config;
    uint32_t *previous;
    bool *met;
    uint32_t *queue;
    uint32_t head, tail;
} Search;

static const char *said_text(const HsProgram *config, uint32_t node)
{
    const char *words = hs_node_words(config, node);
    return words[0] != '\0' ? words : hs_node_label(config, node);
}

static void meet(Search *search, uint32_t node, uint32_t line)
{
    if (node != HS_NONE && !search->met[node]) {
        search->met[node] = true;
        search->previous[node] = line;
        search->queue[search->tail++] = node;
    }
}

static void meet_list(Search *search, HsList list, uint32_t line)
{
    for (uint32_t i = 0; i < list.count; i++) {
        meet(search, search->config->links.at[list.first + i], line);
    }
}

// Breadth first, so that a menu follows the line that opens it and not one that loops back to it.
static void spread(Search *search)
{
    const HsProgram *config = search->config;
    while (search->head < search->tail) {
        uint32_t node = search->queue[search->head++];
        uint32_t line = said_text(config, node)[0] != '\0' ? node : search->previous[node];
        uint32_t callee = HS_NONE;
        if (hs_called_node(search->world, config, node, &callee) == config) {
            meet(search, callee, line);
        }
        meet_list(search, config->nodes.at[node].next, line);
        meet_list(search, hs_fail_list(config, node), line);
    }
}

static bool open_search(HsCast *cast, const HsProgram *config, Search *search)
{
    size_t count = (size_t)config->nodes.count + 1;
    *search = (Search){.world = cast->world,
                       .config = config,
                       .previous = hs_arena_alloc(&cast->arena, count, sizeof *search->previous),
                       .met = hs_arena_alloc(&cast->arena, count, sizeof *search->met),
                       .queue = hs_arena_alloc(&cast->arena, count, sizeof *search->queue)};
    return search->previous != NULL && search->met != NULL && search->queue != NULL;
}

static uint32_t *find_previous_lines(HsCast *cast, const HsProgram *config)
{
    Search search;
    if (!open_search(cast, config, &search)) {
        return NULL;
    }
    meet(&search, hs_find_id(config, "entry"), HS_NONE);
    meet_list(&search, config->entries, HS_NONE);
    spread(&search);
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        meet(&search, node, HS_NONE);
        spread(&search);
    }
    return search.previous;
}

static bool is_line_of_self(const HsProgram *config, uint32_t node)
{
    return hs_node_is(config, node, HS_IS_LINE) && config->nodes.at[node].speaker == 0;
}

static bool add_once(HsNameList *list, const char *name)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (strcmp(list->at[i], name) == 0) {
            return true;
        }
    }
    return HS_PUSH(NULL, *list, name);
}

static bool credit_actor(HsCast *cast, Search *search, const HsActor *actor)
{
    const HsProgram *yarn = cast->yarn;
    meet(search, actor->entry_node, HS_NONE);
    for (uint32_t node = 0; yarn->has_barks && node < yarn->nodes.count; node++) {
        meet(search, hs_bark_event(yarn, node, actor->entry) != NULL ? node : HS_NONE, HS_NONE);
    }
    spread(search);
    bool good = true;
    for (search->head = 0; search->tail > 0;) {
        uint32_t node = search->queue[--search->tail];
        search->met[node] = false;
        good = good &&
               (!is_line_of_self(yarn, node) || add_once(&cast->yarn_selves[node], actor->name));
    }
    return good;
}

static bool find_yarn_selves(HsCast *cast, const HsStory *story)
{
    const HsProgram *yarn = cast->yarn;
    bool any = false;
    for (uint32_t node = 0; node < yarn->nodes.count; node++) {
        any |= is_line_of_self(yarn, node);
    }
    if (!any) {
        return true;
    }
    Search search;
    cast->yarn_selves = hs_arena_alloc(&cast->arena, yarn->nodes.count, sizeof *cast->yarn_selves);
    bool good = cast->yarn_selves != NULL && open_search(cast, yarn, &search);
    HsActorCursor cursor = {0};
    for (const HsActor *actor; good && (actor = hs_next_actor(story, &cursor)) != NULL;) {
        good = actor->config != yarn || credit_actor(cast, &search, actor);
    }
    return good;
}

bool hs_cast_build(HsCast *cast, const HsStory *story)
{
    const HearsayWorld *world = story->world;
    *cast = (HsCast){.world = world, .yarn = story->yarn};
    size_t count = (size_t)hs_program_count(world) + 1;
    cast->entities = hs_arena_alloc(&cast->arena, count, sizeof *cast->entities);
    cast->previous = hs_arena_alloc(&cast->arena, count, sizeof *cast->previous);
    bool good = cast->entities != NULL && cast->previous != NULL;
    for (uint32_t i = 0; good && i < hs_binding_count(world); i++) {
        const HsBinding *binding = hs_binding_at(world, i);
        good = hs_names_add(&cast->entities[binding->program_number], binding->name) != HS_NONE;
    }
    for (uint32_t i = 0; good && i < hs_program_count(world); i++) {
        cast->previous[i] = find_previous_lines(cast, hs_program_at(world, i));
        good = cast->previous[i] != NULL;
    }
    return good && (cast->yarn == NULL || find_yarn_selves(cast, story));
}

void hs_cast_free(HsCast *cast)
{
    for (uint32_t i = 0; cast->yarn_selves != NULL && i < cast->yarn->nodes.count; i++) {
        hs_free(NULL, (void *)cast->yarn_selves[i].at);
    }
    for (uint32_t i = 0; cast->entities != NULL && i < hs_program_count(cast->world); i++) {
        hs_names_free(&cast->entities[i]);
    }
    hs_arena_free(&cast->arena);
}

HsVoices hs_voices(const HsCast *cast, const HsProgram *config, uint32_t node)
{
    const HsNames *entities = &cast->entities[hs_program_number(cast->world, config)];
    uint32_t speaker = config->nodes.at[node].speaker;
    if (speaker != 0) {
        return (HsVoices){&config->strings.list.at[speaker], 1};
    }
    if (config == cast->yarn && cast->yarn_selves != NULL && cast->yarn_selves[node].count > 0) {
        return (HsVoices){cast->yarn_selves[node].at, cast->yarn_selves[node].count};
    }
    return entities->list.count > 0 ? (HsVoices){entities->list.at, entities->list.count}
                                    : (HsVoices){&config->name, 1};
}

void hs_put_voices(const HsCast *cast, const HsProgram *config, uint32_t node, HsBuffer *out)
{
    HsVoices voices = hs_voices(cast, config, node);
    for (uint32_t i = 0; i < voices.count && i < MOST_VOICES_NAMED; i++) {
        hs_buffer_format(out, "%s%s", i > 0 ? ", " : "", voices.names[i]);
    }
    if (voices.count > MOST_VOICES_NAMED) {
        hs_buffer_format(out, " and %u more", voices.count - MOST_VOICES_NAMED);
    }
}

void hs_put_previous_line(const HsCast *cast, const HsProgram *config, uint32_t node, HsBuffer *out)
{
    uint32_t line = cast->previous[hs_program_number(cast->world, config)][node];
    if (line == HS_NONE) {
        return;
    }
    const char *text = said_text(config, line);
    if (!hs_node_is(config, line, HS_NAMES_SPEAKER) || strchr(text, ':') == NULL) {
        hs_put_voices(cast, config, line, out);
        hs_buffer_put(out, ": ");
    }
    hs_buffer_put(out, text);
}
