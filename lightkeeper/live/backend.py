"""The backend of every real server."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ..gateway import Gateway
from ..provision import Runtime, prepare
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
    def __init__(self, runtime: Runtime, folder: Path) -> None:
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
        state.start()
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


class LiveBackend:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def _runtime(self) -> Runtime:
        return prepare(self._settings)

    def open(self, overlays: Sequence[Path] = ()) -> Gateway:
        return LiveGateway(self._runtime, self._runtime.new_folder(overlays))
