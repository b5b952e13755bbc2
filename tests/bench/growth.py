"""Shows how the cost of `hearsay` grows: it times each long story beside one of half the size.

    python3 tests/bench/growth.py BUILD [STORY...]
    python3 tests/bench/growth.py --write FOLDER STORY SIZE
"""
import json
import math
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_SECONDS = 30
VERBS = ("check", "explore", "explore --json", "explore --to", "report")


def option(words, *links, **fields):
    return {"accept": "HERO", "words": words, **({"nextItems": links} if links else {}), **fields}


def when(condition):
    return {"NodeVisibilityCondition": condition}


def sets(commands):
    return {"WSFlagName": commands}


def unplaced(**configs):
    files = {f"{name}.json": config for name, config in configs.items()}
    return {**files, "story.json": {"dialogues": list(files)}}


def field(cells, config, **properties):
    """A map with an entity in each cell, and a boat at the far corner that ends the story."""
    def thing(name, column, row, **values):
        return {"type": "prop", "name": name, "x": 16 * column, "y": 16 * row, "width": 16,
                "height": 16, "properties": [{"name": key, "type": "string", "value": value}
                                             for key, value in values.items()]}
    width, height = (max(cell[axis] for cell in cells) + 5 for axis in (0, 1))
    objects = [{"type": "spawn", "name": "start", "x": 8, "y": 8, "point": True},
               thing("boat", width - 1, height - 1, chatConfig="boat.json")]
    objects += [thing(f"e{i}", column + 2, row + 2, chatConfig="thing.json", **properties)
                for i, (column, row) in enumerate(cells)]
    layer = {"type": "objectgroup", "objects": [{"id": i + 1, **o} for i, o in enumerate(objects)]}
    return {"thing.json": config, "boat.json": {"entry": {"words": "Away", "ending": "away"}},
            "field.tmj": {"type": "map", "orientation": "orthogonal", "width": width,
                          "height": height, "tilewidth": 16, "tileheight": 16, "tilesets": [],
                          "layers": [layer]},
            "story.json": {"start": "field.tmj"}}


