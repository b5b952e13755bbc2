// input.h: turns all input, from keys, the mouse, fingers and gamepads, into actions.
//
// Presses wait in a queue and come out one a tick, so none is lost however short it was, and no
// two parts of a game can act on the same one. Keys are bound by position, not by letter.
#ifndef HS_INPUT_H
#define HS_INPUT_H

#include "platform/bindings.h"

typedef enum {
    HS_PRESS_NONE,
    HS_PRESS_UP,
    HS_PRESS_DOWN,
    HS_PRESS_LEFT,
    HS_PRESS_RIGHT,
    HS_PRESS_CONFIRM,
    HS_PRESS_BACK,
    HS_PRESS_PAUSE, // Escape and Start. In a menu it also means back.
    HS_PRESS_JOURNAL,
    HS_PRESS_HISTORY,
    HS_PRESS_SKIP,
    HS_PRESS_NUMBER,
    HS_PRESS_CLICK,
    HS_PRESS_SCROLL,
    HS_PRESS_FULL_SCREEN,
    HS_PRESS_INSPECT,
    HS_PRESS_TEXT, // Only between SDL_StartTextInput() and SDL_StopTextInput().
    HS_PRESS_KEY,  // A key or a button that has no binding, or that is needed for typing.
} HsPressKind;

typedef struct {
    HsPressKind kind;
    int number; // From 1 to 9; a scroll's steps, where down is positive; or 2 for a double click.
    SDL_Scancode key;                // If it came from the keyboard.
    SDL_GameControllerButton button; // If it came from a gamepad's button.
    bool is_button;
    bool repeat;  // It comes from holding a key, button or stick, not from a new press.
    SDL_Point at; // Where the pointer was.
    char text[SDL_TEXTINPUTEVENT_TEXT_SIZE];
} HsPress;

typedef enum { HS_KEYBOARD, HS_MOUSE, HS_GAMEPAD } HsDevice;

// What the player does in one tick. Points are in the units of SDL's mouse events.
typedef struct {
    HsPress press;
    float move_x, move_y; // No longer than 1.
    bool run, skip;       // They are held.
    SDL_Point pointer;
    bool pointer_moved, pointer_held;
    HsDevice device;    // The one last used, for showing the right hints.
    bool quit;          // The window was closed, or a signal asked the program to end.
    bool textures_lost; // The graphics device was reset, so every texture must be made again.
} HsActions;

enum { HS_MAX_PRESSES = 64, HS_MAX_GAMEPADS = 8 };

// Set the first group of fields, and zero the rest.
typedef struct {
    const HsBindings *bindings;
    bool finger_steers; // A finger acts as a mouse does, instead of tapping and swiping.
    int swipe_step;     // How far a finger moves to scroll by one step.

    HsActions state;
    HsPress queue[HS_MAX_PRESSES];
    int first, count;
    // For each key and button that is down, the control that it went down as, plus 1.
    uint8_t keys[SDL_NUM_SCANCODES], buttons[SDL_CONTROLLER_BUTTON_MAX];
    int held[HS_CONTROL_COUNT]; // How many of them hold each control.
    int tap_ticks[4];           // By direction.
    SDL_GameController *gamepads[HS_MAX_GAMEPADS];
    float stick_x, stick_y;
    HsPressKind pad_direction; // Gamepads have no key repeat of their own.
    int pad_ticks;
    enum { HS_FINGER_UP, HS_FINGER_DOWN, HS_FINGER_SWIPING } finger;
    int swipe_y; // Where the finger last made a step.
} HsInput;

// Looking for gamepads takes a while, so call it after the first frame.
void hs_input_find_gamepads(void);
void hs_input_close(HsInput *input);

// Takes every waiting SDL event and returns the actions for one tick.
HsActions hs_input_next(HsInput *input);

#endif
