"""One bot's side of a connection: bytes in, events out."""

from collections.abc import Mapping, Sequence
from functools import cache

from lightkeeper.values.entities import EntityFilter
from lightkeeper.values.errors import InvalidArgumentError, MalformedDataError
from lightkeeper.values.players import offline_uuid
from lightkeeper.values.screen import Packet, SignText
from lightkeeper.values.views import TabList, VisibleEntity
from lightkeeper.wire.actions import Actions
from lightkeeper.wire.codec import Block, Reader, string, varint
from lightkeeper.wire.dialogs import Answer, OpenDialog
from lightkeeper.wire.events import Event
from lightkeeper.wire.frames import Routes, handshake
from lightkeeper.wire.handlers import handlers_for
from lightkeeper.wire.log import PacketLog, bulky_ids
from lightkeeper.wire.nbt import read_nbt, write_nbt
from lightkeeper.wire.versions import Protocol, State
from lightkeeper.wire.view import kept_ids
from lightkeeper.wire.view.entities import Viewer

_INTENT_LOGIN = 2


@cache
def _routes(protocol: Protocol, state: State) -> Routes:
    return Routes.of(handlers_for(protocol, state), kept_ids(protocol, state), bulky_ids(protocol, state))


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
        channels: Sequence[str] = (),
    ) -> None:
        super().__init__(protocol, name, locale=locale, hold_known_packs=hold_known_packs)
        self._log = PacketLog()
        self.channels = [self.checked_channel(channel) for channel in channels]
        self.outgoing += self.frames.frame(handshake(protocol, host, port, _INTENT_LOGIN))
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
        routes = _routes(self.protocol, state)
        passed: list[bytes] = []
        for_later: list[bytes] = []
        try:
            while self.state is state:
                packet = self.frames.next(routes, passed, for_later)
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
            if for_later:
                self.view.add(for_later)

    def data_to_send(self) -> bytes:
        """What is queued for the server. The queue is then empty."""
        data = bytes(self.outgoing)
        self.outgoing.clear()
        return data

    def open_dialog(self) -> OpenDialog | None:
        """The dialog on the screen, if there is one."""
        dialog = self.dialog
        if isinstance(dialog, bytes):
            reader = Reader(dialog)
            dialog = number - 1 if (number := reader.varint()) else read_nbt(reader, typed=True)
        return None if dialog is None else OpenDialog(dialog, self.registries)

    def answer_dialog(self, button: str, answers: Mapping[str, Answer]) -> None:
        """Fill in the open dialog, and press one of its buttons."""
        dialog = self.open_dialog()
        if dialog is None:
            raise InvalidArgumentError(f"{self.name} has no dialog open")
        press = dialog.press(button, answers)
        if press.command is not None:
            self.command(press.command.removeprefix("/"))
        if press.custom is not None:
            self.custom_click(*press.custom)
        self.dialog = press.dialog

    def custom_click(self, id: str, payload: object) -> None:
        tag = write_nbt(payload)
        self.send("custom_click_action", string(id), varint(len(tag)), tag)

    def block_state(self, position: Block) -> int:
        """The number of a block's state, in a chunk that the bot has."""
        return self.view.blocks.state(position, self._min_y())

    def sign(self, position: Block) -> SignText | None:
        """The text of a sign, in a chunk that the bot has."""
        return self.view.blocks.sign(position, self._min_y())

    def _min_y(self) -> int:
        world = self.view.blocks.world
        return 0 if self.protocol.legacy or world is None else self.registries.min_y(world.dimension)

    def entities(self, selection: EntityFilter, tick: int = 0) -> list[VisibleEntity]:
        """The entities that the bot has been sent, whichever world the filter names."""
        return self.view.entities.select(self.viewer, selection, tick)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.entity_id, self.position, self.screen)

    def tab_list(self) -> TabList:
        return self.view.tab_list.snapshot(self.screen)

    def packets(self) -> tuple[Packet, ...]:
        """What arrived since `clear_packets`, oldest first, less `packets_dropped`. `wire.log` states the bounds."""
        return tuple(self._log)

    @property
    def packets_dropped(self) -> int:
        """How many packets have arrived since `clear_packets` that `packets` no longer has."""
        return self._log.dropped

    def clear_packets(self) -> None:
        self._log = PacketLog()
