"""measure.py BUILD ROUNDS: runs every program in turn, ROUNDS times, and prints the table.

A walker prints pairs of name and number. The tool and the memory of a whole process are measured
from outside. Of each figure the least is kept, since a busy machine only ever adds to it.
"""
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
STORY = HERE.parent.parent / "maps/story.json"
SMALL, LARGE = 10_000, 100_000
STEPS, RANDOM_STEPS, INK_STEPS, FRAMES = 1_000_000, 5_000_000, 10_000, 600


def run(*command):
    """Returns what it printed, and its CPU time, peak memory and time of starting."""
    started = time.time()
    with subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(process.args)} failed")
    return output, {"cpu": usage.ru_utime + usage.ru_stime, "peak": usage.ru_maxrss * 1024,
                    "started": started}


def run_walker(*command):
    output, figures = run(*command)
    words = output.split()
    figures.update(zip(words[::2], map(float, words[1::2])))
    if "first_frame" in figures:
        figures["first_frame"] -= figures["started"]
    return figures


def run_explorer(build, *arguments):
    output, figures = run(build / "hearsay", "explore", "--json", *arguments)
    answer = json.loads(output)
    return {**figures, "states": answer["states"], "choices": answer.get("choices", 0)}


def prepare(work):
    """Writes the workload. Compiling the ink is slow, so that is kept while the workload stands."""
    script = HERE / "workload.py"
    if work.exists() and work.stat().st_mtime < script.stat().st_mtime:
        shutil.rmtree(work)
    work.mkdir(exist_ok=True)
    for menus in (SMALL, LARGE):
        run(sys.executable, script, menus, work)
    run(sys.executable, HERE / "big_map.py", STORY.parent / "village.tmj", work)
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LANG="C",
                      SDL_RENDER_DRIVER="software", XDG_DATA_HOME=str(work / "player"))


def one_round(build, work):
    """Yields each measurement's name and figures, with each baseline next to what it is for."""
    for menus in (SMALL, LARGE):
        config = work / f"menus{menus}.json"
        yield ("array", menus), run_walker(build / "bench-array", config, STEPS)
        yield ("api", menus), run_walker(build / "bench-hearsay", config, STEPS)
        script = config.with_suffix(".yarn")
        yield ("yarn", menus), run_walker(build / "bench-hearsay", script, STEPS)
        yield ("lua", menus), run_walker("lua5.4", HERE / "walk.lua", config, STEPS)
        yield ("play", menus), run(build / "hearsay", "play", config, "--route", "-")[1]
        # Both runs have seen nearly every node, so they differ only by the steps.
        yield ("random", menus), run_explorer(build, config, "--random", STEPS)
        yield ("longer", menus), run_explorer(build, config, "--random", STEPS + RANDOM_STEPS)
    yield "explore", run_explorer(build, HERE.parent / "release/bell/story.json")
    yield "window", run_walker(build / "bench-window", FRAMES)
    yield "title", run_walker(build / "bench-game", 0)
    yield "village", run_walker(build / "bench-game", FRAMES, STORY)
    yield "big", run_walker(build / "bench-game", FRAMES, work / "big.tmj")


def measure(build, work, rounds):
    best = {}
    for number in range(rounds):
        print(f"round {number + 1} of {rounds}", file=sys.stderr)
        for name, figures in one_round(build, work):
            known = best.get(name, figures)
            best[name] = {key: min(value, known[key]) for key, value in figures.items()}
    return best


def require_same_path(*walks):
    if len({walk["checksum"] for walk in walks}) != 1:
        sys.exit("the walkers took different paths")


def measure_ink(build, work):
    """Returns the seconds that a step takes, or None."""
    if not shutil.which("node") or not Path(os.environ.get("NODE_PATH", ""), "inkjs").is_dir():
        print("inkjs is skipped: it needs node, and npm to install it", file=sys.stderr)
        return None
    walks = [run_walker("node", HERE / "walk.js", work / f"menus{SMALL}.ink", INK_STEPS)
             for _ in range(2)]
    require_same_path(*walks,
                      run_walker(build / "bench-hearsay", work / f"menus{SMALL}.json", INK_STEPS))
    return min(walk["walk"] for walk in walks) / INK_STEPS


# ---- The table ----

UNITS = {"ns": 1e9, "ms": 1e3, "MB": 1e-6, "bytes": 1, "times": 1}


def amount(value, unit):
    value *= UNITS[unit]
    return f"{value:,.{0 if value >= 20 else 1 if value >= 3 else 2}f} {unit}"


def row(what, ours, baseline="", ratio="", target="", met=None):
    verdict = "" if met is None else "met" if met else "**missed**"
    print(f"| {what} | {ours} | {baseline} | {ratio} | {target} | {verdict} |")


def at_most(what, unit, ours, name, theirs, limit=None):
    row(what, amount(ours, unit), f"{name}, {amount(theirs, unit)}", f"{ours / theirs:.2f}",
        f"at most {limit}" if limit else "", ours / theirs <= limit if limit else None)


