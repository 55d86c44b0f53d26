"""Positions and the console on a fake platform, and on hosts that were written before those features."""

import logging
import tempfile
import threading
import unittest
import warnings
from pathlib import Path

from lightkeeper import InvalidArgumentError, LightkeeperWarning, Vec3
from lightkeeper.adapters import Adapter
from lightkeeper.plugin import ConsoleLine, Feature, Location
from lightkeeper_doubles import Platforms, Senders, UnconfiguredError
from lightkeeper_doubles.conformance import check_platform
from lightkeeper_doubles.conformance.later_features import LATER_CLAUSES
from tests.doubles.broken import Except, SuiteTest, nothing

NEW = {Feature.CONSOLE, Feature.POSITIONS}


class FakePlatformTest(unittest.TestCase):
    def test_a_query_gets_the_reply_that_was_given_and_no_other(self):
        replies = []
        platform = Platforms.strict().console_reply("/list", "Nobody", "at all").install()
        platform.query_console("list", replies.append)
        self.assertEqual(replies, [])
        platform.tick()
        self.assertEqual((replies, platform.console_commands), ([["Nobody", "at all"]], ["list"]))
        platform.query_console("seed", replies.append)
        self.assertRaisesRegex(UnconfiguredError, r"\.console_reply\('seed'", platform.tick)

    def test_printed_lines_are_events(self):
        platform, lines = Platforms.strict().supporting(Feature.CONSOLE).install(), []
        platform.on(ConsoleLine, lambda event: lines.append(event.text))
        platform.print_console("One\nTwo")
        self.assertEqual(lines, ["One", "Two"])

    def test_a_teleport_is_checked_and_read_back(self):
        platform, steve = Platforms.strict().supporting(Feature.POSITIONS).install(), Senders.player("Steve")
        there = Location("world", Vec3(1, 2, 3), 90, 45)
        platform.teleport(steve, there)
        for bad in ((0, float("nan"), 0), "spawn", Location("world", Vec3(0, 0, 0), pitch=91)):
            self.assertRaises(InvalidArgumentError, platform.teleport, steve, bad)
        self.assertEqual(platform.location(steve), there)


class EveryFeature(Adapter):
    """As one could write it against the first release, with a method whose name `Platform` has taken since."""

    def __init__(self, folder):
        super().__init__("old", *Feature)
        self.folder, self.thread = folder, threading.current_thread()

    def is_main_thread(self):
        return threading.current_thread() is self.thread

    def current_tick(self):
        return 0

    def online_players(self):
        return []

    def data_folder(self, plugin):
        return self.folder

    def log(self, record):
        logging.getLogger("old").debug(record.getMessage())

    has_permission = send_message = run_host_command = shutdown = teleport = lambda *arguments: None


class OlderHostsTest(unittest.TestCase):
    def test_an_adapter_that_declares_every_feature_has_only_those_that_it_implements(self):
        platforms = []
        self.addCleanup(EveryFeature(Path(self.enterContext(tempfile.TemporaryDirectory()))).load(platforms.append))
        self.assertEqual({each for each in Feature if not platforms[0].supports(each)} & NEW, NEW)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", LightkeeperWarning)  # It has no driver.
            self.assertEqual(check_platform(platforms[0]), [])

    def test_a_platform_without_the_new_members_has_no_violation(self):
        class Older:
            def __init__(self, platform):
                self._platform = platform

            def __getattr__(self, name):
                if name in ("location", "teleport", "query_console", "wall_clock"):
                    raise AttributeError(name)
                return getattr(self._platform, name)

        self.assertEqual(check_platform(Older(Platforms.conforming().install())), [])


class ClausesTest(SuiteTest):
    def test_each_clause_fires_on_a_platform_that_breaks_it(self):
        def check(change):
            fake = Platforms.conforming()
            return check_platform(Except(fake, **change(fake)), timeout=0)

        broken = {
            "teleport": lambda p: {"teleport": nothing},
            "teleport-to-unknown-world": lambda p: {"teleport": lambda player, to, world=None: p.teleport(player, to)},
            "location-of-offline-player": lambda p: {"location": lambda player: Location("world", Vec3(0, 0, 0))},
            "console-reply": lambda p: {"query_console": lambda line, then: p.query_console(line, lambda _: then([]))},
            "console-line": lambda p: {"on": lambda kind, run: p.on(kind, lambda event: [run(event), run(event)])},
        }
        self.assert_each_fires(LATER_CLAUSES.clauses, broken, check)
