#include "platform/input.h"

#include <math.h>

enum {
    TAP_TICKS = 3, // The shortest tap of a key still walks this long.
    REPEAT_DELAY = 22,
    REPEAT_EVERY = 6,
};
static const float DEAD_ZONE = 0.3F;
static const float MENU_TILT = 0.6F;

static HsPressKind press_of(HsControl control)
{
    static const HsPressKind kinds[] = {
        [HS_CONTROL_UP] = HS_PRESS_UP,           [HS_CONTROL_DOWN] = HS_PRESS_DOWN,
        [HS_CONTROL_LEFT] = HS_PRESS_LEFT,       [HS_CONTROL_RIGHT] = HS_PRESS_RIGHT,
        [HS_CONTROL_RUN] = HS_PRESS_KEY,         [HS_CONTROL_CONFIRM] = HS_PRESS_CONFIRM,
        [HS_CONTROL_BACK] = HS_PRESS_BACK,       [HS_CONTROL_SKIP] = HS_PRESS_SKIP,
        [HS_CONTROL_JOURNAL] = HS_PRESS_JOURNAL, [HS_CONTROL_HISTORY] = HS_PRESS_HISTORY,
        [HS_CONTROL_NONE] = HS_PRESS_KEY,
    };
    return kinds[control];
}

static HsPressKind key_press(SDL_Scancode key, HsControl control)
{
    switch (key) {
    case SDL_SCANCODE_ESCAPE: return HS_PRESS_PAUSE;
    case SDL_SCANCODE_PAGEUP:
    case SDL_SCANCODE_PAGEDOWN: return HS_PRESS_SCROLL;
    case SDL_SCANCODE_F11: return HS_PRESS_FULL_SCREEN;
    case SDL_SCANCODE_F1: return HS_PRESS_INSPECT;
    default: return press_of(control);
    }
}

// Notes what a key or a button now holds, which is HS_CONTROL_NONE once it is let go.
static void hold(HsInput *input, uint8_t *holder, HsControl control)
{
    if (*holder > 0) {
        input->held[*holder - 1]--;
    }
    *holder = control != HS_CONTROL_NONE ? (uint8_t)(control + 1) : 0;
    if (*holder > 0) {
        input->held[control]++;
    }
}

// From 0 to 3, or -1.
static int direction_of(HsPressKind kind)
{
    return kind >= HS_PRESS_UP && kind <= HS_PRESS_RIGHT ? (int)kind - HS_PRESS_UP : -1;
}

static void push(HsInput *input, HsDevice device, HsPress press)
{
    input->state.device = device;
    press.at = input->state.pointer;
    if (press.kind != HS_PRESS_NONE && input->count < HS_MAX_PRESSES) {
        input->queue[(input->first + input->count++) % HS_MAX_PRESSES] = press;
    }
}

static HsPress read_key(const SDL_Keysym *keysym, HsControl control)
{
    SDL_Scancode key = keysym->scancode;
    HsPress press = {.kind = key_press(key, control), .key = key};
    bool is_editing_key = key >= SDL_SCANCODE_BACKSPACE && key <= SDL_SCANCODE_SPACE;
    bool on_keypad = key >= SDL_SCANCODE_KP_1 && key <= SDL_SCANCODE_KP_9;
    if (SDL_IsTextInputActive() && (key <= SDL_SCANCODE_0 || is_editing_key || on_keypad)) {
        press.kind = HS_PRESS_KEY;
    } else if ((on_keypad && control == HS_CONTROL_NONE) ||
               (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9)) {
        press.kind = HS_PRESS_NUMBER;
        press.number = 1 + (int)key - (on_keypad ? SDL_SCANCODE_KP_1 : SDL_SCANCODE_1);
    } else if (key == SDL_SCANCODE_RETURN && (keysym->mod & KMOD_ALT) != 0) {
        press.kind = HS_PRESS_FULL_SCREEN;
    } else if (press.kind == HS_PRESS_SCROLL) {
        press.number = key == SDL_SCANCODE_PAGEUP ? -3 : 3;
    }
    return press;
}

