#!/usr/bin/env python3
"""Synthesise the game's sound effects and music into the folder that holds this file.

Every sound is a sum of fading sine waves or muffled noise, so nothing has a hard edge.
The music is encoded with sox, which must be on the PATH.
"""

import math
import random
import struct
import subprocess
import tempfile
import wave
from dataclasses import dataclass
from pathlib import Path

RATE = 22050
Samples = list[float]


@dataclass(frozen=True)
class Voice:
    """An instrument. A partial is (frequency ratio, level, seconds to fade to 1/e)."""

    partials: tuple[tuple[float, float, float], ...]
    attack: float = 0.005
    release: float = 0.05
    vibrato: float = 0.0


HARP = Voice(((1, 1, 0.8), (2, 0.35, 0.4), (3, 0.14, 0.2), (4, 0.05, 0.1)), 0.006, 0.9)
FLUTE = Voice(((1, 1, 5), (2, 0.16, 3), (3, 0.09, 2)), 0.07, 0.22, 0.004)
REED = Voice(((1, 1, 8), (2, 0.3, 8), (3, 0.25, 6), (5, 0.05, 4)), 0.3, 0.5, 0.002)
BASS = Voice(((1, 1, 1.4), (2, 0.5, 0.9), (3, 0.2, 0.4)), 0.015, 0.3)
GLASS = Voice(((1, 1, 1.3), (1.004, 0.5, 1.6), (2.76, 0.08, 0.4)), 0.012, 2.0)
DRONE = Voice(((1, 1, 30), (1.005, 0.4, 30), (2, 0.4, 30), (3, 0.12, 30)), 2.0, 3.0)
CHIME = Voice(((1, 1, 0.16), (2, 0.2, 0.08), (3, 0.06, 0.04)), 0.004, 0.25)
WOOD = Voice(((1, 1, 0.022), (2.4, 0.3, 0.01)), 0.002, 0.04)
BLIP = Voice(((1, 1, 0.05), (2, 0.25, 0.03), (3, 0.12, 0.02)), 0.005, 0.025)
# A cast bell rings a hum an octave below its note and a minor third above it.
BELL = Voice(((0.5, 0.7, 2.2), (1, 1, 1.6), (1.006, 0.4, 1.6), (1.19, 0.6, 1.1),
              (1.5, 0.25, 0.8), (2, 0.7, 0.9), (3, 0.3, 0.4), (4.1, 0.14, 0.2)), 0.004, 2.0)

# A score is a row of NOTE or NOTE:BEATS, where "-" is a rest and "|" ends a bar.
# The theme is a boat song in D Dorian: sixteen bars of 6/8.
THEME_TUNE = """
    A4:2 D5 E5:2 F5 | E5:2 C5 G4:3    | B4:2 D5 G5:2 E5 | D5:5 -          |
    C5:2 F5 A5:2 G5 | E5:2 D5 C5:3    | D5:2 B4 G4:2 B4 | A4:5 -          |
    F5:3 E5 F5 G5   | G5:2 E5 C5:3    | D5:2 F5 Bb5:2 A5 | A5:3 E5:2 -    |
    F5:2 E5 D5:2 F5 | E5:2 C5 G4:2 C5 | D5:2 B4 C#5:2 E5 | D5:4 -:2       |
"""
THEME_SECOND = """
    -:6       | -:6       | -:6        | -:3 F4 G4 A4 | A4:6      | G4:6      | G4:3 D4:3 | E4:6 |
    A4:3 C5:3 | C5:3 G4:3 | Bb4:3 D5:3 | C5:6         | Bb4:6     | G4:3 E4:3 | G4:6      | F4:6 |
"""
THEME_HARP = """
    D3 A3 D4 F4 D4 A3  | C3 G3 C4 E4 C4 G3 | D3 G3 B3 D4 B3 G3   | D3 A3 D4 F4 E4 D4 |
    F3 A3 C4 F4 C4 A3  | E3 G3 C4 E4 C4 G3 | D3 G3 B3 D4 B3 G3   | E3 A3 C4 E4 C4 A3 |
    F3 A3 C4 F4 C4 A3  | E3 G3 C4 E4 C4 G3 | F3 Bb3 D4 F4 D4 Bb3 | E3 A3 C4 E4 C4 A3 |
    F3 Bb3 D4 F4 D4 Bb3 | E3 G3 C4 E4 C4 G3 | D3 G3 B3 E3 A3 C#4 | D3 A3 D4 F4:3     |
"""
THEME_BASS = """
    D2:3 A2:3  | C2:3 G2:3 | G2:3 B2:3  | D2:4 E2:2 | F2:3 C3:3  | C2:3 E2:3 | G2:6      | A2:6 |
    F2:3 A2:3  | C3:3 C2:3 | Bb2:3 F2:3 | A2:3 E2:3 | Bb2:3 F2:3 | C2:3 E2:3 | G2:3 A2:3 | D2:6 |
"""

