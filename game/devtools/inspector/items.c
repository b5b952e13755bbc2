#include "game/devtools/inspector/items.h"

#include "game/devtools/inspector/why.h"

#include <stdlib.h>
#include <string.h>

enum { RECENT_ROWS = 5, LONGEST_STEP = 300 };

static void add_heading(Inspector *inspector, const char *text)
{
    items_add(inspector, (Item){ITEM_HEADING, .text = text});
}

static void add_remark(Inspector *inspector, const char *text)
{
    items_add(inspector, (Item){ITEM_REMARK, .note = text});
}

// All who speak Yarn share its nodes, which are listed once, under the first character to match.
static bool is_listed_elsewhere(const Inspector *inspector, const HsBinding *binding)
{
    if (!binding->program->shares_visits) {
        return false;
    }
    for (uint32_t i = 0; i < inspector->items.count; i++) {
        const HsBinding *listed = item_binding(inspector, &inspector->items.at[i]);
        if (listed != NULL && listed->program == binding->program) {
            return true;
        }
    }
    return hs_find_character(inspector->game->story, binding->name) == NULL;
}

// "marta/ask" finds by entity and id. Any other text is looked for in both, and in the words.
static void add_nodes(Inspector *inspector, const HsBinding *binding, bool only_visited)
{
    const HsProgram *config = binding->program;
    const char *filter = items_filter(inspector);
    const char *slash = strrchr(filter, '/');
    bool by_name =
        slash != NULL &&
        text_contains(binding->name, items_text(inspector, "%.*s", (int)(slash - filter), filter));
    bool whole = text_contains(binding->name, filter);
    if (is_listed_elsewhere(inspector, binding)) {
        return;
    }
    for (uint32_t i = 0; i < config->nodes.count; i++) {
        bool wanted =
            only_visited
                ? hs_cell_at(world_of(inspector), hs_node_cell(binding, i)).value > 0
                : !inspector->only_unseen || !coverage_has(&inspector->coverage, binding, i);
        if (wanted && !hs_node_is(config, i, HS_IS_IMPLIED) &&
            (whole || text_contains(hs_node_id(config, i), by_name ? slash + 1 : filter) ||
             (!only_visited && (text_contains(hs_node_words(config, i), filter) ||
                                text_contains(hs_node_label(config, i), filter))))) {
            items_add(inspector, (Item){ITEM_NODE, binding->number, i, .depth = 0});
        }
    }
}

// ---- Flags ----

// It is always as tall, so that an edit does not move the list under the pointer.
static void list_changes(Inspector *inspector)
{
    const HearsayWorld *world = world_of(inspector);
    int rows = inspector->panel.list.h > 4 * RECENT_ROWS * ROW_HEIGHT ? RECENT_ROWS : 2;
    int shown = 0;
    add_heading(inspector, "Latest changes");
    for (int i = 0; i < inspector->log.change_count && shown < rows; i++) {
        uint32_t flag = hs_find_flag(world, hs_buffer_text(&inspector->log.changes[i].flag));
        if (flag != HS_NONE && hs_flag_info(world, flag).type != HEARSAY_NONE) {
            items_add(inspector, (Item){ITEM_CHANGE, flag, (uint32_t)i, .depth = 0});
            shown++;
        }
    }
    for (; shown < rows; shown++) {
        items_add(inspector, (Item){ITEM_REMARK, .aside = shown == 0 ? "None yet." : NULL});
    }
}

static int by_text(const void *a, const void *b)
{
    return strcmp(((const Item *)a)->text, ((const Item *)b)->text);
}

static void list_flags(Inspector *inspector)
{
    const HearsayWorld *world = world_of(inspector);
    const char *filter = items_filter(inspector);
    if (filter[0] == '\0') {
        list_changes(inspector);
    }
    add_heading(inspector, "Flags");
    uint32_t first = inspector->items.count;
    for (uint32_t i = 0; i < hs_flag_count(world); i++) {
        const char *name = hs_flag_info(world, i).name;
        if (hs_flag_info(world, i).type != HEARSAY_NONE && text_contains(name, filter)) {
            items_add(inspector, (Item){ITEM_FLAG, i, .text = name});
        }
    }
    if (inspector->items.count > first) {
        qsort(inspector->items.at + first, inspector->items.count - first, sizeof(Item), by_text);
    }
    if (filter[0] != '\0' && hearsay_get(world, filter).type == HEARSAY_NONE) {
        for (uint32_t type = HEARSAY_BOOL; type <= HEARSAY_STRING; type++) {
            items_add(inspector, (Item){ITEM_NEW_FLAG, type, .text = filter});
        }
    }
    add_heading(inspector, "Visits");
    for (uint32_t i = 0; i < hs_binding_count(world); i++) {
        add_nodes(inspector, hs_binding_at(world, i), true);
    }
}