static void on_key(HsInput *input, const SDL_KeyboardEvent *event)
{
    SDL_Scancode key = event->keysym.scancode;
    if (event->type == SDL_KEYUP) {
        hold(input, &input->keys[key], HS_CONTROL_NONE);
        return;
    }
    HsControl control = hs_key_control(input->bindings, key);
    HsPress press = read_key(&event->keysym, control);
    press.repeat = event->repeat != 0;
    int direction = direction_of(press.kind);
    if (direction >= 0 && input->keys[key] == 0) {
        input->tap_ticks[direction] = TAP_TICKS;
    }
    hold(input, &input->keys[key], press.kind == press_of(control) ? control : HS_CONTROL_NONE);
    // A held confirm key must not run through a talk and start it again.
    bool may_repeat = direction >= 0 || press.kind == HS_PRESS_SCROLL ||
                      (press.kind == HS_PRESS_KEY && key == SDL_SCANCODE_BACKSPACE);
    if (event->repeat == 0 || may_repeat) {
        push(input, HS_KEYBOARD, press);
    }
}

// SDL reports a finger as a mouse. Outside the map a tap counts only once the finger is lifted,
// since it may turn into a swipe.
static void on_finger(HsInput *input, bool down)
{
    if (down) {
        input->finger = HS_FINGER_DOWN;
        input->swipe_y = input->state.pointer.y;
        return;
    }
    if (input->finger == HS_FINGER_DOWN) {
        push(input, HS_MOUSE, (HsPress){.kind = HS_PRESS_CLICK, .number = 1});
    }
    input->finger = HS_FINGER_UP;
}

static void on_mouse_motion(HsInput *input, const SDL_MouseMotionEvent *event)
{
    input->state.pointer = (SDL_Point){event->x, event->y};
    input->state.pointer_moved = input->finger == HS_FINGER_UP;
    int steps = (input->swipe_y - event->y) / SDL_max(1, input->swipe_step);
    if (input->finger != HS_FINGER_UP && steps != 0) {
        input->finger = HS_FINGER_SWIPING;
        input->swipe_y -= steps * input->swipe_step;
        push(input, HS_MOUSE, (HsPress){.kind = HS_PRESS_SCROLL, .number = steps});
    }
}

static void on_mouse_button(HsInput *input, const SDL_MouseButtonEvent *event)
{
    bool down = event->type == SDL_MOUSEBUTTONDOWN;
    input->state.pointer = (SDL_Point){event->x, event->y};
    bool by_touch = event->which == SDL_TOUCH_MOUSEID;
    if (down ? by_touch && !input->finger_steers : input->finger != HS_FINGER_UP) {
        on_finger(input, down);
        return;
    }
    if (event->button == SDL_BUTTON_LEFT) {
        input->state.pointer_held = down;
    }
    if (down && (event->button == SDL_BUTTON_LEFT || event->button == SDL_BUTTON_RIGHT)) {
        HsPressKind kind = event->button == SDL_BUTTON_LEFT ? HS_PRESS_CLICK : HS_PRESS_PAUSE;
        push(input, HS_MOUSE, (HsPress){.kind = kind, .number = event->clicks});
    }
}

static void on_pad_button(HsInput *input, const SDL_ControllerButtonEvent *event)
{
    SDL_GameControllerButton button = (SDL_GameControllerButton)event->button;
    if (button >= SDL_CONTROLLER_BUTTON_MAX) {
        return;
    }
    bool down = event->type == SDL_CONTROLLERBUTTONDOWN;
    HsControl control = down ? hs_button_control(input->bindings, button) : HS_CONTROL_NONE;
    HsPressKind kind = button == SDL_CONTROLLER_BUTTON_START ? HS_PRESS_PAUSE : press_of(control);
    hold(input, &input->buttons[button], control);
    if (direction_of(kind) >= 0) {
        input->pad_direction = kind;
        input->pad_ticks = 0;
    }
    if (down) {
        push(input, HS_GAMEPAD, (HsPress){.kind = kind, .button = button, .is_button = true});
    }
}

static void on_pad_axis(HsInput *input, const SDL_ControllerAxisEvent *event)
{
    float tilt = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
    if (event->axis == SDL_CONTROLLER_AXIS_LEFTX) {
        input->stick_x = tilt;
    } else if (event->axis == SDL_CONTROLLER_AXIS_LEFTY) {
        input->stick_y = tilt;
    }
}

static void plug_in(HsInput *input, int device)
{
    for (int i = 0; i < HS_MAX_GAMEPADS; i++) {
        if (input->gamepads[i] == NULL) {
            input->gamepads[i] = SDL_GameControllerOpen(device);
            return;
        }
    }
}

