"""Refuses what a server would kick a bot for. Each check returns its value or raises InvalidArgumentError."""

import re

from lightkeeper.values.arguments import shown
from lightkeeper.values.errors import InvalidArgumentError


def refusal(what: str, expected: str, value: object) -> InvalidArgumentError:
    return InvalidArgumentError(f"{what} must be {expected}, not {shown(value)}")


def matching(what: str, text: str, pattern: str, expected: str) -> str:
    if not isinstance(text, str) or not re.fullmatch(pattern, text):
        raise refusal(what, expected, text)
    return text


def binary(what: str, data: bytes, limit: int) -> bytes:
    if not isinstance(data, bytes | bytearray):
        raise refusal(what, "bytes", data)
    if len(data) > limit:
        raise InvalidArgumentError(f"{what} may have at most {limit} bytes, and has {len(data)}")
    return bytes(data)
