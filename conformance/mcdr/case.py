import importlib.util

from lightkeeper import LightkeeperTestCase
from tests.optional import needs


@needs(importlib.util.find_spec("mcdreforged"), "the package mcdreforged")
class McdrCase(LightkeeperTestCase):
    @property
    def mcdr(self):
        return self.server.mcdr

    @property
    def probe(self):
        return self.mcdr.module("probe")

    def do(self, action):
        """Run `action(server)` as a plugin's command, and return its result."""
        results = []
        self.probe.actions["it"] = lambda server: results.append(action(server))
        self.server.execute_command("!!do it")
        return results[0] if results else None

    def send(self, command):
        """Have a plugin send a command, and return the lines that it hears in reply."""
        self.probe.lines.clear()
        self.do(lambda server: server.execute(command))
        return list(self.probe.lines)

    def take_failure(self):
        (failure,) = [entry for entry in self.server.errors.captured() if entry.severity == "error"]
        self.server.errors.clear()
        return failure
