"""What happens on the shell's server, as lines for the terminal."""

from collections.abc import Iterator
from typing import cast

from ...lifecycle.servers import PooledServer
from ...lifecycle.test_scope import TestScope
from ...lifecycle.timeline import describe_received
from ...values.errors import UnsupportedError
from ...values.received import ScreenChange
from ...values.screen import BossBar, Sidebar, Title
from ...values.terminal import printable

_STACK_LINES = 12


class Feed:
    def __init__(self, scope: TestScope, server: PooledServer) -> None:
        self.has_failed = False
        """Whether something has happened that would fail a test."""
        self._scope = scope
        self._server = server
        self._port: int | None = None
        self._last_change: ScreenChange | None = None

    def take(self) -> list[str]:
        """What is new since the last call."""
        lines = [*(f"  {line}" for line in self._received()), *self._address()]
        if problems := list(self._problems()):
            self.has_failed = True
        return [printable(line) for line in lines + problems]

    def _address(self) -> Iterator[str]:
        """At first, and again when a restart has changed the port."""
        gateway = self._server.gateway
        try:
            port = gateway.server.port if gateway.server.is_running() else self._port
        except UnsupportedError:
            port = 0
        if port != self._port:
            self._port = port
            if port:
                yield f"Join {gateway.kind} at 127.0.0.1:{port} with Minecraft {gateway.version}."
            else:
                yield f"The {gateway.kind} server has no address, so only bots can join."

    def _received(self) -> list[str]:
        entries = [(each.time, describe_received(each)) for each in self._server.gateway.take_received()]
        changes = self._server.gateway.screen_log.changes()
        for change in reversed(changes):
            if change is self._last_change:
                break
            if text := _describe_display(change):
                entries.append((change.time, text))
        self._last_change = changes[-1] if changes else None
        return [text for _, text in sorted(entries, key=lambda entry: entry[0])]

    def _problems(self) -> Iterator[str]:
        server = self._server
        for entry in server.take_boot_errors() + server.log.take_unallowed():
            yield f"The server logged: {entry.to_display_string(_STACK_LINES)}"
        if failure := server.take_failure():
            yield f"{failure}\nTo go on, call server.start()."
        if self._scope.strict:  # Otherwise Python's warnings have shown them.
            yield from (f"Warning: {warning}" for warning in self._scope.warnings)
            self._scope.warnings.clear()


def _describe_display(change: ScreenChange) -> str | None:
    if change.part not in ("title", "boss bars", "sidebar") or not (value := change.read()):
        return None
    match value:
        case Title():
            texts = [value.title, *filter(None, [value.subtitle])]
        case Sidebar():
            texts = [value.title, *(line.text for line in value.lines)]
        case _:
            texts = [bar.title for bar in cast(list[BossBar], value)]
    return f"{change.bot} is shown the {change.part} {', '.join(map(repr, texts))}"
