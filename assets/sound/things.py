"""The noises of water, wood, people and animals, which effects and ambiences are made of.

A seed picks one of many variations, and keeps the files reproducible.
"""

import math
import random
from collections.abc import Callable

import numpy as np

from synth import (BELL, DRUM, RATE, WOOD, Part, Sound, buzz, clock, curve, frequency, mix, muffle,
                   noise, pan, puff, resonate, shape, tone)

# The first two formants of five vowels.
VOWELS = ((730, 1090), (530, 1840), (390, 1990), (570, 840), (440, 1020))


def scatter(make: Callable[[int], Sound], count: int, seconds: float, seed: int) -> Sound:
    """Return `count` sounds at uneven times, levels and sides. `make` is given a seed."""
    chance = random.Random(seed)
    return mix(*(((index + chance.random()) * seconds / count, chance.uniform(0.35, 1),
                  pan(make(chance.randrange(10 ** 6)), chance.uniform(-0.8, 0.8)))
                 for index in range(count)))


def bubble(hertz: float) -> Sound:
    """Return a bubble. It rises in pitch as it dies, and a small one dies sooner."""
    life = 28 / hertz
    time = clock(5 * life)
    phase = math.tau * hertz * (time + 0.07 * time ** 2 / life)
    return shape(np.sin(phase) * np.exp(-time / life), 0.015, 1)


def bubbles(count: int, seconds: float, low: float, high: float, seed: int) -> Sound:
    """Return bubbles between two pitches, which is most of the sound of moving water."""
    return scatter(lambda one: bubble(low * (high / low) ** random.Random(one).random()),
                   count, seconds, seed)


def lap(seed: int) -> Sound:
    """Return a small wave that meets a shore or a hull."""
    chance = random.Random(seed)
    seconds = chance.uniform(1.2, 2.2)
    wash = mix((0, 0.5, puff(seconds, chance.uniform(350, 600), seed, 0.35)),
               (0.3, 0.14, puff(seconds, 2200, seed, 0.3)),
               (0.25, 0.4, shape(bubbles(26, seconds * 0.7, 350, 1500, seed), 0.2, 1)))
    return wash.mean(axis=1, keepdims=True)


def splash(seconds: float, seed: int) -> Sound:
    """Return something falling into water, and the drops that follow."""
    return mix((0, 0.9, bubble(140)), (0, 0.7, puff(seconds * 0.4, 900, seed, 0.04)),
               (0.03, 0.35, puff(seconds, 3000, seed, 0.08)),
               (0.05, 0.6, shape(bubbles(50, seconds, 500, 2800, seed), 0.1, 1)))


def creak(seconds: float, hertz: float, seed: int) -> Sound:
    """Return wood that sticks and slips, as a run of clicks in a plank that rings at `hertz`."""
    chance = random.Random(seed)
    slips = np.cumsum(curve(seconds, *(chance.uniform(25, 95) for _ in range(4))), axis=0) / RATE
    clicks = np.diff(np.floor(slips), axis=0)
    return 25 * shape(resonate(clicks, hertz, hertz * 1.7, hertz * 2.9, sharpness=14), 0.5, 1)


def knock(hertz: float, seed: int) -> Sound:
    """Return a rap on wood."""
    return mix((0, 1, tone(WOOD, hertz, 0.05)), (0, 0.5, tone(DRUM, hertz * 0.55, 0.01)),
               (0, 0.4, puff(0.03, hertz * 5, seed)))


def thump(hertz: float, seed: int) -> Sound:
    """Return a heavy, soft blow."""
    return mix((0, 1, tone(DRUM, hertz, 0.12, -2.5)), (0, 0.5, puff(0.14, hertz * 4, seed, 0.03)))


def bell() -> Sound:
    """Return one stroke of the tower's bell."""
    return mix((0, 1, tone(BELL, frequency("D4"), 3)), (0, 0.4, puff(0.04, 1800, 1)))


