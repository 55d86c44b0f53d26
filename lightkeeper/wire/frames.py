"""Splits the byte stream into packets. Nearly all of a crowd's time is spent in `Frames.next`."""

import zlib
from collections.abc import Collection
from typing import NamedTuple

from lightkeeper.values.errors import MalformedDataError
from lightkeeper.wire.codec import Reader, string, varint
from lightkeeper.wire.log import HEAD, MAX_WHOLE, TRUNCATED
from lightkeeper.wire.versions import Protocol

MAX_FRAME = 2**21 - 1
MAX_INFLATED = 2**23

_PADDING = b"\x80\0"
"""What follows the first byte of a small size that Minestom has padded to three."""
_PASS, _KEEP, _LOOK = range(3)


class Routes(NamedTuple):
    """The packets that are `wanted` at once, `kept` whole for later, and too `bulky` for the log."""

    wanted: Collection[int]
    kept: Collection[int]
    bulky: Collection[int]
    by_first_byte: tuple[int, ...]

    @classmethod
    def of(cls, wanted: Collection[int], kept: Collection[int] = (), bulky: Collection[int] = ()) -> "Routes":
        routes = (_LOOK if id > 0x7F or id in wanted else _KEEP if id in kept else _PASS for id in range(256))
        return cls(wanted, kept, bulky, tuple(routes))


def handshake(protocol: Protocol, host: str, port: int, intent: int) -> bytes:
    """The first packet of any connection."""
    return b"\0" + varint(protocol.number) + string(host) + port.to_bytes(2) + varint(intent)


class Frames:
    """Both directions of one connection. Packets of `threshold` bytes are compressed, unless that is negative."""

    def __init__(self) -> None:
        self.threshold = -1
        self._data = b""
        self._offset = 0

    def frame(self, packet: bytes) -> bytes:
        """`packet`, an id and a body, as it goes on the wire."""
        if self.threshold >= 0:
            packet = b"\0" + packet if len(packet) < self.threshold else varint(len(packet)) + zlib.compress(packet)
        return varint(len(packet)) + packet

    def feed(self, data: bytes) -> None:
        self._data += data

    def next(self, routes: Routes, passed: list[bytes], for_later: list[bytes]) -> tuple[int, Reader] | None:
        """The id and body of the next wanted packet, or None when more bytes are needed.

        That packet and all before it are added to `passed` as entries for the log: only the head of those that
        are big or bulky. Those to be kept are added whole to `for_later`. Of any other big packet, no more than the
        head is copied or inflated.
        """
        wanted, kept, bulky, by_first_byte = routes
        data, offset, available = self._data, self._offset, len(self._data)
        compressed = self.threshold >= 0
        try:
            while offset + 1 < available:
                size = data[offset]
                start = offset + 1
                if size > 0x7F:
                    if data[start : start + 2] == _PADDING:
                        size, start = size & 0x7F, start + 2
                    else:
                        size, start = _long_size(data, offset)
                end = start + size
                if end > available:
                    break
                offset = end
                # Nearly all packets are small and of no use now. This short way halves their cost.
                if size <= HEAD and not compressed:
                    packet = data[start:end]
                    if (route := by_first_byte[packet[0]]) != _LOOK:
                        passed.append(packet)
                        if route:
                            for_later.append(packet)
                        continue
                inflated_size = 0
                if compressed:
                    if data[start]:
                        inflated_size, start = _inflated_size(data, start, end)
                    else:
                        start += 1
                size = inflated_size or end - start
                read = size if size <= MAX_WHOLE else HEAD
                packet = _inflate(data[start:end], size, read) if inflated_size else data[start : start + read]
                id = packet[0]
                if id > 0x7F:
                    id = _long_id(packet)
                whole = size <= HEAD or (size <= MAX_WHOLE and id not in bulky)
                passed.append(packet if whole else TRUNCATED + packet[:HEAD])
                if size > MAX_WHOLE and (id in wanted or id in kept):
                    packet = _inflate(data[start:end], size, size) if inflated_size else data[start:end]
                if id in kept:
                    for_later.append(packet)
                if id in wanted:
                    self._offset = offset
                    return id, Reader(packet, 1 if packet[0] < 0x80 else 2)
        except IndexError:
            raise MalformedDataError("a packet ends before its id does") from None
        self._data, self._offset = data[offset:], 0
        return None


def _long_size(data: bytes, offset: int) -> tuple[int, int]:
    """A frame's size of two or three bytes, and where its content starts: past the end, if the size is incomplete."""
    size = data[offset] & 0x7F | (data[offset + 1] & 0x7F) << 7
    if data[offset + 1] < 0x80:
        return size, offset + 2
    if offset + 2 == len(data):
        return size, offset + 3
    if data[offset + 2] > 0x7F:
        raise MalformedDataError(f"a frame is longer than {MAX_FRAME} bytes")
    return size | data[offset + 2] << 14, offset + 3


def _long_id(packet: bytes) -> int:
    if packet[1] > 0x7F:
        raise MalformedDataError("a packet id is longer than 2 bytes")
    return packet[0] & 0x7F | packet[1] << 7


def _inflated_size(data: bytes, start: int, end: int) -> tuple[int, int]:
    """The size after inflating, and where the packet starts. Minestom pads the size, even the 0 for no compression."""
    header = Reader(data[start : min(end, start + 5)])
    return header.varint(), start + header.offset


def _inflate(deflated: bytes, size: int, wanted: int) -> bytes:
    """The first `wanted` bytes of a packet that claims to have `size`."""
    if not 0 < size <= MAX_INFLATED:
        raise MalformedDataError(f"a compressed packet claims {size} bytes, and the limit is {MAX_INFLATED}")
    try:
        packet = zlib.decompressobj().decompress(deflated, wanted)
    except zlib.error as error:
        raise MalformedDataError(f"a compressed packet is corrupt: {error}") from None
    if len(packet) < wanted:
        raise MalformedDataError(f"a compressed packet claims {size} bytes and has {len(packet)}")
    return packet
