// state.h: the inspector's state, which all its files share.
//
// A tab is a list of items, which are small and are listed again only when something has happened.
// Only those in view are put into words, so a list of 100,000 nodes scrolls like a list of ten.
#ifndef GAME_INSPECTOR_STATE_H
#define GAME_INSPECTOR_STATE_H

#include "game/devtools/inspector/coverage.h"
#include "game/devtools/inspector/log.h"
#include "game/devtools/inspector/search.h"
#include "game/devtools/reload.h"
#include "game/devtools/route_player.h"
#include "qa/usage.h"

typedef enum { TAB_WHY, TAB_FLAGS, TAB_LINES, TAB_CAST, TAB_GROUP, TAB_RUN, TAB_COUNT } Tab;

typedef enum {
    ITEM_HEADING, // It cannot be selected. a of b is drawn as a bar.
    ITEM_REMARK,  // Nor can this.
    ITEM_TEXT,
    ITEM_FLAG,     // a: the flag.
    ITEM_CHANGE,   // a: the flag; b: the log's change.
    ITEM_NEW_FLAG, // a: its type. The filter is its name.
    ITEM_NODE,     // a: the binding; b: the node.
    ITEM_HIDDEN,   // Likewise.
    ITEM_SETTER,   // Likewise.
    ITEM_ACTOR,    // a: the map, or HS_NONE; b: the actor.
    ITEM_MAP,      // a: the map.
    ITEM_UNSEEN,   // The switch that leaves out lines which have been seen.
    ITEM_STEP,     // a: where it begins in the route; b: its number.
} ItemKind;

typedef struct {
    ItemKind kind;
    uint32_t a, b;
    int depth;
    const char *text, *aside, *note; // Any may be NULL.
} Item;

// An item in words: a mark, a name, an aside, a value at the right, and a note wrapped below.
typedef struct {
    uint32_t index;
    SDL_Rect rect;
    bool has_mark;
    Mark mark;
    SDL_Color mark_colour, name_colour, value_colour, note_colour;
    HsBuffer name, aside, value, note;
} ItemRow;

// The first three act on the selected item.
typedef enum {
    BUTTON_FIRST,
    BUTTON_SECOND,
    BUTTON_THIRD,
    BUTTON_REWIND,
    BUTTON_ROLL,
    BUTTON_SAVE,
    BUTTON_COUNT,
} Button;

enum { MAX_ROWS = 128, MAX_NOTE_LINES = 6, ROW_HEIGHT = LINE + 2, PANEL_PAD = 8, INDENT = 14 };

// Where everything is, on the inspector's own canvas, whose pixels are smaller than the game's.
typedef struct {
    HsCanvas canvas;
    SDL_Rect frame, tabs[TAB_COUNT], close, field, list, bar, detail, buttons[BUTTON_COUNT], hint;
    ItemRow rows[MAX_ROWS];
    int row_count;
    HsBuffer detail_text;
    HsLayout layout; // Scratch.
    SDL_Point pointer;
    bool dragging; // The scroll bar.
} Panel;

typedef struct {
    HsBuffer filter;
    uint32_t selected, first; // `selected` is HS_NONE until there is something to select.
} TabState;

typedef enum { TONE_PLAIN, TONE_GOOD, TONE_BAD } Tone;

// On the way to a line.
typedef struct {
    Search search;
    bool following, arrived;
    int exit_code;  // The game's, which a tester's trip must not change.
    HsSound *sound; // Put aside meanwhile.
} Trip;

typedef struct Inspector {
    Game *game;
    Recorder *recorder;
    RoutePlayer *player;
    Reload *reload;
    bool open, has_keys;
    bool stale;   // The items must be listed again.
    bool follows; // The selection has moved, and must be scrolled into view.
    Tab tab;
    TabState tabs[TAB_COUNT];
    HS_ARRAY(Item) items;
    HsArena texts; // Of the items.
    Panel panel;

    HsBuffer edited, entry; // The name of the flag being typed in, if any, and its text so far.
    HearsayType entry_type;
    bool entry_is_fresh; // Typing replaces it.
    HsBuffer status;
    Tone tone;
    int status_ticks; // Left.

    HsBuffer subject, subject_config; // Whose lines are listed.
    bool only_unseen;
    HsUsage usage; // Built when it is first needed.
    Log log;
    Coverage coverage;
    Trip trip;
    HsBuffer route_file; // The last one saved.

    // As they were a tick ago.
    uint64_t known_version;
    size_t known_route_length;
    uint32_t known_reloads, known_group_size;
} Inspector;

static inline HearsayWorld *world_of(const Inspector *inspector)
{
    return inspector->game->story->world;
}

// Shows a message for a while, even if the panel is closed.
void inspector_say(Inspector *inspector, Tone tone, const char *format, ...) HS_PRINTF(3, 4);
void inspector_show_tab(Inspector *inspector, Tab tab);
// NULL if there is none.
const Item *inspector_selection(const Inspector *inspector);

void items_add(Inspector *inspector, Item item);
// A text that lasts as long as the items.
const char *items_text(Inspector *inspector, const char *format, ...) HS_PRINTF(2, 3);
const char *items_filter(const Inspector *inspector);
// Whether `part` is in `text`, in any letter case.
bool text_contains(const char *text, const char *part);
// Whether the tab's filter is in `text`.
bool items_match(const Inspector *inspector, const char *text);
const HsUsage *items_usage(Inspector *inspector);
const HsActor *item_actor(const Inspector *inspector, const Item *item);
// NULL if the actor cannot talk.
const HsBinding *actor_binding(const Inspector *inspector, const HsActor *actor);
// NULL unless the item is a node, or an actor who can talk.
const HsBinding *item_binding(const Inspector *inspector, const Item *item);

#endif