def faster(what, ours, name, theirs, least=None):
    row(what, amount(ours, "ns"), f"{name}, {amount(theirs, 'ns')}",
        f"{theirs / ours:.1f} times as fast", f"at least {least}" if least else "",
        theirs / ours >= least if least else None)


def step_time(best, walker, menus):
    if walker != "random":
        return best[walker, menus]["walk"] / STEPS
    short, long = best["random", menus], best["longer", menus]
    return (long["cpu"] - short["cpu"]) / (long["choices"] - short["choices"])


def print_steps(best, ink):
    for walker, way in (("api", "API"), ("random", "`explore --random`")):
        ours = step_time(best, walker, SMALL)
        faster(f"A step, {way}", ours, "Lua", step_time(best, "lua", SMALL), 5)
        at_most(f"A step, {way}", "ns", ours, "bare C", step_time(best, "array", SMALL), 4)
        if ink and walker == "api":
            faster(f"A step, {way}", ours, "inkjs", ink)
        growth = [step_time(best, each, LARGE) / step_time(best, each, SMALL)
                  for each in (walker, "array")]
        at_most(f"Its growth at {LARGE:,} menus, to {amount(ours * growth[0], 'ns')}", "times",
                growth[0], "bare C", growth[1], 1)
    calls = sum(best["api", menus]["allocations"] for menus in (SMALL, LARGE))
    row(f"Allocations in {2 * STEPS:,} steps", f"{calls:.0f}", target="none", met=calls == 0)


def print_loading(best, work):
    sizes = {menus: (work / f"menus{menus}.json").stat().st_size for menus in (SMALL, LARGE)}
    for menus, size in sizes.items():
        ours, parse = best["api", menus], best["array", menus]["load"]
        what = f"Loading {menus:,} menus"
        at_most(what, "ms", ours["load"], "Lua", best["lua", menus]["load"], 1.5)
        at_most(what, "ms", ours["load"], "cJSON parse", parse, 2)
        at_most(f"{what}, all of `hearsay play`", "ms", best["play", menus]["cpu"], "cJSON parse",
                parse, 2)
        at_most(f"Memory kept, {menus:,} menus", "MB", ours["kept"], "the file", size, 1)
    small, large = (best["api", menus]["load"] / size * 1e6 for menus, size in sizes.items())
    at_most(f"Loading 1 MB at {LARGE:,} menus", "ms", large, f"at {SMALL:,}", small, 1.25)


def print_yarn(best, work):
    for menus in (SMALL, LARGE):
        at_most(f"A step in Yarn, {menus:,} menus", "ns", step_time(best, "yarn", menus), "JSON",
                step_time(best, "api", menus), 1.5)
        at_most(f"Loading {menus:,} menus in Yarn", "ms", best["yarn", menus]["load"], "JSON",
                best["api", menus]["load"], 2)
    small, large = (best["yarn", menus]["load"] / (work / f"menus{menus}.yarn").stat().st_size * 1e6
                    for menus in (SMALL, LARGE))
    at_most(f"Loading 1 MB of Yarn at {LARGE:,} menus", "ms", large, f"at {SMALL:,}", small, 1.25)


def print_explorer(best):
    explore = best["explore"]
    at_most(f"Explorer, one of {explore['states']:,} states", "ns",
            explore["cpu"] / explore["states"], "a step", step_time(best, "api", SMALL), 10)
    size = explore["peak"] / explore["states"]
    row("Explorer, peak memory for each state", amount(size, "bytes"), target="at most 100",
        met=size <= 100)


def print_game(best):
    empty, village, big = best["window"], best["village"], best["big"]
    for doing, what, limit in (("talking", "dialog box open", 2), ("walking", "walking", None)):
        at_most(f"A frame in the village, {what}", "ms", village[doing] / FRAMES, "empty frame",
                empty["frames"] / FRAMES, limit)
        at_most(f"A frame on the large map, {what}", "ms", big[doing] / FRAMES, "the village",
                village[doing] / FRAMES, 1.5)
    row("Resident memory in the village", amount(village["peak"], "MB"), target="under 45 MB",
        met=village["peak"] < 45e6)
    ours, theirs = best["title"]["first_frame"], empty["first_frame"]
    row("Start to first frame", amount(ours, "ms"), f"empty window, {amount(theirs, 'ms')}",
        f"{amount(ours - theirs, 'ms')} more", "at most 150 ms more", ours - theirs <= 0.15)


def main(build, rounds):
    work = build / "workload"
    prepare(work)
    ink = measure_ink(build, work)
    best = measure(build, work, rounds)
    for menus in (SMALL, LARGE):
        require_same_path(*(best[walker, menus] for walker in ("array", "api", "yarn", "lua")))
    print("| What | Hearsay | Baseline | Ratio | Target | Result |\n" + "| --- " * 6 + "|")
    print_steps(best, ink)
    print_loading(best, work)
    print_yarn(best, work)
    print_explorer(best)
    print_game(best)
    print("\nEvery walker took the same path: checksums "
          + " and ".join(f"{best['api', menus]['checksum']:.0f}" for menus in (SMALL, LARGE)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
