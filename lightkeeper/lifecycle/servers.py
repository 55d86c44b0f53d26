"""The servers of a run: when one is started, used again, replaced and closed."""

import atexit
import os
import warnings
from collections.abc import Callable, Hashable
from contextlib import ExitStack, redirect_stderr, suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

from ..gateway import Backend, Gateway
from ..handles.session import Session
from ..settings import Settings, load
from ..values import interrupt
from ..values.capability import Capability
from ..values.errors import LightkeeperError, ServerUnavailableError, SettingsError, SetupError
from ..values.server import Phase
from .evidence import terminal

__unittest = True

_T = TypeVar("_T")
_GROUP = "lightkeeper.backends"
_refusals: dict[Hashable, SetupError] = {}
_open: list["Instance"] = []


def _unless_refused(key: Hashable, attempt: Callable[[], _T]) -> _T:
    """Make the attempt, unless it has raised a SetupError before: that one is shown in full only once."""
    if refusal := _refusals.get(key):
        headline = str(refusal).partition("\n")[0].removesuffix(" The server said:")[:160]
        raise SetupError(f"not run, because of the {type(refusal).__name__} shown earlier: {headline}")
    try:
        return attempt()
    except SetupError as error:
        _refusals[key] = error
        raise error.with_traceback(None) from None


def _notify(text: str) -> None:
    if "PYTEST_CURRENT_TEST" in os.environ:
        # pytest hides what a passing test prints. Unlike warn(), this cannot be filtered into an exception.
        warnings.showwarning(text, UserWarning, "lightkeeper", 0)
    else:
        print(f"lightkeeper: {text}", file=terminal())


@cache
def settings_at(folder: Path) -> Settings:
    return _unless_refused(folder, lambda: load(start=folder))


@cache
def backend_for(settings: Settings) -> Backend:
    from importlib.metadata import entry_points  # Slow to import, and a run may need no server.

    for entry in entry_points(group=_GROUP, name=settings.server):
        backend: Backend = entry.load()(settings)
        return backend
    raise SettingsError(f"no backend named {settings.server!r} is installed. Install lightkeeper itself with pip.")


class Instance:
    """One server folder, and the session on it."""

    def __init__(self, gateway: Gateway, settings: Settings) -> None:
        self.gateway = gateway
        self.session = Session(gateway, allow_errors=settings.allow_errors, patient=settings.debug)
        self._measured = settings.coverage
        self.running_tests = 0
        self.keep_folder = False
        self.failure_reported = False
        self.closed = False
        _open.append(self)

    def announce(self, phase: Phase) -> None:
        """Print what was logged outside any test. It fails nothing."""
        for entry in self.session.log.settle(phase):
            _notify(f"logged outside any test: {entry.to_display_string(8)}")

    def revive(self) -> bool:
        """Start a server that a test left stopped. False if it has to be replaced instead."""
        server = self.gateway.server
        if not self.running_tests:
            self.announce(Phase.BETWEEN_TESTS)
        if server.is_running():
            return True
        if server.failure():
            return False
        try:
            server.start()
        except LightkeeperError as error:
            self.keep_folder = True
            _notify(f"the server that a test left stopped does not start again, so a new one is used: {error}")
            return False
        self.announce(Phase.BOOT)
        return True

    def stop(self) -> None:
        """Stop in good order. One that is down already is no error."""
        with suppress(ServerUnavailableError):
            if self.gateway.server.is_running():
                self.gateway.server.stop()

    def close(self) -> None:
        if self.closed:
            return
        self.closed = True
        _open.remove(self)
        failure = self.gateway.server.failure()
        if failure and not self.failure_reported:
            _notify(f"the server went down outside any test: {failure}")
        try:
            if not (self.running_tests or interrupt.happened()):
                self.announce(Phase.BETWEEN_TESTS)
            if self._measured and not interrupt.happened():
                self.stop()  # So that what a plugin does when it is disabled counts as covered.
        finally:
            self.gateway.close(keep_folder=self.keep_folder or bool(failure))


class Slot:
    """A place for one server at a time: the run's shared one, or that of a fresh test or class."""

    def __init__(self, settings: Settings, overlays: tuple[str, ...] = ()) -> None:
        self._settings = settings
        self._overlays = tuple(settings.root / overlay for overlay in overlays)
        self.instance: Instance | None = None

    def acquire(self) -> Instance:
        """A running server: the one that is here if it is well, else a new one."""
        if self._settings.debug:
            self._free_debug_port()
        if self.instance and not self.instance.closed and self.instance.revive():
            return self.instance
        self.close()
        self.instance = Instance(_unless_refused((self._settings, self._overlays), self._boot), self._settings)
        self.instance.announce(Phase.BOOT)
        return self.instance

    def close(self) -> None:
        if self.instance:
            self.instance.close()

    def _boot(self) -> Gateway:
        for overlay in self._overlays:
            if not overlay.is_dir():
                raise SettingsError(
                    f"the overlay {overlay} is not a folder. Its path is relative to the settings file."
                )
        with redirect_stderr(terminal()):
            gateway = backend_for(self._settings).open(self._overlays)
        if self._settings.debug and Capability.JAVA_PLUGINS in gateway.capabilities:
            _notify(f"attach a Java debugger to 127.0.0.1:{self._settings.debug_port}. No deadline applies.")
        return gateway

    def _free_debug_port(self) -> None:
        for other in _open:
            if other is not self.instance:
                other.stop()


@cache
def shared_slot(settings: Settings) -> Slot:
    return Slot(settings)


@atexit.register
def close_all() -> None:
    """End the run: close every server, and forget the settings and what was refused."""
    with ExitStack() as closing:
        for remembered in (settings_at, backend_for, shared_slot):
            closing.callback(remembered.cache_clear)
        closing.callback(_refusals.clear)
        for instance in _open:
            closing.callback(instance.close)
