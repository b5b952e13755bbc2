// box_view.h: what the dialog box holds, its layout and its picture.
#ifndef GAME_BOX_VIEW_H
#define GAME_BOX_VIEW_H

#include "game/ui/box.h"
#include "game/ui/choices.h"
#include "game/ui/history.h"
#include "game/ui/passage.h"
#include "game/ui/progress.h"
#include "game/ui/roll.h"

typedef enum {
    PACE_PLAYER,  // Each page waits for a press.
    PACE_READER,  // Pages also turn after about the time that reading them takes.
    PACE_BRISK,   // Likewise but sooner, and the player cannot choose: a route does.
    PACE_INSTANT, // Nothing waits.
} Pace;

// A new menu ignores the confirm key until it has been left alone for GUARD_TICKS, so that hurrying
// through the text cannot pick an answer.
enum { GUARD_TICKS = 15, SCENE_TICKS = 30 };

typedef enum { MOOD_PLAIN, MOOD_WHISPER, MOOD_SHOUT } Mood;

// Set the first group of fields, and zero the rest.
struct Box {
    Ui *ui;
    const HsStory *story;
    const GameData *data;
    Progress *progress;
    SDL_Rect area; // The part of the canvas that it may use.
    Pace pace;
    int text_speed; // From 0, slow, to 3, at once.

    bool open;
    bool over;      // The talk has ended; the box closes once the dice are put away.
    bool menu_next; // A menu follows this line, so it needs no press.
    bool echo;      // This line only says again what the player chose.
    bool repeating; // It is being shown what it has shown before, as after a change of language.
    bool was_read;  // The player has read this line before.
    bool waiting;   // A scene is being acted out, and the box keeps out of sight.
    bool in_fight;  // Options are moves, which are no worse for having been used.
    bool untold;    // No line has come since the last roll.
    bool reading_note;
    Look look;
    HsBuffer face;         // The path of the speaker's expression, or empty.
    HsBuffer name, picked; // Of the speaker, and the label last chosen.
    Mood mood;
    HsBuffer scene; // The name of the picture that stands in for the map, or empty.
    Passage line, note;
    Choices choices;
    Roll roll;
    History history;
    HsNames offered; // Every "entity/node" that has been on offer, to tell what is new.
    HsBuffer scratch;

    int ticks;       // Since the last beat.
    int open_ticks;  // Since it opened.
    int read_ticks;  // Since the page was complete.
    int scene_ticks; // Since the map began to give way to a scene, up to SCENE_TICKS.
    int guard;       // Ticks for which the confirm key cannot yet pick.
    SDL_Rect frame;  // As high as the words, and as wide as they and the portrait.
    SDL_Rect panel, portrait, words, note_frame;
};

// Whether a menu is on show and waiting.
bool box_is_asking(const Box *box);
// Whether it is mirrored: the language reads from right to left, or the text on show does.
bool box_is_right_to_left(const Box *box);
// Lays it out in `area`. Showing and updating do so too.
void box_fit(Box *box);
void box_draw(const Box *box);

#endif
