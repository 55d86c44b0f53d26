"""Players and the console, as plugin code sees them."""

from dataclasses import dataclass
from typing import Protocol
from uuid import UUID

from lightkeeper.plugin.text import Text
from lightkeeper.values.geometry import Vec3

CONSOLE_NAME = "CONSOLE"
DEFAULT_LOCALE = "en_us"


@dataclass(frozen=True)
class Location:
    """Where a player's feet were when it was read, and which way the player faced, in degrees."""

    world: str
    position: Vec3
    yaw: float = 0.0
    pitch: float = 0.0


class Sender(Protocol):
    """Whoever runs a command: a player or the console."""

    @property
    def name(self) -> str:
        """The player's name, or "CONSOLE"."""

    @property
    def unique_id(self) -> UUID | None:
        """The player's UUID. The console has none."""

    def send_message(self, *parts: str | Text) -> None:
        """Send one chat line, made of `parts`. A player who has left gets nothing. Main thread only."""

    def has_permission(self, node: str) -> bool:
        """Return whether the sender has the permission `node` now. The console has every permission."""

    def locale(self) -> str:
        """Return the sender's language in lower case, such as "pt_br". It is "en_us" if the host cannot tell."""


class Player(Sender, Protocol):
    """A player, as plugin code sees one. Each event and query makes a new object, so compare with `==`, not `is`."""

    @property
    def unique_id(self) -> UUID:
        """The player's UUID."""

    def is_online(self) -> bool:
        """Return whether the player is on the server now."""
