"""The one thread that reads every socket of a server, so that bots stay connected while a test is blocked."""

import selectors
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from ..values.errors import InvalidArgumentError
from ..values.interrupt import wait_interruptibly

HEARTBEAT_SECONDS = 5.0
_READ_SIZE = 256 * 1024
_WRITE_TIMEOUT = 10.0
_MOST_SOCKETS_ON_WINDOWS = 500  # Its select() takes 512.
_SPARE_FILES = 200


class Peer(Protocol):
    """The owner of a socket. Both methods run on the I/O thread with the lock held, and must not wait or raise."""

    def received(self, data: bytes) -> None: ...
    def closed(self) -> None: ...


class Reactor:
    """Reads sockets on its own thread, and passes the data to their peers. `lock` guards all that peers change."""

    def __init__(self) -> None:
        self.lock = threading.Condition()
        self._hung_up: set[socket.socket] = set()
        self._selector = selectors.DefaultSelector()
        self._heartbeats: dict[socket.socket, Callable[[], None]] = {}
        self._wakeup_reader, self._wakeup_writer = socket.socketpair()
        self._selector.register(self._wakeup_reader, selectors.EVENT_READ)
        self._thread = threading.Thread(target=self._run, name="lightkeeper-io", daemon=True)
        self._thread.start()

    def make_room(self, count: int) -> None:
        """Let the process open `count` more sockets, or refuse. A usual limit is 1,024 open files, and 256 on macOS."""
        wanted = len(self._heartbeats) + count
        if sys.platform == "win32":
            if wanted > _MOST_SOCKETS_ON_WINDOWS:
                raise InvalidArgumentError(f"on Windows, a server can have {_MOST_SOCKETS_ON_WINDOWS} bots at most")
        else:
            import resource

            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            if 0 <= soft < wanted + _SPARE_FILES:
                if 0 <= hard < wanted + _SPARE_FILES:
                    raise InvalidArgumentError(
                        f"{wanted} bots need more than the {hard} open files that this process may have. "
                        "Raise the hard limit that `ulimit -Hn` shows."
                    )
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted + _SPARE_FILES, hard))

    def add(self, connection: socket.socket, peer: Peer, heartbeat: Callable[[], None] | None = None) -> None:
        """Read `connection` until its other end closes it. Only the I/O thread closes a socket.

        Until then `heartbeat` is called every HEARTBEAT_SECONDS, under the same rules as the peer's methods.
        """
        connection.settimeout(_WRITE_TIMEOUT)
        if connection.family == socket.AF_INET:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with self.lock:
            self._selector.register(connection, selectors.EVENT_READ, peer)
            if heartbeat:
                self._heartbeats[connection] = heartbeat
        self._wakeup_writer.send(b"\0")  # Plain select() does not notice a new socket by itself.

    def send(self, connection: socket.socket, data: bytes) -> None:
        """Write, or else end the connection, which its peer then hears of."""
        try:
            connection.sendall(data)
        except OSError:
            self.hang_up(connection)

    def hang_up(self, connection: socket.socket) -> None:
        """End a connection without waiting for its other end. Its peer first gets what has already arrived."""
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
        # Only on some systems does that wake the thread that reads the socket.
        with self.lock, suppress(OSError):
            if connection not in self._hung_up:
                self._hung_up.add(connection)
                self._wakeup_writer.send(b"\0")

    def wait(self, condition: Callable[[], object], seconds: float | None) -> bool:
        """Whether `condition`, which runs under the lock, came true in time."""
        with self.lock:
            return wait_interruptibly(lambda timeout: bool(self.lock.wait_for(condition, timeout)), seconds)

    def close(self) -> None:
        self._wakeup_writer.close()
        self._thread.join()

    def _run(self) -> None:
        buffer = memoryview(bytearray(_READ_SIZE))
        running = True
        next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
        while running:
            leaving = set(self._hung_up)
            timeout = next_heartbeat - time.monotonic() if self._heartbeats else None
            ready = self._selector.select(0 if leaving else timeout)
            with self.lock:
                for key, _ in ready:
                    if key.data is None:
                        running = bool(self._wakeup_reader.recv(4096))
                    elif size := _read(key, buffer):
                        key.data.received(bytes(buffer[:size]))
                        leaving.discard(_socket(key))
                    else:
                        self._drop(key)
                for connection in leaving:
                    self._hung_up.remove(connection)
                    if connection.fileno() != -1:
                        self._drop(self._selector.get_key(connection))
                if time.monotonic() >= next_heartbeat:
                    next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
                    for heartbeat in self._heartbeats.values():
                        heartbeat()
                self.lock.notify_all()
        with self.lock:
            for key in list(self._selector.get_map().values()):
                self._drop(key)
            self._selector.close()
            self.lock.notify_all()

    def _drop(self, key: selectors.SelectorKey) -> None:
        self._selector.unregister(key.fileobj)
        self._heartbeats.pop(_socket(key), None)
        _socket(key).close()
        if key.data is not None:
            key.data.closed()


def _socket(key: selectors.SelectorKey) -> socket.socket:
    assert isinstance(key.fileobj, socket.socket)
    return key.fileobj


def _read(key: selectors.SelectorKey, buffer: memoryview) -> int:
    try:
        return _socket(key).recv_into(buffer)
    except OSError:
        return 0