// ---- Lines ----

static void add_share(Inspector *inspector, const char *name, Share share)
{
    items_add(inspector, (Item){ITEM_HEADING, share.seen, share.lines, .text = name});
}

// Whoever was picked or last talked to, else whoever is at hand.
static const HsBinding *find_subject(const Inspector *inspector)
{
    const HearsayWorld *world = world_of(inspector);
    const HsBinding *binding = hs_find_binding(world, hs_buffer_text(&inspector->subject),
                                               hs_buffer_text(&inspector->subject_config));
    const Body *near = inspector->game->playing ? hero_nearest(&inspector->game->hero) : NULL;
    return binding != NULL || near == NULL ? binding : actor_binding(inspector, near->actor);
}

static void list_lines_of(Inspector *inspector, const HsBinding *binding, bool even_if_none)
{
    uint32_t before = inspector->items.count;
    add_share(inspector, hs_visitor_name(world_of(inspector), binding),
              coverage_share(&inspector->coverage, binding));
    add_nodes(inspector, binding, false);
    if (inspector->items.count == before + 1 && !even_if_none) {
        inspector->items.count = before;
    }
}

static void list_lines(Inspector *inspector)
{
    const HearsayWorld *world = world_of(inspector);
    const HsBinding *subject = find_subject(inspector);
    bool is_search = items_filter(inspector)[0] != '\0';
    if (!is_search) {
        items_add(inspector, (Item){ITEM_UNSEEN, .text = "Only lines that were never seen"});
    }
    if (subject != NULL) {
        list_lines_of(inspector, subject, !is_search);
    }
    for (uint32_t i = 0; i < hs_binding_count(world) && (is_search || subject == NULL); i++) {
        if (hs_binding_at(world, i) != subject) {
            list_lines_of(inspector, hs_binding_at(world, i), false);
        }
    }
}

// ---- Cast ----

static void list_actors(Inspector *inspector, uint32_t map, const HsActor *actors, uint32_t count,
                        bool all)
{
    for (uint32_t i = 0; i < count; i++) {
        const char *shown_as = actors[i].display_name != NULL ? actors[i].display_name : "";
        if (all || items_match(inspector, actors[i].name) || items_match(inspector, shown_as)) {
            Share share =
                coverage_share(&inspector->coverage, actor_binding(inspector, &actors[i]));
            const char *seen = items_text(inspector, "%u/%u", share.seen, share.lines);
            items_add(inspector, (Item){ITEM_ACTOR, map, i, .depth = map != HS_NONE && all,
                                        .aside = share.lines > 0 ? seen : NULL});
        }
    }
}

static void list_cast(Inspector *inspector)
{
    const HsStory *story = inspector->game->story;
    Share total = {0};
    for (uint32_t i = 0; i < hs_binding_count(story->world); i++) {
        const HsBinding *binding = hs_binding_at(story->world, i);
        // All who speak Yarn share its lines, which count once.
        Share share = coverage_share(&inspector->coverage, binding->borrows ? NULL : binding);
        total = (Share){total.seen + share.seen, total.lines + share.lines};
    }
    add_share(inspector, "The story", total);
    for (uint32_t i = 0; i < story->maps.count; i++) {
        const HsStoryMap *map = story->maps.at[i];
        bool all = map->name[0] != '\0' && items_match(inspector, map->name);
        if (all) {
            items_add(inspector, (Item){ITEM_MAP, i, .text = map->name});
        }
        list_actors(inspector, i, map->actors.at, map->actors.count, all);
    }
    list_actors(inspector, HS_NONE, story->unplaced.at, story->unplaced.count, false);
}

// ---- Group ----

