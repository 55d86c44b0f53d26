"""The events facet."""

import itertools

from ..values.events import CapturedEventSnapshot
from . import decode
from .protocol import captures
from .state import ServerState


class LiveEvents:
    def __init__(self, state: ServerState) -> None:
        self._state = state
        self._numbers = itertools.count(1)

    def capture(self, class_name: str, fields: list[str] | None = None) -> int:
        number = next(self._numbers)
        self._state.request(captures.start(capture=number, class_name=class_name, fields=fields))
        return number

    def captured(self, capture: int) -> list[CapturedEventSnapshot]:
        return [decode.event(event) for event in self._state.request(captures.read(capture=capture))]

    def cancel_next(self, capture: int, count: int) -> None:
        self._state.request(captures.cancel_next(capture=capture, count=count))

    def clear(self, capture: int) -> None:
        self._state.request(captures.clear(capture=capture))

    def close(self, capture: int) -> None:
        if self._state.process.is_running():
            self._state.request(captures.close(capture=capture))
