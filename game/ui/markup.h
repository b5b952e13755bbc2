// markup.h: what the game makes of a line's markup: [b], [i], [em], [color=red], [shake], [wave],
// [speed=0.5] and [pause=500/]. Other names and unusable values change nothing.
#ifndef GAME_MARKUP_H
#define GAME_MARKUP_H

#include "hearsay.h"
#include "platform/text_style.h"

// Replaces `styles` with those of a line's words or, for a menu, of an option's label.
void markup_read(HsStyles *styles, const HearsayWorld *world, const HearsayBeat *beat,
                 size_t option);
// Replaces `styles` with a copy of `from`, which may be NULL.
void markup_copy(HsStyles *styles, const HsStyles *from);
// It is empty and usable afterwards.
void markup_free(HsStyles *styles);

#endif
