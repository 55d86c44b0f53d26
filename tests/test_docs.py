"""The manual's code blocks and examples run, and its links lead somewhere."""

import importlib.util
import os
import re
import subprocess
import sys
import tempfile
import tomllib
import unittest
from pathlib import Path

from lightkeeper.settings import parse
from tests.optional import IN_CI

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "conformance" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(?:<!-- from: (\S+) -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(language=None):
    """Each block's page, text, and the file that a comment above it says it quotes."""
    for page in PAGES:
        for source, found, text in BLOCK.findall(page.read_text(encoding="utf-8")):
            if language in (None, found):
                yield page, text, source


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class ManualTest(unittest.TestCase):
    def assert_passes(self, folder, server):
        kept = {name: value for name, value in os.environ.items() if not re.match("LIGHTKEEPER_(?!.*CACHE)", name)}
        done = subprocess.run(
            [sys.executable, "-m", "unittest", "discover"],
            cwd=folder,
            env=kept | {"LIGHTKEEPER_SERVER": server},
            capture_output=True,
            text=True,
            timeout=600,
        )
        self.assertRegex(done.stderr, r"Ran [1-9]\d* tests? in \S+\n\nOK\n", done.stderr)

    def test_every_python_block_runs(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for number, (page, text, source) in enumerate(blocks("python")):
            if not source:
                (folder / f"test_{page.stem.replace('-', '_')}_{number}.py").write_text(text, encoding="utf-8")
        self.assert_passes(folder, "minestom")

    def test_a_quotation_is_in_its_file(self):
        for page, text, source in blocks():
            if source:
                self.assertIn(text, (ROOT / source).read_text(encoding="utf-8"), page)

    def test_every_settings_block_is_valid(self):
        for page, text, _ in blocks("toml"):
            with self.subTest(page.name):
                parse(tomllib.loads(text), ROOT, environment={})

    def test_the_examples_pass(self):
        examples = [("shop", "minestom"), ("kits", "minestom"), ("kits", "fake")]
        if IN_CI or importlib.util.find_spec("mcdreforged"):
            examples.append(("homes", "fake"))
        for example, server in examples:
            with self.subTest(example=example, server=server):
                self.assert_passes(ROOT / "docs" / "examples" / example, server)

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(
                r"\]\((?!https:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text("utf-8"))
            ):
                target = page.parent / path if path else page
                self.assertTrue(
                    target.exists() and (not anchor or anchor in anchors(target)), f"{page}: {path}#{anchor}"
                )

    def test_the_readme_lists_every_page(self):
        readme = PAGES[0].read_text(encoding="utf-8")
        self.assertEqual([page.name for page in PAGES[2:] if f"(docs/{page.name})" not in readme], [])
