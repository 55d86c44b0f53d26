"""Faults on the agent's connection, which a real agent cannot be made to commit."""

import socket
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import psutil

from lightkeeper.live.backend import LiveGateway
from lightkeeper.settings import Settings
from lightkeeper.values.errors import (
    InvalidArgumentError,
    LightkeeperError,
    PlayerUnavailableError,
    ServerUnavailableError,
    StartupError,
    UnsupportedError,
)
from lightkeeper.values.players import BotSpec

STAND_IN = str(Path(__file__).with_name("stand_in.py"))
SOON = 0.5


class LinkTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        threads, children = set(threading.enumerate()), set(psutil.Process().children())
        self.addCleanup(lambda: self.assertEqual(set(threading.enumerate()) - threads, set()))
        self.addCleanup(lambda: self.assertEqual(set(psutil.Process().children()) - children, set()))

    def open(self, fault, python=sys.executable, **settings):
        runtime = SimpleNamespace(
            settings=Settings(**settings),
            family="bukkit",
            command=lambda folder, port: [python, "-I", "-S", STAND_IN, fault],
        )
        gateway = LiveGateway(runtime, self.folder)
        self.addCleanup(gateway.close, keep_folder=True)
        return gateway

    def console(self):
        return (self.folder / "console.log").read_text().splitlines()

    def test_a_start_that_fails_says_why(self):
        for fault, settings, reason in (
            ("wrong token", {}, "agent sent a wrong token"),
            ("old protocol", {}, "agent speaks protocol 0, not 1"),
            ("never connects", {"start_timeout": SOON}, "not ready within 0.5 s, which is the start_timeout"),
            ("never ready", {"start_timeout": 2}, "(?s)not ready within 2 s.*Somewhere.deep"),
            ("stuck at the start", {"request_timeout": SOON}, "(?s)did not finish configure.*Somewhere.deep"),
        ):
            with self.subTest(fault), self.assertRaisesRegex(StartupError, reason):
                self.open(fault, **settings)

    def test_only_an_early_exit_is_tried_again(self):
        with self.assertRaisesRegex(StartupError, "(?s)exited with code 3 while starting.*console ends"):
            self.open("exits", start_attempts=3)
        self.assertEqual(self.console(), ["starting"] * 3)

    def test_a_java_that_cannot_run_is_named(self):
        with self.assertRaisesRegex(StartupError, "cannot run no-such-java"):
            self.open("none", python="no-such-java")

    def test_a_lost_reply_is_an_unknown_outcome_and_the_request_is_not_repeated(self):
        server = self.open("loses replies", request_timeout=SOON).server
        with self.assertRaisesRegex(ServerUnavailableError, "server.command within 0.5 s, so its outcome is unknown"):
            server.execute_command("pay Alex 5")
        self.assertEqual(self.console().count("got server.command"), 1)
        self.assertFalse(server.is_running())
        self.assertIn("outcome is unknown", server.failure())

    def test_a_broken_message_ends_the_server(self):
        self.enterContext(mock.patch("lightkeeper.live.link.MAX_MESSAGE_BYTES", 4096))
        for fault, reason in (
            ("half a frame", "in the middle of a message"),
            ("garbage", "cannot be read: b'<html>'"),
            ("endless line", "a message of more than"),
        ):
            with self.subTest(fault), self.assertRaisesRegex(ServerUnavailableError, f"{reason}.*outcome is unknown"):
                self.open(fault).server.execute_command("pay Alex 5")

    def test_a_wait_for_ticks_has_no_deadline_while_they_pass(self):
        self.open("slow ticks", request_timeout=SOON).server.wait_ticks(1000)
        self.assertGreater(self.console().count("got probe.tick"), 1)

    def test_a_wait_for_ticks_ends_when_they_stop(self):
        with self.assertRaisesRegex(ServerUnavailableError, "did not finish tick.wait"):
            self.open("loses replies", request_timeout=SOON).server.wait_ticks(1000)

    def test_a_server_that_does_not_stop_is_killed(self):
        server = self.open("none", stop_timeout=SOON).server
        with self.assertRaisesRegex(ServerUnavailableError, "did not stop within 0.5 s"):
            server.stop()

    def test_each_refusal_has_its_error_and_leaves_the_server_up(self):
        server = self.open("refuses").server
        for code, error, text in (
            ("invalid", InvalidArgumentError, "that"),
            ("unsupported", UnsupportedError, "the stand-in backend does not support that"),
            ("offline", PlayerUnavailableError, "that is disconnected"),
            ("failed", LightkeeperError, "that"),
        ):
            with self.subTest(code), self.assertRaisesRegex(error, text):
                server.execute_command(code)
        self.assertTrue(server.is_running())

    def test_a_version_newer_than_the_bots_refuses_only_a_join(self):
        gateway = self.open("none")
        with self.assertRaisesRegex(UnsupportedError, r"99\.1.*1\.21\.4.*26\.1\.2"):
            gateway.bots.join([BotSpec("Alex")])
        self.assertEqual(gateway.server.current_tick(), 5)

    def test_without_unix_sockets_the_agent_connects_to_loopback(self):
        members = {name: getattr(socket, name) for name in ("socket", "create_server")}
        with mock.patch("lightkeeper.live.link.socket", SimpleNamespace(**members)):
            self.assertEqual(self.open("none").server.current_tick(), 5)
