"""A console and players that keep all that they are sent."""

import json
from typing import Self
from uuid import UUID

from lightkeeper.plugin.players import CONSOLE_NAME, DEFAULT_LOCALE
from lightkeeper.plugin.text import Message, Text, component_of, message_of
from lightkeeper.values.chat import ChatComponentSnapshot
from lightkeeper.values.players import offline_uuid


def snapshot_of(message: Message) -> ChatComponentSnapshot:
    """The message as a client would get it."""
    return ChatComponentSnapshot(json.dumps(component_of(message)))


class _MessageRecorder:
    name: str

    def __init__(self) -> None:
        self.chat_components: list[ChatComponentSnapshot] = []

    @property
    def messages(self) -> list[str]:
        """The plain text of each message so far, oldest first."""
        return [component.text for component in self.chat_components]

    def clear_messages(self) -> None:
        """Forget the messages so far."""
        self.chat_components.clear()

    def any_message_contains(self, snippet: str) -> bool:
        """Whether the plain text of one message contains `snippet`."""
        return any(snippet in message for message in self.messages)

    def hover_text_of_message_containing(self, snippet: str) -> str | None:
        """Return the first tooltip of the first message that contains `snippet`, or None if it has no tooltip.

        Fail if no message contains `snippet`.
        """
        return next(iter(self._containing(snippet).hover_texts()), None)

    def click_value_of_message_containing(self, snippet: str) -> str | None:
        """Return the command that a click runs in the first message that contains `snippet`, or None.

        Fail if no message contains `snippet`.
        """
        return self._containing(snippet).click_run_command()

    def assert_any_message_contains(self, snippet: str) -> None:
        """Fail unless the plain text of one message contains `snippet`."""
        self._containing(snippet)

    def assert_no_message_sent(self) -> None:
        """Fail if this sender has received any message."""
        if self.chat_components:
            raise AssertionError(f"expected {self.name} to have received no message\n  actual: {self.messages}")

    def _containing(self, snippet: str) -> ChatComponentSnapshot:
        for component in self.chat_components:
            if snippet in component.text:
                return component
        raise AssertionError(
            f"expected {self.name} to have a message containing {snippet!r}\n  actual: {self.messages}"
        )


class FakeConsole(_MessageRecorder):
    """A `Sender` with every permission."""

    name = CONSOLE_NAME
    unique_id = None

    def send_message(self, *parts: str | Text) -> None:
        """Record one chat line, made of `parts`, in `messages`."""
        self.chat_components.append(snapshot_of(message_of(parts)))

    def has_permission(self, node: str) -> bool:
        """Return True: the console has every permission."""
        return True

    def locale(self) -> str:
        """Return the console's language, "en_us"."""
        return DEFAULT_LOCALE


class FakePlayer(_MessageRecorder):
    """A `Player` who is online, and has no permission until it is granted."""

    def __init__(self, name: str, unique_id: UUID, locale: str) -> None:
        super().__init__()
        self.name = name
        self.unique_id = unique_id
        self.missed_messages: list[str] = []
        """What was sent while the player was offline. A server drops it, so it is not among `messages`."""
        self._locale = locale.lower()
        self._granted: set[str] = set()
        self._online = True

    def grant(self, *nodes: str) -> Self:
        """Give these permissions. As on the default server, case matters and a wildcard means nothing."""
        self._granted.update(nodes)
        return self

    def revoke(self, *nodes: str) -> Self:
        """Take these permissions away."""
        self._granted.difference_update(nodes)
        return self

    def online(self, online: bool) -> Self:
        """Set whether the player is online, without an event. `FakePlatform.join` and `quit` fire the events too."""
        self._online = online
        return self

    def send_message(self, *parts: str | Text) -> None:
        """Record one chat line in `messages`, or in `missed_messages` if the player is offline."""
        component = snapshot_of(message_of(parts))
        if self._online:
            self.chat_components.append(component)
        else:
            self.missed_messages.append(component.text)

    def has_permission(self, node: str) -> bool:
        """Return whether the player is online and has been granted `node`."""
        return self._online and node in self._granted

    def locale(self) -> str:
        """Return the player's language in lower case, such as "pt_br"."""
        return self._locale

    def is_online(self) -> bool:
        """Return whether the player is online."""
        return self._online

    def __repr__(self) -> str:
        return f"<fake player {self.name}>"


class Senders:
    """Senders to hand to plugin code, directly or through a fake platform."""

    @staticmethod
    def console() -> FakeConsole:
        """Return a new fake console, which records its messages and has every permission."""
        return FakeConsole()

    @staticmethod
    def player(name: str, unique_id: UUID | None = None, *, locale: str = DEFAULT_LOCALE) -> FakePlayer:
        """A new player. Without `unique_id`, it gets the one that an offline-mode server derives from its name."""
        return FakePlayer(name, unique_id or offline_uuid(name), locale)
