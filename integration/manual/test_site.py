"""The manual builds as a site with no warning, which shows the whole reference and needs no other host."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from tests.test_docs import ROOT, public_members, reference


class SiteTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.site = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run([sys.executable, "-m", "mkdocs", "build", "--site-dir", cls.site], cwd=ROOT, check=True)

    def test_the_search_knows_every_public_name_and_member(self):
        index = json.loads((self.site / "search" / "search_index.json").read_text(encoding="utf-8"))
        known = {entry["location"].partition("#")[2] for entry in index["docs"]}
        wanted = set(reference())
        for name, subject in reference().items():
            if isinstance(subject, type):
                wanted.update(f"{name}.{member}" for member in public_members(subject))
        self.assertIn("lightkeeper.Player.execute_command", wanted)
        self.assertEqual(wanted - known, set())

    def test_no_page_loads_from_another_host(self):
        loaded = {
            address
            for page in self.site.rglob("*.html")
            for address in re.findall(r'<(?!a )\w+ [^>]*?(?:src|href)="([^"]+)"', page.read_text(encoding="utf-8"))
        }
        self.assertTrue([address for address in loaded if address.endswith(".js")])
        self.assertEqual([address for address in loaded if re.match(r"(\w+:)?//", address)], [])
