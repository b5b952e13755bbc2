"""Checks every sample and link in README.md and docs/*.md.

The label after a sample's opening fence says how it is checked:

    json config [FILE]  passes `hearsay check`; with the word `faulty`, fails it
    json story [FILE]   the same
    yarn [FILE]         the same
    json, jsonl         parses; json may also be bare members, as in "key": 1
    route [FILE]        parses as a route
    po [FILE]           loads as a translation
    c                   compiles against hearsay.h, as a file or as the body of a function that
                        has `world`, `beat`, `path` and `text`. It may call undeclared functions
    LANGUAGE from PATH  is an excerpt of that file, word for word
    console             each `$ command` is run, and prints the lines that follow it
    sh                  parses, and gives our programs only flags that they have. It is not run
    cmake, python [FILE] parses
    text                is not checked: a diagram, or the form of a message

In an excerpt or in output, a line of `...` or `// ...` stands for any lines. Each page has its own
folder, with copies of maps/, assets/ and the examples. A sample with a FILE is written there, for
later samples to use.

Relative links, images and anchors must exist, and so must any hearsay_name or HearsayType.
"""

import tempfile
import unittest
from pathlib import Path

from checks import ROOT, faults

CONFIG = '```json config a.json\n{"entry": {"words": "Hello."}}\n```\n'

# For each kind of check, a page that is right, and the edit that makes it wrong.
MISTAKES = [
    (CONFIG, '"Hello."', '"Hello.", "nextItems": ["nobody"]'),
    (CONFIG, "config", "config faulty"),
    (CONFIG, "config", "confg"),
    (CONFIG, "json config a.json", ""),
    (CONFIG, "}\n```", "}"),
    (CONFIG + '```json story\n{"dialogues": ["a.json"]}\n```', '["a', '["b'),
    (CONFIG + "```console\n$ hearsay play a.json --json --route /dev/null\n"
     '{"event":"state","flags":{}}\n```', "state", "line"),
    ("```console\n$ seq 4\n1\n...\n4\n```", "...\n", ""),
    ("```console\n$ true\n```", "true", "false"),
    ("```console\n$ true\n```", "console", "text"),
    ('```json\n"a": [1]\n```', "1", "1,"),
    ("```jsonl\n{}\n{}\n```", "}\n{", "}{"),
    ("```route\ntalk a\nchoose b pass\n```", "choose", "pick"),
    ('```po\nmsgid "a"\nmsgstr "b"\n```', '"b"', '"b'),
    ('```c\nhearsay_start(world, "a", NULL);\n```', ", NULL", ""),
    ("```c\nhearsay_stop(world);\n```", "stop", "halt"),
    ("```c\nint32_t f(HearsayValue v) { return v.number; }\n```", "number", "count"),
    ("```c from engine/include/hearsay.h\nHEARSAY_LINE,\n// ...\nHEARSAY_ROLL,\n```",
     "LINE", "BARK"),
    ("```sh\nhearsay check a.json --strict\n```", "strict", "stern"),
    ("```sh\nhearsay check a.json\n```", "check", "cheque"),
    ("```cmake\nproject(a)\n```", ")", ""),
    ("# A `b`, c\n[here](page.md#a-b-c)", "-c)", ")"),
    ("![here](page.md)", "page", "picture"),
]


class Docs(unittest.TestCase):
    def test_the_manual(self):
        pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
        self.assertGreater(len(pages), 1)
        found = [f"{page.relative_to(ROOT)}:{line}: {message}"
                 for page in pages for line, message in faults(page)]
        if found:
            self.fail("\n" + "\n".join(found))

    def test_mistakes_are_noticed(self):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.md")
            for text, right, wrong in MISTAKES:
                with self.subTest(text=text, wrong=wrong):
                    page.write_text(text)
                    self.assertEqual(list(faults(page)), [])
                    page.write_text(text.replace(right, wrong))
                    self.assertNotEqual(list(faults(page)), [])


if __name__ == "__main__":
    unittest.main()
