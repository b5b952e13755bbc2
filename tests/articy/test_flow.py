"""How articy's flow plays once it is imported."""
import random
import unittest

from exports import Export, ImportTest


class Flow(ImportTest):
    def test_lines_without_a_fork_are_spoken_whoever_says_them(self):
        e = Export()
        ida, bo = e.entity("Chr_Ida", "Ida"), e.entity("Chr_Bo", "Bo")
        e.dialogue().holds(e.line("One", ida)).to(e.line("Two", bo)).to(e.line("Three"))
        for name in ("Ida", "Chr_Ida"):
            player = self.play(e, "--hero", name)
            self.assertEqual(player.talk(), ["One", "Two", "Three"])
            self.assertEqual([event["speaker"] for event in player.events if "speaker" in event],
                             ["HERO", "Bo", "NARRATOR"])
            self.assertEqual(player.end, "finished")
        self.assertIn("did you mean 'Chr_Ida'", self.run_import(e, "--hero", "Chr_Idaa", code=2))

    def test_a_menu_is_in_drawn_order_and_looks_through_silent_objects(self):
        e = Export(n=0)
        low, deep = e.line("Low", y=90), e.line("Deep", when="V.n == 1", MenuText="Short")
        box, count = e.dialogue("Box", y=50), e.instruction("V.n++")
        box.holds(count).to(e.jump(deep))
        e.dialogue().holds(low, box, e.line("High", y=-5), e.line("Shut", when="V.n == 1"))
        player = self.play(e)
        self.assertEqual(player.talk(), [])
        self.assertEqual(player.labels, ["High", "Short", "Low"])
        self.assertEqual(player.menu[2]["node"], low.id)
        self.assertEqual(player.choose("Short"), ["Deep"])
        self.assertEqual(player.close(), {"V.n": 1})

    def test_a_line_is_an_option_after_a_fork_and_spoken_otherwise(self):
        e = Export()
        hub, both, other = e.hub(), e.line("Both"), e.line("Other")
        e.dialogue().holds(hub, other)
        other.to(hub).to(both)
        player = self.play(e)
        player.talk()
        self.assertTrue(player.menu[0]["node"].startswith(both.id))
        self.assertEqual(player.choose("Both"), ["Both"])
        self.assertEqual(player.events[0]["node"], both.id)
        player.talk()
        self.assertEqual(player.choose("Other"), ["Other", "Both"])

    def test_two_branches_to_one_line_both_stay(self):
        e = Export(n=0)
        line, first, second = e.line("Same"), e.instruction("V.n = 1"), e.instruction("V.n = 2")
        e.dialogue().holds(first, second)
        first.to(line)
        second.to(line)
        for index in (0, 1):
            player = self.play(e)
            player.talk()
            self.assertEqual([option["node"][:18] for option in player.menu], [line.id] * 2)
            self.assertEqual(player.pick(index), ["Same"])
            self.assertEqual(player.close(), {"V.n": index + 1})

    def test_a_branch_keeps_its_id_when_a_script_is_added(self):
        e = Export(n=0)
        ask = e.dialogue().holds(e.line("Well?"))
        ask.to(e.line("Stay"), e.hub())
        for script in ("", "V.n++"):
            ask.outputs[0]["Text"] = script
            player = self.play(e)
            player.talk()
            self.assertEqual(player.menu[1]["node"], "0x010000000000010A.option.e5e7ed323f2c")

    def test_a_conditions_sides_are_no_choice(self):
        e = Export(on=False, n=0)
        test = e.dialogue().holds(e.condition("V.on", then=("V.n = 1", "V.on = true")))
        test.to(e.line("Yes"))
        test.to(e.line("No"), pin=1)
        player = self.play(e)
        self.assertEqual(player.talk() + player.talk(), ["No", "Yes"])
        self.assertEqual(player.close(), {"V.on": True, "V.n": 1})

    def test_output_scripts_run_after_the_line_and_at_the_very_end(self):
        e = Export()
        e.functions = {"after": "void"}
        first, second = e.dialogue(then="after(2)"), e.dialogue("Next", then="after(4)")
        first.holds(e.line("One", then="after(1)")).to(first.outputs[0])
        first.to(second).holds(e.line("Two", then="after(3)")).to(second.outputs[0])
        player = self.play(e)
        player.talk()
        order = [event.get("words") or event["values"][0] for event in player.events[1:-1]]
        self.assertEqual(order, ["One", 1, 2, "Two", 3, 4])

    def test_branches_without_a_line_become_labels(self):
        e = Export(n=0)
        talk, pay = e.dialogue(), e.instruction("V.n = 5", DisplayName="Pay")
        leave, shut = e.hub(), e.hub(when="V.n > 9")
        ask = talk.holds(e.line("Well?"))
        ask.to(e.line("Stay", y=-1), pay, shut)
        ask.to(leave, label="Walk off")
        for node in (pay, leave, shut):
            node.to(talk.outputs[0])
        player = self.play(e)
        player.talk()
        self.assertEqual((player.labels, self.warnings), (["Stay", "Pay", "Walk off"], ""))
        self.assertEqual(self.config[ask.id]["tags"],
                         {"wires": [{"to": leave.id, "label": "Walk off"}]})
        self.assertEqual((player.choose("Pay"), player.end), ([], "finished"))
        self.assertEqual(player.close(), {"V.n": 5})

    def test_a_branch_that_loops_back_without_a_line_can_be_repeated(self):
        e = Export(coins=2)
        shop = e.dialogue().holds(e.hub())
        shop.to(e.instruction("V.coins--", when="V.coins > 0", DisplayName="Buy")).to(shop)
        shop.to(e.line("Bye"))
        player = self.play(e)
        player.talk()
        player.choose("Buy")
        player.choose("Buy")
        self.assertEqual(player.labels, ["Bye"])
        self.assertEqual(player.close(), {"V.coins": 0})

    def test_containers_are_the_choices_where_there_are_no_lines(self):
        e = Export()
        north, south, up, down = (e.add("FlowFragment", DisplayName=name)
                                  for name in ("North", "South", "Up", "Down"))
        e.dialogue().to(north, south)
        north.to(up, down)
        player = self.play(e)
        player.talk()
        self.assertEqual(player.labels, ["North", "South"])
        player.choose("North")
        self.assertEqual(player.labels, ["Up", "Down"])

    def test_a_counting_loop_goes_round(self):
        e = Export(n=0)
        count = e.dialogue().holds(e.instruction("V.n++"))
        test = count.to(e.condition("V.n < 5"))
        test.to(count)
        test.to(e.line("Done"), pin=1)
        player = self.play(e)
        self.assertEqual(player.talk(), ["Done"])
        self.assertEqual(player.close(), {"V.n": 5})

    def test_ways_that_lead_nowhere_end_with_a_warning(self):
        e = Export()
        ring = e.dialogue().holds(e.hub(name="Ring"))
        ring.to(e.hub()).to(ring)
        e.dialogue("Lost").holds(e.jump(None, name="Leap"))
        e.dialogue("Cut").holds(e.line("Last", name="Edge")).to({"Id": "0x77", "Owner": "0x78"})
        player = self.play(e)
        for start in ("Talk", "Lost", "Cut"):
            player.talk(start)
            self.assertEqual(player.end, "finished")
        self.assertRegex(self.warnings, r"(?s)loop with no line.*Leap.*no target.*Edge.*0x78")

    def test_entries(self):
        e = Export(open=False)
        low = e.dialogue("Low", y=9, when=("", ""))
        high, inner = e.dialogue("High", y=-1), e.dialogue("Inner", parent=low)
        shut, twin = e.dialogue("Shut", when="V.open"), e.dialogue("High", parent=low)
        low.holds(e.line("Second pin"), pin=1)
        player = self.play(e)
        self.assertEqual(set(self.config["$entries"]), {
            low.id, high.id, inner.id, shut.id, twin.id, "Low", "High", "Inner", "Shut"})
        self.assertNotIn("$name", self.config)
        self.assertIn(f"{twin.id}): its technical name is taken", self.warnings)
        player.talk("entry")
        self.assertEqual(player.labels, ["High", "Low"])
        self.assertEqual(player.choose("Low"), ["Second pin"])
        player.talk("Shut")
        self.assertEqual(player.end, "hidden")

    def test_entry_offers_loose_ends_where_there_is_no_container(self):
        e = Export()
        e.line("One").to(e.line("Two"))
        e.line("Three")
        player = self.play(e)
        player.talk("entry")
        self.assertEqual(player.labels, ["One", "Three"])

    def test_unseen_options_run_out_and_the_fallback_is_left(self):
        e = Export(kind=False)
        hub = e.dialogue().holds(e.hub())
        for text, when in (("A", "unseen"), ("B", "seenCounter < 2"), ("Else", "fallback()"),
                           ("Kind", "V.kind || fallback()"), ("Never", "V.kind && fallback()")):
            hub.to(e.line(text, when=when)).to(hub)
        player = self.play(e)
        player.talk()
        for label, left in (("A", ["B"]), ("B", ["B"]), ("B", ["Else", "Kind"])):
            player.choose(label)
            self.assertEqual(player.labels, left)
        player = self.player()
        player.send("do SETBOOL(V.kind)")
        player.talk()
        self.assertEqual(player.labels, ["A", "B", "Kind"])

    def test_looking_ahead_adds_nothing_to_a_counter(self):
        e = Export()
        hub = e.dialogue().holds(e.hub(name="Topics"))
        for count in range(3):
            hub.to(e.line(f"Pass {count}", when=f'getSeenCounter("Topics") == {count}')).to(hub)
        player = self.play(e)
        player.talk()
        for count in range(3):
            self.assertEqual(player.labels, [f"Pass {count}"])
            player.pick(0)
        self.assertEqual(player.end, "dead-end")

    def test_a_save_survives_an_edit_and_a_new_import(self):
        e = Export()
        ask = e.dialogue().holds(e.line("Well?"))
        ask.to(e.line("Yes"), e.line("No"))
        player = self.play(e)
        player.talk()
        player.send(f"save {self.folder}/save.json")
        player.close()
        ask.to(e.line("Maybe", y=-1))
        before = self.play(e) and self.out.read_bytes()
        random.Random(1).shuffle(e.models)
        player = self.play(e)
        self.assertEqual(self.out.read_bytes(), before)
        self.assertEqual(player.step(f"load {self.folder}/save.json"), ["Well?"])
        self.assertEqual(player.labels, ["Maybe", "Yes", "No"])

    def test_forks_in_a_row_are_split_rather_than_multiplied(self):
        e = Export(n=0)
        at = e.dialogue().holds(e.hub())
        for _ in range(60):
            merge = e.hub()
            at.to(e.instruction("V.n += 1")).to(merge)
            at = at.to(e.instruction("V.n += 2")).to(merge)
        at.to(e.line("Out"))
        player = self.play(e)
        self.assertIn("offered fork by fork", self.warnings)
        self.assertLess(len(self.config), 3000)
        player.talk()
        while player.menu:
            said = player.pick(-1)
        self.assertEqual((said, player.close()), (["Out"], {"V.n": 120}))

    def test_long_chains_of_conditions_stay_small(self):
        e = Export(n=0)
        at = e.hub()
        e.dialogue().holds(e.line("Near"), at)
        for _ in range(500):
            test, at = at.to(e.condition("V.n % 2 == 0", then=("V.n++", "V.n += 3"))), e.hub()
            test.to(at)
            test.to(at, pin=1)
        at.to(e.line("Far"))
        player = self.play(e)
        self.assertLess(len(self.config), 2100)
        player.talk()
        self.assertEqual((player.choose("Far"), player.close()), (["Far"], {"V.n": 1000}))

    def test_a_very_long_flow_needs_no_deep_stack(self):
        e = Export()
        at = e.dialogue().holds(e.hub())
        for _ in range(30000):
            at = at.to(e.hub())
        at.to(e.line("End"))
        self.run_import(e)
        self.assertIn("30001 hubs", self.summary)


if __name__ == "__main__":
    unittest.main()
