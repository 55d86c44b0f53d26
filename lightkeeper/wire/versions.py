"""The protocol versions that bots speak. `tools/generate-tables.js` writes the tables."""

import json
from bisect import bisect_right
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from itertools import accumulate
from math import prod
from pathlib import Path
from typing import Any

from lightkeeper.values.errors import MalformedDataError, UnsupportedError

# The protocol numbers at which a layout that bots use changed.
V1_12_2, V1_21_5, V1_21_6, V1_21_9, V26_1, V26_2, V26_3 = 340, 770, 771, 773, 775, 776, 777


class State(Enum):
    """Each state of a connection numbers its packets afresh."""

    LOGIN = "login"
    CONFIGURATION = "configuration"
    PLAY = "play"
    CLOSED = "closed"


@dataclass(frozen=True)
class Protocol:
    """One version: the names of the packets that arrive, by id, and the ids of those that are sent, by name."""

    number: int
    releases: tuple[str, ...]
    clientbound: dict[State, list[str]] = field(repr=False, compare=False)
    serverbound: dict[State, dict[str, int]] = field(repr=False, compare=False)

    @property
    def legacy(self) -> bool:
        """Whether this is 1.12.2: no configuration state, JSON text, and channel names with no namespace."""
        return self.number == V1_12_2

    @property
    def has_ping_request(self) -> bool:
        return "ping_request" in self.serverbound[State.PLAY]

    @property
    def has_dialogs(self) -> bool:
        return "show_dialog" in self.clientbound[State.PLAY]

    def sound(self, registry_id: int) -> str:
        """The key of a built-in sound. An id that the table lacks reads `unknown:<id>`."""
        name = self.registry_entry("sounds", registry_id)
        return f"minecraft:{name}" if name else f"unknown:{registry_id}"

    def registry(self, name: str) -> list[str]:
        """The entries of one of the tables: sounds, entities, blocks, particles, arguments or metadata."""
        return _registry(name, self.number)

    def registry_entry(self, name: str, registry_id: int) -> str | None:
        entries = self.registry(name)
        return entries[registry_id] if 0 <= registry_id < len(entries) else None

    def block_state(self, state: int) -> str:
        """The block state of that number, with its properties in the order of their names. Not for 1.12.2."""
        starts = _first_states(self.number)
        if not 0 <= state < starts[-1]:
            raise MalformedDataError(f"protocol {self.number} has no block state {state}")
        index = bisect_right(starts, state) - 1
        name, *properties = self.registry("blocks")[index].split()
        rest, chosen = state - starts[index], []
        for each in reversed(properties):
            key, _, values = each.partition("=")
            rest, value = divmod(rest, values.count(",") + 1)
            chosen.append((key, values.split(",")[value]))
        listed = ",".join(f"{key}={value}" for key, value in sorted(chosen))
        return f"minecraft:{name}[{listed}]" if listed else f"minecraft:{name}"


def known_versions() -> list[str]:
    """Every Minecraft release that bots can join, oldest first."""
    return [release for table in _table("packets") for release in table["releases"]]


@cache
def protocol_for(minecraft_version: str) -> Protocol:
    """The protocol of a release such as "1.21.11", or UnsupportedError."""
    for table in _table("packets"):
        if minecraft_version in table["releases"]:
            names = {state: table.get(state.value, {"toClient": "", "toServer": ""}) for state in State}
            return Protocol(
                table["protocol"],
                tuple(table["releases"]),
                {state: names[state]["toClient"].split() for state in State},
                {state: {name: id for id, name in enumerate(names[state]["toServer"].split())} for state in State},
            )
    raise UnsupportedError(
        "live", f"bots on Minecraft {minecraft_version}", f"Use one of these: {', '.join(known_versions())}."
    )


@cache
def _registry(name: str, protocol: int) -> list[str]:
    table = _table(name)
    return [entry for start, stop in table["slices"][str(protocol)] for entry in table["names"][start:stop]]


@cache
def _first_states(protocol: int) -> list[int]:
    """The number of each block's first state, and last the number of states."""
    counts = (prod(each.count(",") + 1 for each in block.split()) for block in _registry("blocks", protocol))
    return [0, *accumulate(counts)]


@cache
def _table(name: str) -> Any:
    return json.loads((Path(__file__).parent / "tables" / f"{name}.json").read_bytes())
