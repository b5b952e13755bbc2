#!/usr/bin/env python3
"""Synthesise every sound into the folder that holds this file. Needs NumPy, SciPy and sox."""

import subprocess
from pathlib import Path

import numpy as np

import ambience
import effects
import music
from synth import RATE, Sound


def write(path: Path, sound: Sound) -> None:
    """Write 16-bit WAV or Ogg Vorbis, by the name's ending. -R makes sox's bytes repeatable."""
    if np.abs(sound).max() >= 1:
        raise ValueError(f"{path.name} is too loud, and would clip")
    source = ["-t", "s16", "-L", "-r", str(RATE), "-c", str(sound.shape[1]), "-"]
    encoding = ["-C", "0", "--comment", ""] if path.suffix == ".ogg" else []
    subprocess.run(["sox", "-R", *source, *encoding, path], check=True,
                   input=np.round(sound * 32767).astype("<i2").tobytes())


def effect(peak: float, sound: Sound) -> Sound:
    """Scale a sound to its peak, and cut off the end that is too quiet to hear."""
    scaled = sound * peak / np.abs(sound).max()
    return scaled[:np.flatnonzero(np.abs(scaled).max(axis=1) > 0.0003)[-1] + 1]


def bed(decibels: float, sound: Sound) -> Sound:
    """Scale a loop to its mean level."""
    return sound * 10 ** (decibels / 20) / sound.std()


def main() -> None:
    """Write every sound."""
    folder = Path(__file__).resolve().parent
    (folder / "ambience").mkdir(exist_ok=True)
    for name, (peak, sound) in effects.interface().items():
        write(folder / f"{name}.wav", effect(peak, sound))
    for name, (peak, sound) in effects.staging().items():
        write(folder / f"{name}.ogg", effect(peak, sound))
    for name, (level, sound) in music.pieces().items():
        write(folder / f"{name}.ogg", bed(level, sound))
    for name, (level, sound) in ambience.places().items():
        write(folder / "ambience" / f"{name}.ogg", bed(level, sound))


if __name__ == "__main__":
    main()
