"""The newest packets that a bot received, shared so that a crowd of bots stays small."""

from collections import deque
from collections.abc import Iterator
from functools import cache

from lightkeeper.values.screen import Packet
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.sharing import share_small
from lightkeeper.wire.versions import Protocol, State

MAX_PACKETS = 4096
MAX_BYTES = 64 * 1024
MAX_WHOLE = 2048
HEAD = 64
# Starts the entry of a packet of which only the HEAD is kept. No packet id starts so.
TRUNCATED = b"\xff\xff"

_PAGE_PACKETS = 32
_BULKY = ("map_chunk", "update_light", "registry_data")


@cache
def bulky_ids(protocol: Protocol, state: State) -> frozenset[int]:
    """The packets that are never kept whole, because one join would fill the log with them."""
    return frozenset(id for id, name in enumerate(protocol.clientbound[state]) if name in _BULKY)


class _Page:
    __slots__ = ("entries", "names", "size")

    def __init__(self, names: list[str]) -> None:
        self.names = names
        self.entries: list[bytes] = []
        self.size = 0


class PacketLog:
    """Holds at most MAX_PACKETS and MAX_BYTES. `dropped` counts the older packets that had to go."""

    def __init__(self) -> None:
        self._pages: deque[_Page] = deque()
        self._packets = self._bytes = self.dropped = 0

    def add(self, names: list[str], entries: list[bytes]) -> None:
        """Record packets, each an id and a body, whose ids index `names`."""
        pages, entries = self._pages, share_small(entries)
        for start in range(0, len(entries), _PAGE_PACKETS):
            batch = entries[start : start + _PAGE_PACKETS]
            size = sum(map(len, batch))
            if not pages or pages[-1].names is not names or pages[-1].size + size > MAX_WHOLE:
                pages.append(_Page(names))
            pages[-1].entries += batch
            pages[-1].size += size
            self._packets += len(batch)
            self._bytes += size
        while self._packets > MAX_PACKETS or self._bytes > MAX_BYTES:
            oldest = pages.popleft()
            self._packets -= len(oldest.entries)
            self._bytes -= oldest.size
            self.dropped += len(oldest.entries)

    def __iter__(self) -> Iterator[Packet]:
        for page in self._pages:
            for entry in page.entries:
                packet = Reader(entry.removeprefix(TRUNCATED))
                id = packet.varint()
                name = page.names[id] if id < len(page.names) else "unknown"
                yield Packet(name, id, packet.rest(), truncated=entry.startswith(TRUNCATED))
