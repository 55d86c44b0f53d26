"""The backend of every real server."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..gateway import Gateway
from ..provision import Runtime, folders, prepare
from ..settings import Settings
from ..values.capability import Capability
from ..values.received import Received
from ..wire.versions import known_versions, protocol_for
from .actions import LiveActions
from .bots import LiveBots
from .console_facet import LiveConsole
from .events import LiveEvents
from .java import LiveJava
from .menus import LiveMenus
from .registries import LiveRegistries
from .screen import LiveScreen
from .server import LiveServer
from .state import ServerState
from .view import LiveView
from .worlds import LiveWorlds


class LiveGateway:
    def __init__(self, runtime: Runtime, folder: Path, *, ahead: bool = False) -> None:
        """Start a server. With `ahead` it is only launched, and `finish_boot` or `discard` must follow."""
        state = self._state = ServerState(runtime, folder)
        self.server = LiveServer(state)
        self.worlds = LiveWorlds(state)
        self.bots = LiveBots(state)
        self.actions = LiveActions(state)
        self.screen = LiveScreen(state)
        self.view = LiveView(state)
        self.menus = LiveMenus(state)
        self.events = LiveEvents(state)
        self.console = LiveConsole(state)
        self.registries = LiveRegistries(state)
        self.java = LiveJava(state, self.server.add_error)
        self.screen_log = state.screen_log
        self._launched = state.launch(paused=True) if ahead else None
        if not ahead:
            self.finish_boot()

    def is_waiting(self) -> bool:
        return self._launched is not None and not self._launched.has_exited()

    def discard(self) -> None:
        """End a server that no test has used. It has not generated the files that `close` would save."""
        if self._launched:
            self._launched.kill()
        folders.discard(self._state.folder)

    def finish_boot(self) -> None:
        state, launched, self._launched = self._state, self._launched, None
        state.start(launched)
        self.kind = state.process.kind
        self.version = state.process.version
        self.capabilities = state.process.capabilities | {Capability.SCREEN, Capability.DEATH}
        if self.version in known_versions() and protocol_for(self.version).has_dialogs:
            self.capabilities |= {Capability.DIALOGS}

    def load_plugin(self, plugin: Callable[[Any], object]) -> Callable[[], None]:
        from .platform.loader import LivePluginLoader  # A run with no Python plugin imports none of this.

        self._state.python = self._state.python or LivePluginLoader(self._state, self.server)
        return self._state.python.load(plugin)

    def take_received(self) -> list[Received]:
        return self._state.received.take()

    def close(self, *, keep_folder: bool) -> None:
        self._state.process.kill()
        if not keep_folder:
            self._state.runtime.remove_folder(self._state.folder)


class _Waiting(NamedTuple):
    gateway: LiveGateway
    overlays: list[Path]
    inputs: object


class LiveBackend:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._waiting: _Waiting | None = None

    @cached_property
    def _runtime(self) -> Runtime:
        return prepare(self._settings)

    def open(self, overlays: Sequence[Path] = ()) -> Gateway:
        if (waiting := self._waiting) and waiting.overlays == list(overlays):
            if waiting.gateway.is_waiting() and waiting.inputs == self._inputs(overlays):
                self._waiting = None
                waiting.gateway.finish_boot()
                return waiting.gateway
            self.discard_waiting()
        return LiveGateway(self._runtime, self._runtime.new_folder(overlays))

    def boot_ahead(self, overlays: Sequence[Path]) -> None:
        self.discard_waiting()
        inputs = self._inputs(overlays)
        folder = self._runtime.new_folder(overlays)
        try:
            self._waiting = _Waiting(LiveGateway(self._runtime, folder, ahead=True), list(overlays), inputs)
        except BaseException:
            folders.discard(folder)
            raise

    def discard_waiting(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting.gateway.discard()

    def _inputs(self, overlays: Sequence[Path]) -> object:
        """What a server that is launched now would be made of."""
        variables = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
        return variables, self._runtime.source_versions(overlays)
