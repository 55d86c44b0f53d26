"""The host of Python plugins on a live server. It answers by making requests of the agent."""

import logging
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from ...plugin.adapter import Adapter
from ...plugin.console_lines import ConsoleLines
from ...plugin.host import Profile
from ...plugin.log_entries import error_snapshot, lines_of
from ...plugin.menus import Menu
from ...plugin.players import DEFAULT_LOCALE, Location
from ...plugin.port import Feature
from ...plugin.text import Message
from ...values.blocks import BlockSpec, BlockStateSnapshot
from ...values.chat import plain_text
from ...values.geometry import BlockPos, Vec3
from ...values.items import Item, ItemSnapshot
from ...values.known_names import Registry
from ...values.server import Severity
from .. import decode, encode
from ..protocol import Request, bots, platform, plugin_time, ticks, worlds
from ..protocol import server as server_ops
from ..server import LiveServer
from ..state import ServerState
from . import calls
from .conversation import Conversation


class AgentHost(Adapter):
    """Lasts from the load of a first plugin to the unload of the last, or to the end of that server's process."""

    _server_routes_plugin_commands = True

    def __init__(self, state: ServerState, server: LiveServer, timeout: float | None) -> None:
        super().__init__(state.process.kind, *Feature)
        self.shutdown_reason: str | None = None
        self.job: Callable[[], None] = lambda: None
        """What `platform.enter` runs on the main thread. It may not raise."""
        self.conversation = Conversation(state.process, timeout, self._answer, self._build_return)
        self._request = self.conversation.request
        self._state = state
        self._server = server
        self._dismissed: list[Profile] = []
        self.console_lines = ConsoleLines(self, state.console.read_from)
        self.console_lines.watch()

    def is_main_thread(self) -> bool:
        return self.conversation.is_main_thread()

    def current_tick(self) -> int:
        return self.conversation.tick if self.is_main_thread() else self._request(ticks.now())

    def clock_offset(self) -> timedelta:
        return timedelta(microseconds=self._request(plugin_time.offset()))  # It moves in each tick of a `skip_time`.

    def wake_at(self, tick: int) -> None:
        if not self.is_main_thread():  # On the main thread, the call's return carries the due tick.
            self.conversation.send(platform.wake(tick=tick))

    def log(self, record: logging.LogRecord) -> None:
        # What is left of an earlier test's plugin must not fail this one.
        if self.conversation.is_connected():
            lines = lines_of(record)
            self.console_lines.ignore(lines)
            if error := error_snapshot(record):
                self._server.add_error(error)
            try:
                self._state.console.append(lines)
            except OSError as failure:
                self._server.add_own_error(Severity.ERROR, f"cannot write to {self._state.console.file}: {failure}")

    def data_folder(self, plugin: str) -> Path:
        return self._server.plugin_data_directory(plugin)

    def has_plugin(self, name: str) -> bool:
        return any(plugin["name"] == name and plugin["is_enabled"] for plugin in self._request(server_ops.plugins()))

    def shutdown(self, reason: str) -> None:
        self.shutdown_reason = reason

    def online_players(self) -> list[Profile]:
        players = map(calls.profile, self._request(platform.players()))
        return [player for player in players if player not in self._dismissed]

    def dismiss_players(self) -> None:
        """Tell Python plugins that everyone has quit, before a stop. For Java plugins the players stay online."""
        for player in self.online_players():
            self._dismissed.append(player)
            self.player_quit(player)

    def send_message(self, to: Profile | None, message: Message) -> None:
        self._request(platform.send(player=_id(to) if to else None, runs=_runs(message)))

    def has_permission(self, player: Profile, node: str) -> bool:
        return self._request(platform.has_permission(player=_id(player), node=node))

    def locale(self, player: Profile) -> str:
        return self._request(platform.locale(player=_id(player))) or DEFAULT_LOCALE

    def add_command(self, name: str, permission: str | None) -> None:
        self._request(platform.add_command(name=name, permission=permission))

    def remove_command(self, name: str) -> None:
        self._request(platform.remove_command(name=name))
        self._state.known_names.pop(Registry.COMMAND, None)

    def run_host_command(self, sender: Profile | None, line: str) -> None:
        if sender is None:
            self._request(server_ops.run_command(command=line))
        else:
            self._request(platform.run_command(player=_id(sender), line=line))

    def action_bar(self, player: Profile, message: Message) -> None:
        self._request(platform.action_bar(player=_id(player), runs=_runs(message)))

    def block_at(self, world: str, position: BlockPos) -> BlockStateSnapshot:
        return BlockStateSnapshot(self._request(worlds.read_block(world=world, pos=position)))

    def set_block_at(self, world: str, position: BlockPos, block: BlockSpec) -> None:
        self._request(
            worlds.set_block(world=world, pos=position, material=block.material_key, properties=dict(block.properties))
        )

    def player_location(self, player: Profile) -> Location:
        found = self._request(bots.read(name=player.name))
        return Location(found["world"], Vec3(*found["position"]), found["yaw"], found["pitch"])

    def teleport_player(self, player: Profile, to: Location) -> None:
        self._request(bots.teleport(name=player.name, world=to.world, to=to.position, yaw=to.yaw, pitch=to.pitch))

    def query_host_command(self, line: str) -> list[str]:
        return [plain_text(each) for each in self._request(server_ops.run_command(command=line))["output"]]

    def inventory(self, player: Profile) -> list[ItemSnapshot]:
        return list(decode.inventory(self._request(platform.inventory(player=_id(player)))).items)

    def give(self, player: Profile, item: Item) -> bool:
        return self._request(platform.give(player=_id(player), item=encode.item(item)))

    def set_item(self, player: Profile, slot: int, item: Item | None) -> None:
        self._request(platform.set_item(player=_id(player), slot=slot, item=encode.item(item) if item else None))

    def open_menu(self, player: Profile, menu: Menu) -> None:
        items = [encode.item(item) | {"slot": slot} for slot, item in menu.items.items()]
        self._request(platform.open_menu(player=_id(player), title=menu.title, rows=menu.rows, items=items))

    def close_menu(self, player: Profile) -> None:
        self._request(platform.close_menu(player=_id(player)))

    def _answer(self, call: platform.Call) -> platform.CallResult:
        try:
            return self.job() if call["kind"] == "enter" else calls.answer(self, call)
        except BaseException as error:  # Such as KeyboardInterrupt. The guard has caught ordinary exceptions.
            self.report_failure(f"the handler of a {call['kind']}", error)
            return None

    def _build_return(self, call: platform.Call, result: platform.CallResult) -> Request[None]:
        listening = calls.listening(self._plugin_services.bus)
        return platform.return_from(call=call["call"], result=result, listening=listening, due=self.next_due())


def _id(player: Profile) -> platform.PlayerId:
    return {"name": player.name, "uuid": str(player.unique_id)}


def _runs(message: Message) -> list[platform.TextRun]:
    return [{"text": run.text, "color": run.color, "hover": run.hover, "click": run.click} for run in message]
