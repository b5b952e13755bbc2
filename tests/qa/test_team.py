"""`hearsay new`, `tag` and `script`, and translations as a team writes them."""

import csv
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HEARSAY = os.environ["HEARSAY"]
RUSSIAN = ("Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : "
           "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);")


def quoted(text):
    return json.dumps(text, ensure_ascii=False)


def entry(context, source, *forms):
    text = f"msgctxt {quoted(context)}\nmsgid {quoted(source)}\n"
    if len(forms) == 1:
        return text + f"msgstr {quoted(forms[0])}\n"
    return text + f"msgid_plural {quoted(source)}\n" + "".join(
        f"msgstr[{i}] {quoted(form)}\n" for i, form in enumerate(forms))


class Scratch(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, content):
        text = content if isinstance(content, (str, bytes)) else json.dumps(content)
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    def read(self, name):
        return (self.folder / name).read_bytes()

    def call(self, line, code=0, route="", **options):
        result = subprocess.run([HEARSAY, *shlex.split(line)], cwd=self.folder, input=route,
                                capture_output=True, encoding="utf-8", **options)
        self.assertEqual(result.returncode, code, result.stderr)
        return result

    def events(self, line, route):
        out = self.call(f"play {line} --json --route -", route=route).stdout
        return [json.loads(event) for event in out.splitlines()]

    def lines(self, line, route):
        return [(e["speaker"], e["words"]) for e in self.events(line, route) if "words" in e]


class Translation(Scratch):
    def story(self, config, po, header="", code="ru"):
        self.write("npc.json", config)
        self.write("story.json", {"dialogues": ["npc.json"], "translations": {code: "x.po"}})
        self.write("x.po", f'msgid ""\nmsgstr "{header}\\n"\n' + po)

    def words(self, route="talk npc", code="ru"):
        return [words for _, words in self.lines(f"story.json --lang {code}", route)]

    def counted(self, *numbers):
        return self.words("".join(f"do SETINT(n, {n})\ntalk npc\n" for n in numbers))

    def test_plural_forms_follow_the_header_or_else_the_language(self):
        source = "{GETINT(n)} eels"
        po = entry("npc/entry", source,
                   "{GETINT(n)} угорь", "{GETINT(n)} угря", "{GETINT(n)} угрей")
        config = {"$flags": {"n": 5}, "entry": {"words": source}}
        for header in RUSSIAN, "Language: ru", "":
            self.story(config, po, header)
            self.assertEqual(self.counted(5, 1, 22, 11, -21, 0), [
                "5 угрей", "1 угорь", "22 угря", "11 угрей", "-21 угорь", "0 угрей"])
            self.call("check --strict story.json")
        self.assertIn('msgid_plural "{GETINT(n)} eels"', self.call("strings story.json").stdout)
        self.story(config, po, "Plural-Forms: nplurals=2; plural=!(n - 7) + 9 * (n > 8) + 1/0;")
        self.assertEqual(self.counted(5, 7, 9), ["5 угорь", "7 угря", "9 eels"])
        self.story(config, po, "Plural-Forms: plural=" + "(" * 500)
        self.assertEqual(self.counted(2), ["2 угря"])
        self.assertIn("Plural-Forms is not a rule", self.call("check story.json").stderr)

    def test_a_translator_varies_a_line_by_a_flag(self):
        config = {"$flags": {"ending": "e", "SELF.old": True}, "entry": {"words": "You are ready."}}
        for translation, shown in [
            ("Tu es prêt{GETSTR(ending)}.", "Tu es prête."),
            ('[b] [select value={GETSTR(ending)} e="prête" other="prêt"/]\\', "[b] prête\\"),
            ("[select value={GETBOOL(SELF.old)} true=vous false=tu/]", "vous"),
            ("[select all] {braces}", "[select all] {braces}"),
            ("[select value={GETSTR(ending)} m=prêt/]", "You are ready."),
            ("[select value={GETSTR(ending)} e=prête", "You are ready."),
            ("{GETSTR(nothing)}", "You are ready."),
            ("{GETINT(ending) / 0}", "You are ready."),
        ]:
            self.story(config, entry("npc/entry", "You are ready.", translation))
            self.assertEqual(self.words(), [shown])
        del config["$flags"]["SELF.old"]
        self.story(config, entry("npc/entry", "You are ready.", "{GETSTR(ending)}"))
        self.call("check --strict story.json")

    def test_string_values_are_listed_and_translated_where_they_are_shown(self):
        source = "You hold the {GETSTR(item)}."
        config = {"$flags": {"found": "rope"}, "entry": {
            "words": source, "WSFlagName": 'SETSTR(item, GETSTR(found)); SETSTR(item, "lantern");'
                                           'SETSTR(mood, "grim")'}}
        self.story(config, entry("story", "lantern", "Laterne") + entry(
            "npc/entry", source,
            "[select value={GETSTR(item)} lantern=Die other=Das/] {GETSTR(item)}"))
        self.assertEqual(self.words(), ["Die Laterne"])
        template = self.call("strings story.json").stdout
        self.assertIn('msgctxt "story"\nmsgid "lantern"', template)
        self.assertIn('msgid "rope"', template)
        self.assertNotIn("grim", template)
        self.assertIn('story is missing: "rope"', self.call("check story.json").stderr)

    def test_a_translation_does_not_move_the_dice(self):
        first = "{RANDOM(1, 999)} {RANDOM(1, 998)}"
        config = {"$format": 2, "entry": {"words": first, "nextItems": "b"},
                  "b": {"words": "{RANDOM(1, 997)}"}}
        self.story(config, entry("npc/entry", first, "{RANDOM(1, 998)}"))
        (_, both), (_, last) = self.lines("story.json", "talk npc")
        self.assertEqual(self.words(), [both.split()[1], last])

    def test_an_untranslated_line_keeps_its_own_plural_rules(self):
        self.story({"$format": 2, "entry": {"words": "[plural value=21 one=eel other=eels/]"}},
                   entry("story", "a", "b"), "Language: ru")
        self.assertEqual(self.words(), ["eels"])


