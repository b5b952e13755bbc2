"""Holds the code to the rules in docs/architecture.md, by its #include lines and its symbols.

Each broken rule prints one line for each place, as "file: what is wrong". To run it by hand:

    HEARSAY_BUILD=build python3 tests/install/test_architecture.py

Without HEARSAY_BUILD there are no object files, and only the source text is checked.
"""

import ctypes
import ctypes.util
import json
import os
import posixpath
import re
import shlex
import subprocess
import unittest
from collections import defaultdict, namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A part may use what its arrows point at, and whatever those may use.
ARROWS = {
    "include": [],
    "examples": ["include"],
    "base": ["include"],
    "program": ["base"],
    "compile": ["program"],
    "runtime": ["program"],
    "tiled": ["base", "cli"],
    "nav": ["tiled"],
    "story": ["runtime", "tiled", "nav"],
    "cli": ["base"],
    "replay": ["story"],
    "qa": ["replay", "cli"],
    "articy": ["runtime"],
    "tool": ["qa", "articy"],
    "platform": ["tiled"],
    "game": ["platform", "story", "cli"],
    "game/devtools": ["game", "qa"],
}
# Arrows that only one file may follow.
FILE_ARROWS = {"engine/runtime/api.c": "compile", "game/main.c": "game/devtools",
               "game/web/web.c": "game/devtools"}

LIBRARY = {"base", "program", "compile", "runtime"}
PUBLIC_HEADER = "engine/include/hearsay.h"
TOOL_HEADERS = {"engine/runtime/inspect.h", "engine/runtime/machine.h", "engine/runtime/api.h"}
NEEDS_NO_HEADER = r".*/main\.c|engine/examples/.*|engine/runtime/api\.c"

STANDARD_C = {name + ".h" for name in """assert ctype errno float inttypes limits locale math
    stdalign stdarg stdbool stddef stdint stdio stdlib stdnoreturn string time wchar""".split()}

# Each optional library's headers and symbols.
OPTIONAL = {
    "SDL2_mixer": r"SDL_mixer\.h|Mix_\w+",
    "fontconfig": r"fontconfig/.*|Fc[A-Z]\w+",
    "libunibreak": r"(line|word|grapheme)break\.h|(init|set)_(line|word|grapheme)break\w*",
    "HarfBuzz and FreeType": r"hb(-\w+)?\.h|hb_\w+|FT_\w+",
    "FriBidi": r"fribidi\.h|fribidi_\w+",
    "BuDDy": r"bdd\.h|bdd_\w+",
    "zlib": r"zlib\.h|(in|de)flate\w*",
    "zstd": r"zstd\w*\.h|ZSTD_\w+",
    "expat": r"expat\.h|XML_\w+",
}

# Where other headers from outside may appear. Any that is not named is the operating system's.
HOMES = {
    r"SDL(_ttf|_image)?\.h": r"engine/(platform|examples)/.*|game/.*",
    r"(cjson/)?cJSON\.h": r"engine/base/json\.h|engine/examples/.*",
    r".*\.inc": r"engine/qa/report/report\.c|engine/tool/new\.c",  # Written by the build.
    r".*": r"engine/base/system\.c|engine/cli/\w+\.c",
}

FORBIDDEN_IN_LIBRARY = re.compile(r"""_*(
    [Ee]xit | quick_exit | atexit | abort | assert.* | raise | v?errx? | v?warnx?  # ending
    | v?[fd]?printf | f?puts | f?putc | putchar | perror | v?syslog | stdout | stderr  # printing
    | v?fork | exec[lv]\w* | posix_spawn\w* | system | popen | wait(pid|id)? | kill  # processes
    | isatty | ioctl | tc[gs]etattr | ttyname | stdin | getchar  # the terminal
    | s?rand | strtok | setlocale | signal | sigaction | chdir | umask | setenv  # shared state
    | cJSON_InitHooks | cJSON_GetErrorPtr
    )(_chk|_unlocked)?""", re.VERBOSE)

# ---- Reading the code ----

# One object file. `exports` and `imports` are its external names; `variables` are writable.
Symbols = namedtuple("Symbols", "exports imports variables", defaults=((), (), ()))


def part_of(file):
    if file.startswith("game/"):
        return "game/devtools" if file.startswith("game/devtools/") else "game"
    return file.split("/")[1]


