"""The protocol's primitive types."""

import struct
from typing import Any

from lightkeeper.values.errors import MalformedDataError

Block = tuple[int, int, int]


class Reader:
    """Reads fields off the front of `data`. Running out of bytes raises MalformedDataError."""

    __slots__ = ("data", "offset")

    def __init__(self, data: bytes, offset: int = 0) -> None:
        self.data = data
        self.offset = offset

    def take(self, size: int) -> bytes:
        start = self.offset
        if not 0 <= size <= len(self.data) - start:
            raise MalformedDataError(f"a field claims {size} bytes, and {len(self.data) - start} are left")
        self.offset = start + size
        return self.data[start : self.offset]

    def rest(self) -> bytes:
        return self.take(len(self.data) - self.offset)

    def byte(self) -> int:
        return self.take(1)[0]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        """Fixed-size fields, in `struct`'s notation."""
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def varint(self) -> int:
        if self.offset < len(self.data) and (value := self.data[self.offset]) < 0x80:
            self.offset += 1
            return value
        value = 0
        for shift in range(0, 35, 7):
            byte = self.byte()
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return _signed(value, 32)
        raise MalformedDataError("a varint is longer than 5 bytes")

    def varlong(self) -> int:
        value = 0
        for shift in range(0, 70, 7):
            byte = self.byte()
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return _signed(value, 64)
        raise MalformedDataError("a varlong is longer than 10 bytes")

    def items(self) -> range:
        """One step for each element of the counted array that follows."""
        return self.repeat(self.varint())

    def repeat(self, count: int) -> range:
        """`range(count)`, if that many elements can fit in what is left."""
        if not 0 <= count <= len(self.data) - self.offset:
            raise MalformedDataError(f"an array claims {count} elements in {len(self.data) - self.offset} bytes")
        return range(count)

    def string(self) -> str:
        return self.take(self.varint()).decode(errors="replace")

    def block(self, *, legacy: bool) -> Block:
        (packed,) = self.unpack(">Q")
        y, z = (packed >> 26, packed) if legacy else (packed, packed >> 12)
        return _signed(packed >> 38, 26), _signed(y, 12), _signed(z, 26)


def varint(value: int) -> bytes:
    value &= 0xFFFFFFFF
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def string(text: str) -> bytes:
    encoded = text.encode()
    return varint(len(encoded)) + encoded


def block(position: Block, *, legacy: bool) -> bytes:
    x, y, z = position[0] & 0x3FFFFFF, position[1] & 0xFFF, position[2] & 0x3FFFFFF
    return (x << 38 | (y << 26 | z if legacy else z << 12 | y)).to_bytes(8)


def _signed(value: int, bits: int) -> int:
    sign = 1 << bits - 1
    return (value & sign - 1) - (value & sign)
