"""One bot's connection, and what has arrived on it."""

import json
import socket
from collections.abc import Callable
from contextlib import suppress

from ..values.chat import ChatComponentSnapshot
from ..values.errors import MalformedDataError, PlayerUnavailableError, Unavailable
from ..values.received import ReceivedLog
from ..values.screen import Sound, Title
from ..wire import events
from ..wire.client import Client
from ..wire.session import BARRIER_CHANNEL, ECHO
from ..wire.versions import State
from .reactor import Reactor


class Bot:
    """A bot's client and what it has received. All its state changes under the reactor's lock."""

    def __init__(self, client: Client, reactor: Reactor, log: ReceivedLog, name: str) -> None:
        self.name = name
        """What the gateway calls it, which for a second login is not the player's name."""
        self.client = client
        self.lock = reactor.lock
        self.messages: list[ChatComponentSnapshot] = []
        self.action_bars: list[ChatComponentSnapshot] = []
        self.titles: list[Title] = []
        self.sounds: list[Sound] = []
        self.completions: events.Completions | None = None
        self.online = True
        self.fault: MalformedDataError | None = None
        self.disconnect_reason: ChatComponentSnapshot | None = None
        """The reason that the server gave for ending the connection."""
        self.echo = self.pong = 0
        """The newest barrier and ping that were answered."""
        self.echo_tick = 0
        """The tick in which the server sent that barrier's echo."""
        self.exits = 0
        """How often it has left the game, by a disconnect or for configuration. Either loses a barrier."""
        self.moves = 0
        """How often the server has set its position."""
        self._death: ChatComponentSnapshot | None = None
        self._has_sent = False
        """Whether it has written since the last heartbeat."""
        self._reactor = reactor
        self._log = log

    @property
    def in_game(self) -> bool:
        return self.online and self.client.state is State.PLAY

    def connect(self, port: int, address: str | None = None) -> None:
        """`address` is the loopback address to connect from."""
        self._connection = socket.create_connection(
            ("127.0.0.1", port), source_address=(address, 0) if address else None
        )
        with self.lock:
            self._reactor.add(self._connection, self, self._ping_if_silent)
            self.send(self.client.data_to_send())

    def disconnect(self) -> None:
        """Close only our half, so that the server reads all that was sent and sees an ordinary leave."""
        with self.lock:
            self.closed()
            with suppress(OSError):
                self._connection.shutdown(socket.SHUT_WR)

    def encode(self, action: Callable[[Client], object]) -> bytes:
        """The packets of an action, not sent yet. If it raises, none of them is left behind."""
        with self.lock:
            try:
                action(self.client)
            finally:
                data = self.client.data_to_send()
        return data

    def send(self, data: bytes) -> None:
        with self.lock:
            if data and self.online:
                self._reactor.send(self._connection, data)
                self._has_sent = True

    def check(self, *, alive: bool = False) -> None:
        """Raise unless it is online and, with `alive`, not dead."""
        if self.fault:
            raise self.fault
        if not self.online:
            raise PlayerUnavailableError(
                self.name, Unavailable.DISCONNECTED, self.disconnect_reason.text if self.disconnect_reason else ""
            )
        if alive and self.client.dead:
            raise PlayerUnavailableError(self.name, Unavailable.DEAD, self._death.text if self._death else "")

    def received(self, data: bytes) -> None:
        if not self.online:
            return
        try:
            for event in self.client.receive(data):
                self._take(event)
        except MalformedDataError as error:
            self.fault = error
            self._log.add(self.name, "disconnect", ChatComponentSnapshot(json.dumps(str(error))))
            self.disconnect()
        self.send(self.client.data_to_send())

    def closed(self) -> None:
        self.exits += self.online
        self.online = False

    def _ping_if_silent(self) -> None:
        """A server drops a connection after 30 s of silence, even if it is stalled and sends no keep-alive."""
        if not self._has_sent and self.in_game and self.client.protocol.has_ping_request:
            self.send(self.encode(lambda client: client.ping_request(0)))
        self._has_sent = False

    def _take(self, event: events.Event) -> None:
        match event:
            case events.Payload(channel, data) if channel == BARRIER_CHANNEL and (echo := ECHO.fullmatch(data)):
                self.echo = max(self.echo, int(echo[1]))
                self.echo_tick = int(echo[2])
            case events.Pong(number):
                self.pong = max(self.pong, number)
            case events.Message(text):
                self.messages.append(text)
                self._log.add(self.name, "message", text)
            case events.ActionBar(text):
                self.action_bars.append(text)
                self._log.add(self.name, "action bar", text)
            case events.TitleShown(title, amends):
                self.titles[len(self.titles) - amends :] = [title]
            case events.SoundPlayed(sound):
                self.sounds.append(sound)
            case events.Completions():
                self.completions = event
            case events.Spawned() | events.Teleported():
                self.moves += 1
            case events.Died(text):
                self._death = text
                self._log.add(self.name, "death message", text)
            case events.LeftPlay():
                self.exits += 1
            case events.Disconnected(reason):
                self.disconnect_reason = reason
                self._log.add(self.name, "disconnect", reason)
                self.disconnect()
            case events.WindowOpened(text):
                self._log.add(self.name, "menu", text)
