// Keeps what the searches find, each thing with the shortest route known to it.
#include "dialogue/print.h"
#include "qa/explore/explorer.h"
#include "replay/route.h"

#include <string.h>

void *hs_explorer_alloc(HsExplorer *explorer, size_t count, size_t size)
{
    void *memory = hs_arena_alloc(&explorer->arena, count, size);
    explorer->failed |= memory == NULL;
    return memory;
}

// The text's lasting copy, and its number in `names`. It frees the buffer.
static const char *keep_text(HsExplorer *explorer, HsNames *names, HsBuffer *text, uint32_t *number)
{
    *number = text->failed ? HS_NONE : hs_names_add(names, hs_buffer_text(text));
    hs_buffer_free(text);
    explorer->failed |= *number == HS_NONE;
    return *number != HS_NONE ? names->list.at[*number] : "";
}

// ---- Trails ----

static void write_host_command(HsBuffer *out, const HsHostFlag *flag, uint32_t index)
{
    HearsayValue value = flag->values.at[index];
    hs_buffer_put(out, value.type == HEARSAY_BOOL  ? "SETBOOL("
                       : value.type == HEARSAY_INT ? "SETINT("
                                                   : "SETSTR(");
    hs_print_name(flag->name, out);
    hs_buffer_put(out, ", ");
    hs_print_value(value, out);
    hs_buffer_char(out, ')');
}

static const char *describe_move(HsExplorer *explorer, HsMove move)
{
    HsBuffer command = {0};
    HsStep step = {.kind = HS_STEP_CHOOSE, .dice = move.dice};
    if (move.kind == HS_MOVE_TALK) {
        const HsThread *thread = &explorer->threads.at[move.index];
        const HsActor *actor = explorer->speakers.at[thread->speaker].actor;
        step = (HsStep){.kind = HS_STEP_TALK, .name = actor->name};
        step.detail =
            thread->node != actor->entry_node ? hs_node_id(actor->config, thread->node) : NULL;
    } else if (move.kind == HS_MOVE_DOOR) {
        step = (HsStep){.kind = HS_STEP_DOOR, .name = ((const HsDoor *)move.subject)->name};
    } else if (move.kind == HS_MOVE_SET) {
        write_host_command(&command, move.subject, move.index);
        step = (HsStep){.kind = HS_STEP_DO, .name = hs_buffer_text(&command)};
    } else {
        step.name = hs_node_id(move.subject, move.index);
    }
    HsBuffer text = {.failed = command.failed};
    hs_step_write(&text, &step);
    hs_buffer_free(&command);
    uint32_t number = 0;
    return keep_text(explorer, &explorer->steps, &text, &number);
}

static uint32_t add_trail(HsExplorer *explorer, uint32_t parent, const char *step, HsNodeRef last)
{
    HsTrail before = explorer->trails.at[parent];
    PUSH(explorer, explorer->trails,
         (HsTrail){parent, before.length + 1, step, last.config != NULL ? last : before.last});
    return explorer->trails.count - 1;
}

uint32_t hs_extend_trail(HsExplorer *explorer, uint32_t trail, HsMove move, HsNodeRef last)
{
    return move.kind == HS_MOVE_NONE
               ? trail
               : add_trail(explorer, trail, describe_move(explorer, move), last);
}

static HsSteps list_steps(HsExplorer *explorer, uint32_t trail)
{
    uint32_t count = explorer->trails.at[trail].length;
    const char **steps = hs_explorer_alloc(explorer, count, sizeof *steps);
    for (uint32_t i = count; steps != NULL && i > 0; trail = explorer->trails.at[trail].parent) {
        steps[--i] = explorer->trails.at[trail].step;
    }
    return (HsSteps){steps, steps != NULL ? count : 0};
}

uint32_t hs_join_trails(HsExplorer *explorer, uint32_t first, uint32_t second)
{
    HsSteps steps = list_steps(explorer, second);
    for (uint32_t i = 0; i < steps.count; i++) {
        first = add_trail(explorer, first, steps.steps[i], explorer->trails.at[second].last);
    }
    return first;
}

// ---- Nodes, endings and faults ----

void hs_sight(HsExplorer *explorer, HsSight sight, HsNodeRef at, const char *detail)
{
    uint8_t *seen = &explorer->seen[hs_node_index(explorer, at)];
    if ((*seen & sight) == 0 && explorer->watching) {
        *seen |= (uint8_t)sight;
        detail = detail != NULL ? hs_arena_string(&explorer->arena, detail) : "";
        explorer->failed |= detail == NULL;
        PUSH(explorer, explorer->sightings,
             (HsSighting){sight, at, explorer->state, explorer->move, detail});
    }
}

