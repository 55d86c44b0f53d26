"""Snapshots of which a part could not be read. That part raises, so that no check passes for want of data."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Self

from .errors import LightkeeperError


class PartlyKnown:
    """A base for a frozen dataclass, which must leave `eq` and `repr` to this class."""

    def without(self, reasons: Mapping[str, str]) -> Self:
        """Make reading each of these fields raise LightkeeperError with its reason."""
        vars(self).setdefault("_unknown", {}).update(reasons)
        return self

    if not TYPE_CHECKING:

        def __getattribute__(self, name):
            if reason := object.__getattribute__(self, "__dict__").get("_unknown", {}).get(name):
                raise LightkeeperError(f"the {name} of {self} cannot be read: {reason}")
            return object.__getattribute__(self, name)

    def _known(self) -> dict[str, object]:
        unknown = vars(self).get("_unknown", {})
        return {name: value for name, value in vars(self).items() if name != "_unknown" and name not in unknown}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._known() == other._known()

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._known().items())})"
