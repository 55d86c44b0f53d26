"""Checks of what a caller passes. Each failure gives the value and what was expected."""

import math
import re
from enum import StrEnum
from typing import TypeVar

from .errors import InvalidArgumentError

_Choice = TypeVar("_Choice", bound=StrEnum)
_KEY = re.compile(r"[a-z0-9_.-]+:[a-z0-9_./-]+")


def whole(value: object, what: str, *, least: int = -(2**31), most: int = 2**31 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise InvalidArgumentError(f"{what} must be a whole number from {least} to {most}, not {value!r}")
    return value


def finite(value: object, what: str, *, least: float = -math.inf) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value) or value < least:
        bound = "" if least == -math.inf else f" of at least {least:g}"
        raise InvalidArgumentError(f"{what} must be a finite number{bound}, not {value!r}")
    return float(value)


def text(value: object, what: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise InvalidArgumentError(f"{what} must be text that is not blank, not {value!r}")
    return value


def choice(options: type[_Choice], value: object, what: str) -> _Choice:
    """The member that `value` names, in any case."""
    try:
        return options(text(value, what).strip().lower())
    except ValueError:
        raise InvalidArgumentError(f"{what} must be one of {', '.join(options)}, not {value!r}") from None


def key(value: object, what: str = "a material") -> str:
    """A registry key in its one canonical form: `STONE` gives `minecraft:stone`, and `mod:x` stays."""
    name = text(value, what).strip().lower()
    name = name if ":" in name else f"minecraft:{name}"
    if not _KEY.fullmatch(name):
        raise InvalidArgumentError(f"{what} must be a key such as 'stone' or 'minecraft:stone', not {value!r}")
    return name
