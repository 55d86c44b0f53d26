"""The port between tests and a backend: what a test may ask of a server, one protocol per facet.

Worlds and bots are addressed by name. The handles have already checked each argument's form; a backend checks what only
it knows, such as whether a material exists, and raises InvalidArgumentError. Whatever changes the game returns once the
server has handled it and every bot has received what it caused. What a backend lacks raises UnsupportedError. While the
server is down, whatever needs it raises ServerUnavailableError.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from ..values.capability import Capability
from ..values.received import Received, ScreenLog
from .bots import ActionsPort, BotsPort, ScreenPort
from .console import ConsolePort
from .events import EventsPort
from .java import JavaPort
from .menus import MenusPort
from .registries import RegistriesPort
from .server import ServerPort
from .view import ViewPort
from .worlds import WorldsPort

__all__ = [
    "ActionsPort",
    "Backend",
    "BootsAhead",
    "BotsPort",
    "ConsolePort",
    "EventsPort",
    "Gateway",
    "JavaPort",
    "MenusPort",
    "RegistriesPort",
    "ScreenPort",
    "ServerPort",
    "ViewPort",
    "WorldsPort",
]


class Gateway(Protocol):
    """One server and its folder, across any restarts."""

    @property
    def kind(self) -> str:
        """`minestom`, `paper`, `spigot`, `fake`, or another Bukkit server's own name in lower case."""

    @property
    def version(self) -> str:
        """The version of Minecraft."""

    @property
    def capabilities(self) -> frozenset[Capability]: ...
    @property
    def server(self) -> ServerPort: ...
    @property
    def worlds(self) -> WorldsPort: ...
    @property
    def bots(self) -> BotsPort: ...
    @property
    def actions(self) -> ActionsPort: ...
    @property
    def screen(self) -> ScreenPort: ...
    @property
    def view(self) -> ViewPort: ...
    @property
    def menus(self) -> MenusPort: ...
    @property
    def events(self) -> EventsPort: ...
    @property
    def console(self) -> ConsolePort: ...
    @property
    def java(self) -> JavaPort: ...
    @property
    def registries(self) -> RegistriesPort: ...

    @property
    def screen_log(self) -> ScreenLog:
        """What the first bots have had on their screens. It stays empty if the setting `diagnostics` is off."""

    def load_plugin(self, plugin: Callable[[Any], object]) -> Callable[[], None]:
        """Call a Python plugin with its own `Platform`, and return the function that unloads it.

        What the plugin raises while loading is raised here. What its handlers raise later becomes a server error. A
        restart loads it again.
        """

    def take_received(self) -> list[Received]:
        """What the bots were shown since the last call, oldest first."""

    def close(self, *, keep_folder: bool) -> None:
        """End the server, in whatever state it is. Never raises because the server is down."""


class Backend(Protocol):
    """A kind of server. An entry point in the group `lightkeeper.backends` names a callable from Settings to this."""

    def open(self, overlays: Sequence[Path] = ()) -> Gateway:
        """Start a server in a new folder, with `overlays` copied over it in order. Raises SetupError."""


class BootsAhead(Backend, Protocol):
    """A backend whose servers take long to start."""

    def boot_ahead(self, overlays: Sequence[Path]) -> None:
        """Begin the boot of a later `open(overlays)`, without waiting for it, and run none of the user's code yet.

        That call takes this server only if a new one would be the same. At most one server waits.
        """

    def discard_waiting(self) -> None:
        """End the server that `boot_ahead` began, unless `open` has taken it, and delete its folder."""
