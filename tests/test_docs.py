"""The manual's code blocks and examples run, its links lead somewhere, and its reference is complete."""

import importlib.util
import os
import pkgutil
import re
import subprocess
import sys
import tempfile
import tomllib
import unittest
from pathlib import Path

from lightkeeper.handles.steps import Handle
from lightkeeper.settings import parse
from tests.optional import IN_CI
from tests.release.surface import MODULES

ROOT = Path(__file__).parent.parent
PAGES = [
    ROOT / "README.md",
    ROOT / "conformance" / "README.md",
]
PAGES += [page for folder in (".", "guides", "reference") for page in sorted((ROOT / "docs" / folder).glob("*.md"))]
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


def reference():
    """Each name that the reference lists, with what it stands for."""
    names = re.findall(r"^::: (\S+)$", "".join(page.read_text(encoding="utf-8") for page in PAGES), re.MULTILINE)
    return {name: pkgutil.resolve_name(name) for name in names}


def public_members(cls):
    """What a class and its bases in this project define."""
    ours = [base for base in reversed(cls.__mro__) if base.__module__.startswith("lightkeeper")]
    return {name: member for base in ours for name, member in vars(base).items() if not name.startswith("_")}


def run_tests(folder, server, *options):
    """What unittest prints for the tests in a folder."""
    kept = {name: value for name, value in os.environ.items() if not re.match("LIGHTKEEPER_(?!.*CACHE)", name)}
    return subprocess.run(
        [sys.executable, "-m", "unittest", "discover", *options],
        cwd=folder,
        env=kept | {"LIGHTKEEPER_SERVER": server},
        capture_output=True,
        text=True,
        timeout=600,
    ).stderr


class ManualTest(unittest.TestCase):
    def assert_passes(self, folder, server):
        printed = run_tests(folder, server)
        self.assertRegex(printed, r"Ran [1-9]\d* tests? in \S+\n\nOK\n", printed)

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
            examples += [("homes", "fake"), ("notice", "fake")]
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
        self.assertEqual([page for page in PAGES[2:] if f"({page.relative_to(ROOT).as_posix()})" not in readme], [])


class ReferenceTest(unittest.TestCase):
    """A line `::: name` in docs/reference has the site show that name's docstrings."""

    def setUp(self):
        self.listed = reference()

    def test_every_public_name_is_listed(self):
        exported = {f"{module}.{name}" for module in MODULES for name in importlib.import_module(module).__all__}
        self.assertEqual(exported - self.listed.keys() - set(MODULES), set())

    def test_every_class_that_a_public_call_gives_is_listed(self):
        ours = {
            name
            for module in list(sys.modules.values())
            if getattr(module, "__name__", "").startswith("lightkeeper")
            for name, value in vars(module).items()
            if isinstance(value, type) and value.__module__ == module.__name__ and not name.startswith("_")
        }
        given = set()
        for subject in self.listed.values():
            for member in public_members(subject).values() if isinstance(subject, type) else [subject]:
                function = member.fget if isinstance(member, property) else member
                given.update(re.findall(r"\w+", str(getattr(function, "__annotations__", {}).get("return"))))
        self.assertIn("PlatformBuilder", given & ours)
        self.assertEqual((given & ours) - {name.rpartition(".")[2] for name in self.listed}, set())

    def test_every_handle_is_listed_or_is_the_base_of_one_that_is(self):
        shown = {base for subject in self.listed.values() for base in getattr(subject, "__mro__", ())}
        handles = {child for base in shown if issubclass(base, Handle) for child in base.__subclasses__()}
        ours = {cls for cls in handles if cls.__module__.startswith("lightkeeper") and not cls.__name__.startswith("_")}
        self.assertEqual(ours - shown, set())
