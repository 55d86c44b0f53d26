"""The model of a server that the fake platform and the fake backend share."""

import json
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from logging import LogRecord
from pathlib import Path
from typing import NoReturn
from uuid import UUID

from lightkeeper.plugin.callbacks import Lifetime
from lightkeeper.plugin.events import BlockBroken, BlockPlaced, PlayerChatted, PlayerJoined
from lightkeeper.plugin.host import Profile
from lightkeeper.plugin.menus import ClickType, Menu
from lightkeeper.plugin.port import Feature
from lightkeeper.plugin.runtime import Runtime
from lightkeeper.plugin.text import Message
from lightkeeper.values.blocks import BlockSpec, BlockStateSnapshot
from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.errors import InvalidArgumentError, UnsupportedError
from lightkeeper.values.geometry import BlockPos
from lightkeeper.values.items import Button, Click, Item, ItemSnapshot
from lightkeeper.values.worlds import WorldSpec

from .flat_world import MAIN_WORLD, FlatWorld
from .materials import AIR, one_stack_of, stack_of, state_of
from .senders import FakeConsole, FakePlayer, snapshot_of
from .slots import Inventory, Window

KIND = "fake"


def unsupported(what: str) -> UnsupportedError:
    """The refusal of anything that is not modelled."""
    return UnsupportedError(KIND, what, "Run this test on a real server.")


def refusing(what: str) -> Callable[..., NoReturn]:
    """A method that raises `unsupported`."""

    def refuse(*arguments: object) -> NoReturn:
        raise unsupported(what)

    return refuse


@dataclass
class Avatar:
    """A player, and what the server keeps for them."""

    player: FakePlayer
    inventory: Inventory = field(default_factory=Inventory)
    window: Window | None = None
    action_bars: list[ChatComponentSnapshot] = field(default_factory=list)

    @property
    def profile(self) -> Profile:
        return Profile(self.player.name, self.player.unique_id)


