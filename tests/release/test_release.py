"""Holds both programs to what 1.0.0 printed and stored. See README.md."""
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import tempfile
import threading
import unittest
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["HEARSAY_BUILD"]).resolve()
HAS_GAME = os.environ.get("HEARSAY_GAME") != "0"
SANITIZED = bool(os.environ.get("HEARSAY_SANITIZE"))
LIVE_STORY = str(HERE.parent.parent / "maps" / "story.json")
SAVES = sorted(path.stem for path in (HERE / "saves").glob("*.json"))
# Objects whose keys are the story's own names, so that one more key is a difference.
CLOSED_OBJECTS = ("flags", "tags")


def events(text):
    return [json.loads(line) for line in text.splitlines()]


def without_new_keys(new, old):
    """Returns `new` without the object keys that `old` lacks."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: new[key] if key in CLOSED_OBJECTS else without_new_keys(new[key], old[key])
                for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [without_new_keys(*pair) for pair in zip(new, old)]
    return new


def verdict(answer):
    """What any correct explorer must agree on: a shortest route is known only by its length."""
    return {
        **{key: answer[key] for key in ("complete", "nodes", "reached")},
        "unreached": sorted(answer["unreached"]),
        "endings": {name: len(route) for name, route in answer["endings"].items()},
        "faults": sorted((fault["kind"], fault["node"] or "", fault.get("rule", ""),
                          fault.get("message", ""), len(fault["route"]))
                         for fault in answer["faults"]),
        "counts": [type(answer[key]) for key in ("states", "parts")],
    }


class InCopy(unittest.TestCase):
    """Runs the programs in a copy of this folder, since routes write saves."""
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(shutil.copytree(HERE, Path(scratch.name) / "release"))
        cls.environment = {**os.environ, "COLUMNS": "80", "XDG_DATA_HOME": scratch.name,
                           "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

    def call(self, program, *arguments):
        return subprocess.run([BUILD / program, *arguments], cwd=self.folder, env=self.environment,
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")

    @contextmanager
    def watch(self, program, *arguments, typed=""):
        """Gives a program's events as it prints them, and stops it afterwards."""
        (self.folder / "typed.txt").write_text(typed)
        with open(self.folder / "typed.txt") as keys, subprocess.Popen(
                [BUILD / program, *arguments], cwd=self.folder, env=self.environment, stdin=keys,
                stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            watchdog = threading.Timer(120, process.kill)
            watchdog.start()
            try:
                yield map(json.loads, process.stdout)
            finally:
                process.terminate()
                process.communicate()
                watchdog.cancel()

    def follow(self, story, steps, game=False):
        """Plays a route that must succeed without a word about a save, and returns its events."""
        (self.folder / "route.txt").write_text("\n".join(steps) + "\n", encoding="utf-8")
        command = ["hearsay-demo", "--trace", "--exit"] if game else ["hearsay", "play", "--json"]
        result = self.call(*command, story, "--route", "route.txt")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotRegex(result.stderr, r"route\.txt|saves/")
        return events(result.stdout)

    def check_saves_resume(self, story, game):
        """Every save opens with all of its flags, and one made at a menu shows that menu."""
        steps, lines = [], []
        for name in SAVES:
            save = json.loads((HERE / "saves" / f"{name}.json").read_text(encoding="utf-8"))
            steps.append(f"load saves/{name}.json")
            for flag, value in save["flags"].items():
                getter = {bool: "GETBOOL", int: "GETINT", str: "GETSTR"}[type(value)]
                steps.append(f"expect {getter}({flag}) == {json.dumps(value)}")
            if "talk" in save:
                lines.append(save["talk"]["line"])
        seen = [event for event in self.follow(story, steps, game)
                if event["event"] in ("line", "menu")]
        self.assertEqual([event["event"] for event in seen], ["line", "menu"] * len(lines))
        self.assertEqual([event["node"] for event in seen[::2]], lines)


class Header(unittest.TestCase):
    def test_the_program_calls_every_released_function(self):
        header = (HERE / "frozen" / "hearsay.h").read_text()
        released = set(re.findall(r"^HEARSAY_API [^(]*\b(hearsay_\w+)\(", header, re.M))
        called = set(re.findall(r"\b(hearsay_\w+)\(", (HERE / "program.c").read_text()))
        self.assertEqual(called, released)


class Runs(InCopy):
    def test_each_recorded_run(self):
        paths = sorted((HERE / "runs").glob("*.txt"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                self.check_run(path.read_text(encoding="utf-8"))

    def check_run(self, record):
        line, out, err, code = re.fullmatch(
            r"\$ (.*?)\n(.*)^\[stderr\]\n(.*)^\[exit (\d+)\]\n", record, re.S | re.M).groups()
        command = shlex.split(line)
        game = command[0] == "hearsay-demo"
        if game and not HAS_GAME:
            self.skipTest("the game is not built")
        if SANITIZED and command[1:3] == ["explore", "bell/story.json"]:
            self.skipTest("too slow with sanitizers")
        result = self.call(*command)
        self.assertEqual(result.returncode, int(code), result.stderr)
        if not game:  # The game also warns of what this machine lacks, such as fonts.
            newest = re.compile(r"(?<=reads up to format )\d+")
            self.assertEqual(newest.sub("", result.stderr), newest.sub("", err))
        if command[1] == "explore":
            self.check_verdict(command[2], json.loads(result.stdout), json.loads(out))
        elif game or "--json" in command:
            self.check_events(events(result.stdout), events(out))
        else:
            self.assertEqual(result.stdout, out)

    def check_events(self, new, old):
        for number, (now, was) in enumerate(zip(new, old), 1):
            # As text, since true == 1 in Python.
            self.assertEqual(json.dumps(without_new_keys(now, was), sort_keys=True),
                             json.dumps(was, sort_keys=True), f"event {number}")
        self.assertEqual(len(new), len(old))

    def check_verdict(self, story, new, old):
        self.assertEqual(verdict(new), verdict(old))
        self.assertLessEqual(set(old["assumes"]), set(new["assumes"]))
        steps = [step for route in new["endings"].values() for step in ["seed 0", *route]]
        reached = [event["ending"] for event in self.follow(story, steps) if "ending" in event]
        self.assertEqual(reached, list(new["endings"]))


class Saves(InCopy):
    def check_saves_finish(self, game):
        self.check_saves_resume("bell/story.json", game)
        steps = []
        route = (HERE / "routes" / "saving.txt").read_text().splitlines()
        for at, step in enumerate(route):
            if step.startswith("save "):
                steps.append(step.replace("save", "load", 1))
                steps += [later for later in route[at:] if not later.startswith("save ")]
        seen = self.follow("bell/story.json", steps, game)
        self.assertEqual([event["ending"] for event in seen if "ending" in event],
                         ["ears"] * len(SAVES))

    def test_the_tool_finishes_every_save(self):
        self.check_saves_finish(game=False)

    @unittest.skipUnless(HAS_GAME, "the game is not built")
    def test_the_game_finishes_every_save(self):
        self.check_saves_finish(game=True)

    @unittest.skipUnless(HAS_GAME, "the game is not built")
    def test_the_settings_apply_and_are_kept(self):
        settings = self.folder.parent / "hearsay" / "settings.json"
        settings.parent.mkdir(exist_ok=True)
        shutil.copy(HERE / "settings" / "settings.json", settings)
        old = json.loads(settings.read_text())
        # A route would ignore the language setting, so a dog runs up and starts the talk.
        with self.watch("hearsay-demo", "settings/story.json", "--trace") as seen:
            words = next(event["words"] for event in seen if event["event"] == "line")
        self.assertEqual(words, "Wau.")
        self.assertEqual(without_new_keys(json.loads(settings.read_text()), old), old)


class LiveStory(InCopy):
    def test_every_save_resumes_in_the_tool(self):
        self.check_saves_resume(LIVE_STORY, game=False)

    @unittest.skipUnless(HAS_GAME, "the game is not built")
    def test_every_save_resumes_in_the_game(self):
        self.check_saves_resume(LIVE_STORY, game=True)

    def test_every_save_can_be_finished(self):
        """Types seeded random numbers at the prompt, so that no route has to follow the story."""
        typed = "\n".join(map(str, random.Random(1).choices(range(1, 21), k=200000)))
        for name in SAVES:
            with self.subTest(name), self.watch("hearsay", "play", LIVE_STORY, "--json", "--seed",
                                                "1", typed=f"load saves/{name}.json\n{typed}\n"
                                                ) as seen:
                self.assertTrue(any("ending" in event for event in seen))


if __name__ == "__main__":
    unittest.main()
