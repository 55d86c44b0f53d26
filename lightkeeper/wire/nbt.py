"""Reads NBT into the values that JSON has: dict, list, str, int and float. Writes back what it has read."""

import struct
from typing import Any

from lightkeeper.values.errors import MalformedDataError
from lightkeeper.wire.codec import Reader

MAX_DEPTH = 256
MAX_TAGS = 2**18

_END, _STRING, _LIST, _COMPOUND = 0, 8, 9, 10
_NUMBERS = {1: "b", 2: "h", 3: "i", 4: "q", 5: "f", 6: "d"}
_ARRAYS = {7: 1, 11: 3, 12: 4}


class Byte(int):
    kind = 1


class Float(float):
    kind = 5


_TYPED: dict[int, type] = {
    kind: type(f"Tag{kind}", (base,), {"kind": kind})
    for kind, base in {2: int, 3: int, 4: int, 6: float, 7: list, 11: list, 12: list}.items()
} | {Byte.kind: Byte, Float.kind: Float}


def read_nbt(reader: Reader, *, named: bool = False, typed: bool = False) -> Any:
    """The next tag, or None for the tag that stands for no value. Before 1.20.2 the root tag was `named`.

    With `typed`, numbers and arrays remember their tag's type, which `write_nbt` needs.
    """
    kind = reader.byte()
    if kind == _END:
        return None
    if named:
        _string(reader)
    return (_TypedTags if typed else _Tags)(reader).value(kind, 1)


def write_nbt(value: Any) -> bytes:
    """A tag with no name, from what `read_nbt` gives with `typed`."""
    return bytes([_END]) if value is None else bytes([_kind(value)]) + _payload(value)


def read_legacy_item(reader: Reader) -> bytes:
    """An item of 1.12.2, as it came."""
    start = reader.offset
    if reader.unpack(">h")[0] != -1:
        reader.take(3)  # the count and the damage
        read_nbt(reader, named=True)
    return reader.data[start : reader.offset]


class _Tags:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._count = 0

    def value(self, kind: int, depth: int) -> Any:
        reader = self._reader
        self._count += 1
        if depth > MAX_DEPTH or self._count > MAX_TAGS:
            raise MalformedDataError(f"NBT is nested more than {MAX_DEPTH} deep, or has more than {MAX_TAGS} tags")
        if kind == _STRING:
            return _string(reader)
        if kind == _COMPOUND:
            compound = {}
            while (kind := reader.byte()) != _END:
                name = _string(reader)
                compound[name] = self.value(kind, depth + 1)
            return compound
        if kind in _NUMBERS:
            (number,) = reader.unpack(">" + _NUMBERS[kind])
            return _shortest(number) if kind == Float.kind else number
        if kind != _LIST and kind not in _ARRAYS:
            raise MalformedDataError(f"NBT has no tag type {kind}")
        element = reader.byte() if kind == _LIST else _ARRAYS[kind]
        return [_unwrapped(self.value(element, depth + 1)) for _ in reader.repeat(reader.unpack(">i")[0])]


class _TypedTags(_Tags):
    def value(self, kind: int, depth: int) -> Any:
        value = super().value(kind, depth)
        return _TYPED[kind](value) if kind in _TYPED else value


def _shortest(number: float) -> float:
    """A 32-bit float as Java prints it: 0.3, and not 0.30000001192092896."""
    short = float(f"{number:.7g}")
    return short if abs(short) < 3.4e38 and struct.pack(">f", short) == struct.pack(">f", number) else number


def _kind(value: Any) -> int:
    kind: int = getattr(value, "kind", 0)
    return kind or (_STRING if isinstance(value, str) else _COMPOUND if isinstance(value, dict) else _LIST)


def _payload(value: Any) -> bytes:
    kind = _kind(value)
    if kind in _NUMBERS:
        return struct.pack(">" + _NUMBERS[kind], value)
    if kind == _STRING:
        units = value.encode("utf-16-be", "surrogatepass")
        halves = "".join(map(chr, struct.unpack(f">{len(units) // 2}H", units)))
        encoded = halves.encode(errors="surrogatepass").replace(b"\0", b"\xc0\x80")
        return len(encoded).to_bytes(2) + encoded
    if kind == _COMPOUND:
        return b"".join(bytes([_kind(item)]) + _payload(name) + _payload(item) for name, item in value.items()) + b"\0"
    if len(set(map(_kind, value))) > 1:
        value = [item if isinstance(item, dict) else {"": item} for item in value]
    element = bytes([_kind(value[0]) if value else _END]) if kind == _LIST else b""
    return element + len(value).to_bytes(4) + b"".join(map(_payload, value))


def _unwrapped(element: Any) -> Any:
    # A list holds one type of tag, so a mixed list wraps its elements in compounds, under the empty name.
    return element[""] if isinstance(element, dict) and element.keys() == {""} else element


def _string(reader: Reader) -> str:
    """Java's modified UTF-8: NUL takes two bytes, and each half of a surrogate pair is encoded by itself."""
    encoded = reader.take(int.from_bytes(reader.take(2)))
    if encoded.isascii():
        return encoded.decode()
    try:
        halves = encoded.replace(b"\xc0\x80", b"\0").decode(errors="surrogatepass")
    except UnicodeDecodeError as error:
        raise MalformedDataError(f"an NBT string is not modified UTF-8: {error}") from None
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
