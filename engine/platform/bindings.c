#include "platform/bindings.h"

const HsBindings hs_usual_bindings = {
    .keys = {SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_LSHIFT,
             SDL_SCANCODE_E, SDL_SCANCODE_BACKSPACE, SDL_SCANCODE_F, SDL_SCANCODE_J,
             SDL_SCANCODE_H},
    .buttons = {SDL_CONTROLLER_BUTTON_INVALID, SDL_CONTROLLER_BUTTON_INVALID,
                SDL_CONTROLLER_BUTTON_INVALID, SDL_CONTROLLER_BUTTON_INVALID,
                SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDL_CONTROLLER_BUTTON_A,
                SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                SDL_CONTROLLER_BUTTON_Y, SDL_CONTROLLER_BUTTON_X},
};

// What a key does while it is bound to nothing else.
static HsControl spare_key_control(SDL_Scancode key)
{
    switch (key) {
    case SDL_SCANCODE_UP: return HS_CONTROL_UP;
    case SDL_SCANCODE_DOWN: return HS_CONTROL_DOWN;
    case SDL_SCANCODE_LEFT: return HS_CONTROL_LEFT;
    case SDL_SCANCODE_RIGHT: return HS_CONTROL_RIGHT;
    case SDL_SCANCODE_RSHIFT: return HS_CONTROL_RUN;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
    case SDL_SCANCODE_SPACE: return HS_CONTROL_CONFIRM;
    case SDL_SCANCODE_LCTRL:
    case SDL_SCANCODE_RCTRL: return HS_CONTROL_SKIP;
    case SDL_SCANCODE_I:
    case SDL_SCANCODE_TAB: return HS_CONTROL_JOURNAL;
    default: return HS_CONTROL_NONE;
    }
}

HsControl hs_key_control(const HsBindings *bindings, SDL_Scancode key)
{
    for (int i = 0; i < HS_CONTROL_COUNT; i++) {
        if (bindings->keys[i] == key) {
            return (HsControl)i;
        }
    }
    return spare_key_control(key);
}

HsControl hs_button_control(const HsBindings *bindings, SDL_GameControllerButton button)
{
    switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return HS_CONTROL_UP;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return HS_CONTROL_DOWN;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return HS_CONTROL_LEFT;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return HS_CONTROL_RIGHT;
    default: break;
    }
    for (int i = HS_CONTROL_RIGHT + 1; i < HS_CONTROL_COUNT; i++) {
        if (bindings->buttons[i] == button) {
            return (HsControl)i;
        }
    }
    return HS_CONTROL_NONE;
}

static bool is_reserved(SDL_Scancode key)
{
    switch (key) {
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_ESCAPE:
    case SDL_SCANCODE_PAGEUP:
    case SDL_SCANCODE_PAGEDOWN: return true;
    default:
        return (key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP) ||
               (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) ||
               (key >= SDL_SCANCODE_F1 && key <= SDL_SCANCODE_F12);
    }
}

bool hs_bind_key(HsBindings *bindings, HsControl control, SDL_Scancode key)
{
    // A key without a name could not be written to the settings.
    if (is_reserved(key) || SDL_GetScancodeName(key)[0] == '\0') {
        return false;
    }
    for (int i = 0; i < HS_CONTROL_COUNT; i++) {
        if (bindings->keys[i] == key) {
            bindings->keys[i] = bindings->keys[control];
        }
    }
    bindings->keys[control] = key;
    return true;
}

bool hs_bind_button(HsBindings *bindings, HsControl control, SDL_GameControllerButton button)
{
    HsControl other = hs_button_control(bindings, button);
    if (control <= HS_CONTROL_RIGHT || other <= HS_CONTROL_RIGHT ||
        button == SDL_CONTROLLER_BUTTON_INVALID || button == SDL_CONTROLLER_BUTTON_START) {
        return false;
    }
    if (other != HS_CONTROL_NONE) {
        bindings->buttons[other] = bindings->buttons[control];
    }
    bindings->buttons[control] = button;
    return true;
}

const char *hs_key_label(const HsBindings *bindings, HsControl control)
{
    SDL_Scancode key = bindings->keys[control];
    const char *label = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    return key == SDL_SCANCODE_LSHIFT ? "Shift"
           : label[0] != '\0'         ? label
                                      : SDL_GetScancodeName(key);
}

const char *hs_button_label(const HsBindings *bindings, HsControl control)
{
    static const char *const labels[] = {"A",     "B",  "X",  "Y",  "Back", "Guide",
                                         "Start", "L3", "R3", "LB", "RB"};
    SDL_GameControllerButton button = bindings->buttons[control];
    if (button == SDL_CONTROLLER_BUTTON_INVALID) {
        return "+";
    }
    return (size_t)button < SDL_arraysize(labels) ? labels[button]
                                                  : SDL_GameControllerGetStringForButton(button);
}
