import contextlib
import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from lightkeeper import LightkeeperWarning
from lightkeeper.settings.discovery import load, read


class MisspeltTest(unittest.TestCase):
    def ignored(self, files=(), **environment):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for name, text in dict(files).items():
                Path(name).write_text(text, encoding="utf-8")
            Path("tests").mkdir()
            with mock.patch.dict(os.environ, environment, clear=True):
                return "\n".join(read(Path("tests"))[1])

    def test_a_misnamed_file(self):
        for name in ("lightkeeper.toml.txt", "lightkeper.toml", ".lightkeeper.toml", "lightkeeper.yml"):
            self.assertRegex(self.ignored({name: ""}), f"^.*{name} is ignored.* named lightkeeper.toml: rename it.$")

    def test_files_that_are_meant_for_something_else(self):
        names = ("lightkeeper.lock", "lightkeeper-paper.toml", "lightkeeper.toml.example", "lightkeeper.log")
        self.assertEqual(self.ignored(dict.fromkeys(names, "")), "")
        self.assertEqual(self.ignored({"lightkeeper.toml": "", "lightkeeper.toml.txt": ""}), "")

    def test_a_misnamed_table(self):
        for table in ("lightkeeper", "tools.lightkeeper", "tool.LightKeeper", "tool.lightkeper"):
            found = self.ignored({"pyproject.toml": f"[project]\n[{table}]\nseed = 1"})
            self.assertRegex(found, rf"^\[{table}\] in .* under \[tool.lightkeeper\].$")
        self.assertEqual(self.ignored({"pyproject.toml": "[tool.lightkeeper]\n[tool.ruff.lint]"}), "")
        self.assertIn("Keep one", self.ignored({"pyproject.toml": "[tool.lightkeeper]", "lightkeeper.toml": ""}))

    def test_a_misspelt_variable(self):
        for variable in ("LIGHTKEEPER_SEVER", "LIGHTKEPER_SERVER"):
            self.assertRegex(self.ignored(**{variable: "fake"}), f"{variable} is not .* 'LIGHTKEEPER_SERVER'")
        self.assertEqual(self.ignored(LIGHTKEEPER_SERVER="fake", LIGHTKEEPER_AGENT_TOKEN="1", LIGHTKEEPER_X="1"), "")

    def test_loading_warns(self):
        with mock.patch.dict(os.environ, LIGHTKEEPER_HEAP="512"):
            self.assertWarnsRegex(LightkeeperWarning, "Did you mean 'LIGHTKEEPER_HEAP_MB'", load)
