"""Faults injected into the real default server, seen as a user's run sees them."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

import psutil

from lightkeeper.live.backend import LiveBackend
from lightkeeper.live.jvm import free_port
from lightkeeper.settings import load
from lightkeeper.values.errors import StartupError

FAULTY = Path(__file__).with_name("faulty")
ORPHAN_LIMIT = 5


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def copy_project(enter):
    return Path(shutil.copytree(FAULTY, Path(enter(tempfile.TemporaryDirectory()), "project")))


def environment(**variables):
    """This run's own choice of server does not reach the faulty project."""
    kept = {name: value for name, value in os.environ.items() if not re.match("LIGHTKEEPER_(?!.*CACHE)", name)}
    return kept | variables


@unittest.skipIf(sys.platform == "win32", "sends POSIX signals")
class OneFaultAfterAnotherTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        project = copy_project(cls.enterClassContext)
        (project / "test_victims.py").write_text("from victims import Victims\n")
        cls.output = subprocess.run(
            [sys.executable, "-m", "lightkeeper", "test", "--keep-going", "--verbose", "--output", "report.json"],
            cwd=project,
            env=environment(LIGHTKEEPER_REQUEST_TIMEOUT="4"),
            capture_output=True,
            text=True,
            timeout=300,
        ).stdout
        cls.tests = json.loads((project / "report.json").read_text())["results"]["tests"]

    def failure(self, name):
        (test,) = (test for test in self.tests if name in test["name"])
        self.assertEqual(test["status"], "failed")
        return test["trace"]

    def test_a_death_gives_the_exit_code_and_the_end_of_the_console(self):
        self.assertRegex(self.failure("halted"), r"(?s)exited with code 7.*Last words")

    def test_a_stuck_main_thread_gives_a_thread_dump(self):
        self.assertRegex(self.failure("stuck"), r"(?s)within 4 s, so its outcome is unknown.*Faulty\.hangForEver")
        self.assertRegex(self.failure("stuck"), r'threads\.txt:\n +".*\n( +at .*\n)*? +at .*Faulty\.hangForEver')

    def test_a_frozen_process_is_named_as_such(self):
        self.assertIn("Its whole JVM is frozen", self.failure("frozen"))

    def test_a_kill_ends_the_request(self):
        self.assertIn("exited with code -9 during tick.wait, so its outcome is unknown", self.failure("killed"))

    def test_a_flood_of_warnings_hides_no_error(self):
        self.assertIn("Trouble 0", self.failure("flooded"))

    def test_a_kick_gives_its_reason(self):
        self.assertIn("is disconnected (Go away)", self.failure("kicked"))

    def test_the_last_test_passes(self):
        self.assertEqual([test["status"] for test in self.tests], ["failed"] * 6 + ["passed"])

    def test_only_a_lost_server_is_replaced_and_none_is_left(self):
        pids = set(map(int, re.findall(r"^\s*pid (\d+)$", self.output, re.MULTILINE)))
        self.assertEqual(len(pids), 5)
        self.assertEqual([pid for pid in pids if not is_gone(pid)], [])


@unittest.skipIf(sys.platform == "win32", "sends POSIX signals")
class OrphanTest(unittest.TestCase):
    def assert_no_jvm_outlives(self, interruption):
        with subprocess.Popen(
            [sys.executable, "-m", "unittest", "victims.Blocked"],
            cwd=copy_project(self.enterContext),
            env=environment(),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # A shell starts a background job with SIGINT ignored, and Python would keep it so.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as run:
            self.addCleanup(run.kill)
            server = int(run.stdout.readline())
            family = [child.pid for child in psutil.Process(run.pid).children(recursive=True)]
            self.assertIn(server, family)
            time.sleep(0.2)  # Either way the server must go, but the hard case is the one in which it is stuck.
            run.send_signal(interruption)
            deadline = time.monotonic() + ORPHAN_LIMIT
            while not all(map(is_gone, family)) and time.monotonic() < deadline:
                time.sleep(0.05)
            self.assertEqual([pid for pid in family if not is_gone(pid)], [])

    def test_ctrl_c(self):
        self.assert_no_jvm_outlives(signal.SIGINT)

    def test_kill_9(self):
        self.assert_no_jvm_outlives(signal.SIGKILL)


class StartTest(unittest.TestCase):
    def setUp(self):
        self.project = copy_project(self.enterContext)
        self.enterContext(mock.patch.dict(os.environ, environment(), clear=True))

    def open(self):
        gateway = LiveBackend(load(self.project)).open()
        self.addCleanup(gateway.close, keep_folder=False)
        return gateway

    def test_a_port_that_is_taken_costs_one_attempt(self):
        taken = self.enterContext(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        with mock.patch("lightkeeper.live.server_process.free_port", side_effect=[taken, free_port()]):
            gateway = self.open()
        self.assertIn("BindException", "\n".join(gateway.server.output()))
        self.assertTrue(gateway.server.execute_command("pid").success)

    def test_a_plugin_that_throws_while_loading_is_named_with_its_own_trace(self):
        source = self.project / "plugin" / "Faulty.java"
        source.write_text(source.read_text().replace("run() {", 'run() { Integer.parseInt("no database");'))
        with self.assertRaisesRegex(StartupError, r'(?s)The plugin \S+ failed to load.*"no database".*Faulty\.run'):
            self.open()
        (console,) = self.project.rglob("console.log")
        self.assertEqual(console.read_text().count("failed to load"), 1)
