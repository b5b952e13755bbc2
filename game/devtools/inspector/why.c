#include "game/devtools/inspector/why.h"

#include "program/print.h"

#include <string.h>

enum { MAX_SETTERS = 8 };

// Whose node it is. A config that several entities share counts as the first one's.
static const HsBinding *find_setter(const HearsayWorld *world, const HsFlagUse *use)
{
    if (use->entity != NULL) {
        return hs_find_binding(world, use->entity, use->config->name);
    }
    for (uint32_t i = 0; i < hs_binding_count(world); i++) {
        if (hs_binding_at(world, i)->program == use->config) {
            return hs_binding_at(world, i);
        }
    }
    return NULL;
}

// Looks only so far back, since a menu may hide thousands of options.
static bool is_listed_since(const Inspector *inspector, uint32_t flag, uint32_t first)
{
    uint32_t count = inspector->items.count;
    for (uint32_t i = count; i > first && count - i < MAX_ROWS; i--) {
        if (inspector->items.at[i - 1].kind == ITEM_FLAG && inspector->items.at[i - 1].a == flag) {
            return true;
        }
    }
    return false;
}

// The node's first command that names the flag, else its first of all.
static const char *describe_setting(Inspector *inspector, const HsFlagUse *use, const char *flag)
{
    HsBuffer commands = {0};
    hs_print_commands(use->config, use->config->nodes.at[use->node].commands, "\n", &commands);
    const char *all = hs_buffer_text(&commands);
    const char *from = strstr(all, items_text(inspector, "(%s", flag));
    while (from != NULL && from > all && from[-1] != '\n') {
        from--;
    }
    from = from != NULL ? from : all;
    const char *text = items_text(inspector, "%.*s", (int)strcspn(from, "\n"), from);
    hs_buffer_free(&commands);
    return text;
}

static void add_flag(Inspector *inspector, uint32_t flag)
{
    const HearsayWorld *world = world_of(inspector);
    if (flag == HS_NONE) {
        return;
    }
    const char *name = hs_flag_info(world, flag).name;
    const HsUsage *usage = items_usage(inspector);
    uint32_t setters = hs_count_uses(usage, flag, true);
    bool is_repeat = is_listed_since(inspector, flag, 0);
    uint32_t left = is_repeat ? 0 : SDL_min(setters, MAX_SETTERS);
    const char *aside = setters == 0     ? "no node sets it"
                        : is_repeat      ? "set as above"
                        : setters > left ? items_text(inspector, "%u nodes set it", setters)
                                         : NULL;
    items_add(inspector, (Item){ITEM_FLAG, flag, .depth = 1, .text = name, .aside = aside});
    for (const HsFlagUse *use = hs_first_use(usage, flag); use != NULL && left > 0;
         use = hs_next_use(usage, use)) {
        const HsBinding *binding =
            use->sets && use->config != NULL ? find_setter(world, use) : NULL;
        if (binding != NULL) {
            items_add(inspector, (Item){ITEM_SETTER, binding->number, use->node, .depth = 2,
                                        .aside = describe_setting(inspector, use, name)});
            left--;
        }
    }
}

// Returns false if the filter leaves it out, or an edit has removed it.
static bool add_node(Inspector *inspector, const HsBinding *binding, const char *id, Item item)
{
    item.b = binding != NULL ? hs_names_find(&binding->program->ids, id) : HS_NONE;
    if (item.b == HS_NONE || !(items_match(inspector, id) ||
                               items_match(inspector, hs_node_words(binding->program, item.b)) ||
                               (item.note != NULL && items_match(inspector, item.note)))) {
        return false;
    }
    item.a = binding->number;
    items_add(inspector, item);
    return true;
}

