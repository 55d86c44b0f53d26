"""What a bot must know before an action, and how the action ended."""

from typing import NotRequired, TypedDict

from ...values.geometry import BlockPos
from . import operation


class ReachInfo(TypedDict):
    """The last four fields describe the request's `entity`, if that is in the bot's world."""

    world: str
    eye: list[float]
    block_range: float
    entity_range: float
    entity_id: NotRequired[int]
    type_key: NotRequired[str]
    low: NotRequired[list[float]]
    high: NotRequired[list[float]]


class GroundInfo(TypedDict):
    """The top of the first block below that can be stood on. If there is none, the bottom of the world."""

    y: float
    is_void: bool


@operation("bot.reach")
def reach(*, name: str, entity: str | None) -> ReachInfo:
    """Where the bot's eyes are, and how far it reaches. `entity` is a UUID."""


@operation("bot.dig_ticks")
def dig_ticks(*, name: str, pos: BlockPos) -> int:
    """The ticks that the server wants between starting and finishing, or -1 if the block cannot be broken."""


@operation("bot.ground")
def ground(*, name: str) -> GroundInfo:
    """Where a fall from the bot's position would end."""


@operation("bot.outcomes")
def take_outcomes(*, name: str) -> dict[str, bool]:
    """For each kind of event since the last call, whether it was cancelled.

    The kinds are `place`, `break`, `left_click`, `right_click`, `use`, `click_entity`, `attack` and `drop`.
    """
