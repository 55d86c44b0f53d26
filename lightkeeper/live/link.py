"""The test process's end of the agent protocol. docs/agent-protocol.md describes the messages."""

import hmac
import itertools
import json
import secrets
import socket
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from ..values.errors import StartupError
from .reactor import Reactor, hang_up, send

Json: TypeAlias = Any

PROTOCOL = 1
LONGEST_MESSAGE = 64 * 1024 * 1024


@contextmanager
def listening() -> Iterator[tuple[socket.socket, str]]:
    """A socket for the agent to dial, and its address."""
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


class Link:
    """One connection. `notices` maps each kind of pushed message to what handles it, on the I/O thread."""

    def __init__(self, reactor: Reactor, notices: Mapping[str, Callable[[Json], None]]) -> None:
        self.token = secrets.token_hex(16)
        self.replies: dict[int, Json] = {}
        self.ended = False
        self.fault = ""
        """What was wrong with the agent's messages, if that ended the connection."""
        self._reactor = reactor
        self._notices = notices
        self._ids = itertools.count(1)
        self._greeted = False
        self._partial = bytearray()

    def attach(self, connection: socket.socket) -> None:
        self._connection = connection
        self._reactor.add(connection, self)

    def send(self, op: str, arguments: Mapping[str, Json]) -> int:
        """Send a request, once, and return the key that its reply will have in `replies`."""
        with self._reactor.lock:
            number = next(self._ids)
            line = json.dumps({"id": number, "op": op, **arguments}, default=list)
            send(self._connection, f"{line}\n".encode())
        return number

    def received(self, data: bytes) -> None:
        whole, newline, rest = data.rpartition(b"\n")
        lines = []
        if newline:
            lines = (self._partial + whole).split(b"\n")
            self._partial.clear()
        self._partial += rest
        if len(self._partial) > LONGEST_MESSAGE:
            self._refuse(f"sent a message of more than {LONGEST_MESSAGE >> 20} MiB")
        for line in lines:
            if self.fault:
                return
            try:
                self._take(json.loads(line))
            except (ValueError, LookupError, TypeError):
                self._refuse(f"sent a message that cannot be read: {bytes(line[:200])!r}")

    def closed(self) -> None:
        if self._partial:
            self._refuse("closed its connection in the middle of a message")
        self.ended = True

    def _take(self, message: Json) -> None:
        if not self._greeted:
            self._greet(message)
        elif "event" in message:
            self._notices[message.pop("event")](message)
        else:
            self.replies[message["id"]] = message

    def _greet(self, hello: Json) -> None:
        if not hmac.compare_digest(str(hello["token"]), self.token):
            self._refuse("sent a wrong token")
        elif hello["protocol"] != PROTOCOL:
            self._refuse(f"speaks protocol {hello['protocol']!r}, not {PROTOCOL}")
        else:
            self._greeted = True

    def _refuse(self, fault: str) -> None:
        self.fault = self.fault or f"the server's agent {fault}"
        self._partial.clear()
        hang_up(self._connection)
