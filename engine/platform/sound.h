// sound.h: effects, music and ambience, by file name. Without a sound device, a file or
// SDL2_mixer, every call quietly does nothing. So does every call on NULL.
#ifndef HS_SOUND_H
#define HS_SOUND_H

#include <stdbool.h>

typedef struct HsSound HsSound;

// What should be looping. Zeroed is silence.
typedef struct {
    const char *music;    // It is streamed, so one piece fades out before the next fades in.
    const char *ambience; // It is held in memory, and one cross-fades into the next.
    bool hushed;          // Both fall away, but keep their place. Effects still play.
} HsLoops;

// NULL if there is no way to make sound.
HsSound *hs_sound_open(void);
void hs_sound_close(HsSound *sound);

// Both are in percent. Ambience counts as an effect.
void hs_sound_set_volume(HsSound *sound, int effects, int music);
// `pitch` is in percent. A file is read the first time that it is played at a pitch.
void hs_sound_play(HsSound *sound, const char *path, int pitch);
// Call it on every tick: that is what moves the fades on.
void hs_sound_loop(HsSound *sound, HsLoops loops);
// Stops all sound at once, or lets it go on from where it stopped.
void hs_sound_pause(HsSound *sound, bool paused);

#endif
