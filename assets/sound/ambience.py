"""What each place sounds like: a steady bed of noise, with small events scattered over it."""

import random

from synth import IRON, Sound, loop, mix, muffle, noise, puff, room, swell, tone
from things import (bubble, bubbles, creak, cricket, frog, gull, knock, lap, murmur, pigeon,
                    scatter)

SECONDS = 20


def wind(hertz: float, octaves: float, seed: int) -> Sound:
    """Return gusts around a pitch. The stronger a gust, the higher it sounds."""
    gusts = swell(SECONDS, 0.14, seed)
    return mix((0, 0.5, noise(SECONDS, hertz, octaves, seed, 2) * (0.6 + gusts)),
               (0, 0.6, noise(SECONDS, hertz * 1.5, octaves, seed + 1, 2) * gusts ** 3))


def water(laps: int, seed: int) -> Sound:
    """Return the river's low rush and its waves."""
    return mix((0, 0.1, noise(SECONDS, 260, 1.4, seed, 2)),
               (0, 1, scatter(lap, laps, SECONDS, seed)))


def timbers(count: int, hertz: float) -> Sound:
    """Return ropes, planks or beams that take the strain now and then."""
    return scatter(lambda seed: creak(0.8, hertz * random.Random(seed).uniform(0.8, 1.3), seed),
                   count, SECONDS, count)


def village() -> Sound:
    """Return the landing by day."""
    gulls = room(scatter(gull, 2, SECONDS, 3), 2, 0.8)
    return mix((0, 1, water(15, 1)), (0, 0.14, wind(480, 1.1, 2)), (0, 0.16, gulls))


def village_night() -> Sound:
    """Return the landing after dark."""
    return mix((0, 1, water(12, 4)), (0, 0.1, wind(330, 1, 5)), (0, 0.12, timbers(2, 320)),
               (0, 0.07, scatter(cricket, 11, SECONDS, 6)))


def shore() -> Sound:
    """Return the landing with the whole village on it."""
    return mix((0, 0.7, water(12, 7)), (0, 0.6, room(murmur(16, SECONDS - 1, 8), 1.2, 0.6)))


def river() -> Sound:
    """Return open water, heard from a boat."""
    slaps = scatter(lambda seed: muffle(knock(150, seed), 500), 9, SECONDS, 9)
    return mix((0, 1, water(22, 10)), (0, 0.2, wind(300, 0.7, 11)), (0, 0.2, timbers(5, 240)),
               (0, 0.35, slaps), (0, 0.2, bubbles(70, SECONDS, 250, 700, 12)))


def inn() -> Sound:
    """Return a fire, low talk and cups."""
    crackle = scatter(lambda seed: puff(0.012, 2600, seed) * random.Random(seed).random() ** 4,
                      260, SECONDS, 13)
    cups = scatter(lambda seed: tone(IRON, random.Random(seed).uniform(1500, 2100), 0.01),
                   3, SECONDS, 14)
    return room(mix((0, 0.12, wind(140, 1.2, 15)), (0, 0.5, crackle), (0, 0.04, cups),
                    (0, 0.5, muffle(murmur(5, SECONDS - 1, 16), 700)),
                    (0, 0.2, scatter(lambda seed: knock(260, seed), 3, SECONDS, 17))), 0.7, 0.5)


def marsh() -> Sound:
    """Return reeds, frogs and gas in the mud."""
    mud = scatter(lambda seed: bubbles(4, 0.5, 170, 420, seed)[:, :1], 6, SECONDS, 18)
    return mix((0, 0.05, wind(2600, 1, 19)), (0, 0.12, wind(280, 0.9, 20)), (0, 0.45, mud),
               (0, 0.3, room(scatter(frog, 9, SECONDS, 21), 1.5, 0.5)),
               (0, 0.03, scatter(cricket, 5, SECONDS, 22)))


def crypt() -> Sound:
    """Return drips and the tide, under a vault."""
    return room(mix((0, 0.07, wind(110, 0.7, 23)), (0, 0.8, bubbles(21, SECONDS, 800, 2000, 24)),
                    (0, 0.4, scatter(lambda _: bubble(1170), 10, SECONDS, 25)),
                    (0, 0.35, muffle(scatter(lap, 6, SECONDS, 26), 600))), 3.2, 0.9)


def tower() -> Sound:
    """Return wind in the louvres, which sets the bell humming at its own note."""
    return room(mix((0, 0.25, wind(420, 1, 27)), (0, 0.1, wind(587, 0.05, 29)),
                    (0, 0.04, wind(147, 0.02, 31)), (0, 0.25, timbers(4, 190)),
                    (0, 0.16, scatter(pigeon, 2, SECONDS, 33))), 1.4, 0.5)


def places() -> dict[str, tuple[float, Sound]]:
    """Return each place's mean level in decibels below full scale, and its loop."""
    levels = {village: -35, village_night: -36, shore: -33, river: -31, inn: -37, marsh: -36,
              crypt: -37, tower: -35}
    return {place.__name__: (level, loop(place(), SECONDS)) for place, level in levels.items()}
