"""Builds articy:draft exports of our own, imports them and plays the result."""
import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HEARSAY = os.environ.get("HEARSAY", "hearsay")
NO_ID = "0x0000000000000000"
TYPES = {bool: "Boolean", int: "Integer", str: "String"}


def skip_all(reason):
    print("skipped:", reason)
    sys.exit(77)


class Node:
    def __init__(self, model):
        self.model = model
        self.properties = model["Properties"]
        self.id = self.properties["Id"]
        self.inputs = self.properties.get("InputPins", [])
        self.outputs = self.properties.get("OutputPins", [])

    def to(self, *targets, pin=0, label=""):
        """Wires an output pin to nodes or pins, and returns the last of them."""
        return wire(self.outputs[pin], targets, label)

    def holds(self, *targets, pin=0):
        """Wires a container's input pin to what is inside."""
        return wire(self.inputs[pin], targets, "")


def wire(source, targets, label):
    for target in targets:
        pin = target.inputs[0] if isinstance(target, Node) else target
        source.setdefault("Connections", []).append(
            {"Label": label, "Target": pin["Owner"], "TargetPin": pin["Id"]})
    return targets[-1]


class Export:
    """Variables are in the namespace V. Objects are drawn top to bottom as they are made."""

    def __init__(self, **variables):
        self.variables = variables
        self.models = []
        self.definitions = []
        self.functions = {}
        self.last_id = 0x0100000000000100

    def new_id(self):
        self.last_id += 1
        return f"0x{self.last_id:016X}"

    def add(self, kind, name=None, when=("",), then=("",), y=None, parent=None, template=None,
            types=None, **properties):
        own = self.new_id()
        properties = {
            "Id": own, "TechnicalName": name or f"{kind}_{own[-4:]}", "Text": "",
            "Parent": parent.id if parent else NO_ID,
            "Position": {"x": 0.0, "y": float(len(self.models) if y is None else y)}, **properties}
        for key, scripts in (("InputPins", when), ("OutputPins", then)):
            scripts = [scripts] if isinstance(scripts, str) else scripts
            if scripts:
                properties[key] = [{"Id": self.new_id(), "Owner": own, "Text": s} for s in scripts]
        model = {"Type": kind, "Properties": properties}
        if template:
            model.update(Type=f"Templated{own}", Template=template)
            features = [{"TechnicalName": feature, "Properties": [
                {"Property": key, "Type": (types or {}).get(key, "string")} for key in values]}
                for feature, values in template.items()]
            self.definitions.append(
                {"Type": model["Type"], "Class": kind, "Template": {"Features": features}})
        self.models.append(model)
        return Node(model)

    def line(self, text, speaker=None, **more):
        more = {"MenuText": "", "StageDirections": "", **more}
        return self.add("DialogueFragment", Text=text, Speaker=speaker.id if speaker else NO_ID,
                        **more)

    def dialogue(self, name="Talk", **more):
        return self.add("Dialogue", name, **{"DisplayName": name, **more})

    def hub(self, **more):
        return self.add("Hub", **more)

    def instruction(self, script, **more):
        return self.add("Instruction", Expression=script, **more)

    def condition(self, script, **more):
        return self.add("Condition", Expression=script, **{"then": ("", ""), **more})

    def jump(self, target, **more):
        return self.add("Jump", then=(), Target=target.id if target else NO_ID,
                        TargetPin=target.inputs[0]["Id"] if target else NO_ID, **more)

    def entity(self, name, shown, **more):
        return self.add("Entity", name, when=(), then=(), DisplayName=shown, **more)

    def declarations(self):
        variables = [{"Variable": name, "Type": TYPES[type(value)], "Value": str(value)}
                     for name, value in self.variables.items()]
        return {"GlobalVariables": [{"Namespace": "V", "Variables": variables}],
                "ObjectDefinitions": self.definitions,
                "ScriptMethods": [{"Name": name, "ReturnType": result}
                                  for name, result in self.functions.items()]}

    def version_3(self):
        return {"Settings": {"ExportVersion": "1.0", "set_Localization": "False"},
                **self.declarations(), "Packages": [{"Name": "All", "Models": self.models}]}

    def x_files(self, texts):
        """The files of an X export, by name. `texts` is {key: {language: text}}."""
        files = {f"{key}.json": {key: value} for key, value in self.declarations().items()}
        files["objects.json"] = {"Objects": self.models}
        files["texts.json"] = {
            key: {**{code: {"Text": text} for code, text in entry.items()}, "Context": "Flow"}
            for key, entry in texts.items()}
        files["manifest.json"] = {
            "Settings": {"ExportVersion": "2.1"},
            "Languages": [{"CultureName": "de", "ArticyLanguageId": 128},
                          {"CultureName": "en", "ArticyLanguageId": 127}],
            "GlobalVariables": {"FileName": "GlobalVariables.json"},
            "ScriptMethods": {"FileName": "ScriptMethods.json"},
            "ObjectDefinitions": {"Types": {"FileName": "ObjectDefinitions.json"}},
            "Packages": [{"Name": "All", "IsIncluded": True, "Files": {
                "Objects": {"FileName": "objects.json"}, "Texts": {"FileName": "texts.json"}}}]}
        return {name: json.dumps(value).encode() for name, value in files.items()}


