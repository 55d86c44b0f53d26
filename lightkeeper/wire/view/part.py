"""What the parts of a view have in common."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Self

from lightkeeper.values.errors import LightkeeperError, MalformedDataError
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.versions import Protocol, State

WORLD_PACKETS = ("login", "respawn", "start_configuration")
"""The packets after which a client may be in another world."""


@cache
def packet_ids(protocol: Protocol, names: tuple[str, ...]) -> frozenset[int]:
    return frozenset(id for id, name in enumerate(protocol.clientbound[State.PLAY]) if name in names)


class World(NamedTuple):
    """`dimension` is an index into the registry of dimension types. On 1.12.2 it is all that tells worlds apart."""

    dimension: int
    name: str = ""


class Part:
    """A part of a view. After a packet that it cannot take, it raises until it is cleared."""

    __slots__ = ("_fault", "_protocol", "world")

    def __init__(self, protocol: Protocol) -> None:
        self._protocol = protocol
        self._fault: LightkeeperError | None = None
        self.world: World | None = None

    def clear(self) -> None:
        self._fault = None

    def checked(self) -> Self:
        if self._fault:
            raise self._fault.with_traceback(None)
        return self

    def apply(self, name: str, handler: Callable[[Self, Reader], None], reader: Reader) -> None:
        if self._fault:
            return
        try:
            handler(self, reader)
        except MalformedDataError as error:
            self.clear()
            self._fault = unreadable(self._protocol, name, error)
        except LightkeeperError as error:
            self.clear()
            self._fault = error

    def enter_world(self, name: str, reader: Reader) -> None:
        """Take one of WORLD_PACKETS. A client keeps what it knows only across a respawn in the same world."""
        try:
            world = None if name == "start_configuration" else _read_world(self._protocol, name, reader)
        except MalformedDataError as error:
            self._fault = unreadable(self._protocol, name, error)
            return
        if name != "respawn" or world != self.world:
            self.clear()
        self.world = world


def unreadable(protocol: Protocol, packet: str, error: MalformedDataError) -> MalformedDataError:
    return MalformedDataError(f"a bot could not read the {packet} packet of protocol {protocol.number}: {error}")


def check_bound(count: int, bound: int, what: str) -> None:
    if count > bound:
        raise LightkeeperError(
            f"a bot keeps track of at most {bound:,} {what}, and this one was sent more. Use a bot that joins later."
        )


def _read_world(protocol: Protocol, name: str, reader: Reader) -> World:
    if name == "login":
        reader.take(5)  # the entity id, and the game mode or whether it is hardcore
    if protocol.legacy:
        return World(reader.unpack(">i")[0])
    if name == "login":
        for _ in reader.items():  # the names of all worlds
            reader.string()
        reader.varint(), reader.varint(), reader.varint(), reader.take(3)  # a limit, two distances and three flags
    return World(reader.varint(), reader.string())
