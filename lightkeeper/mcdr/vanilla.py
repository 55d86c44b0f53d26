"""Vanilla's commands and their replies, carried out on a server that has none: the fake or Minestom."""

import json
import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from ..gateway import Gateway
from ..values import arguments
from ..values.errors import UnsupportedError
from ..values.geometry import Vec3
from ..values.items import Item
from ..values.players import Effect, GameMode
from ..values.server import TICKS_PER_SECOND
from ..values.worlds import Environment
from . import entity_data

_MAX_PLAYERS = 20
_DEFAULT_EFFECT_SECONDS = 30
_DIMENSIONS = {Environment.NETHER: "minecraft:the_nether", Environment.THE_END: "minecraft:the_end"}
_NAME = r"\w{1,16}"
_TARGETS = rf"({_NAME}|@[aps]|@[ap]\[name=\"?{_NAME}\"?(?:, ?limit=1)?]|@[ap]\[limit=1, ?name=\"?{_NAME}\"?])"
_COORDINATE = r"(~|~?-?(?:\d+\.?\d*|\.\d+))"
_KEY = r"([a-z0-9_]+(?::[a-z0-9_]+)?)"


class UnknownCommand(Exception):
    """The line is none of the forms that are modelled here."""


class _Refusal(Exception):
    """Vanilla would refuse the command with this line."""


@dataclass(frozen=True)
class _Source:
    name: str
    player: str | None = None
    at: str | None = None
    """The player whose position and world the command runs at."""
    world: str | None = None


_forms: list[tuple[re.Pattern[str], Callable[..., list[str]]]] = []


def _command(form: str) -> Callable[[Callable[..., list[str]]], Callable[..., list[str]]]:
    def register(run: Callable[..., list[str]]) -> Callable[..., list[str]]:
        _forms.append((re.compile(form), run))
        return run

    return register


