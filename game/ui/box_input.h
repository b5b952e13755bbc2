// box_input.h: what keys, clicks and time do to the dialog box: type, turn the page, pick.
#ifndef GAME_BOX_INPUT_H
#define GAME_BOX_INPUT_H

#include "game/ui/box_view.h"

// One tick. Points in `actions` are in canvas pixels.
BoxResult box_update(Box *box, const HsActions *actions);

#endif
