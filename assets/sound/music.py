"""The score. Each piece is a loop, and all but the inn's and the fight's grow from one tune."""

from synth import (BASS, CHIME, DRONE, DRUM, FIDDLE, FLUTE, GLASS, HARP, LUTE, REED, Sound, loop,
                   mix, pan, play, room)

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

# A chord's root and fifth for the bass, then three notes in the middle.
CHORDS = {
    "A": "A2 E2 A3 C#4 E4", "Am": "A2 E2 A3 C4 E4", "Bb": "Bb2 F2 Bb3 D4 F4",
    "Bm": "B2 F#2 B3 D4 F#4", "C": "C3 G2 G3 C4 E4", "D": "D3 A2 A3 D4 F#4",
    "Dm": "D3 A2 A3 D4 F4", "Em": "E2 B2 G3 B3 E4", "F": "F2 C3 A3 C4 F4",
    "F#m": "F#2 C#3 A3 C#4 F#4", "G": "G2 D3 G3 B3 D4", "Gm": "G2 D3 G3 Bb3 D4",
}

# The inn has a waltz in G.
INN_OPENING = """
    B4:2 D5 | G5:1.5 F#5:0.5 E5 | D5:2 B4 | G4:2 A4 | B4 C5 D5 | E5:1.5 D5:0.5 C5 | B4:2 G4 | A4:3 |
"""
INN_MIDDLE = """
    E5:2 G5 | F#5:1.5 E5:0.5 D5 | E5:2 C5 | B4:3 | C5 B4 A4 | B4:1.5 C5:0.5 D5 | C#5:2 E5 | D5:3 |
"""
INN_CLOSE = """
    B4:2 D5 | G5:1.5 A5:0.5 G5 | E5:2 C5 | D5:2 B4 | C5 E5 A4 | B4 D5 G4 | A4:1.5 G4:0.5 F#4 |
    G4:2 - |
"""
INN_CHORDS = "G C G Em G C G D  G Em C G Am G D G  Em Bm C G Am G A D  G Em C G Am G D G"

# The fight is a jig in D minor.
FIGHT_JIG = """
    D5 A4 D5 F5 E5 D5  | E5 C5 G4 C5:2 E5  | D5 A4 D5 F5 G5 A5  | G5 E5 C5 E5:3 |
    F5 D5 Bb4 F5 G5 F5 | E5 C5 G4 E5 F5 E5 | E5 C#5 A4 C#5 D5 E5 | D5:3 -:2 A4  |
"""
FIGHT_TURN = """
    A5:3 F5:2 A5         | G5:3 E5:2 C5     | F5:3 D5:2 F5      | E5:2 C#5 A4:3   |
    Bb4 D5 F5 Bb5:2 A5   | G5:2 D5 Bb4:2 G5 | E5 F5 G5 A5 G5 E5 | C#5 D5 E5 A4:3  |
"""
FIGHT_CHORDS = "Dm C Dm C Bb C A Dm " * 2 + "F C Bb A Bb Gm A A  Dm C Dm C Bb C A Dm"

# The crossing stays low and sparse, because the player is listening for the bell.
CROSSING_TUNE = """
    -:6 | A3:2 D4 E4:3 | F4:5 - | -:6 | -:6 | G3:2 Bb3 D4:3 | E4:3 C#4:3 | -:6 |
"""
CROSSING_CHORDS = "Dm Dm Bb Bb Gm Gm A A"

# Home is the theme in D major.
HOME_TUNE = """
    A4:2 D5 E5:2 F#5  | E5:2 C#5 A4:3    | B4:2 D5 G5:2 E5   | F#5:5 -    |
    D5:2 F#5 B5:2 A5  | F#5:2 E5 C#5:3   | D5:2 B4 G4:2 B4   | A4:5 -     |
    F#5:3 E5 F#5 G5   | A5:2 F#5 C#5:3   | D5:2 G5 B5:2 A5   | A5:3 E5:2 - |
    F#5:2 E5 D5:2 F#5 | G5:2 D5 Bb4:2 D5 | E5:2 B4 C#5:2 E5  | D5:5 -     |
"""
HOME_SECOND = """
    -:6  | -:6        | -:6  | -:3 D4 E4 F#4 | F#4:6 | A4:6 | G4:3 D4:3 | E4:3 F#4 G4 A4 |
    A4:6 | A4:3 F#4:3 | B4:6 | C#5:6         | B4:6  | G4:6 | G4:6      | F#4:6          |
"""
HOME_CHORDS = "D A G D Bm F#m G A  D F#m G A Bm Gm A D"

# The lament is the theme's first line and its last.
LAMENT_TUNE = """
    A4:2 D5 E5:2 F5 | E5:2 C5 G4:3    | Bb4:2 D5 G5:2 E5 | D5:6 |
    F5:2 E5 D5:2 F5 | E5:2 C5 G4:2 C5 | E5:3 C#5:3       | D5:6 |
"""
LAMENT_CHORDS = "Dm C Gm Dm Bb C A Dm"


def accompany(chords: str, figure: str) -> str:
    """Return a score with the figure on each chord. {0} to {4} are the chord's notes."""
    return " ".join(figure.format(*CHORDS[name].split()) for name in chords.split())


