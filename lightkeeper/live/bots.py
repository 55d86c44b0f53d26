"""The bots facet: joining, leaving, and what the server sets or knows about a bot."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from uuid import UUID

from ..values.errors import (
    InvalidArgumentError,
    ServerUnavailableError,
    UnsupportedError,
)
from ..values.geometry import Vec3
from ..values.items import InventorySnapshot, Item
from ..values.players import BotSpec, Effect, GameMode, PlayerSnapshot, StateChange
from ..wire.client import Client
from ..wire.versions import protocol_for
from . import decode, encode
from .bot import Bot
from .logins import log_in
from .protocol import Request, T, items
from .protocol import bots as bot_ops
from .server_process import refuse_in_handler
from .state import ServerState
from .view import LATE_DATA_TIMEOUT


class LiveBots:
    def __init__(self, state: ServerState) -> None:
        self._state = state
        self._to_forget: list[str] = []
        state.after_start.append(lambda: self.forget([]))

    def join(self, specs: Sequence[BotSpec], timeout: float | None = None) -> list[UUID]:
        state = self._state
        state.process.check()
        state.process.reactor.make_room(len(specs))
        bots = [self._make(spec) for spec in specs]
        # The server may still be disconnecting a bot of the same name that it kicked.
        self._disconnect([spec.name for spec in specs if spec.name in state.bots], forget=False)
        state.request(bot_ops.expect(bots=[encode.joining_bot(spec) for spec in specs]))
        try:
            log_in(state, bots, specs, state.settings.join_timeout if timeout is None else timeout)
            self._check_permissions(specs)
        except KeyboardInterrupt:  # The server may be what is stuck, so it is not waited for.
            self._hang_up([bot.name for bot in bots])
            raise
        except BaseException:
            with suppress(ServerUnavailableError):
                self._disconnect([bot.name for bot in bots], forget=False)
            raise
        return [bot.client.uuid for bot in bots]

    def remove(self, name: str) -> None:
        self._disconnect([name], forget=False)

    def forget(self, names: Sequence[str]) -> None:
        self._to_forget += names
        self._disconnect(self._to_forget, forget=True)
        if self._state.process.is_running():
            self._to_forget = []

    def is_online(self, name: str) -> bool:
        return name in self._state.bots and self._state.bots[name].online

    def together(self) -> AbstractContextManager[None]:
        self._state.process.check()
        return self._state.barrier.together()

    def snapshot(self, name: str) -> PlayerSnapshot:
        return decode.player(self._read(name, bot_ops.read(name=name)))

    def inventory(self, name: str) -> InventorySnapshot:
        return decode.inventory(self._read(name, items.inventory(name=name)))

    def has_permission(self, name: str, node: str) -> bool:
        return self._read(name, bot_ops.has_permission(name=name, node=node))

    def give(self, name: str, item: Item, slot: int | None) -> None:
        request = items.give(name=name, item=encode.item(item), slot=slot)
        self._change(name, request, alive=True)

    def teleport(self, name: str, world: str | None, to: Vec3, yaw: float | None, pitch: float | None) -> None:
        request = bot_ops.teleport(name=name, world=world, to=to, yaw=yaw, pitch=pitch)
        self._change(name, request, alive=True)

    def set_permission(self, name: str, node: str, value: bool | None) -> None:
        self._change_commands(name, bot_ops.set_permission(name=name, node=node, value=value))

    def set_op(self, name: str, op: bool) -> None:
        self._change_commands(name, bot_ops.set_op(name=name, value=op))

    def set_game_mode(self, name: str, mode: GameMode) -> None:
        self._change(name, bot_ops.set_game_mode(name=name, mode=mode))

    def set_health(self, name: str, health: float) -> None:
        self._change(name, bot_ops.set_health(name=name, health=health), alive=True)

    def set_state(self, name: str, change: StateChange) -> None:
        self._change(name, bot_ops.set_state(name=name, **vars(change)), alive=True)

    def set_effect(self, name: str, key: str, effect: Effect | None) -> None:
        amplifier, duration = (effect.amplifier, effect.ticks) if effect else (None, None)
        self._change(name, bot_ops.set_effect(name=name, effect=key, amplifier=amplifier, ticks=duration), alive=True)

    def _change_commands(self, name: str, request: Request[None]) -> None:
        """Make a change after which the agent has the commands sent again. Paper builds them on another thread."""
        bot = self._state.online(name)
        before = bot.client.view.command_trees
        self._change(name, request)
        if before:
            self._state.process.wait_up_to(
                lambda: bot.client.view.command_trees > before or not bot.online, LATE_DATA_TIMEOUT, "a bot's commands"
            )

    def _read(self, name: str, request: Request[T]) -> T:
        self._state.online(name)
        return self._state.request(request)

    def _change(self, name: str, request: Request[None], *, alive: bool = False) -> None:
        self._state.online(name, alive=alive)
        self._state.request_with_barrier(request)

    def _make(self, spec: BotSpec) -> Bot:
        process = self._state.process
        logins = (bot.client.name.lower() for bot in self._state.bots.values() if bot.online)
        if self.is_online(spec.name) or (not spec.second_login and spec.login.lower() in logins):
            raise InvalidArgumentError(
                f"a bot named {spec.login!r} is online already. Remove it, choose another name, or pass"
                " second_login=True to see what the server does with a second login."
            )
        client = Client(
            protocol_for(process.version),
            spec.login,
            host="127.0.0.1",
            port=process.port,
            locale=spec.locale,
            channels=spec.channels,
            hold_known_packs=self._state.runtime.family == "minestom",
        )
        return Bot(client, process.reactor, self._state.received, spec.name)

    def _check_permissions(self, specs: Sequence[BotSpec]) -> None:
        """Minestom has no permissions of its own, so a player class can answer without asking ours."""
        for spec in specs if self._state.runtime.family == "minestom" else ():
            for node in spec.permissions if self.is_online(spec.name) else ():
                if not self.has_permission(spec.name, node):
                    raise UnsupportedError(
                        "minestom",
                        f"giving {node} to {spec.name}, whose class has its own PermissionChecker",
                        "Grant it as that class expects, for example with a command.",
                    )

    def _hang_up(self, names: Sequence[str]) -> None:
        for name in names:
            if bot := self._state.bots.pop(name, None):
                bot.disconnect()
                self._state.screen_log.leave(name)

    def _disconnect(self, names: Sequence[str], *, forget: bool) -> None:
        refuse_in_handler()
        state = self._state
        self._hang_up(names)
        if names and state.process.is_running():
            has_bots = any(bot.online for bot in state.bots.values())
            # At the end of a test, nobody is left to look at what a quit causes.
            send = state.request_with_barrier if has_bots or not forget else state.request
            send(bot_ops.await_quit(names=list(names), forget=forget))
