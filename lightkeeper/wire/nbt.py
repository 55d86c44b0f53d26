"""Reads NBT into the values that JSON has: dict, list, str, int and float."""

from typing import Any

from lightkeeper.values.errors import MalformedDataError
from lightkeeper.wire.codec import Reader

MAX_DEPTH = 256
MAX_TAGS = 2**18

_END, _STRING, _LIST, _COMPOUND = 0, 8, 9, 10
_NUMBERS = {1: "b", 2: "h", 3: "i", 4: "q", 5: "f", 6: "d"}
_ARRAYS = {7: 1, 11: 3, 12: 4}


def read_nbt(reader: Reader, *, named: bool = False) -> Any:
    """The next tag, or None for the tag that stands for no value. Before 1.20.2 the root tag was `named`."""
    kind = reader.byte()
    if kind == _END:
        return None
    if named:
        _string(reader)
    return _Tags(reader).value(kind, 1)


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
            return reader.unpack(">" + _NUMBERS[kind])[0]
        if kind != _LIST and kind not in _ARRAYS:
            raise MalformedDataError(f"NBT has no tag type {kind}")
        element = reader.byte() if kind == _LIST else _ARRAYS[kind]
        return [_unwrapped(self.value(element, depth + 1)) for _ in reader.repeat(reader.unpack(">i")[0])]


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
