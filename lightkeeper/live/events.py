"""The events facet."""

import itertools

from ..values.events import CapturedEventSnapshot
from . import decode
from .stage import Stage


class LiveEvents:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._numbers = itertools.count(1)

    def capture(self, class_name: str) -> int:
        number = next(self._numbers)
        self._stage.ask("capture.open", capture=number, class_name=class_name)
        return number

    def captured(self, capture: int) -> list[CapturedEventSnapshot]:
        return [decode.event(event) for event in self._stage.ask("capture.read", capture=capture)]

    def cancel_next(self, capture: int, count: int) -> None:
        self._stage.ask("capture.cancel", capture=capture, count=count)

    def clear(self, capture: int) -> None:
        self._stage.ask("capture.clear", capture=capture)

    def close(self, capture: int) -> None:
        if self._stage.launch.is_running():
            self._stage.ask("capture.close", capture=capture)
