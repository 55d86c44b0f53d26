"""Players and the console, as plugin code sees them."""

from typing import Protocol
from uuid import UUID

from lightkeeper.plugin.text import Text

CONSOLE_NAME = "CONSOLE"
DEFAULT_LOCALE = "en_us"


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
        """Ask the host, now. The console has every permission."""

    def locale(self) -> str:
        """The reader's language in lower case, such as "pt_br". It is "en_us" where the host cannot tell."""


class Player(Sender, Protocol):
    """A wrapper that is made anew for each event and query. Compare players with `==`, never with `is`."""

    @property
    def unique_id(self) -> UUID:
        """The player's UUID."""

    def is_online(self) -> bool:
        """Ask the host, now."""
