"""Python plugins on MCDReforged, which wraps a server and talks to it through its console."""

import re
import threading
import time
from collections.abc import Mapping
from logging import LogRecord
from pathlib import Path
from uuid import UUID

from mcdreforged.api.event import MCDRPluginEvents
from mcdreforged.api.rtext import RAction, RColor, RText, RTextList
from mcdreforged.api.types import Info, PluginServerInterface

from lightkeeper.plugin.adapter import Adapter
from lightkeeper.plugin.events import ConsoleLine
from lightkeeper.plugin.host import Profile
from lightkeeper.plugin.players import Location
from lightkeeper.plugin.port import Feature, Plugin
from lightkeeper.plugin.text import Message, Text, plain_text
from lightkeeper.values.arguments import whole
from lightkeeper.values.players import offline_uuid
from lightkeeper.values.server import TICKS_PER_SECOND

from .mcdr_console import ConsoleQueries

__all__ = ["install"]

_PREFIX = "!!"
_ADMIN, _OWNER = 3, 4
_UUID_LINE = re.compile(r"UUID of player (\S+) is ([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")

# MCDReforged keeps no list of players. These outlive a plugin, so that a reload forgets nobody.
_online: dict[str, Profile] = {}
_announced_ids: dict[str, UUID] = {}


def install(server: PluginServerInterface, plugin: Plugin, *, permissions: Mapping[str, int] | None = None) -> None:
    """Call this from an MCDReforged plugin's `on_load`. `plugin` unloads when that one does.

    `permissions` gives the least MCDReforged level, from 0 to 4, that has each node. Any other node needs 3, an admin.
    """
    levels = {
        node: whole(level, f"the permission level of {node}", least=0, most=_OWNER)
        for node, level in (permissions or {}).items()
    }
    _McdrAdapter(server, levels).start(plugin)


class _McdrAdapter(Adapter):
    """The main thread is MCDReforged's task executor. It cannot see the server's ticks, so the clock is real time."""

    def __init__(self, server: PluginServerInterface, levels: Mapping[str, int]) -> None:
        super().__init__("mcdreforged", Feature.ACTION_BARS, Feature.CONSOLE, Feature.POSITIONS, Feature.WALL_CLOCK)
        self._server = server
        self._levels = levels
        self._queries = ConsoleQueries(server)
        self._commands: set[str] = set()
        # Each plugin keeps its own, since the first to hear of a stop empties `_online`.
        self._present = set(_online)
        self._start = time.monotonic()
        self._timer_changed = threading.Event()
        self._ended = False

    def start(self, plugin: Plugin) -> None:
        unload = self.load(plugin)

        def end(server: object) -> None:
            self._ended = True
            self._timer_changed.set()
            unload()

        listen = self._server.register_event_listener
        listen(MCDRPluginEvents.PLUGIN_UNLOADED, end)
        listen(MCDRPluginEvents.GENERAL_INFO, lambda server, info: self._on_info(info))
        listen(MCDRPluginEvents.PLAYER_JOINED, lambda server, name, info: self.player_joined(self._add_player(name)))
        listen(MCDRPluginEvents.PLAYER_LEFT, lambda server, name: self._remove_players(name))
        listen(MCDRPluginEvents.SERVER_STOP, lambda server, code: self._remove_players(*sorted(self._present)))
        threading.Thread(target=self._run_timer, name="LightKeeper clock", daemon=True).start()

    def is_main_thread(self) -> bool:
        return self._server.is_on_executor_thread()

    def current_tick(self) -> int:
        return int((time.monotonic() - self._start) * TICKS_PER_SECOND)

    def wake_at(self, tick: int) -> None:
        self._timer_changed.set()

    def online_players(self) -> list[Profile]:
        return list(_online.values())

    def has_permission(self, player: Profile, node: str) -> bool:
        return self.is_online(player) and self._server.get_permission_level(player.name) >= self._levels.get(
            node, _ADMIN
        )

    def locale(self, player: Profile) -> str:
        return self._server.get_preference(player.name).language or super().locale(player)

    def send_message(self, to: Profile | None, message: Message) -> None:
        if to is None:
            self._server.logger.info(plain_text(message))
        elif self.is_online(to):
            self._server.tell(to.name, RTextList(*map(self._in_chat, message)))

    def action_bar(self, player: Profile, message: Message) -> None:
        if self.is_online(player):
            self._server.execute(f"title {player.name} actionbar {RTextList(*map(_colored, message)).to_json_str()}")

    def add_command(self, name: str, permission: str | None) -> None:
        self._commands.add(name)

    def remove_command(self, name: str) -> None:
        self._commands.remove(name)

    def run_host_command(self, sender: Profile | None, line: str) -> None:
        self._server.execute(line)

    def query_host_command(self, line: str) -> list[str]:
        return self._queries.ask(line)

    def player_location(self, player: Profile) -> Location:
        return self._queries.location(player.name)

    def teleport_player(self, player: Profile, to: Location) -> None:
        self._queries.teleport(player.name, to)

    def log(self, record: LogRecord) -> None:
        self._server.logger.log(record.levelno, "%s", record.getMessage(), exc_info=record.exc_info)

    def data_folder(self, plugin: str) -> Path:
        return Path(self._server.get_data_folder()).absolute()

    def has_plugin(self, name: str) -> bool:
        return name in self._server.get_plugin_list()

    def shutdown(self, reason: str) -> None:
        self._server.logger.info("Stopping the server: %s", reason)
        self._server.stop_exit()

    def _on_info(self, info: Info) -> None:
        line = info.content or ""
        if not info.is_user:
            if announced := _UUID_LINE.fullmatch(line):
                _announced_ids[announced[1]] = UUID(announced[2])
            self.fire(ConsoleLine(line))
            return
        # A player who joined before any plugin was loaded becomes known by speaking.
        sender = None if info.player is None else self._add_player(info.player)
        if line.startswith(_PREFIX) and self.dispatch(sender, line.removeprefix(_PREFIX)):
            info.cancel_send_to_server()
        elif sender:
            self.player_chatted(sender, line)

    def _add_player(self, name: str) -> Profile:
        self._present.add(name)
        _online[name] = _profile(name)
        return _online[name]

    def _remove_players(self, *names: str) -> None:
        for name in names:
            self._present.discard(name)
            _online.pop(name, None)
            self.player_quit(_profile(name))

    def _in_chat(self, run: Text) -> RText:
        text = _colored(run)
        if run.hover is not None:
            text.set_hover_text(run.hover)
        if run.click is None:
            return text
        line = run.click.removeprefix("/")
        if line.partition(" ")[0].lower() in self._commands:
            # Our commands are chat lines, which a client lets a click type but not send.
            return text.set_click_event(RAction.suggest_command, _PREFIX + line)
        return text.set_click_event(RAction.run_command, run.click)

    def _run_timer(self) -> None:
        while not self._ended:
            due = self.next_due()
            if due is not None and due <= self.current_tick():
                self._server.schedule_task(self.run_due, block=True)
            else:
                self._timer_changed.wait(
                    None if due is None else self._start + due / TICKS_PER_SECOND - time.monotonic()
                )
                self._timer_changed.clear()


def _profile(name: str) -> Profile:
    return Profile(name, _announced_ids.get(name) or offline_uuid(name))


def _colored(run: Text) -> RText:
    return RText(run.text, None if run.color is None else RColor.from_mc_value(run.color))