def talker(seconds: float, seed: int) -> Sound:
    """Return one person's wordless talk: phrases of vowels that fall in pitch."""
    chance = random.Random(seed)
    hertz = chance.choice((100, 118, 135, 185, 215)) * chance.uniform(0.93, 1.07)
    syllables: list[Part] = []
    time = chance.uniform(0, 0.4)
    while not syllables or time < seconds:
        for index in range(chance.randint(3, 9)):
            length = chance.uniform(0.12, 0.28)
            pitch = hertz * (1.15 - 0.03 * index) * chance.uniform(0.92, 1.08)
            source = buzz(curve(length, pitch, pitch * chance.uniform(0.85, 1.1)), 16)
            vowel = shape(resonate(source, *chance.choice(VOWELS)), 0.3, 0.8)
            syllables.append((time, chance.uniform(0.5, 1), vowel))
            time += length * 0.85
        time += chance.uniform(0.3, 1.4)
    return mix(*syllables)


def murmur(people: int, seconds: float, seed: int) -> Sound:
    """Return a crowd that talks among itself."""
    return muffle(scatter(lambda one: talker(seconds, one), people, 0.3, seed), 1300)


def chorus(seconds: float, vowel: int, breath: float, *tune: float) -> Sound:
    """Return a crowd that makes one sound. `tune` is its rise and fall, as ratios of pitch."""
    def person(seed: int) -> Sound:
        chance = random.Random(seed)
        length = seconds * chance.uniform(0.7, 1)
        pitch = chance.uniform(105, 250) * curve(length, *tune) * (
            1 + 0.02 * noise(length, 7, 1, seed))
        source = (1 - breath) * buzz(pitch, 18) + breath * noise(length, 1000, 2, seed)
        return shape(resonate(source, *VOWELS[vowel], 2500, sharpness=5), 0.2, 1.3)
    return scatter(person, 18, seconds * 0.15, vowel)


def gull(seed: int) -> Sound:
    """Return a gull's long cry and the shorter ones after it."""
    chance = random.Random(seed)
    hertz = chance.uniform(850, 1050)

    def cry(seconds: float) -> Sound:
        pitch = hertz * curve(seconds, 0.8, 1.3, 1.25, 1.1, 0.95, 0.75)
        rasp = 1 + 0.3 * noise(seconds, 90, 1, seed)
        return shape(resonate(buzz(pitch, 5), 2300, sharpness=1.5) * rasp, 0.2, 1)
    return mix((0, 1, cry(0.5)), *((0.65 + 0.27 * index, 0.8 - 0.13 * index, cry(0.2))
                                   for index in range(chance.randint(1, 4))))


def frog(seed: int) -> Sound:
    """Return two or three croaks."""
    chance = random.Random(seed)
    hertz = chance.uniform(380, 750)
    croak = creak(chance.uniform(0.14, 0.22), hertz, seed)
    return mix(*((0.3 * index, 1, croak) for index in range(chance.randint(2, 3))))


def cricket(seed: int) -> Sound:
    """Return a few chirps, each of three pulses."""
    chance = random.Random(seed)
    pulse = shape(np.sin(math.tau * chance.uniform(3900, 4400) * clock(0.025)), 0.4, 1)
    return mix(*((0.42 * chirp + 0.036 * index, 1, pulse)
                 for chirp in range(chance.randint(3, 7)) for index in range(3)))


def pigeon(seed: int) -> Sound:
    """Return a coo of three notes."""
    hertz = random.Random(seed).uniform(370, 430)

    def note(seconds: float) -> Sound:
        flutter = 1 + 0.3 * np.sin(math.tau * 28 * clock(seconds))
        return shape(buzz(hertz * curve(seconds, 0.85, 1.1, 1, 0.9), 2) * flutter, 0.4, 1)
    return mix((0, 0.6, note(0.2)), (0.26, 1, note(0.55)), (0.9, 0.6, note(0.3)))
