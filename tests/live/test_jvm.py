"""The server's process, with Python in the JVM's place."""

import sys
import tempfile
import time
import unittest
from pathlib import Path

import psutil

from lightkeeper.live.console import ConsoleFile
from lightkeeper.live.jvm import Jvm


class JvmTest(unittest.TestCase):
    def start(self, code):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" café Ω")))
        self.console = ConsoleFile(self.folder / "console.log")
        jvm = Jvm([sys.executable, "-S", "-u", "-c", code], self.folder, self.console.file, {})
        self.addCleanup(lambda: jvm.exit_code() is None and jvm.kill())
        deadline = time.monotonic() + 60
        while b"\n" not in self.console.file.read_bytes() and time.monotonic() < deadline:
            time.sleep(0.01)
        return jvm

    def test_the_server_does_not_write_over_a_python_plugin_s_line(self):
        jvm = self.start(
            "import os, time\nprint('one')\nwhile not os.path.exists('go'): time.sleep(0.01)\nprint('two')"
        )
        self.console.append(["a line that is longer than the server's"])
        (self.folder / "go").touch()
        self.assertEqual(jvm.exit_code(60), 0)
        jvm.kill()
        self.assertEqual(self.console.lines(), ["one", "a line that is longer than the server's", "two"])

    def test_a_kill_ends_the_server_s_children_too(self):
        child = "import os, time; print(os.getpid(), flush=True); time.sleep(120)"
        jvm = self.start(f"import subprocess, sys; subprocess.run([sys.executable, '-S', '-c', {child!r}])")
        process = psutil.Process(int(self.console.lines()[0]))
        jvm.kill()
        deadline = time.monotonic() + 30
        while is_alive(process) and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertFalse(is_alive(process))


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
