"""The console facet. See `ConsolePort`."""

from collections.abc import Sequence

from ..gateway.console import ScreenPlace
from .protocol import console
from .state import ServerState


class LiveConsole:
    def __init__(self, state: ServerState) -> None:
        self._state = state
        self.append = state.console.append
        self.read = state.console.read_from

    def show(self, names: Sequence[str], place: ScreenPlace, component: str) -> None:
        self._state.request_with_barrier(console.show(names=names, place=place, component=component))

    def kick(self, name: str, reason: str) -> None:
        self._state.request_with_barrier(console.kick(name=name, reason=reason))

    def save(self) -> None:
        self._state.request(console.save())