def reach(part):
    return {part}.union(*map(reach, ARROWS.get(part, [])))


def own_header(file):
    return re.sub(r"(_windows)?\.c$", ".h", file)


class Code:
    """The sources' text and the objects' symbols, both by the source's path from the root."""

    def __init__(self, texts, objects):
        self.objects = objects
        self.files = sorted(texts)
        # Without comments and strings.
        self.bare = {file: re.sub(r"""//.*|/\*(?s:.*?)\*/|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'""", " ",
                                  text) for file, text in texts.items()}
        self.includes = {file: [] for file in texts}  # Our own files.
        self.outside = {file: [] for file in texts}  # Other headers, as written.
        for file, text in texts.items():
            for name in re.findall(r'^\s*#\s*include\s*[<"](.*?)[>"]', text, re.MULTILINE):
                paths = (posixpath.normpath(posixpath.join(folder, name)) for folder in
                         (posixpath.dirname(file), "engine", "engine/include", ""))
                found = next((path for path in paths if path in texts), None)
                (self.includes if found else self.outside)[file].append(found or name)
        self.home = {name: file for file, symbols in objects.items() for name in symbols.exports
                     if name != "main"}

    def declared(self, header):
        """The functions that a header declares without defining, and its extern variables."""
        text = re.sub(r"^\s*#(.*\\\n)*.*", "", self.bare.get(header, ""), flags=re.MULTILINE)
        found = re.findall(r"^(?!static|typedef)\w[^;{}()]*?(\w+)\([^;{]*;"
                           r"|^extern [^;{}(\[]*?(\w+)[\[;]", text, re.MULTILINE)
        return {function or variable for function, variable in found}

    def calls(self, file):
        """For each of our files that this one needs at link time, the names that it needs."""
        needed = defaultdict(list)
        for name in sorted(self.objects.get(file, Symbols()).imports):
            if self.home.get(name, file) != file:
                needed[self.home[name]].append(name)
        return needed


def read_symbols(path):
    table = subprocess.check_output([os.environ.get("NM", "nm"), "--format=sysv", path], text=True)
    rows = [[cell.strip() for cell in line.split("|")] for line in table.splitlines()]
    # Names that begin with __ or a dot are the compiler's own, unless they are imported.
    rows = [(row[0], row[2], row[6]) for row in rows if len(row) == 7]
    ours = [row for row in rows if row[2] != "*UND*" and not row[0].startswith(("__", "."))]
    # .data.rel.ro holds constant tables of pointers.
    writable = re.compile(r"\.[ts]?(data(?!\.rel\.ro)|bss)|\*COM\*")
    return Symbols({name for name, kind, _ in ours if kind.isupper()},
                   {name for name, _, section in rows if section == "*UND*"},
                   {name for name, _, section in ours if writable.match(section)})


def read_product(build):
    texts = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
             for folder in ("engine", "game") for path in (ROOT / folder).rglob("*.[ch]")}
    outputs = defaultdict(list)
    for entry in json.loads(Path(build, "compile_commands.json").read_text()) if build else []:
        words = shlex.split(entry["command"])
        file = Path(os.path.relpath(Path(entry["file"]).resolve(), ROOT)).as_posix()
        if file in texts:
            outputs[file].append(Path(entry["directory"], words[words.index("-o") + 1]))
    objects = {}
    for file, paths in outputs.items():
        # A source that several targets compile counts with all that it uses in any.
        built = [read_symbols(path) for path in paths if path.exists()]
        if not built:
            raise FileNotFoundError(f"{file} has no object file yet: build everything first")
        objects[file] = Symbols(*(set().union(*column) for column in zip(*built)))
    return Code(texts, objects)


# ---- The rules. Each yields a file, and what is wrong with it ----

def every_folder_has_arrows(code):
    for file in code.files:
        if part_of(file) not in ARROWS:
            yield file, "is in a folder that ARROWS does not list"


def dependencies_follow_the_arrows(code):
    public = code.declared(PUBLIC_HEADER)
    for file in code.files:
        part = part_of(file)
        allowed = reach(part) | {FILE_ARROWS.get(file)}
        for header in code.includes[file]:
            if part_of(header) not in allowed:
                yield file, f"includes {header}, but {part} may not use {part_of(header)}"
        for other, names in code.calls(file).items():
            # Whatever is outside the library may call its public functions.
            names = [name for name in names if part in LIBRARY or name not in public]
            if names and part_of(other) not in allowed:
                yield file, (f"calls {', '.join(names)} in {other}, "
                             f"but {part} may not use {part_of(other)}")


