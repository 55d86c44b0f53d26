"""The wrappers that plugin code gets for the console and for players."""

from uuid import UUID

from lightkeeper.plugin.guard import Guard
from lightkeeper.plugin.host import Host, Profile
from lightkeeper.plugin.players import CONSOLE_NAME, DEFAULT_LOCALE
from lightkeeper.plugin.text import Text, message_of, message_to_player, plain_text


class HostedConsole:
    """The console of a host. See `Sender`."""

    name = CONSOLE_NAME
    unique_id = None

    def __init__(self, host: Host, guard: Guard) -> None:
        self._host = host
        self._guard = guard
        self._reply: list[str] | None = None
        """While a query runs a Python plugin's command, the lines that the console has been sent."""

    def send_message(self, *parts: str | Text) -> None:
        self._guard.check_thread("console.send_message")
        message = message_of(parts)
        if self._reply is not None:
            self._reply += plain_text(message).splitlines()
        self._host.send_message(None, message)

    def has_permission(self, node: str) -> bool:
        return True

    def locale(self) -> str:
        return DEFAULT_LOCALE


class HostedPlayer:
    """A player of a host. See `Player`."""

    __slots__ = ("_guard", "_host", "_profile")  # An attribute set on one wrapper would be missing from the next.

    def __init__(self, host: Host, guard: Guard, profile: Profile) -> None:
        self._host = host
        self._guard = guard
        self._profile = profile

    @property
    def name(self) -> str:
        return self._profile.name

    @property
    def unique_id(self) -> UUID:
        return self._profile.unique_id

    def send_message(self, *parts: str | Text) -> None:
        self._guard.check_thread("player.send_message")
        self._host.send_message(self._profile, message_to_player(parts))

    def has_permission(self, node: str) -> bool:
        return self._host.has_permission(self._profile, node)

    def locale(self) -> str:
        return self._host.locale(self._profile).lower()

    def is_online(self) -> bool:
        return self._host.is_online(self._profile)

    def __eq__(self, other: object) -> bool:
        return self.unique_id == other.unique_id if hasattr(other, "unique_id") else NotImplemented

    def __hash__(self) -> int:
        return hash(self.unique_id)

    def __repr__(self) -> str:
        return f"<player {self.name}>"
