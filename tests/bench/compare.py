"""compare.py OURS THEIRS WORK ROUNDS: prints what a step and a load cost in two API walkers."""
import re
import shutil
import sys
from pathlib import Path

from measure import HERE, SMALL, STEPS, amount, require_same_path, run, run_walker

COUNTED_STEPS = 100_000


def least_times(walkers, config, rounds):
    """Returns the CPU seconds of a step and a load for each walker, which take turns."""
    walks = [[run_walker(walker, config, STEPS) for walker in walkers] for _ in range(rounds)]
    require_same_path(*walks[0])
    return [(min(walk["walk"] for walk in own) / STEPS, min(walk["load"] for walk in own))
            for own in zip(*walks)]


def instructions(walker, config):
    """Returns the instructions of a step, and of a run that only loads."""
    counts = config.with_name("cachegrind.out")
    totals = []
    for steps in (0, COUNTED_STEPS):
        run("valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts}",
            f"--log-file={counts}.log", walker, config, steps)
        totals.append(int(re.search(r"^summary: (\d+)", counts.read_text(), re.M)[1]))
    return (totals[1] - totals[0]) / COUNTED_STEPS, totals[0]


def main(walkers, work, rounds):
    run(sys.executable, HERE / "workload.py", SMALL, work)
    config = work / f"menus{SMALL}.json"
    names = ("A step", f"Loading {SMALL:,} menus")
    print("| What | This checkout | The other | Ratio |\n" + "| --- " * 4 + "|")
    for name, unit, ours, theirs in zip(names, ("ns", "ms"), *least_times(walkers, config, rounds)):
        print(f"| {name}, CPU time | {amount(ours, unit)} | {amount(theirs, unit)} "
              f"| {ours / theirs:.2f} |")
    if not shutil.which("valgrind"):
        print("instructions are not counted: that needs valgrind", file=sys.stderr)
        return
    for name, ours, theirs in zip(names, *(instructions(walker, config) for walker in walkers)):
        print(f"| {name}, instructions | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.2f} |")


if __name__ == "__main__":
    main(sys.argv[1:3], Path(sys.argv[3]), int(sys.argv[4]))
