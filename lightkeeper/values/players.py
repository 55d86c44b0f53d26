"""Bots: how one joins, how it stands, and what came of its actions."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from hashlib import md5
from uuid import UUID

from .geometry import Vec3


def offline_uuid(name: str) -> UUID:
    """The UUID that a server in offline mode gives the player called `name`."""
    return UUID(bytes=md5(f"OfflinePlayer:{name}".encode(), usedforsecurity=False).digest(), version=3)


class GameMode(StrEnum):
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


@dataclass(frozen=True)
class PlayerSnapshot:
    """A player as the server had it when read."""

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


class DropResult(Enum):
    DROPPED = "dropped"
    CANCELLED = "cancelled"
    EMPTY_HAND = "empty_hand"
