"""A bot's joining and leaving, and its state on the server."""

from typing import TypedDict

from ...values.geometry import Vec3
from ...values.players import GameMode
from . import operation


class JoiningBot(TypedDict):
    """Operations know the bot by `name`. That is its `login`, with a suffix if it is a second bot of one login."""

    name: str
    login: str
    op: bool
    world: str | None
    at: Vec3 | None
    permissions: list[str]
    health: float | None
    vulnerable: bool


class EffectInfo(TypedDict):
    amplifier: int
    ticks: int | None


class StateInfo(TypedDict):
    """`velocity` is in blocks a tick."""

    food_level: int
    saturation: float
    level: int
    level_progress: float
    effects: dict[str, EffectInfo]
    can_fly: bool
    is_flying: bool
    velocity: list[float]


class PlayerInfo(TypedDict):
    name: str
    world: str
    position: list[float]
    yaw: float
    pitch: float
    health: float
    game_mode: str
    locale: str
    is_op: bool
    is_sneaking: bool
    is_invulnerable: bool
    is_dead: bool
    state: StateInfo


@operation("bot.expect")
def expect(*, bots: list[JoiningBot]) -> None:
    """Say how to set up the bots that are about to log in."""


@operation("bot.gone")
def await_quit(*, names: list[str], forget: bool) -> None:
    """Reply once the server has handled their leaving. With `forget`, also delete their saved data and op status."""


@operation("bot.read")
def read(*, name: str) -> PlayerInfo:
    """The bot's state."""


@operation("bot.teleport")
def teleport(*, name: str, world: str | None, to: Vec3, yaw: float | None, pitch: float | None) -> None:
    """Teleport the bot. What is null stays as it is."""


@operation("bot.has_permission")
def has_permission(*, name: str, node: str) -> bool:
    """Whether the server grants the bot a permission."""


@operation("bot.set_permission")
def set_permission(*, name: str, node: str, value: bool | None) -> None:
    """Grant or deny a permission. Null unsets it."""


@operation("bot.set_op")
def set_op(*, name: str, value: bool) -> None:
    """Give or take operator status."""


@operation("bot.set_game_mode")
def set_game_mode(*, name: str, mode: GameMode) -> None:
    """Set the game mode. Refused if a plugin cancels the change."""


@operation("bot.set_health")
def set_health(*, name: str, health: float) -> None:
    """Set the health, up to the bot's maximum."""


@operation("bot.set_state")
def set_state(
    *,
    name: str,
    food_level: int | None,
    saturation: float | None,
    level: int | None,
    level_progress: float | None,
    can_fly: bool | None,
    is_flying: bool | None,
    velocity: Vec3 | None,
) -> None:
    """Set what is not null."""


@operation("bot.set_effect")
def set_effect(*, name: str, effect: str, amplifier: int | None, ticks: int | None) -> None:
    """Replace a potion effect, or with no `amplifier` remove it. With no `ticks` it is endless."""