def archive(files):
    body, directory = b"", b""
    for name, content in files.items():
        directory += struct.pack("<Qqqhh", 20 + len(body), len(content), len(content), 0,
                                 len(name)) + name.encode()
        body += content
    return struct.pack("<4sBBHiQ", b"ADFA", 1, 0, 0, len(files), 20 + len(body)) + body + directory


def hearsay(*arguments, route=None):
    return subprocess.run([HEARSAY, *map(str, arguments)], input=route, capture_output=True,
                          encoding="utf-8", check=False)


class Player:
    """Plays through `hearsay play`, one step at a time."""

    def __init__(self, path, *arguments):
        self.process = subprocess.Popen(
            [HEARSAY, "play", str(path), "--json", "--route", "-", *arguments],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
            encoding="utf-8")
        self.events, self.menu, self.end = [], [], None

    def send(self, step):
        self.process.stdin.write(step + "\n")
        self.process.stdin.flush()

    def step(self, step):
        """Runs to the next menu or end, and returns the words that were said."""
        self.send(step)
        self.events = []
        for text in self.process.stdout:
            event = json.loads(text)
            self.events.append(event)
            if event["event"] in ("menu", "end"):
                self.menu, self.end = event.get("options", []), event.get("reason")
                return [e["words"] for e in self.events if e["event"] == "line"]
            if event["event"] == "state":
                break
        raise AssertionError(f"'{step}' could not be taken")

    def talk(self, node="Talk"):
        return self.step(f"talk out {node}")

    def pick(self, index):
        return self.step(f"choose {self.menu[index]['node']}")

    def choose(self, label):
        return self.pick(self.labels.index(label))

    @property
    def labels(self):
        return [option["label"] for option in self.menu]

    def close(self):
        """Returns the flags that were set."""
        if self.process.stdout.closed:
            return None
        self.process.stdin.close()
        rest = self.process.stdout.readlines()
        self.process.stdout.close()
        assert self.process.wait() == 0
        return json.loads(rest[-1])["flags"]


class ImportTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.out = self.folder / "out.json"

    def run_import(self, export, *arguments, code=0):
        """Takes a path, an Export or its JSON. Returns what was printed on standard error."""
        if not isinstance(export, Path):
            text = json.dumps(export.version_3() if isinstance(export, Export) else export)
            export = self.folder / "export.json"
            export.write_text(text)
        result = hearsay("import", "articy", export, "-o", self.out, *arguments)
        self.assertEqual(result.returncode, code, result.stderr)
        self.summary = result.stdout
        if code == 0:
            self.config = json.loads(self.out.read_text(encoding="utf-8"))
        return "".join(line for line in result.stderr.splitlines(True) if not line.startswith(" "))

    def player(self, path=None, *arguments):
        player = Player(path or self.out, *arguments)
        self.addCleanup(player.close)
        return player

    def play(self, export, *arguments):
        self.warnings = self.run_import(export, *arguments)
        return self.player()
