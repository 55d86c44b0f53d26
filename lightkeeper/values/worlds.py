"""Worlds: what a test asks for, and what the server has."""

import re
from dataclasses import dataclass
from enum import StrEnum

from .arguments import whole
from .file_names import NOT_RESERVED, NOT_RESERVED_RULE
from .geometry import Vec3

WORLD_NAME = re.compile(NOT_RESERVED + r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,63}")
WORLD_NAME_RULE = "up to 64 letters, digits, dots, dashes and underscores" + NOT_RESERVED_RULE


class WorldType(StrEnum):
    """Whether a world is flat, or has the game's own terrain."""

    FLAT = "flat"
    NORMAL = "normal"


class Environment(StrEnum):
    """The kind of dimension that a world is."""

    NORMAL = "normal"
    NETHER = "nether"
    THE_END = "the_end"


class Weather(StrEnum):
    """A world's weather."""

    CLEAR = "clear"
    RAIN = "rain"
    THUNDER = "thunder"


@dataclass(frozen=True)
class WorldSpec:
    name: str
    world_type: WorldType = WorldType.FLAT
    environment: Environment = Environment.NORMAL
    seed: int = 0


@dataclass(frozen=True)
class WorldSnapshot:
    """A world as it was when read. `time` is the time of day, from 0 to 23,999."""

    name: str
    world_type: WorldType
    environment: Environment
    seed: int
    spawn: Vec3
    time: int
    weather: Weather


def world_seed(value: object) -> int:
    return whole(value, "a world's seed", least=-(2**63), most=2**63 - 1)


def time_of_day(value: object) -> int:
    return whole(value, "the time of day", least=0, most=23_999)
