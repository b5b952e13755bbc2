"""Seeded edits that writers make to a story: slips, and more flags and topics.

    python3 edits.py slips FOLDER SEED [COUNT]
    python3 edits.py crowd FOLDER SEED [COUNT]

Both rewrite the JSON configs in FOLDER.
"""
import json
import random
import re
import sys
from pathlib import Path

CONDITION, COMMANDS = "NodeVisibilityCondition", "WSFlagName"


def nodes_of(configs):
    return [node for config in configs.values() for node in config.values()
            if isinstance(node, dict)]


def append(node, key, text, joint):
    if key in node:
        text = (f"({node[key]})" if joint == " AND " else node[key]) + joint + text
    node[key] = text


def slips(configs, rng, count=3):
    """Adds conditions and prices to spoken nodes of a story from natural.py."""
    nodes = [node for node in nodes_of(configs) if "words" in node]
    flags = sorted({flag for node in nodes
                    for flag in re.findall(r"(?:^|; )(\w+)(?=;|$)", node.get(COMMANDS, ""))})
    for _ in range(count):
        if rng.random() < 1 / 3:
            option = rng.choice([node for node in nodes if node.get("accept") == "HERO"])
            price = rng.randint(1, 8)
            append(option, "enabledIf", f"GETINT(coins) >= {price}", " AND ")
            append(option, COMMANDS, f"ADDINT(coins, -{price})", "; ")
        else:
            append(rng.choice(nodes), CONDITION, rng.choice([
                f"GETBOOL({rng.choice(flags)})", f"NOT GETBOOL({rng.choice(flags)})",
                f"GETINT(rep) >= {rng.randint(0, 4)}", f"GETINT(coins) >= {rng.randint(1, 8)}",
            ]), " AND ")


def find_hubs(configs):
    """Each config's largest menu, if it has five options or more."""
    hubs = []
    for config in configs.values():
        size, name = max((sum(config[link].get("accept") == "HERO"
                              for link in node.get("nextItems", [])), name)
                         for name, node in config.items() if isinstance(node, dict))
        if size >= 5:
            hubs.append((config, name))
    return hubs


def add_topic(hub, name, question, answer):
    config, menu = hub
    config[name] = {"accept": "HERO", "words": "A question.", "nextItems": [name + "_a"],
                    **question}
    config[name + "_a"] = {"words": "An answer.", "nextItems": [menu], **answer}
    config[menu]["nextItems"].insert(-1, name)


def crowd(configs, rng, count=30):
    """Adds flags that one character sets and another reads, and as many ask-once topics."""
    hubs = find_hubs(configs)
    for i in range(count):
        teller, hearer = rng.sample(hubs, 2)
        add_topic(teller, f"tell{i}", {}, {COMMANDS: f"gossip{i}"})
        add_topic(hearer, f"repeat{i}", {CONDITION: f"GETBOOL(gossip{i})"}, {})
        add_topic(rng.choice(hubs), f"ask{i}", {"once": True}, {})


def edit(change, folder, seed, *count):
    paths = [path for path in sorted(Path(folder).glob("*.json")) if path.name != "story.json"]
    configs = {path: json.loads(path.read_text(encoding="utf-8")) for path in paths}
    change(configs, random.Random(seed), *count)
    for path, config in configs.items():
        path.write_text(json.dumps(config, indent=1), encoding="utf-8")


if __name__ == "__main__":
    edit({"slips": slips, "crowd": crowd}[sys.argv[1]], sys.argv[2], *map(int, sys.argv[3:]))