static void note_entry(void *user, const HsRole *role, uint32_t node)
{
    HsExplorer *explorer = user;
    explorer->last = (HsNodeRef){role->config, node};
    if ((explorer->seen[hs_node_index(explorer, explorer->last)] & HS_SAW_NODE) == 0) {
        hs_sight(explorer, HS_SAW_NODE, explorer->last, NULL);
    }
}

void hs_add_fault(HsExplorer *explorer, HsFault fault, uint32_t trail)
{
    HsExploration *result = explorer->result;
    HsBuffer key = {0};
    hs_buffer_format(&key, "%d %u %s", (int)fault.kind,
                     fault.config != NULL
                         ? hs_node_index(explorer, (HsNodeRef){fault.config, fault.node})
                         : HS_NONE,
                     fault.rule != NULL ? fault.rule : "");
    uint32_t number = 0;
    keep_text(explorer, &explorer->fault_keys, &key, &number);
    fault.route.count = UINT32_MAX;
    if (number == result->faults.count) {
        PUSH(explorer, result->faults, fault);
    }
    if (!explorer->failed &&
        explorer->trails.at[trail].length < result->faults.at[number].route.count) {
        fault.route = list_steps(explorer, trail);
        result->faults.at[number] = fault;
    }
}

static void add_ending(HsExplorer *explorer, const char *name, uint32_t trail)
{
    HsExploration *result = explorer->result;
    uint32_t number = hs_names_add(&explorer->ending_names, name);
    explorer->failed |= number == HS_NONE;
    if (number == result->endings.count) {
        PUSH(explorer, result->endings, (HsEndingRoute){name, {NULL, UINT32_MAX}});
    }
    if (!explorer->failed &&
        explorer->trails.at[trail].length < result->endings.at[number].route.count) {
        result->endings.at[number].route = list_steps(explorer, trail);
    }
}

void hs_keep_sighting(HsExplorer *explorer, const HsSighting *sighting, uint32_t trail)
{
    uint32_t *reached = &explorer->reached[hs_node_index(explorer, sighting->at)];
    bool is_error = sighting->sight == HS_SAW_ERROR;
    if (explorer->failed) {
        return;
    }
    if (sighting->sight == HS_SAW_ENDING) {
        add_ending(explorer, sighting->detail, trail);
    } else if (sighting->sight != HS_SAW_NODE) {
        hs_add_fault(explorer,
                     (HsFault){.kind = is_error ? HS_FAULT_ERROR : HS_FAULT_DEAD_END,
                               .config = sighting->at.config,
                               .node = sighting->at.node,
                               .detail = is_error ? sighting->detail : NULL},
                     trail);
    } else if (*reached == 0 ||
               explorer->trails.at[trail].length < explorer->trails.at[*reached - 1].length) {
        explorer->result->reached_count += *reached == 0;
        *reached = trail + 1;
    }
}

bool hs_was_reached(const HsExploration *result, const HsConfig *config, uint32_t node)
{
    const HsExplorer *explorer = result->explorer;
    return explorer->reached[hs_node_index(explorer, (HsNodeRef){config, node})] != 0;
}

bool hs_route_to(HsExploration *result, const HsConfig *config, uint32_t node, HsSteps *route)
{
    HsExplorer *explorer = result->explorer;
    uint32_t reached = explorer->reached[hs_node_index(explorer, (HsNodeRef){config, node})];
    *route = reached != 0 ? list_steps(explorer, reached - 1) : (HsSteps){0};
    return route->steps != NULL;
}

const char *hs_fault_name(HsFaultKind kind)
{
    static const char *const names[] = {"dead-end", "error", "trap", "soft-lock", "broken-rule"};
    return names[kind];
}

const char *hs_fault_meaning(HsFaultKind kind)
{
    static const char *const meanings[] = {
        "The talk breaks off: everything that could follow is hidden or disabled.",
        "The talk stops with an error.",
        "Whatever the player picks from this menu, the talk never ends.",
        "From here on, no ending can be reached.", "An 'always' rule is false after this."};
    return meanings[kind];
}

// ---- Beginning and ending ----

