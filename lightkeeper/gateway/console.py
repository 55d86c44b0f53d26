"""What a console that is built on top of a server needs from it. Only runs with `mcdr_plugins` use this facet."""

from collections.abc import Sequence
from typing import Literal, Protocol

ScreenPlace = Literal["chat", "actionbar", "title", "subtitle"]


class ConsolePort(Protocol):
    """A Bukkit server has the game's commands itself, so it refuses `show`, `kick` and `save`."""

    def append(self, lines: Sequence[str]) -> None:
        """Add lines to the server's output, as they are. Any thread may call this."""

    def read(self, position: int | None) -> tuple[list[str], int]:
        """Return the lines from `position` on, and the position after them. None stands for the end."""

    def show(self, names: Sequence[str], place: ScreenPlace, component: str) -> None:
        """Send a JSON text component to bots. One that the server cannot read raises InvalidArgumentError."""

    def kick(self, name: str, reason: str) -> None:
        """Disconnect a bot, with a reason that it is shown."""

    def save(self) -> None:
        """Write every world to its folder."""
