"""What lasts as long as a run: its settings, its servers and whoever listens for its reports."""

import atexit
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO, TypeVar

from ..gateway import Backend, Gateway
from ..gateway.mcdr import McdrFacet
from ..scope import current_scope, run_scope
from ..settings import Settings
from ..settings.discovery import read
from ..settings.equality import are_equal
from ..values.errors import SettingsError
from ..values.suspicion import forget_shown, warn
from .ahead import BootAhead
from .marks import Marks
from .servers import ServerKey, ServerPool, SetupErrors

__unittest = __tracebackhide__ = True

_T = TypeVar("_T")
_SHOWN_FAILURES = 5


@dataclass(frozen=True)
class TestReport:
    """What a runner can say of a test beyond unittest's result. `console` is what the server printed meanwhile."""

    seed: int
    folder: Path | None = None
    console: tuple[str, ...] = ()


class Run:
    """There is one in a process, which `current_run` gives. It closes when the process exits."""

    def __init__(self) -> None:
        self.listeners: list[Callable[[TestReport], None]] = []
        self.boot_listeners: list[Callable[[ServerKey], None]] = []
        """Each is called before a server's files are read."""
        self.started = time.time()
        self._boot_warned = False
        self._terminal: TextIO | None = None
        self._settings: dict[Path, Settings] = {}
        self._backends: dict[Settings, Backend] = {}
        self._shared_keys: dict[int, tuple[Settings, ServerKey]] = {}
        """By the id of the settings, because hashing them is slow."""
        self._setup_errors = SetupErrors()
        self.ahead = BootAhead(self._settings, self._backends, self.backend_for, self._launch)
        self.servers = ServerPool(self._boot, self.notify)
        atexit.register(self.close)

    def settings_at(self, folder: Path) -> Settings:
        """The settings of the tests in `folder`, which are read once."""
        if folder not in self._settings:
            self._settings[folder] = self._setup_errors.attempt(folder, lambda: _read_settings(folder))
        return self._settings[folder]

    def backend_for(self, settings: Settings) -> Backend:
        if settings not in self._backends:
            self._backends[settings] = _find_backend(settings)
        return self._backends[settings]

    def shared_key(self, settings: Settings) -> ServerKey:
        """The key of the run's shared server. Under `strict`, equal settings in different files have the same."""
        if id(settings) not in self._shared_keys:
            earlier = (key for _, key in self._shared_keys.values() if are_equal(key.settings, settings))
            key = next(earlier, None) if settings.strict else None
            self._shared_keys[id(settings)] = settings, key or ServerKey(settings)
        return self._shared_keys[id(settings)][1]

    def begin_mcdr(self, key: ServerKey, mcdr: McdrFacet) -> bool:
        """Load the MCDReforged plugins for a test. Why they cannot load is shown in full only once."""
        return self._setup_errors.attempt((key._replace(owner=None), "mcdr_plugins"), mcdr.begin)

    def reason_to_skip(self, settings: Settings, marks: Marks) -> str | None:
        if settings.skip:
            return "the setting skip is on"
        if not marks.capabilities:
            return None
        # Any server of these settings will do, even a closed one, and asking it spares a fresh test its boot.
        shared = self.shared_key(settings)
        gateway = (self.servers.latest(shared) or self.servers.acquire(shared)).gateway
        lacking = ", ".join(f"Capability.{each.name}" for each in sorted(marks.capabilities - gateway.capabilities))
        return f"the {gateway.kind} backend lacks {lacking}" if lacking else None

    @property
    def terminal(self) -> TextIO:
        """Where notices and download progress go, even while a runner holds back what a test prints."""
        return self._terminal or sys.stderr

    def notify(self, text: str) -> None:
        if "PYTEST_CURRENT_TEST" in os.environ:
            # pytest hides what a passing test prints. Unlike warn(), this cannot be filtered into an exception.
            warnings.showwarning(text, UserWarning, "lightkeeper", 0)
        else:
            print(f"lightkeeper: {text}", file=self.terminal)

    @contextmanager
    def listening(self, listener: Callable[[TestReport], None]) -> Iterator[None]:
        """Call `listener` as each test ends or a class fixture fails, and keep today's stderr as the terminal."""
        self.listeners.append(listener)
        before, self._terminal = self._terminal, sys.stderr
        try:
            yield
        finally:
            self.listeners.remove(listener)
            self._terminal = before

    def conclude(self, *, keep_servers: bool = False) -> None:
        """Call this after the last test. Raises AssertionError for what fails the run though it failed no test."""
        self.ahead.close()
        if failures := self.servers.conclude(keep_running=keep_servers):
            more = [f"and {len(failures) - _SHOWN_FAILURES} more"] if len(failures) > _SHOWN_FAILURES else []
            advice = "If that is expected, add it to the setting allow_errors."
            raise AssertionError("\n".join([*failures[:_SHOWN_FAILURES], *more, advice]))

    def begin_again(self) -> None:
        """Make ready for another run on the same servers. What failed this run before its first test fails that too."""
        if self._boot_warned:  # Only another boot would give the warning again.
            self.close()
        self.started = time.time()
        self.ahead.close()
        self._settings.clear()
        self._setup_errors.clear()
        self.servers.judge_boots_again()
        forget_shown()

    def close(self) -> None:
        """Close every server, and forget the settings and the set-up errors. A later test begins anew."""
        self.ahead.close()
        self._settings.clear()
        self._shared_keys.clear()
        self._backends.clear()
        self._boot_warned = False
        self._setup_errors.clear()
        self.servers.close()

    def _boot(self, key: ServerKey) -> Gateway:
        def boot() -> Gateway:
            return self._launch(key, lambda overlays: self.backend_for(key.settings).open(overlays))

        for listener in self.boot_listeners:
            listener(key)
        key = key._replace(owner=None)
        self.ahead.hand_over(key)
        warned = len(current_scope().warnings)
        try:
            return self._setup_errors.attempt(key, boot)
        finally:
            self._boot_warned |= len(current_scope().warnings) > warned

    def _launch(self, key: ServerKey, launch: Callable[[list[Path]], _T]) -> _T:
        overlays = [key.settings.root / overlay for overlay in key.overlays]
        for overlay in overlays:
            if not overlay.is_dir():
                raise SettingsError(
                    f"the overlay {overlay} is not a folder. Its path is relative to the settings file."
                )
        with redirect_stderr(self.terminal):
            return launch(overlays)


def current_run() -> Run:
    return run_scope().state(Run)


def _read_settings(folder: Path) -> Settings:
    settings, ignored = read(folder)
    if ignored and settings.strict:
        raise SettingsError("\n".join(ignored))
    for message in ignored:
        warn(message)
    return settings


def _find_backend(settings: Settings) -> Backend:
    """The entry points keep this package from importing the fake, and the live backend before it is needed."""
    from importlib.metadata import entry_points  # Slow to import, and a run may need no server.

    for entry in entry_points(group="lightkeeper.backends", name=settings.server):
        backend: Backend = entry.load()(settings)
        if settings.mcdr_plugins:
            from ..mcdr.gateway import McdrBackend

            return McdrBackend(backend, settings)
        return backend
    raise SettingsError(f"no backend named {settings.server!r} is installed. Install lightkeeper itself with pip.")
