"""The part of a platform that differs from server to server. `Runtime` and `HostedPlatform` supply the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from logging import LogRecord
    from pathlib import Path
    from uuid import UUID

    from lightkeeper.plugin.menus import Menu
    from lightkeeper.plugin.port import Feature
    from lightkeeper.plugin.text import Message
    from lightkeeper.values.blocks import BlockSpec, BlockStateSnapshot
    from lightkeeper.values.geometry import BlockPos
    from lightkeeper.values.items import Item, ItemSnapshot


class Profile(NamedTuple):
    """Who a player is. Wherever a `Profile | None` is expected, None is the console."""

    name: str
    unique_id: UUID


class Host(Protocol):
    """What an adapter implements.

    Arguments arrive checked. An item with no amount is one item. Methods that change the server are called on
    the main thread only, and the others on any. A method of a feature is never called unless `supports` declares it.
    """

    @property
    def name(self) -> str:
        """The kind of server."""

    def supports(self, feature: Feature) -> bool:
        """Whether this host has `feature`."""

    def is_main_thread(self) -> bool:
        """Whether the caller is the thread on which the adapter calls its `Runtime`."""

    def current_tick(self) -> int:
        """A count that rises by one each tick."""

    def wake_at(self, tick: int) -> None:
        """Call `Runtime.scheduler.run_due` at that tick. A host that calls it on every tick has nothing to do here."""

    def log(self, record: LogRecord) -> None:
        """Write to the server's log."""

    def report_failure(self, what: str, error: BaseException) -> None:
        """Make it known, with the traceback, that `what` raised `error`."""

    def data_folder(self, plugin: str) -> Path:
        """Where that plugin keeps its files. It need not exist yet."""

    def has_plugin(self, name: str) -> bool:
        """Whether the server runs a plugin of its own kind by that name."""

    def shutdown(self, reason: str) -> None:
        """Stop the server."""

    def online_players(self) -> list[Profile]:
        """Everyone online. That includes a player whose join is being posted, and not one whose quit is."""

    def is_online(self, player: Profile) -> bool:
        """Whether the player is among `online_players`."""

    def send_message(self, to: Profile | None, message: Message) -> None:
        """Send a chat line, unless the player has left."""

    def has_permission(self, player: Profile, node: str) -> bool:
        """False for a player who has left."""

    def locale(self, player: Profile) -> str:
        """The player's language, or "en_us"."""

    def add_command(self, name: str, permission: str | None) -> None:
        """From now on, pass this command to `Runtime.commands`."""

    def remove_command(self, name: str) -> None:
        """Undo `add_command`."""

    def run_command(self, sender: Profile | None, line: str) -> None:
        """Run a line, which has no slash. For a player, this belongs to PLAYER_COMMANDS."""

    def action_bar(self, player: Profile, message: Message) -> None:
        """ACTION_BARS: show a line, unless the player has left."""

    def block_at(self, world: str, position: BlockPos) -> BlockStateSnapshot:
        """BLOCKS: read a block. An unknown world raises InvalidArgumentError."""

    def set_block_at(self, world: str, position: BlockPos, block: BlockSpec) -> None:
        """BLOCKS: write a block. An unknown world or block raises InvalidArgumentError."""

    def inventory(self, player: Profile) -> list[ItemSnapshot]:
        """INVENTORIES: the stacks that the player carries."""

    def give(self, player: Profile, item: Item) -> bool:
        """INVENTORIES: add all of the item or none. An unknown material raises InvalidArgumentError."""

    def set_item(self, player: Profile, slot: int, item: Item | None) -> None:
        """INVENTORIES: replace a slot."""

    def open_menu(self, player: Profile, menu: Menu) -> None:
        """MENUS: open a new chest, and pass its clicks and its closing by the player to `Runtime`."""

    def close_menu(self, player: Profile) -> None:
        """MENUS: close it, without telling `Runtime`."""
