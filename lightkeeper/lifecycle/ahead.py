"""Booting the next fresh server while a test runs.

The server boots only as far as the first of the user's code, and waits there. So no plugin's timer, port or database
connection exists before its test, and what its boot logs or raises goes the usual way. It needs no thread.
"""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import cast

from ..gateway import Backend, BootsAhead
from ..scope import Scope
from ..settings import Settings
from ..values.errors import SetupError
from .capacity import has_room
from .servers import ServerKey
from .upcoming import FreshTest

__unittest = __tracebackhide__ = True

# These run, and may open a port, as soon as the JVM starts.
_TOOL_OPTION = re.compile(r"-(javaagent|agentlib|agentpath):|-Xrun|-Dcom\.sun\.management\.")


class BootAhead:
    """At most one server waits. The arguments are the run's: its settings by folder, its backends, and its launch."""

    def __init__(
        self,
        settings: Mapping[Path, Settings],
        backends: dict[Settings, Backend],
        backend_for: Callable[[Settings], Backend],
        launch: Callable[[ServerKey, Callable[[list[Path]], None]], None],
    ) -> None:
        self.next_test: FreshTest | None = None
        """The first later test that asks for a fresh server. A front end sets it as each test begins."""
        self._settings = settings
        self._backends = backends
        self._backend_for = backend_for
        self._launch = launch
        self._considered: FreshTest | None = None
        self._waiting: tuple[ServerKey, BootsAhead] | None = None

    def begin_next(self) -> None:
        """Call this once a test has its own server. Nothing that goes wrong here fails it."""
        if self.next_test is self._considered:
            return
        test = self._considered = self.next_test
        key = self._key_of(test) if test else None
        if not (self._waiting and self._waiting[0] == key):
            self._discard()
            if key and has_room(key.settings.heap_mb):
                self._begin(key)

    def hand_over(self, key: ServerKey) -> None:
        """Call this before a boot. If a server waits for `key`, the backend's `open` now takes or discards it."""
        if self._waiting and self._waiting[0] == key:
            self._waiting = self._considered = None

    def close(self) -> None:
        self.next_test = self._considered = None
        self._discard()

    def _key_of(self, test: FreshTest) -> ServerKey | None:
        settings = self._settings.get(test.folder)
        if not (settings and _allows_it(settings) and hasattr(self._backends.get(settings), "boot_ahead")):
            return None
        # Compiling or downloading would hold up the running test, as would settings that no server has had yet.
        if any(change.added for change in test.marks.plugin_changes):
            return None
        return ServerKey(test.marks.applied_to(settings), test.marks.overlays)

    def _begin(self, key: ServerKey) -> None:
        """After an error or a warning it is undone, so that the boot in the server's own test meets that too."""
        was_prepared = key.settings in self._backends
        backend = cast(BootsAhead, self._backend_for(key.settings))
        self._waiting = key, backend
        scope = Scope(strict=True)
        scope.open()
        try:
            self._launch(key, backend.boot_ahead)
            is_clean = not scope.warnings
        except SetupError:
            is_clean = False
        finally:
            scope.close()
        if not is_clean:
            self._discard()
            if not was_prepared:
                del self._backends[key.settings]

    def _discard(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting[1].discard_waiting()


def _allows_it(settings: Settings) -> bool:
    """The Java agent is what pauses the boot, and the debugger has one port."""
    is_possible = settings.instrument and not (settings.debug or any(map(_TOOL_OPTION.match, settings.jvm_args)))
    return settings.strict and settings.boot_ahead and is_possible
