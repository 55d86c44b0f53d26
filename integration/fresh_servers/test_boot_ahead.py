"""Real servers that boot ahead, with a plugin that holds a fixed port."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import psutil

from lightkeeper.lifecycle.capacity import has_room
from lightkeeper.live.jvm import free_port


@unittest.skipUnless(has_room(2048), "no server boots ahead with these cores and this memory")
class BootAheadTest(unittest.TestCase):
    def run_project(self, *command):
        self.project = Path(self.enterContext(tempfile.TemporaryDirectory()), "project")
        shutil.copytree(Path(__file__).with_name("project"), self.project)
        kept = {name: value for name, value in os.environ.items() if not re.match("LIGHTKEEPER_(?!.*CACHE)", name)}
        return subprocess.run(
            [sys.executable, "-m", *command],
            cwd=self.project,
            env=kept | {"HOLDER_PORT": str(free_port())},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        ).stdout

    def test_each_test_gets_a_server_as_new_and_only_its_own_errors(self):
        output = self.run_project(
            "lightkeeper", "test", "in_order.py", "--keep-going", "--verbose", "--output", "r.json"
        )
        tests = json.loads((self.project / "r.json").read_text())["results"]["tests"]
        self.assertEqual([test["status"] for test in tests], ["passed"] * 4 + ["failed"] * 2 + ["passed"], output)
        self.assertIn("the server exited with code 9 while it was stopping", tests[4]["trace"])
        self.assertRegex(tests[5]["trace"], r"(?s)AssertionError: while it booted.*No database")
        waiting = list(map(int, re.findall(r"waiting (\d+)", output)))
        self.assertEqual([psutil.pid_exists(pid) for pid in waiting], [False] * 6)
        kept = [file.read_text() for file in self.project.glob(".lightkeeper/servers/*/mode.txt")]
        self.assertEqual(sorted(kept), ["error\n", "new\n"], "only the failed tests' folders stay")

    def test_under_pytest(self):
        self.assertIn("2 passed", self.run_project("pytest", "in_order.py", "-k", "test_1 or test_2"))
