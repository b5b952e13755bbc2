#include "qa/report/tally.h"

#include "qa/survey.h"
#include "qa/words.h"

static void note_roles(HsPage *page)
{
    const bool *visited = page->input.played->visited;
    for (uint32_t i = 0; i < hs_binding_count(page->world); i++) {
        const HsBinding *binding = hs_binding_at(page->world, i);
        HsChapter *chapter = &page->chapters[binding->program_number];
        if (chapter->entity_count < HS_MOST_ENTITIES_NAMED) {
            chapter->entities[chapter->entity_count] = binding->name;
        }
        chapter->entity_count++;
        for (uint32_t node = 0; visited != NULL && node < binding->program->nodes.count; node++) {
            chapter->marks[node] |= visited[hs_node_cell(binding, node)] ? HS_MARK_SEEN : 0;
        }
    }
    HsActorCursor cursor = {0};
    for (const HsActor *actor; (actor = hs_next_actor(page->input.story, &cursor)) != NULL;) {
        if (actor->config != NULL &&
            page->chapters[hs_program_number(page->world, actor->config)].display_name == NULL) {
            page->chapters[hs_program_number(page->world, actor->config)].display_name =
                actor->display_name;
        }
    }
}

static void note_faults(HsPage *page)
{
    const HsExploration *exploration = page->input.exploration;
    for (uint32_t i = 0; i < exploration->faults.count; i++) {
        const HsFault *fault = &exploration->faults.at[i];
        if (fault->config != NULL) {
            page->chapters[hs_program_number(page->world, fault->config)].marks[fault->node] |=
                HS_MARK_FAULT;
            page->chapters[hs_program_number(page->world, fault->config)].tally.faults++;
        }
    }
    page->total.faults = exploration->faults.count;
}

static void count_node(HsTally *tally, const HsProgram *config, uint32_t node, unsigned marks)
{
    tally->nodes++;
    tally->lines += (config->nodes.at[node].traits & HS_IS_LINE) != 0;
    tally->words += hs_count_words(config, node);
    tally->unreached += (marks & HS_MARKS_NO_ROUTE) != 0;
    tally->seeable += (marks & (HS_MARK_SEEN | HS_MARK_UNSEEN)) != 0;
    tally->seen += (marks & HS_MARK_SEEN) != 0;
}

static void tally_config(HsPage *page, const HsProgram *config, const uint8_t *linked)
{
    const HsExploration *exploration = page->input.exploration;
    HsChapter *chapter = &page->chapters[hs_program_number(page->world, config)];
    for (uint32_t node = 0; node < config->nodes.count; node++) {
        uint8_t *marks = &chapter->marks[node];
        if (hs_node_is(config, node, HS_IS_IMPLIED)) {
            count_node(&chapter->tally, config, node, 0);
            count_node(&page->total, config, node, 0);
            continue;
        }
        if (!hs_was_reached(exploration, config, node)) {
            *marks |= hs_is_unreachable(exploration, config, node) ? HS_MARK_UNREACHED
                                                                   : HS_MARK_NOT_FOUND;
        }
        // A bark leaves no visit, so no save can say whether anyone saw it.
        if (page->input.played->files > 0 && !(*marks & HS_MARK_SEEN) &&
            linked[node] != HS_LINKED_IN_BARK) {
            *marks |= HS_MARK_UNSEEN;
        }
        count_node(&chapter->tally, config, node, *marks);
        count_node(&page->total, config, node, *marks);
    }
}

bool hs_page_tally(HsPage *page)
{
    uint32_t count = hs_program_count(page->world);
    uint8_t **linked = hs_find_linked(page->input.story, NULL, &page->arena);
    page->chapters = hs_arena_alloc(&page->arena, (size_t)count + 1, sizeof *page->chapters);
    page->order = hs_page_sort(page, hs_program_names(page->world));
    if (linked == NULL || page->chapters == NULL || page->order == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        HsChapter *chapter = &page->chapters[i];
        size_t nodes = hs_program_at(page->world, i)->nodes.count;
        chapter->marks = hs_arena_alloc(&page->arena, nodes + 1, sizeof *chapter->marks);
        chapter->entities = hs_arena_alloc(&page->arena, HS_MOST_ENTITIES_NAMED, sizeof(char *));
        if (chapter->marks == NULL || chapter->entities == NULL) {
            return false;
        }
    }
    note_roles(page);
    note_faults(page);
    for (uint32_t i = 0; i < count; i++) {
        tally_config(page, hs_program_at(page->world, i), linked[i]);
    }
    return true;
}
