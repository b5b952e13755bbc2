"""Every SDL function that the code calls is in the oldest version that CMake accepts.

SDL's headers say since when each function exists.
"""

import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DECLARATION = re.compile(r"\\since This function is available since (SDL\w*) (\d+(?:\.\d+)+)"
                         r"(?:(?!\*/).)*\*/\s*extern [^;(]*?(\w+)\(", re.DOTALL)


def numbers(version):
    return tuple(map(int, version.split(".")))


class Versions(unittest.TestCase):
    def test_no_call_is_too_new(self):
        asked = (ROOT / "engine/platform/CMakeLists.txt").read_text()
        oldest = {name.lower().replace("sdl2", "sdl"): numbers(version)
                  for name, version in re.findall(r"(\w+)>=([\d.]+\d)", asked)}
        folder = subprocess.check_output(["pkg-config", "--variable=includedir", "sdl2"], text=True)
        headers = "".join(path.read_text(errors="replace")
                          for path in Path(folder.strip(), "SDL2").glob("SDL*.h"))
        too_new = {function for library, since, function in DECLARATION.findall(headers)
                   if numbers(since) > oldest[library.lower()]}
        if not too_new:
            self.skipTest("these are the oldest versions")
        used = {word for part in ("engine", "game", "tests") for path in (ROOT / part).rglob("*.c")
                for word in re.findall(r"(\w+)\(", path.read_text(encoding="utf-8"))}
        once_macros = {"Mix_LoadWAV", "Mix_PlayChannel"}
        self.assertEqual(used & too_new - once_macros, set())


if __name__ == "__main__":
    unittest.main()
