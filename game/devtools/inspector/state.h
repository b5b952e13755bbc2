// parts.h: what the inspector's files share.
//
// A tab is a list of items, which are small and are listed again only when something has happened.
// Only those in view are put into words, so a list of 100,000 nodes scrolls like a list of ten.
#ifndef GAME_INSPECTOR_PARTS_H
#define GAME_INSPECTOR_PARTS_H

#include "game/devtools/inspector/coverage.h"
#include "game/devtools/inspector/inspector.h"
#include "game/devtools/inspector/log.h"
#include "game/devtools/inspector/search.h"
#include "qa/usage.h"

typedef enum { TAB_WHY, TAB_FLAGS, TAB_LINES, TAB_CAST, TAB_GROUP, TAB_RUN, TAB_COUNT } Tab;

typedef enum {
    ITEM_HEADING, // It cannot be selected. a of b is drawn as a bar.
    ITEM_REMARK,  // Nor can this.
    ITEM_TEXT,
    ITEM_FLAG,     // a: the flag.
    ITEM_CHANGE,   // a: the flag; b: the log's change.
    ITEM_NEW_FLAG, // a: its type. The filter is its name.
    ITEM_NODE,     // a: the role; b: the node.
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
    int ticks_left; // Of those that may be run within this one.
    int exit_code;  // The route player's, which a tester's trip must not change.
    HsSound *sound; // Put aside meanwhile.
} Trip;

typedef struct Inspector {
    Game *game;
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

static inline void set_text(HsBuffer *buffer, const char *text)
{
    hs_buffer_clear(buffer);
    hs_buffer_put(buffer, text);
}

// ---- inspector.c ----

// Shows a message for a while, even if the panel is closed.
void inspector_say(Inspector *inspector, Tone tone, const char *format, ...) HS_PRINTF(3, 4);
void inspector_show_tab(Inspector *inspector, Tab tab);
// NULL if there is none.
const Item *inspector_selection(const Inspector *inspector);

// ---- controls.c ----

void controls_update(Inspector *inspector, HsActions *actions);

// ---- items.c and why.c ----

// Lists the tab's items again, and keeps the selection on the same one if it is still there.
void items_list(Inspector *inspector);
void items_add(Inspector *inspector, Item item);
// A text that lasts as long as the items.
const char *items_text(Inspector *inspector, const char *format, ...) HS_PRINTF(2, 3);
// Whether the tab's filter is in `text`.
bool items_match(const Inspector *inspector, const char *text);
const HsUsage *items_usage(Inspector *inspector);
const HsActor *item_actor(const Inspector *inspector, const Item *item);
// NULL unless the item is a node, or an actor who can talk.
const HsRole *item_role(const Inspector *inspector, const Item *item);
void why_list(Inspector *inspector);

// ---- wording.c ----

void describe_row(Inspector *inspector, const Item *item, ItemRow *row);
// What the pane under the list says of the selected item.
void describe_detail(Inspector *inspector, const Item *item, HsBuffer *out);
// NULL if the button does nothing just now.
const char *describe_button(Inspector *inspector, Button button);

// ---- actions.c ----

void action_press(Inspector *inspector, Button button);

// ---- trip.c ----

void trip_start(Inspector *inspector, const HsConfig *config, uint32_t node);
bool trip_is_under_way(Inspector *inspector);
void trip_cancel(Inspector *inspector);
void trip_update(Inspector *inspector);
void trip_note_node(Inspector *inspector, const HsRole *role, uint32_t node);

// ---- recording.c ----

void recording_save(Inspector *inspector);

// ---- panel.c and panel_draw.c ----

extern const char *const tab_names[TAB_COUNT];
extern const char *const button_keys[BUTTON_COUNT];
// Follows the window's size, and words the rows that are in view.
void panel_fit(Inspector *inspector);
// Where a row's name, and its note, begin.
int panel_text_left(const Panel *panel, const Item *item);
void panel_free(Panel *panel);

#endif
