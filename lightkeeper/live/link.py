"""The test process's end of the agent protocol. docs/agent-protocol.md describes the messages."""

import hmac
import itertools
import json
import secrets
import socket
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..values.errors import StartupError
from .protocol import Event, Json, Request, T
from .protocol.connection import Hello
from .reactor import Reactor

PROTOCOL = 1
MAX_MESSAGE_BYTES = 64 * 1024 * 1024


@contextmanager
def listening() -> Iterator[tuple[socket.socket, str]]:
    """A socket for the agent to connect to, and its address."""
    if not hasattr(socket, "AF_UNIX"):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            yield listener, str(listener.getsockname()[1])
        return
    with tempfile.TemporaryDirectory(prefix="lk-") as folder, socket.socket(socket.AF_UNIX) as listener:
        path = str(Path(folder, "agent"))
        try:
            listener.bind(path)
        except OSError as error:
            raise StartupError(f"cannot listen at {path}: {error}. Set TMPDIR to a folder with a short path.") from None
        listener.listen(1)
        yield listener, path


class EventHandlers:
    """What handles each of the agent's events. A handler runs on the I/O thread, and must not wait."""

    def __init__(self) -> None:
        self._handlers: dict[str, Callable[[Json], None]] = {}

    def set(self, event: Event[T], handler: Callable[[T], None]) -> None:
        """Replace the event's handler."""
        self._handlers[event.name] = handler

    def dispatch(self, message: Json) -> None:
        self._handlers[message["event"]](message)


class Link:
    """One connection to an agent."""

    def __init__(self, reactor: Reactor, event_handlers: EventHandlers) -> None:
        self.token = secrets.token_hex(16)
        self.replies: dict[int, Json] = {}
        self.ended = False
        self.fault = ""
        """What was wrong with the agent's messages, if that ended the connection."""
        self._reactor = reactor
        self._event_handlers = event_handlers
        self._ids = itertools.count(1)
        self._authenticated = False
        self._partial = bytearray()

    def attach(self, connection: socket.socket) -> None:
        self._connection = connection
        self._reactor.add(connection, self)

    def send(self, request: Request[object]) -> int:
        """Send a request, once, and return the key that its reply will have in `replies`."""
        with self._reactor.lock:
            number = next(self._ids)
            line = json.dumps({"id": number, "op": request.op, **request.arguments}, default=list)
            self._reactor.send(self._connection, f"{line}\n".encode())
        return number

    def received(self, data: bytes) -> None:
        complete, newline, rest = data.rpartition(b"\n")
        lines = []
        if newline:
            lines = (self._partial + complete).split(b"\n")
            self._partial.clear()
        self._partial += rest
        if len(self._partial) > MAX_MESSAGE_BYTES:
            self._abort(f"sent a message of more than {MAX_MESSAGE_BYTES >> 20} MiB")
        for line in lines:
            if self.fault:
                return
            try:
                self._take(json.loads(line))
            except (ValueError, LookupError, TypeError):
                self._abort(f"sent a message that cannot be read: {bytes(line[:200])!r}")

    def closed(self) -> None:
        if self._partial:
            self._abort("closed its connection in the middle of a message")
        self.ended = True

    def _take(self, message: Json) -> None:
        if not self._authenticated:
            self._check_hello(message)
        elif "event" in message:
            self._event_handlers.dispatch(message)
        else:
            self.replies[message["id"]] = message

    def _check_hello(self, hello: Hello) -> None:
        if not hmac.compare_digest(str(hello["token"]), self.token):
            self._abort("sent a wrong token")
        elif hello["protocol"] != PROTOCOL:
            self._abort(f"speaks protocol {hello['protocol']!r}, not {PROTOCOL}")
        else:
            self._authenticated = True

    def _abort(self, fault: str) -> None:
        self.fault = self.fault or f"the server's agent {fault}"
        self._partial.clear()
        self._reactor.hang_up(self._connection)
