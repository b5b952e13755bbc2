// moves.h: makes one move on the real runtime, and notes what it finds.
#ifndef HS_EXPLORE_MOVES_H
#define HS_EXPLORE_MOVES_H

#include "qa/explore/explorer.h"

typedef enum { HS_AT_MENU, HS_AT_REST, HS_AT_ENDING } HsStop;

// These two play up to the next menu or the end of the talk.
HsStop hs_start_action(HsExplorer *explorer, uint32_t action);
// `index` is into the explorer's `choices`.
HsStop hs_choose_option(HsExplorer *explorer, const HsSpeaker *speaker, uint32_t index);
// Where either has left a hero who stood at `spot`: a `goto` direction may have moved them.
uint32_t hs_spot_after_talk(const HsExplorer *explorer, uint32_t spot);
void hs_set_host_flag(HsExplorer *explorer, const HsHostFlag *flag, uint32_t value);
void hs_play_near_bark(HsExplorer *explorer, const HsStoryAction *action);

// A number for the menu that the talk stands at, with all that the talk remembers there.
uint32_t hs_note_menu(HsExplorer *explorer);
// Its binding, its list's node and `fail`, and 0 unless the talk has calls or draws to remember.
HsTuple hs_menu_tuple(const HsExplorer *explorer, uint32_t number);
// The node whose list made it.
HsNodeRef hs_menu_node(const HsExplorer *explorer, uint32_t menu);
// Puts the talk back at the menu, and fills in the explorer's `choices`. False if there is no menu.
bool hs_reopen_menu(HsExplorer *explorer, uint32_t menu);
HsMove hs_choice_move(const HsExplorer *explorer, uint32_t index);

#endif
