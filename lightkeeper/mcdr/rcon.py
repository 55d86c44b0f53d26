"""An RCON server on loopback, for MCDReforged's own client."""

import secrets
import socket
import socketserver
import struct
import threading
from collections.abc import Callable
from contextlib import suppress

_RESPONSE, _COMMAND, _LOGIN = 0, 2, 3
_LONGEST_COMMAND = 1446
_LONGEST_PACKET = 2**20
_LONGEST_RESPONSE = 4096


class RconServer(socketserver.ThreadingTCPServer):
    """Lasts as long as the process, so that MCDReforged's configuration need not change between tests."""

    daemon_threads = True

    def __init__(self, run: Callable[[str], str], on_oversized: Callable[[int], None]) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.run = run
        self.on_oversized = on_oversized
        self.port = self.server_address[1]
        self.password = secrets.token_hex(16)
        threading.Thread(target=self.serve_forever, args=(None,), name="RCON listener", daemon=True).start()


class _Connection(socketserver.StreamRequestHandler):
    server: RconServer
    connection: socket.socket
    disable_nagle_algorithm = True

    def handle(self) -> None:
        logged_in = False
        with suppress(OSError, struct.error):  # The client has gone.
            while True:
                length, number, kind = struct.unpack("<iii", self.rfile.read(12))
                if not 10 <= length <= (_LONGEST_PACKET if logged_in else _LONGEST_COMMAND):
                    return
                body = self.rfile.read(length - 8)[:-2]
                if kind == _LOGIN:
                    logged_in = secrets.compare_digest(body, self.server.password.encode())
                    self._send(number if logged_in else -1, _COMMAND, "")
                elif not logged_in:
                    self._send(-1, _COMMAND, "")
                elif len(body) > _LONGEST_COMMAND:  # Vanilla hangs up, on which an older MCDReforged spins for ever.
                    self.server.on_oversized(len(body))
                    self._send(number, _RESPONSE, "")
                elif kind == _COMMAND:
                    reply = self.server.run(body.decode(errors="replace"))
                    for start in range(0, len(reply) or 1, _LONGEST_RESPONSE):
                        self._send(number, _RESPONSE, reply[start : start + _LONGEST_RESPONSE])
                else:
                    self._send(number, _RESPONSE, f"Unknown request {kind:x}")

    def _send(self, number: int, kind: int, text: str) -> None:
        body = text.encode(errors="replace") + b"\0\0"
        self.wfile.write(struct.pack("<iii", len(body) + 8, number, kind) + body)
