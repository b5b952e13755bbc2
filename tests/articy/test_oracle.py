"""Walks through Maniac Manfred must match the npm package articy-js 1.2.2, found by NODE_PATH."""
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from exports import ImportTest, skip_all

ROOT = Path(os.environ.get("HEARSAY_OUTSIDE", "")) / "articy"
EXPORTS = sorted(ROOT.rglob("Maniac Manfred*.articyue4"))
WALKS = 240


def flat(variables):
    return {f"{space}.{name}": value for space, values in variables.items()
            for name, value in values.items()}


class Oracle(ImportTest):
    def follow(self, walk, player):
        """The one difference: we offer a branch that reaches no line, and articy-js does not."""
        player.send("do " + "; ".join(f"SETBOOL({name}, {json.dumps(value)})" for name, value
                                      in flat(walk["before"]).items() if isinstance(value, bool)))
        player.talk(walk["start"])
        said = [event for event in player.events if event["event"] == "line"]
        for step in walk["steps"]:
            if not said:
                options = [option["node"] for option in player.menu if self.is_line(option["node"])]
                self.assertEqual([option[:18] for option in options], step["offered"])
                player.step(f"choose {options[step['pick']]}")
                said = [event for event in player.events if event["event"] == "line"]
            else:
                self.assertEqual(len(step["offered"]), 1)
            if step["words"]:
                line = said.pop(0)
                self.assertEqual(line["node"], step["offered"][step["pick"]])
                self.assertEqual(line["words"], step["words"].replace("\r\n", "\n"))
        if "after" in walk:
            self.assertEqual(said, [])
            self.assertFalse(any(self.is_line(option["node"]) for option in player.menu))
            if player.menu:
                player.pick(0)
            after = {**flat(walk["after"]), "Chr_Manfred.Morale.MoraleValue": walk["morale"]}
            self.assertEqual({**self.config["$flags"], **player.close()}, after)
        player.close()

    def is_line(self, node):
        return "accept" in self.config[node[:18]]

    def test_walks(self):
        oracle = ["node", Path(__file__).with_name("oracle.js"), EXPORTS[0], str(WALKS)]
        walks = json.loads(subprocess.run(oracle, stdout=subprocess.PIPE, check=True).stdout)
        self.run_import(EXPORTS[0], "--hero", "Manfred", "--run", "DialogChoice.MoraleChange")
        for seed, walk in enumerate(walks):
            with self.subTest(seed=seed):
                self.follow(walk, self.player())
        steps = [step["offered"][step["pick"]] for walk in walks for step in walk["steps"]]
        print(f"{len(walks)} walks, {len(steps)} lines, {len(set(steps))} different ones")
        self.assertGreater(len(set(steps)), 150)


if __name__ == "__main__":
    if "HEARSAY_OUTSIDE" not in os.environ or not EXPORTS:
        skip_all("HEARSAY_OUTSIDE does not name a folder with Maniac Manfred under articy/")
    if not shutil.which("node") or subprocess.run(
            ["node", "-e", "require('articy-js')"], capture_output=True, check=False).returncode:
        skip_all("node, articy-js or tslib is absent; NODE_PATH must name their node_modules")
    unittest.main()
