"""workload.py MENUS FOLDER: writes one graph of menus as a config, in Yarn and in ink.

Each menu has a line and three options. An option is guarded by one of 1,000 integer flags, changes
another, and leads to a menu anywhere in the story, so the cache gets no help from the layout.
"""
import json
import random
import sys
from pathlib import Path

FLAGS = 1000


def make_option(rng, menus, place):
    # No flag falls below 0, so the first guard always holds and no menu is empty. The others hold
    # about two times in three.
    test, bound = [(">=", 0), ("<", rng.randint(3, 6)), (">=", rng.randint(1, 3))][place]
    verb, amount = rng.choice([("ADDINT", 1), ("SETINT", rng.randrange(5))])
    return {"guard": rng.randrange(FLAGS), "test": test, "bound": bound,
            "flag": rng.randrange(FLAGS), "verb": verb, "amount": amount,
            "to": rng.randrange(menus)}


def menu_id(number):
    return f"m{number}" if number > 0 else "entry"


def as_config(graph):
    config = {}
    for number, options in enumerate(graph):
        ids = [f"m{number}_{place}" for place in range(len(options))]
        config[menu_id(number)] = {"accept": "SELF", "words": f"This is the line of menu {number}.",
                                   "nextItems": ids}
        for place, option in enumerate(options):
            config[ids[place]] = {
                "accept": "HERO", "words": f"Option {place} of menu {number}.",
                "NodeVisibilityCondition": "GETINT(f{guard}) {test} {bound}".format(**option),
                "WSFlagName": "{verb}(f{flag}, {amount})".format(**option),
                "nextItems": [menu_id(option["to"])]}
    return json.dumps(config, separators=(",", ":"))


def as_yarn(graph):
    lines = []
    for number, options in enumerate(graph):
        lines += [f"title: {menu_id(number)}", "---", f"Host: This is the line of menu {number}."]
        for place, option in enumerate(options):
            guard = "$f{guard} {test} {bound}".format(**option)
            sign = "+=" if option["verb"] == "ADDINT" else "to"
            lines += [f"-> Option {place} of menu {number}. <<if {guard}>>",
                      f"    <<set $f{option['flag']} {sign} {option['amount']}>>",
                      f"    <<jump {menu_id(option['to'])}>>"]
        lines.append("===")
    return "\n".join(lines) + "\n"


def as_ink(graph):
    lines = [f"VAR f{flag} = 0" for flag in range(FLAGS)] + ["-> entry"]
    for number, options in enumerate(graph):
        lines += [f"== {menu_id(number)}", f"This is the line of menu {number}."]
        for place, option in enumerate(options):
            guard = "f{guard} {test} {bound}".format(**option)
            sign = "+=" if option["verb"] == "ADDINT" else "="
            lines += [f"+ {{{guard}}} Option {place} of menu {number}.",
                      f"  ~ f{option['flag']} {sign} {option['amount']}",
                      f"  -> {menu_id(option['to'])}"]
    return "\n".join(lines) + "\n"


def main(menus, folder):
    rng = random.Random(menus)
    graph = [[make_option(rng, menus, place) for place in range(3)] for _ in range(menus)]
    # The first options make one tour of all the menus, so a walk cannot get caught in a few.
    tour = rng.sample(range(menus), menus)
    for menu, following in zip(tour, tour[1:] + tour[:1]):
        graph[menu][0]["to"] = following
    (folder / f"menus{menus}.json").write_text(as_config(graph))
    (folder / f"menus{menus}.yarn").write_text(as_yarn(graph))
    (folder / f"menus{menus}.ink").write_text(as_ink(graph))


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
