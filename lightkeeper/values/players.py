"""Bots: how one joins, how it stands, and what came of its actions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from hashlib import md5
from uuid import UUID

from .comparisons import warn_the_caller
from .geometry import Vec3


def offline_uuid(name: str) -> UUID:
    """The UUID that a server in offline mode gives the player called `name`."""
    return UUID(bytes=md5(f"OfflinePlayer:{name}".encode(), usedforsecurity=False).digest(), version=3)


class GameMode(StrEnum):
    """A player's game mode."""

    SURVIVAL = "survival"
    CREATIVE = "creative"
    ADVENTURE = "adventure"
    SPECTATOR = "spectator"


@dataclass(frozen=True)
class BotSpec:
    """How a bot joins. All of it holds before plugins see the join. With no `world` or `at`, the server chooses."""

    name: str
    world: str | None = None
    at: Vec3 | None = None
    permissions: tuple[str, ...] = ()
    health: float | None = None
    vulnerable: bool = False
    locale: str = "en_us"
    op: bool = False
    channels: tuple[str, ...] = ()
    address: str | None = None
    """The loopback address to connect from."""
    second_login: bool = False

    @property
    def login(self) -> str:
        """The player's name. The gateway tells a second bot of one name apart by a suffix, as in `Robin#2`."""
        return self.name.partition("#")[0]


@dataclass(frozen=True)
class Effect:
    """A potion effect on a player. `amplifier` is 0 for level I. `ticks` are those left, or None if it is endless."""

    amplifier: int = 0
    ticks: int | None = None


@dataclass(frozen=True)
class StateChange:
    """What to set on a player. A field left at None stays as it is."""

    food_level: int | None = None
    saturation: float | None = None
    level: int | None = None
    level_progress: float | None = None
    can_fly: bool | None = None
    is_flying: bool | None = None
    velocity: Vec3 | None = None


@dataclass(frozen=True)
class PlayerSnapshot:
    """A player as the server had it when read.

    The fields from `food_level` on take no part in `==`.
    """

    name: str
    world: str
    position: Vec3
    yaw: float
    pitch: float
    health: float
    game_mode: GameMode
    locale: str
    is_op: bool
    is_sneaking: bool
    is_invulnerable: bool
    is_dead: bool
    # The game changes these by itself, so they take no part in ==.
    food_level: int = field(default=20, compare=False)
    """From 0 to 20."""
    saturation: float = field(default=5.0, compare=False)
    level: int = field(default=0, compare=False)
    """The experience level."""
    level_progress: float = field(default=0.0, compare=False)
    """How full the experience bar is, from 0 to 1."""
    effects: Mapping[str, Effect] = field(default_factory=dict, compare=False)
    """By key, such as `minecraft:speed`."""
    can_fly: bool = field(default=False, compare=False)
    is_flying: bool = field(default=False, compare=False)
    velocity: Vec3 = field(default=Vec3(0, 0, 0), compare=False)
    """In blocks a tick."""


@dataclass(frozen=True)
class HotbarSource:
    """The hotbar slot from which a bot places a block. If it `is_empty`, the bot is first given one there."""

    material_key: str
    slot: int
    is_empty: bool
    is_held: bool


@dataclass(frozen=True)
class InteractionResult:
    """Whether the server fired its event for an action, and whether a plugin cancelled it."""

    event_fired: bool
    cancelled: bool

    def __bool__(self) -> bool:
        if self.cancelled or not self.event_fired:
            warn_the_caller(f"{self} is true, as every result is. Use assert_that(result).is_not_cancelled().")
        return True


class DropResult(Enum):
    """How an attempt to drop the held item ended."""

    DROPPED = "dropped"
    CANCELLED = "cancelled"
    EMPTY_HAND = "empty_hand"

    def __bool__(self) -> bool:
        if self is not DropResult.DROPPED:
            warn_the_caller(f"{self} is true, as every result is. Compare it with DropResult.DROPPED.")
        return True
