"""A small synthesiser: notes, noise, filters, rooms and mixing.

A sound is an array with a row for each sample and a column for each channel, one or two.
"""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import signal

RATE = 22050
Sound: TypeAlias = NDArray[np.float64]
# Start in seconds, level, sound.
Part = tuple[float, float, Sound]


@dataclass(frozen=True)
class Voice:
    """An instrument. A partial is (frequency ratio, level, seconds to fade to 1/e)."""

    partials: tuple[tuple[float, float, float], ...]
    attack: float = 0.005
    release: float = 0.05
    vibrato: float = 0.0


HARP = Voice(((1, 1, 0.8), (2, 0.35, 0.4), (3, 0.14, 0.2), (4, 0.05, 0.1)), 0.006, 0.9)
LUTE = Voice(tuple((n, n ** -1.3, 0.35 / n ** 0.7) for n in range(1, 8)), 0.003, 0.15)
FLUTE = Voice(((1, 1, 5), (2, 0.16, 3), (3, 0.09, 2)), 0.07, 0.22, 0.004)
FIDDLE = Voice(tuple((n, n ** -1.5, 3 / n ** 0.5) for n in range(1, 8)), 0.025, 0.07, 0.005)
REED = Voice(((1, 1, 8), (2, 0.3, 8), (3, 0.25, 6), (5, 0.05, 4)), 0.3, 0.5, 0.002)
BASS = Voice(((1, 1, 1.4), (2, 0.5, 0.9), (3, 0.2, 0.4)), 0.015, 0.3)
GLASS = Voice(((1, 1, 1.3), (1.004, 0.5, 1.6), (2.76, 0.08, 0.4)), 0.012, 2.0)
DRONE = Voice(((1, 1, 30), (1.005, 0.4, 30), (2, 0.4, 30), (3, 0.12, 30)), 2.0, 3.0)
CHIME = Voice(((1, 1, 0.16), (2, 0.2, 0.08), (3, 0.06, 0.04)), 0.004, 0.25)
WOOD = Voice(((1, 1, 0.022), (2.4, 0.3, 0.01)), 0.002, 0.04)
DRUM = Voice(((1, 1, 0.09), (1.6, 0.5, 0.05), (2.3, 0.3, 0.03)), 0.002, 0.2)
IRON = Voice(((1, 1, 0.25), (1.52, 0.7, 0.2), (2.71, 0.6, 0.12), (4.2, 0.35, 0.07),
              (5.9, 0.2, 0.04)), 0.001, 0.5)
BLIP = Voice(((1, 1, 0.05), (2, 0.25, 0.03), (3, 0.12, 0.02)), 0.005, 0.025)
# A cast bell rings a hum an octave below its note and a minor third above it.
BELL = Voice(((0.5, 0.7, 2.2), (1, 1, 1.6), (1.006, 0.4, 1.6), (1.19, 0.6, 1.1),
              (1.5, 0.25, 0.8), (2, 0.7, 0.9), (3, 0.3, 0.4), (4.1, 0.14, 0.2),
              (5.4, 0.1, 0.12), (6.8, 0.07, 0.07)), 0.004, 2.0)


def clock(seconds: float) -> Sound:
    """Return the time of each sample."""
    return np.arange(round(seconds * RATE), dtype=np.float64)[:, None] / RATE


def curve(seconds: float, *values: float) -> Sound:
    """Return a line through values that are evenly spread over the time."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values)


def frequency(note: str) -> float:
    """Return the pitch in hertz of a name such as A4, C#5 or Bb2."""
    semitone = "C.D.EF.G.A.B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * math.pow(2, (semitone - 9) / 12 + int(note[-1]) - 4)


def tone(voice: Voice, hertz: float, seconds: float, slide: float = 0.0) -> Sound:
    """Return one note and its release. `slide` bends it, in octaves a second."""
    time = clock(seconds + voice.release)
    wobble = voice.vibrato * np.minimum(1, time * 2) * np.sin(math.tau * 4.8 * time)
    phase = np.cumsum(math.tau * hertz * (1 + wobble) * 2 ** (slide * time) / RATE, axis=0)
    edge = np.minimum(time / voice.attack, time[::-1] / voice.release).clip(0, 1)
    value = sum(level * np.exp(-time / fade) * np.sin(phase * ratio)
                for ratio, level, fade in voice.partials if hertz * ratio < RATE / 2)
    return value * np.sin(edge * math.pi / 2) ** 2


