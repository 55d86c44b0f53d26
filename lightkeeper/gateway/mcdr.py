"""MCDReforged around a server. A gateway has this facet only if the settings list `mcdr_plugins`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol


@dataclass(eq=False)
class ReplyRule:
    """Changes the reply to each command that `command` matches: a string in full, a pattern anywhere."""

    command: str | re.Pattern[str]
    lines: Sequence[str] | None = None
    """What to print, in place of the server's own reply. With lines, the server need not know the command."""
    delay: float = 0
    """Seconds of real time before the reply. Infinity holds it until `release_replies`."""

    def matches(self, command: str) -> bool:
        return command == self.command if isinstance(self.command, str) else bool(self.command.search(command))


class McdrPort(Protocol):
    """MCDReforged during one test. Whatever causes console lines returns once MCDReforged has handled them."""

    @property
    def directory(self) -> Path: ...
    @property
    def interface(self) -> Any: ...

    def commands(self) -> list[str]:
        """The commands that plugins have sent, over the console or RCON, oldest first."""

    def module(self, plugin_id: str) -> Any: ...
    def reload(self, plugin_id: str) -> None: ...
    def set_permission_level(self, name: str, level: int) -> None: ...
    def set_rcon(self, enabled: bool) -> None: ...
    def print_line(self, text: str, *, raw: bool) -> None: ...
    def add_rule(self, rule: ReplyRule) -> None: ...
    def release_replies(self) -> int:
        """Print the replies that are being held, stop holding replies, and return how many there were."""

    def threads_begun_since(self, moment: float) -> list[str]:
        """The names of the plugins' threads that began after a `time.time()`, apart from those in the background."""

    def await_command_of_thread(self, moment: float) -> tuple[str, str] | None:
        """Give those threads a short time. Return the name and the first command of one that has sent any."""

    def doubts(self) -> list[str]:
        """Sentences on what a test that has failed may have overlooked."""


class McdrFacet(Protocol):
    @property
    def current(self) -> McdrPort:
        """Raises between tests."""

    def begin(self) -> bool:
        """Load the plugins in a new folder, and tell them that the server has started. Raises SetupError.

        Returns False, and does nothing, if an enclosing scope has done so.
        """

    def end(self) -> None:
        """Unload the plugins, wait for their threads, and undo their changes to files."""


def mcdr_of(gateway: object) -> McdrFacet | None:
    """Return a gateway's MCDReforged, or None if it has none."""
    return getattr(gateway, "mcdr", None)
