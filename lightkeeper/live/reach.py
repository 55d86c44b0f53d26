"""Where a bot must look to hit something, and whether it is near enough."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from ..values.errors import InvalidArgumentError
from ..values.geometry import BlockPos, Face
from ..values.players import check_reach
from .link import Json

View = tuple[float, float]
"""A yaw and a pitch, in degrees."""


def view_towards(eye: Sequence[float], target: Sequence[float]) -> View:
    x, y, z = (there - here for here, there in zip(eye, target, strict=True))
    return math.degrees(math.atan2(-x, z)), math.degrees(math.atan2(-y, math.hypot(x, z)))


@dataclass(frozen=True)
class Reach:
    """A bot's place and range as the server has them, from the reply to `bot.reach`."""

    name: str
    reply: Json

    def block(self, pos: BlockPos, face: Face) -> View:
        """The view onto the middle of a block's face."""
        self._check(f"the block at {pos}", list(pos), [axis + 1 for axis in pos], self.reply["block_range"])
        middle = [axis + (1 + step) / 2 for axis, step in zip(pos, face.normal, strict=True)]
        return view_towards(self.reply["eye"], middle)

    def entity(self, entity: UUID) -> View:
        """The view onto the middle of the entity that the request named."""
        if "entity_id" not in self.reply:
            raise InvalidArgumentError(f"there is no entity {entity} in the world of {self.name}")
        low, high = self.reply["low"], self.reply["high"]
        self._check(f"the entity {entity}", low, high, self.reply["entity_range"])
        return view_towards(self.reply["eye"], [(start + end) / 2 for start, end in zip(low, high, strict=True)])

    def _check(self, target: str, low: Sequence[float], high: Sequence[float], limit: float) -> None:
        check_reach(self.name, self.reply["eye"], limit, target, low, high)
