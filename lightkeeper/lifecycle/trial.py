"""One test, from set-up to verdict."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from types import TracebackType
from typing import Any
from unittest import SkipTest

from ..plugin.callbacks import plugin_name
from ..settings import Settings
from ..values import interrupt
from ..values.errors import InvalidArgumentError, ServerUnavailableError, SetupError
from . import plugin_files
from .marks import Marks
from .servers import Instance, Slot
from .witness import Witness, is_failure

__unittest = True

Plugin = Callable[[Any], object]


def checked_plugins(plugins: object) -> list[Plugin]:
    if not isinstance(plugins, list | tuple) or not all(map(callable, plugins)):
        raise InvalidArgumentError(
            f"plugins must be a list of Python callables that take a Platform, not {plugins!r}. "
            "Java plugins go in the settings file."
        )
    return list(plugins)


class Trial(Witness):
    """Each part of the test runs inside `with trial:`, which sees what it raises and lets it pass."""

    def __init__(
        self, stem: str, owner: str, name: str, settings: Settings, marks: Marks, seed: int, slot: Slot | None = None
    ) -> None:
        super().__init__(f"{stem}.{owner}.{name}", settings, marks, seed, slot)
        self._owner = owner
        self._name = name
        self._unloaders: list[Callable[[], None]] = []
        self._outcome = "PASSED"
        self._unexpected: SetupError | None = None
        self._interrupted = False
        self.expecting_failure = False

    def begin(self, plugins: Iterable[Plugin]) -> None:
        if reason := self.reason_to_skip():
            raise SkipTest(reason)
        if self._borrowed:
            self.session()  # The test may act through its class's bots alone.
        names: list[str] = []
        for plugin in plugins:
            gateway = self.session().gateway
            names.append(plugin_name(plugin, names))
            self._unloaders.append(plugin_files.remember(gateway.server.plugin_data_directory(names[-1])))
            self._unloaders.append(gateway.load_plugin(plugin))

    def _attached(self, instance: Instance) -> None:
        instance.running_tests += 1
        super()._attached(instance)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if error is None:
            return
        if isinstance(error, KeyboardInterrupt):
            self._interrupted = True
            interrupt.record(error)
        elif not is_failure(error):
            self._outcome = "SKIPPED" if self._outcome == "PASSED" else self._outcome
        elif not self.expecting_failure:
            self._outcome = "FAILED"
            self._explain(error, self._owner, self._name)
        else:
            self._outcome = "FAILED AS EXPECTED"
            if isinstance(error, SetupError) and not self.instance:
                self._unexpected = error

    def check_log(self) -> None:
        """Fail a test that has passed so far, if the server logged an error that it did not allow."""
        if self._outcome == "PASSED" and (logged := self._logged_errors()):
            raise AssertionError(f"{logged}\nIf that is expected, allow it with server.errors.allow(text).")

    def finish(self) -> None:
        """Give the last verdict and clean up. Raises what fails the test after all."""
        try:
            if not self._interrupted:
                self._conclude()
        finally:
            if self.instance:
                self.instance.running_tests -= 1
            self.leave()

    def _conclude(self) -> None:
        try:
            with self:
                self._take_down()
                self.check_log()
                self._check_server()
        finally:
            if self.settings.diagnostics == "always":
                self._reserve_folder(self._owner, self._name)
            self._testify(self._outcome, f"{self._owner}.{self._name}")
            self.tidy()

    def _take_down(self) -> None:
        """The bots leave while the plugins are still there to see it, and what that logs belongs to this test."""
        try:
            with suppress(ServerUnavailableError):
                if self.instance and not self.instance.closed:
                    self.instance.session.empty_scope()
        finally:
            self._unload_plugins()

    def _unload_plugins(self) -> None:
        if self._unloaders:
            try:
                with suppress(ServerUnavailableError):
                    self._unloaders.pop()()
            finally:
                self._unload_plugins()

    def _check_server(self) -> None:
        """A server that never started or went down is not the failure that `expectedFailure` expects."""
        if self._unexpected:
            refusal, self._unexpected = self._unexpected, None
            raise refusal
        if self._outcome != "FAILED" and (failure := self._server_failure()):
            raise ServerUnavailableError(failure)
