"""One copy of the bytes that many bots are sent."""

from functools import lru_cache

_SHARED_SIZE = 512


@lru_cache(maxsize=16_384)
def shared(data: bytes) -> bytes:
    """An equal object that was seen lately, or else `data`. Bots are sent the same packets, and so hold one copy."""
    return data


@lru_cache(maxsize=64)
def shared_large(data: bytes) -> bytes:
    """As `shared`, with a cache that is small enough for chunks."""
    return data


def share_small(packets: list[bytes]) -> list[bytes]:
    """The same packets, with the small ones `shared`."""
    if max(map(len, packets), default=0) <= _SHARED_SIZE:
        return list(map(shared, packets))
    return [shared(packet) if len(packet) <= _SHARED_SIZE else packet for packet in packets]