static void list_group(Inspector *inspector)
{
    const HearsayWorld *world = world_of(inspector);
    const char *partner = hearsay_talking_to(world);
    const char *name = NULL;
    add_heading(inspector, "Registered now");
    for (uint32_t i = 0; (name = hearsay_observer(world, i)) != NULL; i++) {
        bool talks = partner != NULL && (!strcmp(name, partner) || !strcmp(name, HEARSAY_HERO));
        if (items_match(inspector, name)) {
            items_add(inspector, (Item){ITEM_TEXT, i, .text = name,
                                        .aside = talks ? "in the talk" : "listening"});
        }
    }
    add_heading(inspector, "Messages, newest first");
    for (int i = 0; i < inspector->log.message_count; i++) {
        const Message *message = &inspector->log.messages[i];
        const char *text = items_text(inspector, "%s", hs_buffer_text(&message->text));
        const char *way = items_text(inspector, "%s → %s", hs_buffer_text(&message->sender),
                                     hs_buffer_text(&message->receivers));
        if (items_match(inspector, text) || items_match(inspector, way)) {
            items_add(inspector, (Item){ITEM_TEXT, (uint32_t)i, 1, .text = text, .aside = way});
        }
    }
}

// ---- Run ----

static void list_run(Inspector *inspector)
{
    const HsBuffer *route = &inspector->recorder->run.route;
    const HsBuffer *files[] = {&inspector->route_file, &inspector->coverage.path};
    for (size_t i = 0; i < HS_COUNT(files); i++) {
        if (files[i]->length > 0 && items_filter(inspector)[0] == '\0') {
            add_heading(inspector, i == 0 ? "Last route saved" : "Coverage is kept in");
            add_remark(inspector, items_text(inspector, "%s", files[i]->text));
        }
    }
    add_heading(inspector, "Steps, newest first");
    uint32_t number = 0;
    for (size_t i = 0; i < route->length; i++) {
        number += route->text[i] == '\n';
    }
    for (size_t end = route->length; end > 0; number--) {
        size_t start = end - 1;
        while (start > 0 && route->text[start - 1] != '\n') {
            start--;
        }
        int length = (int)SDL_min(end - 1 - start, LONGEST_STEP);
        const char *step = items_text(inspector, "%.*s", length, route->text + start);
        if (items_match(inspector, step)) {
            items_add(inspector, (Item){ITEM_STEP, (uint32_t)start, number, .text = step});
        }
        end = start;
    }
}

// ---- Any tab ----

static bool is_same(const Item *a, const Item *b)
{
    return a->kind == b->kind && a->a == b->a && a->b == b->b;
}

// The item like `old` that is nearest to `near`; failing that, the nearest that can be selected.
static uint32_t find_selection(const Inspector *inspector, const Item *old, uint32_t near)
{
    uint32_t count = inspector->items.count;
    uint32_t found = HS_NONE;
    near = near < count ? near : near == HS_NONE ? 0 : count - 1;
    for (uint32_t distance = 0; distance < count; distance++) {
        const uint32_t sides[] = {near + distance, near - distance};
        for (size_t i = 0; i < HS_COUNT(sides); i++) {
            const Item *item = sides[i] < count ? &inspector->items.at[sides[i]] : NULL;
            if (item != NULL && item->kind > ITEM_REMARK) {
                if (old->kind == ITEM_HEADING || is_same(item, old)) {
                    return sides[i];
                }
                found = found == HS_NONE ? sides[i] : found;
            }
        }
    }
    return found;
}

void items_list(Inspector *inspector)
{
    static void (*const listers[TAB_COUNT])(Inspector *) = {why_list,  list_flags, list_lines,
                                                            list_cast, list_group, list_run};
    TabState *tab = &inspector->tabs[inspector->tab];
    const Item *selection = inspector_selection(inspector);
    Item old = selection != NULL ? *selection : (Item){ITEM_HEADING, .depth = 0};
    inspector->stale = false;
    inspector->items.count = 0;
    hs_arena_free(&inspector->texts);
    listers[inspector->tab](inspector);
    tab->selected = find_selection(inspector, &old, tab->selected);
    if (tab->selected == HS_NONE && tab->filter.length > 0) {
        add_remark(inspector, "Nothing matches. Esc clears the filter.");
    }
}
