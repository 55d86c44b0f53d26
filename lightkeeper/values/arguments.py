"""Checks of what a caller passes. Each failure gives the value and what was expected."""

import math
import re
import sys
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TypeVar, cast

from .errors import InvalidArgumentError

_Choice = TypeVar("_Choice", bound=StrEnum)
_Each = TypeVar("_Each")
_SHOWN_LENGTH = 200
_SENDABLE_BYTES = 65_535
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_KEY = re.compile(r"[a-z0-9_.-]+:[a-z0-9_./-]+")


def shown(value: object) -> str:
    """A value for a message: quoted, with control characters escaped, and cut short if it is long."""
    written = repr(value)
    return written if len(written) <= _SHOWN_LENGTH else f"{written[:_SHOWN_LENGTH]}..."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def whole(value: object, what: str, *, least: int = -(2**31), most: int = 2**31 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise InvalidArgumentError(f"{what} must be a whole number from {least} to {most}, not {shown(value)}")
    return value


def finite(value: object, what: str, *, least: float = -math.inf, most: float = math.inf) -> float:
    in_range = isinstance(value, int | float) and abs(value) <= sys.float_info.max and least <= value <= most
    if isinstance(value, bool) or not isinstance(value, int | float) or not in_range:
        lower = "" if least == -math.inf else f" of at least {least:.10g}"
        bounds = lower if most == math.inf else f" from {least:.10g} to {most:.10g}"
        raise InvalidArgumentError(f"{what} must be a finite number{bounds}, not {shown(value)}")
    return float(value)


def flag(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise InvalidArgumentError(f"{what} must be True or False, not {shown(value)}")
    return value


def several(values: Iterable[_Each], what: str) -> tuple[_Each, ...]:
    """The elements of a list. A lone string is one element, never its characters."""
    if isinstance(values, Mapping | bytes) or not isinstance(values, Iterable):
        raise InvalidArgumentError(f"{what} must be a list, not {shown(values)}")
    return cast("tuple[_Each]", (values,)) if isinstance(values, str) else tuple(values)


def string(value: object, what: str) -> str:
    """Any text, even none."""
    if not isinstance(value, str):
        raise InvalidArgumentError(f"{what} must be text, not {shown(value)}")
    return value


def sendable(value: object, what: str) -> str:
    """Text that fits in a packet. A server drops the connection of a player to whom it cannot send one."""
    value = string(value, what)
    # Java's modified UTF-8 has up to six bytes for a character: an emoji is two surrogates, and NUL takes two bytes.
    if len(value) * 6 > _SENDABLE_BYTES:
        size = len(value.encode(errors="surrogatepass")) + value.count("\0") + 2 * len(_ASTRAL.findall(value))
        if size > _SENDABLE_BYTES:
            raise InvalidArgumentError(f"{what} has {size:,} bytes, and the game can send at most {_SENDABLE_BYTES:,}")
    return value


def text(value: object, what: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise InvalidArgumentError(f"{what} must be text that is not blank, not {shown(value)}")
    return value


def choice(options: type[_Choice], value: object, what: str) -> _Choice:
    """The member that `value` names, in any case."""
    try:
        return options(text(value, what).strip().lower())
    except ValueError:
        raise InvalidArgumentError(f"{what} must be one of {', '.join(options)}, not {shown(value)}") from None


def key(value: object, what: str = "a material") -> str:
    """A registry key in its one canonical form: `STONE` gives `minecraft:stone`, and `mod:x` stays."""
    name = text(value, what).strip().lower()
    name = name if ":" in name else f"minecraft:{name}"
    if not _KEY.fullmatch(name):
        raise InvalidArgumentError(f"{what} must be a key such as 'stone' or 'minecraft:stone', not {shown(value)}")
    return name


def short(registry_key: str) -> str:
    """A key as people write it, for a message."""
    return registry_key.removeprefix("minecraft:")
