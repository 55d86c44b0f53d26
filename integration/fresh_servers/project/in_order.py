"""Each test finds the server that waits for the next one, and may spoil it. ../test_boot_ahead.py runs them."""

import os
import time
from pathlib import Path

import psutil

from lightkeeper import LightkeeperTestCase, fresh_server

MODE = Path(__file__).with_name("overlay") / "mode.txt"
WAITING = []


def until_idle(process):
    before = None
    while before != (now := process.cpu_times()) or process.status() != psutil.STATUS_SLEEPING:
        before = now
        time.sleep(0.1)


@fresh_server
class InOrderTest(LightkeeperTestCase):
    def loaded(self):
        """Whether this server is the one that waited, and the mode and the word that its plugin found."""
        pid, *found = (self.server.directory / "loaded.txt").read_text().split()
        has_waited = bool(WAITING) and int(pid) == WAITING[-1].pid
        for child in psutil.Process().children():
            if child.pid != int(pid) and "LIGHTKEEPER_AGENT_PAUSE" in child.environ():
                WAITING.append(child)
                print("\nwaiting", child.pid, flush=True)
        return has_waited, *found

    def test_1_no_plugin_loads_ahead(self):
        self.loaded()
        until_idle(WAITING[-1])
        self.assertTrue(Path(WAITING[-1].cwd(), "mode.txt").exists())
        self.assertFalse(Path(WAITING[-1].cwd(), "loaded.txt").exists())

    def test_2_takes_the_server_that_waited(self):
        self.assertEqual(self.loaded(), (True, "old", "null"))
        self.bots.join()

    def test_3_has_a_new_one_if_that_was_killed(self):
        WAITING[-1].kill()
        self.assertEqual(self.loaded(), (False, "old", "null"))

    def test_4_has_a_new_one_if_a_variable_changed(self):
        os.environ["HOLDER_WORD"] = "set"
        self.assertEqual(self.loaded(), (False, "old", "set"))

    def test_5_has_a_new_one_if_a_file_changed_and_fails_in_a_shutdown_hook(self):
        MODE.write_text("new\n")
        self.assertEqual(self.loaded(), (False, "new", "set"))

    @fresh_server(overlay="broken")
    def test_6_fails_with_the_error_of_its_boot(self):
        self.assertEqual(self.loaded(), (True, "error", "set"))
        WAITING[-1].suspend()

    def test_7_leaves_a_frozen_one_unused(self):
        self.assertEqual(WAITING[-1].status(), psutil.STATUS_STOPPED)
