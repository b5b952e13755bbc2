"""big_map.py VILLAGE FOLDER: writes a map of 1,000 by 1,000 cells with 1,000 entities.

Its tiles repeat the village's, and it starts among the village's own scenery, so a frame has as
much to show. All the entities but one wander, and a dozen of them are near the start.
"""
import json
import random
import sys
from pathlib import Path

SIDE = ENTITIES = 1000
CONFIG = {"entry": {"words": "It is a long way to the edge of this map, whichever way you go.",
                    "nextItems": ["north", "south", "stay"]},
          "north": {"accept": "HERO", "words": "I will try the north road, then."},
          "south": {"accept": "HERO", "words": "South looks drier."},
          "stay": {"accept": "HERO", "words": "I think I will stay where I am."}}


def repeat_tiles(layer):
    rows = [layer["data"][y * layer["width"]:][:layer["width"]] for y in range(layer["height"])]
    layer["data"] = [gid for y in range(SIDE) for gid in (rows[y % len(rows)] * SIDE)[:SIDE]]
    layer["width"] = layer["height"] = SIDE


def make_entity(name, x, y, behaviour, assets):
    properties = [("chatConfig", "file", "crowd.json"), ("trigger", "string", "use"),
                  ("sprite", "file", str(assets / "sprites/carter.png")),
                  ("portrait", "file", str(assets / "portraits/carter.png")),
                  ("behaviour", "string", behaviour)]
    return {"type": "npc", "name": name, "x": x, "y": y, "width": 16, "height": 16, "visible": True,
            "properties": [dict(zip(("name", "type", "value"), each)) for each in properties]}


def make_crowd(start, assets):
    rng = random.Random(0)
    crowd = [make_entity("carter", start["x"], start["y"] + 72, "still", assets)]
    for number in range(1, ENTITIES):
        reach = 30 if number < 12 else SIDE
        x, y = 16 * rng.randrange(reach), 16 * rng.randrange(10, reach)
        crowd.append(make_entity(f"walker{number}", x, y, "wander", assets))
    return crowd


def main(village, folder):
    big = json.loads(village.read_text())
    big["width"] = big["height"] = SIDE
    for tileset in big["tilesets"]:
        tileset["source"] = str(village.parent / tileset["source"])
    for layer in big["layers"]:
        if layer["type"] == "tilelayer":
            repeat_tiles(layer)
            continue
        starts = [each for each in layer["objects"] if each["name"] == "start"]
        layer["objects"] = [each for each in layer["objects"] if each["type"] == ""] + starts
        for start in starts:
            layer["objects"] += make_crowd(start, village.parent.parent / "assets")
    (folder / "crowd.json").write_text(json.dumps(CONFIG))
    (folder / "big.tmj").write_text(json.dumps(big, separators=(",", ":")))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
