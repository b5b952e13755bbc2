"""Seeded stories with other habits than natural.py's: shops, days, fights, factions and keys.

    python3 town.py FOLDER SEED DISTRICTS

They are not made to be sound. Some have lines that nobody reaches, or soft locks.
"""
import random
import sys

from natural import line, option, write_files


def add(config, name, question, *answers):
    """Adds a question to the hub. The first of its answers that is visible is given."""
    names = [f"{name}_{i}" for i in range(len(answers))]
    config[name] = {**question, "nextItems": names}
    config.update(zip(names, answers))
    config["hub"]["nextItems"].insert(-1, name)


def person(district, hours=None):
    closed = [f"NOT GETBOOL(key{district - 1})"] * (district > 0) + [hours] * bool(hours)
    config = {
        "$format": 2,
        "entry": {"nextItems": ["shut"] * bool(closed) + ["greet"]},
        "greet": {"pick": "cycle", "nextItems": ["hello", "well"]},
        "hello": line("Hello."),
        "well": line("Well?"),
        "hub": {"nextItems": ["bye"]},
        "bye": option("Goodbye.", ""),
    }
    if closed:
        config["shut"] = line("Nobody answers.", "", " OR ".join(closed))
    return config


def inn():
    config = person(0)
    add(config, "sleep", option("A bed."), line(
        "Sleep well.", do="SETINT(hp, 5); ADDINT(day, 1); SETBOOL(night, NOT GETBOOL(night))"))
    add(config, "dishes", option("I'll wash up.", when="GETINT(gold) < 6"),
        line("Here.", do="ADDINT(gold, 2)"))
    add(config, "market", option("Is it market day?"),
        line("It is.", when="GETINT(day) % 7 == 3", do="saw_market"), line("No."))
    return config


def shop(rng, i):
    config = person(i, "GETBOOL(night)")
    for item, change in ((f"tool{i}", f"tool{i}"), ("potion", "ADDINT(potions, 1)")):
        price = rng.randint(2, 7)
        add(config, item, option("One of those.", enabledIf=f"GETINT(gold) >= {price}",
                                 when=None if item == "potion" else f"NOT GETBOOL({item})"),
            line("Yours.", do=f"{change}; ADDINT(gold, -{price})"))
    add(config, "sell", option("Buy this pelt?", when="GETINT(pelts) > 0"),
        line("A fair one.", do=f"ADDINT(pelts, -1); ADDINT(gold, {rng.randint(2, 5)})"))
    return config


def beast(rng, i):
    config = person(i, f"GETBOOL(slain{i})")
    add(config, "strike", option("Strike."),
        line("It falls.", "", f"GETINT(wounds{i}) >= {rng.randint(2, 4)}",
             f"slain{i}; ADDINT(pelts, 2); ADDINT(fame, 1)"),
        line("You faint.", "", "GETINT(hp) <= 1", f"SETINT(wounds{i}, 0)"),
        line("A hit.", when=f"GETBOOL(tool{i}) OR RANDOM(1, 6) > 3", do=f"ADDINT(wounds{i}, 1)"),
        line("It bites.", do="ADDINT(hp, -1)"))
    add(config, "drink", option("Drink.", when="GETINT(potions) > 0 AND GETINT(hp) < 5"),
        line("Better.", do="ADDINT(potions, -1); SETINT(hp, MIN(GETINT(hp) + 3, 5))"))
    return config


def envoy(rng, i, side):
    config = person(i, rng.choice([None, "NOT GETBOOL(night)"]))
    other = "crown" if side == "guild" else "guild"
    add(config, "job", option("Work?", when=f"GETINT(job{i}{side}) == 0"),
        line("Kill it.", do=f"ADDINT(job{i}{side}, 1)"))
    add(config, "done", option("Done.", when=f"GETINT(job{i}{side}) == 1 AND GETBOOL(slain{i})"),
        line("Good.", do=f"ADDINT(job{i}{side}, 1); ADDINT({side}, 2); ADDINT({other}, -1)"))
    add(config, "join", option("I'll join.", when=f'GETSTR(side) == "" AND GETINT({side}) > {i}'),
        line("Welcome.", do=f'SETSTR(side, "{side}")'))
    add(config, "news", option("News?", once=True),
        line("For friends.", when=f'GETSTR(side) == "{side}"', do=f"password{i}"),
        line("For a hero.", when=f"GETINT(fame) > {rng.randint(0, i + 1)}"), line("None."))
    return config


def warden(rng, i):
    config = person(i, f"GETBOOL(key{i})")
    toll = rng.randint(4, 12)
    ways = [(f"GETINT(gold) >= {toll}", f"; ADDINT(gold, -{toll})"), (f"GETBOOL(password{i})", ""),
            (f"GETBOOL(slain{i}) AND GETBOOL(night)", ""), (f"GETBOOL(tool{i})", ""),
            (f"GETINT(guild) + GETINT(crown) > {i}", ""), ("GETBOOL(saw_market)", "")]
    for n, (needs, cost) in enumerate(rng.sample(ways, 2)):
        add(config, f"way{n}", option("Let me by.", when=needs),
            line("Go.", "", do=f"key{i}{cost}"))
    return config


def throne(count):
    config = person(count)
    add(config, "end", option("It is over."), *[
        line("The end.", "", when, ending=name) for name, when in (
            ("swift", "GETINT(day) <= 2"),
            ("legend", f"GETINT(fame) == {count} AND GETINT(gold) >= {3 * count}"),
            ("guild", f'GETSTR(side) == "guild" AND GETINT(guild) > {count}'),
            ("crown", "GETINT(crown) > GETINT(guild)"), ("plain", None))])
    return config


def write_story(folder, seed, districts):
    rng = random.Random(seed)
    configs = {"inn": inn(), "throne": throne(districts)}
    for i in range(districts):
        configs |= {f"shop{i}": shop(rng, i), f"beast{i}": beast(rng, i),
                    f"guild{i}": envoy(rng, i, "guild"), f"crown{i}": envoy(rng, i, "crown"),
                    f"warden{i}": warden(rng, i)}
    story = {"dialogues": [f"{name}.json" for name in configs], "flags": {"hp": 5, "gold": 3},
             "always": ["GETINT(gold) >= 0", "GETINT(hp) >= 1 AND GETINT(hp) <= 5"]}
    write_files(folder, {"story": story, **configs})


if __name__ == "__main__":
    write_story(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