SCRIPT = """title: Start
---
<<declare $n = 2>>
<<declare $who = "Ann">>
Guard: Halt! #line:a #mood:stern
{$who} has {$n} eels. #line:b
{$who}: Hello. #line:c
Guard: Halt! #shadow:a
It is late. #line:d
-> Hero: Go. #line:e
===
"""
ROWS = [["language", "id", "text", "file", "node", "lineNumber", "lock", "comment"],
        *(["ru", f"line:{id}", text, "a.yarn", "Start", "1", "0", ""] for id, text in [
            ("a", 'Страж:\u00a0Стой, "друг"!'),
            ("b", "Итого: {1} [plural value={1} one=угорь few=угря many=угрей/] у {0}."),
            ("c", "{0}: Привет."), ("d", "Уже 10:30."), ("e", "Герой: Идти.")])]
HEARD = [("Страж", 'Стой, "друг"!'), ("NARRATOR", "Итого: 2 угря у Ann."), ("Ann", "Привет."),
         ("Страж", 'Стой, "друг"!'), ("NARRATOR", "Уже 10:30.")]


class YarnTranslation(Scratch):
    def project(self, encoding="utf-8", **dialect):
        self.write("a.yarn", SCRIPT)
        self.write("a.yarnproject", {"baseLanguage": "en", "localisation": {
            "en": {"assets": "voice"}, "ru": {"strings": "ru.csv"}}})
        with open(self.folder / "ru.csv", "w", encoding=encoding, newline="") as out:
            csv.writer(out, **dialect).writerows(ROWS)

    def test_the_projects_csv_loads_as_any_spreadsheet_saves_it(self):
        for encoding, delimiter in ("utf-8", ","), ("utf-8-sig", ";"), ("utf-16", "\t"):
            self.project(encoding, delimiter=delimiter)
            self.assertEqual(self.lines("a.yarnproject --lang ru", "talk yarn"), HEARD)
            self.assertNotIn("translation", self.call("check a.yarnproject").stderr)
        menu = self.events("a.yarnproject --lang ru", "talk yarn")[-2]
        self.assertEqual(menu["options"][0]["label"], "Идти.")

    def test_a_po_file_adds_to_the_csv(self):
        self.project()
        self.write("story.json", {"dialogues": "a.yarnproject", "translations": {"ru": "ru.po"}})
        self.write("ru.po", entry("yarn/line:b", "{$who} has {$n} eels.", "У {$who}: {$n}."))
        self.assertEqual(self.lines("story.json --lang ru", "talk yarn")[:2],
                         [HEARD[0], ("NARRATOR", "У Ann: 2.")])

    def test_any_language_code_is_taken(self):
        self.project()
        for code in "ru", "RU", "ru-RU", "ru_RU.UTF-8", "ru@petr1708", " ru ", "":
            self.write("ru.csv", f"language,id,text\n{code},line:b,{ROWS[2][2]}\n")
            self.assertEqual(self.lines("a.yarnproject --lang ru", "talk yarn")[1], HEARD[1])

    def test_a_damaged_csv_names_the_cause(self):
        self.project()
        for text, message in [("id,text\nline:a,Стой, друг\n", "2:1: error: this row has more"),
                              ('id,text\nline:a,"Стой\n', "2:8: error: the quote"),
                              ("id,text\nline:a,x\nline:a,y\n", "3:1: error: duplicate entry"),
                              ("language,id,text\nРусский,line:a,x\n",
                               "2:1: error: this row's language is 'Русский'; write a code"),
                              ("language,id,text\nru,line:a,x\nr u,line:b,y\n",
                               "3:1: error: this row's language is 'r u'"),
                              ("language,id,text\nRussian,line:a,x\n", "2:1: error: this row's"),
                              ("key,words\n", "1:1: error: expected Yarn's strings file")]:
            self.write("ru.csv", text)
            self.assertIn(f"ru.csv:{message}", self.call("check a.yarnproject", 1).stderr)

    def test_the_template_has_speaker_and_previous_line(self):
        self.project()
        template = self.call("strings a.yarnproject").stdout
        self.assertIn('#. Said by NARRATOR\n#. After Guard: Halt!\n#: a.yarn:6\n'
                      'msgctxt "yarn/line:b"\nmsgid "{$who} has {$n} eels."', template)
        self.assertEqual(template.count('msgid "Halt!"'), 1)
        self.assertIn('msgctxt "story"\nmsgid "Guard"', template)


