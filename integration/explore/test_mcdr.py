"""`lightkeeper explore` on an MCDReforged plugin. A process has one MCDReforged, so this starts another."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MCDR_PLUGIN = """
from mcdreforged.api.all import Integer, Literal

PLUGIN_METADATA = {"id": "split", "version": "1.0.0"}

def on_load(server, previous):
    server.register_help_message("!!split <people>", "Splits the bill")
    people = Integer("people").runs(lambda source, context: source.reply(60 // context["people"]))
    server.register_command(Literal("!!split").then(people))
"""


class McdrTest(unittest.TestCase):
    def test_a_command_is_found_through_its_help(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "split.py").write_text(MCDR_PLUGIN)
        (folder / "lightkeeper.toml").write_text('server = "fake"\nmcdr_plugins = ["split.py"]\n')
        command = [sys.executable, "-m", "lightkeeper", "explore", "--seed", "1", "--rounds", "6"]

        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)

        self.assertRegex(done.stdout, r'> \w+.chat\("!!split -?0"\)\n +Confirmed', done.stdout + done.stderr)
