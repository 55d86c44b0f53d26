"""The request with which a client fills its server list."""

import base64
import json
from typing import Any

from lightkeeper.values.chat import ChatComponentSnapshot, plain_text
from lightkeeper.values.errors import MalformedDataError
from lightkeeper.values.views import ServerStatus
from lightkeeper.wire.frames import Frames, Routes, handshake
from lightkeeper.wire.versions import Protocol

_INTENT_STATUS = 1
_REQUEST, _RESPONSE = b"\0", 0


class StatusRequest:
    """Write `data` to a new connection, and pass what arrives to `receive`."""

    def __init__(self, protocol: Protocol, *, host: str, port: int) -> None:
        self._frames = Frames()
        self.data = b"".join(map(self._frames.frame, (handshake(protocol, host, port, _INTENT_STATUS), _REQUEST)))

    def receive(self, data: bytes) -> ServerStatus | None:
        """The status, once all of it has arrived."""
        self._frames.feed(data)
        response = self._frames.next(Routes.of(wanted={_RESPONSE}), [], [])
        if response is None:
            return None
        text = response[1].string()
        try:
            return _status(json.loads(text))
        except (ValueError, TypeError, AttributeError, KeyError, RecursionError) as error:
            raise MalformedDataError(f"the server's status is malformed ({error!r}): {text[:200]}") from None


def _status(reply: Any) -> ServerStatus:
    players, version, icon = reply.get("players") or {}, reply.get("version") or {}, reply.get("favicon")
    return ServerStatus(
        ChatComponentSnapshot(json.dumps(reply.get("description", ""))).text,
        players.get("online"),
        players.get("max"),
        tuple(plain_text(player["name"]) for player in players.get("sample") or ()),
        plain_text(version.get("name", "")),
        version.get("protocol"),
        base64.b64decode(icon.partition(",")[2]) if icon else None,
    )
