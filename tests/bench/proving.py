"""Times `hearsay explore` on the bundled story and on those of natural.py.

    python3 tests/bench/proving.py BUILD [CHARACTERS...]
"""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
KINDS = ("sound", "endless", "unreached", "dead-end", "soft-lock", "broken-rule")


def explore(tool, story):
    """Gives the CPU seconds, the peak megabytes and whether all was decided."""
    with subprocess.Popen([tool, "explore", "--json", story], stdout=subprocess.PIPE) as process:
        answer = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    verdict = "" if answer["complete"] else ", undecided"
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss // 1024} MB{verdict}"


def main():
    tool = Path(sys.argv[1]) / "hearsay"
    print("The bundled story:", explore(tool, HERE.parent.parent / "maps/story.json"))
    print("| Characters |", " | ".join(KINDS), "|\n|" + " --- |" * (len(KINDS) + 1))
    for size in sys.argv[2:] or ("10", "25", "50"):
        cells = []
        for kind in KINDS:
            with tempfile.TemporaryDirectory() as folder:
                subprocess.run([sys.executable, HERE / "natural.py", folder, "1", size, kind],
                               check=True, stdout=subprocess.DEVNULL)
                cells.append(explore(tool, Path(folder) / "story.json"))
        print(f"| {size} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