def buzz(hertz: Sound, harmonics: int) -> Sound:
    """Return a sawtooth that follows a pitch: the source of a voice or a squeak."""
    phase = np.cumsum(math.tau * hertz / RATE, axis=0)
    return np.sum([np.sin(n * phase) / n for n in range(1, harmonics + 1)], axis=0)


def noise(seconds: float, hertz: float, octaves: float, seed: int, channels: int = 1) -> Sound:
    """Return noise around a pitch, as loud as a sine wave. Its end joins its start."""
    count = round(seconds * RATE)
    white = np.random.default_rng(seed).normal(size=(count, channels))
    distance = np.log2(np.fft.rfftfreq(count, 1 / RATE).clip(1) / hertz)[:, None] / octaves
    shaped = np.fft.irfft(np.fft.rfft(white, axis=0) * np.exp(-distance ** 2), count, axis=0)
    return 0.7 * shaped / shaped.std()


def swell(seconds: float, hertz: float, seed: int) -> Sound:
    """Return a level that drifts from 0 to 1 at about that rate. Its end joins its start."""
    drift = noise(seconds, hertz, 0.8, seed)
    return (drift - drift.min()) / np.ptp(drift)


def shape(sound: Sound, peak: float, decay: float = 2) -> Sound:
    """Return a sound that rises until the fraction `peak` of its length, and then dies away."""
    at = np.linspace(0, 1, len(sound))[:, None]
    rise = np.sin(np.minimum(1, at / peak) * math.pi / 2) ** 2
    return sound * rise * np.minimum(1, (1 - at) / (1 - peak)) ** decay


def puff(seconds: float, hertz: float, seed: int, peak: float = 0.1) -> Sound:
    """Return a short burst of noise: a scuff, a spray or a breath."""
    return shape(noise(seconds, hertz, 1.2, seed), peak)


def muffle(sound: Sound, hertz: float) -> Sound:
    """Return a sound without its higher frequencies."""
    return signal.sosfilt(signal.butter(2, hertz, fs=RATE, output="sos"), sound, axis=0)


def resonate(sound: Sound, *pitches: float, sharpness: float = 6) -> Sound:
    """Return what a mouth or a plank that rings at those pitches makes of a sound."""
    return np.sum([signal.lfilter(*signal.iirpeak(hertz, sharpness, fs=RATE), sound, axis=0)
                   for hertz in pitches], axis=0)


def pan(sound: Sound, side: float) -> Sound:
    """Place a mono sound between the left (-1) and the right (1)."""
    angle = (side + 1) * math.pi / 4
    return sound * np.array([math.cos(angle), math.sin(angle)]) * math.sqrt(2)


def mix(*parts: Part) -> Sound:
    """Add up parts. The result is stereo if any of them is."""
    length = max(round(start * RATE) + len(sound) for start, _, sound in parts)
    total = np.zeros((length, max(sound.shape[1] for _, _, sound in parts)))
    for start, level, sound in parts:
        first = round(start * RATE)
        total[first:first + len(sound)] += level * sound
    return total


def room(sound: Sound, seconds: float, wet: float, hertz: float = 3000) -> Sound:
    """Add a stereo reverberation that lasts `seconds` and holds little above `hertz`."""
    time = clock(seconds)
    tail = muffle(np.random.default_rng(0).normal(size=(len(time), 2)), hertz)
    tail *= np.exp(-6 * time / seconds) * np.minimum(1, time / 0.03)
    tail /= np.sqrt(np.sum(tail ** 2, axis=0))
    return mix((0, 1, sound), (0, wet, signal.fftconvolve(sound, tail, axes=0)))


def loop(sound: Sound, seconds: float) -> Sound:
    """Fold whatever rings past the end onto the start, which hides the seam."""
    length = round(seconds * RATE)
    padded = np.pad(sound, ((0, -len(sound) % length), (0, 0)))
    return padded.reshape(-1, length, sound.shape[1]).sum(axis=0)


def play(voice: Voice, score: str, beat: float) -> Sound:
    """Return a score played by one voice, at `beat` seconds a beat.

    A score is a row of NOTE or NOTE:BEATS. "-" is a rest, "+" joins the notes of a chord,
    and "|" ends a bar.
    """
    notes = []
    time = 0.0
    for word in score.replace("|", " ").split():
        chord, _, beats = word.partition(":")
        seconds = float(beats or 1) * beat
        if chord != "-":
            notes += [(time, 1.0, tone(voice, frequency(note), seconds))
                      for note in chord.split("+")]
        time += seconds
    return mix(*notes)
