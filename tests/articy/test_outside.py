"""Imports every public export under $HEARSAY_OUTSIDE/articy."""
import os
import subprocess
import unittest
from pathlib import Path

from exports import HEARSAY, ImportTest, hearsay, skip_all

ROOT = Path(os.environ.get("HEARSAY_OUTSIDE", "")) / "articy"


def find_exports():
    folders = [manifest.parent for manifest in ROOT.rglob("manifest.json")]
    files = [path for path in ROOT.rglob("*") if path.is_file() and path.parent not in folders
             and path.suffix in (".json", ".articyue4", ".articyue")]
    return sorted(folders + files)


class Outside(ImportTest):
    def test_each_export_imports_checks_and_plays(self):
        self.assertTrue(find_exports())
        demo = Path(HEARSAY).with_name("hearsay-demo")
        for path in find_exports():
            with self.subTest(path.name):
                if path.is_file() and b'"set_Localization": "True"' in path.read_bytes():
                    self.assertIn("spreadsheets", self.run_import(path, code=2))
                    continue
                self.run_import(path)
                checked = hearsay("check", self.out)
                self.assertEqual(checked.returncode, 0, checked.stderr)
                player = self.player()
                player.talk("entry")
                route = self.folder / "walk.route"
                route.write_text(f"talk out\nchoose {player.menu[0]['node']}\n")
                if demo.exists():
                    subprocess.run([demo, self.out, "--route", route, "--exit"], check=True)


if __name__ == "__main__":
    if "HEARSAY_OUTSIDE" not in os.environ or not ROOT.is_dir():
        skip_all("HEARSAY_OUTSIDE does not name a folder that holds articy/")
    unittest.main()