static void assume(HsExplorer *explorer, const char *before, const char *name, const char *after)
{
    HsBuffer text = {0};
    hs_buffer_format(&text, "%s '%s'%s", before, name, after);
    uint32_t known = explorer->steps.list.count;
    uint32_t number = 0;
    const char *kept = keep_text(explorer, &explorer->steps, &text, &number);
    if (number == known) {
        PUSH(explorer, explorer->result->assumes, kept);
    }
}

static void list_assumptions(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < explorer->speakers.count; i++) {
        const HsActor *actor = explorer->speakers.at[i].actor;
        if (actor->map != NULL && actor->trigger == HS_TRIGGER_RANGE) {
            assume(explorer, "the hero can avoid the range trigger of", actor->name, "");
        }
        if (actor->map != NULL && actor->behaviour == HS_CHASE) {
            assume(explorer, "the hero can avoid", actor->name, ", who gives chase");
        }
    }
    for (uint32_t i = 0; i < explorer->story->host_flags.count; i++) {
        assume(explorer, "the host sets", explorer->story->host_flags.at[i].name,
               " of hostFlags when needed");
    }
}

HsExplorer *hs_begin_exploring(HsStory *story, const HsExploreOptions *options,
                               HsExploration *result)
{
    HsExplorer *explorer = hs_alloc(NULL, 1, sizeof *explorer);
    *result = (HsExploration){.explorer = explorer};
    if (explorer == NULL) {
        return NULL;
    }
    HearsayWorld *world = story->world;
    *explorer = (HsExplorer){.story = story, .world = world, .result = result};
    explorer->options = options != NULL ? *options : explorer->options;
    hs_story_new_game(story, story->options.seed);
    world->talk.unheard = true;
    world->on_enter = note_entry;
    world->on_enter_user = explorer;
    explorer->first_node = hs_explorer_alloc(explorer, world->configs.count, sizeof(uint32_t));
    for (uint32_t i = 0; explorer->first_node != NULL && i < world->configs.count; i++) {
        explorer->first_node[i] = result->node_count;
        result->node_count += world->configs.at[i]->nodes.count;
    }
    explorer->seen = hs_explorer_alloc(explorer, result->node_count, sizeof *explorer->seen);
    explorer->reached = hs_explorer_alloc(explorer, result->node_count, sizeof *explorer->reached);
    PUSH(explorer, explorer->trails, (HsTrail){0});
    if (!explorer->failed) {
        hs_gather_cast(explorer);
        list_assumptions(explorer);
    }
    return explorer;
}

bool hs_end_exploring(HsExplorer *explorer)
{
    explorer->world->on_enter = NULL;
    explorer->world->talk.unheard = false;
    explorer->world->keep_undo = false;
    hs_story_new_game(explorer->story, explorer->story->options.seed);
    return !explorer->failed;
}

static void free_explorer(HsExplorer *explorer)
{
    for (uint32_t i = 0; i < explorer->speakers.count; i++) {
        hs_free(NULL, explorer->speakers.at[i].listeners.at);
    }
    for (uint32_t i = 0; i < explorer->threads.count; i++) {
        hs_free(NULL, explorer->threads.at[i].nodes.at);
        hs_free(NULL, explorer->threads.at[i].reads.at);
        hs_free(NULL, explorer->threads.at[i].writes.at);
    }
    for (uint32_t i = 0; i < explorer->parts.count; i++) {
        hs_free(NULL, explorer->parts.at[i].threads.at);
        hs_free(NULL, explorer->parts.at[i].variables.at);
        hs_free(NULL, explorer->parts.at[i].soft_locks.at);
    }
    hs_names_free(&explorer->steps);
    hs_names_free(&explorer->fault_keys);
    hs_names_free(&explorer->ending_names);
    hs_arena_free(&explorer->arena);
    void *blocks[] = {explorer->speakers.at, explorer->speaker_of.at,
                      explorer->threads.at,  explorer->walk_reads.at,
                      explorer->parts.at,    explorer->sightings.at,
                      explorer->trails.at,   explorer};
    for (size_t i = 0; i < HS_COUNT(blocks); i++) {
        hs_free(NULL, blocks[i]);
    }
}

void hs_exploration_free(HsExploration *result)
{
    if (result->explorer != NULL) {
        free_explorer(result->explorer);
    }
    hs_free(NULL, (void *)result->assumes.at);
    hs_free(NULL, result->endings.at);
    hs_free(NULL, result->faults.at);
    *result = (HsExploration){0};
}