def programs_never_see_a_world(code):
    for file in code.files:
        if part_of(file) in ("program", "compile") and "HearsayWorld" in code.bare[file]:
            yield file, "names HearsayWorld, which only runtime and its users may"


def the_world_is_opaque(code):
    offered = set().union(*map(code.declared, TOOL_HEADERS | {PUBLIC_HEADER}))
    for file in code.files:
        if part_of(file) == "runtime" and file not in TOOL_HEADERS:
            continue
        for header in code.includes[file]:
            if part_of(header) == "runtime" and header not in TOOL_HEADERS:
                yield file, f"includes {header}; go through api.h, inspect.h or machine.h"
        for other, names in code.calls(file).items():
            hidden = [name for name in names if name not in offered]
            if hidden and part_of(other) == "runtime":
                yield file, f"calls {', '.join(hidden)}, private to {other}"
        if re.search(r"struct\s+HearsayWorld\s*\{", code.bare[file]):
            yield file, "shows the fields of HearsayWorld"


def every_source_has_its_own_header(code):
    public = code.declared(PUBLIC_HEADER)
    for file in code.files:
        defined = set(re.findall(r"^(?!.*\bstatic\b)\w[^(\n]*\b(\w+)\(", code.bare[file],
                                 re.MULTILINE))
        if defined and defined <= public:
            continue  # Its header is hearsay.h.
        if file.endswith(".c") and not re.fullmatch(NEEDS_NO_HEADER, file):
            if own_header(file) not in code.files:
                yield file, "has no header of its own; write one, or merge the file into its module"
            elif own_header(file) not in code.includes[file]:
                yield file, "does not include its own header"


def functions_are_declared_in_their_own_header(code):
    public = code.declared(PUBLIC_HEADER)
    for file, symbols in code.objects.items():
        missing = set(symbols.exports) - code.declared(own_header(file)) - public - {"main"}
        if missing:
            yield file, f"defines {', '.join(sorted(missing))}; declare in its own header"
    for header in code.files:
        if header.endswith(".h") and header != PUBLIC_HEADER:
            others = {code.home[name] for name in code.declared(header) if name in code.home}
            for other in others - {header[:-1] + "c"}:
                yield header, f"declares functions of {other}"


def shortest_cycle(calls, start):
    paths, seen = [[start]], set()
    for path in paths:
        for other in calls[path[-1]]:
            if other == start:
                return path
            if other not in seen:
                seen.add(other)
                paths.append(path + [other])
    return []


def no_files_call_each_other(code):
    calls = {file: code.calls(file) for file in code.objects}
    cycles = {frozenset(cycle): cycle for cycle in
              (shortest_cycle(calls, file) for file in sorted(calls, reverse=True)) if cycle}
    for cycle in cycles.values():
        steps = [f"{to} ({', '.join(calls[file][to])})"
                 for file, to in zip(cycle, cycle[1:] + cycle[:1])]
        yield cycle[0], "calls " + ", which calls ".join(steps)


def the_library_is_a_good_guest(code):
    for file, symbols in code.objects.items():
        if part_of(file) in LIBRARY:
            for name in filter(FORBIDDEN_IN_LIBRARY.fullmatch, symbols.imports):
                yield file, f"uses {name}, which the library must leave to its host"
            for name in symbols.variables:
                yield file, f"has the writable global {name}"


def the_library_needs_only_cjson(code):
    libc = ctypes.CDLL(ctypes.util.find_library("c"))
    for file, symbols in code.objects.items():
        for name in symbols.imports if part_of(file) in LIBRARY else []:
            if not (name in code.home or name.startswith(("cJSON_", "_")) or hasattr(libc, name)):
                yield file, f"needs {name}, which is neither in the C library nor in cJSON"


def outside_headers_stay_in_their_homes(code):
    for file in code.files:
        for header in set(code.outside[file]) - STANDARD_C:
            if any(re.fullmatch(pattern, header) for pattern in OPTIONAL.values()):
                allowed = part_of(file) not in LIBRARY and file.endswith(".c")
            else:
                home = next(home for name, home in HOMES.items() if re.fullmatch(name, header))
                allowed = re.fullmatch(home, file)
            if not allowed:
                yield file, f"includes {header}, which is not ours and may not be used here"


