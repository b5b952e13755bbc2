"""Scripts, templates and texts."""
import unittest
from pathlib import Path

from exports import Export, ImportTest


class Scripts(ImportTest):
    def export(self):
        e = Export(a=7, b=-2, n=0, yes=True, no=False, out=False, s='a"b\\')
        e.entity("Ida", "Ida", template={"Mind": {"Mood": 3.0, "Calm": True, "Height": 1.5}})
        e.functions = ["give"]
        return e

    def test_values(self):
        cases = {
            "1 + 2 * 3": 7, "(1 + 2) * 3": 9, "V.a - (V.b - 1)": 10, "V.a / V.b": -3,
            "V.a % 4": 3, "-V.b * 2": 4, "-(V.a + 1)": -8, "V.a - -1": 8, "24 / (2 * 3)": 4,
            "V.yes || V.no && V.no": True, "(V.yes || V.no) && V.no": False,
            "!V.yes == V.no": True, "!(V.a > 1)": False, "!!V.yes": True,
            "V.a > 1 == V.b < 1": True, "V.a != 7": False, "V.a <= 7 && V.b >= -2": True,
            "V.yes ^ V.no": True, "V.no == false": True, "true != V.yes": False,
            r'V.s == "a\"b\\"': True, 'V.s != "// ; not a comment"': True,
            "V.a /* two\nlines */ + 1 // rest\n": 8, "isInRange(V.a, 7, 9)": True,
            'getProp(getObj("Ida"), "Mind.Mood") + 1': 4, 'getProp("Ida", "Calm")': True,
            'isPropInRange(getObj("Ida"), "Mind.Mood", 4, 5)': False,
        }
        e = self.export()
        script = ""
        for i, (source, value) in enumerate(cases.items()):
            e.variables[f"r{i}"] = type(value)()
            script += f"V.r{i} = {source};\r\n"
        e.dialogue(then=script)
        player = self.play(e)
        player.talk()
        flags = player.close()
        self.assertEqual({source: flags[f"V.r{i}"] for i, source in enumerate(cases)}, cases)
        self.assertEqual(self.warnings, "")

    def test_changes(self):
        e = self.export()
        e.dialogue(then='V.n++; ++V.n; V.n += 8; V.n -= 1 + 1; V.n *= 2 + 1; V.n /= 2; V.n--;;'
                   'V.a %= 4; V.s = "ü"; setProp(getObj("Ida"), "Mind.Mood", V.n);'
                   'incrementProp(getObj("Ida"), "Mood"); decrementProp("Ida", "Mind.Mood", 5);'
                   'give("key", V.a, !V.no, getObj("Ida"))')
        player = self.play(e)
        player.talk()
        self.assertEqual(player.events[1]["name"], "give")
        self.assertEqual(player.events[1]["values"], ["key", 3, True, "Ida"])
        self.assertEqual(player.close(), {"V.n": 11, "V.a": 3, "V.s": "ü", "Ida.Mind.Mood": 7})
        self.assertEqual(self.config["$flags"]["Ida.Mind.Mood"], 3)

    def test_what_has_no_equivalent_is_named_and_the_rest_stays(self):
        for script in ("V.a = random(1, 6)", "V.a = 1.5", "V.a = 99999999999", 'V.s += "x"',
                       "resetAllSeenCounters()", "V.a = give()", "V.yes == true", 'V.a = "x"',
                       "V.a = (1", "V.a = 1 2", 'setProp(getObj(V.s), "Mood", 1)', "seen = 1",
                       'V.a = getProp("Ida", "Height")', 'V.a = getSeenCounter("Nobody")',
                       "V.a = " + "(" * 150 + "1" + ")" * 150, "V.a = V.a" + "+1" * 150):
            with self.subTest(script):
                e = self.export()
                talk = e.dialogue(then=f"V.n = 1; {script}; V.n++")
                player = self.play(e)
                player.talk()
                self.assertEqual(player.close(), {"V.n": 2})
                self.assertIn(f"warning: Talk ({talk.id}): ", self.warnings)
                self.assertIn(script, self.warnings)

    def test_a_condition_without_an_equivalent_hides_nothing(self):
        for script in ("give(1)", "V.no = true", "V.s", "V.no; V.no", "/* open", '"open'):
            with self.subTest(script):
                e = self.export()
                e.dialogue().holds(e.line("Said", when=script))
                self.assertEqual(self.play(e).talk(), ["Said"])
                self.assertIn(f"counts as true: {script}", self.warnings)

    def test_comments_alone_are_no_script(self):
        e = self.export()
        e.dialogue().holds(e.line("Said", when="// V.no\n", then="/* V.n++ */"))
        player = self.play(e)
        self.assertEqual((player.talk(), player.close(), self.warnings), (["Said"], {}, ""))

    def test_what_is_undeclared_still_works_and_warns(self):
        e = self.export()
        e.dialogue(then='W.x += 2; setProp("Ida", "Met", true); V.n = W.x')
        player = self.play(e)
        player.talk()
        self.assertEqual(player.close(), {"W.x": 2, "Ida.Met": True, "V.n": 2})
        self.assertRegex(self.warnings, r"(?s)no property 'Met'.*not declared")

    def test_template_scripts_run_only_when_asked(self):
        e = self.export()
        types = {"Do": "Script_Instruction", "If": "Script_Condition"}
        e.dialogue().holds(
            e.line("Shut", template={"F": {"Do": "", "If": "V.no"}}, types=types),
            e.line("Open", template={"F": {"Do": "V.n = 4", "If": ""}}, types=types))
        self.assertRegex(self.run_import(e), r"(?s)--run F\.If.*--run F\.Do")
        player = self.play(e, "--run", "F.Do", "--run=F.If")
        player.talk()
        self.assertEqual((player.labels, self.warnings), (["Open"], ""))
        player.pick(0)
        self.assertEqual(player.close(), {"V.n": 4})
        self.assertIn("did you mean 'F.Do'", self.run_import(e, "--run", "F.Doo", code=2))

    def test_the_three_template_fields(self):
        self.run_import(Path(__file__).with_name("ferry.articy.json"), "--hero", "Ida",
                        "--run", "Mood.OnSaid")
        nodes = {node.get("words"): node for node in self.config.values() if "words" in node}
        self.assertEqual(nodes["I rang for you."]["WSFlagName"], "rang_bell")
        self.assertIs(nodes["I rang for you."]["bRecordToWS"], True)
        self.assertIs(nodes["Nice weather."]["bRecordToWS"], False)
        self.assertEqual(nodes["So you heard the bell?"]["NodeVisibilityCondition"],
                         "GETBOOL(rang_bell)")
        player = self.player()
        player.talk("Ferry")
        player.choose("Nice weather.")
        self.assertNotIn("So you heard the bell?", player.labels)
        player.choose("The bell")
        self.assertIn("So you heard the bell?", player.labels)
        self.assertEqual(player.close(), {"rang_bell": True, "Chr_Ida.Mind.Patience": 2})

    def test_a_template_field_that_does_not_load_names_its_object(self):
        e = Export()
        line = e.line("Hi", name="Bad", template={"F": {"NodeVisibilityCondition": "GETBOOL("}})
        self.assertIn(f"error: Bad ({line.id}): ", self.run_import(e, code=2))

    def test_texts_and_tags(self):
        text = '{b}Hi{/b} {GETINT(V.n)} \\{x} {f (1)} [V.n] [sighs] "q"\nnext'
        e = self.export()
        line = e.dialogue().holds(e.line(text.replace("\n", "\r\n"), StageDirections="softly",
                                         template={"F": {"Order": 2.0, "Pace": 0.25, "None": ""}}))
        self.assertEqual(self.play(e).talk(), [text])
        self.assertEqual(self.config[line.id]["tags"],
                         {"stageDirections": "softly", "F.Order": 2, "F.Pace": 0.25})

    def test_a_line_without_text_is_still_an_option(self):
        e = Export()
        e.dialogue().holds(e.line("", MenuText="Nod"), e.line("")).to(e.line("After"))
        player = self.play(e)
        player.talk()
        self.assertEqual(player.labels, ["Nod", "..."])
        self.assertEqual(player.pick(1), ["After"])


if __name__ == "__main__":
    unittest.main()
