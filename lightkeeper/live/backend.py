"""The backend of every real server."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ..gateway import Gateway
from ..provision import Runtime, prepare
from ..settings import Settings
from ..values.players import TimelineEntry
from .actions import LiveActions
from .bots import LiveBots
from .events import LiveEvents
from .menus import LiveMenus
from .screen import LiveScreen
from .server import LiveServer
from .stage import Stage
from .worlds import LiveWorlds


class LiveGateway:
    def __init__(self, runtime: Runtime, folder: Path) -> None:
        stage = self._stage = Stage(runtime, folder)
        self.server = LiveServer(stage)
        self.worlds = LiveWorlds(stage)
        self.bots = LiveBots(stage)
        self.actions = LiveActions(stage)
        self.screen = LiveScreen(stage)
        self.menus = LiveMenus(stage)
        self.events = LiveEvents(stage)
        stage.start()
        self.kind = stage.launch.kind
        self.capabilities = stage.launch.capabilities

    def load_plugin(self, plugin: Callable[[Any], object]) -> Callable[[], None]:
        from .platform.plugins import PythonPlugins  # A run with no Python plugin imports none of this.

        self._stage.python = self._stage.python or PythonPlugins(self._stage, self.server)
        return self._stage.python.load(plugin)

    def take_timeline(self) -> list[TimelineEntry]:
        return self._stage.timeline.take()

    def close(self, *, keep_folder: bool) -> None:
        self._stage.launch.kill()
        if not keep_folder:
            self._stage.runtime.remove_folder(self._stage.folder)


class LiveBackend:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    @cached_property
    def _runtime(self) -> Runtime:
        return prepare(self._settings)

    def open(self, overlays: Sequence[Path] = ()) -> Gateway:
        return LiveGateway(self._runtime, self._runtime.new_folder(overlays))
