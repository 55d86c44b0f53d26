"""Refuses what a server would kick a bot for. Each check returns its value or raises InvalidArgumentError."""

import re
import reprlib

from lightkeeper.values.errors import InvalidArgumentError

_NOT_TYPABLE = re.compile("[\0-\x1f\x7f§\ud800-\udfff]")


def refusal(what: str, expected: str, value: object) -> InvalidArgumentError:
    return InvalidArgumentError(f"{what} must be {expected}, not {reprlib.repr(value)}")


def typed(what: str, text: str, limit: int, *, blank: bool = False) -> str:
    """Text that a player could have typed. Servers count UTF-16 units, so an emoji takes two."""
    if not isinstance(text, str) or not (blank or text.strip()):
        raise refusal(what, "text" if blank else "text that is not blank", text)
    length = len(text.encode("utf-16-le", "surrogatepass")) // 2
    if length > limit:
        raise InvalidArgumentError(
            f"{what} may have at most {limit} characters (an emoji is two), and {reprlib.repr(text)} has {length}"
        )
    if illegal := _NOT_TYPABLE.search(text):
        raise InvalidArgumentError(
            f"{what} may not contain § or control characters, "
            f"and {reprlib.repr(text)} has {illegal[0]!r} at index {illegal.start()}"
        )
    return text


def matching(what: str, text: str, pattern: str, expected: str) -> str:
    if not isinstance(text, str) or not re.fullmatch(pattern, text):
        raise refusal(what, expected, text)
    return text


def number(what: str, value: float, bound: int) -> float:
    if not isinstance(value, int | float) or not -bound <= value <= bound:
        raise refusal(what, f"a number from {-bound} to {bound}", value)
    return float(value)


def binary(what: str, data: bytes, limit: int) -> bytes:
    if not isinstance(data, bytes | bytearray):
        raise refusal(what, "bytes", data)
    if len(data) > limit:
        raise InvalidArgumentError(f"{what} may have at most {limit} bytes, and has {len(data)}")
    return bytes(data)
