"""The part of a `Platform` that differs from server to server. `Adapter` and `HostedPlatform` supply the rest."""

from abc import ABC, abstractmethod
from datetime import timedelta
from logging import LogRecord
from pathlib import Path
from typing import NamedTuple, NoReturn
from uuid import UUID

from lightkeeper.plugin.log_entries import failure_record
from lightkeeper.plugin.menus import Menu
from lightkeeper.plugin.players import DEFAULT_LOCALE, Location
from lightkeeper.plugin.port import Feature
from lightkeeper.plugin.text import Message
from lightkeeper.values.blocks import BlockSpec, BlockStateSnapshot
from lightkeeper.values.geometry import BlockPos
from lightkeeper.values.items import Item, ItemSnapshot


class Profile(NamedTuple):
    """A player's name and UUID. Wherever a `Profile | None` is expected, None is the console."""

    name: str
    unique_id: UUID


class Host(ABC):
    """What plugin code asks of a server. Every host implements it by subclassing `Adapter`.

    Arguments have been checked. Methods that change the server are called on the main thread only, and the others on
    any thread. A method that belongs to a `Feature` is called only if the host declares that feature.
    """

    name: str

    # What every host answers.

    @abstractmethod
    def supports(self, feature: Feature) -> bool:
        """Return whether this host declares `feature`."""

    @abstractmethod
    def is_main_thread(self) -> bool:
        """Return whether the caller is on the thread that loads plugins and passes events to them."""

    @abstractmethod
    def current_tick(self) -> int:
        """Return a count that rises by 20 in each second of game time."""

    @abstractmethod
    def online_players(self) -> list[Profile]:
        """Return everyone who is online. Add a player before `player_joined`, and remove one before `player_quit`."""

    @abstractmethod
    def has_permission(self, player: Profile, node: str) -> bool:
        """Return whether the player has the permission `node`. A player who has left has none."""

    @abstractmethod
    def send_message(self, to: Profile | None, message: Message) -> None:
        """Send a chat line to a player, or to the console if `to` is None. Do nothing if the player has left."""

    @abstractmethod
    def run_command(self, sender: Profile | None, line: str) -> None:
        """Run a command line that plugin code has issued, as a player or as the console. It has no slash."""

    @abstractmethod
    def query_command(self, line: str) -> list[str]:
        """Run a command line now, as the console, and return the lines of its reply."""

    @abstractmethod
    def log(self, record: LogRecord) -> None:
        """Write to the host's log. A plugin's exception arrives here too, as an error with its traceback."""

    @abstractmethod
    def data_folder(self, plugin: str) -> Path:
        """Return the folder in which the named plugin keeps its files. It need not exist yet."""

    @abstractmethod
    def shutdown(self, reason: str) -> None:
        """Stop the server, because a plugin asked for that."""

    # Defaults, which a host may override.

    def is_online(self, player: Profile) -> bool:
        """Return whether the player is among `online_players()`."""
        return any(each.unique_id == player.unique_id for each in self.online_players())

    def locale(self, player: Profile) -> str:
        """Return the player's language. The default is "en_us"."""
        return DEFAULT_LOCALE

    def has_plugin(self, name: str) -> bool:
        """Return whether the host runs a plugin of its own kind by that name. The default is False."""
        return False

    def report_failure(self, what: str, error: BaseException) -> None:
        """Report that the plugin code described by `what` raised `error`. The default passes it to `log`."""
        self.log(failure_record(what, error))

    def wake_at(self, tick: int) -> None:  # noqa: B027
        """Arrange to call `run_due` at that tick. A host that calls it on every tick need not override this."""

    def add_command(self, name: str, permission: str | None) -> None:  # noqa: B027
        """Start passing this command to `dispatch`. A host that passes every line need not override this."""

    def remove_command(self, name: str) -> None:  # noqa: B027
        """Stop passing a command to `dispatch`, because its plugin has cancelled it or has unloaded."""

    # Optional features.

    def action_bar(self, player: Profile, message: Message) -> None:
        """For `Feature.ACTION_BARS`: show a line above the hotbar. Do nothing if the player has left."""
        self.__missing("action_bar")

    def clock_offset(self) -> timedelta:
        """For `Feature.WALL_CLOCK`: how far this host's clock is ahead of the system's. Only a test's host needs it."""
        return timedelta()

    def block_at(self, world: str, position: BlockPos) -> BlockStateSnapshot:
        """For `Feature.BLOCKS`: read a block. Raise InvalidArgumentError for an unknown world."""
        self.__missing("block_at")

    def set_block_at(self, world: str, position: BlockPos, block: BlockSpec) -> None:
        """For `Feature.BLOCKS`: replace a block. Raise InvalidArgumentError for an unknown world or block."""
        self.__missing("set_block_at")

    def player_location(self, player: Profile) -> Location:
        """For `Feature.POSITIONS`: return where an online player is."""
        self.__missing("player_location")

    def teleport_player(self, player: Profile, to: Location) -> None:
        """For `Feature.POSITIONS`: move an online player. Raise InvalidArgumentError for an unknown world."""
        self.__missing("teleport_player")

    def query_host_command(self, line: str) -> list[str]:
        """For `Feature.CONSOLE`: run one of the server's own commands as the console, and return its reply's lines.

        A host with this feature also fires `ConsoleLine` for each line that the server prints.
        """
        self.__missing("query_host_command")

    def inventory(self, player: Profile) -> list[ItemSnapshot]:
        """For `Feature.INVENTORIES`: return the stacks that the player carries, in slot order."""
        self.__missing("inventory")

    def give(self, player: Profile, item: Item) -> bool:
        """For `Feature.INVENTORIES`: add all of the item and return True, or add nothing if it does not fit.

        An item with no amount is one item. Raise InvalidArgumentError for an unknown material.
        """
        self.__missing("give")

    def set_item(self, player: Profile, slot: int, item: Item | None) -> None:
        """For `Feature.INVENTORIES`: replace what is in a slot, or empty it if `item` is None."""
        self.__missing("set_item")

    def open_menu(self, player: Profile, menu: Menu) -> None:
        """For `Feature.MENUS`: open a new chest. Call `menu_clicked` and `menu_closed` when the player acts on it."""
        self.__missing("open_menu")

    def close_menu(self, player: Profile) -> None:
        """For `Feature.MENUS`: close the player's menu, without calling `menu_closed`."""
        self.__missing("close_menu")

    def __missing(self, method: str) -> NoReturn:
        raise NotImplementedError(f"{type(self).__name__} declares a feature that needs {method}(). Override it.")


LATER_FEATURES = {
    Feature.CONSOLE: ("query_host_command",),
    Feature.POSITIONS: ("player_location", "teleport_player"),
}
"""The methods without which a host lacks a feature that came after the first release."""


def has_feature(host: Host, feature: Feature) -> bool:
    """Return whether plugins may use a feature. A host that declares every `Feature` may be older than some of them."""
    methods = LATER_FEATURES.get(feature, ())
    implemented = all(getattr(getattr(host, name), "__func__", None) is not getattr(Host, name) for name in methods)
    return host.supports(feature) and implemented
