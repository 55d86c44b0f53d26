"""The host of Python plugins on a live server. It answers by making requests of the agent."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from uuid import UUID

from ...plugin.adapter import Adapter
from ...plugin.host import Profile
from ...plugin.log_entries import error_snapshot, trace_of
from ...plugin.menus import Menu
from ...plugin.players import DEFAULT_LOCALE
from ...plugin.port import Feature
from ...plugin.text import Message
from ...values.blocks import BlockSpec, BlockStateSnapshot
from ...values.geometry import BlockPos
from ...values.items import Item, ItemSnapshot
from .. import decode
from ..bots import encode_item
from ..link import Json
from ..server import LiveServer
from ..stage import Stage
from . import calls
from .conversation import Conversation


class AgentHost(Adapter):
    """Lasts from the load of a first plugin to the unload of the last, or to the end of that server's process."""

    _server_routes_plugin_commands = True

    def __init__(self, stage: Stage, server: LiveServer, timeout: float | None) -> None:
        super().__init__(stage.launch.kind, *Feature)
        self.shutdown_reason: str | None = None
        self.job: Callable[[], object] = lambda: None
        """What `platform.enter` runs on the main thread. It may not raise."""
        self.conversation = Conversation(stage.launch, timeout, self._answer, self._state)
        self._ask = self.conversation.ask
        self._stage = stage
        self._server = server

    def is_main_thread(self) -> bool:
        return self.conversation.is_main_thread()

    def current_tick(self) -> int:
        return self.conversation.tick if self.is_main_thread() else int(self._ask("tick.now"))

    def wake_at(self, tick: int) -> None:
        if not self.is_main_thread():  # On the main thread, the call's return carries the due tick.
            self.conversation.tell("platform.wake", tick=tick)

    def log(self, record: logging.LogRecord) -> None:
        # What is left of an earlier test's plugin must not fail this one.
        if self.conversation.is_connected():
            self._stage.console.print(
                "\n".join((record.getMessage(), *trace_of(record))), record.name, record.levelname
            )
            if error := error_snapshot(record):
                self._server.add_error(error)

    def data_folder(self, plugin: str) -> Path:
        return self._server.plugin_data_directory(plugin)

    def has_plugin(self, name: str) -> bool:
        return any(plugin["name"] == name and plugin["is_enabled"] for plugin in self._ask("server.plugins"))

    def shutdown(self, reason: str) -> None:
        self.shutdown_reason = reason

    def online_players(self) -> list[Profile]:
        return [Profile(player["name"], UUID(player["uuid"])) for player in self._ask("platform.players")]

    def send_message(self, to: Profile | None, message: Message) -> None:
        self._ask_about(to, "platform.send", runs=list(map(asdict, message)))

    def has_permission(self, player: Profile, node: str) -> bool:
        return bool(self._ask_about(player, "platform.permits", node=node))

    def locale(self, player: Profile) -> str:
        return self._ask_about(player, "platform.locale") or DEFAULT_LOCALE

    def add_command(self, name: str, permission: str | None) -> None:
        self._ask("platform.add_command", name=name, permission=permission)

    def remove_command(self, name: str) -> None:
        self._ask("platform.remove_command", name=name)

    def run_host_command(self, sender: Profile | None, line: str) -> None:
        if sender is None:
            self._ask("server.command", command=line)
        else:
            self._ask_about(sender, "platform.run_command", line=line)

    def action_bar(self, player: Profile, message: Message) -> None:
        self._ask_about(player, "platform.action_bar", runs=list(map(asdict, message)))

    def block_at(self, world: str, position: BlockPos) -> BlockStateSnapshot:
        return BlockStateSnapshot(self._ask("block.read", world=world, pos=position))

    def set_block_at(self, world: str, position: BlockPos, block: BlockSpec) -> None:
        self._ask(
            "block.set", world=world, pos=position, material=block.material_key, properties=dict(block.properties)
        )

    def inventory(self, player: Profile) -> list[ItemSnapshot]:
        return list(decode.inventory(self._ask_about(player, "platform.inventory")).items)

    def give(self, player: Profile, item: Item) -> bool:
        return bool(self._ask_about(player, "platform.give", item=encode_item(item)))

    def set_item(self, player: Profile, slot: int, item: Item | None) -> None:
        self._ask_about(player, "platform.set_item", slot=slot, item=item and encode_item(item))

    def open_menu(self, player: Profile, menu: Menu) -> None:
        items = [encode_item(item) | {"slot": slot} for slot, item in menu.items.items()]
        self._ask_about(player, "platform.open_menu", title=menu.title, rows=menu.rows, items=items)

    def close_menu(self, player: Profile) -> None:
        self._ask_about(player, "platform.close_menu")

    def _ask_about(self, player: Profile | None, op: str, /, **arguments: Json) -> Json:
        return self._ask(op, player=player and {"name": player.name, "uuid": str(player.unique_id)}, **arguments)

    def _answer(self, call: Json) -> Json:
        try:
            return self.job() if call["kind"] == "enter" else calls.answer(self, call)
        except BaseException as error:  # Such as KeyboardInterrupt. The guard has caught ordinary exceptions.
            self.report_failure(f"the handler of a {call['kind']}", error)
            return None

    def _state(self) -> Mapping[str, Json]:
        return {"listening": calls.listening(self._plugin_services.bus), "due": self.next_due()}