static void add_hidden(Inspector *inspector, const Moment *moment)
{
    const HearsayWorld *world = world_of(inspector);
    const HsBinding *binding = hs_talk_info(world).binding; // It may be in a config that it called.
    if (binding == NULL || strcmp(binding->name, moment->entity) != 0) {
        binding = hs_find_binding(world, moment->entity, NULL);
    }
    const char *heading = moment->kind == HEARSAY_MENU ? "Hidden from this menu"
                          : moment->kind == HEARSAY_END
                              ? items_text(inspector, "Before the end (%s)", moment->node)
                              : items_text(inspector, "Skipped before %s", moment->node);
    if (moment->count > 0) {
        items_add(inspector, (Item){ITEM_HEADING, .text = heading});
    }
    for (size_t i = 0; i < moment->count; i++) {
        const HearsayHidden *hidden = &moment->hidden[i];
        Item item = {ITEM_HIDDEN, .note = items_text(inspector, "%s", hidden->reason),
                     .aside = hidden->disabled ? "disabled" : NULL};
        bool is_listed = add_node(inspector, binding, hidden->node, item);
        for (size_t k = 0; k < hidden->flag_count && is_listed; k++) {
            add_flag(inspector, hs_find_flag(world, hidden->flags[k]));
        }
    }
}

static void add_talk(Inspector *inspector)
{
    HsTalkInfo talk = hs_talk_info(world_of(inspector));
    const HearsayMenu *menu = hs_run_menu(&inspector->recorder->run);
    bool is_talking = hearsay_talking_to(world_of(inspector)) != NULL;
    if (is_talking && talk.line != HS_NONE) {
        items_add(inspector, (Item){ITEM_HEADING, .text = "On screen"});
        add_node(inspector, talk.line_binding, hs_node_id(talk.line_binding->program, talk.line),
                 (Item){ITEM_NODE, .depth = 0});
    }
    for (size_t i = 0; menu != NULL && i < menu->count; i++) {
        add_node(
            inspector, talk.binding, menu->options[i].node,
            (Item){ITEM_NODE, .depth = 1, .aside = menu->options[i].enabled ? NULL : "disabled"});
    }
    for (int i = 0; i < inspector->log.moment_count; i++) {
        add_hidden(inspector, &inspector->log.moments[i]);
    }
    if (!is_talking && inspector->items.count == 0) {
        items_add(inspector, (Item){ITEM_HEADING, .text = "No talk is running"});
        items_add(inspector, (Item){ITEM_REMARK, .note = "Talk to someone, or jump to them from "
                                                         "Cast. Whatever their talk hides or "
                                                         "skips is listed here, with the reason."});
    }
}

static void add_rule_flags(Inspector *inspector, const HsBinding *rule)
{
    for (uint32_t i = 0; i < rule->program->flags.count; i++) {
        add_flag(inspector, hs_flag_of_symbol(world_of(inspector), rule, i));
    }
}

static void add_if_absent(Inspector *inspector, Item item, HsRule rule)
{
    if (!hs_rule_holds(inspector->game->story, rule) &&
        (items_match(inspector, item.text) || items_match(inspector, rule.text))) {
        item.note = items_text(inspector, "presentIf %s", rule.text);
        items_add(inspector, item);
        add_rule_flags(inspector, rule.code);
    }
}

static void add_absent(Inspector *inspector, const HsStoryMap *map)
{
    uint32_t before = inspector->items.count;
    items_add(inspector, (Item){ITEM_HEADING, .text = "Absent from this map"});
    for (uint32_t i = 0; i < map->actors.count; i++) {
        const HsActor *actor = &map->actors.at[i];
        add_if_absent(inspector, (Item){ITEM_ACTOR, map->number, i, .text = actor->name},
                      actor->present_if);
    }
    for (uint32_t i = 0; i < map->doors.count; i++) {
        const HsDoor *door = &map->doors.at[i];
        add_if_absent(inspector, (Item){ITEM_TEXT, i, .text = door->name, .aside = "door"},
                      door->present_if);
    }
    if (inspector->items.count == before + 1) {
        inspector->items.count = before;
    }
}

void why_list(Inspector *inspector)
{
    add_talk(inspector);
    if (hearsay_talking_to(world_of(inspector)) == NULL) {
        add_absent(inspector, inspector->game->story->map);
    }
}