def one_file_uses_each_optional_library(code):
    for library, pattern in OPTIONAL.items():
        users = [file for file in code.files if any(
            re.fullmatch(pattern, name)
            for name in [*code.outside[file], *code.objects.get(file, Symbols()).imports])]
        # The game shapes letters, and the tool cuts fonts down; neither links the other's file.
        users = [file for file in users if file != "engine/tool/letters.c"]
        for file in users[1:]:
            yield file, f"uses {library}, and so does {users[0]}"


def the_sample_names_nothing_private(code):
    files = [file for file in code.files if file == "game/encounter.c"]
    for file in files:
        names = set(re.findall(r"\b(?:hs_|HS_|Hs[A-Z])\w*", code.bare[file]))
        if names:
            yield file, f"is part of the sample, but names {', '.join(sorted(names))}"
        for header in code.includes[file]:
            if header.startswith("engine/") and header != PUBLIC_HEADER:
                yield file, f"is part of the sample, but includes {header}"
            elif header not in files:
                files.append(header)


def lower_game_modules_do_not_take_the_game(code):
    for file in code.files:
        if file.startswith(("game/world/", "game/ui/")):
            if re.search(r"\bGame\b", code.bare[file]) or "game/game.h" in code.includes[file]:
                yield file, "uses Game; take only what is needed, and return a result"


def module(file, exports="", imports="", variables=""):
    """A made-up source with its header and its object file."""
    declarations = "".join(f"void {name}(void);\n" for name in exports.split())
    return {file: f'#include "{posixpath.basename(own_header(file))}"',
            own_header(file): declarations,
            file[:-1] + "o": Symbols(exports.split(), imports.split(), variables.split())}


def including(file, header):
    return {header: "", file: f'#include "{header.removeprefix("engine/")}"'}


# Every rule, with made-up code that it must refuse.
VIOLATIONS = {
    every_folder_has_arrows: [{"engine/misc/a.h": ""}],
    dependencies_follow_the_arrows: [
        including("engine/nav/a.c", "engine/story/story.h"),
        including("engine/platform/a.c", "engine/story/story.h"),
        including("engine/articy/a.c", "engine/qa/usage.h"),
        including("engine/tool/a.c", "engine/platform/text.h"),
        including("engine/examples/a.c", "engine/base/json.h"),
        including("engine/compile/json/a.c", "engine/runtime/inspect.h"),
        including("engine/runtime/talk.c", "engine/compile/json/config.h"),
        including("engine/story/a.c", "engine/compile/json/config.h"),
        including("game/game.c", "engine/qa/usage.h"),
        including("game/main.c", "engine/replay/run.h"),
        including("game/ui/a.c", "game/devtools/reload.h"),
        {"engine/base/a.c": '#include "../story/story.h"', "engine/story/story.h": ""},
        module("engine/runtime/talk.c", imports="f") | module("engine/compile/a.c", "f"),
        module("game/game.c", imports="f") | module("engine/replay/run.c", "f"),
        module("engine/program/a.c", imports="f") | module("engine/runtime/api.c", "f")
        | {PUBLIC_HEADER: "void f(void);"},
    ],
    programs_never_see_a_world: [
        {"engine/compile/json/a.h": "void f(HearsayWorld *world);"},
        {"engine/program/a.c": "struct HearsayWorld *world;"},
    ],
    the_world_is_opaque: [
        including("engine/qa/a.c", "engine/runtime/world.h"),
        including("engine/runtime/inspect.h", "engine/runtime/world.h"),
        module("engine/story/a.c", imports="f") | module("engine/runtime/talk.c", "f"),
        {"engine/runtime/machine.h": "struct HearsayWorld {\n    int cells;\n};"},
    ],
    every_source_has_its_own_header: [
        {"engine/qa/a.c": ""},
        {"game/a.c": "", "game/a.h": ""},
    ],
    functions_are_declared_in_their_own_header: [
        module("engine/qa/a.c", "f") | {"engine/qa/a.h": "// void f(void);"},
        module("engine/qa/a.c", "f") | {"engine/qa/all.h": "const char *f(int a,\n    int b);"},
    ],
    no_files_call_each_other: [
        module("game/a.c", "a", "b") | module("game/b.c", "b", "a"),
        module("game/a.c", "a", "b") | module("game/b.c", "b", "c") | module("game/c.c", "c", "a"),
    ],
    the_library_is_a_good_guest: [
        module("engine/runtime/a.c", variables="count"),
        *(module("engine/base/a.c", imports=name) for name in
          "exit __fprintf_chk stderr posix_spawnp kill ioctl isatty setlocale".split()),
    ],
    the_library_needs_only_cjson: [
        module("engine/base/a.c", imports="inflate"),
        module("engine/runtime/a.c", imports="SDL_GetTicks"),
    ],
    outside_headers_stay_in_their_homes: [
        {"engine/qa/a.c": "#include <SDL.h>"},
        {"engine/story/a.c": "#include <unistd.h>"},
        {"engine/base/system.c": "#include <zlib.h>"},
        {"engine/platform/sound.h": "#include <SDL_mixer.h>"},
    ],
    one_file_uses_each_optional_library: [
        {"engine/tiled/a.c": "#include <expat.h>", "engine/tiled/b.c": "#include <expat.h>"},
        module("engine/platform/a.c", imports="Mix_Quit") | module("game/a.c", imports="Mix_Quit"),
    ],
    the_sample_names_nothing_private: [
        {"game/encounter.c": "void f(void) { hs_free(0, 0); }"},
        including("game/encounter.c", "engine/story/story.h"),
        including("game/encounter.c", "game/ui/box.h") | {"game/ui/box.h": "HsBuffer text;"},
    ],
    lower_game_modules_do_not_take_the_game: [
        {"game/ui/a.h": "void draw(const struct Game *game);"},
        including("game/world/a.c", "game/game.h"),
    ],
}

