"""Scripts, templates and texts."""
import unittest
from pathlib import Path

from exports import Export, ImportTest


class Scripts(ImportTest):
    def export(self):
        e = Export(a=7, b=-2, n=0, yes=True, no=False, out=False, s='a"b\\')
        e.entity("Ida", "Ida", template={"Mind": {"Mood": 3.0, "Calm": True, "Height": 1.5}})
        e.functions = {"give": "void", "has": "bool", "count": "int", "rank": "string"}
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
        for script in ('V.a = getProp(getObj("Ida", 2), "Mood")',
                       "V.a = 1.5", "V.a = 99999999999", 'V.s += "x"',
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

    def taken(self, e, condition, *before):
        """The side that a Condition takes, after the given objects."""
        test = e.condition(condition)
        test.to(e.line("yes"))
        test.to(e.line("no"), pin=1)
        last = e.dialogue().holds((*before, test)[0])
        for node in (*before, test)[1:]:
            last = last.to(node)
        return self.play(e).talk()[-1]

    def test_a_number_alone_holds_only_above_zero(self):
        for script, side in (("V.b", "no"), ("V.n", "no"), ("V.a", "yes"), ("-1", "no"),
                             ("V.b - 1", "no"), ("V.b && V.yes", "yes"), ("!V.b", "no")):
            with self.subTest(script):
                self.assertEqual(self.taken(self.export(), script), side)

    def test_every_way_to_name_an_object(self):
        ida = int(self.export().models[0]["Properties"]["Id"], 16)
        for name in ('getObj("Ida", 0)', f'getObj("{ida}")', f"getObj({ida})", f'"{ida}_0"',
                     f'getObj("{ida:#x}")', f"getObj({ida:#x}, 0)"):
            with self.subTest(name):
                self.assertEqual(self.taken(self.export(), f'getProp({name}, "Mood") > 3'), "no")
                self.assertEqual(self.warnings, "")

    def test_a_slot_equals_the_object_in_it(self):
        e = self.export()
        e.entity("Bo", "Bo", template={"F": {"Friend": e.models[0]["Properties"]["Id"]}})
        self.assertEqual(self.taken(e, 'getProp("Bo", "Friend") == getObj("Ida")'), "yes")

    def test_print_does_nothing(self):
        e = self.export()
        e.dialogue(then='print("n; is {0}" + V.s, 1.5); V.n++; print("")')
        player = self.play(e)
        player.talk()
        self.assertEqual([event["event"] for event in player.events], ["talk", "end"])
        self.assertEqual((player.close(), self.warnings), ({"V.n": 1}, ""))

    def test_the_speaker_is_still_the_last_lines(self):
        e = self.export()
        bo = e.entity("Bo", "Bo", template={"Purse": {"Coins": 3}})
        side = self.taken(e, 'getProp("Bo", "Coins") == 5 && speaker == getObj("Bo")',
                          e.line("Pay up.", bo), e.hub(), e.dialogue("Empty"),
                          e.instruction('incrementProp(speaker, "Purse.Coins", 2)'))
        self.assertEqual((side, self.warnings), ("yes", ""))

    def test_the_speaker_may_be_one_of_several(self):
        e = self.export()
        after = e.instruction('incrementProp(speaker, "Coins", 2); V.n = getProp(speaker, "Coins");'
                              'setProp(speaker, "Met", true); V.out = speaker == getObj("Bo")')
        talk = e.dialogue()
        for name, coins in (("Al", 10), ("Bo", 20)):
            who = e.entity(name, name, template={"F": {"Coins": coins, "Met": False}})
            talk.holds(e.line(name, who)).to(after)
        for name, wanted in (("Al", [12, 20, True, False, 12, False]),
                             ("Bo", [10, 22, False, True, 22, True])):
            player = self.play(e)
            player.talk()
            player.choose(name)
            flags = player.close()
            names = ("Al.F.Coins", "Bo.F.Coins", "Al.F.Met", "Bo.F.Met", "V.n", "V.out")
            self.assertEqual(([flags[it] for it in names], self.warnings), (wanted, ""))

    def test_a_random_condition_is_drawn_once(self):
        e = self.export()
        test = e.dialogue().holds(e.condition("isInRange(random(1, 4), 2, 3)"))
        test.to(e.line("yes"))
        test.to(e.line("no"), pin=1)
        e.dialogue("Menu").holds(e.line("Stay"), e.line("Lucky", when="random(1) == 1"))
        e.line("Lucky too", name="Roll", then="V.n = random(3, 3)")
        player = self.play(e)
        self.assertEqual({tuple(player.talk()) for _ in range(40)}, {("yes",), ("no",)})
        chosen = set()
        for _ in range(40):
            player.talk("Menu")
            label = player.labels[-1]
            player.choose(label)
            chosen.add((label, player.end))
        self.assertEqual(chosen, {("Stay", "finished"), ("Lucky", "finished")})
        player.talk(e.models[-1]["Properties"]["Id"])
        self.assertEqual((player.close()["V.n"], self.warnings), (3, ""))

    def test_the_games_functions_are_host_functions(self):
        e = self.export()
        self.assertEqual(self.taken(e, 'has("key", V.a) && count() > 1 && rank() == "x"'), "no")
        self.assertEqual(self.warnings, "")
        story = self.folder / "story.json"
        story.write_text('{"dialogues": ["out.json"],'
                         ' "hostFunctions": {"has": [true], "count": [2], "rank": ["x"]}}')
        self.assertEqual(self.player(story).talk(), ["yes"])

    def test_an_event_on_one_branch_leaves_the_menu_whole_in_format_2(self):
        e = self.export()
        give = e.instruction("give(random(2))")
        e.dialogue().holds(give, e.line("Leave"))
        give.to(e.line("Take"))
        player = self.play(e)
        player.talk()
        self.assertEqual(player.labels, ["Take", "Leave"])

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
