"""The forms that an export comes in, its languages, and exports that cannot be used."""
import json
import unittest

from exports import Export, ImportTest, archive, hearsay

TEXTS = {
    "Ask.Text": {"de": "Du hast [V.coins] {f(x)} \"Münzen\".\r\nNun?",
                 "en": "You have [V.coins] {f(x)} \"coins\".\r\nWell?"},
    "Pay.Text": {"de": "Hier.", "en": "Here."},
    "Pay.PreviewText": {"de": "\nZahlen\r\n", "en": "Pay"},
    "Go.Text": {"en": "Later."},
    "Go.MenuText": {},
}


def localised():
    e = Export(coins=3)
    pay = e.line("Pay.Text", name="Pay", MenuText="Pay.PreviewText")
    go = e.line("Go.Text", name="Go", MenuText="Go.MenuText")
    e.dialogue().holds(e.line("Ask.Text", name="Ask")).to(pay, go).to(pay)
    return e


class Files(ImportTest):
    def x_folder(self, files):
        folder = self.folder / "export.json"
        folder.mkdir(exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        return folder

    def test_every_form_of_x_gives_the_same(self):
        files = localised().x_files(TEXTS)
        folder, packed = self.x_folder(files), self.folder / "export.articyue"
        packed.write_bytes(archive(files))
        results = set()
        for path in (folder, folder / "manifest.json", packed):
            self.assertEqual(self.run_import(path), "")
            results.add(self.out.read_bytes() + (self.folder / "out.de.po").read_bytes())
        self.assertEqual(len(results), 1)
        self.assertEqual(self.player().talk(), ['You have 3 {f(x)} "coins".\nWell?'])

    def test_other_languages_play_from_a_story_file(self):
        self.run_import(self.x_folder(localised().x_files(TEXTS)))
        story = self.folder / "story.json"
        story.write_text(
            json.dumps({"dialogues": ["out.json"], "translations": {"de": "out.de.po"}}))
        player = self.player(story, "--lang", "de")
        self.assertEqual(player.talk(), ['Du hast 3 {f(x)} "Münzen".\nNun?'])
        self.assertEqual(player.labels, ["Zahlen", "Later."])
        self.assertEqual(player.pick(0), ["Hier."])

    def test_a_variable_can_start_at_a_localised_text(self):
        e = localised()
        e.variables["motto"] = "Pay.Text"
        self.run_import(self.x_folder(e.x_files(TEXTS)))
        self.assertEqual(self.config["$flags"], {"V.coins": 3, "V.motto": "Here."})

    def test_choosing_the_language(self):
        folder = self.x_folder(localised().x_files(TEXTS))
        self.assertIn("'Go.Text' has no text in 'de'", self.run_import(folder, "--lang", "de"))
        self.assertIn('msgid "Hier."\nmsgstr "Here."',
                      (self.folder / "out.en.po").read_text("utf-8"))
        self.assertIn("its languages: de, en", self.run_import(folder, "--lang", "fr", code=2))

    def test_texts_in_spreadsheets_name_the_setting(self):
        export = localised().version_3()
        export["Settings"]["set_Localization"] = "True"
        self.assertRegex(self.run_import(export, code=2), "spreadsheets.*set_Localization")

    def test_packages_are_joined_and_may_overlap(self):
        e = Export()
        e.dialogue().holds(e.line("Far", template={"F": {"Mood": "calm"}}))
        export = e.version_3()
        export["Packages"] = [{"Models": e.models[:1]}, {"Models": e.models}]
        del export["ObjectDefinitions"]
        self.assertEqual((self.play(export).talk(), self.warnings), (["Far"], ""))

    def test_a_failed_import_leaves_the_old_file(self):
        self.out.write_text("old")
        wrong_start, wrong_pin = Export(n=1).version_3(), localised()
        wrong_start["GlobalVariables"][0]["Variables"][0]["Value"] = "many"
        wrong_pin.models[0]["Properties"]["OutputPins"][0]["Connections"] = {}
        for export, message in (({"entry": {}}, "not an articy:draft export"),
                                (Export(), "has no flow"), (wrong_start, "V.n does not fit"),
                                (wrong_pin, "its Connections a list"),
                                (self.folder / "absent", "absent")):
            self.assertIn(message, self.run_import(export, code=2))
            self.assertEqual(self.out.read_text(), "old")

    def test_a_manifest_needs_its_own_files(self):
        files = localised().x_files(TEXTS)
        del files["texts.json"]
        self.assertIn("texts.json", self.run_import(self.x_folder(files), code=2))
        files["manifest.json"] = files["manifest.json"].replace(b"texts.json", b"../texts.json")
        self.assertIn("own folder", self.run_import(self.x_folder(files), code=2))

    def test_the_export_is_never_overwritten(self):
        self.out.write_text(json.dumps(localised().version_3()))
        self.assertIn("would overwrite", self.run_import(self.out, code=2))

    def test_wrong_calls(self):
        for arguments in ((), ("articy", "x.json"), ("twine", "x.json", "-o", self.out)):
            self.assertEqual(hearsay("import", *arguments).returncode, 2)


if __name__ == "__main__":
    unittest.main()
