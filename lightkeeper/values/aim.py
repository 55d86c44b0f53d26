"""Where a bot must look to hit something, and whether it is near enough."""

import math
from collections.abc import Sequence

from .errors import InvalidArgumentError
from .geometry import BlockPos, Face

Point = Sequence[float]
View = tuple[float, float]
"""A yaw and a pitch, in degrees."""


def view_towards(eye: Point, target: Point) -> View:
    x, y, z = (there - here for here, there in zip(eye, target, strict=True))
    return math.degrees(math.atan2(-x, z)), math.degrees(math.atan2(-y, math.hypot(x, z)))


def at_box(name: str, eye: Point, reach: float, target: str, low: Point, high: Point) -> View:
    """The view of the bot `name` onto the middle of a box. One that is out of reach is refused."""
    distance = math.dist(eye, [min(max(axis, start), end) for axis, start, end in zip(eye, low, high, strict=True)])
    if distance > reach:
        raise InvalidArgumentError(
            f"{target} is {distance:.1f} blocks from the eyes of {name}, who reaches {reach:g}. Move the bot closer."
        )
    return view_towards(eye, [(start + end) / 2 for start, end in zip(low, high, strict=True)])


def at_block(name: str, eye: Point, reach: float, pos: BlockPos, face: Face) -> View:
    """The same, onto the middle of a block's face."""
    at_box(name, eye, reach, f"the block at {pos}", list(pos), [axis + 1 for axis in pos])
    return view_towards(eye, [axis + (1 + step) / 2 for axis, step in zip(pos, face.normal, strict=True)])
