"""A backend whose faults a test can cause at will, and a base class that runs test cases on it."""

import io
import os
import tempfile
import time
import unittest
import uuid
from contextlib import redirect_stderr
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from lightkeeper import (
    Capability,
    ChatComponentSnapshot,
    CommandResult,
    ServerErrorSnapshot,
    ServerUnavailableError,
    Severity,
)
from lightkeeper.lifecycle.run import current_run
from lightkeeper.scope import Scope, open_scopes
from lightkeeper.values.received import Received, ScreenLog


class ScriptedGateway:
    """The console commands are `say TEXT`, `error TEXT`, `warn TEXT` and `die REASON`."""

    kind = "scripted"
    version = "1.0"
    capabilities = frozenset({Capability.RESTART, Capability.JAVA_PLUGINS})

    def __init__(self, directory, overlays):
        self.server = self.bots = self
        self.directory = directory
        self.overlays = list(overlays)
        self.running = True
        self.cause_of_death = None
        self.start_error = None
        self.on_quit = None
        self.kept = None
        self.online = set()
        self.loaded = []
        self.console = ["Done"]
        self.errors = []
        self.received = []
        self.screen_log = ScreenLog()

    def is_running(self):
        return self.running

    def last_tick(self):
        return len(self.console)

    def failure(self):
        return self.cause_of_death

    def start(self):
        if self.start_error:
            raise self.start_error
        self.running = True

    def stop(self):
        self.running = False
        self.online.clear()

    def execute_command(self, command):
        self._need_running()
        verb, _, text = command.partition(" ")
        self.console.append(text)
        if verb in ("error", "warn"):
            self.errors.append(ServerErrorSnapshot(Severity.ERROR if verb == "error" else Severity.WARNING, text))
        if verb == "die":
            self.running, self.cause_of_death = False, f"the server died: {text}"
        return CommandResult(True)

    def output_position(self):
        return len(self.console)

    def output_since(self, position, end=None):
        return self.console[position:end]

    def output(self):
        return list(self.console)

    def take_errors(self):
        taken, self.errors = self.errors, []
        return taken

    def set_seed(self, seed):
        self.seed = seed

    def run_pending_tasks(self):
        pass

    def take_received(self):
        taken, self.received = self.received, []
        return taken

    def join(self, specs, timeout=None):
        self._need_running()
        for spec in specs:
            self.online.add(spec.name)
            self.received.append(Received(time.time(), spec.name, "message", ChatComponentSnapshot('"Welcome"')))
        return [uuid.uuid4() for _ in specs]

    def forget(self, names):
        self.online -= set(names)
        if self.on_quit:
            self.execute_command(self.on_quit)

    def plugin_data_directory(self, name):
        return self.directory / "plugins" / name

    def load_plugin(self, plugin):
        plugin(self)
        self.loaded.append(plugin)

        def unload():
            self._need_running()
            self.loaded.remove(plugin)

        return unload

    def close(self, *, keep_folder):
        self.running, self.kept = False, keep_folder

    def _need_running(self):
        if not self.running:
            raise ServerUnavailableError(self.cause_of_death or "the server is stopped")


class ScriptedBackend:
    def __init__(self, folder):
        self.folder = folder
        self.gateways = []
        self.attempts = 0
        self.refusal = None
        self.at_boot = None

    def open(self, overlays=()):
        self.attempts += 1
        if self.refusal:
            raise self.refusal
        gateway = ScriptedGateway(self.folder / f"server{self.attempts}", overlays)
        if self.at_boot:
            gateway.execute_command(self.at_boot)
        self.gateways.append(gateway)
        return gateway


class OnScriptedBackend(unittest.TestCase):
    """Each test has its own folder, settings file and run. What that run prints to stderr is in `notices`."""

    def setUp(self):
        self.addCleanup(open_scopes.__setitem__, slice(None), list(open_scopes))
        open_scopes[:] = [Scope()]
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.backend = ScriptedBackend(self.folder)
        self.configure("")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("LIGHTKEEPER_", "PYTEST_"))}
        kept["LIGHTKEEPER_SETTINGS"] = str(self.folder / "lightkeeper.toml")
        self.enterContext(mock.patch.dict(os.environ, kept, clear=True))
        entry = SimpleNamespace(load=lambda: self._make_backend)
        self.entry_points = self.enterContext(mock.patch("importlib.metadata.entry_points", return_value=[entry]))
        self.notices = self.enterContext(redirect_stderr(io.StringIO()))
        self.addCleanup(current_run().close)

    def _make_backend(self, settings):
        self.settings = settings
        return self.backend

    def configure(self, text):
        (self.folder / "lightkeeper.toml").write_text(text)

    @property
    def gateway(self):
        return self.backend.gateways[-1]

    def run_cases(self, *classes):
        result = unittest.TestResult()
        unittest.TestSuite(map(unittest.TestLoader().loadTestsFromTestCase, classes)).run(result)
        return result

    def passes(self, *classes):
        result = self.run_cases(*classes)
        self.assertEqual([], [trace for _, trace in result.errors + result.failures])
        self.assertTrue(result.wasSuccessful())
        self.assertGreater(result.testsRun, 0)
        return result

    def problems(self, *classes):
        """The name and text of each error and failure, by name."""
        result = self.run_cases(*classes)
        return sorted((test.id().partition("<locals>.")[2], trace) for test, trace in result.errors + result.failures)

    def only_problem(self, *classes):
        problems = self.problems(*classes)
        self.assertEqual(1, len(problems), problems)
        return problems[0][1]