class VanillaCommands:
    """Each command takes its source and the groups of its form, and returns the lines of its reply."""

    def __init__(self, gateway: Gateway, players: Mapping[str, UUID]) -> None:
        self._gateway = gateway
        self._players = players
        self._saves_automatically = True

    def run(self, command: str, source: str) -> list[str]:
        """Carry out a command of `source`, "Server" or "Rcon", and return its reply. Raises UnknownCommand."""
        return self._run(_Source(source), command)

    def _run(self, source: _Source, command: str) -> list[str]:
        for form, run in _forms:
            if found := form.fullmatch(command.removeprefix("minecraft:")):
                try:
                    return run(self, source, *found.groups())
                except _Refusal as refusal:
                    return [str(refusal)]
        raise UnknownCommand

    @_command(rf"execute (as|at) {_TARGETS} (.+)")
    def _execute_for(self, source: _Source, how: str, targets: str, rest: str) -> list[str]:
        sources = [
            replace(source, name=name, player=name) if how == "as" else replace(source, at=name, world=None)
            for name in self._find(source, targets)
        ]
        _check_form(rest)
        lines = [line for each in sources for line in self._run(each, _continued(rest))]
        # After `as` or `at`, the game prints no failure, and a player's feedback still goes to the console.
        return [line for line in lines if line not in ("No player was found", "No entity was found")]

    @_command(rf"execute in {_KEY} (.+)")
    def _execute_in(self, source: _Source, dimension: str, rest: str) -> list[str]:
        key = dimension if ":" in dimension else f"minecraft:{dimension}"
        world = next((name for name in self._gateway.worlds.names() if self._dimension(name) == key), None)
        if world is None:
            raise _Refusal(f"Unknown dimension '{key}'")
        return self._run(replace(source, world=world), _continued(rest))

    @_command(rf"tellraw {_TARGETS} (.+)")
    def _tellraw(self, source: _Source, targets: str, component: str) -> list[str]:
        self._gateway.console.show(self._some(source, targets), "chat", _json(component))
        return []

    @_command(rf"title {_TARGETS} (title|subtitle|actionbar) (.+)")
    def _title(self, source: _Source, targets: str, place: Any, component: str) -> list[str]:
        names = self._some(source, targets)
        self._gateway.console.show(names, place, _json(component))
        return [f"Showing new {'actionbar title' if place == 'actionbar' else place} for {_count(names, 'players')}"]

    @_command(rf"title {_TARGETS} times \d+[tsd]? \d+[tsd]? \d+[tsd]?")
    def _title_times(self, source: _Source, targets: str) -> list[str]:
        return [f"Changed title display times for {_count(self._some(source, targets), 'players')}"]

    @_command(r"say (.+)")
    def _say(self, source: _Source, message: str) -> list[str]:
        self._translate(list(self._players), "chat.type.announcement", source.name, message)
        return [f"[Not Secure] [{source.name}] {message}"]

    @_command(rf"(?:tell|msg|w) {_TARGETS} (.+)")
    def _tell(self, source: _Source, targets: str, message: str) -> list[str]:
        names = self._some(source, targets)
        self._translate(names, "commands.message.display.incoming", source.name, message)
        return [f"You whisper to {name}: {message}" for name in names]

    @_command(r"list( uuids)?")
    def _list(self, source: _Source, with_ids: str | None) -> list[str]:
        names = [f"{name} ({unique_id})" if with_ids else name for name, unique_id in self._players.items()]
        return [
            f"There are {len(names)} of a max of {max(_MAX_PLAYERS, len(names))} players online: {', '.join(names)}"
        ]

    @_command(rf"data get entity (?!@a |@a$){_TARGETS}(?: (\S+))?")
    def _data(self, source: _Source, target: str, path: str | None) -> list[str]:
        if path and not entity_data.is_modelled(path):
            raise UnknownCommand
        (name,) = self._some(source, target, "entity")
        player, inventory = self._gateway.bots.snapshot(name), self._gateway.bots.inventory(name)
        data = entity_data.player_data(player, self._players[name], self._dimension(player.world), inventory)
        tag = entity_data.find(data, path or "")
        if tag is None:
            raise _Refusal(f"Found no elements matching {path}")
        return [f"{name} has the following entity data: {entity_data.snbt(tag)}"]

    @_command(r"save-all(?: flush)?")
    def _save(self, source: _Source) -> list[str]:
        self._gateway.console.save()
        return ["Saving the game (this may take a moment!)", "Saved the game"]

    @_command(r"save-(on|off)")
    def _autosave(self, source: _Source, state: str) -> list[str]:
        if self._saves_automatically == (state == "on"):
            raise _Refusal(f"Saving is already turned {state}")
        self._saves_automatically = state == "on"
        return [f"Automatic saving is now {'enabled' if state == 'on' else 'disabled'}"]

    @_command(r"seed")
    def _seed(self, source: _Source) -> list[str]:
        return [f"Seed: [{self._gateway.worlds.snapshot(self._main_world()).seed}]"]

    @_command(rf"(?:tp|teleport) (?:{_TARGETS} )?{_COORDINATE} {_COORDINATE} {_COORDINATE}(?: (-?[\d.]+) (-?[\d.]+))?")
    def _teleport(self, source: _Source, targets: str | None, *numbers: str) -> list[str]:
        names = self._some(source, targets or "@s", "entity")
        anchor = self._gateway.bots.snapshot(source.at) if source.at else None
        world = source.world or (anchor.world if anchor else self._main_world())
        origin = anchor.position if anchor else self._gateway.worlds.snapshot(world).spawn
        to = Vec3(*map(_coordinate, numbers, origin, (0.5, 0, 0.5)))
        yaw, pitch = (float(each) if each else None for each in numbers[3:])
        for name in names:
            self._gateway.bots.teleport(name, world, to, yaw, pitch)
        return [f"Teleported {_count(names, 'entities')} to {to.x:f}, {to.y:f}, {to.z:f}"]

    @_command(rf"(?:tp|teleport) {_TARGETS} (?!@a$){_TARGETS}")
    def _teleport_to(self, source: _Source, targets: str, destination: str) -> list[str]:
        names = self._some(source, targets, "entity")
        there = self._gateway.bots.snapshot(self._some(source, destination, "entity")[0])
        for name in names:
            self._gateway.bots.teleport(name, there.world, there.position, there.yaw, there.pitch)
        return [f"Teleported {_count(names, 'entities')} to {there.name}"]

    @_command(rf"gamemode (survival|creative|adventure|spectator) {_TARGETS}")
    def _game_mode(self, source: _Source, mode: str, targets: str) -> list[str]:
        bots = self._gateway.bots
        names = [name for name in self._some(source, targets) if bots.snapshot(name).game_mode != GameMode(mode)]
        for name in names:
            bots.set_game_mode(name, GameMode(mode))
        return [f"Set {name}'s game mode to {mode.title()} Mode" for name in names]

    @_command(rf"give {_TARGETS} {_KEY}(?: ([1-9]\d*))?")
    def _give(self, source: _Source, targets: str, material: str, amount: str | None) -> list[str]:
        names = self._some(source, targets)
        for name in names:
            self._gateway.bots.give(name, Item(material, int(amount or 1)), None)
        return [f"Gave {amount or 1} [{_display_name(material)}] to {_count(names, 'players')}"]

    @_command(rf"effect give {_TARGETS} {_KEY}(?: ([1-9]\d*|infinite)(?: (\d+)(?: (?:true|false))?)?)?")
    def _effect(
        self, source: _Source, targets: str, name: str, seconds: str | None, amplifier: str | None
    ) -> list[str]:
        players = self._some(source, targets, "entity")
        ticks = None if seconds == "infinite" else int(seconds or _DEFAULT_EFFECT_SECONDS) * TICKS_PER_SECOND
        with suppress(UnsupportedError):  # The fake has no effects.
            for player in players:
                self._gateway.bots.set_effect(
                    player, arguments.key(name), Effect(amplifier=int(amplifier or 0), ticks=ticks)
                )
        return [f"Applied effect {_display_name(name)} to {_count(players, 'targets')}"]

    @_command(rf"(op|deop) ({_NAME})")
    def _operator(self, source: _Source, verb: str, target: str) -> list[str]:
        names, op = self._find(source, target), verb == "op"
        if not names:
            raise UnknownCommand  # Vanilla would look the player up.
        if self._gateway.bots.snapshot(names[0]).is_op == op:
            raise _Refusal(f"Nothing changed. The player {'already is' if op else 'is not'} an operator")
        self._gateway.bots.set_op(names[0], op)
        return [f"Made {names[0]} {'a' if op else 'no longer a'} server operator"]

    @_command(rf"kick {_TARGETS}(?: (.+))?")
    def _kick(self, source: _Source, targets: str, reason: str | None) -> list[str]:
        names, reason = self._some(source, targets), reason or "Kicked by an operator"
        for name in names:
            self._gateway.console.kick(name, reason)
        return [f"Kicked {name}: {reason}" for name in names]

    def _find(self, source: _Source, targets: str) -> list[str]:
        if targets == "@a":
            return list(self._players)
        if targets == "@s":
            return [source.player] if source.player else []
        if targets == "@p":
            return [source.at] if source.at else self._nearest_to_spawn()
        named = re.search(rf'name="?({_NAME})', targets)
        return [name for name in self._players if (name == named[1] if named else name.lower() == targets.lower())]

    def _nearest_to_spawn(self) -> list[str]:
        names = list(self._players)
        if len(names) > 1:
            spawn = self._gateway.worlds.snapshot(self._main_world()).spawn
            names.sort(key=lambda name: math.dist(self._gateway.bots.snapshot(name).position, spawn))
        return names[:1]

    def _some(self, source: _Source, targets: str, kind: str = "player") -> list[str]:
        if names := self._find(source, targets):
            return names
        raise _Refusal(f"No {kind} was found")

    def _translate(self, names: list[str], key: str, *parts: str) -> None:
        self._gateway.console.show(names, "chat", json.dumps({"translate": key, "with": parts}))

    def _main_world(self) -> str:
        return self._gateway.worlds.names()[0]

    def _dimension(self, world: str) -> str:
        if world == self._main_world():
            return "minecraft:overworld"
        return _DIMENSIONS.get(self._gateway.worlds.snapshot(world).environment, f"minecraft:{world.lower()}")


def _continued(rest: str) -> str:
    return rest.removeprefix("run ") if rest.startswith("run ") else f"execute {rest}"


def _check_form(rest: str) -> None:
    """Refuse the rest of an `execute` even if it would run for nobody."""
    if not any(form.fullmatch(_continued(rest).removeprefix("minecraft:")) for form, _ in _forms):
        raise UnknownCommand


def _json(component: str) -> str:
    try:
        parsed = json.loads(component)
    except ValueError:
        raise UnknownCommand from None
    if not parsed and parsed != "":
        raise UnknownCommand
    return component


def _coordinate(word: str, origin: float, centring: float) -> float:
    if word.startswith("~"):
        return origin + float(word[1:] or 0)
    return float(word) + (0 if "." in word else centring)


def _count(names: list[str], plural: str) -> str:
    return names[0] if len(names) == 1 else f"{len(names)} {plural}"


def _display_name(key: str) -> str:
    return key.rpartition(":")[2].replace("_", " ").title()
