"""The sound effects. Each table gives an effect's peak, as a part of full scale, and its sound."""

import numpy as np

from synth import (BELL, BLIP, CHIME, FIDDLE, GLASS, HARP, IRON, WOOD, Sound, buzz, curve,
                   frequency, mix, muffle, noise, pan, play, puff, resonate, room, shape, swell,
                   tone)
from things import (bell, bubble, bubbles, chorus, creak, gull, knock, lap, murmur, scatter, splash,
                    thump)

Effects = dict[str, tuple[float, Sound]]


def footstep(hertz: float, seed: int) -> Sound:
    """Return a heel's thud and a scuff."""
    return mix((0, 0.4, tone(WOOD, hertz, 0.03, -4)), (0, 0.15, puff(0.08, hertz * 4, seed)))


def tumble(hertz: float, *times: float) -> Sound:
    """Return something wooden that bounces at those times and settles."""
    pitches = (1, 1.26, 0.9, 1.35, 1.06, 1.19, 0.97, 1.29, 1.11, 1.16)
    return mix(*((start, 1 - start, tone(WOOD, hertz * pitch, 0.02))
                 for start, pitch in zip(times, pitches)))


def interface() -> Effects:
    """Return the sounds that any story makes. The more often one plays, the quieter it is."""
    return {
        "blip": (0.14, tone(BLIP, frequency("A4"), 0.025)),
        "step1": (0.10, footstep(130, 1)),
        "step2": (0.09, footstep(155, 2)),
        "move": (0.14, tone(WOOD, frequency("D5"), 0.03)),
        "confirm": (0.22, play(CHIME, "D5 A5", 0.06)),
        "back": (0.18, play(CHIME, "A4 D4", 0.06)),
        "denied": (0.22, play(BLIP, "F3 - E3:2", 0.05)),
        "dice": (0.28, tumble(620, 0, 0.06, 0.17, 0.22, 0.32, 0.38, 0.46, 0.52, 0.57, 0.61)),
        "pass": (0.30, play(HARP, "D4 A4 D5 F#5 A5", 0.07)),
        "fail": (0.28, play(HARP, "F4 E4 Bb3 A3", 0.13)),
        "item": (0.26, play(CHIME, "G5 A5 D6:3", 0.07)),
        "journal": (0.20, mix((0, 0.3, puff(0.12, 1500, 3)), (0.1, 0.3, puff(0.16, 1200, 4)),
                              (0.2, 0.3, play(CHIME, "E5 A5:2", 0.1)))),
        "door": (0.26, mix((0, 0.4, tone(WOOD, 420, 0.02)), (0.04, 0.15, puff(0.25, 340, 5)),
                           (0.22, 1, tone(BLIP, 105, 0.14, -1)))),
        "hurt": (0.34, mix((0, 1, tone(CHIME, 260, 0.05, -6)), (0, 0.3, puff(0.14, 550, 6)))),
    }


def over_water(stroke: Sound, seconds: float, wet: float) -> Sound:
    """Return a stroke over water, in mono: a stereo echo would seem to come from one side."""
    return room(stroke, seconds, wet)[:, :1]


def bell_beside(side: float) -> Sound:
    """Return a stroke from one side. The far ear hears it later, duller and much quieter."""
    stroke = over_water(muffle(bell(), 2400), 2, 0.25)
    return mix((0, 1, pan(stroke, side)), (0.0006, 0.12, pan(muffle(stroke, 700), -side)))


def bells() -> Effects:
    """Return the bell from everywhere that it is heard."""
    echo = muffle(bell(), 900)
    swing = mix((0, 1, creak(0.9, 170, 1)), (0.3, 0.3, puff(0.8, 200, 2, 0.5)),
                (1.1, 0.7, creak(0.8, 150, 3)))
    return {
        "bell": (0.45, bell()),
        "bell_near": (0.42, over_water(mix((0, 1, bell()), (0.42, 0.2, echo)), 2, 0.35)),
        "bell_far": (0.16, over_water(shape(muffle(bell(), 600), 0.01, 0.3), 3, 1.2)),
        "bell_left": (0.36, bell_beside(-1)),
        "bell_right": (0.36, bell_beside(1)),
        "bell_echo": (0.36, mix((0, 1, bell_beside(-1)), (0.55, 0.6, muffle(bell_beside(1), 700)))),
        "bell_ahead": (0.30, over_water(bell(), 2, 0.12)),
        "bell_astern": (0.22, over_water(muffle(muffle(bell(), 520), 900), 2, 0.2)),
        "bell_hum": (0.18, shape(muffle(tone(BELL, frequency("D4"), 2), 500), 0.1, 0.5)),
        "bell_empty": (0.26, room(swing, 1, 0.4)),
        "clank": (0.36, mix((0, 1, tone(IRON, 310, 0.2)), (0, 0.6, thump(110, 4)))),
    }