class Sheet(Scratch):
    def sheet(self, path):
        self.call(f"script {path} -o out.csv")
        with open(self.folder / "out.csv", encoding="utf-8-sig", newline="") as sheet:
            return list(csv.reader(sheet))[1:]

    def test_each_entity_that_shares_a_config_is_credited(self):
        self.write("slime.json", {
            "entry": {"words": "Blub.", "tags": {"mood": "sad", "take": 2}, "nextItems": "hub"},
            "hub": {"nextItems": "ask"},
            "ask": {"accept": "HERO", "words": "{VISITS(hub)}?", "nextItems": "hub"}})
        self.write("story.json", {"entities": {"red": "slime.json", "blue": "slime.json"}})
        self.assertEqual(self.sheet("story.json"), [
            ["slime/entry", "red", "Blub.", "", "mood: sad; take: 2", "", "line"],
            ["slime/entry", "blue", "Blub.", "", "mood: sad; take: 2", "", "line"],
            ["slime/ask", "HERO", "{VISITS(hub)}?", "red, blue: Blub.", "", "yes", "option"]])
        self.assertIn("#. Said by red, blue\n", self.call("strings story.json").stdout)
        self.call("report story.json -o out.html", 1)  # The loop is a trap.
        cast = self.read("out.html").decode().split("<th>Speaker")[1].split("</table>")[0]
        self.assertRegex(cast, r"(?s)blue<.*>1<.*red<.*>1<")
        self.assertNotIn("slime", cast)

    def test_yarn_lines(self):
        self.write("a.yarn", SCRIPT)
        self.assertEqual(self.sheet("a.yarn"), [
            ["yarn/line:a", "Guard", "Halt!", "", "mood: stern", "", "line"],
            ["yarn/line:b", "NARRATOR", "{$who} has {$n} eels.", "Guard: Halt!", "", "yes", "line"],
            ["yarn/line:c", "{$who}", "Hello.", "NARRATOR: {$who} has {$n} eels.",
             "", "yes", "line"],
            ["yarn/line:d", "NARRATOR", "It is late.", "Guard: Halt!", "", "", "line"],
            ["yarn/line:e", "HERO", "Go.", "NARRATOR: It is late.", "", "", "menu only"]])

    def test_a_yarn_line_of_self_belongs_to_those_who_reach_it(self):
        self.write("a.yarn", "title: Ann\n---\nSELF: A\n<<detour Both>>\n===\n"
                             "title: Bo\n---\n<<jump Both>>\n===\ntitle: Both\n---\nSELF: B\n===\n")
        self.write("story.json", {"entities": {"ann": "a.yarn", "bo": "a.yarn"}})
        self.assertEqual([row[1:3] for row in self.sheet("story.json")],
                         [["ann", "A"], ["ann", "B"], ["bo", "B"]])

    def test_no_text_becomes_a_formula(self):
        guarded = ["=1+1", "+1", "- Well.", "@home", " =A1", "＝1", "1/2", "007"]
        texts = [*guarded, 'a, "b"\nc 雾']
        self.write("a.json", {f"n{i}": {"words": text, "accept": "=x"}
                              for i, text in enumerate(texts)})
        rows = self.sheet("a.json")
        self.assertEqual([row[2] for row in rows], [f"'{text}" for text in guarded] + texts[-1:])
        self.assertEqual(rows[0][1], "'=x")

    def test_only_a_sheet_is_replaced(self):
        self.write("a.yarn", SCRIPT)
        self.assertEqual(self.sheet("a.yarn"), self.sheet("a.yarn"))
        self.write("ru.csv", "id,text\n")
        self.call("script a.yarn -o ru.csv", 2)
        self.assertEqual(self.read("ru.csv"), b"id,text\n")


