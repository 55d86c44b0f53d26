"""The manual's pytest example, on the default server and two workers."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "pytest"


class ExampleTest(unittest.TestCase):
    def test_it_passes_under_xdist(self):
        with tempfile.TemporaryDirectory() as folder:
            command = [
                sys.executable,
                "-m",
                "pytest",
                "-n",
                "2",
                "-p",
                "no:cacheprovider",
                "--hypothesis-seed=1",
                EXAMPLE,
            ]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
        self.assertRegex(done.stdout, r"= 2 passed\b", done.stdout)
