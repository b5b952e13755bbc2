// sound.h: effects and music, by file name. Without a sound device, a file or SDL2_mixer, every
// call quietly does nothing. So does every call on NULL.
#ifndef HS_SOUND_H
#define HS_SOUND_H

typedef struct HsSound HsSound;

// NULL if there is no way to make sound.
HsSound *hs_sound_open(void);
void hs_sound_close(HsSound *sound);

// Both are in percent.
void hs_sound_set_volume(HsSound *sound, int effects, int music);
// `pitch` is in percent. A file is read the first time that it is played at a pitch.
void hs_sound_play(HsSound *sound, const char *path, int pitch);
// Call it every frame with the music that should be looping, or NULL. A change fades over.
void hs_sound_music(HsSound *sound, const char *path);

#endif
