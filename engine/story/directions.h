// directions.h: stage directions, which are events with agreed names. docs/staging.md lists them.
//
// Only `goto` changes the story. The rest are for a game to show, and for the checker to read.
#ifndef HS_DIRECTIONS_H
#define HS_DIRECTIONS_H

#include "story/state.h"

// The first three take someone and a place, and the first seven begin with someone.
typedef enum {
    HS_DIRECT_WALK,
    HS_DIRECT_PUT,
    HS_DIRECT_SHOW,
    HS_DIRECT_HIDE,
    HS_DIRECT_FACE,
    HS_DIRECT_POSE,
    HS_DIRECT_EMOTE,
    HS_DIRECT_CAMERA,
    HS_DIRECT_FADE,
    HS_DIRECT_WAIT,
    HS_DIRECT_SOUND,
    HS_DIRECT_MUSIC,
    HS_DIRECT_SHAKE,
    HS_DIRECT_GOTO,
    HS_DIRECT_NOTHING, // Any other event.
} HsDirectionKind;

enum { HS_DIRECTION_WORDS = 3 };

typedef struct {
    HsDirectionKind kind;
    size_t count;                          // Of all its values.
    const char *words[HS_DIRECTION_WORDS]; // NULL for a value that is absent or not a string.
    double number;                         // The first value as a number; NaN if it is none.
} HsDirection;

HsDirectionKind hs_direction_kind(const char *event);
// Its words are the event's own strings.
HsDirection hs_read_direction(const HearsayEvent *event);
// Reads an HS_EMIT command without playing it. A value that is not a constant has no word.
HsDirection hs_compiled_direction(const HsProgram *program, const HsCommand *emit);
bool hs_node_has_direction(const HsProgram *program, uint32_t node, HsDirectionKind kind);

// 0 to 3 for "down", "left", "right" and "up", the rows of a walk sheet. Else -1.
int hs_side_named(const char *name);
// Any object of the map with that name, in any letter case; NULL if there is none.
const HsMapObject *hs_find_mark(const HsStoryMap *map, const char *name);

typedef struct {
    const HsStoryMap *map; // NULL for nowhere.
    const HsSpawn *spawn;  // NULL if the map has none.
} HsDestination;

// Where a `goto` leads. Any other direction, and one that names no map or spawn, leads nowhere.
HsDestination hs_destination(const HsStory *story, const HsDirection *direction);
// Whoever runs a talk calls this with each beat. Returns whether it has moved the hero.
bool hs_story_follow(HsStory *story, const HearsayBeat *beat);

#endif
