// web.h: what a page calls in place of main(). The browser owns the loop, so page.js drives it.
#ifndef GAME_WEB_H
#define GAME_WEB_H

#include <stdbool.h>

// Call it for each of the story's paths, before opening.
void web_add_path(const char *path);
// `language` and `seed` may be empty. Returns false after printing why the game cannot start.
bool web_open(const char *language, const char *seed, bool trace, bool inspector, bool has_gpu);
// Call it whenever the screen is about to be painted, with the time of that.
// Returns false if the game cannot go on.
bool web_frame(double seconds);
// In real pixels.
void web_resize(int width, int height);
// What the setting asks for, and what the browser has done.
bool web_wants_full_screen(void);
void web_note_full_screen(bool on);
// Saves what would be lost if the page were closed now.
void web_rest(void);
// What to tell the player, in their language, when the browser will not keep their files.
const char *web_storage_warning(void);

// ---- For reviewers ----

bool web_is_inspecting(void);
// Both write a file and return its path, or "" after showing why they could not.
const char *web_write_route(void);
const char *web_write_coverage(void);
// Loads a save, or plays a route from a new game.
void web_load(const char *path);

#endif
