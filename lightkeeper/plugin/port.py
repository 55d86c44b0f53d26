"""What Python plugin code may ask of its host."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Protocol, TypeVar

from lightkeeper.plugin.callbacks import Registration
from lightkeeper.plugin.events import E
from lightkeeper.plugin.players import Location, Player, Sender
from lightkeeper.values.errors import LightkeeperError

if TYPE_CHECKING:
    from datetime import datetime
    from logging import Logger
    from pathlib import Path

    from lightkeeper.plugin.bus import EventBus
    from lightkeeper.plugin.menus import Menu
    from lightkeeper.plugin.text import Text
    from lightkeeper.values.blocks import BlockSpec, BlockStateSnapshot
    from lightkeeper.values.geometry import Point, Position
    from lightkeeper.values.items import Item, ItemSnapshot

__all__ = [
    "CompleteCommand",
    "E",
    "Feature",
    "Platform",
    "Player",
    "Plugin",
    "PluginInfo",
    "Registration",
    "RunCommand",
    "Sender",
    "T",
    "WrongThreadError",
]

T = TypeVar("T")


class Feature(Enum):
    """What only some hosts have. Using one that a host does not declare raises UnsupportedError."""

    ACTION_BARS = "action bars"
    """`action_bar`."""
    BLOCKS = "blocks"
    """`block_at`, `set_block_at`, `BlockBroken` and `BlockPlaced`."""
    CANCELLING = "cancelling events"
    """`cancel()` on the host's events."""
    COMPLETION = "tab completion"
    """Never refused: a host without it just never asks a command for completions."""
    CONSOLE = "reading the console"
    """`query_console` and `ConsoleLine`."""
    INVENTORIES = "inventories"
    """`inventory`, `give` and `set_item`."""
    MENUS = "menus"
    """`open_menu`, `close_menu` and the menu events."""
    PLAYER_COMMANDS = "running a command as a player"
    """`run_player_command`."""
    POSITIONS = "players' positions"
    """`location` and `teleport`."""
    WALL_CLOCK = "a wall clock"
    """`wall_clock`."""


class WrongThreadError(LightkeeperError):
    """Plugin code tried to change the server from a thread other than the main one. Nothing was changed."""


@dataclass(frozen=True)
class PluginInfo:
    """A loaded plugin. Its data folder exists, and outlives the plugin."""

    name: str
    data_folder: Path


RunCommand = Callable[[Sender, list[str]], object]
CompleteCommand = Callable[[Sender, list[str]], Iterable[str]]


class Platform(Protocol):
    """A host, as one plugin sees it.

    The plugin itself, its handlers, commands and tasks all run on the main thread. Any thread may ask questions, log
    and schedule. Whatever changes the server raises WrongThreadError on another thread.
    """

    @property
    def name(self) -> str:
        """The kind of host, such as "minestom"."""

    @property
    def console(self) -> Sender:
        """The server's console."""

    @property
    def logger(self) -> Logger:
        """A logger that writes to the server's log, from INFO up."""

    @property
    def data_folder(self) -> Path:
        """This plugin's own folder. It exists, and outlives the plugin."""

    @property
    def events(self) -> EventBus:
        """The bus that carries the host's events, and those that plugins post."""

    def supports(self, feature: Feature) -> bool:
        """Whether the host declares `feature`."""

    def online_players(self) -> list[Player]:
        """Return every player who is online now."""

    def player(self, name: str) -> Player | None:
        """Return the online player of that name, ignoring case, or None."""

    def action_bar(self, player: Player, *parts: str | Text) -> None:
        """Show a line above the player's hotbar."""

    def on(self, event_type: type[E], handler: Callable[[E], object]) -> Registration:
        """Call `handler` with each such event, after the handlers that were added before it."""

    def on_unload(self, callback: Callable[[], object]) -> Registration:
        """Call `callback` when this plugin unloads: the time to save. The newest callback is called first."""

    def register_command(
        self, name: str, run: RunCommand, *, complete: CompleteCommand | None = None, permission: str | None = None
    ) -> Registration:
        """Add `/name`. Both functions get the sender and the words after the name.

        For `complete`, the last word is the one being typed, and may be empty. Its answers are filtered by that word.
        A sender who lacks `permission` is told so, and is offered nothing.
        """

    def run_console_command(self, line: str) -> None:
        """Hand a command line to the server, as the console. It may run after this call returns."""

    def query_console(self, line: str, then: Callable[[list[str]], object]) -> None:
        """Run a command as the console, and later give the lines of its reply to `then`, on the main thread.

        Needs `Feature.CONSOLE`.
        """

    def run_player_command(self, player: Player, line: str) -> None:
        """Hand a command line to the server, as if the player had typed it. It may run after this call returns."""

    def is_main_thread(self) -> bool:
        """Return whether the caller is on the main thread, the only one that may change the server."""

    def now(self) -> float:
        """Seconds of game time, at 20 ticks to the second. It may start again from 0 when the server restarts."""

    def wall_clock(self) -> datetime:
        """The date and time in UTC, which a test moves with `server.clock`. Needs `Feature.WALL_CLOCK`."""

    def schedule(self, task: Callable[[], object], *, delay: float = 0, every: float | None = None) -> Registration:
        """Run `task` on the main thread after `delay` seconds of game time, and on the next tick at the soonest."""

    def run_async(self, work: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        """Run `work` on a worker thread. Then give its result to `then` on the main thread."""

    def register_placeholder(self, name: str, resolve: Callable[[Player | None], object]) -> Registration:
        """Make `%name%` expand to `resolve(player)` for all the Python plugins of this host."""

    def expand_placeholders(self, text: str, player: Player | None = None) -> str:
        """Replace each registered `%name%` in `text`. The replacements are not expanded again."""

    def is_plugin_loaded(self, name: str) -> bool:
        """Whether the host runs a plugin of that name, in Python or not."""

    def identify(self, plugin: object) -> PluginInfo:
        """Return the name and data folder of a loaded Python plugin, given the object that was loaded.

        Any other object raises InvalidArgumentError.
        """

    def shutdown(self, reason: str) -> None:
        """Ask the server to stop."""

    def block_at(self, world: str, position: Position) -> BlockStateSnapshot:
        """Return the block at that position now, with all of its properties. Needs `Feature.BLOCKS`."""

    def set_block_at(self, world: str, position: Position, block: BlockSpec | str) -> None:
        """Replace a block. No event fires. Needs `Feature.BLOCKS`."""

    def location(self, player: Player) -> Location:
        """Return an online player's world, position and facing now. Needs `Feature.POSITIONS`."""

    def teleport(self, player: Player, to: Location | Point, *, world: str | None = None) -> None:
        """Move an online player to a `Location`, or to a point in `world`. Needs `Feature.POSITIONS`.

        With a point, the player keeps facing the same way, and without `world` stays in the same world.
        """

    def inventory(self, player: Player) -> list[ItemSnapshot]:
        """The stacks that an online player carries, in slot order. Slots 0 to 8 are the hotbar."""

    def give(self, player: Player, item: Item | str) -> bool:
        """Add all of `item` to an online player's inventory and return true, or add nothing if it does not fit."""

    def set_item(self, player: Player, slot: int, item: Item | str | None) -> None:
        """Fill or empty one of the slots 0 to 35 of an online player."""

    def open_menu(self, player: Player, menu: Menu) -> None:
        """Show `menu` to an online player, in place of any other. Each viewer gets items of their own."""

    def close_menu(self, player: Player) -> None:
        """Close the menu that `open_menu` opened, if it is still open."""


Plugin = Callable[[Platform], object]
