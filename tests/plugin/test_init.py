"""`lightkeeper init` in the project of a plugin that takes a `Platform`."""

import subprocess
import sys

from lightkeeper.plugin.discovery import plugins_in
from lightkeeper.settings import load
from tests.provision import test_commands

IMPORT = b"from lightkeeper.plugin import Platform\n"


class InitTest(test_commands.CommandTest):
    def test_the_first_test_runs_the_plugin_and_not_its_helper(self):
        self.write("shop/__init__.py", IMPORT + b"def menu(p: Platform): ...\ndef shop(p: Platform): 1 / 0")
        self.write("tests/test_old.py", IMPORT + b"def double(p: Platform): ...")
        self.assertRegex(self.command("init"), r"Python plugin: shop\.shop\n.* too: shop\.menu\n")
        self.assertEqual(load().server, "fake")
        command = [sys.executable, "-B", "-m", "lightkeeper", "test"]
        self.assertIn("ZeroDivisionError", subprocess.run(command, capture_output=True, text=True).stdout)
        self.write("shop/__init__.py", b"def shop(platform): ...")
        self.assertIn("PASSED  ] 1 test", subprocess.run(command, capture_output=True, text=True).stdout)

    def test_a_named_file_under_src(self):
        for name in ("src/a/deep/er.py", "other.py"):
            self.write(name, IMPORT + b"def shop(platform): ...")
        self.assertIn("pip install -e .", self.command("init", "--plugin", "src/a/deep/er.py"))
        self.assertIn("from a.deep.er import shop", (self.root / "tests/test_plugin.py").read_text())

    def test_a_jar_comes_first(self):
        self.write("helper.py", IMPORT + b"def helper(platform): ...")
        self.write("build/libs/shop-1.0.jar", test_commands.MINESTOM_PLUGIN)
        self.assertIn("Found a Minestom plugin", self.command("init"))

    def test_what_counts_as_a_plugin(self):
        for source, is_plugin in {
            b"def it(host: 'plugin.Platform', price=5, *, tax=0): ...": True,
            b"class it:\n def __init__(self, platform): ...": True,
            b"def it(platform, price): ...": False,
            b"def it(platform, *, price): ...": False,
            b"def it(platform: str): ...": False,
            b"def _it(platform): ...": False,
            b"def it(): ...": False,
            b"class it: ...": False,
            b"def it(platform": False,
        }.items():
            with self.subTest(source):
                self.assertEqual(["it"] * is_plugin, plugins_in(self.write("it.py", IMPORT + source)))
        self.assertEqual([], plugins_in(self.write("it.py", b"def build(platform): ...")))