static void unplug(HsInput *input, SDL_JoystickID id)
{
    SDL_GameController *gone = SDL_GameControllerFromInstanceID(id);
    for (int i = 0; i < HS_MAX_GAMEPADS && gone != NULL; i++) {
        if (input->gamepads[i] == gone) {
            SDL_GameControllerClose(gone);
            input->gamepads[i] = NULL;
        }
    }
    input->stick_x = input->stick_y = 0;
    for (int i = 0; i < SDL_CONTROLLER_BUTTON_MAX; i++) {
        hold(input, &input->buttons[i], HS_CONTROL_NONE);
    }
}

static void on_event(HsInput *input, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT: input->state.quit = true; break;
    case SDL_RENDER_TARGETS_RESET:
    case SDL_RENDER_DEVICE_RESET: input->state.textures_lost = true; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: on_key(input, &event->key); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: on_mouse_button(input, &event->button); break;
    case SDL_MOUSEMOTION: on_mouse_motion(input, &event->motion); break;
    case SDL_MOUSEWHEEL:
        push(input, HS_MOUSE, (HsPress){.kind = HS_PRESS_SCROLL, .number = -event->wheel.y});
        break;
    case SDL_TEXTINPUT: {
        HsPress press = {.kind = HS_PRESS_TEXT};
        SDL_strlcpy(press.text, event->text.text, sizeof press.text);
        push(input, HS_KEYBOARD, press);
        break;
    }
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: on_pad_button(input, &event->cbutton); break;
    case SDL_CONTROLLERAXISMOTION: on_pad_axis(input, &event->caxis); break;
    case SDL_CONTROLLERDEVICEADDED: plug_in(input, event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED: unplug(input, event->cdevice.which); break;
    default: break;
    }
}

static HsPressKind held_pad_direction(const HsInput *input)
{
    int last = direction_of(input->pad_direction);
    if (last >= 0 && input->buttons[SDL_CONTROLLER_BUTTON_DPAD_UP + last] > 0) {
        return input->pad_direction;
    }
    if (fabsf(input->stick_y) > MENU_TILT) {
        return input->stick_y < 0 ? HS_PRESS_UP : HS_PRESS_DOWN;
    }
    if (fabsf(input->stick_x) > MENU_TILT) {
        return input->stick_x < 0 ? HS_PRESS_LEFT : HS_PRESS_RIGHT;
    }
    return HS_PRESS_NONE;
}

static void repeat_pad_direction(HsInput *input)
{
    HsPressKind direction = held_pad_direction(input);
    input->pad_ticks = direction == input->pad_direction ? input->pad_ticks + 1 : 0;
    input->pad_direction = direction;
    if (direction == HS_PRESS_NONE) {
        input->pad_ticks = 0;
    } else if (input->pad_ticks == 0 ||
               (input->pad_ticks >= REPEAT_DELAY && input->pad_ticks % REPEAT_EVERY == 0)) {
        push(input, HS_GAMEPAD, (HsPress){.kind = direction, .repeat = input->pad_ticks > 0});
    }
}

static void read_movement(HsInput *input, HsActions *actions)
{
    float held[4];
    for (int i = 0; i < 4; i++) {
        held[i] = input->held[i] > 0 || input->tap_ticks[i] > 0 ? 1 : 0;
        input->tap_ticks[i] = SDL_max(0, input->tap_ticks[i] - 1);
    }
    float x = held[3] - held[2];
    float y = held[1] - held[0];
    if (hypotf(input->stick_x, input->stick_y) > DEAD_ZONE) {
        x += input->stick_x;
        y += input->stick_y;
    }
    float length = fmaxf(1, hypotf(x, y));
    actions->move_x = x / length;
    actions->move_y = y / length;
}

void hs_input_find_gamepads(void)
{
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // Without it there are simply no gamepads.
}

void hs_input_close(HsInput *input)
{
    for (int i = 0; i < HS_MAX_GAMEPADS; i++) {
        if (input->gamepads[i] != NULL) {
            SDL_GameControllerClose(input->gamepads[i]);
        }
    }
    *input = (HsInput){0};
}

HsActions hs_input_next(HsInput *input)
{
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        on_event(input, &event);
    }
    repeat_pad_direction(input);

    HsActions actions = input->state;
    input->state.pointer_moved = input->state.textures_lost = false;
    read_movement(input, &actions);
    actions.run = input->held[HS_CONTROL_RUN] > 0;
    actions.skip = input->held[HS_CONTROL_SKIP] > 0;
    if (input->count > 0) {
        actions.press = input->queue[input->first];
        input->first = (input->first + 1) % HS_MAX_PRESSES;
        input->count--;
    }
    if (actions.press.kind == HS_PRESS_CLICK) {
        actions.pointer = actions.press.at;
    }
    return actions;
}
