"""Holds the parts to the one-way arrows of the architecture, and the library to its manners."""

import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A part may include what its arrows point at, and whatever those may include.
ARROWS = {
    "game": ["platform", "qa"],
    "tool": ["qa", "articy"],
    "platform": ["story"],
    "qa": ["replay"],
    "replay": ["story", "cli"],
    "story": ["dialogue", "tiled", "nav"],
    "nav": ["story"],
    "tiled": ["base"],
    "cli": ["base"],
    "articy": ["dialogue"],
    "dialogue": ["base", "runtime"],
    "base": [],
    "include": [],
    "runtime": [],
    "examples": [],
}

STANDARD_C = {name + ".h" for name in """assert ctype errno float inttypes limits locale math
    stdalign stdarg stdbool stddef stdint stdio stdlib stdnoreturn string time""".split()}

# Where other libraries' headers may appear. Any header not named here is the operating system's.
HOMES = {
    r"SDL(_ttf|_image)?\.h": r"engine/platform/.*|game/.*|engine/examples/sdl_.*",
    r"hearsay\.h": r".*",
    r"(cjson/)?cJSON\.h": r"engine/base/json\.h",
    r"SDL_mixer\.h": r"engine/platform/sound\.c",
    r"fontconfig/.*": r"engine/platform/font_files\.c",
    r"linebreak\.h": r"engine/platform/text\.c",
    r"zlib\.h|zstd.*": r"engine/tiled/unpack\.c",
    r"expat\.h": r"engine/tiled/xml\.c",
    r".*": r"engine/base/system\.c",
}

RUDE_CALLS = re.compile(r"""_*(
    [Ee]xit | quick_exit | atexit | abort | assert.* | raise | v?errx? | v?warnx?  # ending
    | v?[fd]?printf | f?puts | f?putc | putchar | perror | v?syslog | stdout | stderr  # printing
    | s?rand | strtok | setlocale | signal | sigaction | chdir | umask | setenv  # shared state
    | cJSON_InitHooks | cJSON_GetErrorPtr
    )(_chk|_unlocked)?""", re.VERBOSE)


def reach(part, seen=frozenset()):
    return {part}.union(*(reach(to, seen | {part}) for to in ARROWS[part] if to not in seen))


def includes():
    """Yields the file, its part and the header for every #include of the product."""
    for folder in ("engine", "game"):
        for path in sorted((ROOT / folder).rglob("*.[ch]")):
            file = path.relative_to(ROOT)
            part = file.parts[1] if folder == "engine" else folder
            text = path.read_text(encoding="utf-8")
            for header in re.findall(r'^\s*#\s*include\s*[<"](.*?)[>"]', text, re.MULTILINE):
                yield file, part, header


def allowed(file, part, header):
    owner = header.split("/")[0]
    if ".." in header:
        return False
    if owner in ARROWS:
        return owner in reach(part)
    if header in STANDARD_C or (ROOT / file).with_name(Path(header).name).exists():
        return True
    home = next(home for name, home in HOMES.items() if re.fullmatch(name, header))
    return re.fullmatch(home, file.as_posix()) is not None


class Includes(unittest.TestCase):
    def test_every_part_is_known(self):
        self.assertEqual({part for _, part, _ in includes()}, set(ARROWS))

    def test_every_include_is_allowed(self):
        self.assertEqual([f"{file} includes {header}" for file, part, header in includes()
                          if not allowed(file, part, header)], [])

    def test_the_rules_refuse(self):
        for part, header in [("dialogue", "story/story.h"), ("articy", "qa/usage.h"),
                             ("tool", "platform/text.h"), ("qa", "SDL.h"), ("story", "unistd.h"),
                             ("examples", "base/json.h"), ("base", "../dialogue/world.h")]:
            self.assertFalse(allowed(Path("engine", part, "new.c"), part, header), header)


@unittest.skipUnless("HEARSAY_LIBRARY" in os.environ, "needs a build without sanitizers")
class Library(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        table = subprocess.check_output(
            [os.environ["NM"], "--format=sysv", os.environ["HEARSAY_LIBRARY"]], text=True)
        rows = [[cell.strip() for cell in line.split("|")] for line in table.splitlines()]
        cls.symbols = [(row[0], row[-1]) for row in rows if len(row) == 7]

    def test_it_never_exits_or_prints(self):
        used = {name for name, section in self.symbols if section == "*UND*"}
        self.assertIn("cJSON_Delete", used)
        self.assertEqual(sorted(filter(RUDE_CALLS.fullmatch, used)), [])

    def test_it_has_no_writable_globals(self):
        # .data.rel.ro holds constant tables of pointers; names with __ are the compiler's own.
        writable = re.compile(r"\.[ts]?(data(?!\.rel\.ro)|bss)|\*COM\*")
        self.assertEqual([name for name, section in self.symbols
                          if writable.match(section) and not name.startswith(("__", "."))], [])


if __name__ == "__main__":
    unittest.main()
