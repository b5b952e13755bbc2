#include "platform/sound.h"

#include "base/names.h"
#include "base/system.h"

#ifdef HS_HAVE_MIXER

#include <SDL.h>
#include <SDL_mixer.h>
#include <string.h>

enum { RATE = 44100, CHANNELS = 2 };
// The mixer's first channels are kept for ambience: one that fades in and one that fades out.
enum { BEDS = 2, MIXER_CHANNELS = 16 };
enum { MUSIC_FADE_TICKS = 40, BED_FADE_TICKS = 70, HUSH_TICKS = 80 };

typedef struct {
    HsBuffer path; // Empty for silence.
    float level;   // From 0 to 1.
} Track;

struct HsSound {
    HsNames names; // "pitch path", numbered as `effects` is.
    HS_ARRAY(Mix_Chunk *) effects;
    HsBuffer key;
    int effects_volume, music_volume; // Up to MIX_MAX_VOLUME.
    float presence;                   // 0 while hushed, else 1.
    bool paused;

    Track tune, beds[BEDS];
    Mix_Music *music;
    Mix_Chunk *bed_chunks[BEDS];
};

HsSound *hs_sound_open(void)
{
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return NULL;
    }
    // Asked to open a card that is not there, ALSA fills the terminal with complaints.
    bool no_card = strcmp(SDL_GetCurrentAudioDriver(), "alsa") == 0 && !hs_is_folder("/dev/snd");
    if (no_card || Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, CHANNELS, 1024, NULL, 0) != 0) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return NULL;
    }
    Mix_AllocateChannels(MIXER_CHANNELS);
    Mix_ReserveChannels(BEDS);
    return hs_alloc(NULL, 1, sizeof(HsSound));
}

void hs_sound_close(HsSound *sound)
{
    if (sound == NULL) {
        return;
    }
    Mix_HaltMusic();
    Mix_FreeMusic(sound->music);
    for (uint32_t i = 0; i < sound->effects.count; i++) {
        Mix_FreeChunk(sound->effects.at[i]);
    }
    for (int i = 0; i < BEDS; i++) {
        Mix_FreeChunk(sound->bed_chunks[i]);
        hs_buffer_free(&sound->beds[i].path);
    }
    Mix_CloseAudio();
    Mix_Quit();
    hs_names_free(&sound->names);
    hs_free(NULL, sound->effects.at);
    hs_buffer_free(&sound->key);
    hs_buffer_free(&sound->tune.path);
    hs_free(NULL, sound);
}

void hs_sound_set_volume(HsSound *sound, int effects, int music)
{
    if (sound == NULL) {
        return;
    }
    sound->effects_volume = effects * MIX_MAX_VOLUME / 100;
    sound->music_volume = music * MIX_MAX_VOLUME / 100;
    for (int channel = BEDS; channel < MIXER_CHANNELS; channel++) {
        Mix_Volume(channel, sound->effects_volume);
    }
}

// The mixer has no pitch control, so the samples are read faster or slower.
static void shift_pitch(Mix_Chunk *chunk, size_t pitch)
{
    const size_t frame = CHANNELS * sizeof(Sint16);
    size_t frames = chunk->alen / frame * 100 / pitch;
    Uint8 *shifted = SDL_malloc(frames * frame);
    if (shifted == NULL) {
        return;
    }
    for (size_t i = 0; i < frames; i++) {
        memcpy(shifted + i * frame, chunk->abuf + i * pitch / 100 * frame, frame);
    }
    SDL_free(chunk->abuf);
    chunk->abuf = shifted;
    chunk->alen = (Uint32)(frames * frame);
}

