"""Decodes one chunk, and the changes that were sent for it."""

from dataclasses import dataclass
from typing import Any

from lightkeeper.values.errors import MalformedDataError
from lightkeeper.wire.codec import Block, Reader
from lightkeeper.wire.nbt import read_nbt
from lightkeeper.wire.versions import V1_21_5, V26_1, Protocol

_BLOCKS, _BIOMES = 4096, 64
_MOST_PALETTE_BITS = {_BLOCKS: 8, _BIOMES: 3}
_LEAST_BLOCK_BITS = 4
_LEGACY_LIGHT = 2048
_LEGACY_OVERWORLD = 0
_SIGN_KEYS = ("front_text", "back_text", "Text1")


@dataclass(frozen=True, slots=True)
class _Palette:
    """The values of a section, packed into longs. With no `entries`, each value is a state's own number."""

    bits: int
    entries: list[int]
    longs: bytes

    def value(self, index: int, *, legacy: bool) -> int:
        # Only on 1.12.2 does a value run on into the next long.
        per_long = 64 // max(self.bits, 1)
        long, shift = divmod(index * self.bits, 64) if legacy else (index // per_long, index % per_long * self.bits)
        low, high = (int.from_bytes(self.longs[8 * each : 8 * each + 8]) for each in (long, long + 1))
        value = (high << 64 | low) >> shift & (1 << self.bits) - 1
        if self.entries and value >= len(self.entries):
            raise MalformedDataError(f"a block has entry {value} in a palette of {len(self.entries)}")
        return self.entries[value] if self.entries else value


class Chunk:
    """A column of blocks. A position's x and z count from its corner."""

    def __init__(self, protocol: Protocol, dimension: int, reader: Reader) -> None:
        self._protocol = protocol
        self._dimension = dimension
        self._sections: dict[int, _Palette] = {}
        self.changed: dict[Block, int] = {}
        self.signs: dict[Block, dict[str, Any]] = {}
        self.apply("map_chunk", reader)

    def state(self, position: Block, min_y: int) -> int | None:
        """The number of a block's state, or None above or below the world."""
        x, y, z = position
        number = y - min_y >> 4
        if not 0 <= number < (16 if self._protocol.legacy else len(self._sections)):
            return None
        if position in self.changed:
            return self.changed[position]
        section = self._sections.get(number)
        return section.value((y & 15) << 8 | z << 4 | x, legacy=self._protocol.legacy) if section else 0

    def apply(self, packet: str, reader: Reader) -> None:
        """Take the body of a packet about this chunk. That of a chunk starts after its coordinates."""
        legacy = self._protocol.legacy
        if packet == "map_chunk":
            self._read_legacy(reader) if legacy else self._read(reader)
        elif packet == "multi_block_change":
            (place,) = reader.unpack(">q")
            base = ((place & 0xFFFFF ^ 0x80000) - 0x80000) << 4
            for _ in reader.items():
                if legacy:
                    across, y = reader.take(2)
                    self._change((across >> 4, y, across & 15), reader.varint())
                else:
                    record = reader.varlong()
                    self._change((record >> 8 & 15, base + (record & 15), record >> 4 & 15), record >> 12)
        else:
            x, y, z = reader.block(legacy=legacy)
            if packet == "block_change":
                self._change((x & 15, y, z & 15), reader.varint())
            else:
                reader.varint()  # the type of the block entity
                self._block_entity((x & 15, y, z & 15), read_nbt(reader, named=legacy))

    def _change(self, position: Block, state: int) -> None:
        self.changed[position] = state
        if position in self.signs and not is_sign(self._protocol, state):
            del self.signs[position]

    def _block_entity(self, position: Block, data: object) -> None:
        if isinstance(data, dict) and any(key in data for key in _SIGN_KEYS):
            self.signs[position] = data

    def _read(self, reader: Reader) -> None:
        number = self._protocol.number
        if number < V1_21_5:
            read_nbt(reader)  # the height maps
        else:
            for _ in reader.items():
                reader.varint(), reader.take(8 * reader.varint())
        data = Reader(reader.take(reader.varint()))
        counts = 4 if number >= V26_1 else 2  # of blocks, and of fluids
        # Some servers pad the data with zeros. Those read as more sections of air, until too few are left for one.
        while len(data.data) - data.offset >= counts + (6 if number < V1_21_5 else 4):
            data.take(counts)
            self._sections[len(self._sections)] = self._read_palette(data, _BLOCKS)
            self._read_palette(data, _BIOMES)
        for _ in reader.items():
            across, y = reader.unpack(">Bh")
            reader.varint()  # its type
            self._block_entity((across >> 4, y, across & 15), read_nbt(reader))

    def _read_palette(self, reader: Reader, size: int) -> _Palette:
        bits = reader.byte()
        if bits > 32:
            raise MalformedDataError(f"a chunk has {bits} bits for each block")
        if bits and size == _BLOCKS:
            bits = max(bits, _LEAST_BLOCK_BITS)
        if not bits:
            entries = [reader.varint()]
        elif bits <= _MOST_PALETTE_BITS[size] or self._protocol.legacy:
            entries = [reader.varint() for _ in reader.items()]
        else:
            entries = []
        longs = reader.varint() if self._protocol.number < V1_21_5 else bits and -(-size // (64 // bits))
        return _Palette(bits, entries, reader.take(8 * longs))

    def _read_legacy(self, reader: Reader) -> None:
        _whole, present = reader.byte(), reader.varint()
        data = Reader(reader.take(reader.varint()))
        for number in range(16):
            if present >> number & 1:
                self._sections[number] = self._read_palette(data, _BLOCKS)
                data.take(_LEGACY_LIGHT * (2 if self._dimension == _LEGACY_OVERWORLD else 1))
        self.changed = {block: state for block, state in self.changed.items() if not present >> (block[1] >> 4) & 1}
        for _ in reader.items():
            match read_nbt(reader, named=True):
                case {"x": int(x), "y": int(y), "z": int(z)} as entity:
                    self._block_entity((x & 15, y, z & 15), entity)


def is_sign(protocol: Protocol, state: int) -> bool:
    standing, on_a_wall = 63, 68
    if protocol.legacy:
        return state >> 4 in (standing, on_a_wall)
    return protocol.block_state(state).partition("[")[0].endswith("_sign")