def grid(size, across=2, down=2):
    columns = math.isqrt(size)
    return [(across * (i % columns), down * (i // columns)) for i in range(size)]


def scatter(size):
    """One cell in twenty, so that many touch."""
    side = math.isqrt(20 * size)
    return [divmod(cell, side) for cell in random.Random(1).sample(range(side * side), size)]


def heaps(size):
    return [(x + i % 3, y + i // 3) for x, y in grid(size // 9, 5, 5) for i in range(9)]


# Each story gives its files, and a node that is far from the start.

def hub(size, fields=lambda i: {}, back=("hub",)):
    topics = [f"ask{i}" for i in range(size)]
    nodes = {"entry": {"words": "Yes?", "nextItems": ["hub"]},
             "hub": {"nextItems": topics + ["bye"]}, "bye": option("Bye")}
    for i, topic in enumerate(topics):
        nodes[topic] = option(f"Topic {i}?", f"say{i}", **fields(i))
        nodes[f"say{i}"] = {"words": f"Answer {i}.", "nextItems": back}
    return unplaced(sage=nodes), f"sage/{topics[-1]}"


def hub_and_follow_up(size):
    files, target = hub(size)
    for i in range(size):
        files["sage.json"][f"say{i}"]["nextItems"] = [f"more{i}", "hub"]
        files["sage.json"][f"more{i}"] = option("Thanks")
    return files, target


def quest(i, size):
    """Each is offered once the one before is done."""
    ready = [f"GETBOOL(done{i - 1})"] if i > 0 else []
    return {f"take{i}": option("I will", **sets(f"taken{i}"),
                               **when(" AND ".join(ready + [f"NOT GETBOOL(taken{i})"]))),
            f"finish{i}": option("Done", **sets(f"done{i}"),
                                 **when(f"GETBOOL(taken{i}) AND NOT GETBOOL(done{i})"),
                                 **({"ending": "won"} if i == size - 1 else {}))}


def giver(options):
    return {"entry": {"words": "Yes?", "nextItems": [*options, "bye"]}, "bye": option("Bye"),
            **options}


def quests(size, backward=False):
    order = range(size)[::-1 if backward else 1]
    return (unplaced(**{f"q{i}": giver(quest(i, size)) for i in order}),
            f"q{size - 1}/finish{size - 1}")


def quests_without_menus(size):
    return (unplaced(**{f"q{i}": {"entry": {
        "words": "Done", **when(f"GETBOOL(done{i - 1})" if i > 0 else "true"), **sets(f"done{i}"),
        **({"ending": "won"} if i == size - 1 else {})}} for i in range(size)}),
        f"q{size - 1}/entry")


def quests_of_one_giver(size):
    options = {name: node for i in range(size) for name, node in quest(i, size).items()}
    return unplaced(king=giver(options)), f"king/finish{size - 1}"


def quests_by_stage(size):
    return (unplaced(**{f"q{i}": giver({"finish": option(
        "Done", **when(f"GETINT(stage) == {i}"), **sets(f"SETINT(stage, {i + 1})"),
        **({"ending": "won"} if i == size - 1 else {}))}) for i in range(size)}),
        f"q{size - 1}/finish")


def pickups(cells):
    coin = {"entry": {"words": "A coin", **sets("SELF.taken; ADDINT(coins, 1)")}}
    return field(cells, coin, presentIf="NOT GETBOOL(SELF.taken)"), "boat/entry"


NEWS = {"news": {"words": "None."}}
VILLAGER = {**giver({"ask": option("News?", "news")}), **NEWS}
MINDFUL = {**giver({"ask": option("News?", "news", once=True, **sets("SELF.met")),
                    "again": option("More?", **when("GETBOOL(SELF.met)"))}), **NEWS}


def crowd(size, config):
    entities = {f"e{i}": {"chatConfig": "thing.json"} for i in range(size)}
    return {"thing.json": config, "story.json": {"entities": entities}}, "thing/news"


def dead_ends(size):
    nodes = {"never": {"words": "Never", **when("GETBOOL(never)")}}
    for i in range(size):
        nodes["entry" if i == 0 else f"step{i}"] = {
            "words": f"Step {i}", "nextItems": [f"on{i}", f"off{i}"]}
        nodes[f"on{i}"] = option("On", *[f"step{i + 1}"][:size - 1 - i])
        nodes[f"off{i}"] = option("Off", "never")
    return unplaced(path=nodes), f"path/off{size - 1}"


STORIES = {
    "hub": (900, hub),
    "hub-and-bye": (900, lambda n: hub(n, back=("hub", "bye"))),
    "hub-and-follow-up": (900, hub_and_follow_up),
    "hub-once": (900, lambda n: hub(n, lambda i: {"once": True})),
    "hub-flags": (900, lambda n: hub(n, lambda i: sets(f"asked{i}"))),
    "quests": (3000, quests),
    "quests-backward": (3000, lambda n: quests(n, backward=True)),
    "quests-without-menus": (3000, quests_without_menus),
    "quests-one-giver": (3000, quests_of_one_giver),
    "quests-by-stage": (3000, quests_by_stage),
    "pickups": (6000, lambda n: pickups(grid(n))),
    "pickups-in-rows": (6000, lambda n: pickups(grid(n, across=1, down=3))),
    "pickups-scattered": (6000, lambda n: pickups(scatter(n))),
    "pickups-in-heaps": (6000, lambda n: pickups(heaps(n))),
    "crowd": (20000, lambda n: crowd(n, VILLAGER)),
    "crowd-mindful": (20000, lambda n: crowd(n, MINDFUL)),
    "crowd-on-a-map": (20000, lambda n: (field(grid(n), VILLAGER), "boat/entry")),
    "crowd-mindful-on-a-map": (20000, lambda n: (field(grid(n), MINDFUL), "boat/entry")),
    "dead-ends": (5000, dead_ends),
}


def write(folder, name, size):
    files, target = STORIES[name][1](size)
    for file, content in files.items():
        (Path(folder) / file).write_text(json.dumps(content))
    return target


def measure(command, folder):
    """Gives the CPU seconds, the peak megabytes and the exit code."""
    limited = ["/bin/sh", "-c", f'ulimit -t {MOST_SECONDS}; exec "$@"', "sh", *command]
    # With no PATH the report does without Graphviz, whose time is not ours.
    with subprocess.Popen(limited, cwd=folder, env={"PATH": folder}, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    return seconds, usage.ru_maxrss // 1024, os.waitstatus_to_exitcode(status)


def measure_verbs(tool, name, size):
    with tempfile.TemporaryDirectory() as folder:
        # A child's peak starts from its parent's size, so another process makes the story.
        target = subprocess.check_output(
            [sys.executable, __file__, "--write", folder, name, str(size)], text=True).strip()
        more = {"explore --to": [target], "report": ["-o", "report.html"]}
        return [measure([tool, *verb.split(), *more.get(verb, []), "story.json"], folder)
                for verb in VERBS]


def main():
    if sys.argv[1] == "--write":
        print(write(sys.argv[2], sys.argv[3], int(sys.argv[4])))
        return
    tool = (Path(sys.argv[1]) / "hearsay").resolve()
    print("Seconds (times the half-size story's), and megabytes.\n")
    print("| Story | Size |", " | ".join(VERBS), "|\n|" + " --- |" * (len(VERBS) + 2))
    for name in sys.argv[2:] or STORIES:
        size = STORIES[name][0]
        cells = [f"{seconds:.2f} (x{seconds / max(half[0], 0.001):.1f}), {megabytes}"
                 + ("" if code in (0, 1) else ", undecided")
                 for half, (seconds, megabytes, code)
                 in zip(measure_verbs(tool, name, size // 2), measure_verbs(tool, name, size))]
        print(f"| {name} | {size} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
