// inventory.h: every file that a story needs in order to be played.
#ifndef HS_INVENTORY_H
#define HS_INVENTORY_H

#include "story/story.h"

// Zeroed is empty. Paths are as the story opens them, and only files that exist are listed.
typedef struct {
    HsNames texts; // The story file, maps, tilesets, templates, dialogue and translations.
    HsNames media; // Pictures, sounds and fonts.
    HsNames words; // Every string by which it may ask for a sound or a sign.
    bool failed;   // Memory ran out.
} HsInventory;

// Put in `words` beforehand the sounds that the game itself asks for, which a story may replace.
void hs_take_inventory(const HsStory *story, HsInventory *inventory);
void hs_inventory_free(HsInventory *inventory);

#endif