# Made-up code that every rule must accept.
SOUND = (
    module("engine/compile/a.c", "compile", "cJSON_Delete memcpy")
    | module("engine/runtime/api.c", "hearsay_load", "compile")
    | module("engine/runtime/inspect.c", "hs_inspect")
    | module("engine/qa/a.c", "hs_check", "hs_inspect hearsay_load printf", "count")
    | module("game/devtools/a.c", "devtools", "hs_check")
    | module("game/main.c", "main", "devtools")
    | module("game/encounter.c", imports="hearsay_load")
    | {"engine/runtime/api.h": "", "game/main.h": "", PUBLIC_HEADER: "int hearsay_load(void);",
       "game/encounter.h": '#include "hearsay.h" // Not hs_load().',
       "game/ui/a.h": 'static const char *const title = "Game over";'})


def made_up(files):
    return Code({file: text for file, text in files.items() if not file.endswith(".o")},
                {file[:-1] + "c": files[file] for file in files if file.endswith(".o")})


def violations(rule, code):
    return sorted(f"{file}: {fault}" for file, fault in rule(code))


class Rules(unittest.TestCase):
    def test_each_refuses_its_violations(self):
        for rule, cases in VIOLATIONS.items():
            for files in cases:
                with self.subTest(rule.__name__, files=files):
                    self.assertNotEqual(violations(rule, made_up(files)), [])

    def test_each_accepts_sound_code(self):
        for rule in VIOLATIONS:
            self.assertEqual(violations(rule, made_up(SOUND)), [])


class Product(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.code = read_product(os.environ.get("HEARSAY_BUILD"))

    def test_it_keeps_every_rule(self):
        report = ""
        for rule in VIOLATIONS:
            lines = violations(rule, self.code)
            if lines:
                report += f"\n\n{rule.__name__} ({len(lines)}):\n  " + "\n  ".join(lines)
        if report:
            self.fail(report)

    def test_the_files_that_rules_name_exist(self):
        self.assertLessEqual({PUBLIC_HEADER, "game/encounter.c", "game/game.h"},
                             set(self.code.files))

    @unittest.skipUnless("HEARSAY_BUILD" in os.environ, "needs a build without sanitizers")
    def test_its_symbols_were_read(self):
        self.assertIn("hearsay_create", self.code.home)
        self.assertTrue(any("cJSON_Delete" in o.imports for o in self.code.objects.values()))


if __name__ == "__main__":
    unittest.main()
