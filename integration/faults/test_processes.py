"""Each command, process and thread meets four faults while something in it hangs. None may leave a process behind.

tests/live/test_faults.py has the messages of the server's own faults.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from lightkeeper.lifecycle.capacity import has_room

HERE = Path(__file__).parent
LOBBY = HERE.parents[1] / "docs" / "examples" / "lobby" / "src"
SETTINGS = 'strict = true\nplugins = [{ source = "plugin" }]\n'
DEADLINES = ("REQUEST_TIMEOUT", "JOIN_TIMEOUT", "BUILD_TIMEOUT")
SECONDS_TO_HANG = 4
SECONDS_TO_END = 25
"""Far less than the 300 s after which anything here would end by itself."""
JOINING = ("unittest", "test_trapped.Joining")


def wait_for(condition, seconds=SECONDS_TO_END):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)


class Run:
    """A command in a copy of the project, up to the moment at which it hangs."""

    def __init__(self, folder, command, settings, typed, deadline):
        self.folder = Path(shutil.copytree(HERE / "project", Path(folder, "project"))).resolve()
        (self.folder / "lightkeeper.toml").write_text(SETTINGS + settings)
        self.log, self.pid_file = Path(folder, "output.txt"), Path(folder, "pid.txt")
        variables = {name: value for name, value in os.environ.items() if not re.match("LIGHTKEEPER_(?!.*CACHE)", name)}
        variables |= {f"LIGHTKEEPER_{name}": str(deadline) for name in DEADLINES}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-u", "-m", *command],
                cwd=self.folder,
                env=variables | {"PID_FILE": str(self.pid_file), "TMPDIR": folder},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        with self.process.stdin as stdin:
            stdin.write(typed.encode())

    def hanging_pid(self):
        def is_written():
            return self.pid_file.exists() and self.pid_file.read_text().endswith("\n")

        wait_for(lambda: is_written() or self.process.poll() is not None, 240)
        assert is_written(), f"nothing hangs:\n{self.log.read_text()}"
        return int(self.pid_file.read_text())

    def processes(self):
        """Those that work in the project or in its temporary folder. That finds an orphan too."""
        found = psutil.process_iter(["cwd"])
        return [
            each for each in found if each.info["cwd"] and Path(each.info["cwd"]).is_relative_to(self.folder.parent)
        ]

    def end(self):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()


@unittest.skipIf(sys.platform == "win32", "sends POSIX signals")
class FaultsTest(unittest.TestCase):
    def setUp(self):
        # A shell starts a background job with SIGINT ignored, and a child would inherit that.
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))

    def survives(self, command, *, killed, stuck, settings="", typed="", interrupts=True, timed=("stuck",)):
        """`killed` and `stuck` are what it must say when the hanging process is killed, or misses its deadline.

        Only the `timed` faults have a short deadline, so that no other can be ended by one.
        """

        def meet(fault, expected):
            with tempfile.TemporaryDirectory() as folder:
                run = Run(folder, command, settings, typed, SECONDS_TO_HANG if fault in timed else 300)
                try:
                    self.meet(run, fault, expected, is_watch="--watch" in command)
                finally:
                    run.end()

        faults = {"stuck": stuck, "killed": killed} | ({"Ctrl-C": "", "kill -9": ""} if interrupts else {})
        with ThreadPoolExecutor(2) as pool:
            outcomes = {fault: pool.submit(meet, fault, expected) for fault, expected in faults.items()}
        for fault, outcome in outcomes.items():
            with self.subTest(fault):
                outcome.result()

    def meet(self, run, fault, expected, *, is_watch):
        pid = run.hanging_pid()
        processes = run.processes()
        self.assertIn(pid, [each.pid for each in processes])
        if fault != "stuck" and "Joining" in " ".join(run.process.args) and psutil.Process(pid).name() == "java":
            servers = [each for each in processes if each.name() == "java"]
            self.assertEqual(len(servers), 1 + has_room(2048), "the next test's server is waiting")
        if fault == "killed":
            os.kill(pid, signal.SIGKILL)
        elif fault != "stuck":
            run.process.send_signal(signal.SIGINT if fault == "Ctrl-C" else signal.SIGKILL)
        elif "supervisor.py" in " ".join(psutil.Process(pid).cmdline()):
            os.kill(pid, signal.SIGSTOP)
        if is_watch and expected:
            wait_for(lambda: "Waiting for a change" in run.log.read_text())
            self.assertIsNone(run.process.poll(), "the watch must go on")
            run.process.send_signal(signal.SIGINT)
        wait_for(lambda: not run.processes())
        output = run.log.read_text()
        self.assertEqual([each.cmdline()[-3:] for each in run.processes()], [], output)
        self.assertNotEqual(run.process.wait(), 0, output)
        if expected:
            self.assertRegex(output, expected)
        elif fault == "Ctrl-C":
            self.assertEqual(list(run.folder.glob(".lightkeeper/servers/minestom-*")), [], output)

    def survives_its_server(self, command, **options):
        self.survives(command, killed="exited with code -9", stuck=r"within 4 s", **options)

    def test_an_application_and_the_one_that_boots_ahead(self):
        self.survives_its_server(JOINING, settings=f'application = {{ source = "{LOBBY}", main = "lobby.Main" }}')

    def test_the_watch_and_its_server_that_boots_ahead(self):
        self.survives_its_server(("lightkeeper", "test", "--watch", "--filter", "Joining"))

    def test_the_shell(self):
        self.survives_its_server(("lightkeeper", "shell"), typed="bots.join()\n")

    def test_explore(self):
        self.survives_its_server(("lightkeeper", "explore", "--rounds", "1"))

    def test_the_live_doctor(self):
        self.survives_its_server(("lightkeeper", "doctor", "--live"))

    def test_the_thread_of_a_python_answer(self):
        self.survives(
            ("unittest", "test_trapped.Answering"), killed="exited with code -9", stuck="did not return within"
        )

    def test_mcdreforged_with_its_threads_and_rcon(self):
        settings = 'mcdr_plugins = ["mcdr_trap.py"]'
        # What is killed is the server, so the plugin hangs on until its deadline.
        command, timed = ("unittest", "test_trapped.Mcdr"), ("stuck", "killed")
        self.survives(
            command, settings=settings, killed="code -9", stuck=r"(?s)blocked MCDReforged.*stuck.py", timed=timed
        )

    def test_a_build_and_its_child(self):
        settings = f'build_command = "{shlex.quote(sys.executable)} stuck.py"'
        self.survives(JOINING, settings=settings, killed="failed with exit status", stuck="did not finish in 4 s")

    def test_the_supervisor_of_a_build(self):
        settings = f'build_command = "{shlex.quote(sys.executable)} stuck.py supervisor"'
        self.survives(
            JOINING, settings=settings, killed="exit status -9", stuck="did not finish in 4 s", interrupts=False
        )