def waters() -> Effects:
    """Return the sounds of the river and the boat."""
    stroke = mix((0, 0.5, knock(190, 1)), (0.05, 0.3, creak(0.45, 330, 2)),
                 (0.12, 0.35, muffle(splash(0.5, 3), 1800)), (0.2, 1, lap(4)),
                 (1, 0.25, bubbles(6, 0.6, 1000, 2200, 5)))
    wave = mix((0, 1, puff(2.4, 450, 6, 0.35)), (0.5, 0.45, puff(2.2, 2600, 7, 0.25)),
               (0.7, 0.7, shape(bubbles(110, 1.8, 500, 2600, 8), 0.2, 1)))
    glugs = mix(*((0.19 * index, 1, bubble(270 - 9 * index)) for index in range(10)),
                (0.15, 0.4, bubbles(130, 2, 700, 2400, 9)))
    grind = shape(noise(1.5, 330, 1.6, 10) * swell(1.5, 22, 11) ** 2, 0.1, 1)
    return {
        "oars": (0.22, stroke),
        "splash": (0.34, splash(0.9, 12)),
        "plink": (0.22, room(mix((0, 1, bubble(1250)), (0.07, 0.5, bubble(820))), 1.5, 0.8)),
        "drip": (0.16, room(bubble(1050), 1.2, 0.6)),
        "wave": (0.30, wave),
        "pour": (0.22, glugs),
        "hull": (0.55, mix((0, 2, thump(75, 13)), (0, 1, knock(130, 14)),
                           (0.1, 0.5, creak(0.9, 180, 15)), (0.12, 0.5, splash(1.3, 16)))),
        "scrape": (0.36, mix((0, 1, grind), (0.1, 0.4, creak(1.2, 210, 17)))),
        "creak": (0.20, creak(0.8, 280, 18)),
    }


def opening_door(seed: int) -> Sound:
    """Return a latch and a hinge."""
    return mix((0, 0.7, knock(520 + seed % 200, seed)),
               (0.1, 0.7, creak(0.55, 380 + seed % 260, seed)))


def doors() -> Effects:
    """Return things that open."""
    squeal = shape(resonate(buzz(curve(0.9, 520, 700, 660, 790, 560), 8), 1400, 2300), 0.4, 1)
    squeal *= 0.4 + swell(0.9, 30, 1)
    torn = mix((0, 0.8, creak(0.5, 620, 2)), (0.45, 1, thump(95, 3)),
               (0.45, 0.6, tone(IRON, 230, 0.2)), (0.75, 0.4, tone(IRON, 340, 0.2)),
               (0.55, 0.4, tumble(380, 0, 0.1, 0.16, 0.3, 0.36, 0.5)))
    return {
        "door_open": (0.24, opening_door(4)),
        "doors": (0.22, room(scatter(opening_door, 7, 2.6, 5), 1.2, 0.5)),
        "knock": (0.32, mix(*((0.19 * index, 1, knock(230, index)) for index in range(3)))),
        "gate": (0.24, mix((0, 0.4, tone(IRON, 560, 0.02)), (0.12, 0.8, squeal),
                           (1, 0.6, tone(IRON, 270, 0.1)))),
        "unlock": (0.24, mix((0, 0.3, puff(0.16, 3200, 6)), (0.2, 0.6, knock(900, 7)),
                             (0.36, 1, knock(560, 8)), (0.36, 0.2, tone(IRON, 1100, 0.01)))),
        "grating": (0.42, room(torn, 1.5, 0.4)),
        "lid": (0.20, mix((0, 0.6, creak(0.25, 700, 9)), (0.25, 1, knock(330, 10)))),
    }


def blows() -> Effects:
    """Return the sounds of a fight."""
    swing = mix((0, 1, puff(0.22, 1300, 1, 0.6)), (0.08, 0.8, puff(0.22, 600, 2, 0.4)))
    squelch = mix((0, 1, thump(120, 3)), (0, 0.4, puff(0.2, 1100, 4)),
                  (0.02, 0.8, bubbles(14, 0.28, 200, 800, 5)))
    crack = mix((0, 0.9, puff(0.07, 2800, 6, 0.02)), (0, 1, tone(IRON, 190, 0.3, -0.15)),
                (0, 1, thump(90, 7)), (0.4, 0.4, tone(IRON, 430, 0.1)),
                (0.58, 0.25, tone(IRON, 520, 0.1)))
    flare = mix((0, 1, play(CHIME, "A5 D6 Eb6 A6", 0.05)), (0, 0.12, puff(0.5, 4000, 8, 0.4)))
    snuff = mix((0, 0.5, shape(tone(GLASS, frequency("A5"), 0.1, -1.2), 0.01, 3)),
                (0, 0.3, puff(0.4, 900, 9)))
    return {
        "swing": (0.22, swing),
        "hit": (0.42, mix((0, 1, thump(150, 10)), (0, 0.6, puff(0.06, 1700, 11, 0.03)))),
        "block": (0.32, mix((0, 1, knock(400, 12)), (0, 0.4, tone(IRON, 640, 0.02)))),
        "squelch": (0.36, squelch),
        "bubble": (0.26, mix((0, 1, bubble(190)), (0.16, 0.5, bubble(330)))),
        "claw": (0.34, mix((0, 0.6, knock(950, 13)), (0.09, 1, knock(700, 14)))),
        "crack": (0.48, room(crack, 1.2, 0.3)),
        "wisp": (0.20, room(flare, 1.2, 0.6)),
        "snuff": (0.22, room(snuff, 1, 0.4)),
        "thud": (0.42, mix((0, 1, thump(85, 15)), (0.17, 0.45, thump(105, 16)))),
        "victory": (0.32, mix((0, 1, play(FIDDLE, "A4 D5 F#5 A5:4", 0.11)),
                              (0.33, 0.5, play(HARP, "D3+A3+F#4:4", 0.11)))),
        "defeat": (0.30, mix((0, 1, play(FIDDLE, "A4 G4 F4 E4 D4:3", 0.2)),
                             (0.8, 0.6, play(HARP, "D3+A3:3", 0.2)))),
    }


