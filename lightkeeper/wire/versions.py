"""The protocol versions that bots speak. `tools/generate-tables.js` writes the tables."""

import json
from dataclasses import dataclass, field
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any

from lightkeeper.values.errors import UnsupportedError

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

    def sound(self, registry_id: int) -> str:
        """The key of a built-in sound. An id that the table lacks reads `unknown:<id>`."""
        names = _sounds(self.number)
        return f"minecraft:{names[registry_id]}" if 0 <= registry_id < len(names) else f"unknown:{registry_id}"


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
def _sounds(protocol: int) -> list[str]:
    table = _table("sounds")
    return [name for start, stop in table["slices"][str(protocol)] for name in table["names"][start:stop]]


@cache
def _table(name: str) -> Any:
    return json.loads((Path(__file__).parent / "tables" / f"{name}.json").read_bytes())
