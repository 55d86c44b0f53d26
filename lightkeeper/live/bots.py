"""The bots facet: joining, leaving, and what the server sets or knows about a bot."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import fields
from uuid import UUID

from ..values.errors import (
    BotJoinDeniedError,
    BotJoinTimeoutError,
    InvalidArgumentError,
    LightkeeperError,
    ServerUnavailableError,
)
from ..values.geometry import Vec3
from ..values.items import InventorySnapshot, Item
from ..values.players import BotSpec, GameMode, PlayerSnapshot, offline_uuid
from ..wire.client import Client
from ..wire.versions import protocol_for
from . import decode
from .barrier import Batch
from .bot import Bot
from .launch import refuse_in_handler
from .link import Json
from .stage import Stage


def encode_item(item: Item) -> Json:
    mappings = {name: dict(given) for name in ("enchantments", "data") if (given := getattr(item, name)) is not None}
    return {field.name: getattr(item, field.name) for field in fields(item)} | mappings | {"amount": item.amount or 1}


class LiveBots:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._to_forget: list[str] = []
        stage.after_start.append(lambda: self.forget([]))

    def join(self, specs: Sequence[BotSpec], timeout: float | None = None) -> list[UUID]:
        stage = self._stage
        stage.launch.check()
        bots = [self._make(spec) for spec in specs]
        # The server may still be seeing off a bot of the same name that it kicked.
        self._see_off([spec.name for spec in specs if spec.name in stage.bots], forget=False)
        stage.ask(
            "bot.expect", bots=[{field.name: getattr(spec, field.name) for field in fields(spec)} for spec in specs]
        )
        try:
            self._log_in(bots, stage.settings.join_timeout if timeout is None else timeout)
        except BaseException:
            with suppress(ServerUnavailableError):
                self._see_off([bot.name for bot in bots], forget=False)
            raise
        return [offline_uuid(bot.name) for bot in bots]

    def remove(self, name: str) -> None:
        self._see_off([name], forget=False)

    def forget(self, names: Sequence[str]) -> None:
        self._to_forget += names
        self._see_off(self._to_forget, forget=True)
        if self._stage.launch.is_running():
            self._to_forget = []

    def is_online(self, name: str) -> bool:
        return name in self._stage.bots and self._stage.bots[name].online

    def together(self) -> AbstractContextManager[None]:
        self._stage.launch.check()
        return self._stage.barrier.together()

    def snapshot(self, name: str) -> PlayerSnapshot:
        return decode.player(self._ask(name, "bot.read"))

    def inventory(self, name: str) -> InventorySnapshot:
        return decode.inventory(self._ask(name, "bot.inventory"))

    def has_permission(self, name: str, node: str) -> bool:
        return bool(self._ask(name, "bot.has_permission", node=node))

    def give(self, name: str, item: Item, slot: int | None) -> None:
        words = f"is given {item.amount or 1} {item.material_key}"
        self._change(name, words, "bot.give", alive=True, item=encode_item(item), slot=slot)

    def teleport(self, name: str, world: str | None, to: Vec3, yaw: float | None, pitch: float | None) -> None:
        self._change(
            name, f"is teleported to {to}", "bot.teleport", alive=True, world=world, to=to, yaw=yaw, pitch=pitch
        )

    def set_permission(self, name: str, node: str, value: bool | None) -> None:
        self._change(name, f"has {node} set to {value}", "bot.set_permission", node=node, value=value)

    def set_op(self, name: str, op: bool) -> None:
        self._change(name, f"has op set to {op}", "bot.set_op", value=op)

    def set_game_mode(self, name: str, mode: GameMode) -> None:
        self._change(name, f"is put in {mode} mode", "bot.set_game_mode", mode=mode)

    def set_health(self, name: str, health: float) -> None:
        self._change(name, f"has its health set to {health:g}", "bot.set_health", alive=True, health=health)

    def _ask(self, name: str, op: str, /, **arguments: Json) -> Json:
        self._stage.online(name)
        return self._stage.ask(op, name=name, **arguments)

    def _change(self, name: str, words: str, op: str, /, *, alive: bool = False, **arguments: Json) -> None:
        self._stage.online(name, alive=alive)
        self._stage.timeline.add(name, words)
        self._stage.change(op, name=name, **arguments)

    def _make(self, spec: BotSpec) -> Bot:
        launch = self._stage.launch
        if any(bot.online and bot.name.lower() == spec.name.lower() for bot in self._stage.bots.values()):
            raise InvalidArgumentError(
                f"a bot named {spec.name!r} is online already. Remove it, or choose another name."
            )
        client = Client(
            protocol_for(launch.version),
            spec.name,
            host="127.0.0.1",
            port=launch.port,
            locale=spec.locale,
            hold_known_packs=self._stage.runtime.family == "minestom",
        )
        return Bot(client, launch.reactor, self._stage.timeline)

    def _log_in(self, bots: Sequence[Bot], seconds: float) -> None:
        stage = self._stage
        deadline = time.monotonic() + seconds
        for bot in bots:
            stage.timeline.add(bot.name, "logs in")
            try:
                bot.connect(stage.launch.port)
            except OSError as error:
                stage.ask("tick.now")  # If the server has died, that is the better report.
                raise LightkeeperError(f"{bot.name} cannot connect to port {stage.launch.port}: {error}") from None
            stage.bots[bot.name] = bot
        for bot in bots:
            self._await_spawn(bot, seconds, deadline)
        stage.barrier.flush(dict.fromkeys(bots, Batch(b"", "join")))

    def _await_spawn(self, bot: Bot, seconds: float, deadline: float) -> None:
        def ended() -> bool:
            return bot.moves > 0 or not bot.online

        if not self._stage.launch.wait_a_while(ended, deadline - time.monotonic(), f"the login of {bot.name}"):
            tick = self._stage.ask("tick.now")
            raise BotJoinTimeoutError(
                f"{bot.name} was still in the {bot.client.state.value} phase after {seconds:g} s, though the server"
                f" answers and is at tick {tick}. Look for a plugin that holds up the login."
            )
        if bot.fault:
            raise bot.fault
        if not bot.moves:
            self._stage.ask("tick.now")
            silent = f"it closed the connection in the {bot.client.state.value} phase"
            raise BotJoinDeniedError(bot.name, bot.farewell.text if bot.farewell else silent)

    def _see_off(self, names: Sequence[str], *, forget: bool) -> None:
        refuse_in_handler()
        stage = self._stage
        for name in names:
            if bot := stage.bots.pop(name, None):
                stage.timeline.add(name, "leaves")
                bot.disconnect()
        if names and stage.launch.is_running():
            watched = any(bot.online for bot in stage.bots.values())
            # At the end of a test, nobody is left to look at what a quit causes.
            (stage.change if watched or not forget else stage.ask)("bot.gone", names=list(names), forget=forget)