def cart() -> Sound:
    """Return hooves and wheels that go away to the left."""
    hooves = mix(*((0.31 * index + 0.05 * (index % 2), 1, knock(560 - 130 * (index % 2), index))
                   for index in range(16)))
    wheels = noise(5, 190, 1.5, 1) * (0.3 + swell(5, 11, 2) ** 2)
    axle = mix(*((0.3 + 1.2 * turn, 1, creak(0.4, 520, 3)) for turn in range(4)))
    whole = shape(mix((0, 1, hooves), (0, 0.25, wheels), (0, 0.3, axle)), 0.03, 1.3)
    return whole * np.linspace((1, 1), (1, 0.2), len(whole))


def people() -> Effects:
    """Return the villagers, their animals and their belongings."""
    miaow = buzz(curve(0.7, 520, 700, 720, 620, 470), 9)
    opening = curve(0.7, 0, 0.3, 1, 0.7, 0)
    cat = resonate(miaow, 1400, 2400, sharpness=3) * opening + muffle(miaow, 700) * 0.25
    coins = mix(*((start, 1 - 2 * start, tone(IRON, hertz, 0.01))
                  for start, hertz in ((0, 2350), (0.07, 2900), (0.16, 2600), (0.21, 3150))))
    saucepan = mix(*((0.36 * index, 1, tone(IRON, 880, 0.02)) for index in range(3)))
    putts = mix(*((index / 9, 1 - 0.3 * (index % 2), thump(78, index)) for index in range(27)))
    hum = mix(*((0.6 * index, 1, shape(buzz(frequency(note) * curve(0.75, 0.96, 1, 1, 0.99), 9),
                                       0.2, 0.5))
                for index, note in enumerate(("A2", "D3", "E3", "F3"))))
    breath = resonate(buzz(curve(0.4, 190, 270), 12) + noise(0.4, 1100, 2, 5), 730, 1090)
    sneeze = mix((0, 0.4, shape(breath, 0.8)), (0.5, 1, puff(0.18, 3600, 6, 0.05)),
                 (0.58, 0.8, shape(resonate(buzz(curve(0.25, 300, 170), 12), 440, 1020), 0.1)))
    return {
        "pan": (0.10, over_water(saucepan, 1.5, 0.7)),
        "pan_near": (0.26, over_water(saucepan, 1, 0.2)),
        "engine": (0.24, shape(muffle(putts, 900), 0.3, 1)),
        "stamp": (0.34, mix((0, 1, knock(210, 7)), (0, 0.7, thump(130, 8)))),
        "hum": (0.16, muffle(hum, 380)),
        "sneeze": (0.28, sneeze),
        "crowd": (0.24, room(shape(murmur(18, 2.5, 1), 0.2, 1), 1, 0.4)),
        "gasp": (0.22, room(chorus(0.55, 0, 0.9, 1, 1.4), 0.9, 0.4)),
        "sigh": (0.20, room(chorus(1.7, 3, 0.6, 1.3, 1.15, 0.9, 0.8), 1, 0.4)),
        "cheer": (0.32, room(chorus(2.3, 1, 0.25, 1.3, 1.9, 1.9, 1.75, 1.3), 1.2, 0.5)),
        "cart": (0.26, cart()),
        "pipe": (0.24, tumble(760, 0, 0.19, 0.32, 0.41, 0.47, 0.51)),
        "coins": (0.18, coins),
        "page": (0.14, mix((0, 0.7, puff(0.16, 2600, 2, 0.6)), (0.13, 1, puff(0.2, 1700, 3)))),
        "clue": (0.26, room(play(HARP, "D5 F5 A5 E6:3", 0.09), 1.2, 0.4)),
        "gull": (0.18, room(gull(4), 1.2, 0.4)),
        "cat": (0.18, shape(cat, 0.15, 0.7)),
    }


def staging() -> Effects:
    """Return the sounds that a scene can ask for."""
    return bells() | waters() | doors() | blows() | people()
