"""Assertions on points, rotations and display transforms."""

import math
from typing import Self

from ..values.arguments import finite, shown
from ..values.errors import InvalidArgumentError
from ..values.geometry import Point, Rotation, Transform, Vec3, point
from .base import Assert, Observed

__unittest = __tracebackhide__ = True

TOLERANCE = 1e-5
"""The default for distances and health. It absorbs the rounding of the game's 32-bit numbers."""


def tolerance_of(value: float) -> float:
    return finite(value, "a tolerance", least=0)


class MeasuredAssert(Assert[Observed]):
    """The base of checks with a tolerance. Bounds are inclusive, and a number that is not finite always fails."""

    def _within(self, deviation: float, tolerance: float, claim: str, actual: object, unit: str = "") -> Self:
        claim = f"{claim}, within {tolerance:g}{unit}"
        if math.isnan(deviation):
            self._fail(claim, f"{actual}, which cannot be compared", wanted=not self._negated)
        return self._check(deviation <= tolerance, lambda: (claim, f"{actual}, off by {deviation:.6g}{unit}"))

    def _near(self, actual: Vec3, expected: Vec3, tolerance: float) -> Self:
        distance = actual.distance_to(expected) if all(map(math.isfinite, actual)) else math.nan
        return self._within(distance, tolerance, f"be at {expected}", actual)

    def _healthy(self, actual: float, expected: float, tolerance: float) -> Self:
        deviation = abs(actual - expected) if math.isfinite(actual) else math.nan
        return self._within(deviation, tolerance, f"have {expected:g} health", f"{actual:g}")


class VectorAssert(MeasuredAssert[Vec3]):
    """Checks of a point or vector."""

    def is_close_to(self, expected: Point, tolerance: float = TOLERANCE) -> Self:
        """Check that the straight-line distance to `expected` is at most `tolerance`."""
        return self._near(self._read(), point(expected), tolerance_of(tolerance))

    def has_components_close_to(self, expected: Point, tolerance: float = TOLERANCE) -> Self:
        """Check that x, y and z each differ from those of `expected` by at most `tolerance`."""
        wanted, actual = point(expected), self._read()
        gaps = [abs(mine - theirs) for mine, theirs in zip(actual, wanted, strict=True)]
        widest = max(gaps) if all(map(math.isfinite, actual)) else math.nan
        return self._within(widest, tolerance_of(tolerance), f"be {wanted} on each axis", actual)


class RotationAssert(MeasuredAssert[Rotation]):
    """Checks of a rotation, which is a quaternion."""

    def has_orientation(self, expected: Rotation, tolerance: float = 0.01) -> Self:
        """Check that the angle between this rotation and `expected` is at most `tolerance` degrees.

        Both quaternions are normalised, and q is the same as -q.
        """
        if not isinstance(expected, Rotation) or math.isnan(expected.angle_to(expected)):
            raise InvalidArgumentError(f"an orientation must be a finite Rotation other than 0, not {shown(expected)}")
        actual, claim = self._read(), f"have the orientation {expected}"
        return self._within(actual.angle_to(expected), tolerance_of(tolerance), claim, actual, " degrees")


class TransformAssert(Assert[Transform]):
    """The parts of a display entity's transform."""

    def translation(self) -> VectorAssert:
        """Go on to checks of the transform's translation vector."""
        return self._select(VectorAssert(f"translation of {self._name}", lambda: self._read().translation))

    def scale(self) -> VectorAssert:
        """Go on to checks of the transform's scale vector."""
        return self._select(VectorAssert(f"scale of {self._name}", lambda: self._read().scale))

    def left_rotation(self) -> RotationAssert:
        """Go on to checks of the transform's left rotation, which is applied after the scale."""
        return self._select(RotationAssert(f"left rotation of {self._name}", lambda: self._read().left_rotation))

    def right_rotation(self) -> RotationAssert:
        """Go on to checks of the transform's right rotation, which is applied before the scale."""
        return self._select(RotationAssert(f"right rotation of {self._name}", lambda: self._read().right_rotation))