void hs_sound_play(HsSound *sound, const char *path, int pitch)
{
    if (sound == NULL || sound->paused ||
        !HS_RESERVE(NULL, sound->effects, (size_t)sound->effects.count + 1)) {
        return;
    }
    hs_buffer_clear(&sound->key);
    hs_buffer_format(&sound->key, "%d %s", pitch, path);
    uint32_t index = hs_names_add(&sound->names, hs_buffer_text(&sound->key));
    if (index == sound->effects.count) {
        Mix_Chunk *chunk = hs_is_file(path) ? Mix_LoadWAV(path) : NULL;
        if (chunk != NULL && pitch != 100) {
            shift_pitch(chunk, (size_t)SDL_clamp(pitch, 25, 400));
        }
        sound->effects.at[sound->effects.count++] = chunk;
    }
    if (index != HS_NONE && sound->effects.at[index] != NULL) {
        Mix_PlayChannel(-1, sound->effects.at[index], 0);
    }
}

static void fade(float *level, bool in, int ticks)
{
    *level = SDL_clamp(*level + (in ? 1.0F : -1.0F) / (float)ticks, 0.0F, 1.0F);
}

static bool is_playing(const Track *track, const char *path)
{
    return strcmp(hs_buffer_text(&track->path), path) == 0;
}

// Returns true if the track has fallen silent and now has the new path, which is to be loaded.
static bool fade_toward(Track *track, const char *path, bool may_change, int ticks)
{
    bool is_wanted = is_playing(track, path);
    fade(&track->level, is_wanted && path[0] != '\0', ticks);
    if (is_wanted || track->level > 0 || !may_change) {
        return false;
    }
    hs_buffer_clear(&track->path);
    hs_buffer_put(&track->path, path);
    return true;
}

static void loop_music(HsSound *sound, const char *path)
{
    bool changed = fade_toward(&sound->tune, path, true, MUSIC_FADE_TICKS);
    Mix_VolumeMusic((int)((float)sound->music_volume * sound->tune.level * sound->presence));
    if (changed) {
        Mix_FreeMusic(sound->music);
        sound->music = hs_is_file(path) ? Mix_LoadMUS(path) : NULL;
        if (sound->music != NULL) {
            Mix_PlayMusic(sound->music, -1);
        }
    }
}

static void loop_ambience(HsSound *sound, const char *path)
{
    for (int i = 0; i < BEDS; i++) {
        Track *bed = &sound->beds[i];
        bool other_has_it = is_playing(&sound->beds[1 - i], path);
        bool changed = fade_toward(bed, path, !other_has_it, BED_FADE_TICKS);
        // With the square root, the two together stay equally loud all through a cross-fade.
        float gain = SDL_sqrtf(bed->level) * sound->presence;
        Mix_Volume(i, (int)((float)sound->effects_volume * gain));
        if (changed) {
            Mix_FreeChunk(sound->bed_chunks[i]);
            sound->bed_chunks[i] = hs_is_file(path) ? Mix_LoadWAV(path) : NULL;
            if (sound->bed_chunks[i] != NULL) {
                Mix_PlayChannel(i, sound->bed_chunks[i], -1);
            }
        }
    }
}

void hs_sound_loop(HsSound *sound, HsLoops loops)
{
    if (sound != NULL && !sound->paused) {
        fade(&sound->presence, !loops.hushed, HUSH_TICKS);
        loop_music(sound, loops.music != NULL ? loops.music : "");
        loop_ambience(sound, loops.ambience != NULL ? loops.ambience : "");
    }
}

void hs_sound_pause(HsSound *sound, bool paused)
{
    if (sound == NULL || sound->paused == paused) {
        return;
    }
    sound->paused = paused;
    if (paused) {
        Mix_PauseMusic();
        Mix_Pause(-1);
    } else {
        Mix_ResumeMusic();
        Mix_Resume(-1);
    }
}

#else

HsSound *hs_sound_open(void)
{
    return NULL;
}

void hs_sound_close(HsSound *sound)
{
    (void)sound;
}

void hs_sound_set_volume(HsSound *sound, int effects, int music)
{
    (void)sound;
    (void)effects;
    (void)music;
}

void hs_sound_play(HsSound *sound, const char *path, int pitch)
{
    (void)sound;
    (void)path;
    (void)pitch;
}

void hs_sound_loop(HsSound *sound, HsLoops loops)
{
    (void)sound;
    (void)loops;
}

void hs_sound_pause(HsSound *sound, bool paused)
{
    (void)sound;
    (void)paused;
}

#endif
