"""What a host tells plugin code. A plugin's own events derive from `Event` too."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from lightkeeper.plugin.menus import ClickType, Menu
    from lightkeeper.plugin.players import Player
    from lightkeeper.values.blocks import BlockStateSnapshot
    from lightkeeper.values.geometry import BlockPos


class Event:
    """The base of all events. A handler for a class also gets the events of its subclasses."""


E = TypeVar("E", bound=Event)


class Cancellable(Event):
    """An event that fires before the player's action, which a handler may cancel. Later handlers still get it."""

    _cancelled = False

    @property
    def cancelled(self) -> bool:
        """Whether a handler has called `cancel`."""
        return self._cancelled

    def cancel(self) -> None:
        """Cancel the event, so that the server does not carry out the player's action."""
        object.__setattr__(self, "_cancelled", True)  # Subclasses are frozen dataclasses.


@dataclass(frozen=True)
class PlayerJoined(Event):
    """The player is online and can read messages."""

    player: Player


@dataclass(frozen=True)
class PlayerQuit(Event):
    """The player has left, and is no longer among the online players."""

    player: Player


@dataclass(frozen=True)
class PlayerChatted(Cancellable):
    """The player said `message`. Cancelling needs `Feature.CANCELLING`."""

    player: Player
    message: str


@dataclass(frozen=True)
class ConsoleLine(Event):
    """The server printed a line. `text` lacks the time and level in front. Needs `Feature.CONSOLE`.

    What Python plugins write to their `logger` is left out. The event may come a tick after the line.
    """

    text: str


@dataclass(frozen=True)
class BlockBroken(Cancellable):
    """The player is breaking `block`. Needs `Feature.BLOCKS`."""

    player: Player
    world: str
    position: BlockPos
    block: BlockStateSnapshot


@dataclass(frozen=True)
class BlockPlaced(Cancellable):
    """The player is placing `block`. Needs `Feature.BLOCKS`."""

    player: Player
    world: str
    position: BlockPos
    block: BlockStateSnapshot


@dataclass(frozen=True)
class MenuOpened(Cancellable):
    """A menu is about to open. Needs `Feature.MENUS`."""

    player: Player
    menu: Menu


@dataclass(frozen=True)
class MenuClicked(Cancellable):
    """The player touched a slot while a menu was open. Unless it is cancelled, items move as in any chest.

    Slots from `menu.size` on are the player's own. A drag gives its lowest slot. Needs `Feature.MENUS`.
    """

    player: Player
    menu: Menu
    slot: int
    click: ClickType


@dataclass(frozen=True)
class MenuClosed(Event):
    """A menu was closed or replaced, or its viewer left. Needs `Feature.MENUS`."""

    player: Player
    menu: Menu