# The marsh half remembers the theme's opening, with its second degree flattened.
MARSH_TUNE = """
    A4:2 D5 Eb5:3 | -:4 D5:2 | Bb4:2 A4:4  | -:6       |
    A4:2 D5 F5:3  | Eb5:2 C5:4 | -:2 G#4:2 A4:2 | -:6  |
"""
MARSH_ANSWER = """
    -:6 | -:6 | -:4 F4:2 | Eb4:2 D4:3 - | -:6 | -:3 G4:3 | -:6 | Bb3:2 A3:3 - |
"""
MARSH_DRONE = "D2:12 | Bb2:6 A2:6 | D2:6 C2:6 | Eb2:6 D2:6 |"
MARSH_DRIPS = "-:9.5 D6:0.5 A5:11 Eb6:0.5 D6:13 A5:9 Bb5:0.5 D6:4"


def frequency(note: str) -> float:
    """Return the pitch in hertz of a name such as A4, C#5 or Bb2."""
    semitone = "C.D.EF.G.A.B".index(note[0]) + note.count("#") - note.count("b")
    return 440 * math.pow(2, (semitone - 9) / 12 + int(note[-1]) - 4)


def tone(voice: Voice, hertz: float, seconds: float, slide: float = 0.0) -> Samples:
    """Return one note and its release. `slide` bends it, in octaves a second."""
    samples = []
    phase = 0.0
    for index in range(round((seconds + voice.release) * RATE)):
        time = index / RATE
        wobble = voice.vibrato * min(1, time * 2) * math.sin(math.tau * 4.8 * time)
        phase += math.tau * hertz * (1 + wobble) * 2 ** (slide * time) / RATE
        edge = min(1, time / voice.attack, (seconds + voice.release - time) / voice.release)
        value = sum(level * math.exp(-time / fade) * math.sin(phase * ratio)
                    for ratio, level, fade in voice.partials)
        samples.append(value * math.sin(edge * math.pi / 2) ** 2)
    return samples


def rustle(seconds: float, hertz: float, seed: int) -> Samples:
    """Return a puff of noise around a pitch. The seed keeps the files reproducible."""
    chance = random.Random(seed)
    count = round(seconds * RATE)
    pull = 2 * math.sin(math.pi * hertz / RATE)
    low = band = soft = 0.0
    samples = []
    for index in range(count):
        low += pull * band
        band += pull * (chance.uniform(-1, 1) - low - band)
        soft += pull * (band - soft)
        samples.append(soft * min(1, 8 * index / count) * (1 - index / count) ** 2)
    return samples


def mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Add up parts, each given as (start in seconds, level, samples)."""
    total = [0.0] * max(round(start * RATE) + len(samples) for start, _, samples in parts)
    for start, level, samples in parts:
        for index, value in enumerate(samples, round(start * RATE)):
            total[index] += level * value
    return total


def play(voice: Voice, score: str, beat: float) -> Samples:
    """Return a score played by one voice, at `beat` seconds a beat."""
    notes = []
    time = 0.0
    for word in score.replace("|", " ").split():
        note, _, beats = word.partition(":")
        seconds = float(beats or 1) * beat
        if note != "-":
            notes.append((time, 1.0, tone(voice, frequency(note), seconds)))
        time += seconds
    return mix(*notes)


def loop(samples: Samples, seconds: float, echo: float) -> Samples:
    """Add echoes, and fold whatever rings past the end onto the start to hide the seam."""
    delays = (0.113, 0.197, 0.311, 0.463, 0.751, 1.129)
    echoes = [(delay, echo * 0.75 ** index, samples) for index, delay in enumerate(delays)]
    folded = [0.0] * round(seconds * RATE)
    for index, value in enumerate(mix((0, 1, samples), *echoes)):
        folded[index % len(folded)] += value
    return folded


def theme() -> Samples:
    """Return the music of the title and the village."""
    beat = 0.5
    band = mix((0, 0.5, play(FLUTE, THEME_TUNE, beat)),
               (0, 0.17, play(REED, THEME_SECOND, beat)),
               (0, 0.3, play(HARP, THEME_HARP, beat)),
               (0, 0.45, play(BASS, THEME_BASS, beat)))
    return loop(band, 96 * beat, 0.16)


def marsh() -> Samples:
    """Return the music of the marsh and the crypt."""
    beat = 1.0
    wind = [(start, 0.5, rustle(11, 300 + 4 * start, start)) for start in (5, 18, 29, 42)]
    band = mix((0, 0.5, play(GLASS, MARSH_TUNE, beat)),
               (0, 0.2, play(FLUTE, MARSH_ANSWER, beat)),
               (0, 0.17, play(DRONE, MARSH_DRONE, beat)),
               (0, 0.1, play(CHIME, MARSH_DRIPS, beat)), *wind)
    return loop(band, 48 * beat, 0.3)


def footstep(hertz: float, seed: int) -> Samples:
    """Return a heel's thud and a scuff."""
    return mix((0, 0.4, tone(WOOD, hertz, 0.03, -4)), (0, 1, rustle(0.08, hertz * 5, seed)))


def dice() -> Samples:
    """Return dice that tumble on a table and settle."""
    bounces = ((0, 620), (0.06, 780), (0.17, 560), (0.22, 840), (0.32, 660), (0.38, 740),
               (0.46, 600), (0.52, 800), (0.57, 690), (0.61, 720))
    return mix(*((start, 1 - start, tone(WOOD, hertz, 0.02)) for start, hertz in bounces))


def effects() -> dict[str, tuple[float, Samples]]:
    """Return each effect's peak and samples. The more often it plays, the quieter it is."""
    return {
        "blip": (0.14, tone(BLIP, frequency("A4"), 0.025)),
        "step1": (0.10, footstep(130, 1)),
        "step2": (0.09, footstep(155, 2)),
        "move": (0.14, tone(WOOD, frequency("D5"), 0.03)),
        "confirm": (0.22, play(CHIME, "D5 A5", 0.06)),
        "back": (0.18, play(CHIME, "A4 D4", 0.06)),
        "denied": (0.22, play(BLIP, "F3 - E3:2", 0.05)),
        "dice": (0.28, dice()),
        "pass": (0.30, play(HARP, "D4 A4 D5 F#5 A5", 0.07)),
        "fail": (0.28, play(HARP, "F4 E4 Bb3 A3", 0.13)),
        "item": (0.26, play(CHIME, "G5 A5 D6:3", 0.07)),
        "journal": (0.20, mix((0, 1, rustle(0.12, 1700, 3)), (0.1, 1, rustle(0.16, 1300, 4)),
                              (0.2, 0.3, play(CHIME, "E5 A5:2", 0.1)))),
        "door": (0.26, mix((0, 0.4, tone(WOOD, 420, 0.02)), (0.04, 1.2, rustle(0.25, 380, 5)),
                           (0.22, 1, tone(BLIP, 105, 0.14, -1)))),
        "hurt": (0.34, mix((0, 1, tone(CHIME, 260, 0.05, -6)), (0, 1.5, rustle(0.14, 600, 6)))),
        "bell": (0.45, tone(BELL, frequency("D4"), 3)),
    }


def write_wav(path: Path, peak: float, samples: Samples) -> None:
    """Write mono 16-bit sound, scaled so that its loudest sample is `peak` of full scale."""
    gain = 32767 * peak / max(abs(value) for value in samples)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(b"".join(struct.pack("<h", round(gain * value)) for value in samples))


def write_ogg(path: Path, peak: float, samples: Samples) -> None:
    """Write Ogg Vorbis. With -R, sox gives the same bytes on every run."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "music.wav"
        write_wav(source, peak, samples)
        subprocess.run(["sox", "-R", source, "-C", "4", "--comment", "", path], check=True)


def main() -> None:
    """Write every sound."""
    folder = Path(__file__).resolve().parent
    for name, (peak, samples) in effects().items():
        write_wav(folder / f"{name}.wav", peak, samples)
    write_ogg(folder / "theme.ogg", 0.36, theme())
    write_ogg(folder / "marsh.ogg", 0.30, marsh())


if __name__ == "__main__":
    main()
