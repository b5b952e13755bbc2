#include "platform/window.h"

#include "base/system.h"
#include "platform/png_file.h"

#include <SDL_image.h>
#include <string.h>

static double clock_seconds(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

// After a stall the game slows down rather than leaping ahead.
enum { MOST_TICKS_AT_ONCE = 6 };

static bool fail(HsProblems *problems, const char *what)
{
    hs_report(problems, HS_UNREADABLE, (HsPlace){0}, "%s: %s", what, SDL_GetError());
    return false;
}

static bool driver_is(const char *name)
{
    return strcmp(SDL_GetCurrentVideoDriver(), name) == 0;
}

static bool start_video(bool headless, HsProblems *problems)
{
    if (headless) {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1); // It is a hint only from SDL 2.0.22.
    }
    const char *asked = SDL_GetHint("SDL_VIDEODRIVER");
    bool was_asked = asked != NULL && asked[0] != '\0';
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    // With no display, SDL quietly settles for a driver that shows nothing.
    bool invisible =
        started && (driver_is("offscreen") || driver_is("dummy") || driver_is("evdev"));
    if (!started || (invisible && !was_asked)) {
        hs_report(problems, HS_UNREADABLE, (HsPlace){0},
                  "there is no display to open a window on; set DISPLAY, play in the terminal "
                  "with 'hearsay play', or run unseen with --exit or SDL_VIDEODRIVER=dummy");
        return false;
    }
    if (invisible) {
        // Such a window never has the focus, and would get no gamepad events.
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    }
    // Emulated OpenGL is several times slower than SDL's own software renderer.
    bool no_gpu = driver_is("x11") && !hs_is_folder("/dev/dri");
    if (invisible || no_gpu) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    return true;
}

bool hs_window_open(HsWindow *window, const HsWindowOptions *options, HsProblems *problems)
{
    *window = (HsWindow){0};
    if (!start_video(options->headless, problems)) {
        return false;
    }
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_StopTextInput();
    window->embedded = options->embedded;
    Uint32 flags = window->embedded ? 0 : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->handle =
        SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         options->width, options->height, flags);
    if (window->handle == NULL) {
        return fail(problems, "cannot open a window");
    }
    if (!window->embedded) {
        SDL_SetWindowMinimumSize(window->handle, HS_MIN_WIDTH, HS_MIN_HEIGHT);
    }
    const char *driver = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
    bool software = driver != NULL && strcmp(driver, "software") == 0;
    window->renderer =
        SDL_CreateRenderer(window->handle, -1,
                           SDL_RENDERER_TARGETTEXTURE | (software ? 0 : SDL_RENDERER_PRESENTVSYNC));
    SDL_RendererInfo info;
    if (window->renderer == NULL || SDL_GetRendererInfo(window->renderer, &info) != 0) {
        return fail(problems, "cannot draw in the window");
    }
    window->keeps_frame = (info.flags & SDL_RENDERER_SOFTWARE) != 0;
    return true;
}

void hs_window_close(HsWindow *window)
{
    hs_canvas_free(&window->canvas);
    if (window->renderer != NULL) {
        SDL_DestroyRenderer(window->renderer); // And every texture with it.
    }
    if (window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
    }
    *window = (HsWindow){0};
    SDL_Quit();
}

void hs_window_set_icon(HsWindow *window, const char *path)
{
    SDL_Surface *icon = IMG_Load(path);
    if (icon != NULL) {
        SDL_SetWindowIcon(window->handle, icon);
        SDL_FreeSurface(icon);
    }
}

