"""A main method that does not start its server."""

import unittest

from projects import new_project, running, thin

from lightkeeper import StartupError


class StartupTest(unittest.TestCase):
    def assert_fails(self, fault, pattern, **settings):
        with (
            self.assertRaisesRegex(StartupError, rf"(?s)main method, game\.Main\.main, {pattern}"),
            running(new_project(), application=thin(fault), **settings),
        ):
            pass

    def test_it_throws(self):
        self.assert_fails("throw", r"threw an exception:\njava.lang.IllegalStateException: No database\n\tat game.Main")

    def test_it_throws_after_starting_the_server(self):
        self.assert_fails("throw-late", r"threw an exception:\n.*No web server\n\tat game.Main")

    def test_it_exits(self):
        self.assert_fails("exit", r"ended the JVM.*System.exit.*\tat game.Main.main\(Main.java:\d+\)")

    def test_it_returns(self):
        self.assert_fails("return", r"returned without starting a server.*start\(\).*Giving up\n.*No map\n\tat game")

    def test_it_hangs(self):
        self.assert_fails(
            "hang", r"did not start a server.*MinecraftServer.init\(\).*CountDownLatch.*game.Main.main", start_timeout=6
        )
