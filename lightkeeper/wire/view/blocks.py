"""The chunks that a client has. Each is kept as it came, with the changes to it, until a block of it is asked for."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.errors import InvalidArgumentError, MalformedDataError
from lightkeeper.values.screen import SignText
from lightkeeper.values.typed import SIGN_LINES
from lightkeeper.wire.codec import Block, Reader
from lightkeeper.wire.sharing import shared, shared_large
from lightkeeper.wire.text import component
from lightkeeper.wire.versions import V1_21_5, Protocol, State
from lightkeeper.wire.view.chunks import Chunk, is_sign
from lightkeeper.wire.view.part import WORLD_PACKETS, Part, check_bound, unreadable

PACKETS = ("map_chunk", "unload_chunk", "block_change", "multi_block_change", "tile_entity_data")
MAX_CHUNKS = 4096
MAX_CHANGED_BLOCKS = 2**20

_MAX_WAITING_BYTES = 64 * 1024
_PACKET_OVERHEAD = 100
_KEY = struct.Struct(">ii")


@dataclass(slots=True)
class _Changes:
    decoded: Chunk | None = None
    waiting: list[tuple[str, bytes]] = field(default_factory=list)
    size: int = 0


class Blocks(Part):
    __slots__ = ("_changes", "_chunks")

    def __init__(self, protocol: Protocol) -> None:
        super().__init__(protocol)
        self.clear()

    def clear(self) -> None:
        super().clear()
        self._chunks: dict[bytes, bytes] = {}
        self._changes: dict[bytes, _Changes] = {}

    def add(self, packets: list[bytes]) -> None:
        """File each packet under its chunk."""
        names = self._protocol.clientbound[State.PLAY]
        for packet in packets:
            name = names[packet[0]]
            if name == "map_chunk" and not self._protocol.legacy and len(self._chunks) < MAX_CHUNKS:
                self._load(packet)
            elif name in WORLD_PACKETS:
                self.enter_world(name, Reader(packet, 1))
            else:
                self.apply(name, Blocks._file, Reader(packet, 1))

    def has_chunk(self, x: int, z: int) -> bool:
        return _KEY.pack(x, z) in self._chunks

    def state(self, position: Block, min_y: int) -> int:
        """The number of the state of a block in a chunk that the client has."""
        x, y, z = position
        with self._chunk_at(position) as chunk:
            state = chunk.state((x & 15, y, z & 15), min_y)
        if state is None:
            raise InvalidArgumentError(f"y = {y} is {'below' if y < min_y else 'above'} the world that the bot is in")
        return state

    def sign(self, position: Block, min_y: int) -> SignText | None:
        """The text of a sign in a chunk that the client has, or None for any other block."""
        x, y, z = position
        if not is_sign(self._protocol, self.state(position, min_y)):
            return None
        with self._chunk_at(position) as chunk:
            data = chunk.signs.get((x & 15, y, z & 15), {})
        if self._protocol.legacy:
            lines = (data.get(f"Text{number + 1}") or '""' for number in range(SIGN_LINES))
            return SignText(tuple(str(ChatComponentSnapshot(str(line))) for line in lines))
        return SignText(*(_side(self._protocol, data.get(side)) for side in ("front_text", "back_text")))

    @contextmanager
    def _chunk_at(self, position: Block) -> Iterator[Chunk]:
        try:
            yield self._decoded(_KEY.pack(position[0] >> 4, position[2] >> 4))
        except MalformedDataError as error:
            raise unreadable(self._protocol, "map_chunk", error) from None

    def _load(self, packet: bytes) -> None:
        # Without their coordinates, all the chunks of a flat world are the same bytes.
        key = shared(packet[1:9])
        self._chunks[key] = shared_large(packet[9:])
        self._changes.pop(key, None)

    def _file(self, reader: Reader) -> None:
        name, legacy = self._protocol.clientbound[State.PLAY][reader.data[0]], self._protocol.legacy
        key = _KEY.pack(*_read_chunk_position(name, reader, legacy=legacy))
        if name == "unload_chunk":
            self._chunks.pop(key, None)
            self._changes.pop(key, None)
        elif name == "map_chunk" and (not legacy or reader.byte()):
            self._load(reader.data)
            check_bound(len(self._chunks), MAX_CHUNKS, "chunks")
        elif key in self._chunks:
            changes = self._changes.get(key) or self._changes.setdefault(key, _Changes())
            changes.waiting.append((name, reader.data[9 if name == "map_chunk" else 1 :]))
            changes.size += len(reader.data) + _PACKET_OVERHEAD
            if changes.size > _MAX_WAITING_BYTES:
                self._decoded(key)
                changed = sum(len(each.decoded.changed) for each in self._changes.values() if each.decoded)
                check_bound(changed, MAX_CHANGED_BLOCKS, "changed blocks")

    def _decoded(self, key: bytes) -> Chunk:
        changes = self._changes.setdefault(key, _Changes())
        if changes.decoded is None:
            dimension = self.world.dimension if self.world else 0
            changes.decoded = Chunk(self._protocol, dimension, Reader(self._chunks[key]))
        for name, body in changes.waiting:
            changes.decoded.apply(name, Reader(body))
        changes.waiting, changes.size = [], 0
        return changes.decoded


def _read_chunk_position(packet: str, reader: Reader, *, legacy: bool) -> tuple[int, ...]:
    if packet in ("block_change", "tile_entity_data"):
        x, _, z = reader.block(legacy=legacy)
        return x >> 4, z >> 4
    if packet == "multi_block_change" and not legacy:
        (place,) = reader.unpack(">q")
        return place >> 42, (place >> 20 & 0x3FFFFF ^ 0x200000) - 0x200000
    return reader.unpack(">ii")[:: -1 if packet == "unload_chunk" and not legacy else 1]


def _side(protocol: Protocol, side: Any) -> tuple[str, ...]:
    lines = side.get("messages") if isinstance(side, dict) else None
    if not isinstance(lines, list):
        return SignText().front
    # Before 1.21.5 a line was JSON in a string.
    as_json = protocol.number < V1_21_5
    return tuple(str(ChatComponentSnapshot(str(line)) if as_json else component(line)) for line in lines)
