"""The base of an adapter: what a host must answer, and what it tells the plugins."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from logging import LogRecord
from pathlib import Path
from typing import NoReturn

from lightkeeper.plugin import hosted
from lightkeeper.plugin.callbacks import Lifetime
from lightkeeper.plugin.events import Event, PlayerChatted, PlayerJoined
from lightkeeper.plugin.host import Profile
from lightkeeper.plugin.log_entries import failure_record
from lightkeeper.plugin.menus import ClickType, Menu
from lightkeeper.plugin.port import Feature, Player, Plugin
from lightkeeper.plugin.runtime import Runtime
from lightkeeper.plugin.senders import DEFAULT_LOCALE
from lightkeeper.plugin.text import Message
from lightkeeper.values.blocks import BlockSpec, BlockStateSnapshot
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.geometry import BlockPos
from lightkeeper.values.items import Item, ItemSnapshot


class Adapter(ABC):
    """Arguments arrive checked. Whatever changes the server is called on the main thread, and a question on any.

    Wherever a `Profile | None` stands, None is the console.
    """

    def __init__(self, name: str, *features: Feature) -> None:
        """`name` is the kind of host. Override the methods of each feature that you declare."""
        for feature in features:
            if not isinstance(feature, Feature):
                raise InvalidArgumentError(f"a feature must be one such as Feature.ACTION_BARS, not {feature!r}")
        self.name = name
        self.__features = frozenset(features)
        self.__runtime = Runtime(self)

    # What every host answers.

    @abstractmethod
    def is_main_thread(self) -> bool:
        """Whether the caller is the thread on which you load plugins and tell them of events."""

    @abstractmethod
    def current_tick(self) -> int:
        """A count that rises by 20 in each second of game time."""

    @abstractmethod
    def online_players(self) -> list[Profile]:
        """Everyone online. Add a player before `player_joined`, and remove one before `player_quit`."""

    @abstractmethod
    def has_permission(self, player: Profile, node: str) -> bool:
        """False for a player who has left."""

    @abstractmethod
    def send_message(self, to: Profile | None, message: Message) -> None:
        """Send a chat line, unless the player has left."""

    @abstractmethod
    def run_host_command(self, sender: Profile | None, line: str) -> None:
        """Run a line, with no slash, that is no Python plugin's command. Only PLAYER_COMMANDS sends a player."""

    @abstractmethod
    def log(self, record: LogRecord) -> None:
        """Write to the host's log. What a plugin raises arrives here too, as an error with its traceback."""

    @abstractmethod
    def data_folder(self, plugin: str) -> Path:
        """Where that plugin keeps its files. It need not exist yet."""

    @abstractmethod
    def shutdown(self, reason: str) -> None:
        """Stop the server."""

    # What a host may know better.

    def locale(self, player: Profile) -> str:
        """The player's language."""
        return DEFAULT_LOCALE

    def has_plugin(self, name: str) -> bool:
        """Whether the host runs a plugin of its own kind by that name."""
        return False

    def wake_at(self, tick: int) -> None:  # noqa: B027
        """A task is due then. A host that calls `run_due` on every tick has nothing to do."""

    def add_command(self, name: str, permission: str | None) -> None:  # noqa: B027
        """A plugin has this command now. A host that passes every line to `dispatch` has nothing to do."""

    def remove_command(self, name: str) -> None:  # noqa: B027
        """Undo `add_command`."""

    # Features. None of these is called unless it is declared.

    def action_bar(self, player: Profile, message: Message) -> None:
        """ACTION_BARS: show a line, unless the player has left."""
        self.__missing("action_bar")

    def block_at(self, world: str, position: BlockPos) -> BlockStateSnapshot:
        """BLOCKS: read a block. Raise InvalidArgumentError for an unknown world."""
        self.__missing("block_at")

    def set_block_at(self, world: str, position: BlockPos, block: BlockSpec) -> None:
        """BLOCKS: write a block. Raise InvalidArgumentError for an unknown world or block."""
        self.__missing("set_block_at")

    def inventory(self, player: Profile) -> list[ItemSnapshot]:
        """INVENTORIES: the stacks that the player carries."""
        self.__missing("inventory")

    def give(self, player: Profile, item: Item) -> bool:
        """INVENTORIES: add all of the item or none, and say which. An item with no amount is one item."""
        self.__missing("give")

    def set_item(self, player: Profile, slot: int, item: Item | None) -> None:
        """INVENTORIES: replace a slot."""
        self.__missing("set_item")

    def open_menu(self, player: Profile, menu: Menu) -> None:
        """MENUS: open a new chest. Pass its clicks to `menu_clicked`, and the player's closing to `menu_closed`."""
        self.__missing("open_menu")

    def close_menu(self, player: Profile) -> None:
        """MENUS: close it, without calling `menu_closed`."""
        self.__missing("close_menu")

    # What a host calls, on its main thread. Only `load` raises for a plugin's fault.

    def load(self, plugin: Plugin) -> Callable[[], None]:
        """Start a plugin, and return the function that unloads it."""
        return hosted.load(self.__runtime, plugin)

    def player_joined(self, player: Profile) -> None:
        self.fire(PlayerJoined(self.wrap(player)))

    def player_quit(self, player: Profile) -> None:
        self.__runtime.player_quit(player)

    def player_chatted(self, player: Profile, message: str) -> bool:
        """Whether the message may be sent on."""
        return self.fire(PlayerChatted(self.wrap(player), message))

    def menu_clicked(self, player: Profile, slot: int, click: ClickType) -> bool:
        """Whether items may move."""
        return self.__runtime.menu_clicked(player, slot, click)

    def menu_closed(self, player: Profile) -> None:
        self.__runtime.menu_closed(player)

    def fire(self, event: Event) -> bool:
        """Post any other event, such as BlockBroken, and say whether the deed may go ahead."""
        return self.__runtime.fire(event)

    def wrap(self, player: Profile) -> Player:
        """The player as plugins see one, for an event."""
        return self.__runtime.player(player)

    def dispatch(self, sender: Profile | None, line: str) -> bool:
        """Run a line that has no prefix, and say whether it was a Python plugin's command."""
        return self.__runtime.commands.dispatch(self.__runtime.sender(sender), line)

    def complete(self, sender: Profile | None, line: str) -> list[str]:
        """COMPLETION: the offers for the last argument of such a line."""
        return self.__runtime.commands.complete(self.__runtime.sender(sender), line)

    def run_due(self) -> None:
        """Run the tasks whose tick has come."""
        self.__runtime.scheduler.run_due()

    def next_due(self) -> int | None:
        """The tick of the first task that waits. Any thread may ask."""
        return self.__runtime.scheduler.next_due()

    # What follows from the rest.

    def supports(self, feature: Feature) -> bool:
        return feature in self.__features

    def is_online(self, player: Profile) -> bool:
        return any(each.unique_id == player.unique_id for each in self.online_players())

    def report_failure(self, what: str, error: BaseException) -> None:
        self.log(failure_record(what, error))

    def run_command(self, sender: Profile | None, line: str) -> None:
        def run() -> None:
            if not self.dispatch(sender, line):
                self.run_host_command(sender, line)

        self.__runtime.scheduler.schedule(Lifetime(), run, 0, None)

    def __missing(self, method: str) -> NoReturn:
        raise NotImplementedError(f"{type(self).__name__} declares a feature that needs {method}(). Override it.")
