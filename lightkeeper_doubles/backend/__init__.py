"""The backend behind `LIGHTKEEPER_SERVER=fake`. It models part of the default server, and refuses the rest."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from lightkeeper.gateway import Gateway
from lightkeeper.settings.model import Settings
from lightkeeper.values.capability import Capability
from lightkeeper.values.errors import SettingsError
from lightkeeper.values.received import Received

from ..fake_host import KIND, unsupported
from ..materials import minecraft_version
from .actions import FakeActions, FakeMenus
from .bots import FakeBots, FakeScreen
from .console import FakeConsoleFacet
from .registries import FakeRegistries
from .server import FakeServer
from .view import FakeView
from .worlds import FakeEvents, FakeWorlds


class FakeBackend:
    """Opens servers that are objects in this process."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def open(self, overlays: Sequence[Path] = ()) -> Gateway:
        if self._settings.plugins:
            raise SettingsError(
                f"the fake backend runs no Java, but the settings list the plugin {self._settings.plugins[0]}."
                " Run these tests on a real server, or give the offline tests a settings file without `plugins`."
            )
        return FakeGateway(FakeServer(self._settings, overlays))


class FakeGateway:
    """See `Gateway`."""

    kind = KIND
    capabilities = frozenset(
        {
            Capability.BLOCKS,
            Capability.BLOCK_STATES,
            Capability.INVENTORIES,
            Capability.MENUS,
            Capability.RESTART,
            Capability.SPRINT,
        }
    )

    def __init__(self, server: FakeServer) -> None:
        self.version = minecraft_version()
        self.server = server
        self.screen_log = server.journal.screens
        self.worlds = FakeWorlds(server)
        self.bots = FakeBots(server)
        self.actions = FakeActions(server)
        self.screen = FakeScreen(server)
        self.view = FakeView()
        self.menus = FakeMenus(server)
        self.console = FakeConsoleFacet(server)
        self.events = FakeEvents()
        self.registries = FakeRegistries(server)

    @property
    def java(self) -> NoReturn:
        raise unsupported("server.java, because it runs no Java")

    def load_plugin(self, plugin: Callable[[Any], object]) -> Callable[[], None]:
        return self.server.load_plugin(plugin)

    def take_received(self) -> list[Received]:
        return self.server.journal.received.take()

    def close(self, *, keep_folder: bool) -> None:
        self.server.close(keep_folder)
