"""The model of a server that the fake platform and the fake backend share."""

import json
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NoReturn
from uuid import UUID

from lightkeeper.plugin.adapter import Adapter
from lightkeeper.plugin.events import BlockBroken, BlockPlaced
from lightkeeper.plugin.host import Profile
from lightkeeper.plugin.menus import ClickType, Menu
from lightkeeper.plugin.players import Location
from lightkeeper.plugin.port import Feature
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
class ServerPlayer:
    """A player, and what the server keeps for them."""

    player: FakePlayer
    inventory: Inventory = field(default_factory=Inventory)
    window: Window | None = None
    location: Location | None = None
    """None stands for the main world's spawn."""
    action_bars: list[ChatComponentSnapshot] = field(default_factory=list)

    @property
    def profile(self) -> Profile:
        return Profile(self.player.name, self.player.unique_id)


class FakeHost(Adapter):
    """A server in memory, and the actions of its players. A subclass supplies the main thread and the log."""

    def __init__(self) -> None:
        super().__init__(KIND, *Feature)
        self.services = self._plugin_services
        self.console = FakeConsole()
        self.players: dict[UUID, ServerPlayer] = {}
        self.worlds = {MAIN_WORLD: FlatWorld(WorldSpec(MAIN_WORLD))}
        self._tick = 0
        self._results: deque[Callable[[], object]] = deque()
        self.services.scheduler.deliver = self._results.append

    def current_tick(self) -> int:
        return self._tick

    def online_players(self) -> list[Profile]:
        return [member.profile for member in list(self.players.values()) if member.player.is_online()]

    def is_online(self, player: Profile) -> bool:
        return (member := self.players.get(player.unique_id)) is not None and member.player.is_online()

    def send_message(self, to: Profile | None, message: Message) -> None:
        if to is None:
            self.console.send_message(*message)
        elif member := self.players.get(to.unique_id):
            member.player.send_message(*message)

    def has_permission(self, player: Profile, node: str) -> bool:
        return self.is_online(player) and self.players[player.unique_id].player.has_permission(node)

    def locale(self, player: Profile) -> str:
        return (self.players[player.unique_id].player if self.is_online(player) else self.console).locale()

    def run_host_command(self, sender: Profile | None, line: str) -> None:
        """The fake has no commands of its own."""

    def action_bar(self, player: Profile, message: Message) -> None:
        if self.is_online(player):
            self.players[player.unique_id].action_bars.append(snapshot_of(message))

    def block_at(self, world: str, position: BlockPos) -> BlockStateSnapshot:
        return self.world(world).block_at(position)

    def set_block_at(self, world: str, position: BlockPos, block: BlockSpec) -> None:
        self.world(world).set_block_at(position, block)

    def player_location(self, player: Profile) -> Location:
        return self.players[player.unique_id].location or Location(MAIN_WORLD, self.world(MAIN_WORLD).state.spawn)

    def teleport_player(self, player: Profile, to: Location) -> None:
        self.world(to.world)
        self.players[player.unique_id].location = to

    def inventory(self, player: Profile) -> list[ItemSnapshot]:
        return self.players[player.unique_id].inventory.items()

    def give(self, player: Profile, item: Item) -> bool:
        return self.players[player.unique_id].inventory.give(stack_of(item))

    def set_item(self, player: Profile, slot: int, item: Item | None) -> None:
        self.players[player.unique_id].inventory.stacks[slot] = None if item is None else one_stack_of(item)

    def open_menu(self, player: Profile, menu: Menu) -> None:
        member = self.players[player.unique_id]
        member.window = Window(menu, member.inventory)

    def close_menu(self, player: Profile) -> None:
        self.players[player.unique_id].window = None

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
        while (due := self.next_due()) is not None and due <= end:
            self._tick = max(due, self._tick)
            self.run_due()
            after_tasks()
        self._tick = end

    def admit(self, member: ServerPlayer) -> None:
        """Put a player online, and tell no plugin."""
        self.players[member.player.unique_id] = member
        member.player.online(True)

    def join(self, member: ServerPlayer) -> None:
        self.admit(member)
        self.player_joined(member.profile)

    def quit(self, member: ServerPlayer) -> None:
        member.player.online(False)
        member.window = None
        self.player_quit(member.profile)

    def chat(self, member: ServerPlayer, message: str) -> bool:
        allowed = self.player_chatted(member.profile, message)
        if allowed:
            line = ChatComponentSnapshot(
                json.dumps({"translate": "chat.type.text", "with": [member.player.name, message]})
            )
            for reader in self.online_players():
                self.players[reader.unique_id].player.chat_components.append(line)
        return allowed

    def break_block(self, member: ServerPlayer, world: str, position: BlockPos) -> bool:
        player = self.wrap(member.profile)
        allowed = self.fire(BlockBroken(player, world, position, self.block_at(world, position)))
        if allowed:
            self.set_block_at(world, position, BlockSpec(AIR))
        return allowed

    def place_block(self, member: ServerPlayer, world: str, position: BlockPos, block: BlockSpec) -> bool:
        allowed = self.fire(BlockPlaced(self.wrap(member.profile), world, position, state_of(block)))
        if allowed:
            self.set_block_at(world, position, block)
        return allowed

    def window_of(self, member: ServerPlayer, slots: Sequence[int] = ()) -> Window:
        """The open window, which must have these slots."""
        if member.window is None:
            raise InvalidArgumentError(f"{member.player.name} has no menu open")
        for slot in slots:
            member.window.locate(slot)
        return member.window

    def click(self, member: ServerPlayer, click: Click) -> bool:
        window = self.window_of(member, [click.slot])
        allowed = self._may_move(member, click.slot, type_of(click))
        if allowed:
            window.click(click)
        return allowed

    def drag(self, member: ServerPlayer, slots: Sequence[int], button: Button) -> None:
        window = self.window_of(member, slots)
        if self._may_move(member, min(slots), ClickType.DRAG):
            window.drag(slots, button)

    def dismiss_menu(self, member: ServerPlayer) -> None:
        self.window_of(member)
        member.window = None
        self.menu_closed(member.profile)

    def _may_move(self, member: ServerPlayer, slot: int, click: ClickType) -> bool:
        # A click whose handler has closed the menu, or opened another, moves nothing.
        window = member.window
        return self.menu_clicked(member.profile, slot, click) and member.window is window


def type_of(click: Click) -> ClickType:
    """What plugin code is told of a click. One that is not modelled is refused."""
    if click.hotbar_slot is not None:
        return ClickType.NUMBER_KEY
    if click.button in (Button.MIDDLE, Button.DOUBLE):
        raise unsupported(f"{click.button} clicks")
    if click.button in (Button.LEFT, Button.RIGHT):
        return ClickType(f"shift_{click.button}" if click.shift else click.button)
    return ClickType.DROP if click.button is Button.DROP else ClickType.OTHER
