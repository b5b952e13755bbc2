#!/usr/bin/env python3
"""Builds hearsay-hand.ttf from glyphs.txt and kerning.txt. Needs fontTools (python3-fonttools)."""

import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

HERE = Path(__file__).parent
UNIT = 64  # Font units to a pixel.
EM, ASCENT, DESCENT, X_HEIGHT, CAP_HEIGHT = 16, 14, 3, 7, 10
CREATED = 3_850_000_000  # A fixed date, so that the same source gives the same bytes.
# Latin-1, Latin Extended-A, Romanian and Cyrillic: what is not drawn there is composed.
COMPOSED = [*range(0xC0, 0x180), *range(0x218, 0x21C), *range(0x400, 0x460)]
DOTLESS = {"i": "ı", "j": "ȷ", "і": "ı"}
COMMA_BELOW, CEDILLA, OGONEK = "\u0326", "\u0327", "\u0328"

Pixels = frozenset[tuple[int, int]]  # x from the pen, and y up from the baseline.


@dataclass(frozen=True)
class Glyph:
    pixels: Pixels
    advance: int


def moved(pixels: Pixels, dx: int, dy: int = 0) -> Pixels:
    return frozenset((x + dx, y + dy) for x, y in pixels)


def characters(word: str) -> str:
    return chr(int(word[2:], 16)) if word.startswith("U+") else word


def paragraphs(path: Path) -> Iterator[list[list[str]]]:
    """Each run of lines between empty ones, as words, without the comments."""
    for text in path.read_text(encoding="utf-8").split("\n\n"):
        lines = [line.split() for line in text.splitlines() if line and line[0] != ";"]
        if lines:
            yield lines


def read_drawings(top: int, names: list[str], rows: list[list[str]]) -> dict[str, Glyph]:
    if any(len(row) != len(names) for row in rows):
        sys.exit(f"glyphs.txt: each row of {' '.join(names)} needs {len(names)} parts")
    glyphs = {}
    for name, drawing in zip(names, zip(*rows)):
        if len({len(row) for row in drawing}) != 1:
            sys.exit(f"glyphs.txt: the rows of {name} differ in width")
        pixels = frozenset(
            (x, top - 1 - y)
            for y, row in enumerate(drawing)
            for x, cell in enumerate(row)
            if cell == "#"
        )
        glyphs[characters(name)] = Glyph(pixels, len(drawing[0]) + 1)
    return glyphs


def side_by_side(parts: list[Glyph]) -> Glyph:
    whole = Glyph(frozenset(), 0)
    for part in parts:
        pixels = whole.pixels | moved(part.pixels, whole.advance)
        whole = Glyph(pixels, whole.advance + part.advance)
    return whole


def read_glyphs() -> dict[str, Glyph]:
    glyphs: dict[str, Glyph] = {}
    for lines in paragraphs(HERE / "glyphs.txt"):
        if lines[0][0] == "draw":
            glyphs |= read_drawings(int(lines[0][1]), lines[0][2:], lines[1:])
            continue
        for verb, *words in lines:
            if verb == "space":
                glyphs |= {characters(w): Glyph(frozenset(), int(words[0])) for w in words[1:]}
            elif verb == "same":
                for name, parts in (word.split("=") for word in words):
                    glyphs[characters(name)] = side_by_side([glyphs[c] for c in characters(parts)])
            else:
                sys.exit(f"glyphs.txt: {verb} is not draw, same or space")
    return glyphs


def compose(glyphs: dict[str, Glyph], letter: str, mark: str) -> Glyph:
    if mark == CEDILLA and letter in "GKkLlNnRr":
        mark = COMMA_BELOW  # As Latvian writes them.
    above = unicodedata.combining(mark) == 230
    base, accent = glyphs[DOTLESS.get(letter, letter) if above else letter], glyphs[mark]
    spare = base.advance - accent.advance
    dx = spare if mark == OGONEK else (spare + 1) // 2
    dy = max(y for _, y in base.pixels) + 1 - X_HEIGHT if above else 0
    return Glyph(base.pixels | moved(accent.pixels, dx, dy), base.advance)