void hs_window_set_full_screen(HsWindow *window, bool on)
{
    if (!window->embedded) {
        SDL_SetWindowFullscreen(window->handle, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

// An upright window shows the view turned upright, or everything in it would be tiny.
static int nearest_scale(const HsWindow *window, SDL_Point view)
{
    double longer = SDL_max(window->width, window->height);
    double shorter = SDL_min(window->width, window->height);
    double exact = SDL_min(longer / SDL_max(view.x, view.y), shorter / SDL_min(view.x, view.y));
    return SDL_max(1, (int)(exact + 0.45));
}

static void fit_scene(HsWindow *window, int scale)
{
    int width = (window->width + scale - 1) / scale;
    int height = (window->height + scale - 1) / scale;
    window->scene_scale = scale;
    if (width == window->scene_width && height == window->scene_height) {
        return;
    }
    SDL_DestroyTexture(window->scene);
    // With no alpha channel, the software renderer enlarges it by plain copying.
    window->scene = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                      SDL_TEXTUREACCESS_TARGET, width, height);
    window->scene_width = width;
    window->scene_height = height;
}

void hs_window_fit(HsWindow *window, SDL_Point view, int text_size)
{
    SDL_Point before = {window->width, window->height};
    SDL_GL_GetDrawableSize(window->handle, &window->width, &window->height);
    window->composed &= window->width == before.x && window->height == before.y;
    // A tiling window manager may ignore the minimum size. The frame is then cropped.
    window->width = SDL_max(window->width, HS_MIN_WIDTH);
    window->height = SDL_max(window->height, HS_MIN_HEIGHT);
    fit_scene(window, nearest_scale(window, view));

    int largest = SDL_min(window->width / HS_MIN_WIDTH, window->height / HS_MIN_HEIGHT);
    largest = SDL_clamp(SDL_max(window->width, window->height) / HS_MIN_LENGTH, 1, largest);
    int scale = SDL_clamp(nearest_scale(window, (SDL_Point){560, 360}) + text_size, 1, largest);
    HsCanvas *canvas = &window->canvas;
    int width = window->width / scale;
    int height = window->height / scale;
    if (width != canvas->width || height != canvas->height || scale != canvas->scale) {
        hs_canvas_resize(canvas, window->renderer, width, height, scale);
    }
}

void hs_window_forget_textures(HsWindow *window)
{
    window->scene_width = window->canvas.width = 0;
}

SDL_Point hs_window_to_pixels(const HsWindow *window, SDL_Point point)
{
    SDL_Point units;
    SDL_Point pixels;
    SDL_GetWindowSize(window->handle, &units.x, &units.y);
    SDL_GL_GetDrawableSize(window->handle, &pixels.x, &pixels.y);
    return (SDL_Point){point.x * pixels.x / SDL_max(1, units.x),
                       point.y * pixels.y / SDL_max(1, units.y)};
}

void hs_window_begin(HsWindow *window, SDL_Color background)
{
    window->composed = false;
    SDL_SetRenderTarget(window->renderer, window->scene);
    SDL_SetRenderDrawColor(window->renderer, background.r, background.g, background.b, 255);
    SDL_RenderClear(window->renderer);
}

// Cuts one axis of the window, at whole scene pixels, around a stretch that will be covered.
// The scene's last pixel may overhang the window, and is a part of its own because SDL enlarges
// anything that overhangs through a temporary surface.
static void cut_axis(int cuts[5], int size, int scale, int covered_start, int covered_size)
{
    cuts[0] = 0;
    cuts[2] = (covered_start + covered_size) / scale * scale;
    cuts[1] = SDL_min(cuts[2], (covered_start + scale - 1) / scale * scale);
    cuts[3] = size / scale * scale;
    cuts[4] = size;
}

void hs_window_compose(HsWindow *window)
{
    bool repainted = hs_canvas_end(&window->canvas);
    if (window->composed && !repainted) {
        return;
    }
    window->composed = window->keeps_frame;
    SDL_SetRenderTarget(window->renderer, NULL);
    int scale = window->scene_scale;
    SDL_Rect covered = window->canvas.covered;
    int xs[5];
    int ys[5];
    cut_axis(xs, window->width, scale, covered.x, covered.w);
    cut_axis(ys, window->height, scale, covered.y, covered.h);
    for (int part = 0; part < 16; part++) {
        int column = part % 4;
        int row = part / 4;
        SDL_Rect to = {xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row]};
        SDL_Rect from = {to.x / scale, to.y / scale, SDL_max(1, to.w / scale),
                         SDL_max(1, to.h / scale)};
        if (!SDL_RectEmpty(&to) && !(column == 1 && row == 1)) {
            SDL_RenderCopy(window->renderer, window->scene, &from, &to);
        }
    }
    hs_canvas_compose(&window->canvas);
}

bool hs_window_save_png(HsWindow *window, const char *path, HsProblems *problems)
{
    SDL_Rect all = {0, 0, window->width, window->height};
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, all.w, all.h, 24, SDL_PIXELFORMAT_RGB24);
    bool read = shot != NULL && SDL_RenderReadPixels(window->renderer, &all, SDL_PIXELFORMAT_RGB24,
                                                     shot->pixels, shot->pitch) == 0;
    bool saved = hs_save_png(read ? shot : NULL, path, problems);
    SDL_FreeSurface(shot);
    return saved;
}

void hs_window_present(HsWindow *window)
{
    SDL_RenderPresent(window->renderer);
}

bool hs_window_is_hidden(const HsWindow *window)
{
    return (SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

int hs_window_wait(HsWindow *window, int ticks_per_second)
{
    if (hs_window_is_hidden(window)) {
        SDL_Delay(100);
        return 0;
    }
    double early = window->next_tick - clock_seconds();
    if (early > 0) {
        SDL_Delay((Uint32)(early * 1000 + 0.5));
    }
    return hs_window_ticks_due(window, clock_seconds(), ticks_per_second);
}

int hs_window_ticks_due(HsWindow *window, double now, int ticks_per_second)
{
    double period = 1.0 / ticks_per_second;
    // A tick may run a little early. So on a screen of the same rate, jitter skips no frame.
    if (now < window->next_tick - period / 2) {
        return 0;
    }
    if (now - window->next_tick > period * MOST_TICKS_AT_ONCE) {
        window->next_tick = now - period * (window->next_tick > 0 ? MOST_TICKS_AT_ONCE - 1 : 0);
    }
    int due = 1 + SDL_max(0, (int)((now - window->next_tick) / period));
    window->next_tick += period * due;
    return due;
}
