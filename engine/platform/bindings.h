// bindings.h: which key and which gamepad button does what.
//
// The arrows, Enter, Escape, the digits, the function keys, the D-pad and Start cannot be bound, so
// no choice of keys can lock a player out of the menus.
#ifndef HS_BINDINGS_H
#define HS_BINDINGS_H

#include <SDL.h>
#include <stdbool.h>

typedef enum {
    HS_CONTROL_UP,
    HS_CONTROL_DOWN,
    HS_CONTROL_LEFT,
    HS_CONTROL_RIGHT,
    HS_CONTROL_RUN,
    HS_CONTROL_CONFIRM,
    HS_CONTROL_BACK,
    HS_CONTROL_SKIP,
    HS_CONTROL_JOURNAL,
    HS_CONTROL_HISTORY,
    HS_CONTROL_COUNT,
    HS_CONTROL_NONE = HS_CONTROL_COUNT,
} HsControl;

typedef struct {
    SDL_Scancode keys[HS_CONTROL_COUNT];
    SDL_GameControllerButton buttons[HS_CONTROL_COUNT]; // The directions have none.
} HsBindings;

extern const HsBindings hs_usual_bindings;

HsControl hs_key_control(const HsBindings *bindings, SDL_Scancode key);
HsControl hs_button_control(const HsBindings *bindings, SDL_GameControllerButton button);

// Both return false if it cannot be bound. A control that had it gets the one that it replaces.
bool hs_bind_key(HsBindings *bindings, HsControl control, SDL_Scancode key);
bool hs_bind_button(HsBindings *bindings, HsControl control, SDL_GameControllerButton button);

// What is printed on the control's key, in the player's layout, until the next call.
const char *hs_key_label(const HsBindings *bindings, HsControl control);
const char *hs_button_label(const HsBindings *bindings, HsControl control);

#endif
