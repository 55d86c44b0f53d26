"""Tests that each meet a fault and fail, in this order. tests/live/test_faults.py runs them and reads the outcome."""

import os
import signal
import threading
import time

import psutil

from lightkeeper import LightkeeperTestCase


class Victims(LightkeeperTestCase):
    def setUp(self):
        self.bot = self.bots.join()
        self.pid = int(self.server.execute_command("pid").message)
        print("pid", self.pid, flush=True)

    def test_1_halted(self):
        self.bot.execute_command("halt")

    def test_2_stuck(self):
        self.bot.execute_command("hang")

    def test_3_frozen(self):
        os.kill(self.pid, signal.SIGSTOP)
        while psutil.Process(self.pid).status() != psutil.STATUS_STOPPED:  # On busy cores the signal takes a moment.
            time.sleep(0.001)
        self.server.current_tick()

    def test_4_killed(self):
        threading.Timer(0.2, os.kill, (self.pid, signal.SIGKILL)).start()
        self.server.wait_ticks(2_000_000_000)

    def test_5_flooded(self):
        self.bot.execute_command("flood")

    def test_6_kicked(self):
        self.bot.execute_command("kick")
        self.bot.chat("Am I still here?")

    def test_7_is_unharmed(self):
        self.bot.execute_command("pid")
        self.assertEqual(self.bot.received_messages(), [str(self.pid)])


class Blocked(LightkeeperTestCase):
    def test_waits_for_a_stuck_server(self):
        self.server.execute_command("spawn", check=True)
        print(self.server.execute_command("pid").message, flush=True)
        self.server.execute_command("hang")
