#include "game/devtools/inspector/state.h"

#include "base/text.h"

#include <string.h>

enum { STATUS_TICKS = 8 * TICKS_PER_SECOND };

void inspector_say(Inspector *inspector, Tone tone, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    hs_buffer_clear(&inspector->status);
    hs_buffer_vformat(&inspector->status, format, args);
    va_end(args);
    inspector->tone = tone;
    inspector->status_ticks = STATUS_TICKS;
}

void inspector_show_tab(Inspector *inspector, Tab tab)
{
    hs_buffer_clear(&inspector->edited);
    inspector->tab = tab;
    inspector->items.count = 0;
    inspector->stale = true;
}

const Item *inspector_selection(const Inspector *inspector)
{
    uint32_t selected = inspector->tabs[inspector->tab].selected;
    return selected < inspector->items.count ? &inspector->items.at[selected] : NULL;
}

void items_add(Inspector *inspector, Item item)
{
    (void)HS_PUSH(NULL, inspector->items, item); // Without memory the list is just shorter.
}

const char *items_text(Inspector *inspector, const char *format, ...)
{
    HsBuffer text = {0};
    va_list args;
    va_start(args, format);
    hs_buffer_vformat(&text, format, args);
    va_end(args);
    const char *kept = hs_arena_string(&inspector->texts, hs_buffer_text(&text));
    hs_buffer_free(&text);
    return kept != NULL ? kept : "";
}

const char *items_filter(const Inspector *inspector)
{
    return hs_buffer_text(&inspector->tabs[inspector->tab].filter);
}

bool text_contains(const char *text, const char *part)
{
    char first[] = {(char)SDL_tolower((unsigned char)part[0]),
                    (char)SDL_toupper((unsigned char)part[0]), '\0'};
    while (part[0] != '\0' && (text = strpbrk(text, first)) != NULL &&
           !hs_begins_with_word(text, part)) {
        text++;
    }
    return text != NULL;
}

bool items_match(const Inspector *inspector, const char *text)
{
    return text_contains(text, items_filter(inspector));
}

const HsUsage *items_usage(Inspector *inspector)
{
    if (inspector->usage.world == NULL) {
        hs_usage_build(&inspector->usage, world_of(inspector));
    }
    return &inspector->usage;
}

const HsActor *item_actor(const Inspector *inspector, const Item *item)
{
    const HsStory *story = inspector->game->story;
    return item->a == HS_NONE ? &story->unplaced.at[item->b]
                              : &story->maps.at[item->a]->actors.at[item->b];
}

const HsBinding *actor_binding(const Inspector *inspector, const HsActor *actor)
{
    return actor->config != NULL
               ? hs_find_binding(world_of(inspector), actor->name, actor->config->name)
               : NULL;
}

const HsBinding *item_binding(const Inspector *inspector, const Item *item)
{
    if (item->kind == ITEM_ACTOR) {
        return actor_binding(inspector, item_actor(inspector, item));
    }
    bool is_node = item->kind >= ITEM_NODE && item->kind <= ITEM_SETTER;
    return is_node ? hs_binding_at(world_of(inspector), item->a) : NULL;
}