def theme() -> Sound:
    """Return the music of the title and the village."""
    beat = 0.5
    band = mix((0, 0.5, play(FLUTE, THEME_TUNE, beat)),
               (0, 0.17, pan(play(REED, THEME_SECOND, beat), 0.4)),
               (0, 0.3, pan(play(HARP, THEME_HARP, beat), -0.4)),
               (0, 0.4, play(BASS, THEME_BASS, beat)))
    return loop(room(band, 2.2, 0.3), 96 * beat)


def marsh() -> Sound:
    """Return the music of the marsh and the crypt."""
    beat = 1.0
    band = mix((0, 0.5, play(GLASS, MARSH_TUNE, beat)),
               (0, 0.2, pan(play(FLUTE, MARSH_ANSWER, beat), -0.5)),
               (0, 0.15, play(DRONE, MARSH_DRONE, beat)),
               (0, 0.1, pan(play(CHIME, MARSH_DRIPS, beat), 0.6)))
    return loop(room(band, 4, 0.5), 48 * beat)


def inn() -> Sound:
    """Return the waltz. The flute takes over from the fiddle for its middle."""
    beat = 0.44
    fiddle = INN_OPENING + INN_CLOSE + " -:24 " + INN_CLOSE
    strum = accompany(INN_CHORDS, "- {2}+{3}+{4} {3}+{4}")
    band = mix((0, 0.36, pan(play(FIDDLE, fiddle, beat), 0.2)),
               (48 * beat, 0.38, play(FLUTE, INN_MIDDLE, beat)),
               (0, 0.17, pan(play(LUTE, strum, beat), -0.4)),
               (0, 0.4, play(BASS, accompany(INN_CHORDS, "{0}:1.5 -:1.5"), beat)))
    return loop(room(band, 1, 0.25), 96 * beat)


def fight() -> Sound:
    """Return the jig: plucked, then bowed, then its turn, then both together."""
    beat = 0.165
    lute = FIGHT_JIG + " -:96 " + FIGHT_JIG
    strum = accompany(FIGHT_CHORDS, "- {2}+{4} {3} - {2}+{4} {3}")
    band = mix((0, 0.5, pan(play(LUTE, lute, beat), -0.2)),
               (48 * beat, 0.38, pan(play(FIDDLE, FIGHT_JIG + FIGHT_TURN + FIGHT_JIG, beat), 0.2)),
               (0, 0.16, pan(play(LUTE, strum, beat), -0.5)),
               (0, 0.36, play(BASS, accompany(FIGHT_CHORDS, "{0} -:2 {1} - {1}:0.5 -:0.5"), beat)),
               (0, 0.5, play(DRUM, "D2:3 D2:3 | D2:3 D2:2 D2 | " * 16, beat)),
               (0, 0.16, pan(play(DRUM, "-:2 A3 D4:2 A3 | - A3 A3 D4:3 | " * 16, beat), 0.5)))
    return loop(room(band, 0.9, 0.2), 192 * beat)


def crossing() -> Sound:
    """Return the music of the river: a drone, a rocking harp and a heartbeat."""
    beat = 0.8
    band = mix((0, 0.26, play(FLUTE, CROSSING_TUNE, beat)),
               (0, 0.3, play(HARP, accompany(CROSSING_CHORDS, "{0}:2 {2} {3}:2 {2}"), beat)),
               (0, 0.12, play(DRONE, "D2:12 Bb1:12 G2:12 A2:12", beat)),
               (0, 0.3, play(DRUM, "D2:0.35 C2:2.65 " * 16, beat)))
    return loop(room(band, 3.5, 0.4), 48 * beat)


def home() -> Sound:
    """Return the music of a safe arrival. A lute doubles the tune in its second half."""
    beat = 0.48
    second_half = "|".join(HOME_TUNE.split("|")[8:])
    ripple = accompany(HOME_CHORDS, "{0} {2} {3} {4} {3} {2}")
    band = mix((0, 0.46, play(FLUTE, HOME_TUNE, beat)),
               (48 * beat, 0.12, pan(play(LUTE, second_half, beat), 0.5)),
               (0, 0.18, pan(play(REED, HOME_SECOND, beat), 0.4)),
               (0, 0.28, pan(play(HARP, ripple, beat), -0.4)),
               (0, 0.32, play(BASS, accompany(HOME_CHORDS, "{0}:3 {1}:3"), beat)))
    return loop(room(band, 2.6, 0.35), 96 * beat)


def lament() -> Sound:
    """Return the music of a loss."""
    beat = 0.75
    harp = accompany(LAMENT_CHORDS, "{0} {2} {3}:4")
    band = mix((0, 0.5, play(HARP, LAMENT_TUNE, beat)),
               (0, 0.26, pan(play(HARP, harp, beat), -0.3)),
               (0, 0.06, pan(play(REED, accompany(LAMENT_CHORDS, "{2}+{4}:6"), beat), 0.3)))
    return loop(room(band, 3.5, 0.45), 48 * beat)


def pieces() -> dict[str, tuple[float, Sound]]:
    """Return each piece's mean level in decibels below full scale, and its sound."""
    return {"theme": (-22, theme()), "marsh": (-25, marsh()), "inn": (-24, inn()),
            "fight": (-21, fight()), "crossing": (-28, crossing()), "home": (-21, home()),
            "lament": (-25, lament())}