def add_accents(glyphs: dict[str, Glyph]) -> None:
    for character in map(chr, COMPOSED):
        parts = unicodedata.normalize("NFD", character)
        if character not in glyphs and len(parts) == 2:
            glyphs[character] = compose(glyphs, parts[0], parts[1])
    # An accent that is typed on its own stands over the small letter before it.
    for mark in filter(unicodedata.combining, list(glyphs)):
        accent = glyphs[mark]
        glyphs[mark] = Glyph(moved(accent.pixels, -(glyphs["o"].advance + accent.advance) // 2), 0)


def touch(left: Glyph, right: Glyph, kerning: int) -> bool:
    return any(
        (x + left.advance + kerning + dx, y + dy) in left.pixels
        for x, y in right.pixels
        for dx in (-1, 0)
        for dy in (-1, 0, 1)
    )


def read_kerning(glyphs: dict[str, Glyph]) -> dict[tuple[str, str], int]:
    def with_accented(letters: str) -> list[str]:
        return [c for c in glyphs if unicodedata.normalize("NFD", c)[0] in letters]

    pairs = {}
    for lines in paragraphs(HERE / "kerning.txt"):
        for amount, lefts, rights in lines:
            for left in with_accented(lefts):
                for right in with_accented(rights):
                    kerning = int(amount)
                    while kerning < 0 and touch(glyphs[left], glyphs[right], kerning):
                        kerning += 1
                    if kerning != 0:
                        pairs[left, right] = kerning
    return pairs


def outline(pixels: Pixels) -> Any:
    """A rectangle for each run of pixels in a row."""
    pen = TTGlyphPen(None)
    for x, y in sorted(pixels):
        if (x - 1, y) not in pixels:
            end = x
            while (end, y) in pixels:
                end += 1
            pen.moveTo((x * UNIT, y * UNIT))
            for corner_x, corner_y in (x, y + 1), (end, y + 1), (end, y):
                pen.lineTo((corner_x * UNIT, corner_y * UNIT))
            pen.closePath()
    return pen.glyph()


def name_of(character: str) -> str:
    return f"uni{ord(character):04X}"


def kern_table(pairs: dict[tuple[str, str], int]) -> Any:
    """The old `kern` table, which SDL_ttf reads as well as HarfBuzz."""
    part = KernTable_format_0()
    part.coverage = 1
    part.kernTable = {(name_of(a), name_of(b)): by * UNIT for (a, b), by in pairs.items()}
    table = newTable("kern")
    table.version, table.kernTables = 0, [part]
    return table


def main() -> None:
    glyphs = read_glyphs()
    add_accents(glyphs)
    named = {".notdef": glyphs["?"]} | {name_of(c): glyphs[c] for c in sorted(glyphs)}
    font = FontBuilder(EM * UNIT)
    font.updateHead(created=CREATED, modified=CREATED)
    font.setupGlyphOrder(list(named))
    font.setupCharacterMap({ord(c): name_of(c) for c in glyphs})
    font.setupGlyf({name: outline(glyph.pixels) for name, glyph in named.items()})
    font.setupHorizontalMetrics(
        {
            name: (glyph.advance * UNIT, min((x for x, _ in glyph.pixels), default=0) * UNIT)
            for name, glyph in named.items()
        }
    )
    font.setupHorizontalHeader(ascent=ASCENT * UNIT, descent=-DESCENT * UNIT)
    font.setupNameTable({"familyName": "Hearsay Hand", "styleName": "Regular"})
    font.setupOS2(
        usWinAscent=ASCENT * UNIT,
        usWinDescent=DESCENT * UNIT,
        sxHeight=X_HEIGHT * UNIT,
        sCapHeight=CAP_HEIGHT * UNIT,
        fsType=0,
    )
    font.setupPost(keepGlyphNames=False)
    font.font["kern"] = kern_table(read_kerning(glyphs))
    font.save(HERE / "hearsay-hand.ttf")


if __name__ == "__main__":
    main()