class Game(ABC):
    """A `Host`, and the deeds of its players. A subclass says what the main thread is and where the log goes."""

    name = KIND

    def __init__(self) -> None:
        self.runtime = Runtime(self)
        self.console = FakeConsole()
        self.avatars: dict[UUID, Avatar] = {}
        self.worlds = {MAIN_WORLD: FlatWorld(WorldSpec(MAIN_WORLD))}
        self._tick = 0
        self._results: deque[Callable[[], object]] = deque()
        self.runtime.scheduler.deliver = self._results.append

    @abstractmethod
    def supports(self, feature: Feature) -> bool: ...
    @abstractmethod
    def is_main_thread(self) -> bool: ...
    @abstractmethod
    def log(self, record: LogRecord) -> None: ...
    @abstractmethod
    def report_failure(self, what: str, error: BaseException) -> None: ...
    @abstractmethod
    def data_folder(self, plugin: str) -> Path: ...
    @abstractmethod
    def has_plugin(self, name: str) -> bool: ...
    @abstractmethod
    def shutdown(self, reason: str) -> None: ...

    def add_command(self, name: str, permission: str | None) -> None:  # noqa: B027
        """`dispatch` asks the registry instead."""

    def remove_command(self, name: str) -> None:  # noqa: B027
        """`dispatch` asks the registry instead."""

    def current_tick(self) -> int:
        return self._tick

    def wake_at(self, tick: int) -> None:  # noqa: B027
        """`advance` asks the scheduler instead."""

    def online_players(self) -> list[Profile]:
        return [avatar.profile for avatar in list(self.avatars.values()) if avatar.player.is_online()]

    def is_online(self, player: Profile) -> bool:
        return (avatar := self.avatars.get(player.unique_id)) is not None and avatar.player.is_online()

    def send_message(self, to: Profile | None, message: Message) -> None:
        if to is None:
            self.console.send_message(*message)
        elif avatar := self.avatars.get(to.unique_id):
            avatar.player.send_message(*message)

    def has_permission(self, player: Profile, node: str) -> bool:
        return self.is_online(player) and self.avatars[player.unique_id].player.has_permission(node)

    def locale(self, player: Profile) -> str:
        return (self.avatars[player.unique_id].player if self.is_online(player) else self.console).locale()

    def run_command(self, sender: Profile | None, line: str) -> None:
        def run() -> None:
            if sender is None or self.is_online(sender):
                self.dispatch(sender, line)

        # The port does not promise that it has run when the call returns, so here it has not.
        self.runtime.scheduler.schedule(Lifetime(), run, 0, None)

    def action_bar(self, player: Profile, message: Message) -> None:
        if self.is_online(player):
            self.avatars[player.unique_id].action_bars.append(snapshot_of(message))

    def block_at(self, world: str, position: BlockPos) -> BlockStateSnapshot:
        return self.world(world).block_at(position)

    def set_block_at(self, world: str, position: BlockPos, block: BlockSpec) -> None:
        self.world(world).set_block_at(position, block)

    def inventory(self, player: Profile) -> list[ItemSnapshot]:
        return self.avatars[player.unique_id].inventory.items()

    def give(self, player: Profile, item: Item) -> bool:
        return self.avatars[player.unique_id].inventory.give(stack_of(item))

    def set_item(self, player: Profile, slot: int, item: Item | None) -> None:
        self.avatars[player.unique_id].inventory.stacks[slot] = None if item is None else one_stack_of(item)

    def open_menu(self, player: Profile, menu: Menu) -> None:
        avatar = self.avatars[player.unique_id]
        avatar.window = Window(menu, avatar.inventory)

    def close_menu(self, player: Profile) -> None:
        self.avatars[player.unique_id].window = None

    def world(self, name: str) -> FlatWorld:
        if name not in self.worlds:
            raise InvalidArgumentError(f"there is no world {name!r}. The worlds are: {', '.join(self.worlds)}")
        return self.worlds[name]

    def collect_results(self) -> None:
        """Schedule the `then` of each worker that has finished. Until this is called, none can win a race."""
        while self._results:
            self._results.popleft()()

    def advance(self, ticks: int, after_tasks: Callable[[], object] = lambda: None) -> None:
        """Let ticks pass, at no cost for those in which no task is due."""
        end = self._tick + ticks
        while (due := self.runtime.scheduler.next_due()) is not None and due <= end:
            self._tick = max(due, self._tick)
            self.runtime.scheduler.run_due()
            after_tasks()
        self._tick = end

    def join(self, avatar: Avatar) -> None:
        self.avatars[avatar.player.unique_id] = avatar
        avatar.player.online(True)
        self.runtime.fire(PlayerJoined(self.runtime.player(avatar.profile)))

    def quit(self, avatar: Avatar) -> None:
        avatar.player.online(False)
        avatar.window = None
        self.runtime.player_quit(avatar.profile)

    def dispatch(self, sender: Profile | None, line: str) -> bool:
        return self.runtime.commands.dispatch(self.runtime.sender(sender), line)

    def chat(self, avatar: Avatar, message: str) -> bool:
        allowed = self.runtime.fire(PlayerChatted(self.runtime.player(avatar.profile), message))
        if allowed:
            line = ChatComponentSnapshot(
                json.dumps({"translate": "chat.type.text", "with": [avatar.player.name, message]})
            )
            for reader in self.online_players():
                self.avatars[reader.unique_id].player.chat_components.append(line)
        return allowed

    def break_block(self, avatar: Avatar, world: str, position: BlockPos) -> bool:
        player = self.runtime.player(avatar.profile)
        allowed = self.runtime.fire(BlockBroken(player, world, position, self.block_at(world, position)))
        if allowed:
            self.set_block_at(world, position, BlockSpec(AIR))
        return allowed

    def place_block(self, avatar: Avatar, world: str, position: BlockPos, block: BlockSpec) -> bool:
        allowed = self.runtime.fire(BlockPlaced(self.runtime.player(avatar.profile), world, position, state_of(block)))
        if allowed:
            self.set_block_at(world, position, block)
        return allowed

    def window_of(self, avatar: Avatar, slots: Sequence[int] = ()) -> Window:
        """The open window, which must have these slots."""
        if avatar.window is None:
            raise InvalidArgumentError(f"{avatar.player.name} has no menu open")
        for slot in slots:
            avatar.window.locate(slot)
        return avatar.window

    def click(self, avatar: Avatar, click: Click) -> bool:
        window = self.window_of(avatar, [click.slot])
        allowed = self._may_move(avatar, click.slot, type_of(click))
        if allowed:
            window.click(click)
        return allowed

    def drag(self, avatar: Avatar, slots: Sequence[int], button: Button) -> None:
        window = self.window_of(avatar, slots)
        if self._may_move(avatar, min(slots), ClickType.DRAG):
            window.drag(slots, button)

    def dismiss_menu(self, avatar: Avatar) -> None:
        self.window_of(avatar)
        avatar.window = None
        self.runtime.menu_closed(avatar.profile)

    def _may_move(self, avatar: Avatar, slot: int, click: ClickType) -> bool:
        # A click whose handler has closed the menu, or opened another, moves nothing.
        window = avatar.window
        return self.runtime.menu_clicked(avatar.profile, slot, click) and avatar.window is window


def type_of(click: Click) -> ClickType:
    """What plugin code is told of a click. One that is not modelled is refused."""
    if click.hotbar_slot is not None:
        return ClickType.NUMBER_KEY
    if click.button in (Button.MIDDLE, Button.DOUBLE):
        raise unsupported(f"{click.button} clicks")
    if click.button in (Button.LEFT, Button.RIGHT):
        return ClickType(f"shift_{click.button}" if click.shift else click.button)
    return ClickType.DROP if click.button is Button.DROP else ClickType.OTHER
