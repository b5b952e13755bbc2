#include "platform/sound.h"

#include "base/names.h"
#include "base/system.h"

#ifdef HS_HAVE_MIXER

#include <SDL.h>
#include <SDL_mixer.h>
#include <string.h>

enum { RATE = 44100, CHANNELS = 2, FADE_MS = 600 };

struct HsSound {
    HsNames names; // "pitch path", numbered as `effects` is.
    HS_ARRAY(Mix_Chunk *) effects;
    HsBuffer key;
    Mix_Music *music;
    HsBuffer music_path;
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
    Mix_CloseAudio();
    Mix_Quit();
    hs_names_free(&sound->names);
    hs_free(NULL, sound->effects.at);
    hs_buffer_free(&sound->key);
    hs_buffer_free(&sound->music_path);
    hs_free(NULL, sound);
}

void hs_sound_set_volume(HsSound *sound, int effects, int music)
{
    if (sound != NULL) {
        Mix_Volume(-1, effects * MIX_MAX_VOLUME / 100);
        Mix_VolumeMusic(music * MIX_MAX_VOLUME / 100);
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
    if (sound == NULL || !HS_RESERVE(NULL, sound->effects, (size_t)sound->effects.count + 1)) {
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

void hs_sound_music(HsSound *sound, const char *path)
{
    path = path != NULL ? path : "";
    if (sound == NULL || (Mix_FadingMusic() != MIX_FADING_OUT &&
                          strcmp(path, hs_buffer_text(&sound->music_path)) == 0)) {
        return;
    }
    if (Mix_PlayingMusic()) {
        // Starting the next tune now would block until this fade is over.
        if (Mix_FadingMusic() != MIX_FADING_OUT) {
            Mix_FadeOutMusic(FADE_MS);
            hs_buffer_put(&sound->music_path, " (fading)");
        }
        return;
    }
    hs_buffer_clear(&sound->music_path);
    hs_buffer_put(&sound->music_path, path);
    Mix_FreeMusic(sound->music);
    sound->music = hs_is_file(path) ? Mix_LoadMUS(path) : NULL;
    if (sound->music != NULL) {
        Mix_FadeInMusic(sound->music, -1, FADE_MS);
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

void hs_sound_music(HsSound *sound, const char *path)
{
    (void)sound;
    (void)path;
}

#endif
