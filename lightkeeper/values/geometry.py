"""Places, directions and display transforms."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from .arguments import finite, whole
from .comparisons import never_equal_to
from .errors import InvalidArgumentError

WORLD_EDGE = 30_000_000


@never_equal_to(tuple, advice="Compare it with a BlockPos.")
@dataclass(frozen=True, slots=True)
class BlockPos:
    """The address of a block."""

    x: int
    y: int
    z: int

    def __post_init__(self) -> None:
        for axis, value in zip("xyz", self, strict=True):
            whole(value, f"a block's {axis}", least=-WORLD_EDGE, most=WORLD_EDGE)

    def __iter__(self) -> Iterator[int]:
        return iter((self.x, self.y, self.z))

    def __str__(self) -> str:
        return f"({self.x}, {self.y}, {self.z})"

    def offset(self, x: int = 0, y: int = 0, z: int = 0) -> "BlockPos":
        """The block that lies so many blocks away along each axis."""
        return BlockPos(self.x + x, self.y + y, self.z + z)


@never_equal_to(tuple, BlockPos, advice="Compare it with a Vec3, or use distance_to() or block().")
@dataclass(frozen=True, slots=True)
class Vec3:
    """A point or a vector."""

    x: float
    y: float
    z: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __str__(self) -> str:
        return f"({self.x:.10g}, {self.y:.10g}, {self.z:.10g})"

    def distance_to(self, other: "Point") -> float:
        """The distance to another point, in a straight line."""
        return math.dist(self, point(other))

    def block(self) -> BlockPos:
        """The block that holds this point."""
        return BlockPos(*map(math.floor, self))


Position: TypeAlias = BlockPos | tuple[int, int, int]
Point: TypeAlias = Vec3 | BlockPos | tuple[float, float, float]


def _three(value: object) -> tuple[object, ...]:
    if isinstance(value, BlockPos | Vec3) or (isinstance(value, tuple | list) and len(value) == 3):
        return tuple(value)
    raise InvalidArgumentError(f"a position must be a BlockPos or a tuple (x, y, z), not {value!r}")


def block_pos(value: Position) -> BlockPos:
    return BlockPos(*(whole(axis, "a block coordinate") for axis in _three(value)))


def point(value: Point) -> Vec3:
    """The exact point with these coordinates. A BlockPos gives its lowest corner."""
    return Vec3(*(finite(axis, "a coordinate") for axis in _three(value)))


def place(value: Point) -> Vec3:
    """A point that lies inside a world, so that a server can put something there."""
    return Vec3(*(finite(axis, "a coordinate", least=-WORLD_EDGE, most=WORLD_EDGE) for axis in _three(value)))


class Face(StrEnum):
    """A side of a block, in the protocol's order."""

    DOWN = "down"
    UP = "up"
    NORTH = "north"
    SOUTH = "south"
    WEST = "west"
    EAST = "east"

    @property
    def normal(self) -> tuple[int, int, int]:
        """The step from a block to its neighbour on this side."""
        return ((0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0))[list(Face).index(self)]


@dataclass(frozen=True, slots=True)
class Rotation:
    """A quaternion."""

    x: float
    y: float
    z: float
    w: float

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z, self.w))

    def __str__(self) -> str:
        return f"({self.x:.6g}, {self.y:.6g}, {self.z:.6g}, {self.w:.6g})"

    @classmethod
    def about(cls, axis: Point, degrees: float) -> "Rotation":
        """A turn about `axis`, anticlockwise as seen from its tip."""
        direction = point(axis)
        if not (length := math.hypot(*direction)):
            raise InvalidArgumentError(f"an axis must have a direction, such as (0, 1, 0), not {direction}")
        half = math.radians(finite(degrees, "an angle in degrees")) / 2
        x, y, z = (part / length * math.sin(half) for part in direction)
        return cls(x, y, z, math.cos(half))

    def angle_to(self, other: "Rotation") -> float:
        """The smallest turn between the two orientations, from 0 to 180 degrees.

        Both are normalised first, and q is the same as -q. A quaternion that is zero or not finite gives NaN.
        """
        lengths = math.hypot(*self), math.hypot(*other)
        if not all(0 < length < math.inf for length in lengths):
            return math.nan
        mine, theirs = [part / lengths[0] for part in self], [part / lengths[1] for part in other]
        # Unlike the arc cosine of a dot product, this keeps its precision at small angles.
        near, far = sorted((math.dist(mine, theirs), math.dist(mine, [-part for part in theirs])))
        return math.degrees(4 * math.atan2(near, far))


@dataclass(frozen=True, slots=True)
class Transform:
    """How a display entity is drawn."""

    translation: Vec3
    scale: Vec3
    left_rotation: Rotation
    right_rotation: Rotation
