// box.h: the dialog box, as dialogue sees it. Beats go in, and what the player wants comes out.
//
// The box never runs the talk. It copies what it is shown, so nothing in it points into a beat.
#ifndef GAME_BOX_H
#define GAME_BOX_H

#include "hearsay.h"

typedef struct Box Box;

// What a tick of box_update() came to.
typedef struct {
    enum { BOX_WAITS, BOX_WANTS_NEXT, BOX_CHOSE, BOX_CLOSED } kind;
    size_t index; // Of the option that was chosen.
} BoxResult;

// Opens the box if need be, and shows a line, a menu, a roll or the end. An event only opens it.
void box_show(Box *box, const HearsayBeat *beat);
// Tells the box what follows the beat that it is showing.
void box_look_ahead(Box *box, bool menu_is_next, bool talk_is_over);
// Takes the menu away, once an option has been chosen.
void box_note_choice(Box *box, size_t index);
void box_close(Box *box);
// Also forgets the history and what was offered. The box is usable afterwards.
void box_free(Box *box);

#endif
