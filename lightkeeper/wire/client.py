"""One bot's side of a connection: bytes in, events out."""

import struct

from lightkeeper.values.errors import MalformedDataError
from lightkeeper.values.players import offline_uuid
from lightkeeper.values.screen import Packet
from lightkeeper.wire.actions import Actions
from lightkeeper.wire.codec import string, varint
from lightkeeper.wire.events import Event
from lightkeeper.wire.handlers import handlers_for
from lightkeeper.wire.log import PacketLog, bulky_ids
from lightkeeper.wire.versions import Protocol, State

_HANDSHAKE, _INTENT_LOGIN = b"\0", b"\2"


class Client(Actions):
    """A client that logs in and stays connected by itself, as long as its caller moves the bytes.

    Pass what arrives to `receive`. After construction, `receive` and every action, write out `data_to_send()`.
    It is not thread-safe. `hold_known_packs` is for Minestom, which loses an answer that comes too quickly: the
    answer then waits for the feature flags, which Minestom alone sends after the question.
    """

    def __init__(
        self,
        protocol: Protocol,
        name: str,
        *,
        host: str,
        port: int,
        locale: str = "en_us",
        hold_known_packs: bool = False,
    ) -> None:
        super().__init__(protocol, name, locale=locale, hold_known_packs=hold_known_packs)
        self._log = PacketLog()
        address = string(host) + struct.pack(">H", port)
        self.outgoing += self.frames.frame(_HANDSHAKE + varint(protocol.number) + address + _INTENT_LOGIN)
        self.send("login_start", string(name), b"" if protocol.legacy else offline_uuid(name).bytes)

    def receive(self, data: bytes) -> list[Event]:
        """Take any number of bytes, and report what the complete packets among them say.

        MalformedDataError closes the client. A closed client ignores what it is given.
        """
        if self.state is not State.CLOSED:
            self.frames.feed(data)
        try:
            while self.state is not State.CLOSED and self._handle_packets():
                pass
        except MalformedDataError:
            self.state, self.spawned = State.CLOSED, False
            raise
        finally:
            events, self.events = self.events, []
        return events

    def _handle_packets(self) -> bool:
        """Handle packets until the state changes (True) or the bytes run out (False)."""
        state = self.state
        names, handlers = self.protocol.clientbound[state], handlers_for(self.protocol, state)
        bulky = bulky_ids(self.protocol, state)
        passed: list[bytes] = []
        try:
            while self.state is state:
                packet = self.frames.next(handlers, bulky, passed)
                if packet is None:
                    return False
                id, reader = packet
                try:
                    event = handlers[id](self, reader)
                except MalformedDataError as error:
                    where = f"the {names[id]} packet of protocol {self.protocol.number}"
                    raise MalformedDataError(f"{self.name} could not read {where}: {error}") from None
                if event:
                    self.events.append(event)
            return True
        finally:
            self._log.add(names, passed)

    def data_to_send(self) -> bytes:
        """What is queued for the server. The queue is then empty."""
        data = bytes(self.outgoing)
        self.outgoing.clear()
        return data

    def packets(self) -> tuple[Packet, ...]:
        """What arrived since `clear_packets`, oldest first, less `packets_dropped`. `wire.log` states the bounds."""
        return tuple(self._log)

    @property
    def packets_dropped(self) -> int:
        """How many packets have arrived since `clear_packets` that `packets` no longer has."""
        return self._log.dropped

    def clear_packets(self) -> None:
        self._log = PacketLog()
