"""`lightkeeper explore` on Minestom, with the bugs that only a real server can have."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PLUGIN = Path(__file__).with_name("plugin").absolute()
# A hang costs this long each time that it is replayed.
TIMEOUT = os.environ.get("LIGHTKEEPER_REQUEST_TIMEOUT", "3")


class LiveTest(unittest.TestCase):
    def lightkeeper(self, *arguments, mended=False):
        settings = f"plugins = [{{ source = '{PLUGIN}' }}]\nrequest_timeout = {TIMEOUT}\n"
        (self.folder / "lightkeeper.toml").write_text(f'{settings}jvm_args = ["-Dmine.mended={mended}"]\n')
        command = [sys.executable, "-m", "lightkeeper", *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=1200)
        return done.returncode, done.stdout + done.stderr

    def test_each_is_confirmed_and_its_test_passes_once_it_is_mended(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

        status, report = self.lightkeeper("explore", "--rounds", "8", "--seed", "1", "--exclude", "flood")

        self.assertEqual(status, 1, report)
        for summary, steps in (
            (r"hang: stuck at Mine.java:\d+", r'"dig 7"\)'),
            ("crash: the server exited with code 3 after /blast", r'"blast"\)'),
            (
                r"logged error: IllegalStateException at Mine.java:\d+",
                r'"survey"\)\n +> self.server.wait_until_idle\(\)',
            ),
            (
                'icon taken: a shift-click takes coal out of the menu "Ores"',
                r'"ores"\)\n(?: +> .*\n){3}.*not cancelled"\)',
            ),
        ):
            self.assertRegex(
                report, rf"\d\. {summary}\n(?:   [^>].*\n)*   > \w+.execute_command\({steps}\n   Confirmed"
            )
        self.assertIn("4 of 4 commands", report)
        self.assertIn("excluded: /flood", report)
        self.assertIn("4 findings, written", report)

        written = self.folder / "test_found.py"
        written.write_text(
            written.read_text("utf-8").replace("@fresh_server\n", ""), "utf-8"
        )  # That saves three boots.
        status, report = self.lightkeeper("test", "--keep-going", mended=True)
        self.assertEqual(status, 0, report)