UNTAGGED = ("title: 雾\n---\n😀: Hi.{}  \nHi.{} // note\nHi.{}// tight\n"
            "Kept. #line:k\nKept. #shadow:k\n"
            "<<once>>\n\t=> A #loud{}\n<<endonce>>\n-> Go <<if true>>{}\n===")


class Tag(Scratch):
    def ids(self):
        return [e["node"] for e in self.events("a.yarn", "talk yarn") if "node" in e]

    def test_it_adds_the_present_ids_and_changes_no_other_byte(self):
        for mark, encoding, end in [("", "utf-8", "\n"), ("\ufeff", "utf-8", "\r\n"),
                                    ("", "utf-8", "\r"), ("\ufeff", "utf-16-le", "\r\n"),
                                    ("\ufeff", "utf-16-be", "\n")]:
            text = mark + UNTAGGED.replace("\n", end)
            self.write("a.yarn", text.replace("{}", "").encode(encoding))
            ids = self.ids()
            option = self.events("a.yarn", "talk yarn")[-2]["options"][0]["node"]
            self.assertEqual(self.call("tag a.yarn").stdout, "Tagged 5 lines in 1 file.\n")
            tags = [f" #{ids[0]}", f" #{ids[1]}", f" #{ids[2]} ", f" #{ids[5]}", f" #{option}"]
            self.assertEqual(self.read("a.yarn").decode(encoding), text.format(*tags))
            self.assertEqual(self.call("tag a.yarn").stdout, "Every line has a tag already.\n")
            self.write("a.yarn", text.format(*tags).replace("Hi.", "Ho.").encode(encoding))
            self.assertEqual(self.ids(), ids)

    def test_a_failure_leaves_every_file_whole(self):
        good = b"title: A\n---\nHi.\n===\n"
        self.write("a.yarn", good)
        self.write("b.yarn", "title: B\n---\n<<if>>\n===\n")
        self.call("tag .", 2)
        self.assertEqual(self.read("a.yarn"), good)

        long = b"title: B\n---\n" + b"Hi.\n" * 200 + b"===\n"
        self.write("b.yarn", long)
        result = subprocess.run(["sh", "-c", 'trap "" XFSZ; ulimit -f 2; exec "$0" tag .', HEARSAY],
                                cwd=self.folder, capture_output=True)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertEqual([self.read("a.yarn"), self.read("b.yarn")], [good, long])
        self.assertEqual(len(list(self.folder.iterdir())), 2)


class New(Scratch):
    def commands(self):
        return json.loads(self.read("my game/hearsay.tiled-project"))["commands"]

    def test_it_is_clean_and_proven(self):
        self.call("new 'my game'")
        self.call("check --strict 'my game/story.json'")
        self.assertIn("Proven", self.call("explore 'my game/story.json'").stdout)
        for command in self.commands():
            if command["name"].startswith("Check"):
                arguments = command["arguments"].replace("%mapfile", "house.tmj")
                subprocess.run(shlex.split(f"{command['command']} {arguments}"), check=True,
                               cwd=self.folder / "my game", capture_output=True)

    def test_programs_on_the_path_are_named_plainly(self):
        self.call("new 'my game'", env={**os.environ, "PATH": str(Path(HEARSAY).parent)})
        self.assertEqual({c["command"] for c in self.commands()}, {"hearsay", "hearsay-demo"})

    def test_it_replaces_nothing(self):
        self.write("keeper.yarn", "mine")
        self.assertIn("keeper.yarn", self.call("new .", 2).stderr)
        self.call("new keeper.yarn", 2)
        self.call("new a b", 2)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["mine"])


if __name__ == "__main__":
    unittest.main()
