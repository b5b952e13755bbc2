"""Prints the table of docs/proving.md: `hearsay explore` beside the plain search alone.

    python3 proving.py BUILD [ROW...]

ROW is a part of a row's name, such as "slips". Yarn projects are read from
$HEARSAY_OUTSIDE/yarn/projects, if that is set.
"""
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import namedtuple
from functools import partial
from pathlib import Path

import edits
import natural
import town

ROOT = Path(__file__).resolve().parents[2]
Run = namedtuple("Run", "seconds megabytes answer")


def run(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        answer = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, answer)


# Each of these writes a story into the folder. It gives the path, and the faults and unreached
# nodes that the story is known to have, or None.


def bundled(seed, folder):
    shutil.copytree(ROOT / "maps", folder / "maps")
    (folder / "assets").symlink_to(ROOT / "assets")
    if seed is not None:
        edits.edit(edits.crowd, folder / "maps/dialogue", seed)
    return folder / "maps/story.json", [] if seed is None else None


def planted(seed, size, kind, folder):
    plant = natural.write_story(folder, seed, size, [kind])
    return folder / "story.json", [plant] if plant else []


def slipped(seed, size, folder):
    natural.write_story(folder, seed, size, [])
    edits.edit(edits.slips, folder, seed)
    return folder / "story.json", None


def trading(seed, size, folder):
    town.write_story(folder, seed, size)
    return folder / "story.json", None


def list_rows():
    yield "The bundled story", 2, [partial(bundled, None)]
    yield "With 30 more flags and 30 more topics", 2, [partial(bundled, s) for s in range(1, 6)]
    for size, target in ((10, 2), (25, 10), (50, 60), (100, 60)):
        yield f"{size} characters", target, [
            partial(planted, seed, size, kind)
            for seed in (1, 2, 3) for kind in ("sound", "endless", *natural.PLANTS)]
    for size in (10, 25):
        yield f"{size} characters, three slips", 60, [
            partial(slipped, seed, size) for seed in range(101, 151)]
    for size in (5, 10):
        yield f"A town of {size} districts", 60, [
            partial(trading, seed, size) for seed in range(11, 21)]
    if "HEARSAY_OUTSIDE" in os.environ:
        projects = sorted(Path(os.environ["HEARSAY_OUTSIDE"], "yarn/projects").glob("*/"))
        yield "Public Yarn projects", 10, [lambda _, path=path: (path, None) for path in projects]


def findings(answer):
    return ([(fault["kind"], fault["node"]) for fault in answer["faults"]]
            + [("unreached", node) for node in answer["unreached"]])


def measure(build, name, target, writers):
    """The plain search is slow, so it gets only the row's first story."""
    runs, plain = [], None
    for write in writers:
        with tempfile.TemporaryDirectory() as folder:
            story, known = write(Path(folder))
            runs.append(run(build / "hearsay", "explore", "--json", story))
            plain = plain or run(build / "bench-plain", story)
        if known is not None and runs[-1].answer["complete"] and findings(runs[-1].answer) != known:
            sys.exit(f"{name}: expected {known}, but found {findings(runs[-1].answer)}")
    seconds = [each.seconds for each in runs]
    decided = sum(each.answer["complete"] and each.seconds <= target for each in runs)
    outcome = ("decided" if plain.answer["complete"] else
               f"undecided, {plain.answer['reached']:,} of {plain.answer['nodes']:,} nodes")
    print(f"| {name} | {target} s | {decided} of {len(runs)} | {statistics.median(seconds):.1f} | "
          f"{max(seconds):.1f} | {max(each.megabytes for each in runs)} | "
          f"{plain.seconds:.1f} s, {outcome} |", flush=True)


def main():
    print("| Story | Target | Decided within it | Median, s | Worst, s | Most MB | "
          "The plain search on the first |\n|" + " --- |" * 7)
    for name, target, writers in list_rows():
        if len(sys.argv) == 2 or any(part in name for part in sys.argv[2:]):
            measure(Path(sys.argv[1]), name, target, writers)


if __name__ == "__main__":
    main()
