"""What bots do on the fake server."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lightkeeper.plugin.registries import permits
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.geometry import BlockPos, Face
from lightkeeper.values.items import OUTSIDE, Button, Click, MenuSnapshot
from lightkeeper.values.players import HotbarSource, InteractionResult

from ..fake_host import refusing, unsupported
from . import building
from .host import FakeBot
from .server import FakeServer


class FakeActions:
    """See `ActionsPort`."""

    def __init__(self, server: FakeServer) -> None:
        self._server = server

    def chat(self, name: str, message: str) -> None:
        self._server.act(name, lambda bot: self._server.host.chat(bot, message))

    def execute_command(self, name: str, command: str) -> None:
        self._server.act(name, lambda bot: self._server.host.dispatch(bot.profile, command))

    def tab_complete(self, name: str, line: str) -> list[str]:
        profile = self._server.bot(name).profile
        host, typed = self._server.host, line.removeprefix("/")
        sender = host.wrap(profile)
        if " " in typed:
            return self._server.change(lambda: host.complete(profile, typed))
        offered = [
            command for command in host.services.commands.by_name.values() if permits(sender, command.permission)
        ]
        return sorted(f"/{command.name}" for command in offered if command.name.startswith(typed.lower()))

    def select_hotbar_slot(self, name: str, slot: int) -> None:
        def select(bot: FakeBot) -> None:
            bot.inventory.held_slot = slot

        self._server.act(name, select)

    def sneak(self, name: str, sneaking: bool) -> None:
        def crouch(bot: FakeBot) -> None:
            bot.state = replace(bot.state, is_sneaking=sneaking)

        self._server.act(name, crouch)

    def respawn(self, name: str) -> None:
        self._server.bot(name)
        raise InvalidArgumentError(f"{name} is not dead, so it cannot respawn")

    def place_block(self, name: str, source: HotbarSource, pos: BlockPos) -> InteractionResult | None:
        host = self._server.host
        view = building.aim(self._server.bot(name).state, pos, Face.DOWN)
        return self._server.act(name, lambda bot: building.place_block(host, bot, source, pos, view))

    def break_block(self, name: str, pos: BlockPos) -> InteractionResult | None:
        host = self._server.host
        view = building.aim(self._server.bot(name).state, pos, Face.UP)
        return self._server.act(name, lambda bot: building.break_block(host, bot, pos, view))

    walk_to = fall = refusing("bots that walk or fall")
    use_item = release_item = swap_hands = drop_main_hand_item = refusing("bots that use, swap or drop items")
    left_click_block = right_click_block = refusing("bots that click blocks")
    click_entity = entity_type = attack = refusing("entities")
    write_sign = refusing("text input")
    answer_dialog = refusing("dialogs")
    register_channel = send_plugin_message = refusing("plugin messages")
    send_packet = refusing("packets")


class FakeMenus:
    """See `MenusPort`. Inside `together()`, a click on a menu that an earlier one closed is lost, as on a server."""

    def __init__(self, server: FakeServer) -> None:
        self._server = server

    def snapshot(self, name: str) -> MenuSnapshot:
        window = self._server.bot(name).window
        return window.snapshot() if window else MenuSnapshot()

    def is_shown(self, name: str) -> bool:
        return self._server.bot(name).window is not None

    def click(self, name: str, click: Click) -> None:
        if click.slot == OUTSIDE:
            raise unsupported("clicks beside a menu")
        self._act(name, [click.slot], lambda bot: self._server.host.click(bot, click))

    def drag(self, name: str, slots: Sequence[int], button: Button) -> None:
        self._act(name, slots, lambda bot: self._server.host.drag(bot, slots, button))

    def close(self, name: str) -> None:
        self._act(name, [], lambda bot: self._server.host.dismiss_menu(bot))

    open_inventory = refusing("a player's own inventory screen")
    type_text = refusing("text input")
    select_trade = refusing("trading")

    def _act(self, name: str, slots: Sequence[int], action: Callable[[FakeBot], object]) -> None:
        bot = self._server.bot(name)
        window = self._server.host.window_of(bot, slots)
        self._server.act(name, lambda bot: bot.window is window and action(bot))
