"""What `Client.receive` reports."""

from dataclasses import dataclass

from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.screen import Sound, Title


@dataclass(frozen=True, slots=True)
class Spawned:
    """The bot confirmed its first position after a join, a respawn, a change of world or a reconfiguration."""


@dataclass(frozen=True, slots=True)
class LeftPlay:
    """The server sent the bot back to configuration. Spawned follows when it returns."""


@dataclass(frozen=True, slots=True)
class Disconnected:
    """The server refused, kicked or transferred the bot. No event follows."""

    reason: ChatComponentSnapshot


@dataclass(frozen=True, slots=True)
class Message:
    """A line of chat. A player's message includes its sender, as a client shows it."""

    component: ChatComponentSnapshot


@dataclass(frozen=True, slots=True)
class ActionBar:
    component: ChatComponentSnapshot


@dataclass(frozen=True, slots=True)
class TitleShown:
    """A title appeared. If it `amends`, it replaces the previous one, whose subtitle has only now arrived."""

    title: Title
    amends: bool = False


@dataclass(frozen=True, slots=True)
class SoundPlayed:
    sound: Sound


@dataclass(frozen=True, slots=True)
class Died:
    """Reported once for each death. The message is empty if the server sent none before the health fell to 0."""

    message: ChatComponentSnapshot


@dataclass(frozen=True, slots=True)
class WindowOpened:
    title: ChatComponentSnapshot


@dataclass(frozen=True, slots=True)
class WindowClosed:
    """The server closed the bot's window. `Client.close_window` causes no event."""


@dataclass(frozen=True, slots=True)
class Payload:
    """A plugin message."""

    channel: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Completions:
    """The reply to `Client.tab_complete`. 1.12.2 sends no id, so there it is that of the latest request."""

    transaction_id: int
    matches: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Pong:
    """The reply to `Client.ping_request`."""

    id: int


@dataclass(frozen=True, slots=True)
class Teleported:
    """The server set the bot's position, and the bot has confirmed it."""


Event = (
    Spawned
    | LeftPlay
    | Disconnected
    | Message
    | ActionBar
    | TitleShown
    | SoundPlayed
    | Died
    | WindowOpened
    | WindowClosed
    | Payload
    | Completions
    | Pong
    | Teleported
)
