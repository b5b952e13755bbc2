"""Rich text and tokens."""
import unittest

from exports import Export, ImportTest, archive


class Texts(ImportTest):
    def export(self):
        e = Export(coins=7, debt=-42, code=123456789, none=0, wet=True, dry=False, name="Ida")
        cat = e.entity("Cat", "Tom", template={"Pet": {"Lives": 9}})
        self.bo = e.entity("Bo", "Bo the Bold", template={
            "Purse": {"Coins": 3, "Rate": 0.425, "Friend": cat.id}})
        return e

    def import_x(self, e, texts):
        path = self.folder / "x.articyue"
        path.write_bytes(archive(e.x_files(texts)))
        self.warnings = self.run_import(path)

    def said(self, texts):
        """What Bo says for each text, in an X export."""
        e = self.export()
        lines = [e.line(f"L{i}.Text", self.bo, name=f"L{i}") for i in range(len(texts))]
        self.import_x(e, {f"L{i}.Text": {"en": text} for i, text in enumerate(texts)})
        self.words = {text: self.config[line.id]["words"] for text, line in zip(texts, lines)}
        player = self.player()
        return {text: player.talk(line.id)[0] for text, line in zip(texts, lines)}

    def test_tokens_are_filled_in(self):
        cases = {
            "[V.name]: [V.coins], [Bo.Purse.Coins], [Bo<0>.Coins]": "Ida: 7, 3, 3",
            "[$Speaker.Purse.Coins], says [$Speaker.DisplayName]": "3, says Bo the Bold",
            "[$Self.TechnicalName]": "L2",
            "[Bo.Purse.Friend.Pet.Lives] [72057594037928193.DisplayName]": "9 Tom",
            "[V.coins:000] [V.debt:000] [V.code:00] [V.coins:D2]": "007 -042 123456789 07",
            "[V.code:###-###-###] [V.coins:#0.00] [V.none:##0]": "123-456-789 7.00 0",
            "[Bo.Purse.Rate] [Bo.Purse.Rate:P1] [Bo.Purse.Rate:00.0]": "0.425 42.5% 00.4",
            'In[if([V.wet], ", 100% \\"wet\\"", "")].': 'In, 100% "wet".',
            '[if([V.dry], "a", "b [V.name]")] [not(V.wet, "c", "d")]': "b Ida d",
            '[if([V.coins], "[if([V.dry], \\"x\\", \\"[V.coins:00]\\")]", "z")]': "07",
            "[sighs] [...] [e.g.] [1.5] \\[V.coins\\] {x} a\\b":
                "[sighs] [...] [e.g.] [1.5] [V.coins] {x} a\\b",
        }
        self.assertEqual(self.said(list(cases)), cases)
        self.assertEqual(self.warnings, "")

    def test_a_token_without_an_equivalent_is_named(self):
        cases = {"a[V.gone]": "a", "b[Bo<2>.Coins]": "b", "c[$Type.Bo.Name]": "c",
                 "d[V.coins:N0]": "d7", "e[Mr.Smith]": "e[Mr.Smith]", 'f[if(1 > 2, "x")]': "f",
                 "g&auml;": "g&auml;", "h<sprite=1>": "h"}
        self.assertEqual(self.said(list(cases)), cases)
        for text in cases:
            self.assertIn(f": {text[1:]} ", self.warnings)

    def test_a_method_is_a_host_function(self):
        self.said(['[Clock("utc", [V.coins], 2)]'])
        self.assertEqual(list(self.words.values()), ['{Clock("utc", GETINT(V.coins), 2)}'])

    def test_each_style_of_rich_text_becomes_markup(self):
        red = 'A [b][color="#f00"]red[/color][/b] key'
        cases = {
            "A <b><color=#f00>red</color></b> key": red,
            'A <b><color="#f00">red</></> key': red,
            "A [b][color=#f00]red[/color][/b] key": red,
            '<p>A <strong><font color="#f00">red</font></strong> key</p>\r\n': red,
            "<html><head><style>p{}</style></head><body>A <span style='font-weight: bold;"
            "color:#f00'>red</span> key</body></html>": red,
            "<i>open <u>and</i> crossed": "[i]open [u]and[/i] crossed[/u]",
            '<a href="http://x/?a=[1]">go</a>': '[link="http://x/?a=[1]"]go[/link]',
            "<p>One</p>\n<ul><li>two</li></ul>3<br/>&lt;b&gt; &amp; &#233;":
                "One\n- two\n3\n<b> & é",
            "<coughs> a<b and c>d, press <B> or [B] <3":
                "<coughs> a<b and c>d, press <B> or \\[B] <3",
            "<noparse><i></noparse>": "<i>",
        }
        said = self.said(list(cases))
        self.assertEqual(self.words, cases)
        self.assertEqual(list(said.values())[:5], ["A red key"] * 5)
        self.assertEqual(self.warnings, "")

    def test_a_translation_alone_can_need_format_2(self):
        e = self.export()
        line = e.line("L.Text", name="L")
        self.import_x(e, {"L.Text": {"en": "[sighs] [V.coins]", "de": "<i>[seufzt]</i> [V.coins]"}})
        story = self.folder / "story.json"
        story.write_text('{"dialogues": ["out.json"], "translations": {"de": "out.de.po"}}')
        self.assertEqual(self.player(story).talk(line.id), ["[sighs] 7"])
        self.assertEqual(self.player(story, "--lang", "de").talk(line.id), ["[seufzt] 7"])

    def test_plain_texts_stay_in_format_1(self):
        self.said(["[sighs] [V.coins] &amp; <coughs>"])
        self.assertNotIn("$format", self.config)
        self.assertEqual(list(self.words.values()), ["[sighs] {GETINT(V.coins)} & <coughs>"])

    def test_version_3_warns_of_a_token(self):
        e = self.export()
        e.line("[V.coins] [Mr.Smith]")
        self.assertRegex(self.run_import(e), r"^[^\n]*\[V\.coins\] is shown as it is[^\n]*\n$")


if __name__ == "__main__":
    unittest.main()
