"""Random flows, played both imported and by a small model of articy's own look-ahead."""
import random
import unittest

from exports import Export, ImportTest

SIZE = 14


class Model:
    """A branch is (objects passed, variables afterwards, the line that it reaches or None)."""

    def __init__(self, export, meanings):
        self.meanings = meanings
        self.variables = dict(export.variables)
        self.seen = {model["Properties"]["Id"]: 0 for model in export.models}
        self.pins = {pin["Id"]: (model, pin, side) for model in export.models
                     for side in ("InputPins", "OutputPins")
                     for pin in model["Properties"].get(side, [])}
        self.fallback = False

    def run(self, script, owner, variables):
        return not script or self.meanings[script](self, owner["Properties"]["Id"], variables)

    def follow(self, pin, passed, variables):
        wires = sorted(pin.get("Connections", []),
                       key=lambda it: self.pins[it["TargetPin"]][0]["Properties"]["Position"]["y"])
        if not wires:
            return [(passed, variables, None)]
        return [branch for it in wires
                for branch in self.arrive(it["TargetPin"], passed, dict(variables))]

    def arrive(self, pin_id, passed, variables):
        model, pin, side = self.pins[pin_id]
        own = model["Properties"]
        if not self.run(pin["Text"], model, variables):
            return []
        if side == "OutputPins":
            return self.follow(pin, passed, variables)
        passed = passed + [own["Id"]]
        if model["Type"] == "DialogueFragment":
            return [(passed, variables, own)]
        if model["Type"] == "Jump":
            return self.arrive(own["TargetPin"], passed, variables)
        if "Connections" in pin:
            return self.follow(pin, passed, variables)
        way = 0 if self.run(own.get("Expression"), model, variables) else 1
        return self.arrive(own["OutputPins"][way]["Id"], passed, variables)

    def look(self, pin_id):
        for self.fallback in (False, True):
            branches = self.arrive(pin_id, [], dict(self.variables))
            if branches:
                break
        return branches

    def take(self, branch):
        for passed in branch[0]:
            self.seen[passed] += 1
        self.variables = branch[1]
        return branch[2]


def random_flow(dice):
    """Silent objects lead only forward, so every loop has a line in it."""
    e = Export(a=0, b=0)
    meanings = {}

    def test():
        name, count, other = dice.choice("ab"), dice.randrange(3), dice.randrange(SIZE)
        script, meanings[script] = dice.choice([
            (f"V.{name} % 3 != {count}", lambda m, own, v: v[name] % 3 != count),
            (f"seenCounter <= {count}", lambda m, own, v: m.seen[own] <= count),
            ("unseen", lambda m, own, v: m.seen[own] == 0),
            (f'getSeenCounter("N{other}") % 3 != {count}',
             lambda m, own, v: m.seen[nodes[other].id] % 3 != count)])
        return script

    def gate():
        if dice.random() < 0.15:
            meanings["fallback()"] = lambda m, own, v: m.fallback
            meanings["unseen || fallback()"] = lambda m, own, v: m.fallback or m.seen[own] == 0
            return dice.choice(["fallback()", "unseen || fallback()"])
        return test() if dice.random() < 0.25 else ""

    def change(chance=0.4):
        name, amount = dice.choice("ab"), dice.randrange(1, 9)
        script = f"V.{name} = (V.{name} * 2 + {amount}) % 101"
        meanings[script] = lambda m, own, v: v.update({name: (v[name] * 2 + amount) % 101}) or True
        return script if dice.random() < chance else ""

    nodes = []
    for i in range(SIZE):
        common = {"name": f"N{i}", "when": gate(), "y": dice.random()}
        nodes.append(dice.choice([lambda: e.line(f"L{i}", then=change(), **common)] * 3 + [
            lambda: e.hub(then=change(), **common),
            lambda: e.instruction(change(1), then=change(), **common),
            lambda: e.condition(test(), then=(change(), change()), **common)])())
    lines = [node for node in nodes if "Speaker" in node.properties]
    talk = e.dialogue(then=change())
    talk.holds(*dice.sample(nodes, dice.choice([1, 2, 3])))
    for i, node in enumerate(nodes):
        targets = nodes if node in lines else lines + [n for n in nodes[i + 1:] if n not in lines]
        for pin in range(len(node.outputs)):
            for target in dice.sample(targets, min(len(targets), dice.choice([1, 1, 1, 2, 3]))):
                node.to(e.jump(target, y=dice.random()) if dice.random() < 0.1 else target, pin=pin)
            if dice.random() < 0.1:
                node.to(talk.outputs[0], pin=pin)
    return e, talk, meanings


class AgainstModel(ImportTest):
    def walk(self, model, player, start, dice):
        """Returns how many menus were compared."""
        player.talk()
        branches, count = model.look(start), 0
        for _ in range(25):
            for event in player.events:
                if event["event"] == "line" and branches is not None:
                    self.assertEqual(len(branches), 1)
                    self.assertEqual(event["node"], branches[0][2]["Id"])
                    line = model.take(branches[0])
                    branches = model.look(line["OutputPins"][0]["Id"])
            if player.end == "error":  # A ring of lines with no choice in it.
                return count
            if not player.menu:
                self.assertEqual([branch[2] for branch in branches],
                                 [None] if player.end == "finished" else [])
                if branches:
                    model.take(branches[0])
                    flags = {"V.a": 0, "V.b": 0, **player.close()}
                    self.assertEqual({"a": flags["V.a"], "b": flags["V.b"]}, model.variables)
                return count
            self.assertEqual([label if label[0] == "L" else None for label in player.labels],
                             [line and line["Text"] for _, _, line in branches])
            index = dice.randrange(len(branches))
            branches = branches[index:index + 1]
            player.pick(index)
            count += 1
        return count

    def test_random_flows(self):
        compared = 0
        for seed in range(150):
            with self.subTest(seed=seed):
                dice = random.Random(seed)
                export, talk, meanings = random_flow(dice)
                player = self.play(export)
                self.assertEqual(self.warnings, "")
                compared += self.walk(Model(export, meanings), player, talk.inputs[0]["Id"], dice)
                player.close()
        print(compared, "menus compared")
        self.assertGreater(compared, 1000)


if __name__ == "__main__":
    unittest.main()
